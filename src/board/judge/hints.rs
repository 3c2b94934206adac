//! What a lifted piece lights, against what the reference allows it.

use std::time::Duration;

use cozy_chess::{BitBoard, Square};

use super::position::Kind;
use super::record::Shot;
use super::{Fault, Judge, REACTION, STILLNESS};
use crate::finding::Stop;
use crate::scenario::board::{Colour, Picture};
use crate::spec::{ClauseId, openchess};

/// Long enough for a board to offer a move that it should not.
const TEMPTATION: Duration = Duration::from_millis(500);

impl Judge {
    /// Gives the legal destinations that stayed dark.
    pub(super) fn judge_hints(&mut self, from: Square) -> Result<BitBoard, Stop> {
        let expected = self.position.hints(from);
        if expected.lit() == from.bitboard() {
            self.judge_immobile(from)?;
            return Ok(BitBoard::EMPTY);
        }
        // A rook alone on White's back rank lights just what the breathing did, so no change shows.
        let looks_unchanged = expected.matches(&self.gesture.1);
        if looks_unchanged {
            self.hand.pause()?;
        }
        let actual = self.await_picture(REACTION, |picture| expected.matches(picture))?;
        if (actual == self.gesture.1 && !looks_unchanged) || actual.lit().is_empty() {
            let clause = self.blame_for_squares(from, openchess::HINT_COMPLETE);
            self.verdicts.breach(clause, Fault::lights(format!("lifting {from} showed no hints"), expected, actual));
            return Ok(expected.lit());
        }
        let wrong = expected.differences(&actual);
        let fault = |square: Square| {
            let (is, should_be) = (actual.name_at(square), expected.name_at(square));
            Fault::lights(format!("with {from} lifted, {square} is {is}, not {should_be}"), expected, actual)
        };
        self.verdicts.check(openchess::HINT_ORIGIN, !wrong.has(from), || fault(from));
        for ply in self.position.plies_from(from) {
            let (offer, colour) = match ply.kind {
                Kind::Quiet => (openchess::HINT_COMPLETE, openchess::HINT_QUIET),
                Kind::Capture => (openchess::HINT_COMPLETE, openchess::HINT_CAPTURE),
                Kind::EnPassant { .. } => (openchess::EN_PASSANT_OFFERED, openchess::EN_PASSANT_PINK),
                Kind::Castling { .. } => (openchess::CASTLING_OFFERED, openchess::HINT_QUIET),
            };
            let lit = actual.lit().has(ply.to);
            self.verdicts.check(self.blame_for_squares(from, offer), lit, || fault(ply.to));
            if lit {
                self.verdicts.check(colour, !wrong.has(ply.to), || fault(ply.to));
            }
        }
        self.judge_surplus(from, expected, actual, actual.lit());
        Ok(expected.lit() - actual.lit())
    }

    /// Where the board must remember something to offer the right squares, its memory is at stake,
    /// unless it has got them wrong before.
    pub(super) fn blame_for_squares(&self, from: Square, clause: ClauseId) -> ClauseId {
        match clause {
            _ if self.verdicts.has_seen_broken(clause) => clause,
            openchess::CASTLING_OFFERED | openchess::CASTLING_RIGHTS if self.history.ever_resumed => {
                openchess::SAVE_CASTLING
            }
            openchess::EN_PASSANT_OFFERED | openchess::EN_PASSANT_WINDOW if self.history.resumed => {
                openchess::SAVE_EN_PASSANT
            }
            openchess::HINT_COMPLETE | openchess::LEGAL_MOVEMENT
                if self.position.is_promoted(from)
                    && (!self.history.resumed || self.verdicts.has_seen_broken(openchess::PROMOTION_PIECE)) =>
            {
                openchess::PROMOTION_PIECE
            }
            _ if self.history.resumed => openchess::SAVE_POSITION,
            _ => clause,
        }
    }

    /// Blames each of `lit` that is no legal destination on the rule that forbids it.
    fn judge_surplus(&mut self, from: Square, expected: Picture, actual: Picture, lit: BitBoard) {
        for square in lit - expected.lit() {
            let (clause, reason) = self.position.objection(from, square);
            let fault = Fault::lights(format!("with {from} lifted, {square} is lit, but {reason}"), expected, actual);
            self.verdicts.breach(self.blame_for_squares(from, clause), fault);
        }
    }

    fn judge_immobile(&mut self, square: Square) -> Result<(), Stop> {
        let since = self.gesture.0;
        let stands_out = |shot: &Shot| shot.foreground.has(square);
        self.hand.wait_until(REACTION, |record| record.since(since).shows(stands_out))?;
        self.hand.wait_until(2 * REACTION, |record| {
            let shown = stands_out(&record.shot());
            record.has_been(STILLNESS, |shot| stands_out(shot) == shown)
        })?;
        let (record, expected) = (self.hand.record(), Picture::of(square, Colour::Any));
        let (last, clip) = (record.shot(), record.since(since));
        if !last.foreground.is_subset(square.bitboard()) {
            self.judge_surplus(square, expected, last.picture, last.foreground);
            return Ok(());
        }
        let blinks = clip.flashes(stands_out);
        self.verdicts.check(openchess::HINT_IMMOBILE, blinks == 2, || {
            Fault::count(&format!("{square}, whose piece has no legal move, blinked"), 2, blinks)
                .showing(expected, clip.best_view_of(square.bitboard()))
        });
        Ok(())
    }

    /// A piece is up that may not move at all. `clause` says so.
    pub(super) fn judge_no_offer(&mut self, square: Square, clause: ClauseId) -> Result<(), Stop> {
        self.hand.pause()?;
        self.hand.wait(TEMPTATION)?;
        let (record, occupied) = (self.hand.record(), self.position.occupied());
        let offers = |shot: &Shot| shot.picture.lit().has(square) && !shot.foreground.is_subset(occupied);
        self.verdicts.check(clause, !record.has_been(TEMPTATION, offers), || {
            let message = format!("the piece from {square} may not move, but destinations are lit");
            Fault::lights(message, Picture::default(), record.picture())
        });
        Ok(())
    }

    /// Whether the board answers a lift as it would with the reference's side to move. This tells a
    /// board that has lost the game from one that only fails to show whose turn it is.
    pub(super) fn answers_a_lift(&mut self) -> Result<bool, Stop> {
        let Some(ply) = self.position.plies().max_by_key(|ply| self.position.hints(ply.from).lit().len()) else {
            return Ok(false);
        };
        let (hints, before) = (self.position.hints(ply.from).lit(), self.hand.record().picture().lit());
        self.hand.toggle(ply.from)?;
        let answered = self.hand.wait_until(REACTION, |record| record.picture().lit() == hints)?;
        self.hand.toggle(ply.from)?;
        self.hand.pause()?;
        Ok(answered && before != hints)
    }
}
