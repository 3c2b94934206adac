//! What a lifted piece lights, against what the reference allows it.

use std::time::Duration;

use cozy_chess::{BitBoard, Square};

use super::position::{Kind, Ply, piece_name};
use super::record::Shot;
use super::{Fault, Judge, Label, REACTION, STILLNESS};
use crate::finding::Stop;
use crate::scenario::board::{Colour, Picture};
use crate::spec::{ClauseId, openchess};

/// Long enough for a board to offer a move that it should not.
const OFFER_WINDOW: Duration = Duration::from_millis(500);

const NO_HINTS: Label = Label::new(openchess::HINT_COMPLETE, "no hints");

/// The clauses by which a move is offered, and by which it has its colour.
fn clauses_of(ply: Ply) -> (ClauseId, ClauseId) {
    match ply.kind {
        Kind::Quiet => (openchess::HINT_COMPLETE, openchess::HINT_QUIET),
        Kind::Capture => (openchess::HINT_COMPLETE, openchess::HINT_CAPTURE),
        Kind::EnPassant { .. } => (openchess::EN_PASSANT_OFFERED, openchess::EN_PASSANT_PINK),
        Kind::Castling { .. } => (openchess::CASTLING_OFFERED, openchess::HINT_QUIET),
    }
}

impl Judge {
    pub(super) fn judge_hints(&mut self, from: Square) -> Result<(), Stop> {
        let expected = self.position.hints(from);
        if expected.lit() == from.bitboard() {
            return self.judge_immobile(from);
        }
        // A rook alone on White's back rank lights just what the breathing did, so no change shows.
        let looks_unchanged = expected.matches(&self.gesture.1);
        if looks_unchanged {
            self.hand.pause()?;
        }
        let actual = self.await_picture(REACTION, |picture| expected.matches(picture))?;
        let is_unanswered = (actual == self.gesture.1 && !looks_unchanged) || actual.lit().is_empty();
        if self.history.start_unconfirmed {
            self.judge_first_answer(from, !is_unanswered && actual.lit().has(from))?;
        }
        if is_unanswered {
            let fault = Fault::lights(format!("lifting {from} showed no hints"), expected, actual);
            self.verdicts.breach(NO_HINTS.clause, fault.kind(NO_HINTS.kind));
            self.wrong_hints = expected.lit().iter().map(|square| (square, NO_HINTS)).collect();
            return Ok(());
        }
        if !looks_unchanged {
            self.verdicts.is_alive();
        }
        self.judge_offers(from, expected, actual);
        self.judge_colours(from, expected, actual);
        Ok(())
    }

    fn judge_offers(&mut self, from: Square, expected: Picture, actual: Picture) {
        let unlit: Vec<Ply> = self.position.plies_from(from).filter(|ply| !actual.lit().has(ply.to)).collect();
        let has_surplus = !actual.lit().is_subset(expected.lit());
        for ply in &unlit {
            let label = match clauses_of(*ply).0 {
                openchess::HINT_COMPLETE if self.is_promotion_at_stake(from) => promoted_wrongly(has_surplus),
                openchess::HINT_COMPLETE if unlit.iter().all(|ply| ply.kind != Kind::Quiet) => {
                    Label::new(openchess::HINT_COMPLETE, "a capture")
                }
                openchess::HINT_COMPLETE => {
                    Label::new(openchess::HINT_COMPLETE, piece_name(self.position.letters()[from as usize]))
                }
                clause => Label::new(clause, "off"),
            };
            self.wrong_hints.push((ply.to, label));
            self.verdicts.breach(label.clause, wrong_square(from, ply.to, expected, actual).kind(label.kind));
        }
        self.judge_surplus(from, expected, actual, actual.lit());
        if self.wrong_hints.is_empty() {
            let offers: Vec<ClauseId> = self.position.plies_from(from).map(|ply| clauses_of(ply).0).collect();
            for clause in offers.into_iter().flat_map(|offer| self.shown_by(from, offer)).collect::<Vec<_>>() {
                self.verdicts.held(clause);
            }
        }
    }

    fn judge_colours(&mut self, from: Square, expected: Picture, actual: Picture) {
        let wrong = expected.differences(&actual);
        let origin = Label::new(openchess::HINT_ORIGIN, actual.name_at(from));
        let fault = |square| wrong_square(from, square, expected, actual);
        self.verdicts.check(origin.clause, !wrong.has(from), || fault(from).kind(origin.kind));
        for ply in self.position.plies_from(from).filter(|ply| actual.lit().has(ply.to)) {
            self.verdicts.check(clauses_of(ply).1, !wrong.has(ply.to), || match actual.at(ply.to) {
                // A coloured origin with plain white destinations is one other scheme of colours.
                Some(Colour::White) if wrong.has(from) => fault(ply.to).caused_by(origin),
                _ => fault(ply.to).kind(actual.name_at(ply.to)),
            });
        }
    }

    /// Whether wrong hints for the piece on `from` are more likely a fault of its promotion.
    fn is_promotion_at_stake(&self, from: Square) -> bool {
        let seen_broken = |clause| self.verdicts.has_seen_broken(clause);
        self.position.is_promoted(from)
            && !seen_broken(openchess::HINT_COMPLETE)
            && !seen_broken(openchess::LEGAL_MOVEMENT)
    }

    /// `clause`, and those by which the board had to remember something to keep it for the piece on `from`.
    pub(super) fn shown_by(&self, from: Square, clause: ClauseId) -> impl Iterator<Item = ClauseId> + use<> {
        use openchess::*;
        let saved = match clause {
            CASTLING_OFFERED | CASTLING_RIGHTS => self.history.ever_resumed.then_some(SAVE_CASTLING),
            EN_PASSANT_OFFERED | EN_PASSANT_WINDOW => self.history.resumed.then_some(SAVE_EN_PASSANT),
            _ => self.history.resumed.then_some(SAVE_POSITION),
        };
        let promoted = (clause == HINT_COMPLETE && self.position.is_promoted(from)).then_some(PROMOTION_PIECE);
        [Some(clause), saved, promoted].into_iter().flatten()
    }

    /// Blames each of `lit` that is no legal destination on the rule that forbids it.
    fn judge_surplus(&mut self, from: Square, expected: Picture, actual: Picture, lit: BitBoard) {
        for square in lit - expected.lit() {
            let (mut label, reason) = self.position.objection(from, square);
            if label.clause == openchess::LEGAL_MOVEMENT && self.is_promotion_at_stake(from) {
                label = promoted_wrongly(true);
            }
            let fault = Fault::lights(format!("with {from} lifted, {square} is lit, but {reason}"), expected, actual);
            self.wrong_hints.push((square, label));
            self.verdicts.breach(label.clause, fault.kind(label.kind));
        }
    }

    /// The finding that the last lift has already given for a move to `to`.
    pub(super) fn wrong_hint(&self, to: Square) -> Option<Label> {
        self.wrong_hints.iter().find(|(square, _)| *square == to).map(|(_, label)| *label)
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
            let fault = Fault::count(&format!("{square}, whose piece has no legal move, blinked"), 2, blinks);
            let fault = if blinks == 0 && stands_out(&last) { fault.kind("steady") } else { fault };
            fault.showing(expected, clip.best_view_of(square.bitboard()))
        });
        Ok(())
    }

    /// A piece of the side that is not to move is up.
    pub(super) fn judge_no_offer(&mut self, square: Square) -> Result<(), Stop> {
        self.hand.pause()?;
        self.hand.wait(OFFER_WINDOW)?;
        let (record, occupied) = (self.hand.record(), self.position.occupied());
        let offers = |shot: &Shot| shot.picture.lit().has(square) && !shot.foreground.is_subset(occupied);
        let (offered, label) = (record.has_been(OFFER_WINDOW, offers), Label::new(openchess::TURN_ORDER, "offered"));
        if offered {
            self.wrong_hints = (record.picture().lit() - square.bitboard()).iter().map(|to| (to, label)).collect();
        }
        self.verdicts.check_if_alive(label.clause, !offered, || {
            let message = format!("the piece from {square} may not move, but destinations are lit");
            Fault::lights(message, Picture::default(), record.picture()).kind(label.kind)
        });
        Ok(())
    }
}

fn promoted_wrongly(has_surplus: bool) -> Label {
    Label::new(openchess::PROMOTION_PIECE, if has_surplus { "it moves as another piece" } else { "it lacks a move" })
}

fn wrong_square(from: Square, square: Square, expected: Picture, actual: Picture) -> Fault {
    let (is, should_be) = (actual.name_at(square), expected.name_at(square));
    Fault::lights(format!("with {from} lifted, {square} is {is}, not {should_be}"), expected, actual)
}
