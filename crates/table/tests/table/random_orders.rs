//! Random orders, legal and not, given to random parties. `UNDERCROFT_ORDERS` says how many.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use balance::{Party, Settings};
use crawl::{Command, Game};
use dungeon::Sources;
use rules::{Answers, Bestiary, Condition, Dice, Hero, HeroSpec, Ruleset, Stream, xp_for_level};
use table::{
    Aiming, Answer, Descent, Improvised, ImprovisedCost, ImprovisedRoll, Order, OrderError, Phase, Screen, Seat, Spot,
    Step, Topic,
};

use crate::sitting::{marks, take};

const ORDERS_IN_A_GAME: u64 = 400;

/// What the rules say of an order, as far as is known without giving it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Expected {
    Accepted,
    Refused,
    Either,
}

/// Someone at the table who does anything at all.
struct Monkey {
    dice: Dice,
    game: Game,
    /// The game master's while they are playing a monster, and otherwise the players'.
    screen: Screen,
    settings: Settings,
}

#[test]
fn no_order_panics_and_one_that_is_refused_changes_nothing() {
    let size = |variable, usual| std::env::var(variable).map_or(usual, |size| size.parse::<u64>().unwrap());
    let (first, games) =
        (size("UNDERCROFT_FIRST_GAME", 0), size("UNDERCROFT_ORDERS", 1_600).div_ceil(ORDERS_IN_A_GAME));
    let (mut counts, mut failed) = (BTreeMap::<_, u32>::new(), Vec::new());

    for game in first..first + games {
        let (mut monkey, mut latest) = (Monkey::new(game), None);
        let play = || {
            for _ in 0..ORDERS_IN_A_GAME {
                let (phase, (order, expected)) = (monkey.screen.phase, monkey.think());
                let is_accepted = monkey.give(latest.insert(order), expected);
                *counts.entry((format!("{phase:?}"), if is_accepted { "accepted" } else { "refused" })).or_default() +=
                    1;
            }
        };
        if catch_unwind(AssertUnwindSafe(play)).is_err() {
            failed.push(format!("game {game}, at {latest:?}"));
        }
    }

    println!("{counts:?}");
    assert!(failed.is_empty(), "{failed:#?}");
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let mut dice = Dice::seeded(seed, Stream::Layout, 0);
        let ruleset = Ruleset::EDITIONS[seed as usize % 2];
        // Some pairs of classes need scores that a ready-made hero lacks.
        let party = std::iter::repeat_with(|| any_party(ruleset, &mut dice)).find_map(Result::ok).unwrap();
        let mut game = Game::new(party, seed);
        game.progress.gold = 2_000;
        for (member, hero) in game.progress.members.iter_mut().zip(&game.party.heroes) {
            member.seat = crawl::Seat::Player;
            member.xp = member.xp.max(xp_for_level((hero.level + 1).min(20)).saturating_sub(dice.below(50) as u32));
        }
        Self { dice, screen: table::screen(&game), game, settings: Settings::default() }
    }

    /// Does with an order all that the server does, and returns whether it was accepted.
    fn give(&mut self, order: &Order, expected: Expected) -> bool {
        let before = self.game.clone();
        let sources = Sources { trials: 2, ..Sources::new(Bestiary::of(before.party.profile.ruleset), &self.settings) };
        if self.dice.roll(8) == 1 {
            let _rights = (order.is_game_masters(&before), order.hero(&before), order.victims(&before));
        }
        let apply = |commands: Vec<Command>| self.game.apply_all(commands, sources).map_err(OrderError::from);
        match order.commands(&before).and_then(apply) {
            Err(refusal) => {
                assert!(expected != Expected::Accepted, "{refusal}");
                assert!(self.game == before, "the game changed, though {refusal}");
                false
            }
            Ok(events) => {
                assert!(expected != Expected::Refused);
                table::log(&self.game, &events);
                if self.dice.roll(20) == 1 {
                    let saved = serde_json::to_string(&self.game.progress).unwrap();
                    assert!(serde_json::from_str::<crawl::Progress>(&saved).unwrap() == self.game.progress);
                    table::whole_screen(&self.game);
                    table::whole_log(&self.game, &events);
                }
                self.screen = table::screen(&self.game);
                if self.screen.phase == Phase::GameMaster {
                    self.screen = table::whole_screen(&self.game);
                }
                true
            }
        }
    }

    fn think(&mut self) -> (Order, Expected) {
        match self.dice.roll(10) {
            1..=3 => self.something_offered(),
            4 => (self.something_impossible(), Expected::Refused),
            _ => (self.anything(), Expected::Either),
        }
    }

    fn something_offered(&mut self) -> (Order, Expected) {
        let (screen, dice) = (&self.screen, &mut self.dice);
        let open: Vec<_> =
            screen.offers.iter().filter(|own| own.unavailable.is_none() && own.id != "retreat").collect();
        let order = match (screen.phase, &screen.roll) {
            (_, Some(roll)) => Order::Roll { faces: (0..roll.count).map(|_| dice.roll(roll.sides)).collect() },
            (Phase::Town, _) if dice.roll(2) == 1 => return (Order::GoDown(self.descent()), Expected::Either),
            _ if open.is_empty() || dice.roll(if screen.phase == Phase::Exploring { 4 } else { 2 }) > 1 => {
                return (Order::Auto, Expected::Either);
            }
            _ => {
                let offer = pick(&open, dice).unwrap();
                let aims: Vec<_> = marks(offer).iter().filter(|mark| mark.unavailable.is_none()).collect();
                match pick(&aims, dice) {
                    None if offer.aiming != Aiming::None => return (Order::Auto, Expected::Either),
                    mark => take(&offer.id, mark.map(|mark| mark.target).as_slice()),
                }
            }
        };
        // A monster that nobody sees may be in the way of what seems possible.
        (order, if self.game.unseen().is_empty() { Expected::Accepted } else { Expected::Either })
    }

    fn something_impossible(&mut self) -> Order {
        let nobody = self.screen.heroes.len() + self.dice.below(300);
        match self.dice.roll(8) {
            1 => take("fly to the moon", &[]),
            2 => Order::Roll { faces: vec![0; self.dice.below(4)] },
            3 => Order::Move { to: Spot { x: -1 - self.dice.below(32_768) as i16, y: self.spot().y } },
            4 => Order::Say { hero: nobody, text: "Hello?".to_owned() },
            5 => Order::Seat { hero: nobody, seat: Seat::Player },
            6 => Order::Buy { hero: self.hero(), item: "the moon".to_owned() },
            7 => Order::SetHitPoints { creature: 64 + self.dice.below(192) as u8, hit_points: 1 },
            _ => Order::Plan { steps: vec![Step::Move { to: self.spot() }; 2] },
        }
    }

    fn anything(&mut self) -> Order {
        let (hero, creature, item) = (self.hero(), self.creature(), self.item());
        match self.dice.roll(40) {
            1..=14 => Order::Take { offer: self.offer(), targets: self.creatures(), square: self.perhaps(Self::spot) },
            15..=16 => Order::Move { to: self.spot() },
            17..=18 => {
                let (offer, spot) = (self.perhaps(Self::offer), self.spot());
                table::whole_preview(&self.game, offer.as_deref(), spot).order.unwrap_or(Order::Move { to: spot })
            }
            19..=21 => Order::Plan { steps: (0..self.dice.below(5)).map(|_| self.step()).collect() },
            22..=24 => Order::Improvise(self.idea()),
            25 => Order::Roll { faces: (0..self.dice.below(4)).map(|_| self.dice.roll(24)).collect() },
            26 => Order::Seat {
                hero,
                seat: self.one_of(&[Seat::Autopilot, Seat::Player, Seat::Player, Seat::PlayerWithDice]),
            },
            27 => {
                let reaction = self.perhaps(|it| it.word(&["Shield", "Opportunity attacks", ""]));
                Order::Habit { hero, reaction, answer: self.one_of(&[Answer::Ask, Answer::Autopilot, Answer::Never]) }
            }
            28 => Order::GoDown(self.descent()),
            29 => Order::Harshness { harshness: self.word(&["gentler", "fair", "harsher", "cruel"]) },
            30 => Order::LevelUp { hero, answers: self.answers(Topic::LevelUp, hero) },
            31 => Order::Prepare { hero, answers: self.answers(Topic::Prepare, hero) },
            32 => Order::Buy { hero, item },
            33 => Order::Sell { item, from: self.perhaps(Self::hero) },
            34 => Order::Give { item, from: self.perhaps(Self::hero), to: self.perhaps(Self::hero) },
            35 if self.toss() => Order::Say { hero, text: self.word(&["", "Onward!", "\u{0}\u{202e}"]) },
            35 => Order::Forget { hero, name: self.word(&["Leap", "Shout", ""]) },
            36 => Order::SetHitPoints { creature, hit_points: self.one_of(&[0, 1, 20, 100, u16::MAX]) },
            37..=38 => Order::SetCondition { creature, condition: self.condition(), on: self.toss() },
            39 => Order::TakeOver { creature, take: self.toss() },
            _ => Order::Overrule { creature },
        }
    }

    /// Mostly to monsters of any kind that the party might beat, since other floors take long to choose.
    fn descent(&mut self) -> Descent {
        let Party { profile, heroes, .. } = &*self.game.party;
        let strongest = f64::from(heroes[0].level) + 1.0;
        let foes: Vec<_> = Bestiary::of(profile.ruleset).all().iter().filter(|it| it.cr.value() <= strongest).collect();
        let mut group = || format!("1d3 {}", pick(&foes, &mut self.dice).unwrap().name());
        let table = Some(format!("{}, {}", group(), group())).filter(|_| self.dice.roll(30) > 1);
        Descent {
            table,
            rooms: Some(self.one_of(&[0, 1, 2, 3, 3])),
            evening: self.dice.roll(6) == 1,
            ..Descent::default()
        }
    }

    fn idea(&mut self) -> Improvised {
        let dice = |it: &mut Self| it.word(&["1", "2d6+3", "1d4-9", "200d100+9999", "d", ""]);
        let feet = |it: &mut Self| it.one_of(&[0, 5, 13, 30, 120, u16::MAX]);
        let (dc, supplies) = (self.one_of(&[0, 12, u8::MAX]), ["Level 1 slots", "Level 9 slots", "Rage", "Ki"]);
        let rolls = [
            ImprovisedRoll::Attack { bonus: self.one_of(&[i8::MIN, 5, i8::MAX]) },
            ImprovisedRoll::Check { skill: self.word(&["athletics", "luck"]), dc },
            ImprovisedRoll::Save { ability: self.word(&["dexterity", "luck"]), dc, half: self.toss() },
        ];
        Improvised {
            hero: self.screen.deciding.unwrap_or_else(|| self.hero()),
            name: self.word(&["Leap", "Shout", "Shout", ""]),
            cost: self.one_of(&[ImprovisedCost::Action, ImprovisedCost::BonusAction, ImprovisedCost::Free]),
            spends: self.seldom(|it| it.word(&supplies)),
            roll: self.perhaps(|it| it.one_of(&rolls)),
            damage: self.seldom(dice),
            damage_type: self.seldom(|it| it.word(&["fire", "radiant", "sarcasm"])),
            healing: self.seldom(dice),
            condition: self.seldom(Self::condition),
            rounds: self.seldom(feet),
            cures: self.toss(),
            push: self.seldom(feet),
            leap: self.seldom(feet),
            targets: self.creatures(),
            square: self.perhaps(Self::spot),
            keep: self.toss(),
        }
    }

    /// Any options for one of the questions that the hero would be asked.
    fn answers(&mut self, topic: Topic, hero: usize) -> Answers {
        let questions = topic.interview(&self.game, hero, &Answers::new()).map(|it| it.questions).unwrap_or_default();
        let answer = pick(&questions, &mut self.dice).map(|question| {
            let picks = (0..question.most).filter_map(|_| pick(&question.options, &mut self.dice));
            (question.name.clone(), picks.map(|option| option.name.clone()).collect())
        });
        answer.into_iter().collect()
    }

    fn step(&mut self) -> Step {
        match self.dice.roll(4) {
            1 => Step::Move { to: self.spot() },
            _ => Step::Take { offer: self.offer(), targets: self.creatures(), square: self.seldom(Self::spot) },
        }
    }

    fn offer(&mut self) -> String {
        // Running away would end most fights before they had begun.
        let offer =
            pick(&self.screen.offers, &mut self.dice).filter(|it| it.id != "retreat" || self.dice.roll(10) == 1);
        offer.map_or_else(|| format!("use-{}", self.dice.below(300)), |offer| offer.id.clone())
    }

    fn item(&mut self) -> String {
        let Screen { market, hoard, heroes, .. } = &self.screen;
        let wares: Vec<_> = market.iter().chain(hoard).chain(heroes.iter().flat_map(|hero| &hero.items)).collect();
        pick(&wares, &mut self.dice).map_or_else(|| "Potion of Healing".to_owned(), |ware| ware.name.clone())
    }

    /// Mostly one that is near someone.
    fn spot(&mut self) -> Spot {
        let places: Vec<Spot> =
            self.screen.map.iter().flat_map(|map| map.tokens.iter().map(|it| it.at).chain(map.party)).collect();
        match pick(&places, &mut self.dice).filter(|_| self.dice.roll(10) > 1) {
            Some(Spot { x, y }) => {
                Spot { x: x + self.dice.below(13) as i16 - 6, y: y + self.dice.below(13) as i16 - 6 }
            }
            None => Spot {
                x: self.one_of(&[i16::MIN, -1, 0, 63, 64, i16::MAX]),
                y: self.one_of(&[i16::MIN, 0, 30, i16::MAX]),
            },
        }
    }

    fn hero(&mut self) -> usize {
        if self.dice.roll(20) == 1 { usize::MAX } else { self.dice.below(self.screen.heroes.len() + 1) }
    }

    /// Mostly one that is in the fight.
    fn creature(&mut self) -> u8 {
        let tokens = self.screen.map.as_ref().map_or(&[][..], |map| &map.tokens);
        match (self.dice.roll(10), pick(tokens, &mut self.dice)) {
            (1, _) => self.dice.below(256) as u8,
            (2, _) | (_, None) => self.dice.below(10) as u8,
            (_, Some(token)) => token.id,
        }
    }

    fn creatures(&mut self) -> Vec<u8> {
        (0..self.one_of(&[0, 0, 1, 1, 1, 1, 2, 3, 13, 70])).map(|_| self.creature()).collect()
    }

    fn condition(&mut self) -> String {
        self.one_of(Condition::ALL).to_string()
    }

    fn word(&mut self, words: &[&str]) -> String {
        self.one_of(words).to_owned()
    }

    fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        pick(items, &mut self.dice).unwrap().clone()
    }

    fn toss(&mut self) -> bool {
        self.dice.roll(2) == 1
    }

    fn perhaps<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.toss().then(|| make(self))
    }

    fn seldom<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.dice.roll(4) == 1).then(|| make(self))
    }
}

/// One to five heroes of any classes, within two levels of each other.
fn any_party(ruleset: Ruleset, dice: &mut Dice) -> Result<Party, balance::PartyError> {
    let (classes, lowest): (Vec<_>, _) = (Hero::classes().collect(), dice.roll(18));
    let hero = |dice: &mut Dice| {
        let (level, [first, second]) =
            (lowest + dice.below(3) as u8, [(); 2].map(|()| classes[dice.below(classes.len())]));
        match dice.roll(level) {
            part if part < level && dice.roll(4) == 1 => format!("{first} {part}/{second} {}", level - part),
            _ => format!("{first} {level}"),
        }
    };
    let list: Vec<String> = (0..dice.roll(5)).map(|_| hero(dice)).collect();
    Party::new(HeroSpec::parse_list(&list.join(", "))?.into(), ruleset)
}

fn pick<'a, T>(items: &'a [T], dice: &mut Dice) -> Option<&'a T> {
    items.get(dice.below(items.len().max(1)))
}
