//! An action as one creature has it, with the figures that fights ask of it.

use arrayvec::ArrayVec;
use enumset::{EnumSet, enum_set};
use rules::{Action, Circumstance, Cost, Effect, Feet, Mastery, Property, Target, Trigger, Uses};

use crate::ActionId;
use crate::moment::MomentKind;
use crate::shortcuts::Shortcuts;
use crate::tactics::Ploy;

/// States of the target that an action may require before it can be aimed at all.
pub(crate) const PREREQUISITES: EnumSet<Circumstance> = enum_set!(Circumstance::TargetProne | Circumstance::TargetHeld);

/// The marks below this are those of extra damage.
pub(crate) const FIRST_MARK_OF_A_POWER: u8 = 128;

#[derive(Debug, Clone)]
pub struct Power {
    pub id: ActionId,
    pub action: Action,
    pub properties: EnumSet<Property>,
    /// Its place in [`Vitals::uses_spent`](rules::Vitals::uses_spent).
    pub counter: Option<usize>,
    /// The uses that it takes.
    pub price: u8,
    /// The action whose sustained status makes this one available.
    pub granted_by: Option<ActionId>,
    /// What its weapon's mastery offers after a hit.
    pub(crate) follow_up: Option<ActionId>,
    /// The mastery that it carries out, if it is such a follow-up.
    pub follows_by: Option<Mastery>,
    /// The furthest that it can pick a creature or place its centre, counting a move that it begins with.
    pub range: Feet,
    /// The moments that it may answer.
    pub(crate) moments: EnumSet<MomentKind>,
    /// The mean damage of each impact, if it applies and no save is made.
    pub(crate) damage: ArrayVec<f32, 16>,
    /// The mean damage of the impacts that usually apply.
    pub(crate) mean_damage: f32,
    /// How much a monster likes it as an attack, whoever the target is.
    pub(crate) punch: f32,
    pub(crate) shortcuts: Shortcuts,
    pub(crate) ploy: Ploy,
}

impl Power {
    pub(crate) fn new(id: ActionId, action: &Action, counter: Option<usize>, granted_by: Option<ActionId>) -> Self {
        let range = match (action.attack, action.target) {
            (Some(attack), _) => attack.range.map(|range| range.long).max(attack.reach).unwrap_or(0),
            (None, Target::Creatures { range, .. } | Target::Teleport(range)) => range,
            (None, Target::Area(area)) => area.range,
            (None, Target::One | Target::User) => 0,
        };
        let range = range.min(10_000) + lead(action);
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
        let usually = action
            .impacts
            .iter()
            .zip(&damage)
            .filter(|(impact, _)| impact.when.admits(usual) && impact.later.is_none() && !impact.on_user);
        let mean_damage: f32 = usually.map(|(_, mean)| mean).sum();
        // Monsters use their special abilities as much as they can, so riders and limited uses count for a lot.
        let riders = action
            .impacts
            .iter()
            .filter(|impact| impact.when.admits(usual) && (impact.status.is_some() || !impact.effects.is_empty()));
        let hits =
            (0.3 + 0.05 * f32::from(action.attack.and_then(|attack| attack.bonus).unwrap_or(0))).clamp(0.05, 0.95);
        let punch = hits * (mean_damage + 4.0 * riders.count() as f32 + if counter.is_some() { 50.0 } else { 0.0 });
        let properties = action.all_properties();
        let moments = action.trigger.map_or(EnumSet::empty(), MomentKind::answered_by);
        let price = action.uses.as_ref().map_or(1, Uses::price);
        Self {
            id,
            action: Action { cost: action.cost_in_play(), ..action.clone() },
            properties,
            counter,
            price,
            granted_by,
            follow_up: None,
            follows_by: None,
            range,
            moments,
            damage,
            mean_damage,
            punch,
            shortcuts: Shortcuts::default(),
            ploy: Ploy::default(),
        }
    }

    pub fn reach(&self) -> Option<Feet> {
        self.action.attack?.reach
    }

    /// Whether it is one attack of the Attack action.
    pub fn is_attack(&self) -> bool {
        self.action.cost == Cost::Attack && self.action.attack.is_some() && self.action.trigger.is_none()
    }

    /// Whether it takes the Magic action.
    pub(crate) fn is_magic_action(&self) -> bool {
        let is_magic = self.action.spell.is_some()
            || self.granted_by.is_some()
            || (self.action.attack.is_none() && self.properties.contains(Property::Magical));
        self.action.cost == Cost::Action && is_magic
    }

    /// Whether it can be one part of an Attack action.
    pub(crate) fn takes_an_attack(&self) -> bool {
        self.is_attack() || self.properties.contains(Property::ForAnAttack)
    }

    /// How many of its user's once-a-turn dice it costs.
    pub(crate) fn dice_forgone(&self) -> u8 {
        self.action.effects().map(|effect| if let Effect::Forgo(dice) = *effect { dice } else { 0 }).sum()
    }

    /// What stands for it among the things that have been spent this turn, if it can be used only once a turn.
    #[inline]
    pub(crate) fn turn_mark(&self) -> Option<u8> {
        let mark = || FIRST_MARK_OF_A_POWER + self.counter.map_or(0, |counter| counter as u8 + 1);
        self.properties.contains(Property::OnceATurn).then(mark)
    }

    /// The range within which it has no disadvantage for distance.
    pub fn normal_range(&self) -> Feet {
        self.action.attack.and_then(|attack| attack.range).map_or(self.range, |range| range.normal)
    }

    /// Its range from where its user stands.
    pub fn standing_range(&self) -> Feet {
        self.range - lead(&self.action)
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
            Trigger::FoeStartsTurnWithin(feet)
            | Trigger::FoeEntersOrStartsWithin(feet)
            | Trigger::FoeMeetsWithin(feet)
            | Trigger::FoeEndsTurnWithin(feet) => Some(feet),
            _ => None,
        }
    }
}

/// What the move that an action begins with adds to its range.
fn lead(action: &Action) -> Feet {
    let picks = matches!(action.target, Target::One | Target::Creatures { .. });
    action.first.filter(|motion| picks && !motion.away).map_or(0, |motion| motion.feet.min(1_000))
}
