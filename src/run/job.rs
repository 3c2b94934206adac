//! A unit of work. Replayed scenarios and judged cases both end in the same results.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::retry::Retry;
use super::{CaseResult, Options, Reference, Subject, Target, replay};
use crate::error::Error;
use crate::finding::{Evidence, Stop};
use crate::scenario::{Scenario, Source};
use crate::spec::ClauseId;

/// The results of a job, and any error that cut it short.
pub type JobResults = Vec<Result<CaseResult, Error>>;

pub struct Job {
    pub(super) waits: bool,
    pub(super) work: Box<dyn FnOnce(&Options) -> JobResults + Send>,
}

impl Job {
    pub fn new(work: impl FnOnce(&Options) -> JobResults + Send + 'static) -> Self {
        Self { waits: false, work: Box::new(work) }
    }

    /// Marks a job that mostly waits for real time, so that it runs beside the others.
    pub fn waiting(self) -> Self {
        Self { waits: true, ..self }
    }

    /// Marks its results as those of one try of `--repeat`.
    pub fn trial(self, number: usize) -> Self {
        let Self { waits, work } = self;
        let marked = move |verdict: Result<CaseResult, _>| verdict.map(|it| CaseResult { trial: Some(number), ..it });
        Self { waits, work: Box::new(move |options| work(options).into_iter().map(marked).collect()) }
    }

    /// The jobs of one target among several. If it cannot be reached, they end, and the run goes on.
    pub fn isolate_unreachable(jobs: Vec<Self>, target: &str) -> impl Iterator<Item = Self> + use<> {
        let (target, is_lost) = (Arc::<str>::from(target), Arc::new(AtomicBool::new(false)));
        let as_result = move |error| match error {
            Error::Unreachable(reason) => Ok(CaseResult {
                scenario: "Reaching the target".into(),
                target: Arc::clone(&target),
                reason: Some(reason),
                is_unreachable: true,
                ..CaseResult::default()
            }),
            error => Err(error),
        };
        jobs.into_iter().map(move |Self { waits, work }| {
            let (as_result, is_lost) = (as_result.clone(), Arc::clone(&is_lost));
            let work = move |options: &Options| {
                let verdicts = if is_lost.load(Ordering::Relaxed) { Vec::new() } else { work(options) };
                let kept = |verdict: Result<CaseResult, Error>| match verdict.or_else(&as_result) {
                    Ok(lost) if lost.is_unreachable => (!is_lost.swap(true, Ordering::Relaxed)).then_some(Ok(lost)),
                    Ok(mut result) => {
                        result.retry = result.retry.map(|retry| retry.or_else(as_result.clone()));
                        Some(Ok(result))
                    }
                    error => Some(error),
                };
                verdicts.into_iter().filter_map(kept).collect()
            };
            Self { waits, work: Box::new(work) }
        })
    }

    /// A case that is not a scenario, such as a bot's game and the judging of its transcript.
    /// `--filter` looks at `name` and `covers`. `judge` runs a second time if the target was late.
    pub fn case(
        name: impl Into<String>,
        target: &str,
        covers: &[ClauseId],
        judge: impl Fn(&mut Evidence) -> Result<(), Stop> + Send + Sync + 'static,
    ) -> Self {
        let (scenario, target, covers) = (name.into(), Arc::from(target), covers.to_vec());
        Self::new(move |options| {
            if !options.selects(covers.iter().map(|clause| clause.id).chain([scenario.as_str()])) {
                return Vec::new();
            }
            let attempt = move |options: &Options| {
                timed(|| {
                    let mut evidence = Evidence::default();
                    let end = judge(&mut evidence);
                    let result = CaseResult::conclude(&covers, evidence, end, options)?;
                    Ok(CaseResult { scenario: scenario.clone(), target: Arc::clone(&target), ..result })
                })
            };
            vec![attempt(options).map(|result| result.with_retry(|| Retry::new(attempt)))]
        })
    }

    /// Each of `sources`, replayed through each of `subjects`.
    pub fn suite(sources: Vec<Source>, subjects: &[Subject]) -> Vec<Self> {
        let subjects: Arc<[Subject]> = subjects.into();
        sources.into_iter().map(|source| Self::scenario(move || Ok(source.load()?), &subjects)).collect()
    }

    /// A scenario that is read or generated only when its turn comes.
    pub fn scenario(
        make: impl FnOnce() -> Result<Scenario, Error> + Send + 'static,
        subjects: &Arc<[Subject]>,
    ) -> Self {
        let subjects = Arc::clone(subjects);
        let waits = subjects.iter().any(|subject| subject.target.waits());
        let job = Self::new(move |options| {
            make()
                .and_then(|scenario| replay_on_each(&scenario, &subjects, options))
                .unwrap_or_else(|error| vec![Err(error)])
        });
        Self { waits, ..job }
    }
}

/// Replays a scenario through each of `subjects`, unless the filter leaves it out.
pub fn replay_on_each(scenario: &Scenario, subjects: &[Subject], options: &Options) -> Result<JobResults, Error> {
    let labels = [scenario.name.as_str(), scenario.document().name()];
    if !options.selects(labels.into_iter().chain(scenario.covers.iter().map(|clause| clause.id))) {
        return Ok(Vec::new());
    }
    // The reference goes first, so that a scenario with an illegal move never reaches a rig.
    let on_reference = timed(|| replay(scenario, &Reference, options))?;
    let mut verdicts = Vec::with_capacity(subjects.len());
    for Subject { name, target } in subjects {
        let result = if target.is_reference() && !scenario.is_practice() {
            Ok(on_reference.clone())
        } else {
            timed(|| replay(scenario, &**target, options)).map(|result| result.with_retry(|| retry(scenario, target)))
        };
        let halts = result.is_err();
        verdicts.push(result.map(|result| CaseResult { target: Arc::clone(name), ..result }));
        if halts {
            break;
        }
    }
    Ok(verdicts)
}

fn retry(scenario: &Scenario, target: &Arc<dyn Target>) -> Retry {
    let (scenario, target) = (scenario.clone(), Arc::clone(target));
    Retry::new(move |options| {
        target.prepare_retry();
        timed(|| replay(&scenario, &*target, options))
    })
}

fn timed(work: impl FnOnce() -> Result<CaseResult, Error>) -> Result<CaseResult, Error> {
    let started = Instant::now();
    work().map(|result| CaseResult { millis: started.elapsed().as_millis() as u64, ..result })
}
