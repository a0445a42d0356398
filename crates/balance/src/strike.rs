//! The damage in one use of one action.

use enumset::EnumSet;
use rules::{
    Action, Area, Circumstance, Creature, DamageType, DiceExpression, Gate, Impact, Mastery, Modifier, Property,
    Recovery, Save, Shape, Target, Test, Trigger, Whom,
};

use crate::odds;
use crate::typical::{TYPICAL, TypicalMonster};

/// An action as it is usually taken, against a foe of no particular kind.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Strike<'a> {
    user: &'a Creature,
    pub action: &'a Action,
    /// Those that follow from the action itself.
    circumstances: EnumSet<Circumstance>,
    /// An earlier action whose statuses are in force: Rage, Hunter's Mark.
    boon: Option<&'a Action>,
}

/// Some of a strike's dice.
pub(crate) struct Part<'a> {
    pub dice: &'a DiceExpression,
    pub kind: DamageType,
    save: Option<Save>,
    source: Source,
    /// How often it applies.
    share: f64,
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
        let mut circumstances =
            Circumstance::AfterAttack | Circumstance::Source | Circumstance::TargetSees | Circumstance::TargetHears;
        if let Some(attack) = action.attack {
            circumstances |= if attack.reach.is_some() { Circumstance::Melee } else { Circumstance::Ranged };
            circumstances |= user.attack_facts(action);
        }
        Self { user, action, circumstances, boon: None }
    }

    pub fn all(user: &'a Creature) -> impl Iterator<Item = Self> + Clone {
        user.actions.iter().map(|action| Self::new(user, action))
    }

    pub fn after(self, boon: Option<&'a Action>) -> Self {
        Self { boon, ..self }
    }

    pub fn is_at_will(self) -> bool {
        self.action.slot == 0
            && self.action.uses.is_none()
            && self.action.trigger.is_none()
            && !self.action.properties.contains(Property::OnceATurn)
    }

    /// How often the action's own gate is open. When in a turn it is taken is the user's choice.
    pub fn availability(self) -> f64 {
        let when = self.action.when;
        self.chance_of(Gate { none: when.none - Circumstance::AfterAttack, ..when })
    }

    fn chance_of(self, gate: Gate) -> f64 {
        let holds = |fact| match (fact, self.action.target) {
            _ if self.circumstances.contains(fact) => 1.0,
            (Circumstance::LaterPick, Target::Creatures { count, .. }) => 1.0 - 1.0 / f64::from(count),
            _ => TYPICAL.day.likely.get(&fact).copied().unwrap_or(0.0),
        };
        gate.all.iter().map(holds).chain(gate.none.iter().map(|fact| 1.0 - holds(fact))).product()
    }

    fn modifiers(self) -> impl Iterator<Item = &'a Modifier> {
        self.user.modifiers().chain(self.boon.into_iter().flat_map(boons))
    }

    pub fn parts(self) -> impl Iterator<Item = Part<'a>> {
        let is_usual = |impact: &Impact| impact.only.types.is_empty() && !impact.on_user;
        let usual = self.action.impacts.iter().enumerate().filter(move |(_, impact)| is_usual(impact));
        let listed = usual.flat_map(move |(index, impact)| {
            let source = if index == 0 { Source::Main } else { Source::Rider };
            let waits = if impact.later.is_some() { TYPICAL.day.caught_again } else { 1.0 };
            let applies =
                waits * self.chance_of(impact.when) * impact.chance.map_or(1.0, |chance| chance.share().into());
            impact.damage.iter().map(move |damage| {
                let share = applies * self.chance_of(damage.when);
                Part { dice: &damage.amount.dice, kind: damage.kind, save: impact.save, source, share }
            })
        });
        let own_kind = self.action.attack.and_then(|_| Some(self.action.impacts.first()?.damage.first()?.kind));
        let added = self.modifiers().filter_map(move |modifier| {
            let (source, dice, kind, when) = match modifier {
                Modifier::ExtraDamage { dice, kind, when, once_per_turn: true } => {
                    (Source::OncePerTurn, dice, kind, when)
                }
                Modifier::ExtraDamage { dice, kind, when, .. } | Modifier::Marked { dice, kind, when } => {
                    (Source::Extra, dice, kind, when)
                }
                _ => return None,
            };
            Some(Part { dice, kind: kind.unwrap_or(own_kind?), save: None, source, share: self.chance_of(*when) })
                .filter(|_| own_kind.is_some())
        });
        listed.chain(added).filter(|part| part.share > 0.0)
    }

    /// The mean damage to one target if everything lands.
    pub fn listed(self) -> f64 {
        self.parts().map(|part| part.dice.mean()).sum()
    }

    pub fn chance_to_hit(self, foe: TypicalMonster) -> f64 {
        let Some(bonus) = self.action.attack.and_then(|attack| attack.bonus) else { return 1.0 };
        let cover = if self.circumstances.contains(Circumstance::Ranged) { TYPICAL.day.cover } else { 0.0 };
        let added = self.modifiers().map(|modifier| match modifier {
            Modifier::RollBonus { on, dice } if on.contains(Test::Attack) => dice.mean(),
            _ => 0.0,
        });
        let plain = odds::to_hit(foe.armor_class, bonus, self.critical_from());
        let shifted = plain + (added.sum::<f64>() - cover) / 20.0;
        self.with_advantage(shifted.clamp(odds::of_critical(self.critical_from()), odds::MOST_HITS))
    }

    fn with_advantage(self, chance: f64) -> f64 {
        let advantages = self.modifiers().map(|modifier| match *modifier {
            Modifier::Advantage { on, when } if on.contains(Test::Attack) => self.chance_of(when),
            _ => 0.0,
        });
        let vexed = if self.action.has_mastery(Mastery::Vex) { TYPICAL.day.vexed } else { 0.0 };
        chance + advantages.fold(vexed, f64::max) * chance * (1.0 - chance)
    }

    /// The expected damage to all its targets, without what can be added only once a turn.
    pub fn expected(self, foe: TypicalMonster) -> f64 {
        let (hits, damage) = (self.chance_to_hit(foe), self.on_a_hit(foe, |source| source != Source::OncePerTurn));
        self.targets() * hits * damage + self.targets() * (1.0 - hits) * self.on_a_miss(damage)
    }

    fn on_a_miss(self, hit: f64) -> f64 {
        match self.action.mastery {
            Some(own) if own.property == Mastery::Graze => own.modifier.max(0).into(),
            _ if self.action.properties.contains(Property::Splashes) && self.action.spell_level() == Some(0) => {
                hit / 2.0
            }
            _ => 0.0,
        }
    }

    fn targets(self) -> f64 {
        let day = &TYPICAL.day;
        match (self.action.target, self.action.trigger) {
            (
                _,
                Some(
                    Trigger::FoeStartsTurnWithin(size)
                    | Trigger::FoeEntersOrStartsWithin(size)
                    | Trigger::FoeMeetsWithin(size),
                ),
            ) => self.foes_in(Area { shape: Shape::Sphere, size, range: 0, whom: Whom::Foes }),
            (Target::Creatures { count, repeats: true, .. }, _) => count.into(),
            (Target::Creatures { count, .. }, _) => day.foes.min(count.into()),
            (Target::Area(area), _) => self.foes_in(area),
            (Target::One | Target::User | Target::Teleport(_), _) => 1.0,
        }
    }

    /// An area catches the foe that it is aimed at, and more as it is wider, but fewer if it has to miss friends.
    fn foes_in(self, area: Area) -> f64 {
        let (day, length) = (&TYPICAL.day, f64::from(area.size) / 5.0);
        let squares = match area.shape {
            Shape::Sphere => std::f64::consts::PI * length * length,
            Shape::Cube => length * length,
            Shape::Cone => length * length / 2.0,
            Shape::WideLine => 2.0 * length,
            Shape::Line | Shape::Wall => length,
        };
        let school = self.action.spell.as_ref().map(|spell| spell.school);
        let is_sculpted = self.modifiers().any(|own| matches!(*own, Modifier::SculptSpells(of) if Some(of) == school));
        let room = if area.whom == Whom::Everyone && !is_sculpted { day.clear_of_friends } else { 1.0 };
        1.0 + room * (day.foes - 1.0) * (squares.sqrt() / day.foes_spread).min(1.0)
    }

    /// What the first hit of a turn adds, on average.
    pub fn once_per_turn(self, foe: TypicalMonster) -> f64 {
        let cleaved = self.action.mastery.filter(|own| own.property == Mastery::Cleave).map_or(0.0, |own| {
            TYPICAL.day.cleaved * (self.expected(foe) - self.chance_to_hit(foe) * f64::from(own.modifier.max(0)))
        });
        self.on_a_hit(foe, |source| source == Source::OncePerTurn) + cleaved + self.gain_of_two_rolls()
    }

    /// The better of two rolls is above their mean by about their standard deviation over the root of pi.
    fn gain_of_two_rolls(self) -> f64 {
        let rolls_twice = self.circumstances.contains(Circumstance::Weapon)
            && self.modifiers().any(|modifier| *modifier == Modifier::RollsDamageTwice);
        let terms = self.parts().take(rolls_twice.into()).flat_map(|part| part.dice.terms());
        let variance: f64 =
            terms.map(|term| f64::from(term.count) * (f64::from(term.sides).powi(2) - 1.0) / 12.0).sum();
        (variance / std::f64::consts::PI).sqrt()
    }

    /// What the first miss of a turn is worth, to one who can roll it again or turn it into a hit every turn.
    pub fn second_chance(self, foe: TypicalMonster) -> f64 {
        let each_turn =
            self.user.traits.iter().filter(|own| own.uses.as_ref().is_some_and(|uses| uses.recovery == Recovery::Turn));
        let chances = each_turn.flat_map(|own| &own.modifiers).map(|modifier| match modifier {
            Modifier::Reroll(on) if on.contains(Test::Attack) => self.chance_to_hit(foe),
            Modifier::SureHit => 1.0,
            _ => 0.0,
        });
        chances.fold(0.0, f64::max) * self.on_a_hit(foe, |source| source != Source::OncePerTurn)
    }

    fn on_a_hit(self, foe: TypicalMonster, counts: impl Fn(Source) -> bool) -> f64 {
        let critical = || self.with_advantage(odds::of_critical(self.critical_from())) / self.chance_to_hit(foe);
        let critical = self.action.attack.map_or(0.0, |_| critical());
        let damage = |part: Part<'_>| {
            let mean = self.mean_of(&part);
            let doubled = match part.source {
                Source::Rider => 0.0,
                Source::Main => mean - f64::from(part.dice.bonus()) + self.brutal_dice(&part),
                Source::Extra | Source::OncePerTurn => mean - f64::from(part.dice.bonus()),
            };
            let avoided = part.save.map_or(0.0, |save| {
                odds::to_make(save.dc.unwrap_or_default(), foe.save_bonus) * if save.half { 0.5 } else { 1.0 }
            });
            part.share * (mean + critical * doubled) * (1.0 - avoided)
        };
        (1.0 - self.resisted(foe)) * self.parts().filter(|part| counts(part.source)).map(damage).sum::<f64>()
    }

    /// The share that the foe's resistances take. A magic weapon loses none, and nor does what joins a weapon's hit.
    fn resisted(self, foe: TypicalMonster) -> f64 {
        match self.circumstances.contains(Circumstance::Weapon) {
            true if self.action.properties.contains(Property::Magical) => 0.0,
            true if !self.user.ruleset.rules().monsters_resist_plain_weapons => 0.0,
            true => foe.resists_weapons,
            false if self.action.trigger == Some(Trigger::Hits) => 0.0,
            false => foe.resists_spells,
        }
    }

    fn critical_from(self) -> u8 {
        let improved = self.modifiers().filter_map(|modifier| match *modifier {
            Modifier::CriticalFrom(roll) if self.circumstances.contains(Circumstance::Weapon) => Some(roll),
            _ => None,
        });
        improved.fold(20, u8::min)
    }

    /// The mean of the further weapon dice of a critical hit.
    fn brutal_dice(self, part: &Part<'_>) -> f64 {
        let counts = self.modifiers().map(|own| if let Modifier::CriticalDice(count) = *own { count } else { 0 });
        let die = part.dice.terms().first().map_or(0.0, |term| f64::from(term.sides + 1) / 2.0);
        counts.map(f64::from).sum::<f64>()
            * die
            * self.chance_of(Gate::when(Circumstance::Melee | Circumstance::Weapon))
    }

    fn mean_of(self, part: &Part<'_>) -> f64 {
        if self.action.properties.contains(Property::Maximized) {
            return part.dice.max().into();
        }
        let rerolled = self.modifiers().find_map(|modifier| match *modifier {
            Modifier::RerollDamage { up_to, when } if when.admits(self.circumstances) => Some(up_to),
            _ => None,
        });
        let rerolled = rerolled.or(self.action.properties.contains(Property::Empowered).then_some(2));
        let up_to = rerolled.filter(|_| part.source == Source::Main).unwrap_or(0);
        let least = self.modifiers().find_map(|modifier| match *modifier {
            Modifier::LeastDamageDie { face, when } if when.admits(self.circumstances) => Some(f64::from(face)),
            _ => None,
        });
        let raised = least.filter(|_| part.source == Source::Main).map_or(0.0, |least| least * (least - 1.0) / 2.0);
        let gains = part.dice.terms().iter().map(|term| {
            // A rerolled die goes from the mean of the low faces to the mean of them all.
            let (low, sides) = (f64::from(up_to.min(term.sides)), f64::from(term.sides));
            f64::from(term.count) * low / sides * (sides - low) / 2.0 + f64::from(term.count) * raised / sides
        });
        part.dice.mean_damage() + gains.sum::<f64>()
    }
}

/// What an action leaves on its user, and the marks that it leaves on a foe.
pub(crate) fn boons(action: &Action) -> impl Iterator<Item = &Modifier> + Clone {
    let given = action.impacts.iter().filter_map(|impact| impact.status.as_ref()).flat_map(|status| &status.modifiers);
    let own = given.filter(|modifier| action.target == Target::User || matches!(modifier, Modifier::Marked { .. }));
    own.chain(action.sustains.iter().flat_map(|status| &status.modifiers))
}
