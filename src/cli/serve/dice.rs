use std::process::ExitCode;

use super::Common;
use crate::error::Error;
use crate::http::Time;
use crate::protocols::dice::mock::{Config, Duties, INLINE_CAP, Mock, Revision, WebhookReach};

/// The Dice Chess bot API
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove serve dice --port 8080 --log --inline-cap 0")]
pub struct Args {
    #[command(flatten)]
    common: Common,
    /// Which revision of the server to play
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    revision: Revision,
    /// The most turns of a tree that rides on events and states. The later server itself uses 0: always null
    #[arg(long, value_name = "N", default_value_t = INLINE_CAP)]
    inline_cap: usize,
    /// Where webhooks may be delivered
    #[arg(long, value_name = "WHERE", value_enum, default_value_t)]
    webhooks: WebhookReach,
    /// Lift the hourly limits of 30 anonymous tokens, 5 registrations and 5 webhooks
    #[arg(long)]
    no_hourly_limits: bool,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let Self { common, revision, inline_cap, webhooks, no_hourly_limits } = self;
        let (seed, hourly_limits) = (common.seed, !no_hourly_limits);
        let config = Config { seed, revision, inline_cap, hourly_limits, webhooks, ..Config::default() };
        let duties = Duties { hosts_after: common.opponent_after(), ..Duties::default() };
        common.serve(Mock::new(config, duties, Time::real(), common.listening.log()?).router())
    }
}
