//! What a transcript tells of a bot, and of what it was shown.

use std::time::Duration;

use serde_json::Value;

use crate::conformance::bot::Exchange;
use crate::protocols::lichess::mock::{EVENT_STREAM, position_after};
use crate::rules::Rules;

/// A state of a game, as it went out.
pub struct Shown<'a> {
    pub at: Duration,
    pub game: &'a str,
    pub initial_fen: String,
    pub moves: String,
    pub is_over: bool,
    /// Whether it came inside `gameFull`.
    pub is_full: bool,
}

impl Shown<'_> {
    pub fn ply(&self) -> usize {
        self.moves.split_whitespace().count()
    }

    /// The position so many plies before this one.
    pub fn position(&self, plies_back: usize) -> Option<Box<dyn Rules>> {
        let moves: Vec<&str> = self.moves.split_whitespace().take(self.ply().checked_sub(plies_back)?).collect();
        position_after(&self.initial_fen, &moves.join(" "))
    }
}

/// The game, if `exchange` asks for a game's stream.
pub fn streamed_game(exchange: &Exchange) -> Option<&str> {
    exchange.path().strip_prefix("/api/bot/game/stream/")
}

pub fn is_event_stream(exchange: &Exchange) -> bool {
    exchange.path() == EVENT_STREAM
}

/// The path up to a game's command. A move, or a `yes` or `no`, follows that.
pub fn route(exchange: &Exchange) -> &str {
    let path = exchange.path();
    path.match_indices('/').nth(5).map_or(path, |(end, _)| &path[..end])
}

/// The game and the move, if `exchange` sends one.
pub fn sent_move(exchange: &Exchange) -> Option<(&str, &str)> {
    exchange.path().strip_prefix("/api/bot/game/")?.split_once("/move/")
}

/// Every state of every game, the oldest first.
pub fn states(exchanges: &[Exchange]) -> Vec<Shown<'_>> {
    let mut all = Vec::new();
    for (stream, game) in exchanges.iter().filter_map(|exchange| Some((exchange, streamed_game(exchange)?))) {
        let mut initial_fen = String::new();
        for (at, event) in &stream.events {
            let json: Value = serde_json::from_str(&event.data).unwrap_or_default();
            let is_full = json["type"] == "gameFull";
            initial_fen = json["initialFen"].as_str().map_or(initial_fen, str::to_owned);
            let state = if is_full { &json["state"] } else { &json };
            let (initial_fen, is_over) = (initial_fen.clone(), state["status"] != "started");
            all.extend(state["moves"].as_str().map(|moves| Shown {
                at: *at,
                game,
                initial_fen,
                moves: moves.into(),
                is_over,
                is_full,
            }));
        }
    }
    all.sort_by_key(|shown| shown.at);
    all
}

/// Whether the bot has a stream of `game`, and each one that can still speak has shown `moves`.
pub fn streams_have_shown(exchanges: &[Exchange], game: &str, moves: &str) -> bool {
    let streams = || exchanges.iter().filter(|exchange| streamed_game(exchange) == Some(game));
    let mark = format!(r#""moves":"{moves}""#);
    let mut live = streams().filter(|stream| stream.is_live_stream());
    streams().next().is_some() && live.all(|stream| stream.events.iter().any(|(_, event)| event.data.contains(&mark)))
}
