//! Runs the examples of `--help`, and the manual's listings of shell commands and SQL.
//!
//! Each starts from a copy of one folder, which has the campaign `home` and the files that the examples name. No model
//! is asked: `author` prints its prompt. `serve --lan` would listen beyond loopback, so it is only parsed. `curl` and
//! `sqlite3` need not be installed: the same request or statement is sent from here.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::LazyLock;

use assert_cmd::assert::OutputAssertExt;
use serde_json::Value;

use crate::exports::CELL;
use crate::pages::{PROJECT, Page};
use crate::table::{CRYPT, Table};

/// The name that an example gives a file, and where it is in the project.
const FILES: &[(&str, &str)] = &[
    ("monsters.txt", "crates/formats/tests/import/hound/2014.txt"),
    ("mirel.json", "crates/formats/tests/import/mirel/beyond.json"),
    ("weakest-first.toml", "examples/lessons/weakest-first.toml"),
    ("cinder-hound.toml", "examples/homebrew/cinder-hound.toml"),
];

const MCP_GREETING: &str = concat!(
    r#"{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18", "#,
    r#""capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}}"#,
    "\n",
    r#"{"jsonrpc": "2.0", "method": "notifications/initialized"}"#,
    "\n"
);

/// The name and the contents of each file in the folder.
static FOLDER: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let (table, formats) = (Table::new(), Page::read(Path::new(PROJECT).join("docs/formats.md")));
    let listing = |language, with| formats.listings(language).into_iter().find(|text| text.contains(with)).unwrap();
    for (name, source) in FILES {
        fs::copy(Path::new(PROJECT).join(source), table.path(name)).unwrap();
    }
    table.write("party.yaml", listing("yaml", "heroes:"));
    table.write("chapel.yaml", listing("yaml", "The Flooded Chapel"));
    table.write("guardroom.yaml", listing("yaml", "The Guardroom"));
    table.write("mire.csv", listing("csv", "Mire Lurker"));
    table.write("mire-party.json", listing("json", "Mire Quest"));
    table.write("tomb.json", CELL);
    table.write("reply.txt", CRYPT);
    table.run("campaign new home --party 'fighter 3, cleric 3, rogue 3'");
    table.run("dungeon enter 'old toll house' --campaign home --seed 1");
    table.run("campaign export home --out home.json");
    table.run("import cinder-hound.toml reply.txt");
    table.run("lesson add weakest-first.toml");
    let files = fs::read_dir(table.path("")).unwrap().map(Result::unwrap).filter(|file| file.path().is_file());
    files.map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap())).collect()
});

/// Someone who types a listing, line by line.
struct Reader {
    table: Table,
    /// The process and its address.
    server: Option<(Child, String)>,
    /// The last that the server gave.
    answer: Value,
}

impl Reader {
    fn new() -> Self {
        let table = Table::new();
        FOLDER.iter().for_each(|(name, contents)| fs::write(table.path(name), contents).unwrap());
        Self { table, server: None, answer: Value::Null }
    }

    fn follow(&mut self, line: &str) {
        let words = shell_words::split(line).expect(line);
        match &words.iter().map(String::as_str).take_while(|&word| word != ">").collect::<Vec<_>>()[..] {
            ["undercroft", arguments @ ..] => self.undercroft(arguments, line),
            ["curl", url] => self.curl(url, None),
            ["curl", url, "--json", body] => self.curl(url, Some(body)),
            ["sqlite3", "undercroft.db", sql] => self.table.database().execute_batch(sql).expect(line),
            ["curl" | "sqlite3", ..] => panic!("this test cannot follow `{line}`"),
            _ => {}
        }
    }

    fn undercroft(&mut self, arguments: &[&str], line: &str) {
        let mut command = self.table.command("");
        command.args(arguments);
        match arguments {
            ["serve", ..] if arguments.contains(&"--lan") => command.arg("--help"),
            [] | ["serve", ..] => return drop(self.serve(arguments.get(1..).unwrap_or_default())),
            ["author", ..] if !arguments.iter().any(|word| ["--answer", "--print-prompt"].contains(word)) => {
                command.arg("--print-prompt")
            }
            _ if !arguments.contains(&"--seed") => command.args(["--seed", "1"]),
            _ => &mut command,
        };
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let input = if arguments[0] == "mcp" { MCP_GREETING } else { "" };
        process.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        process.wait_with_output().unwrap().assert().append_context("example", line.to_owned()).success();
    }

    /// Gives the address of its server, which is started on a free port if there is none.
    fn serve(&mut self, flags: &[&str]) -> String {
        let start = || {
            let mut command = self.table.command("serve --json");
            command.args(flags).stdout(Stdio::piped());
            for (flag, words) in [("--no-open", &["--no-open"][..]), ("--port", &["--port", "0"])] {
                command.args(if flags.contains(&flag) { &[] } else { words });
            }
            let mut process = command.spawn().unwrap();
            let announced = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
            let url = serde_json::from_str::<Value>(&announced).unwrap()["url"].as_str().unwrap().to_owned();
            (process, url)
        };
        self.server.get_or_insert_with(start).1.clone()
    }

    /// The server has no campaigns at first. A request's `revision` is copied from the last answer, as a reader would.
    fn curl(&mut self, url: &str, body: Option<&str>) {
        let route = url.strip_prefix("$api").expect(url);
        let url = format!("{}/api{route}", self.serve(&["--data", "empty", "--seed", "1"]).trim_end_matches('/'));
        let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
        let answer = match body.map(|body| serde_json::from_str::<Value>(body).expect(body)) {
            Some(mut body) => {
                if let Some(revision) = body.get_mut("revision") {
                    *revision = self.answer["revision"].take();
                }
                agent.post(&url).content_type("application/json").send(body.to_string())
            }
            None => agent.get(&url).call(),
        };
        self.answer = serde_json::from_reader(answer.expect(route).into_body().into_reader()).unwrap_or_default();
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        if let Some((process, _)) = &mut self.server {
            _ = process.kill().and_then(|()| process.wait());
        }
    }
}

/// The lines under a heading of some help.
fn section<'a>(help: &'a str, heading: &str) -> Vec<&'a str> {
    let lines = help.lines().skip_while(|line| *line != heading).skip(1);
    lines.take_while(|line| !line.is_empty()).map(str::trim).collect()
}

/// The help of a command and of all those under it, each with the words that name it.
fn helps(command: &str) -> Vec<(String, String)> {
    let help = Table::new().run(&format!("{command} --help"));
    let names = section(&help, "Commands:").into_iter().filter_map(|line| line.split(' ').next());
    let members = names.filter(|&name| name != "help").flat_map(|name| helps(format!("{command} {name}").trim()));
    members.chain([(command.to_owned(), help.clone())]).collect()
}

#[test]
fn every_command_has_examples_and_they_run() {
    let (helps, mut examples) = (helps(""), BTreeSet::new());
    for (command, help) in &helps {
        let own = section(help, "Examples:");
        assert!(!own.is_empty() && own.iter().all(|line| line.starts_with(&format!("undercroft {command}"))), "{help}");
        examples.extend(own);
    }
    assert!(examples.iter().any(|line| line.starts_with("undercroft dungeon reroll")));
    examples.iter().for_each(|line| Reader::new().follow(line));
}

#[test]
fn every_argument_is_explained_and_every_command_is_in_the_manual() {
    let manual = Page::read(Path::new(PROJECT).join("docs/commands.md")).code();
    for (command, help) in helps("") {
        let arguments = [section(&help, "Arguments:"), section(&help, "Options:")].concat();
        assert!(arguments.iter().all(|line| line.contains("  ")), "{help}");
        assert!(manual.iter().any(|code| code.starts_with(&command)), "`{command}` is not in docs/commands.md");
    }
}

#[test]
fn every_flag_that_the_manual_gives_a_command_is_one_of_its_own() {
    let code: Vec<String> = Page::all().iter().flat_map(Page::code).collect();
    for (command, help) in helps("").into_iter().filter(|(_, help)| section(help, "Commands:").is_empty()) {
        for usage in
            code.iter().filter(|code| code.trim_start_matches("undercroft ").starts_with(&format!("{command} ")))
        {
            let words =
                usage.split(" #").next().unwrap().split(|letter: char| !letter.is_alphanumeric() && letter != '-');
            for flag in words.filter(|word| word.starts_with("--")) {
                assert!(help.contains(&format!("{flag} ")), "`{usage}` has `{flag}`");
            }
        }
    }
}

#[test]
fn the_manuals_listings_run() {
    let pages = Page::all();
    let mut listings: Vec<_> = pages.iter().flat_map(|page| page.listings("sh")).collect();
    listings.retain(|listing| ["undercroft ", "curl ", "sqlite3 "].iter().any(|program| listing.contains(program)));
    let queries: Vec<_> = pages.iter().flat_map(|page| page.listings("sql")).collect();
    assert!(!listings.is_empty() && !queries.is_empty());

    for listing in listings {
        let mut reader = Reader::new();
        listing.lines().for_each(|line| reader.follow(line));
    }
    for query in queries {
        Reader::new().table.database().execute_batch(query).expect(query);
    }
}
