//! Features that change spells. They are applied once, as a spell is learned.

use enumset::EnumSet;
use serde::Deserialize;

use super::career::Calling;
use super::sheet::Sheet;
use crate::{
    Action, Circumstance, Cost, Damage, DamageType, DiceExpression, Effect, Feet, Gate, Impact, Luck, Modifier,
    Property, Range, School, Target, Uses, Whom, base_and_variant, vocabulary,
};

/// A touch becomes this far when a range is doubled.
const DISTANT_TOUCH: Feet = 30;
/// Few rooms are wide enough for a longer range to need doubling.
const SHORT_RANGE: Feet = 30;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SpellRule {
    /// Each of these that is given narrows the spells that it changes.
    spell: Option<String>,
    school: Option<School>,
    /// The lowest and the highest at which the spell is cast.
    levels: Option<[u8; 2]>,
    deals: Option<DamageType>,
    that: EnumSet<Aspect>,
    /// Only the spells of the feature's own class.
    own_class: bool,

    /// The change makes a second action beside the spell, instead of changing the spell itself.
    variant: Option<Variant>,
    /// Added to one damage roll.
    damage_bonus: i16,
    /// Added to every damage roll.
    hit_bonus: i16,
    attack_bonus: i8,
    cost: Option<Cost>,
    properties: EnumSet<Property>,
    half_on_save: bool,
    saves_with: Option<Luck>,
    range: Option<Feet>,
    doubles_range: bool,
    second_target: bool,
    /// It picks one more creature.
    another_target: bool,
    /// Its area catches only foes.
    spares_allies: bool,
    /// The damage that it `deals` is of this type instead.
    becomes: Option<DamageType>,
    no_components: bool,
    /// They follow its own.
    impacts: Vec<Impact>,
    /// Added to the statuses that it and the action that it grants leave.
    marks: Vec<Modifier>,
    /// In place of the dice that its mark adds.
    mark_dice: Option<DiceExpression>,
    /// Added to what it does to each target.
    effects: Vec<Effect>,
    /// The caster regains this many hit points, plus the spell's level.
    caster_regains: Option<i16>,
}

/// A variant is made for one slot level of each spell, to keep a sheet small.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Variant {
    label: String,
    uses: Uses,
    /// It spends as many uses as the spell has levels, and at least one.
    #[serde(default)]
    spends_levels: bool,
    /// It is made for the highest slot that the rule admits, instead of the lowest.
    #[serde(default)]
    highest: bool,
}

vocabulary! {
    Aspect as "aspect of a spell" {
        Damages = "damages",
        Heals = "heals",
        Attacks = "attacks",
        ForcesSave = "forces a save",
        TakesAction = "takes an action",
        /// It picks one creature, and leaves its caster no further action to take.
        OneTarget = "has one target",
        CatchesAllies = "catches allies",
        ShortRange = "has a short range",
        TakesSlot = "takes a slot",
        /// A higher slot lets it pick more creatures, each once.
        GainsTargets = "gains targets",
    }
}

impl Aspect {
    fn holds_for(self, spell: &Action) -> bool {
        match self {
            Self::Damages => damage(spell).next().is_some(),
            Self::Heals => spell.heals(),
            Self::Attacks => spell.with_granted().any(|action| action.attack.is_some()),
            Self::ForcesSave => spell.direct_impacts().any(|impact| impact.save.is_some()),
            Self::TakesAction => spell.cost == Cost::Action,
            Self::OneTarget => {
                let picks_one = matches!(spell.target, Target::One | Target::Creatures { count: 1, .. });
                picks_one && spell.grants.is_none() && spell.trigger.is_none()
            }
            Self::CatchesAllies => matches!(spell.target, Target::Area(area) if area.whom == Whom::Everyone),
            Self::TakesSlot => spell.slot > 0,
            Self::GainsTargets => {
                matches!(spell.target, Target::Creatures { repeats: false, .. })
                    && spell.upcast.as_ref().is_some_and(|upcast| upcast.targets > 0)
            }
            Self::ShortRange => range_of(spell).is_some_and(|range| (1..=SHORT_RANGE).contains(&range)),
        }
    }
}

impl Sheet<'_> {
    /// The actions of one spell, as the hero's features change them, and then their variants.
    pub(super) fn with_spell_rules(&self, name: &str, from: Option<Calling>, mut casts: Vec<Action>) -> Vec<Action> {
        let class = |from: Option<Calling>| from.map(|calling| &calling.class.name);
        let rules = self.features.iter().flat_map(|(gained, benefits)| {
            benefits.spell_rules.iter().filter(move |rule| !rule.own_class || class(gained.from) == class(from))
        });
        for rule in rules.clone().filter(|rule| rule.variant.is_none()) {
            casts.iter_mut().filter(|cast| rule.admits(name, cast)).for_each(|cast| rule.change(cast));
        }
        let variants: Vec<Action> = rules.flat_map(|rule| rule.variants(name, &casts)).collect();
        casts.extend(variants);
        casts
    }
}

impl SpellRule {
    fn admits(&self, name: &str, cast: &Action) -> bool {
        let (Some(facts), Some(level)) = (&cast.spell, cast.spell_level()) else { return false };
        self.spell.as_ref().is_none_or(|spell| spell == name)
            && self.school.is_none_or(|school| school == facts.school)
            && self.levels.is_none_or(|[from, to]| (from..=to).contains(&level))
            && self.deals.is_none_or(|kind| damage(cast).any(|damage| damage.kind == kind))
            && self.that.iter().all(|aspect| aspect.holds_for(cast))
    }

    fn variants(&self, name: &str, casts: &[Action]) -> Vec<Action> {
        let Some(variant) = &self.variant else { return Vec::new() };
        // An action draws on one counter, so a spell that has one already has no variants.
        let admitted = casts.iter().filter(|cast| cast.uses.is_none() && self.admits(name, cast));
        let slots = admitted.clone().map(|cast| cast.slot);
        let slot = if variant.highest { slots.max() } else { slots.min() };
        let vary = |cast: &Action| {
            let spends = cast.spell_level().filter(|&level| variant.spends_levels && level > 1);
            let uses = Some(Uses { spends: spends.or(variant.uses.spends), ..variant.uses.clone() });
            let mut cast = Action { name: labelled(&cast.name, &variant.label), uses, ..cast.clone() };
            self.change(&mut cast);
            cast
        };
        admitted.filter(|cast| Some(cast.slot) == slot).map(vary).collect()
    }

    fn change(&self, cast: &mut Action) {
        cast.cost = self.cost.unwrap_or(cast.cost);
        cast.properties |= self.properties;
        self.raise_damage(cast);
        raise_attack(cast, self.attack_bonus);
        if let Some(save) = cast.impacts.iter_mut().find_map(|impact| impact.save.as_mut()) {
            save.half |= self.half_on_save;
            save.with = self.saves_with.or(save.with);
        }
        let doubled = range_of(cast)
            .filter(|_| self.doubles_range)
            .map(|own| if own <= 5 { DISTANT_TOUCH } else { own.saturating_mul(2) });
        if let Some(range) = self.range.or(doubled) {
            set_range(cast, range);
        }
        match &mut cast.target {
            Target::Creatures { count, repeats, .. } if self.second_target => (*count, *repeats) = (2, false),
            Target::Creatures { count, .. } if self.another_target => *count = count.saturating_add(1),
            Target::Area(area) if self.spares_allies => area.whom = Whom::Foes,
            Target::One if self.second_target => {
                cast.target = Target::Creatures { range: 0, count: 2, whom: Whom::Foes, repeats: false };
            }
            _ => {}
        }
        if let Some(facts) = cast.spell.as_mut().filter(|_| self.no_components) {
            (facts.silent, facts.still) = (true, true);
        }
        if let Some(first) = cast.impacts.first_mut() {
            first.effects.extend_from_slice(&self.effects);
        }
        for damage in cast.impacts.iter_mut().flat_map(|impact| &mut impact.damage) {
            damage.kind = self.becomes.filter(|_| self.deals == Some(damage.kind)).unwrap_or(damage.kind);
        }
        self.change_marks(cast);
        let before_any_burst = cast.impacts.iter().take_while(|impact| impact.burst().is_none()).count();
        cast.impacts.splice(before_any_burst..before_any_burst, self.impacts.iter().cloned());
        if let Some(base) = self.caster_regains {
            let healing = DiceExpression::flat(base + i16::from(cast.spell_level().unwrap_or(0)));
            let heals_one = Aspect::OneTarget.holds_for(cast);
            let when = if heals_one { Gate::unless(Circumstance::TargetIsUser) } else { Gate::default() };
            let effects = vec![Effect::Heal(healing.into())];
            cast.impacts.push(Impact { on_user: true, when, effects, ..Impact::default() });
        }
    }

    fn change_marks(&self, cast: &mut Action) {
        for status in cast.impacts.iter_mut().filter_map(|impact| impact.status.as_mut()) {
            for modifier in &mut status.modifiers {
                if let (Modifier::Marked { dice, .. }, Some(better)) = (modifier, &self.mark_dice) {
                    dice.clone_from(better);
                }
            }
            status.modifiers.extend_from_slice(&self.marks);
        }
        cast.grants.iter_mut().for_each(|granted| self.change_marks(granted));
    }

    fn raise_damage(&self, cast: &mut Action) {
        let rolls_apart = (cast.attack.is_some() || cast.properties.contains(Property::Missile))
            && matches!(cast.target, Target::Creatures { count: 2.., .. });
        let counts = |damage: &Damage| self.deals.is_none_or(|kind| kind == damage.kind);
        let Some(impact) = cast.impacts.iter_mut().find(|impact| !impact.on_user && impact.damage.iter().any(counts))
        else {
            return;
        };
        let Some(first) = impact.damage.iter_mut().find(|damage| counts(damage)) else { return };
        first.amount.dice.add_bonus(self.hit_bonus + if rolls_apart { 0 } else { self.damage_bonus });
        if rolls_apart && self.damage_bonus > 0 {
            let bonus = Damage::new(DiceExpression::flat(self.damage_bonus), first.kind);
            impact.damage.push(Damage { when: Gate::unless(Circumstance::LaterPick), ..bonus });
        }
    }
}

/// `Fireball (quickened)`, or `Command (flee, twinned)`.
pub(super) fn labelled(name: &str, label: &str) -> String {
    match base_and_variant(name) {
        (base, Some(mode)) => format!("{base} ({mode}, {label})"),
        (base, None) => format!("{base} ({label})"),
    }
}

fn damage(spell: &Action) -> impl Iterator<Item = &Damage> {
    spell.direct_impacts().flat_map(|impact| &impact.damage)
}

fn raise_attack(action: &mut Action, by: i8) {
    action
        .attack
        .iter_mut()
        .filter_map(|attack| attack.bonus.as_mut())
        .for_each(|bonus| *bonus = bonus.saturating_add(by));
    action.grants.iter_mut().for_each(|granted| raise_attack(granted, by));
}

fn range_of(spell: &Action) -> Option<Feet> {
    match (spell.attack, spell.target) {
        (Some(attack), _) => attack.range.map(|range| range.long).or(attack.reach),
        (None, Target::Creatures { range, .. }) => Some(range),
        (None, Target::Area(area)) => Some(area.range),
        _ => None,
    }
}

fn set_range(spell: &mut Action, feet: Feet) {
    match (&mut spell.attack, &mut spell.target) {
        (Some(attack), _) => attack.range = Some(Range { normal: feet, long: feet }),
        (None, Target::Creatures { range, .. }) => *range = feet,
        (None, Target::Area(area)) => area.range = feet,
        _ => {}
    }
}
