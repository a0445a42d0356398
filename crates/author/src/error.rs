//! Why the author has nothing to show.

use std::time::Duration;

use present::words::counted;

use crate::Faults;

/// Why there is no answer to keep. None holds a key.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(
        "no model has been chosen, so nothing was sent\n  fix: give a server's `--endpoint`, or `--model` as `anthropic`, `openai` or `gemini`; or use any chat, with `--print-prompt` and `--answer`"
    )]
    NoModel,
    #[error(
        "it is not clear who serves the model `{0}`, so nothing was sent\n  fix: give its server's endpoint, or write `anthropic:`, `openai:` or `gemini:` before its name"
    )]
    NoProvider(String),
    #[error("the model `{0}` names a hosted provider, and an endpoint names another server\n  fix: give only one")]
    TwoProviders(String),
    #[error(
        "{0} is not the base URL of a server\n  fix: write it like `http://localhost:11434/v1`, with no name or password in it"
    )]
    Address(&'static str),
    #[error("there is no key for {provider}\n  fix: set `{variable}` in the environment that starts Undercroft")]
    NoKey { provider: &'static str, variable: &'static str },
    #[error("{server} could not be reached{}: {cause}\n  fix: check that it is running, and its address", after(*tries))]
    Unreachable { server: String, cause: String, tries: u32 },
    #[error(
        "{server} timed out{}, with {} to answer\n  fix: allow a longer timeout, or use a faster model",
        after(*tries),
        counted(limit.as_secs(), "second")
    )]
    TimedOut { server: String, limit: Duration, tries: u32 },
    #[error("{server} is limiting the rate of requests (429){}: {said}\n  fix: {}", after(*tries), try_later(*wait))]
    RateLimited { server: String, said: String, wait: Option<Duration>, tries: u32 },
    #[error("the account at {server} has run out of credit or quota: {said}\n  fix: add some, or use another model")]
    OutOfCredit { server: String, said: String },
    #[error("{server} is overloaded or out of order ({status}){}: {said}\n  fix: try again later", after(*tries))]
    Unavailable { server: String, status: u16, said: String, tries: u32 },
    #[error("{server} does not let this request in: {said}\n  fix: {fix}")]
    Unauthorized { server: String, said: String, fix: String },
    #[error(
        "{server} turned the request down ({status}): {said}\n  fix: check the model's name, that it has structured output, and that an endpoint ends as its server says, usually in `/v1`"
    )]
    Rejected { server: String, status: u16, said: String },
    #[error(
        "the reply from {0} is malformed, and holds no model's answer\n  fix: check that the address is that of its API"
    )]
    Garbled(String),
    #[error("the model refused: {0}\n  fix: reword the request, or use another model")]
    Refused(String),
    #[error(
        "the model's answer was cut off at its limit of length\n  fix: ask for less, or give the model's server a larger context"
    )]
    CutOff,
    #[error(
        "the model's answer was still unfit after {}: {faults}\n  fix: try again, reword the request, or use a larger model",
        counted(repairs, "repair")
    )]
    Unfit { repairs: u32, faults: Faults },
    #[error("the answer is unfit: {0}\n  fix: tell the chat that, and bring back its next answer")]
    UnfitAsPasted(Faults),
    #[error(
        "no number in the text is marked as its {part}, so none from a model could be checked\n  fix: add a line like `{example}`"
    )]
    Unmarked { part: &'static str, example: &'static str },
    #[error("the text holds {0} stat blocks\n  fix: give the author one at a time, or import them all")]
    SeveralMonsters(usize),
    #[error(transparent)]
    StatBlock(#[from] statblock::ParseError),
    #[error("the author was called off\n  fix: ask again")]
    CalledOff,
}

impl Error {
    /// Whether the model or its server is at fault, and not what was asked for.
    pub const fn is_upstream(&self) -> bool {
        matches!(
            self,
            Self::Unreachable { .. }
                | Self::TimedOut { .. }
                | Self::RateLimited { .. }
                | Self::OutOfCredit { .. }
                | Self::Unavailable { .. }
                | Self::Unauthorized { .. }
                | Self::Rejected { .. }
                | Self::Garbled(_)
                | Self::Refused(_)
                | Self::CutOff
                | Self::Unfit { .. }
        )
    }
}

fn after(tries: u32) -> String {
    if tries > 1 { format!(" after {tries} tries") } else { String::new() }
}

fn try_later(wait: Option<Duration>) -> String {
    let wait = wait.filter(|wait| wait.as_secs() > 0).map(|wait| counted(wait.as_secs(), "second"));
    format!("wait {}, and try again", wait.as_deref().unwrap_or("a minute"))
}
