//! What a fight does to the floor around it: doors open, ground is mapped, and other rooms hear it or see it.

use combat::{Choice, CreatureSet, Fight, Side, Square};

use super::Play;
use crate::battle::Battle;
use crate::{Event, sight};

impl Play<'_> {
    /// Lets the neighbours hear a fight, once it is not silent.
    pub(super) fn carry_noise(&mut self, battle: &mut Battle, fight: &Fight<'_>) {
        // Until Stealth is rolled, nobody knows whether it will be silent.
        if !battle.heard && !fight.order().is_empty() && !fight.is_silent() {
            battle.heard = true;
            self.events.push(Event::NoiseCarried);
            self.alert_neighbours(&battle.cast.rooms);
        }
    }

    /// Opens the doors on a path, and maps what a hero sees along it.
    pub(super) fn tread_through(&mut self, battle: &mut Battle, path: &[Square], by_hero: bool) {
        for &square in path {
            if self.open_door(square) {
                battle.cast.forget_arena();
            }
            if by_hero {
                self.look_from(square, self.game.sight_radius());
            }
        }
    }

    /// Opens the doors that anyone stands in, such as the second leaf of a double one.
    pub(super) fn open_doors_underfoot(&mut self, battle: &mut Battle, fight: &Fight<'_>) {
        for square in fight.present().iter().flat_map(|who| fight.space(who).squares()) {
            self.tread_through(battle, &[square], false);
        }
    }

    /// Maps a fight as far as the furthest monster that can be seen, so that nobody stands on unmapped ground.
    pub(super) fn light(&mut self, battle: &Battle, fight: &Fight<'_>) {
        let heroes = (fight.arena().side(Side::Party) & fight.standing()).iter().map(|hero| fight.actor(hero).square);
        let is_on_the_map = heroes.clone().all(|square| self.level().exploration.has_seen(square));
        if is_on_the_map && self.level().is_mapped(&fight.arena().field, battle.cast.focus) {
            return;
        }
        let visible: CreatureSet = fight.present() - sight::unseen(fight);
        let monsters = (visible & fight.arena().side(Side::Monsters)).iter().map(|monster| fight.space(monster));
        for square in heroes {
            let far_sides = monsters.clone().map(|space| space.distance(square.into()) as i16 + space.width);
            self.look_from(square, far_sides.fold(self.game.sight_radius(), i16::max));
        }
        // A creature in sight may be partly round a corner.
        self.level_mut().map_out(visible.iter().flat_map(|creature| fight.space(creature).squares()));
    }

    /// A room that can see a hero, and so joins the fight.
    pub(super) fn watcher(&self, battle: &Battle, fight: &Fight<'_>) -> Option<usize> {
        let heroes = fight.arena().side(Side::Party) & fight.standing();
        heroes.iter().find_map(|hero| self.room_watching(battle, fight, fight.actor(hero).square))
    }

    /// Cuts a hero's move short where a waiting room first sees them, so that its monsters can act.
    pub(super) fn stop_when_seen(&self, battle: &Battle, fight: &Fight<'_>, choice: Choice) -> Choice {
        let who = fight.turn().who;
        let Choice::Move(path) = choice else { return choice };
        if fight.side_of(who) != Side::Party {
            return choice;
        }
        let is_seen = |square| self.room_watching(battle, fight, square).is_some();
        let Some(seen) = path.squares(fight.actor(who).square).position(is_seen) else { return choice };
        let mut shorter = (seen + 1..path.steps().len()).map(|length| Choice::Move(path.truncated(length)));
        shorter.find(|shorter| fight.check(shorter).is_ok()).unwrap_or(choice)
    }

    /// A room goes on waiting if the fight has no places left for it.
    fn room_watching(&self, battle: &Battle, fight: &Fight<'_>, square: Square) -> Option<usize> {
        let (level, places) = (self.level(), fight.places_left());
        level.guarded_rooms().filter(|room| !battle.cast.rooms.contains(room)).find(|&room| {
            level.is_watched_from(room, &fight.arena().field, square)
                && level.floor.rooms[room].stock.as_ref().is_some_and(|stock| stock.placements.len() <= places)
        })
    }
}
