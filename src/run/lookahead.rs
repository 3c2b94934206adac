//! Telling a target a whole scenario before its first answer is read, so that it never waits for us.
//!
//! A program may be unable to take that. So it starts only in a run that is going well, is on trial
//! at first, and ends with the first finding, which is played again an act at a time.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::{CaseResult, Cue, Observation, Session, Status};
use crate::error::Error;
use crate::finding::{Evidence, Stop};

/// How many scenarios must hold before it starts.
const WARM_UP: usize = 25;
/// How many must hold, those included, before a finding that does not repeat is the target's fault.
const TRIAL: usize = 75;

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
        let held = self.held.load(Relaxed);
        let ahead = held >= WARM_UP && !self.abandoned.load(Relaxed);
        let first = replay(ahead)?;
        let Some(finding) = first.divergences().next() else {
            self.held.fetch_add(usize::from(first.status == Status::Passed), Relaxed);
            return Ok(first);
        };
        self.abandon();
        if !ahead {
            return Ok(first);
        }
        let second = replay(false)?;
        Ok(if second.divergences().next().is_some() {
            second
        } else if held < TRIAL {
            let note = format!("it needs each request to wait for the last answer; otherwise {}", finding.message);
            CaseResult { reason: Some(note), ..second }
        } else {
            first
        })
    }
}

/// Passes each act on as one that is to come.
pub(super) struct Rehearsal<'a>(pub &'a mut dyn Session);

impl Session for Rehearsal<'_> {
    fn perform(&mut self, cue: Cue<'_>, _: &mut Evidence) -> Result<Observation, Stop> {
        self.0.foresee(cue).map(|()| Observation::default())
    }
}
