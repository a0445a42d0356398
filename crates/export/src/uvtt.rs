//! Universal VTT, the format that Dungeondraft writes and most virtual tabletops read.

use std::f64::consts::FRAC_PI_2;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use combat::Terrain;
use dungeon::Floor;
use serde_json::{Value, json};

use crate::png::{Ground, TooIntricate};
use crate::walls::{Line, lines};

/// The picture of a floor, with its walls and doors. The format has no place for monsters, locks or secrets.
pub fn universal_vtt(floor: &Floor) -> Result<Value, TooIntricate> {
    let (bounds, ground, lines) = (floor.map.bounds(), Ground::of(floor)?, lines(&floor.map));
    let walls = lines.iter().filter(|line| line.terrain == Terrain::Rock).map(|line| line.ends().map(point));
    Ok(json!({
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": bounds.width, "y": bounds.height},
            "pixels_per_grid": ground.pixels_a_square,
        },
        "line_of_sight": walls.collect::<Vec<_>>(),
        // Pillars and statues give cover, but hide nobody.
        "objects_line_of_sight": [],
        "portals": lines.iter().filter(|line| line.terrain.is_door()).map(portal).collect::<Vec<_>>(),
        "environment": {"baked_lighting": false, "ambient_light": "ffffffff"},
        "lights": [],
        "image": BASE64_STANDARD.encode(ground.png),
    }))
}

fn portal(door: &Line) -> Value {
    let [from, to] = door.ends();
    json!({
        "position": point([from[0].midpoint(to[0]), from[1].midpoint(to[1])]),
        "bounds": [point(from), point(to)],
        "rotation": if door.from.y == door.to.y { 0.0 } else { FRAC_PI_2 },
        "closed": door.terrain.is_opaque(),
        "freestanding": false,
    })
}

fn point([x, y]: [f32; 2]) -> Value {
    json!({"x": x, "y": y})
}
