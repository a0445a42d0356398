//! Five tables of six guests who retry and reconnect, while the host plays a heavy forecast for a part of the time.
//! `UNDERCROFT_SOAK_SECONDS` says for how long.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::time::{Duration, Instant};
use std::{fs, thread};

use rules::{Dice, Stream};
use serde_json::{Value, json};

use crate::client::{Person, Server, fresh_id};
use crate::secrets::{BLUEPRINT, UNSEEN};
use crate::{assert_sound, column, database, size};

const TABLES: u32 = 5;
const PARTY: &str = "fighter 3, paladin 3, cleric 3, rogue 3, ranger 3, wizard 3";
const HEROES: usize = 6;
/// A player looks at the table again after up to this many milliseconds.
const LONGEST_PAUSE: usize = 2_000;
const LAST_WORDS: &str = "Good night.";
/// Words of the game master's view alone.
const BACKSTAGE: [&str; 2] = ["\"desk\":", "set hp"];

/// A request that was carried out.
struct Move {
    /// The revision that it led to.
    revision: u64,
    remark: Option<String>,
    sent: Instant,
    /// Until its answer, unless it was sent more than once or went down to a new floor.
    took: Option<Duration>,
}

/// A request that would take minutes.
pub struct HeavyForecast(TcpStream);

struct Guest {
    browser: Person,
    table: u32,
    hero: usize,
}

#[test]
fn nothing_is_lost_doubled_or_leaked_at_five_busy_tables() {
    let server = Server::empty(&["--lan"]);
    let guests: Vec<Guest> = (1..=TABLES).flat_map(|table| seat_a_table(&server, table)).collect();
    let hosts: Vec<Person> = (1..=TABLES).map(|table| server.host().at_table(table)).collect();
    let revision = |host: &Person| host.sight()["revision"].as_u64().unwrap();
    let first_revisions: Vec<u64> = hosts.iter().map(revision).collect();
    let (start, length) = (Instant::now(), Duration::from_secs(size("UNDERCROFT_SOAK_SECONDS", 4).into()));

    let (moves, logs, forecast) = thread::scope(|scope| {
        for host in &hosts {
            scope.spawn(|| keep_the_game_masters_view_open(host));
        }
        let pages: Vec<_> = guests.iter().map(|guest| scope.spawn(|| guest.follow_the_table())).collect();
        let players: Vec<_> = guests.iter().map(|guest| scope.spawn(|| guest.play_until(start + length))).collect();
        let mut forecast = start..start;
        for tenth in 1..=10 {
            let heavy = (tenth == 6).then(|| (Instant::now(), HeavyForecast::ask(&hosts[0])));
            thread::sleep((start + length * tenth / 10).saturating_duration_since(Instant::now()));
            if let Some((since, heavy)) = heavy {
                forecast = since..Instant::now();
                heavy.call_off(&hosts[0]);
            }
            println!("{:>4} s: {}", start.elapsed().as_secs(), footprint(&server));
        }
        let moves: Vec<_> = players.into_iter().map(|player| player.join()).collect();
        hosts.iter().for_each(|host| _ = host.say(0, LAST_WORDS).ok());
        let logs: Vec<_> = pages.into_iter().map(|page| page.join().unwrap()).collect();
        (moves.into_iter().map(Result::unwrap).collect::<Vec<_>>(), logs, forecast)
    });

    let database = database(&server.folder);
    for (index, (host, moves)) in hosts.iter().zip(moves.chunks(HEROES)).enumerate() {
        // Every revision but that of the last words is the answer to exactly one request.
        let mut revisions: Vec<u64> = moves.iter().flatten().map(|own| own.revision).collect();
        revisions.sort_unstable();
        assert_eq!(revisions, Vec::from_iter(first_revisions[index] + 1..revision(host)));

        let mut remarks: Vec<&str> = moves.iter().flatten().filter_map(|own| own.remark.as_deref()).collect();
        remarks.push(LAST_WORDS);
        remarks.sort_unstable();
        let said = format!("campaign_id = {} AND event ->> 'event' = 'said'", index + 1);
        assert_eq!(
            column::<String>(&database, &format!("SELECT event ->> 'text' FROM events WHERE {said} ORDER BY 1")),
            remarks
        );

        let whole = host.follow(&format!("/play/{}/stream", index + 1)).next()["log"].take();
        assert!(logs[index * HEROES..][..HEROES].iter().all(|(log, _)| log.ends_with(whole.as_str().unwrap())));
    }
    assert_sound(&database);

    let moves: Vec<&Move> = moves.iter().flatten().collect();
    let connections: u32 = logs.iter().map(|(_, connections)| connections).sum();
    println!("{} moves, and {connections} connections of a stream", moves.len());
    for (when, is_during) in [("without", false), ("during", true)] {
        let timed = moves.iter().filter(|own| forecast.contains(&own.sent) == is_during).filter_map(|own| own.took);
        println!("{when} the forecast: {}", spread(timed.collect()));
    }
}

/// For the first, the host has prepared a dungeon to which the party never goes.
fn seat_a_table(server: &Server, table: u32) -> Vec<Guest> {
    let (host, name) = (server.host().at_table(table), format!("table {table}"));
    host.post("/api/campaigns", json!({ "name": name, "party": PARTY, "seed": table })).ok();
    if table == 1 {
        fs::write(server.folder.path().join("stair.json"), BLUEPRINT).unwrap();
        server.run(&["dungeon", "enter", "stair.json", "--campaign", &name, "--method", "budget"]);
    }
    host.order(descent()).ok();
    let invite = host.page(&format!("/play/{table}/invite"));
    let seat = |hero| {
        let browser = host.joining(&invite);
        browser.claim(hero, true).ok();
        Guest { browser, table, hero }
    };
    (0..HEROES).map(seat).collect()
}

fn descent() -> Value {
    json!({ "order": "go_down", "table": "1d4+1 goblins" })
}

fn keep_the_game_masters_view_open(host: &Person) {
    loop {
        // Each connection is brief, so that none outlasts the client's patience.
        let mut stream = host.follow("events?view=game_master");
        for _ in 0..20 {
            assert!(stream.next_text().unwrap().1.contains(BACKSTAGE[0]));
            if host.get("log").text.contains(LAST_WORDS) {
                return;
            }
        }
    }
}

impl HeavyForecast {
    pub fn ask(host: &Person) -> Self {
        let party = "2 fighters 20, 2 clerics 20, 2 rogues 20, 2 wizards 20";
        Self(
            host.post_and_hold("/api/simulate", &json!({ "party": party, "monsters": "40 trolls", "fights": 100_000 })),
        )
    }

    /// It must not have ended by itself, and must then keep no other forecast waiting.
    pub fn call_off(self, host: &Person) {
        self.0.set_nonblocking(true).unwrap();
        assert_eq!(self.0.peek(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
        drop(self);
        host.post("/api/simulate", json!({ "party": "fighter 1", "monsters": "kobold", "fights": 100 })).ok();
    }
}

impl Guest {
    fn dice(&self, purpose: Stream) -> Dice {
        Dice::seeded(self.table.into(), purpose, self.hero as u64)
    }

    fn play_until(&self, end: Instant) -> Vec<Move> {
        let (dice, mut moves) = (&mut self.dice(Stream::Combat), Vec::new());
        while Instant::now() < end {
            thread::sleep(Duration::from_millis(dice.below(LONGEST_PAUSE) as u64));
            let sight = self.browser.sight();
            self.assert_no_leak(&sight.to_string());
            assert_eq!(sight["seats"][self.hero], "mine");
            let (screen, id) = (&sight["screen"], fresh_id());
            let may_lead = screen["deciding"] == self.hero || (screen["deciding"].is_null() && dice.roll(3) == 1);
            let (path, order) = match dice.roll(10) {
                1 => ("orders", Some(json!({ "order": "say", "hero": self.hero, "text": remark(self.table) + &id }))),
                2 if sight["may_undo"] == true => ("undo", None),
                _ if !may_lead => continue,
                _ if screen["phase"] == "town" => ("orders", Some(descent())),
                _ => ("orders", Some(json!({ "order": "auto" }))),
            };
            let mut request = json!({ "id": id, "revision": sight["revision"] });
            order.into_iter().for_each(|order| request["order"] = order);
            moves.extend(self.send(path, &request, dice));
        }
        moves
    }

    /// Over a bad connection: the first try may be cut off, and one that was answered may be sent again.
    fn send(&self, path: &str, request: &Value, dice: &mut Dice) -> Option<Move> {
        let is_cut_off = dice.roll(4) == 1;
        if is_cut_off {
            let _connection = self.browser.post_and_hold(path, request);
            thread::sleep(Duration::from_micros(dice.below(3_000) as u64));
        }
        let sent = Instant::now();
        let reply = self.browser.post(path, request.clone());
        let took = Some(sent.elapsed()).filter(|_| !is_cut_off && !reply.text.contains("The party enters"));
        self.assert_no_leak(&reply.text);
        // Someone else moved first, or the autopilot's next step is another player's to take.
        if matches!(reply.status, 403 | 409) {
            return None;
        }
        let answer = reply.ok();
        if dice.roll(4) == 1 {
            assert_eq!(self.browser.post(path, request.clone()).ok(), answer);
        }
        let remark = request["order"]["text"].as_str().map(str::to_owned);
        Some(Move { revision: answer["revision"].as_u64().unwrap(), remark, sent, took })
    }

    /// The log as the page has it at the end, and how often it connected.
    fn follow_the_table(&self) -> (String, u32) {
        let (mut dice, mut log, mut revision) = (self.dice(Stream::Layout), String::new(), 0);
        for connections in 1.. {
            let mut stream = self.browser.follow(&format!("/play/{}/stream", self.table));
            for _ in 0..=dice.roll(30) {
                let update = stream.next();
                self.assert_no_leak(&update.to_string());
                assert!(std::mem::replace(&mut revision, update["revision"].as_u64().unwrap()) <= revision);
                if update["reset_log"] == true {
                    log.clear();
                }
                log += update["log"].as_str().unwrap();
                if log.contains(LAST_WORDS) {
                    return (log, connections);
                }
            }
        }
        unreachable!()
    }

    #[track_caller]
    fn assert_no_leak(&self, received: &str) {
        let received = received.to_lowercase();
        let remarks = (1..=TABLES).filter(|&table| table != self.table).map(remark);
        // Any table may come upon that trap on its own random floor.
        let unseen = UNSEEN.into_iter().filter(|&word| word != "flame jet");
        for secret in unseen.chain(BACKSTAGE).chain(["the long stair"]).map(String::from).chain(remarks) {
            assert!(!received.contains(&secret), "table {} was told of {secret}", self.table);
        }
    }
}

fn remark(table: u32) -> String {
    format!("overheard at table {table}: ")
}

/// The server's resident memory, threads and open files, where the system tells of them.
fn footprint(server: &Server) -> String {
    let process = format!("/proc/{}", server.process.id());
    let status = fs::read_to_string(format!("{process}/status")).unwrap_or_default();
    let figures = status.lines().filter(|line| line.starts_with("VmRSS") || line.starts_with("Threads"));
    let files = fs::read_dir(format!("{process}/fd")).map_or(0, Iterator::count);
    format!("{} Files: {files}", figures.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" "))
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let [median, high, worst] = [50, 95, 100]
        .map(|percent| times.get(times.len().saturating_sub(1) * percent / 100).copied().unwrap_or_default());
    format!("{} orders, median {median:.1?}, 95th percentile {high:.1?}, worst {worst:.1?}", times.len())
}
