//! What abilities do, in plain words. Every description is made from the mechanics, so it cannot differ from play.

mod action;
mod impact;
mod modifier;

use rules::{Circumstance, Gate, Recovery, Uses};

pub use self::action::describe_action;
pub(crate) use self::action::describe_upcast;
pub(crate) use self::impact::describe_effect;
pub(crate) use self::modifier::describe_modifiers;
use crate::words::{all_of, one_of};

pub(crate) fn describe_uses(uses: &Uses) -> String {
    let shared = uses.shared.as_ref().map_or(String::new(), |counter| format!("{counter}, "));
    match uses.recovery {
        Recovery::Recharge(6) => format!("{shared}recharges on a 6"),
        Recovery::Recharge(least) => format!("{shared}recharges on {least}-6"),
        Recovery::Turn => format!("{shared}{} a turn", uses.count),
        Recovery::ShortRest => format!("{shared}{} a rest", uses.count),
        Recovery::LongRest => format!("{shared}{} a day", uses.count),
    }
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
        _ => "UNFINISHED",
    }
}
