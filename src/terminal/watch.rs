//! Watching the autopilot play.

use std::io::{self, Write};

use crawl::{Command, Event, Game, Seat};
use present::words::{counted, printable_json};
use present::{Extent, Tone, party_status};

use super::Error;
use super::progress::while_choosing;
use super::screen::Screen;
use crate::service::Session;

#[derive(Default)]
struct Tally {
    cleared: u32,
    fights: u32,
    retreats: u32,
    xp: u32,
    wiped: bool,
}

impl Tally {
    fn count(&mut self, events: &[Event]) {
        for event in events {
            match event {
                Event::FloorCleared { .. } => self.cleared += 1,
                Event::FightStarted { .. } => self.fights += 1,
                Event::Fled => self.retreats += 1,
                Event::ExperienceGained { each, .. } => self.xp = self.xp.saturating_add(*each),
                Event::Wiped => self.wiped = true,
                _ => {}
            }
        }
    }
}

/// Lends every hero to the autopilot, and shows what each of its commands leads to.
fn run(
    session: &mut Session<'_>,
    floors: u32,
    mut show: impl FnMut(&[Event], &Game) -> io::Result<()>,
) -> Result<Tally, Error> {
    let mut tally = Tally::default();
    let mut events = session.opening().to_vec();
    let seats: Vec<Seat> = session.game().progress.members.iter().map(|member| member.seat).collect();
    loop {
        tally.count(&events);
        let game = session.game();
        show(&events, game)?;
        if tally.cleared >= floors || tally.wiped || game.is_finished() || game.has_given_up() {
            let taken = seats.iter().enumerate().filter(|&(hero, &seat)| game.progress.members[hero].seat != seat);
            let back: Vec<Command> = taken.map(|(hero, &seat)| Command::Seat { hero: Some(hero), seat }).collect();
            if !back.is_empty() {
                session.apply_watched(back, &|_| {})?;
            }
            return Ok(tally);
        }
        let has_players = game.progress.members.iter().any(|member| member.seat != Seat::Autopilot);
        let command = if has_players { Command::Seat { hero: None, seat: Seat::Autopilot } } else { Command::Auto };
        events = while_choosing(|progress| session.apply_watched(vec![command], progress))?;
    }
}

pub fn as_json(session: &mut Session<'_>, floors: u32) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    let show = |events: &[Event], _: &Game| {
        events.iter().try_for_each(|event| writeln!(out, "{}", printable_json(&serde_json::to_string(event)?)))
    };
    run(session, floors, show).map(drop)
}

pub fn as_text(session: &mut Session<'_>, floors: u32, screen: &mut Screen) -> Result<(), Error> {
    let show = |events: &[Event], game: &Game| {
        // With no map beside them, the squares of a walk mean nothing.
        let is_news = |event: &&Event| !matches!(event, Event::Walked { .. } | Event::DoorOpened { .. });
        let events: Vec<Event> = events.iter().filter(is_news).cloned().collect();
        let is_round = |event: &Event| matches!(event, Event::Combat(combat::Event::RoundStarted { .. }));
        let start = events.iter().rposition(|event| matches!(event, Event::FightStarted { .. }));
        let first_round = start.and_then(|start| Some(start + events[start..].iter().position(is_round)?));
        let (opening, rest) = events.split_at(first_round.unwrap_or(events.len()));
        screen.tell(opening, game)?;
        if let Some(map) = start.and_then(|_| screen.map_of(game, Extent::Nearby)) {
            screen.picture(&map)?;
            if first_round.is_none() {
                screen.gap()?;
            }
        }
        screen.tell(rest, game)
    };
    let tally = run(session, floors, show)?;

    let game = session.game();
    let ending = match tally {
        Tally { wiped: true, .. } => "The party was wiped out.".to_owned(),
        _ if game.is_finished() => "The dungeon is cleared.".to_owned(),
        _ if game.has_given_up() => "The autopilot has given up on this floor.".to_owned(),
        _ => format!("The party has cleared {}.", counted(tally.cleared, "floor")),
    };
    let (fights, retreats) = (counted(tally.fights, "fight"), counted(tally.retreats, "retreat"));
    screen.gap()?;
    screen.say(Tone::Heading, &format!("{ending} {fights}, {retreats}, {} XP each.", tally.xp))?;
    Ok(screen.say(Tone::Plain, &party_status(game))?)
}
