//! What `run`, `certify` and `fuzz` share: progress, findings as they come, reports and the exit status.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::console;
use super::flags::ReportFlags;
use crate::error::Error;
use crate::input::InputError;
use crate::process::{interrupted, stop_on_signals};
use crate::report::{Destination, Report, RunInfo, Tally, junit, terminal};
use crate::run::{self, CaseResult, Job, Options};
use crate::scenario::Source;
use crate::spec::Spec;
use crate::target::TargetName;

/// A run that ends sooner shows no progress bar.
const QUIET_START: Duration = Duration::from_millis(500);

type Render = fn(&Report) -> String;

/// What to run.
pub struct Plan<'a> {
    pub command: &'static str,
    pub spec: Option<Spec>,
    pub targets: &'a [TargetName],
    pub sources: Vec<Source>,
    pub jobs: Vec<Job>,
}

pub struct Execution {
    files: Vec<(Destination, Render)>,
}

impl Execution {
    /// Checks every output path, before any target is started.
    pub fn prepare(flags: &ReportFlags) -> Result<Self, Error> {
        let wanted: [(_, Render); 2] = [(&flags.json, Report::to_json), (&flags.junit, junit::render)];
        let mut files = Vec::new();
        for (path, render) in wanted {
            files.extend(path.as_deref().map(Destination::check).transpose()?.map(|file| (file, render)));
        }
        stop_on_signals().map_err(|error| Error::Unreachable(format!("cannot listen for Ctrl-C: {error}")))?;
        Ok(Self { files })
    }

    pub fn run(self, plan: Plan<'_>, options: &Options) -> Result<ExitCode, Error> {
        let info = RunInfo {
            version: env!("CARGO_PKG_VERSION").into(),
            command: plan.command.into(),
            spec: plan.spec.map(|spec| spec.name().into()),
            targets: plan.targets.iter().map(|name| name.as_str().into()).collect(),
            seed: options.seed,
            suite: String::new(),
            jobs: plan.jobs.len(),
            filter: options.filter.clone(),
            shard: options.shard,
        };
        let bar = progress_bar(plan.jobs.len().div_ceil(options.shard.map_or(1, |shard| shard.count.get())));
        let (started, mut tally, mut status, mut shown) = (Instant::now(), Tally::default(), 0, HashSet::new());
        let complete = run::execute(plan.jobs, options, |verdicts| {
            for verdict in verdicts {
                match verdict {
                    Ok(mut result) => {
                        if result.divergences().next().is_some() {
                            result.again = Some(again(&result, &info));
                            bar.suspend(|| self.show(&result, &mut shown));
                        }
                        tally.add(result);
                    }
                    Err(error) => {
                        bar.suspend(|| console::error(&error));
                        status = status.max(error.exit_status());
                        tally.add_error(&error);
                    }
                }
            }
            if bar.is_hidden() && started.elapsed() > QUIET_START {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(1);
            ControlFlow::Continue(())
        });
        bar.finish_and_clear();
        let report = tally.into_report(info, plan.spec, !complete);
        if plan.command == "certify" {
            self.say(&terminal::certificate(&report));
        }
        self.say(&terminal::summary(&report));
        self.files.iter().try_for_each(|(file, render)| file.write(&render(&report)))?;
        match status {
            _ if interrupted() => Ok(130.into()),
            0 if report.compared_nothing() => Err(InputError::new("nothing was compared").into()),
            0 => Ok(u8::from(report.has_news()).into()),
            _ => Ok(status.into()),
        }
    }

    fn show(&self, result: &CaseResult, shown: &mut HashSet<(String, String, bool)>) {
        for divergence in result.divergences() {
            let first = shown.insert((result.target.to_string(), divergence.clause.clone(), divergence.fails()));
            if first {
                self.say(&(terminal::finding(result, divergence) + "\n"));
            } else if divergence.fails() {
                self.say(&(terminal::brief(result, divergence) + "\n"));
            }
        }
    }

    /// Standard output is left to a report that is written there.
    fn say(&self, text: &str) {
        if self.files.iter().any(|(file, _)| file.is_stdout()) { console::aside(text) } else { console::out(text) }
    }
}

fn progress_bar(jobs: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}  {elapsed}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::with_draw_target(Some(jobs as u64), ProgressDrawTarget::hidden()).with_style(style)
}

/// The command that repeats one result.
fn again(result: &CaseResult, info: &RunInfo) -> String {
    let seed = info.seed.to_string();
    let mut words = match (&result.file, &info.spec) {
        (None, Some(spec)) => {
            vec!["touchmove", &info.command, spec, "--on", &result.target, "--filter", &result.scenario]
        }
        (file, _) => vec!["touchmove", "run", file.as_deref().unwrap_or_default(), "--on", &result.target],
    };
    if info.seed != 0 {
        words.extend(["--seed", &seed]);
    }
    let quoted = |word: &str| match word.chars().all(|c| c.is_alphanumeric() || "=/.:_-+@,".contains(c)) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    };
    words.into_iter().map(quoted).collect::<Vec<_>>().join(" ")
}
