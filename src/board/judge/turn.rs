//! Reading a player's gestures as a move, a change of mind, an illegal try or a fumble.

use cozy_chess::{BitBoard, Square};

use super::position::{Kind, Ply};
use super::probe::Agreement;
use super::signals::turn_lights;
use super::{ANIMATION, Disturbance, Fault, HOME, Judge, Label, Made, Phase, REACTION, STILLNESS};
use crate::board::device::EventKind;
use crate::finding::Stop;
use crate::scenario::board::{Colour, Picture};
use crate::spec::openchess;

// What is at stake once the gestures have left the manual's own sequence. These only warn.
pub const FUMBLE: Disturbance = Disturbance::new(openchess::MOVE_RECOVER, "a fumble");
const VICTIM_FIRST: Disturbance = Disturbance::new(openchess::MOVE_VICTIM_FIRST, "the victim was lifted first");
const VICTIM_EARLY: Disturbance =
    Disturbance::new(openchess::MOVE_VICTIM_FIRST, "the pawn taken en passant was lifted early");
const TWO_HANDED: Disturbance = Disturbance::new(openchess::MOVE_TWO_HANDED, "castling with both hands");
const CANCELLED: Disturbance = Disturbance::new(openchess::MOVE_CANCEL, "a piece was put back");
const CALLED_OFF: Disturbance = Disturbance::new(openchess::MOVE_CANCEL, "a capture was called off");

pub const NOT_TAKEN: &str = "not taken";

/// A turn in progress.
#[derive(Debug, Clone, Copy, Default)]
pub struct Turn {
    /// The only move that may be made: the engine's.
    pub dictated: Option<Ply>,
    /// Where the piece in the hand came from.
    pub held: Option<Square>,
    /// The gestures have left the manual's own sequence, and only this asks more of the board.
    excuse: Option<Disturbance>,
}

impl Turn {
    pub fn dictating(ply: Ply) -> Self {
        Self { dictated: Some(ply), ..Self::default() }
    }

    pub fn holding(self, held: Option<Square>) -> Self {
        Self { held, ..self }
    }

    pub fn fumbled(self) -> Self {
        Self { held: None, excuse: Some(FUMBLE), ..self }
    }
}

impl Judge {
    /// The squares whose sensors disagree with the position.
    pub(super) fn amiss(&self) -> BitBoard {
        self.hand.sensed() ^ self.position.occupied()
    }

    pub(super) fn go_on_with(&mut self, turn: Turn) {
        turn.excuse.into_iter().for_each(|disturbance| self.journal.disturb(disturbance));
        self.phase = Phase::Turn(turn);
    }

    pub(super) fn on_lift(&mut self, square: Square, mut turn: Turn) -> Result<(), Stop> {
        self.history.touched = true;
        let others = self.amiss() - square.bitboard();
        let (own, stray) = (self.position.own().has(square), !self.position.occupied().has(square));
        let takes = |from: Square, victims: BitBoard| {
            self.position.plies_from(from).find(|ply| match ply.kind {
                Kind::EnPassant { victim } => victim.bitboard() == victims,
                _ => ply.kind == Kind::Capture && ply.to.bitboard() == victims,
            })
        };
        if others.is_empty() {
            self.wrong_hints.clear();
        }
        match turn.held {
            _ if stray && self.amiss().is_empty() => return self.judge_order_restored(turn),
            _ if stray => {}
            None if own && others.is_empty() && turn.dictated.is_none() => {
                self.go_on_with(Turn { held: Some(square), ..Turn::default() });
                return self.judge_hints(square);
            }
            None if others.is_empty() && turn.dictated.is_none() => return self.judge_no_offer(square),
            None if own => {
                let victim_first = takes(square, others).map(|_| VICTIM_FIRST);
                turn.excuse = victim_first.or((!others.is_empty()).then_some(FUMBLE));
                turn.held = Some(square);
            }
            held => {
                match held.filter(|from| others == from.bitboard()).and_then(|from| takes(from, square.bitboard())) {
                    Some(ply) if ply.kind == Kind::Capture => {}
                    Some(_) => turn.excuse = Some(VICTIM_EARLY),
                    None => turn.excuse = Some(FUMBLE),
                }
            }
        }
        self.go_on_with(turn);
        self.hand.pause()
    }

    pub(super) fn on_placement(&mut self, square: Square, mut turn: Turn) -> Result<(), Stop> {
        self.history.touched = true;
        if self.amiss().is_empty() {
            return self.judge_order_restored(turn);
        }
        // The king need not be the piece that was lifted first, if its rook is in the other hand.
        let origins = turn.held.into_iter().chain([self.position.king()]);
        let mut plies = origins.filter_map(|from| self.position.between(from, square, 'q'));
        if let Some(ply) = plies.find(|&ply| self.is_made(ply, turn)) {
            return self.begin_move(turn.dictated.unwrap_or(ply), turn);
        }
        if self.hand.sensed() == HOME {
            return self.judge_reset(self.reset_label(false));
        }
        match turn.held {
            Some(from) if from == square => {
                // With no excuse so far, what is still up is the victim of a capture in the manual's order.
                let is_called_off = turn.excuse.is_none() && turn.dictated.is_none();
                turn = Turn { held: None, excuse: Some(if is_called_off { CALLED_OFF } else { FUMBLE }), ..turn };
            }
            Some(from) if self.amiss() - square.bitboard() == from.bitboard() && turn.dictated.is_none() => {
                self.go_on_with(turn);
                return self.judge_illegal_placement(from, square);
            }
            None if let Some(from) = self.moved_out_of_turn(square).filter(|_| turn.dictated.is_none()) => {
                self.go_on_with(turn.fumbled());
                return self.judge_illegal_placement(from, square);
            }
            _ => turn.excuse = Some(FUMBLE),
        }
        self.go_on_with(turn);
        self.hand.pause()
    }

    /// Where the piece on `to` came from, if it is of the side that is not to move, and nothing else is out of place.
    fn moved_out_of_turn(&self, to: Square) -> Option<Square> {
        let opposing = self.position.occupied() - self.position.own();
        opposing.iter().find(|from| self.amiss() == from.bitboard() | to.bitboard())
    }

    /// Whether the magnets are those of `ply`, with nothing else out of place.
    fn is_made(&self, ply: Ply, turn: Turn) -> bool {
        let mut others = self.amiss() - ply.to.bitboard();
        match ply.kind {
            Kind::EnPassant { victim } => others -= victim.bitboard(),
            Kind::Castling { rook_from, rook_to } if others.has(rook_from) => {
                others -= rook_from.bitboard() | rook_to.bitboard();
            }
            _ => {}
        }
        others == ply.from.bitboard() && turn.dictated.is_none_or(|only| (only.from, only.to) == (ply.from, ply.to))
    }

    pub(super) fn judge_order_restored(&mut self, turn: Turn) -> Result<(), Stop> {
        let is_cancelled = turn.held.is_some() && turn.dictated.is_none();
        let disturbance = turn.excuse.unwrap_or(if is_cancelled { CANCELLED } else { FUMBLE });
        self.journal.disturb(disturbance);
        self.phase = Phase::Turn(Turn { dictated: turn.dictated, ..Turn::default() });
        self.hand.pause()?;
        if turn.dictated.is_some() {
            self.history.on_trial = Some(disturbance.clause);
            return Ok(());
        }
        let agreement = self.confirm_turn(REACTION)?;
        if agreement.is_seen() {
            self.verdicts.held_if_alive(disturbance.clause);
        }
        if agreement != Agreement::Lost || self.notice_a_permitted_reset()? {
            return Ok(());
        }
        let (side, record) = (self.position.turn(), self.hand.record());
        let message = format!("every piece is back on its square, but {side}'s turn did not go on");
        let fault = Fault::lights(message, turn_lights(side), record.picture()).quoting(record, self.gesture.0);
        Err(fault.fatal_as(disturbance.label()))
    }

    fn judge_illegal_placement(&mut self, from: Square, to: Square) -> Result<(), Stop> {
        self.hand.pause()?;
        self.hand.wait(STILLNESS)?;
        let (record, since) = (self.hand.record(), self.gesture.0);
        // The other back rank tells nothing on a board that has shown the wrong one before.
        let trusted = !self.verdicts.has_seen_broken(openchess::TURN_SIGNAL);
        let next = trusted.then(|| turn_lights(!self.position.turn()).lit());
        let passed_the_turn = record.since(since).shows(|shot| Some(shot.picture.lit()) == next)
            || record.network(since).any(|event| matches!(event.kind, EventKind::Request(_)));
        let accepted = passed_the_turn || record.since(since).shows(|shot| shot.singles_out(to, Colour::Green));
        let (objection, reason) = self.position.objection(from, to);
        let fault = || {
            Fault::lights(format!("{from}{to} was accepted, but {reason}"), self.position.hints(from), record.picture())
        };
        match self.wrong_hint(to) {
            // A board that shows no turns can be taken to accept what it offers.
            Some(offered) if accepted || !trusted => Err(fault().fatal_as(offered)),
            None if passed_the_turn => Err(fault().fatal_as(Label::new(objection.clause, "played, though not lit"))),
            None if accepted => Err(fault().fatal_as(Label::new(objection.clause, "confirmed, though not lit"))),
            Some(_) => Ok(()),
            None => {
                self.shown_by(from, objection.clause).for_each(|clause| self.verdicts.held_if_alive(clause));
                Ok(())
            }
        }
    }

    fn begin_move(&mut self, ply: Ply, turn: Turn) -> Result<(), Stop> {
        let completion = match ply.kind {
            _ if turn.dictated.is_some() => openchess::AI_CARRIED_OUT,
            _ if ply.promotion().is_some() => openchess::PROMOTION_COMPLETE,
            Kind::Quiet => openchess::MOVE_ACCEPT,
            Kind::Capture => openchess::MOVE_CAPTURE,
            Kind::EnPassant { .. } => openchess::EN_PASSANT_COMPLETE,
            Kind::Castling { .. } => openchess::CASTLING_COMPLETE,
        };
        let not_taken = match ply.kind {
            Kind::Capture if turn.dictated.is_some() => "a capture is not taken",
            Kind::EnPassant { .. } if turn.dictated.is_some() => "en passant is not taken",
            Kind::Castling { .. } if turn.dictated.is_some() => "castling is not taken",
            _ => NOT_TAKEN,
        };
        let two_handed = matches!(ply.kind, Kind::Castling { rook_from, .. } if !self.hand.sensed().has(rook_from));
        let excuse = two_handed.then_some(TWO_HANDED).or(turn.excuse);
        excuse.into_iter().for_each(|disturbance| self.journal.disturb(disturbance));
        let unlit = self.wrong_hint(ply.to).filter(|_| turn.dictated.is_none() && turn.held == Some(ply.from));
        let stake = unlit.or(excuse.map(Disturbance::label)).unwrap_or(Label::new(completion, not_taken));
        let was_interrupted = turn.dictated.is_some() && self.history.on_trial.is_some();
        let made = Made { ply, placed: self.gesture.0, stake, was_unlit: unlit.is_some(), was_interrupted };
        self.history.confirmed_early = false;
        match (turn.dictated, self.difficulty) {
            (Some(_), _) => self.judge_early_confirmation(ply),
            (None, Some(_)) => self.brief_the_engine()?,
            (None, None) => {}
        }
        self.arm_the_cut()?;
        self.phase = Phase::Completing(made);
        match ply.kind {
            // The board cannot be expected to guide a move that it has not offered.
            Kind::Castling { .. } | Kind::EnPassant { .. } if two_handed || made.was_unlit => {
                self.while_completing(made)
            }
            Kind::Castling { rook_from, rook_to } => self.judge_rook_hint(rook_from, rook_to),
            Kind::EnPassant { victim } if self.hand.sensed().has(victim) => self.judge_victim_hint(victim),
            _ if ply.promotion().is_some() && self.difficulty.is_none() => self.judge_selectors(made),
            _ => self.conclude(made),
        }
    }

    pub(super) fn while_completing(&mut self, made: Made) -> Result<(), Stop> {
        // The board may have moved on already, and then shows no sign of having felt this piece.
        self.hand.pause()?;
        if self.hand.sensed() == self.position.after(made.ply).occupied() { self.conclude(made) } else { Ok(()) }
    }

    fn judge_rook_hint(&mut self, from: Square, to: Square) -> Result<(), Stop> {
        let (since, squares) = (self.gesture.0, from.bitboard() | to.bitboard());
        let points = |shot: &super::record::Shot| squares.is_subset(shot.foreground) && shot.foreground.len() <= 4;
        let shown = self.hand.wait_until(ANIMATION / 3, |record| record.since(since).shows(points))?;
        let clip = self.hand.record().since(since);
        self.verdicts.check(openchess::CASTLING_ROOK, shown, || {
            let message = format!("the rook's way from {from} to {to} was not lit");
            let actual = clip.best_view_of(squares);
            let kind = if actual.lit().has(from) { "half of it" } else { "never" };
            Fault::lights(message, Picture::of(squares, Colour::Any), actual).kind(kind)
        });
        self.hand.pause()
    }

    fn judge_victim_hint(&mut self, victim: Square) -> Result<(), Stop> {
        let since = self.gesture.0;
        let shown = self
            .hand
            .wait_until(REACTION, |record| record.since(since).shows(|shot| shot.singles_out(victim, Colour::Red)))?;
        let clip = self.hand.record().since(since);
        self.verdicts.check(openchess::EN_PASSANT_VICTIM, shown, || {
            let message = format!("the pawn on {victim}, taken en passant, was never singled out in red");
            Fault::lights(message, Picture::of(victim, Colour::Red), clip.best_view_of(victim.bitboard()))
        });
        self.hand.pause()
    }
}
