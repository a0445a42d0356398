use combat::{Choice, Refusal};
use rules::{Dice, Ruleset, Stream};
use table::{Aiming, Decision, Descent, Order, OrderError, Phase, Spot, preview};

use crate::sitting::*;

#[test]
fn a_mark_gives_the_chance_to_hit_and_why() {
    let sitting = Sitting::facing("wizard 1", "1 zombie");

    let offer = sitting.offer("Fire Bolt");

    // +5 against AC 8 hits on a 3 or more, and the zombie has come too close for a clear shot.
    let mark = &marks(&offer)[0];
    assert_eq!(mark.chance, Some(0.9 * 0.9));
    assert_eq!(mark.notes[0], "d20+5 against AC 8");
    assert!(mark.notes[1].starts_with("disadvantage: "));
}

#[test]
fn an_unavailable_choice_says_why() {
    let mut sitting = Sitting::facing("fighter 1", "1 zombie");
    assert_eq!(sitting.offer("Dash").unavailable, None);

    sitting.order(take("dodge", &[])).unwrap();

    assert_eq!(sitting.offer("Dash").unavailable.as_deref(), Some("The action for this turn is spent."));
    assert_eq!(sitting.screen().turn.map(|turn| (turn.actions, turn.bonus_action)), Some((0, true)));
}

#[test]
fn nobody_is_walked_over_to_for_help_that_they_do_not_need() {
    let sitting = Sitting::facing("6 fighters 1", "1 zombie");
    let decision = Decision::of(&sitting.game).unwrap();
    let friends = decision.fight.allies(decision.who) & decision.visible();
    assert!(friends.iter().any(|friend| decision.fight.distance(decision.who, friend) > 5));

    for choice in friends.iter().flat_map(|it| [Choice::FirstAid(it), Choice::Wake(it), Choice::Drag(it)]) {
        assert_eq!(decision.plan(choice), Err(Refusal::WrongTarget));
    }
}

#[test]
fn a_spell_is_offered_at_each_level_of_slot() {
    let sitting = Sitting::facing("wizard 5", "1 zombie");

    let slots: Vec<_> =
        sitting.screen().offers.iter().filter(|offer| offer.label == "Magic Missile").map(|offer| offer.slot).collect();

    assert_eq!(slots, [Some(1), Some(2), Some(3)]);
}

#[test]
fn pointing_at_a_square_shows_the_path_that_a_click_walks() {
    let mut sitting = Sitting::facing("fighter 1", "1 zombie");
    let goal = *sitting.screen().map.unwrap().reachable.last().unwrap();

    let shown = preview(&sitting.game, None, goal);
    sitting.order(shown.order.unwrap()).unwrap();

    assert_eq!((shown.path.last(), shown.notes[0].as_str()), (Some(&goal), "30 of 30 ft"));
    assert_eq!(sitting.screen().turn.unwrap().movement, 0);
}

#[test]
fn pointing_an_area_shows_whom_it_catches() {
    let sitting = Sitting::facing("wizard 5", "1 zombie");
    let zombie = &sitting.foes()[0];

    let shown = preview(&sitting.game, Some(&sitting.offer("Fireball").id), zombie.at);

    assert!(shown.caught.contains(&zombie.id) && shown.area.contains(&zombie.at), "{shown:?}");
}

#[test]
fn an_offer_that_is_not_on_the_screen_is_refused() {
    let mut sitting = Sitting::facing("fighter 1", "1 zombie");
    assert_eq!(sitting.order(take("long-rest", &[])), Err(OrderError::NotOffered));
    assert_eq!(sitting.order(take("grapple", &[])), Err(OrderError::Unaimed));
    assert!(sitting.order(take("grapple", &[200])).is_err());
}

#[test]
fn whatever_is_shown_as_available_is_accepted() {
    for seed in 0..6 {
        let mut sitting = Sitting::new("fighter 5, cleric 5, rogue 5, wizard 5", seed, Descent::default());
        let mut dice = Dice::seeded(seed, Stream::Layout, 9);
        for _ in 0..150 {
            let screen = sitting.screen();
            let open = screen.offers.iter().filter(|offer| offer.unavailable.is_none() && offer.id != "retreat");
            let orders: Vec<Order> = open
                .flat_map(|offer| {
                    let aimed = marks(offer).iter().filter(|mark| mark.unavailable.is_none());
                    let unaimed = (offer.aiming == Aiming::None).then(|| take(&offer.id, &[]));
                    aimed.map(|mark| take(&offer.id, &[mark.target])).chain(unaimed)
                })
                .collect();
            let pointed =
                preview(&sitting.game, None, Spot { x: dice.below(60) as i16, y: dice.below(60) as i16 }).order;
            let order = match screen.phase {
                Phase::Town => Order::GoDown(Descent::default()),
                _ if dice.roll(3) == 1 || orders.is_empty() => Order::Auto,
                _ => pointed.unwrap_or_else(|| orders[dice.below(orders.len())].clone()),
            };
            assert_eq!(sitting.order(order.clone()), Ok(()), "{order:?}");
        }
    }
}

#[test]
fn a_party_that_is_hurt_is_pointed_to_a_rest_instead_of_the_next_room() {
    let mut sitting = Sitting::new("wizard 3, rogue 3", 1, Descent::default());
    let suggested = |sitting: &Sitting| -> Vec<String> {
        sitting.screen().offers.into_iter().filter(|offer| offer.suggested).map(|offer| offer.id).collect()
    };
    assert_eq!(suggested(&sitting), ["explore"]);

    sitting.game.progress.members[0].vitals.hit_points = 1;

    assert_eq!(suggested(&sitting), ["short-rest"]);
}

#[test]
fn a_readied_feature_is_offered_during_a_monsters_turn() {
    let mut sitting = Sitting::facing("cleric 5", "1 zombie");
    sitting.order(take(&sitting.offer("Ready Turn Undead").id, &[])).unwrap();

    sitting.order(take("end", &[])).unwrap();

    assert_eq!(sitting.screen().phase, Phase::Reaction);
    assert_eq!(sitting.offer("Turn Undead").unavailable, None);
}

#[test]
fn in_2024_a_stunned_hero_is_offered_nothing_but_to_move_and_end_the_turn() {
    let mut sitting = Sitting::in_town_of(Ruleset::Edition2024, "wizard 5", 3);
    sitting.order(Order::GoDown(Descent { table: Some("1 zombie".to_owned()), ..Descent::default() })).unwrap();
    while sitting.screen().phase != Phase::Turn {
        sitting.order(Order::Auto).unwrap();
    }

    sitting.order(Order::SetCondition { creature: 0, condition: "stunned".to_owned(), on: true }).unwrap();

    let open = sitting.screen().offers.into_iter().filter(|offer| offer.unavailable.is_none());
    assert_eq!(open.map(|offer| offer.id).collect::<Vec<_>>(), ["prone", "end", "retreat"]);
}

#[test]
fn three_darts_cannot_be_given_four_targets() {
    let mut sitting = Sitting::facing("wizard 1", "4 zombies");
    let (darts, zombie) = (sitting.offer("Magic Missile").id, sitting.foes()[0].id);

    assert!(sitting.order(take(&darts, &[zombie; 4])).is_err());
    sitting.order(take(&darts, &[zombie; 3])).unwrap();
}
