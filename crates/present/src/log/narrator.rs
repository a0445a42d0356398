//! Joining sentences, so that a move, the attack after it, its damage and the death that follows make one line.

use combat::Event;
use enumset::EnumSet;
use rules::DamageType;

use crate::words::{all_of, aside, joined, printable};
use crate::{Line, Tone};

#[derive(Default)]
pub(super) struct Narrator<'a> {
    pub heroes: &'a [&'a str],
    pub lines: Vec<Line>,
    /// The words for a move that the next sentence will begin with.
    pub approach: Option<String>,
    /// Dice and rules that belong to the next line.
    pub working: Vec<String>,
    /// The action under way, and the types of the damage last rolled.
    pub action: &'a str,
    pub kinds: EnumSet<DamageType>,
    /// What the dice of the next healing came to.
    pub healing: Option<u16>,
    /// The creature that the last line was about, whose fate can be added to it.
    pub subject: Option<&'a str>,
    pub blow: Option<Blow<'a>>,
}

/// A line that is waiting to say how much damage was done.
pub(super) struct Blow<'a> {
    line: usize,
    target: &'a str,
    /// The line's text up to the amount.
    lead: String,
    dealt: u16,
    kinds: EnumSet<DamageType>,
}

impl<'a> Narrator<'a> {
    /// Adds a line that leaves a blow waiting for its damage.
    pub fn remark(&mut self, tone: Tone, text: String) {
        self.lines.push(Line::new(tone, text).because(self.working.drain(..)));
        self.subject = None;
    }

    pub fn say(&mut self, tone: Tone, text: String) {
        self.remark(tone, text);
        self.blow = None;
    }

    /// Says what a creature does, after the move that brought it there.
    pub fn act(&mut self, tone: Tone, creature: &str, deed: &str) {
        let approach = self.approach.take().map_or(String::new(), |approach| format!("{approach} and "));
        self.say(tone, format!("{creature} {approach}{deed}."));
    }

    /// Keeps a small deed for the creature's next sentence, if one follows at once.
    pub fn lead_in(&mut self, mover: &str, deed: &str, next: Option<&Event>) {
        let goes_on = match next {
            Some(
                Event::Attack { attacker: creature, .. }
                | Event::Used { creature, .. }
                | Event::Wrestled { creature, .. }
                | Event::Mastered { creature, .. }
                | Event::Moved { creature, .. }
                | Event::Readied { creature, .. }
                | Event::Left { creature }
                | Event::Maneuvered { creature, .. },
            ) => creature == mover,
            _ => false,
        };
        if goes_on {
            self.approach = Some(joined(self.approach.iter().map(String::as_str).chain([deed]), ", "));
        } else {
            self.act(Tone::Quiet, mover, deed);
        }
    }

    /// Adds a sentence to the last line if that was about the same creature, and otherwise starts a line.
    pub fn follow(&mut self, creature: &str, tone: Tone, sentence: &str) {
        match self.lines.pop_if(|_| self.subject == Some(creature)) {
            Some(line) => {
                let text = format!("{} {}", line.text, printable(sentence));
                self.lines.push(Line { text, tone, ..line }.because(self.working.drain(..)));
            }
            None => self.remark(tone, sentence.to_owned()),
        }
        self.blow = None;
    }

    pub fn befall(&mut self, creature: &'a str, welcome: bool, fate: &str) {
        self.follow(creature, self.news(creature, welcome), &format!("{creature} {fate}."));
        self.subject = Some(creature);
    }

    /// How the party feels about something that a creature does or does not welcome.
    pub fn news(&self, creature: &str, welcome: bool) -> Tone {
        if self.heroes.contains(&creature) == welcome { Tone::Good } else { Tone::Bad }
    }

    /// Marks the last line as the place for damage to this creature, which will follow `link`.
    pub fn await_damage(&mut self, target: &'a str, link: &str) {
        let Some(last) = self.lines.last() else { return };
        let lead = format!("{} {link}", last.text.strip_suffix('.').unwrap_or(&last.text));
        self.blow = Some(Blow { line: self.lines.len() - 1, target, lead, dealt: 0, kinds: EnumSet::empty() });
        self.subject = Some(target);
    }

    pub fn damage(&mut self, creature: &'a str, amount: u16, hit_points: u16, maximum: u16) {
        if self.blow.as_ref().is_none_or(|blow| blow.target != creature) {
            self.befall(creature, false, "takes");
            self.await_damage(creature, "");
        }
        let tone = if amount == 0 { Tone::Plain } else { self.news(creature, false) };
        let Some(blow) = &mut self.blow else { return };
        blow.dealt = blow.dealt.saturating_add(amount);
        blow.kinds.extend(self.kinds.iter().filter(|_| amount > 0));
        let left = aside((hit_points > 0).then(|| format!("{hit_points}/{maximum} left")));
        let harm = if blow.dealt == 0 { "no damage".into() } else { format!("{} {}", blow.dealt, all_of(blow.kinds)) };
        let text = format!("{} {}{left}.", blow.lead.trim_end(), harm.trim_end());
        let line = &mut self.lines[blow.line];
        *line = Line { text, tone, detail: std::mem::take(&mut line.detail) }.because(self.working.drain(..));
    }
}
