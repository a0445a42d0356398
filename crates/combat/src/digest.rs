//! What follows from a fight's state, kept at hand so that the rules need not search for it. None of it is saved.

use std::sync::Arc;

use enumset::EnumSet;
use rules::{Circumstance, Condition, Ending, Gift, Life, Limit, Modifier, ModifierKind, Size, Test};

use crate::actor::Body;
use crate::lasting::Origin;
use crate::moment::MomentKind;
use crate::square::squares_in;
use crate::{Battlefield, CreatureId, CreatureSet, Fight, MAX_CREATURES, Rectangle, Sheet, Side, Square};

/// What some modifiers come to.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Summary {
    pub kinds: EnumSet<ModifierKind>,
    /// The kinds in its auras.
    pub radiated: EnumSet<ModifierKind>,
    /// The circumstances that anything depends on. The rarer ones are worked out only if they are here.
    pub asks: EnumSet<Circumstance>,
    /// The kinds of roll on which anything, its auras included, could give advantage or disadvantage.
    pub sways: EnumSet<Test>,
    pub gifts: EnumSet<Gift>,
    pub limits: EnumSet<Limit>,
}

impl Summary {
    pub fn add(&mut self, modifier: &Modifier) {
        self.kinds |= modifier.kind();
        self.asks |= modifier.gate().asks();
        for modifier in modifier.with_radiated() {
            match *modifier {
                Modifier::Advantage { on, .. } | Modifier::Disadvantage { on, .. } => self.sways |= on,
                Modifier::Steadfast(_) => self.sways |= Test::Save,
                _ => {}
            }
        }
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
    /// The kinds of modifier in its statuses, and what could end any of them.
    pub borne: EnumSet<ModifierKind>,
    pub endings: EnumSet<Ending>,
    /// The moments that it has an action to answer.
    moments: EnumSet<MomentKind>,
    /// Those who now fight for the same side, itself included.
    pub allies: CreatureSet,
    pub space: Rectangle,
    pub size: Size,
}

impl<'a> Figure<'a> {
    /// For a place in a fight that nobody has taken.
    pub fn blank() -> Self {
        Self::new(Sheet::blank(), Sheet::blank(), Square::default(), Size::Medium)
    }

    #[inline]
    fn new(sheet: &'a Sheet, own_sheet: &'a Sheet, square: Square, size: Size) -> Self {
        Self {
            sheet,
            own_sheet,
            summary: sheet.traits,
            borne: EnumSet::empty(),
            endings: EnumSet::empty(),
            moments: EnumSet::empty(),
            allies: CreatureSet::EMPTY,
            space: Rectangle::at(square, size.squares().into()),
            size,
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Digest {
    /// The longest reach that anyone has had, in squares.
    pub longest_reach: i16,
    pub everyone: CreatureSet,
    pub heroes: CreatureSet,
    /// Those who came into the fight on the party's side, and those who fight for it now.
    pub with_party: CreatureSet,
    pub for_party: CreatureSet,
    /// Those whom heroes have summoned. They cannot keep the party from being beaten.
    pub pawns: CreatureSet,
    pub legendary: CreatureSet,
    /// Those who have a melee attack.
    pub armed: CreatureSet,
    /// Those who have a reaction on every turn.
    pub reactive: CreatureSet,
    /// Those who have an aura, and all that the auras of this fight have held.
    pub radiant: CreatureSet,
    pub radiated: Summary,
    /// Those who are in the fight but off the map: swallowed, or away.
    pub enclosed: CreatureSet,
    /// Those who are grappled, or have something clinging to them.
    pub fastened: CreatureSet,
    /// Those who cannot see as most do, or cannot be seen so.
    pub dim: CreatureSet,
    /// Whether any zone hides what is in it.
    pub is_veiled: bool,
    /// Those who slow the foes around them, and those who keep them out.
    pub slowing: CreatureSet,
    pub hedging: CreatureSet,
    pub berserk: CreatureSet,
    pub compelled: CreatureSet,
    /// For each kind of moment, those with an action that may answer it.
    pub listeners: [CreatureSet; MomentKind::COUNT],
    /// The arena's ground with the zones laid over it, if any change it.
    pub field: Option<Arc<Battlefield>>,
    /// Whether that ground is one plain room.
    pub is_plain: bool,
}

impl Digest {
    pub fn new(field: &Battlefield) -> Self {
        let nobody = CreatureSet::EMPTY;
        Self {
            is_plain: field.is_plain(),
            longest_reach: 1,
            fastened: nobody,
            dim: nobody,
            is_veiled: false,
            slowing: nobody,
            hedging: nobody,
            everyone: nobody,
            heroes: nobody,
            with_party: nobody,
            for_party: nobody,
            pawns: nobody,
            legendary: nobody,
            armed: nobody,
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
        &self.figures[who.index() % MAX_CREATURES]
    }

    #[inline]
    fn figure_mut(&mut self, who: CreatureId) -> &mut Figure<'a> {
        &mut self.figures[who.index() % MAX_CREATURES]
    }

    #[inline]
    pub(crate) fn replace_figure(&mut self, who: CreatureId, figure: Figure<'a>) {
        let old = std::mem::replace(self.figure_mut(who), figure);
        self.crowd.shift(who, old.space, figure.space);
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

        let Figure { borne, endings, moments, .. } = *self.figure(who);
        let figure = Figure { borne, endings, moments, ..Figure::new(sheet, own_sheet, actor.square, size) };
        self.replace_figure(who, figure);
        let digest = &mut self.digest;
        digest.longest_reach = digest.longest_reach.max(squares_in(sheet.reach.unwrap_or(0)));
        digest.everyone.insert(who);
        digest.heroes.set(who, who == body.owner && own_sheet.is_hero());
        digest.pawns.set(who, who != body.owner && owner.sheet.is_hero());
        digest.with_party.set(who, owner.side == Side::Party);
        digest.legendary.set(who, sheet.creature.legendary_actions > 0);
        digest.armed.set(who, sheet.reach.is_some());
        self.take_sides();
    }

    fn take_sides(&mut self) {
        let Digest { for_party, everyone, berserk, .. } = self.digest;
        for who in everyone.iter() {
            self.figure_mut(who).allies = match for_party.contains(who) {
                _ if berserk.contains(who) => CreatureSet::only(who),
                true => for_party,
                false => everyone - for_party,
            };
        }
    }

    /// Moves a creature's northwest square, and does nothing else.
    #[inline]
    pub(crate) fn put(&mut self, who: CreatureId, square: Square) {
        self.actor_mut(who).square = square;
        let from = self.figure(who).space;
        let to = Rectangle::at(square, from.width);
        self.figure_mut(who).space = to;
        self.crowd.shift(who, from, to);
    }

    /// Takes note of a creature's conditions.
    #[inline]
    pub(crate) fn note_sight(&mut self, who: CreatureId) {
        let dimming = Condition::Blinded | Condition::Invisible | Condition::Unconscious | Condition::Petrified;
        self.digest.dim.set(who, self.has_any(who, dimming) || self.sheet(who).creature.senses.blind);
    }

    /// Takes note of the modifiers on a creature, and of whom it fights for.
    pub(crate) fn summarize(&mut self, who: CreatureId) {
        let Figure { sheet, own_sheet, .. } = *self.figure(who);
        let mut summary = Summary { asks: sheet.traits.asks | own_sheet.traits.asks, ..sheet.traits };
        if !self.arena.sunlit {
            summary.asks -= Circumstance::Sunlight;
        }
        let mut for_party = self.digest.with_party.contains(who);
        let (mut borne, mut endings, mut moments) = (EnumSet::empty(), EnumSet::empty(), sheet.moments);
        let mut fastened = false;
        for lasting in self.borne_by(who) {
            let status = self.status(lasting);
            endings |= status.ends_on;
            fastened |= self.is_hold(lasting) || self.does(lasting, ModifierKind::Clinging);
            if let Origin::Sustained(action) = lasting.origin {
                moments |= sheet.find(action).and_then(|it| sheet.granted_by(it)).map_or(moments, |it| it.moments);
            }
            for modifier in status.modifiers.iter().filter(|_| !lasting.muted) {
                summary.add(modifier);
                borne |= modifier.kind();
                if matches!(modifier, Modifier::Dominated) {
                    for_party = self.digest.with_party.contains(lasting.source);
                }
            }
        }
        let in_play = self.life(who) != Life::Dead && !self.state.departed.contains(who);
        let digest = &mut self.digest;
        digest.radiant.set(who, !summary.radiated.is_empty());
        if !summary.radiated.is_empty() {
            digest.radiated.kinds |= summary.radiated;
            digest.radiated.asks |= summary.asks;
            digest.radiated.sways |= summary.sways;
        }
        let figure = &mut self.figures[who.index() % MAX_CREATURES];
        for moment in figure.moments ^ moments {
            digest.listeners[moment as usize].set(who, moments.contains(moment));
        }
        (figure.borne, figure.endings, figure.moments) = (borne, endings, moments);
        digest.fastened.set(who, fastened);
        digest.slowing.set(who, summary.kinds.contains(ModifierKind::SlowsFoesWithin));
        digest.hedging.set(who, summary.kinds.contains(ModifierKind::Hedges));
        digest.reactive.set(who, summary.gifts.contains(Gift::Reactive));
        let sides = (digest.for_party, digest.berserk);
        digest.for_party.set(who, for_party);
        digest.berserk.set(who, summary.kinds.contains(ModifierKind::Berserk));
        let compelling = ModifierKind::Dominated | ModifierKind::Berserk | ModifierKind::Lured | ModifierKind::Turned;
        digest.compelled.set(who, !summary.kinds.is_disjoint(compelling));
        let enclosed = !summary.kinds.is_disjoint(ModifierKind::Away | ModifierKind::Swallowed);
        digest.enclosed.set(who, enclosed && in_play);

        if sides != (digest.for_party, digest.berserk) {
            self.take_sides();
        }
        if !self.digest.radiated.kinds.is_disjoint(ModifierKind::Gifts | ModifierKind::Limits) {
            self.aura_influences(who).for_each(|influence| summary.add(influence.modifier));
        }
        self.figure_mut(who).summary = summary;
    }

    /// Works everything out for a fight that has been saved.
    pub(crate) fn digest_all(&mut self) {
        self.state.actors.everyone().for_each(|who| self.embody(who));
        self.everyone().iter().for_each(|who| self.summarize(who));
        if !self.digest.radiant.is_empty() {
            // Now that every aura is known.
            self.everyone().iter().for_each(|who| self.summarize(who));
        }
        self.everyone().iter().for_each(|who| self.note_sight(who));
        self.overlay_zones();
    }
}
