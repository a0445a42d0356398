//! The loop of interactive play: show, ask, read, carry out.

use std::io::{self, BufRead, Read};
use std::ops::Range;

use combat::{Choice, RollRequest};
use crawl::{Awaiting, Command, Day, Game, Outlook, Seat};
use present::{Extent, Line, Picture, Tone, narrate, roll_name};
use table::Decision;

use super::exploring::{self, heroes};
use super::menu::{Entry, Intent, Menu};
use super::order::{self, Order, TableVerb, Verb};
use super::progress::{while_choosing, while_playing_days};
use super::screen::Screen;
use super::{Error, Puzzled, fighting, gear, odds};
use crate::service::{self, Session};

/// How much of the log is shown again on resuming.
const RECALLED_EVENTS: u32 = 60;
const RECALLED_LINES: usize = 8;
/// The bytes of a line that are kept. The parser refuses far fewer.
const MOST_BYTES: u64 = 4096;

pub struct Table<'s, 'a> {
    session: &'s mut Session<'a>,
    screen: Screen,
    shown: Option<Picture>,
    /// How many saves have been made since the player sat down, and not undone.
    own_saves: usize,
    /// The odds of the floor ahead have been shown, and the party has not set off since.
    knows_odds: bool,
}

/// What follows a typed line.
enum Next {
    /// The game has moved on, or its menu is wanted again.
    Refresh,
    /// The same question stands.
    Stay,
    Ask(Menu),
    Quit,
}

/// Why a typed line came to nothing.
enum Failure {
    Puzzled(Puzzled),
    /// The browser or another terminal has played since the question was shown.
    MovedOn,
    Fatal(Error),
}

impl From<Puzzled> for Failure {
    fn from(puzzled: Puzzled) -> Self {
        Self::Puzzled(puzzled)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Fatal(error.into())
    }
}

impl From<service::Error> for Failure {
    fn from(error: service::Error) -> Self {
        match error {
            service::Error::Refused(refusal) => Self::Puzzled(refusal.into()),
            service::Error::Store(store::Error::MovedOn) => Self::MovedOn,
            error => Self::Fatal(error.into()),
        }
    }
}

impl<'s, 'a> Table<'s, 'a> {
    pub const fn new(session: &'s mut Session<'a>, screen: Screen) -> Self {
        Self { session, screen, shown: None, own_saves: 0, knows_odds: false }
    }

    /// With `echo`, what is read is shown as well, as a terminal would have shown it.
    pub fn play(mut self, input: &mut impl BufRead, echo: bool) -> Result<(), Error> {
        self.open()?;
        let (mut menu, mut is_main) = (self.show()?, true);
        loop {
            self.screen.prompt()?;
            let Some(line) = read_line(input)? else { break self.screen.gap()? };
            if echo {
                self.screen.echo(&line)?;
            }
            match self.answer(&line, &menu, is_main) {
                Ok(Next::Refresh) => (menu, is_main) = (self.show()?, true),
                Ok(Next::Stay) => {}
                Ok(Next::Ask(further)) => {
                    self.screen.menu(&further, false)?;
                    (menu, is_main) = (further, false);
                }
                Ok(Next::Quit) => break,
                Err(Failure::Puzzled(why)) => self.screen.say(Tone::Notable, &format!("Not done: {why}"))?,
                Err(Failure::MovedOn) => {
                    self.session.catch_up()?;
                    self.own_saves = 0;
                    self.screen.say(Tone::Notable, "Not done: the game has been moved on from somewhere else.")?;
                    (menu, is_main) = (self.show()?, true);
                }
                Err(Failure::Fatal(error)) => return Err(error),
            }
        }
        Ok(self.screen.say(Tone::Plain, "The game is saved. The same command takes it up again.")?)
    }

    fn game(&self) -> &Game {
        self.session.game()
    }

    fn open(&mut self) -> Result<(), Error> {
        self.screen.say(Tone::Quiet, "Press Enter for the suggestion, or type a number. `help` lists the commands.")?;
        if self.session.opening().is_empty() {
            let commands = self.session.recent_events(RECALLED_EVENTS)?;
            let lines: Vec<_> = commands.iter().flat_map(|events| narrate(events, &self.game().party.heroes)).collect();
            self.screen.lines(&[Line::new(Tone::Heading, "Where you left off:")])?;
            self.screen.lines(&lines[lines.len().saturating_sub(RECALLED_LINES)..])?;
        }
        self.screen.tell(self.session.opening(), self.session.game())?;
        self.take_seats().map(drop)
    }

    /// Gives the player every hero, if the autopilot has them all. Returns whether it had.
    fn take_seats(&mut self) -> Result<bool, Error> {
        let is_empty = self.game().progress.members.iter().all(|member| member.seat == Seat::Autopilot);
        if is_empty {
            let events = self.session.apply(Command::Seat { hero: None, seat: Seat::Player })?;
            self.screen.tell(&events, self.session.game())?;
        }
        Ok(is_empty)
    }

    /// Shows the map if it has news, and the question that the game is waiting on.
    fn show(&mut self) -> io::Result<Menu> {
        let is_on_the_threshold = odds::is_on_the_threshold(self.game());
        // A floor that cannot be made is refused when the party goes down.
        if !std::mem::replace(&mut self.knows_odds, is_on_the_threshold)
            && is_on_the_threshold
            && let Ok(outlook) = self.outlook()
        {
            self.screen.lines(&odds::lines(&outlook))?;
        }
        let game = self.session.game();
        let decision = Decision::of(game).filter(|_| matches!(game.awaiting(), Awaiting::Decision { .. }));
        let go_on = |news: &str| Menu::new(news, [Entry::command(game, Command::Auto)]);
        let (menu, wants_map) = match (game.awaiting(), &decision) {
            (_, Some(decision)) => {
                (fighting::menu(game, decision), decision.is_turn() && decision.fight.turn().actions > 0)
            }
            (Awaiting::Roll { hero, request }, _) => (Menu::new(roll_question(game, hero, request), []), false),
            (Awaiting::Town | Awaiting::Exploring, _) => {
                let Menu { question, entries } = exploring::menu(game);
                let quit =
                    game.is_finished().then(|| Entry { label: Line::new(Tone::Plain, "Quit"), intent: Intent::Quit });
                (Menu::new(question, quit.into_iter().chain(entries)), true)
            }
            (Awaiting::GameMaster, _) => (go_on("The game master is playing a monster, in the browser."), true),
            (Awaiting::Autopilot | Awaiting::Decision { .. }, _) => {
                (go_on("The autopilot has every hero. `play` takes them back."), true)
            }
        };
        let map = self.screen.map_of(game, Extent::Nearby);
        if wants_map && map != self.shown {
            map.iter().try_for_each(|map| self.screen.picture(map))?;
            self.shown = map;
        }
        self.screen.menu(&menu, true)?;
        if game.is_finished() {
            self.screen.say(Tone::Good, "This dungeon is cleared. Look around as long as you like.")?;
        }
        Ok(menu)
    }

    fn outlook(&self) -> Result<Outlook, service::Error> {
        while_playing_days(Day::DAYS + Day::DAYS_TO_CHOOSE, |progress| self.session.outlook(progress))
    }

    fn answer(&mut self, line: &str, menu: &Menu, is_main: bool) -> Result<Next, Failure> {
        let game = self.session.game();
        let (decision, is_rolling) = (Decision::of(game), matches!(game.awaiting(), Awaiting::Roll { .. }));
        let pick = |number: usize| {
            let entry = menu.entries.get(number.wrapping_sub(1)).map(|entry| entry.intent.clone());
            entry.ok_or_else(|| Puzzled::new("the menu has no such number", "type one that it shows, or `help`"))
        };
        let says = |word: &str| line.trim().eq_ignore_ascii_case(word);
        let intent = match (order::parse(line, decision.is_some())?, &decision) {
            (Order::Typed(Verb::Table(verb), words), _) => return self.attend(verb, &words),
            (Order::Numbers(faces), _) if is_rolling => Command::Roll(faces).into(),
            _ if is_rolling => {
                return Err(Puzzled::new("a roll is awaited", "type the face of each die, or `dice off`").into());
            }
            (Order::Suggested, _) if !is_main => return Ok(Next::Refresh),
            // These answer the question that is open, and not the fight behind it.
            _ if !is_main && says("no") => return Ok(Next::Refresh),
            _ if !is_main && says("yes") && menu.entries.len() == 1 => pick(1)?,
            (Order::Suggested, _) => pick(1)?,
            (Order::Numbers(numbers), _) => pick(if let [only] = numbers[..] { only.into() } else { 0 })?,
            (Order::Typed(Verb::Crawl(verb), words), _) => exploring::read(game, verb, &words)?,
            (Order::Typed(Verb::Fight(verb), words), decision) => {
                fighting::read(decision.as_ref().ok_or(crawl::Refusal::NoFight).map_err(Puzzled::from)?, verb, &words)?
            }
        };
        match intent {
            Intent::Do(commands) => self.carry_out(commands),
            Intent::Ask(further) => Ok(Next::Ask(further)),
            Intent::Draft(draft) => Ok(Next::Ask(draft.menu(game)?)),
            Intent::Ware(item) => Ok(Next::Ask(gear::buyers(game, &item)?)),
            Intent::Quit => Ok(Next::Quit),
            Intent::Belongings => Ok(Next::Ask(gear::belongings(game))),
            Intent::Open(question) => {
                Ok(decision.map_or(Next::Refresh, |decision| Next::Ask(fighting::open(&decision, &question))))
            }
        }
    }

    fn carry_out(&mut self, commands: Vec<Command>) -> Result<Next, Failure> {
        let is_silent = commands.iter().any(|command| matches!(command, Command::Choose(Choice::Mercy(_))));
        let is_habit = commands.iter().any(|command| matches!(command, Command::Habit { habit: Some(_), .. }));
        let events = while_choosing(|progress| self.session.apply_watched(commands, progress))?;
        if is_habit {
            self.screen.say(Tone::Plain, "You will not be asked about that again, until you type `ask`.")?;
        }
        self.own_saves += 1;
        self.screen.tell(&events, self.session.game())?;
        if is_silent {
            self.screen.say(Tone::Plain, "That holds for this hero's melee attacks until the fight ends.")?;
        }
        Ok(Next::Refresh)
    }

    fn attend(&mut self, verb: TableVerb, words: &[String]) -> Result<Next, Failure> {
        let game = self.session.game();
        match verb {
            TableVerb::Quit => return Ok(Next::Quit),
            TableVerb::Undo => return self.undo(),
            TableVerb::Auto if words.is_empty() => return self.carry_out(vec![Command::Auto]),
            TableVerb::Auto => return self.seat(words, Seat::Autopilot),
            TableVerb::Play => return self.seat(words, Seat::Player),
            TableVerb::Dice => {
                let (seat, words) = match words {
                    [hero @ .., last] if last == "off" => (Seat::Player, hero),
                    _ => (Seat::PlayerWithDice, words),
                };
                return self.seat(words, seat);
            }
            TableVerb::Ask => {
                let asked = one_or_all(game, words)?;
                self.screen.say(Tone::Plain, "You will be asked about every reaction again.")?;
                return self
                    .carry_out(asked.map(|hero| Command::Habit { hero, reaction: None, habit: None }).collect());
            }
            TableVerb::Coach => return Ok(Next::Ask(super::coach::menu(game)?)),
            TableVerb::Odds => self.screen.lines(&odds::lines(&self.outlook()?))?,
            TableVerb::Harshness(harshness) => {
                let next = self.carry_out(vec![Command::Harshness(harshness)])?;
                self.screen
                    .say(Tone::Plain, &format!("Floors that the party has not gone into will be {harshness}."))?;
                self.knows_odds = false;
                return Ok(next);
            }
            TableVerb::Help => self.screen.verbatim(&order::help(game.fight().is_some()))?,
            TableVerb::Look if !words.is_empty() => self.screen.verbatim(&look(game, words)?)?,
            TableVerb::Look => {
                self.shown = self.screen.map_of(game, Extent::Nearby);
                self.shown.iter().try_for_each(|map| self.screen.picture(map))?;
                return Ok(Next::Refresh);
            }
            TableVerb::Map => {
                let map = self.screen.map_of(game, Extent::Whole).ok_or(crawl::Refusal::InTown);
                self.screen.picture(&map.map_err(Puzzled::from)?)?;
            }
            TableVerb::Sheet => {
                let chosen = match (words, game.awaiting()) {
                    ([], Awaiting::Decision { hero }) => hero..hero + 1,
                    _ => one_or_all(game, words)?,
                };
                self.screen.verbatim(&chosen.map(|hero| sheet(game, hero)).collect::<Vec<_>>().join("\n"))?;
            }
            TableVerb::Details => {
                self.screen.details ^= true;
                let state = if self.screen.details { "shows" } else { "hides" };
                self.screen.say(Tone::Plain, &format!("The log now {state} its dice."))?;
            }
        }
        Ok(Next::Stay)
    }

    fn seat(&mut self, words: &[String], seat: Seat) -> Result<Next, Failure> {
        let hero = if words.is_empty() || words == ["all"] { None } else { Some(heroes(self.game()).one(words)?) };
        let who = hero.map_or("every hero", |hero| self.game().party.heroes[hero].name());
        let news = match seat {
            Seat::Autopilot => format!("The autopilot plays {who}. `play` takes them back."),
            Seat::Player => format!("You play {who}, and the game rolls the dice."),
            Seat::PlayerWithDice => format!("You play {who} with real dice. `dice off` ends that."),
        };
        self.screen.say(Tone::Plain, &news)?;
        self.carry_out(vec![Command::Seat { hero, seat }])
    }

    fn undo(&mut self) -> Result<Next, Failure> {
        let is_own = self.own_saves > 0;
        self.own_saves = self.own_saves.saturating_sub(1);
        // Before the player sat down, there is nothing of theirs to take back.
        if !self.session.undo()? || (!is_own && self.take_seats().map_err(Failure::Fatal)?) {
            return Err(Puzzled("there is nothing to undo".into()).into());
        }
        self.screen.say(Tone::Plain, "Undone.")?;
        Ok(Next::Refresh)
    }
}

/// `None` at the end of the input. Bytes that are not text become replacement characters, and so a refusal.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let count = input.by_ref().take(MOST_BYTES).read_until(b'\n', &mut bytes)?;
    if count as u64 == MOST_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((count > 0).then(|| String::from_utf8_lossy(&bytes).into_owned()))
}

/// The hero whom the words name, or with no words every hero.
fn one_or_all(game: &Game, words: &[String]) -> Result<Range<usize>, Puzzled> {
    if words.is_empty() { Ok(0..game.party.heroes.len()) } else { heroes(game).one(words).map(|hero| hero..hero + 1) }
}

fn roll_question(game: &Game, hero: usize, RollRequest { purpose, count, sides, .. }: RollRequest) -> String {
    let faces = if count == 1 { "the number that it shows" } else { "each number, with spaces between" };
    format!("{}'s {}: roll {count}d{sides}, and type {faces}.", game.party.heroes[hero].name(), roll_name(purpose))
}

fn look(game: &Game, words: &[String]) -> Result<String, Puzzled> {
    let Some(decision) = Decision::of(game) else { return Ok(sheet(game, heroes(game).one(words)?)) };
    let who = fighting::creatures(&decision).one(words)?;
    if let Some(hero) = game.hero_of(who) {
        return Ok(sheet(game, hero));
    }
    let monster = table::seen_monster(game, &decision.fight.sheet(who).creature.name);
    Ok(monster.map(|monster| present::stat_block(&monster)).unwrap_or_default())
}

fn sheet(game: &Game, hero: usize) -> String {
    table::hero_sheet(game, hero).map(present::Sheet::text).unwrap_or_default()
}
