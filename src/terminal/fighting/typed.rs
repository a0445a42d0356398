//! Typed commands in a fight.

use combat::{Aim, Choice, CreatureId, Power, Readied, Refusal};
use crawl::Command;
use present::words::one_of;
use present::{read_square, token_labels};
use rules::{Maneuver, Target};
use table::{Decision, Plan};

use super::entry;
use super::offers::{abilities, aims, attacks};
use crate::terminal::Puzzled;
use crate::terminal::menu::{Intent, Menu};
use crate::terminal::names::Names;
use crate::terminal::order::FightVerb;

pub fn read(decision: &Decision<'_>, verb: FightVerb, words: &[String]) -> Result<Intent, Puzzled> {
    let choice = match verb {
        FightVerb::Flee => return Ok(Command::Retreat.into()),
        FightVerb::Attack => return read_attack(decision, words),
        FightVerb::Cast => return read_cast(decision, words),
        FightVerb::Potion => return read_potion(decision, words),
        FightVerb::Move => read_move(decision, words)?,
        FightVerb::End if decision.is_turn() => Choice::EndTurn,
        FightVerb::End => Choice::Decline,
        FightVerb::Yes => {
            let answer = decision.fight.choices().into_iter().find(|choice| matches!(choice, Choice::Use { .. }));
            answer.filter(|_| !decision.is_turn()).ok_or(Refusal::NotNow)?
        }
        FightVerb::Dash => decision.maneuver(Maneuver::Dash),
        FightVerb::Disengage => decision.maneuver(Maneuver::Disengage),
        FightVerb::Dodge => decision.maneuver(Maneuver::Dodge),
        FightVerb::Hide => decision.maneuver(Maneuver::Hide),
        FightVerb::Ready if words.is_empty() || words == ["attack"] => Choice::Ready(Readied::Attack),
        FightVerb::Ready => Choice::Ready(Readied::Action(read_power(decision, &mut &words[..], None)?.id)),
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
        FightVerb::Knock => Choice::Mercy(true),
        FightVerb::Kill => Choice::Mercy(false),
        FightVerb::Leave => Choice::Leave,
    };
    Ok(with_warning(decision, decision.plan(choice)?))
}

/// A move that would provoke an attack is asked about first.
fn with_warning(decision: &Decision<'_>, plan: Plan) -> Intent {
    match decision.provoked_by(&plan).is_empty() {
        true => entry(decision, plan).intent,
        false => Intent::Ask(Menu::new("That is risky. Go on?", [entry(decision, plan)])),
    }
}

/// Those in sight, and the party's dead, by name and by their token on the map.
pub fn creatures(decision: &Decision<'_>) -> Names<CreatureId> {
    let known = decision.visible() | (decision.fight.allies(decision.who) & decision.fight.everyone());
    named(decision, "creature", known.iter().collect())
}

fn named(decision: &Decision<'_>, noun: &'static str, among: Vec<CreatureId>) -> Names<CreatureId> {
    let tokens = token_labels(&decision.view).into_iter().zip(decision.view.tokens.iter().map(|token| token.id));
    let names = among.iter().map(|&who| (decision.fight.name(who), who));
    Names::new(noun, names.chain(tokens.filter(|(_, who)| among.contains(who))))
}

fn foe_names(decision: &Decision<'_>) -> Names<CreatureId> {
    named(decision, "foe", (decision.fight.foes(decision.who) & decision.visible()).iter().collect())
}

fn read_foe(decision: &Decision<'_>, words: &[String]) -> Result<CreatureId, Puzzled> {
    match decision.foes()[..] {
        [only] if words.is_empty() => Ok(only),
        _ => foe_names(decision).one(words),
    }
}

fn read_move(decision: &Decision<'_>, words: &[String]) -> Result<Choice, Puzzled> {
    let path = match (words, words.first().and_then(|word| read_square(word))) {
        ([], _) => return Err(Puzzled::new("that needs a place", "add a square such as `k12`, or a creature")),
        ([_], Some(square)) => decision.path_to(square),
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
        decision.plan_at(read_power(decision, &mut words, None)?, foe)?
    } else if let Some(best) = decision.attacks_on(foe).into_iter().next() {
        best
    } else {
        // The first weapon's refusal says why there is no attack to make.
        decision.plan_at(weapons.next().ok_or(Refusal::NoSuchAction)?, foe)?
    };
    Ok(with_warning(decision, plan))
}

fn read_potion(decision: &Decision<'_>, words: &[String]) -> Result<Intent, Puzzled> {
    let none = || Puzzled::new(format!("{} has no potion", decision.fight.name(decision.who)), "buy some in town");
    let potion = read_power(decision, &mut &["potion".to_owned()][..], None).map_err(|_| none())?;
    let patient = if words.is_empty() { decision.who } else { creatures(decision).one(words)? };
    Ok(with_warning(decision, decision.plan_at(potion, patient)?))
}

fn read_cast(decision: &Decision<'_>, words: &[String]) -> Result<Intent, Puzzled> {
    let (words, slot) = take_slot(words)?;
    let mut words = &words[..];
    if words.is_empty() {
        let nothing = || Puzzled::new("no spell or feature has a use now", "type `sheet` to see what is left");
        return abilities(decision).under("").map(|entry| entry.intent).ok_or_else(nothing);
    }
    let power = read_power(decision, &mut words, slot)?;
    let square = if let [only] = words { read_square(only) } else { None };
    let aim = match (power.action.target, square) {
        _ if words.is_empty() => return read_unaimed(decision, power),
        // A token such as `g2` reads as a square too, and is far likelier to be meant as a creature.
        (Target::Area(_), Some(square)) if creatures(decision).one(words).is_err() => Aim::Square(square),
        (Target::Teleport(_), Some(square)) => Aim::Square(square),
        _ => match creatures(decision).all(words)?[..] {
            [only] => decision.fight.aim_at(decision.who, power, only),
            // Darts and rays that are not given a target go round the others again.
            ref several if matches!(power.action.target, Target::Creatures { repeats: true, .. }) => {
                Aim::Creatures(several.iter().copied().cycle().take(several.len().max(power.picks().into())).collect())
            }
            ref several => Aim::Creatures(several.iter().copied().collect()),
        },
    };
    Ok(with_warning(decision, decision.plan(Choice::Use { action: power.id, aim })?))
}

fn read_unaimed(decision: &Decision<'_>, power: &Power) -> Result<Intent, Puzzled> {
    let name = &power.action.name;
    if !decision.is_turn() {
        let is_it = |choice: &Choice| matches!(choice, Choice::Use { action, .. } if *action == power.id);
        return Ok(Command::Choose(decision.fight.choices().into_iter().find(is_it).ok_or(Refusal::NotNow)?).into());
    }
    decision.fight.check_usable(power)?;
    match power.action.target {
        Target::User => Ok(with_warning(decision, decision.plan_at(power, decision.who)?)),
        Target::Teleport(_) => Err(Puzzled::new(format!("{name} needs a square"), "add one such as `k12`")),
        _ => {
            let nobody = || Puzzled::new(format!("{name} has no good target"), "name one, or move closer");
            aims(decision, power).under("").map(|entry| entry.intent).ok_or_else(nobody)
        }
    }
}

/// Takes a power's name from the front of the words. With no slot given, it is the lowest that is left.
fn read_power<'a>(decision: &Decision<'a>, words: &mut &[String], slot: Option<u8>) -> Result<&'a Power, Puzzled> {
    let names = decision.powers().map(|power| (power.action.name.as_str(), power.action.name.as_str()));
    let name = Names::new("weapon, spell or feature", names).take(words)?;
    let named: Vec<&Power> = decision.powers().filter(|power| power.action.name == name).collect();
    let mut fitting: Vec<&Power> =
        named.iter().copied().filter(|power| slot.is_none_or(|slot| slot == power.action.slot)).collect();
    // What a spell has granted is used before the spell is cast again.
    fitting.sort_by_key(|power| (decision.fight.check_supply(decision.who, power).is_err(), power.action.slot));
    fitting.first().copied().ok_or_else(|| {
        let slots = one_of(named.iter().map(|power| power.action.slot).filter(|&slot| slot > 0));
        let fix = if slots.is_empty() { "leave the slot out".to_owned() } else { format!("use slot {slots}") };
        Puzzled::new(format!("{name} cannot be used with that slot"), fix)
    })
}

fn without<'w>(words: &'w [String], last: &str) -> &'w [String] {
    words.strip_suffix(&[last.to_owned()]).unwrap_or(words)
}

/// Takes `slot 2` or `level 2` out of the words, wherever it is.
fn take_slot(words: &[String]) -> Result<(Vec<String>, Option<u8>), Puzzled> {
    let Some(at) = words.iter().position(|word| word == "slot" || word == "level") else {
        return Ok((words.to_vec(), None));
    };
    let level = words.get(at + 1).and_then(|level| level.parse().ok());
    let level = level.ok_or_else(|| Puzzled::new("a slot needs its level", "write `slot 2`"))?;
    Ok(([&words[..at], &words[at + 2..]].concat(), Some(level)))
}
