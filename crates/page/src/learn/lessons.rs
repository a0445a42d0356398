//! The list of lessons, with a learner's progress.

use maud::{Markup, html};
use present::why_suggested;
use present::words::capitalized;
use rules::{Hero, MAX_LEVEL, Ruleset};
use serde_json::json;
use trainer::Concept;
use trainer::lesson::{Attempt, Lesson};
use trainer::progress::{Mastery, Progress};

use super::around;
use crate::coaching::glossary_address;
use crate::edition::edition_choice;
use crate::icons::Icon;
use crate::inputs::{escaped, field, input};
use crate::map::emblem;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LearnView {
    /// The edition that the learner has chosen.
    pub ruleset: Ruleset,
    pub lessons: Vec<Lesson>,
    pub progress: Progress,
    /// The table that a guest is at. Only the host can start a lesson.
    pub guest_at: Option<i64>,
    /// The learner's classroom, if its lesson is not over.
    pub under_way: Option<(i64, Attempt)>,
    /// Each campaign's name, with the name and the class of each of its heroes.
    pub parties: Vec<(String, Vec<(String, String)>)>,
}

pub fn lessons(view: &LearnView) -> Markup {
    let content = html! {
        div.intro {
            h1 { "Learn to play" }
            p {
                "Each lesson takes a few minutes and teaches one idea, by playing it. Nothing is timed, and nobody is "
                "waiting. A roll that would spoil a lesson is rolled again, so bad luck cannot fail you."
            }
        }
        form.card #edition autocomplete="off" { (edition_choice("ruleset", view.ruleset)) }
        section.card.next aria-label="What to do next" { (next(view)) }
        div.spread {
            section.card {
                h2 { "Lessons" }
                ol.lessons data-plain { @for lesson in &view.lessons { (row(view, lesson)) } }
            }
            div.stack {
                @if view.guest_at.is_none() { (heroes(view)) }
                (progress(view))
                @if view.guest_at.is_none() { (teaching()) }
            }
        }
    };
    around("Learn to play", view.ruleset, content)
}

fn next(view: &LearnView) -> Markup {
    html! {
        @if let Some(table) = view.guest_at {
            div { h2 { "You are at the host’s table" } p { "The host chooses the lessons, and your progress is your own." } }
            a.button.primary href={ "/play/" (table) } { (Icon::Play) "Back to the table" }
        } @else if let Some((table, Attempt { lesson, record, .. })) = &view.under_way {
            div { h2 { (lesson.title) } p { "You are at part " (record.part + 1) " of " (lesson.parts.len()) ". " (other_rules(view, lesson)) } }
            a.button.primary.large href={ "/play/" (table) } { (Icon::Play) "Go on" }
        } @else if let Some((lesson, why)) = view.progress.suggestion(&view.lessons) {
            div { h2 { (lesson.title) } p { (why_suggested(why)) } }
            (start(lesson, "primary large", html! { (Icon::Play) "Start" }))
        } @else {
            div { h2 { "You have done them all" } p { "Try a first hour with your own character, or go and play." } }
            a.button.primary href="/" { (Icon::Sword) "To the dungeon" }
        }
    }
}

fn other_rules(view: &LearnView, lesson: &Lesson) -> Markup {
    html! { @if lesson.ruleset != view.ruleset { "It follows the " (lesson.ruleset.year().unwrap_or_default()) " rules. " } }
}

fn start(lesson: &Lesson, class: &str, words: Markup) -> Markup {
    html! {
        button class=(class) type="button" data-api="POST /api/classroom" data-body=(json!({ "lesson": lesson.id, "ruleset": lesson.ruleset }))
            data-then="/play/{id}" { (words) }
    }
}

fn row(view: &LearnView, lesson: &Lesson) -> Markup {
    let mastery = view.progress.lessons.get(&lesson.id).copied();
    let is_own = !Lesson::is_built_in(&lesson.id);
    html! {
        li data-mastery=[mastery.map(Mastery::word)] {
            div {
                strong { (lesson.title) }
                p { (lesson.about) }
                small {
                    @if let Some(mastery) = mastery { b { (capitalized(mastery)) ". " } }
                    (other_rules(view, lesson))
                    @if lesson.seats() > 1 { "Can be shared by " (lesson.seats()) " learners." }
                }
            }
            @if view.guest_at.is_none() {
                @if is_own {
                    button.tool type="button" data-api={ "DELETE /api/lessons/" (lesson.id) }
                        aria-label={ "Remove " (lesson.title) } title="Remove" { (Icon::Bin) }
                }
                @let verb = if mastery > Some(Mastery::Seen) { "Again" } else { "Start" };
                (start(lesson, "", html! { (verb) span.unseen { " " (lesson.title) } }))
            }
        }
    }
}

fn heroes(view: &LearnView) -> Markup {
    html! {
        section.card {
            h2 { "Your first hour with a character" }
            p { "Short drills made from what one hero can do, and a card to print and keep beside you." }
            @for (party, heroes) in &view.parties {
                div.company {
                    small { (party) }
                    @for (place, (name, class)) in heroes.iter().enumerate() {
                        a.button href={ "/learn/hero?party=" (escaped(party)) "&hero=" (place) } {
                            (emblem(class)) (name)
                        }
                    }
                }
            }
            form.fields action="/learn/hero" {
                (input("A ready-made hero", "class").choice(Hero::classes(), None))
                (field("Level", html! { input name="level" type="number" min="1" max=(MAX_LEVEL) value="1" required; }))
                button { "Show" }
            }
            p.muted { "Have a character of your own? " a href="/prepare/import" { "Import it" } ", and it will be listed here." }
        }
    }
}

/// The concepts that the lessons teach, and any others that have come up.
fn progress(LearnView { ruleset, lessons, progress, .. }: &LearnView) -> Markup {
    let taught: Vec<Concept> = lessons.iter().flat_map(Lesson::concepts).collect();
    let to_come = Concept::all().filter(|concept| taught.contains(concept) && !progress.concepts.contains_key(concept));
    html! {
        section.card #progress {
            h2 { "Your progress" }
            @for &mastery in Mastery::ALL.iter().rev() {
                @let concepts = progress.concepts.iter().filter(|&(concept, &own)| own == mastery && concept.is_in(*ruleset)).map(|(&concept, _)| concept);
                (shelf(*ruleset, mastery.word(), concepts.collect()))
            }
            @if progress.concepts.is_empty() {
                p { "Each idea that you meet is listed here: as seen, done with help, or done alone." }
            } @else {
                (shelf(*ruleset, "still to come", to_come.collect()))
            }
        }
    }
}

fn shelf(edition: Ruleset, name: &str, concepts: Vec<Concept>) -> Markup {
    html! {
        @if !concepts.is_empty() {
            div.concepts data-mastery=(name) data-plain {
                h3 { (capitalized(name)) " (" (concepts.len()) ")" }
                ul { @for concept in concepts { li { a href={ (glossary_address(edition)) "#" (concept) } { (concept.title) } } } }
            }
        }
    }
}

fn teaching() -> Markup {
    html! {
        section.card {
            h2 { "With friends, or as a teacher" }
            p {
                "Start Undercroft with " code { "undercroft serve --lan" } ", open a lesson that can be shared, and press "
                "Invite. Each learner picks a hero and gets hints of their own. You can pause and rewind."
            }
            form #own-lesson {
                (field("Add a lesson that you have written", html! { input type="file" name="file" accept=".toml,.yaml,.yml,.json"; }))
            }
            p.muted { "To write one, change a copy of " a href="/assets/weakest-first.toml" download { "this example" } "." }
        }
    }
}
