//! Advice that can be followed, and the review of what was played.

use combat::Choice;
use crawl::{Command, Event, Game};
use table::{NoAdvice, Order, OrderError, Phase, Review, Spot, Step};

use crate::sitting::{Sitting, take};

#[test]
fn the_order_of_every_option_is_just_the_plan_that_was_weighed() {
    for party in ["rogue 3, wizard 3, cleric 3", "monk 5, sorcerer 5, druid 5", "paladin 3, warlock 3, bard 3"] {
        let mut sitting = Sitting::facing(party, "3 orcs");
        let mut followed = 0;
        while sitting.game.fight().is_some() && followed < 8 {
            let Ok(advice) = table::advise(&sitting.game) else { break };
            for option in &advice.options {
                let commands = option.preview.order.as_ref().unwrap().commands(&sitting.game).unwrap();
                assert_eq!(
                    deeds(&commands),
                    deeds(&option.plan.iter().copied().map(Command::Choose).collect::<Vec<_>>())
                );
                assert!(!option.reason.is_empty(), "{option:?}");
            }
            sitting.order(advice.options[0].preview.order.clone().unwrap()).unwrap();
            followed += 1;
        }
        assert!(followed > 0, "{party}");
    }
}

/// A move is known by what it costs, since two ways to a square can be as short as each other.
fn deeds(commands: &[Command]) -> Vec<String> {
    let deed = |command: &Command| match command {
        Command::Choose(Choice::Move(path)) => format!("{} ft", path.cost()),
        other => format!("{other:?}"),
    };
    commands.iter().map(deed).collect()
}

#[test]
fn there_is_no_advice_between_fights() {
    assert_eq!(table::advise(&Sitting::in_town("fighter 1", 1).game), Err(NoAdvice::NoDecision));
}

#[test]
fn a_plan_has_a_few_steps_of_which_one_at_most_is_a_move_and_names_only_what_is_in_sight() {
    let mut sitting = Sitting::facing("fighter 3", "2 orcs");
    let to = Step::Move { to: Spot { x: 1, y: 1 } };
    let taking =
        |offer: &str, targets: &[u8]| Step::Take { offer: offer.into(), targets: targets.into(), square: None };
    let mut refusal = |steps: Vec<Step>| sitting.order(Order::Plan { steps }).unwrap_err();

    assert_eq!(refusal(Vec::new()), OrderError::Steps(4));
    assert_eq!(refusal(vec![to.clone(), to]), OrderError::Steps(4));
    assert_eq!(refusal(vec![taking("end", &[]); 5]), OrderError::Steps(4));
    assert_eq!(refusal(vec![taking("retreat", &[])]), OrderError::NotOffered);
    assert_eq!(refusal(vec![taking("use-0", &[40])]), combat::Refusal::WrongTarget.into());
}

/// Plays a fight to its end with these orders, and reviews it.
fn reviewed(mut sitting: Sitting, choose: impl Fn(&Sitting) -> Order) -> Review {
    let mut played: Vec<(Game, Vec<Command>, Vec<Event>)> = Vec::new();
    while sitting.game.fight().is_some() {
        let (before, order) = (sitting.game.clone(), choose(&sitting));
        sitting.events.clear();
        sitting.order(order.clone()).unwrap();
        played.push((before.clone(), order.commands(&before).unwrap(), sitting.events.clone()));
    }
    let steps = played.iter().map(|(before, commands, events)| trainer::review::Step { before, commands, events });
    table::review(&(100..).zip(steps).collect::<Vec<_>>()).unwrap()
}

#[test]
fn a_fighter_who_only_ever_ends_the_turn_is_shown_a_stronger_choice_and_what_went_unused() {
    let idle = |sitting: &Sitting| take(if sitting.screen().phase == Phase::Turn { "end" } else { "decline" }, &[]);

    let review = reviewed(Sitting::facing("fighter 3", "2 orcs"), idle);

    let (first, last) = (&review.odds[0], review.odds.last().unwrap());
    assert!(review.summary.starts_with("The party fell"), "{}", review.summary);
    assert_eq!((first.save, last.save, last.win_rate), (Some(100), None, 0.0));
    assert!(first.win_rate > 0.0 && last.cost >= 1.0, "{:?}", review.odds);
    assert!((1..=2).contains(&review.moments.len()));
    let told: Vec<String> = review.moments.iter().map(|moment| moment.paragraphs.join(" ")).collect();
    assert!(told.iter().any(|it| it.contains("End the turn. A stronger choice: ")), "{told:?}");
    let unused = review.unused.join(" ");
    assert!(
        unused.contains("with the action left") && unused.contains("did not use") && unused.contains("Action Surge"),
        "{unused}"
    );
}

#[test]
fn the_autopilots_choices_are_not_put_down_to_the_player() {
    let review = reviewed(Sitting::facing("fighter 5, cleric 5", "2 orcs"), |_| Order::Auto);

    assert!(review.summary.starts_with("The party won"), "{}", review.summary);
    assert_eq!(review.unused, [""; 0]);
    assert!(review.moments.iter().all(|moment| !moment.title.ends_with("choice")), "{:?}", review.moments);
    assert!(review.went_well.iter().all(|praise| !praise.contains("choice")), "{:?}", review.went_well);
}

#[test]
fn a_player_is_not_blamed_for_the_sneak_attacks_that_the_autopilot_went_without() {
    let review = reviewed(Sitting::facing("rogue 5", "2 zombies"), |_| Order::Auto);
    assert_eq!(review.unused, [""; 0]);
}
