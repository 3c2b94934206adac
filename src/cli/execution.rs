//! What `run`, `certify` and `fuzz` share: progress, reports and the exit status.

use std::ops::ControlFlow;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::again::again;
use super::applicable::unmet_need;
use super::console;
use super::outputs::{Outputs, ReportFlags};
use super::transcripts::Transcripts;
use crate::conformance::bot::Start;
use crate::error::Error;
use crate::process::{INTERRUPTED_STATUS, interrupted, stop_on_signals};
use crate::report::snapshot::Snapshots;
use crate::report::{self, RunInfo, Tally};
use crate::rules::Clocks;
use crate::run::{self, CaseResult, Job, Options};
use crate::scenario::Source;
use crate::spec::Spec;
use crate::target::{Kind, TargetName};
use crate::triage::Campaign;

/// A run that ends sooner shows no progress bar.
const QUIET_START: Duration = Duration::from_millis(500);

/// What is being run.
pub struct Plan {
    pub command: &'static str,
    pub spec: Option<Spec>,
    pub sources: Vec<Source>,
    pub jobs: Vec<Job>,
}

pub struct Execution {
    outputs: Outputs,
    pub snapshots: Option<Snapshots>,
    /// No job starts after this, and the run counts as complete all the same.
    pub deadline: Option<Instant>,
    /// Gathers what the plan's jobs find, to be shrunk and saved after them.
    pub campaign: Option<Arc<Campaign>>,
    /// Flags that a repeat needs too, beyond those that the report records.
    again_flags: Vec<Vec<String>>,
    pub transcripts: Option<Transcripts>,
    targets: Vec<TargetName>,
    spec: Option<Spec>,
    info: RunInfo,
    tally: Tally,
    /// The gravest exit status of any error so far.
    status: u8,
}

impl Execution {
    /// Checks every output path, before any target is started.
    pub fn prepare(flags: ReportFlags, targets: &[TargetName]) -> Result<Self, Error> {
        let outputs = Outputs::prepare(flags, targets)?;
        stop_on_signals()?;
        Ok(Self {
            outputs,
            snapshots: None,
            deadline: None,
            campaign: None,
            again_flags: Vec::new(),
            transcripts: None,
            targets: targets.into(),
            spec: None,
            info: RunInfo::default(),
            tally: Tally::default(),
            status: 0,
        })
    }

    pub fn run(mut self, plan: Plan, options: &Options) -> Result<ExitCode, Error> {
        let scenarios = plan.sources.iter().filter_map(Source::path);
        self.outputs.ensure_no_input_is_replaced(scenarios.chain(options.wiring_file.as_deref()))?;
        self.spec = plan.spec;
        self.info = RunInfo::new(plan.command, plan.spec, &self.targets, plan.jobs.len(), options);
        self.info.require = self.outputs.require.clone();
        self.tally = Tally::new(&self.targets, Arc::clone(&self.outputs.known));
        for (flag, time) in [("--timeout", options.timeout), ("--tolerance", options.tolerance)] {
            self.again_flags.extend(time.map(|time| vec![flag.into(), Clocks::text(time)]));
        }
        self.again_flags.extend(options.again_flags.clone());
        self.again_flags.extend(options.protocol.map(|spec| vec!["--protocol".into(), spec.name().into()]));
        // A client's owner has to read the URL that is printed for it.
        let quiet = self.targets.iter().any(|name| matches!(name.kind(), Kind::Bot(Start::ByOwner)));
        let finished = self.work(plan.jobs, options, quiet);
        let mut complete = finished || (self.is_overdue() && self.status == 0 && !interrupted());
        if let Some(campaign) = self.campaign.take() {
            self.deadline = None;
            complete &= self.work(campaign.conclude(), &Options { shard: None, ..options.clone() }, quiet);
            campaign.salvage().into_iter().for_each(|verdict| self.receive(verdict, &ProgressBar::hidden()));
        }

        if self.outputs.keeps_report() {
            self.info.suite = report::suite_hash(&plan.sources);
        }
        let report = self.tally.into_report(self.info, !complete || self.status == 3);
        self.snapshots.iter().filter_map(Snapshots::advice).for_each(|advice| self.outputs.say(&advice));
        self.outputs.write(&report)?;
        Ok(match self.status {
            _ if interrupted() => INTERRUPTED_STATUS,
            0 => report.exit_status()?,
            status => status,
        }
        .into())
    }

    fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Says whether every job was run.
    fn work(&mut self, jobs: Vec<Job>, options: &Options, quiet: bool) -> bool {
        let started = Instant::now();
        let length = match self.deadline {
            Some(deadline) => deadline.saturating_duration_since(started).as_millis() as u64,
            None => jobs.len().div_ceil(options.shard.map_or(1, |shard| shard.count.get())) as u64,
        };
        let style = ProgressStyle::with_template("{bar:40} {percent:>3}%  {msg} cases  {elapsed}");
        let bar = ProgressBar::with_draw_target(Some(length), ProgressDrawTarget::hidden())
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let (mut cases, mut drawn) = (0, quiet);
        let complete = run::execute(jobs, options, |verdicts| {
            cases += verdicts.len();
            verdicts.into_iter().for_each(|verdict| self.receive(verdict, &bar));
            if !drawn && started.elapsed() > QUIET_START {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                drawn = true;
            }
            bar.set_position(if self.deadline.is_some() {
                started.elapsed().as_millis() as u64
            } else {
                bar.position() + 1
            });
            bar.set_message(cases.to_string());
            if self.is_overdue() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        bar.finish_and_clear();
        complete
    }

    /// Those of `again_flags` that apply to the target of `result`.
    fn flags_for(&self, result: &CaseResult) -> Vec<String> {
        let target = self.targets.iter().find(|target| target.as_str() == &*result.target);
        let applies =
            |words: &&Vec<String>| target.is_none_or(|it| unmet_need(&words[0], it.kind(), self.spec).is_none());
        self.again_flags.iter().filter(applies).flatten().cloned().collect()
    }

    fn receive(&mut self, verdict: Result<CaseResult, Error>, bar: &ProgressBar) {
        let mut result = match verdict {
            Ok(result) => result,
            Err(error) => return self.add_error(error, bar),
        };
        result.redact(self.tally.secrets());
        let snapshot = self.snapshots.iter_mut().try_for_each(|snapshots| snapshots.check(&mut result));
        if result.divergences().next().is_some() {
            result.again = Some(again(&result, &self.info, &self.flags_for(&result)));
        }
        result.number_trial();
        let log = self.transcripts.as_mut().zip(result.transcript.take());
        let transcript = log.map_or(Ok(()), |(transcripts, log)| transcripts.write(&result, &log));
        if let Some(reason) = result.reason.as_ref().filter(|_| result.is_unreachable) {
            bar.suspend(|| console::error(Error::Unreachable(format!("{}: {reason}", result.target))));
        }
        // The result stands even if its files could not be written.
        self.tally.add(result);
        [snapshot, transcript].into_iter().filter_map(Result::err).for_each(|error| self.add_error(error.into(), bar));
    }

    fn add_error(&mut self, error: Error, bar: &ProgressBar) {
        let error = error.redacted(self.tally.secrets());
        self.status = self.status.max(error.exit_status());
        if self.tally.add_error(&error) {
            bar.suspend(|| console::error(&error));
        }
    }
}
