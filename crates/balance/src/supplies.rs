//! What a hero has only so much of in a day.

use rules::{Action, Cost, Creature, Duration, Modifier, Property, Recovery, Ruleset, Vitals};

use crate::typical::TYPICAL;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Supply<'a> {
    Slots(u8),
    Uses(&'a str),
    /// Rounds in which to take this part of a turn.
    Rounds(Cost),
    /// Turns in which to take one of the actions that can be taken once a turn.
    Turns,
    /// Fights in which to concentrate on something.
    Concentration,
    /// Fights in which to keep up the action of this name.
    Fights(&'a str),
}

impl Supply<'_> {
    /// How much of it one use of an action takes.
    fn taken_by(self, action: &Action) -> Option<f64> {
        let lasts = || action.sustains.as_ref().is_some_and(|status| status.lasts != Duration::Rounds(1));
        match self {
            Self::Slots(level) => (action.slot == level).then_some(1.0),
            Self::Uses(name) => {
                action.uses.as_ref().filter(|_| action.counter_name() == Some(name)).map(|uses| uses.price().into())
            }
            Self::Rounds(cost) => (action.cost == cost).then_some(1.0),
            Self::Turns => action.properties.contains(Property::OnceATurn).then_some(1.0),
            Self::Concentration => action.concentration.then_some(1.0),
            Self::Fights(name) => (action.base_name() == name && lasts()).then_some(1.0),
        }
    }
}

pub(crate) struct Supplies<'a>(Vec<(Supply<'a>, f64)>);

impl<'a> Supplies<'a> {
    pub fn for_a_day(hero: &'a Creature) -> Self {
        let day = &TYPICAL.day;
        let mut slots = [1, 2, 3, 4, 5, 6, 7, 8, 9].map(|level| (level, f64::from(hero.slots(level))));
        for modifier in hero.modifiers() {
            let (level, count) = match *modifier {
                Modifier::SlotRecovery(levels) => {
                    let highest =
                        (1..=levels.min(Vitals::HIGHEST_RECOVERED_SLOT)).rfind(|&level| hero.slots(level) > 0);
                    (highest.unwrap_or(0), 1.0)
                }
                Modifier::PactMagic { level, count } => (level, f64::from(count) * day.short_rests),
                _ => continue,
            };
            slots.iter_mut().filter(|(own, _)| *own == level).for_each(|(_, slots)| *slots += count);
        }
        let slots = slots.map(|(level, count)| (Supply::Slots(level), count));
        let uses = hero.counters().into_iter().map(|counter| {
            let refills = match counter.recovery {
                Recovery::LongRest => 1.0,
                Recovery::ShortRest => 1.0 + day.short_rests,
                Recovery::Turn => day.rounds(),
                Recovery::Recharge(from) => {
                    day.fights * (1.0 + (day.rounds_per_fight - 1.0) * (7.0 - f64::from(from)).max(0.0) / 6.0)
                }
            };
            (
                Supply::Uses(counter.name),
                f64::from(counter.count) * refills + day.short_rests * refreshed(hero, counter.name),
            )
        });
        let rounds = [Cost::Action, Cost::BonusAction, Cost::Reaction].map(|cost| (Supply::Rounds(cost), day.rounds()));
        let mut supplies: Vec<_> = slots.into_iter().chain(uses).chain(rounds).collect();
        supplies.extend([(Supply::Concentration, day.fights), (Supply::Turns, day.rounds())]);
        for action in hero.actions.iter().filter(|action| action.sustains.is_some()) {
            if supplies.iter().all(|&(known, _)| known != Supply::Fights(action.base_name())) {
                supplies.push((Supply::Fights(action.base_name()), day.fights));
            }
        }
        Self(supplies)
    }

    /// Sets aside what goes to healing, protection and control: the more of a supply's uses are such, the more of it.
    /// Takes each action with whether it adds damage.
    pub fn set_aside<'b>(&mut self, actions: impl Iterator<Item = (&'b Action, bool)> + Clone) {
        for (supply, left) in &mut self.0 {
            let spent = match supply {
                Supply::Slots(_) => TYPICAL.day.slots_spent,
                Supply::Uses(_) => 1.0,
                _ => continue,
            };
            let uses = actions.clone().filter(|(action, _)| supply.taken_by(action).is_some());
            let for_damage = uses.clone().filter(|&(_, adds)| adds).count();
            let all = uses.filter(|&(action, adds)| adds || !action.deals_damage()).count();
            *left *= spent * for_damage as f64 / all.max(1) as f64;
        }
    }

    /// Uses `action` as often as the supplies allow, up to `most` times, and returns how often that is.
    pub fn spend_on(&mut self, action: &Action, most: f64) -> f64 {
        let drawn = self.0.iter_mut().filter_map(|(supply, left)| Some((supply.taken_by(action)?, left)));
        let drawn: Vec<(f64, &mut f64)> = drawn.collect();
        let times = drawn.iter().fold(most, |least, (price, left)| least.min(**left / price));
        for (price, left) in drawn {
            *left -= times * price;
        }
        times
    }
}

/// The uses of a counter that each short rest gives back. The yardsticks of 2014 were fitted without them.
fn refreshed(hero: &Creature, counter: &str) -> f64 {
    let traits = hero.traits.iter().filter(|_| hero.ruleset == Ruleset::Edition2024);
    let traits = traits.filter(|own| own.uses.as_ref().and_then(|uses| uses.shared.as_deref()) == Some(counter));
    let modifiers = traits.flat_map(|own| &own.modifiers);
    modifiers.map(|modifier| if let Modifier::Refreshed(uses) = *modifier { uses.into() } else { 0.0 }).sum()
}
