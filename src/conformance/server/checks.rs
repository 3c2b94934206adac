//! How a case records its verdicts. Each breach gets the latest exchanges as its proof.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{Endpoint, summary};
use crate::finding::{Divergence, Evidence, Stop};
use crate::http::{Events, Framing, HttpCall, HttpError, Reply, block_on};
use crate::spec::{ClauseId, Field, Level};

/// A protocol adds its own methods for its own `S`.
pub struct Checks<'a, S> {
    pub endpoint: &'a Endpoint<S>,
    pub evidence: &'a mut Evidence,
}

/// What is wrong: a sentence, or what was expected and what came.
pub struct Flaw {
    message: String,
    values: (String, String),
}

impl From<String> for Flaw {
    fn from(message: String) -> Self {
        Self { message, values: Default::default() }
    }
}

impl From<&str> for Flaw {
    fn from(message: &str) -> Self {
        message.to_owned().into()
    }
}

impl<E: Display, A: Display> From<(E, A)> for Flaw {
    fn from((expected, actual): (E, A)) -> Self {
        Self::from(format!("expected {expected}, but got {actual}")).values(expected, actual)
    }
}

impl Flaw {
    /// "`what` is `actual`, not `expected`"
    pub fn differs(what: &str, actual: impl Display, expected: impl Display) -> Self {
        Self::from(format!("{what} is {actual}, not {expected}")).values(expected, actual)
    }

    fn values(self, expected: impl Display, actual: impl Display) -> Self {
        Self { values: (expected.to_string(), actual.to_string()), ..self }
    }
}

impl<S> Checks<'_, S> {
    pub fn breach(&self, clause: ClauseId, flaw: impl Into<Flaw>) -> Divergence {
        let (transcript, Flaw { message, values }) = (&self.endpoint.transcript, flaw.into());
        Divergence::new(clause, Field::Wire, transcript.redact(&message))
            .values(transcript.redact(&values.0), transcript.redact(&values.1))
            .proof(transcript.proof())
    }

    /// A breach by something that did not come in time.
    pub fn late(&self, clause: ClauseId, flaw: impl Into<Flaw>) -> Divergence {
        self.breach(clause, flaw).kind("late").timed_out()
    }

    /// A breach by an answer with another status than `expected`.
    pub fn wrong_status(&self, clause: ClauseId, what: &str, reply: &Reply, expected: impl Display) -> Divergence {
        self.breach(clause, Flaw::differs(&format!("the answer to {what}"), summary(reply), expected))
            .kind(format!("status {}", reply.status.as_u16()))
    }

    /// Records that `clause` held, unless there is a `breach`, and says whether it did. The case goes on.
    pub fn record(&mut self, clause: ClauseId, breach: Option<Divergence>) -> bool {
        let holds = breach.is_none();
        match breach {
            Some(breach) => self.evidence.breach(breach),
            None => self.evidence.held(clause),
        }
        holds
    }

    pub fn check(&mut self, clause: ClauseId, holds: bool, flaw: impl Into<Flaw>) -> bool {
        self.record(clause, (!holds).then(|| self.breach(clause, flaw)))
    }

    /// Like [`Self::check`], for a value that must be `expected`.
    pub fn equal<T: Serialize>(&mut self, clause: ClauseId, what: &str, actual: T, expected: T) -> bool {
        let [actual, expected] = [actual, expected].map(|value| json!(value));
        self.record(clause, (actual != expected).then(|| self.breach(clause, Flaw::differs(what, actual, expected))))
    }

    /// Like [`Self::check`], where the case cannot go on after a breach.
    pub fn require(&mut self, clause: ClauseId, holds: bool, flaw: impl Into<Flaw>) -> Result<(), Stop> {
        if !holds {
            return Err(self.breach(clause, flaw).into());
        }
        self.evidence.held(clause);
        Ok(())
    }

    /// Like [`Self::require`], for something that was waited for.
    pub fn in_time(&mut self, clause: ClauseId, came: bool, flaw: impl Into<Flaw>) -> Result<(), Stop> {
        if came { self.require(clause, true, flaw) } else { Err(self.late(clause, flaw).into()) }
    }

    /// Sends `what`, a request that tests `clause`. Getting no whole answer breaks that clause.
    pub fn send(&self, clause: ClauseId, what: &str, call: HttpCall) -> Result<Reply, Stop> {
        block_on(call.send()).map_err(|error| self.unanswered(clause, what, &error))
    }

    /// Sends a request that must get `status` and JSON, and without which the case cannot go on.
    pub fn ask<T: DeserializeOwned>(
        &self,
        clause: ClauseId,
        what: &str,
        call: HttpCall,
        status: u16,
    ) -> Result<T, Stop> {
        self.read(clause, what, &self.send(clause, what, call)?, status)
    }

    pub fn read<T: DeserializeOwned>(
        &self,
        clause: ClauseId,
        what: &str,
        reply: &Reply,
        status: u16,
    ) -> Result<T, Stop> {
        if reply.status != status {
            return Err(self.wrong_status(clause, what, reply, status).into());
        }
        let misshapen = |error| self.breach(clause, format!("the answer to {what} is not as documented: {error}"));
        Ok(reply.json().map_err(misshapen)?)
    }

    /// Opens a stream, without which the case cannot go on.
    pub fn open(&self, clause: ClauseId, what: &str, call: HttpCall, framing: Framing) -> Result<Events, Stop> {
        let opened = block_on(call.open(framing)).map_err(|error| self.unanswered(clause, what, &error))?;
        Ok(opened.map_err(|reply| self.wrong_status(clause, what, &reply, 200))?)
    }

    pub fn unanswered(&self, clause: ClauseId, what: &str, error: &HttpError) -> Stop {
        match unanswered(clause, error) {
            Stop::Diverged(breach) => {
                let Divergence { message, proof, .. } = self.breach(clause, format!("on {what}, {}", breach.message));
                Divergence { message, proof, ..*breach }.into()
            }
            stop => stop,
        }
    }
}

/// How a case ends whose request, which tests `clause`, got no whole answer.
pub fn unanswered(clause: ClauseId, error: &HttpError) -> Stop {
    let message = format!("the server {error}");
    let breach = |kind| Divergence::new(clause, Field::Process, &message).level(Level::Must).kind(kind);
    match error {
        HttpError::Unreachable(_) | HttpError::RateLimited(_) => Stop::unreachable(&message),
        HttpError::Silent(_) => breach("hangs").timed_out().into(),
        HttpError::Broken(_) | HttpError::Address(_) => breach("breaks off").into(),
        HttpError::Flood | HttpError::TooManyEvents => breach("floods").into(),
    }
}
