//! What the judge has found.

use super::{Fault, Label};
use crate::finding::{Divergence, Evidence, Severity, Stop};
use crate::spec::{ClauseId, Field, Level, openchess};

/// A divergence under its clause of Human vs Human, before its cause is known.
#[derive(Debug, Clone)]
pub struct Breach {
    pub divergence: Divergence,
    pub against_ai: bool,
    /// The judge no longer knows the state of the board.
    pub is_fatal: bool,
}

/// Firmware often has separate code for the AI mode, so its faults there have their own clauses.
pub fn clause_against_ai(clause: ClauseId) -> ClauseId {
    use openchess::*;
    match clause {
        HINT_ORIGIN | HINT_QUIET | HINT_CAPTURE | HINT_IMMOBILE | EN_PASSANT_PINK => AI_HINTS,
        MOVE_CONFIRM => AI_CONFIRM,
        CHECK_BLINK | CASTLING_ROOK | EN_PASSANT_VICTIM => AI_SIGNALS,
        PROMOTION_PIECE | PROMOTION_COMPLETE => AI_PROMOTION,
        END_CHECKMATE | END_STALEMATE | END_FIFTY_MOVES | END_MATERIAL | END_ONLY => AI_END,
        HINT_COMPLETE | MOVE_ACCEPT | MOVE_CANCEL | MOVE_CAPTURE | TURN_ORDER => AI_RULES,
        LEGAL_MOVEMENT | LEGAL_PIN | LEGAL_KING_SAFETY => AI_RULES,
        CASTLING_OFFERED | CASTLING_COMPLETE | CASTLING_RIGHTS => AI_RULES,
        CASTLING_IN_CHECK | CASTLING_ATTACKED | CASTLING_BLOCKED => AI_RULES,
        EN_PASSANT_OFFERED | EN_PASSANT_COMPLETE | EN_PASSANT_WINDOW => AI_RULES,
        _ => clause,
    }
}

#[derive(Debug, Default)]
pub struct JobResults {
    held: Vec<ClauseId>,
    /// Clauses that a dead board would keep too. They hold once the board answers again.
    unconfirmed: Vec<ClauseId>,
    unchecked: Vec<(ClauseId, &'static str)>,
    compared: Vec<Field>,
    breaches: Vec<Breach>,
    /// Every clause that has held, and every one that has been broken, as Human vs Human names them.
    ever_held: Vec<ClauseId>,
    ever_broken: Vec<ClauseId>,
    /// The first breach by the LEDs since the last gesture.
    pub broken_by_lights: Option<Divergence>,
    pub against_ai: bool,
}

fn add(clauses: &mut Vec<ClauseId>, clause: ClauseId) {
    if !clauses.iter().any(|known| std::ptr::eq(&**known, &*clause)) {
        clauses.push(clause);
    }
}

impl JobResults {
    /// A game that goes on shows nothing of how one ends, nor a move that is taken what the pawn became.
    fn in_this_mode(&self, clause: ClauseId) -> Option<ClauseId> {
        match clause {
            _ if !self.against_ai => Some(clause),
            openchess::END_ONLY | openchess::PROMOTION_COMPLETE => None,
            _ => Some(clause_against_ai(clause)),
        }
    }

    pub fn held(&mut self, clause: ClauseId) {
        add(&mut self.ever_held, clause);
        self.in_this_mode(clause).into_iter().for_each(|clause| add(&mut self.held, clause));
    }

    /// The board has rightly done nothing, which counts only if it is still running.
    pub fn held_if_alive(&mut self, clause: ClauseId) {
        add(&mut self.ever_held, clause);
        self.in_this_mode(clause).into_iter().for_each(|clause| add(&mut self.unconfirmed, clause));
    }

    /// The board has answered a gesture.
    pub fn is_alive(&mut self) {
        self.held.append(&mut self.unconfirmed);
    }

    pub fn awaits_a_sign_of_life(&self) -> bool {
        !self.unconfirmed.is_empty()
    }

    /// What a board does after a power cut says nothing of whether it ran before.
    pub fn forget_unconfirmed(&mut self) {
        self.unconfirmed.clear();
    }

    pub fn not_checked(&mut self, clause: ClauseId, reason: &'static str) {
        self.unchecked.push((clause, reason));
    }

    pub fn compared(&mut self, field: Field) {
        self.compared.push(field);
    }

    /// A breach after which the judge still knows the state of the board, and goes on.
    pub fn breach(&mut self, clause: ClauseId, fault: Fault) {
        add(&mut self.ever_broken, clause);
        let divergence = fault.under(clause);
        if divergence.field == Field::Leds && self.broken_by_lights.is_none() {
            self.broken_by_lights = Some(divergence.clone());
        }
        self.breaches.push(Breach { divergence, against_ai: self.against_ai, is_fatal: false });
    }

    pub fn has_seen_held(&self, clause: ClauseId) -> bool {
        self.ever_held.contains(&clause)
    }

    pub fn has_seen_broken(&self, clause: ClauseId) -> bool {
        self.ever_broken.contains(&clause)
    }

    /// A scenario's own statement is wrong, which fails whatever the level of the clause. It belongs
    /// to the finding of any `cause` that the judge has seen.
    pub fn unmet(&mut self, clause: ClauseId, cause: Option<Divergence>, fault: Fault) {
        let against_ai = self.against_ai && cause.is_some();
        let divergence = match cause {
            Some(seen) => Divergence { cause: seen.cause, ..fault.kind(seen.kind).under(seen.clause) },
            None => fault.kind("not as the scenario expects").under(clause),
        };
        self.breaches.push(Breach { divergence: divergence.level(Level::Must), against_ai, is_fatal: false });
    }

    pub fn check(&mut self, clause: ClauseId, holds: bool, fault: impl FnOnce() -> Fault) {
        if holds { self.held(clause) } else { self.breach(clause, fault()) }
    }

    /// Like [`Self::check`], for a clause that asks the board to do nothing.
    pub fn check_if_alive(&mut self, clause: ClauseId, holds: bool, fault: impl FnOnce() -> Fault) {
        if holds { self.held_if_alive(clause) } else { self.breach(clause, fault()) }
    }

    /// Like [`Self::check`], where a breach is fatal.
    pub fn require(&mut self, clause: ClauseId, holds: bool, fault: impl FnOnce() -> Fault) -> Result<(), Stop> {
        if !holds {
            return Err(fault().fatal(clause));
        }
        self.held(clause);
        Ok(())
    }

    pub fn has_breaches(&self) -> bool {
        !self.breaches.is_empty()
    }

    pub fn take_breaches(&mut self) -> Vec<Breach> {
        std::mem::take(&mut self.breaches)
    }

    pub fn hand_over(&mut self, evidence: &mut Evidence) {
        self.held.drain(..).for_each(|clause| evidence.held(clause));
        self.compared.drain(..).for_each(|field| evidence.compared(field));
        self.unchecked.drain(..).for_each(|(clause, reason)| evidence.not_checked(clause, reason));
    }
}

impl Fault {
    /// A breach after which the judge does not know the state of the board.
    pub fn fatal(self, clause: ClauseId) -> Stop {
        let mut divergence = self.under(clause);
        divergence.severity = divergence.severity.or(Some(Severity::Fatal));
        divergence.into()
    }

    pub fn fatal_as(self, label: Label) -> Stop {
        self.kind(label.kind).fatal(label.clause)
    }
}
