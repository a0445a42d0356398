//! A hero's decision in a fight. The engine says what is legal; this finds the choices that a player means.

mod offers;
mod typed;

use combat::{Aim, Choice, CreatureId, CreatureSet, Fight, Path, Pending, Power, Rectangle, Referee, Refusal};
use crawl::{Command, Game, View};
use present::describe_plan;
use rules::{Dice, Feet, Stream};

use super::menu::{Entry, Intent};

/// One choice, or a move and then a choice.
type Plan = Vec<Choice>;

/// A rehearsal has dice of its own, so that it gives nothing away.
fn rehearsal_dice() -> Dice {
    Dice::seeded(0, Stream::Forecast, 0)
}

/// A weapon in either hand, as against a spell or what a spell has conjured.
fn is_weapon(power: &Power) -> bool {
    power.action.attack.is_some() && power.action.spell.is_none() && power.granted_by.is_none()
}

pub struct Decision<'a> {
    fight: Fight<'a>,
    view: View,
    who: CreatureId,
}

impl<'a> Decision<'a> {
    /// `None` outside a fight.
    pub fn of(game: &'a Game) -> Option<Self> {
        let fight = game.fight()?;
        Some(Self { who: fight.pending().who()?, view: game.view()?, fight })
    }

    pub const fn fight(&self) -> &Fight<'a> {
        &self.fight
    }

    /// Whether this is a turn with an action left in it.
    pub fn can_still_act(&self) -> bool {
        self.is_turn() && self.fight.turn().actions > 0
    }

    fn is_turn(&self) -> bool {
        matches!(self.fight.pending(), Pending::Turn(_))
    }

    fn powers(&self) -> impl Iterator<Item = &'a Power> + Clone + use<'a> {
        self.fight.sheet(self.who).powers().iter()
    }

    fn visible(&self) -> CreatureSet {
        self.view.tokens.iter().map(|token| token.id).collect()
    }

    /// The foes in sight that are still to be beaten, nearest first.
    fn foes(&self) -> Vec<CreatureId> {
        let foes = self.fight.foes(self.who) & self.fight.standing() & self.visible();
        let mut foes: Vec<CreatureId> = foes.iter().collect();
        foes.sort_by_key(|&foe| self.fight.distance(self.who, foe));
        foes
    }

    fn entry(&self, plan: Plan) -> Entry {
        let label = describe_plan(&self.fight, &plan);
        Entry { label, intent: Intent::Do(plan.into_iter().map(Command::Choose).collect()) }
    }

    /// The shortest move, within what is left of this turn's, to a space that suits.
    fn walk(&self, suits: impl Fn(Rectangle) -> bool) -> Option<Path> {
        let (movement, anywhere) = (self.fight.movement_left(), self.fight.arena().field.window());
        let mut reach = self.fight.reach(self.who, movement);
        let corner = reach.nearest(movement, anywhere, suits)?;
        reach.path(corner, movement).filter(|&path| self.fight.check(&Choice::Move(path)).is_ok())
    }

    /// A choice, after a walk if it is only too far away.
    fn plan(&self, choice: Choice) -> Result<Plan, Refusal> {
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
        let step = Choice::Move(path.ok_or(refusal)?);
        self.after(step).check(&choice).map(|()| vec![step, choice])
    }

    /// The fight as it would be after a move that nobody reacts to.
    fn after(&self, step: Choice) -> Fight<'a> {
        let (mut fight, mut dice) = (self.fight.clone(), rehearsal_dice());
        fight.set_typists(CreatureSet::EMPTY);
        let mut referee = Referee::new(&mut fight, &mut dice, None);
        let mut next = step;
        while referee.apply(next).is_ok() {
            next = Choice::Decline;
        }
        fight
    }

    fn is_beside(&self, from: Rectangle, other: CreatureId) -> bool {
        let space = self.fight.space(other);
        from.distance(space) <= 1 && self.fight.arena().field.has_line(from, space)
    }

    /// As much of the walk to a creature's side as this turn allows.
    fn approach(&self, other: CreatureId) -> Result<Path, Refusal> {
        let mut reach = self.fight.reach(self.who, Feet::MAX);
        let beside = reach.nearest(Feet::MAX, self.fight.space(other).grown(1), |from| self.is_beside(from, other));
        reach.path(beside.ok_or(Refusal::Blocked)?, self.fight.movement_left()).ok_or(Refusal::Pointless)
    }

    fn plan_at(&self, power: &Power, target: CreatureId) -> Result<Plan, Refusal> {
        self.plan(Choice::Use { action: power.id, aim: self.fight.aim_at(self.who, power, target) })
    }

    /// The ways to attack a foe with a weapon, by the damage to be expected. Those that provoke an attack come last.
    fn attacks_on(&self, foe: CreatureId) -> Vec<(f64, Plan)> {
        let weapons = self.powers().filter(|power| is_weapon(power));
        let mut plans: Vec<(f64, Plan)> = Vec::new();
        for (power, plan) in weapons.filter_map(|power| Some((power, self.plan_at(power, foe).ok()?))) {
            let here = self.fight.space(self.who);
            let from = match plan[0] {
                Choice::Move(path) => Rectangle::at(path.end(here.corner()), here.width),
                _ => here,
            };
            let damage = power.action.impacts.iter().take(1).flat_map(|impact| &impact.damage);
            let damage: f64 = damage.map(|damage| damage.amount.dice.mean_damage()).sum();
            let chance = f64::from(self.fight.prospect(self.who, from, power, foe).hit_chance());
            plans.push((chance * damage, plan));
        }
        plans.sort_by(|(a, first), (b, second)| self.provokes(first).cmp(&self.provokes(second)).then(b.total_cmp(a)));
        plans
    }

    fn provokes(&self, plan: &Plan) -> bool {
        matches!(&plan[0], Choice::Move(path) if !self.fight.provoked_by(path).is_empty())
    }
}
