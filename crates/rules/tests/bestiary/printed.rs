//! Entries that other tools have been known to get wrong.

use enumset::EnumSet;
use rules::{DamageType, Property, Size};

use crate::monster;

/// The bonus, the reach and the damage of an attack.
fn attack(name: &str, action: &str) -> (i8, u16, Vec<String>) {
    let action = monster(name).creature.actions.iter().find(|own| own.name == action).unwrap();
    let damage = action.impacts.iter().flat_map(|impact| &impact.damage);
    let attack = action.attack.unwrap();
    (attack.bonus.unwrap(), attack.reach.unwrap(), damage.map(|it| format!("{} {}", it.amount, it.kind)).collect())
}

#[test]
fn a_penalty_keeps_its_sign() {
    let dice = &monster("baboon").creature.actions[0].impacts[0].damage[0].amount.dice;
    assert_eq!((dice.to_string().as_str(), dice.max(), dice.mean_damage()), ("1d4-1", 3, 1.5));
}

#[test]
fn a_resistance_keeps_its_qualifier() {
    let taken = |kind, source: EnumSet<Property>| monster("wight").creature.defenses.damage_taken(9, kind, source);
    let swords = [EnumSet::empty(), Property::Silvered.into(), Property::Magical.into()];
    assert_eq!(swords.map(|sword| taken(DamageType::Slashing, sword)), [4, 9, 9]);
    assert_eq!(taken(DamageType::Necrotic, Property::Magical.into()), 4);
}

#[test]
fn a_swarm_has_its_own_size_and_no_reach() {
    assert_eq!((monster("swarm of rats").creature.size, attack("swarm of rats", "Bites").1), (Size::Medium, 0));
}

#[test]
fn printed_numbers_win_over_ability_scores() {
    assert_eq!(attack("rat", "Bite"), (0, 5, vec!["1 piercing".into()]));
    assert_eq!(attack("couatl", "Bite"), (8, 5, vec!["1d6+5 piercing".into()]));
    assert_eq!(attack("couatl", "Constrict"), (6, 10, vec!["2d6+3 bludgeoning".into()]));
}

#[test]
fn the_prose_wins_over_structured_data() {
    assert_eq!(attack("flying snake", "Bite").2, ["1 piercing", "3d4 poison"]);
    assert_eq!(
        (monster("wolf").creature.hit_points, monster("wolf").creature.hit_dice.to_string()),
        (11, "2d8+2".into())
    );
}
