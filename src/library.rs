//! Running scenarios from a program, such as a project's own `cargo test`.

use std::fmt;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use crate::error::Error;
use crate::report::{Report, RunInfo, Tally, suite_hash, terminal};
use crate::run::{self, Job, Options};
use crate::scenario::Source;
use crate::target::{self, TargetName};

/// A run of scenarios through targets: what `touchmove run` does, without printing.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Run {
    paths: Vec<PathBuf>,
    targets: Vec<String>,
    options: Options,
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
        self.targets.push(target.into());
        self
    }

    /// Keeps only the scenarios whose name, path or clauses contain `text`.
    pub fn filter(mut self, text: impl Into<String>) -> Self {
        self.options.filter = Some(text.into());
        self
    }

    /// Replays everything.
    ///
    /// # Errors
    /// The first bad scenario or unreachable target, or that nothing was compared. A divergence is
    /// no error: see [`Results::passed`].
    pub fn execute(self) -> Result<Results, Error> {
        let names = if self.targets.is_empty() { TargetName::DEFAULTS.map(String::from).into() } else { self.targets };
        let names: Vec<TargetName> = names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?;
        let sources = Source::find(&self.paths)?;
        let subjects: Vec<_> = names.iter().map(|name| target::open(name, &self.options)).collect::<Result<_, _>>()?;
        let info =
            RunInfo { suite: suite_hash(&sources), ..RunInfo::new("run", None, &names, sources.len(), &self.options) };

        let (mut tally, mut first_error) = (Tally::new(&names, Arc::default()), None);
        let complete = run::execute(Job::suite(sources, &subjects), &self.options, |verdicts| {
            for verdict in verdicts {
                match verdict {
                    Ok(result) => tally.add(result),
                    Err(error) => first_error = first_error.take().or(Some(error)),
                }
            }
            if first_error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        first_error.map_or(Ok(()), Err)?;
        let report = tally.into_report(info, !complete);
        report.ensure_proved()?;
        Ok(Results(report))
    }
}

/// What a [`Run`] found. It displays as the terminal report does, without colour.
#[derive(Debug, Clone)]
pub struct Results(Report);

impl Results {
    /// Whether no target diverged.
    pub fn passed(&self) -> bool {
        !self.0.has_unexpected_results()
    }

    /// The JSON report, which has every detail.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&terminal::plain(&terminal::render(&self.0, false)))
    }
}
