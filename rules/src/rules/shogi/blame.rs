//! Which clause a legal move, a check or a wrong position bears on.

use haitaka::prom_zone;

use super::game::side;
use super::legality::movement_clause;
use super::position::HAND;
use super::{Color, Piece, Play, Position, Square, piece_name};
use crate::rules::{FenPart, Refusal};
use crate::spec::{ClauseId, shogi};

impl Position {
    /// The clauses that a legal move rests on, the most particular first.
    pub(super) fn clauses_of(&self, play: Play) -> Vec<ClauseId> {
        let next = self.after(play);
        let candidates = match play {
            Play::Drop { piece, to } => self.drop_clauses(piece, to, &next),
            Play::BoardMove { from, to, promotion } => self.move_clauses(from, to, promotion, &next),
        };
        candidates.into_iter().filter_map(|(applies, clause)| applies.then_some(clause)).collect()
    }

    fn drop_clauses(&self, piece: Piece, to: Square, next: &Self) -> Vec<(bool, ClauseId)> {
        let pawn = piece == Piece::Pawn;
        let tokin_on_file =
            || to.file().bitboard().into_iter().any(|square| self.on(square) == Some((self.turn, Piece::Tokin)));
        let ahead = to.try_offset(0, if self.turn == Color::Black { -1 } else { 1 });
        let last_live_rank = ahead.is_some_and(|square| piece.must_promote(self.turn, square));
        let leaves_no_move = (pawn || next.in_check()) && next.count_moves() == 0;
        vec![
            (pawn && next.in_check(), shogi::DROP_PAWN_CHECK),
            (leaves_no_move, shogi::DROP_OTHER_MATES),
            (self.in_check(), shogi::CHECK_DROP),
            (pawn && tokin_on_file(), shogi::DROP_NIFU_TOKIN),
            (last_live_rank, shogi::DROP_DEAD_RANK),
            (pawn, shogi::DROP_NIFU),
            (true, shogi::DROP_FROM_HAND),
        ]
    }

    fn move_clauses(&self, from: Square, to: Square, promotion: bool, next: &Self) -> Vec<(bool, ClauseId)> {
        let piece = self.board[from as usize].unwrap_or(Piece::Pawn);
        let captured = self.board[to as usize];
        let zone = prom_zone(self.turn);
        let may_promote = piece.is_promotable() && (zone.has(from) || zone.has(to));
        let pinned = piece != Piece::King && {
            let mut lifted = self.clone();
            lifted.take(from);
            lifted.checkers(self.turn) != self.checkers(self.turn)
        };
        vec![
            (piece == Piece::Pawn && !promotion && next.is_checkmate(), shogi::DROP_OTHER_MATES),
            (promotion && piece.must_promote(self.turn, to), shogi::PROMOTION_FORCED),
            (promotion && !zone.has(to), shogi::PROMOTION_LEAVING),
            (promotion, shogi::PROMOTION_ZONE),
            (may_promote && !promotion, shogi::PROMOTION_OPTIONAL),
            (pinned, shogi::CHECK_PIN),
            (self.checkers(self.turn).len() > 1, shogi::CHECK_DOUBLE),
            (self.in_check(), shogi::CHECK_EVADE),
            (true, movement_clause(piece)),
            (!next.checkers(next.turn).rm(to).is_empty(), shogi::CHECK_DISCOVERED),
            (captured.is_some_and(Piece::is_promoted), shogi::CAPTURE_DEMOTE),
            (captured.is_some(), shogi::CAPTURE_HAND),
        ]
    }

    /// Explains how `shown` differs from this position. `last` is the position before, and the move since.
    pub(super) fn difference(&self, shown: &Self, last: Option<(Self, Play)>) -> Option<(FenPart, Refusal)> {
        let square = Square::ALL.into_iter().find(|&square| self.on(square) != shown.on(square));
        let mut hands = Color::ALL.into_iter().flat_map(|color| HAND.map(|piece| (color, piece)));
        let hand = hands.find(|&(color, piece)| self.held(color, piece) != shown.held(color, piece));
        let reason = match (square, hand) {
            (Some(square), _) => {
                format!("{square} should hold {}, not {}", self.describe(square), shown.describe(square))
            }
            (None, Some((color, piece))) => format!(
                "{} should have {} × {} in hand, not {}",
                side(color),
                self.held(color, piece),
                piece_name(piece),
                shown.held(color, piece)
            ),
            (None, None) if self.turn != shown.turn => format!("{} should be to move", side(self.turn)),
            (None, None) => return None,
        };
        let part = match (square, hand) {
            (Some(_), _) => FenPart::Board,
            (None, Some(_)) => FenPart::Hands,
            (None, None) => FenPart::Turn,
        };
        let Some((before, play)) = last else { return Some((part, Refusal::new(shogi::SETUP_SFEN, reason))) };
        let unpromoted = |position: &Self, square| position.on(square).map(|(color, piece)| (color, piece.unpromote()));
        let clause = match square {
            None if hand.is_none() => shogi::TURN_ORDER,
            Some(square) if unpromoted(self, square) == unpromoted(shown, square) && play.is_drop() => {
                shogi::DROP_UNPROMOTED
            }
            Some(square) if unpromoted(self, square) == unpromoted(shown, square) => shogi::PROMOTION_RESULT,
            _ if play.is_drop() => shogi::DROP_FROM_HAND,
            Some(_) => shogi::MOVE_ONE_PIECE,
            None => before.hand_clause(play),
        };
        Some((part, Refusal::new(clause, reason)))
    }

    /// The clause that says what the hands hold after a move.
    pub(super) fn hand_clause(&self, play: Play) -> ClauseId {
        match self.on(play.to()) {
            Some((_, captured)) if captured.is_promoted() => shogi::CAPTURE_DEMOTE,
            None if play.is_drop() => shogi::DROP_FROM_HAND,
            _ => shogi::CAPTURE_HAND,
        }
    }

    fn describe(&self, square: Square) -> String {
        self.on(square).map_or("nothing".into(), |(color, piece)| format!("a {} {}", side(color), piece_name(piece)))
    }
}
