//! Laying out a given graph of rooms: several attempts, of which the best is kept.

use combat::Rectangle;
use rules::Dice;

use super::route::{End, Reach};
use super::settle::{Exit, Style, settle};
use super::site::{Site, hull};
use super::{LONGEST_ROOM, Plan, Sketch, USUAL_SIDE};

/// The rock left between rooms in each round of attempts. Three squares are a passage and its walls.
const SPACINGS: [i16; 8] = [3, 3, 5, 5, 5, 7, 7, 9];
/// How often the passages of one attempt are dug again, with those that crossed another going first.
const REDIGS: usize = 3;
/// After this many crossings an attempt is a tangle, and passages no longer go far out of their way to avoid one more.
const TANGLE: usize = 6;

/// Lays out a connected graph, with as few crossings and then as tightly as it can.
/// `pattern` decides the details of outlines. Returns `None` if some room has no wall left for one of its doors.
pub(crate) fn arrange(sketches: &[Sketch], exits: &[[usize; 2]], pattern: &Dice, dice: &mut Dice) -> Option<Plan> {
    let mut sketches = sketches.to_vec();
    for (room, sketch) in sketches.iter_mut().enumerate() {
        // A hub is drawn out into a hall, so that the rooms off it can lie along its walls.
        let doors = exits.iter().filter(|exit| exit.contains(&room)).count() as i16;
        sketch.width = sketch.width.max(LONGEST_ROOM.min((doors - 2) * 4));
    }
    // A small dungeon is quick to lay out, and is looked at closely.
    let tries = Style::ALL.len() * (100 / exits.len().max(1)).clamp(1, 4);
    let mut best: Option<((usize, usize), Site)> = None;
    for spacing in SPACINGS {
        for style in Style::ALL.into_iter().cycle().take(tries) {
            let exits: Vec<Exit> = exits.iter().map(|&rooms| Exit::roll(rooms, spacing, dice)).collect();
            let placed = settle(&sketches, &exits, style, spacing, dice);
            let most_crossings = best.as_ref().map_or(usize::MAX, |&((crossings, _), _)| crossings);
            let Some(site) = connect(dig_rooms(&placed, &sketches, pattern), exits, most_crossings) else { continue };
            let flaws = (site.crossings(), sprawl(&site));
            if best.as_ref().is_none_or(|(least, _)| flaws < *least) {
                best = Some((flaws, site));
            }
        }
        if best.as_ref().is_some_and(|&((crossings, _), _)| crossings == 0 || crossings > 3 * TANGLE) {
            break;
        }
    }
    best.map(|(_, site)| Plan::from(site))
}

fn sprawl(site: &Site) -> usize {
    let extent = site.extent().grown(1);
    let side = extent.width.max(extent.height);
    let bends = site.passages.iter().filter(|passage| passage.bends()).count();
    site.passage_length() + 12 * bends + 2 * side as usize + if side > USUAL_SIDE { 100 } else { 0 }
}

fn dig_rooms(placed: &[Rectangle], sketches: &[Sketch], pattern: &Dice) -> Site {
    const MARGIN: i16 = 12;
    let extent = hull(placed.iter().copied()).grown(MARGIN);
    let mut site = Site::new(extent.width, extent.height);
    for (bounds, sketch) in placed.iter().zip(sketches) {
        site.add_chamber(
            Rectangle { x: bounds.x - extent.x, y: bounds.y - extent.y, ..*bounds },
            sketch.outline,
            &mut pattern.clone(),
        );
    }
    site
}

/// Digs the passages, shortest first. It gives up on any order in which more than `most_crossings` cross.
fn connect(rooms: Site, mut exits: Vec<Exit>, mut most_crossings: usize) -> Option<Site> {
    let apart = |exit: &Exit| rooms.chambers[exit.rooms[0]].bounds.distance(rooms.chambers[exit.rooms[1]].bounds);
    exits.sort_by_key(apart);
    let mut best = None;
    for _ in 0..=REDIGS {
        let mut site = rooms.clone();
        for exit in &exits {
            let route = |width, reach| site.route(exit.rooms[0], End::Chamber(exit.rooms[1]), width, reach);
            let roundabout = if site.crossings() > TANGLE { Reach::Across } else { Reach::Around };
            let direct = route(exit.width, Reach::Squares(u32::from(apart(exit)) + 4));
            let Some(passage) = direct.or_else(|| route(1, roundabout)) else { return best };
            site.dig(passage);
            if site.crossings() > most_crossings {
                break;
            }
        }
        let crossings = site.crossings();
        let mut crosses = site.passages.iter().map(|passage| passage.crosses);
        let (crossed, clear): (Vec<Exit>, Vec<Exit>) = exits.into_iter().partition(|_| crosses.next() == Some(true));
        exits = crossed.into_iter().chain(clear).collect();
        if crossings <= most_crossings {
            (best, most_crossings) = (Some(site), crossings.saturating_sub(1));
        }
        if crossings == 0 || crossings > TANGLE {
            break;
        }
    }
    best
}
