//! A creature's fixed numbers, arranged once so that fights need not search for them.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use enumset::EnumSet;
use rules::{
    Ability, Action, Circumstance, Condition, Cost, Creature, CreatureError, Effect, Feet, Gate, Gift, Maneuver,
    Modifier, ModifierKind, Property, Recovery, Target, Trigger, Uses, Vitals, same_name,
};

use crate::digest::Summary;
use crate::moment::MomentKind;
use crate::shortcuts::Shortcuts;
use crate::tactics::{Playbook, Ploy};
use crate::{ActionId, Power, Refusal};

/// The actions that can be taken together as one Multiattack.
pub(crate) type Routine = ArrayVec<ActionId, { Creature::MAX_PICKS }>;

/// One modifier of a creature's traits.
#[derive(Debug, Clone)]
pub(crate) struct Standing {
    pub modifier: Modifier,
    pub kind: ModifierKind,
    pub name: String,
    pub counter: Option<usize>,
    pub price: u8,
}

/// A creature that another can summon, or turn someone into.
#[derive(Debug, Clone)]
pub(crate) struct Companion {
    pub sheet: Sheet,
    pub is_form: bool,
}

#[derive(Debug, Clone)]
pub struct Sheet {
    pub creature: Creature,
    pub(crate) companions: Vec<Companion>,
    /// What its traits come to.
    pub(crate) traits: Summary,
    /// The moments that its actions can answer, apart from those that are granted.
    pub(crate) moments: EnumSet<MomentKind>,
    powers: Vec<Power>,
    pub(crate) standing: Vec<Standing>,
    /// For each kind of modifier, where the first of them is in `standing`, and where the last one ends.
    stretches: Vec<(usize, usize)>,
    pub(crate) routines: Vec<Routine>,
    pub(crate) counters: Vec<(u8, Recovery)>,
    /// Its bonus to each save, in the order of the abilities.
    pub(crate) saves: [i8; 6],
    /// Some counter comes back in the course of a fight.
    pub(crate) recharges: bool,
    pub(crate) triggered: Vec<ActionId>,
    pub(crate) legendary: Vec<ActionId>,
    /// The attacks of the Attack action.
    pub(crate) attacks: Vec<ActionId>,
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
    pub(crate) playbook: Playbook,
}

impl Sheet {
    pub fn new(creature: Creature) -> Result<Self, CreatureError> {
        creature.validate()?;
        Ok(Self::numbered_from(0, creature))
    }

    /// A sheet for a place in a fight that nobody has taken.
    pub(crate) fn blank() -> &'static Self {
        static BLANK: LazyLock<Sheet> = LazyLock::new(|| Sheet::numbered_from(0, Creature::default()));
        &BLANK
    }

    /// A form gives a body, and nothing that would need counters or slots of its own. Its `owner` may bring spells.
    fn of_form(mut creature: Creature, owner: &Creature) -> Self {
        creature.actions.retain(|action| action.uses.is_none() && action.spell.is_none() && action.slot == 0);
        creature.traits.retain(|own| own.uses.is_none());
        creature.legendary_actions = 0;
        let keeps_spells = |it: &Modifier| matches!(it, Modifier::Gifts(gifts) if gifts.contains(Gift::CastsInAnyForm));
        if owner.modifiers().any(keeps_spells) {
            let is_kept = |action: &&Action| {
                action.spell.as_ref().is_some_and(|spell| !spell.material)
                    && action.uses.is_none()
                    && action.companion_names().next().is_none()
            };
            creature.actions.extend(owner.actions.iter().filter(is_kept).cloned());
            creature.spellcasting.clone_from(&owner.spellcasting);
        }
        Self::numbered_from(ActionId::FIRST_OF_FORM, creature)
    }

    fn numbered_from(first: u16, creature: Creature) -> Self {
        let companions = companions_of(&creature);
        let counters = creature.counters();
        let counter_of = |name: &str| counters.iter().position(|counter| counter.name == name);

        let mut powers: Vec<Power> = Vec::new();
        for action in &creature.actions {
            let parent = ActionId(first + powers.len() as u16);
            powers.push(Power::new(parent, action, action.counter_name().and_then(counter_of), None));
            if let Some(granted) = &action.grants {
                powers.push(Power::new(ActionId(parent.0 + 1), granted, None, Some(parent)));
            }
            for (own, place) in action.with_granted().zip(parent.index()..) {
                let Some(follow_up) = own.follow_up() else { continue };
                let id = ActionId(first + powers.len() as u16);
                powers[place].follow_up = Some(id);
                let (follows_by, moments) = (own.mastery.map(|it| it.property), MomentKind::Mastered.into());
                powers.push(Power { follows_by, moments, ..Power::new(id, &follow_up, None, None) });
            }
        }
        let standing = creature.traits.iter().flat_map(|own| {
            let counter = own.uses.as_ref().and_then(|uses| counter_of(uses.shared.as_ref().unwrap_or(&own.name)));
            own.modifiers.iter().map(move |modifier| Standing {
                modifier: modifier.clone(),
                kind: modifier.kind(),
                name: own.name.clone(),
                counter,
                price: own.uses.as_ref().map_or(1, Uses::price),
            })
        });
        let standing: Vec<Standing> = standing.collect();
        let stretches = EnumSet::<ModifierKind>::all().iter().map(|kind| {
            let is_it = |own: &Standing| own.kind == kind;
            (standing.iter().position(is_it).unwrap_or(0), standing.iter().rposition(is_it).map_or(0, |last| last + 1))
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

        let mut traits = Summary::default();
        creature.modifiers().for_each(|modifier| traits.add(modifier));
        traits.asks |=
            powers.iter().flat_map(|power| gates(&power.action)).flat_map(Gate::asks).collect::<EnumSet<_>>();
        if traits.asks.contains(Circumstance::AfterHitOnBloodied) {
            traits.asks |= Circumstance::TargetBloodied;
        }
        if creature.speed.fly > 0 {
            traits.gifts |= Gift::Flight;
        }

        let mut sheet = Self {
            companions,
            traits,
            moments: powers.iter().filter(|it| it.granted_by.is_none()).flat_map(|power| power.moments).collect(),
            stretches: stretches.collect(),
            standing,
            routines: creature.multiattack.iter().map(|routine| routine.iter().filter_map(id_of).collect()).collect(),
            counters: counters.iter().map(|counter| (counter.count, counter.recovery)).collect(),
            saves: std::array::from_fn(|place| creature.save_bonus(Ability::ALL[place])),
            recharges: counters
                .iter()
                .any(|counter| matches!(counter.recovery, Recovery::Turn | Recovery::Recharge(_))),
            triggered: select(|power| power.action.trigger.is_some()),
            legendary: select(|power| matches!(power.action.cost, Cost::Legendary(_))),
            attacks: select(Power::is_attack),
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
            playbook: Playbook::default(),
            powers,
            creature,
        };
        sheet.melee_threat = sheet.best_action(|power| power.reach().is_some());
        sheet.ranged_threat = sheet.best_action(|power| power.range > power.reach().unwrap_or(0));
        sheet.attack_threat = sheet.best_action(Power::is_attack);
        // Backward, as what a power grants is part of its worth.
        for place in (0..sheet.powers.len()).rev() {
            sheet.powers[place].shortcuts = Shortcuts::of(&sheet.creature, &sheet.powers[place]);
            sheet.powers[place].ploy = Ploy::new(&sheet, &sheet.powers[place]);
        }
        sheet.playbook = Playbook::new(&sheet);
        sheet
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

    /// The shortest stretch of its traits' modifiers that holds all those of these kinds.
    #[inline]
    pub(crate) fn standing_around(&self, kinds: EnumSet<ModifierKind>) -> &[Standing] {
        let stretches = (kinds & self.traits.kinds).iter().map(|kind| self.stretches[kind as usize]);
        let whole = stretches.reduce(|(start, end), (first, last)| (start.min(first), end.max(last)));
        whole.map_or(&[], |(start, end)| &self.standing[start..end])
    }

    pub fn powers(&self) -> &[Power] {
        &self.powers
    }

    #[inline]
    pub fn power(&self, id: ActionId) -> &Power {
        &self.powers[id.index()]
    }

    /// The power with this id, if it is one of this sheet's.
    #[inline]
    pub fn find(&self, id: ActionId) -> Option<&Power> {
        self.powers.get(id.index()).filter(|power| power.id == id)
    }

    /// The power that another grants.
    pub fn granted_by(&self, power: &Power) -> Option<&Power> {
        self.powers.get(power.id.index() + 1).filter(|next| next.granted_by == Some(power.id))
    }

    pub(crate) fn counter_named(&self, name: &str) -> Option<usize> {
        self.creature.counters().iter().position(|counter| same_name(counter.name, name))
    }

    /// One of its companions, as something summoned or as a form, and its place among them.
    pub(crate) fn companion(&self, name: &str, as_form: bool) -> Option<(u8, &Self)> {
        let suits = |own: &Companion| own.is_form == as_form && same_name(&own.sheet.creature.name, name);
        self.companions.iter().position(suits).map(|place| (place as u8, &self.companions[place].sheet))
    }

    /// Whether a creature with these vitals has the slot and the use that a power draws on.
    #[inline]
    pub fn check_supply(&self, vitals: &Vitals, power: &Power) -> Result<(), Refusal> {
        match (power.action.slot, power.counter) {
            (slot @ 1.., _) if vitals.slots_left(&self.creature, slot) == 0 => Err(Refusal::NoSlot(slot)),
            (_, Some(counter)) if self.counters[counter].0.saturating_sub(vitals.uses_spent[counter]) < power.price => {
                Err(Refusal::NoUses)
            }
            (_, Some(counter))
                if power.action.uses.as_ref().is_some_and(|uses| !uses.is_next(vitals.uses_spent[counter])) =>
            {
                Err(Refusal::NotNow)
            }
            _ => Ok(()),
        }
    }

    /// Whether it is invisible as each fight starts, with nothing to do for it.
    pub(crate) fn is_always_invisible(&self) -> bool {
        self.triggered.iter().map(|&id| &self.power(id).action).any(|action| {
            (action.cost, action.trigger, action.target) == (Cost::Automatic, Some(Trigger::FightStarts), Target::User)
                && action.statuses().any(|status| status.conditions.contains(Condition::Invisible))
        })
    }

    /// Heroes make death saves, where monsters die.
    #[inline]
    pub fn is_hero(&self) -> bool {
        self.creature.challenge.is_none()
    }

    #[inline]
    pub fn side_length(&self) -> i16 {
        self.creature.size.squares().into()
    }

    /// The damage of its best at-will action, if everything hits.
    #[inline]
    pub fn threat(&self) -> f32 {
        self.melee_threat.max(self.ranged_threat)
    }
}

/// A sheet for each way in which a creature uses each of its companions.
fn companions_of(creature: &Creature) -> Vec<Companion> {
    let mut sheets = Vec::new();
    for companion in &creature.companions {
        let actions = || creature.actions.iter().flat_map(Action::with_granted);
        let is_it = |name: &str| same_name(name, &companion.name);
        let gives_it =
            |action: &&Action| action.modifiers().any(|it| matches!(it, Modifier::Form(name) if is_it(name)));
        if actions().any(|action| gives_it(&action)) {
            // A form that can be put on someone else must not lend them the spells.
            let is_its_own = actions().filter(gives_it).all(|action| action.target == Target::User);
            let owner = if is_its_own { creature } else { companion };
            sheets.push(Companion { sheet: Sheet::of_form(companion.clone(), owner), is_form: true });
        }
        if actions()
            .flat_map(Action::effects)
            .any(|it| matches!(it, Effect::Summon { creature, .. } if is_it(creature)))
        {
            sheets.push(Companion { sheet: Sheet::numbered_from(0, companion.clone()), is_form: false });
        }
    }
    sheets
}

fn gates(action: &Action) -> impl Iterator<Item = Gate> {
    let damage = action.impacts.iter().flat_map(|impact| &impact.damage).map(|damage| damage.when);
    action.impacts.iter().map(|impact| impact.when).chain(damage).chain([action.when])
}
