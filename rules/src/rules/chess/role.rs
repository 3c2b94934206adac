//! The six pieces and their six wizard forms.

use cozy_chess::{Color, Piece};

use crate::rules::Side;

const LETTERS: &[u8; 12] = b"PNBRQKWHATEG";
const NAMES: [&str; 12] =
    ["pawn", "knight", "bishop", "rook", "queen", "king", "wizard", "lion", "jester", "cannon", "phoenix", "stag"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Role {
    pub piece: Piece,
    pub is_form: bool,
}

impl Role {
    pub const PAWN: Self = Self::ordinary(Piece::Pawn);
    pub const ROOK: Self = Self::ordinary(Piece::Rook);
    pub const KING: Self = Self::ordinary(Piece::King);
    pub const WIZARD: Self = Self::form(Piece::Pawn);
    pub const LION: Self = Self::form(Piece::Knight);
    pub const JESTER: Self = Self::form(Piece::Bishop);
    pub const CANNON: Self = Self::form(Piece::Rook);
    pub const PHOENIX: Self = Self::form(Piece::Queen);
    pub const STAG: Self = Self::form(Piece::King);

    pub const PROMOTIONS: [Self; 4] =
        [Self::ordinary(Piece::Queen), Self::ROOK, Self::ordinary(Piece::Bishop), Self::ordinary(Piece::Knight)];

    pub const fn ordinary(piece: Piece) -> Self {
        Self { piece, is_form: false }
    }

    pub const fn form(piece: Piece) -> Self {
        Self { piece, is_form: true }
    }

    /// Reads a letter in either case.
    pub fn of_letter(letter: u8) -> Option<Self> {
        let index = LETTERS.iter().position(|&known| known == letter.to_ascii_uppercase())?;
        Some(Self { piece: Piece::index(index % Piece::NUM), is_form: index >= Piece::NUM })
    }

    /// Upper case for White.
    pub fn letter(self, color: Color) -> char {
        let letter = char::from(LETTERS[self.index()]);
        if color == Color::White { letter } else { letter.to_ascii_lowercase() }
    }

    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// Pieces from the pawn to the king, then their forms.
    pub fn index(self) -> usize {
        self.piece as usize + Piece::NUM * usize::from(self.is_form)
    }
}

pub fn side(color: Color) -> Side {
    match color {
        Color::White => Side::White,
        Color::Black => Side::Black,
    }
}
