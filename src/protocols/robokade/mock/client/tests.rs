//! The client against a server that uses the latitude which MCP gives it.

use std::sync::mpsc;

use axum::body::Body;
use axum::response::IntoResponse;
use axum::{Json, Router};
use futures_util::{FutureExt, StreamExt, stream};

use super::*;
use crate::http::{LOOPBACK, Server, block_on};

const TIMEOUT: Duration = Duration::from_secs(60);

/// It pings before each answer, never ends a stream, and never answers a wait. The test hears all that it is sent.
fn talkative() -> (Server, Connection, mpsc::Receiver<Value>) {
    let (tell, heard) = mpsc::channel();
    let answer = async move |Json(message): Json<Value>| {
        let _ = tell.send(message.clone());
        let mut events = match message["method"].as_str().zip(message.get("id")) {
            None => return axum::http::StatusCode::ACCEPTED.into_response(),
            Some(("initialize", _)) => Vec::new(),
            Some(_) => vec![json!({"id": message["id"], "method": "ping"})],
        };
        if message["params"]["name"] != "wait_for_update" {
            let result = json!({"protocolVersion": PROTOCOL, "structuredContent": {"ok": true}});
            events.push(json!({"id": message["id"], "result": result}));
        }
        let events = stream::iter(events).map(|event| std::io::Result::Ok(format!("data: {event}\n\n")));
        ([("content-type", "text/event-stream")], Body::from_stream(events.chain(stream::pending()))).into_response()
    };
    let server = Server::start(Router::new().fallback(answer), LOOPBACK).unwrap();
    let connection = block_on(Connection::open(&Client::new(&server.url()).unwrap().with_timeout(TIMEOUT), "test"));
    (server, connection.unwrap(), heard)
}

fn first(heard: &mpsc::Receiver<Value>, wanted: impl Fn(&Value) -> bool) -> Value {
    std::iter::repeat_with(|| heard.recv_timeout(TIMEOUT).unwrap()).find(wanted).unwrap()
}

#[test]
fn an_answer_counts_before_its_stream_ends_and_a_ping_is_answered() {
    let (_server, mut connection, heard) = talkative();
    assert_eq!(block_on(connection.call(Tool::GetState, json!({}))).unwrap().body, json!({"ok": true}));
    let pong = first(&heard, |message| message.get("method").is_none());
    assert_eq!(pong, json!({"jsonrpc": "2.0", "id": 2, "result": {}}));
}

#[test]
fn a_call_that_is_given_up_is_cancelled() {
    let (_server, mut connection, heard) = talkative();
    assert!(block_on(async { connection.call(Tool::WaitForUpdate, json!({})).now_or_never() }).is_none());
    block_on(connection.call(Tool::GetState, json!({}))).unwrap();
    let cancellation = first(&heard, |message| message["method"] == "notifications/cancelled");
    assert_eq!(cancellation["params"], json!({"requestId": 2}));
}
