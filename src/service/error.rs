use balance::{BuildError, MatchupError, OutOfRange, PartyError};
use rules::{ListError, Ruleset, UnknownName};

use super::authoring::LONGEST_PROMPT;
use super::campaigns::LONGEST_NAME;
use super::guests::MOST_GUESTS;
use super::learners::LONGEST_LEARNERS_NAME;

/// Why the service refuses. Each is one sentence and a fix, and leaves the database as it was.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(transparent)]
    Party(#[from] PartyError),
    #[error(transparent)]
    Monsters(#[from] ListError),
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error(transparent)]
    Matchup(#[from] MatchupError),
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error(transparent)]
    Dungeon(#[from] dungeon::Error),
    #[error(transparent)]
    Picture(#[from] export::TooIntricate),
    /// The game does not allow a command as things stand.
    #[error(transparent)]
    Refused(#[from] crawl::Refusal),
    #[error(transparent)]
    Order(#[from] table::OrderError),
    #[error(transparent)]
    Lesson(#[from] trainer::lesson::LessonError),
    #[error(transparent)]
    LessonFile(formats::LoadError),
    #[error(transparent)]
    Interrupted(#[from] trainer::lesson::Interruption),
    #[error("no lesson is being played at this table\n  fix: start one at /learn")]
    NoLesson,
    #[error("the lesson has no such part\n  fix: count from 0, and stay below {0}")]
    NoSuchPart(usize),
    #[error(
        "`{0}` is a built-in lesson, which cannot be replaced or removed\n  fix: use the `id` of a lesson of your own"
    )]
    BuiltInLesson(String),
    #[error("the campaign `{0}` plays by {1}\n  fix: ask for no other ruleset, or start another campaign")]
    OtherRuleset(String, Ruleset),
    #[error(
        "`{0}` is built in, and cannot be removed or changed\n  fix: name a monster that you have imported or made"
    )]
    BuiltInMonster(&'static str),
    #[error("only a campaign's party has {0}\n  fix: give the name of a campaign as the party")]
    NeedsCampaign(&'static str),
    #[error(
        "no hero of the campaign is conscious\n  fix: play on until the party has recovered, or forecast for a fresh one"
    )]
    NobodyUp,
    #[error("room `{0}` has no monsters to fight\n  fix: name a room that has an encounter")]
    EmptyRoom(String),
    #[error(
        "that cannot be a campaign's name\n  fix: use 1 to {LONGEST_NAME} characters on one line, with no control characters"
    )]
    CampaignName,
    #[error(
        "there is already a campaign called `{0}`\n  fix: choose another name, or change its party with `campaign party`"
    )]
    CampaignExists(String),
    #[error("no campaign has the number {0}\n  fix: choose one from the list of campaigns")]
    NoSuchCampaign(i64),
    #[error(
        "room `{0}` came up with the same monsters on every roll\n  fix: try another seed, though its slot or table may allow no others"
    )]
    SameRoster(String),
    #[error("there is no fight to look back on\n  fix: play one to its end, and ask again")]
    NothingToReview,
    #[error("no fight is kept from that moment\n  fix: choose a moment of the last fight's review")]
    NoFightThen,
    #[error(
        "the party has gone on to another floor since that fight\n  fix: undo until it is back, and then try again"
    )]
    FloorLeftBehind,
    #[error("a lesson has its own way back\n  fix: undo, or start the lesson again")]
    RetryInLesson,
    #[error("that cannot be a learner's name\n  fix: use at most {LONGEST_LEARNERS_NAME} characters, on one line")]
    LearnersName,
    #[error("that question is no longer open\n  fix: play on, and answer the next one")]
    NoSuchQuestion,
    #[error("no {0} has the number {1}\n  fix: choose one from the list, since it may have been deleted")]
    NoSuch(&'static str, i64),
    #[error("there is no earlier version to go back to\n  fix: make the change that you want instead")]
    NoEditToUndo,
    #[error("only a printout has parts and battle maps\n  fix: ask for the format `html`, or for none of them")]
    PartsNeedHtml,
    #[error("{0} gives secrets away\n  fix: give players only a map or battle maps")]
    NotForPlayers(String),
    #[error(transparent)]
    CampaignFile(#[from] formats::CampaignFileError),
    #[error(
        "`{0}` has been played or changed here in ways that the file does not have\n  fix: keep both, by importing the file under another name: `undercroft campaign import FILE --name NAME`, or Prepare's Dungeons"
    )]
    Diverged(String),
    #[error("{0} has been changed somewhere else\n  fix: look at it as it is now, and make your change again")]
    ChangedElsewhere(&'static str),
    #[error("that deletion has been undone already, or is too old\n  fix: reload the page to see what is there")]
    NotInBin,
    #[error("the name `{0}` is taken\n  fix: choose another, or first rename or delete what has it")]
    NameTaken(String),
    #[error("the party has no hero at place {0}\n  fix: count from 0, in the order of its sheet")]
    NoSuchHero(usize),
    #[error("a stand-in only mirrors the party's figures\n  fix: change the figures, or add real heroes")]
    StandIn,
    #[error(transparent)]
    Regroup(#[from] crawl::RegroupError),
    #[error(transparent)]
    Creature(#[from] rules::CreatureError),
    #[error(transparent)]
    StatBlock(#[from] statblock::ParseError),
    #[error(transparent)]
    Unreadable(#[from] super::Unreadable),
    #[error(transparent)]
    Author(#[from] author::Error),
    #[error("the prompt is empty or too long\n  fix: say what you want, in 1 to {LONGEST_PROMPT} characters")]
    Prompt,
    #[error("the file holds a monster's mechanics, so there is nothing for a model to read\n  fix: import it")]
    NothingToRestate,
    #[error("that is not a monster\n  fix: give one stat block, as it is printed")]
    NoStatBlock,
    #[error(
        "there is no party to fit the monster to\n  fix: give one, like `fighter 5, cleric 5`, or start a campaign"
    )]
    NobodyToFit,
    #[error("the blueprint is unfit: {0}\n  fix: mend that, and save it again")]
    UnfitBlueprint(author::Faults),
    #[error("that would take the place of {0}\n  fix: use another name, or set `replace` if the user wants that")]
    WouldReplace(String),
    #[error(transparent)]
    File(formats::LoadError),
    #[error("the forecast was called off\n  fix: ask for it again")]
    CalledOff,
    #[error(
        "{MOST_GUESTS} devices have joined this table, which is the most there can be\n  fix: use one that has joined, or have the host start Undercroft again with `--forget-guests`"
    )]
    TableFull,
}
