//! Keeping from the players what no hero saw.

use combat::{Choice, CreatureId, CreatureSet, Event as InFight, Fight, Path, Pending, Refusal, Side, ZoneView};
use rules::{Condition, Feet};

use crate::{Event, Exploration, Game};

/// Further off than this, nobody can tell where an invisible creature is.
const EARSHOT: Feet = 10;
const NAMELESS: &str = "Something unseen";

/// The monsters that no hero can place. One in fog or darkness is placed by its noise, unless it hides.
pub(crate) fn unseen(fight: &Fight<'_>) -> CreatureSet {
    let heroes = fight.arena().side(Side::Party);
    let swallowers: CreatureSet = (heroes - fight.present()).iter().filter_map(|hero| fight.swallower(hero)).collect();
    let hears = |hero, monster| {
        !fight.has(hero, Condition::Unconscious)
            && !fight.actor(monster).is_hidden_from(hero)
            && (!fight.has(monster, Condition::Invisible) || fight.distance(hero, monster) <= EARSHOT)
            && fight.field().has_line(fight.space(hero), fight.space(monster))
    };
    (fight.present() - fight.side(Side::Party) - swallowers).filter(|monster| {
        (heroes & fight.present()).iter().all(|hero| !fight.sees(hero, monster) && !hears(hero, monster))
    })
}

/// Whether the party has made a zone, or a hero has a line to it.
pub(crate) fn is_noticed(fight: &Fight<'_>, zone: &ZoneView<'_>) -> bool {
    let (heroes, ground) = (fight.arena().side(Side::Party) & fight.present(), &fight.arena().field);
    fight.side_of(zone.source) == Side::Party
        || zone
            .squares
            .iter()
            .any(|&square| heroes.iter().any(|hero| ground.has_line(fight.space(hero), square.into())))
}

impl Game {
    /// The fight that a player plans in. On the party's turns, what it has not seen gives no cover and is in nobody's
    /// way, and no walk leaves the ground that it has mapped.
    pub fn fight_as_it_seems(&self) -> Option<Fight<'_>> {
        let fight = self.fight()?;
        Some(as_it_seems(&fight, &self.level()?.exploration).unwrap_or(fight))
    }
}

/// `None` unless it is one of the party's turns.
fn as_it_seems<'a>(fight: &Fight<'a>, known: &Exploration) -> Option<Fight<'a>> {
    matches!(fight.pending(), Pending::Turn(who) if fight.side_of(who) == Side::Party).then(|| {
        let in_sight = fight.with_only(fight.present() - unseen(fight));
        in_sight.on_known_ground(|zone| is_noticed(fight, zone), |square| known.has_seen(square))
    })
}

/// What comes of a move that was planned in the fight [as it seems](Game::fight_as_it_seems). It stops short of anything
/// unseen that is in its way, or goes round if that is at the first step.
pub(crate) fn walkable(fight: &Fight<'_>, known: &Exploration, path: Path) -> Result<Path, Refusal> {
    let Err(refusal) = fight.check(&Choice::Move(path)) else { return Ok(path) };
    as_it_seems(fight, known).ok_or(refusal)?.check(&Choice::Move(path))?;
    let mut starts = (1..path.steps().len()).rev().map(|length| path.truncated(length));
    let start = starts.find(|&start| fight.check(&Choice::Move(start)).is_ok());
    // Any other refusal would say where the thing is, or what the way round it costs.
    start.or_else(|| fight.path_to(path.end(fight.actor(fight.turn().who).square)).ok()).ok_or(Refusal::Blocked)
}

/// What to call a creature when asking another for a decision. The party is not told the name of one that it cannot
/// place.
pub fn name_known_to(fight: &Fight<'_>, asked: CreatureId, creature: CreatureId) -> String {
    let is_secret = fight.side_of(asked) == Side::Party && unseen(fight).contains(creature);
    if is_secret { NAMELESS.to_owned() } else { fight.name(creature) }
}

/// The mark that must follow an event if it tells of any of these creatures.
pub(crate) fn mark(event: &Event, fight: &Fight<'_>, unseen: CreatureSet) -> Option<Event> {
    let is_told_of = |name: &String| without(event.clone(), std::slice::from_ref(name)).as_ref() != Some(event);
    let creatures: Vec<String> = unseen.iter().map(|monster| fight.name(monster)).filter(is_told_of).collect();
    (!creatures.is_empty()).then_some(Event::Unseen { creatures })
}

/// The events as the party saw them.
pub fn as_seen(events: &[Event]) -> Vec<Event> {
    let marks = events.iter().skip(1).map(Some).chain([None]);
    let seen = events.iter().zip(marks).filter_map(|pair| match pair {
        (Event::Unseen { .. } | Event::Sighted { .. } | Event::RoomAlerted { .. }, _) => None,
        (event, Some(Event::Unseen { creatures })) => without(event.clone(), creatures),
        (event, _) => Some(event.clone()),
    });
    seen.collect()
}

/// What is left of an event once these creatures are taken out of it.
fn without(mut event: Event, unseen: &[String]) -> Option<Event> {
    match &mut event {
        Event::Combat(own) => hide_in_a_fight(own, unseen)?,
        Event::Ruled { creature, .. } if unseen.contains(creature) => return None,
        Event::Overruled { creature, .. } => drop(creature.take_if(|name| unseen.contains(name))),
        Event::RoomJoined { monsters, .. } if monsters.iter().all(|monster| unseen.contains(&monster.name)) => {
            return None;
        }
        Event::FightStarted { monsters, roll, .. } | Event::RoomJoined { monsters, roll, .. }
            if monsters.iter().any(|monster| unseen.contains(&monster.name)) =>
        {
            monsters.retain(|monster| !unseen.contains(&monster.name));
            *roll = None;
        }
        _ => {}
    }
    Some(event)
}

/// `None` if nothing of it is left to tell.
fn hide_in_a_fight(event: &mut InFight, unseen: &[String]) -> Option<()> {
    if event.subject().is_some_and(|subject| unseen.contains(subject)) {
        return None;
    }
    let veil = |name: &mut String| {
        if unseen.contains(name) {
            NAMELESS.clone_into(name);
        }
    };
    match event {
        InFight::Initiative { creatures, .. } => {
            creatures.retain(|name| !unseen.contains(name));
            creatures.first()?;
        }
        InFight::Hid { from: named, .. } | InFight::Used { targets: named, .. } => {
            named.retain(|name| !unseen.contains(name));
        }
        InFight::Attack { attacker, target, .. }
        | InFight::Threatened { attacker, target, .. }
        | InFight::Mastered { creature: attacker, target, .. } => {
            if unseen.contains(attacker) && unseen.contains(target) {
                return None;
            }
            veil(attacker);
            veil(target);
        }
        InFight::Damaged { by: Some(other), .. }
        | InFight::Lingers { by: other, .. }
        | InFight::Summoned { by: other, .. }
        | InFight::Helped { against: other, .. }
        | InFight::Wrestled { target: other, .. }
        | InFight::Contest { target: other, .. }
        | InFight::TargetChosen { target: other, .. }
        | InFight::TargetChanged { target: other, .. } => veil(other),
        _ => {}
    }
    Some(())
}
