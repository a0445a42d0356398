//! `author`.

mod report;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use author::{Choice, Dungeon, Step, Watcher, Writer};
use balance::Difficulty;
use clap::{Args, Subcommand};
use dungeon::Blueprint;
use formats::import::Upload;
use rules::UnknownName;
use serde_json::json;

use super::context::CAMPAIGN_HELP;
use super::out::OutFile;
use super::page::note;
use super::{Context, Error, values};
use crate::service::{self, Authored, Authoring, Commission};
use crate::terminal::progress;

const PARTY_HELP: &str = "The party that its fights must suit [default: heroes of any level]";

#[derive(Debug, Args)]
pub struct Author {
    #[command(subcommand)]
    job: Job,
    #[command(flatten)]
    options: Options,
}

#[derive(Debug, Subcommand)]
enum Job {
    /// Have a blueprint written, and store it
    Blueprint {
        /// Like "a drowned temple; the boss room is Deadly, with a leader and minions"
        prompt: String,
        /// How many rooms it must have [default: what the prompt says, or else 4 to 7]
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        #[arg(value_parser = values::number("--rooms", 1..=Dungeon::MOST_ROOMS))]
        rooms: Option<usize>,
        #[arg(long, help = PARTY_HELP)]
        party: Option<String>,
        /// Also write it to a .json, .yaml or .toml file
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Have one room of a stored blueprint rewritten
    Room {
        /// Like "flood it"
        prompt: String,
        /// The name of a stored blueprint
        #[arg(long, value_name = "NAME")]
        blueprint: String,
        /// The room's id or name
        #[arg(long)]
        room: String,
        #[arg(long, help = PARTY_HELP)]
        party: Option<String>,
    },
    /// Have a story and the rooms' descriptions written for a locked dungeon
    Descriptions {
        /// A mood or a history for it
        prompt: Option<String>,
        /// The dungeon's name; see `dungeon list`
        #[arg(long, value_name = "NAME")]
        dungeon: String,
        #[arg(long, value_name = "NAME", help = CAMPAIGN_HELP)]
        campaign: String,
    },
    /// Add a monster from a stat block that `import` cannot read in full, or have one invented
    Monster {
        /// One monster's stat block, or prose with its numbers in it
        #[arg(required_unless_present = "describe", conflicts_with_all = ["describe", "party", "difficulty"])]
        file: Option<PathBuf>,
        /// Invent one, like "a frost-bitten wight captain, a Hard fight"
        #[arg(long, value_name = "PROMPT")]
        describe: Option<String>,
        /// The party that it is fitted to [default: that of the campaign played last]
        #[arg(long)]
        party: Option<String>,
        /// How hard a fight it is alone [default: what the prompt says, or else medium]
        #[arg(long)]
        difficulty: Option<Difficulty>,
    },
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Who writes")]
struct Options {
    /// A model at the endpoint; or anthropic, openai or gemini, with or without :NAME [env: UNDERCROFT_MODEL]
    #[arg(long, global = true)]
    model: Option<String>,
    /// An OpenAI-compatible server, like http://localhost:11434/v1 [env: UNDERCROFT_ENDPOINT]
    #[arg(long, global = true, value_name = "URL")]
    endpoint: Option<String>,
    /// How long each try may take [default: 300]
    #[arg(long, global = true, value_name = "SECONDS", allow_negative_numbers = true)]
    #[arg(value_parser = values::number("--timeout", 1..=Choice::LONGEST_TIMEOUT.as_secs()))]
    timeout: Option<u64>,
    /// Ask no model, and print the prompt to copy into any chat
    #[arg(long, global = true, conflicts_with = "answer")]
    print_prompt: bool,
    /// Ask no model, and check a chat's answer to that prompt. With -, it is read from standard input
    #[arg(long, global = true, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Show what is written, but store nothing
    #[arg(long, global = true)]
    dry_run: bool,
}

impl Author {
    pub fn run(self, context: &mut Context) -> Result<(), Error> {
        context.edition("the author's work")?;
        let Self { job, options } = self;
        let commission = job.commission(context)?;
        if options.print_prompt {
            let prompt = context.service.author_prompt(&commission)?;
            return context.show(&json!({ "prompt": prompt }), |page, _| page.verbatim(&prompt));
        }
        let (writer, out) = (options.writer(context)?, job.begin_file(&options)?);
        let (seed, dry_run) = (context.seed.value(), options.dry_run);
        let manuscript = with_progress(|watcher| {
            context.service.author(&commission, Authoring { writer: &writer, seed, dry_run, watcher })
        })?;
        if let (Some((path, file)), Authored::Blueprint { blueprint, .. }) = (out, &manuscript.work) {
            file.finish(formats::blueprint_text(blueprint, path)?)?;
        }
        report::show(context, &manuscript.work, dry_run)?;
        if matches!(commission, Commission::Monster { .. }) { context.show_seed() } else { Ok(()) }
    }
}

impl Job {
    fn commission(&self, context: &Context) -> Result<Commission, Error> {
        let service = &context.service;
        let party_of = |typed: &Option<String>| typed.as_deref().map(|typed| context.party(typed)).transpose();
        Ok(match self {
            Self::Blueprint { prompt, rooms, party, .. } => Commission::Blueprint {
                prompt: prompt.clone(),
                rooms: *rooms,
                party: party_of(party)?,
                ruleset: context.ruleset(),
            },
            Self::Room { prompt, blueprint, room, party } => {
                let stored = service.blueprints()?;
                let names = || stored.iter().map(|own| own.blueprint.name.as_str());
                let place = names().position(|name| rules::same_name(name, blueprint));
                let blueprint =
                    stored[place.ok_or_else(|| UnknownName::among("stored blueprint", blueprint, names()))?].id;
                Commission::Room { prompt: prompt.clone(), party: party_of(party)?, blueprint, room: room.clone() }
            }
            Self::Descriptions { prompt, dungeon, campaign } => {
                let dungeon = service.dungeon_id(campaign, &service.dungeon(campaign, dungeon)?.name)?;
                let dungeon = dungeon.ok_or(service::Error::ChangedElsewhere("the dungeon"))?;
                Commission::Descriptions { prompt: prompt.clone().unwrap_or_default(), dungeon }
            }
            Self::Monster { file: Some(file), .. } => Commission::StatBlock(Upload::open(file)?, context.ruleset()),
            Self::Monster { describe, party, difficulty, .. } => {
                let prompt = describe.clone().unwrap_or_default();
                Commission::Monster {
                    prompt,
                    party: party_of(party)?,
                    difficulty: *difficulty,
                    ruleset: context.asked_ruleset,
                }
            }
        })
    }

    /// A name that will not do is refused before the model is asked.
    fn begin_file(&self, options: &Options) -> Result<Option<(&Path, OutFile<'_>)>, Error> {
        let Self::Blueprint { out: Some(path), party, .. } = self else { return Ok(None) };
        formats::blueprint_text(&Blueprint::sketch(""), path)?;
        let sources = party.iter().map(Path::new).chain(options.answer.as_deref());
        Ok(Some((path, OutFile::begin(path)?.apart_from(sources)?)))
    }
}

impl Options {
    fn writer(&self, context: &Context) -> Result<Writer, Error> {
        let bytes = match &self.answer {
            Some(path) if path == Path::new("-") => {
                let mut bytes = Vec::new();
                io::stdin().take(formats::MAX_FILE_BYTES as u64).read_to_end(&mut bytes)?;
                bytes
            }
            Some(path) => Upload::open(path)?.bytes,
            None => {
                let (model, endpoint, seed) = (self.model.clone(), self.endpoint.clone(), context.seed.given());
                let choice = Choice { model, endpoint, timeout: self.timeout.map(Duration::from_secs), seed };
                return Ok(Writer::Model(choice.model(author::ENVIRONMENT).map_err(service::Error::from)?));
            }
        };
        Ok(Writer::Pasted(formats::text_of(&bytes).into_owned()))
    }
}

/// A terminal is shown each step. A repair or a wait is also noted anywhere else, since it costs time and tokens.
fn with_progress<T>(work: impl FnOnce(Watcher<'_>) -> T) -> T {
    let spinner = progress::spinner();
    let tell = |step: Step| match step {
        Step::Repairing { .. } | Step::Retrying(_) if spinner.is_hidden() => note(&format!("{step}.")),
        _ => spinner.set_message(step.to_string()),
    };
    work(Watcher { tell: &tell, ..Watcher::NOBODY })
}
