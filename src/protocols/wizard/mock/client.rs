//! A guest of any server, and its snapshots as a client reads them.

use std::time::Duration;

use axum::http::Method;
use serde::Deserialize;
use serde_json::Value;

use super::Request;
use crate::http::{Client, HttpCall};
use crate::input::excerpt;
use crate::rules::{Charge, Clocks, Game, Side};

#[derive(Clone)]
pub struct Guest {
    http: Client,
    pub token: String,
}

impl Guest {
    pub fn new(http: &Client, token: String) -> Self {
        Self { http: http.clone(), token }
    }

    pub fn with_timeout(&self, timeout: Duration) -> Self {
        Self::new(&self.http.with_timeout(timeout), self.token.clone())
    }

    pub fn call(&self, method: Method, path: &str) -> HttpCall {
        self.http.call(method, path).bearer(&self.token)
    }

    pub fn get(&self, path: &str) -> HttpCall {
        self.call(Method::GET, path)
    }

    pub fn request(&self, request: &Request) -> HttpCall {
        let (route, fields) = request.encode();
        let fields: Vec<_> = fields.iter().map(|(name, value)| (*name, value.as_str())).collect();
        self.call(Method::POST, route).form(&fields)
    }
}

/// A snapshot. Keys that the spec does not show are left in `json`.
#[derive(Debug, Clone, Default)]
pub struct Seen {
    pub version: Option<f64>,
    pub status: String,
    /// Present while `status` is `playing` or `finished`.
    pub game: Option<SeenGame>,
    pub json: Value,
}

#[derive(Debug, Clone)]
pub struct SeenGame {
    pub id: i64,
    pub rules: Game,
    pub side: Side,
    pub turn: Side,
    pub ply: i64,
    pub fen: String,
    pub charge: Option<Charge>,
    pub clocks: Clocks,
    pub minutes: u8,
    pub moves: String,
    pub legal: Vec<String>,
    pub offer: Option<Side>,
    pub result: u8,
    pub chat: Vec<Value>,
    pub finished: bool,
}

impl Seen {
    /// The error says which key is missing or of the wrong kind.
    pub fn read(json: Value) -> Result<Self, String> {
        let status: String = key(&json, "status", "text", Some)?;
        let seated = matches!(status.as_str(), "playing" | "finished");
        let game = seated.then(|| SeenGame::read(&json, status == "finished")).transpose()?;
        let version =
            if seated { key(&json, "version", "a number", |n| Some(Some(n)))? } else { json["version"].as_f64() };
        Ok(Self { version, status, game, json })
    }

    pub fn searching(&self) -> bool {
        self.status == "searching"
    }

    pub fn playing(&self) -> Option<&SeenGame> {
        self.game.as_ref().filter(|game| !game.finished)
    }

    /// Whether two snapshots, perhaps of two guests, show one game at the same point.
    pub fn level_with(&self, other: &Self) -> bool {
        let point = |game: &SeenGame| (game.id, game.ply, game.offer, game.result);
        let same_game = match (&self.game, &other.game) {
            (Some(ours), Some(theirs)) => point(ours) == point(theirs) && ours.fen == theirs.fen,
            _ => true,
        };
        self.status == other.status && same_game
    }
}

impl SeenGame {
    fn read(json: &Value, finished: bool) -> Result<Self, String> {
        let side_of = |index: i8| Side::ALL.get(usize::try_from(index).ok()?).copied();
        let time = |millis: f64| Duration::try_from_secs_f64(millis.max(0.0) / 1e3).map(round_to_millis).ok();
        let rules = key(json, "rules", "\"wizards\" or \"classic\"", |name: &str| match name {
            "wizards" => Some(Game::Wizard),
            "classic" => Some(Game::Chess),
            _ => None,
        })?;
        Ok(Self {
            id: key(json, "game", "a whole number", Some)?,
            side: key(json, "side", "0 or 1", side_of)?,
            turn: key(json, "turn", "0 or 1", side_of)?,
            ply: key(json, "ply", "a whole number", Some)?,
            fen: key(json, "fen", "text", Some)?,
            charge: (rules == Game::Wizard).then(|| key(json, "charge", "four small numbers", Some)).transpose()?,
            clocks: key(json, "clocks", "two numbers", |[white, black]: [f64; 2]| {
                Some(Clocks::new(time(white)?, time(black)?))
            })?,
            minutes: key(json, "minutes", "3, 5, 10 or 15", Some)?,
            moves: key(json, "moves", "text", Some)?,
            legal: key(json, "legal", "a list of moves", Some)?,
            offer: key(json, "drawOffer", "-1, 0 or 1", |by: i8| (-1..=1).contains(&by).then(|| side_of(by)))?,
            result: key(json, "result", "0, 1, 2 or 3", |result: u8| (result <= 3).then_some(result))?,
            chat: key(json, "chat", "a list", Some)?,
            rules,
            finished,
        })
    }

    /// The winner by `result`; `None` in play and for a draw.
    pub fn winner(&self) -> Option<Side> {
        Side::ALL.get(usize::from(self.result).checked_sub(1)?).copied()
    }

    /// Whether a chat entry holds `text`. The spec does not say what an entry looks like.
    pub fn chat_has(&self, text: &str) -> bool {
        fn holds(entry: &Value, text: &str) -> bool {
            match entry {
                Value::String(said) => said.contains(text),
                Value::Array(parts) => parts.iter().any(|part| holds(part, text)),
                Value::Object(parts) => parts.values().any(|part| holds(part, text)),
                _ => false,
            }
        }
        self.chat.iter().any(|entry| holds(entry, text))
    }
}

fn round_to_millis(time: Duration) -> Duration {
    let time = time.saturating_add(Duration::from_micros(500));
    Duration::new(time.as_secs(), time.subsec_millis() * 1_000_000)
}

fn key<'a, Raw: Deserialize<'a>, T>(
    json: &'a Value,
    name: &str,
    wanted: &str,
    read: impl FnOnce(Raw) -> Option<T>,
) -> Result<T, String> {
    let value = json.get(name).ok_or_else(|| format!("`{name}` is missing"))?;
    let wrong = || format!("`{name}` is {}, not {wanted}", excerpt(&value.to_string(), 60));
    Raw::deserialize(value).ok().and_then(read).ok_or_else(wrong)
}
