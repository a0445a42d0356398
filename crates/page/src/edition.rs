//! The question of which rules to play by, and the words that follow from the answer.

use balance::{Difficulty, Rating};
use maud::{Markup, html};
use present::words::capitalized;
use rules::Ruleset;

/// Radio buttons, in words that someone who has never played can answer.
pub(crate) fn edition_choice(name: &str, chosen: Ruleset) -> Markup {
    let about = [(Ruleset::Edition2014, "The original books"), (Ruleset::Edition2024, "The revised books")];
    html! {
        fieldset.chips.editions {
            legend { "Which rules?" }
            @for (edition, books) in about {
                label {
                    input type="radio" name=(name) value=[edition.year()] checked[edition == chosen.edition()];
                    strong { (edition.year().unwrap_or_default()) } (books)
                }
            }
            small.muted { "Go by the year in your group's Player's Handbook. With no book or group yet, choose 2024." }
        }
    }
}

/// What an edition calls being a dwarf or an elf.
pub(crate) fn ancestry(edition: Ruleset) -> String {
    rules::capitalized(edition.rules().word_for_race)
}

/// "Hard", or "Hard (high)" in an edition that has its own word for it.
pub(crate) fn rating_name(rating: Rating, edition: Ruleset) -> String {
    let difficulty = Difficulty::ALL.iter().find(|&&own| Rating::from(own) == rating);
    capitalized(difficulty.map_or_else(|| rating.to_string(), |own| own.beside(edition)))
}
