use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::console;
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
struct Tally {
    /// Bad games count too, so that mending one renumbers no other.
    games: usize,
    written: usize,
    bad: usize,
    /// The first file that was in the way, and how many were.
    kept: Option<(PathBuf, usize)>,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let (mut tally, uninterrupted) = (Tally::default(), Uninterrupted::new()?);
        let end = self.files.iter().try_for_each(|file| self.import(file, &uninterrupted, &mut tally));
        if let Some((first, count)) = &tally.kept {
            let others = if *count > 1 { format!(", and so do {} more", count - 1) } else { String::new() };
            let error = InputError::new(format!("already exists{others}; nothing was overwritten"));
            console::error(error.in_file(first.display()).hint("choose another --out, or add --force".to_owned()));
        }
        let (folder, plural) = (self.out.display().to_string(), if tally.written == 1 { "" } else { "s" });
        console::out(format_args!("wrote {} scenario{plural} to {}\n", tally.written, printable(&folder)));
        end?;
        Ok(ExitCode::from(if tally.bad > 0 || tally.kept.is_some() { 2 } else { 0 }))
    }

    /// Only what would stop every later game too is returned as an error.
    fn import(&self, file: &Path, uninterrupted: &Uninterrupted, tally: &mut Tally) -> Result<(), InputError> {
        let stem = if file == Path::new(STDIN) { "stdin".as_ref() } else { file.file_stem().unwrap_or_default() };
        let stem: String = stem.to_string_lossy().chars().take(50).map(tame).collect();
        for game in Games::of(file) {
            tally.games += 1;
            if tally.games > MAX_GAMES {
                return Err(
                    InputError::new(format!("one import is limited to {MAX_GAMES} games")).in_file(file.display())
                );
            }
            let path = self.out.join(format!("{:06}-{stem}.yaml", tally.games));
            let write = |Imported { scenario, warnings }| {
                warnings.iter().for_each(console::warning);
                let text = scenario.to_string();
                uninterrupted.run(|| self.write(&path, &text))
            };
            match game.map(write) {
                Ok(Ok(())) => tally.written += 1,
                Ok(Err(error)) if error.kind() == ErrorKind::AlreadyExists => {
                    tally.kept.get_or_insert((path, 0)).1 += 1
                }
                Ok(Err(error)) => return Err(InputError::unwritable(&path, error)),
                Err(error) => {
                    tally.bad += 1;
                    console::error(error);
                }
            }
        }
        Ok(())
    }

    /// Writes under another name first, since half a scenario would pass as a shorter game.
    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        let mut drafts = tempfile::Builder::new();
        drafts.prefix(".touchmove-").permissions(Permissions::from_mode(0o666));
        let mut draft = drafts.tempfile_in(&self.out).or_else(|error| match error.kind() {
            ErrorKind::NotFound => fs::create_dir_all(&self.out).and_then(|()| drafts.tempfile_in(&self.out)),
            // Without the draft's name, which would mean nothing to the reader.
            kind => Err(kind.into()),
        })?;
        draft.as_file_mut().write_all(text.as_bytes())?;
        let placed = if self.force { draft.persist(path) } else { draft.persist_noclobber(path) };
        placed.map(drop).map_err(|error| error.error)
    }
}

/// A character that needs no quoting in a file's name.
fn tame(c: char) -> char {
    if c.is_alphanumeric() || c == '_' { c } else { '-' }
}
