//! What a player may choose in a fight, in words, with the odds and the risks.

use combat::{Aim, Choice, CreatureId, CreatureSet, Fight, Power, Prospect, Readied, Rectangle};
use rules::{Action, Area, Maneuver, Target, Whom};

use crate::log::dice::{cause, cover, reason};
use crate::mechanics::action_notes;
use crate::words::{all_of, capitalized, joined, percent, roll_call};
use crate::{Line, Tone, square_name};

/// Choices that are made one after another by whoever is to decide: a move, an action, or a move and then an action.
pub fn describe_plan(fight: &Fight<'_>, plan: &[Choice]) -> Line {
    let who = fight.pending().who().unwrap_or_default();
    let (mut from, mut deeds, mut notes) = (fight.space(who), Vec::new(), Vec::new());
    for choice in plan {
        let (deed, more) = describe(fight, who, from, choice);
        deeds.push(deed);
        notes.extend(more);
        if let Choice::Move(path) = choice {
            from = Rectangle::at(path.end(from.corner()), from.width);
        }
    }
    Line::new(Tone::Plain, capitalized(joined(deeds, ", then "))).because(notes)
}

fn describe(fight: &Fight<'_>, who: CreatureId, from: Rectangle, choice: &Choice) -> (String, Vec<String>) {
    let name = |other: CreatureId| fight.name(other);
    let wrestling = |deed: String, gain: &str| {
        let save = fight.wrestling_dc(who).map(|dc| format!("DC {dc} Strength or Dexterity save"));
        (deed, save.into_iter().chain([gain.to_owned()]).collect())
    };
    let (deed, note) = match *choice {
        Choice::Use { action, aim } => return usage(fight, who, from, fight.power(who, action), aim),
        Choice::Move(path) => {
            let provoked = all_of(fight.provoked_by(&path).iter().map(name));
            let risk = (!provoked.is_empty()).then(|| format!("gives {provoked} an opportunity attack"));
            return (format!("move to {}", square_name(path.end(from.corner()))), risk.into_iter().collect());
        }
        Choice::Maneuver { maneuver, bonus_action } => {
            let gain = match maneuver {
                Maneuver::Dash => "move as far again",
                Maneuver::Disengage => "walk away with no opportunity attacks",
                Maneuver::Dodge => "attackers have disadvantage until your next turn",
                Maneuver::Hide => "attack unseen, with advantage",
            };
            let notes = bonus_action.then_some("bonus action").into_iter().chain([gain]);
            return (maneuver.to_string(), notes.map(str::to_owned).collect());
        }
        Choice::Help(foe) => (format!("distract {}", name(foe)), "the next ally to attack it has advantage"),
        Choice::Search => ("search for hidden foes".into(), ""),
        Choice::Ready(Readied::Attack) => ("ready an attack".into(), "for the first foe in range"),
        Choice::Ready(Readied::Action(held)) => {
            (format!("ready {}", fight.power(who, held).action.name), "for the first foe in range")
        }
        Choice::Grapple(foe) => return wrestling(format!("grapple {}", name(foe)), "it cannot move away"),
        Choice::Shove { target, prone: true } => {
            return wrestling(format!("shove {} prone", name(target)), "attacks from beside it have advantage");
        }
        Choice::Shove { target, prone: false } => {
            return wrestling(format!("push {} away", name(target)), "it moves 5 ft");
        }
        Choice::Escape => ("try to break free".into(), ""),
        Choice::Drag(friend) => (format!("take hold of {}", name(friend)), "to drag them, at half speed"),
        Choice::StopConcentrating => ("stop concentrating".into(), ""),
        Choice::Release => ("let go".into(), ""),
        Choice::StandUp => ("stand up".into(), "takes half your movement"),
        Choice::DropProne => ("drop prone".into(), ""),
        Choice::FirstAid(other) if fight.is_knocked_out(other) => {
            (format!("give {} first aid", name(other)), "a Medicine check to wake them")
        }
        Choice::FirstAid(friend) => (format!("give {} first aid", name(friend)), "a Medicine check to stop the dying"),
        Choice::Wake(friend) => (format!("shake, douse or cut loose {}", name(friend)), ""),
        Choice::Mercy(true) => ("knock foes out in melee from now on".into(), ""),
        Choice::Mercy(false) => ("strike to kill from now on".into(), ""),
        Choice::Leave => ("leave by the way out".into(), ""),
        Choice::EndTurn => ("end the turn".into(), ""),
        Choice::Decline => ("do nothing".into(), ""),
    };
    (deed, vec![note.to_owned()])
}

fn usage(fight: &Fight<'_>, who: CreatureId, from: Rectangle, power: &Power, aim: Aim) -> (String, Vec<String>) {
    let action = &power.action;
    let seen = |other: CreatureId| fight.allies(who).iter().any(|ally| ally == other || fight.sees(ally, other));
    // Whoever is picked out is known to be there, seen or not.
    let caught = fight.caught(who, from, power, aim).filter(|other| matches!(aim, Aim::Creatures(_)) || seen(other));
    let named =
        |creatures: CreatureSet| roll_call(&creatures.iter().map(|other| fight.name(other)).collect::<Vec<_>>());
    let bystanders = match action.target {
        Target::Area(Area { whom: Whom::Everyone, .. }) => caught & fight.allies(who),
        _ => CreatureSet::EMPTY,
    };
    let names = named(caught - bystanders);
    let verb = if action.spell.is_some() { "cast" } else { "use" };
    let deed = match (action.target, aim) {
        _ if action.attack.is_some() && action.spell.is_none() => format!("attack {names} with {}", action.name),
        (Target::User, _) => format!("{verb} {}", action.name),
        (Target::Teleport(_), Aim::Square(square)) => format!("{verb} {} to {}", action.name, square_name(square)),
        (Target::Area(_), Aim::Square(square)) if action.zone.is_some() && names.is_empty() => {
            format!("{verb} {} at {}", action.name, square_name(square))
        }
        (Target::Area(_), _) if names.is_empty() => format!("{verb} {} on no foe in sight", action.name),
        _ => format!("{verb} {} on {names}", action.name),
    };

    let mut notes = Vec::new();
    notes.extend((!bystanders.is_empty()).then(|| format!("{} in the area too", named(bystanders))));
    let target = caught.first().filter(|_| action.attack.is_some());
    if let Some(prospect) = target.map(|target| fight.prospect(who, from, power, target)) {
        notes.push(format!("{} to hit", percent(prospect.hit_chance())));
        let edge = prospect.edge;
        notes.extend(edge.has_advantage().then(|| "advantage".to_owned()));
        notes.extend(edge.disadvantage.iter().filter(|_| edge.has_disadvantage()).map(|why| reason(why).to_owned()));
        notes.extend(cover(prospect.defense.cover).map(str::to_owned));
    }
    notes.extend(action_notes(action));
    notes.extend(ends_concentration(fight, who, action));
    let rings = target.is_some_and(|target| fight.rings_on_miss(power, target));
    // Noise is worth a warning only while the fight could still go unheard.
    if fight.is_silent() {
        notes.extend(
            if power.is_loud() { Some("LOUD") } else { rings.then_some("LOUD if it misses") }.map(str::to_owned),
        );
    }
    (deed, notes)
}

/// Why an attack's chance to hit is what it is.
pub fn attack_odds(fight: &Fight<'_>, who: CreatureId, target: CreatureId, prospect: &Prospect) -> Vec<String> {
    let sides = ["advantage", "disadvantage"].into_iter().zip(fight.explain(who, target, prospect));
    let edges = sides
        .filter(|(_, whys)| !whys.is_empty())
        .map(|(side, whys)| format!("{side}: {}", all_of(whys.iter().map(cause))));
    let roll = format!("d20{:+} against AC {}", prospect.bonus, prospect.defense.armor_class);
    [roll].into_iter().chain(cover(prospect.defense.cover).map(str::to_owned)).chain(edges).collect()
}

/// A warning, if an action would end what its user is concentrating on.
pub fn ends_concentration(fight: &Fight<'_>, who: CreatureId, action: &Action) -> Option<String> {
    fight.concentration(who).filter(|_| action.concentration).map(|spell| format!("ends {spell}"))
}
