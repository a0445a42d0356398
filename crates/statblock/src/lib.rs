//! Turns a printed 2014 stat block into mechanics.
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
mod error;
mod field;
mod gaps;
mod header;
mod impacts;
mod layout;
mod modifiers;
mod multiattack;
mod power;
mod spellcasting;
mod tags;
mod traits;
mod wording;

pub use error::ParseError;
use gaps::Gaps;
use layout::{Layout, Section};
use rules::Creature;

/// The longest text that is read. The longest printed stat blocks are about a tenth of this.
pub const MAX_BYTES: usize = 64 * 1024;
/// The most traits and actions that are read.
pub const MAX_ENTRIES: usize = 100;

/// Reads one stat block, as pasted from a page or written in Markdown. Its spells are named but not yet learned.
pub fn parse(text: &str) -> Result<Creature, ParseError> {
    let layout = (text.len() <= MAX_BYTES).then(|| Layout::of(text));
    let layout = layout.filter(|layout| layout.entries.len() <= MAX_ENTRIES).ok_or(ParseError::TooLong)?;
    let mut creature = header::read(&layout)?;
    actions::read(&layout, &mut creature);
    for entry in layout.section(Section::Traits) {
        traits::read(entry, &mut creature);
    }
    for text in layout.strays() {
        creature.leave_out_part("Text without a name", text);
    }
    creature.tags = tags::of(&layout, &creature);
    creature.validate()?;
    Ok(creature)
}
