//! Bringing the party and the monsters of a room into a fight.

use std::sync::Arc;

use combat::{CreatureId, Entrant, Fight, Rectangle, Referee, Square, Stance, gather};
use dungeon::Origin;
use rules::{Size, Vitals};

use super::Play;
use crate::battle::{Battle, Cast};
use crate::{Event, PlacedMonster, Refusal, Seat, StockRoll, sight};

/// How far inside a fight's map a monster from beyond it is put, in squares, so that a crowd of them stays on it.
const ELBOW_ROOM: i16 = 8;

impl Play<'_> {
    pub(super) fn start_fight(&mut self, room: usize) -> Result<(), Refusal> {
        self.let_time_pass();
        self.holds_still = true;
        self.game.progress.played.clear();
        let mut cast = Cast::of_party(&self.game, self.square());
        cast.rooms.push(room);
        cast.sightings = (self.is_watched() && !self.game.progress.staged).then(Vec::new);
        let arena = Arc::clone(cast.arena(&self.game, self.level())?);
        let monsters = self.rouse(room, arena.field.window(), &[Rectangle::from(self.square())]);
        let taken: Vec<Rectangle> = monsters.iter().map(|&(space, _)| space).collect();
        // Alerted monsters cannot be surprised, so there is nothing to roll Stealth for.
        let sneaks = self.game.progress.sneaking && !self.level().exploration.rooms[room].alerted;
        let stance = if sneaks { Stance::Sneaking } else { Stance::Ordinary };
        let mut entrants = self.line_up(&cast, stance, &taken);
        let first = entrants.len();
        entrants.extend(monsters.iter().map(|&(_, entrant)| entrant));

        let mut fight = Fight::new(&arena);
        fight.set_typists(cast.seated(&self.game, |seat| seat == Seat::PlayerWithDice));
        fight.set_grade(self.game.progress.grade.unwrap_or(self.sources.settings.grade));
        fight.set_purse(self.game.progress.gold);
        fight.set_fleeing(self.game.progress.retreating);
        self.enter_room(room);
        self.admit(&mut cast, &mut fight, room, &entrants, first);
        self.game.progress.battle = Some(Battle::new(cast, fight.into_state()));
        Ok(())
    }

    /// Brings in a room that has seen a hero.
    pub(super) fn reinforce(&mut self, battle: &mut Battle, room: usize) -> Result<(), Refusal> {
        let before = Arc::clone(battle.cast.arena(&self.game, self.level())?);
        let fight = battle.fight(&before);
        let taken: Vec<Rectangle> = fight.present().iter().map(|who| fight.space(who)).collect();
        let entrants: Vec<Entrant> =
            self.rouse(room, before.field.window(), &taken).into_iter().map(|(_, entrant)| entrant).collect();
        battle.cast.rooms.push(room);
        battle.cast.forget_arena();
        let arena = Arc::clone(battle.cast.arena(&self.game, self.level())?);
        let mut fight = battle.fight(&arena);
        self.admit(&mut battle.cast, &mut fight, room, &entrants, 0);
        battle.state = fight.into_state();
        if battle.heard {
            self.alert_neighbours(&battle.cast.rooms);
        }
        Ok(())
    }

    /// Has entrants join a fight. The first `heroes` of them are not the room's monsters.
    fn admit(&mut self, cast: &mut Cast, fight: &mut Fight<'_>, room: usize, entrants: &[Entrant], heroes: usize) {
        if !self.is_watched() {
            return Referee::new(fight, &mut self.game.progress.dice, None).join(entrants);
        }
        let (arrival, mut log) = (
            self.arrival(room, fight, (fight.everyone() - fight.summoned()).len() + heroes, &entrants[heroes..]),
            Vec::new(),
        );
        Referee::new(fight, &mut self.game.progress.dice, Some(&mut log)).join(entrants);
        let (renamings, since) = (self.number_strangers(cast, fight), self.events.len());
        let unseen = sight::unseen(fight) | cast.strangers(fight);
        arrival
            .into_iter()
            .chain(log.into_iter().map(Event::Combat))
            .for_each(|event| self.record(event, fight, unseen));
        self.rename_since(since, &renamings);
    }

    /// The heroes spread from the party's square to the nearest free ones. The first in marching order stands closest
    /// to the `monsters`, and the fallen furthest. When the autopilot has every hero, it marches the sturdiest first.
    pub(super) fn line_up(&self, cast: &Cast, stance: Stance, monsters: &[Rectangle]) -> Vec<Entrant> {
        let (members, mut taken) = (&self.game.progress.members, monsters.to_vec());
        let largest =
            cast.heroes.iter().map(|&hero| self.game.party.heroes[hero].creature.size).max().unwrap_or_default();
        let mut spaces: Vec<Rectangle> =
            cast.heroes.iter().map(|_| self.make_room(cast.focus, largest, monsters, &mut taken)).collect();
        spaces.sort_by_key(|space| monsters.iter().map(|monster| u32::from(monster.distance(*space))).sum::<u32>());
        let mut order: Vec<usize> = (0..cast.heroes.len()).collect();
        if members.iter().all(|member| member.seat == Seat::Autopilot) {
            order.sort_by_key(|&place| std::cmp::Reverse(self.game.sturdiness(cast.heroes[place])));
        }
        order.sort_by_key(|&place| !members[cast.heroes[place]].is_up());
        let entrant = |(place, &hero): (usize, &usize)| {
            let rank = order.iter().position(|&own| own == place).unwrap_or(place);
            Entrant { vitals: members[hero].vitals, square: spaces[rank].corner(), stance }
        };
        cast.heroes.iter().enumerate().map(entrant).collect()
    }

    /// A room's monsters where they wait, or as near as they can be if someone stands there.
    fn rouse(&self, room: usize, window: Rectangle, taken: &[Rectangle]) -> Vec<(Rectangle, Entrant)> {
        let level = self.level();
        let stance = if level.exploration.rooms[room].alerted { Stance::Alerted } else { Stance::Ordinary };
        let mut taken = taken.to_vec();
        let monsters = level.floor.rooms[room].stock.iter().flat_map(|stock| stock.monsters());
        let roused = monsters.map(|(monster, square)| {
            // In a hall that is longer than a fight's map, the furthest come forward onto it.
            let placed = Rectangle::at(square, monster.creature.size.squares().into());
            let nearer = || level.floor.rooms[room].bounds.nearest(window.grown(-ELBOW_ROOM).nearest(square));
            let square = if window.union(placed) == window { square } else { nearer() };
            let space = self.make_room(square, monster.creature.size, &[], &mut taken);
            (space, Entrant { vitals: Vitals::fresh(&monster.creature), square: space.corner(), stance })
        });
        roused.collect()
    }

    /// Takes the nearest free space, which is beyond a foe only if there is none short of them.
    fn make_room(&self, near: Square, size: Size, foes: &[Rectangle], taken: &mut Vec<Rectangle>) -> Rectangle {
        let short_of = |foes| gather(&self.level().exploration.map, near, size, foes, taken);
        let corner = short_of(foes).or_else(|| short_of(&[])).unwrap_or(near);
        let space = Rectangle::at(corner, size.squares().into());
        taken.push(space);
        space
    }

    /// The event that brings in a room's monsters, whose ids start at `first`, with the dice that chose and placed them.
    fn arrival(&self, index: usize, fight: &Fight<'_>, first: usize, entrants: &[Entrant]) -> Option<Event> {
        let level = self.level();
        let (here, alerted) = (&level.floor.rooms[index], level.exploration.rooms[index].alerted);
        let stock = here.stock.as_ref()?;
        let placed =
            entrants.iter().zip(&stock.placements).zip(first..).map(|((entrant, placement), id)| PlacedMonster {
                name: fight.arena().combatant(CreatureId(id as u8)).name.clone(),
                square: entrant.square,
                rolls: placement.rolls,
            });
        let roll = match (&stock.origin, &level.floor.encounter_table) {
            (Origin::Table(roll), Some(table)) => {
                table.rows.0.get(roll.row).map(|row| StockRoll { row: row.to_string(), roll: roll.clone() })
            }
            _ => None,
        };
        let (room, name, monsters) = (here.id.clone(), here.name.clone(), placed.collect());
        Some(match fight.everyone().is_empty() {
            true => Event::FightStarted { room, name, alerted, monsters, roll },
            false => Event::RoomJoined { room, name, alerted, monsters, roll },
        })
    }
}
