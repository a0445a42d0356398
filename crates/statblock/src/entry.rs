//! One trait or action, and how its title is told from the text around it.

use rules::{Recovery, Uses};

use crate::Lines;
use crate::line::Line;
use crate::wording::{pattern, plain};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Section {
    #[default]
    Traits,
    Actions,
    BonusActions,
    Reactions,
    Legendary,
    /// Lair actions and the like, which the engine has no turn for.
    Other,
    /// Lore, or a variant that is another creature.
    Aside,
}

impl Section {
    pub fn headed_by(line: &Line) -> Option<Self> {
        const LONGEST: usize = 60;
        let may_be = line.text.len() <= LONGEST && (line.is_heading || !line.text.starts_with(char::is_lowercase));
        let text = may_be.then(|| line.text.trim_end_matches([':', '.']).to_lowercase())?;
        // Small capitals come out of a PDF as "A ctions".
        Some(match &*text.replace(' ', "") {
            "traits" | "specialtraits" | "features" | "specialabilities" => Self::Traits,
            "actions" | "action" | "attacks" => Self::Actions,
            "bonusactions" | "bonusaction" => Self::BonusActions,
            "reactions" | "reaction" => Self::Reactions,
            "legendaryactions" | "legendaryaction" => Self::Legendary,
            "lairactions" | "mythicactions" | "villainactions" | "regionaleffects" => Self::Other,
            "description" | "lore" => Self::Aside,
            _ if text.starts_with("variant:") => Self::Aside,
            _ if line.is_heading && text.starts_with("actions ") => Self::Actions,
            _ => return None,
        })
    }

    /// Whether its text is kept whole, and not cut into entries.
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Other | Self::Aside)
    }
}

/// One "Name. Text" paragraph. The prose that opens a section is an entry with no name.
#[derive(Debug, Default)]
pub struct Entry {
    pub section: Section,
    pub name: String,
    /// What its name has in brackets, in lower case.
    pub notes: String,
    /// In [`plain`] form.
    pub text: String,
    /// Its text said that it cannot be used again before the creature's next turn.
    pub is_once_a_round: bool,
    pub printed: String,
    pub lines: Lines,
}

impl Entry {
    /// The entry whose title Markdown marks.
    pub fn marked(line: &Line, section: Section) -> Option<Self> {
        let (title, text) = line.text.split_at_checked(line.title.or(line.is_heading.then_some(line.text.len()))?)?;
        let (name, notes) = title.split_at(title.find('(').unwrap_or(title.len()));
        let name = name.trim_end_matches(['.', ':', ' ']);
        (!name.is_empty()).then(|| Self::new(name, notes, text.trim_start_matches(['.', ':', ' ']), section))
    }

    /// The entry that a line of bare text seems to open.
    pub fn titled(line: &str, section: Section) -> Option<Self> {
        let [name, notes, stop, text] =
            pattern!(r"^(\pL[^ .,:()]*(?:,? [^ .,:()]+){0,6})((?: ?\([^()]*\))*) ?([.:!])(?: (.*))?$").find(line)?;
        let is_minor = |word| pattern!(r"^(?:of|the|and|or|to|an?|in|on|with|from|for|by|against)$").is_in(word);
        let title_case = name.split(' ').all(|word| !word.starts_with(char::is_lowercase) || is_minor(word));
        let is_brief = !text.is_empty()
            && name.split(' ').count() <= 3
            && !pattern!(r"(?i)^(?:the|it|an?|if|on|this) |,").is_in(name);
        // A colon also follows the labels within an entry, and those of the header.
        let is_label = || {
            (notes.is_empty() && text.split(' ').count() < 5)
                || text.starts_with(char::is_lowercase)
                || pattern!(r"(?i)\b(?:hit|miss|failure|success|trigger|response|will|cantrips?|throw|uses|melee|ranged|level|note|habitat|treasure|environments?|source|tags)\b").is_in(name)
        };
        let is_title = (stop != ":" || !is_label()) && name.starts_with(char::is_uppercase) && (title_case || is_brief);
        (acts(name, text) || is_title).then(|| Self::new(name, notes, text, section))
    }

    pub fn new(name: &str, notes: &str, printed: &str, section: Section) -> Self {
        // A limit may have strayed to the start of the text, or lost its brackets.
        let [strayed, printed] =
            pattern!(r"(?is)^(\((?:recharge|[0-9] ?/)[^()]*\))?[. ]*(.*)").find(printed).unwrap_or_default();
        let [name, bare] =
            pattern!(r"(?i)^(.*?)(?:[ ,-]+(recharges? [0-9].*|[0-9]/day))?$").find(name).unwrap_or_default();
        let notes = [notes, strayed, bare].concat().to_lowercase();
        let section = match section {
            _ if name.starts_with("Variant") => Section::Aside,
            Section::Traits | Section::Actions if notes.contains("(bonus action") => Section::BonusActions,
            // Pasted text often loses the heading of its actions.
            Section::Traits if acts(name, printed) => Section::Actions,
            _ => section,
        };
        Self { section, name: name.to_owned(), notes, printed: printed.to_owned(), ..Self::default() }
    }

    /// In wrapped text, a line that goes on with a sentence may look like a title: "... can use its / Roar. It then".
    pub fn seems_complete(&self) -> bool {
        self.printed.is_empty()
            || (self.printed.ends_with(['.', ':']) && !pattern!(r"(?:Hit|Failure|Success):$").is_in(&self.printed))
            || pattern!(r"(?i)(?:slots?\)|at will\)?|/day(?: each)?):").is_in(&self.printed)
    }

    /// Whether its notes set a limit that [`uses`](Self::uses) does not understand.
    pub fn has_odd_limit(&self) -> bool {
        self.noted_uses().is_none()
            && pattern!(r"recharg|\bonce\b|[0-9] ?(?:/|per) ?[^tr ]|\buses?\b").is_in(&self.notes)
    }

    /// Sets its `text`. A limit is no part of what an action does, so it is kept apart.
    pub fn take_text(&mut self, printed: &str) {
        let text = plain(printed);
        let limit = pattern!(
            r" ?(?:failure or success: )?{me} can't take this action again until the start of {my} next turn\.?"
        );
        (self.is_once_a_round, self.text) = (limit.is_in(&text), limit.replace(&text, ""));
    }

    /// The limit that its notes or its text set.
    pub fn uses(&self) -> Option<Uses> {
        self.noted_uses().or_else(|| self.is_once_a_round.then(|| Uses::new(1, Recovery::Turn)))
    }

    /// "(Recharge 5-6)", "(3/Day)".
    fn noted_uses(&self) -> Option<Uses> {
        let (count, recovery) =
            if let Some([lowest]) = pattern!(r"recharges?:? (?:on (?:a )?)?([1-6])").find(&self.notes) {
                (1, Recovery::Recharge(lowest.parse().ok()?))
            } else {
                let [count, period] =
                    pattern!(r"(?:{n}x? ?(?:/|per) ?|(?:once per|recharges? (?:after|on) an?) )(day|short|long|rest)")
                        .find(&self.notes)?;
                let is_short = matches!(period, "short" | "rest");
                (count.parse().unwrap_or(1), if is_short { Recovery::ShortRest } else { Recovery::LongRest })
            };
        Some(Uses::new(count, recovery))
    }
}

fn acts(name: &str, text: &str) -> bool {
    name.eq_ignore_ascii_case("multiattack")
        || pattern!(r"(?i)^(?:melee|ranged)[a-z ]* attack(?: roll)?[:.]").is_in(text)
}
