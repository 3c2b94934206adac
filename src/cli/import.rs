use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::console;
use crate::atomic_file;
use crate::error::Error;
use crate::input::{InputError, printable};
use crate::process::Uninterrupted;
use crate::record::{Games, Imported, STDIN};

/// Six digits, so that the files sort in the order of the games.
const MAX_GAMES: usize = 999_999;

/// Turn game records (PGN, EPD, KIF, KI2, CSA, JKF, USI lines, wizard and Dice Chess histories) into scenarios, one file a game
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove import games.pgn --out imported && touchmove run imported")]
pub struct Args {
    /// Records in any of those formats; `-` reads standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder for the scenarios
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Overwrite scenarios that are already there
    #[arg(long)]
    force: bool,
}

#[derive(Default)]
struct Counts {
    /// Bad games count too, so that mending one renumbers no other.
    games: usize,
    written: usize,
    bad: usize,
    /// The first file that was in the way, and how many were.
    kept: Option<(PathBuf, usize)>,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let (mut counts, uninterrupted) = (Counts::default(), Uninterrupted::new()?);
        let end = self.files.iter().try_for_each(|file| self.import(file, &uninterrupted, &mut counts));
        if let Some((first, count)) = &counts.kept {
            let others = if *count > 1 { format!(", and so do {} more", count - 1) } else { String::new() };
            let error = InputError::new(format!("already exists{others}; nothing was overwritten"));
            console::error(error.in_file(first.display()).hint("choose another --out, or add --force".to_owned()));
        }
        let (folder, plural) = (self.out.display().to_string(), if counts.written == 1 { "" } else { "s" });
        console::out(format_args!("wrote {} scenario{plural} to {}\n", counts.written, printable(&folder)));
        end?;
        Ok(ExitCode::from(if counts.bad > 0 || counts.kept.is_some() { 2 } else { 0 }))
    }

    /// Only what would stop every later game too is returned as an error.
    fn import(&self, file: &Path, uninterrupted: &Uninterrupted, counts: &mut Counts) -> Result<(), InputError> {
        let stem = if file == Path::new(STDIN) { "stdin".as_ref() } else { file.file_stem().unwrap_or_default() };
        let stem: String = stem.to_string_lossy().chars().take(50).map(tame).collect();
        for game in Games::of(file) {
            counts.games += 1;
            if counts.games > MAX_GAMES {
                return Err(
                    InputError::new(format!("one import is limited to {MAX_GAMES} games")).in_file(file.display())
                );
            }
            let path = self.out.join(format!("{:06}-{stem}.yaml", counts.games));
            let write = |Imported { scenario, warnings }| {
                warnings.iter().for_each(console::warning);
                let text = scenario.to_string();
                let write = if self.force { atomic_file::replace } else { atomic_file::create };
                uninterrupted.run(|| write(&path, &text))
            };
            match game.map(write) {
                Ok(Ok(())) => counts.written += 1,
                Ok(Err(error)) if error.kind() == ErrorKind::AlreadyExists => {
                    counts.kept.get_or_insert((path, 0)).1 += 1
                }
                Ok(Err(error)) => return Err(InputError::unwritable(&path, error)),
                Err(error) => {
                    counts.bad += 1;
                    console::error(error);
                }
            }
        }
        Ok(())
    }
}

/// A character that needs no quoting in a file's name.
fn tame(c: char) -> char {
    if c.is_alphanumeric() || c == '_' { c } else { '-' }
}
