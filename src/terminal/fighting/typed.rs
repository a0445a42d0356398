//! Typed commands in a fight.

use combat::{Aim, Choice, Power, Readied, Refusal};
use crawl::Command;
use present::read_square;
use rules::{Maneuver, Target};
use table::{Decision, Family, Plan};

use super::abilities::{abilities, aims, found};
use super::entry;
use super::naming::{creatures, foe_names, read_foe, read_power, take_ways};
use super::offers::attacks;
use crate::terminal::Puzzled;
use crate::terminal::menu::{Intent, Menu, Question};
use crate::terminal::order::FightVerb;

pub fn read(decision: &Decision<'_>, verb: FightVerb, words: &[String]) -> Result<Intent, Puzzled> {
    let choice = match verb {
        FightVerb::Flee => return Ok(Command::Retreat.into()),
        FightVerb::Attack => return read_attack(decision, words),
        FightVerb::Cast => return read_cast(decision, words),
        FightVerb::Find => {
            let nothing = || Puzzled::new("nothing that can be used now fits that", "try another word, or `sheet`");
            return found(decision, words).asked().ok_or_else(nothing);
        }
        FightVerb::Potion => return read_potion(decision, words),
        FightVerb::Move => read_move(decision, words)?,
        FightVerb::End if decision.is_turn() => Choice::EndTurn,
        FightVerb::End => Choice::Decline,
        FightVerb::Push if let Some(push) = offered_push(decision) => push,
        FightVerb::Yes => {
            let answer = decision.fight.choices().into_iter().find(|choice| matches!(choice, Choice::Use { .. }));
            answer.filter(|_| !decision.is_turn()).ok_or(Refusal::NotNow)?
        }
        FightVerb::Dash => decision.maneuver(Maneuver::Dash),
        FightVerb::Disengage => decision.maneuver(Maneuver::Disengage),
        FightVerb::Dodge => decision.maneuver(Maneuver::Dodge),
        FightVerb::Hide => decision.maneuver(Maneuver::Hide),
        FightVerb::Ready if words.is_empty() || words == ["attack"] => Choice::Ready(Readied::Attack),
        FightVerb::Ready => Choice::Ready(Readied::Action(read_power(decision, words)?.id)),
        FightVerb::Distract => Choice::Help(read_foe(decision, words)?),
        FightVerb::Grapple => Choice::Grapple(read_foe(decision, words)?),
        FightVerb::Shove => Choice::Shove { target: read_foe(decision, without(words, "prone"))?, prone: true },
        FightVerb::Push => Choice::Shove { target: read_foe(decision, without(words, "away"))?, prone: false },
        FightVerb::Aid => {
            Choice::FirstAid(creatures(decision).one(words.strip_prefix(&["aid".into()]).unwrap_or(words))?)
        }
        FightVerb::Wake => Choice::Wake(creatures(decision).one(words)?),
        FightVerb::Drag => Choice::Drag(creatures(decision).one(words)?),
        FightVerb::Escape => Choice::Escape,
        FightVerb::Release => Choice::Release,
        FightVerb::Stand => Choice::StandUp,
        FightVerb::Prone => Choice::DropProne,
        FightVerb::Search => Choice::Search,
        FightVerb::Stop => Choice::StopConcentrating,
        FightVerb::Knock => Choice::Mercy(true),
        FightVerb::Kill => Choice::Mercy(false),
        FightVerb::Leave => Choice::Leave,
    };
    Ok(with_warning(decision, decision.plan(choice)?))
}

/// The Push of a mastered weapon, if that is what is being asked about.
fn offered_push(decision: &Decision<'_>) -> Option<Choice> {
    decision.fight.choices().into_iter().find(|choice| {
        matches!(*choice, Choice::Use { action, .. }
            if decision.fight.power(decision.who, action).follows_by == Some(rules::Mastery::Push))
    })
}

/// A move that would provoke an attack is asked about first.
fn with_warning(decision: &Decision<'_>, plan: Plan) -> Intent {
    match decision.provoked_by(&plan).is_empty() {
        true => entry(decision, plan).intent,
        false => Intent::Ask(Menu::new("That is risky. Go on?", [entry(decision, plan)])),
    }
}

/// A token such as `g2` reads as a square too, and is far likelier to be meant as a creature.
fn read_place(decision: &Decision<'_>, words: &[String]) -> Option<combat::Square> {
    let [only] = words else { return None };
    read_square(only).filter(|_| creatures(decision).one(words).is_err())
}

fn read_move(decision: &Decision<'_>, words: &[String]) -> Result<Choice, Puzzled> {
    let path = match (words, read_place(decision, words)) {
        ([], _) => return Err(Puzzled::new("that needs a place", "add a square such as `k12`, or a creature")),
        (_, Some(square)) => decision.path_to(square),
        _ => decision.approach(creatures(decision).one(words)?),
    };
    Ok(Choice::Move(if decision.is_turn() { path? } else { return Err(Refusal::NotNow.into()) }))
}

fn read_attack(decision: &Decision<'_>, mut words: &[String]) -> Result<Intent, Puzzled> {
    let mut weapons = decision.powers().filter(|power| power.is_attack());
    let foe = match (words, &decision.foes()[..]) {
        ([], &[nearest, ..]) => match attacks(decision).or_only().filter(|_| decision.foes().len() > 1) {
            Some(intent) => return Ok(intent),
            None => nearest,
        },
        _ => foe_names(decision).take(&mut words)?,
    };
    let plan = if !words.is_empty() {
        decision.plan_at(read_power(decision, words)?, foe)?
    } else if let Some(best) = decision.attacks_on(foe).into_iter().next() {
        best
    } else {
        // The first weapon's refusal says why there is no attack to make.
        decision.plan_at(weapons.next().ok_or(Refusal::NoSuchAction)?, foe)?
    };
    Ok(with_warning(decision, plan))
}

fn read_potion(decision: &Decision<'_>, words: &[String]) -> Result<Intent, Puzzled> {
    let none = || Puzzled::new(format!("{} has no such potion", decision.fight.name(decision.who)), "buy some in town");
    // With no kind named, it is a potion of healing.
    let names_none = words.is_empty() || creatures(decision).one(words).is_ok();
    let mut words = [&["potion".to_owned()], &["healing".to_owned()][..names_none.into()], words].concat();
    let potion = take_ways(decision, &mut words).map_err(|_| none())?[0];
    let patient = if words.is_empty() { decision.who } else { creatures(decision).one(&words)? };
    Ok(with_warning(decision, decision.plan_at(potion, patient)?))
}

fn read_cast(decision: &Decision<'_>, words: &[String]) -> Result<Intent, Puzzled> {
    if words.is_empty() && !decision.is_turn() {
        return Err(Puzzled::new("that needs the name of a reaction", "add it, or type a number from the menu"));
    }
    if words.is_empty() {
        let nothing = || Puzzled::new("no spell or feature has a use now", "type `sheet` to see what is left");
        return abilities(decision).asked().ok_or_else(nothing);
    }
    let mut words = words.to_vec();
    let ways = take_ways(decision, &mut words)?;
    let (power, words) = (ways[0], &words[..]);
    let is_another = |way: &&Power| way.action.name != power.action.name && decision.fight.check_usable(way).is_ok();
    if Family::variant(power).is_some() && ways.iter().any(is_another) {
        return Ok(Intent::Open(Question::Variant(power.id)));
    }
    let aim = match (power.action.target, read_place(decision, words)) {
        _ if words.is_empty() => return read_unaimed(decision, power),
        (Target::Area(_), Some(square)) => Aim::Square(square),
        (Target::Teleport(_), Some(square)) => Aim::Square(decision.mapped(square)?),
        _ => match creatures(decision).all(words)?[..] {
            [only] => return Ok(with_warning(decision, decision.plan_at(power, only)?)),
            ref several => table::aim_at_several(power, several),
        },
    };
    Ok(with_warning(decision, decision.plan(Choice::Use { action: power.id, aim })?))
}

fn read_unaimed(decision: &Decision<'_>, power: &Power) -> Result<Intent, Puzzled> {
    if !decision.is_turn() {
        let is_it = |choice: &Choice| matches!(choice, Choice::Use { action, .. } if *action == power.id);
        return Ok(Command::Choose(decision.fight.choices().into_iter().find(is_it).ok_or(Refusal::NotNow)?).into());
    }
    decision.fight.check_usable(power)?;
    match power.action.target {
        _ if decision.fight.aim_at(decision.who, power, decision.who) == Aim::Here => {
            Ok(with_warning(decision, decision.plan_at(power, decision.who)?))
        }
        Target::One | Target::Creatures { .. } if aims(decision, power).is_empty() => {
            Err(Puzzled::new(format!("{} has no good target", power.action.name), "name one, or move closer"))
        }
        _ => Ok(Intent::Open(Question::Aim(power.id))),
    }
}

fn without<'w>(words: &'w [String], last: &str) -> &'w [String] {
    words.strip_suffix(&[last.to_owned()]).unwrap_or(words)
}
