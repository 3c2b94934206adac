use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use super::config;
use super::outputs::{Outputs, ReportFlags};
use crate::error::Error;
use crate::input::InputError;
use crate::report::{Report, merge};

/// Join the JSON reports of a sharded run into one, on standard output
#[derive(Debug, clap::Args)]
#[command(after_help = "The exit status is that of the whole run.\n\n\
                        Example:\n  touchmove merge shard-*.json --html report.html > report.json")]
pub struct Args {
    /// One report from each shard
    #[arg(required = true, value_name = "REPORT")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reports: ReportFlags,
}

impl Args {
    pub fn execute(mut self) -> Result<ExitCode, Error> {
        self.reports.json.get_or_insert("-".into());
        let outputs = Outputs::prepare(self.reports, &config::get()?.all_targets())?;
        outputs.ensure_no_input_is_replaced(&self.files)?;
        let read = |path: PathBuf| Report::read(&path).map(|report| (path.display().to_string(), report));
        let shards = self.files.into_iter().map(read).collect::<Result<_, _>>()?;
        let report = merge::merge(shards, Arc::clone(&outputs.known), &outputs.require)?;
        outputs.write(&report)?;
        if let Some(error) = report.errors.first() {
            return Err(InputError::new(format!("a shard ended with an error: {error}")).into());
        }
        if report.incomplete {
            return Err(InputError::new("a shard was interrupted, so the report is incomplete").into());
        }
        Ok(report.exit_status()?.into())
    }
}
