//! A whole blueprint, or one of its rooms anew.

use balance::{Difficulty, Role, Slot};
use dungeon::{Blueprint, BlueprintRoom, Feature};
use present::words::{counted, joined};
use serde_json::{Value, json};

use super::{LONGEST_DESCRIPTION, LONGEST_NAME, game};
use crate::answer::decode;
use crate::schema::{list, number, object, or_null, text, word};
use crate::{Brief, Faults, Task, Work, Workshop};

const MOST_GOLD: u32 = 2_000;
const MOST_POTIONS: u8 = 3;

/// A small model follows an example better than a rule.
const EXAMPLE: &str = concat!(
    r#"{"name":"The Old Mine","description":"Diggers broke into something older.","rooms":["#,
    r#"{"id":1,"name":"Shaft","description":"A rope hangs in the dark.","exits":[2],"#,
    r#""encounter_slot":{"difficulty":"easy","tags":["beast"],"roles":[]},"#,
    r#""feature":"rubble","treasure":null,"traps":[]},"#,
    r#"{"id":2,"name":"Store","description":"Sacks rot on the shelves.","exits":[1],"#,
    r#""encounter_slot":null,"feature":"crates","treasure":null,"traps":[]},"#,
    r#"{"id":3,"name":"Den","description":"Fires smoke between the bedrolls.","exits":[2],"#,
    r#""encounter_slot":{"difficulty":"hard","tags":["humanoid"],"roles":["leader"]},"#,
    r#""feature":null,"treasure":{"gold":90,"potions":1},"traps":[]}]}"#,
);

#[derive(Debug)]
pub struct Dungeon<'a> {
    pub prompt: &'a str,
    /// How many it must have. With none, that is left to the prompt and the model.
    pub rooms: Option<usize>,
    pub workshop: Workshop<'a>,
}

/// The room keeps its id, its exits, its place and the game master's notes.
#[derive(Debug)]
pub struct Rewrite<'a> {
    pub prompt: &'a str,
    pub blueprint: Blueprint,
    /// Its index.
    pub room: usize,
    pub workshop: Workshop<'a>,
}

impl Dungeon<'_> {
    pub const MOST_ROOMS: usize = 30;
}

impl Task for Dungeon<'_> {
    fn brief(&self) -> Brief {
        let instructions = format!(
            "You design a dungeon for {}, as JSON. Number its rooms 1, 2, 3 and so on. Room 1 is the \
             entrance. It leads to room 2, and the `exits` of each later room list an earlier one. Unless you are asked otherwise, \
             make 4 to 7 rooms, with fights in about half of them and the hardest last.\n{}\nThe form:\n{EXAMPLE}",
            game(self.workshop.ruleset()),
            rules_of_a_room(&self.workshop)
        );
        let (least, most) = self.rooms.map_or((1, Self::MOST_ROOMS), |rooms| (rooms, rooms));
        let id = || number(1, most as i64);
        let room = room_schema(&self.workshop, Some(id()), Some(list(id(), usize::from(most > 1), 4)));
        let schema = object([
            ("name", text(LONGEST_NAME)),
            ("description", text(LONGEST_DESCRIPTION)),
            ("rooms", list(room, least, most)),
        ]);
        let size = self.rooms.map(|rooms| format!("It has {}. ", counted(rooms, "room"))).unwrap_or_default();
        let request = format!("Design this dungeon: {}\n{size}{}", self.prompt, self.workshop.party_in_words());
        Brief { instructions, request: request.trim_end().to_owned(), schema }
    }

    fn check(&self, answer: Value) -> Result<Work, Faults> {
        let (blueprint, mut faults) = (decode::<Blueprint>(answer)?, Faults::default());
        faults.limit_length("the name", &blueprint.name, 2 * LONGEST_NAME);
        faults.limit_length("the description", &blueprint.description, 2 * LONGEST_DESCRIPTION);
        if blueprint.name.contains(char::is_control) {
            faults.add("the name is not one line of text");
        }
        if blueprint.rooms.len() > Self::MOST_ROOMS {
            faults.add(format!("it has too many rooms (keep it to {})", Self::MOST_ROOMS));
        }
        if let Some(rooms) = self.rooms.filter(|&rooms| rooms != blueprint.rooms.len()) {
            faults.add(format!("it has {} (give it {rooms})", counted(blueprint.rooms.len(), "room")));
        }
        if blueprint.rooms.iter().all(|room| room.encounter_slot.is_none()) {
            faults.add("no room has a fight (give one an `encounter_slot`)");
        }
        blueprint.rooms.iter().for_each(|room| check_bounds(room, &mut faults));
        let blueprint = faults.or(Blueprint { ruleset: self.workshop.ruleset(), ..blueprint })?;
        self.workshop.check(&blueprint).map(|()| Work::Blueprint(blueprint))
    }
}

impl Task for Rewrite<'_> {
    fn brief(&self) -> Brief {
        let Self { prompt, blueprint, room, workshop } = self;
        let instructions = format!(
            "You rewrite one room of a dungeon for {}, as JSON. Keep what you are not asked to change.\n{}",
            game(workshop.ruleset()),
            rules_of_a_room(workshop)
        );
        let request = format!(
            "The dungeon is {}. {}\nIts rooms are: {}.\nThe room is now: {}\nRewrite it: {prompt}\n{}",
            blueprint.name,
            blueprint.description,
            joined(
                blueprint.rooms.iter().map(|own| if own.name.is_empty() { own.id.as_str() } else { &own.name }),
                ", "
            ),
            as_shown(&blueprint.rooms[*room]),
            workshop.party_in_words(),
        );
        Brief { instructions, request: request.trim_end().to_owned(), schema: room_schema(workshop, None, None) }
    }

    fn check(&self, mut answer: Value) -> Result<Work, Faults> {
        let (mut blueprint, mut faults) = (self.blueprint.clone(), Faults::default());
        let room = &mut blueprint.rooms[self.room];
        answer["id"] = json!(room.id);
        let BlueprintRoom { name, description, encounter_slot, feature, treasure, traps, .. } = decode(answer)?;
        if description.trim().is_empty() {
            faults.add("the room has no `description`");
        }
        let old = room.clone();
        *room = BlueprintRoom { name, description, encounter_slot, feature, treasure, traps, ..old.clone() };
        check_bounds(room, &mut faults);
        keep_what_a_model_cannot_say(room, old);
        self.workshop.check_room(room, &mut faults);
        faults.or(())?;
        self.workshop.check_map(&blueprint).map(|()| Work::Blueprint(blueprint))
    }
}

/// A fight that stays keeps the game master's choice of monsters, and a trap that stays keeps its severity and its fellows.
fn keep_what_a_model_cannot_say(room: &mut BlueprintRoom, old: BlueprintRoom) {
    if let Some((new, old)) = room.encounter_slot.as_mut().zip(old.encounter_slot) {
        *new = Slot { difficulty: new.difficulty, tags: std::mem::take(&mut new.tags), roles: new.roles, ..old };
    }
    if matches!(&room.traps[..], [new] if old.traps.iter().any(|trap| trap.name.eq_ignore_ascii_case(&new.name))) {
        room.traps = old.traps;
    }
}

fn rules_of_a_room(workshop: &Workshop<'_>) -> String {
    format!(
        "A room's `description` is one or two sentences that are read to the players, and gives away no trap or \
         monster. A fight is an `encounter_slot`, and a program chooses its monsters, so never name them.\n\
         `difficulty`: {}.\n`tags`, usually one, which all of the monsters have: {}.\n`roles`, usually none: {}.\n\
         `feature`, or null: {}.\n`traps`, seldom, each with a `name`: {}.\n\
         `treasure`, or null: up to {MOST_GOLD} `gold` and {MOST_POTIONS} `potions`.",
        joined(Difficulty::ALL, ", "),
        workshop.tags().join(", "),
        joined(Role::ALL, ", "),
        joined(Feature::ALL, ", "),
        joined(Workshop::traps(), ", "),
    )
}

/// A part of a blueprint file's own.
fn room_schema(workshop: &Workshop<'_>, id: Option<Value>, exits: Option<Value>) -> Value {
    let slot = object([
        ("difficulty", word(Difficulty::ALL)),
        ("tags", list(word(workshop.tags()), 1, 2)),
        ("roles", list(word(Role::ALL), 0, 3)),
    ]);
    let treasure = object([("gold", number(0, MOST_GOLD.into())), ("potions", number(0, MOST_POTIONS.into()))]);
    object([
        ("id", id),
        ("name", Some(text(LONGEST_NAME))),
        ("description", Some(text(LONGEST_DESCRIPTION))),
        ("exits", exits),
        ("encounter_slot", Some(or_null(slot))),
        ("feature", Some(or_null(word(Feature::ALL)))),
        ("treasure", Some(or_null(treasure))),
        ("traps", Some(list(object([("name", word(Workshop::traps()))]), 0, 1))),
    ])
}

/// The fields that a model may change.
fn as_shown(room: &BlueprintRoom) -> Value {
    let BlueprintRoom { name, description, encounter_slot, feature, treasure, traps, .. } = room;
    let slot =
        encounter_slot.as_ref().map(|it| json!({ "difficulty": it.difficulty, "tags": it.tags, "roles": it.roles }));
    json!({
        "name": name, "description": description, "encounter_slot": slot,
        "feature": feature, "treasure": treasure, "traps": traps,
    })
}

fn check_bounds(room: &BlueprintRoom, faults: &mut Faults) {
    let id = &room.id;
    faults.limit_length(format!("the name of room `{id}`"), &room.name, 2 * LONGEST_NAME);
    faults.limit_length(format!("the description of room `{id}`"), &room.description, 2 * LONGEST_DESCRIPTION);
    if room.encounter_slot.as_ref().is_some_and(|slot| !slot.pinned.is_empty()) {
        faults.add(format!("room `{id}` chooses its own monsters (give it `tags` in place of `pinned`)"));
    }
    if room.treasure.gold > MOST_GOLD || room.treasure.potions > MOST_POTIONS {
        faults.add(format!("room `{id}` is too rich (keep it to {MOST_GOLD} gold and {MOST_POTIONS} potions)"));
    }
}
