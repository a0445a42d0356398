//! A game played by orders alone, as the page plays it.

use std::sync::LazyLock;

use balance::{Party, Settings};
use crawl::{Command, Event, Game};
use dungeon::Sources;
use rules::{Bestiary, Dice, Face, HeroSpec, Ruleset, Stream};
use table::{Aiming, Descent, Mark, Offer, Order, OrderError, Phase, Screen, Token};

static SETTINGS: LazyLock<Settings> = LazyLock::new(Settings::default);

#[derive(Clone)]
pub struct Sitting {
    pub game: Game,
    pub events: Vec<Event>,
}

pub fn take(offer: &str, targets: &[u8]) -> Order {
    Order::Take { offer: offer.to_owned(), targets: targets.to_vec(), square: None }
}

pub fn marks(offer: &Offer) -> &[Mark] {
    match &offer.aiming {
        Aiming::Creatures { marks, .. } | Aiming::Square { marks } => marks,
        Aiming::None => &[],
    }
}

impl Sitting {
    pub fn in_town(party: &str, seed: u64) -> Self {
        Self::in_town_of(Ruleset::default(), party, seed)
    }

    pub fn in_town_of(ruleset: Ruleset, party: &str, seed: u64) -> Self {
        let party = Party::new(HeroSpec::parse_list(party).unwrap().into(), ruleset).unwrap();
        let game = Game::new(party, seed).with_savings();
        let mut sitting = Self { game, events: Vec::new() };
        sitting.command(Command::Seat { hero: None, seat: crawl::Seat::Player }).unwrap();
        sitting
    }

    pub fn new(party: &str, seed: u64, descent: Descent) -> Self {
        let mut sitting = Self::in_town(party, seed);
        sitting.order(Order::GoDown(descent)).unwrap();
        sitting
    }

    /// The first hero's first turn, with these monsters in sight.
    pub fn facing(party: &str, monsters: &str) -> Self {
        let mut sitting = Self::new(party, 3, Descent { table: Some(monsters.to_owned()), ..Descent::default() });
        while sitting.screen().phase != Phase::Turn || sitting.screen().deciding != Some(0) || sitting.foes().is_empty()
        {
            let order = match sitting.screen().phase {
                Phase::Turn => take("end", &[]),
                Phase::Reaction => take("decline", &[]),
                _ => Order::Auto,
            };
            sitting.order(order).unwrap();
        }
        sitting
    }

    pub fn command(&mut self, command: Command) -> Result<(), OrderError> {
        self.events
            .extend(self.game.apply(command, Sources { trials: 2, ..Sources::new(Bestiary::built_in(), &SETTINGS) })?);
        Ok(())
    }

    /// As in the game, what was to follow a move is dropped if the move is cut short.
    pub fn order(&mut self, order: Order) -> Result<(), OrderError> {
        let mut commands = order.commands(&self.game)?.into_iter();
        commands.next().map_or(Ok(()), |first| self.command(first))?;
        commands.for_each(|next| drop(self.command(next)));
        Ok(())
    }

    /// Gives an order that rolls exactly these dice, as sides and face.
    pub fn order_with(&mut self, order: Order, dice: &[(u8, u8)]) {
        self.game.load_dice(Dice::scripted(dice.iter().map(|&(sides, shows)| Face { sides, shows })));
        self.order(order).unwrap();
        assert!(self.game.dice().is_spent());
        self.game.load_dice(Dice::seeded(1, Stream::Combat, 0));
    }

    pub fn screen(&self) -> Screen {
        table::screen(&self.game)
    }

    pub fn offer(&self, label: &str) -> Offer {
        self.screen()
            .offers
            .into_iter()
            .find(|offer| offer.label == label)
            .unwrap_or_else(|| panic!("no offer {label}"))
    }

    pub fn foes(&self) -> Vec<Token> {
        self.screen().map.into_iter().flat_map(|map| map.tokens).filter(|token| token.hero.is_none()).collect()
    }
}
