//! Who may bring a character of their own to the table, and in whose place.

use rules::{Hero, same_name};

use super::{Player, Problem, Sitting};
use crate::service::ImportedCharacter;

impl Sitting<'_> {
    /// Gives the hero's place in the party. A guest can replace only an imported hero that nobody else plays.
    pub fn welcome(&mut self, player: Player, hero: Hero) -> Result<(usize, ImportedCharacter), Problem> {
        if self.session.learner().is_some() {
            return Err(Problem::conflict("a lesson has heroes of its own", "bring yours to a campaign"));
        }
        let name = hero.name().to_owned();
        let place_of = |sitting: &Self| sitting.game().party.heroes.iter().position(|own| same_name(own.name(), &name));
        let is_anothers = place_of(self).and_then(|place| self.now.claims[place]).is_some_and(|owner| owner != player);
        let party = &self.game().party;
        let is_the_hosts =
            party.company().iter().any(|(own, _)| same_name(own.name(), &name) && own.spec.imported.is_none());
        if player != Player::Host && (is_anothers || (is_the_hosts && !party.stand_ins)) {
            let error = format!("the party has a hero called {name}, who is not yours");
            return Err(Problem::forbidden(error, "rename your character, or ask the host to import it"));
        }
        let character = self.service.bring_hero(self.session.campaign(), hero)?;
        self.catch_up()?;
        let place = place_of(self).ok_or_else(super::moved_on)?;
        if player != Player::Host {
            // The hero is saved by now, so the claim holds even if it cannot be stored yet.
            (self.now.claims[place], self.arrears.claims) = (Some(player), true);
            self.settle_arrears();
            self.publish();
        }
        Ok((place, character))
    }
}
