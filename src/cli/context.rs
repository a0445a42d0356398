//! What every command has: the flags that go anywhere, and the service.

use std::path::{Path, PathBuf};

use balance::PartyError;
use clap::Args;
use directories::ProjectDirs;
use rules::{HeroError, HeroSpec, Ruleset};
use serde::Serialize;

use super::page::{Page, json, note, print};
use super::{Error, values};
use crate::service::{self, PartySource, Seed, Service};
use crate::terminal;

pub const CAMPAIGN_HELP: &str = "The campaign's name; see `campaign list`";
pub const PARTY_HELP: &str = "A campaign's name, a party file, or a list like \"fighter 5, cleric 5\"";

#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// The folder that holds undercroft.db [default: the system's folder for data]
    #[arg(long, global = true, env = "UNDERCROFT_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// Print JSON in place of text
    #[arg(long, global = true)]
    json: bool,
    /// Make whatever is random repeatable [default: drawn, and shown]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = values::number("--seed", 0..=u64::MAX))]
    seed: Option<u64>,
    /// The edition of the rules, or the name of another game whose monsters you have imported [default: 2014, or a campaign's own]
    #[arg(long, global = true, value_name = "2014|2024|GAME")]
    ruleset: Option<Ruleset>,
}

#[derive(Debug)]
pub struct Context {
    pub service: Service,
    /// The one that holds the database.
    pub folder: PathBuf,
    pub json: bool,
    pub seed: Seed,
    pub asked_ruleset: Option<Ruleset>,
}

impl Options {
    /// Plays the game that needs no data folder.
    pub fn play_demo(self) -> Result<(), Error> {
        let seed = Seed::given_or_drawn(self.seed);
        if self.json {
            show_seed(seed, true)?;
        }
        Ok(terminal::demo(edition(self.ruleset, "the demo")?, seed, self.json)?)
    }
}

impl Context {
    pub fn open(Options { data, json, seed, ruleset }: Options) -> Result<Self, Error> {
        let usual = || ProjectDirs::from("", "", "undercroft").map(|folders| folders.data_dir().to_owned());
        let folder = data.or_else(usual).ok_or(Error::NoDataFolder)?;
        let (service, seed) = (Service::open(&folder)?, Seed::given_or_drawn(seed));
        Ok(Self { service, folder, json, seed, asked_ruleset: ruleset })
    }

    pub fn ruleset(&self) -> Ruleset {
        self.asked_ruleset.unwrap_or_default()
    }

    /// The ruleset, for `what` only fifth edition has.
    pub fn edition(&self, what: &'static str) -> Result<Ruleset, Error> {
        edition(self.asked_ruleset, what)
    }

    /// Refuses a campaign that does not exist, or that plays by other rules than were asked for.
    pub fn campaign(&self, name: &str) -> Result<PartySource, Error> {
        Ok(match self.asked_ruleset {
            Some(asked) => self.service.campaign_playing(name.to_owned(), asked),
            None => self.service.ruleset_of(name).map(|_| PartySource::Campaign(name.to_owned())),
        }?)
    }

    /// The party's ruleset, or with no party the one that was asked for.
    pub fn ruleset_for(&self, party: Option<&PartySource>) -> Result<Ruleset, Error> {
        Ok(party.map_or(Ok(self.ruleset()), |party| self.service.ruleset_for(party))?)
    }

    /// Reads a party as the name of a campaign, or else of a file, or else as a list of heroes.
    pub fn party(&self, typed: &str) -> Result<PartySource, Error> {
        self.party_in(typed, self.asked_ruleset)
    }

    /// The same, where a file or a list that names no ruleset is of this one.
    pub fn party_in(&self, typed: &str, ruleset: Option<Ruleset>) -> Result<PartySource, Error> {
        if self.service.has_campaign(typed)? {
            return self.campaign(typed);
        }
        let mut spec = match HeroSpec::parse_list(typed) {
            Ok(heroes) if !Path::new(typed).is_file() => heroes.into(),
            Err(HeroError::Unreadable(entry)) if !names_a_file(typed) && !typed.contains(',') => {
                return Err(Error::NoSuchParty(entry));
            }
            Err(error) if !names_a_file(typed) => return Err(service::Error::from(PartyError::from(error)).into()),
            _ => formats::read_party(typed, ruleset)?,
        };
        spec.ruleset = spec.ruleset.or(ruleset);
        Ok(PartySource::Spec(spec))
    }

    /// Prints an answer, as JSON or as the page that `write` makes of it.
    pub fn show<T: Serialize>(&self, answer: &T, write: impl FnOnce(&mut Page, &T)) -> Result<(), Error> {
        let text = if self.json {
            json(answer)?
        } else {
            let mut page = Page::default();
            write(&mut page, answer);
            page.into_text()
        };
        Ok(print(text)?)
    }

    pub fn show_seed(&self) -> Result<(), Error> {
        show_seed(self.seed, self.json)
    }
}

/// Any name is some other game's, so a mistyped edition would otherwise pass for 2014.
fn edition(asked: Option<Ruleset>, what: &'static str) -> Result<Ruleset, Error> {
    match asked.unwrap_or_default() {
        game @ Ruleset::Other(_) => Err(Error::OtherGame { what, game }),
        edition => Ok(edition),
    }
}

/// Says which seed was drawn, if one was, without disturbing JSON.
fn show_seed(seed: Seed, json: bool) -> Result<(), Error> {
    let Seed::Drawn(seed) = seed else { return Ok(()) };
    let line = format!("Repeat this with --seed {seed}");
    if json {
        note(&line);
    } else {
        print(line + "\n")?;
    }
    Ok(())
}

/// Whether there is such a file, or the text ends as a file's name does. A slash alone proves nothing, since
/// `paladin 6/warlock 2` and `Upper/Lower Crypt` have one.
pub fn names_a_file(typed: &str) -> bool {
    let path = Path::new(typed);
    let is_word = |extension: &str| !extension.is_empty() && extension.chars().all(char::is_alphabetic);
    path.is_file()
        || (typed.contains(std::path::is_separator) && path.exists())
        || path.extension().and_then(|extension| extension.to_str()).is_some_and(is_word)
}
