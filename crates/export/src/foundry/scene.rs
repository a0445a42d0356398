//! A floor as a scene, with its walls, its doors and hidden tokens.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use combat::{Square, Terrain};
use dungeon::Floor;
use rules::Monster;
use serde_json::{Value, json};

use super::actor::{actor_id, token};
use super::{foundry_actor, id, versions};
use crate::png::{Ground, TooIntricate};
use crate::walls::{Line, lines};

/// The side of a square on Foundry's canvas. The picture is stretched to fit.
const GRID: i32 = 100;

/// The scene holds its picture, and under `flags.undercroft.actors` the actors that its tokens stand for.
pub fn foundry_scene(floor: &Floor) -> Result<Value, TooIntricate> {
    let bounds = floor.map.bounds();
    let monsters = || floor.rooms.iter().flat_map(|room| &room.stock).flat_map(|stock| stock.monsters());
    let cast: BTreeMap<&str, &Monster> = monsters().map(|(monster, _)| (monster.name(), &**monster)).collect();
    let tokens = monsters().zip(0..).map(|((monster, corner), number)| hidden_token(monster, corner, number));
    let picture = BASE64_STANDARD.encode(Ground::of(floor)?.png);
    Ok(json!({
        "name": floor.name,
        // The name of a place can give it away.
        "navigation": false,
        "width": pixels(bounds.width),
        "height": pixels(bounds.height),
        // Padding would shift every wall and token.
        "padding": 0,
        "background": {"src": format!("data:image/png;base64,{picture}")},
        "backgroundColor": "#27221c",
        "initial": {"x": pixels(floor.entrance.x), "y": pixels(floor.entrance.y), "scale": 0.5},
        "grid": {"type": 1, "size": GRID, "distance": 5, "units": "ft", "alpha": 0},
        "tokenVision": true,
        "walls": lines(&floor.map).into_iter().zip(0..).map(|(line, number)| wall(line, number)).collect::<Vec<_>>(),
        "tokens": tokens.collect::<Vec<_>>(),
        "flags": {"undercroft": {"actors": cast.into_values().map(foundry_actor).collect::<Vec<_>>()}},
        "_stats": versions(),
    }))
}

fn pixels(squares: i16) -> i32 {
    i32::from(squares) * GRID
}

fn hidden_token(monster: &Monster, corner: Square, number: u32) -> Value {
    let mut token = token(monster);
    token["_id"] = id(&format!("token {number}")).into();
    token["actorId"] = actor_id(monster).into();
    token["x"] = pixels(corner.x).into();
    token["y"] = pixels(corner.y).into();
    token["hidden"] = true.into();
    token
}

fn wall(Line { from, to, terrain }: Line, number: u32) -> Value {
    // Foundry's `WALL_SENSE_TYPES`, `WALL_DOOR_TYPES` and `WALL_DOOR_STATES`.
    const PASSES: u8 = 0;
    const BLOCKS: u8 = 20;
    const NO_DOOR: u8 = 0;
    const DOOR: u8 = 1;
    const SECRET: u8 = 2;
    const CLOSED: u8 = 0;
    const OPEN: u8 = 1;
    const LOCKED: u8 = 2;

    let (door, state) = match terrain {
        Terrain::Door => (DOOR, CLOSED),
        Terrain::OpenDoor => (DOOR, OPEN),
        Terrain::StuckDoor | Terrain::LockedDoor => (DOOR, LOCKED),
        Terrain::SecretDoor => (SECRET, CLOSED),
        _ => (NO_DOOR, CLOSED),
    };
    let senses = if matches!(terrain, Terrain::Obstacle | Terrain::Bars) { PASSES } else { BLOCKS };
    let ends = [from.x, from.y, to.x, to.y].map(|halves| pixels(halves) / 2);
    json!({
        "_id": id(&format!("wall {number}")),
        "c": ends,
        "move": BLOCKS,
        "sight": senses,
        "light": senses,
        "sound": senses,
        "door": door,
        "ds": state,
    })
}
