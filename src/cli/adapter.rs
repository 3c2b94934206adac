use std::process::ExitCode;

use crate::error::Error;

/// UNFINISHED: see clauses.rs for the shape of a command, and console.rs for printing
#[derive(Debug, clap::Args)]
pub struct Args {}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        Err(Error::Unreachable("not built yet".into()))
    }
}
