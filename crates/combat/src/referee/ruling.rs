//! A game master's word, which needs no action, no roll and no turn.

use rules::{Condition, Life};

use crate::actor::Flag;
use crate::lasting::Origin;
use crate::square::FEET_PER_SQUARE;
use crate::{CreatureId, Displacement, Pending, Referee, Refusal};

const SOURCE: &str = "the game master";

impl Referee<'_, '_> {
    /// Sets a creature's hit points, up to its maximum. It falls at 0, and anything more wakes it, even from death.
    pub fn rule_hit_points(&mut self, who: CreatureId, hit_points: u16) -> Result<(), Refusal> {
        self.check_ruling(who)?;
        let (hit_points, was_dead) = (hit_points.min(self.fight.maximum(who)), self.fight.life(who) == Life::Dead);
        if hit_points == self.fight.hit_points(who) {
            return Err(Refusal::Pointless);
        }
        if hit_points == 0 {
            self.fell(who, who);
        } else {
            let actor = self.fight.actor_mut(who);
            *actor.form.as_mut().and_then(|form| form.hit_points.as_mut()).unwrap_or(&mut actor.vitals.hit_points) =
                hit_points;
            (actor.vitals.life, actor.vitals.hours_out) = (Life::Up, 0);
            self.refresh(who);
            if was_dead {
                self.settle_near(who, self.fight.actor(who).square, Displacement::Pushed);
            }
        }
        self.go_on_from_ruling();
        Ok(())
    }

    /// Gives a condition for the rest of the fight, or a level of exhaustion. One that needs a source has the nearest foe.
    pub fn rule_condition(&mut self, who: CreatureId, condition: Condition) -> Result<(), Refusal> {
        self.check_ruling(who)?;
        let fight = &*self.fight;
        if !fight.in_play().contains(who) {
            return Err(Refusal::WrongTarget);
        }
        if fight.is_immune_to(who, condition) || (fight.has(who, condition) && condition != Condition::Exhaustion) {
            return Err(Refusal::Pointless);
        }
        let foe = (fight.foes(who) & fight.state.able).iter().min_by_key(|&foe| fight.distance(who, foe));
        match condition {
            Condition::Exhaustion => self.exhaust(who, SOURCE),
            Condition::Prone => self.knock_prone(who),
            Condition::Grappled => {
                let grappler = foe.ok_or(Refusal::WrongTarget)?;
                let distance = fight.distance(who, grappler);
                if distance > FEET_PER_SQUARE {
                    return Err(Refusal::OutOfRange { distance, range: FEET_PER_SQUARE });
                }
                self.inflict(grappler, who, Origin::Grapple);
            }
            Condition::Charmed | Condition::Frightened => {
                self.inflict(foe.ok_or(Refusal::WrongTarget)?, who, Origin::Ruled(condition));
            }
            _ => self.inflict(who, who, Origin::Ruled(condition)),
        }
        self.go_on_from_ruling();
        Ok(())
    }

    /// Ends every status that brings a condition, or takes away a level of exhaustion.
    pub fn rule_relief(&mut self, who: CreatureId, condition: Condition) -> Result<(), Refusal> {
        self.check_ruling(who)?;
        let is_of_wounds = Condition::with_implied(Condition::Unconscious.into()).contains(condition)
            && self.fight.life(who) != Life::Up;
        if !self.fight.has(who, condition) || is_of_wounds {
            return Err(Refusal::Pointless);
        }
        self.end_where(|fight, lasting| {
            lasting.bearer == who && Condition::with_implied(fight.status(lasting).conditions).contains(condition)
        });
        let actor = self.fight.actor_mut(who);
        match condition {
            Condition::Exhaustion => actor.vitals.exhaustion = actor.vitals.exhaustion.saturating_sub(1),
            Condition::Prone => actor.flags -= Flag::Prone,
            _ => {}
        }
        self.refresh(who);
        self.go_on_from_ruling();
        Ok(())
    }

    fn check_ruling(&self, who: CreatureId) -> Result<(), Refusal> {
        match self.fight.pending() {
            Pending::Roll(_) | Pending::Over(_) => Err(Refusal::NotNow),
            _ if !(self.fight.everyone() - self.fight.departed()).contains(who) => Err(Refusal::WrongTarget),
            _ => Ok(()),
        }
    }

    fn go_on_from_ruling(&mut self) {
        self.fight.state.turn.plan = None;
        self.run();
    }
}
