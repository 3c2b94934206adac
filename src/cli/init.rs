use std::fs;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::console;
use crate::error::Error;
use crate::input::{InputError, printable};
use crate::scenario;

const SCHEMA_FILE: &str = "touchmove.schema.json";
const STARTERS: [(&str, &str); 2] = [
    ("fools-mate.yaml", include_str!("../../fixtures/starter/fools-mate.yaml")),
    ("pawn-hints.yaml", include_str!("../../fixtures/starter/pawn-hints.yaml")),
];

/// Write a starter folder: two scenarios, and a schema that gives editors completion
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove init && touchmove run scenarios")]
pub struct Args {
    /// Files that are already in it are kept
    #[arg(default_value = "scenarios")]
    folder: PathBuf,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        fs::create_dir_all(&self.folder).map_err(|error| InputError::unwritable(&self.folder, error))?;
        let hooked =
            STARTERS.map(|(name, text)| (name, format!("# yaml-language-server: $schema={SCHEMA_FILE}\n{text}")));
        for (name, text) in hooked.into_iter().chain([(SCHEMA_FILE, scenario::schema())]) {
            let path = self.folder.join(name);
            let done = match fs::File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
                Ok(()) => "wrote",
                Err(error) if error.kind() == ErrorKind::AlreadyExists => "kept the existing",
                Err(error) => return Err(InputError::unwritable(&path, error).into()),
            };
            console::out(format!("{done} {}\n", printable(&path.to_string_lossy())));
        }
        console::out(format!("next: touchmove run {}\n", printable(&self.folder.to_string_lossy())));
        Ok(ExitCode::SUCCESS)
    }
}
