//! Spellcasting and Innate Spellcasting. Only the spells' names are read; the spellbook knows what they do.

use rules::{Cost, Creature, KnownSpell, Recovery, Spellbook, Spellcasting, Uses, proficiency_bonus};

use crate::entry::{Entry, Section};
use crate::gaps::Gaps;
use crate::wording::{ability, pattern, signed, title_case};

/// Returns whether the entry is a list of spells.
pub fn read(entry: &Entry, creature: &mut Creature) -> bool {
    casting(entry, creature).map(|casting| add(entry, casting, creature)).is_some()
}

/// Returns whether the entry casts one spell and does no more: "The dragon uses Spellcasting to cast Fear."
pub fn read_legendary(entry: &Entry, cost: Cost, creature: &mut Creature) -> bool {
    let only_casts = pattern!(
        r"^{me} (?:casts|uses spellcasting to cast) [a-z/' ]+(?: \(level [1-9] version\))?",
        r"(?:, (?:requiring|using)[^.]*)?\.$"
    );
    let Some(mut casting) = casting(entry, creature).filter(|_| only_casts.is_in(&entry.text)) else { return false };
    casting.innate.iter_mut().for_each(|known| known.cost = Some(cost));
    add(entry, casting, creature);
    true
}

fn add(entry: &Entry, mut casting: Spellcasting, creature: &mut Creature) {
    for [before, level] in pattern!(r"([a-z/' ]+) \(level ([1-9]) version\)").each(&entry.text) {
        let raised = casting.innate.iter_mut().filter(|known| before.ends_with(&known.name.to_lowercase()));
        raised.for_each(|known| known.level = level.parse().unwrap_or(0));
    }
    if pattern!(r"\((?:as an? |at )?[0-9][a-z]{2}[ -]level[a-z ]*\)").is_in(&entry.text) {
        creature.leave_out_part(&entry.name, "casting at higher levels");
    }
    let Some(first) = &mut creature.spellcasting else {
        creature.spellcasting = Some(casting);
        return;
    };
    let same_dc = first.dc == casting.dc;
    first.level = first.level.max(casting.level);
    first.spells.extend(casting.spells);
    first.innate.extend(casting.innate);
    if first.slots.is_empty() {
        first.slots = casting.slots;
    }
    if !same_dc {
        creature.leave_out_part(&entry.name, "its own save DC");
    }
}

fn casting(entry: &Entry, creature: &Creature) -> Option<Spellcasting> {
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
    let mut casting = Spellcasting {
        ability,
        // An innate caster's cantrips grow with its challenge rating.
        level: number(pattern!(r"{n}[a-z]{2}[ -]level spellcaster").find(text)).unwrap_or(rating.max(1)),
        dc,
        attack_bonus: printed_bonus.or_else(|| i8::try_from(dc).ok().map(|dc| dc - 8))?,
        slots: Vec::new(),
        spells: Vec::new(),
        innate: Vec::new(),
        legendary: None,
    };

    casting.innate.extend(in_a_sentence(entry));
    add_lists(text, &mut casting)?;
    (!casting.spells.is_empty() || !casting.innate.is_empty()).then_some(casting)
}

/// "The mephit can innately cast sleep", "The priest casts Bless or Healing Word"
fn in_a_sentence(entry: &Entry) -> impl Iterator<Item = KnownSpell> {
    let casts = pattern!(
        r"(?:can (?:innately )?cast|^{me} (?:casts|uses spellcasting to cast)) (?:the )?([a-z/', ]+?)(?: spell)?",
        r"(?: at will|,? requiring|,? using| in response| on itself| \(|\.)"
    );
    let list = casts.find(&entry.text).map(|[list]| list).filter(|list| !list.contains("following"));
    let list = list.unwrap_or_default().replace(" and ", ",").replace(" or ", ",");
    let (per_day, uses) = match entry.uses() {
        Some(uses) if uses.recovery == Recovery::LongRest && names(&list).count() == 1 => (Some(uses.count), None),
        // The limit is the entry's, whichever of its spells is cast.
        uses => (None, uses.map(|uses| Uses { shared: Some(entry.name.clone()), ..uses })),
    };
    let cost = (entry.section == Section::BonusActions).then_some(Cost::BonusAction);
    names(&list).map(move |name| KnownSpell { name, per_day, uses: uses.clone(), cost, ..KnownSpell::default() })
}

/// The lists that follow labels such as "At will:" and "1st level (4 slots):".
fn add_lists(text: &str, casting: &mut Spellcasting) -> Option<()> {
    let label = pattern!(
        r"(cantrips?(?: \([^)]*\))?|at[ -]will|[0-9][a-z0-9-]*(?:[ -]level)? \([^)]*(?:slot|will)[^)]*\)|",
        r"[0-9]+ ?/ ?[a-z ]*(?:day|rest)(?: each)?) ?:"
    );
    let marked = label.replace(text, "|$1|");
    let mut pieces = marked.split('|').skip(1);
    while let Some((label, list)) = pieces.next().zip(pieces.next()) {
        // A footnote may follow the last list.
        let list = pattern!(r"\([^)]*\)|\^[^^]*\^|\..*|\bthe [a-z -]+ casts .*").replace(list, "");
        // A warlock's slots are all of one level: "1st-3rd level (2 3rd-level slots)".
        if let Some([level, slots]) = pattern!(r"([1-9])[a-z]{2}(?:[ -]level)? \({n}").find(label) {
            let level: usize = level.parse().ok()?;
            casting.slots.resize(casting.slots.len().max(level), 0);
            casting.slots[level - 1] = slots.parse().ok()?;
        }
        if label.starts_with("cantrip") || label.contains("slot") {
            casting.spells.extend(names(&list));
        } else {
            let per_day = number(pattern!(r"^{n} ?/").find(label));
            casting.innate.extend(names(&list).map(|name| KnownSpell { name, per_day, ..KnownSpell::default() }));
        }
    }
    Some(())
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
