//! What every certificate of a server shares: cases that run side by side on real time, each with
//! a transcript that proves what it finds.

use super::Venue;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::finding::{Divergence, Evidence, Stop};
use crate::http::Transcript;
use crate::run::Job;
use crate::spec::ClauseId;

pub struct Cases {
    target: String,
    venue: Venue,
    /// The built-in mock is on virtual time, where nothing is slow.
    slow: bool,
    jobs: Vec<Job>,
}

impl Cases {
    pub fn new(target: &str, venue: &Venue) -> Self {
        Self {
            target: target.into(),
            venue: venue.clone(),
            slow: venue.slow || venue.outside.is_none(),
            jobs: Vec::new(),
        }
    }

    /// Adds a case. Put those that wait longest first, so that the others run meanwhile.
    pub fn add(
        &mut self,
        title: &str,
        covers: &[ClauseId],
        case: impl Fn(&mut Evidence, &Transcript) -> Result<(), Stop> + Send + Sync + 'static,
    ) {
        let (venue, has_run, covered) = (self.venue.clone(), AtomicBool::new(false), covers.to_vec());
        let judge = move |evidence: &mut Evidence| {
            if has_run.swap(true, Ordering::Relaxed) {
                venue.begin_retry();
            }
            let transcript = Transcript::default();
            let end = case(evidence, &transcript);
            if matches!(&end, Err(Stop::Diverged(divergence)) if divergence.fails()) {
                // The checks that it never reached may be the ones that matter.
                evidence.held.retain(|clause| !covered.contains(clause));
            }
            prove(end, evidence, &transcript).map_err(|stop| venue.unless_gone(stop))
        };
        self.jobs.push(Job::case(title, &self.target, covers, judge).waiting());
    }

    /// Adds a case that takes minutes of real time, and so runs only under `--slow`.
    pub fn add_slow(
        &mut self,
        title: &str,
        covers: &[ClauseId],
        case: impl Fn(&mut Evidence, &Transcript) -> Result<(), Stop> + Send + Sync + 'static,
    ) {
        if self.slow {
            self.add(title, covers, case);
        } else {
            self.add(title, covers, |_, _| Err(Stop::skip("it takes minutes of real time, which needs --slow")));
        }
    }

    pub fn into_jobs(self) -> Vec<Job> {
        self.jobs
    }
}

/// Gives the latest exchanges as proof to `end`, and to each breach that has none. A case that goes
/// on after a breach calls this before it says more.
pub fn prove<T>(mut end: Result<T, Stop>, evidence: &mut Evidence, transcript: &Transcript) -> Result<T, Stop> {
    let stopped: Option<&mut Divergence> =
        if let Err(Stop::Diverged(divergence)) = &mut end { Some(divergence) } else { None };
    for divergence in evidence.breaches.iter_mut().chain(stopped).filter(|divergence| divergence.proof.is_empty()) {
        divergence.proof = transcript.proof();
        for text in [&mut divergence.message, &mut divergence.expected, &mut divergence.actual] {
            *text = transcript.redact(text);
        }
    }
    end
}

/// Runs `attempt` again while it sets its flag, which says that chance or a busy machine has cut it short.
pub fn until_lucky(mut attempt: impl FnMut(&Cell<bool>) -> Result<(), Stop>) -> Result<(), Stop> {
    const ATTEMPTS: usize = 4;
    let is_unlucky = Cell::new(false);
    let mut end = attempt(&is_unlucky);
    for _ in 1..ATTEMPTS {
        if !is_unlucky.take() || !matches!(end, Err(Stop::Skip(_))) {
            break;
        }
        end = attempt(&is_unlucky);
    }
    end
}
