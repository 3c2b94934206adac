//! Boots that find a half-made move, pieces that were moved, or a finished game.

use cozy_chess::{BitBoard, Square};

use super::boot::BOOT;
use super::engine::{best_move, has_asked};
use super::menu::menu_stands;
use super::position::{Kind, Ply, Position};
use super::power::Saved;
use super::signals::{is_turn_signal, turn_lights};
use super::{ANIMATION, Disturbance, Fault, HOME, Judge, Moment, Phase, REACTION, Record, STILLNESS, Turn};
use crate::finding::Stop;
use crate::rules::Side;
use crate::scenario::board::Picture;
use crate::spec::openchess;

pub const MISMATCH_IS_OPEN: &str = "the manual does not say what a board makes of moves while a piece is out of place";

const MID_MOVE: Disturbance = Disturbance::new(openchess::SAVE_MID_MOVE, "a power cut in the middle of a move");
const MISMATCH: Disturbance = Disturbance::new(openchess::SAVE_MOVED_PIECES, "a boot with a piece out of place");

/// A boot after which more than one game would be right.
#[derive(Debug, Clone, Copy)]
pub struct Resumption {
    pub saved: Saved,
    booted: Moment,
    /// The move that the board may take as made.
    open_move: Option<Ply>,
    /// The engine's move, if it is the engine's turn.
    reply: Option<Ply>,
    cause: Disturbance,
}

impl Judge {
    pub(super) fn resume_in_doubt(&mut self, saved: Saved, booted: Moment) -> Result<(), Stop> {
        let (open_move, reply) = match saved {
            Saved::MidMove(ply) => (Some(ply), Some(ply).filter(|_| self.is_engines_turn(&self.position))),
            Saved::Game(turn) => (self.move_on_the_board(), turn.dictated),
            Saved::Nothing | Saved::Finished | Saved::Unknown => (None, None),
        };
        if let Some(ply) = reply {
            self.script.foreseen = Some(ply.mv);
            self.brief_the_engine()?;
        }
        let cause = if self.amiss().is_empty() { MID_MOVE } else { MISMATCH };
        self.journal.disturb(cause);
        let shows_a_turn = |record: &Record| Side::ALL.iter().any(|&side| is_turn_signal(record, side));
        self.hand.wait_until(BOOT, |record| {
            has_asked(record, booted) || (shows_a_turn(record) && record.is_still(STILLNESS))
        })?;
        let resumption = Resumption { saved, booted, open_move, reply, cause };
        self.phase = Phase::Mismatched(resumption);
        // A board may not scan until the engine has replied. Whether it sees these pieces must not be left to chance.
        if self.amiss().is_empty() { self.judge_resumption(resumption) } else { self.hand.pause() }
    }

    fn is_engines_turn(&self, position: &Position) -> bool {
        self.is_against_ai() && position.turn() == Side::Black
    }

    /// The quiet move that the pieces show as made.
    fn move_on_the_board(&self) -> Option<Ply> {
        let mut plies = (self.amiss() & self.position.own()).iter().flat_map(|from| self.position.plies_from(from));
        plies.find(|ply| ply.kind == Kind::Quiet && self.amiss() == ply.from.bitboard() | ply.to.bitboard())
    }

    pub(super) fn while_mismatched(&mut self, resumption: Resumption) -> Result<(), Stop> {
        if self.hand.sensed() == HOME {
            return self.judge_reset(self.reset_label(true));
        }
        self.hand.pause()?;
        if self.amiss().is_empty() { self.judge_resumption(resumption) } else { Ok(()) }
    }

    /// Brings pieces to exactly these squares, the mover's first, and judges nothing on the way.
    pub(super) fn put_in_order(&mut self, wanted: BitBoard) -> Result<(), Stop> {
        let (surplus, gaps) = (self.hand.pieces() - wanted, wanted - self.hand.pieces());
        for square in surplus.iter().chain(gaps & self.position.own()).chain(gaps - self.position.own()) {
            self.hand.toggle(square)?;
            self.hand.pause()?;
        }
        Ok(())
    }

    /// The pieces stand as before the open move. The board may be there, or after it.
    pub(super) fn judge_resumption(&mut self, resumption: Resumption) -> Result<(), Stop> {
        let Resumption { booted, open_move, reply, cause, .. } = resumption;
        let (before, actual) = (self.position.clone(), self.hand.record().picture());
        if self.has_resumed(booted)? {
            self.note_resumed();
            match reply {
                Some(ply) => self.expect_the_same_reply(ply, booted, cause),
                None => self.verdicts.held(cause.clause),
            }
            return Ok(());
        }
        // A board that finds other pieces than it has saved may ask for a new game.
        if cause == MISMATCH && actual.lit() == HOME - self.hand.sensed() {
            self.verdicts.not_checked(cause.clause, "the board drops a game whose pieces were moved");
            self.phase =
                Phase::Open("the board dropped a game whose pieces were moved, which the manual leaves open".into());
            return Ok(());
        }
        if let Some(ply) = open_move {
            let after = before.after(ply);
            self.put_in_order(after.occupied())?;
            let is_last = after.ending().is_some();
            self.position = after;
            let has_resumed = is_last || self.has_resumed(booted)?;
            self.position = before.clone();
            if has_resumed {
                if !is_last {
                    self.verdicts.held(cause.clause);
                }
                self.phase = Phase::Open(format!("the board resumed after {}, which the manual leaves open", ply.mv));
                return Ok(());
            }
            self.put_in_order(before.occupied())?;
        }
        let message = format!("after {}, the game did not go on, though the pieces match it again", cause.what);
        Err(Fault::lights(message, turn_lights(before.turn()), actual)
            .quoting(self.hand.record(), booted)
            .fatal_as(cause.label()))
    }

    /// Whether the board is at the judge's position, with the pieces standing so.
    fn has_resumed(&mut self, booted: Moment) -> Result<bool, Stop> {
        if self.is_engines_turn(&self.position) {
            let was_answered = self.hand.wait_until(ANIMATION / 3, |record| best_move(record, booted).is_some())?;
            // It may have found the reply made already.
            let has_moved_on = self.hand.wait_until(REACTION, |record| is_turn_signal(record, Side::White))?;
            return Ok(was_answered && !has_moved_on);
        }
        self.hand.wait_until(ANIMATION / 3, |record| record.is_still(STILLNESS))?;
        self.answers_a_lift()
    }

    /// The lights of that reply are not judged: the board may have seen its piece in the air.
    fn expect_the_same_reply(&mut self, ply: Ply, booted: Moment, cause: Disturbance) {
        (self.script.asked, self.script.shown) = (booted, booted);
        self.history.on_trial = Some(cause.clause);
        self.journal.course.dictated = Some(ply.mv);
        self.phase = match best_move(self.hand.record(), booted) {
            Some(reply) if reply == ply.mv.as_str() => Phase::Turn(Turn::dictating(ply)),
            _ => Phase::Open("the board did not get the engine's move that the scenario plays".into()),
        };
    }

    /// A game is saved, and the pieces have gone home while the power was off.
    pub(super) fn judge_boot_at_home(&mut self, booted: Moment) -> Result<(), Stop> {
        let opened = self.hand.wait_until(BOOT, menu_stands)? && self.await_menu(STILLNESS)?;
        // A board that saves nothing opens its menu too.
        let is_known_to_save = self.history.ever_resumed;
        self.end_the_game();
        if !opened {
            let (message, record) = (
                "all 32 pieces stood on their starting squares at power-on, but the old game resumed",
                self.hand.record(),
            );
            let fault = Fault::lights(message, self.menu_lights(), record.picture()).quoting(record, booted);
            return Err(fault.fatal(openchess::RESET_AT_BOOT));
        }
        if is_known_to_save {
            self.verdicts.held(openchess::RESET_AT_BOOT);
        }
        Ok(())
    }

    /// The board may show the end again, or ask for a new game. Only the old one may not go on.
    pub(super) fn judge_boot_after_the_end(&mut self) -> Result<(), Stop> {
        if self.hand.wait_until(BOOT, menu_stands)? {
            self.await_menu(STILLNESS)?;
            self.end_the_game();
            return Ok(());
        }
        self.phase = Phase::Over { celebrating: false };
        if !self.amiss().is_empty() {
            return Ok(());
        }
        let last_moved = self.history.previous.as_ref().map(|(_, ply)| ply.to);
        let most_mobile = self.position.own().iter().max_by_key(|&from| self.position.hints(from).lit().len());
        for square in last_moved.into_iter().chain(most_mobile) {
            if let Some(offer) = self.offer_for(square)? {
                let message = format!("the game was over before the power cut, but lifting {square} now offers moves");
                return Err(Fault::lights(message, Picture::default(), offer).fatal(openchess::END_STAYS_OVER));
            }
        }
        self.verdicts.held_if_alive(openchess::END_STAYS_OVER);
        Ok(())
    }

    /// The steady picture of destinations that a lift brings, if any. The set-up guidance is none.
    fn offer_for(&mut self, square: Square) -> Result<Option<Picture>, Stop> {
        let (before, pieces) = (self.hand.record().picture().lit(), self.hand.pieces());
        self.hand.toggle(square)?;
        self.hand.pause()?;
        self.hand.wait(STILLNESS)?;
        let (picture, is_steady) = (self.hand.record().picture(), self.hand.record().is_still(STILLNESS / 2));
        self.hand.toggle(square)?;
        self.hand.pause()?;
        let offers = is_steady && picture.lit().has(square) && !(picture.lit() - before - pieces).is_empty();
        Ok(offers.then_some(picture))
    }
}
