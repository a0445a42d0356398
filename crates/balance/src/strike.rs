//! The damage in one use of one action.

use enumset::EnumSet;
use rules::{Action, Circumstance, Creature, DamageType, DiceExpression, Modifier, Property, Save, Target};

use crate::odds;
use crate::typical::{TYPICAL, TypicalMonster};

/// An action as it is usually taken: beside an ally, against a foe of no particular kind.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Strike<'a> {
    user: &'a Creature,
    pub action: &'a Action,
    circumstances: EnumSet<Circumstance>,
}

/// Some of a strike's dice.
pub(crate) struct Part<'a> {
    pub dice: &'a DiceExpression,
    pub kind: DamageType,
    save: Option<Save>,
    source: Source,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    /// The action's first impact, which a critical hit doubles.
    Main,
    /// A later impact.
    Rider,
    /// A trait that adds to every hit.
    Extra,
    /// A trait that adds to one hit a turn: Sneak Attack.
    OncePerTurn,
}

impl<'a> Strike<'a> {
    pub fn new(user: &'a Creature, action: &'a Action) -> Self {
        let mut circumstances = Circumstance::Opening | Circumstance::AllyBesideTarget;
        if let Some(attack) = action.attack {
            let (has, ranged) = (|property| action.all_properties().contains(property), attack.reach.is_none());
            let weapon = !has(Property::Spell);
            let facts = [
                (Circumstance::Melee, !ranged),
                (Circumstance::Ranged, ranged),
                (Circumstance::Weapon, weapon),
                (Circumstance::FinesseOrRangedWeapon, weapon && (ranged || has(Property::Finesse))),
                (Circumstance::TwoHanded, has(Property::TwoHanded)),
            ];
            circumstances.extend(facts.into_iter().filter_map(|(fact, holds)| holds.then_some(fact)));
        }
        Self { user, action, circumstances }
    }

    pub fn all(user: &'a Creature) -> impl Iterator<Item = Self> + Clone {
        user.actions.iter().map(|action| Self::new(user, action))
    }

    pub fn is_at_will(self) -> bool {
        self.action.slot == 0 && self.action.uses.is_none() && self.action.trigger.is_none()
    }

    pub fn parts(self) -> impl Iterator<Item = Part<'a>> {
        let impacts = self.action.impacts.iter().enumerate();
        let usual = impacts.filter(move |(_, own)| own.when.admits(self.circumstances) && own.only.types.is_empty());
        let listed = usual.flat_map(move |(index, impact)| {
            let source = if index == 0 { Source::Main } else { Source::Rider };
            let damage = impact.damage.iter().filter(move |damage| damage.when.admits(self.circumstances));
            damage.map(move |damage| Part { dice: &damage.amount.dice, kind: damage.kind, save: impact.save, source })
        });
        let own_kind = self.action.attack.and_then(|_| Some(self.action.impacts.first()?.damage.first()?.kind));
        listed.chain(self.user.modifiers().filter_map(move |modifier| match modifier {
            Modifier::ExtraDamage { dice, kind, when, once_per_turn } if when.admits(self.circumstances) => {
                let source = if *once_per_turn { Source::OncePerTurn } else { Source::Extra };
                Some(Part { dice, kind: kind.unwrap_or(own_kind?), save: None, source }).filter(|_| own_kind.is_some())
            }
            _ => None,
        }))
    }

    /// The mean damage to one target if everything lands.
    pub fn listed(self) -> f64 {
        self.parts().map(|part| part.dice.mean()).sum()
    }

    pub fn chance_to_hit(self, foe: TypicalMonster) -> f64 {
        let with_bonus = |bonus| odds::to_hit(foe.armor_class, bonus, self.critical_from());
        self.action.attack.and_then(|attack| attack.bonus).map_or(1.0, with_bonus)
    }

    /// The expected damage to all its targets, without what can be added only once a turn.
    pub fn expected(self, foe: TypicalMonster) -> f64 {
        let targets = match self.action.target {
            Target::Creatures { count, repeats: true, .. } => count.into(),
            Target::Creatures { count, .. } => TYPICAL.day.foes_per_area.min(count.into()),
            Target::Area(_) => TYPICAL.day.foes_per_area,
            Target::One | Target::User | Target::Teleport(_) => 1.0,
        };
        targets * self.chance_to_hit(foe) * self.on_a_hit(foe, |source| source != Source::OncePerTurn)
    }

    /// What the first hit of a turn adds, on average.
    pub fn once_per_turn(self, foe: TypicalMonster) -> f64 {
        self.on_a_hit(foe, |source| source == Source::OncePerTurn)
    }

    fn on_a_hit(self, foe: TypicalMonster, counts: impl Fn(Source) -> bool) -> f64 {
        let critical =
            self.action.attack.map_or(0.0, |_| odds::of_critical(self.critical_from()) / self.chance_to_hit(foe));
        let damage = |part: Part<'_>| {
            let mean = part.dice.mean_damage() + self.gain_from_rerolls(&part);
            let doubled = if part.source == Source::Rider { 0.0 } else { mean - f64::from(part.dice.bonus()) };
            let avoided = part.save.map_or(0.0, |save| {
                odds::to_make(save.dc.unwrap_or_default(), foe.save_bonus) * if save.half { 0.5 } else { 1.0 }
            });
            (mean + critical * doubled) * (1.0 - avoided)
        };
        self.parts().filter(|part| counts(part.source)).map(damage).sum()
    }

    fn critical_from(self) -> u8 {
        let improved = self.user.modifiers().filter_map(|modifier| match *modifier {
            Modifier::CriticalFrom(roll) if self.circumstances.contains(Circumstance::Weapon) => Some(roll),
            _ => None,
        });
        improved.min().unwrap_or(20)
    }

    fn gain_from_rerolls(self, part: &Part<'_>) -> f64 {
        let up_to = self.user.modifiers().find_map(|modifier| match *modifier {
            Modifier::RerollDamage { up_to, when } if when.admits(self.circumstances) => Some(up_to),
            _ => None,
        });
        let Some(up_to) = up_to.filter(|_| part.source == Source::Main) else { return 0.0 };
        let gains = part.dice.terms().iter().map(|term| {
            // A rerolled die goes from the mean of the low faces to the mean of them all.
            let (low, sides) = (f64::from(up_to.min(term.sides)), f64::from(term.sides));
            f64::from(term.count) * low / sides * (sides - low) / 2.0
        });
        gains.sum()
    }
}
