use std::io;
use std::path::PathBuf;

use formats::LoadError;
use rules::{Ruleset, UnknownName};

use crate::{service, terminal};

/// Why a command fails, as one sentence and a fix.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Service(#[from] service::Error),
    #[error(transparent)]
    File(#[from] LoadError),
    /// The service refuses something that was read from a file.
    #[error("{}: {error}", file.display())]
    InFile { file: PathBuf, error: Box<service::Error> },
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(
        "no campaign or file is called `{0}`, and it is not a list of heroes\n  fix: see `undercroft campaign list`, or write a list like `fighter 5, cleric 5`"
    )]
    NoSuchParty(String),
    /// The rest of an import has gone ahead without these.
    #[error("{}", present::words::joined(.0, "\nerror: "))]
    LeftOut(Vec<String>),
    #[error("this system has no usual folder for data\n  fix: give one with `--data`")]
    NoDataFolder,
    #[error("a game that people play has no JSON\n  fix: add `--auto`, or leave out `--json`")]
    JsonNeedsAuto,
    #[error("the name `{}` does not say what to write\n  fix: end it with `.html`, `.png`, `.svg`, `.md`, `.uvtt` or `.json`", .0.display())]
    OutFormat(PathBuf),
    #[error("the name `{}` does not say what to write\n  fix: end it with `.csv` for a table, or `.json` for one monster as a Foundry actor", .0.display())]
    MonsterFormat(PathBuf),
    #[error("`{}` cannot be written: {}\n  fix: name a file in a folder that you can write to", file.display(), reason(cause))]
    OutFile { file: PathBuf, cause: io::Error },
    #[error("`{}` is {what}, and would be lost\n  fix: give `--out` another name", file.display())]
    OutWouldReplace { file: PathBuf, what: &'static str },
    #[error("the threads cannot be started: {0}\n  fix: ask for fewer with `--threads`")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error(transparent)]
    Serve(#[from] crate::server::Error),
    #[error("`{game}` is not fifth edition, which {what} must be\n  fix: write `--ruleset 2014` or `--ruleset 2024`")]
    OtherGame { what: &'static str, game: Ruleset },
    #[error(
        "no MCP client is speaking on standard input: {0}\n  fix: add `undercroft mcp` to an assistant's MCP servers, and it will start this itself"
    )]
    Mcp(io::Error),
    #[error("the output cannot be written: {0}\n  fix: send it somewhere else")]
    Output(#[from] io::Error),
}

impl From<terminal::Error> for Error {
    fn from(error: terminal::Error) -> Self {
        match error {
            terminal::Error::Service(error) => error.into(),
            terminal::Error::Io(error) => error.into(),
        }
    }
}

/// The cause alone, since the whole error would name the file's draft.
fn reason(cause: &io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        io::ErrorKind::NotSeekable => "it is a device or a pipe".to_owned(),
        kind => kind.to_string(),
    }
}
