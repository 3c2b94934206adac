//! Asking a server, and holding its answers to clauses.

use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Link;
use crate::conformance::{raw, unanswered};
use crate::finding::{Divergence, Evidence, Stop};
use crate::http::{Call, Events, Framing, HttpError, Reply, block_on, lock};
use crate::protocols::dice::mock::Api;
use crate::protocols::dice::mock::wire::{Challenge, TimeControl};
use crate::spec::{ClauseId, Field, dice_api};

const RETRY: Duration = Duration::from_millis(100);

pub struct Probe<'a> {
    pub link: &'a Link,
    pub evidence: &'a mut Evidence,
}

impl Probe<'_> {
    /// A breach that the latest exchanges prove.
    pub fn breach(&self, clause: ClauseId, message: impl AsRef<str>) -> Divergence {
        let transcript = &self.link.transcript;
        Divergence::new(clause, Field::Wire, transcript.redact(message.as_ref())).proof(transcript.proof())
    }

    /// Records that `clause` held or was broken, and goes on. Gives back `holds`.
    pub fn check(&mut self, clause: ClauseId, holds: bool, flaw: impl FnOnce() -> String) -> bool {
        if holds {
            self.evidence.held(clause);
        } else {
            self.evidence.breach(self.breach(clause, flaw()));
        }
        holds
    }

    /// Like [`Self::check`], for something that was waited for.
    pub fn in_time(&mut self, clause: ClauseId, came: bool, flaw: impl FnOnce() -> String) -> bool {
        if came {
            self.evidence.held(clause);
        } else {
            self.evidence.breach(self.breach(clause, flaw()).kind("late").timed_out());
        }
        came
    }

    /// Like [`Self::check`], for a value that must be `expected`.
    pub fn same<T: serde::Serialize>(&mut self, clause: ClauseId, what: &str, actual: T, expected: T) -> bool {
        let [actual, expected] = [actual, expected].map(|value| serde_json::json!(value));
        if actual == expected {
            self.evidence.held(clause);
            return true;
        }
        let [actual, expected] = [actual, expected].map(|value| self.link.transcript.redact(&value.to_string()));
        let breach = self.breach(clause, format!("{what} is {actual}, not {expected}"));
        self.evidence.breach(breach.values(expected, actual));
        false
    }

    /// A server that falls silent or breaks off has broken the clause that was being tested.
    pub fn broke(&self, clause: ClauseId, what: &str, error: &HttpError) -> Stop {
        match unanswered(clause, error) {
            Stop::Diverged(breach) => {
                let message = self.link.transcript.redact(&format!("on {what}, {}", breach.message));
                Divergence { message, ..*breach }.proof(self.link.transcript.proof()).into()
            }
            stop => stop,
        }
    }

    pub fn send(&mut self, clause: ClauseId, what: &str, call: Call) -> Result<Reply, Stop> {
        block_on(call.send()).map_err(|error| self.broke(clause, what, &error))
    }

    pub fn unexpected(&self, clause: ClauseId, what: &str, reply: &Reply, status: u16) -> Divergence {
        let answer = raw::summary(reply);
        self.breach(clause, format!("{what} is answered with {answer}, not {status}"))
            .values(status, answer)
            .kind(format!("status {}", reply.status.as_u16()))
    }

    /// Sends a request that must get `status`, and without which the case cannot go on.
    pub fn ask<T: DeserializeOwned>(
        &mut self,
        clause: ClauseId,
        what: &str,
        call: Call,
        status: u16,
    ) -> Result<T, Stop> {
        let reply = self.send(clause, what, call)?;
        self.read(clause, what, &reply, status)
    }

    pub fn read<T: DeserializeOwned>(
        &mut self,
        clause: ClauseId,
        what: &str,
        reply: &Reply,
        status: u16,
    ) -> Result<T, Stop> {
        if reply.status != status {
            return Err(self.unexpected(clause, what, reply, status).into());
        }
        let misshapen = |error| self.breach(clause, format!("the answer to {what} is not as documented: {error}"));
        Ok(reply.json().map_err(misshapen)?)
    }

    /// Sends a request that must get `status`. The case goes on either way.
    pub fn answers(&mut self, clause: ClauseId, what: &str, call: Call, status: u16) -> Result<Reply, Stop> {
        let reply = self.send(clause, what, if status == 429 { call.without_retry() } else { call })?;
        if reply.status != status {
            self.evidence.breach(self.unexpected(clause, what, &reply, status));
            return Ok(reply);
        }
        if status >= 400 && !reply.body.is_empty() {
            let is_json = reply.json::<Value>().is_ok();
            self.check(dice_api::WIRE_MESSAGE, is_json, || format!("the error for {what} is not JSON"));
        }
        self.evidence.held(clause);
        Ok(reply)
    }

    /// Asks until the answer is `settled`, for a fifth of `--timeout`, and gives the last one.
    pub fn eventually(
        &mut self,
        clause: ClauseId,
        what: &str,
        call: impl Fn() -> Call,
        settled: impl Fn(&Reply) -> bool,
    ) -> Result<Reply, Stop> {
        for _ in 0..self.link.venue.timeout.div_duration_f32(RETRY * 5) as usize {
            let reply = self.send(clause, what, call())?;
            if settled(&reply) {
                return Ok(reply);
            }
            self.link.pause(RETRY)?;
        }
        self.send(clause, what, call())
    }

    pub fn stream(&mut self, what: &str, call: Call) -> Result<Events, Stop> {
        const CLAUSE: ClauseId = dice_api::STREAM_FORMAT;
        let opened = block_on(call.open(Framing::Ndjson)).map_err(|error| self.broke(CLAUSE, what, &error))?;
        let events = opened.map_err(|reply| self.unexpected(CLAUSE, what, &reply, 200))?;
        let ndjson = Framing::of(events.headers()) == Some(Framing::Ndjson);
        self.check(CLAUSE, ndjson, || format!("{what} is not application/x-ndjson"));
        Ok(events)
    }

    /// The next line of a stream. Its absence breaks `clause`.
    pub fn line(&mut self, clause: ClauseId, what: &str, events: &mut Events, within: Duration) -> Result<Value, Stop> {
        let event = block_on(events.event(within)).map_err(|error| match error {
            HttpError::Silent(_) => self
                .breach(clause, format!("{what} did not come within {} s", within.as_secs()))
                .kind("late")
                .timed_out()
                .into(),
            error => self.broke(clause, what, &error),
        })?;
        let event = event.ok_or_else(|| self.breach(clause, format!("the stream ended where {what} was due")))?;
        let tagged = serde_json::from_str(&event.data).ok().filter(Value::is_object);
        Ok(tagged.ok_or_else(|| self.breach(dice_api::STREAM_FORMAT, "a line of the stream is not a JSON object"))?)
    }

    /// Has `white` challenge `black`, who accepts. Gives the game's id, and the earliest that it began.
    pub fn pair(&mut self, white: &Api, black: &Api, control: TimeControl) -> Result<(String, Instant), Stop> {
        let _alone = lock(&self.link.pairing);
        let reply = self.send(dice_api::CHALLENGE_CREATE, "a challenge", white.challenge(black, control))?;
        if matches!(reply.status.as_u16(), 400 | 422) && control != (TimeControl::Unlimited {}) {
            let control = crate::rules::TimeControl::from(control);
            return Err(Stop::skip(format!("the server does not offer the time control {control}")));
        }
        let challenge: Challenge = self.read(dice_api::CHALLENGE_CREATE, "a challenge", &reply, 201)?;
        let asked = self.link.now();
        Ok((self.game_id(dice_api::CHALLENGE_ACCEPT, "accepting a challenge", black.accept(&challenge.id))?, asked))
    }

    /// Sends a request that starts a game.
    pub fn game_id(&mut self, clause: ClauseId, what: &str, call: Call) -> Result<String, Stop> {
        #[derive(serde::Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Started {
            game_id: String,
        }
        Ok(self.ask::<Started>(clause, what, call, 201)?.game_id)
    }
}
