//! Turns that nearly are legal, for finding the ones that an implementation wrongly allows.

use cozy_chess::Piece;

use super::turn::Turn;
use crate::rules::chess::position::Kind;
use crate::rules::chess::role::Role;
use crate::rules::chess::step::Step;

/// From how many points within a turn an impossible micro-move is tried.
const MAX_STAGES: usize = 12;

impl Turn {
    /// Turns that break about one rule each: a pass, turns cut short or run on, and turns with one
    /// impossible micro-move, finished as well as they can be.
    pub fn tempting_turns(&self) -> Vec<Vec<Step>> {
        let mut turns = vec![Vec::new()];
        let mut stages = vec![self.clone()];
        self.any_step(|step| {
            let next = self.then(step);
            turns.extend([vec![step], next.completed().steps.to_vec()]);
            // After these the rules for the rest of the turn are not the usual ones.
            let is_special = next.has_won()
                || next.spent > 1
                || !self.position.en_passant.is_empty() && self.position.mover(step) == Role::PAWN;
            if is_special || stages.len() == 1 {
                stages.push(next);
            }
            false
        });
        let whole = self.completed();
        turns.push(whole.steps[..whole.steps.len().saturating_sub(1)].to_vec());
        for stage in stages.iter().take(MAX_STAGES).filter(|stage| !stage.steps.is_full()) {
            let mut seen = Vec::new();
            for step in stage.position.tempting_steps() {
                let Err(refusal) = stage.check(step) else { continue };
                let kind = (refusal.clause, stage.position.mover(step), step.promotion);
                if !seen.contains(&kind) {
                    seen.push(kind);
                    turns.push(
                        stage.steps.iter().copied().chain([step]).chain(stage.rest_after(step)).take(3).collect(),
                    );
                }
            }
        }
        turns
    }

    /// The turn played out with the first micro-move on offer each time.
    fn completed(&self) -> Self {
        let mut next = None;
        self.any_step(|step| {
            next = Some(self.then(step));
            true
        });
        next.map_or_else(|| self.clone(), |next| next.completed())
    }

    /// Micro-moves that could follow a step if it were allowed.
    fn rest_after(&self, step: Step) -> Vec<Step> {
        let position = &self.position;
        let role = position.mover(step);
        if !self.has_die(role.piece) || !position.ours().has(step.from) || step.promotion == Some(Role::KING) {
            return Vec::new();
        }
        let mut after = self.having_spent(role.piece);
        if position.kind(step) == Kind::Castle && after.has_die(Piece::Rook) {
            after = after.having_spent(Piece::Rook);
        }
        let board = &mut after.position.board;
        board.clear(step.from.bitboard() | step.to.bitboard());
        board.toggle(position.turn, step.promotion.unwrap_or(role), step.to.bitboard());
        after.completed().steps[self.steps.len()..].to_vec()
    }
}
