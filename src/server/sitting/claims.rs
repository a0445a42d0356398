//! Who plays whom at a table, and so who may give which order.

use store::Claim;
use table::{Descent, HeroPanel, Order, Screen};

use super::{Player, Problem, Sitting};
use crate::server::backstage::for_the_host;

impl Sitting<'_> {
    /// Takes a hero, or lets one go. The host can do either whoever has the hero.
    pub fn claim(&mut self, player: Player, hero: usize, claim: bool) -> Result<(), Problem> {
        if self.owner(hero)?.is_some_and(|owner| owner != player) && player != Player::Host {
            let error = format!("someone else is playing {}", self.now.screen.heroes[hero].name);
            return Err(Problem::forbidden(error, "choose another hero, or ask the host to free this one"));
        }
        let mut claims = self.now.claims.clone();
        claims[hero] = claim.then_some(player);
        self.store_claims(&claims)?;
        self.now.claims = claims;
        self.publish();
        Ok(())
    }

    /// Takes up the claims from when the table was last open, but for those of guests who cannot come.
    pub(super) fn recall_claims(&mut self, admits_guests: bool) -> Result<(), Problem> {
        let mut stored = self.session.claims()?;
        stored.retain(|claim| admits_guests || claim.guest.is_none());
        let player = |claim: &Claim| claim.guest.map_or(Player::Host, Player::Guest);
        let owner = |hero: &HeroPanel| stored.iter().find(|claim| claim.hero == hero.name).map(player);
        self.now.claims = self.now.screen.heroes.iter().map(owner).collect();
        self.learners = stored.iter().filter_map(|claim| Some((player(claim), claim.learner?))).collect();
        Ok(())
    }

    /// When heroes have left or joined, the others' players keep their own. One who takes another's place in a party
    /// of the same size takes their player too. In a lesson, players keep their places whoever is there.
    pub(super) fn follow_party(&mut self, before: &Screen) {
        let (old, new) = (&before.heroes, &self.now.screen.heroes);
        if old.iter().map(|hero| &hero.name).eq(new.iter().map(|hero| &hero.name)) {
            return;
        }
        let place_in = |party: &[HeroPanel], hero: &HeroPanel| party.iter().position(|own| own.name == hero.name);
        let is_vacant = |&place: &usize| old.len() == new.len() && place_in(new, &old[place]).is_none();
        let former_place = |(place, hero)| match self.session.learner() {
            Some(_) => Some(place),
            None => place_in(old, hero).or_else(|| Some(place).filter(is_vacant)),
        };
        self.now.claims = new.iter().enumerate().map(|hero| *self.now.claims.get(former_place(hero)?)?).collect();
        self.arrears.claims = true;
    }

    pub(super) fn require_right(&self, player: Player, order: &Order) -> Result<(), Problem> {
        if player == Player::Host {
            return Ok(());
        }
        if order.is_game_masters(self.game()) {
            return Err(for_the_host());
        }
        if let Order::GoDown(Descent { dungeon: Some(dungeon), .. }) = order
            && !self.now.signboard.blueprints.contains(dungeon)
        {
            return Err(Problem::forbidden("only the host can choose that dungeon", "choose a built-in one"));
        }
        for victim in order.victims(self.game()) {
            if self.owner(victim)? != Some(player) {
                let error = format!("{} is not your hero to harm", self.now.screen.heroes[victim].name);
                return Err(Problem::forbidden(error, "ask their player or the host to do it"));
            }
        }
        match order.hero(self.game()) {
            Some(hero) if self.owner(hero)? != Some(player) => {
                let error = format!("{} is not your hero", self.now.screen.heroes[hero].name);
                Err(Problem::forbidden(error, "claim the hero, or wait for their player"))
            }
            _ => Ok(()),
        }
    }

    fn owner(&self, hero: usize) -> Result<Option<Player>, Problem> {
        let fix = || format!("give a place in the party, from 0 to {}", self.now.claims.len() - 1);
        self.now.claims.get(hero).copied().ok_or_else(|| Problem::invalid("the party has no such hero", fix()))
    }

    pub(super) fn store_claims(&self, claims: &[Option<Player>]) -> Result<(), Problem> {
        let stored = self.now.screen.heroes.iter().zip(claims).filter_map(|(hero, &owner)| {
            Some(Claim { hero: hero.name.clone(), guest: owner?.guest(), learner: self.learners.get(&owner?).copied() })
        });
        Ok(self.session.set_claims(&stored.collect::<Vec<_>>())?)
    }
}
