//! Spellcasting and Innate Spellcasting. Only the spells' names are read; the spellbook knows what they do.

use rules::{Cost, Creature, KnownSpell, Recovery, Spellbook, Spellcasting, Uses, proficiency_bonus, same_name};

use crate::entry::{Entry, Section};
use crate::gaps::{Gaps, ODD_LIMIT};
use crate::wording::{ability, pattern, sentences, signed, title_case};

/// What an entry says of spells.
struct Reading<'a> {
    entry: &'a Entry,
    casting: Spellcasting,
    /// The passages that are not understood.
    unread: Vec<String>,
    /// The parts that are understood, but not played.
    left_out: Vec<String>,
}

/// Returns whether the entry is a list of spells.
pub fn read(entry: &Entry, creature: &mut Creature) -> bool {
    let cost = (entry.section == Section::BonusActions).then_some(Cost::BonusAction);
    Reading::of(entry, cost, creature).map(|reading| reading.add_to(creature)).is_some()
}

/// Returns whether the entry casts one spell and does no more: "The dragon uses Spellcasting to cast Fear."
pub fn read_legendary(entry: &Entry, cost: Cost, creature: &mut Creature) -> bool {
    let only_casts = pattern!(
        r"^{me} (?:casts|uses spellcasting to cast) [a-z/' ]+(?: \(level [1-9] version\))?",
        r"(?:, (?:requiring|using)[^.]*)?\.$"
    );
    let reading = Reading::of(entry, Some(cost), creature).filter(|_| only_casts.is_in(&entry.text));
    reading.map(|reading| reading.add_to(creature)).is_some()
}

impl<'a> Reading<'a> {
    /// `cost` takes the place of each spell's casting time.
    fn of(entry: &'a Entry, cost: Option<Cost>, creature: &Creature) -> Option<Self> {
        let mut reading = Self { entry, casting: figures(entry, creature)?, unread: Vec::new(), left_out: Vec::new() };
        let label = pattern!(
            r"(cantrips?(?: \([^)]*\))?|at[ -]will|[0-9][a-z0-9-]*(?:[ -]level)? \([^)]*(?:slot|will)[^)]*\)|",
            r"recharge [1-6](?:-6)?|[0-9]+ ?(?:/|per) ?(?:[a-z ]*(?:day|rest)|[a-z]+)(?: each)?) ?:"
        );
        let marked = label.replace(&entry.text, "|$1|");
        let mut pieces = marked.split('|');
        reading.read_opening(pieces.next()?);
        while let Some((label, list)) = pieces.next().zip(pieces.next()) {
            reading.read_list(label, list, cost.is_some() || entry.uses().is_some() || entry.has_odd_limit())?;
        }
        if entry.section == Section::Reactions {
            reading.keep_reactions(Spellbook::of(creature.ruleset));
        }
        reading.limit();
        let Spellcasting { spells, innate, .. } = &mut reading.casting;
        innate.iter_mut().for_each(|known| known.cost = cost);
        if cost.is_some() && !spells.is_empty() {
            reading.left_out.push("its cost, for spells that take slots".to_owned());
        }
        (!spells.is_empty() || !innate.is_empty()).then_some(reading)
    }

    /// The prose before any list: "The mephit can innately cast sleep", "The priest casts Bless or Healing Word".
    fn read_opening(&mut self, text: &str) {
        let casts = pattern!(
            r"^(?:(.*?)can (?:innately )?cast|{me} (?:casts|uses spellcasting to cast)) ",
            r"(?:the )?([a-z/', ]+?)(?: spell)?",
            r"((?: at will|,? requiring|,? using| in response| on itself| twice| \(|,? (?:and )?then |",
            r",? and (?:it|can|makes|moves|takes) ).*)?$"
        );
        let usual_terms = pattern!(
            r"\([^)]*(?:\bdc\b|to hit|level|self only)[^)]*\)|at will|on itself|in response to [a-z]+ spell's trigger|",
            r"requiring [a-z, ]*?components?|using [a-z' ]*?spell[ -]?casting ability(?: as spellcasting)?|",
            r"(?:has|knows) the following.*|\band\b|[ ,]"
        );
        let text = pattern!(r" \(level [1-9] version\)").replace(text, "");
        // Whatever follows a colon here has no label that is known.
        let (text, unlabelled) = text.split_once(':').filter(|_| !text.contains("dc:")).unwrap_or((&text, ""));
        if unlabelled.contains(char::is_alphanumeric) {
            self.left_out.push(unlabelled.trim().to_owned());
        }
        for sentence in sentences(text) {
            let cast = casts.find(sentence).filter(|[_, list, _]| !list.contains("following"));
            let Some([before, list, after]) = cast.filter(|_| self.casting.innate.is_empty()) else {
                self.note(sentence);
                continue;
            };
            let list = list.replace(" and ", ",").replace(" or ", ",");
            self.casting.innate.extend(names(&list).map(|name| KnownSpell { name, ..KnownSpell::default() }));
            if !pattern!(r"^(?:{me} )?$").is_in(before) {
                self.note(before);
            }
            if after.starts_with(" twice") {
                self.left_out.push("casting twice".to_owned());
            }
            let after = after.trim_start_matches(" twice");
            if !usual_terms.replace(after, "").is_empty() {
                self.unread.push(after.to_owned());
            }
        }
    }

    /// Keeps a sentence as unread, unless it only gives the caster's figures or introduces its lists.
    fn note(&mut self, sentence: &str) {
        let is_usual = pattern!(
            r"spell[ -]?cast(?:er|ing (?:ability|attribute|modifier))|spell save dc|with spell attacks|",
            r"following[a-z ]* (?:spell|cantrip)|spells prepared|components?\b|expended (?:spell )?slots"
        );
        self.unread.extend((!is_usual.is_in(sentence)).then(|| sentence.to_owned()));
    }

    /// The list after a label such as "At will:" or "1st level (4 slots):". Only innate spells can take on an entry's
    /// own cost or limit, so under such terms cantrips are innate.
    fn read_list(&mut self, label: &str, list: &str, has_terms: bool) -> Option<()> {
        // A footnote may follow the last list.
        let list = pattern!(r"\([^)]*\)|\^[^^]*\^|\bthe [a-z -]+ casts these [^.]*").replace(list, "");
        let list = pattern!(r"\bthe [a-z -]+ casts ").replace(&list, ".$0");
        let (list, prose) = list.split_once('.').unwrap_or((&list, ""));
        sentences(prose).for_each(|sentence| self.note(sentence));
        let (list, unknown) = list.split_at(unknown_label(list).unwrap_or(list.len()));
        self.left_out.extend((!unknown.is_empty()).then(|| unknown.trim().to_owned()));

        // A warlock's slots are all of one level: "1st-3rd level (2 3rd-level slots)".
        if let Some([level, slots]) = pattern!(r"([1-9])[a-z]{2}(?:[ -]level)? \({n}").find(label) {
            let level: usize = level.parse().ok()?;
            self.casting.slots.resize(self.casting.slots.len().max(level), 0);
            self.casting.slots[level - 1] = slots.parse().ok()?;
        }
        if (label.starts_with("cantrip") && !has_terms) || label.contains("slot") {
            self.casting.spells.extend(names(list));
            return Some(());
        }
        let recharge = number(pattern!(r"^recharge {n}").find(label));
        let (per_day, uses) = match number(pattern!(r"^{n} ?(?:/|per)").find(label)) {
            None => (None, recharge.map(|least| Uses::new(1, Recovery::Recharge(least)))),
            Some(count) if pattern!(r"(?:/|per) ?(?:day|long rest)").is_in(label) => (Some(count), None),
            Some(count) if label.contains("rest") => (None, Some(Uses::new(count, Recovery::ShortRest))),
            Some(_) => {
                self.left_out.push(format!("{label}, which is played as once a day"));
                (Some(1), None)
            }
        };
        let known = |name| KnownSpell { name, per_day, uses: uses.clone(), ..KnownSpell::default() };
        self.casting.innate.extend(names(list).map(known));
        Some(())
    }

    /// A reaction needs a trigger, which only a spell that is a reaction itself brings with it.
    fn keep_reactions(&mut self, spellbook: &Spellbook) {
        let mut fits = |name: &String| {
            let fits = spellbook.modes(name).all(|mode| mode.cost == Cost::Reaction);
            self.left_out.extend((!fits).then(|| name.clone()));
            fits
        };
        self.casting.spells.retain(&mut fits);
        self.casting.innate.retain(|known| fits(&known.name));
    }

    /// Puts the entry's own limit on the spells that have none.
    fn limit(&mut self) {
        let (entry, casting) = (self.entry, &mut self.casting);
        let is_in_prose = entry.uses().is_none()
            && !entry.text.contains(':')
            && self
                .unread
                .iter()
                .any(|it| pattern!(r"(?:/|per |an? |each )(?:day|week)|(?:short|long) rest").is_in(it));
        let is_odd = entry.has_odd_limit() || is_in_prose;
        let Some(uses) = is_odd.then(|| Uses::new(1, Recovery::LongRest)).or_else(|| entry.uses()) else { return };
        self.left_out.extend(is_odd.then(|| ODD_LIMIT.to_owned()));
        let mut is_whole = casting.spells.is_empty();
        let is_daily = uses.recovery == Recovery::LongRest && casting.innate.len() == 1;
        for known in &mut casting.innate {
            match limit_of(known) {
                Some(own) => is_whole &= is_daily && own == uses,
                None if is_daily => known.per_day = Some(uses.count),
                // The limit is the entry's, whichever of its spells is cast.
                None => known.uses = Some(Uses { shared: Some(entry.name.clone()), ..uses.clone() }),
            }
        }
        self.left_out.extend((!is_whole).then(|| "its limit, for spells with one of their own".to_owned()));
    }

    /// "uses Spellcasting to cast Fireball" spends the uses that Spellcasting has of that spell.
    fn draw_on(&mut self, first: &mut Spellcasting) {
        for known in &mut self.casting.innate {
            let listed = first.innate.iter_mut().find(|listed| listed.name == known.name && listed.cost.is_none());
            let Some((uses, listed)) = listed.and_then(|listed| Some((limit_of(listed)?, listed))) else {
                self.left_out.extend(first.spells.contains(&known.name).then(|| "any slot that it takes".to_owned()));
                continue;
            };
            if limit_of(known).is_some_and(|own| own.recovery != Recovery::Turn || uses.count > 1) {
                self.left_out.push("its limit, beside that of the spell".to_owned());
            }
            let uses = Some(Uses { shared: uses.shared.or_else(|| Some(known.name.clone())), ..uses });
            (listed.per_day, listed.uses) = (None, uses.clone());
            (known.per_day, known.uses) = (None, uses);
        }
    }

    fn add_to(mut self, creature: &mut Creature) {
        let Entry { name, text, .. } = self.entry;
        for [before, level] in pattern!(r"([a-z/' ]+) \(level ([1-9]) version\)").each(text) {
            let raised = self.casting.innate.iter_mut().filter(|known| before.ends_with(&known.name.to_lowercase()));
            raised.for_each(|known| known.level = level.parse().unwrap_or(0));
        }
        if pattern!(r"\((?:as an? |at )?[0-9][a-z]{2}[ -]level[a-z ]*\)").is_in(text) {
            self.left_out.push("casting at higher levels".to_owned());
        }
        if let Some(first) = &mut creature.spellcasting {
            if text.contains("uses spellcasting to cast") {
                self.draw_on(first);
            }
            self.left_out.extend((first.dc != self.casting.dc).then(|| "its own save DC".to_owned()));
            first.level = first.level.max(self.casting.level);
            first.spells.extend(self.casting.spells);
            first.innate.extend(self.casting.innate);
            if first.slots.is_empty() {
                first.slots = self.casting.slots;
            }
        } else {
            creature.spellcasting = Some(self.casting);
        }
        self.left_out.iter().for_each(|part| creature.leave_out_part(name, part));
        creature.leave_out_passages(name, &Vec::from_iter(self.unread.iter().map(String::as_str)));
    }
}

fn limit_of(known: &KnownSpell) -> Option<Uses> {
    known.uses.clone().or(known.per_day.map(|count| Uses::new(count, Recovery::LongRest)))
}

/// Where a label of no known kind starts in a list. Lines are run together, so only the spellbook can tell it from the
/// spell before it: "fireball, fly constant: mage armor".
fn unknown_label(list: &str) -> Option<usize> {
    let colon = list.find(':')?;
    let start = list[..colon].rfind([',', ';']).map_or(0, |comma| comma + 1);
    let is_spell = |end: &usize| {
        names(&list[start..*end]).any(|name| Spellbook::built_in().names().any(|known| same_name(known, &name)))
    };
    // No spell's name has more words than this.
    let ends: Vec<usize> = list[start..colon].match_indices(' ').take(8).map(|(at, _)| start + at).collect();
    Some(ends.into_iter().rfind(is_spell).unwrap_or(start))
}

/// The caster's figures, with no spells yet.
fn figures(entry: &Entry, creature: &Creature) -> Option<Spellcasting> {
    let text = &entry.text;
    let named = pattern!(
        r"spell ?casting (?:ability|attribute|modifier)(?: score)? is {word}|",
        r"{word} as (?:the|its|his|her|their) (?:innate )?spellcasting ability"
    );
    let is_as_before = pattern!(r"using the same spellcasting ability|^{me} uses spellcasting to cast").is_in(text);
    let known = creature.spellcasting.as_ref().filter(|_| is_as_before);
    let ability = named.find::<2>(text).and_then(|name| ability(&name.concat())).or(known.map(|known| known.ability))?;
    let rating = creature.challenge.unwrap_or_default().whole();
    let bonus = proficiency_bonus(rating).saturating_add(creature.modifier(ability));
    let printed_dc = number(pattern!(r"save dc:? {n}").find(text)).or(known.map(|known| known.dc));
    let dc = printed_dc.unwrap_or(8_u8.saturating_add_signed(bonus));
    let printed_bonus = pattern!(r"{signed} to hit").find(text).and_then(|[bonus]| signed(bonus));
    Some(Spellcasting {
        ability,
        // An innate caster's cantrips grow with its challenge rating.
        level: number(pattern!(r"{n}[a-z]{2}[ -]level spellcaster").find(text)).unwrap_or(rating.max(1)),
        dc,
        attack_bonus: printed_bonus.or_else(|| i8::try_from(dc).ok().map(|dc| dc - 8))?,
        slots: Vec::new(),
        spells: Vec::new(),
        innate: Vec::new(),
        legendary: None,
    })
}

fn number(found: Option<[&str; 1]>) -> Option<u8> {
    found?[0].parse().ok()
}

/// Names in title case, without the marks that point to footnotes.
fn names(list: &str) -> impl Iterator<Item = String> + use<> {
    let each = list.split([',', ';']).map(|name| name.trim_matches(|letter: char| !letter.is_alphanumeric()));
    let names: Vec<String> = each.filter(|name| !name.is_empty()).map(without_inventor).map(title_case).collect();
    names.into_iter()
}

/// The SRD has Melf's Acid Arrow as Acid Arrow.
fn without_inventor(name: &str) -> &str {
    let is_played = |name: &str| Spellbook::built_in().modes(name).next().is_some();
    name.split_once("'s ").map(|(_, rest)| rest).filter(|rest| is_played(rest) && !is_played(name)).unwrap_or(name)
}
