//! The numbers at the head of a stat block.

use std::collections::BTreeMap;

use enumset::EnumSet;
use rules::{
    Ability, Challenge, Creature, CreatureType, DamageType, Defenses, DiceExpression, Feet, Property, Scores, Senses,
    Size, Speeds,
};

use crate::ParseError;
use crate::field::Field;
use crate::gaps::Gaps;
use crate::layout::Layout;
use crate::wording::{named, pattern, signed, words};

pub fn read(layout: &Layout) -> Result<Creature, ParseError> {
    if layout.name.is_empty() {
        return Err(ParseError::Missing { part: "name", example: "Goblin" });
    }
    let (size, kind) = layout.required(Field::Type, "Small humanoid (goblinoid), neutral evil", size_and_type)?;
    let armor_class = layout.required(Field::ArmorClass, "Armor Class 15 (leather armor, shield)", armor_class)?;
    let (hit_points, hit_dice) = layout.required(Field::HitPoints, "Hit Points 7 (2d6)", hit_points)?;
    let armor = layout.optional(Field::ArmorClass);
    let shield = pattern!(r"\bshield\b").is_in(armor);
    let mut creature = Creature {
        name: layout.name.clone(),
        size,
        kind,
        armor_class,
        metal_armor: pattern!(r"chain|mail|plate|splint").is_in(armor),
        shield,
        hands_full: shield,
        hit_points,
        hit_dice,
        speed: layout.required(Field::Speed, "Speed 30 ft., fly 60 ft.", speeds)?,
        scores: layout.required(Field::Scores, "STR 8 DEX 14 CON 10 INT 10 WIS 8 CHA 8", scores)?,
        challenge: Some(layout.required(Field::Challenge, "Challenge 1/4 (50 XP)", challenge)?),
        senses: senses(layout.optional(Field::Senses)),
        ..Creature::default()
    };
    creature.saves = bonuses(layout, Field::Saves, &mut creature, ability);
    creature.skills = bonuses(layout, Field::Skills, &mut creature, |name| name.parse().ok());
    defenses(layout, &mut creature);
    Ok(creature)
}

/// In "Medium swarm of Tiny beasts", the first size is the creature's.
fn size_and_type(text: &str) -> Option<(Size, CreatureType)> {
    let singular = |word: &str| word.replace("ies", "y").trim_end_matches('s').parse().ok();
    Some((words(text).next()?.parse().ok()?, words(text).find_map(singular)?))
}

/// The first figure; any other holds only in some form, or under some spell.
fn armor_class(text: &str) -> Option<u8> {
    words(text).next()?.parse().ok()
}

fn challenge(text: &str) -> Option<Challenge> {
    text.split([' ', '(']).next()?.parse().ok()
}

fn hit_points(text: &str) -> Option<(u16, DiceExpression)> {
    let [printed, dice] = pattern!(r"^([0-9][0-9,]*)(?:$|[ (]+([0-9]+d[0-9d +-]+)?)").find(text)?;
    let dice = if dice.is_empty() { DiceExpression::default() } else { dice.parse().ok()? };
    Some((printed.replace(',', "").parse().ok()?, dice))
}

fn distance(text: &str, label: &str) -> Feet {
    let mut distances = pattern!(r"{word} {n}").each(text);
    distances.find(|[word, _]| *word == label).and_then(|[_, feet]| feet.parse().ok()).unwrap_or(0)
}

fn speeds(text: &str) -> Option<Speeds> {
    // What is in brackets holds only in some other form.
    let text = format!("walk {}", pattern!(r"\([^)]*\)").replace(text, "").trim_start_matches("walk "));
    let [walk, burrow, climb, fly, swim] = ["walk", "burrow", "climb", "fly", "swim"].map(|way| distance(&text, way));
    pattern!("[0-9]").is_in(&text).then_some(Speeds { walk, burrow, climb, fly, swim })
}

fn senses(text: &str) -> Senses {
    let [blindsight, darkvision, tremorsense, truesight] =
        ["blindsight", "darkvision", "tremorsense", "truesight"].map(|sense| distance(text, sense));
    Senses { blindsight, darkvision, tremorsense, truesight, blind: text.contains("blind beyond"), by_ear: false }
}

/// The first six numbers that are not modifiers, however the table is laid out.
fn scores(text: &str) -> Option<Scores> {
    let text = pattern!(r"\([^)]*\)|[+-][0-9]+").replace(text, " ");
    let scores: Vec<u8> = words(&text).filter_map(|word| word.parse().ok()).take(6).collect();
    scores.try_into().ok().map(Scores)
}

fn ability(name: &str) -> Option<Ability> {
    Ability::ALL.iter().copied().find(|ability| name.len() >= 3 && ability.word().starts_with(name))
}

fn bonuses<T: Ord>(
    layout: &Layout,
    field: Field,
    creature: &mut Creature,
    key: impl Fn(&str) -> Option<T>,
) -> BTreeMap<T, i8> {
    let mut bonuses = BTreeMap::new();
    for [name, bonus] in pattern!(r"([a-z][a-z' ]*?) ?([+-] ?[0-9]+)").each(layout.optional(field)) {
        if let Some((key, bonus)) = key(name).zip(signed(bonus)) {
            bonuses.entry(key).or_insert(bonus);
        } else {
            creature.leave_out_part(field.name(), name);
        }
    }
    bonuses
}

fn defenses(layout: &Layout, creature: &mut Creature) {
    let (resistances, nonmagical_resistances) = damage_types(layout, Field::Resistances, creature);
    let (immunities, nonmagical_immunities) = damage_types(layout, Field::Immunities, creature);
    let (vulnerabilities, nonmagical) = damage_types(layout, Field::Vulnerabilities, creature);
    if !nonmagical.is_empty() {
        creature.leave_out_part(Field::Vulnerabilities.name(), "nonmagical attacks");
    }
    creature.defenses = Defenses {
        vulnerabilities,
        resistances,
        immunities,
        nonmagical_resistances,
        nonmagical_immunities,
        bypassed_by: creature.defenses.bypassed_by,
        condition_immunities: named(layout.optional(Field::ConditionImmunities)),
    };
}

/// The types that a line lists outright, and those that it lists only for nonmagical attacks.
fn damage_types(layout: &Layout, field: Field, creature: &mut Creature) -> (EnumSet<DamageType>, EnumSet<DamageType>) {
    const WEAPONS: EnumSet<DamageType> =
        enumset::enum_set!(DamageType::Bludgeoning | DamageType::Piercing | DamageType::Slashing);
    let (mut outright, mut nonmagical) = (EnumSet::new(), EnumSet::new());
    for clause in layout.optional(field).split(';') {
        let types: EnumSet<DamageType> = named(clause.split(" from ").next().unwrap_or(clause));
        let is_filler = |word: &str| ["and", "damage", "none"].contains(&word) || word.parse::<DamageType>().is_ok();
        if words(clause).all(is_filler) {
            outright |= types;
            continue;
        }
        // Some blocks have a comma for the semicolon: "cold, piercing and slashing from nonmagical attacks".
        let qualified = if types.is_disjoint(WEAPONS) { types } else { types & WEAPONS };
        outright |= types - qualified;
        let against_nonmagical = pattern!(r"non-? ?magical").is_in(clause) && !types.is_empty();
        if against_nonmagical {
            nonmagical |= qualified;
            let materials = [("silver", Property::Silvered), ("adamantine", Property::Adamantine)];
            creature.defenses.bypassed_by.extend(materials.iter().filter(|m| clause.contains(m.0)).map(|m| m.1));
        }
        if !against_nonmagical || pattern!(r"while|unless|\(").is_in(clause) {
            let what = pattern!(r"(?:from|while) ([^();]*)").find(clause).map_or(clause, |[what]| what);
            creature.leave_out_part(field.name(), what.trim());
        }
    }
    (outright, nonmagical)
}
