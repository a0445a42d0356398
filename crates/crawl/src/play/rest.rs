//! Short and long rests.

use combat::Errand;
use rules::Vitals;

use super::{Play, Step};
use crate::{Event, SHORT_RESTS};

impl Play<'_> {
    pub(super) fn short_rest(&mut self, spend_hit_dice: bool) -> Step {
        self.let_time_pass();
        let progress = &mut self.game.progress;
        (progress.short_rests, progress.resting) = (progress.short_rests + 1, true);
        self.events.push(Event::ShortRest { left: SHORT_RESTS - progress.short_rests });
        for hero in 0..self.game.party.heroes.len() {
            let misses_it = !self.game.progress.members[hero].vitals.can_begin_short_rest(self.game.rules());
            self.game.progress.members[hero].missed_rest = misses_it;
            self.pass_hours(hero, 1);
            if misses_it {
                continue;
            }
            while spend_hit_dice && self.game.needs_a_hit_die(hero) {
                self.spend_hit_die(hero)?;
            }
            self.game.progress.members[hero].vitals.short_rest(&self.game.party.heroes[hero].creature);
        }
        Ok(())
    }

    pub(super) fn spend_hit_die(&mut self, hero: usize) -> Step {
        self.hero_errand(hero, |_| Errand::SpendHitDie).map(drop)
    }

    fn pass_hours(&mut self, hero: usize, hours: u8) {
        let (progress, creature) = (&mut self.game.progress, &self.game.party.heroes[hero].creature);
        if progress.members[hero].vitals.pass_hours(creature, hours, || progress.dice.roll(4)) {
            self.events.push(Event::CameRound { hero: self.game.name(hero) });
        }
    }

    /// Waits out the day, and sleeps. Heroes who have earned a level can then gain it.
    pub(super) fn long_rest(&mut self) {
        self.let_time_pass();
        self.game.progress.short_rests = 0;
        for level in self.game.levels.iter_mut().filter(|level| !level.exploration.tried.is_empty()) {
            level.change().tried.clear();
        }
        (0..self.game.party.heroes.len()).for_each(|hero| self.pass_hours(hero, Vitals::WAKING_HOURS));
        self.events.push(Event::LongRest);
        let rules = self.game.rules();
        for hero in 0..self.game.party.heroes.len() {
            if self.game.progress.members[hero].vitals.long_rest(&self.game.party.heroes[hero].creature, rules)
                && self.game.progress.evening.is_none()
            {
                self.earn_levels(hero);
            }
        }
    }
}
