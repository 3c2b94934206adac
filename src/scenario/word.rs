//! A word of a line of moves, in a scenario or in a record.

use crate::input::plain;

const RESULTS: [&str; 10] = ["1-0", "0-1", "1/2-1/2", "*", "½-½", "1/2", "0.5-0.5", "1:0", "0:1", "½:½"];

#[derive(Debug, PartialEq, Eq)]
pub enum Word {
    Move(String),
    /// A move that passes the turn, which annotators use and no game has.
    Null,
    Result,
    /// A move number, a NAG or an annotator's symbol.
    Mark,
}

impl Word {
    pub fn read(word: &str) -> Self {
        let word: String = word.chars().filter_map(plain).collect();
        if RESULTS.contains(&word.as_str()) {
            return Self::Result;
        }
        let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let numbered = unnumbered.starts_with('.') || (unnumbered.is_empty() && word != "0000");
        let text = if numbered { unnumbered.trim_start_matches('.') } else { &word };
        match (text, text.trim_end_matches(|c: char| !c.is_alphanumeric())) {
            ("--" | "Z0" | "0000" | "@@@@", _) => Self::Null,
            (_, "" | "N" | "D" | "TN" | "RR" | "inf" | "ep" | "e.p") => Self::Mark,
            _ if text.starts_with('$') => Self::Mark,
            _ => Self::Move(text.into()),
        }
    }
}
