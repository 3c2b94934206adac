//! A server case that needs computation, and so cannot be a scenario.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;

use super::{Checks, ServerDriver};
use crate::finding::{Evidence, Stop};
use crate::http::Transcript;
use crate::rules::Setup;
use crate::run::{Job, Options};
use crate::spec::ClauseId;

/// How often a case is run while it is unlucky.
const ATTEMPTS: usize = 4;

type Steps<S> = dyn Fn(&mut Checks<'_, S>, &mut Rng) -> Result<(), Stop> + Send + Sync;

pub struct RustCase<S> {
    title: String,
    covers: Vec<ClauseId>,
    /// What the built-in mock plays.
    setup: Setup,
    is_slow: bool,
    steps: Box<Steps<S>>,
}

impl<S: 'static> RustCase<S> {
    pub fn new(
        title: &str,
        covers: &[ClauseId],
        setup: Setup,
        steps: impl Fn(&mut Checks<'_, S>, &mut Rng) -> Result<(), Stop> + Send + Sync + 'static,
    ) -> Self {
        Self { title: title.into(), covers: covers.into(), setup, is_slow: false, steps: Box::new(steps) }
    }

    /// Marks a case that takes minutes of real time.
    pub fn slow(self) -> Self {
        Self { is_slow: true, ..self }
    }

    pub(super) fn into_job(self, driver: &Arc<impl ServerDriver<State = S>>, target: &str, options: &Options) -> Job {
        let (title, covers, rng) = (self.title.clone(), self.covers.clone(), options.rng(&self.title));
        let (driver, has_run) = (Arc::clone(driver), AtomicBool::new(false));
        let judge = move |evidence: &mut Evidence| {
            driver.config().ensure_time_for(self.is_slow)?;
            if has_run.swap(true, Ordering::Relaxed) {
                driver.config().begin_retry();
            }
            let end = self.run(&driver, &rng, evidence);
            if matches!(&end, Err(Stop::Diverged(divergence)) if divergence.fails()) {
                // The checks that it never reached may be the ones that matter.
                evidence.held.retain(|clause| !self.covers.contains(clause));
            }
            end.map_err(|stop| driver.config().unless_gone(stop))
        };
        Job::case(title, target, &covers, judge).waiting()
    }

    fn run(&self, driver: &Arc<impl ServerDriver<State = S>>, rng: &Rng, evidence: &mut Evidence) -> Result<(), Stop> {
        let mut attempts_left = ATTEMPTS;
        loop {
            let endpoint = driver.connect(&self.setup, &Transcript::default())?;
            let end = (self.steps)(&mut Checks { endpoint: &endpoint, evidence }, &mut rng.clone());
            attempts_left -= 1;
            if attempts_left == 0 || !endpoint.is_unlucky() || !matches!(end, Err(Stop::Skip(_))) {
                endpoint.keep_transcript(evidence);
                return endpoint.prove(end, evidence);
            }
        }
    }
}
