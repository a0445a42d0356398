//! Choosing and aiming what the twelve classes can do.

use combat::Choice;
use crawl::Command;
use rules::{Cost, Hero};
use table::{Aiming, Answer, Decision, Descent, Improvised, Look, Offer, Order, Phase, Token, preview};

use crate::sitting::*;

/// The order that the page gives for an offer's first mark that can be picked.
fn aimed(offer: &Offer) -> Order {
    take(&offer.id, marks(offer).iter().find(|mark| mark.unavailable.is_none()).map(|mark| mark.target).as_slice())
}

fn tokens(sitting: &Sitting) -> Vec<Token> {
    sitting.screen().map.unwrap().tokens
}

fn family(sitting: &Sitting, name: &str) -> Vec<Offer> {
    sitting.screen().offers.into_iter().filter(|offer| offer.family == name).collect()
}

fn every_action_is_offered_and_whatever_is_legal_can_be_ordered(class: &str) {
    let sitting = Sitting::facing(&format!("{class} 20, fighter 20"), "2 ogres");
    let (decision, screen) = (Decision::of(&sitting.game).unwrap(), sitting.screen());
    let legal = decision.fight.choices();

    for power in decision.powers().filter(|power| power.action.trigger.is_none() && power.granted_by.is_none()) {
        let name = &power.action.name;
        if power.action.cost == Cost::Unhurried {
            let mut rich = sitting.game.clone();
            rich.progress.gold = 100_000;
            assert!(rich.remedies(0).iter().any(|remedy| remedy.id == power.id), "{class}: {name}");
            continue;
        }
        let offer = screen.offers.iter().find(|offer| offer.id == format!("use-{}", power.id.0)).expect(name);
        let is_it = |choice: &Choice| matches!(choice, Choice::Use { action, .. } if *action == power.id);
        assert!(offer.unavailable.is_none() || !legal.iter().any(is_it), "{class}: {offer:?}");
        if offer.unavailable.is_none() {
            let commands = aimed(offer).commands(&sitting.game).expect(name);
            assert!(matches!(commands.last(), Some(Command::Choose(choice)) if is_it(choice)), "{class}: {name}");
            assert_eq!(sitting.clone().command(commands[0].clone()), Ok(()), "{class}: {name}");
        }
    }
}

#[test]
fn every_action_of_the_first_six_classes_at_level_20_can_be_ordered() {
    Hero::classes().take(6).for_each(every_action_is_offered_and_whatever_is_legal_can_be_ordered);
}

#[test]
fn every_action_of_the_other_classes_at_level_20_can_be_ordered() {
    Hero::classes().skip(6).for_each(every_action_is_offered_and_whatever_is_legal_can_be_ordered);
}

#[test]
fn a_spells_slots_and_metamagic_stand_together_with_the_plain_way_first() {
    let sitting = Sitting::facing("sorcerer 17", "1 ogre");
    let offers = sitting.screen().offers;

    let mut families: Vec<&str> = offers.chunk_by(|a, b| a.family == b.family).map(|run| &*run[0].family).collect();
    let runs = families.len();
    families.sort_unstable();
    families.dedup();
    let fireballs = family(&sitting, "Fireball");

    assert_eq!(families.len(), runs);
    assert_eq!(
        (&fireballs[0].variant, fireballs[0].slot, &fireballs[0].shelves),
        (&None, Some(3), &vec!["Level 3".into()])
    );
    let quickened = fireballs.iter().find(|offer| offer.variant.as_deref() == Some("Quickened")).unwrap();
    assert_eq!(quickened.shelves, ["Bonus action", "Level 3"]);
}

#[test]
fn a_zone_is_on_the_map_until_its_caster_stops_concentrating() {
    let mut sitting = Sitting::facing("druid 1", "1 zombie");
    let at = sitting.foes()[0].at;

    sitting.order(preview(&sitting.game, Some(&sitting.offer("Entangle").id), at).order.unwrap()).unwrap();

    let zones = sitting.screen().map.unwrap().zones;
    assert_eq!((&*zones[0].name, zones[0].look, zones[0].squares.contains(&at)), ("Entangle", Look::Tangle, true));
    assert!(preview(&sitting.game, None, at).notes.contains(&"in Entangle (is difficult ground)".to_owned()));
    assert!(sitting.offer("Faerie Fire").notes.contains(&"ends Entangle".to_owned()));

    sitting.order(take(&sitting.offer("Stop concentrating on Entangle").id, &[])).unwrap();
    assert_eq!(sitting.screen().map.unwrap().zones, []);
}

#[test]
fn summoned_beasts_are_friends_with_stat_blocks() {
    let mut sitting = Sitting::facing("druid 5", "1 zombie");

    sitting.order(aimed(&family(&sitting, "Conjure Animals")[0])).unwrap();

    let beast = tokens(&sitting).into_iter().find(|token| token.friendly && token.hero.is_none()).unwrap();
    assert_eq!(table::seen_monster(&sitting.game, &beast.kind).unwrap().name(), beast.kind);
}

#[test]
fn a_druid_in_wild_shape_shows_the_beasts_hit_points_and_is_offered_its_attacks() {
    let mut sitting = Sitting::facing("druid 2", "1 zombie");

    sitting.order(aimed(&sitting.offer("Wild Shape (Wolf)"))).unwrap();

    let card = &sitting.screen().heroes[0];
    assert_eq!((card.hit_points, card.maximum, &*card.states[0]), (11, 11, "as a Wolf"));
    assert_eq!(family(&sitting, "Bite").len(), 1);
    assert!(table::hero_sheet(&sitting.game, 0).unwrap().text().contains("As a Wolf"));
}

#[test]
fn a_teleport_can_be_aimed_without_pointing_at_the_map() {
    let mut sitting = Sitting::facing("wizard 5", "1 zombie");
    let gap = |sitting: &Sitting| {
        Decision::of(&sitting.game).unwrap().fight.distance(combat::CreatureId(0), combat::CreatureId(1))
    };
    let (offer, before) = (sitting.offer("Misty Step"), gap(&sitting));
    assert!(matches!(&offer.aiming, Aiming::Square { marks } if marks[0].name == "Away from foes"));

    sitting.order(aimed(&offer)).unwrap();

    assert!(gap(&sitting) > before);
}

#[test]
fn a_monster_that_a_blinded_hero_hears_can_be_attacked_with_disadvantage() {
    let mut sitting = Sitting::facing("wizard 1", "1 zombie");
    let blind = Improvised { name: "Dust".into(), cost: table::ImprovisedCost::Free, ..Improvised::default() };

    sitting.order(Order::Improvise(Improvised { condition: Some("blinded".into()), ..blind })).unwrap();

    assert_eq!(sitting.foes()[0].states, ["heard but not seen"]);
    assert!(marks(&sitting.offer("Fire Bolt"))[0].notes.iter().any(|note| note.starts_with("disadvantage")));
}

/// Attacks until the paladin is asked about a smite, for at most a few turns. Returns whether they were.
fn is_asked_to_smite(sitting: &mut Sitting) -> bool {
    for _ in 0..12 {
        let screen = sitting.screen();
        if screen.phase == Phase::Reaction && screen.prompt.contains("Divine Smite") {
            return true;
        }
        let attack = screen.offers.iter().find(|it| it.group == table::Group::Attack && it.unavailable.is_none());
        sitting.order(attack.map_or(Order::Auto, aimed)).unwrap();
    }
    false
}

#[test]
fn a_player_can_stop_being_asked_about_a_reaction_and_be_asked_again() {
    let mut sitting = Sitting::facing("paladin 20", "4 ogres");
    assert!(is_asked_to_smite(&mut sitting));
    assert!(sitting.screen().prompt.starts_with("Paladin hits Ogre"), "{}", sitting.screen().prompt);

    sitting.order(take("never", &[])).unwrap();

    let mut asked_again = sitting.clone();
    assert!(!is_asked_to_smite(&mut sitting));
    assert!(!sitting.events.iter().any(|event| format!("{event:?}").contains("action: \"Divine Smite")));
    assert_eq!(sitting.screen().heroes[0].habits[0].answer, Answer::Never);
    asked_again.order(Order::Habit { hero: 0, reaction: Some("divine smite".into()), answer: Answer::Ask }).unwrap();
    assert!(is_asked_to_smite(&mut asked_again));
}

#[test]
fn revivify_costs_300_gold_in_a_fight_and_out_of_one() {
    let slay =
        Improvised { name: "Slip".into(), damage: Some("500".into()), targets: vec![1], ..Improvised::default() };
    let slay = Order::Improvise(Improvised { cost: table::ImprovisedCost::Free, ..slay });
    let exploring = Sitting::new("cleric 5, fighter 5", 1, Descent::default());
    for (mut sitting, label) in
        [(Sitting::facing("cleric 5, fighter 5", "1 zombie"), "Revivify"), (exploring, "Cleric: Revivify")]
    {
        let gold = sitting.screen().gold;
        sitting.order(slay.clone()).unwrap();

        sitting.order(take(&sitting.offer(label).id, &[1])).unwrap();

        assert_eq!((sitting.screen().heroes[1].hit_points, gold - sitting.screen().gold), (1, 300), "{label}");
    }
}

#[test]
fn a_spell_whose_materials_the_party_cannot_pay_for_says_so() {
    let mut sitting = Sitting::new("cleric 5", 3, Descent { table: Some("1 zombie".into()), ..Descent::default() });
    while sitting.screen().phase != Phase::Turn {
        sitting.game.progress.gold = 0;
        sitting.order(Order::Auto).unwrap();
    }

    let why = sitting.offer("Revivify").unavailable;
    assert_eq!(why.as_deref(), Some("Its materials cost 300 gold, which the party does not have."));
}
