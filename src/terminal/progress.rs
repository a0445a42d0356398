//! Showing a terminal that slow work goes on. Each display clears itself when it is dropped.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use crawl::Day;
use indicatif::{ProgressBar, ProgressStyle};

use crate::service::Progress;

/// Quicker work shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(100);

pub struct Bar(ProgressBar);

impl Bar {
    pub fn new(length: u32, template: &str) -> Self {
        Self(ProgressBar::new(length.into()).with_style(style(template)))
    }

    pub fn reach(&self, position: u32) {
        if self.0.elapsed() > PATIENCE {
            self.0.set_position(position.into());
        }
    }
}

pub fn spinner() -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_style(style("{spinner} {msg} ({elapsed})"));
    spinner.enable_steady_tick(TICK);
    spinner
}

/// Shows how many days have been played, of about `days`.
pub fn while_playing_days<T>(days: u32, work: impl FnOnce(Progress) -> T) -> T {
    let (bar, played) = (Bar::new(days, "Playing the day {wide_bar} {percent}%"), AtomicU32::new(0));
    work(&|batch| bar.reach(played.fetch_add(batch, Ordering::Relaxed)))
}

/// The same for a move in play, which takes long only if it has to choose a floor.
pub fn while_choosing<T>(work: impl FnOnce(Progress) -> T) -> T {
    while_playing_days(Day::DAYS_TO_CHOOSE, work)
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}
