//! The words of chess movetext: moves, with their numbers and marks, and results.

use crate::input::plain;
use crate::scenario::values::RESULTS;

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

/// The word that `text` starts with, and the rest. The brackets of `a8(Q)` open no variation.
pub fn split_word(text: &str) -> (&str, &str) {
    let ends_a_word = |c: char| c.is_whitespace() || matches!(c, '{' | '}' | '(' | ')' | '[' | ';' | ',' | '$');
    let end = text.char_indices().skip(1).find(|&(_, c)| ends_a_word(c)).map_or(text.len(), |(at, _)| at);
    let promotes = text[..end].ends_with(['1', '8', '='])
        && matches!(text.as_bytes()[end..], [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..]);
    text.split_at(if promotes { end + "(Q)".len() } else { end })
}

/// Whether `text` starts with White's first move number.
pub fn starts_at_move_one(text: &str) -> bool {
    text.strip_prefix("1.").is_some_and(|rest| !rest.trim_start().starts_with(['.', '…']))
}

/// Whether a line outside any game opens one, and is not a title or a remark. It looks past the
/// first word, so that a game whose first move is mistyped is reported and not passed over.
pub fn opens_a_game(text: &str) -> bool {
    let names_a_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    let is_move = |word: &str| match Word::read(word) {
        Word::Move(text) => {
            text.chars().count() <= 7 && text.as_bytes().windows(2).any(names_a_square) && !is_eco_code(&text)
        }
        _ => false,
    };
    text.starts_with("1.") || (!text.starts_with('#') && text.split([' ', '\t', ',', '{', '(']).take(3).any(is_move))
}

/// Such as `B31`, which titles often have.
fn is_eco_code(text: &str) -> bool {
    matches!(text.as_bytes(), [_, b'0'..=b'9', b'0'..=b'9', ..])
}

/// Whether a move is wizard chess's upgrade, such as `c4=H`, which comes before any other of its moves.
pub fn is_upgrade(text: &str) -> bool {
    matches!(text.as_bytes(), [b'c' | b'f', b'4' | b'5', b'=', b'A'..=b'Z', ..])
}
