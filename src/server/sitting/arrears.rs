//! The writes that follow from a move. The move is saved by then, so one that fails waits for the next.

use std::io::{self, Write};

use store::LearnerId;
use trainer::progress::Progress;

use super::{Problem, Sitting};

#[derive(Debug, Default)]
pub(super) struct Arrears {
    /// The table's claims differ from those that are stored.
    pub claims: bool,
    pub credits: Vec<(LearnerId, Progress)>,
}

impl Sitting<'_> {
    pub(super) fn settle_arrears(&mut self) {
        if self.arrears.claims {
            self.arrears.claims = self.store_claims(&self.now.claims).inspect_err(warn).is_err();
        }
        let credit =
            |(learner, gained): &(LearnerId, Progress)| self.session.credit(*learner, gained).map_err(Problem::from);
        self.arrears.credits.retain(|owed| credit(owed).inspect_err(warn).is_err());
    }
}

/// Tells the host's terminal, since the player is told only of their success.
pub(super) fn warn(problem: &Problem) {
    _ = writeln!(io::stderr(), "warning: a move is saved, but what follows from it failed: {}", problem.error);
}
