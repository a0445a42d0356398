//! Documents for Foundry VTT, in the shape of version 4 of its dnd5e system. Foundry fills in whatever is left out.

mod actor;
mod item;
mod scene;

use std::hash::Hasher;

pub use actor::foundry_actor;
use fnv::FnvHasher;
use rules::{Ability, Monster};
pub use scene::foundry_scene;
use serde_json::{Value, json};

/// Sixteen letters and digits that follow from a name, so that every export gives a monster the same id.
fn id(name: &str) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(name.as_bytes());
    format!("{:016x}", hasher.finish())
}

/// The versions whose shape a document has. Later ones migrate it from there.
fn versions() -> Value {
    json!({"coreVersion": "12.331", "systemId": "dnd5e", "systemVersion": "4.1.2"})
}

/// Without it, Foundry takes a document to be of its world's edition.
fn source(monster: &Monster) -> Value {
    json!({"rules": monster.creature.ruleset.edition().year()})
}

fn abbreviation(ability: Ability) -> &'static str {
    &ability.word()[..3]
}

/// Text as HTML.
fn paragraph(text: &str) -> String {
    maud::html! { p { (text) } }.into_string()
}
