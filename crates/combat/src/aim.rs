//! Whom a power can be aimed at, and whom it touches.

use rules::{
    Area, Condition, Effect, Feet, Filter, Gait, Gate, Gift, Impact, Life, Modifier, ModifierKind, Property, Shape,
    Status, Target, Whom,
};

use crate::actor::Flag;
use crate::lasting::Lasting;
use crate::legality::{require, within};
use crate::power::PREREQUISITES;
use crate::{Aim, CreatureId, CreatureSet, Fight, MAX_SUMMONED, Power, Rectangle, Refusal, Square, Template};

impl<'a> Fight<'a> {
    /// The plain way to aim a power at one creature.
    pub fn aim_at(&self, who: CreatureId, power: &Power, other: CreatureId) -> Aim {
        match power.action.target {
            Target::User => Aim::Here,
            Target::Area(area) if area.shape == Shape::Sphere && area.range == 0 => Aim::Here,
            Target::Area(_) | Target::Teleport(_) => Aim::Square(self.space(other).nearest(self.space(who).centre())),
            Target::Creatures { count, repeats: true, .. } => Aim::Creatures((0..count).map(|_| other).collect()),
            Target::One | Target::Creatures { .. } => Aim::at(other),
        }
    }

    /// Where a power's range is measured from, when its user is in the space `from`.
    #[inline]
    pub(crate) fn launch_point(&self, who: CreatureId, from: Rectangle, power: &Power) -> Rectangle {
        if power.granted_by.is_none() {
            return from;
        }
        if power.properties.contains(Property::MovesZone) {
            let zone = power.granted_by.and_then(|parent| self.zone_of(who, parent));
            return zone.map_or(from, |patch| patch.centre.into());
        }
        let conjured = self.granting(who, power).filter(|_| power.properties.contains(Property::Conjured));
        conjured.map_or(from, |lasting| lasting.anchor.into())
    }

    #[inline]
    pub(crate) fn check_line(&self, from: Rectangle, target: CreatureId, range: Feet) -> Result<(), Refusal> {
        within(from.feet_to(self.space(target)), range)?;
        require(self.has_line(from, self.space(target)), Refusal::TotalCover)
    }

    /// Whether `who`, in the space `from`, could aim a power so.
    pub(crate) fn check_aim(&self, who: CreatureId, from: Rectangle, power: &Power, aim: Aim) -> Result<(), Refusal> {
        let field = self.field();
        match (power.action.target, aim) {
            (Target::User, Aim::Here) => self.check_room(who, power, who),
            (Target::Area(area), _) if area.shape == Shape::Sphere && area.range == 0 => {
                require(aim == Aim::Here, Refusal::WrongAim)
            }
            (_, Aim::Square(square)) if !field.window().contains(square) => Err(Refusal::Blocked),
            (Target::Area(area), Aim::Square(square)) if area.range == 0 => {
                require(!from.contains(square), Refusal::WrongAim)
            }
            (Target::Area(area), Aim::Square(square)) => {
                within(self.launch_point(who, from, power).feet_to(square.into()), area.range)
            }
            (Target::Teleport(range), Aim::Square(square)) => {
                let space = Rectangle::at(square, from.width);
                within(from.corner().distance(square) * 5, range)?;
                require(space != from, Refusal::Pointless)?;
                require(self.is_free(who, space), Refusal::Occupied)?;
                let veiled = self.is_veiled(who, from, space);
                require(!self.has(who, Condition::Blinded) && !veiled && field.has_line(from, space), Refusal::Unseen)
            }
            (Target::One | Target::Creatures { .. }, Aim::Creatures(targets)) => {
                let picks = targets.as_slice();
                let repeats = matches!(power.action.target, Target::Creatures { repeats: true, .. });
                let distinct = repeats || picks.iter().copied().collect::<CreatureSet>().len() == picks.len();
                let allowed = 1..=usize::from(power.picks());
                require(distinct && allowed.contains(&picks.len()), Refusal::TargetCount(power.picks()))?;
                picks.iter().try_for_each(|&target| self.check_target(who, from, power, target))
            }
            _ => Err(Refusal::WrongAim),
        }
    }

    /// Whether `who`, in the space `from`, could pick out `target` with a power.
    pub fn check_target(
        &self,
        who: CreatureId,
        from: Rectangle,
        power: &Power,
        target: CreatureId,
    ) -> Result<(), Refusal> {
        let action = &power.action;
        if power.shortcuts.takes_any_foe && !self.has(who, Condition::Charmed) {
            require(self.foes(who).contains(target), Refusal::WrongTarget)?;
            self.check_line(from, target, power.range)?;
            return require(
                !power.properties.contains(Property::NeedsSight) || self.perceives(who, target),
                Refusal::Unseen,
            );
        }
        let helpful = matches!(action.target, Target::Creatures { whom: Whom::Allies, .. });
        let eligible = if helpful && action.impacts.iter().any(|impact| impact.effects.contains(&Effect::Revive)) {
            (self.allies(who) - self.summoned()).filter(|ally| self.life(ally) == Life::Dead)
        } else if power.properties.contains(Property::OnCorpse) {
            self.corpses()
        } else {
            match action.target {
                Target::Creatures { whom: Whom::Everyone, .. } => self.around(who),
                _ if helpful => self.around(who) & self.allies(who),
                _ => self.foes(who),
            }
        };
        require(eligible.contains(target), Refusal::WrongTarget)?;
        let is_stuck = action.first.is_some_and(|motion| motion.gait != Gait::Teleport && self.actor(who).speed == 0);
        let range = if is_stuck { power.standing_range() } else { power.range };
        self.check_line(self.launch_point(who, from, power), target, range)?;
        let needs_sight = power.properties.contains(Property::NeedsSight) && target != who;
        require(!needs_sight || self.perceives(who, target), Refusal::Unseen)?;
        require(helpful || !self.sources_of(who, Condition::Charmed).contains(target), Refusal::Charmed)?;
        if power.properties.contains(Property::HoldsOne) {
            let holds_another = |lasting: &Lasting| {
                (lasting.source, lasting.origin.action()) == (who, Some(power.id)) && lasting.bearer != target
            };
            require(!self.state.lasting.iter().any(holds_another), Refusal::Holding)?;
        }
        let mut impacts = action.direct_impacts().peekable();
        let affects = impacts.peek().is_none() || impacts.any(|impact| self.is_eligible(who, impact, target));
        require(affects && self.admits_target(action.when, who, target), Refusal::WrongTarget)?;
        self.check_room(who, power, target)
    }

    /// The dead from whom nothing has yet been raised.
    pub(crate) fn corpses(&self) -> CreatureSet {
        (self.everyone() - self.summoned()).filter(|who| self.life(who) == Life::Dead && !self.is(who, Flag::Raised))
    }

    /// Whether there is room for the creatures that a power summons, or for the form that it gives.
    #[inline]
    fn check_room(&self, who: CreatureId, power: &Power, target: CreatureId) -> Result<(), Refusal> {
        let sheet = self.sheet(who);
        if sheet.companions.is_empty() {
            return Ok(());
        }
        let fits = |name: &str| {
            let summoned = sheet.companion(name, false).filter(|_| self.can_summon()).map(|(_, it)| (None, it));
            let form = || sheet.companion(name, true).map(|(_, it)| (Some(target), it));
            let found =
                if power.action.modifiers().any(|it| it.kind() == ModifierKind::Form) { form() } else { summoned };
            found
                .is_some_and(|(mover, it)| self.room_near(mover, self.actor(target).square, it.side_length()).is_some())
        };
        require(power.action.companion_names().next().is_none_or(fits), Refusal::NoRoom)
    }

    pub(crate) fn can_summon(&self) -> bool {
        self.state.actors.summoned().len() < MAX_SUMMONED && self.places_left() > 0
    }

    /// The northwest square of the nearest free space of this width, close by and with no wall between.
    /// `mover` does not count as in the way.
    pub(crate) fn room_near(&self, mover: Option<CreatureId>, square: Square, width: i16) -> Option<Square> {
        let centre = Rectangle::from(square);
        let others = self.state.present - mover.into_iter().collect();
        let mut nearby = (0..=8)
            .flat_map(|ring| centre.grown(ring).squares().filter(move |near| near.distance(square) == ring as u16));
        nearby.find(|&corner| {
            let space = Rectangle::at(corner, width);
            let is_free = match mover {
                Some(mover) if width == self.space(mover).width => self.is_free(mover, space),
                _ => self.field().is_passable(space) && others.iter().all(|other| !self.space(other).overlaps(space)),
            };
            is_free && self.has_line(centre, space)
        })
    }

    /// Those whom a power would touch, if `who` aimed it so from the space `from`.
    pub fn caught(&self, who: CreatureId, from: Rectangle, power: &Power, aim: Aim) -> CreatureSet {
        match (power.action.target, aim) {
            (Target::Area(area), _) => {
                let template = self.template(self.launch_point(who, from, power), area, aim);
                self.caught_under(&template, who, from, power, self.admitted(who, power, self.open_to_area(who, area)))
            }
            (_, Aim::Creatures(targets)) => targets.as_slice().iter().copied().collect(),
            _ => CreatureSet::only(who),
        }
    }

    /// Those of some creatures whom a power's area catches, with its user in the space `from`.
    #[inline]
    pub(crate) fn caught_under(
        &self,
        template: &Template,
        who: CreatureId,
        from: Rectangle,
        power: &Power,
        among: CreatureSet,
    ) -> CreatureSet {
        let spreads = power.properties.contains(Property::Spreads);
        let starts_here = matches!(power.action.target, Target::Area(Area { range: 0, .. }));
        let mut caught = self.under(template, among.without(who), spreads);
        // A user counts itself in when the area that starts from it is meant for its own side.
        caught.set(who, among.contains(who) && (starts_here || template.catches(self.field(), from, spreads)));
        caught
    }

    /// Those of some creatures who are in the state that a power asks of its targets.
    #[inline]
    pub(crate) fn admitted(&self, who: CreatureId, power: &Power, among: CreatureSet) -> CreatureSet {
        let gate = power.action.when;
        if gate == Gate::default() { among } else { among.filter(|other| self.admits_target(gate, who, other)) }
    }

    /// Those whom an area would catch, wherever they stood.
    #[inline]
    pub(crate) fn open_to_area(&self, who: CreatureId, area: Area) -> CreatureSet {
        match area.whom {
            Whom::Foes => self.foes(who),
            Whom::Allies => self.around(who) & self.allies(who),
            Whom::Everyone if area.range == 0 => self.around(who).without(who),
            Whom::Everyone => self.around(who),
        }
    }

    /// Whether `other` is one of `whom`, as `who` sees it.
    pub(crate) fn is_among(&self, who: CreatureId, whom: Whom, other: CreatureId) -> bool {
        whom == Whom::Everyone || self.allies(who).contains(other) == (whom == Whom::Allies)
    }

    pub(crate) fn template(&self, from: Rectangle, area: Area, aim: Aim) -> Template {
        let square = if let Aim::Square(square) = aim { square } else { from.corner() };
        Template::new(self.field(), area, from, square)
    }

    /// The squares that a power's area would cover, if it has one, and `who` aimed it so from the space `from`.
    pub fn covered(&self, who: CreatureId, from: Rectangle, power: &Power, aim: Aim) -> Vec<Square> {
        let Target::Area(area) = power.action.target else { return Vec::new() };
        let (template, field) = (self.template(self.launch_point(who, from, power), area, aim), self.field());
        let spreads = power.properties.contains(Property::Spreads);
        template.footprint(field, spreads).squares(field).collect()
    }

    /// Those among `caught` that a caster would spare.
    pub fn spared(&self, who: CreatureId, power: &Power, caught: CreatureSet) -> CreatureSet {
        self.sculpted(who, power, caught).map_or(CreatureSet::EMPTY, |(spared, _)| spared)
    }

    /// The allies that a caster can spare from a spell that catches them, and the feature that lets it.
    pub(crate) fn sculpted(
        &self,
        who: CreatureId,
        power: &Power,
        caught: CreatureSet,
    ) -> Option<(CreatureSet, &'a str)> {
        let spell = power.action.spell.as_ref().filter(|_| matches!(power.action.target, Target::Area(_)))?;
        let feature = self
            .influences_of(who, ModifierKind::SculptSpells)
            .find(|influence| *influence.modifier == Modifier::SculptSpells(spell.school))?;
        let allies = (caught & self.allies(who)).without(who).iter().filter(|&ally| self.sees(who, ally));
        Some((allies.take(1 + usize::from(power.action.slot.max(spell.level))).collect(), feature.name))
    }

    /// Whether an impact could do nothing to a creature: it has shaken the effect off, or cannot suffer its conditions.
    pub(crate) fn is_immune(&self, user: CreatureId, power: &Power, impact: &Impact, target: CreatureId) -> bool {
        let reshapes = |status: &Status| status.modifiers.iter().any(|it| it.kind() == ModifierKind::Form);
        let only_conditions = impact.status.as_ref().filter(|_| impact.damage.is_empty() && impact.effects.is_empty());
        (impact.save.is_some_and(|save| save.then_immune) && self.inured_to(user, power).contains(target))
            || (user != target && self.has_gift(target, Gift::Immutable) && impact.status.iter().any(reshapes))
            || only_conditions
                .is_some_and(|status| !status.conditions.is_disjoint(self.defenses(target).condition_immunities))
    }

    /// Whether a creature is of the kind, and in the state, that an impact is meant for.
    #[inline]
    pub(crate) fn is_eligible(&self, user: CreatureId, impact: &Impact, target: CreatureId) -> bool {
        self.passes_filter(&impact.only, target)
            && self.admits_target(Gate::when(impact.when.all & PREREQUISITES), user, target)
    }

    #[inline]
    pub(crate) fn passes_filter(&self, filter: &Filter, target: CreatureId) -> bool {
        filter.admits(&self.sheet(target).creature)
            && filter.admits_state(self.actor(target).conditions, self.hit_points(target))
    }

    /// Whether any impact of a power could do something to a creature.
    pub(crate) fn can_affect(&self, user: CreatureId, power: &Power, target: CreatureId) -> bool {
        let affects =
            |impact: &Impact| self.is_eligible(user, impact, target) && !self.is_immune(user, power, impact, target);
        !self.slips(target, power)
            && (power.action.direct_impacts().next().is_none() || power.action.direct_impacts().any(affects))
    }

    /// Whether a creature's way of moving keeps it clear of a power.
    #[inline]
    pub(crate) fn slips(&self, who: CreatureId, power: &Power) -> bool {
        [(Property::Grounded, Gift::Flight), (Property::Webbing, Gift::WebWalking)]
            .into_iter()
            .any(|(property, gift)| power.properties.contains(property) && self.has_gift(who, gift))
    }
}
