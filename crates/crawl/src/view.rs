//! What the players can see. Unseen squares, monsters, traps and secret doors are not in it.

use combat::{Battlefield, CreatureId, Fight, Rectangle, Side, Square, Terrain};
use enumset::EnumSet;
use rules::{Condition, Feet, Life};
use serde::Serialize;

use crate::level::TrapState;
use crate::{Game, sight};

/// A torch's bright and dim light together.
const TORCHLIGHT: Feet = 40;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct View {
    pub name: String,
    pub depth: u32,
    pub cleared: bool,
    /// Rows of [`Terrain`] symbols, with [`View::UNSEEN`] for what has not been seen.
    pub grid: Vec<String>,
    /// The rooms that have been entered, with the middle of each.
    pub rooms: Vec<(String, Square)>,
    /// The traps that have been found and are still armed.
    pub traps: Vec<(String, Square)>,
    /// Where the party stands as one, or in a fight, where it began.
    pub party: Square,
    /// In a fight, the heroes and the monsters that any of them can see, in the order of turns.
    pub tokens: Vec<Token>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Token {
    pub id: CreatureId,
    pub name: String,
    pub side: Side,
    pub space: Rectangle,
    pub life: Life,
    pub hit_points: u16,
    pub maximum: u16,
    pub conditions: EnumSet<Condition>,
    pub statuses: Vec<String>,
}

impl View {
    pub const UNSEEN: char = ' ';

    /// `None` for a square that has not been seen.
    pub fn terrain(&self, square: Square) -> Option<Terrain> {
        let row = self.grid.get(usize::try_from(square.y).ok()?)?;
        let symbol = char::from(*row.as_bytes().get(usize::try_from(square.x).ok()?)?);
        (symbol != Self::UNSEEN).then(|| Terrain::from_symbol(symbol))
    }
}

impl Game {
    /// The mapped squares that the party's light shows at this moment.
    pub fn lit_squares(&self) -> Vec<Square> {
        let (Some(level), Some(whereabouts)) = (self.level(), self.progress.whereabouts) else { return Vec::new() };
        let lanterns: Vec<Square> = self.fight().map_or(vec![whereabouts.square], |fight| {
            (fight.arena().side(Side::Party) & fight.present()).iter().map(|hero| fight.actor(hero).square).collect()
        });
        let (known, radius) = (&level.exploration, self.sight_radius());
        let field = Battlefield::new(&known.map, whereabouts.square);
        let is_lit = |&square: &Square| {
            known.known(square).is_some_and(|terrain| terrain != Terrain::Rock)
                && lanterns
                    .iter()
                    .any(|&from| from.distance(square) <= radius as u16 && field.has_line(from.into(), square.into()))
        };
        field.window().squares().filter(is_lit).collect()
    }

    /// In squares: the party sees as far as its torch or its best darkvision.
    pub(crate) fn sight_radius(&self) -> i16 {
        let darkvision = self.awake().map(|hero| self.party.heroes[hero].creature.senses.darkvision);
        (darkvision.fold(TORCHLIGHT, Feet::max) / 5) as i16
    }

    /// `None` in town.
    pub fn view(&self) -> Option<View> {
        let (level, party) = (self.level()?, self.progress.whereabouts?.square);
        let (floor, known) = (&level.floor, &level.exploration);
        let bounds = known.map.bounds();
        let row = |y: i16| {
            (0..bounds.width).map(|x| known.known(Square::new(x, y)).map_or(View::UNSEEN, Terrain::symbol)).collect()
        };
        let rooms = floor.rooms.iter().zip(&known.rooms).filter(|(_, state)| state.visited || state.looted);
        let traps = floor.traps.iter().zip(&known.traps).filter(|&(_, &state)| state == TrapState::Known);
        Some(View {
            name: floor.name.clone(),
            depth: known.depth,
            cleared: known.cleared,
            grid: (0..bounds.height).map(row).collect(),
            rooms: rooms.map(|(room, _)| (room.name.clone(), room.bounds.centre())).collect(),
            traps: traps.map(|(trap, _)| (trap.name.clone(), trap.square)).collect(),
            party,
            tokens: self.fight().map_or_else(Vec::new, |fight| tokens(&fight)),
        })
    }
}

fn tokens(fight: &Fight<'_>) -> Vec<Token> {
    let mut visible: Vec<CreatureId> = (fight.present() - sight::unseen(fight)).iter().collect();
    visible.sort_by_key(|who| fight.order().iter().position(|other| other == who));
    let token = |id: CreatureId| Token {
        id,
        name: fight.name(id),
        side: fight.arena().side_of(id),
        space: fight.space(id),
        life: fight.life(id),
        hit_points: fight.hit_points(id),
        maximum: fight.maximum(id),
        conditions: fight.actor(id).conditions,
        statuses: fight.statuses(id).map(str::to_owned).collect(),
    };
    visible.into_iter().map(token).collect()
}
