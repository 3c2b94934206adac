//! Help in other forms, made from the same definitions as `--help`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::console;
use crate::error::Error;
use crate::input::InputError;

/// Print a shell's completion script
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove completions bash > ~/.local/share/bash-completion/completions/touchmove")]
pub struct Completions {
    /// The shell that will read it
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn execute(self, mut program: clap::Command) -> Result<ExitCode, Error> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "touchmove", &mut script);
        console::out_verbatim(&String::from_utf8_lossy(&script));
        Ok(ExitCode::SUCCESS)
    }
}

/// Print the man page, or write one for each command
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove man --out ~/.local/share/man/man1")]
pub struct Man {
    /// Write touchmove.1, touchmove-run.1 and the rest here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Man {
    pub fn execute(self, program: clap::Command) -> Result<ExitCode, Error> {
        let mut page = Vec::new();
        let written = match &self.out {
            Some(folder) => std::fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(program, folder)),
            None => clap_mangen::Man::new(program).render(&mut page),
        };
        written.map_err(|error| InputError::unwritable(&self.out.unwrap_or_default(), error))?;
        console::out_verbatim(&String::from_utf8_lossy(&page));
        Ok(ExitCode::SUCCESS)
    }
}
