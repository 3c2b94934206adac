use std::path::PathBuf;
use std::process::ExitCode;

use super::config;
use super::execution::{Execution, Plan};
use super::flags::{RunFlags, TARGET_HELP};
use super::outputs::ReportFlags;
use crate::error::Error;
use crate::report::snapshot::Snapshots;
use crate::run::{Job, Options};
use crate::scenario::Source;
use crate::target::{self, TargetName};

/// Replay scenarios through targets, comparing each with the reference after every step
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove run scenarios/chess --on rules --on api --junit report.xml")]
pub struct Args {
    /// Scenario files or folders [default: the embedded suites]
    paths: Vec<PathBuf>,
    #[arg(long, value_name = "TARGET", value_parser = config::target, help = TARGET_HELP, default_values = TargetName::DEFAULTS)]
    on: Vec<TargetName>,
    /// Also compare what each target shows with its snapshots in DIR, recording those that are missing
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,
    #[command(flatten)]
    running: RunFlags,
    #[command(flatten)]
    reports: ReportFlags,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let mut options = Options { keep_timelines: self.snapshots.is_some(), ..self.running.options()? };
        let targets = TargetName::told_apart(self.on);
        let mut execution = Execution::prepare(self.reports, &targets)?;
        if let Some(folder) = &self.snapshots {
            options.again_flags.push(vec!["--snapshots".into(), folder.display().to_string()]);
        }
        execution.snapshots = self.snapshots.map(Snapshots::open).transpose()?;
        let sources = Source::find(&self.paths)?;
        let subjects: Vec<_> = targets.iter().map(|name| target::open(name, &options)).collect::<Result<_, _>>()?;
        let jobs = Job::suite(sources.clone(), &subjects);
        execution.run(Plan { command: "run", spec: None, sources, jobs }, &options)
    }
}
