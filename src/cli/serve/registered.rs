//! A subcommand of `serve` for each registered protocol whose mock needs only the common flags.

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{ArgMatches, Command, FromArgMatches, Subcommand};

use super::Common;
use crate::conformance::Served;
use crate::error::Error;
use crate::protocols;

#[derive(Debug)]
pub struct Args {
    served: Served,
    common: Common,
}

fn services() -> impl Iterator<Item = Served> {
    protocols::ALL.iter().filter_map(|protocol| protocol.served())
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        self.common.serve((self.served.router)(self.common.seed, self.common.opponent_after()))
    }
}

impl FromArgMatches for Args {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let chosen = services().find_map(|served| Some((matches.subcommand_matches(served.name)?, served)));
        let (matches, served) = chosen.ok_or_else(|| clap::Error::new(ErrorKind::MissingSubcommand))?;
        Ok(Self { served, common: Common::from_arg_matches(matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Subcommand for Args {
    fn augment_subcommands(serve: Command) -> Command {
        let command = |served: Served| {
            <Common as clap::Args>::augment_args(Command::new(served.name))
                .about(served.about)
                .after_help(format!("Example:\n  touchmove serve {} --port 8080 --log", served.name))
        };
        serve.subcommands(services().map(command))
    }

    fn augment_subcommands_for_update(serve: Command) -> Command {
        Self::augment_subcommands(serve)
    }

    fn has_subcommand(name: &str) -> bool {
        services().any(|served| served.name == name)
    }
}
