use std::process::ExitCode;

use super::Common;
use crate::error::Error;
use crate::http::{Shared, Time};
use crate::protocols::wizard::mock::{Lobby, Options, router};
use crate::rules::Game;

/// The wizard chess API
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove serve wizard --port 8080 --log --fault cut-stream")]
pub struct Args {
    #[command(flatten)]
    common: Common,
    /// Play classic chess, as a separately configured server does
    #[arg(long)]
    classic: bool,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let game = if self.classic { Game::Chess } else { Game::Wizard };
        let options = Options { stand_in_after: self.common.opponent_after(), ..Options::new(game, self.common.seed) };
        self.common.serve(router(Shared::new(Lobby::new(options), Time::real())))
    }
}
