//! The statuses that creatures bear, and the modifiers in force on them.

use std::sync::LazyLock;

use enumset::EnumSet;
use rules::{
    Ability, Action, Affliction, Circumstance, Condition, Creature, Defenses, Ending, Gate, Gift, Limit, Modifier,
    ModifierKind, Property, Save, Status,
};

use crate::lasting::{Lasting, Origin};
use crate::sheet::Standing;
use crate::{CreatureId, CreatureSet, Fight, Power, Readied};

/// Each condition by itself, in their order.
static PLAIN: LazyLock<Vec<Status>> = LazyLock::new(|| {
    Condition::ALL.iter().map(|&own| Status { conditions: own.into(), ..Status::default() }).collect()
});

/// A modifier in force on a creature.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Influence<'a> {
    pub modifier: &'a Modifier,
    /// The trait or the action that it comes from.
    pub name: &'a str,
    pub source: CreatureId,
    pub supply: Supply,
}

impl Influence<'_> {
    /// Whether a gate of its modifier's is open, in a roll that `other` has a part in.
    #[inline]
    pub fn admits(&self, gate: Gate, circumstances: EnumSet<Circumstance>, other: Option<CreatureId>) -> bool {
        gate.admits(if other == Some(self.source) { circumstances | Circumstance::Source } else { circumstances })
    }
}

/// What it takes to spend a modifier.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Supply {
    Endless,
    Uses {
        counter: usize,
        price: u8,
    },
    /// The status with this serial ends.
    Status(u16),
}

/// A search through the modifiers on a creature: its traits', then its statuses', then those of the auras that it is
/// in. It borrows nothing, so dice can be rolled for each as it is found.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Search {
    who: CreatureId,
    kinds: EnumSet<ModifierKind>,
    stage: Stage,
    /// How far it has got in its stage, and in the status there.
    place: usize,
    within: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stage {
    Traits,
    Statuses,
    Auras,
    Over,
}

impl Search {
    #[inline]
    pub fn next<'a>(&mut self, fight: &Fight<'a>) -> Option<Influence<'a>> {
        if self.stage == Stage::Over { None } else { self.look_on(fight) }
    }

    fn look_on<'a>(&mut self, fight: &Fight<'a>) -> Option<Influence<'a>> {
        let (Self { who, kinds, .. }, figure) = (*self, fight.figure(self.who));
        if self.stage == Stage::Traits {
            let traits = figure.sheet.standing_around(kinds);
            while let Some(own) = traits.get(self.place) {
                self.place += 1;
                if kinds.contains(own.kind) {
                    return Some(own.influence(who));
                }
            }
            (self.stage, self.place) = (Stage::Statuses, 0);
        }
        if self.stage == Stage::Statuses {
            let found = if figure.borne.is_disjoint(kinds) { None } else { self.in_statuses(fight) };
            if found.is_some() {
                return found;
            }
            (self.stage, self.place) = (Stage::Auras, 0);
        }
        if fight.digest.radiated.kinds.is_disjoint(kinds) { None } else { self.in_auras(fight) }
    }

    #[inline(never)]
    fn in_statuses<'a>(&mut self, fight: &Fight<'a>) -> Option<Influence<'a>> {
        while let Some(lasting) = fight.state.lasting.get(self.place) {
            let is_in_force = lasting.bearer == self.who && !lasting.muted;
            let modifiers = if is_in_force { &fight.status(lasting).modifiers[..] } else { &[] };
            while let Some(modifier) = modifiers.get(self.within) {
                self.within += 1;
                if self.kinds.contains(modifier.kind()) {
                    return Some(fight.influence_of(lasting, modifier));
                }
            }
            (self.place, self.within) = (self.place + 1, 0);
        }
        None
    }

    #[inline(never)]
    fn in_auras<'a>(&mut self, fight: &Fight<'a>) -> Option<Influence<'a>> {
        if (fight.digest.radiant & fight.allies(self.who)).is_empty() {
            return None;
        }
        self.place += 1;
        fight.aura_influences(self.who).filter(|it| self.kinds.contains(it.modifier.kind())).nth(self.place - 1)
    }
}

impl Standing {
    #[inline]
    fn influence(&self, owner: CreatureId) -> Influence<'_> {
        let supply = self.counter.map_or(Supply::Endless, |counter| Supply::Uses { counter, price: self.price });
        Influence { modifier: &self.modifier, name: &self.name, source: owner, supply }
    }
}

impl<'a> Fight<'a> {
    #[inline]
    pub(crate) fn status(&self, lasting: &Lasting) -> &'a Status {
        let status = match lasting.origin {
            Origin::Impact { action, index } => &self.action(lasting.source, action).impacts[usize::from(index)].status,
            Origin::Sustained(action) => &self.action(lasting.source, action).sustains,
            Origin::Grapple => &None,
            Origin::Ruled(condition) => return &PLAIN[condition as usize],
            Origin::Mastery(mastery) => return crate::mastery::status(mastery),
        };
        status.as_ref().unwrap_or_else(|| &PLAIN[Condition::Grappled as usize])
    }

    pub(crate) fn status_name(&self, lasting: &Lasting) -> &'a str {
        match lasting.origin {
            Origin::Ruled(condition) => condition.word(),
            Origin::Mastery(mastery) => mastery.name(),
            origin => origin.action().map_or("Grapple", |action| &self.action(lasting.source, action).name),
        }
    }

    /// The names of the statuses that a creature bears.
    pub fn statuses(&self, who: CreatureId) -> impl Iterator<Item = &'a str> {
        let named = self.borne_by(who).filter(|lasting| !matches!(lasting.origin, Origin::Ruled(_)));
        named.map(|lasting| self.status_name(lasting))
    }

    /// Whether a creature bears something that it can be shaken, doused or cut out of.
    pub(crate) fn can_be_shaken(&self, who: CreatureId) -> bool {
        self.borne_by(who).any(|lasting| self.status(lasting).ends_on.contains(Ending::Shaken))
    }

    #[inline]
    pub(crate) fn borne_by(&self, who: CreatureId) -> impl Iterator<Item = &Lasting> + Clone {
        let all = if self.state.affected.contains(who) { &self.state.lasting[..] } else { &[] };
        all.iter().filter(move |lasting| lasting.bearer == who)
    }

    /// Those whose statuses give `who` this condition.
    #[inline]
    pub(crate) fn sources_of(&self, who: CreatureId, condition: Condition) -> CreatureSet {
        if !self.has(who, condition) {
            return CreatureSet::EMPTY;
        }
        let causing = self.borne_by(who).filter(|lasting| self.status(lasting).conditions.contains(condition));
        causing.map(|lasting| lasting.source).collect()
    }

    /// Those that `who` is grappling.
    #[inline]
    pub fn held_by(&self, who: CreatureId) -> CreatureSet {
        if self.digest.fastened.is_empty() {
            return CreatureSet::EMPTY;
        }
        let holds = self.state.lasting.iter().filter(|lasting| lasting.source == who && self.is_hold(lasting));
        holds.map(|lasting| lasting.bearer).collect()
    }

    /// Those that `who` is grappling or clinging to.
    pub(crate) fn fastened_on(&self, who: CreatureId) -> CreatureSet {
        let own = self.state.lasting.iter().filter(|lasting| lasting.source == who);
        own.filter(|it| self.is_hold(it) || self.does(it, ModifierKind::Clinging)).map(|it| it.bearer).collect()
    }

    /// Whether a status has a modifier of one of these kinds.
    pub(crate) fn does(&self, lasting: &Lasting, kinds: impl Into<EnumSet<ModifierKind>>) -> bool {
        let kinds = kinds.into();
        self.status(lasting).modifiers.iter().any(|modifier| kinds.contains(modifier.kind()))
    }

    pub(crate) fn is_curse(&self, lasting: &Lasting) -> bool {
        let Origin::Impact { action, .. } = lasting.origin else { return false };
        self.power(lasting.source, action).properties.contains(Property::Curse)
    }

    pub(crate) fn is_hold(&self, lasting: &Lasting) -> bool {
        self.status(lasting).conditions.contains(Condition::Grappled)
    }

    /// The grapple or the web that an escape attempt would be against.
    pub(crate) fn bond(&self, who: CreatureId) -> Option<Lasting> {
        self.borne_by(who).find(|lasting| self.is_hold(lasting) || self.escape_dc(lasting).is_some()).copied()
    }

    pub(crate) fn escape_dc(&self, lasting: &Lasting) -> Option<u8> {
        if lasting.origin == Origin::Grapple {
            return self.wrestling_dc(lasting.source);
        }
        let status = self.status(lasting);
        status
            .escape_dc
            .or_else(|| self.save_against(lasting).filter(|_| status.ends_on.contains(Ending::Struggle))?.dc)
    }

    /// The save of the impact that brought a status.
    pub(crate) fn save_against(&self, lasting: &Lasting) -> Option<Save> {
        let Origin::Impact { action, index } = lasting.origin else { return None };
        self.action(lasting.source, action).impacts[usize::from(index)].save
    }

    pub(crate) fn lasting(&self, serial: u16) -> Option<&Lasting> {
        self.state.lasting.iter().find(|lasting| lasting.serial == serial)
    }

    /// The level of the spell that an action is, or that granted it.
    pub(crate) fn spell_level(&self, who: CreatureId, power: &Power) -> Option<u8> {
        power.action.spell_level().or_else(|| self.action(who, power.granted_by?).spell_level())
    }

    /// The status that makes a granted power available.
    pub(crate) fn granting(&self, who: CreatureId, power: &Power) -> Option<&Lasting> {
        let origin = Origin::Sustained(power.granted_by?);
        self.borne_by(who).find(|lasting| lasting.origin == origin)
    }

    /// False for a granted power while the status that grants it is not in force.
    #[inline]
    pub(crate) fn is_granted(&self, who: CreatureId, power: &Power) -> bool {
        power.granted_by.is_none() || self.granting(who, power).is_some()
    }

    /// A status that a creature concentrates on.
    #[inline]
    pub(crate) fn kept_up(&self, who: CreatureId) -> Option<&Lasting> {
        self.state.lasting.iter().find(|lasting| lasting.concentration && lasting.source == who)
    }

    /// The name of what a creature is concentrating on.
    #[inline]
    pub fn concentration(&self, who: CreatureId) -> Option<&'a str> {
        self.kept_up(who)
            .map(|lasting| self.status_name(lasting))
            .or_else(|| self.held_spell(who).map(|spell| &*spell.name))
    }

    /// The spell that a creature has readied, which takes its concentration to hold.
    pub(crate) fn held_spell(&self, who: CreatureId) -> Option<&'a Action> {
        match self.actor(who).readied {
            Some(Readied::Action(action)) => Some(self.action(who, action)).filter(|held| held.spell.is_some()),
            _ => None,
        }
    }

    /// The modifiers of these kinds on a creature. It costs next to nothing when there are none.
    #[inline]
    pub(crate) fn influences_of(
        &self,
        who: CreatureId,
        kinds: impl Into<EnumSet<ModifierKind>>,
    ) -> impl Iterator<Item = Influence<'a>> {
        let mut search = self.search(who, kinds);
        std::iter::from_fn(move || search.next(self))
    }

    /// The same as a loop, which is quicker where most creatures have only traits.
    #[inline(always)]
    pub(crate) fn each_influence(
        &self,
        who: CreatureId,
        kinds: EnumSet<ModifierKind>,
        mut each: impl FnMut(Influence<'a>),
    ) {
        let figure = self.figure(who);
        if !self.may_be_under(who, kinds) {
            return;
        }
        let traits = figure.sheet.standing_around(kinds).iter();
        traits.filter(|own| kinds.contains(own.kind)).for_each(|own| each(own.influence(who)));
        if !(figure.borne | self.digest.radiated.kinds).is_disjoint(kinds) {
            let mut search = Search { who, kinds, stage: Stage::Statuses, place: 0, within: 0 };
            std::iter::from_fn(|| search.next(self)).for_each(each);
        }
    }

    #[inline]
    pub(crate) fn search(&self, who: CreatureId, kinds: impl Into<EnumSet<ModifierKind>>) -> Search {
        let kinds = kinds.into();
        let stage = if self.may_be_under(who, kinds) { Stage::Traits } else { Stage::Over };
        Search { who, kinds, stage, place: 0, within: 0 }
    }

    /// A quick look, which is wrong only about auras that are out of range.
    #[inline]
    pub(crate) fn may_be_under(&self, who: CreatureId, kinds: impl Into<EnumSet<ModifierKind>>) -> bool {
        !(self.figure(who).summary.kinds | self.digest.radiated.kinds).is_disjoint(kinds.into())
    }

    #[inline]
    fn influence_of(&self, lasting: &Lasting, modifier: &'a Modifier) -> Influence<'a> {
        let supply = Supply::Status(lasting.serial);
        Influence { modifier, name: self.status_name(lasting), source: lasting.source, supply }
    }

    #[inline]
    pub(crate) fn status_influences(&self, who: CreatureId) -> impl Iterator<Item = Influence<'a>> {
        let in_force = self.borne_by(who).filter(|lasting| !lasting.muted);
        in_force.flat_map(|it| self.status(it).modifiers.iter().map(|modifier| self.influence_of(it, modifier)))
    }

    /// False for one whose Evasion and auras fail for being incapacitated.
    #[inline]
    pub(crate) fn keeps_features(&self, who: CreatureId) -> bool {
        !self.has(who, Condition::Incapacitated) || self.sheet(who).creature.ruleset.rules().incapacitated_keep_features
    }

    /// Auras of one name do not add up: the first in party order counts.
    pub(crate) fn aura_influences(&self, who: CreatureId) -> impl Iterator<Item = Influence<'a>> {
        let near = if self.digest.enclosed.contains(who) { CreatureSet::only(who) } else { self.state.present };
        let holders = self.digest.radiant & self.allies(who) & near;
        let reaching = move |holder: CreatureId| {
            let is_awake = !self.has(holder, Condition::Unconscious) && self.keeps_features(holder);
            let traits = self.sheet(holder).standing.iter().filter(|own| own.kind == ModifierKind::Aura);
            traits.map(move |own| own.influence(holder)).chain(self.status_influences(holder)).filter_map(move |aura| {
                match aura.modifier {
                    Modifier::Aura { feet, modifiers } if is_awake && self.distance(who, holder) <= *feet => {
                        Some((aura.name, modifiers))
                    }
                    _ => None,
                }
            })
        };
        holders.iter().flat_map(move |source| {
            let is_first = move |name: &str| {
                holders.iter().take_while(|&other| other < source).flat_map(reaching).all(|(other, _)| other != name)
            };
            reaching(source).filter(move |&(name, _)| is_first(name)).flat_map(move |(name, modifiers)| {
                modifiers.iter().map(move |modifier| Influence { modifier, name, source, supply: Supply::Endless })
            })
        })
    }

    #[inline]
    pub(crate) fn influence(&self, who: CreatureId, kind: ModifierKind) -> Option<Influence<'a>> {
        if self.may_be_under(who, kind) { self.first_influence(who, kind) } else { None }
    }

    #[inline(never)]
    fn first_influence(&self, who: CreatureId, kind: ModifierKind) -> Option<Influence<'a>> {
        self.search(who, kind).next(self)
    }

    #[inline]
    pub(crate) fn is_under(&self, who: CreatureId, kind: ModifierKind) -> bool {
        self.influence(who, kind).is_some()
    }

    #[inline]
    pub(crate) fn has_gift(&self, who: CreatureId, gift: Gift) -> bool {
        self.figure(who).summary.gifts.contains(gift)
    }

    #[inline]
    pub(crate) fn is_limited(&self, who: CreatureId, limit: Limit) -> bool {
        self.figure(who).summary.limits.contains(limit)
    }

    pub(crate) fn can_be_healed(&self, who: CreatureId) -> bool {
        !self.sheet(who).is_swarm
            && !self.is_under(who, ModifierKind::NoHealing)
            && !self.actor(who).vitals.afflictions.contains(Affliction::Rot)
    }

    /// Its own defenses, with those that modifiers add.
    #[inline]
    pub(crate) fn defenses(&self, who: CreatureId) -> Defenses {
        let own = self.sheet(who).creature.defenses;
        let is_plain = !self.has_gift(who, Gift::Heartened) && !self.may_be_under(who, ModifierKind::Defenses);
        if is_plain { own } else { self.defenses_added_to(own, who) }
    }

    #[inline(never)]
    fn defenses_added_to(&self, mut own: Defenses, who: CreatureId) -> Defenses {
        if self.has_gift(who, Gift::Heartened) && self.has_company(who) {
            own.condition_immunities |= Condition::Frightened;
        }
        self.influences_of(who, ModifierKind::Defenses).fold(own, |all, influence| match influence.modifier {
            Modifier::Defenses(more) => all.with(more),
            _ => all,
        })
    }

    fn has_company(&self, who: CreatureId) -> bool {
        let allies = (self.allies(who) & self.around(who)).without(who);
        allies.iter().any(|ally| self.distance(who, ally) <= 30 && self.sees(who, ally))
    }

    pub(crate) fn is_immune_to(&self, who: CreatureId, condition: Condition) -> bool {
        self.defenses(who).condition_immunities.contains(condition)
    }

    /// The creature that `who` is inside.
    pub fn swallower(&self, who: CreatureId) -> Option<CreatureId> {
        self.influence(who, ModifierKind::Swallowed).map(|influence| influence.source)
    }

    /// Attacks beyond the first in one Attack action.
    #[inline]
    pub fn extra_attacks(&self, who: CreatureId) -> u8 {
        let own = self.sheet(who).creature.extra_attacks;
        let has_more = self.may_be_under(who, ModifierKind::ExtraAttacks | ModifierKind::Heads);
        if has_more { self.attacks_added_to(own, who) } else { own }.min(Creature::MAX_PICKS as u8 - 1)
    }

    #[inline(never)]
    fn attacks_added_to(&self, own: u8, who: CreatureId) -> u8 {
        let own = own.saturating_add_signed(self.actor(who).heads.gained);
        self.influences_of(who, ModifierKind::ExtraAttacks).fold(own, |all, more| match *more.modifier {
            Modifier::ExtraAttacks(count) => all.saturating_add(count),
            _ => all,
        })
    }

    /// How many heads a many-headed creature has now.
    pub fn heads(&self, who: CreatureId) -> Option<u8> {
        match *self.influence(who, ModifierKind::Heads)?.modifier {
            Modifier::Heads { count, .. } => Some(count.saturating_add_signed(self.actor(who).heads.gained)),
            _ => None,
        }
    }

    /// What a creature's Strength modifier has lost to sapping.
    #[inline]
    pub(crate) fn weakness(&self, who: CreatureId) -> u8 {
        match self.actor(who).vitals.sapped {
            0 => 0,
            sapped => {
                let score = self.sheet(who).creature.scores.score(Ability::Strength);
                score / 2 - score.saturating_sub(sapped) / 2
            }
        }
    }

    /// A power's properties as this creature uses it.
    #[inline]
    pub(crate) fn properties(&self, user: CreatureId, power: &Power) -> EnumSet<Property> {
        let enchanted = power.action.attack.is_some() && self.is_under(user, ModifierKind::MagicWeapons);
        if enchanted { power.properties | Property::Magical } else { power.properties }
    }
}
