//! Whom a power can be aimed at, and whom it touches.

use rules::{Area, Condition, Effect, Feet, Impact, Life, Modifier, Property, Shape, Target, Whom};

use crate::legality::{require, within};
use crate::sheet::PREREQUISITES;
use crate::state::Lasting;
use crate::{Aim, CreatureId, CreatureSet, Fight, Power, Rectangle, Refusal, Square, Template};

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
    pub(crate) fn launch_point(&self, who: CreatureId, from: Rectangle, power: &Power) -> Rectangle {
        let conjured = self.granting(who, power).filter(|_| power.properties.contains(Property::Conjured));
        conjured.map_or(from, |lasting| lasting.anchor.into())
    }

    pub(crate) fn check_line(&self, from: Rectangle, target: CreatureId, range: Feet) -> Result<(), Refusal> {
        within(from.feet_to(self.space(target)), range)?;
        require(self.field().has_line(from, self.space(target)), Refusal::TotalCover)
    }

    /// Whether `who`, in the space `from`, could aim a power so.
    pub(crate) fn check_aim(&self, who: CreatureId, from: Rectangle, power: &Power, aim: Aim) -> Result<(), Refusal> {
        let field = self.field();
        match (power.action.target, aim) {
            (Target::User, Aim::Here) => Ok(()),
            (Target::Area(area), _) if area.shape == Shape::Sphere && area.range == 0 => {
                require(aim == Aim::Here, Refusal::WrongAim)
            }
            (_, Aim::Square(square)) if !field.window().contains(square) => Err(Refusal::Blocked),
            (Target::Area(area), Aim::Square(square)) if area.range == 0 => {
                require(!from.contains(square), Refusal::WrongAim)
            }
            (Target::Area(area), Aim::Square(square)) => within(from.feet_to(square.into()), area.range),
            (Target::Teleport(range), Aim::Square(square)) => {
                let space = Rectangle::at(square, from.width);
                within(from.corner().distance(square) * 5, range)?;
                require(space != from, Refusal::Pointless)?;
                require(self.is_free(who, space), Refusal::Occupied)?;
                require(!self.has(who, Condition::Blinded) && field.has_line(from, space), Refusal::Unseen)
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
        let helpful = matches!(action.target, Target::Creatures { whom: Whom::Allies, .. });
        let eligible = if helpful && action.impacts.iter().any(|impact| impact.effects.contains(&Effect::Revive)) {
            (self.allies(who) & self.everyone()).filter(|ally| self.life(ally) == Life::Dead)
        } else {
            match action.target {
                Target::Creatures { whom: Whom::Everyone, .. } => self.state.present,
                _ if helpful => self.state.present & self.allies(who),
                _ => self.foes(who),
            }
        };
        require(eligible.contains(target), Refusal::WrongTarget)?;
        self.check_line(self.launch_point(who, from, power), target, power.range)?;
        let needs_sight = power.properties.contains(Property::NeedsSight) && target != who;
        require(!needs_sight || self.perceives(who, target), Refusal::Unseen)?;
        require(helpful || !self.sources_of(who, Condition::Charmed).contains(target), Refusal::Charmed)?;
        if power.properties.contains(Property::HoldsOne) {
            let holds_another = |lasting: &Lasting| {
                (lasting.source, lasting.origin.action()) == (who, Some(power.id)) && lasting.bearer != target
            };
            require(!self.state.lasting.iter().any(holds_another), Refusal::Holding)?;
        }
        let affects = action.impacts.iter().any(|impact| self.is_eligible(who, impact, target));
        require(affects || action.impacts.is_empty(), Refusal::WrongTarget)
    }

    /// Those whom a power would touch, if `who` aimed it so from the space `from`.
    pub fn caught(&self, who: CreatureId, from: Rectangle, power: &Power, aim: Aim) -> CreatureSet {
        match (power.action.target, aim) {
            (Target::Area(area), _) => {
                let template = self.template(from, area, aim);
                let among = match area.whom {
                    Whom::Foes => self.foes(who),
                    Whom::Allies => self.state.present & self.allies(who),
                    Whom::Everyone if area.range == 0 => self.state.present.without(who),
                    Whom::Everyone => self.state.present,
                };
                let spreads = power.properties.contains(Property::Spreads);
                let space = |other: CreatureId| if other == who { from } else { self.space(other) };
                among.filter(|other| template.catches(self.field(), space(other), spreads))
            }
            (_, Aim::Creatures(targets)) => targets.as_slice().iter().copied().collect(),
            _ => CreatureSet::only(who),
        }
    }

    pub(crate) fn template(&self, from: Rectangle, area: Area, aim: Aim) -> Template {
        let square = if let Aim::Square(square) = aim { square } else { from.corner() };
        Template::new(self.field(), area, from, square)
    }

    /// The squares that a power's area would cover, if it has one.
    pub fn covered(&self, from: Rectangle, power: &Power, aim: Aim) -> Vec<Square> {
        let Target::Area(area) = power.action.target else { return Vec::new() };
        let (template, field) = (self.template(from, area, aim), self.field());
        let spreads = power.properties.contains(Property::Spreads);
        let open = field.window().squares().filter(|&square| template.holds(square) && !field.is_opaque(square));
        open.filter(|&square| template.catches(field, square.into(), spreads)).collect()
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
        let feature =
            self.influences(who).find(|influence| *influence.modifier == Modifier::SculptSpells(spell.school))?;
        let allies = (caught & self.allies(who)).without(who).iter().filter(|&ally| self.sees(who, ally));
        Some((allies.take(1 + usize::from(power.action.slot.max(spell.level))).collect(), feature.name))
    }

    /// Whether an impact could do nothing to a creature: it has shaken the effect off, or cannot suffer its conditions.
    pub(crate) fn is_immune(&self, user: CreatureId, impact: &Impact, target: CreatureId) -> bool {
        let immunities = self.sheet(target).creature.defenses.condition_immunities;
        let only_conditions = impact.status.as_ref().filter(|_| impact.damage.is_empty() && impact.effects.is_empty());
        (impact.save.is_some_and(|save| save.then_immune) && self.actor(target).inured_to.contains(user))
            || only_conditions.is_some_and(|status| !status.conditions.is_disjoint(immunities))
    }

    /// Whether a creature is of the kind, and in the state, that an impact is meant for.
    #[inline]
    pub(crate) fn is_eligible(&self, user: CreatureId, impact: &Impact, target: CreatureId) -> bool {
        let required = impact.when.all & PREREQUISITES;
        impact.only.admits(&self.sheet(target).creature)
            && (required.is_empty() || required.is_subset(self.circumstances(user, target)))
    }

    /// Whether any impact of a power could do something to a creature.
    pub(crate) fn can_affect(&self, user: CreatureId, power: &Power, target: CreatureId) -> bool {
        let affects = |impact: &Impact| self.is_eligible(user, impact, target) && !self.is_immune(user, impact, target);
        power.action.impacts.is_empty() || power.action.impacts.iter().any(affects)
    }
}
