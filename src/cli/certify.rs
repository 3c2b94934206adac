use std::path::PathBuf;
use std::process::ExitCode;

use super::config;
use super::execution::{Execution, Plan};
use super::flags::{RunFlags, TARGET_HELP};
use super::outputs::ReportFlags;
use super::transcripts::Transcripts;
use crate::certify;
use crate::error::Error;
use crate::input::InputError;
use crate::run::{Job, Options};
use crate::scenario::Source;
use crate::spec::{Role, Spec};
use crate::target::TargetName;

/// Give every clause of a spec a verdict, from its whole suite and from generated games
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  touchmove certify chess --on 'adapter=python3 my_rules.py' --html certificate.html"
)]
pub struct Args {
    /// The rules of a game, a protocol, the OpenChess board or the shogi practice session [default: the targets' own, in touchmove.toml]
    #[arg(ignore_case = true)]
    spec: Option<Spec>,
    #[arg(long, value_name = "TARGET", value_parser = config::target, help = format!("{TARGET_HELP}. Also capture=FILE, or bot for a client that you start yourself. May be repeated [default: the targets in touchmove.toml]"))]
    on: Vec<TargetName>,
    /// How many games to generate [default: depends on the spec]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// Run every case N times, and print how often each passed
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    repeat: Option<u16>,
    /// Write a log of what crossed the wire in each case, passed or not, into DIR
    #[arg(long, value_name = "DIR")]
    transcripts: Option<PathBuf>,
    /// A seat code for a Robokade server without the control route; may be repeated
    #[arg(long, value_name = "CODE")]
    seat_code: Vec<String>,
    #[command(flatten)]
    running: RunFlags,
    #[command(flatten)]
    reports: ReportFlags,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let (spec, targets) = config::get()?.certificate(self.spec, &self.on)?;
        let targets = TargetName::told_apart(targets);
        if self.games > Some(0) && targets.iter().all(|target| target.kind().role() == Role::Client) {
            return Err(InputError::new("--games does not apply here")
                .hint("a bot's cases are fixed; `fuzz` draws more".to_owned())
                .into());
        }
        let options = Options {
            games: self.games,
            seat_codes: self.seat_code,
            keeps_transcripts: self.transcripts.is_some(),
            ..self.running.options()?
        };
        let mut execution = Execution::prepare(self.reports, &targets)?;
        execution.transcripts = self.transcripts.map(|folder| Transcripts::open(&folder, targets.len())).transpose()?;
        let mut jobs = Vec::new();
        for target in &targets {
            let mut own = Vec::new();
            for trial in 1..=self.repeat.unwrap_or(1) {
                let planned = certify::plan(spec, target, &options)?.into_iter();
                own.extend(planned.map(|job| if self.repeat.is_some() { job.trial(trial.into()) } else { job }));
            }
            if targets.len() > 1 { jobs.extend(Job::isolate_unreachable(own, target.as_str())) } else { jobs = own }
        }
        execution.run(Plan { command: "certify", spec: Some(spec), sources: Source::suite(""), jobs }, &options)
    }
}
