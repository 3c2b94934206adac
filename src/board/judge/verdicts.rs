//! What the judge has found, and how it words a breach.

use super::{Moment, Record};
use crate::finding::{Divergence, Evidence, Leds, Stop};
use crate::scenario::board::Picture;
use crate::spec::{ClauseId, Field, Level, openchess};

/// How many serial lines a breach quotes.
const QUOTED_LINES: usize = 12;

/// A departure from the manual, before it is laid to a clause.
#[derive(Debug)]
pub struct Fault {
    field: Field,
    message: String,
    expected: String,
    actual: String,
    frames: Option<(Picture, Picture)>,
    proof: Vec<String>,
}

impl Fault {
    pub fn new(field: Field, message: impl Into<String>, expected: impl ToString, actual: impl ToString) -> Self {
        let (expected, actual) = (expected.to_string(), actual.to_string());
        Self { field, message: message.into(), expected, actual, frames: None, proof: Vec::new() }
    }

    /// The LEDs showed another picture.
    pub fn lights(message: impl Into<String>, expected: Picture, actual: Picture) -> Self {
        Self::new(Field::Leds, message, expected, actual).showing(expected, actual)
    }

    /// Like [`Self::lights`], naming the first square that is wrong.
    pub fn picture(what: &str, expected: Picture, actual: Picture) -> Self {
        let wrong = expected.differences(&actual);
        let message = match wrong.next_square() {
            None => format!("{what} did not stay lit"),
            Some(square) => {
                let (is, should_be) = (actual.name_at(square), expected.name_at(square));
                let others = if wrong.len() > 1 { format!(", and {} more", wrong.len() - 1) } else { String::new() };
                format!("{what}: {square} is {is}, not {should_be}{others}")
            }
        };
        Self::lights(message, expected, actual)
    }

    /// A signal came the wrong number of times.
    pub fn count(signal: &str, expected: usize, actual: usize) -> Self {
        let times = |count| match count {
            0 => "never".into(),
            1 => "once".into(),
            2 => "twice".into(),
            _ => format!("{count} times"),
        };
        let message = match (expected, actual) {
            (0, _) => format!("{signal} {}, for no reason", times(actual)),
            (_, 0) => format!("{signal} 0 times, not {}", times(expected)),
            _ => format!("{signal} {}, not {}", times(actual), times(expected)),
        };
        Self::new(Field::Leds, message, times(expected), times(actual))
    }

    /// No line since `since` is the `expected` one.
    pub fn unprinted(expected: &str, record: &Record, since: Moment) -> Self {
        let last = record.lines(since).last().unwrap_or("nothing");
        Self::new(Field::Serial, format!("the board did not print {expected}"), expected, last).quoting(record, since)
    }

    pub fn showing(self, expected: Picture, actual: Picture) -> Self {
        Self { frames: Some((expected, actual)), ..self }
    }

    pub fn quoting(self, record: &Record, since: Moment) -> Self {
        let lines: Vec<&str> = record.lines(since).collect();
        let last = &lines[lines.len().saturating_sub(QUOTED_LINES)..];
        Self { proof: last.iter().map(|line| format!("serial: {line}")).collect(), ..self }
    }

    pub fn under(self, clause: ClauseId) -> Divergence {
        let divergence =
            Divergence::new(clause, self.field, self.message).values(self.expected, self.actual).proof(self.proof);
        match self.frames {
            Some((expected, actual)) => divergence.leds(leds(expected), leds(actual)),
            None => divergence,
        }
    }
}

pub fn leds(picture: Picture) -> Leds {
    picture.lit().iter().map(|square| (square.to_string(), picture.name_at(square).to_owned())).collect()
}

#[derive(Debug, Default)]
pub struct Verdicts {
    held: Vec<ClauseId>,
    breaches: Vec<Divergence>,
    /// Every clause that has been broken, as Human vs Human names it.
    broken: Vec<ClauseId>,
    /// The first clause that the LEDs have broken since the last gesture.
    pub broken_by_lights: Option<ClauseId>,
    /// Firmware often has separate code for the AI mode, so its faults there have their own clauses.
    pub against_ai: bool,
}

impl Verdicts {
    fn in_this_mode(&self, clause: ClauseId) -> ClauseId {
        use openchess::*;
        match clause {
            _ if !self.against_ai => clause,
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

    pub fn held(&mut self, clause: ClauseId) {
        self.held.push(self.in_this_mode(clause));
    }

    /// A breach after which the judge still knows the state of the board, and goes on.
    pub fn breach(&mut self, clause: ClauseId, fault: Fault) {
        if !self.has_seen_broken(clause) {
            self.broken.push(clause);
        }
        let clause = self.in_this_mode(clause);
        self.broken_by_lights = self.broken_by_lights.or((fault.field == Field::Leds).then_some(clause));
        self.breaches.push(fault.under(clause));
    }

    pub fn has_seen_broken(&self, clause: ClauseId) -> bool {
        self.broken.contains(&clause)
    }

    /// A scenario's own statement is wrong, which fails whatever the level of the clause.
    pub fn unmet(&mut self, clause: ClauseId, fault: Fault) {
        self.breaches.push(fault.under(clause).level(Level::Must));
    }

    pub fn check(&mut self, clause: ClauseId, holds: bool, fault: impl FnOnce() -> Fault) {
        if holds { self.held(clause) } else { self.breach(clause, fault()) }
    }

    /// A breach after which it does not.
    pub fn fatal(&self, clause: ClauseId, fault: Fault) -> Stop {
        fault.under(self.in_this_mode(clause)).into()
    }

    /// Like [`Self::check`], where a breach is fatal.
    pub fn require(&mut self, clause: ClauseId, holds: bool, fault: impl FnOnce() -> Fault) -> Result<(), Stop> {
        if !holds {
            return Err(self.fatal(clause, fault()));
        }
        self.held(clause);
        Ok(())
    }

    pub fn has_breaches(&self) -> bool {
        !self.breaches.is_empty()
    }

    pub fn hand_over(&mut self, evidence: &mut Evidence) {
        self.held.drain(..).for_each(|clause| evidence.held(clause));
        self.breaches.drain(..).for_each(|breach| evidence.breach(breach));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_count_is_told_in_words() {
        for (expected, actual, message) in [
            (2, 1, "e4 blinked once, not twice"),
            (3, 0, "e4 blinked 0 times, not 3 times"),
            (0, 2, "e4 blinked twice, for no reason"),
        ] {
            assert_eq!(Fault::count("e4 blinked", expected, actual).message, message);
        }
    }
}
