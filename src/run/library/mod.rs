//! What a rules library can be asked beyond playing moves, and how its answers are judged.

pub(super) mod keys;
pub(super) mod san;
pub mod validity;

use super::Observation;
use crate::rules::Move;
use crate::spec::{Feature, RecordFormat};

#[derive(Debug, Clone, Copy)]
pub enum Question<'a> {
    San(Move),
    Parse(&'a str),
    Undo,
    Validate(&'a str),
    Record(RecordFormat, &'a str),
}

impl Question<'_> {
    pub fn feature(self) -> Feature {
        match self {
            Self::San(_) => Feature::San,
            Self::Parse(_) => Feature::Parse,
            Self::Undo => Feature::Undo,
            Self::Validate(_) => Feature::Validate,
            Self::Record(format, _) => Feature::Record(format),
        }
    }
}

#[derive(Debug)]
pub enum Answer {
    /// The library gave no answer, or none of the kind that the question has.
    Unsupported,
    Refused,
    /// A move, in SAN or in wire notation.
    Text(String),
    Valid(bool),
    Shown(Box<Observation>),
}

impl Answer {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}
