//! First-time notes, the questions of "work it out yourself", and the switches for both.

use maud::{Markup, html};
use table::{RuleNote, TableQuestion, Tuition};

use crate::icons::Icon;
use crate::inputs::field;

/// How a learner wants to be helped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Aids<'a> {
    pub name: Option<&'a str>,
    pub notes: bool,
    pub work_it_out: bool,
}

pub fn aids(Aids { name, notes, work_it_out }: Aids<'_>) -> Markup {
    let switch = |name: &str, is_on: bool, title: &str, about: &str| {
        html! { label.check { input type="checkbox" name=(name) checked[is_on]; span { strong { (title) } " " (about) } } }
    };
    html! {
        form data-aids {
            h2 { "Learning aids" }
            p.muted { "These are for this browser alone, and are kept as you change them." }
            (switch("notes", notes, "Explain each new rule.", "A short note appears the first time that it comes up."))
            (switch("work_it_out", work_it_out, "Work it out yourself.",
                "Before you see what happened, you are asked what a real table would ask. The more you get right, the \
                 less you are asked."))
            (field("Your name, if you like", html! { input name="name" value=[name] maxlength="40" autocomplete="nickname"; }))
            h3 { "Rules words" }
            p {
                "Choose any word with a dotted line under it to see what it means. For the words on a button, "
                "right-click it or hold it down. The G key explains whatever has the focus."
            }
            div.fields {
                button type="button" data-glossary { (Icon::Book) "Look up a word" }
            }
        }
    }
}

/// The script takes these apart, and shows them one at a time.
pub fn tuition(Tuition { notes, questions }: &Tuition, aids: Aids<'_>) -> Markup {
    html! {
        div data-notes=(aids.notes) data-work-it-out=(aids.work_it_out) {
            @for own in notes { (note(own)) }
            @for own in questions { (question(own)) }
        }
    }
}

fn note(RuleNote { concept, title, here, rule }: &RuleNote) -> Markup {
    html! {
        article.rule-note data-concept=(concept) {
            h3 data-plain { small { "New rule" } " " (title) }
            p.here { (here) }
            p { (rule) }
            footer {
                button type="button" data-note-read { "Got it" span.more-notes hidden { " (there is another)" } }
                button.toggle type="button" data-notes-off { "Stop these notes" }
            }
        }
    }
}

fn question(TableQuestion { revision, number, text, options, hint }: &TableQuestion) -> Markup {
    html! {
        form.quiz data-revision=(revision) data-number=(number) {
            h2 #quiz-title { "Work it out" }
            p #quiz-question data-plain { (text) }
            fieldset.answers aria-labelledby="quiz-question" {
                @for option in options { button name="answer" value=(option) { (option) } }
                @if options.is_empty() {
                    // A phone's number pad has no minus sign.
                    input name="answer" required maxlength="8" autocomplete="off" aria-labelledby="quiz-question";
                    button.primary { "Answer" }
                }
            }
            @if let Some(hint) = hint { details { summary { "Look at the sheet" } p { (hint) } } }
            div.marking role="status" {}
            footer {
                button.primary type="button" data-quiz="next" hidden { "Go on" }
                button.toggle type="button" data-quiz="skip" { "Just show me what happened" }
                button.toggle type="button" data-quiz="off" { "Stop asking" }
            }
        }
    }
}
