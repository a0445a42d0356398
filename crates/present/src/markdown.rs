//! A floor's key as Markdown.

use dungeon::Floor;

use crate::key::{door_notes, facts, size, table_rows};
use crate::words::printable;

/// The game master's key: every room, then the doors and the encounter table.
pub fn markdown_key(floor: &Floor) -> String {
    let mut blocks = vec![format!("# {}", escaped(&floor.name))];
    blocks.extend(floor.description.lines().map(escaped));
    blocks.push(door_notes(floor).join(" "));
    for (index, room) in floor.rooms.iter().enumerate() {
        blocks.push(format!("## {}. {}", index + 1, escaped(&room.name)));
        blocks.push(format!("*{}.* {}", size(room), escaped(&room.description)).trim_end().to_owned());
        let facts = facts(floor, index).into_iter();
        let items: Vec<String> =
            facts.map(|(topic, text)| format!("- **{}:** {}", topic.label(), escaped(&text))).collect();
        blocks.push(items.join("\n"));
    }
    if let Some(table) = &floor.encounter_table {
        let (die, rows) = table_rows(table);
        let rows: String = rows.iter().map(|(faces, row)| format!("\n| {faces} | {} |", escaped(row))).collect();
        blocks.extend(["## Encounter table".to_owned(), format!("| {die} | Monsters |\n|---|---|{rows}")]);
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

/// Users' text on one line, with nothing left in it that Markdown would obey.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    // Some marks count only at the start of a line, or after the number of a list's item.
    let mut is_opening = true;
    for letter in printable(text).trim().chars() {
        if "\\`*_[]<>#|~&$".contains(letter) || is_opening && "+-=.)".contains(letter) {
            safe.push('\\');
        }
        safe.push(letter);
        is_opening &= letter.is_ascii_digit();
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_is_never_markup() {
        for (typed, written) in [
            ("<b>x</b> *y* [z](u)", r"\<b\>x\</b\> \*y\* \[z\](u)"),
            ("- one\n# two | three", r"\- one \# two \| three"),
            ("12. A half-orc. 1d4+1.", r"12\. A half-orc. 1d4+1."),
        ] {
            assert_eq!(escaped(typed), written);
        }
    }
}
