//! Rolls between fights. The fight engine makes them, so that there is one set of rules.

use std::sync::Arc;

use combat::{
    ActionId, Aim, Arena, Combatant, CreatureId, CreatureSet, Entrant, Errand, Fight, Grade, Pending, Referee, Rematch,
    Sheet, Side, Stance,
};
use rules::{Ability, Action, Challenge, Creature, Skill, Vitals};

use super::{Play, Step, Stop};
use crate::battle::Cast;
use crate::{Event, Refusal, Seat};

impl Play<'_> {
    /// The hero on their feet who is best at a skill, or else the strongest. Of equals, the first.
    pub(super) fn best_at(&self, skill: Option<Skill>) -> usize {
        let bonus = |hero: &usize| {
            let creature = &self.game.party.heroes[*hero].creature;
            skill.map_or(creature.modifier(Ability::Strength), |skill| creature.skill_bonus(skill))
        };
        self.game.awake().rev().max_by_key(bonus).unwrap_or(0)
    }

    /// The hero on their feet with the highest passive Perception, and that score.
    pub(super) fn most_watchful(&self) -> Result<Option<(usize, i16)>, Refusal> {
        let cast = Cast::of_party(&self.game, self.square());
        let entrants = self.line_up(&cast, Stance::Ordinary, &[]);
        let party = Rematch::new(cast.arena(&self.game, self.level())?, &entrants, Grade::default());
        let score = |hero: usize| Some((hero, party.fight().passive_perception(cast.id_of(hero)?)));
        Ok(self.game.awake().rev().filter_map(score).max_by_key(|&(_, score)| score))
    }

    /// Has a hero make a check, and returns its total. The DC is left out where it would give something away.
    pub(super) fn check(&mut self, hero: usize, skill: Option<Skill>, dc: Option<u8>) -> Step<i16> {
        self.hero_errand(hero, |_| Errand::Check { skill, dc: dc.map(u16::from) })
    }

    pub(super) fn passes(&mut self, hero: usize, skill: Option<Skill>, dc: u8) -> Step<bool> {
        Ok(self.check(hero, skill, Some(dc))? >= dc.into())
    }

    pub(super) fn use_remedy(&mut self, hero: usize, action: ActionId, target: usize) -> Step {
        let members = &self.game.progress.members;
        let power = self
            .game
            .remedies(hero)
            .into_iter()
            .find(|power| power.id == action)
            .ok_or(combat::Refusal::NoSuchAction)?;
        let gains =
            |other: usize| self.game.check_patient(hero, &power, other).is_ok() && self.game.would_help(&power, other);
        let mut others: Vec<usize> = (0..members.len()).filter(|&other| other != target && gains(other)).collect();
        others.sort_by_key(|&other| members[other].vitals.hit_points);

        self.hero_errand(hero, |cast| {
            let aim = match power.action.target {
                rules::Target::Creatures { count, .. } => {
                    let patients = [target].into_iter().chain(others).filter_map(|patient| cast.id_of(patient));
                    Aim::Creatures(patients.take(count.into()).collect())
                }
                _ => Aim::Here,
            };
            Errand::Use { action, aim }
        })?;
        Ok(())
    }

    pub(super) fn hero_errand(&mut self, hero: usize, errand: impl FnOnce(&Cast) -> Errand) -> Step<i16> {
        let cast = Cast::of_party(&self.game, self.square());
        let who = cast.id_of(hero).ok_or_else(|| Refusal::Unable(self.game.name(hero)))?;
        let arena = Arc::clone(cast.arena(&self.game, self.level())?);
        let entrants = self.line_up(&cast, Stance::Ordinary, &[]);
        self.errand(&cast, &arena, &entrants, who, errand(&cast))
    }

    /// Lets a trap loose on a hero.
    pub(super) fn unleash(&mut self, action: &Action, hero: usize) -> Step {
        let cast = Cast::of_party(&self.game, self.square());
        let victim = cast.id_of(hero).ok_or(Refusal::NoSuchHero)?;
        let trap = Creature {
            name: action.name.clone(),
            challenge: Some(Challenge::default()),
            armor_class: 10,
            hit_points: 1,
            actions: vec![action.clone()],
            ..Creature::default()
        };
        let mut entrants = self.line_up(&cast, Stance::Ordinary, &[]);
        entrants.push(Entrant {
            vitals: Vitals::fresh(&trap),
            square: entrants[victim.index()].square,
            stance: Stance::Absent,
        });
        let mut arena = Arena::clone(cast.arena(&self.game, self.level())?);
        let who = arena.add(Combatant {
            name: trap.name.clone(),
            side: Side::Monsters,
            sheet: Arc::new(Sheet::new(trap)?),
        })?;
        self.errand(&cast, &arena, &entrants, who, Errand::Use { action: ActionId(0), aim: Aim::at(victim) })?;
        Ok(())
    }

    /// Runs an errand to its end. The autopilot takes any reactions, and tends anyone who is left dying.
    fn errand(
        &mut self,
        cast: &Cast,
        arena: &Arena,
        entrants: &[Entrant],
        who: CreatureId,
        errand: Errand,
    ) -> Step<i16> {
        let (mut fight, mut log) = (Fight::new(arena), Vec::new());
        fight.set_purse(self.game.progress.gold);
        fight.set_typists(cast.seated(&self.game, |seat| seat == Seat::PlayerWithDice));
        let watched_log = self.is_watched().then_some(&mut log);
        let mut referee = Referee::new(&mut fight, &mut self.game.progress.dice, watched_log);
        referee.run_errand(entrants, who, errand);
        while referee.play_until(CreatureSet::EMPTY).is_none() {
            let Pending::Roll(request) = referee.fight().pending() else { break };
            let faces = self.typed.next().ok_or(Stop::Awaiting { hero: cast.heroes[request.who.index()], request })?;
            referee.type_roll(faces)?;
        }
        log.retain(|event| !matches!(event, combat::Event::FightEnded { .. }));
        self.events.extend(log.into_iter().map(Event::Combat));
        self.take_back_vitals(cast, &fight);
        if self.game.awake().next().is_none() {
            self.wipe()?;
        }
        Ok(fight.last_check())
    }

    pub(super) fn take_back_vitals(&mut self, cast: &Cast, fight: &Fight<'_>) {
        self.game.progress.gold = fight.purse().unwrap_or(self.game.progress.gold);
        for (&hero, id) in cast.heroes.iter().zip(0..) {
            self.game.progress.members[hero].settle(&self.game.party.heroes[hero], fight.actor(CreatureId(id)).vitals);
        }
    }
}
