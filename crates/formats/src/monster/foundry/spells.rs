//! An actor's spells, as the paragraph that a stat block has for them.

use std::collections::BTreeMap;

use statblock::pattern;

use super::item::Item;
use super::{Actor, ability_name};
use crate::monster::{Section, ordinal};

/// Lists the spell items that no entry names already.
pub(super) fn add(actor: Actor<'_>, entries: &mut Vec<(Section, String, String)>) {
    let lists_spells = |text: &str| pattern!(r"(?i)(?:at will\)?|slots?\)|/day(?: each)?) ?:|\bcasts? ").is_in(text);
    let printed: String =
        entries.iter().filter(|entry| lists_spells(&entry.2)).map(|entry| entry.2.to_lowercase()).collect();
    let mut lists: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for spell in actor.items().filter(|item| item.kind() == "spell") {
        // The SRD calls Melf's Acid Arrow by its last words.
        let name = spell.name().to_lowercase().replace('’', "'");
        if !printed.replace('’', "'").contains(name.rsplit("'s ").next().unwrap_or(&name)) {
            lists.entry(label(actor, spell)).or_default().push(name);
        }
    }
    if lists.is_empty() {
        return;
    }
    entries.retain(|(_, name, text)| {
        !name.contains("Spellcasting") || pattern!(r"(?i)spellcasting ability.*(?s:.*):").is_in(text)
    });
    let (ability, level) =
        (actor.spell_ability(), actor.system.at_any(&["attributes.spell.level", "details.spellLevel"]).number());
    let mut text = level
        .filter(|&level| level > 0.0)
        .map(|level| format!("It is a {}-level spellcaster. ", ordinal(&level.to_string())))
        .unwrap_or_default();
    text +=
        &format!("Its spellcasting ability is {} (spell save DC {}).", ability_name(&ability), actor.save_dc(&ability));
    text.extend(lists.iter().map(|(label, names)| format!("\n{label}: {}", names.join(", "))));
    entries.push((Section::Traits, "Spellcasting".to_owned(), text));
}

fn label(actor: Actor<'_>, spell: Item<'_>) -> String {
    let (level, limit) = (spell.system.at("level").text(), spell.limit());
    let method = spell.system.at_any(&["method", "preparation.mode"]).text();
    let slots = actor.system.at("spells").at(&if method == "pact" { method.clone() } else { format!("spell{level}") });
    match &*method {
        _ if limit.contains('/') || limit.starts_with("Recharge ") => limit,
        "atwill" | "innate" => "At will".to_owned(),
        _ if level == "0" => "Cantrips (at will)".to_owned(),
        _ => format!("{} level ({} slots)", ordinal(&level), slots.at_any(&["override", "max", "value"]).text()),
    }
}
