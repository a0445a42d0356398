//! The program as its users meet it: the real binary, on a data folder of its own.

mod authoring;
mod bad_input;
mod campaign_files;
mod database;
mod dungeons;
mod editions;
mod encounters;
mod examples;
mod exports;
mod forecasts;
mod games;
mod homebrew;
mod importing;
mod lessons;
mod manual;
#[path = "../../crates/author/tests/author/mock.rs"]
mod mock;
mod pages;
mod playing;
mod table;
