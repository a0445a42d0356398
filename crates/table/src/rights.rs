//! Whose business an order is.

use combat::{Aim, Choice};
use crawl::{Awaiting, Command, Game};
use rules::{Action, Effect, Property};

use crate::Order;
use crate::menu::{self, Deed};

impl Order {
    /// The hero that the sender must be playing. With `None`, anyone at the table may give it.
    pub fn hero(&self, game: &Game) -> Option<usize> {
        let deciding = match game.awaiting() {
            Awaiting::Decision { hero } | Awaiting::Roll { hero, .. } => Some(hero),
            Awaiting::Town | Awaiting::Exploring | Awaiting::Autopilot | Awaiting::GameMaster => None,
        };
        match self {
            Self::Seat { hero, .. } | Self::Habit { hero, .. } | Self::Forget { hero, .. } | Self::Say { hero, .. } => {
                Some(*hero)
            }
            Self::LevelUp { hero, .. } | Self::Prepare { hero, .. } | Self::Buy { hero, .. } => Some(*hero),
            Self::Sell { from, .. } => *from,
            Self::SetHitPoints { .. } | Self::SetCondition { .. } | Self::TakeOver { .. } | Self::Overrule { .. } => {
                None
            }
            Self::Give { from, to, .. } => from.or(*to),
            Self::Improvise(improvised) => Some(improvised.hero),
            Self::Take { offer, targets, .. } if deciding.is_none() => {
                let entry = menu::entries(game, None).into_iter().find(|entry| entry.id == *offer)?;
                match entry.deed {
                    Deed::OnHero(command) => owner(&command((*targets.first()?).into())),
                    _ => entry.hero,
                }
            }
            Self::Auto if deciding.is_none() => owner(&game.suggestion().ok()?),
            Self::Take { .. }
            | Self::Move { .. }
            | Self::Plan { .. }
            | Self::Auto
            | Self::Roll { .. }
            | Self::GoDown(_)
            | Self::Harshness { .. } => deciding,
        }
    }

    /// The heroes that it would harm with something made up, which no rule stands behind.
    pub fn victims(&self, game: &Game) -> Vec<usize> {
        let fight = game.fight();
        let made_up = |command: &Command| match command {
            Command::Improvise { action, aim, .. } => Some((does_harm(action), *aim)),
            &Command::Choose(Choice::Use { action, aim }) => {
                let fight = fight.as_ref()?;
                let power = fight.power(fight.pending().who()?, action);
                power.properties.contains(Property::Improvised).then(|| (does_harm(&power.action), aim))
            }
            _ => None,
        };
        let commands = self.commands(game).unwrap_or_default();
        let harmed = commands.iter().filter_map(made_up).flat_map(|deed| match deed {
            (true, Aim::Creatures(targets)) => targets.as_slice().to_vec(),
            _ => Vec::new(),
        });
        harmed.filter_map(|target| if fight.is_some() { game.hero_of(target) } else { Some(target.index()) }).collect()
    }
}

/// The hero whose own choice a command between fights is.
pub(crate) const fn owner(command: &Command) -> Option<usize> {
    match *command {
        Command::Use { hero, .. } | Command::SpendHitDie(hero) | Command::LevelUp { hero, .. } => Some(hero),
        _ => None,
    }
}

fn does_harm(action: &Action) -> bool {
    action.impacts.iter().any(|impact| !impact.damage.is_empty() || impact.status.is_some())
        || action.effects().any(|effect| matches!(effect, Effect::Push(_) | Effect::KnockProne))
}
