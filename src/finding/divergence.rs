use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Severity, Shared, Signature};
use crate::input::excerpt;
use crate::rules::Diagram;
use crate::spec::{ClauseId, Field, Level};

/// The lit squares of an LED frame, each with the name of its colour: `white`, `red`, `green`,
/// `blue`, `pink`, `gold`, `amber` or `other`, or `any` where the spec leaves it open.
pub type Leds = BTreeMap<String, String>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LedFrames {
    pub expected: Leds,
    pub actual: Leds,
}

/// An observation that differs from what the reference, the scenario or a judge expects.
///
/// Whoever finds it says what differs. The replay adds the place.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Divergence {
    /// Counted from 1; 0 is before the first step, or a case without steps.
    pub step: usize,
    /// 0 when there is no file.
    pub line: usize,
    pub clause: ClauseId,
    pub field: Field,
    pub expected: String,
    pub actual: String,
    /// `must` fails and `should` warns.
    #[serde(default = "must")]
    pub level: Level,
    /// What differs, in one line: "legal moves differ: missing c4c5".
    #[serde(default)]
    pub message: String,
    /// The sort of difference, which tells two faults under one clause apart: see [`Self::kind`].
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub kind: String,
    /// The clause whose finding this belongs to, if that is not its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<ClauseId>,
    /// Which of a few forms of the rule went wrong, such as the pieces that a pawn cannot become.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub variants: BTreeSet<String>,
    /// What all the moves in question have in common.
    #[serde(default, skip_serializing_if = "Shared::is_empty")]
    pub shared: Shared,
    /// Other clauses that explain it, if the target breaks them in their plain form too. The broadest is last.
    #[serde(skip)]
    pub broader: Vec<ClauseId>,
    /// It looks like a rule that the target does not have, rather than one that it gets wrong.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub absent: bool,
    /// The id of its finding, once the report has grouped it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub finding: String,
    /// The reason for it in the list of known failures.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub known: Option<String>,
    /// In a report of `fuzz`, how many generated games it stands for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub games: Option<usize>,
    /// Its place in the timeline of its case, counted from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moment: Option<usize>,
    /// Overrides the severity that its field implies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub severity: Option<Severity>,
    /// The target only failed to act within `--timeout`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub timed_out: bool,
    /// When: "after 9. c4=H Nd5".
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub context: String,
    /// The reference's position.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub fen: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<Diagram>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leds: Option<LedFrames>,
    /// The lines that prove it: an exchange on the wire, serial output, or the end of stderr.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub proof: Vec<String>,
}

fn must() -> Level {
    Level::Must
}

impl Divergence {
    /// The most characters of a target's own text that a report repeats in one place.
    pub(crate) const QUOTE_LIMIT: usize = 2000;

    /// A breach of `clause`, at the clause's own level.
    pub fn new(clause: ClauseId, field: Field, message: impl AsRef<str>) -> Self {
        Self {
            step: 0,
            line: 0,
            clause,
            field,
            expected: String::new(),
            actual: String::new(),
            level: clause.level,
            message: excerpt(message.as_ref(), Self::QUOTE_LIMIT).into_owned(),
            kind: String::new(),
            cause: None,
            variants: BTreeSet::new(),
            shared: Shared::default(),
            broader: Vec::new(),
            absent: false,
            finding: String::new(),
            known: None,
            games: None,
            moment: None,
            severity: None,
            timed_out: false,
            context: String::new(),
            fen: String::new(),
            board: None,
            leds: None,
            proof: Vec::new(),
        }
    }

    pub fn values(mut self, expected: impl ToString, actual: impl ToString) -> Self {
        self.expected = excerpt(&expected.to_string(), Self::QUOTE_LIMIT).into_owned();
        self.actual = excerpt(&actual.to_string(), Self::QUOTE_LIMIT).into_owned();
        self
    }

    /// Overrides the clause's level: a crash always fails, and some slips only warn.
    pub fn level(mut self, level: Level) -> Self {
        self.level = level;
        self
    }

    /// Names the sort of difference in a few fixed words, such as "never blinks" or "status 500".
    ///
    /// With the clause, it decides the finding and its id. So it must be the same wherever one fault
    /// shows, and hold no square, move, time or text of the target. Without it, the field stands in.
    pub fn kind(mut self, kind: impl Into<String>) -> Self {
        self.kind = kind.into();
        self
    }

    /// Files it under the finding of `clause` that has the same kind, where one fault breaks both.
    pub fn caused_by(mut self, clause: ClauseId) -> Self {
        self.cause = Some(clause).filter(|&cause| cause != self.clause);
        self
    }

    pub fn severity(mut self, severity: Severity) -> Self {
        self.severity = Some(severity);
        self
    }

    /// Marks a wait that passed its limit. The case is run again alone before the target is blamed,
    /// and the message then names `--timeout`.
    pub fn timed_out(mut self) -> Self {
        self.timed_out = true;
        self
    }

    /// Shows `board` with the squares in question marked.
    pub fn on_board(mut self, board: Diagram, squares: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.board = Some(Diagram { marked: squares.into_iter().map(Into::into).collect(), ..board });
        self
    }

    pub fn leds(mut self, expected: Leds, actual: Leds) -> Self {
        self.leds = Some(LedFrames { expected, actual });
        self
    }

    pub fn proof(mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.proof.extend(lines.into_iter().map(|line| excerpt(line.as_ref(), Self::QUOTE_LIMIT).into_owned()));
        self
    }

    /// Makes it a warning, since a draw by rule had ended the game.
    pub fn soften(&mut self) {
        if self.fails() {
            self.message += " (the game was already drawn)";
            self.level = Level::Should;
        }
    }

    pub fn fails(&self) -> bool {
        self.level == Level::Must
    }

    pub fn signature(&self) -> Signature {
        let kind = if self.kind.is_empty() { self.field.name() } else { &self.kind };
        Signature { clause: self.cause.unwrap_or(self.clause), level: self.level, kind: kind.into() }
    }

    /// Whether `other` is the same fault, seen under the same clause.
    pub fn repeats(&self, other: &Self) -> bool {
        self.clause == other.clause && self.signature() == other.signature()
    }

    /// Takes in what a repeat of it adds.
    pub fn absorb(&mut self, repeat: &Self) {
        self.variants.extend(repeat.variants.iter().cloned());
        self.shared.narrow(&repeat.shared);
        self.absent &= repeat.absent;
    }

    pub fn effective_severity(&self) -> Severity {
        match (self.severity, self.field) {
            _ if !self.fails() => Severity::Warning,
            (Some(severity), _) => severity,
            (None, Field::Process) => Severity::Fatal,
            (None, Field::Leds | Field::Serial) => Severity::WrongSignal,
            (None, _) => Severity::WrongState,
        }
    }
}
