//! Draw offers. An offer rides on a turn, and the next roll waits for its answer.

use super::{Phase, Room};
use crate::protocols::dice::mock::wire::{GameEvent, NO_OFFER, NOT_YOUR_TURN, Verdict};
use crate::rules::Side;

#[derive(Debug, Default)]
pub(super) struct Offers {
    /// The seats whose next turn or pass will carry an offer.
    armed: [bool; 2],
    /// The seat that offered last, and may not again until the other has.
    barred: Option<Side>,
}

impl Room {
    pub fn may_offer(&self, side: Side) -> bool {
        self.offers.barred != Some(side)
    }

    pub fn is_offer_armed(&self, side: Side) -> bool {
        self.offers.armed[side.index()]
    }

    /// The side that has an offer to answer.
    pub fn responder(&self) -> Option<Side> {
        self.referee.offer().map(|side| !side)
    }

    /// Arms or disarms a seat's offer, and names what came of it.
    pub fn arm_offer(&mut self, side: Side, armed: bool) -> Result<&'static str, &'static str> {
        self.note_command();
        if armed && self.responder().is_some() {
            return Err("a draw offer is pending");
        }
        if armed && !self.may_offer(side) {
            return Err("the opponent must offer next");
        }
        Ok(match (std::mem::replace(&mut self.offers.armed[side.index()], armed), armed) {
            (false, true) => "armed",
            (true, false) => "disarmed",
            _ => "noop",
        })
    }

    pub(super) fn deliver_offer(&mut self, side: Side) {
        if std::mem::take(&mut self.offers.armed[side.index()]) && self.referee.offer_draw(side).is_ok() {
            self.offers.barred = Some(side);
            self.emit(|v| GameEvent::DrawOffered { v, by: side.into() });
        }
    }

    pub fn answer_draw(&mut self, side: Side, accept: bool) -> Verdict {
        self.note_command();
        if self.turn() != side {
            return self.reject(side, NOT_YOUR_TURN);
        }
        if self.referee.answer_draw(side, accept).is_err() {
            return self.reject(side, NO_OFFER);
        }
        let verdict = Verdict::applied(self.version + 1);
        if !self.end_if_over() {
            self.emit(|v| GameEvent::DrawDeclined { v, by: side.into() });
            if let Phase::Offered(pending) = std::mem::replace(&mut self.phase, Phase::AwaitingScript)
                && self.show(pending)
            {
                self.pass();
            }
        }
        verdict
    }
}
