//! Legendary actions and spells as the 2024 books print them.

use rules::{Cost, Creature, Recovery, Uses};

use crate::{CLAWS, stalker};

const ONCE: &str = "The stalker can't take this action again until the start of its next turn.";

fn with_legendary(entry: &str) -> Creature {
    stalker(&format!(
        "Actions
         {CLAWS}
         Spellcasting. The stalker casts one of the following spells, using Wisdom as the spellcasting ability (spell save DC 12):
         At Will: Detect Magic
         Legendary Actions
         {entry}"
    ))
}

#[test]
fn a_legendary_action_that_cannot_be_taken_again_comes_once_a_round() {
    let creature = with_legendary(&format!(
        "Gnats. Dexterity Saving Throw: DC 12, one creature the stalker can see within 60 feet. \
         Failure: 7 (2d6) Poison damage. Failure or Success: {ONCE}"
    ));
    let gnats = creature.actions.last().unwrap();
    assert_eq!((gnats.cost, &gnats.uses), (Cost::Legendary(1), &Some(Uses::new(1, Recovery::Turn))));
    assert_eq!(creature.unmodelled, [""; 0]);
}

#[test]
fn a_legendary_action_that_casts_a_spell_keeps_its_level_and_its_limit() {
    let creature =
        with_legendary(&format!("Boom. The stalker uses Spellcasting to cast Shatter (level 3 version). {ONCE}"));
    let shatter = creature.spellcasting.as_ref().unwrap().innate.last().unwrap();
    assert_eq!((&*shatter.name, shatter.level, shatter.cost), ("Shatter", 3, Some(Cost::Legendary(1))));
    assert_eq!(shatter.uses, Some(Uses { shared: Some("Boom".into()), ..Uses::new(1, Recovery::Turn) }));
    assert_eq!(creature.unmodelled, [""; 0]);
}

#[test]
fn a_legendary_action_that_does_more_than_cast_is_listed() {
    let creature =
        with_legendary("Fade. The stalker uses Spellcasting to cast Invisibility on itself, and it can fly 20 feet.");
    assert_eq!(creature.unmodelled, ["Fade"]);
}

#[test]
fn the_spells_of_a_bonus_action_take_that_and_share_its_uses() {
    let creature = stalker(
        "Bonus Actions
         Aid (3/Day). The stalker casts Bless or Healing Word, using Wisdom as the spellcasting ability.",
    );
    let uses = Some(Uses { shared: Some("Aid".into()), ..Uses::new(3, Recovery::LongRest) });
    let spells = creature.spellcasting.unwrap().innate;
    assert_eq!(Vec::from_iter(spells.iter().map(|known| &known.name)), ["Bless", "Healing Word"]);
    assert!(spells.iter().all(|known| known.cost == Some(Cost::BonusAction) && known.uses == uses));
}
