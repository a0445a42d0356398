//! A whole action: when it can be used, whom it reaches, and what a higher slot adds.

use rules::{Action, Attack, Effect, Gate, Impact, Pool, Property, Range, Status, Target, Trigger, Upcast};

use super::impact::{describe_impact, status};
use super::mastery::describe_mastery;
use super::{place, proviso};
use crate::words::{all_of, aside, capitalized, counted, joined, one_of, spaced};

/// What an action does, in whole sentences. Its name, cost and uses are left to the caller.
pub fn describe_action(action: &Action) -> String {
    let mut clauses: Vec<String> = only(action.when).into_iter().collect();
    clauses.extend(action.first.map(|motion| format!("first it {}", place::motion(motion))));
    clauses.extend(action.attack.map(attack));
    clauses.extend(action.check.map(|check| format!("takes a DC {} {} check", check.dc, capitalized(check.skill))));
    clauses.extend(place::target(action));
    clauses.extend(action.zone.into_iter().flat_map(|zone| place::zone(zone, !action.impacts.is_empty())));
    clauses.extend(action.pool.as_ref().map(pool));
    for (index, impact) in action.impacts.iter().enumerate() {
        let lead = if index == 0 && action.attack.is_some() { "on a hit, " } else { "" };
        // A second helping of damage with nothing before it would read as the first again.
        let is_more = index > 0 && *impact == Impact { damage: impact.damage.clone(), ..Impact::default() };
        clauses.push(format!("{}{}", if is_more { "also " } else { lead }, describe_impact(impact)));
    }
    clauses.extend(describe_mastery(action));
    clauses.extend(action.then.map(|motion| format!("then it {}", place::motion(motion))));
    if let Some(sustained) = &action.sustains {
        clauses.extend((*sustained != Status::default()).then(|| status(sustained)));
    }
    clauses.extend(action.properties.iter().filter_map(property).map(str::to_owned));
    if let (Some(moment), Some(first)) = (action.trigger, clauses.first_mut()) {
        *first = format!("{}: {first}", trigger(moment));
    }
    let own = joined(clauses.iter().map(|clause| format!("{}.", capitalized(clause))), " ");
    let granted = action.grants.as_deref().map(|granted| {
        let cost = aside(super::gist::cost(granted.cost));
        format!("While it lasts{cost}: {}", describe_action(granted))
    });
    format!("{own}{}", spaced(&granted.unwrap_or_default())).trim_start().to_owned()
}

/// The moment or the circumstance that an action has to wait for.
pub(crate) fn occasion(action: &Action) -> Option<String> {
    let off_hand = action.properties.contains(Property::OffHand).then_some(Property::OffHand).and_then(property);
    action.trigger.map(trigger).or_else(|| only(action.when)).or(off_hand.map(str::to_owned))
}

fn only(gate: Gate) -> Option<String> {
    let proviso = Some(proviso(gate)).filter(|words| !words.is_empty())?;
    Some(format!("only {proviso}").replacen("only unless", "not if", 1))
}

pub fn describe_upcast(upcast: &Upcast, action: &Action) -> String {
    let dice = (upcast.dice.max() != 0).then(|| upcast.dice.to_string());
    let noun = match action.target {
        Target::Creatures { repeats: true, .. } => "more shot",
        _ if action.effects().any(|effect| matches!(effect, Effect::RegainUses { .. })) => "more point",
        _ => "creature",
    };
    let targets = (upcast.targets > 0).then(|| counted(upcast.targets, noun));
    let feet = (upcast.feet > 0).then(|| format!("{} feet", upcast.feet));
    let summons = upcast.summons.then(|| "a level to what it summons".to_owned());
    let is_cantrip = action.spell_level() == Some(0);
    if !upcast.becomes.is_empty() {
        let when = if is_cantrip { "At levels 5, 11 and 17" } else { "With each higher slot" };
        return format!("{when} its dice become {}.", all_of(&upcast.becomes));
    }
    let step = match upcast.every {
        _ if is_cantrip => "Each of levels 5, 11 and 17 adds".to_owned(),
        Some(levels @ 2..) => format!("Every {levels} slot levels higher add"),
        _ => "Each slot level higher adds".to_owned(),
    };
    let dice = dice.map(|dice| if upcast.second { format!("{dice} to the second damage") } else { dice });
    let limit = upcast.most_steps.map_or(String::new(), |steps| format!(", up to {}", counted(steps, "time")));
    format!("{step} {}{limit}.", all_of(dice.into_iter().chain(targets).chain(feet).chain(summons)))
}

fn trigger(trigger: Trigger) -> String {
    match trigger {
        Trigger::Hit => "when an attack would hit it".into(),
        Trigger::HitInMelee => "when a melee attack that it can see would hit it".into(),
        Trigger::Hits => "when it hits with a melee weapon".into(),
        Trigger::MissedInMelee => "when a melee attack misses it".into(),
        Trigger::StruckWithin(feet) => format!("when a creature within {feet} ft hits it in melee"),
        Trigger::AllyAttackedWithin(feet) => format!("when an ally within {feet} ft is attacked"),
        Trigger::FoeStartsTurnWithin(feet) => format!("when a foe starts its turn within {feet} ft"),
        Trigger::FoeEntersOrStartsWithin(feet) => format!("when a foe comes or starts its turn within {feet} ft"),
        Trigger::FoeMeetsWithin(feet) => {
            format!(
                "once a turn, when its {feet}-ft emanation reaches a foe, or a foe enters it or ends its turn there"
            )
        }
        Trigger::TurnStarts => "at the start of its turn".into(),
        Trigger::Bloodied => "when it becomes bloodied".into(),
        Trigger::Maimed { by, damage } => format!("at the end of a turn in which it took {damage} {by} damage or more"),
        Trigger::Dies => "when it dies".into(),
        Trigger::Lands => "when it hits with an attack".into(),
        Trigger::LandsWithin(feet) => format!("when it hits a creature within {feet} ft with an attack"),
        Trigger::AllyHitWithin(feet) => format!("when an attacker within {feet} ft would hit it or an ally"),
        Trigger::HurtWithin(feet) => format!("when a creature within {feet} ft damages it"),
        Trigger::SubjectedTo(kinds) => format!("when it is dealt {} damage", one_of(kinds)),
        Trigger::FoeCastsWithin(feet) => format!("when a foe within {feet} ft begins a spell"),
        Trigger::Fells => "when it drops a foe to 0 hit points".into(),
        Trigger::Dispelled => "when magic is dispelled on it".into(),
        Trigger::FightStarts => "as a fight starts".into(),
        Trigger::FoeEndsTurnWithin(feet) => format!("when a foe ends its turn within {feet} ft"),
        Trigger::TurnEnds => "at the end of its turn".into(),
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
        Property::OffHand => Some("only after an attack with a light weapon"),
        Property::Missile => Some("never misses"),
        Property::Conjured => Some("the weapon stays beside its target"),
        Property::Spreads => Some("spreads around corners"),
        Property::HoldsOne => Some("holds one creature at a time"),
        Property::HitsHeld => Some("needs no roll to hit a creature that it is grappling"),
        Property::Unwieldy => Some("disadvantage within 5 feet"),
        Property::Loud => Some("heard in the next room"),
        Property::Grounded => Some("misses whoever flies"),
        Property::Maximized => Some("its dice all show their highest face"),
        Property::Empowered => Some("damage dice that show 1 or 2 are rolled once more"),
        Property::Careful => Some("its allies succeed on their saves"),
        Property::MovesZone => Some("the lasting area moves there"),
        Property::OneAtATime => Some("only one creature bears it at a time"),
        Property::OnceATurn => Some("once a turn"),
        Property::NoAdvantage => Some("it never has advantage"),
        Property::Unshaken => Some("damage does not break concentration on it"),
        Property::ForAnAttack => Some("it takes the place of one attack"),
        Property::Splashes => Some("a miss deals half of the first damage"),
        Property::Webbing => Some("a web"),
        Property::SameLife => Some("it keeps its own hit points"),
        Property::OnCorpse => Some("only on one who has died in this fight"),
        Property::Curse => Some("a curse"),
        Property::NoMagic => Some("not for a spell or other magic"),
        Property::Exploding => {
            Some("each die that shows its highest face adds another, up to its spellcasting modifier")
        }
        Property::Leaps => Some("if two dice match, it leaps to a new foe within 30 ft, up to once for each level"),
        Property::WithWeapon => Some("it strikes with a weapon, and has that weapon's reach, range and dice"),
        Property::InStep => Some("what it summons shares its initiative"),
        Property::Spell
        | Property::Deft
        | Property::Heavy
        | Property::Light
        | Property::Finesse
        | Property::TwoHanded
        | Property::Metal
        | Property::Improvised
        | Property::NeedsSight => None,
    }
}
