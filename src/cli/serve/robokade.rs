use std::process::ExitCode;

use crate::error::Error;
use crate::http::{Time, block_on};
use crate::protocols::robokade::mock::{Lobby, body_limit, router, serve_stdio};

/// Robokade: MCP for agents, the play page, and the HTTP routes that agents use
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove serve robokade --port 8080\n  touchmove serve robokade --stdio")]
pub struct Args {
    #[command(flatten)]
    listening: super::Listening,
    /// Decides the codes, the dice and the bots' moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Be the local play MCP on stdin and stdout, with Quick match. With --port N, also serve HTTP there
    #[arg(long, conflicts_with_all = ["log", "faults"])]
    stdio: bool,
    /// In a Quick match, the person leaves once each side has made N moves
    #[arg(long, value_name = "N", requires = "stdio")]
    person_leaves_after: Option<usize>,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let lobby = Lobby::new(Time::real(), self.seed);
        if !self.stdio {
            return self.listening.serve_with(router(&lobby), Some(body_limit(&lobby)));
        }
        let serves_http = self.listening.port != 0;
        let _server =
            serves_http.then(|| self.listening.start(router(&lobby), Some(body_limit(&lobby)))).transpose()?;
        block_on(serve_stdio(lobby, self.person_leaves_after))
            .map_err(|error| Error::Unreachable(format!("the MCP client on stdin broke off: {error}")))?;
        Ok(ExitCode::SUCCESS)
    }
}
