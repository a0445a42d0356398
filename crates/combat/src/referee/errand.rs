//! Checks, spells and traps between fights, which follow the same rules as within one.

use rules::{DiceExpression, Modifier, ModifierKind};

use super::rolls::Throw;
use crate::task::Task;
use crate::{CreatureId, Entrant, Errand, Purpose, Referee, Turn};

impl Referee<'_, '_> {
    /// Starts a fight with no foes in it, in which `who` does one thing. It is over at once, unless someone is left
    /// dying; then the party takes turns until nobody is.
    pub fn run_errand(&mut self, entrants: &[Entrant], who: CreatureId, errand: Errand) {
        let order: Vec<CreatureId> = (0..entrants.len() as u8).map(CreatureId).collect();
        self.admit(entrants, Some(&order));
        self.push(Task::Errand(who, errand));
        self.run();
    }

    pub(super) fn errand(&mut self, who: CreatureId, errand: Errand) {
        let start = self.fight.actor(who).square;
        self.fight.state.turn = Turn { who, actions: 1, bonus_action: true, start, ..Turn::default() };
        match errand {
            Errand::Check { skill, dc } => {
                self.ability_check(who, skill, dc);
            }
            Errand::Use { action, aim } => self.use_power(who, self.fight.power(who, action), &aim, None),
            Errand::SpendHitDie => self.spend_hit_die(who),
        }
    }

    fn spend_hit_die(&mut self, who: CreatureId) {
        const SOURCE: &str = "a hit die";
        let creature = &self.fight.sheet(who).creature;
        let Some(sides) = self.fight.actor(who).vitals.next_hit_die(creature) else { return };
        let face = self.amount(who, &DiceExpression::new(1, sides, 0), Throw::new(Purpose::Healing, SOURCE));
        let rules = self.fight.rules();
        let amount = self.fight.actor_mut(who).vitals.spend_hit_die(creature, face as u8, rules).unwrap_or(0);
        self.report_healing(who, amount, SOURCE);
        self.refresh(who);
        self.soothe(who);
    }

    /// A Song of Rest adds to the first hit die of each rest.
    fn soothe(&mut self, who: CreatureId) {
        let fight = &*self.fight;
        let singers = (fight.allies(who) & fight.state.able).iter();
        let song = singers.filter_map(|singer| fight.influence(singer, ModifierKind::Restful)).next();
        if let Some(song) = song.filter(|_| !fight.actor(who).vitals.soothed)
            && let Modifier::Restful(dice) = song.modifier
        {
            self.fight.actor_mut(who).vitals.soothed = true;
            let amount = self.amount(who, dice, Throw::new(Purpose::Healing, song.name));
            self.heal(who, amount, song.name);
        }
    }
}
