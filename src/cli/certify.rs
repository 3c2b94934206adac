use std::process::ExitCode;

use super::execution::{Execution, Plan};
use super::flags::{RunFlags, TARGET_HELP};
use super::outputs::ReportFlags;
use crate::certify;
use crate::error::Error;
use crate::run::Options;
use crate::scenario::Source;
use crate::spec::Spec;
use crate::target::TargetName;

/// Give every clause of a spec a verdict, from its whole suite and from generated games
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  touchmove certify chess --on 'adapter=python3 my_rules.py' --html certificate.html"
)]
pub struct Args {
    /// The rules of a game, a protocol, the OpenChess board or the shogi practice session
    #[arg(ignore_case = true)]
    spec: Spec,
    #[arg(long, value_name = "TARGET", help = format!("{TARGET_HELP}; or bot, for a client that you start yourself. May be repeated"), required = true)]
    on: Vec<TargetName>,
    /// How many games to generate [default: depends on the spec]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// The mock's port with `--on bot` [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The mock's address with `--on bot`, for a client on another machine [default: 127.0.0.1]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<std::net::IpAddr>,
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
        let options = Options {
            games: self.games,
            port: self.port,
            bind: self.bind,
            seat_codes: self.seat_code,
            ..self.running.options()
        };
        let execution = Execution::prepare(self.reports)?;
        let mut jobs = Vec::new();
        for target in &self.on {
            jobs.extend(certify::plan(self.spec, target, &options)?);
        }
        let plan =
            Plan { command: "certify", spec: Some(self.spec), targets: &self.on, sources: Source::suite(""), jobs };
        execution.run(plan, &options)
    }
}
