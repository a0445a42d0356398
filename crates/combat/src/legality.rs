//! Which choices are legal, and why the others are not.

use rules::{Condition, Cost, Feet, Limit, Maneuver, ModifierKind, Nature, Property, SpellLimit, Target};

use crate::actor::Flag;
use crate::sheet::Routine;
use crate::{ActionId, Choice, CreatureId, Fight, Pending, Power, Prompt, Readied, Refusal, Side, Turn};

/// Only homebrew that would go on for ever comes near this.
pub(crate) const MOST_DEEDS_A_TURN: u8 = 200;

pub(crate) fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

pub(crate) fn within(distance: Feet, range: Feet) -> Result<(), Refusal> {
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
                _ if let Prompt::Opportunity(mover) = prompt => self.check_parting_hold(who, mover, *choice),
                _ => Err(Refusal::NotNow),
            },
            Pending::Roll(_) | Pending::Over(_) => Err(Refusal::NotNow),
        }
    }

    fn known(&self, who: CreatureId, action: ActionId) -> Result<&'a Power, Refusal> {
        self.sheet(who).find(action).ok_or(Refusal::NoSuchAction)
    }

    fn check_on_turn(&self, who: CreatureId, choice: &Choice) -> Result<(), Refusal> {
        let (turn, sheet) = (&self.state.turn, self.sheet(who));
        let action = || require(turn.actions > 0, Refusal::NoAction);
        let another =
            |other: CreatureId| require(other != who && self.around(who).contains(other), Refusal::WrongTarget);
        // Distance is checked last, so that a choice refused for it is sure to be legal after a walk.
        let beside = |other: CreatureId| self.check_line(self.space(who), other, 5);
        let flees = matches!(
            choice,
            Choice::Move(_)
                | Choice::Maneuver { maneuver: Maneuver::Dash | Maneuver::Dodge, .. }
                | Choice::Escape
                | Choice::StandUp
                | Choice::EndTurn
        );
        let is_driven = self.is_under(who, ModifierKind::Turned) || self.is_under(who, ModifierKind::Lured);
        require(flees || !is_driven, Refusal::Turned)?;
        let only_moves =
            matches!(choice, Choice::Move(_) | Choice::StandUp | Choice::DropProne | Choice::Leave | Choice::EndTurn);
        require(only_moves || self.state.able.contains(who), Refusal::Stunned)?;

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
                if maneuver == Maneuver::Hide { self.check_hiding_place(who) } else { Ok(()) }
            }
            Choice::Help(foe) => {
                action().and(another(foe))?;
                require(self.foes(who).contains(foe), Refusal::WrongTarget)?;
                beside(foe)
            }
            Choice::Search => action(),
            Choice::Ready(Readied::Attack) => action().and(require(!sheet.attacks.is_empty(), Refusal::CannotReady)),
            Choice::Ready(Readied::Action(id)) => {
                let power = self.known(who, id)?;
                let aimed = !matches!(power.action.target, Target::User | Target::Teleport(_));
                require(
                    power.action.cost == Cost::Action && aimed && power.action.trigger.is_none(),
                    Refusal::CannotReady,
                )?;
                action().and(self.check_usable(power))
            }
            Choice::Grapple(_) | Choice::Shove { .. } => {
                self.check_attack_left(None)?;
                self.check_wrestling(who, *choice)
            }
            Choice::Escape => action().and(require(self.bond(who).is_some(), Refusal::Pointless)),
            Choice::Drag(friend) => {
                another(friend)?;
                require(self.allies(who).contains(friend) && !self.state.able.contains(friend), Refusal::WrongTarget)?;
                require(!self.is_immune_to(friend, Condition::Grappled), Refusal::WrongTarget)?;
                require(self.held_by(who).is_empty() && !self.has(friend, Condition::Grappled), Refusal::Holding)?;
                beside(friend)
            }
            Choice::Release => require(!self.held_by(who).is_empty(), Refusal::Pointless),
            Choice::StandUp => {
                require(self.has(who, Condition::Prone), Refusal::Pointless)?;
                self.check_movement(self.actor(who).speed / 2)
            }
            Choice::DropProne => {
                let immune = self.is_immune_to(who, Condition::Prone);
                require(!immune && !self.has(who, Condition::Prone), Refusal::Pointless)
            }
            Choice::FirstAid(other) => {
                action().and(another(other))?;
                require(self.state.dying.contains(other) || self.is_knocked_out(other), Refusal::WrongTarget)?;
                beside(other)
            }
            Choice::Wake(other) => {
                action()?;
                require(self.in_play().contains(other) && self.can_be_shaken(other), Refusal::WrongTarget)?;
                // One who is inside another is reached through it.
                let outermost = self.swallower(other).unwrap_or(other);
                require(self.around(who).contains(outermost), Refusal::WrongTarget)?;
                beside(outermost)
            }
            Choice::StopConcentrating => require(self.concentration(who).is_some(), Refusal::Pointless),
            Choice::Mercy(merciful) => require(self.is(who, Flag::Merciful) != merciful, Refusal::Pointless),
            Choice::Leave => {
                let at_exit = self.arena.exit.is_some_and(|exit| self.space(who).contains(exit));
                require(at_exit && self.side_of(who) == Side::Party, Refusal::NotAtExit)?;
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
            _ if power.action.trigger.is_some() || !matches!(self.state.pending, Pending::Turn(_)) => {
                Err(Refusal::NotNow)
            }
            Cost::Attack | Cost::Action => self.check_attack_left(Some(power)),
            Cost::BonusAction => require(turn.bonus_action, Refusal::NoBonusAction),
            Cost::Free => Ok(()),
            Cost::Reaction | Cost::Automatic | Cost::Legendary(_) | Cost::Beforehand | Cost::Unhurried => {
                Err(Refusal::NotNow)
            }
        }?;
        if power.properties.contains(Property::OffHand) {
            require(turn.light_attack, Refusal::NeedsLightAttack)?;
            require(!turn.nicked, Refusal::OffHandSpent)?;
        }
        if turn.mundane_actions > 0 && power.is_magic_action() {
            require(turn.actions > turn.mundane_actions, Refusal::NoMagicAction)?;
        }
        self.check_supply(turn.who, power)
    }

    fn check_attack_left(&self, power: Option<&Power>) -> Result<(), Refusal> {
        require(self.state.turn.actions > 0 || self.continues_action(power), Refusal::NoAction)
    }

    /// Whether a power, or else a grapple or a shove, is a further part of the action under way.
    #[inline]
    pub(crate) fn continues_action(&self, power: Option<&Power>) -> bool {
        !self.state.turn.begun.is_empty() && self.continues_begun(power)
    }

    fn continues_begun(&self, power: Option<&Power>) -> bool {
        let Turn { who, ref begun, .. } = self.state.turn;
        let sheet = self.sheet(who);
        if begun.is_full() || self.is_limited(who, Limit::OneAttack) {
            return false;
        }
        if begun.len() <= usize::from(self.extra_attacks(who)) && power.is_none_or(Power::takes_an_attack) {
            return true;
        }
        let Some(next) = power.map(|power| power.id) else { return false };
        let has_room = |routine: &Routine, id: ActionId, more: usize| {
            let made = begun.iter().filter(|&&done| done == Some(id)).count();
            routine.iter().filter(|&&part| part == id).count() >= made + more
        };
        sheet.routines.iter().any(|routine| {
            routine.len() > begun.len()
                && has_room(routine, next, 1)
                && begun.iter().all(|done| done.is_some_and(|id| id == next || has_room(routine, id, 0)))
        })
    }

    /// What is left of a routine, if the action under way is a start of it.
    pub(crate) fn rest_of(&self, routine: &Routine) -> Option<Routine> {
        let mut rest = routine.clone();
        for &done in &self.state.turn.begun {
            rest.remove(rest.iter().position(|&id| Some(id) == done)?);
        }
        Some(rest)
    }

    /// Whether a creature has the slot, the use or the spell that a power draws on, and nothing forbids it.
    #[inline]
    pub fn check_supply(&self, who: CreatureId, power: &Power) -> Result<(), Refusal> {
        match power.shortcuts.is_free && self.figure(who).summary.limits.is_empty() {
            true => require(self.state.turn.deeds < MOST_DEEDS_A_TURN, Refusal::TurnIsFull),
            false => self.check_each_supply(who, power),
        }
    }

    fn check_each_supply(&self, who: CreatureId, power: &Power) -> Result<(), Refusal> {
        let (action, turn) = (&power.action, &self.state.turn);
        self.sheet(who).check_supply(&self.actor(who).vitals, power)?;
        require(turn.deeds < MOST_DEEDS_A_TURN, Refusal::TurnIsFull)?;
        require(self.is_granted(who, power), Refusal::NotGranted)?;
        require(power.turn_mark().is_none_or(|mark| !turn.spent_once.contains(&(who, mark))), Refusal::NoUses)?;
        require(action.trigger.is_some() || self.admits_user(action.when, who), Refusal::Unmet)?;
        if action.attack.is_some() {
            let has_had_its_one =
                self.is_limited(who, Limit::OneAttack) && turn.is_of(who) && !turn.attacked.is_empty();
            require(!self.is_limited(who, Limit::Attacks) && !has_had_its_one, Refusal::CannotAttack)?;
        }
        let Some(spell) = &action.spell else { return Ok(()) };
        let can_pay = spell.gold == 0 || !self.is_hero(who) || self.purse().is_none_or(|gold| gold >= spell.gold);
        require(can_pay, Refusal::TooPoor(spell.gold))?;
        require(!self.is_limited(who, Limit::Spells), Refusal::CannotCast)?;
        require(spell.silent || !self.is_in_zone(self.space(who), Nature::Silent), Refusal::Silenced)?;
        if !turn.is_of(who) {
            return Ok(());
        } else if self.rules().spell_limit == SpellLimit::OneSlot {
            return require(action.slot == 0 || !turn.spent_slot, Refusal::OneSlotATurn);
        }
        let forbidden = match action.cost {
            Cost::BonusAction => turn.greater_spell,
            Cost::Action => turn.bonus_spell && spell.level > 0,
            _ => turn.bonus_spell,
        };
        require(!forbidden, Refusal::BonusSpellRule)
    }
}
