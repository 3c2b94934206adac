//! Reading a game's events from both seats' streams.

use std::time::Duration;

use serde_json::{Value, json};

use super::FollowedGame;
use crate::conformance::Window;
use crate::finding::Stop;
use crate::protocols::dice::mock::wire::GameEvent;
use crate::spec::ClauseId;
use crate::spec::dice_api::*;

const KINDS: [&str; 7] =
    ["Snapshot", "DiceRolled", "TurnPlayed", "Rejected", "DrawOffered", "DrawDeclined", "GameEnded"];

impl FollowedGame<'_, '_> {
    /// An event that must come unprompted, `after` so long from some moment in `start`.
    pub(super) fn timely(
        &mut self,
        clause: ClauseId,
        what: &str,
        start: Window,
        after: Duration,
    ) -> Result<GameEvent, Stop> {
        let (endpoint, tolerance) = (self.checks.endpoint, self.checks.endpoint.config.tolerance);
        endpoint.skip((start.latest + after).duration_since(endpoint.now()));
        let limit = (start.latest + after + tolerance + self.delivery_time()).duration_since(endpoint.now());
        // On virtual time, what is due has happened, however long this machine takes to tell of it.
        let limit = if endpoint.is_built_in() { endpoint.config.timeout } else { limit.max(self.delivery_time()) };
        let event = self.event_within(clause, what, limit)?;
        let waited = endpoint.now() - start.earliest;
        self.checks.check(
            clause,
            waited + tolerance >= after,
            format!("{what} came after {} ms, and was due after {} ms", waited.as_millis(), after.as_millis()),
        );
        Ok(event)
    }

    pub fn event(&mut self, clause: ClauseId, what: &str) -> Result<GameEvent, Stop> {
        self.event_within(clause, what, self.checks.endpoint.config.timeout)
    }

    /// The next event, which both streams must carry.
    fn event_within(&mut self, clause: ClauseId, what: &str, within: Duration) -> Result<GameEvent, Stop> {
        loop {
            let line = self.fresh_line(0, clause, what, within)?;
            let other = self.fresh_line(
                1,
                STREAM_EVENTS,
                &format!("Black's copy of {what}"),
                self.checks.endpoint.config.timeout,
            )?;
            let ((kind, v), (other_kind, other_v)) = (tag(&line), tag(&other));
            if (kind, v) != (other_kind, other_v) {
                return Err(self
                    .checks
                    .breach(STREAM_EVENTS, format!("White is sent {kind} where Black is sent {other_kind}"))
                    .into());
            }
            self.checks.evidence.held(STREAM_EVENTS);
            let event = KINDS.contains(&kind).then(|| self.parse(&line)).transpose()?;
            if let Some(v) = v.filter(|_| kind != "Snapshot") {
                if v != self.version + 1 {
                    let message =
                        format!("{kind} has version {v} after version {}, where {what} was due", self.version);
                    let missed = v > self.version && KINDS.contains(&what) && what != kind;
                    return Err(self.checks.breach(if missed { clause } else { GAME_VERSION }, message).into());
                }
                self.checks.evidence.held(GAME_VERSION);
                self.version = v;
            }
            // A kind of event that we do not know is a server's own addition.
            if let Some(event) = event.filter(|_| kind != "Snapshot") {
                return Ok(event);
            }
        }
    }

    /// Passes over an event that the stream's snapshot already held.
    fn fresh_line(&mut self, stream: usize, clause: ClauseId, what: &str, within: Duration) -> Result<Value, Stop> {
        loop {
            let line = self.checks.line(clause, what, &mut self.streams[stream], within)?;
            if tag(&line).1.is_none_or(|v| v > self.snapshot) {
                return Ok(line);
            }
        }
    }

    pub(super) fn parse(&mut self, line: &Value) -> Result<GameEvent, Stop> {
        let (kind, _) = tag(line);
        let misshapen = |error| self.checks.breach(STREAM_FORMAT, format!("{kind} is not as documented: {error}"));
        Ok(serde_json::from_value(json!({ kind: line[kind] })).map_err(misshapen)?)
    }

    pub(super) fn instead(&self, clause: ClauseId, what: &str, event: &GameEvent) -> Stop {
        let ended = matches!(event, GameEvent::GameEnded { .. });
        let message = format!("{} came where {what} was due", tag(&json!(event)).0);
        self.on_board(self.checks.breach(if ended { GAME_ENDING } else { clause }, message)).into()
    }
}

/// An event's kind and version. A server may add fields even beside the tag.
fn tag(line: &Value) -> (&str, Option<u64>) {
    let fields = line.as_object().into_iter().flatten();
    let tagged = fields.max_by_key(|(kind, body)| (KINDS.contains(&kind.as_str()), body.is_object()));
    tagged.map_or(("", None), |(kind, body)| (kind, body["v"].as_u64()))
}
