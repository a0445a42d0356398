//! What a forecast reports, checked against the logs of its own fights.

use std::collections::BTreeSet;
use std::sync::Arc;

use balance::{Challengers, Conditions, Forecast, Matchup, Party, Replay, Stage, Start, Veteran};
use combat::{Event, Outcome, Sheet};
use rules::{Bestiary, Group, Hero, Vitals};
use serde_json::json;

use crate::{assert_near, classic_party, on_threads, read_party};

fn monsters(list: &str) -> Vec<Group> {
    Bestiary::built_in().parse_list(list).unwrap()
}

fn matchup(party: &Party, list: &str) -> Matchup {
    Matchup::new(Challengers::Heroes(&party.heroes), &monsters(list), None, Start::Room).unwrap()
}

/// Commoners who cannot be beaten, and whose every blow but a natural 1 has this impact.
fn relentless(count: u8, impact: serde_json::Value) -> Vec<Group> {
    let mut monster = rules::Monster::clone(Bestiary::built_in().get("commoner").unwrap());
    let blow = json!({"name": "Blow", "attack": {"bonus": 30, "reach": 60}, "impacts": [impact]});
    (monster.creature.hit_points, monster.creature.actions) = (999, vec![serde_json::from_value(blow).unwrap()]);
    vec![Group { monster: Arc::new(monster), count }]
}

fn four_of_twelve_hit_points() -> Party {
    read_party(r#"{"apl": 1, "party_size": 4, "budgets": {"hit_points": 48}}"#).unwrap()
}

#[test]
fn a_forecast_is_the_sum_of_its_replays() {
    let party = Party::from_list("fighter 1, wizard 1").unwrap();
    let matchup = matchup(&party, "2 orcs");
    let (forecast, replays) = (matchup.forecast(3, 50), (0..50).map(|index| matchup.replay(3, index)));
    let replays: Vec<Replay> = replays.collect();
    let share = |holds: &dyn Fn(&Replay) -> bool| replays.iter().filter(|&replay| holds(replay)).count() as f64 / 50.0;

    assert_eq!(forecast.win_rate, share(&|replay| replay.outcome == Outcome::Victory));
    for hero in &forecast.heroes {
        let died = |event: &Event| matches!(event, Event::Died { creature, .. } if *creature == hero.name);
        let fell =
            |event: &Event| matches!(event, Event::Dropped { creature } if *creature == hero.name) || died(event);
        assert_eq!(hero.death_rate, share(&|replay| replay.events.iter().any(died)));
        assert_eq!(hero.down_rate, share(&|replay| replay.events.iter().any(fell)));
    }

    let mut costs: Vec<f64> = replays.iter().map(|replay| replay.cost).collect();
    let (spread, mean) = (forecast.spread.unwrap(), costs.iter().sum::<f64>() / 50.0);
    let costliest = costs[spread.costliest_fight as usize - 1];
    costs.sort_by(f64::total_cmp);
    assert_eq!((spread.cost_p10, spread.cost_p90, costliest), (costs[4], costs[44], costs[49]));
    assert_near(forecast.cost, mean, 2e-4);
    let variance = costs.iter().map(|cost| (cost - mean).powi(2)).sum::<f64>() / 49.0;
    assert_near(forecast.margin.unwrap().cost, 1.96 * (variance / 50.0).sqrt(), 2e-4);
}

#[test]
fn a_run_of_nothing_but_wins_still_has_a_margin() {
    let forecast = matchup(&classic_party(5), "rat").forecast(1, 96);
    // By Agresti and Coull, 96 of 96 counts as 98 of 100: 1.96 times the root of 0.98 × 0.02 ÷ 100.
    assert_eq!((forecast.win_rate, forecast.margin.unwrap().win_rate), (1.0, 0.0274));
}

#[test]
fn heroes_who_are_lost_lose_all_that_they_had_without_dying() {
    let party = four_of_twelve_hit_points();
    for condition in ["petrified", "unconscious"] {
        let monsters = relentless(4, json!({"status": {"conditions": [condition]}}));
        let forecast =
            Matchup::new(Challengers::Heroes(&party.heroes), &monsters, None, Start::Room).unwrap().forecast(1, 20);
        assert_eq!((forecast.win_rate, forecast.cost, forecast.death_rate), (0.0, 1.0, 0.0), "{condition}");
    }
}

#[test]
fn monsters_neither_focus_nor_spread_their_blows_but_roll_for_targets_as_they_do_in_play() {
    let monsters = relentless(4, json!({"damage": [{"amount": "3", "type": "bludgeoning"}]}));
    let party = four_of_twelve_hit_points();
    let matchup = Matchup::new(Challengers::Heroes(&party.heroes), &monsters, None, Start::Room).unwrap();
    let round_of_first_drop = |index| {
        let events = matchup.replay(1, index).events;
        assert!(events.iter().any(|event| matches!(event, Event::TargetChosen { .. })));
        let before = events.iter().take_while(|event| !matches!(event, Event::Dropped { .. }));
        before.filter(|event| matches!(event, Event::RoundStarted { .. })).count()
    };

    let rounds: BTreeSet<usize> = (0..400).map(round_of_first_drop).collect();

    // Round 1 takes all four on one hero, and round 4 one on each.
    assert!(rounds.is_superset(&[1, 2, 4].into()), "{rounds:?}");
}

#[test]
fn a_party_spends_only_what_it_has_left_and_its_wounds_are_not_counted_again() {
    let heroes = ["fighter", "wizard"].map(|class| Hero::ready_made(class, 3).unwrap());
    let spent = |hero: &Hero| {
        let mut vitals = Vitals { hit_points: 1, slots_spent: [9; 9], ..Vitals::fresh(&hero.creature) };
        vitals.uses_spent.iter_mut().zip(hero.creature.counters()).for_each(|(spent, own)| *spent = own.count);
        Veteran { sheet: Arc::new(Sheet::new(hero.creature.clone()).unwrap()), vitals }
    };
    let veterans = heroes.each_ref().map(spent);
    let forecast = |party| Matchup::new(party, &monsters("ogre, orc"), None, Start::Room).unwrap().forecast(1, 100);

    let (fresh, weary) = (forecast(Challengers::Heroes(&heroes)), forecast(Challengers::Veterans(&veterans)));

    let (surges, slots) = (fresh.heroes[0].features_spent["Action Surge"], &fresh.heroes[1].slots_spent);
    assert!(surges > 0.0 && surges <= 1.0 && (1..=2).contains(&slots.len()), "{fresh:?}");
    assert!(weary.heroes.iter().all(|hero| hero.slots_spent.is_empty() && hero.features_spent.is_empty()));
    assert!(weary.win_rate < fresh.win_rate && weary.cost < 0.1, "{weary:?}");
}

#[test]
fn an_alerted_room_looses_its_held_attacks_and_costs_more() {
    let party = classic_party(2);
    let [calm, alerted] = [false, true].map(|alerted| {
        let stage = Stage::new(Challengers::Heroes(&party.heroes), Conditions { alerted, ..Conditions::default() });
        stage.unwrap().against(&monsters("4 skeletons")).unwrap()
    });
    let before_round_1 = |matchup: &Matchup| {
        let events = matchup.replay(1, 0).events.into_iter();
        let opening = events.take_while(|event| !matches!(event, Event::RoundStarted { .. }));
        opening.filter(|event| matches!(event, Event::Attack { .. })).count()
    };
    assert_eq!((before_round_1(&calm), before_round_1(&alerted)), (0, 4));
    assert!(alerted.forecast(1, 200).cost > calm.forecast(1, 200).cost + 0.05);
}

#[test]
fn a_forecast_that_is_cut_short_is_one_of_fewer_fights() {
    let matchup = matchup(&classic_party(1), "3 goblins");
    let cut_short = on_threads(3, || matchup.forecast_while(1, 1_000_000, |begun| begun < 100));
    assert!((100..200).contains(&cut_short.fights));
    assert_eq!(cut_short, matchup.forecast(1, cut_short.fights));
}

#[test]
fn a_forecast_of_the_first_release_opens_without_the_figures_that_it_never_had() {
    let stored =
        r#"{"fights":400,"win_rate":1.0,"cost":0.19,"mean_rounds":3.5425,"down_rate":0.0975,"death_rate":0.0}"#;
    let forecast: Forecast = serde_json::from_str(stored).unwrap();
    assert_eq!((forecast.cost, forecast.spread, forecast.margin, forecast.heroes.len()), (0.19, None, None, 0));
}

#[test]
fn a_forecast_is_played_by_the_partys_rules_or_else_by_its_first_challengers() {
    use rules::Ruleset::{Edition2014, Edition2024};

    let rules_of = |challengers: Challengers<'_>, conditions: Conditions<'_>| {
        let matchup = Stage::new(challengers, conditions).unwrap().against(&monsters("wolf")).unwrap();
        matchup.series().play(1, 0, None).0.arena().ruleset
    };
    let mut party = classic_party(1);
    party.profile.ruleset = Edition2024;
    assert_eq!(rules_of(Challengers::Heroes(&party.heroes), Conditions::of(&party)), Edition2024);
    let wolves = [Edition2014, Edition2024].map(|edition| Bestiary::of(edition).parse_list("wolf").unwrap());
    let played_by = wolves.each_ref().map(|wolf| rules_of(Challengers::Monsters(wolf), Conditions::default()));
    assert_eq!(played_by, [Edition2014, Edition2024]);
}

#[test]
fn a_fight_in_a_hall_longer_than_its_map_is_still_fought_out() {
    let (party, zombies) = (Party::from_list("fighter 5").unwrap(), monsters("2 zombies"));
    let (mut map, entry) = (combat::Map::new(92, 8), combat::Square::new(1, 3));
    let room = combat::Rectangle { x: 1, y: 1, width: 90, height: 6 };
    map.fill(room, combat::Terrain::Floor);
    let venue = balance::Venue { map: &map, room, entry };
    let matchup = Matchup::new(Challengers::Heroes(&party.heroes), &zombies, Some(venue), Start::Room).unwrap();
    assert_eq!(matchup.forecast(1, 20).win_rate, 1.0);
}
