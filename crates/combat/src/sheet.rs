//! A creature's fixed numbers, arranged once so that fights need not search for them.

use arrayvec::ArrayVec;
use enumset::{EnumSet, enum_set};
use rules::{
    Action, Circumstance, Condition, Cost, Creature, CreatureError, Feet, Maneuver, Modifier, Property, Recovery,
    Skill, Target, Test, Trigger, Vitals,
};

use crate::{ActionId, Refusal};

/// The actions that can be taken together as one Multiattack.
pub(crate) type Routine = ArrayVec<ActionId, { Creature::MAX_PICKS }>;

/// States of the target that an action may require before it can be aimed at all.
pub(crate) const PREREQUISITES: EnumSet<Circumstance> = enum_set!(Circumstance::TargetProne | Circumstance::TargetHeld);

/// An action as one creature has it.
#[derive(Debug, Clone)]
pub struct Power {
    pub id: ActionId,
    pub action: Action,
    pub properties: EnumSet<Property>,
    /// Its place in [`Vitals::uses_spent`](rules::Vitals::uses_spent).
    pub counter: Option<usize>,
    /// The action whose sustained status makes this one available.
    pub granted_by: Option<ActionId>,
    /// The furthest that it can pick a creature or place its centre.
    pub range: Feet,
    /// The mean damage of each impact, if it applies and no save is made.
    pub(crate) damage: ArrayVec<f32, 16>,
    /// The mean damage of the impacts that usually apply.
    pub(crate) mean_damage: f32,
    /// How much a monster likes it as an attack, whoever the target is.
    pub(crate) punch: f32,
}

impl Power {
    pub fn reach(&self) -> Option<Feet> {
        self.action.attack?.reach
    }

    /// Whether it is one attack of the Attack action.
    pub fn is_attack(&self) -> bool {
        self.action.cost == Cost::Attack && self.action.attack.is_some() && self.action.trigger.is_none()
    }

    /// The range within which it has no disadvantage for distance.
    pub fn normal_range(&self) -> Feet {
        self.action.attack.and_then(|attack| attack.range).map_or(self.range, |range| range.normal)
    }

    /// How many creatures it picks out.
    pub fn picks(&self) -> u8 {
        match self.action.target {
            Target::Creatures { count, .. } => count,
            _ => 1,
        }
    }

    /// How far it reaches, if it is an aura.
    pub(crate) fn aura_radius(&self) -> Option<Feet> {
        match self.action.trigger? {
            Trigger::FoeStartsTurnWithin(feet) | Trigger::FoeEntersOrStartsWithin(feet) => Some(feet),
            _ => None,
        }
    }
}

/// One modifier of a creature's traits.
#[derive(Debug, Clone)]
pub(crate) struct Standing {
    pub modifier: Modifier,
    pub name: String,
    pub counter: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct Sheet {
    pub creature: Creature,
    powers: Vec<Power>,
    pub(crate) standing: Vec<Standing>,
    pub(crate) routines: Vec<Routine>,
    pub(crate) counters: Vec<(u8, Recovery)>,
    pub(crate) triggered: Vec<ActionId>,
    /// The attacks of the Attack action.
    pub(crate) attacks: Vec<ActionId>,
    /// Everything else that it can choose on its turn.
    pub(crate) specials: Vec<ActionId>,
    /// The longest reach of its melee attacks: leaving it provokes.
    pub(crate) reach: Option<Feet>,
    pub(crate) shoots: bool,
    pub(crate) bonus_actions: EnumSet<Maneuver>,
    pub(crate) is_swarm: bool,
    /// It gains by attacking a target that an ally is beside.
    pub(crate) hunts_in_packs: bool,
    /// The damage of its best at-will action in melee, and from afar, if everything hits.
    pub(crate) melee_threat: f32,
    pub(crate) ranged_threat: f32,
    /// The same for its Attack or Multiattack action alone.
    pub(crate) attack_threat: f32,
}

impl Sheet {
    pub fn new(creature: Creature) -> Result<Self, CreatureError> {
        creature.validate()?;
        let counters = creature.counters();
        let counter_of = |name: &str| counters.iter().position(|counter| counter.name == name);

        let mut powers: Vec<Power> = Vec::new();
        for action in &creature.actions {
            let parent = ActionId(powers.len() as u16);
            powers.push(power(parent, action, action.counter_name().and_then(counter_of), None));
            if let Some(granted) = &action.grants {
                powers.push(power(ActionId(parent.0 + 1), granted, None, Some(parent)));
            }
        }
        let standing = creature.traits.iter().flat_map(|own| {
            let counter = own.uses.as_ref().and_then(|uses| counter_of(uses.shared.as_ref().unwrap_or(&own.name)));
            own.modifiers.iter().map(move |modifier| Standing {
                modifier: modifier.clone(),
                name: own.name.clone(),
                counter,
            })
        });
        let id_of = |name: &String| powers.iter().find(|power| power.action.name == *name).map(|power| power.id);
        let select =
            |keep: fn(&Power) -> bool| powers.iter().filter(|power| keep(power)).map(|power| power.id).collect();
        let attacks = || powers.iter().filter(|power| power.is_attack());

        let is_swarm = creature.modifiers().any(|modifier| *modifier == Modifier::Swarm);
        let hunts_in_packs = creature.modifiers().any(|modifier| {
            matches!(modifier, Modifier::Advantage { when, .. } | Modifier::ExtraDamage { when, .. }
                if when.all.contains(Circumstance::AllyBesideTarget))
        });

        let mut sheet = Self {
            standing: standing.collect(),
            routines: creature.multiattack.iter().map(|routine| routine.iter().filter_map(id_of).collect()).collect(),
            counters: counters.iter().map(|counter| (counter.count, counter.recovery)).collect(),
            triggered: select(|power| power.action.trigger.is_some()),
            attacks: select(Power::is_attack),
            specials: select(|power| {
                power.action.trigger.is_none()
                    && !power.is_attack()
                    && !matches!(power.action.cost, Cost::Legendary(_))
                    && !power.properties.contains(Property::Improvised)
            }),
            reach: attacks().filter_map(Power::reach).max(),
            shoots: attacks().any(|power| power.action.attack.is_some_and(|attack| attack.range.is_some())),
            bonus_actions: creature.modifiers().fold(EnumSet::empty(), |all, modifier| match *modifier {
                Modifier::BonusActions(more) => all | more,
                _ => all,
            }),
            is_swarm,
            hunts_in_packs,
            melee_threat: 0.0,
            ranged_threat: 0.0,
            attack_threat: 0.0,
            powers,
            creature,
        };
        sheet.melee_threat = sheet.best_action(|power| power.reach().is_some());
        sheet.ranged_threat = sheet.best_action(|power| power.range > power.reach().unwrap_or(0));
        sheet.attack_threat = sheet.best_action(Power::is_attack);
        Ok(sheet)
    }

    fn best_action(&self, counts: fn(&Power) -> bool) -> f32 {
        let damage = |power: &Power| {
            let at_will = !power.properties.contains(Property::Improvised)
                && power.counter.is_none()
                && power.action.slot == 0
                && power.granted_by.is_none();
            if at_will && counts(power) { power.mean_damage } else { 0.0 }
        };
        let alone = self.powers.iter().map(|power| match power.action.cost {
            Cost::Attack => damage(power) * f32::from(1 + self.creature.extra_attacks),
            Cost::Action => damage(power),
            _ => 0.0,
        });
        let together = self.routines.iter().map(|routine| routine.iter().map(|&id| damage(self.power(id))).sum());
        let extra = self.creature.modifiers().map(|modifier| match modifier {
            Modifier::ExtraDamage { dice, once_per_turn: true, .. } => dice.mean() as f32,
            _ => 0.0,
        });
        let best = alone.chain(together).fold(0.0, f32::max);
        if best > 0.0 { best + extra.sum::<f32>() } else { 0.0 }
    }

    pub fn powers(&self) -> &[Power] {
        &self.powers
    }

    #[inline]
    pub fn power(&self, id: ActionId) -> &Power {
        &self.powers[usize::from(id.0)]
    }

    /// Whether a creature with these vitals has the slot and the use that a power draws on.
    #[inline]
    pub fn check_supply(&self, vitals: &Vitals, power: &Power) -> Result<(), Refusal> {
        match (power.action.slot, power.counter) {
            (slot @ 1.., _) if vitals.slots_left(&self.creature, slot) == 0 => Err(Refusal::NoSlot(slot)),
            (_, Some(counter)) if vitals.uses_spent[counter] >= self.counters[counter].0 => Err(Refusal::NoUses),
            _ => Ok(()),
        }
    }

    /// Heroes make death saves, where monsters die.
    #[inline]
    pub fn is_hero(&self) -> bool {
        self.creature.challenge.is_none()
    }

    pub(crate) fn is_immune_to(&self, condition: Condition) -> bool {
        self.creature.defenses.condition_immunities.contains(condition)
    }

    #[inline]
    pub fn side_length(&self) -> i16 {
        self.creature.size.squares().into()
    }

    /// Whether a power comes back on a roll of a d6.
    pub(crate) fn recharges(&self, power: &Power) -> bool {
        power.counter.is_some_and(|counter| matches!(self.counters[counter].1, Recovery::Recharge(_)))
    }

    /// The damage of its best at-will action, if everything hits.
    #[inline]
    pub fn threat(&self) -> f32 {
        self.melee_threat.max(self.ranged_threat)
    }
}

fn power(id: ActionId, action: &Action, counter: Option<usize>, granted_by: Option<ActionId>) -> Power {
    let range = match (action.attack, action.target) {
        (Some(attack), _) => attack.range.map(|range| range.long).max(attack.reach).unwrap_or(0),
        (None, Target::Creatures { range, .. } | Target::Teleport(range)) => range,
        (None, Target::Area(area)) => area.range,
        (None, Target::One | Target::User) => 0,
    };
    let usual = match action.attack {
        Some(attack) if attack.reach.is_none() => Circumstance::Ranged | Circumstance::Weapon,
        _ => Circumstance::Melee | Circumstance::Weapon,
    };
    let damage = action.impacts.iter().map(|impact| {
        let parts = impact.damage.iter().filter(|damage| damage.when.admits(usual));
        parts.map(|damage| damage.amount.dice.mean_damage() as f32).sum()
    });
    let damage: ArrayVec<f32, 16> = damage.collect();
    // An attack that is made only on a prone or a held target is judged on such a target.
    let usual = usual | action.impacts.first().map_or(EnumSet::empty(), |first| first.when.all & PREREQUISITES);
    let usually = action.impacts.iter().zip(&damage).filter(|(impact, _)| impact.when.admits(usual));
    let mean_damage: f32 = usually.map(|(_, mean)| mean).sum();
    // Monsters use their special abilities as much as they can, so riders and limited uses count for a lot.
    let riders = action
        .impacts
        .iter()
        .filter(|impact| impact.when.admits(usual) && (impact.status.is_some() || !impact.effects.is_empty()));
    let hits = (0.3 + 0.05 * f32::from(action.attack.and_then(|attack| attack.bonus).unwrap_or(0))).clamp(0.05, 0.95);
    let punch = hits * (mean_damage + 4.0 * riders.count() as f32 + if counter.is_some() { 50.0 } else { 0.0 });
    let properties = action.all_properties();
    Power { id, action: action.clone(), properties, counter, granted_by, range, damage, mean_damage, punch }
}

/// The kinds of roll that a check with this skill belongs to.
pub(crate) fn tests_of(skill: Skill) -> EnumSet<Test> {
    match skill {
        Skill::Perception => Test::Check | Test::Perception,
        Skill::Stealth => Test::Check | Test::Stealth,
        _ => Test::Check.into(),
    }
}
