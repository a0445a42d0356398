//! Rolls, and the rules that bore on them, in a few words.

use combat::{Adjustment, Cover, Purpose, Reason, Roll, Tactic, Why};
use rules::{DiceExpression, Pick, Skill};

use crate::words::{all_of, aside, capitalized, joined};

/// "d20 14+4 = 18", with both faces if two were rolled.
pub(super) fn d20(roll: &Roll) -> String {
    let discarded = roll.discarded.map_or(String::new(), |face| format!(" (not {face})"));
    let extra = match roll.extra_from.as_slice() {
        [] => String::new(),
        sources => format!("{:+} ({})", roll.extra - roll.late, all_of(sources)),
    };
    let late = if roll.late == 0 { String::new() } else { format!("{:+} (after the roll)", roll.late) };
    format!("d20 {}{discarded}{:+}{extra}{late} = {}", roll.d20, roll.bonus, roll.total)
}

/// Every source of advantage and of disadvantage, or nothing.
pub(super) fn edges(roll: &Roll) -> String {
    let named = |whys: &[Why]| joined(whys.iter().map(cause), ", ");
    match (named(&roll.advantage), named(&roll.disadvantage)) {
        (helps, hinders) if helps.is_empty() && hinders.is_empty() => helps,
        (helps, hinders) if hinders.is_empty() => format!("advantage: {helps}"),
        (helps, hinders) if helps.is_empty() => format!("disadvantage: {hinders}"),
        (helps, hinders) => format!("advantage ({helps}) and disadvantage ({hinders}) cancel"),
    }
}

/// One source of advantage or disadvantage.
pub(crate) fn cause(why: &Why) -> &str {
    match why {
        Why::Rule(rule) => reason(*rule),
        Why::Feature(name) => name,
    }
}

pub(crate) const fn reason(reason: Reason) -> &'static str {
    match reason {
        Reason::Feature => "a trait or a spell",
        Reason::UnseenAttacker => "attacking unseen",
        Reason::UnseenTarget => "cannot see the target",
        Reason::LongRange => "long range",
        Reason::FoeTooClose => "shooting with a foe within 5 ft",
        Reason::Helped => "an ally's help",
        Reason::Dodging => "dodging",
        Reason::TargetDodging => "the target is dodging",
        Reason::TargetProne => "the target is prone",
        Reason::TargetRestrained => "the target is restrained",
        Reason::TargetHelpless => "the target is helpless",
        Reason::Prone => "lying prone",
        Reason::Restrained => "restrained",
        Reason::Poisoned => "poisoned",
        Reason::Frightened => "frightened",
        Reason::Exhausted => "exhausted",
        Reason::Effect => "the nature of the effect",
        Reason::Unwieldy => "a heavy weapon in small hands",
        Reason::TooWeak => "a heavy weapon takes a Strength of 13, or for shooting a Dexterity of 13",
        Reason::Grappled => "grappled by someone else",
        Reason::Surprised => "surprised",
        Reason::Incapacitated => "incapacitated",
        Reason::Invisible => "invisible",
        Reason::Hidden => "hidden as the fight begins",
    }
}

pub(crate) const fn cover(cover: Cover) -> Option<&'static str> {
    match cover {
        Cover::None => None,
        Cover::Half => Some("half cover"),
        Cover::ThreeQuarters => Some("three-quarters cover"),
        Cover::Total => Some("total cover"),
    }
}

/// "2d6+3: 4, 1". Fixed amounts need no working.
pub(super) fn amount(dice: &DiceExpression, doubled: bool, faces: &[u8]) -> String {
    if faces.is_empty() {
        return String::new();
    }
    format!("{dice}{}: {}", aside(doubled.then_some("dice doubled")), joined(faces, ", "))
}

pub(super) const fn adjustment(adjustment: Adjustment) -> &'static str {
    match adjustment {
        Adjustment::Halved => "halved",
        Adjustment::Reduced => "reduced",
        Adjustment::Resisted => "resistance halves it",
        Adjustment::Immune => "immune",
        Adjustment::Vulnerable => "vulnerability doubles it",
        Adjustment::Absorbed => "temporary hit points go first",
    }
}

/// What a roll is for: "Dexterity save", "Stealth check".
pub fn roll_name(purpose: Purpose) -> String {
    match purpose {
        Purpose::Initiative | Purpose::RollOff => "initiative".into(),
        Purpose::Attack => "attack".into(),
        Purpose::Save(ability) => format!("{} save", capitalized(ability)),
        Purpose::Concentration => "save to keep concentrating".into(),
        Purpose::DeathSave => "death save".into(),
        Purpose::Check(Some(Skill::Medicine)) => "Medicine check for first aid".into(),
        Purpose::Check(Some(skill)) => format!("{} check", capitalized(skill)),
        Purpose::Check(None) => "Strength check".into(),
        Purpose::Bonus => "bonus".into(),
        Purpose::Damage => "damage".into(),
        Purpose::Healing => "healing".into(),
        Purpose::Pool => "hit points affected".into(),
        Purpose::Recharge => "recharge".into(),
        Purpose::Chance => "roll of chance".into(),
        Purpose::Reduction => "amount taken off".into(),
        Purpose::Spellcraft => "spellcasting check".into(),
    }
}

/// "3 on a d4", or nothing if no die was needed.
pub(super) fn pick(pick: Pick) -> Option<String> {
    pick.die.map(|die| format!("{} on a d{die}", pick.number))
}

/// A rule of the monsters' procedure, to follow a monster's name.
pub(super) const fn tactic(tactic: Tactic) -> &'static str {
    match tactic {
        Tactic::AttacksGrappler => "attacks whoever grapples it",
        Tactic::FightsNearest => "fights whoever is within 5 ft",
        Tactic::TakesWhoItCan => "cannot get to its target, so takes whoever it can reach",
        Tactic::ShootsOutOfReach => "cannot reach its target this turn, so shoots",
        Tactic::ShootsIntoMelee => "shoots, as every hero is already in melee",
        Tactic::BacksAway => "has no melee attack, so backs away to shoot",
        Tactic::Searches => "sees nobody, so goes to where it last saw a hero",
        Tactic::Lurks => "can neither reach nor shoot anyone, so waits out of sight",
        Tactic::Flees => "has to run away",
        Tactic::IsLured => "has to go to whoever lures it",
        Tactic::Reels => "is stunned, so can only move",
        Tactic::TakesCover => "has made its attacks, so steps out of sight to hide",
    }
}
