//! The steps that the cases share.

use std::sync::Arc;
use std::time::Duration;

use crate::conformance::server;
use crate::finding::Stop;
use crate::http::HttpCall;
use crate::protocols::wizard::mock::{Action, ApiError, Request};
use crate::protocols::wizard::replay::{Driver, ErrorAnswer, Pair, Seat};
use crate::rules::Side;
use crate::spec::ClauseId;
use crate::spec::wizard_api::*;

pub type Checks<'a> = server::Checks<'a, Arc<Driver>>;

/// What the spec says of a request that must have no effect, and what our mock answers.
#[derive(Debug, Clone, Copy)]
pub enum Due {
    /// Exactly this refusal.
    Stated(ApiError),
    /// Some 4xx.
    Refusal(ApiError),
    /// Any answer short of a server error.
    Nothing(ApiError),
}

impl Checks<'_> {
    pub fn guest(&mut self) -> Result<Seat, Stop> {
        Seat::join(self.endpoint, self.evidence)
    }

    /// A game that has reached the end of `line`.
    pub fn game(&mut self, line: &str) -> Result<Pair, Stop> {
        let mut pair = Pair::start(self.endpoint, 15, self.evidence)?;
        self.play(&mut pair, line)?;
        Ok(pair)
    }

    pub fn play(&mut self, pair: &mut Pair, line: &str) -> Result<(), Stop> {
        line.split_whitespace().try_for_each(|uci| {
            let mover = pair.seats[0].game()?.turn;
            self.act(pair, mover, pair.mv(mover, uci)?, SNAPSHOT_ANSWER)
        })
    }

    /// An action that `clause` allows.
    pub fn act(&mut self, pair: &mut Pair, side: Side, action: Action, clause: ClauseId) -> Result<(), Stop> {
        let what = action.name();
        let answer = pair.act(side, action, self.evidence)?;
        answer.map_err(|refusal| self.breach(clause, format!("{side}'s {what} is refused with {refusal}")).into())
    }

    /// How long to wait for something that must come.
    pub fn event_timeout(&self) -> Duration {
        self.endpoint.config.timeout / 2
    }

    /// Sends `what`, a request that `clause` forbids, and judges the answer. Says whether it was refused.
    pub fn refused(&mut self, call: HttpCall, what: &str, clause: ClauseId, due: Due) -> Result<bool, Stop> {
        let reply = Seat::send(call, self.evidence)?;
        let answer = match reply.status.is_success() {
            true => ErrorAnswer { status: reply.status, code: None },
            false => ErrorAnswer::of(&reply, self.evidence),
        };
        self.check_refusal(&answer, what, clause, due);
        Ok(!reply.status.is_success())
    }

    pub fn check_refusal(&mut self, answer: &ErrorAnswer, what: &str, clause: ClauseId, due: Due) {
        let (Due::Stated(ours) | Due::Refusal(ours) | Due::Nothing(ours)) = due;
        let named = format!("{} {ours}", ours.status().as_u16());
        let exact = answer.is(ours.status().as_u16(), &ours.to_string());
        let (fits, wanted) = match due {
            // A refusal with no code at all is a fault of shape, and has been blamed as one.
            Due::Stated(_) => (exact || (answer.code.is_none() && answer.status == ours.status()), named.as_str()),
            Due::Refusal(_) => (answer.status.is_client_error(), "a refusal"),
            Due::Nothing(_) => (!answer.status.is_server_error(), "a refusal"),
        };
        let flaw = format!("{what} gets {answer}, not {wanted}");
        self.record(
            clause,
            (!fits).then(|| self.breach(clause, flaw).kind(format!("status {}", answer.status.as_u16()))),
        );
        if fits && !matches!(due, Due::Stated(_)) {
            self.check(ERROR_CODES, exact, format!("{what} gets {answer}, where our mock answers {named}"));
        }
    }

    pub fn search(&mut self, seat: &mut Seat, minutes: u8) -> Result<(), Stop> {
        seat.demand(&Request::Search { minutes }, SEARCH_MINUTES, self.evidence)
    }
}
