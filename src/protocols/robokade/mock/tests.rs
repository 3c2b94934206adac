//! The mock over real HTTP, for what its certificate does not reach.

use std::io::{Read, Write};
use std::sync::Arc;
use std::time::Duration;

use axum::http::Method;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::client::{Answer, Connection};
use super::*;
use crate::http::{Client, HttpCall, LOOPBACK, Server, Time, block_on};

const HOUR: Duration = Duration::from_secs(3600);

struct Mock {
    lobby: Arc<Lobby>,
    server: Server,
    client: Client,
}

fn send(call: HttpCall) -> (u16, Value) {
    let reply = block_on(call.without_retry().send()).unwrap();
    (reply.status.as_u16(), reply.json().unwrap_or_else(|_| json!(reply.text())))
}

fn call(connection: &mut Connection, tool: Tool, args: Value) -> Answer {
    block_on(connection.call(tool, args)).unwrap()
}

/// As much of a PNG as gives its size.
fn picture(width: u32, height: u32) -> Vec<u8> {
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", &width.to_be_bytes()[..], &height.to_be_bytes(), &[0; 9]].concat()
}

impl Mock {
    fn start() -> Self {
        let lobby = Lobby::new(Time::simulated(), 1);
        let server = Server::start_with(
            router(&lobby),
            LOOPBACK,
            crate::http::Settings { body_limit: Some(body_limit(&lobby)), ..Default::default() },
        )
        .unwrap();
        let client = Client::new(&server.url()).unwrap().with_timeout(Duration::from_secs(60));
        Self { lobby, server, client }
    }

    fn get(&self, path: &str) -> (u16, Value) {
        send(self.client.get(path).bearer("alice"))
    }

    fn post(&self, path: &str, body: Value) -> (u16, Value) {
        send(self.client.post(path).bearer("alice").json(&body))
    }

    fn agent(&self, join: Value) -> (Connection, Answer) {
        let mut connection = block_on(Connection::open(&self.client, "test")).unwrap();
        let joined = call(&mut connection, Tool::JoinMatch, join);
        (connection, joined)
    }

    fn declare(&self, token: &str, path: &str, bytes: &[u8], size: usize) -> (u16, Value) {
        let file = json!({"path": path, "size": size, "sha256": hex::encode(Sha256::digest(bytes))});
        send(self.client.post("/api/media/uploads").bearer(token).json(&json!({"files": [file]})))
    }

    fn submit(&self, token: &str, version: &str, screenshot: Vec<u8>) -> Value {
        let draft = self.declare(token, "media/1.png", &screenshot, screenshot.len()).1["draft"].take();
        let path = format!("/api/media/uploads/{}/files?path=media/1.png", draft.as_str().unwrap());
        send(self.client.call(Method::PUT, &path).bearer(token).body("application/octet-stream", screenshot));
        let manifest = json!({"id": "go", "version": version, "screenshots": ["media/1.png"]}).to_string();
        let body = json!({"files": {"game.json": manifest}, "media": draft});
        send(self.client.post("/api/submit").bearer(token).json(&body)).1
    }

    /// The status line of the answer to a request whose body never comes.
    fn answer_to_head(&self, line: &str, length: usize) -> String {
        let mut socket = std::net::TcpStream::connect(self.server.url().trim_start_matches("http://")).unwrap();
        write!(socket, "{line} HTTP/1.1\r\nhost: x\r\nauthorization: Bearer alice\r\ncontent-length: {length}\r\n\r\n")
            .unwrap();
        let mut status = [0; 12];
        socket.read_exact(&mut status).unwrap();
        String::from_utf8_lossy(&status).into()
    }
}

#[test]
fn a_bad_plan_is_refused_with_its_cause() {
    let mock = Mock::start();
    let plans = [
        (json!({"game": "go"}), "`go` is not a game"),
        (json!({"seats": "agent"}), "2 seats, not 1"),
        (json!({"seats": "agent,bot:silly"}), "`bot:silly` is not a seat"),
        (json!({"seats": "bot:easy,human"}), "one seat must be an agent"),
        (json!({"fen": "8/8"}), "fen: "),
        (json!({"agentClock": -1}), "0 to 3600"),
    ];
    for (plan, cause) in plans {
        let (status, body) = mock.post(SEATS_PATH, plan);
        assert!(status == 400 && body["error"]["message"].as_str().unwrap().contains(cause), "{body}");
    }
}

#[test]
fn the_transport_checks_origins_sessions_and_versions() {
    let mock = Mock::start();
    let post = |message: Value| {
        mock.client.post(MCP_PATH).header("accept", "application/json, text/event-stream").json(&message)
    };
    let hello =
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}});
    let initialize = || post(json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}));
    for (origin, status) in [("https://page.example", 403), ("null", 403), (&mock.server.url(), 200)] {
        assert_eq!(send(initialize().header("origin", origin)).0, status, "{origin}");
    }
    let welcome = block_on(initialize().send()).unwrap();
    let session = welcome.headers["mcp-session-id"].to_str().unwrap();
    let status = |call: HttpCall| send(call.header("mcp-session-id", session)).0;
    let ping = || post(json!({"jsonrpc": "2.0", "id": 2, "method": "ping"}));
    assert_eq!(status(post(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}))), 202);
    assert_eq!(
        ["1999-01-01", "2025-06-18"].map(|version| status(ping().header("mcp-protocol-version", version))),
        [400, 200]
    );
    assert_eq!(send(ping()).0, 400);
    assert_eq!([status(mock.client.call(Method::DELETE, MCP_PATH)), status(ping())], [204, 404]);
}

#[test]
fn an_agent_gets_its_seat_back_in_a_new_session() {
    let mock = Mock::start();
    for game in ["chess", "shogi"] {
        let code = mock.post(SEATS_PATH, json!({"game": game})).1["code"].take();
        mock.agent(json!({"code": code, "name": "Codex"}));
    }
    assert!(mock.agent(json!({"name": "Gemini"})).1.is("NO_SEAT"));
    assert!(mock.agent(json!({"name": "Codex"})).1.is("NO_SEAT"));
    let (mut back, _) = mock.agent(json!({"name": "Codex", "game": "shogi"}));
    assert_eq!(call(&mut back, Tool::WaitForUpdate, json!({})).moves().len(), 30);
}

#[test]
fn the_panel_wakes_a_waiting_agent_and_can_end_its_seat() {
    let mock = Mock::start();
    let code = mock.post(SEATS_PATH, json!({"accept": false})).1["code"].take();
    let (mut agent, joined) = mock.agent(json!({"code": code, "name": "Codex"}));
    let panel = format!("{SEATS_PATH}/{}", code.as_str().unwrap());
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| call(&mut agent, Tool::WaitForUpdate, json!({})));
        mock.post(&panel, json!({"press": "accept", "tag": joined.get("tag")}));
        assert!(waiting.join().unwrap().is_turn());
    });
    mock.post(&panel, json!({"press": "close", "reason": "reload"}));
    assert_eq!(call(&mut agent, Tool::WaitForUpdate, json!({})).get("reason"), "reload");
    let later = call(&mut agent, Tool::Say, json!({"text": "hello"}));
    assert!(later.is("ENDED") && later.get("reason") == "reload");
}

#[test]
fn replays_come_fifty_a_page_and_go_after_180_days() {
    let mock = Mock::start();
    for _ in 0..51 {
        mock.lobby.open(serde_json::from_value(json!({"seats": "bot:easy,agent", "resignAfter": 0})).unwrap()).unwrap();
    }
    let count = |path: &str| mock.get(path).1["replays"].as_array().unwrap().len();
    let first = mock.get("/api/replays/chess?before=&day=").1;
    assert_eq!((first["replays"].as_array().unwrap().len(), &first["next"]), (50, &json!("2")));
    assert_eq!(count("/api/replays/chess?before=2"), 1);
    assert_eq!(count(&format!("/api/replays/?day={}", &first["replays"][0]["endedAt"].as_str().unwrap()[..10])), 50);
    assert_eq!((count("/api/replays/shogi"), count("/api/replays/chess?day=2001-01-01")), (0, 0));
    assert_eq!(mock.get("/api/replays/chess?day=yesterday").0, 400);
    assert!(mock.get("/play.html?history=1").1.as_str().unwrap().contains("over: black wins (resignation)"));
    mock.lobby.time().advance(181 * 24 * HOUR);
    assert_eq!((count("/api/replays"), mock.get("/api/history/1").0), (0, 404));
}

#[test]
fn the_feedback_limit_lifts_after_an_hour() {
    let mock = Mock::start();
    let status = || mock.post(FEEDBACK_PATH, json!({"kind": "idea", "text": "Ten chars."})).0;
    assert_eq!([(); 6].map(|()| status()), [200, 200, 200, 200, 200, 429]);
    mock.lobby.time().advance(HOUR);
    assert_eq!(status(), 200);
}

#[test]
fn a_game_belongs_to_the_first_account_that_has_it_approved() {
    let mock = Mock::start();
    let publish = |sent: &Value| {
        let id = sent["id"].as_str().unwrap();
        mock.post(&format!("/_control/submissions/{id}"), json!({"status": "published"}));
        format!("/api/submissions/{id}")
    };
    assert_eq!(mock.submit("alice", "1", picture(1280, 800))["accepted"], false);
    let first = publish(&mock.submit("alice", "1", picture(720, 1280)));
    assert_eq!(mock.post(&format!("{first}/withdraw"), json!({})).0, 409);
    assert_eq!(send(mock.client.get(&first).bearer("bob")).0, 404);
    assert_eq!(mock.submit("bob", "2", picture(1280, 720))["accepted"], false);
    assert_eq!(mock.submit("alice", "1", picture(1280, 720))["accepted"], false);
    publish(&mock.submit("alice", "2", picture(1920, 1080)));
    assert_eq!(mock.get(&first).1["status"], "replaced");
    assert_eq!(mock.get("/api/submissions").1["games"], json!(["go"]));
}

#[test]
fn a_path_cannot_leave_its_draft_or_its_game() {
    let mock = Mock::start();
    for path in
        ["../1.png", "/tmp/1.png", "media/../../1.png", "media\\..\\1.png", "c:/1.png", "media//1.png", "a\0.png"]
    {
        assert_eq!(mock.declare("alice", path, b"", 0).0, 400, "{path}");
        let report = mock.post("/api/submit", json!({"files": {path: ""}})).1["report"].to_string();
        assert!(report.contains("is not a plain relative path"), "{path}");
    }
}

#[test]
fn an_upload_past_a_limit_is_refused_before_its_body_is_read() {
    let mock = Mock::start();
    assert_eq!(mock.declare("alice", "media/1.png", b"", (2 << 20) + 1).0, 413);
    let draft = mock.declare("alice", "media/1.png", b"", 2 << 20).1["draft"].take();
    let put = format!("PUT /api/media/uploads/{}/files?path=media/1.png", draft.as_str().unwrap());
    assert_eq!(mock.answer_to_head(&put, (2 << 20) + 1), "HTTP/1.1 413");
    assert_eq!(mock.answer_to_head("POST /api/submit", 13 << 20), "HTTP/1.1 413");
}

#[test]
fn a_huge_manifest_is_not_parsed() {
    let report = Mock::start().post("/api/submit", json!({"files": {"game.json": "[".repeat((1 << 20) + 1)}})).1;
    assert!(report.to_string().contains("no more than 1 MB"), "{report}");
}

#[test]
fn quick_match_allows_five_rematches_and_waits_out_the_hourly_limit() {
    let lobby = Lobby::new(Time::simulated(), 1);
    let chat = Chat::new(lobby.clone(), Some(Queue::default()));
    let call =
        |tool, args: Value| block_on(chat.call(tool, &args.as_object().cloned().unwrap_or_default(), Some("Codex")));
    let after = |seconds| {
        lobby.time().advance(Duration::from_secs(seconds));
        call(Tool::GetState, json!({}))
    };
    let mut reply = call(Tool::FindMatch, json!({"game": "dice"}));
    while reply["next"] != "find_match" {
        reply = match reply["next"].as_str().unwrap() {
            "act" => call(Tool::Act, json!({"name": "move", "args": {"move": reply["legal"][0]["move"]}})),
            "rematch" => call(Tool::Rematch, json!({})),
            _ => after(1),
        };
    }
    assert_eq!(reply["session"]["matches"], 6);
    for _ in 2..=31 {
        call(Tool::Leave, json!({}));
        call(Tool::FindMatch, json!({"game": "chess"}));
    }
    assert_eq!(after(60)["status"], "queued");
    lobby.switch(Switches { quick_match: false, ..Switches::default() });
    assert!(call(Tool::FindMatch, json!({}))["next"].as_str().unwrap().starts_with("Stop"));
}
