//! Setting a fight up: who is in it, in what room, and where they stand.

use std::sync::Arc;

use combat::{
    Arena, Battlefield, CreatureId, Entrant, Grade, Map, Rectangle, Sheet, Side, Square, Stance, Terrain,
    TooManyCreatures, confront, gather,
};
use rules::{Creature, CreatureError, Group, Hero, Monster, Ruleset, Vitals, vocabulary};

use super::Matchup;
use crate::Party;

/// The side of the room in which a fight is forecast when it has no room of its own.
const PLAIN_ROOM: i16 = 10;
const LARGEST_ROOM: i16 = 62;
/// How far from the door the fight in a larger room reaches, in squares.
const NEAR_END: i16 = 24;

vocabulary! {
    /// Where everyone stands as a fight begins.
    #[derive(Default)]
    Start as "start" {
        /// The party is just inside the door, and the monsters are placed by dice.
        #[default]
        Room = "room",
        /// Everyone is as near to a foe as there is room for.
        Adjacent = "adjacent",
    }
}

/// Who stands in the party's place.
#[derive(Debug, Clone, Copy)]
pub enum Challengers<'a> {
    /// They start fresh.
    Heroes(&'a [Hero]),
    Veterans(&'a [Veteran]),
    /// They follow the monsters' procedure.
    Monsters(&'a [Group]),
}

/// A hero as a game has left them, with their wounds and what they have spent.
#[derive(Debug, Clone)]
pub struct Veteran {
    pub sheet: Arc<Sheet>,
    pub vitals: Vitals,
}

/// A room of a real map, and the square just inside the door by which the party comes in.
#[derive(Debug, Clone, Copy)]
pub struct Venue<'a> {
    pub map: &'a Map,
    pub room: Rectangle,
    pub entry: Square,
}

impl Venue<'_> {
    /// A hall that is longer than a fight's map is fought over at the end where the party comes in, as it is in play.
    fn within_a_fights_map(self) -> Self {
        let is_too_long = self.room.width.max(self.room.height) > LARGEST_ROOM;
        let near_end = self.room.intersection(Rectangle::from(self.entry).grown(NEAR_END));
        Self { room: if is_too_long { near_end } else { self.room }, ..self }
    }
}

/// Everything about a fight but who is in it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Conditions<'a> {
    /// Without one, or in one too small for everyone, the fight is in a plain room that grows until they fit.
    pub venue: Option<Venue<'a>>,
    pub start: Start,
    /// The monsters have heard the party coming, and each holds an attack.
    pub alerted: bool,
    pub grade: Grade,
    /// The rules that it is played by. Without them, it is played by those of the first challenger.
    pub ruleset: Option<Ruleset>,
}

impl Conditions<'_> {
    /// The usual ones, by a party's rules.
    pub fn of(party: &Party) -> Self {
        Self { ruleset: Some(party.profile.ruleset), ..Self::default() }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MatchupError {
    #[error(transparent)]
    TooMany(#[from] TooManyCreatures),
    #[error(transparent)]
    Creature(#[from] CreatureError),
    #[error("one side of the fight is empty\n  fix: give it at least one creature")]
    OneSided,
}

/// A party at a door, with any monsters behind it. Each creature's sheet is made once, however many rosters it meets.
#[derive(Debug, Clone)]
pub struct Stage<'a> {
    /// With the party alone in it.
    arena: Arena,
    vitals: Vec<Vitals>,
    conditions: Conditions<'a>,
    sheets: Vec<(Arc<Monster>, Arc<Sheet>)>,
}

/// A room, and a way to stand in it that has space for everyone.
#[derive(Debug, Clone)]
pub(super) struct Ground {
    pub map: Map,
    pub room: Rectangle,
    pub entrants: Vec<Entrant>,
}

impl<'a> Stage<'a> {
    pub fn new(party: Challengers<'_>, conditions: Conditions<'a>) -> Result<Self, MatchupError> {
        let arena = Arena::new(Battlefield::new(&Map::new(1, 1), Square::default()));
        let mut stage = Self { arena, vitals: Vec::new(), conditions, sheets: Vec::new() };
        let fresh = |creature: &Creature| {
            Sheet::new(creature.clone())
                .map(|sheet| Veteran { sheet: Arc::new(sheet), vitals: Vitals::fresh(creature) })
        };
        match party {
            Challengers::Heroes(heroes) => heroes.iter().try_for_each(|hero| stage.admit(&fresh(&hero.creature)?, 1)),
            Challengers::Veterans(veterans) => veterans.iter().try_for_each(|veteran| stage.admit(veteran, 1)),
            Challengers::Monsters(groups) => {
                groups.iter().try_for_each(|group| stage.admit(&fresh(&group.monster.creature)?, group.count))
            }
        }?;
        let first = stage.arena.combatants().first().map(|challenger| challenger.sheet.creature.ruleset);
        stage.arena.ruleset = conditions.ruleset.or(first).unwrap_or_default();
        Ok(stage)
    }

    fn admit(&mut self, Veteran { sheet, vitals }: &Veteran, count: u8) -> Result<(), MatchupError> {
        self.vitals.extend(std::iter::repeat_n(vitals, count.into()));
        Ok(self.arena.add_group(Side::Party, sheet, count)?)
    }

    pub fn against(&mut self, monsters: &[Group]) -> Result<Matchup, MatchupError> {
        let mut arena = self.arena.clone();
        for group in monsters {
            arena.add_group(Side::Monsters, &self.sheet(&group.monster)?, group.count)?;
        }
        if Side::BOTH.iter().any(|&side| arena.side(side).is_empty()) {
            return Err(MatchupError::OneSided);
        }
        let Conditions { venue, start, grade, .. } = self.conditions;
        let plain_room = |side: i16| {
            let (mut map, room) = (Map::new(side + 2, side + 2), Rectangle::at(Square::new(1, 1), side));
            map.fill(room, Terrain::Floor);
            self.line_up(&arena, Venue { map: &map, room, entry: Square::new(room.centre().x, room.bottom()) })
        };
        let ground = venue
            .map(Venue::within_a_fights_map)
            .and_then(|venue| self.line_up(&arena, venue))
            .or_else(|| (PLAIN_ROOM..=LARGEST_ROOM).step_by(2).find_map(plain_room))
            .ok_or(TooManyCreatures)?;

        arena.field = Battlefield::new(&ground.map, ground.room.centre());
        let scattered = if start == Start::Room { largest_first(&arena, Side::Monsters) } else { Vec::new() };
        Ok(Matchup { arena, ground, scattered, grade })
    }

    fn sheet(&mut self, monster: &Arc<Monster>) -> Result<Arc<Sheet>, CreatureError> {
        if let Some((_, sheet)) = self.sheets.iter().find(|(known, _)| Arc::ptr_eq(known, monster)) {
            return Ok(Arc::clone(sheet));
        }
        let sheet = Arc::new(Sheet::new(monster.creature.clone())?);
        self.sheets.push((Arc::clone(monster), Arc::clone(&sheet)));
        Ok(sheet)
    }

    /// Finds a place for everyone, unless the room is too small.
    fn line_up(&self, arena: &Arena, Venue { map, room, entry }: Venue<'_>) -> Option<Ground> {
        let Conditions { start, alerted, .. } = self.conditions;
        let mut order: Vec<(usize, CreatureId)> =
            Side::BOTH.iter().flat_map(|&side| largest_first(arena, side).into_iter().enumerate()).collect();
        if start == Start::Adjacent {
            // The sides take turns, so that each finds foes to stand beside.
            order.sort_by_key(|&(rank, _)| rank);
        }
        let mut placed: Vec<(CreatureId, Rectangle)> = Vec::new();
        for (_, who) in order {
            let (side, size) = (arena.combatant(who).side, arena.combatant(who).sheet.creature.size);
            let taken: Vec<Rectangle> = placed.iter().map(|&(_, space)| space).collect();
            let foes: Vec<Rectangle> = placed
                .iter()
                .filter(|&&(other, _)| arena.combatant(other).side != side)
                .map(|&(_, space)| space)
                .collect();
            let square = match (start, side) {
                (Start::Room, Side::Party) => gather(map, entry, size, &[], &taken),
                _ => confront(map, room, size, &foes, &taken),
            };
            placed.push((who, space(arena, who, square?)));
        }
        placed.sort_by_key(|&(who, _)| who);
        let entrant = |(who, space): (CreatureId, Rectangle)| {
            let (vitals, stance) = match arena.combatant(who).side {
                Side::Party => (self.vitals[who.index()], Stance::Ordinary),
                Side::Monsters => (
                    Vitals::fresh(&arena.combatant(who).sheet.creature),
                    if alerted { Stance::Alerted } else { Stance::Ordinary },
                ),
            };
            Entrant { vitals, square: space.corner(), stance }
        };
        Some(Ground { map: map.clone(), room, entrants: placed.into_iter().map(entrant).collect() })
    }
}

pub(super) fn space(arena: &Arena, who: CreatureId, square: Square) -> Rectangle {
    Rectangle::at(square, arena.combatant(who).sheet.side_length())
}

fn largest_first(arena: &Arena, side: Side) -> Vec<CreatureId> {
    let mut creatures: Vec<CreatureId> = arena.side(side).iter().collect();
    creatures.sort_by_key(|&who| -arena.combatant(who).sheet.side_length());
    creatures
}
