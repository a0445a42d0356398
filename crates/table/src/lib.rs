//! What players at the table see, and the orders that they can give.
//!
//! The page and the JSON API both show a [`Screen`], and send an [`Order`]. Neither knows a rule.

mod coaching;
mod commands;
mod decision;
mod family;
mod game_master;
mod growth;
mod heroes;
mod improvised;
mod lesson;
mod menu;
mod odds;
mod offers;
mod order;
mod panels;
mod plan;
mod preview;
mod recording;
mod rights;
mod screen;
mod summary;
mod tutoring;

pub use coaching::{Advice, Counsel, KeyMoment, NoAdvice, Review, TurnOdds, advise, review};
pub use commands::OrderError;
pub use decision::{Decision, Plan, aim_at_several};
pub use family::{Family, MOST_UNSHELVED, shelves};
pub use game_master::{Desk, Lurker, MonsterTurn, RoomKey, Subject, any_monster, whole_log, whole_screen};
pub use growth::{Alternative, Interview, Question, Topic};
pub use heroes::hero_sheet;
pub use lesson::{LessonHint, LessonPanel, LessonRequest, LessonStage, lesson_panel};
pub use odds::Odds;
pub use order::{Descent, Improvised, ImprovisedCost, ImprovisedRoll, Order};
pub use panels::{log, screen, seen_monster};
pub use plan::Step;
pub use preview::{preview, whole_preview};
pub use recording::{Recorder, Recording, Scene};
pub use screen::{
    Aiming, Answer, Group, Habit, HeroPanel, Label, LogLine, Look, MapPanel, Mark, Offer, Phase, Preview, RollPanel,
    Screen, Seat, Spot, Summary, Supply, Token, TurnPanel, Ware, Zone,
};
pub use tutoring::{GlossaryEntry, Marking, RuleNote, TableQuestion, Tuition, glossary};
