//! A turn that the dice take from a confused creature.

use rules::{Modifier, ModifierKind};

use crate::actor::Flag;
use crate::task::{Strike, Task, Walk};
use crate::{CreatureId, Direction, Intervention, Referee};

impl Referee<'_, '_> {
    pub(super) fn stagger(&mut self, who: CreatureId) {
        let is_free_to_act = self.fight.state.able.contains(who) && !self.fight.is(who, Flag::Surprised);
        let Some(confusion) = self.fight.influence(who, ModifierKind::Confused).filter(|_| is_free_to_act) else {
            return;
        };
        let Modifier::Confused { wanders, idles, lashes_out, acts } = *confusion.modifier else { return };
        let face = self.chance_die(who, wanders + idles + lashes_out + acts, confusion.name);
        if face > wanders + idles + lashes_out {
            return;
        }
        self.push(Task::EndTurn);
        let did = match face {
            _ if face <= wanders => self.wander(who, confusion.name),
            _ if face <= wanders + idles => false,
            _ => self.lash_out(who, confusion.name),
        };
        if !did {
            self.announce(who, confusion.name, Intervention::Idles);
        }
    }

    /// Walks as far as it can in a direction that a d8 picks. Returns whether it can move at all.
    fn wander(&mut self, who: CreatureId, cause: &str) -> bool {
        let direction = Direction::ALL[usize::from(self.chance_die(who, 8, cause) - 1)];
        let fight = &*self.fight;
        let (start, ground) = (fight.actor(who).square, fight.ground(who, fight.movement_left(), fight.foes(who)));
        let steps = std::iter::successors(Some(start), |square| Some(square.step(direction)));
        let steps = steps.map_while(|square| ground.step(square, direction));
        let walk = Walk::new(steps.collect(), start, fight.is(who, Flag::Prone));
        drop(ground);
        let moves = !walk.path.steps().is_empty() && self.fight.movement_left() > 0;
        if moves {
            self.announce(who, cause, Intervention::Wanders);
            self.push(Task::Walk(walk));
        }
        moves
    }

    /// Makes one melee attack on whoever the dice pick within reach. Returns whether anyone is.
    fn lash_out(&mut self, who: CreatureId, cause: &str) -> bool {
        let (fight, sheet) = (&*self.fight, self.fight.sheet(who));
        let attacks = sheet.attacks.iter().map(|&id| sheet.power(id));
        let mut melee =
            attacks.filter(|power| power.counter.is_none()).filter_map(|power| Some((power, power.reach()?)));
        let Some((power, reach)) = melee.next() else { return false };
        let near = fight
            .around(who)
            .without(who)
            .filter(|other| fight.is_near(fight.space(who), other, reach) && !fight.is_fallen_hero(other));
        let pick = match near.len() {
            0 => return false,
            1 => 0,
            count => self.chance_die(who, count as u8, cause) - 1,
        };
        self.announce(who, cause, Intervention::LashesOut);
        self.launch(Strike::new(who, power.id, who), power, near.iter().nth(pick.into()).as_slice());
        true
    }
}
