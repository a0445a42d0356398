//! Each limit of docs/limits.md, passed by a program whose memory is capped. With `UNDERCROFT_LARGE_FILES=1`, so are
//! those that take tens of megabytes to pass.

use std::fs;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::client::{Server, undercroft_under};
use crate::{PARTY, column, database, size, stocked_folder};

const CAPPED: [&str; 2] = ["prlimit", "--data=536870912"];
const MIB: usize = 1 << 20;
const LESSON: &str = include_str!("../../examples/lessons/weakest-first.toml");

/// Tries to pass limits, and notes each refusal that does not give its limit.
struct Trial {
    server: Server,
    times: Vec<(Duration, String)>,
    faults: Vec<String>,
}

impl Trial {
    /// Nothing that is tried may change the database.
    fn run(tries: impl FnOnce(&mut Self)) {
        let server = Server::start_under(&CAPPED, stocked_folder(), &[]);
        server.host().post("/api/campaigns", json!({ "name": "home", "party": PARTY })).ok();
        let mut trial = Self { server, times: Vec::new(), faults: Vec::new() };
        let database = database(&trial.server.folder);
        let changes = || {
            let tables = ["monsters WHERE NOT built_in", "campaigns", "dungeons", "blueprints", "lessons", "events"];
            tables.map(|table| column::<u32>(&database, &format!("SELECT count(*) FROM {table}")))
        };
        let before = changes();

        tries(&mut trial);

        assert!(trial.faults.is_empty(), "{}", trial.faults.join("\n"));
        assert_eq!(changes(), before);
        trial.times.sort();
        let (median, slowest) = (trial.times[trial.times.len() / 2].0, &trial.times[trial.times.len() - 3..]);
        println!("{} refusals, median {median:.1?}, slowest {slowest:.1?}", trial.times.len());
    }

    fn command(&mut self, line: &str, limit: &str) {
        let mut command = undercroft_under(&CAPPED, &self.server.folder);
        let start = Instant::now();
        let output = command.args(shell_words::split(line).unwrap()).output().unwrap();
        let is_refused = matches!(output.status.code(), Some(1 | 2));
        self.note(start, line, is_refused, &String::from_utf8_lossy(&output.stderr), limit);
    }

    /// The last word of the `line` names the file.
    fn file(&mut self, line: &str, contents: impl ToString, limit: &str) {
        fs::write(self.server.folder.path().join(line.rsplit(' ').next().unwrap()), contents.to_string()).unwrap();
        self.command(line, limit);
    }

    /// A file of zeros, which takes no room on the disk.
    fn hollow_file(&mut self, line: &str, bytes: usize, limit: &str) {
        let file = fs::File::create(self.server.folder.path().join(line.rsplit(' ').next().unwrap())).unwrap();
        file.set_len(bytes as u64).unwrap();
        self.command(line, limit);
    }

    fn request(&mut self, path: &str, body: impl ToString, limit: &str) {
        let (body, start) = (body.to_string(), Instant::now());
        let reply = self.server.host().send(path, "application/json", &body);
        self.note(start, path, (400..500).contains(&reply.status), &reply.text, limit);
    }

    fn order(&mut self, order: Value, limit: &str) {
        self.request("orders", json!({ "id": "a", "revision": 1, "order": order }), limit);
    }

    fn note(&mut self, start: Instant, tried: &str, is_refused: bool, said: &str, limit: &str) {
        let tried = format!("{tried:.60}, for {limit}");
        self.times.push((start.elapsed(), tried.clone()));
        if !is_refused || !said.replace(',', "").contains(limit) {
            self.faults.push(format!("{tried}: {said:.300}"));
        }
    }
}

fn letters(count: usize) -> String {
    "a".repeat(count)
}

fn many(count: usize, each: impl Fn(usize) -> Value) -> Value {
    (0..count).map(each).collect()
}

/// The object with some fields added or replaced.
fn with(mut object: Value, changes: Value) -> Value {
    object.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    object
}

#[test]
fn parties_fights_and_floors() {
    let tags = "beast,celestial,construct,dragon,elemental,fey,fiend,giant,humanoid,monstrosity,ooze,plant,undead";
    Trial::run(|trial| {
        for (line, limit) in [
            ("party show --party '13 fighters 1'", "12"),
            ("party show --party '4000000000 fighters 1'", "too many"),
            ("party show --party 'fighter 21'", "20"),
            ("encounter rate --party home --monsters '65 kobolds'", "64"),
            ("encounter rate --party home --monsters '61 kobolds'", "64"),
            (&format!("encounter build --party home --difficulty easy --tags {tags}"), "12"),
            ("simulate --party home --monsters orc --fights 10000001", "10000000"),
            ("simulate --party home --monsters orc --threads 257", "256"),
            ("play --campaign home --auto --floors 10001", "10000"),
            ("dungeon generate --party home --rooms 31", "30"),
            ("dungeon generate --party home --table '1 orc, 1 rat, 1 bat, 1 cat, 1 imp, 1 ape, 1 elk'", "6"),
            ("dungeon generate --party home --table '20 trolls, 20 ogres'", "150"),
            ("dungeon generate --party home --table '200d100 rats'", "60"),
            (&format!("campaign new {} --party home", letters(81)), "80"),
            (&format!("monster list --ruleset {}", letters(41)), "40"),
        ] {
            trial.command(line, limit);
        }
        let hero = |changes| json!({ "heroes": [with(json!({ "class": "fighter", "level": 1 }), changes)] });
        let profile = |budgets| json!({ "apl": 1, "party_size": 1, "budgets": budgets });
        for (party, limit) in [
            (hero(json!({ "name": letters(61) })), "60"),
            (hero(json!({ "weapons": many(21, |_| json!("dagger")) })), "20"),
            (hero(json!({ "items": many(21, |_| json!("Cloak of Protection")) })), "20"),
            (profile(json!({ "dpr": 501 })), "500"),
            (profile(json!({ "effective_hp": 5_001 })), "5000"),
            (profile(json!({ "primary_ac_avg": 31 })), "30"),
        ] {
            trial.file("party show --party party.json", party, limit);
        }
        trial.hollow_file("party show --party large.json", 4 * MIB + 1, "4 MiB");
        let theme = |number, allies| json!({ "name": format!("t{number}"), "main": "Orc", "weaker": many(allies, |_| json!("Rat")) });
        let generate = "dungeon generate --party home --themes themes.json";
        trial.file(generate, json!({ "themes": many(1_001, |number| theme(number, 1)) }), "1000");
        trial.file(generate, json!({ "themes": [theme(0, 51)] }), "50");
    });
}

#[test]
fn blueprints_and_maps() {
    let chain = |rooms: usize, reach: usize| {
        let room = |id: usize| json!({ "id": id, "exits": Vec::from_iter(id + 1..rooms.min(id + 1 + reach)) });
        json!({ "name": "Large", "rooms": many(rooms, room) })
    };
    let drawn = |rows: Vec<String>, rooms: usize, width: usize| {
        let room = |id| json!({ "id": id, "at": { "x": 1, "y": 1, "width": width, "height": 1 } });
        json!({ "name": "Large", "map": rows, "rooms": many(rooms, room) })
    };
    let corridor =
        |length: usize| vec!["#".repeat(length + 3), format!("#{}<#", ".".repeat(length)), "#".repeat(length + 3)];
    let hub = |id: usize| json!({ "id": id, "exits": if id == 0 { Vec::from_iter(1..52) } else { Vec::new() } });
    let traps = many(5, |_| json!({ "name": "dart plate" }));
    let secret_doors = [corridor(300), vec![format!("#{}#", "S".repeat(301)); 2], vec!["#".repeat(303)]].concat();
    Trial::run(|trial| {
        for (blueprint, limit) in [
            (chain(201, 1), "200"),
            (chain(200, 3), "400"),
            (json!({ "name": "Hub", "rooms": many(52, hub) }), "50"),
            (json!({ "name": "Traps", "rooms": [{ "id": "only", "traps": traps }] }), "4"),
            (drawn(corridor(498), 1, 5), "500"),
            (drawn(corridor(10), 1_001, 5), "1000"),
            (drawn(corridor(200), 1, 101), "100"),
            (drawn(secret_doors, 1, 5), "500"),
        ] {
            trial.file("dungeon enter --campaign home blueprint.json", blueprint, limit);
        }
        trial.hollow_file("dungeon enter --campaign home large.yaml", 4 * MIB + 1, "4 MiB");
        let map = |rects| json!({ "version": "1.2", "title": "Large", "rects": rects, "doors": [], "notes": [] });
        trial.file("import map.json", map(json!([{ "x": 0, "y": 0, "w": 250, "h": 3 }])), "249");
        trial.file("import map.json", map(many(5_001, |_| json!({ "x": 0, "y": 0, "w": 3, "h": 3 }))), "5000");
    });
}

#[test]
fn homebrew_and_imports() {
    let damage = |amount: &str| json!({ "amount": amount, "type": "piercing" });
    let bite =
        json!({ "name": "Bite", "attack": { "bonus": 4, "reach": 5 }, "impacts": [{ "damage": [damage("1d6")] }] });
    let hound = json!({
        "name": "Hound", "size": "medium", "type": "beast", "challenge": "1", "armor_class": 13, "hit_points": 20,
        "speed": { "walk": 40 }, "scores": [15, 14, 14, 4, 12, 6], "actions": [bite],
    });
    let biting = |changes| json!({ "actions": [with(bite.clone(), changes)] });
    let dealing = |damage| biting(json!({ "impacts": [{ "damage": damage }] }));
    let named = |model: &Value, number| with(model.clone(), json!({ "name": format!("Number {number}") }));
    Trial::run(|trial| {
        for (changes, limit) in [
            (json!({ "name": letters(101) }), "100"),
            (json!({ "hit_points": 10_000 }), "9999"),
            (json!({ "armor_class": 41 }), "40"),
            (json!({ "scores": [31, 14, 14, 4, 12, 6] }), "30"),
            (json!({ "skills": { "stealth": 51 } }), "50"),
            (json!({ "speed": { "walk": 301 } }), "300"),
            (json!({ "legendary_actions": 13 }), "12"),
            (json!({ "multiattack": [many(13, |_| json!("Bite"))] }), "12"),
            (json!({ "actions": many(1_001, |number| named(&bite, number)) }), "1000"),
            (json!({ "traits": many(65, |number| named(&json!({ "modifiers": [] }), number)) }), "64"),
            (json!({ "companions": many(97, |number| named(&hound, number)) }), "96"),
            (biting(json!({ "attack": { "bonus": 4, "range": [30, 5_281] } })), "5280"),
            (
                biting(
                    json!({ "attack": null, "target": { "area": { "shape": "cone", "size": 501, "whom": "foes" } } }),
                ),
                "500",
            ),
            (biting(json!({ "impacts": many(17, |_| json!({ "damage": [damage("1")] })) })), "16"),
            (dealing(many(5, |_| damage("1"))), "4"),
            (dealing(json!([damage("201d6")])), "200"),
            (dealing(json!([damage("1d101")])), "100"),
            (dealing(json!([damage("1d4+1d6+1d8+1d10+1d12")])), "4"),
        ] {
            trial.file("import homebrew.json", json!({ "monster": [with(hound.clone(), changes)] }), limit);
        }
        trial.file("import homebrew.json", json!({ "monster": many(1_001, |number| named(&hound, number)) }), "1000");
        trial.file("import large.toml", format!("[[monster]]\nname = \"{}\"", letters(4 * MIB)), "4 MiB");
        trial.hollow_file("import huge.txt", 1 << 40, "128 MiB");
        trial.hollow_file("campaign import huge.json", 1 << 40, "64 MiB");
        trial.file("import deep.json", format!("{{\"a\": {}{}}}", "[".repeat(100_000), "]".repeat(100_000)), "deep");
        let block = |rest: String| {
            format!("Hound\nMedium beast, unaligned\nArmor Class 13\nHit Points 20\nSpeed 40 ft.\n\n{rest}")
        };
        trial.file("import block.txt", block(format!("Keen Nose. {}", "It sniffs. ".repeat(6_000))), "64");
        trial.file("import block.txt", block("Keen Nose. It sniffs the air.\n\n".repeat(101)), "100");
        if size("UNDERCROFT_LARGE_FILES", 0) > 0 {
            large_files(trial);
        }
    });
}

#[test]
fn lessons() {
    let fighter = "{ class = \"fighter\", level = 1 }, ";
    Trial::run(|trial| {
        for (text, larger, limit) in [
            ("Pick your target", letters(81), "80"),
            ("Only one of them is left to swing back.", letters(2_001), "2000"),
            ("recap = [", format!("recap = [{}", "\"More.\", ".repeat(24)), "24"),
            ("heroes = [", format!("heroes = [{}", fighter.repeat(4)), "4"),
            ("...t...", format!("...t{}", ".".repeat(37)), "40"),
            ("...t...", "tttttttttttt".to_owned(), "12"),
        ] {
            trial.file("lesson add lesson.toml", LESSON.replace(text, &larger), limit);
        }
    });
}

#[test]
fn requests() {
    let fight = |fights: u32| json!({ "party": "home", "monsters": "orc", "fights": fights });
    let idea = |changes| with(json!({ "order": "improvise", "hero": 0, "name": "Shout" }), changes);
    let commission = |changes| with(json!({ "job": "blueprint", "prompt": "A cave", "answer": "{}" }), changes);
    Trial::run(|trial| {
        trial.request("orders", letters(65_537), "65536");
        trial.request("/api/author", letters(MIB + 1), "1048576");
        trial.request("/api/blueprints", letters(4 * MIB + 1), "4194304");
        trial.request("newcomers", letters(4 * MIB + 1), "4 MiB");
        trial.request(&format!("/api/{}", letters(2_048)), "", "2048");
        trial.request("undo", json!({ "id": letters(65), "revision": 1 }), "64");
        trial.request("/api/simulate", fight(100_001), "100000");
        trial.request("/api/encounters/rate", fight(10_001), "10000");
        trial.request("/api/learner", json!({ "name": letters(41) }), "40");
        trial.request("/api/author", commission(json!({ "prompt": letters(4_001) })), "4000");
        trial.request("/api/author", commission(json!({ "rooms": 31 })), "30");
        trial.request("/api/author", commission(json!({ "answer": letters(262_145) })), "256");
        let own_model = json!({ "answer": null, "model": "none", "endpoint": trial.server.url, "timeout": 3_601 });
        trial.request("/api/author", commission(own_model), "3600");
        trial.order(json!({ "order": "say", "hero": 0, "text": letters(501) }), "500");
        trial.order(idea(json!({ "name": letters(61) })), "60");
        trial.order(idea(json!({ "targets": many(13, |_| json!(0)) })), "12");
        let item = |_| json!({ "name": "Torch", "type": "loot", "system": {} });
        let sheet = json!({ "name": "Ash", "type": "character", "system": { "attributes": { "hp": {} } }, "items": many(2_001, item) });
        trial.request("newcomers", sheet, "2000");
    });
}

fn large_files(trial: &mut Trial) {
    trial.request("/api/campaigns/import", letters(64 * MIB + 1), "67108864");
    trial.request("/api/imports", letters(192 * MIB + 1), "201326592");
    let rows: String = (0..=100_000).map(|number| format!("Beast {number},10,12,5\n")).collect();
    trial.file("import rows.csv", format!("name,hp,ac,dpr\n{rows}"), "100000");
    trial.file("import rows.json", many(100_001, |_| json!({ "name": "Beast", "hp": 10, "ac": 12 })), "100000");
    trial.file("import blocks.txt", "Beast\nTiny beast\nArmor Class 12\nHit Points 10\n\n".repeat(100_001), "100000");
    trial.file("import record.json", json!([{ "name": letters(16 * MIB), "hp": 10, "ac": 12 }]), "16 MiB");
    trial.file("import lines.txt", "a\n".repeat(5_000_001), "5000000");
}
