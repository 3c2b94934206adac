//! Game records (PGN, KIF, CSA and wizard histories) as scenarios, read a line at a time.

mod comment;
mod csa;
mod format;
mod history;
mod kif;
mod kif_board;
mod lines;
mod movetext;
mod pgn;
mod tags;
#[cfg(test)]
mod tests;
mod timing;
mod transcript;

use std::collections::VecDeque;
use std::path::Path;

use format::Format;
use lines::Lines;
use transcript::Transcript;

use crate::input::InputError;
use crate::scenario::Scenario;

/// Turns one format's lines into games.
trait Reader {
    fn line(&mut self, number: usize, text: &str, games: &mut VecDeque<Transcript>);

    /// The file has ended.
    fn finish(&mut self, games: &mut VecDeque<Transcript>);
}

type Source = (Lines, Box<dyn Reader>);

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
        let source = Lines::open(path).map(|mut lines| {
            let format = Format::of(path, &lines.preview());
            lines.legacy = format.legacy();
            (lines, format.reader())
        });
        Self { file: path.display().to_string(), source: Some(source), ready: VecDeque::new(), count: 0 }
    }

    /// Reads until a game is ready or the file ends.
    fn read_on(&mut self) -> Result<(), InputError> {
        let Some((mut lines, mut reader)) = self.source.take().transpose()? else { return Ok(()) };
        while self.ready.is_empty() {
            let Some((number, text)) = lines.next()? else {
                reader.finish(&mut self.ready);
                if self.count == 0 && self.ready.is_empty() {
                    let hint =
                        "`import` reads PGN, KIF, CSA and wizard chess histories, in Unicode, Latin-1 or Shift-JIS";
                    return Err(InputError::new("there is no game in this file").hint(hint.to_owned()));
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
    type Item = Result<Scenario, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Err(error) = self.read_on() {
            return Some(Err(error.in_file(&self.file)));
        }
        let transcript = self.ready.pop_front()?;
        self.count += 1;
        Some(transcript.scenario(self.count).map_err(|fault| {
            let cause = format!("game {}: {}", self.count, fault.cause);
            InputError::new(cause).in_file(&self.file).at_line(fault.line)
        }))
    }
}
