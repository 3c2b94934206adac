//! Gestures that the judge makes of its own accord, where the lights alone do not tell it enough.

use std::time::Duration;

use cozy_chess::{BitBoard, Square};

use super::menu::menu_stands;
use super::signals::{is_turn_signal, turn_lights};
use super::{ANIMATION, Fault, HOME, Judge, Label, Phase, REACTION};
use crate::finding::Stop;
use crate::rules::Side;
use crate::scenario::board::Picture;
use crate::spec::openchess;

/// What a board makes of whose turn it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Agreement {
    /// It lights the back rank of the side to move.
    Shown,
    /// It does not, but it offers that side its moves.
    Answered,
    /// It does not, and no piece could be lifted to find out more.
    Unknown,
    Lost,
}

impl Agreement {
    pub fn is_seen(self) -> bool {
        matches!(self, Self::Shown | Self::Answered)
    }
}

impl Judge {
    /// Whether the board agrees with the reference on whose turn it is, by its lights or else by its
    /// answer to a lift.
    pub(super) fn confirm_turn(&mut self, timeout: Duration) -> Result<Agreement, Stop> {
        let side = self.position.turn();
        let shown = self.hand.wait_until(timeout, |record| is_turn_signal(record, side))?;
        let actual = self.hand.record().picture();
        let agreement = match () {
            () if shown => Agreement::Shown,
            () if menu_stands(self.hand.record()) => Agreement::Lost,
            // To put a piece back there would be the reset gesture.
            () if !self.may_probe || self.hand.sensed() == HOME => Agreement::Unknown,
            () if self.answers_a_lift()? => Agreement::Answered,
            () => Agreement::Lost,
        };
        if agreement.is_seen() {
            self.judge_turn_signal(actual);
        }
        Ok(agreement)
    }

    fn judge_turn_signal(&mut self, actual: Picture) {
        let side = self.position.turn();
        let fault = || Fault::picture(&format!("with {side} to move"), turn_lights(side), actual);
        self.verdicts.check(openchess::TURN_SIGNAL, turn_lights(side).matches(&actual), fault);
    }

    /// Whether the board answers a lift as it would with the reference's side to move. Its hints
    /// need not be right, but it must light the piece's square and one that the piece can reach.
    pub(super) fn answers_a_lift(&mut self) -> Result<bool, Stop> {
        self.answers_a_lift_among(BitBoard::EMPTY)
    }

    /// Like [`Self::answers_a_lift`], with a piece from the `preferred` squares if one of them can move.
    pub(super) fn answers_a_lift_among(&mut self, preferred: BitBoard) -> Result<bool, Stop> {
        let before = self.hand.record().picture();
        let origins = self.position.own().iter().map(|from| (from, self.position.hints(from).lit() - before.lit()));
        let reach = origins.map(|(from, hints)| (from, hints - from.bitboard())).filter(|(_, reach)| !reach.is_empty());
        let Some((from, reach)) = reach.max_by_key(|&(from, reach)| (preferred.has(from), reach.len())) else {
            return Ok(false);
        };
        self.journal.was_probed = true;
        let since = self.hand.now();
        self.hand.toggle(from)?;
        let answered = self.hand.wait_until(REACTION, |record| {
            let lit = record.picture().lit();
            lit.has(from) && !lit.is_disjoint(reach) && record.is_still(REACTION / 10)
        })?;
        self.hand.toggle(from)?;
        self.hand.pause()?;
        // Its answer must not be taken for a signal of the move before.
        self.hand.forget_since(since);
        if answered {
            self.verdicts.is_alive();
        }
        Ok(answered)
    }

    /// The board has not shown that its game began, and the first piece is up.
    pub(super) fn judge_first_answer(&mut self, from: Square, answered: bool) -> Result<(), Stop> {
        self.history.start_unconfirmed = false;
        let before = self.gesture.1;
        if answered {
            self.verdicts.held(openchess::START_WHITE);
            self.judge_turn_signal(before);
            return Ok(());
        }
        let fault = |message: String| Fault::lights(message, turn_lights(Side::White), before);
        match self.square_still_held(from)? {
            Some(square) => {
                let message = format!("the piece lifted from {square} before the reset is still held in the new game");
                Err(fault(message).fatal_as(Label::new(openchess::RESET_FRESH, "a lifted piece is still held")))
            }
            None => Err(fault("the game did not begin with White to move".into()).fatal(openchess::START_WHITE)),
        }
    }

    /// The square of the last game on which the board waits for a piece, if it does. The piece from
    /// `lifted` stays up between the tries, or they would be the reset gesture.
    fn square_still_held(&mut self, lifted: Square) -> Result<Option<Square>, Stop> {
        for square in self.lifted_for_reset - self.hand.pieces() {
            for square in [square, square, lifted] {
                self.hand.toggle(square)?;
                self.hand.pause()?;
            }
            if self.answers_a_lift()? {
                return Ok(Some(square));
            }
            self.hand.toggle(lifted)?;
        }
        Ok(None)
    }

    /// After the last step: asks for the sign of life that some verdicts still wait for.
    pub fn finish(&mut self) -> Result<(), Stop> {
        self.await_reply()?;
        if let Phase::Mismatched(resumption) = self.phase {
            self.put_in_order(self.position.occupied())?;
            self.judge_resumption(resumption)?;
        }
        let in_order = self.amiss().is_empty();
        if self.history.start_unconfirmed && in_order && matches!(self.phase, Phase::Turn(_)) {
            self.begin_gesture();
            let answered = self.answers_a_lift()?;
            if !answered {
                self.hand.toggle(Square::E2)?;
            }
            return self.judge_first_answer(Square::E2, answered);
        }
        if !self.verdicts.awaits_a_sign_of_life() {
            return Ok(());
        }
        let since = self.hand.now();
        let answered = match self.phase {
            Phase::Turn(turn) if turn.dictated.is_none() && in_order => self.answers_a_lift()?,
            Phase::Turn(_) => {
                let before = self.hand.record().picture().lit();
                self.hand.arrange(self.position.occupied())?;
                self.hand.wait_until(REACTION, |record| {
                    record.since(since).shows(|shot| !shot.is_dark() && shot.picture.lit() != before)
                })?
            }
            Phase::Over { .. } | Phase::SetUp => {
                let before = self.hand.record().picture();
                self.hand.arrange(HOME)?;
                self.hand.wait_until(ANIMATION, |record| {
                    record.picture() != before && (menu_stands(record) || is_turn_signal(record, Side::White))
                })?
            }
            Phase::Menu => {
                let menu = self.hand.record().picture();
                self.hand.arrange((HOME - Square::E2.bitboard()) | self.human_square.bitboard())?;
                self.hand.wait_until(REACTION, |record| record.picture() != menu && !record.shot().is_dark())?
            }
            _ => false,
        };
        if answered {
            self.verdicts.is_alive();
        }
        Ok(())
    }
}
