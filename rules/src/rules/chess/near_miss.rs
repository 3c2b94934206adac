//! Steps that look like moves, for finding the ones that an implementation wrongly allows.

use cozy_chess::{BitBoard, Piece, Square, get_between_rays, get_king_moves, get_pawn_attacks, get_pawn_quiets};

use super::board::{END_RANKS, attacks, forward, neighbours};
use super::position::{Castling, FIELDS, Position, home_rank};
use super::role::Role;
use super::step::Step;

impl Position {
    /// Every step that the pieces can make, leaving check aside, and those that miss by one rule.
    pub fn tempting_steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        for from in self.ours() {
            let role = self.board.role_on(from).unwrap_or(Role::PAWN);
            for to in self.tempting_targets(role, from) {
                let step = Step::new(from, to);
                steps.push(step);
                if role.piece == Piece::Pawn {
                    steps.extend(
                        self.tempting_promotions(step).iter().map(|&role| Step { promotion: Some(role), ..step }),
                    );
                }
            }
        }
        steps.extend(self.out_of_turn());
        steps
    }

    fn tempting_targets(&self, role: Role, from: Square) -> BitBoard {
        let (us, occupied) = (self.turn, self.board.occupied());
        let reach = attacks(role.piece, us, from, occupied);
        let mut targets = match role.piece {
            Piece::Pawn => (get_king_moves(from) - self.ours()) | reach | forward(forward(from.bitboard(), us), us),
            Piece::King => reach | self.castling_targets(from),
            // One square off the piece's own lines, and the first squares behind whatever stops it.
            _ => {
                let stray = (get_king_moves(from) - reach - occupied).next_square();
                let behind = attacks(role.piece, us, from, occupied - reach) - reach - self.ours();
                let is_close = |&to: &Square| {
                    occupied.has(to) || !get_king_moves(to).is_disjoint(get_between_rays(from, to) & occupied)
                };
                reach | stray.into_iter().chain(behind.into_iter().filter(is_close)).collect()
            }
        };
        if matches!(role, Role::LION | Role::JESTER) {
            targets |= if role == Role::LION { get_king_moves(from) } else { neighbours(from) };
        }
        if self.is_wizard() && (FIELDS.contains(&from) || role.is_form) {
            targets |= from.bitboard();
        }
        targets
    }

    fn castling_targets(&self, king: Square) -> BitBoard {
        let corners = (BitBoard::CORNERS & home_rank(self.turn)).into_iter().map(Castling::toward);
        corners.filter(|castling| castling.king.from == king).map(|castling| castling.king.to).collect()
    }

    fn tempting_promotions(&self, step: Step) -> Vec<Role> {
        let reach = get_pawn_quiets(step.from, self.turn, self.board.occupied())
            | get_pawn_attacks(step.from, self.turn) & self.theirs();
        let queen = Role::ordinary(Piece::Queen);
        match END_RANKS.has(step.to) {
            true if reach.has(step.to) => {
                let form = self.is_wizard().then_some(Role::PHOENIX);
                Role::PROMOTIONS.into_iter().chain([Role::KING, Role::PAWN]).chain(form).collect()
            }
            true if step.advance(self.turn) == 1 => vec![queen],
            _ => Vec::new(),
        }
    }

    /// A move that would be possible if it were the other side's turn.
    fn out_of_turn(&self) -> Option<Step> {
        let empty = !(self.board.occupied() | END_RANKS);
        self.theirs().into_iter().find_map(|from| {
            let reach = match self.board.role_on(from)?.piece {
                Piece::Pawn => forward(from.bitboard(), !self.turn),
                piece => attacks(piece, !self.turn, from, self.board.occupied()),
            };
            Some(Step::new(from, (reach & empty).next_square()?))
        })
    }
}
