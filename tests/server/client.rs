//! The real program serving a data folder of its own, and the people who talk to it. They connect to loopback only.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;
use std::{env, mem, path};

use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::http::{HeaderMap, Request, Response};
use ureq::{Agent, Body, BodyReader};

/// A test that would hang fails after this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server {
    pub process: Child,
    pub folder: TempDir,
    /// With no slash at the end.
    pub url: String,
    /// The one that is printed at the start, with `--lan`.
    pub invitation: Option<String>,
}

/// One browser. Its paths that do not start with a slash are those of its table's API.
#[derive(Clone)]
pub struct Person {
    agent: Agent,
    url: String,
    table: u32,
    headers: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

pub struct Stream(BufReader<BodyReader<'static>>);

pub fn undercroft(folder: &TempDir) -> Command {
    undercroft_under(&[], folder)
}

/// The program in `UNDERCROFT_PROGRAM`, or else the one that was just built, started by a `wrapper` that execs it.
pub fn undercroft_under(wrapper: &[&str], folder: &TempDir) -> Command {
    let program = env::var_os("UNDERCROFT_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_undercroft").into());
    let program = path::absolute(program).unwrap();
    let mut words = wrapper.iter().map(OsStr::new).chain([program.as_os_str()]);
    let mut command = Command::new(words.next().unwrap());
    command.args(words).current_dir(folder).env("UNDERCROFT_DATA", folder.path());
    command
}

impl Server {
    pub fn start(folder: TempDir, flags: &[&str]) -> Self {
        Self::start_under(&[], folder, flags)
    }

    pub fn start_under(wrapper: &[&str], folder: TempDir, flags: &[&str]) -> Self {
        let mut command = undercroft_under(wrapper, &folder);
        command.args(["serve", "--no-open", "--port", "0", "--json"]).args(flags);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let printed: Value = serde_json::from_str(&line).unwrap();
        let url = printed["url"].as_str().unwrap().trim_end_matches('/').to_owned();
        Self { process, folder, url, invitation: printed["invitation"].as_str().map(str::to_owned) }
    }

    pub fn host(&self) -> Person {
        let config = Agent::config_builder().proxy(None).max_redirects(0).http_status_as_error(false);
        // A server that refuses a request with its body unread may close the connection, so none is used twice.
        let agent = config.max_idle_connections(0).timeout_global(Some(PATIENCE)).build().new_agent();
        Person { agent, url: self.url.clone(), table: 1, headers: Vec::new() }
    }

    /// Gives it no warning, and returns its folder.
    pub fn kill(mut self) -> TempDir {
        mem::replace(&mut self.folder, TempDir::new().unwrap())
    }

    /// Someone who has followed the printed invitation.
    pub fn guest(&self) -> Person {
        self.host().joining(self.invitation.as_ref().unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// The path of the invitation in some text, without the address, which may not be loopback.
pub fn join_path(text: &str) -> &str {
    const START: &str = "/join?token=";
    &text[text.find(START).unwrap()..][..START.len() + 32]
}

impl Person {
    pub fn with(&self, header: &'static str, value: &str) -> Self {
        let mut other = self.clone();
        other.headers.retain(|(own, _)| *own != header);
        other.headers.push((header, value.to_owned()));
        other
    }

    pub fn at_table(self, table: u32) -> Self {
        Self { table, ..self }
    }

    /// The same browser, as if a server that has been started again had the port of the one before.
    pub fn back_at(&self, server: &Server) -> Self {
        let cookie = |url: &str| format!("undercroft-{}=", url.rsplit(':').next().unwrap());
        let moved = |(name, value): &(_, String)| (*name, value.replace(&cookie(&self.url), &cookie(&server.url)));
        Self { url: server.url.clone(), headers: self.headers.iter().map(moved).collect(), ..self.clone() }
    }

    pub fn joining(&self, invitation: &str) -> Self {
        let reply = self.get(join_path(invitation));
        assert_eq!(reply.status, 303, "{}", reply.text);
        self.with("cookie", reply.header("set-cookie").split(';').next().unwrap())
    }

    pub fn get(&self, path: &str) -> Reply {
        self.request("GET", path, None).into()
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.send(path, "application/json", &body.to_string())
    }

    /// `None` if the server goes before it has answered.
    pub fn try_post(&self, path: &str, body: Value) -> Option<Reply> {
        let sender = self.with("content-type", "application/json");
        Reply::read(sender.try_request("POST", path, Some(&body.to_string())).ok()?)
    }

    /// Sends a request, and leaves its answer unread. Dropping the connection is a browser going away.
    pub fn post_and_hold(&self, path: &str, body: &Value) -> TcpStream {
        let (address, path, body) = (self.url.trim_start_matches("http://"), self.path_of(path), body.to_string());
        let own: String = self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let headers = format!("host: {address}\r\ncontent-type: application/json\r\ncontent-length: {}", body.len());
        let mut connection = TcpStream::connect(address).unwrap();
        connection.write_all(format!("POST {path} HTTP/1.1\r\n{own}{headers}\r\n\r\n{body}").as_bytes()).unwrap();
        connection
    }

    pub fn put(&self, path: &str, body: Value) -> Reply {
        self.with_method("PUT", path, body)
    }

    pub fn with_method(&self, method: &str, path: &str, body: Value) -> Reply {
        self.with("content-type", "application/json").request(method, path, Some(&body.to_string())).into()
    }

    pub fn delete(&self, path: &str) -> Reply {
        self.request("DELETE", path, None).into()
    }

    pub fn send(&self, path: &str, content_type: &str, body: &str) -> Reply {
        self.with("content-type", content_type).request("POST", path, Some(body)).into()
    }

    pub fn follow(&self, path: &str) -> Stream {
        let response = self.request("GET", path, None);
        assert_eq!(response.status(), 200);
        Stream(BufReader::new(response.into_body().into_reader()))
    }

    pub fn sight(&self) -> Value {
        self.get("screen").ok()
    }

    /// Gives an order against the screen as it is now.
    pub fn order(&self, order: Value) -> Reply {
        self.order_at(&self.sight()["revision"], order)
    }

    pub fn order_at(&self, revision: &Value, order: Value) -> Reply {
        self.post("orders", json!({ "id": fresh_id(), "revision": revision, "order": order }))
    }

    pub fn undo_at(&self, revision: &Value) -> Reply {
        self.post("undo", json!({ "id": fresh_id(), "revision": revision }))
    }

    pub fn claim(&self, hero: usize, claim: bool) -> Reply {
        self.post("claims", json!({ "hero": hero, "claim": claim }))
    }

    fn path_of(&self, path: &str) -> String {
        if path.starts_with('/') { path.to_owned() } else { format!("/api/campaigns/{}/{path}", self.table) }
    }

    fn request(&self, method: &str, path: &str, body: Option<&str>) -> Response<Body> {
        self.try_request(method, path, body).unwrap()
    }

    fn try_request(&self, method: &str, path: &str, body: Option<&str>) -> Result<Response<Body>, ureq::Error> {
        let request = Request::builder().method(method).uri(format!("{}{}", self.url, self.path_of(path)));
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        match body {
            Some(body) => self.agent.run(request.body(body).unwrap()),
            None => self.agent.run(request.body(()).unwrap()),
        }
    }
}

pub fn fresh_id() -> String {
    static SENT: AtomicU32 = AtomicU32::new(0);
    SENT.fetch_add(1, Ordering::Relaxed).to_string()
}

impl From<Response<Body>> for Reply {
    fn from(response: Response<Body>) -> Self {
        Self::read(response).unwrap()
    }
}

impl Reply {
    fn read(response: Response<Body>) -> Option<Self> {
        let (head, mut body) = response.into_parts();
        let text = String::from_utf8_lossy(&body.read_to_vec().ok()?).into_owned();
        Some(Self { status: head.status.as_u16(), headers: head.headers, text })
    }

    #[track_caller]
    pub fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert!((200..300).contains(&self.status), "{}: {}", self.status, self.text);
        serde_json::from_str(&self.text).unwrap()
    }
}

impl Stream {
    /// The id and the data of the next event, or `None` once the server has gone.
    pub fn next_text(&mut self) -> Option<(String, String)> {
        let (mut id, mut data) = (String::new(), String::new());
        for line in (&mut self.0).lines() {
            match line.ok()?.split_once(": ") {
                Some(("id", value)) => value.clone_into(&mut id),
                Some(("data", value)) => value.clone_into(&mut data),
                _ if !data.is_empty() => return Some((id, data)),
                _ => {}
            }
        }
        None
    }
}
