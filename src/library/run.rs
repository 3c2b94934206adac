//! What to run, and on which targets.

use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::Results;
use crate::certify;
use crate::error::Error;
use crate::input::{InputError, unknown_name};
use crate::report::known::KnownFailures;
use crate::report::{RunInfo, Tally, suite_hash};
use crate::run::{self, Job, Options, Subject};
use crate::scenario::Source;
use crate::spec::{self, Spec};
use crate::target::adapter::in_process::Adapter;
use crate::target::{self, TargetName};

/// A run of scenarios through targets: what `touchmove run` or `touchmove certify` does, without printing.
///
/// It may be called from async code. It leaves the process's limits and signal handlers as they are.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Run {
    paths: Vec<PathBuf>,
    targets: Vec<Named>,
    spec: Option<String>,
    known_failures: Option<PathBuf>,
    options: Options,
}

#[derive(Debug, Clone)]
enum Named {
    Written(String),
    InProcess(Box<TargetName>),
}

impl Run {
    /// The embedded suites through `rules`, `api` and `board`, until told otherwise.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a scenario file, or a folder of them.
    pub fn path(mut self, path: impl Into<PathBuf>) -> Self {
        self.paths.push(path.into());
        self
    }

    /// Adds a target, written as after `--on`: `rules`, `adapter=./my-rules`, `server=http://…`.
    pub fn on(mut self, target: impl Into<String>) -> Self {
        self.targets.push(Named::Written(target.into()));
        self
    }

    /// Keeps only the scenarios whose name, path or clauses contain `text`.
    pub fn filter(mut self, text: impl Into<String>) -> Self {
        self.options.filter = Some(text.into());
        self
    }

    /// Adds a target that runs in this process.
    pub fn adapter<A: Adapter + Default + 'static>(mut self) -> Self {
        self.targets.push(Named::InProcess(
            TargetName::in_process(std::any::type_name::<A>(), || Box::new(A::default())).into(),
        ));
        self
    }

    /// Runs the certificate of a spec, such as `chess`, in place of any paths.
    pub fn certify(mut self, spec: impl Into<String>) -> Self {
        self.spec = Some(spec.into());
        self
    }

    /// How many games a certificate generates.
    pub fn games(mut self, games: usize) -> Self {
        self.options.games = Some(games);
        self
    }

    /// The seed of generated games, dice and mock opponents.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// The longest wait for one answer from a target outside this process.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.options.timeout = Some(timeout);
        self
    }

    /// The failures listed in this file do not fail the run.
    pub fn known_failures(mut self, path: impl Into<PathBuf>) -> Self {
        self.known_failures = Some(path.into());
        self
    }

    /// The target does not claim the clauses whose ids start with `prefix`.
    pub fn lacks(mut self, prefix: impl Into<String>) -> Self {
        self.options.lacks.push(prefix.into());
        self
    }

    /// Replays everything.
    ///
    /// # Errors
    /// The first bad scenario or unreachable target, or that nothing was compared. A divergence is
    /// no error: see [`Results::passed`].
    pub fn execute(self) -> Result<Results, Error> {
        let run = || {
            let plan = self.plan()?;
            let (sources, jobs) = match plan.spec {
                Some(spec) => {
                    let of_target = plan.names.iter().map(|name| certify::plan(spec, name, &plan.options));
                    (Source::suite(""), of_target.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
                }
                None => {
                    let sources = plan.sources()?;
                    (sources.clone(), Job::suite(sources, &plan.subjects()?))
                }
            };
            let results = plan.execute(jobs, RunInfo { suite: suite_hash(&sources), ..plan.info() })?;
            results.ensure_proved()
        };
        // Targets block on a runtime of their own, which a thread of the caller's runtime must not do.
        std::thread::scope(|scope| scope.spawn(run).join()).unwrap_or_else(|panic| resume_unwind(panic))
    }

    /// Checks the settings.
    pub(super) fn plan(&self) -> Result<Plan, Error> {
        let defaults = TargetName::DEFAULTS.map(|name| Named::Written(name.into()));
        let read = |named: &Named| match named {
            Named::Written(text) => text.parse(),
            Named::InProcess(name) => Ok(TargetName::clone(name)),
        };
        let find_spec = |name: &str| {
            let unknown = || {
                InputError::new(format!("unknown spec `{name}`"))
                    .hint(unknown_name(name, &Spec::all().map(Spec::name).collect::<Vec<_>>()))
            };
            Spec::all().find(|spec| spec.name().eq_ignore_ascii_case(name.trim())).ok_or_else(unknown)
        };
        let lacks = self.options.lacks.iter().map(|prefix| spec::waiver(prefix).map_err(InputError::new));
        let named = if self.targets.is_empty() { &defaults } else { &self.targets[..] };
        Ok(Plan {
            names: TargetName::told_apart(named.iter().map(read).collect::<Result<_, _>>()?),
            paths: self.paths.clone(),
            spec: self.spec.as_deref().map(find_spec).transpose()?,
            known: self.known_failures.as_deref().map(KnownFailures::read).transpose()?.unwrap_or_default().into(),
            options: Options { lacks: lacks.collect::<Result<_, _>>()?, ..self.options.clone() },
        })
    }
}

pub(super) struct Plan {
    names: Vec<TargetName>,
    paths: Vec<PathBuf>,
    pub spec: Option<Spec>,
    known: Arc<KnownFailures>,
    pub options: Options,
}

impl Plan {
    pub fn sources(&self) -> Result<Vec<Source>, Error> {
        Ok(Source::find(&self.paths)?)
    }

    pub fn subjects(&self) -> Result<Vec<Subject>, Error> {
        self.names.iter().map(|name| target::open(name, &self.options)).collect()
    }

    pub fn info(&self) -> RunInfo {
        RunInfo::new(if self.spec.is_some() { "certify" } else { "run" }, self.spec, &self.names, 0, &self.options)
    }

    pub fn execute(&self, jobs: Vec<Job>, info: RunInfo) -> Result<Results, Error> {
        let info = RunInfo { jobs: jobs.len(), ..info };
        let (mut tally, mut first_error) = (Tally::new(&self.names, Arc::clone(&self.known)), None);
        let complete = run::execute(jobs, &self.options, |verdicts| {
            for verdict in verdicts {
                match verdict {
                    Ok(mut result) => {
                        result.redact(tally.secrets());
                        tally.add(result);
                    }
                    Err(error) => first_error = first_error.take().or(Some(error.redacted(tally.secrets()))),
                }
            }
            if first_error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        first_error.map_or_else(|| Ok(Results(tally.into_report(info, !complete))), Err)
    }
}
