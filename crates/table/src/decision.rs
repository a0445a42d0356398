//! A hero's decision in a fight. The engine says what is legal; this finds the choices that a player means.

use std::cmp::Reverse;

use combat::{
    Aim, Choice, CreatureId, CreatureSet, Fight, Moment, Path, Pending, Power, Prompt, Prospect, Rectangle, Referee,
    Refusal, Square,
};
use crawl::{Awaiting, Game, View};
use present::Audience;
use rules::{Cost, Dice, Feet, Maneuver, Property, Stream, Target};

/// In squares: how far off a teleport looks for safety, however far it could go.
const FURTHEST_ESCAPE: Feet = 12;

/// One choice, or a move and then a choice.
pub type Plan = Vec<Choice>;

#[derive(Debug)]
pub struct Decision<'a> {
    /// [As it seems](Game::fight_as_it_seems) to whoever decides, so no plan can give away what they have not seen.
    pub fight: Fight<'a>,
    pub view: View,
    pub who: CreatureId,
}

impl<'a> Decision<'a> {
    /// `None` outside a fight.
    pub fn of(game: &'a Game) -> Option<Self> {
        let fight = game.fight_as_it_seems()?;
        Some(Self { who: fight.pending().who()?, view: game.view()?, fight })
    }

    /// The one that a person is to make. A paused fight may stand at that of a monster, or of a hero whom no player is
    /// asked about. Even the game master decides for a hero on what the party knows.
    pub(crate) fn awaited(game: &'a Game, audience: Audience) -> Option<Self> {
        match (game.awaiting(), audience) {
            (Awaiting::Decision { .. }, _) => Self::of(game),
            (Awaiting::GameMaster, Audience::GameMaster) => {
                let fight = game.fight()?;
                Some(Self { who: fight.pending().who()?, view: game.whole_view()?, fight })
            }
            _ => None,
        }
    }

    /// Whether targets are picked, and not given by what is being answered.
    pub(crate) fn picks_targets(&self) -> bool {
        match self.fight.pending() {
            Pending::Reaction {
                prompt: Prompt::Triggered { moment: moment @ Moment::Mastered { action }, .. },
                ..
            } => self.fight.power(self.who, action).picks_freely(moment),
            pending => matches!(pending, Pending::Turn(_) | Pending::Reaction { prompt: Prompt::Legendary, .. }),
        }
    }

    pub fn is_turn(&self) -> bool {
        matches!(self.fight.pending(), Pending::Turn(_))
    }

    pub fn powers(&self) -> impl Iterator<Item = &'a Power> + Clone + use<'a> {
        self.fight.sheet(self.who).powers().iter()
    }

    /// What it might use on a turn, whether or not it can just now.
    pub fn repertoire(&self) -> impl Iterator<Item = &'a Power> {
        self.powers().filter(|power| {
            let is_granted = || self.fight.check_supply(self.who, power) != Err(Refusal::NotGranted);
            power.action.trigger.is_none()
                && power.action.cost != Cost::Unhurried
                && (power.granted_by.is_none() || is_granted())
        })
    }

    /// What it can answer a prompt with.
    pub fn answers(&self) -> Vec<&'a Power> {
        let choices = self.fight.choices();
        let is_answer = |power: &&Power| {
            choices.iter().any(|choice| matches!(choice, Choice::Use { action, .. } if *action == power.id))
        };
        self.powers().filter(is_answer).collect()
    }

    /// Its side, with the fallen and the dead, who can be revived.
    pub fn friends(&self) -> CreatureSet {
        let fight = &self.fight;
        let heroes = fight.everyone().filter(|other| fight.is_hero(other));
        (fight.allies(self.who) & (heroes | self.visible())) - fight.departed()
    }

    pub fn visible(&self) -> CreatureSet {
        self.view.tokens.iter().map(|token| token.id).collect()
    }

    /// The foes in sight that are still to be beaten, nearest first.
    pub fn foes(&self) -> Vec<CreatureId> {
        let foes = self.fight.foes(self.who) & self.fight.standing() & self.visible();
        let mut foes: Vec<CreatureId> = foes.iter().collect();
        foes.sort_by_key(|&foe| self.fight.distance(self.who, foe));
        foes
    }

    /// The creatures with these numbers, if the party knows of them all.
    pub(crate) fn known(&self, numbers: &[u8]) -> Result<Vec<CreatureId>, Refusal> {
        let known = self.visible() | self.friends();
        numbers
            .iter()
            .map(|&number| Some(CreatureId(number)).filter(|&who| known.contains(who)).ok_or(Refusal::WrongTarget))
            .collect()
    }

    /// Refuses every unseen square in the same words, whatever is there.
    pub fn mapped(&self, square: Square) -> Result<Square, Refusal> {
        self.view.terrain(square).map(|_| square).ok_or(Refusal::Blocked)
    }

    /// The squares that seem to be within this turn's movement. A monster out of sight leaves no gap in them.
    pub(crate) fn reachable(&self) -> impl Iterator<Item = Square> {
        let movement = self.fight.movement_left();
        let spaces = self.fight.reach(self.who, movement).spaces(movement);
        spaces.into_iter().skip(1).filter_map(|space| self.mapped(space.corner()).ok())
    }

    /// The way to a square, as far as the party knows.
    pub fn path_to(&self, square: Square) -> Result<Path, Refusal> {
        match square {
            _ if !self.is_turn() => Err(Refusal::NotNow),
            _ if square == self.fight.actor(self.who).square => Err(Refusal::Pointless),
            _ => self.fight.path_to(self.mapped(square)?),
        }
    }

    /// The shortest move, within what is left of this turn's, to a space that suits.
    fn walk(&self, suits: impl Fn(Rectangle) -> bool) -> Option<Path> {
        let (movement, anywhere) = (self.fight.movement_left(), self.fight.arena().field.window());
        let mut reach = self.fight.reach(self.who, movement);
        let corner = reach.nearest(movement, anywhere, suits)?;
        reach.path(corner, movement).filter(|&path| self.fight.check(&Choice::Move(path)).is_ok())
    }

    /// A choice, after a walk if it is only too far away.
    pub fn plan(&self, choice: Choice) -> Result<Plan, Refusal> {
        let refusal = match self.fight.check(&choice) {
            Ok(()) => return Ok(vec![choice]),
            Err(refusal @ (Refusal::OutOfRange { .. } | Refusal::TotalCover)) if self.is_turn() => refusal,
            Err(refusal) => return Err(refusal),
        };
        let path = match choice {
            Choice::Use { action, aim: Aim::Creatures(targets) } => {
                let power = self.fight.power(self.who, action);
                let can_pick = |from, &target| self.fight.check_target(self.who, from, power, target).is_ok();
                self.walk(|from| targets.as_slice().iter().all(|target| can_pick(from, target)))
            }
            Choice::Help(other)
            | Choice::Grapple(other)
            | Choice::Shove { target: other, .. }
            | Choice::Drag(other)
            | Choice::FirstAid(other)
            | Choice::Wake(other) => self.walk(|from| self.is_beside(from, other)),
            _ => None,
        };
        path.map(|path| vec![Choice::Move(path), choice]).ok_or(refusal)
    }

    fn is_beside(&self, from: Rectangle, other: CreatureId) -> bool {
        let space = self.fight.space(other);
        from.distance(space) <= 1 && self.fight.arena().field.has_line(from, space)
    }

    /// As much of the walk to a creature's side as this turn allows.
    pub fn approach(&self, other: CreatureId) -> Result<Path, Refusal> {
        let mut reach = self.fight.reach(self.who, Feet::MAX);
        let beside = reach.nearest(Feet::MAX, self.fight.space(other).grown(1), |from| self.is_beside(from, other));
        reach.path(beside.ok_or(Refusal::Blocked)?, self.fight.movement_left()).ok_or(Refusal::Pointless)
    }

    /// A teleport that is aimed at a creature lands beside it, and one aimed at its user gets away from the foes.
    pub fn plan_at(&self, power: &Power, target: CreatureId) -> Result<Plan, Refusal> {
        let choice = Choice::Use { action: power.id, aim: self.fight.aim_at(self.who, power, target) };
        let Target::Teleport(range) = power.action.target else { return self.plan(choice) };
        self.fight.check_usable(power)?;
        let (here, foes) = (self.fight.space(self.who), self.foes());
        let space = |square: Square| Rectangle::at(square, here.width);
        let to = |square| Choice::Use { action: power.id, aim: Aim::Square(square) };
        let near = if target == self.who {
            here.grown((range / 5).min(FURTHEST_ESCAPE) as i16)
        } else {
            self.fight.space(target).grown(here.width)
        };
        let mut squares: Vec<Square> = near.squares().filter(|&square| self.mapped(square).is_ok()).collect();
        if target == self.who {
            let safety = |square| foes.iter().map(|&foe| self.fight.space(foe).distance(space(square))).min();
            squares.sort_by_cached_key(|&square| (Reverse(safety(square)), here.distance(space(square))));
        } else {
            squares.sort_by_key(|&square| here.distance(space(square)));
        }
        let distance = self.fight.distance(self.who, target);
        let refusal = if distance > range { Refusal::OutOfRange { distance, range } } else { Refusal::Blocked };
        squares.into_iter().map(to).find(|choice| self.fight.check(choice).is_ok()).map(|it| vec![it]).ok_or(refusal)
    }

    /// The space that a plan's last choice is made from.
    pub fn space_after(&self, plan: &[Choice]) -> Rectangle {
        let here = self.fight.space(self.who);
        match plan.first() {
            Some(Choice::Move(path)) => Rectangle::at(path.end(here.corner()), here.width),
            _ => here,
        }
    }

    /// The first target of a plan's attack roll, and what that roll would face.
    pub fn prospect(&self, plan: &[Choice]) -> Option<(CreatureId, Prospect)> {
        let &Choice::Use { action, aim: Aim::Creatures(targets) } = plan.last()? else { return None };
        let (power, &target) = (self.fight.power(self.who, action), targets.as_slice().first()?);
        power.action.attack.map(|_| (target, self.fight.prospect(self.who, self.space_after(plan), power, target)))
    }

    /// The ways to hurt a foe that use nothing up, hardest hitting first. Those that provoke an attack come last.
    pub fn attacks_on(&self, foe: CreatureId) -> Vec<Plan> {
        let is_plain = |power: &&Power| {
            let single = matches!(self.fight.aim_at(self.who, power, foe), Aim::Creatures(_));
            single
                && power.action.spell.as_ref().is_none_or(|spell| spell.level == 0)
                && power.action.slot == 0
                && power.counter.is_none()
                && !power.properties.contains(Property::Improvised)
        };
        let mut plans: Vec<(f64, Plan)> = Vec::new();
        for (power, plan) in
            self.powers().filter(is_plain).filter_map(|power| Some((power, self.plan_at(power, foe).ok()?)))
        {
            let damage = power.action.impacts.iter().take(1).flat_map(|impact| &impact.damage);
            let damage: f64 = damage.map(|damage| damage.amount.dice.mean_damage()).sum();
            // A foe's saving throw is not the players' to know, so it counts as an even chance.
            let chance = self.prospect(&plan).map_or(0.5, |(_, prospect)| prospect.hit_chance().into());
            plans.extend((damage > 0.0).then_some((chance * damage, plan)));
        }
        let provokes = |plan: &Plan| !self.provoked_by(plan).is_empty();
        plans.sort_by(|(a, first), (b, second)| provokes(first).cmp(&provokes(second)).then(b.total_cmp(a)));
        plans.into_iter().map(|(_, plan)| plan).collect()
    }

    /// Those in sight who would get an opportunity attack.
    pub fn provoked_by(&self, plan: &[Choice]) -> CreatureSet {
        match plan.first() {
            Some(Choice::Move(path)) => self.fight.provoked_by(path) & self.visible(),
            _ => CreatureSet::EMPTY,
        }
    }

    /// A maneuver with the bonus action if that is allowed, which leaves the action free.
    pub fn maneuver(&self, maneuver: Maneuver) -> Choice {
        let quick = Choice::Maneuver { maneuver, bonus_action: true };
        if self.fight.check(&quick).is_ok() { quick } else { Choice::Maneuver { maneuver, bonus_action: false } }
    }

    /// What the autopilot would do, if it knew no more than the party: a move is shown with what it is for.
    pub fn suggestion(&self, game: &Game) -> Option<Plan> {
        // With no foe at all, it would not think to search for one.
        let mut fight = if self.foes().is_empty() { game.fight()? } else { self.fight.clone() };
        // The rehearsal has dice of its own, so it gives nothing away.
        let mut dice = Dice::seeded(0, Stream::Forecast, 0);
        let mut referee = Referee::new(&mut fight, &mut dice, None);
        let is_known = |choice: &Choice| match *choice {
            Choice::Use { aim: Aim::Creatures(targets), .. } => {
                targets.as_slice().iter().all(|target| self.known(&[target.0]).is_ok())
            }
            Choice::Help(foe) | Choice::Grapple(foe) | Choice::Shove { target: foe, .. } => {
                self.visible().contains(foe)
            }
            // With no foe in sight, its way or its aim would lead to one that is not.
            Choice::Move(_) => !self.foes().is_empty(),
            Choice::Use { action, .. } => {
                let action = &self.fight.power(self.who, action).action;
                !self.foes().is_empty() || action.helps() || action.target == Target::User
            }
            _ => true,
        };
        let first = referee.suggest().filter(is_known)?;
        let goes_on = matches!(first, Choice::Move(_))
            && referee.apply(first).is_ok()
            && referee.fight().pending() == Pending::Turn(self.who);
        let is_a_deed = |choice: &Choice| matches!(choice, Choice::Use { .. } | Choice::FirstAid(_) | Choice::Wake(_));
        let next = goes_on.then(|| referee.suggest()).flatten().filter(is_a_deed).filter(is_known);
        Some([first].into_iter().chain(next).collect())
    }
}

/// Darts and rays that are not given a target go round the others again. Too many are left for the rules to refuse.
pub fn aim_at_several(power: &Power, picks: &[CreatureId]) -> Aim {
    let repeats = matches!(power.action.target, Target::Creatures { repeats: true, .. });
    let count = if repeats { picks.len().max(power.picks().into()) } else { picks.len() };
    Aim::Creatures(picks.iter().copied().cycle().take(count).collect())
}
