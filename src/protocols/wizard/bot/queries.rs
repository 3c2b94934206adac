//! What a transcript tells of a client, and of what it was shown.

use std::time::Duration;

use serde::Deserialize;

use crate::conformance::bot::Exchange;
use crate::protocols::wizard::mock::{Action, Request};

/// A snapshot of a game, as it went out.
#[derive(Deserialize)]
pub struct Shown<'a> {
    pub ply: i64,
    pub fen: &'a str,
    pub legal: Vec<&'a str>,
    #[serde(skip)]
    pub text: &'a str,
    #[serde(skip)]
    pub at: Duration,
    #[serde(skip)]
    pub is_event: bool,
}

/// Every snapshot of a game, oldest first.
pub fn snapshots(exchanges: &[Exchange]) -> Vec<Shown<'_>> {
    let mut all = Vec::new();
    for exchange in exchanges {
        let is_event = !exchange.events.is_empty();
        all.extend(
            exchange
                .messages()
                .filter_map(|(at, text)| Some(Shown { text, at, is_event, ..serde_json::from_str(text).ok()? })),
        );
    }
    all.sort_by_key(|shown| shown.at);
    all
}

/// The first snapshot of each turn that the client was given, in order.
pub fn own_turns(exchanges: &[Exchange]) -> Vec<Shown<'_>> {
    let mut turns = snapshots(exchanges);
    turns.retain(|shown| !shown.legal.is_empty());
    turns.sort_by_key(|shown| shown.ply);
    turns.dedup_by_key(|shown| shown.ply);
    turns
}

/// Whether each open stream that can still speak has shown the game at `ply`.
pub fn streams_have_shown(exchanges: &[Exchange], ply: usize) -> bool {
    let is_current = |text: &str| serde_json::from_str(text).is_ok_and(|shown: Shown<'_>| shown.ply == ply as i64);
    let mut live = exchanges.iter().filter(|stream| stream.is_live_stream());
    live.all(|stream| stream.events.iter().rev().any(|(_, event)| is_current(&event.data)))
}

/// When an exchange first showed the client this `status`.
pub fn shows(exchange: &Exchange, status: &str) -> Option<Duration> {
    let wanted = format!("\"status\":\"{status}\"");
    exchange.messages().find(|(_, text)| text.contains(&wanted)).map(|(at, _)| at)
}

pub fn reads_state(exchange: &Exchange) -> bool {
    matches!(exchange.path(), "/state" | "/events")
}

pub fn starts_a_game(exchange: &Exchange) -> bool {
    matches!(exchange.path(), "/search" | "/bot")
}

pub fn sent_action(exchange: &Exchange) -> Option<(i64, Action)> {
    match Request::decode(exchange.path(), &exchange.body) {
        Ok(Request::Game { game, action }) => Some((game, action)),
        _ => None,
    }
}

/// The game, the ply and the move that a request sends.
pub fn sent_move(exchange: &Exchange) -> Option<(i64, i64, String)> {
    match Some(exchange).filter(|exchange| exchange.path() == "/move").and_then(sent_action)? {
        (game, Action::Move { ply, uci }) => Some((game, ply, uci)),
        _ => None,
    }
}
