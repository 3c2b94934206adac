//! Moves that are begun, and then interrupted or taken back.

use cozy_chess::Square;

use super::position::Ply;
use super::signals::is_turn_signal;
use super::turn::FUMBLE;
use super::{Disturbance, Judge, Made, Phase, REACTION, STILLNESS, Turn};
use crate::finding::Stop;
use crate::spec::openchess;

const TAKEN_BACK: Disturbance = Disturbance::new(openchess::MOVE_TAKE_BACK, "half of a move was taken back");

impl Judge {
    /// How many of the gestures of `ply` have been made, if the board is in the middle of that move.
    pub(super) fn gestures_made_of(&self, ply: Ply) -> Option<usize> {
        let is_it = |other: Ply| (other.from, other.to) == (ply.from, ply.to);
        let gestures = ply.gestures();
        let fewest = match self.phase {
            Phase::Turn(turn) if turn.held == Some(ply.from) && turn.dictated.is_none_or(is_it) => 1,
            Phase::Completing(made) if is_it(made.ply) => 0,
            Phase::Promoting { made, choice: None } if is_it(made.ply) => {
                if self.amiss().is_empty() {
                    0
                } else {
                    gestures.len()
                }
            }
            _ => return None,
        };
        let fits = |&count: &usize| {
            gestures[..count].iter().fold(self.position.occupied(), |pieces, at| pieces ^ at.bitboard())
                == self.hand.sensed()
        };
        (fewest..=gestures.len()).find(fits).filter(|_| self.hand.sensed() == self.hand.pieces())
    }

    /// Whether the piece on `square` has no part in the move.
    pub(super) fn is_bystander(&self, square: Square, made: Made) -> bool {
        let is_selector = made.ply.promotion().is_some() && self.selector_lights().lit().has(square);
        self.position.occupied().has(square) && !made.ply.gestures().contains(&square) && !is_selector
    }

    pub(super) fn note_meddling(&mut self, made: Made) -> Result<(), Stop> {
        self.interrupt(made, FUMBLE);
        self.hand.pause()
    }

    fn interrupt(&mut self, made: Made, disturbance: Disturbance) {
        self.journal.disturb(disturbance);
        if let Phase::Completing(begun) | Phase::Promoting { made: begun, .. } = &mut self.phase {
            let stake = if made.was_unlit { made.stake } else { disturbance.label() };
            *begun = Made { stake, was_interrupted: true, ..made };
        }
    }

    /// Every piece is back where it stood before the move. The manual leaves open whether the board
    /// cancels the move or holds to it, so only what comes next is judged.
    pub(super) fn judge_taking_back(&mut self, made: Made) -> Result<(), Stop> {
        self.interrupt(made, TAKEN_BACK);
        self.hand.pause()?;
        let side = self.position.turn();
        if self.hand.wait_until(REACTION, |record| is_turn_signal(record, side) && record.is_still(STILLNESS))? {
            self.history.on_trial = Some(TAKEN_BACK.clause);
            self.phase = Phase::Turn(Turn::default());
        }
        Ok(())
    }
}
