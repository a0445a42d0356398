//! What an order comes to in the game's own commands.

use combat::{Aim, Choice, CreatureId, Square};
use crawl::{Command, Destination, Game, Habit, Ruling};
use dungeon::FloorRequest;
use present::Audience;
use rules::{DiceError, Target, UnknownName};

use crate::decision::aim_at_several;
use crate::menu::{self, Deed};
use crate::{Answer, Decision, Descent, Order, Plan, Seat, Spot};

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum OrderError {
    #[error(transparent)]
    Refused(#[from] crawl::Refusal),
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(transparent)]
    Dice(#[from] DiceError),
    #[error("that is not on offer now\n  fix: take one of the screen's offers")]
    NotOffered,
    #[error("that needs a target\n  fix: pick one of its marks, or a square")]
    Unaimed,
    #[error("that cannot be a plan\n  fix: give 1 to {0} steps, of which at most one is a move")]
    Steps(usize),
    #[error("a leap moves the hero, and touches nobody else\n  fix: leap first, in no time, and then do the rest")]
    LeapAtOthers,
    #[error("a condition or a push lasts only in a fight\n  fix: leave it out, or wait for one")]
    NeedsAFight,
    #[error("exhaustion has levels, so it cannot be given or ended like this\n  fix: choose another condition")]
    Exhaustion,
    #[error("{what} is out of range\n  fix: keep it from {least} to {most}")]
    OutOfRange { what: &'static str, least: usize, most: usize },
}

impl From<combat::Refusal> for OrderError {
    fn from(refusal: combat::Refusal) -> Self {
        Self::Refused(refusal.into())
    }
}

impl From<Spot> for Square {
    fn from(Spot { x, y }: Spot) -> Self {
        // No map reaches this far, and sums of coordinates stay small.
        Self::new(x.clamp(-1, 4_096), y.clamp(-1, 4_096))
    }
}

impl From<Square> for Spot {
    fn from(Square { x, y }: Square) -> Self {
        Self { x, y }
    }
}

impl Order {
    /// One command, or a move and what is to follow it. A named dungeon is the caller's to find: see [`Descent`].
    pub fn commands(&self, game: &Game) -> Result<Vec<Command>, OrderError> {
        let decision = Decision::awaited(game, Audience::GameMaster);
        let command = match self.clone() {
            Self::Take { offer, targets, square } => return take(game, decision.as_ref(), &offer, &targets, square),
            Self::Move { to } => match &decision {
                Some(decision) => Command::Choose(Choice::Move(decision.path_to(to.into())?)),
                None => Command::Walk(to.into()),
            },
            Self::Plan { steps } => return crate::plan::commands(game, decision, &steps),
            Self::Auto => Command::Auto,
            Self::Roll { faces } => Command::Roll(faces),
            Self::Seat { hero, seat } => Command::Seat { hero: Some(hero), seat: seat.into() },
            Self::Habit { hero, reaction, answer } => {
                let habit = match answer {
                    Answer::Ask => None,
                    Answer::Autopilot => Some(Habit::Autopilot),
                    Answer::Never => Some(Habit::Never),
                };
                Command::Habit { hero, reaction, habit }
            }
            Self::Harshness { harshness } => Command::Harshness(harshness.parse()?),
            Self::GoDown(descent) => Command::Visit { destination: descent.destination()?, seed: None },
            Self::Improvise(improvised) => improvised.command(game, decision.as_ref())?,
            Self::LevelUp { hero, answers } => Command::LevelUp { hero, answers },
            Self::Prepare { hero, answers } => Command::Prepare { hero, answers },
            Self::Buy { hero, item } => Command::Buy { hero, item },
            Self::Sell { item, from } => Command::Sell { item, from },
            Self::Give { item, from, to } => Command::Give { item, from, to },
            Self::Forget { hero, name } => Command::Forget { hero, name },
            Self::Say { hero, text } => Command::Say { hero, text },
            Self::SetHitPoints { creature, hit_points } => {
                Command::Rule { creature, ruling: Ruling::HitPoints(hit_points) }
            }
            Self::SetCondition { creature, condition, on } => {
                let ruling = if on { Ruling::Condition } else { Ruling::Relief };
                Command::Rule { creature, ruling: ruling(condition.parse()?) }
            }
            Self::TakeOver { creature, take } => {
                Command::Rule { creature, ruling: if take { Ruling::TakeOver } else { Ruling::HandBack } }
            }
            Self::Overrule { creature } => Command::Overrule(CreatureId(creature)),
        };
        Ok(vec![command])
    }
}

impl Descent {
    /// The dungeon that it names, if it names one.
    pub fn named(&self) -> Option<&str> {
        self.dungeon.as_deref().filter(|name| !name.trim().is_empty())
    }

    /// The random floors that it asks for.
    pub fn destination(self) -> Result<Destination, OrderError> {
        let given = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
        let boss = given(self.boss).map(|boss| boss.parse()).transpose()?;
        let request = FloorRequest {
            theme: given(self.theme),
            table: given(self.table),
            rooms: self.rooms,
            boss,
            tags: Vec::new(),
            harshness: given(self.harshness).map(|harshness| harshness.parse()).transpose()?,
            afresh: self.afresh,
        };
        Ok(if self.evening { Destination::Evening(request) } else { Destination::Endless(request) })
    }
}

impl From<Seat> for crawl::Seat {
    fn from(seat: Seat) -> Self {
        match seat {
            Seat::Autopilot => Self::Autopilot,
            Seat::Player => Self::Player,
            Seat::PlayerWithDice => Self::PlayerWithDice,
        }
    }
}

fn take(
    game: &Game,
    decision: Option<&Decision<'_>>,
    offer: &str,
    targets: &[u8],
    square: Option<Spot>,
) -> Result<Vec<Command>, OrderError> {
    let entry =
        menu::entries(game, decision).into_iter().find(|entry| entry.id == offer).ok_or(OrderError::NotOffered)?;
    let first = || targets.first().map(|&target| usize::from(target)).ok_or(OrderError::Unaimed);
    let command = match entry.deed {
        Deed::Command(command) => command,
        Deed::OnHero(command) => command(first()?),
        Deed::Remedy { hero, power } if power.action.target == Target::User => {
            Command::Use { hero, action: power.id, target: hero }
        }
        Deed::Remedy { hero, power } => Command::Use { hero, action: power.id, target: first()? },
        Deed::Button { hero, action } => {
            let own = [hero as u8];
            let targets = if action.target == Target::User { &own } else { first().map(|_| targets)? };
            Command::Improvise {
                hero,
                action,
                aim: Aim::Creatures(targets.iter().copied().map(CreatureId).collect()),
                keep: false,
            }
        }
        deed => {
            return Ok(plan(decision.ok_or(crawl::Refusal::NoFight)?, &deed, targets, square)?
                .into_iter()
                .map(Command::Choose)
                .collect());
        }
    };
    Ok(vec![command])
}

/// The choices that aim a deed of a fight.
pub(crate) fn plan(
    decision: &Decision<'_>,
    deed: &Deed,
    targets: &[u8],
    square: Option<Spot>,
) -> Result<Plan, OrderError> {
    let (fight, who) = (&decision.fight, decision.who);
    let picks = decision.known(targets)?;
    let choice = match (deed, picks.as_slice(), square) {
        (&Deed::Choice(choice), ..) => choice,
        (Deed::OnCreature { choice, .. }, &[other, ..], _) => choice(other),
        (&Deed::Use(action), picks, square) => {
            let power = fight.power(who, action);
            let aim = match (power.action.target, picks, square) {
                _ if fight.aim_at(who, power, who) == Aim::Here => Aim::Here,
                (Target::Area(_), _, Some(square)) => Aim::Square(square.into()),
                (Target::Teleport(_), _, Some(square)) => Aim::Square(decision.mapped(square.into())?),
                (_, &[only], _) => return Ok(decision.plan_at(power, only)?),
                (_, [_, ..], _) => aim_at_several(power, picks),
                (_, [], _) => {
                    let is_it = |choice: &Choice| matches!(choice, Choice::Use { action: own, .. } if *own == action);
                    let answer = fight.choices().into_iter().find(is_it).filter(|_| !decision.is_turn());
                    return answer.map(|answer| vec![answer]).ok_or(OrderError::Unaimed);
                }
            };
            Choice::Use { action, aim }
        }
        _ => return Err(OrderError::Unaimed),
    };
    Ok(decision.plan(choice)?)
}
