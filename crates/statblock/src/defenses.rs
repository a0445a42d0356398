//! Vulnerabilities, resistances and immunities.

use enumset::EnumSet;
use rules::{Condition, Creature, DamageType, Defenses, Property};

use crate::field::Field;
use crate::gaps::Gaps;
use crate::layout::Layout;
use crate::wording::{named, pattern, word_for, words};

pub fn read(layout: &Layout, creature: &mut Creature) {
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
        condition_immunities: conditions(layout, creature),
    };
}

/// The 2024 layout lists them after the damage types, on one line.
fn conditions(layout: &Layout, creature: &mut Creature) -> EnumSet<Condition> {
    let clauses = layout.optional(Field::Immunities).split(';').filter(|clause| lists_conditions(clause));
    let mut conditions = EnumSet::new();
    for clause in clauses.chain([layout.optional(Field::ConditionImmunities)]) {
        // One with a note after it holds only sometimes.
        let sometimes = pattern!(r"[a-z]+ \([^)]*\)");
        conditions |= named::<Condition>(&sometimes.replace(clause, ""));
        if let Some([limited]) = pattern!(r"([a-z]+ \([^)]*\))").find(clause) {
            creature.leave_out_part(Field::ConditionImmunities.name(), limited);
        }
    }
    conditions
}

fn lists_conditions(clause: &str) -> bool {
    clause.split(',').any(|item| words(item).next().and_then(word_for::<Condition>).is_some())
}

/// The types that a line lists outright, and those that it lists only for nonmagical attacks.
fn damage_types(layout: &Layout, field: Field, creature: &mut Creature) -> (EnumSet<DamageType>, EnumSet<DamageType>) {
    const WEAPONS: EnumSet<DamageType> =
        enumset::enum_set!(DamageType::Bludgeoning | DamageType::Piercing | DamageType::Slashing);
    let (mut outright, mut nonmagical) = (EnumSet::new(), EnumSet::new());
    for clause in layout.optional(field).split(';') {
        let types: EnumSet<DamageType> = named(clause.split(" from ").next().unwrap_or(clause));
        let is_qualified =
            pattern!(r"\b(?:from|while|when|unless|except|if|in|by|that|non-? ?magic[a-z]*|magical)\b|\(");
        if lists_conditions(clause) || !is_qualified.is_in(clause) {
            outright |= types;
            let is_known =
                |word: &&str| ["and", "damage", "none"].contains(word) || word_for::<DamageType>(word).is_some();
            if !lists_conditions(clause)
                && let Some(unknown) = words(clause).find(|word| !is_known(word))
            {
                creature.leave_out_part(field.name(), unknown);
            }
            continue;
        }
        // Some blocks have a comma for the semicolon: "cold, piercing and slashing from nonmagical attacks".
        let qualified = if types.is_disjoint(WEAPONS) { types } else { types & WEAPONS };
        outright |= types - qualified;
        let against_nonmagical = pattern!(r"non-? ?magic").is_in(clause) && !types.is_empty();
        if against_nonmagical {
            nonmagical |= qualified;
            let materials = [("silver", Property::Silvered), ("adamantine", Property::Adamantine)];
            creature.defenses.bypassed_by.extend(materials.iter().filter(|m| clause.contains(m.0)).map(|m| m.1));
        }
        if !against_nonmagical || pattern!(r"while|when|unless|\(").is_in(clause) {
            let what = pattern!(r"(?:from|while) ([^();]*)").find(clause).map_or(clause, |[what]| what);
            creature.leave_out_part(field.name(), what.trim());
        }
    }
    (outright, nonmagical)
}
