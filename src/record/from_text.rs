//! One record, given as text.

use std::collections::VecDeque;

use super::format::Format;
use crate::rules::{self, Move, Rules, Setup};
use crate::scenario::Action;
use crate::spec::RecordFormat;

/// The main line of a record.
#[derive(Debug, Clone)]
pub struct MainLine {
    pub setup: Setup,
    pub moves: Vec<Move>,
    pub end: Box<dyn Rules>,
}

/// Reads the first game of `text`, or says why it has none.
pub fn main_line(format: RecordFormat, text: &str) -> Result<MainLine, String> {
    let mut reader = match format {
        RecordFormat::Pgn => Format::Pgn,
        RecordFormat::Kif => Format::Kif,
        RecordFormat::Csa => Format::Csa,
    }
    .reader();
    let mut games = VecDeque::new();
    (1..).zip(text.lines()).for_each(|(number, line)| reader.line(number, line, &mut games));
    reader.finish(&mut games);
    let transcript = games.pop_front().ok_or("there is no game in it")?;
    let scenario = transcript.scenario(1).map_err(|fault| format!("line {}: {}", fault.line, fault.cause))?;
    let mut end = rules::open(&scenario.setup).map_err(|error| error.to_string())?;
    let mut moves = Vec::new();
    for step in &scenario.steps {
        if let Action::Play(text) = &step.action {
            let mv = end.read_move(text).and_then(|mv| end.play(mv).map(|()| mv));
            moves.push(mv.map_err(|refusal| refusal.to_string())?);
        }
    }
    Ok(MainLine { setup: scenario.setup, moves, end })
}
