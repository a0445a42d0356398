//! The command line: it reads arguments and files, asks the service, and prints the answer.

mod author;
mod campaign;
mod campaign_file;
mod context;
mod day;
mod dungeon;
mod encounter;
mod error;
mod examples;
mod export;
mod floor;
mod forecast;
mod import;
mod lesson;
mod monster;
mod out;
mod page;
mod party;
mod play;
mod serve;
mod simulate;
mod spell;
mod theme;
mod values;

use std::error::Error as _;
use std::io;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use rules::Homebrew;

use self::context::{Context, Options};
use self::error::Error;
use self::page::{json, note, print};

const BAD_INPUT: u8 = 1;
const WRONG_USAGE: u8 = 2;

#[derive(Debug, Parser)]
#[command(version, about)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: Options,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play in a browser, alone or with friends
    Serve(serve::Serve),
    /// Watch a ready-made party play through a built-in dungeon, which saves nothing
    Demo,
    /// Work out a party's profile
    #[command(subcommand)]
    Party(party::Command),
    /// Keep a party, with its dungeons and its game
    #[command(subcommand)]
    Campaign(campaign::Command),
    /// Look monsters up, export them, or remove one of your own
    #[command(subcommand)]
    Monster(monster::Command),
    /// Look spells up
    #[command(subcommand)]
    Spell(spell::Command),
    /// Bring in monsters, characters, maps and campaigns from files
    Import(import::Import),
    /// Have a language model write a blueprint or a monster
    Author(author::Author),
    /// Let an AI assistant use Undercroft, by the Model Context Protocol on standard input and output
    Mcp,
    /// Print the JSON Schema of a homebrew file, for an editor
    Schema,
    /// Build or rate one fight
    #[command(subcommand)]
    Encounter(encounter::Command),
    /// Play one fight many times
    Simulate(simulate::Simulate),
    /// Lock, generate and change dungeons
    #[command(subcommand)]
    Dungeon(dungeon::Command),
    /// Take a campaign's party down a dungeon
    Play(play::Play),
    /// List the lessons, or add one of your own
    #[command(subcommand)]
    Lesson(lesson::Command),
    /// See who can live on a random floor
    #[command(subcommand)]
    Theme(theme::Command),
    /// Print a script that lets a shell complete these commands
    Completions {
        /// The shell that will read it
        shell: Shell,
    },
}

/// Runs the program on its own arguments.
pub fn main() -> ExitCode {
    let matches = examples::add(Arguments::command()).try_get_matches();
    match matches.and_then(|matches| Arguments::from_arg_matches(&matches)).map(run) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        // Whoever was reading has seen enough.
        Ok(Err(Error::Output(error))) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Ok(Err(error)) => fail(BAD_INPUT, &format!("error: {error}")),
        Err(error) => match (error.kind(), error.source()) {
            (ErrorKind::ValueValidation, Some(cause)) => fail(BAD_INPUT, &format!("error: {cause}")),
            (ErrorKind::DisplayHelp | ErrorKind::DisplayVersion, _) => error.exit(),
            _ => fail(WRONG_USAGE, &error.render().to_string()),
        },
    }
}

fn run(Arguments { command, options }: Arguments) -> Result<(), Error> {
    let context = || Context::open(options.clone());
    match command.unwrap_or_else(|| Command::Serve(serve::Serve::default())) {
        Command::Demo => options.play_demo(),
        Command::Serve(command) => command.run(&context()?),
        Command::Party(command) => command.run(&context()?),
        Command::Campaign(command) => command.run(&mut context()?),
        Command::Monster(command) => command.run(&mut context()?),
        Command::Spell(command) => command.run(&context()?),
        Command::Import(command) => command.run(&mut context()?),
        Command::Author(command) => command.run(&mut context()?),
        Command::Mcp => {
            let context = context()?;
            crate::mcp::serve(context.folder.clone(), context.seed.given(), context.ruleset()).map_err(Error::Mcp)
        }
        Command::Schema => Ok(print(json(&Homebrew::schema())?)?),
        Command::Encounter(command) => command.run(&context()?),
        Command::Simulate(command) => command.run(&context()?),
        Command::Dungeon(command) => command.run(&mut context()?),
        Command::Play(command) => command.run(&mut context()?),
        Command::Lesson(command) => command.run(&context()?),
        Command::Theme(command) => command.run(&mut context()?),
        Command::Completions { shell } => {
            // The generator would panic at a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), env!("CARGO_PKG_NAME"), &mut script);
            Ok(print(script)?)
        }
    }
}

fn fail(code: u8, message: &str) -> ExitCode {
    note(message);
    ExitCode::from(code)
}
