use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use super::console;
use crate::atomic_file;
use crate::error::Error;
use crate::input::{InputError, printable};
use crate::scenario;

const SCHEMA_FILE: &str = "touchmove.schema.json";
const STARTERS: [(&str, &str); 3] = [
    ("fools-mate.yaml", include_str!("../../fixtures/starter/fools-mate.yaml")),
    ("pawn-hints.yaml", include_str!("../../fixtures/starter/pawn-hints.yaml")),
    ("rate-limit.yaml", include_str!("../../fixtures/starter/rate-limit.yaml")),
];

const RUST_MANIFEST: &str = r#"[package]
name = "adapter"
edition = "2021"

[dependencies]
cozy-chess = "0.3"
serde_json = "1"

[workspace]
"#;

/// Write a starter folder: three scenarios, and a schema that gives editors completion; or an adapter
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove init && touchmove run scenarios\n  touchmove init --adapter python")]
pub struct Args {
    /// Files that are already in it are kept [default: scenarios, or adapter with --adapter]
    folder: Option<PathBuf>,
    /// Write a working adapter for a chess library, to change into one for yours
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    adapter: Option<Language>,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Language {
    Python,
    Node,
    Rust,
}

impl Language {
    fn files(self) -> Vec<(&'static str, String)> {
        match self {
            Self::Python => vec![("adapter.py", include_str!("../../fixtures/adapters/python_chess.py").into())],
            Self::Node => vec![("adapter.cjs", include_str!("../../fixtures/adapters/chess_js.cjs").into())],
            Self::Rust => {
                vec![
                    ("Cargo.toml", RUST_MANIFEST.into()),
                    ("src/main.rs", include_str!("../../examples/stdio_adapter.rs").into()),
                ]
            }
        }
    }

    /// The commands that certify the adapter, in its folder.
    fn commands(self) -> &'static str {
        match self {
            Self::Python => "pip install chess && touchmove certify chess --on 'adapter=python3 adapter.py'",
            Self::Node => "npm install chess.js && touchmove certify chess --on 'adapter=node adapter.cjs'",
            Self::Rust => "cargo build && touchmove certify chess --on adapter=target/debug/adapter",
        }
    }
}

fn scenario_files() -> Vec<(&'static str, String)> {
    let hooked = STARTERS.map(|(name, text)| (name, format!("# yaml-language-server: $schema={SCHEMA_FILE}\n{text}")));
    hooked.into_iter().chain([(SCHEMA_FILE, scenario::schema())]).collect()
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let folder = self.folder.unwrap_or_else(|| if self.adapter.is_some() { "adapter" } else { "scenarios" }.into());
        for (name, text) in self.adapter.map_or_else(scenario_files, Language::files) {
            let path = folder.join(name);
            let done = match atomic_file::create(&path, &text) {
                Ok(()) => "wrote",
                Err(error) if error.kind() == ErrorKind::AlreadyExists => "kept the existing",
                Err(error) => return Err(InputError::unwritable(&path, error).into()),
            };
            console::out(format!("{done} {}\n", printable(&path.to_string_lossy())));
        }
        let folder = printable(&folder.to_string_lossy()).to_string();
        console::out(match self.adapter {
            Some(language) => format!("next, in {folder}: {}\n", language.commands()),
            None => format!("next: touchmove run {folder}\n"),
        });
        Ok(ExitCode::SUCCESS)
    }
}
