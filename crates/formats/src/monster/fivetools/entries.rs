//! 5etools' nested entries and `{@tag ...}` marks, as prose.

use rules::Ability;
use statblock::pattern;

use crate::monster::{joined, ordinal};
use crate::node::Node;

/// A trait or an action.
pub(super) fn entry(node: &Node) -> (String, String) {
    (untagged(&node.at("name").text()), prose(node.at_any(&["entries", "entry"])))
}

/// Each paragraph, and each item of a list, on a line of its own.
pub(super) fn prose(node: &Node) -> String {
    match node {
        Node::List(items) => items.iter().map(prose).collect::<Vec<_>>().join("\n"),
        Node::Table(_) => {
            let inner = prose(node.at_any(&["entries", "entry", "items", "rows", "attackEntries"]));
            match untagged(&node.at("name").text()) {
                name if name.is_empty() => inner,
                name => format!("{}. {inner}", name.trim_end_matches(['.', ':'])),
            }
        }
        _ => untagged(&node.text()),
    }
}

pub(super) fn spellcasting(node: &Node) -> (String, String) {
    let names = |list: &Node| joined(list.list().iter().map(prose));
    // The heading names the spells of a hidden list itself.
    let shown =
        |key: &str| if node.at("hidden").list().iter().any(|it| it.text() == key) { &Node::Null } else { node.at(key) };
    let mut lines = vec![prose(node.at("headerEntries"))];
    let mut add =
        |label: String, list: &Node| lines.extend((!list.is_blank()).then(|| format!("{label}: {}", names(list))));
    add("At will".to_owned(), shown("will"));
    add("At will".to_owned(), shown("constant"));
    for (key, period) in [("daily", "day"), ("rest", "rest"), ("restLong", "day"), ("weekly", "week")] {
        for (count, list) in shown(key).entries() {
            add(format!("{}/{period} each", count.trim_end_matches('e')), list);
        }
    }
    for (level, own) in shown("spells").entries() {
        let label = match &**level {
            "0" => "Cantrips (at will)".to_owned(),
            _ => format!("{} level ({} slots)", ordinal(level), own.at("slots").text()),
        };
        add(label, own.at("spells"));
    }
    // A full stop ends the last list.
    let footer = prose(node.at("footerEntries"));
    (untagged(&node.at("name").text()), lines.join("\n") + if footer.is_empty() { "" } else { ".\n" } + &footer)
}

pub(super) fn untagged(text: &str) -> String {
    const DEEPEST: usize = 8;
    let mut text = text.to_owned();
    for _ in 0..DEEPEST {
        if text.contains("{@") {
            text = pattern!(r"\{@([A-Za-z0-9]+) ?([^{}]*)\}").rewrite(&text, |[tag, body]| shown(tag, body));
        }
    }
    text
}

fn shown(tag: &str, body: &str) -> String {
    let part = |position| body.split('|').nth(position).map(str::trim).filter(|part| !part.is_empty());
    let first = part(0).unwrap_or_default();
    let or_first = |position| part(position).unwrap_or(first).to_owned();
    match tag {
        "atk" | "atkr" => {
            let words =
                |pairs: [(char, &'static str); 2]| pairs.into_iter().filter(|it| first.contains(it.0)).map(|it| it.1);
            let ways: Vec<_> = words([('m', "Melee"), ('r', "Ranged")]).collect();
            let means: String = words([('w', " Weapon"), ('s', " Spell")]).take(1).collect();
            format!("{}{means} Attack{}:", ways.join(" or "), if tag == "atkr" { " Roll" } else { "" })
        }
        "hit" | "d20" if !first.starts_with(['+', '-']) => format!("+{first}"),
        "h" => "Hit: ".to_owned(),
        "m" => "Miss: ".to_owned(),
        "hom" => "Hit or Miss: ".to_owned(),
        "dc" => format!("DC {first}"),
        "recharge" if matches!(first, "" | "6") => "(Recharge 6)".to_owned(),
        "recharge" => format!("(Recharge {first}-6)"),
        "actSave" => {
            let ability = Ability::ALL.iter().map(|ability| ability.word()).find(|word| word.starts_with(first));
            format!("{} Saving Throw:", ability.unwrap_or(first))
        }
        "actSaveFail" => {
            ["", "First ", "Second "].get(first.parse().unwrap_or(0_usize)).unwrap_or(&"Later ").to_string()
                + "Failure:"
        }
        "actSaveFailBy" => format!("Failure by {first} or More:"),
        "actSaveSuccess" => "Success:".to_owned(),
        "actSaveSuccessOrFail" => "Failure or Success:".to_owned(),
        "actTrigger" => "Trigger:".to_owned(),
        "actResponse" => "Response:".to_owned(),
        "chance" => format!("{first} percent"),
        "hitYourSpellAttack" => "your spell attack modifier".to_owned(),
        "hit" | "d20" | "dice" | "damage" | "filter" | "link" | "book" | "adventure" | "5etools" | "color" => {
            first.to_owned()
        }
        "quickref" => or_first(4),
        // A link is a name, a book, and perhaps other words to show.
        _ => or_first(2),
    }
}
