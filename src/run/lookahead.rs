//! Telling a target a whole scenario before its first answer is read, so that it never waits for us.
//!
//! A program may be unable to take that. So it starts only in a run that is going well, and ends with
//! the first finding, which is excused if it comes whenever we look ahead and not when we do not.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::{CaseResult, Cue, Observation, Session, Status};
use crate::error::Error;
use crate::finding::{Divergence, Evidence, Stop};

/// How many scenarios must hold before it starts.
const WARM_UP: usize = 25;
/// How often a finding is sought again before it is called the target's own, since it may be a race.
const RETRIES: usize = 3;

#[derive(Debug, Default)]
pub struct Lookahead {
    held: AtomicUsize,
    abandoned: AtomicBool,
}

impl Lookahead {
    /// For the rest of the run.
    pub fn abandon(&self) {
        self.abandoned.store(true, Relaxed);
    }

    /// `replay` is told whether to look ahead.
    pub(super) fn replay(&self, replay: impl Fn(bool) -> Result<CaseResult, Error>) -> Result<CaseResult, Error> {
        let ahead = self.held.load(Relaxed) >= WARM_UP && !self.abandoned.load(Relaxed);
        let first = replay(ahead)?;
        let Some(finding) = first.divergences().next() else {
            self.held.fetch_add(usize::from(first.status == Status::Passed), Relaxed);
            return Ok(first);
        };
        self.abandon();
        if !ahead {
            return Ok(first);
        }
        let patient = replay(false)?;
        if shows(&patient, finding) {
            return Ok(patient);
        }
        for _ in 0..RETRIES {
            if replay(true)?.divergences().any(|found| !shows(&patient, found)) {
                let note = format!("it needs each request to wait for the last answer; otherwise {}", finding.message);
                return Ok(CaseResult { reason: patient.reason.or(Some(note)), ..patient });
            }
        }
        // It depends on chance, or on what the process had been through.
        Ok(first)
    }
}

fn shows(result: &CaseResult, finding: &Divergence) -> bool {
    result.divergences().any(|found| (&found.clause, found.level) == (&finding.clause, finding.level))
}

/// Passes each act on as one that is to come.
pub(super) struct Rehearsal<'a>(pub &'a mut dyn Session);

impl Session for Rehearsal<'_> {
    fn perform(&mut self, cue: Cue<'_>, _: &mut Evidence) -> Result<Observation, Stop> {
        self.0.foresee(cue).map(|()| Observation::default())
    }
}
