//! Writing lines, maps and menus. Colour is always written, and the stream drops it unless it is a terminal.

use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use crawl::{Event, Game};
use present::words::printable;
use present::{Extent, Line, Picture, Tone, WIDTH, narrate, players_map};

use super::menu::Menu;

const NARROWEST: usize = 40;

pub struct Screen {
    out: anstream::Stdout,
    columns: usize,
    /// Whether the log shows its dice.
    pub details: bool,
}

fn paint(tone: Tone, text: &str) -> String {
    let style = match tone {
        Tone::Heading => Style::new().bold(),
        Tone::Plain => Style::new(),
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Bad => AnsiColor::Red.on_default(),
        Tone::Notable => AnsiColor::Yellow.on_default(),
        Tone::Quiet => Style::new().dimmed(),
    };
    format!("{style}{text}{style:#}")
}

impl Screen {
    pub fn open() -> Self {
        let size = io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
        let columns = size.map_or(WIDTH, |(columns, _)| usize::from(columns).clamp(NARROWEST, WIDTH));
        Self { out: anstream::stdout(), columns, details: true }
    }

    pub fn say(&mut self, tone: Tone, text: &str) -> io::Result<()> {
        text.lines().try_for_each(|line| self.line("", &Line::new(tone, line), false))
    }

    pub fn gap(&mut self) -> io::Result<()> {
        writeln!(self.out)
    }

    /// Text that is laid out and safe already.
    pub fn verbatim(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(text.as_bytes())
    }

    /// A line with its detail after it, or below it if both will not fit.
    fn line(&mut self, lead: &str, line: &Line, with_detail: bool) -> io::Result<()> {
        let indent = " ".repeat(lead.len() + 4);
        let options = textwrap::Options::new(self.columns).initial_indent(lead).subsequent_indent(&indent);
        let text = textwrap::fill(&line.text, &options);
        write!(self.out, "{}", paint(line.tone, &text))?;
        if with_detail && !line.detail.is_empty() {
            let detail = format!("[{}]", line.detail);
            let used = text.lines().last().map_or(0, |last| last.chars().count());
            if used + 1 + detail.chars().count() <= self.columns {
                write!(self.out, " {}", paint(Tone::Quiet, &detail))?;
            } else {
                write!(
                    self.out,
                    "\n{}",
                    paint(Tone::Quiet, &textwrap::fill(&detail, options.initial_indent(&indent)))
                )?;
            }
        }
        self.gap()
    }

    pub fn lines(&mut self, lines: &[Line]) -> io::Result<()> {
        for line in lines {
            if line.tone == Tone::Heading {
                self.gap()?;
            }
            self.line("", line, self.details)?;
        }
        Ok(())
    }

    pub fn tell(&mut self, events: &[Event], game: &Game) -> io::Result<()> {
        self.lines(&narrate(events, &game.party.heroes))
    }

    /// `None` in town.
    pub fn map_of(&self, game: &Game, extent: Extent) -> Option<Picture> {
        game.view().map(|view| players_map(&view, extent, self.columns))
    }

    pub fn picture(&mut self, picture: &Picture) -> io::Result<()> {
        self.gap()?;
        picture.rows.iter().try_for_each(|row| {
            writeln!(self.out, "{}", row.iter().map(|span| paint(span.tone, &span.text)).collect::<String>())
        })
    }

    /// With `suggests`, Enter takes the first entry. Without it, Enter goes back.
    pub fn menu(&mut self, menu: &Menu, suggests: bool) -> io::Result<()> {
        self.gap()?;
        let (question, more) = menu.question.split_once('\n').unwrap_or((&menu.question, ""));
        self.say(Tone::Heading, question)?;
        self.say(Tone::Plain, more)?;
        for (entry, number) in menu.entries.iter().zip(1..) {
            let key = if suggests && number == 1 { "Enter or 1".to_owned() } else { number.to_string() };
            self.line(&format!("{key:>10}  "), &entry.label, true)?;
        }
        if suggests { Ok(()) } else { self.line("     Enter  ", &Line::new(Tone::Quiet, "Go back"), false) }
    }

    pub fn prompt(&mut self) -> io::Result<()> {
        write!(self.out, "{} ", paint(Tone::Heading, ">"))?;
        self.out.flush()
    }

    /// Shows what was typed, where no terminal has.
    pub fn echo(&mut self, typed: &str) -> io::Result<()> {
        writeln!(self.out, "{}", printable(typed).trim_end())
    }
}
