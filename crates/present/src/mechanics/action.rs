use rules::{Action, Area, Attack, Pool, Property, Range, Shape, Status, Target, Trigger, Upcast, Whom};

use super::impact::{describe_impact, status};
use crate::words::{all_of, capitalized, counted, joined, one_of, spaced};

/// What an action does, in whole sentences. Its name, cost and uses are left to the caller.
pub fn describe_action(action: &Action) -> String {
    let mut clauses: Vec<String> = action.attack.map(attack).into_iter().collect();
    clauses.extend(action.check.map(|check| format!("takes a DC {} {} check", check.dc, capitalized(check.skill))));
    clauses.extend(target(action));
    clauses.extend(action.pool.as_ref().map(pool));
    for (index, impact) in action.impacts.iter().enumerate() {
        let lead = if index == 0 && action.attack.is_some() { "on a hit, " } else { "" };
        clauses.push(format!("{lead}{}", describe_impact(impact)));
    }
    if let Some(sustained) = &action.sustains {
        clauses.extend((*sustained != Status::default()).then(|| status(sustained)));
    }
    clauses.extend(action.properties.iter().filter_map(property).map(str::to_owned));
    if let (Some(moment), Some(first)) = (action.trigger, clauses.first_mut()) {
        *first = format!("{}: {first}", trigger(moment));
    }
    let own = joined(clauses.iter().map(|clause| format!("{}.", capitalized(clause))), " ");
    let granted = action.grants.as_deref().map(|granted| {
        let cost = crate::stat_block::cost(granted.cost).map_or(String::new(), |cost| format!(" ({cost})"));
        format!("While it lasts{cost}: {}", describe_action(granted))
    });
    format!("{own}{}", spaced(&granted.unwrap_or_default())).trim_start().to_owned()
}

pub(crate) fn describe_upcast(upcast: &Upcast) -> String {
    let dice = (upcast.dice.max() != 0).then(|| upcast.dice.to_string());
    let targets = (upcast.targets > 0).then(|| counted(upcast.targets, "target"));
    let step = match upcast.every {
        Some(levels @ 2..) => format!("Every {levels} slot levels higher add"),
        _ => "Each slot level higher adds".to_owned(),
    };
    let limit = upcast.most_steps.map_or(String::new(), |steps| format!(", up to {}", counted(steps, "time")));
    format!("{step} {}{limit}.", all_of(dice.into_iter().chain(targets)))
}

fn trigger(trigger: Trigger) -> String {
    match trigger {
        Trigger::Hit => "when an attack would hit it".into(),
        Trigger::HitInMelee => "when a melee attack that it can see would hit it".into(),
        Trigger::Hits => "when it hits with a melee weapon".into(),
        Trigger::StruckWithin(feet) => format!("when a creature within {feet} ft hits it in melee"),
        Trigger::AllyAttackedWithin(feet) => format!("when an ally within {feet} ft is attacked"),
        Trigger::FoeStartsTurnWithin(feet) => format!("when a foe starts its turn within {feet} ft"),
        Trigger::FoeEntersOrStartsWithin(feet) => format!("when a foe comes or starts its turn within {feet} ft"),
        Trigger::TurnStarts => "at the start of its turn".into(),
        Trigger::Dies => "when it dies".into(),
        _ => "UNFINISHED".into(),
    }
}

fn attack(attack: Attack) -> String {
    let reach = attack.reach.map(|feet| format!("reach {feet} ft"));
    let range = attack.range.map(|Range { normal, long }| {
        if long > normal { format!("range {normal} ft ({long} with disadvantage)") } else { format!("range {long} ft") }
    });
    let roll = attack.bonus.map_or("a spell attack".to_owned(), |bonus| format!("{bonus:+} to hit"));
    let charge = attack.charge.map_or(String::new(), |feet| format!("; a charge takes {feet} ft"));
    format!("{roll}, {}{charge}", one_of(reach.into_iter().chain(range)))
}

fn target(action: &Action) -> Option<String> {
    match action.target {
        Target::One | Target::User => None,
        Target::Creatures { range, count, whom, repeats } => {
            let (one, many) = nouns(whom);
            let picked = match count {
                1 => format!("one {one}"),
                _ if repeats => format!("{count} times, at the same or different {many}"),
                _ => format!("up to {count} {many}"),
            };
            Some(if action.attack.is_some() { picked } else { format!("{picked} within {range} ft") })
        }
        Target::Area(Area { shape, size, range, whom }) => {
            let place = match (shape, range) {
                (Shape::Sphere, 0) => format!("within {size} ft"),
                (Shape::Sphere, _) => format!("within {size} ft of a point up to {range} ft away"),
                (_, 0) => format!("in a {size}-ft {shape}"),
                (_, _) => format!("in a {size}-ft {shape} up to {range} ft away"),
            };
            Some(format!("every {} {place}", nouns(whom).0))
        }
        Target::Teleport(feet) => Some(format!("teleports up to {feet} ft to a square that it can see")),
    }
}

const fn nouns(whom: Whom) -> (&'static str, &'static str) {
    match whom {
        Whom::Foes => ("foe", "foes"),
        Whom::Allies => ("ally", "allies"),
        Whom::Everyone => ("creature", "creatures"),
    }
}

fn pool(pool: &Pool) -> String {
    match pool {
        Pool::Overcomes(amount) => format!("affects {amount} hit points' worth of them, weakest first"),
        Pool::HealsToHalf(amount) => format!("shares out {amount} hit points, taking nobody past half their maximum"),
    }
}

/// Only the properties that a player has to plan around.
const fn property(property: Property) -> Option<&'static str> {
    match property {
        Property::Magical => Some("magical"),
        Property::Silvered => Some("silvered"),
        Property::Adamantine => Some("adamantine"),
        Property::OffHand => Some("only after an attack with a light melee weapon"),
        Property::Missile => Some("never misses"),
        Property::Conjured => Some("the weapon stays beside its target"),
        Property::Spreads => Some("spreads around corners"),
        Property::HoldsOne => Some("holds one creature at a time"),
        Property::Spell
        | Property::Light
        | Property::Finesse
        | Property::TwoHanded
        | Property::Metal
        | Property::Improvised
        | Property::NeedsSight => None,
        _ => None, // UNFINISHED
    }
}
