//! What players make up, because there is no game master to ask.

use combat::{ActionId, Aim, Choice, Errand, Pending};
use rules::{Action, Property, same_name};

use super::{Play, Step};
use crate::member::Improvisation;
use crate::permission::require;
use crate::{Event, LONGEST_REMARK, Refusal};

/// For one hero: the buttons kept, and everything made up in the course of one fight.
const MOST_KEPT: usize = 20;
const MOST_IN_A_FIGHT: usize = 100;

impl Play<'_> {
    /// The action joins the hero's sheet, so the engine plays it like any other. Between fights, `aim` gives places in
    /// the party.
    pub(super) fn improvise(&mut self, hero: usize, mut action: Action, aim: Aim, keep: bool) -> Step {
        action.properties |= Property::Improvised;
        if keep {
            self.forget(hero, &action.name);
        }
        let (rules, member) = (self.game.rules(), &mut self.game.progress.members[hero]);
        member.improvised.push(Improvisation { action, kept: keep });
        require(
            member.buttons().count() <= MOST_KEPT && member.improvised.len() <= MOST_IN_A_FIGHT,
            Refusal::TooInventive,
        )?;
        let sheet = member.sheet(&self.game.party.heroes[hero], rules)?;
        require(
            sheet.creature.counters().len()
                == self.game.party.heroes[hero].creature.counters().len()
                    + member.at_hand(&self.game.party.heroes[hero]).count(),
            combat::Refusal::NoUses.into(),
        )?;
        let action = ActionId(sheet.powers().len() as u16 - 1);

        if let Some(battle) = &mut self.game.progress.battle {
            battle.cast.forget_arena();
            let is_their_turn = battle.cast.id_of(hero).map(Pending::Turn) == Some(battle.state.pending());
            require(is_their_turn, combat::Refusal::NotNow.into())?;
            return Ok(self.choose(Choice::Use { action, aim })?);
        }
        sheet.check_supply(&self.game.progress.members[hero].vitals, sheet.power(action))?;
        let Aim::Creatures(targets) = aim else { return Err(combat::Refusal::WrongAim.into()) };
        let is_alive =
            |target: &combat::CreatureId| self.game.member(target.index()).is_ok_and(|member| !member.is_dead());
        require(targets.as_slice().iter().all(is_alive), combat::Refusal::WrongTarget.into())?;
        self.hero_errand(hero, |cast| {
            let aim =
                Aim::Creatures(targets.as_slice().iter().filter_map(|target| cast.id_of(target.index())).collect());
            Errand::Use { action, aim }
        })
        .map(drop)
    }

    /// A button stays on the sheet until any fight is over, since the fight refers to actions by their place there.
    pub(super) fn forget(&mut self, hero: usize, name: &str) {
        let improvised = self.game.progress.members[hero].improvised.iter_mut();
        improvised.filter(|own| same_name(&own.action.name, name)).for_each(|own| own.kept = false);
    }

    pub(super) fn say(&mut self, hero: usize, text: &str) -> Result<(), Refusal> {
        let text = text.trim().to_owned();
        require((1..=LONGEST_REMARK).contains(&text.chars().count()), Refusal::Remark)?;
        self.events.push(Event::Said { hero: self.game.name(hero), text });
        Ok(())
    }
}
