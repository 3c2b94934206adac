//! Where somebody else's FEN differs from a position.

use cozy_chess::{BitBoard, Square};

use super::fen::Fen;
use super::position::Position;
use super::role::side;
use crate::rules::Refusal;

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

pub struct Difference {
    pub part: Part,
    pub reason: String,
}

impl Position {
    /// The first field in which `text` says something else. Unless `must_name_square`, it may leave
    /// out an en-passant square on which no capture is legal.
    pub fn difference(&self, text: &str, must_name_square: bool) -> Result<Option<Difference>, Refusal> {
        let Fen { position: other, fields, .. } =
            Fen::parse(self.game, text).map_err(|error| Refusal::new("chess.setup.fen", error.0))?;
        let differs = |part, what: &str, expected: String, actual: String| {
            Ok(Some(Difference { part, reason: format!("{what} should be {expected}, not {actual}") }))
        };
        if self.board != other.board {
            let squares: BitBoard =
                Square::ALL.into_iter().filter(|&square| self.occupant(square) != other.occupant(square)).collect();
            let square = squares.next_square().unwrap_or(Square::A1);
            return differs(Part::Board(squares), &square.to_string(), self.occupant(square), other.occupant(square));
        }
        if self.turn != other.turn {
            return differs(Part::Turn, "the side to move", side(self.turn).to_string(), side(other.turn).to_string());
        }
        if self.castling != other.castling {
            let part = Part::Castling(self.castling ^ other.castling);
            return differs(part, "the castling rights", self.castling_field(), other.castling_field());
        }
        let may_omit = || !must_name_square && other.en_passant.is_empty() && self.en_passant_steps().next().is_none();
        if self.en_passant != other.en_passant && !may_omit() {
            let part = Part::EnPassant(self.en_passant ^ other.en_passant);
            return differs(part, "the en-passant field", self.en_passant_field(), other.en_passant_field());
        }
        if fields > 5 && self.fullmove != other.fullmove.max(1) {
            return differs(Part::Fullmove, "the move number", self.fullmove.to_string(), other.fullmove.to_string());
        }
        if fields > 4 && self.halfmove != other.halfmove {
            return differs(
                Part::Halfmove,
                "the halfmove clock",
                self.halfmove.to_string(),
                other.halfmove.to_string(),
            );
        }
        Ok(None)
    }

    fn occupant(&self, square: Square) -> String {
        match self.board.color_on(square).zip(self.board.role_on(square)) {
            Some((color, role)) => format!("a {} {}", side(color), role.name()),
            None => "empty".into(),
        }
    }
}
