//! Stat blocks in, mechanics out. The blocks are our own, and the mechanics are written as in the content files.

mod actions;
mod aftermath;
mod header;
mod likeness;
mod multiattack;
mod pasting;
mod reference;
mod revised;
mod spells;
mod traits;
mod wordings;

use rules::{Action, Creature, Trait};

const HEADER: &str = "Gloom Stalker
Medium monstrosity, neutral evil
Armor Class 13 (natural armor)
Hit Points 22 (4d8 + 4)
Speed 30 ft.
STR DEX CON INT WIS CHA
14 (+2) 12 (+1) 12 (+1) 6 (−2) 14 (+2) 8 (−1)
Challenge 1 (200 XP)";

const BITE: &str = "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage";
const CLAWS: &str = "Claws. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) slashing damage.";

/// The usual header with these lines after it.
fn stalker(lines: &str) -> Creature {
    statblock::parse(&format!("{HEADER}\n{lines}")).unwrap()
}

fn action(toml: &str) -> Action {
    toml::from_str(toml).unwrap()
}

fn own_trait(toml: &str) -> Trait {
    toml::from_str(toml).unwrap()
}
