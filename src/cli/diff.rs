use std::path::PathBuf;
use std::process::ExitCode;

use super::console;
use crate::error::Error;
use crate::report::Report;
use crate::report::diff::Diff;

/// Show which findings are new, fixed or still there in the later of two JSON reports; exit 1 if anything newly fails
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove diff last-night.json tonight.json")]
pub struct Args {
    /// The earlier report
    old: PathBuf,
    /// The later report
    new: PathBuf,
    /// Also exit 1 if anything is no longer checked, or newly visible
    #[arg(long)]
    strict: bool,
    /// List everything, however long the lists are
    #[arg(long, short)]
    verbose: bool,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let diff = Diff::between(&Report::read(&self.old)?, &Report::read(&self.new)?);
        console::out(diff.render(self.verbose));
        Ok(u8::from(diff.has_regression() || (self.strict && diff.needs_attention())).into())
    }
}
