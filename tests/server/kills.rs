//! The program killed at random moments. `UNDERCROFT_KILLS` says how often.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use rules::{Dice, Stream};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{Person, Server, fresh_id, undercroft};
use crate::{assert_sound, column, database, run_in, size, stocked_folder};

/// After this many kills the database is begun afresh, so that checking it stays quick.
const KILLS_OF_ONE_DATABASE: usize = 18;
const MONSTERS_IN_A_FILE: u32 = 50;
/// The autopilot's play is killed within this long of its first event.
const SPELL_OF_PLAY: Duration = Duration::from_millis(150);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Play,
    Import,
    Instantiation,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Door {
    CommandLine,
    Server,
}

/// Something that was asked for. It must be there whole if it was acknowledged, and otherwise whole or not at all.
#[derive(Debug)]
struct Deed {
    /// The tables and the condition that find its rows.
    rows: String,
    whole: u32,
    acknowledged: bool,
}

#[derive(Debug, Default)]
struct Tally {
    kills: u32,
    acknowledged: u32,
    /// Of those that a kill cut short.
    saved: u32,
    not_saved: u32,
}

#[test]
fn whatever_was_acknowledged_before_a_kill_is_there_and_the_database_is_sound() {
    let template = stocked_folder();
    run_in(&template, &["campaign", "new", "home", "--party", "fighter 5, cleric 5", "--method", "budget"]);
    let ways = [Door::CommandLine, Door::Server]
        .map(|door| [Job::Play, Job::Import, Job::Instantiation].map(|job| (door, job)));
    let kills: Vec<_> = ways.as_flattened().iter().cycle().take(size("UNDERCROFT_KILLS", 6) as usize).collect();
    let (dice, mut tallies) = (&mut Dice::seeded(1, Stream::Layout, 0), BTreeMap::<_, Tally>::new());

    for kills in kills.chunks(KILLS_OF_ONE_DATABASE) {
        let (mut folder, mut earlier) = (copy_of(&template), Vec::<Deed>::new());
        for &&(door, job) in kills {
            let deeds;
            (folder, deeds) = match (door, job) {
                (Door::CommandLine, Job::Play) => kill_the_autopilot(folder, dice),
                (Door::CommandLine, _) => kill_a_command(job, folder, dice),
                (Door::Server, _) => kill_the_server(job, folder, dice),
            };
            // A copy is looked at, so that recovering the database itself is left to the program.
            let copy = copy_of(&folder);
            let database = database(&copy);
            assert_sound(&database);
            let is_there = |deed: &Deed| {
                let found = column::<u32>(&database, &format!("SELECT count(*) FROM {}", deed.rows))[0];
                assert!(found == deed.whole || (found == 0 && !deed.acknowledged), "{found} rows of {deed:?}");
                found > 0
            };
            assert!(earlier.iter().all(is_there));
            let tally = tallies.entry((door, job)).or_default();
            tally.kills += 1;
            for deed in deeds {
                match (deed.acknowledged, is_there(&deed)) {
                    (true, _) => tally.acknowledged += 1,
                    (false, true) => tally.saved += 1,
                    (false, false) => tally.not_saved += 1,
                }
                earlier.extend(deed.acknowledged.then_some(deed));
            }
        }
        run_in(&folder, &["campaign", "show", "home"]);
    }
    tallies.iter().for_each(|(way, tally)| println!("{way:?}: {tally:?}"));
}

/// Each event that it printed has been acknowledged.
fn kill_the_autopilot(folder: TempDir, dice: &mut Dice) -> (TempDir, Vec<Deed>) {
    let before = column::<u32>(&database(&copy_of(&folder)), "SELECT coalesce(max(id), 0) FROM events")[0];
    let mut command = undercroft(&folder);
    command.args(["play", "--campaign", "home", "--auto", "--json", "--floors", "100", "--table", "1d3 goblins"]);
    let seed = dice.below(1_000_000).to_string();
    let mut process = command.args(["--seed", &seed]).stdout(Stdio::piped()).spawn().unwrap();
    let mut out = BufReader::new(process.stdout.take().unwrap());
    assert!(!out.fill_buf().unwrap().is_empty());
    let reader = thread::spawn(|| io::read_to_string(out).unwrap());

    thread::sleep(moment_within(SPELL_OF_PLAY, dice));
    process.kill().unwrap();
    assert!(!process.wait().unwrap().success());

    let printed = reader.join().unwrap();
    let deed = |(line, id): (&str, u32)| {
        let rows = format!("events WHERE id = {id} AND event = '{}'", line.trim_end().replace('\'', "''"));
        Deed { rows, whole: 1, acknowledged: true }
    };
    (folder, printed.split_inclusive('\n').filter(|line| line.ends_with('\n')).zip(before + 1..).map(deed).collect())
}

/// One command is left to finish. Those after it are killed within the time that it took, until one dies of it.
fn kill_a_command(job: Job, folder: TempDir, dice: &mut Dice) -> (TempDir, Vec<Deed>) {
    let (mut deeds, mut took) = (Vec::new(), None);
    loop {
        let (name, mut command) = (fresh_name(), undercroft(&folder));
        let deed = if job == Job::Import {
            fs::write(folder.path().join("monsters.csv"), monsters(&name)).unwrap();
            command.args(["import", "monsters.csv"]);
            Deed::import(&name)
        } else {
            fs::write(folder.path().join("blueprint.json"), blueprint(&name).to_string()).unwrap();
            command.args(["dungeon", "enter", "blueprint.json", "--campaign", "home"]);
            Deed::instantiation(&name)
        };
        let start = Instant::now();
        let mut process = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        if let Some(took) = took {
            thread::sleep(moment_within(took, dice));
            process.kill().unwrap();
        }
        let output = process.wait_with_output().unwrap();
        assert!(output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
        deeds.push(Deed { acknowledged: output.status.success(), ..deed });
        if !output.status.success() {
            return (folder, deeds);
        }
        took = Some(start.elapsed());
    }
}

/// Requests follow each other with no pause. The kill comes after the first job, and within the time that it took.
fn kill_the_server(job: Job, folder: TempDir, dice: &mut Dice) -> (TempDir, Vec<Deed>) {
    let server = Server::start(folder, &[]);
    let (host, (done, first_done)) = (server.host(), mpsc::channel());
    let (mut revision, start) = (host.sight()["revision"].clone(), Instant::now());
    let asking = thread::spawn(move || {
        let mut deeds = Vec::new();
        while ask_for(job, &host, &mut revision, &mut deeds).is_some() {
            _ = done.send(start.elapsed());
        }
        deeds
    });
    thread::sleep(moment_within(first_done.recv().unwrap(), dice));
    (server.kill(), asking.join().unwrap())
}

/// `None` once the server has gone.
fn ask_for(job: Job, host: &Person, revision: &mut Value, deeds: &mut Vec<Deed>) -> Option<()> {
    let name = fresh_name();
    let mut ask = |path: &str, body: Value, deed: Deed| {
        let reply = host.try_post(path, body);
        deeds.push(Deed { acknowledged: reply.is_some(), ..deed });
        Some(reply?.ok())
    };
    match job {
        Job::Play => {
            for order in [json!({ "order": "auto" }), json!({ "order": "say", "hero": 0, "text": name })] {
                let deed = match order.get("text") {
                    Some(_) => Deed::of(format!("events WHERE event LIKE '%\"{name}\"%'"), 1),
                    None => Deed::of(format!("games WHERE revision > {revision}"), 1),
                };
                let request = json!({ "id": fresh_id(), "revision": revision, "order": order });
                *revision = ask("orders", request, deed)?["revision"].take();
            }
        }
        Job::Import => {
            let files = json!({ "files": [{ "name": "monsters.csv", "text": monsters(&name) }] });
            ask("/api/imports", files, Deed::import(&name))?;
        }
        Job::Instantiation => {
            let deed = Deed::of(format!("blueprints WHERE name = '{name}'"), 1);
            let id = &ask("/api/blueprints", json!({ "blueprint": blueprint(&name) }), deed)?["id"];
            ask(&format!("/api/blueprints/{id}/lock"), json!({ "campaign": 1 }), Deed::instantiation(&name))?;
        }
    }
    Some(())
}

impl Deed {
    const fn of(rows: String, whole: u32) -> Self {
        Self { rows, whole, acknowledged: false }
    }

    fn import(name: &str) -> Self {
        Self::of(format!("monsters WHERE name LIKE '{name} %'"), MONSTERS_IN_A_FILE)
    }

    /// A dungeon with none of its markers would count as one row.
    fn instantiation(name: &str) -> Self {
        Self::of(format!("dungeons LEFT JOIN markers ON dungeon_id = dungeons.id WHERE dungeons.name = '{name}'"), 3)
    }
}

fn fresh_name() -> String {
    format!("Batch {}", fresh_id())
}

fn monsters(name: &str) -> String {
    (1..=MONSTERS_IN_A_FILE)
        .fold("name,hp,ac,dpr".to_owned(), |rows, hp| format!("{rows}\n{name} Beast {hp},{hp},12,5"))
}

fn blueprint(name: &str) -> Value {
    json!({ "name": name, "rooms": [
        { "id": "door", "exits": ["hall"] },
        { "id": "hall", "exits": ["lair"] },
        { "id": "lair", "encounter_slot": { "difficulty": "easy", "pinned": ["ogre"], "exact": true } },
    ] })
}

fn moment_within(span: Duration, dice: &mut Dice) -> Duration {
    span * dice.below(1_000) as u32 / 1_000
}

fn copy_of(folder: &TempDir) -> TempDir {
    let copy = TempDir::new().unwrap();
    for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}
