//! Which choices are legal, and why the others are not.

use rules::{
    Condition, Cost, DamageType, Effect, Ending, Feet, Life, Maneuver, Modifier, Property, Shape, Target, Trigger, Whom,
};

use crate::state::{Flag, Lasting, Origin};
use crate::{
    ActionId, Aim, Choice, Cover, CreatureId, CreatureSet, Fight, Moment, Pending, Power, Prompt, Readied, Rectangle,
    Refusal, Template,
};

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn within(distance: Feet, range: Feet) -> Result<(), Refusal> {
    require(distance <= range, Refusal::OutOfRange { distance, range })
}

impl<'a> Fight<'a> {
    /// Whether a choice answers what is pending.
    pub fn check(&self, choice: &Choice) -> Result<(), Refusal> {
        match self.state.pending {
            Pending::Turn(who) => self.check_on_turn(who, choice),
            Pending::Reaction { who, prompt } => match *choice {
                Choice::Decline => Ok(()),
                Choice::Use { action, aim } => self.check_answer(who, prompt, self.known(who, action)?, aim),
                _ => Err(Refusal::NotNow),
            },
            Pending::Roll(_) | Pending::Over(_) => Err(Refusal::NotNow),
        }
    }

    /// The legal choices. It is empty only while a roll is awaited or the fight is over.
    ///
    /// Moves come from [`Self::path_to`] instead. An action is listed once for each creature that it can be aimed at,
    /// though it may take several creatures, or any square.
    pub fn choices(&self) -> Vec<Choice> {
        let Some(who) = self.state.pending.who() else { return Vec::new() };
        let powers = self.sheet(who).powers();
        let uses =
            powers.iter().flat_map(|power| self.aims(who, power).map(|aim| Choice::Use { action: power.id, aim }));
        let maneuvers = Maneuver::ALL
            .iter()
            .flat_map(|&maneuver| [false, true].map(|bonus_action| Choice::Maneuver { maneuver, bonus_action }));
        let on_others = self.state.present.iter().flat_map(|target| {
            let shoves = [true, false].map(|prone| Choice::Shove { target, prone });
            [Choice::Help, Choice::Grapple, Choice::Drag, Choice::FirstAid, Choice::Wake]
                .map(|choice| choice(target))
                .into_iter()
                .chain(shoves)
        });
        let readied = powers.iter().map(|power| Readied::Action(power.id)).chain([Readied::Attack]).map(Choice::Ready);
        let plain = [
            Choice::Search,
            Choice::Escape,
            Choice::Release,
            Choice::StandUp,
            Choice::DropProne,
            Choice::Mercy(true),
            Choice::Mercy(false),
            Choice::Leave,
            Choice::EndTurn,
            Choice::Decline,
        ];
        let all = uses.chain(maneuvers).chain(on_others).chain(readied).chain(plain);
        all.filter(|choice| self.check(choice).is_ok()).collect()
    }

    /// Ways to aim a power that are worth checking.
    fn aims(&self, who: CreatureId, power: &Power) -> impl Iterator<Item = Aim> {
        let here = self.actor(who).square;
        let aims: Vec<Aim> = match power.action.target {
            Target::Teleport(_) => crate::Direction::ALL.iter().map(|&way| Aim::Square(here.step(way))).collect(),
            _ => self.everyone().iter().map(|other| self.aim_at(who, power, other)).collect(),
        };
        let unaimed = aims.first() == Some(&Aim::Here);
        aims.into_iter().take(if unaimed { 1 } else { usize::MAX })
    }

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

    fn known(&self, who: CreatureId, action: ActionId) -> Result<&'a Power, Refusal> {
        self.sheet(who).powers().get(usize::from(action.0)).ok_or(Refusal::NoSuchAction)
    }

    fn check_on_turn(&self, who: CreatureId, choice: &Choice) -> Result<(), Refusal> {
        let (turn, sheet) = (&self.state.turn, self.sheet(who));
        let action = || require(turn.actions > 0, Refusal::NoAction);
        let beside = |other: CreatureId| {
            require(other != who && self.state.present.contains(other), Refusal::WrongTarget)?;
            self.check_line(self.space(who), other, 5)
        };
        let wrestle = |other: CreatureId, condition: Option<Condition>| {
            self.check_attack_left(None)?;
            beside(other)?;
            let creature = &self.sheet(other).creature;
            require(creature.size.steps_above(sheet.creature.size) <= 1, Refusal::TooLarge)?;
            require(!self.sources_of(who, Condition::Charmed).contains(other), Refusal::Charmed)?;
            let immune = condition.is_some_and(|condition| creature.defenses.condition_immunities.contains(condition));
            require(!immune, Refusal::WrongTarget)
        };
        let flees = matches!(
            choice,
            Choice::Move(_)
                | Choice::Maneuver { maneuver: Maneuver::Dash | Maneuver::Dodge, .. }
                | Choice::Escape
                | Choice::StandUp
                | Choice::EndTurn
        );
        require(flees || !self.is_under(who, &Modifier::Turned), Refusal::Turned)?;

        match *choice {
            Choice::Move(ref path) => self.check_path(who, path),
            Choice::Use { action, aim } => {
                let power = self.known(who, action)?;
                self.check_usable(power)?;
                self.check_aim(who, self.space(who), power, aim)
            }
            Choice::Maneuver { maneuver, bonus_action } => {
                if bonus_action {
                    require(sheet.bonus_actions.contains(maneuver), Refusal::NotABonusAction)?;
                    require(turn.bonus_action, Refusal::NoBonusAction)?;
                } else {
                    action()?;
                }
                require(maneuver != Maneuver::Hide || self.clear_viewers(who).is_empty(), Refusal::InPlainView)
            }
            Choice::Help(foe) => {
                action().and(beside(foe)).and(require(self.foes(who).contains(foe), Refusal::WrongTarget))
            }
            Choice::Search => action(),
            Choice::Ready(Readied::Attack) => action().and(require(!sheet.attacks.is_empty(), Refusal::CannotReady)),
            Choice::Ready(Readied::Action(id)) => {
                let power = self.known(who, id)?;
                let aimed = !matches!(power.action.target, Target::User | Target::Teleport(_));
                require(power.action.cost == Cost::Action && aimed, Refusal::CannotReady)?;
                action().and(self.check_usable(power))
            }
            Choice::Grapple(other) => {
                wrestle(other, Some(Condition::Grappled))?;
                require(!sheet.creature.hands_full && self.held_by(who).len() < 2, Refusal::NoFreeHand)?;
                require(!self.held_by(who).contains(other), Refusal::Pointless)
            }
            Choice::Shove { target, prone } => wrestle(target, prone.then_some(Condition::Prone)),
            Choice::Escape => action().and(require(self.bond(who).is_some(), Refusal::Pointless)),
            Choice::Drag(friend) => {
                beside(friend)?;
                require(self.allies(who).contains(friend) && !self.state.able.contains(friend), Refusal::WrongTarget)?;
                require(self.held_by(who).is_empty() && !self.has(friend, Condition::Grappled), Refusal::Holding)
            }
            Choice::Release => require(!self.held_by(who).is_empty(), Refusal::Pointless),
            Choice::StandUp => {
                require(self.has(who, Condition::Prone), Refusal::Pointless)?;
                self.check_movement(self.actor(who).speed / 2)
            }
            Choice::DropProne => {
                let immune = sheet.creature.defenses.condition_immunities.contains(Condition::Prone);
                require(!immune && !self.has(who, Condition::Prone), Refusal::Pointless)
            }
            Choice::FirstAid(other) => {
                action().and(beside(other)).and(require(self.state.dying.contains(other), Refusal::WrongTarget))
            }
            Choice::Wake(other) => {
                action().and(beside(other))?;
                let sleeps = self.borne_by(other).any(|lasting| self.status(lasting).ends_on.contains(Ending::Shaken));
                require(sleeps, Refusal::WrongTarget)
            }
            Choice::Mercy(merciful) => require(self.is(who, Flag::Merciful) != merciful, Refusal::Pointless),
            Choice::Leave => {
                let at_exit = self.arena.exit.is_some_and(|exit| self.space(who).contains(exit));
                require(at_exit && self.arena.side_of(who) == crate::Side::Party, Refusal::NotAtExit)?;
                self.check_movement(0)
            }
            Choice::EndTurn => Ok(()),
            Choice::Decline => Err(Refusal::NotNow),
        }
    }

    /// Whether the creature whose turn it is could use a power, given a target.
    pub fn check_usable(&self, power: &Power) -> Result<(), Refusal> {
        let turn = &self.state.turn;
        match power.action.cost {
            _ if power.action.trigger.is_some() => Err(Refusal::NotNow),
            Cost::Attack | Cost::Action => self.check_attack_left(Some(power)),
            Cost::BonusAction => require(turn.bonus_action, Refusal::NoBonusAction),
            Cost::Free => Ok(()),
            Cost::Reaction | Cost::Automatic | Cost::Legendary(_) | Cost::Beforehand => Err(Refusal::NotNow),
        }?;
        require(turn.light_attack || !power.properties.contains(Property::OffHand), Refusal::NeedsLightAttack)?;
        self.check_supply(turn.who, power)
    }

    fn check_attack_left(&self, power: Option<&Power>) -> Result<(), Refusal> {
        require(self.state.turn.actions > 0 || self.continues_action(power), Refusal::NoAction)
    }

    /// Whether a power, or else a grapple or a shove, is a further part of the action under way.
    pub(crate) fn continues_action(&self, power: Option<&Power>) -> bool {
        let (begun, sheet) = (&self.state.turn.begun, self.sheet(self.state.turn.who));
        if begun.is_empty() {
            return false;
        }
        if begun.len() <= usize::from(sheet.creature.extra_attacks) && power.is_none_or(Power::is_attack) {
            return true;
        }
        let next = power.map(|power| power.id);
        sheet
            .routines
            .iter()
            .any(|routine| self.rest_of(routine).is_some_and(|rest| rest.iter().any(|&id| Some(id) == next)))
    }

    /// What is left of a routine, if the action under way is a start of it.
    pub(crate) fn rest_of(&self, routine: &crate::sheet::Routine) -> Option<crate::sheet::Routine> {
        let mut rest = routine.clone();
        for &done in &self.state.turn.begun {
            rest.remove(rest.iter().position(|&id| Some(id) == done)?);
        }
        Some(rest)
    }

    /// Whether a creature has the slot, the use or the spell that a power draws on.
    pub fn check_supply(&self, who: CreatureId, power: &Power) -> Result<(), Refusal> {
        let (action, turn) = (&power.action, &self.state.turn);
        if action.slot > 0 {
            let left = self.actor(who).vitals.slots_left(&self.sheet(who).creature, action.slot);
            require(left > 0, Refusal::NoSlot(action.slot))?;
        }
        require(power.counter.is_none_or(|counter| self.uses_left(who, counter) > 0), Refusal::NoUses)?;
        require(power.granted_by.is_none() || self.granting(who, power).is_some(), Refusal::NotGranted)?;
        let Some(spell) = action.spell.as_ref().filter(|_| turn.who == who) else { return Ok(()) };
        let forbidden = match action.cost {
            Cost::BonusAction => turn.greater_spell,
            Cost::Action => turn.bonus_spell && spell.level > 0,
            _ => turn.bonus_spell,
        };
        require(!forbidden, Refusal::BonusSpellRule)
    }

    /// The status that makes a granted power available.
    pub(crate) fn granting(&self, who: CreatureId, power: &Power) -> Option<&Lasting> {
        let origin = Origin::Sustained(power.granted_by?);
        self.borne_by(who).find(|lasting| lasting.origin == origin)
    }

    /// Where a power's range is measured from, when its user is in the space `from`.
    pub(crate) fn launch_point(&self, who: CreatureId, from: Rectangle, power: &Power) -> Rectangle {
        let conjured = self.granting(who, power).filter(|_| power.properties.contains(Property::Conjured));
        conjured.map_or(from, |lasting| lasting.anchor.into())
    }

    fn check_line(&self, from: Rectangle, target: CreatureId, range: Feet) -> Result<(), Refusal> {
        within(from.feet_to(self.space(target)), range)?;
        require(self.arena.field.has_line(from, self.space(target)), Refusal::TotalCover)
    }

    /// Whether `who`, in the space `from`, could aim a power so.
    pub(crate) fn check_aim(&self, who: CreatureId, from: Rectangle, power: &Power, aim: Aim) -> Result<(), Refusal> {
        let field = &self.arena.field;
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

    pub(crate) fn check_answer(&self, who: CreatureId, prompt: Prompt, power: &Power, aim: Aim) -> Result<(), Refusal> {
        let here = self.space(who);
        let reaction = || require(self.has_reaction(who), Refusal::NoReaction);
        let single_attack = |target: CreatureId| {
            require(power.is_attack() && aim == Aim::at(target), Refusal::NotNow)?;
            self.check_supply(who, power)?;
            self.check_target(who, here, power, target)
        };
        match prompt {
            Prompt::Opportunity(mover) => {
                reaction().and(single_attack(mover))?;
                within(self.distance(who, mover), power.reach().ok_or(Refusal::NotNow)?)
            }
            Prompt::Readied(foe) => {
                reaction()?;
                require(self.state.standing.contains(foe) && self.sees(who, foe), Refusal::Unseen)?;
                match self.actor(who).readied {
                    Some(Readied::Attack) => single_attack(foe),
                    Some(Readied::Action(held)) if held == power.id => {
                        self.check_aim(who, here, power, aim)?;
                        require(self.caught(who, here, power, aim).contains(foe), Refusal::WrongTarget)
                    }
                    _ => Err(Refusal::NotNow),
                }
            }
            Prompt::Triggered { moment, other } => {
                require(self.answers(who, power, moment, other), Refusal::NotNow)?;
                require(aim == self.aim_at(who, power, other), Refusal::WrongAim)?;
                match power.action.cost {
                    Cost::Reaction => reaction(),
                    Cost::Automatic => Err(Refusal::NotNow),
                    _ => require(self.state.able.contains(who), Refusal::NotNow),
                }
            }
            Prompt::Legendary => {
                let Cost::Legendary(cost) = power.action.cost else { return Err(Refusal::NotNow) };
                let left = self.sheet(who).creature.legendary_actions.saturating_sub(self.actor(who).legendary_spent);
                require(cost <= left, Refusal::NoLegendaryActions)?;
                require(self.state.able.contains(who) && !self.is(who, Flag::Surprised), Refusal::NotNow)?;
                self.check_supply(who, power).and(self.check_aim(who, here, power, aim))
            }
        }
    }

    /// The legal ways to take up a prompt, each aimed in the plain way.
    pub(crate) fn answers_to(&self, who: CreatureId, prompt: Prompt) -> impl Iterator<Item = (&'a Power, Aim)> {
        let others = match prompt {
            Prompt::Opportunity(other) | Prompt::Readied(other) | Prompt::Triggered { other, .. } => {
                CreatureSet::only(other)
            }
            Prompt::Legendary => self.foes(who),
        };
        let powers = self.sheet(who).powers().iter();
        powers
            .filter(move |power| power.action.trigger.is_some() == matches!(prompt, Prompt::Triggered { .. }))
            .flat_map(move |power| others.iter().map(move |other| (power, self.aim_at(who, power, other))))
            .filter(move |&(power, aim)| self.check_answer(who, prompt, power, aim).is_ok())
    }

    /// Whether a power's trigger answers a moment that involves `other`, and the power is there to be used.
    pub(crate) fn answers(&self, who: CreatureId, power: &Power, moment: Moment, other: CreatureId) -> bool {
        let near = |feet: Feet| self.is_near(self.space(who), other, feet);
        let sees_enough = || !power.properties.contains(Property::NeedsSight) || self.sees(who, other);
        let fits = match (power.action.trigger, moment) {
            (Some(Trigger::Hit), Moment::AboutToBeHit { .. }) => sees_enough(),
            (Some(Trigger::Hit), Moment::MissileAimed { .. }) => {
                let mut statuses = power.action.impacts.iter().filter_map(|impact| impact.status.as_ref());
                statuses.any(|status| status.modifiers.contains(&Modifier::BlocksMissiles))
            }
            (Some(Trigger::HitInMelee), Moment::AboutToBeHit { melee, .. }) => melee && self.sees(who, other),
            (Some(Trigger::AllyAttackedWithin(feet)), Moment::AllyAttacked { attacker }) => {
                near(feet) && self.sees(who, attacker)
            }
            (Some(Trigger::StruckWithin(feet)), Moment::Struck)
            | (Some(Trigger::FoeStartsTurnWithin(feet)), Moment::FoeStartsTurn)
            | (Some(Trigger::FoeEntersOrStartsWithin(feet)), Moment::FoeStartsTurn | Moment::FoeEnters) => near(feet),
            (Some(Trigger::Hits), Moment::Hits { .. })
            | (Some(Trigger::TurnStarts), Moment::TurnStarts)
            | (Some(Trigger::Dies), Moment::Dies) => true,
            _ => false,
        };
        fits && self.check_supply(who, power).is_ok()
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
                among.filter(|other| template.catches(&self.arena.field, space(other), spreads))
            }
            (_, Aim::Creatures(targets)) => targets.as_slice().iter().copied().collect(),
            _ => CreatureSet::only(who),
        }
    }

    pub(crate) fn template(&self, from: Rectangle, area: rules::Area, aim: Aim) -> Template {
        let square = if let Aim::Square(square) = aim { square } else { from.corner() };
        Template::new(&self.arena.field, area, from, square)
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

    /// The able foes who see `who` clearly, with no terrain to give it cover.
    pub(crate) fn clear_viewers(&self, who: CreatureId) -> CreatureSet {
        (self.foes(who) & self.state.able).filter(|foe| {
            self.senses(foe, who) && self.arena.field.cover_between(self.space(foe), self.space(who)) == Cover::None
        })
    }

    /// The grapple or the web that an escape attempt would be against.
    pub(crate) fn bond(&self, who: CreatureId) -> Option<Lasting> {
        self.borne_by(who).find(|lasting| self.is_hold(lasting) || self.status(lasting).escape_dc.is_some()).copied()
    }
}

impl Power {
    /// Whether using it is heard in the next room: a spell with a verbal component, or thunder.
    pub fn is_loud(&self) -> bool {
        let mut damage = self.action.impacts.iter().flat_map(|impact| &impact.damage);
        self.action.spell.as_ref().is_some_and(|spell| !spell.silent)
            || damage.any(|damage| damage.kind == DamageType::Thunder)
    }
}

impl Fight<'_> {
    /// Whether a miss with this power would ring on the target's armor or shield.
    pub fn rings_on_miss(&self, power: &Power, target: CreatureId) -> bool {
        let creature = &self.sheet(target).creature;
        power.properties.contains(Property::Metal) && (creature.metal_armor || creature.shield)
    }
}
