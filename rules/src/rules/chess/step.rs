//! One move of one piece, as UCI writes it.

use std::fmt;

use cozy_chess::{Color, File, Rank, Square};

use super::role::Role;
use crate::rules::{Move, Refusal};
use crate::spec::chess;
use crate::text::excerpt;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Step {
    pub fn new(from: Square, to: Square) -> Self {
        Self { from, to, promotion: None }
    }

    /// Reads strict UCI.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let promotion = match text.get(4..)? {
            [] => None,
            &[letter @ b'a'..=b'z'] => Some(Role::of_letter(letter)?),
            _ => return None,
        };
        Some(Self { from: square(&text[..2])?, to: square(&text[2..4])?, promotion })
    }

    pub fn of_wire(text: &str) -> Result<Self, Refusal> {
        let unreadable = || Refusal::new(chess::NOTATION_UCI, format!("`{}` is not a move in UCI", excerpt(text, 40)));
        Self::parse(text.as_bytes()).ok_or_else(unreadable)
    }

    pub fn files_apart(self) -> u8 {
        (self.from.file() as u8).abs_diff(self.to.file() as u8)
    }

    /// Ranks gained by a piece of `color`; negative for a retreat.
    pub fn advance(self, color: Color) -> i8 {
        self.to.rank().relative_to(color) as i8 - self.from.rank().relative_to(color) as i8
    }

    /// The step in UCI, padded with spaces.
    pub fn bytes(self) -> [u8; 8] {
        let name = |square: Square| [b'a' + square.file() as u8, b'1' + square.rank() as u8];
        let ([a, b], [c, d]) = (name(self.from), name(self.to));
        [a, b, c, d, self.promotion.map_or(b' ', |role| role.letter(Color::Black) as u8), b' ', b' ', b' ']
    }
}

/// Up to three steps in wire notation.
pub fn wire(steps: &[Step]) -> Move {
    let (mut text, mut end) = ([b' '; 24], 0);
    for step in steps.iter().take(3) {
        text[end..end + 8].copy_from_slice(&step.bytes());
        end += if step.promotion.is_some() { 6 } else { 5 };
    }
    str::from_utf8(&text[..end.saturating_sub(1)]).ok().and_then(Move::new).unwrap_or(Move::PASS)
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        wire(&[*self]).fmt(f)
    }
}

pub fn file(letter: u8) -> Option<File> {
    File::try_index(letter.wrapping_sub(b'a').into())
}

pub fn rank(digit: u8) -> Option<Rank> {
    Rank::try_index(digit.wrapping_sub(b'1').into())
}

pub fn square(name: &[u8]) -> Option<Square> {
    let &[letter, digit] = name else { return None };
    Some(Square::new(file(letter)?, rank(digit)?))
}
