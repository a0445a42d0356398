//! Carrying out a game master's rulings, and keeping the monsters' turns so that they can be overruled.

use std::sync::Arc;

use combat::{CreatureId, CreatureSet, Event as InFight, Fight, Pending, Referee};
use rules::{Condition, Life};

use super::Play;
use crate::battle::Battle;
use crate::permission::require;
use crate::{Event, PlayedTurn, Refusal, Ruling, sight};

/// The next level of exhaustion kills.
const MOST_EXHAUSTION: u8 = 5;

impl Play<'_> {
    /// `creature` is one of the fight's, or between fights a place in the party.
    pub(super) fn rule(&mut self, creature: u8, ruling: Ruling) -> Result<(), Refusal> {
        if self.game.progress.battle.is_none() {
            return self.rule_at_leisure(creature.into(), ruling);
        }
        self.with_fight(|play, battle, fight| {
            let who = fight.everyone().iter().find(|who| who.0 == creature).ok_or(Refusal::NoSuchCreature)?;
            play.rule_in_fight(battle, fight, who, ruling)
        })
    }

    fn rule_in_fight(
        &mut self,
        battle: &mut Battle,
        fight: &mut Fight<'_>,
        who: CreatureId,
        ruling: Ruling,
    ) -> Result<(), Refusal> {
        let (unseen, had, mut log) = (sight::unseen(fight), fight.hit_points(who), Vec::new());
        let ruling = match ruling {
            Ruling::HitPoints(asked) => Ruling::HitPoints(asked.min(fight.maximum(who))),
            other => other,
        };
        let event = Event::Ruled { creature: fight.name(who), ruling, hit_points: had };
        let mut referee = Referee::new(fight, &mut self.game.progress.dice, Some(&mut log));
        match ruling {
            Ruling::HitPoints(hit_points) => referee.rule_hit_points(who, hit_points)?,
            Ruling::Condition(condition) => referee.rule_condition(who, condition)?,
            Ruling::Relief(condition) => referee.rule_relief(who, condition)?,
            Ruling::TakeOver | Ruling::HandBack => {
                require(!referee.fight().is_hero(who), Refusal::NotAMonster)?;
                let takes = ruling == Ruling::TakeOver;
                require(battle.reins.taken.contains(who) != takes, combat::Refusal::Pointless.into())?;
                battle.reins.taken.set(who, takes);
                battle.reins.overruled.take_if(|(overruled, _)| *overruled == who);
            }
        }
        let repeats_the_ruling = |first: &InFight| {
            matches!(first, InFight::StatusGained { .. } | InFight::KnockedProne { .. } | InFight::Invoked { .. })
                && matches!(ruling, Ruling::Condition(_))
        };
        let skipped = usize::from(log.first().is_some_and(repeats_the_ruling));
        // A monster that the party has never placed gives nothing away by dying, or by rising.
        let unplaced = (fight.everyone() - fight.side(combat::Side::Party) - battle.seen) & CreatureSet::only(who);
        let unseen = unseen | unplaced | battle.cast.strangers(fight);
        for event in [event].into_iter().chain(log.into_iter().skip(skipped).map(Event::Combat)) {
            self.record(event, fight, unseen);
        }
        Ok(())
    }

    /// With no turns there are no death saves, and no condition lasts but exhaustion.
    fn rule_at_leisure(&mut self, hero: usize, mut ruling: Ruling) -> Result<(), Refusal> {
        let before = self.game.member(hero)?.vitals;
        let (creature, mut vitals) = (&self.game.party.heroes[hero].creature, before);
        match &mut ruling {
            Ruling::HitPoints(asked) => {
                *asked = vitals.maximum(creature).min(*asked);
                require(*asked != before.hit_points, combat::Refusal::Pointless.into())?;
                let life = if *asked == 0 { Life::Stable } else { Life::Up };
                (vitals.hit_points, vitals.life, vitals.hours_out) = (*asked, life, 0);
            }
            Ruling::Condition(Condition::Exhaustion) => {
                require(vitals.exhaustion < MOST_EXHAUSTION, combat::Refusal::Pointless.into())?;
                vitals.exhaust(self.game.rules());
            }
            Ruling::Relief(Condition::Exhaustion) => vitals.exhaustion = vitals.exhaustion.saturating_sub(1),
            _ => return Err(Refusal::OnlyInAFight),
        }
        require(vitals != before, combat::Refusal::Pointless.into())?;
        vitals.hit_points = vitals.hit_points.min(vitals.maximum(creature).max(1));
        let member = &mut self.game.progress.members[hero];
        (member.vitals, member.just_died) = (vitals, member.just_died && vitals.life == Life::Dead);
        require(self.game.awake().next().is_some(), Refusal::NobodyAwake)?;
        self.events.push(Event::Ruled { creature: self.game.name(hero), ruling, hit_points: before.hit_points });
        Ok(())
    }

    /// Hands a monster's turn to the game master, if it is the one that this replay is for.
    pub(super) fn stop_if_overruled(&mut self, battle: &mut Battle, fight: &Fight<'_>) {
        let is_due = |&mut (who, start): &mut _| (fight.pending(), self.events.len()) == (Pending::Turn(who), start);
        if let Some((who, _)) = self.overruling.take_if(is_due) {
            battle.reins.overruled = Some((who, fight.round()));
        }
    }

    /// Returns whether a monster is about to play a step of its own turn, for which a record is then open.
    pub(super) fn open_record(&mut self, fight: &Fight<'_>) -> bool {
        let Pending::Turn(who) = fight.pending() else { return false };
        if !self.is_watched() || self.game.progress.retreating || fight.is_hero(who) || fight.compelled().contains(who)
        {
            return false;
        }
        let (played, round) = (&mut self.game.progress.played, fight.round());
        if played.last().is_none_or(|last| (last.who, last.round) != (who, round)) {
            played.retain(|turn| turn.who != who);
            let (name, start) = (fight.name(who), self.events.len());
            played.push(Arc::new(PlayedTurn { who, name, round, events: Vec::new(), start, origin: None }));
        }
        true
    }

    /// Adds to the open record what has happened since there were this many events, up to the next turn.
    pub(super) fn extend_record(&mut self, since: usize) {
        let is_own = |event: &&Event| {
            !matches!(event, Event::Combat(InFight::TurnStarted { .. } | InFight::RoundStarted { .. }))
        };
        if let Some(turn) = self.game.progress.played.last_mut() {
            Arc::make_mut(turn).events.extend(self.events[since..].iter().take_while(is_own).cloned());
        }
    }
}
