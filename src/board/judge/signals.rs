//! What follows a completed move: its confirmation, a check, its line, and the next side's turn.

use std::time::Duration;

use cozy_chess::Square;

use super::position::{Kind, Ply, back_rank};
use super::probe::Agreement;
use super::{
    ANIMATION, Change, Fault, Judge, Label, Made, Moment, Phase, Record, STILLNESS, Turn, ending, engine, mentions,
};
use crate::board::device::Ability;
use crate::finding::Stop;
use crate::rules::Side;
use crate::scenario::board::{Colour, Picture};
use crate::spec::{Field, openchess};

/// A move, with a capture, a promotion and a check to tell of, needs no more lines than this.
const LINES_A_MOVE: usize = 8;

fn turn_colour(side: Side) -> Colour {
    if side == Side::White { Colour::White } else { Colour::Red }
}

pub fn turn_lights(side: Side) -> Picture {
    Picture::of(back_rank(side), turn_colour(side))
}

/// Whether that side's back rank alone is lit, in whatever colour.
pub fn is_turn_signal(record: &Record, side: Side) -> bool {
    record.picture().lit() == back_rank(side).bitboard()
}

fn flashes(record: &Record, since: Moment, square: Square, colour: Colour) -> usize {
    record.since(since).flashes(|shot| shot.singles_out(square, colour))
}

impl Judge {
    /// Makes the move in the judge's own game.
    pub(super) fn advance(&mut self, ply: Ply) {
        let next = self.position.after(ply);
        self.history.previous = Some((std::mem::replace(&mut self.position, next), ply));
        self.changes.push(Change::Played(ply.mv));
        self.journal.add_move(Some(ply.mv));
        (self.history.moved, self.history.resumed) = (true, false);
        self.history.resumed_mid_count &= self.position.is_mid_count();
        self.phase = Phase::Turn(Turn::default());
    }

    /// The move is complete on the board.
    pub(super) fn conclude(&mut self, made: Made) -> Result<(), Stop> {
        let notation = self.position.rules().notation(made.ply.mv);
        self.advance(made.ply);
        if let Some(ending) = self.position.ending() {
            return self.judge_ending(made, ending, &notation);
        }
        if self.difficulty.is_some() && self.position.turn() == Side::Black {
            self.await_request(made)?;
            if self.leaves_the_engine_thinking(made) {
                return Ok(());
            }
            let turn = self.judge_engine(made.placed);
            self.judge_signals(made, &notation);
            return turn;
        }
        if self.await_next_turn(made)? {
            self.judge_signals(made, &notation);
            self.await_the_cut()?;
        }
        Ok(())
    }

    /// Says whether the game goes on.
    fn await_next_turn(&mut self, made: Made) -> Result<bool, Stop> {
        let (side, since) = (self.position.turn(), made.placed);
        // Such a board shows the next turn already, and has yet to feel the piece land.
        if self.history.confirmed_early {
            self.hand.pause()?;
        }
        let is_over = |record: &Record| ending::result_line(record, since).is_some();
        // A board that shows no turns is done when it has gone dark.
        let shows_turns = !self.verdicts.has_seen_broken(openchess::TURN_SIGNAL);
        let is_done = |record: &Record| !shows_turns && record.shot().is_dark() && record.is_still(STILLNESS);
        self.hand.wait_until(ANIMATION, |record| is_turn_signal(record, side) || is_over(record) || is_done(record))?;
        let record = self.hand.record();
        if is_over(record) || (self.position.is_dead() && record.since(since).has_fireworks()) {
            self.judge_unforeseen_ending(since)?;
            return Ok(false);
        }
        // Signals may be drawn over the back rank, which then shows between their flashes.
        if is_turn_signal(record, side) && self.flash_counts(made) != self.flashes_due() {
            self.hand.wait_until(ANIMATION, |record| record.is_still(STILLNESS))?;
        }
        if self.notice_a_permitted_reset()? {
            return Ok(false);
        }
        let (actual, stayed) = (self.hand.record().picture(), is_turn_signal(self.hand.record(), !side));
        let agreement = self.confirm_turn(Duration::ZERO)?;
        // An answer to a lift does not tell a move that was taken from one that was passed over.
        if agreement == Agreement::Lost || (made.was_unlit && agreement != Agreement::Shown) {
            // Hints that were withdrawn with no confirmation are a move that was not taken.
            let confirmed = self.hand.record().since(since).flashes(|shot| shot.foreground.has(made.ply.to)) > 1;
            let stays = Label::new(openchess::TURN_SWITCH, "the same side moves again");
            let message = format!("{} was made, but the turn did not pass to {side}", made.ply.mv);
            let fault = Fault::lights(message, turn_lights(side), actual).quoting(self.hand.record(), since);
            return Err(fault.fatal_as(if stayed && confirmed && !made.was_unlit { stays } else { made.stake }));
        }
        if agreement.is_seen() {
            self.note_taken(made);
            self.verdicts.held(openchess::END_ONLY);
            if agreement == Agreement::Shown || self.has_kept_the_turn_order() {
                self.verdicts.held(openchess::TURN_SWITCH);
            }
            if self.position.is_repeated() {
                self.verdicts.held(openchess::END_REPETITION);
            }
        }
        Ok(true)
    }

    fn has_kept_the_turn_order(&self) -> bool {
        self.verdicts.has_seen_held(openchess::TURN_ORDER) && !self.verdicts.has_seen_broken(openchess::TURN_ORDER)
    }

    /// The board has shown that it took the move.
    pub(super) fn note_taken(&mut self, made: Made) {
        self.verdicts.is_alive();
        if !made.was_unlit {
            self.verdicts.held(made.stake.clause);
        }
        self.history.on_trial.take().into_iter().for_each(|clause| self.verdicts.held(clause));
        if self.journal.disturbance == Some(ending::EARLIER_GAME) {
            self.verdicts.held(openchess::RESET_FRESH);
        }
    }

    /// A board that has confirmed the engine's capture too soon has given its other signals too.
    pub(super) fn signalled_since(&self, made: Made) -> Moment {
        if self.history.confirmed_early { self.script.shown } else { made.placed }
    }

    /// Of green on the destination, and of red on the king that is to move.
    fn flashes_due(&self) -> (usize, usize) {
        (2, if self.position.rules().in_check() { 3 } else { 0 })
    }

    fn flash_counts(&self, made: Made) -> (usize, usize) {
        let record = self.hand.record();
        // Until the last gesture, the king's square may have been a promotion selector.
        let red = flashes(record, self.gesture.0, self.position.king(), Colour::Red);
        let early_red = || flashes(record, self.signalled_since(made), self.position.king(), Colour::Red);
        let in_check = self.flashes_due().1 > 0;
        (
            flashes(record, self.signalled_since(made), made.ply.to, Colour::Green),
            if in_check && red != 3 { early_red() } else { red },
        )
    }

    fn judge_signals(&mut self, made: Made, notation: &str) {
        if made.was_interrupted {
            return;
        }
        self.judge_confirmation(made, false);
        let (king, due, seen) = (self.position.king(), self.flashes_due().1, self.flash_counts(made).1);
        if due > 0 || seen > 0 {
            self.verdicts.compared(Field::Check);
            let clip = self.hand.record().since(made.placed);
            self.verdicts.check(openchess::CHECK_BLINK, seen == due, || {
                let expected = if due > 0 { Picture::of(king, Colour::Red) } else { Picture::default() };
                Fault::count(&format!("the king on {king} blinked red"), due, seen)
                    .showing(expected, clip.best_view_of(king.bitboard()))
            });
        }
        if due > 0 {
            let tells = |line: &str| mentions(line, "check") || line.contains('+');
            self.judge_line(openchess::SERIAL_CHECK, self.signalled_since(made), "the check", tells);
        }
        self.judge_move_lines(made, notation);
    }

    /// Fireworks after a `last` move may well add green of their own.
    pub(super) fn judge_confirmation(&mut self, made: Made, last: bool) {
        let (record, to) = (self.hand.record(), made.ply.to);
        let since = self.signalled_since(made);
        let seen = flashes(record, since, to, Colour::Green);
        // The manual does not count the flashes for the engine's move.
        let uncounted = self.difficulty.is_some() && self.position.turn() == Side::White;
        self.verdicts.check(
            openchess::MOVE_CONFIRM,
            seen == 2 || (seen > 2 && last) || (seen > 0 && uncounted),
            || {
                let mut views = record.since(since).shots().filter(|shot| shot.singles_out(to, Colour::Any));
                let actual =
                    views.next().map_or_else(|| record.since(since).best_view_of(to.bitboard()), |shot| shot.picture);
                Fault::count(&format!("{to} flashed green"), 2, seen).showing(Picture::of(to, Colour::Green), actual)
            },
        );
    }

    pub(super) fn judge_move_lines(&mut self, made: Made, notation: &str) {
        if !self.hand.can(Ability::Serial) {
            return;
        }
        // The engine's move may be printed as soon as it is known.
        let by_engine = self.difficulty.is_some() && self.position.turn() == Side::White;
        let since = if by_engine { self.script.asked } else { made.placed };
        let (to, written) = (made.ply.to.to_string(), notation.trim_end_matches(['+', '#']));
        let names_it = |line: &str| line.contains(&to) || line.contains(written);
        self.judge_line(openchess::SERIAL_MOVE, since, &format!("the move {notation}"), names_it);
        // A rook that is in the air already needs no hint.
        if let Kind::Castling { rook_from, .. } = made.ply.kind
            && made.stake.clause != openchess::MOVE_TWO_HANDED
        {
            let hints = |line: &str| {
                mentions(line, "rook") || mentions(line, "castl") || mentions(line, &rook_from.to_string())
            };
            self.judge_line(openchess::SERIAL_CASTLING, since, "a hint to move the rook", hints);
        }
        let record = self.hand.record();
        if engine::went_smoothly(record, made.placed) {
            let lines = record.lines(made.placed).count();
            self.judge_quiet((lines > LINES_A_MOVE).then(|| {
                Fault::new(Field::Serial, format!("one move printed {lines} lines"), "a line for each event", lines)
                    .quoting(record, made.placed)
                    .kind("many lines for a move")
            }));
        }
    }
}
