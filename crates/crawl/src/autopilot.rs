//! What the party does between fights when no player is choosing.

use crate::level::TrapState;
use crate::permission::require;
use crate::{Command, Game, Level, POTION_PRICE, Refusal};

/// The potions that the autopilot buys for each hero.
const POTIONS_WANTED: u8 = 2;

impl Game {
    /// What the autopilot would do next, between fights or in town.
    pub fn suggestion(&self) -> Result<Command, Refusal> {
        require(self.progress.battle.is_none(), Refusal::InFight)?;
        require(!self.is_finished(), Refusal::Finished)?;
        require(!self.has_given_up(), Refusal::GivenUp)?;
        Ok(match self.level() {
            None => self.chore().or_else(|| self.shop()).unwrap_or(Command::Descend),
            Some(level) if level.exploration.cleared => self.move_on(level),
            Some(level) => self.recover().or_else(|| self.press_on(level)).unwrap_or(Command::Retreat),
        })
    }

    fn shop(&self) -> Option<Command> {
        self.allowed(Command::BuyPotion(self.short_of_potions()?))
    }

    /// The hero with the fewest potions, if they want more and the party could pay for one.
    fn short_of_potions(&self) -> Option<usize> {
        let progress = &self.progress;
        let hero = (0..progress.members.len()).min_by_key(|&hero| progress.members[hero].potions)?;
        (progress.members[hero].potions < POTIONS_WANTED && progress.gold >= POTION_PRICE).then_some(hero)
    }

    fn allowed(&self, command: Command) -> Option<Command> {
        self.check(&command).is_ok().then_some(command)
    }

    /// On a cleared floor: to town if anyone needs replacing or potions can be bought, and otherwise sleep and go down.
    fn move_on(&self, level: &Level) -> Command {
        let progress = &self.progress;
        if let Some(first) = self.revive().or_else(|| self.chore()) {
            return first;
        }
        let rested = self.party.heroes.iter().zip(&progress.members).all(|(hero, member)| {
            // A long rest gives back half of the hit dice, so it may take two.
            member.vitals
                == rules::Vitals { hours_rested: member.vitals.hours_rested, ..rules::Vitals::fresh(&hero.creature) }
                && (self.party.stand_ins || hero.level >= rules::level_for_xp(member.xp))
        });
        if progress.members.iter().any(crate::Member::is_dead) || self.short_of_potions().is_some() {
            Command::Retreat
        } else if !rested || progress.short_rests > 0 {
            Command::LongRest
        } else {
            self.allowed(Command::Descend).or_else(|| self.press_on(level)).unwrap_or(Command::Retreat)
        }
    }

    /// Explores, dealing with a known trap that is in the way. Locks, and then force, are tried once nothing else is left.
    fn press_on(&self, level: &Level) -> Option<Command> {
        if !self.progress.sneaking {
            return Some(Command::Sneak(true));
        }
        let Ok(route) = self.route_onward() else {
            return self.allowed(Command::PickLock(None)).or_else(|| self.force_a_door(level));
        };
        let mut traps = route.into_iter().filter(|&square| level.trap_at(square, TrapState::Known).is_some());
        traps.find_map(|trap| self.allowed(Command::Disarm(Some(trap)))).or(Some(Command::Explore))
    }

    /// A drawn map can have monsters behind a stuck door. It may be tried without end, so someone must have a chance.
    fn force_a_door(&self, level: &Level) -> Option<Command> {
        let dcs = level.floor.door_dcs;
        let best_roll =
            |hero: usize| 20 + i16::from(self.party.heroes[hero].creature.modifier(rules::Ability::Strength));
        let has_a_chance = self.awake().any(|hero| best_roll(hero) >= dcs.force.max(dcs.break_down).into());
        self.allowed(Command::Force(None)).filter(|_| has_a_chance && !level.exploration.cleared)
    }
}
