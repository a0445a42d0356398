//! Finding the best way to aim a power, and whether a reaction is worth taking.

use rules::{Effect, Modifier, Shape, Target, Whom};
use smallvec::SmallVec;

use super::appraisal::{Appraiser, USUAL_HIT_CHANCE};
use crate::{Aim, Choice, CreatureId, CreatureSet, Direction, Fight, Moment, Power, Prompt, Rectangle, Square};

/// A way to aim a power, and what it is worth.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shot {
    pub aim: Aim,
    pub worth: f32,
}

pub(super) fn best<T>(options: impl IntoIterator<Item = T>, worth: impl Fn(&T) -> f32) -> Option<T> {
    // Of equals, the first is kept.
    options.into_iter().reduce(|best, next| if worth(&next) > worth(&best) { next } else { best })
}

impl Appraiser<'_, '_> {
    /// The best legal aim from the space `from`, choosing single foes only among `marks`.
    /// `None` if there is none worth more than `floor`.
    pub fn shot(&self, from: Rectangle, power: &Power, marks: CreatureSet, floor: f32) -> Option<Shot> {
        let (fight, me) = (self.fight, self.me);
        let sustained = self.sustained_worth(from, power);
        let shot = match power.action.target {
            Target::User => Some(Shot { aim: Aim::Here, worth: self.worth(from, power, me) }),
            Target::Teleport(_) => None,
            Target::Area(_) => self.area_shot(from, power, floor - sustained),
            Target::Creatures { whom: Whom::Allies, .. } => {
                self.picks(from, power, fight.allies(me) & fight.everyone())
            }
            Target::Creatures { count: 2.., repeats, .. } if !repeats || fight.is_hero(me) => {
                self.picks(from, power, self.prey)
            }
            Target::One | Target::Creatures { .. } => self.picks(from, power, marks),
        };
        shot.map(|shot| Shot { worth: shot.worth + sustained, ..shot }).filter(|shot| shot.worth > floor)
    }

    /// Picks the creatures that gain the most. A volley stays on one until it should be dead, then moves on.
    fn picks(&self, from: Rectangle, power: &Power, among: CreatureSet) -> Option<Shot> {
        let fight = self.fight;
        let mut ranked: SmallVec<[(CreatureId, f32); 8]> = among
            .iter()
            .filter(|&target| fight.check_target(self.me, from, power, target).is_ok())
            .map(|target| (target, self.worth(from, power, target)))
            .filter(|&(_, worth)| worth > 0.0)
            .collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let repeats = matches!(power.action.target, Target::Creatures { repeats: true, .. });
        let lands = if power.action.attack.is_some() { USUAL_HIT_CHANCE } else { 1.0 };
        let needed = |target: CreatureId| match repeats {
            true => {
                (f32::from(fight.hit_points(target)) / (power.mean_damage * lands).max(1.0)).ceil().max(1.0) as usize
            }
            false => 1,
        };
        let first = ranked.first()?.0;
        let useful = ranked.iter().flat_map(|&pick| std::iter::repeat_n(pick, needed(pick.0)));
        let spare = std::iter::repeat((first, 0.0)).take_while(|_| repeats);
        let picks = useful.chain(spare).take(power.picks().into());
        Some(Shot {
            worth: picks.clone().map(|(_, worth)| worth).sum(),
            aim: Aim::Creatures(picks.map(|(target, _)| target).collect()),
        })
    }

    fn area_shot(&self, from: Rectangle, power: &Power, floor: f32) -> Option<Shot> {
        let (fight, me) = (self.fight, self.me);
        let Target::Area(area) = power.action.target else { return None };
        let concerned = if area.whom == Whom::Allies { fight.allies(me) } else { self.prey };
        let within = (concerned & fight.state.present)
            .filter(|other| from.feet_to(fight.space(other)) <= area.range + area.size);
        let mut worths = [0.0; crate::MAX_CREATURES];
        within.iter().for_each(|other| worths[other.index()] = self.worth(from, power, other));
        let ceiling: f32 = within.iter().map(|other| worths[other.index()].max(0.0)).sum();
        if within.is_empty() || (power.action.pool.is_none() && ceiling <= floor) {
            return None;
        }
        if area.whom == Whom::Everyone {
            (fight.allies(me) & fight.state.present)
                .iter()
                .for_each(|ally| worths[ally.index()] = self.worth(from, power, ally));
        }

        let shots = self.area_aims(from, power, within).into_iter().filter_map(|aim| {
            fight.check_aim(me, from, power, aim).ok()?;
            let caught = fight.caught(me, from, power, aim);
            let caught = caught - fight.spared(me, power, caught);
            let worth = match &power.action.pool {
                Some(pool) => self.pool_worth(from, power, pool, caught),
                None => caught.iter().map(|other| worths[other.index()]).sum(),
            };
            self.spares_the_fallen(caught).then_some(Shot { aim, worth })
        });
        best(shots, |shot| shot.worth)
    }

    /// No monster aims anything at an unconscious hero.
    fn spares_the_fallen(&self, caught: CreatureSet) -> bool {
        let fight = self.fight;
        (caught & fight.foes(self.me)).iter().all(|foe| !fight.is_fallen_hero(foe))
    }

    /// Aims worth trying: at each of `marks`, between them, and for a burst, pulled back to catch them at its edge.
    fn area_aims(&self, from: Rectangle, power: &Power, marks: CreatureSet) -> SmallVec<[Aim; 24]> {
        let fight = self.fight;
        let Target::Area(area) = power.action.target else { return SmallVec::new() };
        if area.shape == Shape::Sphere && area.range == 0 {
            return SmallVec::from_slice(&[Aim::Here]);
        }
        let spots = marks.iter().map(|mark| fight.space(mark).nearest(from.centre()));
        let (x, y) = spots.clone().fold((0, 0), |(x, y), spot| (x + i32::from(spot.x), y + i32::from(spot.y)));
        let count = marks.len().max(1) as i32;
        let middle = Square::new(((x + count / 2) / count) as i16, ((y + count / 2) / count) as i16);
        let radius = if area.shape == Shape::Sphere { area.size / 5 } else { area.size / 10 } as i16;
        let pulled_back = spots.clone().filter(|_| area.range > 0).map(|spot| {
            let (dx, dy) = Direction::nearest(spot.x - from.x, spot.y - from.y).offset();
            let steps = if dx != 0 && dy != 0 { radius * 7 / 10 } else { radius };
            Square::new(spot.x + dx * steps, spot.y + dy * steps)
        });
        [middle].into_iter().chain(spots).chain(pulled_back).map(Aim::Square).collect()
    }

    /// What a creature gives up by spending a power's slot or use. Monsters hold nothing back.
    ///
    /// A hero allows each fight a share of their slots that grows with the danger, and overspends reluctantly.
    pub fn price(&self, power: &Power) -> f32 {
        let (sheet, actor) = (self.fight.sheet(self.me), self.fight.actor(self.me));
        if !sheet.is_hero() || (power.action.slot == 0 && power.counter.is_none()) {
            return 0.0;
        }
        let thrift = (1.3 - 1.5 * self.danger).clamp(0.2, 1.3);
        if power.action.slot == 0 {
            return thrift * 0.55 * sheet.threat();
        }
        let left: u16 =
            (1..=9).map(|level| u16::from(level) * u16::from(actor.vitals.slots_left(&sheet.creature, level))).sum();
        let (slot, cast) = (f32::from(power.action.slot), f32::from(actor.slot_levels_cast));
        let allowance = (f32::from(left) + cast) * (1.2 * self.danger * self.danger.sqrt()).clamp(0.1, 1.0);
        let overspending = ((cast + slot) / allowance.max(0.5) - 1.0).clamp(0.0, 3.0);
        thrift * (1.5 + 2.5 * slot) * (1.0 + overspending)
    }

    /// The damage that a reaction to being hit would keep off its user.
    fn damage_averted(&self, power: &Power, moment: Moment, attacker: CreatureId) -> Option<f32> {
        let fight = self.fight;
        let (incoming, margin) = match moment {
            Moment::AboutToBeHit { action, margin, .. } => (fight.power(attacker, action).mean_damage, margin),
            Moment::MissileAimed { action } => {
                let volley = fight.power(attacker, action);
                return Some(volley.mean_damage * f32::from(volley.picks()));
            }
            _ => return None,
        };
        let impacts = || power.action.impacts.iter();
        let modifiers = impacts().filter_map(|impact| impact.status.as_ref()).flat_map(|status| &status.modifiers);
        let turns_it = |modifier: &Modifier| matches!((modifier, margin), (&Modifier::ArmorClass(more), Some(margin)) if i16::from(more) > margin.into());
        let share = match modifiers.into_iter().any(turns_it) {
            true => 1.0,
            false if impacts().any(|impact| impact.effects.contains(&Effect::HalveDamage)) => 0.5,
            false => 0.0,
        };
        Some(share * self.cost_of_blow(1.3 * incoming))
    }
}

/// The best answer to a prompt, for a hero or a monster. An opportunity attack is always taken.
pub(super) fn react(fight: &Fight<'_>, me: CreatureId, prompt: Prompt) -> Choice {
    let (appraiser, here) = (Appraiser::new(fight, me), fight.space(me));
    let quarry = fight.actor(me).quarry;
    let options = fight.answers_to(me, prompt).filter_map(|(power, aim)| {
        let shot = match (prompt, power.action.target) {
            (Prompt::Legendary, Target::One) => {
                let target =
                    fight.caught(me, here, power, aim).first().filter(|&target| appraiser.prey.contains(target))?;
                let loyalty = if Some(target) == quarry { 2.0 } else { 1.0 };
                Shot { aim, worth: loyalty * appraiser.worth(here, power, target) }
            }
            (Prompt::Legendary, _) => appraiser.shot(here, power, appraiser.prey, 0.0)?,
            (Prompt::Opportunity(foe) | Prompt::Readied(foe), _) if power.is_attack() => {
                Shot { aim, worth: appraiser.worth(here, power, foe).max(f32::EPSILON) }
            }
            (Prompt::Readied(_), _) if !appraiser.spares_the_fallen(fight.caught(me, here, power, aim)) => return None,
            (Prompt::Triggered { moment, other }, _)
                if let Some(worth) = appraiser.damage_averted(power, moment, other) =>
            {
                Shot { aim, worth }
            }
            _ => Shot {
                aim,
                worth: fight
                    .caught(me, here, power, aim)
                    .iter()
                    .map(|target| appraiser.worth(here, power, target))
                    .sum(),
            },
        };
        let cost = if let rules::Cost::Legendary(cost) = power.action.cost { f32::from(cost.max(1)) } else { 1.0 };
        let price = if matches!(prompt, Prompt::Readied(_)) { 0.0 } else { appraiser.price(power) };
        Some((Choice::Use { action: power.id, aim: shot.aim }, shot.worth / cost - price))
    });
    best(options, |&(_, worth)| worth).filter(|&(_, worth)| worth > 0.0).map_or(Choice::Decline, |(choice, _)| choice)
}
