//! What abilities do, in plain words. Every description is made from the mechanics, so it cannot differ from play.

mod action;
mod gist;
mod impact;
mod mastery;
mod modifier;
mod place;

use rules::{Circumstance, Gate, Recovery, Uses};

pub(crate) use self::action::occasion;
pub use self::action::{describe_action, describe_upcast};
pub use self::gist::{action_notes, costs, gist};
pub(crate) use self::gist::{cost, drawn_from};
pub use self::modifier::describe_modifiers;
pub(crate) use self::modifier::{damage_kinds, senses};
pub(crate) use self::place::describe_nature;
use crate::words::{all_of, one_of, spaced};

pub(crate) fn describe_uses(uses: &Uses) -> String {
    let shared = match (&uses.shared, uses.price()) {
        (None, 1) => String::new(),
        (Some(counter), 1) => format!("{counter}, "),
        (counter, price) => format!("{price} {}, of ", counter.as_deref().unwrap_or("uses")),
    };
    match uses.recovery {
        Recovery::Recharge(6) => format!("{shared}recharges on a 6"),
        Recovery::Recharge(least) => format!("{shared}recharges on {least}-6"),
        Recovery::Turn => format!("{shared}{} a turn", uses.count),
        Recovery::ShortRest => format!("{shared}{} a rest", uses.count),
        Recovery::LongRest => format!("{shared}{} a day", uses.count),
    }
}

/// The same after a space, to end a phrase with.
fn provided(gate: Gate) -> String {
    spaced(&proviso(gate))
}

/// "if this and that, unless the other", or nothing for a gate that is always open.
fn proviso(gate: Gate) -> String {
    let (all, none) = (all_of(gate.all.iter().map(circumstance)), one_of(gate.none.iter().map(circumstance)));
    match (all.is_empty(), none.is_empty()) {
        (true, true) => all,
        (false, true) => format!("if {all}"),
        (true, false) => format!("unless {none}"),
        (false, false) => format!("if {all}, unless {none}"),
    }
}

const fn circumstance(circumstance: Circumstance) -> &'static str {
    match circumstance {
        Circumstance::Melee => "the attack is in melee",
        Circumstance::Ranged => "the attack is at range",
        Circumstance::Weapon => "it uses a weapon",
        Circumstance::FinesseOrRangedWeapon => "it uses a finesse or ranged weapon",
        Circumstance::TwoHanded => "it uses both hands",
        Circumstance::Opening => "it has advantage, or an ally beside the target and no disadvantage",
        Circumstance::AllyBesideTarget => "an ally is beside the target",
        Circumstance::Charging => "it has just charged",
        Circumstance::Bloodied => "it has half its hit points or fewer",
        Circumstance::Sunlight => "it is in sunlight",
        Circumstance::TargetSurprised => "the target was surprised this round",
        Circumstance::TargetWounded => "the target is wounded",
        Circumstance::TargetProne => "the target is prone",
        Circumstance::TargetHeld => "it is grappling the target",
        Circumstance::TargetInMetal => "the target wears metal armor",
        Circumstance::AgainstMagic => "the threat is magic",
        Circumstance::AgainstFear => "the threat is fear",
        Circumstance::AgainstCharm => "the threat is a charm",
        Circumstance::AgainstPoison => "the threat is poison",
        Circumstance::AgainstTurning => "the threat turns undead",
        Circumstance::AgainstSpell => "the threat is a spell",
        Circumstance::Source => "the other creature is the user",
        Circumstance::Strength => "the attack uses Strength",
        Circumstance::PlainMetal => "the weapon is of nonmagical metal",
        Circumstance::Opportunity => "it is an opportunity attack",
        Circumstance::Otherworldly => "the attacker is an aberration, celestial, elemental, fey, fiend or undead",
        Circumstance::Critical => "the hit is critical",
        Circumstance::Failed => "the target failed that save",
        Circumstance::FailedBadly => "the target failed that save by 5 or more",
        Circumstance::Felled => "this drops the target to 0 hit points",
        Circumstance::Lingering => "the area was there already",
        Circumstance::FirstRound => "it is the first round",
        Circumstance::AfterAttack => "it has taken the Attack action this turn",
        Circumstance::AfterHit => "it has just hit the target",
        Circumstance::AfterFelling => "it has dropped a creature in melee this turn",
        Circumstance::Unmoved => "it has not moved this turn",
        Circumstance::Holding => "it is grappling someone",
        Circumstance::TargetAttacked => "it has already attacked the target this turn",
        Circumstance::TargetCharmed => "it has charmed the target",
        Circumstance::TargetSees => "the target can see it",
        Circumstance::TargetHears => "the target can hear it",
        Circumstance::Advantage => "the attack has advantage",
        Circumstance::Bludgeoning => "the attack deals bludgeoning damage",
        Circumstance::Full => "it has swallowed someone",
        Circumstance::TargetHoldsIt => "the target is grappling it",
        Circumstance::AfterHitOnBloodied => "it has just hit a creature that was already bloodied",
        Circumstance::TargetAtMercy => "the target is incapacitated or restrained, or grappled or charmed by it",
        Circumstance::TargetBloodied => "the target has half its hit points or fewer",
        Circumstance::TargetLarge => "the target is Large or larger",
        Circumstance::TargetIsUser => "it is its own target",
        Circumstance::LaterPick => "the ray or dart is after the first",
        Circumstance::AfterMiss => "it has just missed the target",
        Circumstance::AfterHittingMark => "it has just hit a creature that it has marked",
        Circumstance::Reckless => "it is attacking recklessly",
        Circumstance::OffTurn => "it is another's turn",
        Circumstance::AfterSurge => "it has had an extra action this turn",
        Circumstance::TargetUnready => "the target has not yet had a turn",
    }
}
