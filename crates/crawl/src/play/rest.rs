//! Rests, levels and shopping.

use std::sync::Arc;

use combat::Errand;
use rules::{Life, Vitals, level_for_xp};

use super::{Play, Step};
use crate::{Event, POTION_PRICE, SHORT_RESTS};

impl Play<'_> {
    pub(super) fn short_rest(&mut self, spend_hit_dice: bool) -> Step {
        self.let_time_pass();
        let progress = &mut self.game.progress;
        (progress.short_rests, progress.resting) = (progress.short_rests + 1, true);
        self.events.push(Event::ShortRest { left: SHORT_RESTS - progress.short_rests });
        for hero in 0..self.game.party.heroes.len() {
            self.come_round(hero);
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

    /// A fallen hero regains 1 hit point in the course of any rest.
    fn come_round(&mut self, hero: usize) {
        let vitals = &mut self.game.progress.members[hero].vitals;
        if vitals.life != Life::Up && vitals.heal(&self.game.party.heroes[hero].creature, 1) > 0 {
            self.events.push(Event::CameRound { hero: self.game.name(hero) });
        }
    }

    /// Ends the day. Heroes who have earned a level gain it, and the party's profile follows.
    pub(super) fn long_rest(&mut self) {
        self.let_time_pass();
        self.game.progress.short_rests = 0;
        for level in self.game.levels.iter_mut().filter(|level| !level.exploration.tried.is_empty()) {
            level.change().tried.clear();
        }
        (0..self.game.party.heroes.len()).for_each(|hero| self.come_round(hero));
        self.events.push(Event::LongRest);
        for hero in 0..self.game.party.heroes.len() {
            if self.game.progress.members[hero].vitals.long_rest(&self.game.party.heroes[hero].creature)
                && self.game.progress.evening.is_none()
            {
                self.level_up(hero);
            }
        }
    }

    fn level_up(&mut self, index: usize) {
        while !self.game.party.stand_ins
            && self.game.party.heroes[index].level < level_for_xp(self.game.progress.members[index].xp)
        {
            // Experience past the highest level that heroes reach is kept.
            let Ok(hero) = self.game.party.heroes[index].levelled_up() else { return };
            let (level, vitals) = (hero.level, &mut self.game.progress.members[index].vitals);
            *vitals = Vitals {
                hit_dice_spent: vitals.hit_dice_spent,
                exhaustion: vitals.exhaustion,
                ..Vitals::fresh(&hero.creature)
            };
            Arc::make_mut(&mut self.game.party).replace_hero(index, hero);
            self.events.push(Event::LevelGained { hero: self.game.name(index), level });
        }
    }

    pub(super) fn buy_potion(&mut self, hero: usize) {
        let progress = &mut self.game.progress;
        progress.gold -= POTION_PRICE;
        progress.members[hero].potions += 1;
        self.events.push(Event::PotionBought {
            hero: self.game.name(hero),
            price: POTION_PRICE,
            gold: self.game.progress.gold,
        });
    }
}
