//! What the players can see. Unseen squares, monsters, traps and secret doors are not in it.

use combat::{Battlefield, CreatureId, CreatureSet, Fight, Rectangle, Side, Square, Terrain, ZoneView};
use enumset::EnumSet;
use rules::{Condition, DamageType, Feet, Life, Nature};
use serde::Serialize;

use crate::level::TrapState;
use crate::{Exploration, Game, sight};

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
    /// Those that the party knows of who are still in the fight, but swallowed or banished.
    pub absent: Vec<Token>,
    pub zones: Vec<Zone>,
}

/// A lasting area, as far as it lies on mapped ground.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Zone {
    pub name: String,
    pub is: EnumSet<Nature>,
    /// It does something to those who come into it or stay there.
    pub harms: bool,
    pub damage: Option<DamageType>,
    pub squares: Vec<Square>,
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
    /// The body that it has taken, whose hit points these are.
    pub form: Option<String>,
    /// It was called into the fight, or has split off from another.
    pub summoned: bool,
    /// It is being made to fight against its own side.
    pub turncoat: bool,
    /// The party can place it, but no hero sees it.
    pub veiled: bool,
    pub swallowed_by: Option<String>,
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
        let rooms = floor.rooms.iter().zip(&known.rooms).filter(|(_, state)| state.is_known());
        let traps = floor.traps.iter().zip(&known.traps).filter(|&(_, &state)| state == TrapState::Known);
        let fight = self.fight();
        let seen = self.progress.battle.as_ref().map_or(CreatureSet::EMPTY, |battle| battle.seen);
        let in_sight = |fight: &Fight<'_>| tokens(fight, fight.present() - sight::unseen(fight));
        let absent =
            |fight: &Fight<'_>| tokens(fight, (fight.in_play() - fight.present()) & (seen | fight.side(Side::Party)));
        Some(View {
            name: floor.name.clone(),
            depth: known.depth,
            cleared: known.cleared,
            grid: (0..bounds.height).map(row).collect(),
            rooms: rooms.map(|(room, _)| (room.name.clone(), room.bounds.centre())).collect(),
            traps: traps.map(|(trap, _)| (trap.name.clone(), trap.square)).collect(),
            party,
            tokens: fight.as_ref().map(in_sight).unwrap_or_default(),
            absent: fight.as_ref().map(absent).unwrap_or_default(),
            zones: fight.as_ref().map(|fight| zones(fight, known)).unwrap_or_default(),
        })
    }
}

fn zones(fight: &Fight<'_>, known: &Exploration) -> Vec<Zone> {
    let noticed = fight.zones().filter(|zone| sight::is_noticed(fight, zone));
    let shown = noticed.map(|mut zone| {
        zone.squares.retain(|&square| known.known(square).is_some_and(|terrain| terrain != Terrain::Rock));
        self::zone(fight, zone)
    });
    shown.filter(|zone| !zone.squares.is_empty()).collect()
}

pub(crate) fn zone(fight: &Fight<'_>, zone: ZoneView<'_>) -> Zone {
    let impacts = &fight.power(zone.source, zone.action).action.impacts;
    let damage = impacts.iter().flat_map(|impact| &impact.damage).map(|damage| damage.kind).next();
    let name = rules::base_and_variant(zone.name).0.to_owned();
    Zone { name, is: zone.is, harms: zone.harms, damage, squares: zone.squares }
}

pub(crate) fn tokens(fight: &Fight<'_>, shown: CreatureSet) -> Vec<Token> {
    let mut visible: Vec<CreatureId> = shown.iter().collect();
    let heroes = fight.arena().side(Side::Party) & fight.present();
    visible.sort_by_key(|who| fight.order().iter().position(|other| other == who));
    let token = |id: CreatureId| Token {
        id,
        name: fight.name(id),
        side: fight.side_of(id),
        space: fight.space(id),
        life: fight.life(id),
        hit_points: fight.hit_points(id),
        maximum: fight.maximum(id),
        conditions: fight.actor(id).conditions,
        statuses: fight.statuses(id).map(str::to_owned).collect(),
        form: fight.form_of(id).map(str::to_owned),
        summoned: fight.summoned().contains(id),
        turncoat: fight.compelled().contains(id)
            && !((fight.allies(id) & fight.side(fight.side_of(id).other())) - fight.compelled()).is_empty(),
        veiled: fight.side_of(id) == Side::Monsters
            && fight.present().contains(id)
            && heroes.iter().all(|hero| !fight.sees(hero, id)),
        swallowed_by: fight.swallower(id).map(|swallower| fight.name(swallower)),
    };
    visible.into_iter().map(token).collect()
}
