//! The short menu of a turn, and the longer ones behind it.

use combat::{Choice, Readied};
use crawl::{Command, Game, Habit};
use present::words::{capitalized, joined};
use present::{describe_decision, supplies};
use rules::Maneuver;
use table::Decision;

use super::abilities::abilities;
use super::entry;
use crate::terminal::menu::{Entry, Menu};

/// The foes that the short menu offers an attack on.
const NEAREST: usize = 3;

/// The autopilot's suggestion comes first.
pub fn menu(game: &Game, decision: &Decision<'_>) -> Menu {
    let (question, suggested) =
        (describe_decision(&decision.fight), decision.suggestion(game).map(|plan| entry(decision, plan)));
    if !decision.is_turn() {
        let mut answers = decision.fight.choices();
        // A higher slot can still be typed.
        answers.dedup_by_key(|choice| match *choice {
            Choice::Use { action, aim } => Some((&decision.fight.power(decision.who, action).action.name, aim)),
            _ => None,
        });
        let answers = answers.into_iter().map(|choice| entry(decision, vec![choice]));
        let hero = game.hero_of(decision.who).filter(|_| !game.reactions_asked().is_empty());
        let habits = hero.into_iter().flat_map(|hero| {
            [Habit::Autopilot, Habit::Never].map(|habit| Command::Habit { hero, reaction: None, habit: Some(habit) })
        });
        let habits = habits.map(|command| Entry::command(game, command));
        return Menu::new(question, suggested.into_iter().chain(answers).chain(habits));
    }
    let attacks =
        decision.foes().into_iter().filter_map(|foe| decision.attacks_on(foe).into_iter().next()).take(NEAREST);
    let dying = (decision.fight.allies(decision.who) & decision.visible()).iter().map(Choice::FirstAid);
    let urgent = [Choice::StandUp, Choice::Escape].into_iter().chain(dying);
    let plans = attacks.chain(urgent.filter_map(|choice| decision.plan(choice).ok()));
    let further = [
        abilities(decision).under("A spell, feature, weapon or potion..."),
        others(decision).under("Something else..."),
    ];
    // With no foe in sight, what the autopilot would do may not be told beforehand.
    let suggested = suggested.unwrap_or_else(|| Entry::command(game, Command::Auto));
    let entries = [suggested].into_iter().chain(plans.map(|plan| entry(decision, plan)));
    let (fight, who) = (&decision.fight, decision.who);
    let left = joined(supplies(&fight.own_sheet(who).creature, &fight.actor(who).vitals), ", ");
    let question = format!("{question}\n{}", capitalized(left));
    Menu::new(question, entries.chain(further.into_iter().flatten()).chain([entry(decision, vec![Choice::EndTurn])]))
}

/// The two best attacks on each foe in sight.
pub(super) fn attacks(decision: &Decision<'_>) -> Menu {
    let plans = decision.foes().into_iter().flat_map(|foe| decision.attacks_on(foe).into_iter().take(2));
    Menu::new("Attack whom?", plans.map(|plan| entry(decision, plan)))
}

/// The actions that are open to everyone.
fn others(decision: &Decision<'_>) -> Menu {
    let nearest = decision.foes().first().copied();
    let closing_in = nearest.and_then(|foe| decision.approach(foe).ok()).map(Choice::Move);
    let wrestling = nearest
        .into_iter()
        .flat_map(|foe| [Choice::Help(foe), Choice::Grapple(foe), Choice::Shove { target: foe, prone: true }]);
    let friends = decision.fight.allies(decision.who) & decision.visible();
    let choices = closing_in
        .into_iter()
        .chain(Maneuver::ALL.iter().map(|&maneuver| decision.maneuver(maneuver)))
        .chain([Choice::Ready(Readied::Attack), Choice::StopConcentrating, Choice::Release, Choice::Leave])
        .chain(nearest.is_none().then_some(Choice::Search))
        .chain(wrestling)
        .chain(friends.iter().flat_map(|friend| [Choice::Wake(friend), Choice::Drag(friend)]));
    let legal = choices.filter(|choice| decision.fight.check(choice).is_ok());
    Menu::new(
        "What else? To go to a square, type `move` and its name.",
        legal.map(|choice| entry(decision, vec![choice])),
    )
}
