//! What the wire tells of a bot: how it listens, and what it has been shown.

use std::time::Duration;

use serde_json::Value;

use crate::conformance::bot::Exchange;
use crate::protocols::dice::mock::webhook::SIGNATURE_HEADER;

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

/// Whether the bot had this roll only from streams that no fault struck, and first from a snapshot.
/// An event that repeats a snapshot's version does not count, since the bot may rightly drop it.
pub fn only_in_snapshot(exchanges: &[Exchange], dfen: &str) -> bool {
    let mut sights = exchanges.iter().flat_map(|each| each.shows(dfen).map(move |(_, text)| (each, text))).peekable();
    sights.peek().is_some_and(|(_, text)| text.starts_with(r#"{"Snapshot""#))
        && sights.all(|(each, _)| each.is_stream() && each.faults.is_empty())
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
        "/bot/games" if poll.token() == request.token() => {
            let listed = poll.answer_json()["games"].as_array()?.iter().find(|entry| entry["gameId"] == game)?.clone();
            Some((poll, listed))
        }
        path => (path.strip_prefix("/games/") == Some(game)).then(|| (poll, poll.answer_json())),
    });
    told.next().filter(|(_, state)| state["dicePending"] == false || state["activeSeat"] != *seat).map(|(poll, _)| poll)
}
