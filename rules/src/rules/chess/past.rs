//! What a game has been through that its position no longer shows, kept for naming clauses.

use cozy_chess::{BitBoard, File, Piece, Rank, Square};

use super::position::{Kind, Position};
use super::role::Role;
use super::step::Step;
use crate::spec::{ClauseId, chess, wizard};

#[derive(Debug, Clone, Default)]
pub struct Past {
    /// The clause under which each corner, from a1 to h8, lost its castling right.
    lost_rights: [Option<ClauseId>; 4],
    pub last: Option<(Step, Kind)>,
    /// Since the halfmove clock was last reset, a wizard has moved without resetting it.
    pub wizard_moved: bool,
    /// The squares on which a move or a rebirth has put a piece.
    pub arrivals: BitBoard,
}

fn corner_index(corner: Square) -> usize {
    2 * usize::from(corner.rank() == Rank::Eighth) + usize::from(corner.file() == File::H)
}

impl Past {
    /// The clause under which a corner lost its castling right in this game.
    pub fn lost_right(&self, corner: Square) -> Option<ClauseId> {
        self.lost_rights[corner_index(corner)]
    }

    pub fn record(&mut self, before: &Position, step: Step, next: &Position) {
        let kind = before.kind(step);
        for corner in before.castling - next.castling {
            self.lost_rights[corner_index(corner)] = Some(match kind {
                Kind::Swap => wizard::JESTER_CASTLING,
                Kind::Strike | Kind::Jump => wizard::CASTLING_POWER_CAPTURE,
                _ if corner == step.to => chess::CASTLING_ROOK_CAPTURED,
                _ if corner == step.from => chess::CASTLING_ROOK_MOVED,
                _ => chess::CASTLING_KING_MOVED,
            });
        }
        let wizards = |position: &Position| position.board.of(before.turn, Role::WIZARD);
        self.wizard_moved = next.halfmove > 0 && (self.wizard_moved || wizards(before) != wizards(next));
        self.arrivals |= step.to.bitboard() | (before.board.all(Piece::Pawn) ^ next.board.all(Piece::Pawn));
        self.last = Some((step, kind));
    }
}
