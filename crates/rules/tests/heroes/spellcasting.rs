use rules::{Creature, HeroError};

use crate::{action, attack, build, hero, ready_made};

fn slots(caster: &Creature) -> [u8; 3] {
    [1, 2, 3].map(|level| caster.slots(level))
}

#[test]
fn the_save_dc_is_eight_plus_the_attack_bonus() {
    let casting = ready_made("cleric", 5).spellcasting.unwrap();
    assert_eq!((casting.attack_bonus, casting.dc), (7, 15));
}

#[test]
fn a_cantrip_doubles_at_the_fifth_level() {
    assert_eq!([4, 5].map(|level| attack(&ready_made("wizard", level), "Fire Bolt")), ["+6 1d10", "+7 2d10"]);
}

#[test]
fn mage_armor_takes_one_slot_each_morning() {
    let wizard = ready_made("wizard", 5);
    assert_eq!((wizard.armor_class, wizard.standing_armor_class(), slots(&wizard)), (12, 15, [3, 3, 2]));
}

#[test]
fn domain_spells_are_always_prepared_and_take_no_room() {
    let cleric = hero("class = 'cleric', level = 1, scores.wis = 10, spells = ['bless', 'healing word']");
    assert_eq!(cleric.spellcasting.unwrap().spells, ["Bless", "Cure Wounds", "Healing Word"]);
}

#[test]
fn a_ready_made_caster_with_little_room_keeps_the_newest_spells() {
    let wizard = hero("class = 'wizard', level = 5, scores.int = 1");
    assert_eq!(["Fireball", "Sleep"].map(|name| action(&wizard, name).is_some()), [true, false]);
}

#[test]
fn a_spell_that_cannot_be_played_is_kept_by_name() {
    let wizard = hero("class = 'wizard', level = 3, spells = ['web', 'mage hand']");
    assert_eq!(wizard.unmodelled, ["Web"]);
    assert!(wizard.no_effect_in_play.contains(&"Mage Hand".to_owned()));
}

#[test]
fn a_list_of_spells_must_be_one_that_the_hero_could_prepare() {
    let error =
        |spells| build(&format!("class = 'wizard', level = 1, scores.int = 12, spells = [{spells}]")).unwrap_err();
    assert!(error("'magic misile'").to_string().contains("write `Magic Missile`"));
    assert!(matches!(error("'fireball'"), HeroError::SpellTooHigh { level: 3, .. }));
    assert!(matches!(error("'cure wounds'"), HeroError::SpellOffList { .. }));
    assert!(matches!(error("'sleep', 'shield', 'thunderwave'"), HeroError::TooMany { found: 3, most: 2, .. }));
    let cantrips = "'fire bolt', 'ray of frost', 'acid splash', 'chill touch'";
    assert!(matches!(error(cantrips), HeroError::TooMany { found: 4, most: 3, .. }));
}

#[test]
fn each_ready_made_list_would_be_accepted_from_a_player() {
    for ready in crate::every_ready_made() {
        let spells = ready.creature.spellcasting.as_ref().map(|casting| casting.spells.clone());
        let chosen = rules::Hero::new(rules::HeroSpec { spells, ..ready.spec }).unwrap();
        assert_eq!(chosen.creature, ready.creature);
    }
}
