//! Where somebody else's FEN differs from a position.

use cozy_chess::{BitBoard, Square};

use super::fen::Fen;
use super::position::Position;
use super::role::side;
use crate::rules::{FenPart, Refusal};
use crate::spec::chess;

/// A field of a FEN, with the squares on which it differs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Board(BitBoard),
    Turn,
    Castling(BitBoard),
    EnPassant(BitBoard),
    Halfmove,
    Fullmove,
}

impl From<Part> for FenPart {
    fn from(part: Part) -> Self {
        match part {
            Part::Board(_) => Self::Board,
            Part::Turn => Self::Turn,
            Part::Castling(_) => Self::Castling,
            Part::EnPassant(_) => Self::EnPassant,
            Part::Halfmove => Self::Halfmove,
            Part::Fullmove => Self::Fullmove,
        }
    }
}

pub struct Difference {
    pub part: Part,
    pub reason: String,
}

impl Position {
    /// The fields in which `text` says something else. Unless `must_name_square`, it may leave out
    /// an en-passant square on which no capture is legal.
    pub fn differences(&self, text: &str, must_name_square: bool) -> Result<Vec<Difference>, Refusal> {
        let Fen { position: other, fields, .. } =
            Fen::parse(self.game, text).map_err(|error| Refusal::new(chess::SETUP_FEN, error.0))?;
        let mut found = Vec::new();
        let mut note = |part, what: &str, show: &dyn Fn(&Self) -> String| {
            found.push(Difference { part, reason: format!("{what} should be {}, not {}", show(self), show(&other)) });
        };
        if self.board != other.board {
            let squares: BitBoard =
                Square::ALL.into_iter().filter(|&square| self.occupant(square) != other.occupant(square)).collect();
            let square = squares.next_square().unwrap_or(Square::A1);
            note(Part::Board(squares), &square.to_string(), &|position| position.occupant(square));
        }
        if self.turn != other.turn {
            note(Part::Turn, "the side to move", &|position| side(position.turn).to_string());
        }
        if self.castling != other.castling {
            note(Part::Castling(self.castling ^ other.castling), "the castling rights", &Self::castling_field);
        }
        let may_omit = || !must_name_square && other.en_passant.is_empty() && self.en_passant_steps().next().is_none();
        if self.en_passant != other.en_passant && !may_omit() {
            note(Part::EnPassant(self.en_passant ^ other.en_passant), "the en-passant field", &Self::en_passant_field);
        }
        if fields > 4 && self.halfmove != other.halfmove {
            note(Part::Halfmove, "the halfmove clock", &|position| position.halfmove.to_string());
        }
        if fields > 5 && self.fullmove != other.fullmove.max(1) {
            note(Part::Fullmove, "the move number", &|position| position.fullmove.to_string());
        }
        Ok(found)
    }

    fn occupant(&self, square: Square) -> String {
        match self.board.color_on(square).zip(self.board.role_on(square)) {
            Some((color, role)) => format!("a {} {}", side(color), role.name()),
            None => "empty".into(),
        }
    }
}
