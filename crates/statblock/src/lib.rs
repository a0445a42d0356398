//! Turns a printed stat block, in the 2014 or the 2024 layout, into mechanics.
//!
//! Mechanics come from an ability's wording, not from its name. Nothing is dropped in silence: an ability, or a part
//! of one, that does not become mechanics is listed in the creature's `unmodelled` or `no_effect_in_play`.
//!
//! ```
//! let hound = statblock::parse(
//!     "Barrow Hound
//!      Medium undead, neutral evil
//!      Armor Class 12
//!      Hit Points 13 (3d8)
//!      Speed 40 ft.
//!      STR DEX CON INT WIS CHA
//!      12 (+1) 14 (+2) 10 (+0) 3 (−4) 12 (+1) 6 (−2)
//!      Challenge 1/4 (50 XP)
//!      Grave Step. The hound can walk through coffins.
//!      Actions
//!      Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage.",
//! )?;
//! assert_eq!(hound.actions[0].impacts[0].damage[0].amount.to_string(), "1d6+2");
//! assert_eq!(hound.unmodelled, ["Grave Step"]);
//! # Ok::<(), statblock::ParseError>(())
//! ```

mod actions;
mod attack;
mod defenses;
mod doubts;
mod entry;
mod error;
mod field;
mod figures;
mod gaps;
mod header;
mod impacts;
mod layout;
mod likeness;
mod line;
mod modifiers;
mod multiattack;
mod phrasing;
mod power;
mod search;
mod spellcasting;
mod supplement;
mod tags;
mod traits;
mod wording;

pub use doubts::{Lines, Mark};
use entry::{Entry, Section};
pub use error::ParseError;
pub use field::Field;
pub use figures::{Figures, has_stand_in};
use gaps::Gaps;
use layout::Layout;
pub use likeness::is_alike;
use rules::{Creature, Monster, Ruleset, Spellbook, Uses};
pub use search::{find, is_section_heading};
pub use supplement::{Survey, read_with, survey};
#[doc(hidden)]
pub use wording::Pattern;

/// The longest text that is read. The longest printed stat blocks are about a tenth of this.
pub const MAX_BYTES: usize = 64 * 1024;
/// The most traits and actions that are read.
pub const MAX_ENTRIES: usize = 100;

/// A stat block as a monster that is ready to fight, and what its reader should know.
#[derive(Debug, Clone, PartialEq)]
pub struct Understood {
    pub monster: Monster,
    /// Numbers that disagree, and whatever had to be assumed.
    pub doubts: Vec<Mark>,
    /// Where each of the monster's `unmodelled` is printed.
    pub gaps: Vec<Mark>,
    /// Present if the stat block has only figures, and no actions.
    pub figures: Option<Figures>,
}

/// Reads one stat block, as pasted from a page or written in Markdown. Its spells are named but not yet learned.
pub fn parse(text: &str) -> Result<Creature, ParseError> {
    let creature = creature(&lay_out(text)?, Ruleset::default(), &mut Vec::new())?;
    // A routine may name a spell, which is no action until it is learned.
    let mut unlearned = creature.clone();
    unlearned
        .multiattack
        .retain(|routine| routine.iter().all(|part| creature.actions.iter().any(|it| it.name == *part)));
    unlearned.validate()?;
    Ok(creature)
}

/// Reads one stat block, teaches it a ruleset's spells, and fills in an attack or a challenge rating that it lacks.
pub fn read(text: &str, ruleset: Ruleset) -> Result<Understood, ParseError> {
    understand(&lay_out(text)?, ruleset)
}

fn understand(layout: &Layout, ruleset: Ruleset) -> Result<Understood, ParseError> {
    let mut doubts = Vec::new();
    let mut creature = creature(layout, ruleset, &mut doubts)?;
    doubts.extend(doubts::contradictions(layout, &creature));
    let figures = figures::stand_in(layout, &mut creature, &mut doubts)?;
    creature.tags = tags::of(layout, &creature);
    let mut monster = Monster::new(creature, Spellbook::of(ruleset))?;
    if monster.creature.challenge.is_none() {
        figures::rate(&mut monster.creature, monster.dpr, &mut doubts);
        monster = Monster::of_ready(monster.creature);
    }
    if figures::lacks_main_threat(layout, &monster) {
        monster.creature.main_threat_unmodelled = true;
        let message = "Its main threat is not played, so encounters have it only when it is asked for by name.";
        doubts.push(Mark { lines: Lines::default(), message: message.to_owned() });
    }
    Ok(Understood { gaps: doubts::gaps(layout, &monster), monster, doubts, figures })
}

/// The limit that an ability's title sets, as in "Second Wind (1/Short Rest)".
pub fn uses_in(title: &str) -> Option<Uses> {
    let (name, notes) = title.split_at(title.find('(').unwrap_or(title.len()));
    Entry::new(name, notes, "", Section::Traits).uses()
}

fn lay_out(text: &str) -> Result<Layout, ParseError> {
    let layout = (text.len() <= MAX_BYTES).then(|| Layout::of(text));
    layout.filter(|layout| layout.entries.len() <= MAX_ENTRIES).ok_or(ParseError::TooLong)
}

fn creature(layout: &Layout, ruleset: Ruleset, doubts: &mut Vec<Mark>) -> Result<Creature, ParseError> {
    let mut creature = Creature { ruleset, ..header::read(layout, doubts)? };
    actions::read(layout, &mut creature);
    for entry in layout.section(Section::Traits) {
        traits::read(entry, &mut creature);
    }
    for text in layout.strays() {
        creature.leave_out_part("Text without a name", text);
    }
    creature.tags = tags::of(layout, &creature);
    Ok(creature)
}
