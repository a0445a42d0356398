use rules::Creature;

use crate::cast::{Build, dummy, foe};
use crate::scene::Scene;

fn mage(creature: Creature) -> Creature {
    creature.spells(&["Counterspell", "Dispel Magic", "Bless", "Magic Missile"])
}

fn bolt(facts: &str) -> Creature {
    mage(foe()).changed(|own| {
        own.actions.push(crate::cast::inline(&format!(
            "name = 'Bolt', cost = 'action', spell = {{ school = 'evocation', {facts} }}, \
             target.creatures = {{ range = 60, count = 1 }}, impacts = [{{ damage = [{{ amount = '7', type = 'fire' }}] }}]"
        )));
    })
}

fn cast_at_a_mage(facts: &str) -> Scene {
    let mut fight = Scene::from_map("m..A").with('m', bolt(facts)).with('A', mage(dummy())).begin();
    fight.act("Bolt", 'A', "");
    fight
}

#[test]
fn a_counter_stops_a_spell_of_its_level_and_a_higher_one_on_a_check() {
    for (level, dice, lost) in [(3, "", 0), (4, "d20=14", 0), (4, "d20=13", 7)] {
        let mut fight = cast_at_a_mage(&format!("level = {level}"));
        fight.act("Counterspell", 'm', "").choose(combat::Choice::Decline, dice);
        assert_eq!(fight.lost('A'), lost);
    }
}

#[test]
fn a_counter_can_be_countered() {
    assert_eq!(cast_at_a_mage("level = 1").act("Counterspell", 'm', "").act("Counterspell", 'A', "").lost('A'), 7);
}

#[test]
fn a_spell_with_no_components_cannot_be_countered() {
    assert_eq!(cast_at_a_mage("level = 1, silent = true, still = true").lost('A'), 7);
}

#[test]
fn dispelling_ends_spells_and_nothing_else() {
    let scene =
        Scene::from_map("m..A").with('m', foe().spells(&["Bless"])).with('A', dummy().spells(&["Dispel Magic"]));
    let mut fight = scene.begin();
    fight.act("Bless", 'm', "").afflict('m', rules::Condition::Deafened).end_turn("").act("Dispel Magic", 'm', "");
    assert_eq!((fight.concentration('m'), fight.has('m', rules::Condition::Deafened)), (None, true));
}

#[test]
fn immunity_to_lesser_spells_goes_by_the_level_of_the_casting() {
    for (level, lost) in [(6, 0), (7, 7)] {
        let scene = Scene::from_map("m..A").with('m', bolt(&format!("level = {level}")));
        let mut fight = scene.with('A', dummy().modifier("{ spell_immunity = 6 }")).begin();
        assert_eq!(fight.act("Bolt", 'A', "").lost('A'), lost);
    }
}
