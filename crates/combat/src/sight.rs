//! Who sees whom, and what cover they have.

use rules::{Condition, Feet, Gift, Hiding, Modifier, ModifierKind, Nature, Senses};

use crate::legality::require;
use crate::line::{Line, Meeting};
use crate::{Cover, CreatureId, CreatureSet, Fight, Rectangle, Refusal, Square};

impl Fight<'_> {
    #[inline]
    pub fn sees(&self, watcher: CreatureId, other: CreatureId) -> bool {
        self.perceives(watcher, other) && self.has_line(self.space(watcher), self.space(other))
    }

    /// Whether `watcher` would see `other` if no wall were between them.
    #[inline]
    pub(crate) fn perceives(&self, watcher: CreatureId, other: CreatureId) -> bool {
        self.is_plain_to_see(CreatureSet::only(watcher) | CreatureSet::only(other))
            || (!self.actor(other).is_hidden_from(watcher) && self.senses(watcher, other))
    }

    /// Whether nothing but a wall could keep any of these from seeing any other.
    #[inline]
    pub(crate) fn is_plain_to_see(&self, creatures: CreatureSet) -> bool {
        ((self.digest.dim | self.state.hiding) & creatures).is_empty() && !self.digest.is_veiled
    }

    /// Those of some creatures that `watcher` sees.
    #[inline(always)]
    pub(crate) fn seen_among(&self, watcher: CreatureId, others: CreatureSet) -> CreatureSet {
        let sees_all = self.is_plain() && self.is_plain_to_see(others | CreatureSet::only(watcher));
        if sees_all { others } else { others.filter(|other| self.sees(watcher, other)) }
    }

    /// Whether `watcher` would see `other` if no wall were between them, and it were not hiding.
    pub(crate) fn senses(&self, watcher: CreatureId, other: CreatureId) -> bool {
        if self.has_any(watcher, Condition::Unconscious | Condition::Petrified) {
            return false;
        }
        let has_eyes = !self.sheet(watcher).creature.senses.blind && !self.has(watcher, Condition::Blinded);
        (has_eyes && !self.has(other, Condition::Invisible) && !self.digest.is_veiled)
            || self.senses_unusually(watcher, other, has_eyes)
    }

    fn senses_unusually(&self, watcher: CreatureId, other: CreatureId, has_eyes: bool) -> bool {
        let senses = self.senses_of(watcher);
        let within = |feet: Feet| feet > 0 && self.distance(watcher, other) <= feet;
        let sees_invisible = || within(senses.truesight) || self.has_gift(watcher, Gift::SeesInvisible);
        let by_eye = has_eyes
            && (!self.has(other, Condition::Invisible) || sees_invisible())
            && !self.is_veiled(watcher, self.space(watcher), self.space(other));
        let is_deaf = || self.has(watcher, Condition::Deafened) || self.is_in_zone(self.space(watcher), Nature::Silent);
        by_eye
            || (within(senses.blindsight) && !(senses.by_ear && is_deaf()))
            || (within(senses.tremorsense) && self.rules().tremorsense_is_sight && !self.has_gift(other, Gift::Flight))
    }

    /// Whether fog or darkness keeps `watcher`, in the space `from`, from seeing a space.
    pub(crate) fn is_veiled(&self, watcher: CreatureId, from: Rectangle, space: Rectangle) -> bool {
        let sees_in_darkness = || {
            let truesight = self.senses_of(watcher).truesight;
            (truesight > 0 && from.feet_to(space) <= truesight) || self.has_gift(watcher, Gift::SeesInDarkness)
        };
        self.is_zone_between(from, space, Nature::Obscured)
            || (self.is_zone_between(from, space, Nature::Dark) && !sees_in_darkness())
    }

    fn senses_of(&self, who: CreatureId) -> Senses {
        let own = self.sheet(who).creature.senses;
        self.influences_of(who, ModifierKind::Senses).fold(own, |all, influence| match influence.modifier {
            Modifier::Senses(more) => all.with(more),
            _ => all,
        })
    }

    /// Whether `watcher` goes by its eyes alone in dealing with `other`, and so can be fooled by an illusion.
    pub(crate) fn trusts_its_eyes(&self, watcher: CreatureId, other: CreatureId) -> bool {
        let senses = self.senses_of(watcher);
        let reach = senses.blindsight.max(senses.truesight).max(senses.tremorsense);
        self.senses(watcher, other) && (reach == 0 || self.distance(watcher, other) > reach)
    }

    /// The cover that terrain and other creatures give `target` against something that comes from `from`.
    #[inline]
    pub fn cover(&self, from: Rectangle, target: CreatureId) -> Cover {
        let space = self.space(target);
        let terrain = if self.is_plain() { Cover::None } else { self.field().cover_between(from, space) };
        if terrain != Cover::None || from.grown(1).overlaps(space) { terrain } else { self.screening(from, target) }
    }

    fn screening(&self, from: Rectangle, target: CreatureId) -> Cover {
        let space = self.space(target);
        let line = Line::between(from, space);
        let span = line.span();
        let screens = |other: CreatureId| {
            let body = self.space(other);
            let Rectangle { x, y, width, height } = if body.width == 1 { body } else { body.intersection(span) };
            !body.overlaps(from)
                && !body.overlaps(space)
                && !self.has(other, Condition::Prone)
                && (y..y + height).any(|y| (x..x + width).any(|x| line.meets(Square::new(x, y)) == Meeting::Crosses))
        };
        let between = self.overlapping(self.state.present.without(target), span);
        if between.iter().any(screens) { Cover::Half } else { Cover::None }
    }

    /// Whether `who` has the cover to begin hiding.
    pub(crate) fn check_hiding_place(&self, who: CreatureId) -> Result<(), Refusal> {
        let is_in_view = !self.clear_viewers(who).is_empty();
        match self.rules().hiding {
            Hiding::Contest => require(!is_in_view, Refusal::InPlainView),
            Hiding::Check(_) => {
                let is_screened = |foe: CreatureId| {
                    self.has_gift(who, Gift::Unassuming) && self.screening(self.space(foe), who) != Cover::None
                };
                let watchers = self.watchers_of(who, self.space(who));
                require(!is_in_view && watchers.iter().all(is_screened), Refusal::TooLittleCover)
            }
        }
    }

    /// The able foes who would see `who` in a space past less than three-quarters cover.
    pub(crate) fn watchers_of(&self, who: CreatureId, space: Rectangle) -> CreatureSet {
        let is_exposed = |foe: CreatureId| self.field().cover_between(self.space(foe), space) < Cover::ThreeQuarters;
        (self.foes(who) & self.state.able).filter(|foe| is_exposed(foe) && self.senses(foe, who))
    }

    /// The able foes who see `who` clearly: with no terrain to give it cover, or from within 5 feet.
    pub(crate) fn clear_viewers(&self, who: CreatureId) -> CreatureSet {
        (self.foes(who) & self.state.able).filter(|foe| {
            let in_the_open = || match self.has_gift(who, rules::Gift::Unassuming) {
                true => self.cover(self.space(foe), who) == Cover::None,
                false => self.field().cover_between(self.space(foe), self.space(who)) == Cover::None,
            };
            self.senses(foe, who) && (self.is_near(self.space(foe), who, 5) || in_the_open())
        })
    }
}
