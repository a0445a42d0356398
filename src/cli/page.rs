//! Text on its way to a terminal. It all passes through here, so that nothing a user wrote can steer one.

use std::io::{self, Write};

use balance::Rating;
use comfy_table::{Attribute, Cell, CellAlignment, Color, ContentArrangement, LineStyle, Table, TableStyle};
use present::words::{printable, printable_json};
use serde::Serialize;

const RULED_HEADER: TableStyle = TableStyle::new().header_separator(LineStyle::none().fill('─'));

/// Paragraphs and tables, with a blank line between each and the next.
#[derive(Debug, Default)]
pub struct Page {
    blocks: Vec<String>,
}

impl Page {
    /// Adds a paragraph with each of these on a line of its own, wrapped if it is long.
    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        let wrapping = textwrap::Options::new(present::WIDTH).subsequent_indent("  ");
        let lines = lines.into_iter().map(|line| textwrap::fill(&printable(line.as_ref()), &wrapping));
        self.verbatim(&lines.collect::<Vec<_>>().join("\n"));
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        self.lines([line]);
    }

    /// Adds text that is laid out already.
    pub fn verbatim(&mut self, text: &str) {
        if !text.is_empty() {
            self.blocks.push(printable_lines(text));
        }
    }

    /// On a terminal, a table wraps to its width. Anywhere else a row is one line, to be searched.
    pub fn table(&mut self, headings: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) {
        let mut table = Table::new();
        table.load_style(RULED_HEADER).set_content_arrangement(ContentArrangement::Dynamic);
        table.set_header(headings.iter().map(|heading| text(heading).add_attribute(Attribute::Bold))).add_rows(rows);
        table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
        self.blocks.push(table.trim_fmt());
    }

    pub fn into_text(self) -> String {
        if self.blocks.is_empty() { String::new() } else { self.blocks.join("\n\n") + "\n" }
    }
}

pub fn text(content: impl ToString) -> Cell {
    Cell::new(printable(&content.to_string()))
}

pub fn figure(content: impl ToString) -> Cell {
    text(content).set_alignment(CellAlignment::Right)
}

pub fn rating(rating: Rating) -> Cell {
    text(rating).fg(match rating {
        Rating::Trivial | Rating::Easy => Color::Green,
        Rating::Medium | Rating::Hard => Color::Yellow,
        Rating::Deadly | Rating::Overwhelming => Color::Red,
    })
}

/// One JSON document, ending in a newline.
pub fn json(answer: &impl Serialize) -> io::Result<String> {
    Ok(printable_json(&serde_json::to_string_pretty(answer)?) + "\n")
}

/// Writes to standard output, where `print!` would panic at a closed pipe.
pub fn print(text: impl AsRef<[u8]>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref()).and_then(|()| out.flush())
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn note(message: &str) {
    _ = writeln!(io::stderr(), "{}", printable_lines(message));
}

pub fn printable_lines(text: &str) -> String {
    text.trim_end().lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// A name as one word of a shell's command.
pub fn quoted(name: &str) -> String {
    if name.chars().all(|letter| letter.is_alphanumeric() || "-_./".contains(letter)) {
        name.to_owned()
    } else if name.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", name.replace('\'', r"'\''"))
    } else {
        format!("\"{name}\"")
    }
}
