//! Which written positions are possible, and the simpler ones near a position.

use cozy_chess::{BitBoard, Color, Piece, Rank, Square, get_between_rays};

use super::board::{END_RANKS, forward};
use super::position::{Castling, FIELDS, Position, READY};
use super::role::{Role, side};
use crate::rules::{Game, Setup, SetupError};

/// The most that Dice Chess's halfmove clock shows.
pub const DICE_HALFMOVE_CAP: u32 = 127;

macro_rules! possible {
    ($holds:expr, $($reason:tt)+) => {
        if !$holds {
            return Err(SetupError(format!($($reason)+)));
        }
    };
}

impl Position {
    /// Adds the set-up's charge, and checks that the whole could be a position of its game.
    pub fn validated(mut self, setup: &Setup) -> Result<Self, SetupError> {
        self.charge = setup.charge.unwrap_or_default();
        self.check_charge()?;
        for color in Color::ALL {
            self.check_army(color)?;
        }
        if self.game == Game::Dice {
            self.check_dice_fields()?;
        } else {
            // Problem collections often write move 0.
            self.fullmove = self.fullmove.max(1);
            self.check_rights()?;
            self.check_skipped_square()?;
            self.check_checks()?;
        }
        Ok(self)
    }

    fn check_charge(&self) -> Result<(), SetupError> {
        for (field, charge) in FIELDS.into_iter().zip(self.charge).filter(|&(_, charge)| charge > 0) {
            possible!(self.is_wizard(), "only wizard chess has charge");
            possible!(charge <= READY, "a charge is 0 to {READY}, not {charge}");
            let is_ordinary = (self.board.occupied() - self.board.forms).has(field);
            possible!(is_ordinary, "{field} has charge {charge}, but no ordinary piece stands there");
        }
        Ok(())
    }

    fn check_army(&self, color: Color) -> Result<(), SetupError> {
        let (name, army, pawns) = (side(color), self.board.side(color), self.board.of(color, Role::PAWN));
        let kings = (army & self.board.all(Piece::King)).len();
        // A won game of Dice Chess lacks a king, and the pawn that took it may stand on the last rank.
        let has_won = |color: Color| {
            self.game == Game::Dice && self.board.royal(color).is_some() && self.board.royal(!color).is_none()
        };
        possible!(kings > 0 || has_won(!color), "{name} has no king");
        possible!(kings < 2, "{name} has {kings} kings");
        possible!(army.len() <= 16, "{name} has {} pieces", army.len());
        // A promoted pawn can come back from a phoenix, and so can the queen herself.
        possible!(pawns.len() <= 8 || self.is_wizard(), "{name} has {} pawns", pawns.len());
        let barred = if has_won(color) { Rank::First.relative_to(color).bitboard() } else { END_RANKS };
        match (pawns & barred).next_square() {
            Some(square) => Err(SetupError(format!("a pawn cannot stand on {square}"))),
            None => Ok(()),
        }
    }

    /// The castling rights whose king and rook are at home.
    fn usable_rights(&self) -> BitBoard {
        let at_home = |&corner: &Square| {
            let color = if corner.rank() == Rank::First { Color::White } else { Color::Black };
            self.board.of(color, Role::ROOK).has(corner)
                && self.board.of(color, Role::KING).has(Castling::toward(corner).king.from)
        };
        self.castling.into_iter().filter(at_home).collect()
    }

    fn check_rights(&self) -> Result<(), SetupError> {
        let Some(corner) = (self.castling - self.usable_rights()).next_square() else { return Ok(()) };
        let king = Castling::toward(corner).king.from;
        Err(SetupError(format!("a castling right needs the king on {king} and its rook on {corner}")))
    }

    fn check_skipped_square(&self) -> Result<(), SetupError> {
        let Some(square) = self.en_passant.next_square() else { return Ok(()) };
        possible!(self.en_passant.len() == 1, "there is at most one en-passant square");
        let (origin, pawn) = (forward(self.en_passant, self.turn), forward(self.en_passant, !self.turn));
        let was_skipped = square.rank() == Rank::Sixth.relative_to(self.turn)
            && pawn.is_subset(self.board.of(!self.turn, Role::PAWN))
            && (origin | self.en_passant).is_disjoint(self.board.occupied());
        possible!(was_skipped, "no {} pawn can just have skipped the en-passant square {square}", side(!self.turn));
        Ok(())
    }

    fn check_checks(&self) -> Result<(), SetupError> {
        let (mover, checkers) = (side(self.turn), self.checkers());
        possible!(self.board.checkers(!self.turn).is_empty(), "{} is in check, but it is {mover}'s turn", !mover);
        if !self.is_wizard() {
            possible!(checkers.len() <= 2, "no move gives check from {} pieces at once", checkers.len());
            let is_flanked = |king| {
                checkers.iter().any(|a| {
                    checkers.iter().any(|b| get_between_rays(a, b).has(king) && self.is_slider(a) && self.is_slider(b))
                })
            };
            possible!(!self.board.royal(self.turn).is_some_and(is_flanked), "no move gives check from opposite sides");
        }
        Ok(())
    }

    fn is_slider(&self, square: Square) -> bool {
        (self.board.straight_sliders() | self.board.diagonal_sliders()).has(square)
    }

    fn check_dice_fields(&self) -> Result<(), SetupError> {
        possible!(
            self.halfmove <= DICE_HALFMOVE_CAP,
            "the halfmove clock is 0 to {DICE_HALFMOVE_CAP}, not {}",
            self.halfmove
        );
        possible!(self.fullmove >= 1, "the move number starts at 1");
        let ranks = Rank::Third.bitboard() | Rank::Sixth.bitboard();
        possible!(self.en_passant.is_subset(ranks), "en-passant squares are on ranks 3 and 6");
        Ok(())
    }

    /// This position with one piece, right or count fewer.
    pub fn simpler(&self) -> Vec<Self> {
        let without = |square: Square| {
            let mut less = *self;
            less.board.clear(square.bitboard());
            less.castling = less.usable_rights();
            less.en_passant -= forward(square.bitboard(), self.turn);
            less.charge = std::array::from_fn(|index| if FIELDS[index] == square { 0 } else { self.charge[index] });
            less
        };
        let demoted = |square: Square| {
            let mut less = *self;
            less.board.forms -= square.bitboard();
            less
        };
        let pieces = self.board.occupied() - self.board.all(Piece::King);
        let fields = [
            Self { castling: BitBoard::EMPTY, ..*self },
            Self { en_passant: BitBoard::EMPTY, ..*self },
            Self { charge: [0; 4], ..*self },
            Self { halfmove: 0, ..*self },
            Self { fullmove: 1, ..*self },
        ];
        let all = pieces.into_iter().map(without).chain(self.board.forms.into_iter().map(demoted)).chain(fields);
        all.filter(|less| less != self).collect()
    }
}
