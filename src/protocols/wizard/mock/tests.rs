//! What no guest can bring about from outside, or only by breaking the encoding.

use std::time::Duration;

use serde_json::{Value, json};

use super::*;
use crate::http::{Client, LOOPBACK, Server, Shared, Time, block_on};
use crate::rules::Game;

fn serve(options: Options) -> (Server, Client, Guest) {
    let server = Server::start(router(Shared::new(Lobby::new(options), Time::simulated())), LOOPBACK).unwrap();
    let http = Client::new(&server.url()).unwrap();
    let session: Value = block_on(http.post("/session").send()).unwrap().json().unwrap();
    let guest = Guest::new(&http, session["token"].as_str().unwrap().into());
    (server, http, guest)
}

fn post(guest: &Guest, route: &str, body: &'static [u8]) -> Value {
    let call = guest.call(axum::http::Method::POST, route).body("application/x-www-form-urlencoded", body);
    block_on(call.send()).unwrap().json().unwrap()
}

#[test]
fn fields_that_cannot_be_read_are_a_bad_request() {
    let (_server, _, guest) = serve(Options::new(Game::Wizard, 0));
    for body in [&b""[..], b"minutes=%ff", b"minutes=\xff", b"minutes=3&minutes=5", b"minutes=3.0", b"{\"minutes\":3}"]
    {
        assert_eq!(post(&guest, "/search", body), json!({ "error": "bad_request" }), "{}", body.escape_ascii());
    }
    assert_eq!(post(&guest, "/bot", b"minutes=3&color=green"), json!({ "error": "invalid_color" }));
    assert_eq!(post(&guest, "/search", b"%6Dinutes=3&other=1")["status"], "searching");
}

#[test]
fn a_stand_in_turns_up_for_a_guest_who_goes_from_queue_to_queue() {
    let (_server, _, guest) =
        serve(Options { stand_in_after: Some(Duration::from_secs(5)), ..Options::new(Game::Wizard, 0) });
    post(&guest, "/search", b"minutes=3");
    post(&guest, "/_control/advance", b"ms=4999");
    assert_eq!(post(&guest, "/search", b"minutes=5")["status"], "searching");
    post(&guest, "/_control/advance", b"ms=1001");
    let state = post(&guest, "/move", b"game=1&ply=0&move=e2e4");
    assert_eq!((&state["bot"], &state["clocks"]), (&json!(false), &json!([299_000, 300_000])));
    post(&guest, "/_control/advance", b"ms=1000");
    assert_eq!(post(&guest, "/cancel", b"")["ply"], 2);
}

#[test]
fn the_next_game_can_start_from_a_position() {
    let (_server, _, guest) = serve(Options::new(Game::Wizard, 0));
    assert_eq!(post(&guest, "/_control/position", b"fen=8/8"), json!({ "error": "bad_request" }));
    post(&guest, "/_control/position", b"fen=4k3/8/8/8/2N5/8/P7/4K3+w+-+-+0+1&charge=3,0,0,0");
    post(&guest, "/bot", b"minutes=3");
    assert_eq!(post(&guest, "/move", b"game=1&ply=0&move=c4c4")["moves"], "c4=H");
}

#[test]
fn past_the_limit_the_oldest_guest_expires() {
    let mut lobby = Lobby::new(Options::new(Game::Chess, 0));
    (0..=20_000).for_each(|number| _ = lobby.admit(number.to_string()));
    assert_eq!(lobby.authenticate(Some("0")), Err(ApiError::InvalidSession));
    assert!(lobby.authenticate(Some("1")).is_ok());
}
