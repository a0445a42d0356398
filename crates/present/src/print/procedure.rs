//! The monsters' procedure, on one card.

use maud::{Markup, html};

const TARGETS: [&str; 4] = [
    "If none is engaged, or all are, pick among them all.",
    "Otherwise roll a d10. On 8 or more pick among the engaged, and on less among the free. \
     A pack hunter piles on at 3 or more.",
    "It keeps that target until one of them is down, or it loses sight of them.",
    "It never attacks an unconscious hero, and aims no area at one.",
];

const TURN: [(&str, &str); 13] = [
    ("Turned", "Runs as far as it can, and dodges if cornered."),
    ("Prone", "Stands up. If grappled too, it tries to break free instead."),
    ("Grappled", "Makes its grappler its target."),
    ("Sees nobody", "Goes to where it last saw a hero, then follows the sound of one, or searches."),
    ("Has an ability ready", "Uses it as its stat block says, on the most heroes and the fewest allies."),
    ("No melee attack, and a hero within 5 ft", "Moves as far off as it can while keeping a shot, and shoots."),
    ("Both kinds of attack, and a hero within 5 ft", "Fights that hero in melee, unless its target is in reach too."),
    (
        "Both kinds, and cannot reach its target or every hero is engaged",
        "Moves into normal range and shoots. If its melee hits harder, it then closes in.",
    ),
    ("Can get to its target this turn", "Attacks in melee."),
    ("Another hero is within its reach", "Attacks that one instead."),
    ("Has a longer way to its target", "Dashes toward them."),
    ("Has no way to its target", "Attacks a hero that it can reach, or else closes in."),
    ("Can neither reach nor shoot anyone", "Steps out of sight and readies an attack."),
];

const AROUND_A_FIGHT: [(&str, &str); 5] = [
    ("Surprise", "A monster is surprised if every hero's Stealth beats its passive Perception."),
    (
        "Noise",
        "A fight alerts the rooms that the key lists, unless every monster was surprised, all fell in the first round \
         before acting, and nothing loud was done: a spoken spell, thunder, or metal that misses metal. Forcing a door \
         is loud too.",
    ),
    (
        "Alerted",
        "They wait in their room, cannot be surprised, and each holds one attack for the first hero that it sees \
         within range or reach.",
    ),
    (
        "Retreat",
        "Monsters pursue, but a hero who leaves by the entrance is safe. A day has two short rests, and a long one \
         needs town or a cleared floor. A floor that is not cleared restocks.",
    ),
    (
        "Placing",
        "Pick a column and a row of the room. If that square is taken, move one by a d8: 1 is north, then clockwise.",
    ),
];

pub(super) fn card() -> Markup {
    html! {
        section #procedure {
            h2 { "How the monsters play" }
            div.halves {
                div {
                    h4 { "Whom it attacks" }
                    p {
                        "Only conscious heroes that it can see count. One is " b { "engaged" }
                        " when within melee reach of another able monster."
                    }
                    ol { @for step in TARGETS { li { (step) } } }
                    p {
                        b { "To pick" } " one of several, number them, roll the smallest die with enough faces, "
                        "and reroll anything too high."
                    }
                    h4 { "Around a fight" }
                    @for (name, rule) in AROUND_A_FIGHT { p { b { (name) } " " (rule) } }
                }
                div {
                    h4 { "On its turn, the first line that applies" }
                    table { @for (when, deed) in TURN { tr { th scope="row" { (when) } td { (deed) } } } }
                    p { "It takes the first opportunity attack that it is offered." }
                }
            }
        }
    }
}
