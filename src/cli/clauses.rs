use std::process::ExitCode;

use super::console;
use crate::error::Error;
use crate::spec::{self, ClauseId, Spec};

/// List the clauses of one spec, or of all
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove clauses wizard")]
pub struct Args {
    /// Only the clauses of this spec
    #[arg(ignore_case = true)]
    spec: Option<Spec>,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let clauses: Vec<ClauseId> =
            self.spec.map_or_else(|| spec::clauses().collect(), |spec| spec.clauses().to_vec());
        let width = clauses.iter().map(|clause| clause.id.len()).max().unwrap_or(0);
        let line = |clause: &ClauseId| format!("{:<width$}  {:<6}  {}\n", clause.id, clause.level.name(), clause.text);
        console::out(clauses.iter().map(line).collect::<String>());
        Ok(ExitCode::SUCCESS)
    }
}
