//! A second try, with nothing else running, for a case in which the target ran out of time.
//!
//! Our own parallel jobs can make a sound target late. Only lateness is tried again: a wrong answer
//! in the first try stands, whatever the second one shows.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use super::{CaseResult, Options};
use crate::error::Error;
use crate::finding::{Divergence, Signature};

const LIMIT_HINT: &str = "; --timeout sets the limit";

type Attempt = dyn Fn(&Options) -> Result<CaseResult, Error> + Send + Sync;

/// Runs one case again.
#[derive(Clone)]
pub struct Retry(Arc<Attempt>);

impl Retry {
    pub fn new(attempt: impl Fn(&Options) -> Result<CaseResult, Error> + Send + Sync + 'static) -> Self {
        Self(Arc::new(attempt))
    }

    /// The same, with `recover` given any error that it ends in.
    pub(super) fn or_else(self, recover: impl Fn(Error) -> Result<CaseResult, Error> + Send + Sync + 'static) -> Self {
        Self::new(move |options| self.0(options).or_else(&recover))
    }
}

impl fmt::Debug for Retry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Retry")
    }
}

/// The timeouts that have repeated in a case that ran alone, with their targets.
#[derive(Default)]
pub(super) struct Confirmed(HashSet<(Arc<str>, Signature)>);

impl Confirmed {
    /// The result that stands for `first`. A timeout that is already confirmed is not tried again.
    pub fn settle(&mut self, mut first: CaseResult, options: &Options) -> Result<CaseResult, Error> {
        let Some(retry) = first.retry.take() else { return Ok(first) };
        let unconfirmed = |signature| !self.0.contains(&(Arc::clone(&first.target), signature));
        let Some(late) = first.divergences().find(|found| found.timed_out && unconfirmed(found.signature())) else {
            first.divergences_mut().filter(|found| found.timed_out).for_each(|found| found.message += LIMIT_HINT);
            return Ok(first);
        };
        let late = late.message.clone();
        let mut second = retry.0(options)?;
        if second.is_unreachable {
            return Ok(second);
        }
        let mut repeated = false;
        for timeout in second.divergences_mut().filter(|found| found.timed_out) {
            self.0.insert((Arc::clone(&first.target), timeout.signature()));
            timeout.message += &format!(", also when the case ran again alone{LIMIT_HINT}");
            repeated = true;
        }
        if !repeated {
            second.notes.push(format!("it was run again alone, since beside other cases {late}"));
        }
        // A case has one timeline, and a moment means nothing in that of the other try.
        let keeps_first_timeline = second.timeline.is_empty();
        if keeps_first_timeline {
            second.timeline = std::mem::take(&mut first.timeline);
        }
        let carried =
            |found: &Divergence| Divergence { moment: found.moment.filter(|_| keeps_first_timeline), ..found.clone() };
        second.add_divergences(first.divergences().filter(|found| !found.timed_out).map(carried));
        Ok(CaseResult { target: first.target, order: first.order, trial: first.trial, ..second })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Moment;
    use crate::spec::{Field, chess};

    #[test]
    fn a_wrong_answer_of_the_first_try_keeps_its_moment() {
        let wrong = Divergence { moment: Some(1), ..Divergence::new(chess::PAWN_DOUBLE_STEP, Field::Fen, "wrong") };
        let mut first = CaseResult { timeline: vec![Moment::default(); 3], ..CaseResult::default() };
        first.add_divergences([wrong, Divergence::new(chess::PAWN_DOUBLE_STEP, Field::Process, "late").timed_out()]);
        first.retry = Some(Retry::new(|_| Ok(CaseResult::default())));
        let settled = Confirmed::default().settle(first, &Options::default()).unwrap();
        assert_eq!(settled.divergences().map(|found| found.moment).collect::<Vec<_>>(), [Some(1)]);
        assert_eq!(settled.timeline.len(), 3);
    }
}
