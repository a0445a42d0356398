//! Asking a language model for a blueprint or a monster, or carrying the request to any chat and its answer back.

mod draft;

use dungeon::Blueprint;
use maud::{Markup, html};

pub use self::draft::{MonsterDraft, blueprint_draft, descriptions_draft, monster_draft};
use super::{Frame, Section, needs_a_party};
use crate::icons::Icon;
use crate::inputs::{field, input};

#[derive(Debug, Clone, PartialEq)]
pub struct AuthorPage {
    pub job: Job,
    /// The model that the server's environment names.
    pub standing: Option<String>,
    pub hosted: Vec<HostedModel>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Job {
    Blueprint,
    Monster,
    StatBlock,
    /// A stored blueprint, and the index of its room.
    Room {
        id: i64,
        blueprint: Blueprint,
        room: usize,
    },
    /// A locked dungeon.
    Descriptions {
        id: i64,
        name: String,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HostedModel {
    pub word: &'static str,
    pub title: &'static str,
    pub usual: &'static str,
    /// The variable that its key belongs in, if that is not set.
    pub lacks: Option<&'static str>,
}

impl Job {
    const fn word(&self) -> &'static str {
        match self {
            Self::Blueprint => "blueprint",
            Self::Monster => "monster",
            Self::StatBlock => "stat_block",
            Self::Room { .. } => "room",
            Self::Descriptions { .. } => "descriptions",
        }
    }

    /// The label of its prompt, an example, and what Undercroft does with the answer.
    fn wording(&self) -> (String, &'static str, &'static str) {
        match self {
            Self::Blueprint => (
                "What kind of dungeon?".to_owned(),
                "A drowned temple; the boss room is Deadly, with a leader and minions",
                "The model says what each room is for. Undercroft chooses the monsters when you lock it.",
            ),
            Self::Monster => (
                "What kind of monster?".to_owned(),
                "A frost-bitten wight captain, a Hard fight for this party",
                "The model gives the idea. Undercroft finds the numbers, by playing it against your party.",
            ),
            Self::StatBlock => (
                "The stat block, or prose with its numbers in it".to_owned(),
                "The bog lurker has an armor class of 14 and 52 hit points. Its bite is +5 to hit, for 2d6+3 piercing damage.",
                "Undercroft reads what it can, and the model fills in the rest. A number is kept only if the text bears it out.",
            ),
            Self::Room { blueprint, room, .. } => (
                format!("How should room {} of {} change?", room + 1, blueprint.name),
                "Make it a flooded shrine, with a Hard fight",
                "It keeps its exits and your notes.",
            ),
            Self::Descriptions { name, .. } => (
                format!("A mood or a history for {name}, if you have one"),
                "A dwarven bathhouse, abandoned in a hurry",
                "The model writes its story and what the players are told of each room. Nothing else changes.",
            ),
        }
    }

    /// Where the work is seen once it is saved. The script fills in `{id}` and `{name}`.
    fn destination(&self, frame: &Frame) -> String {
        frame.link(&match self {
            Self::Blueprint => "/prepare/blueprints/{id}".to_owned(),
            Self::Room { id, room, .. } => format!("/prepare/blueprints/{id}?room={}", room + 1),
            Self::Descriptions { id, .. } => format!("/prepare/dungeons/{id}"),
            Self::Monster | Self::StatBlock => "/prepare/bestiary/{name}".to_owned(),
        })
    }
}

pub fn author(frame: &Frame, view: &AuthorPage) -> Markup {
    let tabs = [(Job::Blueprint, "A dungeon"), (Job::Monster, "A new monster"), (Job::StatBlock, "A stat block")];
    let content = html! {
        div.bar {
            h1 { "Author" }
            nav #jobs aria-label="What to write" {
                @for (job, name) in tabs {
                    a.button href=(frame.link(&format!("/prepare/author?job={}", job.word())))
                        aria-current=[(job == view.job).then_some("page")] { (name) }
                }
            }
        }
        @if view.job == Job::Monster && frame.campaign.is_none() {
            (needs_a_party("A new monster's numbers are fitted to your heroes."))
        } @else {
            form #commission .spread data-own data-next=(view.job.destination(frame)) {
                (request(frame, &view.job))
                (writer(view))
            }
            (relay())
            div #draft .stack data-own data-plain {}
        }
    };
    frame.around(Section::Author, "Author", Some("author.js"), content)
}

fn request(frame: &Frame, job: &Job) -> Markup {
    let (label, example, about) = job.wording();
    html! {
        section #request .card {
            input type="hidden" name="job" value=(job.word());
            @if let Some(campaign) = frame.campaign { input type="hidden" name="party" value=(campaign) data-json; }
            @match job {
                Job::Room { id, blueprint, room } => {
                    input type="hidden" name="blueprint" value=(id) data-json;
                    input type="hidden" name="room" value=(blueprint.rooms[*room].id);
                },
                Job::Descriptions { id, .. } => input type="hidden" name="dungeon" value=(id) data-json;,
                _ => {},
            }
            (field(&label, html! {
                textarea name="prompt" rows=(if *job == Job::StatBlock { 10 } else { 4 }) placeholder=(example)
                    required[!matches!(job, Job::Descriptions { .. })] {}
            }))
            @if *job == Job::Blueprint { div.fields { (input("Rooms", "rooms").or("As described, or 4 to 7").number(None::<u8>)) } }
            @if *job == Job::Monster {
                div.fields { (input("As a fight by itself", "difficulty").or("As described, or Medium").difficulty(frame.ruleset)) }
            }
            p.muted { (about) " Nothing is saved until you say so." }
            div.bar {
                button #write .primary { (Icon::Spark) span { "Write it" } }
                button #cancel type="button" hidden { "Cancel" }
                progress #writing hidden aria-label="Working" {}
                span #step .grow role="status" {}
            }
        }
    }
}

/// Each choice says where the request goes.
fn writer(view: &AuthorPage) -> Markup {
    html! {
        section #writer .card {
            (field("Who writes", html! {
                select #provider {
                    @if let Some(model) = &view.standing {
                        option value="standing" data-about={ "The request goes to " (model) "." } { "The model set at start-up" }
                    }
                    option value="chat" data-about="Undercroft sends nothing. You copy the prompt into a chat, and paste its answer back." {
                        "Any chat, by copy and paste"
                    }
                    option value="server" data-about="The request goes only to this OpenAI-compatible server, such as Ollama, LM Studio or llama.cpp." {
                        "A server of my own"
                    }
                    @for HostedModel { word, title, usual, lacks } in &view.hosted {
                        @let about = match lacks {
                            Some(variable) => format!("To use {title}, set {variable} and start Undercroft again. Keys are never typed here."),
                            None => format!("The request goes to {title}, and is charged to your key."),
                        };
                        option value=(word) data-usual=(usual) data-about=(about) { (title) }
                    }
                }
            }))
            (field("Address", html! { input #endpoint type="url" value="http://localhost:11434/v1" spellcheck="false"; }))
            (field("Model", html! { input #model autocomplete="off" spellcheck="false"; }))
            p #about-writer .muted {}
        }
    }
}

fn relay() -> Markup {
    html! {
        div #relay .spread hidden data-own {
            section.card {
                (field("1. Copy this into any chat", html! { textarea #prompt-to-copy rows="7" readonly {} }))
                div.bar { button #copy type="button" { (Icon::Copy) "Copy the prompt" } }
            }
            form #pasting .card {
                (field("2. Paste its whole answer here", html! { textarea name="answer" rows="7" spellcheck="false" required {} }))
                div.bar { button.primary { "Check the answer" } }
            }
        }
    }
}
