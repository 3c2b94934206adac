//! Getting past injected faults, as the spec tells a client to.

use super::{Endpoint, ErrorAnswer, Pair};
use crate::conformance::server::persist;
use crate::finding::{Evidence, Stop};
use crate::protocols::wizard::mock::{Action, Seen};
use crate::rules::Side;

impl Pair {
    /// Once faults are injected, the guests forgive a broken stream, and give up on a request sooner.
    pub fn adapt_to(&mut self, endpoint: &Endpoint) {
        for seat in self.seats.iter_mut().filter(|seat| endpoint.is_faulted() && !seat.is_faulted) {
            (seat.is_faulted, seat.guest) = (true, seat.guest.with_timeout(endpoint.request_timeout()));
        }
    }

    /// [`Pair::act`]. Under faults, an action that got no clear answer is sent again only once the
    /// state shows that it did not take effect.
    pub fn act_surely(
        &mut self,
        side: Side,
        action: Action,
        evidence: &mut Evidence,
    ) -> Result<Result<(), ErrorAnswer>, Stop> {
        if !self.seat(side).is_faulted {
            return self.act(side, action, evidence);
        }
        let before = self.seat(side).seen.clone();
        let chat = |seen: &Seen| seen.game.as_ref().map(|game| game.chat.clone());
        persist(|| match self.act(side, action.clone(), evidence) {
            Ok(answer) if !answer.as_ref().is_err_and(|refusal| refusal.status.is_server_error()) => Ok(Some(answer)),
            _ => {
                self.refresh(side, evidence)?;
                let now = &self.seat(side).seen;
                let applied = !now.level_with(&before) || chat(now) != chat(&before);
                Ok(applied.then_some(Ok(())))
            }
        })
    }

    /// Has `side` read the state, and the other guest follow.
    pub fn refresh(&mut self, side: Side, evidence: &mut Evidence) -> Result<(), Stop> {
        let is_faulted = self.seat(side).is_faulted;
        let mut refresh = || self.seat(side).refresh(evidence).and_then(|()| self.settle(side, false, evidence));
        if is_faulted { persist(|| Ok(refresh().ok())) } else { refresh() }
    }
}
