//! The players' map: only what they know, with who stands where.

use combat::{Rectangle, Side, Square};
use crawl::{Token, View, Zone};
use rules::{Condition, Life, Nature, base_and_variant};

use crate::grid::{Cell, TRAP, bounding, draw, tokens};
use crate::mechanics::describe_nature;
use crate::words::{aside, body, joined};
use crate::{Picture, Tone, square_name};

const PARTY: &str = "@@";
/// In squares: what fits in 80 columns, and leaves room on the screen for the log and a menu.
const NEARBY: (i16, i16) = (38, 17);

/// How much of what is known to draw.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Nearby,
    Whole,
}

/// The map with its key and, in a fight, everyone's hit points in the order of turns.
///
/// Those go beside the map if `columns` leave room for them.
pub fn players_map(view: &View, extent: Extent, columns: usize) -> Picture {
    let (rows, terrain) = (&view.grid, |square: Square| view.terrain(square));
    let all =
        Rectangle { x: 0, y: 0, width: rows.first().map_or(0, |row| row.len() as i16), height: rows.len() as i16 };
    let known_in = |area: Rectangle| bounding(area.squares().filter(|&square| terrain(square).is_some()));
    let known = known_in(all).unwrap_or(view.party.into());
    let window = match (extent, bounding(view.tokens.iter().flat_map(|token| token.space.squares()))) {
        (Extent::Whole, _) => known,
        (Extent::Nearby, Some(fight)) => around(fight.centre(), with_elbow_room(fight).intersection(known), i16::MAX),
        (Extent::Nearby, None) => around(view.party, known, NEARBY.1),
    };

    let labels = token_labels(&view.tokens);
    let mut marks: Vec<(Rectangle, Cell)> =
        view.tokens.iter().zip(&labels).map(|(token, label)| (token.space, (tone(token), label.clone()))).collect();
    marks.extend(view.tokens.is_empty().then(|| (view.party.into(), (Tone::Good, PARTY.to_owned()))));
    marks.extend(view.traps.iter().map(|&(_, square)| (square.into(), (Tone::Bad, TRAP.0.to_owned()))));
    for zone in view.zones.iter().rev() {
        let (tone, symbol) = zone_mark(zone);
        marks.extend(zone.squares.iter().map(|&square| (square.into(), (tone, symbol.to_owned()))));
    }
    let mark = |square| marks.iter().find(|(space, _)| space.contains(square)).map(|(_, cell)| cell.clone());
    let mut picture = draw(known_in(window).unwrap_or(window), terrain, mark);
    picture.annotate(legend(view, &labels, extent), columns);
    picture
}

/// The two characters that stand for each of a view's tokens.
pub fn token_labels(all: &[Token]) -> Vec<String> {
    // Labels are handed out in the order of joining, so that they do not depend on initiative.
    let mut order: Vec<usize> = (0..all.len()).collect();
    order.sort_by_key(|&index| all[index].id);
    let named = order.iter().map(|&index| &all[index]).map(|token| {
        // "Druid's Wolf 2" is labelled as a wolf.
        let own = token.name.rsplit_once("'s ").filter(|_| token.summoned).map_or(&*token.name, |(_, own)| own);
        (own, token.side == Side::Party)
    });
    let mut labels: Vec<(usize, String)> = order.iter().copied().zip(tokens(named)).collect();
    labels.sort();
    labels.into_iter().map(|(_, label)| label).collect()
}

/// A screen has more room to the sides than above and below.
const fn with_elbow_room(fight: Rectangle) -> Rectangle {
    Rectangle { x: fight.x - 8, width: fight.width + 16, ..fight.grown(3) }
}

/// As much of `area` as fits the screen, as nearly centred on `focus` as it can be.
fn around(focus: Square, area: Rectangle, tallest: i16) -> Rectangle {
    let (width, height) = (area.width.min(NEARBY.0), area.height.min(tallest));
    let x = (focus.x - width / 2).clamp(area.x, area.x + area.width - width);
    let y = (focus.y - height / 2).clamp(area.y, area.y + area.height - height);
    Rectangle { x, y, width, height }
}

const fn tone(token: &Token) -> Tone {
    match (token.life, if token.turncoat { token.side.other() } else { token.side }) {
        (Life::Up, Side::Party) => Tone::Good,
        (Life::Up, Side::Monsters) => Tone::Bad,
        _ => Tone::Notable,
    }
}

fn legend(view: &View, labels: &[String], extent: Extent) -> Picture {
    let mut legend = Picture::default();
    let widest = view.tokens.iter().map(|token| token.name.chars().count()).max().unwrap_or(0);
    for (token, label) in view.tokens.iter().zip(labels) {
        let Token { name, hit_points, maximum, .. } = token;
        let text = format!(" {name:widest$} {hit_points:>3}/{maximum:<3} {}", joined(token_states(token), ", "));
        legend.push([(tone(token), label.clone()), (Tone::Plain, text)]);
    }
    for token in &view.absent {
        let Token { name, hit_points, maximum, .. } = token;
        let states = joined(absent_states(token), ", ");
        legend.push([(Tone::Plain, format!("   {name:widest$} {hit_points:>3}/{maximum:<3} {states}"))]);
    }
    for zone in &view.zones {
        let (tone, symbol) = zone_mark(zone);
        legend.push([(tone, symbol.to_owned()), (Tone::Plain, format!(" {}{}", zone.name, aside(zone_notes(zone))))]);
    }
    if view.tokens.is_empty() {
        legend.push([(Tone::Good, PARTY.to_owned()), (Tone::Plain, format!(" you, at {}", square_name(view.party)))]);
    }
    for (name, square) in view.rooms.iter().filter(|_| extent == Extent::Whole) {
        legend.push([(Tone::Plain, format!("{name}, at {}", square_name(*square)))]);
    }
    legend
}

/// What is the matter with a creature, or helping it, in a few words each.
pub fn token_states(token: &Token) -> Vec<String> {
    match token.life {
        Life::Dying { failures, .. } => vec![format!("dying, {failures} of 3 failed")],
        Life::Stable => vec!["out cold".to_owned()],
        Life::Regenerating => vec!["down, but regenerating".to_owned()],
        Life::Up | Life::Dead => {
            let implied = token.conditions.iter().map(|own| Condition::with_implied(own.into()) - own);
            let conditions = implied.fold(token.conditions, |left, implied| left - implied);
            let plight = [
                token.swallowed_by.as_ref().map(|swallower| format!("swallowed by {swallower}")),
                token.turncoat.then(|| {
                    format!("fighting {} the party", if token.side == Side::Party { "against" } else { "for" })
                }),
                token.form.as_ref().map(|form| format!("as {}", body(form))),
                token.veiled.then(|| "heard but not seen".to_owned()),
            ];
            let mut statuses: Vec<String> =
                token.statuses.iter().map(|name| base_and_variant(name).0.to_owned()).collect();
            statuses.dedup();
            plight.into_iter().flatten().chain(conditions.iter().map(|own| own.to_string())).chain(statuses).collect()
        }
    }
}

/// The same for one who is in the fight but not on the map.
pub fn absent_states(token: &Token) -> Vec<String> {
    let whereabouts = match &token.swallowed_by {
        Some(swallower) => format!("swallowed by {swallower}"),
        None => "off the map".to_owned(),
    };
    let others = token_states(token).into_iter().filter(|state| *state != whereabouts);
    [whereabouts.clone()].into_iter().chain(others).collect()
}

/// What a zone does, in a few words each.
pub fn zone_notes(zone: &Zone) -> Vec<String> {
    let harm = match zone.damage {
        _ if !zone.harms => None,
        Some(kind) => Some(format!("deals {kind} damage")),
        None => Some("affects those in it".to_owned()),
    };
    harm.into_iter().chain(zone.is.iter().map(|nature| describe_nature(nature).to_owned())).collect()
}

fn zone_mark(zone: &Zone) -> (Tone, &'static str) {
    if zone.is.contains(Nature::Solid) {
        (Tone::Notable, "[]")
    } else if zone.harms {
        (Tone::Bad, "**")
    } else if !zone.is.is_disjoint(Nature::Obscured | Nature::Dark) {
        (Tone::Quiet, "::")
    } else {
        (Tone::Notable, ";;")
    }
}
