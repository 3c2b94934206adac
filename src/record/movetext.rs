//! The words of chess movetext: moves, with their numbers and marks, and results.

use std::time::Duration;

use crate::scenario::values::parse_duration;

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
        if matches!(word.as_str(), "1-0" | "0-1" | "1/2-1/2" | "½-½" | "1/2" | "0.5-0.5" | "1:0" | "0:1" | "*") {
            return Self::Result;
        }
        let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let numbered = unnumbered.starts_with('.') || (unnumbered.is_empty() && word != "0000");
        let text = if numbered { unnumbered.trim_start_matches('.') } else { &word };
        match text.strip_suffix("e.p.").unwrap_or(text) {
            "--" | "Z0" | "0000" | "@@@@" => Self::Null,
            "N" | "D" | "TN" | "RR" | "inf" | "ep" => Self::Mark,
            text if text.starts_with('$') || !text.contains(char::is_alphanumeric) => Self::Mark,
            text => Self::Move(text.into()),
        }
    }
}

/// Undoes a word processor's typography.
fn plain(c: char) -> Option<char> {
    Some(match c {
        '–' | '—' | '‑' | '−' => '-',
        '…' => '.',
        '×' => 'x',
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        '♙' | '♟' => return None,
        _ => c,
    })
}

/// Whether a line outside any game opens one, and is not a title or a remark. It looks past the
/// first word, so that a game whose first move is mistyped is reported and not passed over.
pub fn opens_a_game(text: &str) -> bool {
    let names_a_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    let is_move = |word: &str| match Word::read(word) {
        Word::Move(text) => text.len() <= 7 && text.as_bytes().windows(2).any(names_a_square) && !is_eco_code(&text),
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

/// The reading in a comment's `[%clk 0:04:57]`.
pub fn clock(comment: &str) -> Option<Duration> {
    let (_, rest) = comment.split_once("%clk")?;
    parse_duration(rest.split(']').next()?)
}
