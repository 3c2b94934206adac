//! How the judge words a departure from the manual, and tells one sort from another.

use super::{Moment, Record};
use crate::finding::{Divergence, Leds, Severity};
use crate::scenario::board::Picture;
use crate::spec::{ClauseId, Field, openchess};

/// How many serial lines a breach quotes.
const QUOTED_LINES: usize = 12;

/// A clause and a kind of difference, which together decide the finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Label {
    pub clause: ClauseId,
    pub kind: &'static str,
}

impl Label {
    pub const fn new(clause: ClauseId, kind: &'static str) -> Self {
        Self { clause, kind }
    }
}

/// A departure from the manual, before it is laid to a clause.
#[derive(Debug)]
pub struct Fault {
    field: Field,
    message: String,
    expected: String,
    actual: String,
    kind: String,
    cause: Option<ClauseId>,
    severity: Option<Severity>,
    frames: Option<(Picture, Picture)>,
    proof: Vec<String>,
}

impl Fault {
    pub fn new(field: Field, message: impl Into<String>, expected: impl ToString, actual: impl ToString) -> Self {
        let (message, expected, actual) = (message.into(), expected.to_string(), actual.to_string());
        Self {
            field,
            message,
            expected,
            actual,
            kind: String::new(),
            cause: None,
            severity: None,
            frames: None,
            proof: Vec::new(),
        }
    }

    /// The LEDs showed another picture.
    pub fn lights(message: impl Into<String>, expected: Picture, actual: Picture) -> Self {
        Self::new(Field::Leds, message, expected, actual).showing(expected, actual)
    }

    /// Like [`Self::lights`], naming the first square that is wrong.
    pub fn picture(what: &str, expected: Picture, actual: Picture) -> Self {
        let wrong = expected.differences(&actual);
        let Some(square) = wrong.next_square() else {
            return Self::lights(format!("{what} did not stay lit"), expected, actual).kind("unsteady");
        };
        let (is, should_be) = (actual.name_at(square), expected.name_at(square));
        let others = if wrong.len() > 1 { format!(", and {} more", wrong.len() - 1) } else { String::new() };
        let kind = match (expected.lit() - actual.lit(), actual.lit() - expected.lit()) {
            (dark, surplus) if dark.is_empty() && surplus.is_empty() => is,
            (dark, _) if dark.is_empty() => "other squares lit",
            _ => "off",
        };
        Self::lights(format!("{what}: {square} is {is}, not {should_be}{others}"), expected, actual).kind(kind)
    }

    /// A signal came the wrong number of times.
    pub fn count(signal: &str, expected: usize, actual: usize) -> Self {
        let times = |count| match count {
            0 => "never".into(),
            1 => "once".into(),
            2 => "twice".into(),
            _ => format!("{count} times"),
        };
        let (message, kind) = match (expected, actual) {
            (0, _) => (format!("{signal} {}, for no reason", times(actual)), "for no reason"),
            (_, 0) => (format!("{signal} 0 times, not {}", times(expected)), "never"),
            _ => {
                let kind = if actual < expected { "too few times" } else { "too many times" };
                (format!("{signal} {}, not {}", times(actual), times(expected)), kind)
            }
        };
        Self::new(Field::Leds, message, times(expected), times(actual)).kind(kind)
    }

    /// No line since `since` is the `expected` one.
    pub fn unprinted(expected: &str, record: &Record, since: Moment) -> Self {
        let last = record.lines(since).last().unwrap_or("nothing");
        Self::new(Field::Serial, format!("the board did not print {expected}"), expected, last)
            .quoting(record, since)
            .kind("not printed")
    }

    /// See [`Divergence::kind`].
    pub fn kind(self, kind: impl Into<String>) -> Self {
        Self { kind: kind.into(), ..self }
    }

    /// Files it under the finding of another clause.
    pub fn caused_by(self, cause: Label) -> Self {
        Self { cause: Some(cause.clause), ..self.kind(cause.kind) }
    }

    pub fn severity(self, severity: Severity) -> Self {
        Self { severity: Some(severity), ..self }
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
        let mut divergence = Divergence::new(clause, self.field, self.message)
            .values(self.expected, self.actual)
            .proof(self.proof)
            .kind(self.kind)
            .caused_by(self.cause.unwrap_or(clause));
        divergence.severity = self.severity.or(concerns_the_game(clause).then_some(Severity::WrongState));
        match self.frames {
            Some((expected, actual)) => divergence.leds(leds(expected), leds(actual)),
            None => divergence,
        }
    }
}

/// Whether a breach means that the board has the game wrong, though only its lights may show that.
fn concerns_the_game(clause: ClauseId) -> bool {
    use openchess::*;
    let moves = [TURN_ORDER, HINT_COMPLETE, LEGAL_MOVEMENT, LEGAL_PIN, LEGAL_KING_SAFETY, PROMOTION_PIECE];
    let castling = [CASTLING_OFFERED, CASTLING_RIGHTS, CASTLING_IN_CHECK, CASTLING_ATTACKED, CASTLING_BLOCKED];
    let endings = [END_CHECKMATE, END_STALEMATE, END_FIFTY_MOVES, END_MATERIAL, END_ONLY, END_REPETITION, END_FINAL];
    let others = [EN_PASSANT_OFFERED, EN_PASSANT_WINDOW, SENSOR_DEBOUNCE, AI_CAPTURE];
    [&moves[..], &castling, &endings, &others].iter().any(|clauses| clauses.contains(&clause))
}

pub fn leds(picture: Picture) -> Leds {
    picture.lit().iter().map(|square| (square.to_string(), picture.name_at(square).to_owned())).collect()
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
