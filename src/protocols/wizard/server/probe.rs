//! What the cases are written in.

use std::time::Duration;

use crate::conformance::prove;
use crate::finding::{Evidence, Stop};
use crate::http::Call;
use crate::protocols::wizard::mock::{Action, ApiError, Request, Seen};
use crate::protocols::wizard::replay::{Link, Pair, Refusal, Seat, breach};
use crate::rules::Side;
use crate::spec::{ClauseId, wizard_api};

const CODES: ClauseId = wizard_api::ERROR_CODES;

pub struct Probe<'a> {
    pub link: &'a Link<'a>,
    pub evidence: &'a mut Evidence,
}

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

impl<'a> Probe<'a> {
    pub fn guest(&mut self) -> Result<Seat<'a>, Stop> {
        Seat::join(self.link, self.evidence)
    }

    /// A game that has reached the end of `line`.
    pub fn game(&mut self, line: &str) -> Result<Pair<'a>, Stop> {
        let mut pair = Pair::start(self.link, 15, self.evidence)?;
        self.play(&mut pair, line)?;
        Ok(pair)
    }

    pub fn play(&mut self, pair: &mut Pair<'a>, line: &str) -> Result<(), Stop> {
        line.split_whitespace().try_for_each(|uci| {
            let mover = pair.seats[0].game()?.turn;
            self.act(pair, mover, pair.mv(mover, uci)?, wizard_api::SNAPSHOT_ANSWER)
        })
    }

    /// An action that `clause` allows.
    pub fn act(&mut self, pair: &mut Pair<'a>, side: Side, action: Action, clause: ClauseId) -> Result<(), Stop> {
        let what = action.name();
        let answer = pair.act(side, action, self.evidence)?;
        let answer =
            answer.map_err(|refusal| breach(clause, format!("{side}'s {what} is refused with {refusal}")).into());
        prove(answer, self.evidence, &self.link.transcript)
    }

    /// Records whether `clause` holds, with the latest exchanges as proof.
    pub fn check(&mut self, clause: ClauseId, holds: bool, flaw: impl AsRef<str>) {
        if holds {
            self.evidence.held(clause);
        } else {
            self.evidence.breach(breach(clause, flaw));
        }
        let _ = prove(Ok(()), self.evidence, &self.link.transcript);
    }

    /// Like [`Self::check`], where the case cannot go on after a breach.
    pub fn require(&mut self, clause: ClauseId, holds: bool, flaw: impl AsRef<str>) -> Result<(), Stop> {
        self.check(clause, holds, &flaw);
        if holds { Ok(()) } else { Err(breach(clause, flaw).into()) }
    }

    /// Like [`Self::require`], for something that was waited for.
    pub fn in_time(&mut self, clause: ClauseId, came: bool, flaw: impl AsRef<str>) -> Result<(), Stop> {
        if came { self.require(clause, true, flaw) } else { Err(breach(clause, flaw).kind("late").timed_out().into()) }
    }

    /// How long to wait for something that must come.
    pub fn patience(&self) -> Duration {
        self.link.site.venue.timeout / 2
    }

    /// Sends `what`, a request that `clause` forbids, and judges the answer. Says whether it was refused.
    pub fn refused(&mut self, call: Call, what: &str, clause: ClauseId, due: Due) -> Result<bool, Stop> {
        let reply = Seat::send(call, self.evidence)?;
        let answer = match reply.status.is_success() {
            true => Refusal { status: reply.status, code: None },
            false => Refusal::of(&reply, self.evidence),
        };
        self.judge(&answer, what, clause, due);
        Ok(!reply.status.is_success())
    }

    pub fn judge(&mut self, answer: &Refusal, what: &str, clause: ClauseId, due: Due) {
        let (Due::Stated(ours) | Due::Refusal(ours) | Due::Nothing(ours)) = due;
        let named = format!("{} {ours}", ours.status().as_u16());
        let exact = answer.is(ours.status().as_u16(), &ours.to_string());
        let (fits, wanted) = match due {
            // A refusal with no code at all is a fault of shape, and has been blamed as one.
            Due::Stated(_) => (exact || (answer.code.is_none() && answer.status == ours.status()), named.as_str()),
            Due::Refusal(_) => (answer.status.is_client_error(), "a refusal"),
            Due::Nothing(_) => (!answer.status.is_server_error(), "a refusal"),
        };
        if fits {
            self.evidence.held(clause);
        } else {
            let kind = if answer.status.is_success() {
                "accepted".into()
            } else {
                format!("status {}", answer.status.as_u16())
            };
            self.evidence.breach(
                breach(clause, format!("{what} gets {answer}, not {wanted}"))
                    .kind(kind)
                    .proof(self.link.transcript.proof()),
            );
        }
        if fits && !matches!(due, Due::Stated(_)) {
            self.check(CODES, exact, format!("{what} gets {answer}, where our mock answers {named}"));
        }
    }

    /// Like [`Self::refused`], and the game must stay as it is.
    pub fn harmless(
        &mut self,
        pair: &mut Pair<'a>,
        call: Call,
        what: &str,
        clause: ClauseId,
        due: Due,
    ) -> Result<(), Stop> {
        let before = pair.seats[0].seen.clone();
        self.refused(call, what, clause, due)?;
        pair.seats[0].refresh(self.evidence)?;
        let (after, rest) =
            (&pair.seats[0].seen, |seen: &Seen| seen.game.as_ref().map(|game| (game.charge, game.chat.len())));
        if after.level_with(&before) && rest(after) == rest(&before) {
            return Ok(());
        }
        Err(breach(clause, format!("{what} changed the game")).kind("accepted").into())
    }

    /// [`Self::harmless`] for an action of `side` in its own game.
    pub fn forbidden(
        &mut self,
        pair: &mut Pair<'a>,
        (side, action): (Side, Action),
        what: &str,
        clause: ClauseId,
        due: Due,
    ) -> Result<(), Stop> {
        let seat = pair.seat(side);
        let call = seat.guest.request(&seat.request(action)?);
        self.harmless(pair, call, what, clause, due)
    }

    pub fn search(&mut self, seat: &mut Seat<'a>, minutes: u8) -> Result<(), Stop> {
        seat.demand(&Request::Search { minutes }, wizard_api::SEARCH_MINUTES, self.evidence)
    }
}
