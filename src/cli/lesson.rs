//! `lesson`.

use std::path::PathBuf;

use clap::Subcommand;
use present::words::counted;
use serde_json::json;

use super::page::{Page, figure, text};
use super::{Context, Error};
use crate::service::{LessonFile, LessonView};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// List the lessons of the --ruleset, in an order to take them in
    List,
    /// Check a lesson of your own by playing it many times, and save nothing
    Check {
        /// A .toml, .yaml or .json file
        file: PathBuf,
    },
    /// Check a lesson of your own and add it, in place of one with the same id
    Add {
        /// A .toml, .yaml or .json file
        file: PathBuf,
    },
    /// Remove a lesson of your own
    Remove {
        /// As `lesson list` shows it
        id: String,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<(), Error> {
        let service = &context.service;
        match self {
            Self::List => {
                let lessons: Vec<LessonView> =
                    service.lessons(context.edition("a lesson")?)?.iter().map(LessonView::from).collect();
                context.show(&lessons, |page, lessons| write_list(page, lessons))
            }
            Self::Check { file } => {
                let lesson = service.check_lesson(LessonFile::Path(&file))?;
                let steps = lesson.parts.iter().flat_map(|part| &part.steps).count();
                let played = lesson.parts.iter().flat_map(|part| part.rehearsed_steps()).count();
                let verdict = format!(
                    "Nothing is wrong with \"{}\". {played} of its {} could be played, and passed on {} seeds.",
                    lesson.title,
                    counted(steps, "step"),
                    formats::LESSON_SEEDS
                );
                context.show(&lesson, |page, _| page.line(verdict))
            }
            Self::Add { file } => context.show(&service.add_lesson(LessonFile::Path(&file))?, |page, lesson| {
                page.line(format!("Added \"{}\". It is under Learn to play, in the page.", lesson.title));
            }),
            Self::Remove { id } => {
                let title = service.remove_lesson(&id)?.name;
                context.show(&json!({ "removed": title }), |page, _| page.line(format!("Removed \"{title}\".")))
            }
        }
    }
}

fn write_list(page: &mut Page, lessons: &[LessonView]) {
    let row = |lesson: &LessonView| {
        vec![
            text(&lesson.id),
            text(&lesson.title),
            text(lesson.ruleset.year().unwrap_or_default()),
            figure(lesson.learners),
        ]
    };
    page.table(&["Lesson", "Title", "Rules", "Learners"], lessons.iter().map(row));
    page.line("To take one, run `undercroft` and press Learn to play.");
}
