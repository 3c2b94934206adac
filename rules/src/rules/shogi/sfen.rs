//! SFEN, read and written. Whether a position is possible is left to `validate`.

use super::notation::{letter, lettered};
use super::position::HAND;
use super::{Color, Piece, Position, square_at};
use crate::rules::{Game, SetupError};
use crate::text::excerpt;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SfenError {
    #[error("an SFEN has a board, a side to move, the hands and, if you like, a move number")]
    Fields,
    #[error("an SFEN has 9 ranks, not {0}")]
    Ranks(usize),
    #[error("rank {0} of the SFEN does not have 9 squares")]
    Width(char),
    #[error("`{0}` in the SFEN is not a shogi piece")]
    Piece(String),
    #[error("the side to move is `b` or `w`, not `{0}`")]
    Turn(String),
    #[error("`{0}` is not a pair of hands, such as `S2Pb` or `-`; they hold no kings or promoted pieces")]
    Hands(String),
    #[error("`{0}` is not a move number")]
    Number(String),
}

impl From<SfenError> for SetupError {
    fn from(error: SfenError) -> Self {
        Self(error.to_string())
    }
}

fn quoted(text: &str) -> String {
    excerpt(text, 40).into_owned()
}

impl Position {
    pub fn initial() -> Self {
        Self::from_sfen(Game::Shogi.initial_fen()).expect("the initial SFEN is well formed").0
    }

    /// Reads a position and its move number. The hands may be in any order, and USI's `sfen` may lead.
    pub fn from_sfen(sfen: &str) -> Result<(Self, u32), SfenError> {
        let fields: Vec<&str> = sfen.split_whitespace().skip_while(|&word| word == "sfen").take(5).collect();
        let (board, turn, hands, number) = match fields[..] {
            ["startpos"] => return Ok((Self::initial(), 1)),
            [board, turn, hands] => (board, turn, hands, "1"),
            [board, turn, hands, number] => (board, turn, hands, number),
            _ => return Err(SfenError::Fields),
        };
        let mut position = Self::empty();
        position.read_board(board)?;
        position.turn = match turn {
            "b" | "B" => Color::Black,
            "w" | "W" => Color::White,
            _ => return Err(SfenError::Turn(quoted(turn))),
        };
        position.read_hands(hands).ok_or_else(|| SfenError::Hands(quoted(hands)))?;
        let number: u32 = number.parse().map_err(|_| SfenError::Number(quoted(number)))?;
        Ok((position, number.max(1)))
    }

    fn read_board(&mut self, board: &str) -> Result<(), SfenError> {
        let ranks = board.split('/').count();
        if ranks != 9 {
            return Err(SfenError::Ranks(ranks));
        }
        for ((row, rank), name) in board.split('/').zip(1..).zip('a'..) {
            let (mut files_left, mut chars) = (9_u32, row.chars());
            while let Some(c) = chars.next() {
                let gap = c.to_digit(10).filter(|&gap| gap > 0);
                if gap.is_none() {
                    let (color, piece) = read_piece(c, &mut chars)?;
                    self.put(square_at(files_left, rank).ok_or(SfenError::Width(name))?, color, piece);
                }
                files_left = files_left.checked_sub(gap.unwrap_or(1)).ok_or(SfenError::Width(name))?;
            }
            if files_left > 0 {
                return Err(SfenError::Width(name));
            }
        }
        Ok(())
    }

    fn read_hands(&mut self, hands: &str) -> Option<()> {
        if hands == "-" {
            return Some(());
        }
        hands.split_inclusive(|c: char| !c.is_ascii_digit()).try_for_each(|entry| {
            let (count, letter) = entry.split_at_checked(entry.len() - 1)?;
            let (color, piece) = lettered(letter.bytes().next()?)?;
            self.hold(color, piece, if count.is_empty() { 1 } else { count.parse().ok()? }).then_some(())
        })
    }

    pub fn sfen(&self, number: u32) -> String {
        let mut text = String::with_capacity(100);
        for rank in 1..=9 {
            let mut gap = 0;
            for square in (1..=9).rev().filter_map(|file| square_at(file, rank)) {
                match self.on(square) {
                    Some((color, piece)) => {
                        text.extend(gap_digit(std::mem::take(&mut gap)));
                        write_piece(&mut text, color, piece);
                    }
                    None => gap += 1,
                }
            }
            text.extend(gap_digit(gap));
            text.push(if rank < 9 { '/' } else { ' ' });
        }
        let turn = if self.turn == Color::Black { 'b' } else { 'w' };
        let hands = self.hand_text(Color::Black) + &self.hand_text(Color::White);
        format!("{text}{turn} {} {number}", if hands.is_empty() { "-" } else { &hands })
    }

    pub(super) fn hand_text(&self, color: Color) -> String {
        let mut text = String::new();
        for piece in HAND {
            match self.held(color, piece) {
                0 => continue,
                1 => {}
                count => text.push_str(&count.to_string()),
            }
            write_piece(&mut text, color, piece);
        }
        text
    }
}

fn read_piece(first: char, rest: &mut impl Iterator<Item = char>) -> Result<(Color, Piece), SfenError> {
    let promoted = first == '+';
    let letter = if promoted { rest.next() } else { Some(first) };
    match letter.and_then(|letter| lettered(letter.try_into().ok()?)) {
        Some((color, piece)) if promoted && piece.is_promotable() => Ok((color, piece.promote())),
        Some(piece) if !promoted => Ok(piece),
        _ => Err(SfenError::Piece(promoted.then_some('+').into_iter().chain(letter).collect())),
    }
}

fn write_piece(text: &mut String, color: Color, piece: Piece) {
    text.extend(piece.is_promoted().then_some('+'));
    text.push(if color == Color::Black { letter(piece) } else { letter(piece).to_ascii_lowercase() });
}

fn gap_digit(gap: u32) -> Option<char> {
    char::from_digit(gap, 10).filter(|_| gap > 0)
}
