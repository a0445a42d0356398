//! A hero's expected damage per round, over an adventuring day.

use std::iter;

use rules::{Action, Cost, Creature, Effect, Modifier, Property, Recovery, Trigger};

use crate::odds;
use crate::strike::Strike;
use crate::typical::{TYPICAL, TypicalMonster};

/// What a hero does every round for nothing, plus the best uses of what runs out, spread over the day.
pub(crate) fn expected_dpr(hero: &Creature, foe: TypicalMonster) -> f64 {
    let routine = Routine::best(hero, foe);
    let limited = Strike::all(hero).filter(|strike| !strike.is_at_will() || strike.action.grants.is_some());
    let mut gains: Vec<_> = limited.map(|strike| (strike.action, routine.gain_from(hero, strike, foe))).collect();
    gains.sort_by(|(_, a), (_, b)| b.total_cmp(a));

    let mut supplies = Supplies::for_a_day(hero);
    let worthwhile = gains.into_iter().take_while(|&(_, gain)| gain > 0.0);
    routine.turn + worthwhile.map(|(action, gain)| gain * supplies.spend_on(action)).sum::<f64>() / rounds_per_day()
}

fn rounds_per_day() -> f64 {
    TYPICAL.day.fights * TYPICAL.day.rounds_per_fight
}

/// The expected damage of a turn that spends nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Routine {
    pub turn: f64,
    /// What a second action would add.
    action: f64,
    /// What would be lost with the bonus action.
    bonus_action: f64,
}

impl Routine {
    /// Each at-will action, with the turn that is built on it.
    pub fn all(hero: &Creature, foe: TypicalMonster) -> impl Iterator<Item = (Strike<'_>, Self)> {
        let at_will = Strike::all(hero).filter(|strike| strike.is_at_will());
        let mains = at_will.filter(|strike| matches!(strike.action.cost, Cost::Attack | Cost::Action));
        mains.map(move |main| (main, Self::built_on(hero, main, foe)))
    }

    fn best(hero: &Creature, foe: TypicalMonster) -> Self {
        Self::all(hero, foe).map(|(_, routine)| routine).max_by(|a, b| a.turn.total_cmp(&b.turn)).unwrap_or_default()
    }

    fn built_on(hero: &Creature, main: Strike<'_>, foe: TypicalMonster) -> Self {
        let times = if main.action.cost == Cost::Attack { 1 + hero.extra_attacks } else { 1 };
        let can_follow = |bonus: &Strike<'_>| {
            let paired = !bonus.action.properties.contains(Property::OffHand)
                || main.action.properties.contains(Property::Light)
                    && main.action.attack.is_some_and(|own| own.reach.is_some());
            bonus.is_at_will() && bonus.action.cost == Cost::BonusAction && paired
        };
        let turn_with = |bonus: Option<Strike<'_>>| {
            let strikes = iter::repeat_n(main, times.into()).chain(bonus);
            let attacks = strikes.clone().filter(|strike| strike.action.attack.is_some());
            let any_hit = odds::at_least_once(attacks.map(|strike| strike.chance_to_hit(foe)));
            strikes.map(|strike| strike.expected(foe)).sum::<f64>() + any_hit * main.once_per_turn(foe)
        };
        let alone = turn_with(None);
        let turn = Strike::all(hero).filter(can_follow).map(Some).map(turn_with).fold(alone, f64::max);
        Self { turn, action: f64::from(times) * main.expected(foe), bonus_action: turn - alone }
    }

    /// How much more damage a fight sees for one use of `strike`, counting whatever it keeps up afterwards.
    fn gain_from(self, hero: &Creature, strike: Strike<'_>, foe: TypicalMonster) -> f64 {
        let net = |strike: Strike<'_>| {
            let forgone = match strike.action.cost {
                Cost::Action => self.turn,
                Cost::Attack => self.action / f64::from(1 + hero.extra_attacks),
                Cost::BonusAction => self.bonus_action,
                _ => 0.0,
            };
            let foes = match strike.action.trigger {
                Some(Trigger::FoeStartsTurnWithin(_) | Trigger::FoeEntersOrStartsWithin(_)) => {
                    TYPICAL.day.foes_per_area
                }
                _ => 1.0,
            };
            let surges = strike.action.impacts.iter().any(|impact| impact.effects.contains(&Effect::ExtraAction));
            foes * strike.expected(foe) + if surges { self.action } else { 0.0 } - forgone
        };
        let kept_up = strike.action.grants.as_deref().map_or(0.0, |granted| {
            // What happens by itself starts in the round of casting.
            let rounds = TYPICAL.day.rounds_per_fight - if granted.cost == Cost::Automatic { 0.0 } else { 1.0 };
            rounds * net(Strike::new(hero, granted)).max(0.0)
        });
        net(strike) + kept_up
    }
}

/// Something that a day has only so much of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Supply<'a> {
    Slots(u8),
    Uses(&'a str),
    /// Rounds in which to take this part of a turn.
    Rounds(Cost),
    /// Fights in which to concentrate on something.
    Concentration,
    /// Fights in which to keep up the action of this name.
    Fights(&'a str),
}

struct Supplies<'a>(Vec<(Supply<'a>, f64)>);

impl<'a> Supplies<'a> {
    fn for_a_day(hero: &'a Creature) -> Self {
        let day = &TYPICAL.day;
        let recovered = hero.modifiers().find_map(|modifier| match *modifier {
            Modifier::SlotRecovery(levels) => (1..=levels.min(5)).rfind(|&level| hero.slots(level) > 0),
            _ => None,
        });
        let slots = (1..=9).map(|level| {
            let count = f64::from(hero.slots(level)) + f64::from(recovered == Some(level));
            (Supply::Slots(level), count * day.slots_for_damage)
        });
        let uses = hero.counters().into_iter().map(|counter| {
            let refills = match counter.recovery {
                Recovery::LongRest => 1.0,
                Recovery::ShortRest => 1.0 + day.short_rests,
                Recovery::Turn => day.fights * day.rounds_per_fight,
                Recovery::Recharge(from) => {
                    day.fights * (1.0 + (day.rounds_per_fight - 1.0) * (7.0 - f64::from(from)).max(0.0) / 6.0)
                }
            };
            (Supply::Uses(counter.name), f64::from(counter.count) * refills)
        });
        let rounds = hero.actions.iter().map(|action| (Supply::Rounds(action.cost), rounds_per_day()));
        let fights = hero.actions.iter().map(|action| (Supply::Fights(&action.name), day.fights));
        let mut supplies = Self(Vec::new());
        for (supply, amount) in
            slots.chain(uses).chain(rounds).chain(fights).chain([(Supply::Concentration, day.fights)])
        {
            if supplies.0.iter().all(|&(known, _)| known != supply) {
                supplies.0.push((supply, amount));
            }
        }
        supplies
    }

    /// Uses `action` as often as the supplies allow, and returns how often that is.
    fn spend_on(&mut self, action: &Action) -> f64 {
        let draws_on = |supply: Supply<'_>| match supply {
            Supply::Slots(level) => action.slot == level,
            Supply::Uses(name) => action.counter_name() == Some(name),
            Supply::Rounds(cost) => action.cost == cost,
            Supply::Concentration => action.concentration,
            Supply::Fights(name) => action.grants.is_some() && action.name == name,
        };
        let drawn: Vec<&mut f64> = self.0.iter_mut().filter(|(own, _)| draws_on(*own)).map(|(_, left)| left).collect();
        let times = drawn.iter().fold(rounds_per_day(), |least, left| least.min(**left));
        for left in drawn {
            *left -= times;
        }
        times
    }
}
