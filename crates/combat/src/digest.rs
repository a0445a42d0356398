//! What follows from a fight's state, kept at hand so that the rules need not search for it. None of it is saved.

use std::sync::Arc;

use enumset::EnumSet;
use rules::{Circumstance, Gift, Life, Limit, Modifier, ModifierKind, Size};

use crate::choice::MomentKind;
use crate::state::Body;
use crate::{Battlefield, CreatureId, CreatureSet, Fight, MAX_CREATURES, Sheet, Side};

/// What some modifiers come to.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Summary {
    pub kinds: EnumSet<ModifierKind>,
    /// The kinds in its auras.
    pub radiated: EnumSet<ModifierKind>,
    /// The circumstances that anything depends on. The rarer ones are worked out only if they are here.
    pub asks: EnumSet<Circumstance>,
    pub gifts: EnumSet<Gift>,
    pub limits: EnumSet<Limit>,
}

impl Summary {
    pub fn add(&mut self, modifier: &Modifier) {
        self.kinds |= modifier.kind();
        self.asks |= modifier.gate().asks();
        match modifier {
            Modifier::Gifts(gifts) => self.gifts |= *gifts,
            Modifier::Limits(limits) => self.limits |= *limits,
            Modifier::Aura { modifiers, .. } => {
                for inner in modifiers {
                    self.radiated |= inner.kind();
                    self.asks |= inner.gate().asks();
                }
            }
            _ => {}
        }
    }
}

/// One creature as it is now.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Figure<'a> {
    /// Its form's, while it is in one.
    pub sheet: &'a Sheet,
    pub own_sheet: &'a Sheet,
    pub summary: Summary,
    /// The side of its space, in squares.
    pub width: u8,
    pub size: Size,
}

#[derive(Debug, Clone)]
pub(crate) struct Digest<'a> {
    figures: [Figure<'a>; MAX_CREATURES],
    pub everyone: CreatureSet,
    pub heroes: CreatureSet,
    /// Those who came into the fight on the party's side, and those who fight for it now.
    pub with_party: CreatureSet,
    pub for_party: CreatureSet,
    /// Those whom heroes have summoned. They cannot keep the party from being beaten.
    pub pawns: CreatureSet,
    pub legendary: CreatureSet,
    /// Those who have a reaction on every turn.
    pub reactive: CreatureSet,
    /// Those who have an aura, and all that the auras of this fight have held.
    pub radiant: CreatureSet,
    pub radiated: Summary,
    /// Those who are in the fight but off the map: swallowed, or away.
    pub enclosed: CreatureSet,
    pub berserk: CreatureSet,
    pub compelled: CreatureSet,
    /// For each kind of moment, those with an action that may answer it.
    listeners: [CreatureSet; MomentKind::COUNT],
    /// The arena's ground with the zones laid over it, if any change it.
    pub field: Option<Arc<Battlefield>>,
}

impl Default for Digest<'_> {
    fn default() -> Self {
        let (sheet, nobody) = (Sheet::blank(), CreatureSet::EMPTY);
        let figure = Figure { sheet, own_sheet: sheet, summary: Summary::default(), width: 1, size: Size::Medium };
        Self {
            figures: [figure; MAX_CREATURES],
            everyone: nobody,
            heroes: nobody,
            with_party: nobody,
            for_party: nobody,
            pawns: nobody,
            legendary: nobody,
            reactive: nobody,
            radiant: nobody,
            radiated: Summary::default(),
            enclosed: nobody,
            berserk: nobody,
            compelled: nobody,
            listeners: [nobody; MomentKind::COUNT],
            field: None,
        }
    }
}

impl<'a> Fight<'a> {
    #[inline]
    pub(crate) fn figure(&self, who: CreatureId) -> &Figure<'a> {
        &self.digest.figures[who.index() % MAX_CREATURES]
    }

    #[inline]
    pub(crate) fn listeners(&self, moment: MomentKind) -> CreatureSet {
        self.digest.listeners[moment as usize]
    }

    pub(crate) fn sheet_of(&self, body: Body) -> &'a Sheet {
        let owners = &self.arena.combatant(body.owner).sheet;
        body.companion.map_or(owners, |place| &owners.companions[usize::from(place)].sheet)
    }

    /// The body that a creature came into the fight with.
    pub(crate) fn body_of(&self, who: CreatureId) -> Body {
        self.actor(who).calling.map_or(Body { owner: who, companion: None }, |calling| calling.body)
    }

    /// Takes note of a creature's body, as it comes into the fight or changes shape.
    pub(crate) fn embody(&mut self, who: CreatureId) {
        let (actor, body) = (self.actor(who), self.body_of(who));
        let own_sheet = self.sheet_of(body);
        let sheet = actor.form.map_or(own_sheet, |form| self.sheet_of(form.body));
        let shrunk = if actor.form.is_some() { 0 } else { actor.shrunk };
        let size = Size::ALL[(sheet.creature.size as usize).saturating_sub(shrunk.into())];
        let owner = self.arena.combatant(body.owner);

        let digest = &mut self.digest;
        let figure = Figure { sheet, own_sheet, summary: sheet.traits, width: size.squares(), size };
        let before = std::mem::replace(&mut digest.figures[who.index() % MAX_CREATURES], figure);
        for moment in before.sheet.moments | sheet.moments {
            digest.listeners[moment as usize].set(who, sheet.moments.contains(moment));
        }
        digest.everyone.insert(who);
        digest.heroes.set(who, who == body.owner && own_sheet.is_hero());
        digest.pawns.set(who, who != body.owner && owner.sheet.is_hero());
        digest.with_party.set(who, owner.side == Side::Party);
        digest.legendary.set(who, sheet.creature.legendary_actions > 0);
    }

    /// Takes note of the modifiers on a creature, and of whom it fights for.
    pub(crate) fn summarize(&mut self, who: CreatureId) {
        let Figure { sheet, own_sheet, .. } = *self.figure(who);
        let mut summary = Summary { asks: sheet.traits.asks | own_sheet.traits.asks, ..sheet.traits };
        let mut for_party = self.digest.with_party.contains(who);
        for influence in self.status_influences(who) {
            summary.add(influence.modifier);
            if matches!(influence.modifier, Modifier::Dominated) {
                for_party = self.digest.with_party.contains(influence.source);
            }
        }
        let in_play = self.life(who) != Life::Dead && !self.state.departed.contains(who);
        let digest = &mut self.digest;
        digest.radiant.set(who, !summary.radiated.is_empty());
        if !summary.radiated.is_empty() {
            digest.radiated.kinds |= summary.radiated;
            digest.radiated.asks |= summary.asks;
        }
        digest.reactive.set(who, summary.gifts.contains(Gift::Reactive));
        digest.for_party.set(who, for_party);
        digest.berserk.set(who, summary.kinds.contains(ModifierKind::Berserk));
        let compelling = ModifierKind::Dominated | ModifierKind::Berserk | ModifierKind::Lured | ModifierKind::Turned;
        digest.compelled.set(who, !summary.kinds.is_disjoint(compelling));
        let enclosed = !summary.kinds.is_disjoint(ModifierKind::Away | ModifierKind::Swallowed);
        digest.enclosed.set(who, enclosed && in_play);

        if !digest.radiated.kinds.is_disjoint(ModifierKind::Gifts | ModifierKind::Limits) {
            self.aura_influences(who).for_each(|influence| summary.add(influence.modifier));
        }
        self.digest.figures[who.index() % MAX_CREATURES].summary = summary;
    }

    /// Works everything out for a fight that has been saved.
    pub(crate) fn digest_all(&mut self) {
        let joined = (0..self.state.actors.len() as u8).map(CreatureId);
        joined.chain((0..self.state.summoned.len()).map(CreatureId::summoned)).for_each(|who| self.embody(who));
        self.everyone().iter().for_each(|who| self.summarize(who));
        if !self.digest.radiant.is_empty() {
            // Now that every aura is known.
            self.everyone().iter().for_each(|who| self.summarize(who));
        }
        self.overlay_zones();
    }
}
