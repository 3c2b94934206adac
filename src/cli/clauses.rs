use std::process::ExitCode;

use super::console;
use crate::error::Error;
use crate::spec::{self, ClauseId, Role, Spec};

/// List the clauses of one spec, or of all, each with the kinds of target that it binds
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
        let line = |clause: &ClauseId| {
            let roles: Vec<&str> =
                Role::OUTSIDE.into_iter().filter(|&role| clause.binds(role)).map(Role::name).collect();
            let core = if clause.is_core { "core; " } else { "" };
            format!("{:<width$}  {:<6}  {} [{core}{}]\n", clause.id, clause.level.name(), clause.text, roles.join(", "))
        };
        console::out(clauses.iter().map(line).collect::<String>());
        Ok(ExitCode::SUCCESS)
    }
}
