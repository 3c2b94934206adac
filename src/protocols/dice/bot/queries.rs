//! What the wire tells of a bot: how it listens, and what it has been shown.

use std::time::Duration;

use serde_json::{Value, json};

use crate::conformance::bot::Exchange;
use crate::http::{Entry, Message};
use crate::protocols::dice::mock::Room;
use crate::protocols::dice::mock::webhook::SIGNATURE_HEADER;
use crate::protocols::dice::mock::wire::Seat;
use crate::rules::Side;

pub const GAME_STREAM: &str = "/bot/game/stream/";

impl Exchange {
    pub(super) fn is_game_stream(&self) -> bool {
        self.is_stream() && self.path().starts_with(GAME_STREAM)
    }

    /// Whether it is the mock's request to a webhook, rather than the bot's to the mock.
    pub(super) fn is_delivery(&self) -> bool {
        self.headers.contains_key(SIGNATURE_HEADER)
    }

    pub(super) fn fetches_tree(&self) -> bool {
        self.path().ends_with("/moves")
    }

    /// Whether it is a turn for a game that is no more.
    pub(super) fn is_late_turn(&self) -> bool {
        self.commands("move").is_some() && self.status == 404
    }

    /// The game, if this is a request to `/bot/game/{id}/{command}`.
    pub(super) fn commands(&self, command: &str) -> Option<&str> {
        let (game, rest) = self.path().strip_prefix("/bot/game/")?.split_once('/')?;
        (rest == command && self.method == "POST").then_some(game)
    }

    /// Each message to the bot that shows the roll `dfen`, with its time.
    pub(super) fn shows<'a>(&'a self, dfen: &'a str) -> impl Iterator<Item = (Duration, &'a str)> {
        let body = if self.is_delivery() { &self.body } else { &self.answer };
        let events = self.events.iter().map(|(at, event)| (*at, event.data.as_str()));
        events.chain([(self.at, str::from_utf8(body).unwrap_or_default())]).filter(move |(_, text)| text.contains(dfen))
    }
}

/// Whether the bot was shown this roll with a null tree, and did not go on to fetch it.
pub fn left_unfetched(exchanges: &[Exchange], dfen: &str) -> bool {
    let sights = exchanges.iter().flat_map(|exchange| exchange.shows(dfen));
    let shown = sights.filter(|(_, text)| text.contains(r#""legalMoves":null"#)).map(|(at, _)| at).min();
    shown.is_some_and(|shown| !exchanges.iter().any(|later| later.at >= shown && later.fetches_tree()))
}

pub fn has_fetched(exchanges: &[Exchange], dfen: &str) -> bool {
    exchanges.iter().any(|exchange| exchange.fetches_tree() && exchange.shows(dfen).next().is_some())
}

/// When the bot was first shown this roll.
pub fn first_shown(exchanges: &[Exchange], dfen: &str) -> Option<Duration> {
    exchanges.iter().flat_map(|exchange| exchange.shows(dfen)).map(|(at, _)| at).min()
}

/// For each time that this roll was shown, whether a snapshot did so. Empty unless only streams showed it.
pub fn sights_in_streams(exchanges: &[Exchange], dfen: &str) -> Vec<bool> {
    let showing = exchanges.iter().filter(|exchange| !exchange.fetches_tree());
    let sights = showing.flat_map(|each| {
        each.shows(dfen).map(|(_, text)| each.is_stream().then(|| text.starts_with(r#"{"Snapshot""#)))
    });
    sights.collect::<Option<_>>().unwrap_or_default()
}

/// Whether the bot has been shown a pending roll of `side` in this game.
pub fn has_seen_roll_of(exchanges: &[Exchange], room: &Room, side: Side) -> bool {
    let is_theirs = |dfen: &&String| dfen.split(' ').nth(1) == Some(&side.name()[..1]);
    let is_listed = |poll: &Exchange| {
        listing(poll, &room.id)
            .is_some_and(|game| game["dicePending"] == true && game["activeSeat"] == json!(Seat::from(side)))
    };
    room.rolls.iter().filter(is_theirs).any(|dfen| first_shown(exchanges, dfen).is_some())
        || exchanges.iter().rev().any(is_listed)
}

/// The entry of `game`, if `poll` lists the bot's games.
fn listing(poll: &Exchange, game: &str) -> Option<Value> {
    let list = Some(poll).filter(|poll| poll.path() == "/bot/games")?.answer_json();
    list["games"].as_array()?.iter().find(|entry| entry["gameId"] == game).cloned()
}

/// Whether each open stream of `game` that can still speak has shown `version`.
pub fn streams_have_shown(exchanges: &[Exchange], game: &str, version: u64) -> bool {
    let mark = format!(r#""v":{version},"#);
    let mut live = exchanges.iter().filter(|stream| stream.path().ends_with(game) && stream.is_live_stream());
    live.all(|stream| stream.events.iter().rev().take(4).any(|(_, event)| event.data.contains(&mark)))
}

/// When the bot was first shown that `game` is over: by its last event, a 404, or a list that has lost it.
pub fn end_shown(exchanges: &[Exchange], game: &str) -> Option<Duration> {
    let has_listed = |poll: &Exchange| str::from_utf8(&poll.answer).is_ok_and(|text| text.contains(game));
    let first_listed = exchanges.iter().position(has_listed).unwrap_or(usize::MAX);
    let shown = exchanges.iter().enumerate().filter_map(|(index, exchange)| match exchange.events.last() {
        Some((at, event)) => event.data.starts_with(r#"{"GameEnded""#).then_some(*at),
        None if exchange.path() == "/bot/games" => {
            exchange.answered.filter(|_| index > first_listed && exchange.status == 200 && !has_listed(exchange))
        }
        None => exchange.answered.filter(|_| {
            exchange.status == 404 && exchange.path().contains(game) && !exchange.path().ends_with("/history")
        }),
    });
    shown.min()
}

pub fn registers_remote_webhook(exchange: &Exchange) -> bool {
    exchange.path() == "/bot/webhook"
        && exchange.status == 422
        && exchange.answer_json().to_string().contains("loopback")
}

pub fn has_webhook(exchanges: &[Exchange]) -> bool {
    exchanges.iter().any(Exchange::is_delivery)
}

/// Whether the bot has read something other than a stream since it sent its seed for `game`.
pub fn polls_since_seeding(exchanges: &[Exchange], game: &str) -> bool {
    let mut later = exchanges.iter().skip_while(|each| each.commands("seed") != Some(game));
    later.any(|each| each.method == "GET" && !each.path().contains("/stream/"))
}

/// The last poll before `request` that told of `game`, if it said that `seat` had no roll pending.
pub fn told_to_wait<'a>(
    exchanges: &'a [Exchange],
    request: &Exchange,
    game: &str,
    seat: &Value,
) -> Option<&'a Exchange> {
    let earlier = exchanges.iter().rev().filter(|poll| poll.answered.is_some_and(|at| at <= request.at));
    let mut told = earlier.filter_map(|poll| match poll.path() {
        "/bot/games" if poll.token() == request.token() => Some((poll, listing(poll, game)?)),
        path => (path.strip_prefix("/games/") == Some(game)).then(|| (poll, poll.answer_json())),
    });
    told.next().filter(|(_, state)| state["dicePending"] == false || state["activeSeat"] != *seat).map(|(poll, _)| poll)
}

pub fn is_request(entry: &Entry) -> bool {
    matches!(entry.message, Message::Request { .. })
}
