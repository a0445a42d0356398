//! The odds of the floor ahead.

use crawl::{Command, Game, Outlook};
use present::{Line, Tone, day_odds, outlook_notes, outlook_title};

/// Whether the party is in town, ready for the stairs, or still at the foot of them.
pub(super) fn is_on_the_threshold(game: &Game) -> bool {
    let is_there = |(level, view): (&crawl::Level, crawl::View)| match view.cleared {
        true => game.suggestion() == Ok(Command::Descend),
        false => view.party == level.floor.entrance,
    };
    !game.is_finished() && game.fight().is_none() && game.level().zip(game.view()).is_none_or(is_there)
}

pub(super) fn lines(outlook: &Outlook) -> Vec<Line> {
    let title = format!("The odds of floor {}, {}. {}", outlook.depth, outlook_title(outlook), day_odds(&outlook.day));
    let choice =
        outlook.harshness.map(|own| format!("The floor is {own}. Type `gentler`, `fair` or `harsher` for another."));
    let notes = outlook_notes(outlook).into_iter().chain(choice).map(|note| Line::new(Tone::Quiet, note));
    [Line::new(Tone::Notable, title)].into_iter().chain(notes).collect()
}
