//! A hand that keeps its own time. The lights that it cuts short are not judged, only what comes of it.

use std::time::Duration;

use cozy_chess::{BitBoard, Square};

use super::position::Ply;
use super::signals::{is_turn_signal, turn_lights};
use super::turn::NOT_TAKEN;
use super::{ANIMATION, Disturbance, Fault, HOME, Judge, Label, Made, Phase, STILLNESS, senseless};
use crate::finding::Stop;
use crate::rules::Side;
use crate::scenario::board::Picture;
use crate::spec::openchess;

const AFTER_A_MOVE: Disturbance =
    Disturbance::new(openchess::MOVE_HURRIED, "a move made during the lights of the last");
const AT_THE_START: Disturbance = Disturbance::new(openchess::MOVE_HURRIED, "a move made during the opening fireworks");

/// The manual gives no rate of scans, so a shorter lift may rightly be taken for a bounce.
const SURE_LIFT: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub struct Haste {
    /// The time between two gestures of a move. With `None` the hand waits for the board.
    pace: Option<Duration>,
    /// Set while the board has yet to show that it has kept up.
    behind: Option<Disturbance>,
    /// A move was begun while it was behind.
    was_pressed: bool,
    /// Where pieces have landed since it last showed that.
    landed: BitBoard,
}

impl Judge {
    pub fn set_pace(&mut self, pace: Option<Duration>) {
        self.haste.pace = pace;
    }

    /// Lets time pass with nothing judged.
    pub fn delay(&mut self, time: Duration) -> Result<(), Stop> {
        self.hand.wait(time)
    }

    /// The last piece for a game is down. Says whether the hand goes on at once.
    pub(super) fn starts_in_haste(&mut self) -> bool {
        if self.haste.pace.is_some() {
            self.fall_behind(AT_THE_START);
        }
        self.haste.pace.is_some()
    }

    fn fall_behind(&mut self, disturbance: Disturbance) {
        self.journal.disturb(*self.haste.behind.get_or_insert(disturbance));
        self.journal.settle();
    }

    /// Makes a move at the hand's own pace, if it has one. A promotion and a last move always wait
    /// for the board. Says whether the move was made.
    pub(super) fn plays_in_haste(&mut self, ply: Ply) -> Result<bool, Stop> {
        let is_plain = || ply.promotion().is_none() && self.position.after(ply).ending().is_none();
        let Some(pace) = self.haste.pace.filter(|_| is_plain()) else { return self.catch_up().map(|()| false) };
        let asks_the_engine = self.is_against_ai() && self.position.turn() == Side::White;
        if asks_the_engine {
            self.brief_the_engine()?;
        }
        self.history.touched = true;
        self.haste.was_pressed |= self.haste.behind.is_some();
        self.haste.landed |= ply.to.bitboard();
        let placed = self.hand.now();
        for square in ply.gestures() {
            self.hand.wait(pace)?;
            self.make_gesture(|hand| hand.toggle(square))?;
        }
        self.advance(ply);
        self.fall_behind(AFTER_A_MOVE);
        if asks_the_engine {
            let (disturbance, was_pressed) = self.end_haste();
            let stake = if was_pressed { disturbance.label() } else { Label::new(openchess::MOVE_ACCEPT, NOT_TAKEN) };
            self.await_request(Made { ply, placed, stake, was_unlit: false, was_interrupted: true })?;
            self.judge_engine(placed)?;
        }
        Ok(true)
    }

    fn end_haste(&mut self) -> (Disturbance, bool) {
        let haste = std::mem::take(&mut self.haste);
        self.haste.pace = haste.pace;
        (haste.behind.unwrap_or(AFTER_A_MOVE), haste.was_pressed)
    }

    /// Waits for a board that the hand has not waited for, and judges whether it has the game right.
    pub fn catch_up(&mut self) -> Result<(), Stop> {
        if self.haste.behind.is_none() {
            return Ok(());
        }
        let (landed, side, since) = (self.haste.landed, self.position.turn(), self.gesture.0);
        let (disturbance, was_pressed) = self.end_haste();
        self.hand.pause()?;
        self.hand.wait_until(ANIMATION, |record| is_turn_signal(record, side) && record.is_still(STILLNESS))?;
        // To put a piece back there would be the reset gesture.
        if self.hand.sensed() == HOME {
            return Ok(());
        }
        // Two moves that were both missed leave the right side to move, so a piece that has moved is asked.
        let actual = self.hand.record().picture();
        if !self.answers_a_lift_among(landed)? {
            let message = format!("after {}, the board has lost its place in the game", disturbance.what);
            let fault = Fault::lights(message, turn_lights(side), actual).quoting(self.hand.record(), since);
            return Err(fault.fatal_as(disturbance.label()));
        }
        if was_pressed {
            self.verdicts.held(disturbance.clause);
        }
        Ok(())
    }

    /// Lifts a piece, and puts it back after `time`, whatever the board does meanwhile.
    pub fn lift_for(&mut self, square: Square, time: Duration) -> Result<(), Stop> {
        if !self.hand.pieces().has(square) {
            return Err(senseless(format!("there is no piece on {square} to lift")));
        }
        if let Phase::Open(reason) = &self.phase {
            return Err(Stop::Ended(reason.clone()));
        }
        self.notice_a_reply()?;
        self.make_gesture(|hand| hand.toggle(square))?;
        self.hand.wait(time)?;
        self.hand.toggle(square)?;
        self.history.touched = true;
        match self.phase {
            Phase::Over { celebrating: true } => self.judge_short_lift(square, time),
            Phase::Turn(turn) if self.amiss().is_empty() => {
                self.judge_order_restored(turn.holding(Some(square).filter(|&at| self.position.own().has(at))))?;
                self.note_gesture();
                Ok(())
            }
            Phase::Thinking(_) => self.while_thinking().map(|()| self.note_gesture()),
            Phase::Off(_) | Phase::Menu | Phase::Over { .. } => self.hand.pause(),
            _ => Err(Stop::Ended("the manual does not say what a board makes of a short lift here".into())),
        }
    }

    fn judge_short_lift(&mut self, square: Square, time: Duration) -> Result<(), Stop> {
        if self.fireworks_stop()? {
            self.phase = Phase::Over { celebrating: false };
            self.verdicts.held_if_alive(openchess::END_LIFT);
            return Ok(());
        }
        if time < SURE_LIFT {
            return Ok(());
        }
        // Fireworks that no lift stops are another fault.
        let actual = self.hand.record().since(self.gesture.0).best_view_of(BitBoard::FULL);
        self.lift(square).and_then(|()| self.place(square))?;
        if !self.verdicts.has_seen_broken(openchess::END_LIFT) {
            let message =
                format!("the fireworks went on after {square} was lifted for {}", humantime::format_duration(time));
            self.verdicts.breach(
                openchess::END_LIFT,
                Fault::lights(message, Picture::default(), actual).kind("a short lift is missed"),
            );
        }
        Ok(())
    }
}
