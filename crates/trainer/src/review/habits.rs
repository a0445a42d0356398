//! What a fight shows of how the players use their heroes, with no playouts.

use combat::{Choice, CreatureId, Event, Fight, Pending, Purpose, Side};
use rules::{Cost, Effect, Maneuver, Property, Recovery, Target};

use super::Known;
use crate::coach::{adds, opening_trait};

/// An area that catches this many foes was well placed.
const CROWD: usize = 3;
const MOST_EXAMPLES: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Praise {
    /// The choices to which the coach found nothing clearly better.
    Sound {
        sound: usize,
        of: usize,
    },
    Crowd {
        hero: String,
        action: String,
        foes: usize,
    },
    Raised {
        hero: String,
        source: String,
    },
    /// Sneak Attack, or a trait like it, added its damage.
    Openings {
        hero: String,
        name: String,
        times: usize,
    },
    Advantage {
        attacks: usize,
    },
    KeptConcentration {
        hero: String,
    },
    NobodyDropped,
    Felled {
        foes: usize,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unused {
    /// Turns that a player ended with the action left, and something to attack.
    Action { hero: String, turns: usize },
    /// Turns that a player ended with the bonus action left, and some of what it could have been spent on.
    BonusAction { hero: String, turns: usize, uses: Vec<String> },
    /// Turns on which a hero hit, but never with the opening that Sneak Attack, or a trait like it, needs.
    Openings { hero: String, name: String, turns: usize },
    /// Features that a short rest would have given back.
    Features { hero: String, names: Vec<String> },
}

/// `fight` is as it stood before the last step.
pub(super) fn praise(fight: &Fight<'_>, known: &[Known]) -> Vec<Praise> {
    let events = || known.iter().flat_map(Known::fought);
    let heroes: Vec<String> = party(fight).map(|hero| fight.name(hero)).collect();
    let friends: Vec<String> = fight.side(Side::Party).iter().map(|it| fight.name(it)).collect();
    let crowds = events().filter_map(|event| match event {
        Event::Used { creature, action, targets, .. } if heroes.contains(creature) => {
            let mut foes: Vec<_> = targets.iter().filter(|target| !friends.contains(target)).collect();
            foes.sort();
            foes.dedup();
            (foes.len() >= CROWD).then_some((foes.len(), creature, action))
        }
        _ => None,
    });
    let crowd =
        crowds.max().map(|(foes, hero, action)| Praise::Crowd { hero: hero.clone(), action: action.clone(), foes });
    let raised = events().find_map(|event| match event {
        Event::Healed { creature, amount, hit_points, source, .. }
            if heroes.contains(creature) && amount == hit_points =>
        {
            let is_a_heros_doing = events().any(|it| matches!(it, Event::Used { action, .. } if action == source));
            is_a_heros_doing.then(|| Praise::Raised { hero: creature.clone(), source: source.clone() })
        }
        _ => None,
    });
    let openings = party(fight).filter_map(|hero| {
        let (name, hero) = (opening_trait(&fight.own_sheet(hero).creature)?, fight.name(hero));
        let times = events().filter(|event| adds(event, name) && event.subject() == Some(&hero)).count();
        (times > 0).then(|| Praise::Openings { hero, name: name.to_owned(), times })
    });
    let has_advantage = |event: &&Event| {
        matches!(event, Event::Attack { attacker, roll, .. }
            if heroes.contains(attacker) && !roll.advantage.is_empty() && roll.disadvantage.is_empty())
    };
    let attacks = events().filter(has_advantage).count();
    let kept = events().find_map(|event| match event {
        Event::Tested { creature, purpose: Purpose::Concentration, success: true, .. } if heroes.contains(creature) => {
            Some(Praise::KeptConcentration { hero: creature.clone() })
        }
        _ => None,
    });
    let fallen = events().filter(|event| matches!(event, Event::Dropped { .. } | Event::Died { .. }));
    let (ours, theirs): (Vec<_>, Vec<_>) = fallen.filter_map(Event::subject).partition(|it| friends.contains(it));
    let has_dropped =
        party(fight).any(|hero| fight.actor(hero).has_dropped()) || ours.iter().any(|it| heroes.contains(it));

    let mut praise: Vec<Praise> = crowd.into_iter().chain(raised).chain(openings).chain(kept).collect();
    praise.extend((attacks > 1).then_some(Praise::Advantage { attacks }));
    praise.extend(match has_dropped {
        false => Some(Praise::NobodyDropped),
        true => (!theirs.is_empty()).then_some(Praise::Felled { foes: theirs.len() }),
    });
    praise
}

pub(super) fn unused(fight: &Fight<'_>, known: &[Known]) -> Vec<Unused> {
    let ended = known.iter().filter(|known| known.plan.last() == Some(&Choice::EndTurn));
    let endings: Vec<Fight<'_>> = ended.filter_map(|known| Some(known.situation.as_ref()?.fight())).collect();
    let mut unused = Vec::new();
    for who in party(fight) {
        let hero = || fight.name(who);
        let own = || endings.iter().filter(|it| it.pending() == Pending::Turn(who));
        let turns = own().filter(|it| it.turn().actions > 0 && could_attack(it, who)).count();
        unused.extend((turns > 0).then(|| Unused::Action { hero: hero(), turns }));

        let open: Vec<Vec<String>> = own().map(|it| bonus_actions(it, who)).filter(|uses| !uses.is_empty()).collect();
        let mut uses: Vec<String> = Vec::new();
        for name in open.iter().flatten() {
            if !uses.contains(name) && uses.len() < MOST_EXAMPLES {
                uses.push(name.clone());
            }
        }
        unused.extend((!open.is_empty()).then(|| Unused::BonusAction { hero: hero(), turns: open.len(), uses }));

        if let Some(name) = opening_trait(&fight.own_sheet(who).creature) {
            let turns = turns_without(known, &hero(), name);
            unused.extend((turns > 0).then(|| Unused::Openings { hero: hero(), name: name.to_owned(), turns }));
        }
        let names = idle_features(fight, who, known);
        unused.extend((!names.is_empty()).then(|| Unused::Features { hero: hero(), names }));
    }
    unused
}

fn party(fight: &Fight<'_>) -> impl Iterator<Item = CreatureId> + use<> {
    fight.arena().side(Side::Party).iter()
}

fn could_attack(fight: &Fight<'_>, who: CreatureId) -> bool {
    let attacks = |choice: &Choice| match *choice {
        Choice::Use { action, .. } => fight.power(who, action).action.attack.is_some(),
        _ => false,
    };
    fight.choices().iter().any(attacks)
}

/// What the bonus action could be spent on to some purpose. Nearly every turn ends with a way to waste it.
fn bonus_actions(fight: &Fight<'_>, who: CreatureId) -> Vec<String> {
    let is_engaged = (fight.foes(who) & fight.standing()).iter().any(|foe| fight.distance(who, foe) <= 5);
    let is_hurt = |friend: CreatureId| 2 * fight.hit_points(friend) <= fight.maximum(friend);
    let name = |choice: Choice| match choice {
        Choice::Maneuver { maneuver, bonus_action: true } => match maneuver {
            Maneuver::Hide => Some("Hide"),
            Maneuver::Disengage => is_engaged.then_some("Disengage"),
            Maneuver::Dash | Maneuver::Dodge => None,
        },
        Choice::Use { action, aim } => {
            let power = fight.power(who, action);
            let helps = match &power.action {
                action if action.heals() => fight.caught(who, fight.space(who), power, aim).iter().any(is_hurt),
                action
                    if action.effects().any(|it| matches!(it, Effect::RegainSlot(_) | Effect::RegainUses { .. })) =>
                {
                    false
                }
                action if matches!(action.target, Target::Teleport(_)) => is_engaged,
                action => !action.concentration || fight.concentration(who).is_none(),
            };
            let is_own = !power.properties.contains(Property::Improvised);
            (power.action.cost_in_play() == Cost::BonusAction && helps && is_own).then(|| power.action.base_name())
        }
        _ => None,
    };
    fight.choices().into_iter().filter_map(name).map(str::to_owned).collect()
}

/// The turns on which a hit that the player chose went without a trait's damage.
fn turns_without(known: &[Known], hero: &String, name: &str) -> usize {
    let events = known.iter().flat_map(|known| known.fought().map(|event| (event, !known.plan.is_empty())));
    let events: Vec<(&Event, bool)> = events.collect();
    let hits = |&(event, is_chosen): &(&Event, bool)| {
        is_chosen && matches!(event, Event::Attack { attacker, hit: true, .. } if attacker == hero)
    };
    let turns = events.split(|(event, _)| matches!(event, Event::TurnStarted { .. }));
    turns.filter(|turn| turn.iter().any(hits) && !turn.iter().any(|(event, _)| adds(event, name))).count()
}

/// Those that take no action, so that leaving them gained nothing. Healing counts only for a hero who is badly hurt.
fn idle_features(fight: &Fight<'_>, who: CreatureId, known: &[Known]) -> Vec<String> {
    let (sheet, vitals, hero) = (fight.own_sheet(who), &fight.actor(who).vitals, fight.name(who));
    let is_used = |counter: usize| {
        let draws = |name: &str| sheet.powers().iter().any(|it| it.counter == Some(counter) && it.action.name == name);
        let mut events = known.iter().flat_map(Known::fought);
        events.any(|event| matches!(event, Event::Used { creature, action, .. } if *creature == hero && draws(action)))
    };
    let is_of_use = |counter: usize| {
        let powers = sheet.powers().iter().filter(|power| power.counter == Some(counter));
        let mut quick = powers.filter(|power| {
            matches!(power.action.cost, Cost::BonusAction | Cost::Free) && power.action.trigger.is_none()
        });
        quick.any(|power| {
            let heals = power.action.heals();
            sheet.check_supply(vitals, power).is_ok() && (!heals || 2 * vitals.hit_points <= fight.maximum(who))
        })
    };
    let has_played = known.iter().any(|known| {
        !known.plan.is_empty() && known.situation.as_ref().is_some_and(|it| it.fight().pending() == Pending::Turn(who))
    });
    let counters = sheet.creature.counters().into_iter().enumerate();
    let idle = counters.filter(|(place, counter)| {
        has_played && counter.recovery == Recovery::ShortRest && is_of_use(*place) && !is_used(*place)
    });
    idle.map(|(_, counter)| counter.name.to_owned()).collect()
}
