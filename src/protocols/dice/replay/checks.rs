//! The requests and checks that the cases share.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::Identities;
use crate::conformance::server;
use crate::finding::Stop;
use crate::http::{Events, Framing, HttpCall, HttpError, Reply, block_on, lock};
use crate::protocols::dice::mock::Api;
use crate::protocols::dice::mock::wire::{Challenge, TimeControl};
use crate::spec::ClauseId;
use crate::spec::dice_api::*;

const RETRY: Duration = Duration::from_millis(100);

pub type Checks<'a> = server::Checks<'a, Identities>;

impl Checks<'_> {
    /// Sends a request that must get `status`. The case goes on either way.
    pub fn answers(&mut self, clause: ClauseId, what: &str, call: HttpCall, status: u16) -> Result<Reply, Stop> {
        let reply = self.send(clause, what, if status == 429 { call.without_retry() } else { call })?;
        if reply.status != status {
            self.evidence.breach(self.wrong_status(clause, what, &reply, status));
            return Ok(reply);
        }
        self.check_error_body(what, &reply);
        self.evidence.held(clause);
        Ok(reply)
    }

    /// A 429 is left out, since a proxy may answer it.
    pub fn check_error_body(&mut self, what: &str, reply: &Reply) {
        if reply.status.is_client_error() && reply.status != 429 && !reply.body.is_empty() {
            self.check(WIRE_MESSAGE, reply.json::<Value>().is_ok(), format!("the error for {what} is not JSON"));
        }
    }

    /// Asks until the answer is `settled`, for a fifth of `--timeout`, and gives the last one.
    pub fn eventually(
        &mut self,
        clause: ClauseId,
        what: &str,
        call: impl Fn() -> HttpCall,
        settled: impl Fn(&Reply) -> bool,
    ) -> Result<Reply, Stop> {
        for _ in 0..self.endpoint.config.timeout.div_duration_f32(RETRY * 5) as usize {
            let reply = self.send(clause, what, call())?;
            if settled(&reply) {
                return Ok(reply);
            }
            self.endpoint.wait(RETRY)?;
        }
        self.send(clause, what, call())
    }

    pub fn stream(&mut self, what: &str, call: HttpCall) -> Result<Events, Stop> {
        let events = self.open(STREAM_FORMAT, what, call, Framing::Ndjson)?;
        let ndjson = Framing::of(events.headers()) == Some(Framing::Ndjson);
        self.check(STREAM_FORMAT, ndjson, format!("{what} is not application/x-ndjson"));
        Ok(events)
    }

    /// The next line of a stream. Its absence breaks `clause`.
    pub fn line(&mut self, clause: ClauseId, what: &str, events: &mut Events, within: Duration) -> Result<Value, Stop> {
        let event = block_on(events.event(within)).map_err(|error| match error {
            HttpError::Silent(_) => {
                self.late(clause, format!("{what} did not come within {} s", within.as_secs())).into()
            }
            error => self.unanswered(clause, what, &error),
        })?;
        let event = event.ok_or_else(|| self.breach(clause, format!("the stream ended where {what} was due")))?;
        let tagged = serde_json::from_str(&event.data).ok().filter(Value::is_object);
        Ok(tagged.ok_or_else(|| self.breach(STREAM_FORMAT, "a line of the stream is not a JSON object"))?)
    }

    /// Has `white` challenge `black`, who accepts. Gives the game's id, and the earliest that it began.
    pub fn pair(&mut self, white: &Api, black: &Api, control: TimeControl) -> Result<(String, Instant), Stop> {
        let _alone = lock(&self.endpoint.state.pairing);
        let reply = self.send(CHALLENGE_CREATE, "a challenge", white.challenge(black, control))?;
        if matches!(reply.status.as_u16(), 400 | 422) && control != (TimeControl::Unlimited {}) {
            let control = crate::rules::TimeControl::from(control);
            return Err(Stop::skip(format!("the server does not offer the time control {control}")));
        }
        let challenge: Challenge = self.read(CHALLENGE_CREATE, "a challenge", &reply, 201)?;
        let asked = self.endpoint.now();
        Ok((self.game_id(CHALLENGE_ACCEPT, "accepting a challenge", black.accept(&challenge.id))?, asked))
    }

    /// Sends a request that starts a game.
    pub fn game_id(&mut self, clause: ClauseId, what: &str, call: HttpCall) -> Result<String, Stop> {
        #[derive(serde::Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Started {
            game_id: String,
        }
        Ok(self.ask::<Started>(clause, what, call, 201)?.game_id)
    }
}
