//! The one form that makes a stocked dungeon. The script sends it, and shows how far the work has got.

use dungeon::Harshness;
use maud::{Markup, html};
use present::words::capitalized;

use crate::edition::edition_choice;
use crate::icons::Icon;
use crate::inputs::{difficulty, input, one_of};
use crate::prepare::Frame;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct QuickChoices {
    /// Tonight's, in a few words. There is none without a campaign.
    pub party: Option<String>,
    /// The types of creature that themes are made around.
    pub kinds: Vec<String>,
    /// Those that suit the party.
    pub themes: Vec<String>,
}

pub(super) fn form(frame: &Frame, QuickChoices { party, kinds, themes }: &QuickChoices) -> Markup {
    html! {
        form #quick .card {
            h2 { "Quick dungeon" }
            @if let Some(party) = party {
                p.muted { "For " a href=(frame.link("/prepare")) { (party) } ". It is played before you see it, to fit them." }
            } @else {
                (input("The party", "party").text("fighter 3, cleric 3, rogue 3, wizard 3"))
                (edition_choice("ruleset", frame.ruleset))
            }
            (one_of("Who lives there", "kind", Some("Anything"), kinds, None, |kind| capitalized(kind)))
            div.fields {
                (input("Theme", "theme").or("Any").choice(themes, None))
                (input("Other tags", "tags").or("Like goblinoid").list([""; 0]))
                (input("Rooms with monsters", "rooms").or("6 to 8").number(None::<u32>))
            }
            (difficulty("Boss", "boss", Some("None"), None, frame.ruleset))
            (input("Name", "name").or("Left to the dice").text(""))
            details {
                summary { "More choices" }
                div.fields {
                    (input("Harshness", "harshness").choice(Harshness::ALL, Some(Harshness::default().word())))
                    (input("Your own table", "table").or("Like 1d2+1 kobolds").text(""))
                    (input("Seed", "seed").or("Drawn").number(None::<u64>))
                }
            }
            div.bar {
                button.primary { (Icon::Die) "Make the dungeon" }
                label #choosing .grow hidden data-own {
                    small { "Playing it, to find what is fair…" }
                    progress {}
                }
            }
        }
    }
}
