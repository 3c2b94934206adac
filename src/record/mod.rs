//! Game records and lists of positions as scenarios, read a line at a time.

mod comment;
mod csa;
mod dice_history;
mod epd;
mod foreign;
mod format;
mod from_text;
mod history;
mod jkf;
mod ki2;
mod kif;
mod kif_board;
mod lines;
mod movetext;
mod pgn;
mod position_line;
mod tags;
#[cfg(test)]
mod tests;
mod timing;
mod transcript;
pub mod write;

use std::collections::VecDeque;
use std::path::Path;

use format::Format;
pub use from_text::{MainLine, main_line};
use lines::Lines;
pub use lines::STDIN;
use transcript::{Fault, Transcript};

use crate::input::InputError;
use crate::scenario::Scenario;

/// Turns one format's lines into games.
trait Reader {
    fn line(&mut self, number: usize, text: &str, games: &mut VecDeque<Transcript>);

    /// The file has ended.
    fn finish(&mut self, games: &mut VecDeque<Transcript>);
}

type Source = (Lines, Box<dyn Reader>);

/// A game as a scenario, and what had to be left out of it.
pub struct Imported {
    pub scenario: Scenario,
    pub warnings: Vec<InputError>,
}

/// The games of one file, in order. A bad game is an error, and those after it still follow.
pub struct Games {
    file: String,
    /// `None` once the file has ended or failed.
    source: Option<Result<Source, InputError>>,
    ready: VecDeque<Transcript>,
    count: usize,
}

impl Games {
    pub fn of(path: &Path) -> Self {
        let source = Lines::open(path).and_then(|mut lines| {
            let format = Format::of(path, lines.first_bytes(), &lines.preview())?;
            lines.legacy = format.legacy();
            Ok((lines, format.reader()))
        });
        let file = if path == Path::new(STDIN) { "standard input".into() } else { path.display().to_string() };
        Self { file, source: Some(source), ready: VecDeque::new(), count: 0 }
    }

    /// Reads until a game is ready or the file ends.
    fn read_on(&mut self) -> Result<(), InputError> {
        let Some((mut lines, mut reader)) = self.source.take().transpose()? else { return Ok(()) };
        while self.ready.is_empty() {
            let Some((number, text)) = lines.next()? else {
                reader.finish(&mut self.ready);
                if self.count == 0 && self.ready.is_empty() {
                    return Err(foreign::no_game());
                }
                return Ok(());
            };
            reader.line(number, text, &mut self.ready);
        }
        self.source = Some(Ok((lines, reader)));
        Ok(())
    }
}

impl Iterator for Games {
    type Item = Result<Imported, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Err(error) = self.read_on() {
            return Some(Err(error.in_file(&self.file)));
        }
        let mut transcript = self.ready.pop_front()?;
        self.count += 1;
        let placed = |fault: Fault| {
            let cause = format!("game {}: {}", self.count, fault.cause);
            InputError::new(cause).in_file(&self.file).at_line(fault.line)
        };
        transcript.drop_impossible_castling();
        let warnings = transcript.warnings.drain(..).map(placed).collect();
        Some(transcript.scenario(self.count).map(|scenario| Imported { scenario, warnings }).map_err(placed))
    }
}
