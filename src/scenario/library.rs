//! The steps that ask a rules library for more than playing moves.

use super::step::clause_id;
use super::{Node, Problem};
use crate::rules::Game;
use crate::spec::{ClauseId, Feature, RecordFormat};

const ILLEGAL: &str = "illegal";

#[derive(Debug, Clone)]
pub enum LibraryStep {
    /// Moves, each with its SAN.
    San(Vec<(String, String)>),
    /// Texts, each with the move that it is read as, or with none if it must be refused.
    Parse(Vec<(String, Option<String>)>),
    TakeBack(usize),
    Validate {
        fens: Vec<String>,
        valid: bool,
    },
    Record(Record),
}

#[derive(Debug, Clone)]
pub struct Record {
    pub format: RecordFormat,
    pub text: String,
    /// The position at the end of its main line, or none if it must be refused.
    pub fen: Option<String>,
    /// The part of the format that it puts to the test.
    pub clause: Option<ClauseId>,
}

impl LibraryStep {
    pub(super) const KEYS: &[&str] = &["san", "parse", "take-back", "valid", "invalid", "record"];

    pub(super) fn read(key: &str, value: &Node, game: Game) -> Result<Self, Problem> {
        let step = match key {
            "san" => Self::San(pairs(value, "moves with their SAN, such as {e5d6: exd6}")?),
            "parse" => {
                let pairs = pairs(value, "texts with their moves, such as {exd6: e5d6, Nf4: illegal}")?;
                Self::Parse(pairs.into_iter().map(|(text, mv)| (text, unless_illegal(mv))).collect())
            }
            "take-back" if value.is_null() => Self::TakeBack(1),
            "take-back" => {
                Self::TakeBack(value.parse("a number of moves", |text| text.parse().ok().filter(|&it| it > 0))?)
            }
            "record" => Self::Record(Record::read(value)?),
            _ if value.items().is_empty() => return Err(value.mismatch("a position")),
            _ => Self::Validate {
                fens: value.items().iter().map(text).collect::<Result<_, _>>()?,
                valid: key == "valid",
            },
        };
        if game.spec().clauses_of(step.feature()).next().is_none() {
            return Err(value.problem(format!("{game} has no clause that this `{key}` could test")));
        }
        Ok(step)
    }

    pub fn feature(&self) -> Feature {
        match self {
            Self::San(_) => Feature::San,
            Self::Parse(_) => Feature::Parse,
            Self::TakeBack(_) => Feature::Undo,
            Self::Validate { .. } => Feature::Validate,
            Self::Record(record) => Feature::Record(record.format),
        }
    }
}

impl Record {
    fn read(node: &Node) -> Result<Self, Problem> {
        let fields = node.fields(&["format", "text", "fen", "clause"])?;
        let format = fields.require("format")?.choice("format", &RecordFormat::ALL.map(|it| (it.name(), it)))?;
        let of_format = |node: &Node| match clause_id(node)? {
            clause if clause.feature == Some(Feature::Record(format)) => Ok(clause),
            clause => Err(node.problem(format!("{clause} is not about {}", format.name().to_uppercase()))),
        };
        Ok(Self {
            format,
            text: fields.require("text")?.text()?.into(),
            fen: unless_illegal(text(fields.require("fen")?)?),
            clause: fields.read("clause", of_format)?,
        })
    }
}

fn text(node: &Node) -> Result<String, Problem> {
    Ok(node.text()?.trim().into())
}

fn unless_illegal(text: String) -> Option<String> {
    (!text.eq_ignore_ascii_case(ILLEGAL)).then_some(text)
}

fn pairs(node: &Node, wanted: &str) -> Result<Vec<(String, String)>, Problem> {
    let entries = node.entries().ok().filter(|entries| !entries.is_empty()).ok_or_else(|| node.mismatch(wanted))?;
    entries.iter().map(|(key, value)| Ok((text(key)?, text(value)?))).collect()
}

/// The embedded folder with the scenarios for a library of `game`.
pub fn library_suite(game: Game) -> String {
    format!("library/{game}")
}
