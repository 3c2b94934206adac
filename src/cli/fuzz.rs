use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::config;
use super::execution::{Execution, Plan};
use super::flags::{self, RunFlags, TARGET_HELP};
use super::outputs::ReportFlags;
use crate::error::Error;
use crate::report::Destination;
use crate::rules::Game;
use crate::run::Options;
use crate::target::{self, Kind, TargetName};
use crate::triage::{Campaign, MAX_GAMES};

const DEFAULT_GAMES: u32 = 2000;
const DEFAULT_CLIENT_GAMES: u32 = 30;

/// Play generated games against the reference, or mixes of faults against a bot, and save each distinct divergence as a shrunk scenario
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove fuzz shogi --on 'adapter=node rules.js' --time 5m --out found")]
pub struct Args {
    /// The game to generate
    #[arg(ignore_case = true)]
    game: Game,
    #[arg(long, value_name = "TARGET", value_parser = config::target, help = TARGET_HELP)]
    on: TargetName,
    /// Stop after N games [default: 2000; 30 for a bot; 1000000 with --time]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_GAMES)))]
    games: Option<u32>,
    /// Stop starting games after this long
    #[arg(long, value_name = "TIME", value_parser = flags::duration)]
    time: Option<Duration>,
    /// Where divergences are saved; it is made when there is one
    #[arg(long, value_name = "DIR", default_value = "found")]
    out: PathBuf,
    #[command(flatten)]
    running: RunFlags,
    #[command(flatten)]
    reports: ReportFlags,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let is_client = matches!(self.on.kind(), Kind::Bot(_));
        let usual = if is_client { DEFAULT_CLIENT_GAMES } else { DEFAULT_GAMES };
        let games = self.games.unwrap_or(if self.time.is_some() { MAX_GAMES } else { usual }) as usize;
        let options = Options { games: Some(games), ..self.running.options()? };
        let targets = std::slice::from_ref(&self.on);
        let mut execution = Execution::prepare(self.reports, targets)?;
        Destination::check_folder(&self.out)?;
        let subject = target::open(&self.on, &options)?;
        execution.deadline = self.time.map(|time| Instant::now() + time);
        let campaign = Campaign::new(self.game, subject, TargetName::secrets_of(targets), self.out, execution.deadline);
        let shards = options.shard.map_or(1, |shard| shard.count.get());
        let jobs = if is_client { campaign.client_jobs(games) } else { campaign.jobs(games, shards) };
        execution.campaign = Some(campaign);
        let spec = Some(self.game.spec());
        execution.run(Plan { command: "fuzz", spec, sources: Vec::new(), jobs }, &options)
    }
}
