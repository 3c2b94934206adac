use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::input::excerpt;
use crate::rules::Diagram;
use crate::spec::{ClauseId, Field, Level};

/// The most characters of a target's own text that a report repeats in one place.
const QUOTE_LIMIT: usize = 2000;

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
            message: excerpt(message.as_ref(), QUOTE_LIMIT).into_owned(),
            context: String::new(),
            fen: String::new(),
            board: None,
            leds: None,
            proof: Vec::new(),
        }
    }

    pub fn values(mut self, expected: impl ToString, actual: impl ToString) -> Self {
        self.expected = excerpt(&expected.to_string(), QUOTE_LIMIT).into_owned();
        self.actual = excerpt(&actual.to_string(), QUOTE_LIMIT).into_owned();
        self
    }

    /// Overrides the clause's level: a crash always fails, and some slips only warn.
    pub fn level(mut self, level: Level) -> Self {
        self.level = level;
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
        self.proof.extend(lines.into_iter().map(|line| excerpt(line.as_ref(), QUOTE_LIMIT).into_owned()));
        self
    }

    pub fn fails(&self) -> bool {
        self.level == Level::Must
    }
}
