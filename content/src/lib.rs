//! The text of the built-in content. The crate that plays each file also reads it.
//!
//! A pair holds the file of 2014, and then that of 2024.

macro_rules! text {
    ($($path:literal)+) => { include_str!(concat!("../", $($path,)+ ".toml")) };
}

macro_rules! texts {
    ($folder:literal: $($name:literal)+) => { [$(text!($folder "/" $name)),+] };
}

macro_rules! editions {
    ($folder:literal: $($name:literal)+) => { [&texts!($folder: $($name)+), &[$(text!("2024/" $folder "/" $name)),+]] };
}

macro_rules! classes {
    ($($name:literal)+) => { [$(($name, [text!("classes/" $name), text!("2024/classes/" $name)])),+] };
}

pub static MONSTERS: [&[&str]; 2] = editions!("monsters":
    "aberration" "beast" "celestial" "construct" "dragon" "elemental" "fey" "fiend" "giant" "humanoid" "monstrosity"
    "ooze" "plant" "undead"
);
pub static COMPANIONS: [&str; 2] = [text!("companions"), text!("2024/companions")];
pub static RENAMED_MONSTERS: &str = text!("2024/renamed");
pub static TAGS: &str = text!("tags");
pub static SPELLS: [&[&str]; 2] = editions!("spells":
    "cantrips" "level-1" "level-2" "level-3" "level-4" "level-5" "level-6" "level-7" "level-8" "level-9" "others"
    "lists"
);

/// In marching order.
pub static CLASSES: [(&str, [&str; 2]); 12] = classes!(
    "barbarian" "fighter" "paladin" "ranger" "cleric" "monk" "rogue" "druid" "bard" "warlock" "sorcerer" "wizard"
);
pub static SHARED_BY_CLASSES: [&str; 2] = [text!("classes/shared"), text!("2024/feats")];
pub static ORIGINS: [&str; 2] = [text!("races"), text!("2024/origins")];
pub static EQUIPMENT: [&str; 2] = [text!("equipment"), text!("2024/equipment")];
pub static ITEMS: [&str; 2] = [text!("items"), text!("2024/items")];
pub static ADVENTURER: &str = text!("adventurer");
pub static CHARACTERS: &str = text!("characters");

pub static COMPANY: &str = text!("balance/company");
pub static EXPERIENCE: &str = text!("balance/experience");
pub static TUNING: &str = text!("balance/tuning");
pub static TYPICAL: &str = text!("balance/typical");

pub static BLUEPRINTS: [&str; 3] = texts!("blueprints": "old-toll-house" "barrow-of-the-salt-queen" "cinder-foundry");
pub static FLOORS: &str = text!("floors");
pub static THEMES: &str = text!("themes");
pub static THEMES_IN_2024: &str = text!("2024/themes");
pub static THEME_MONSTERS: &str = text!("themes-monsters");

/// In the order in which they are taught.
pub static LESSONS: &[&str] = &texts!("lessons":
    "attack" "your-turn" "opportunity-attacks" "advantage" "range-and-cover" "spells" "areas" "critical-hits" "dying"
    "concentration" "ready" "shove-and-grapple" "sneak-attack" "weapon-mastery" "resistance" "stealth" "resting"
    "teamwork"
);
pub static LESSONS_IN_2024: &str = text!("2024/lessons");
pub static DUMMY: &str = text!("trainer/dummy");
pub static GLOSSARY: &str = text!("trainer/glossary");
