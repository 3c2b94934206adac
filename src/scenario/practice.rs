//! The header, steps and expectations of a shogi practice session.

use std::fmt;
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::{Family, Node, Problem, Scenario, values};
use crate::rules::Side;

const MAX_DECISIONS: usize = 1000;

impl Scenario {
    pub fn is_practice(&self) -> bool {
        self.families().any(|family| family == Family::Practice)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Standard,
    Hard,
}

impl Difficulty {
    pub const NAMED: [(&str, Self); 3] = [("easy", Self::Easy), ("standard", Self::Standard), ("hard", Self::Hard)];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SideChoice {
    #[default]
    Black,
    White,
    /// The seed decides.
    Random,
}

impl SideChoice {
    pub const NAMED: [(&str, Self); 3] = [("black", Self::Black), ("white", Self::White), ("random", Self::Random)];

    pub fn fixed(self) -> Option<Side> {
        Side::named(Self::NAMED[self as usize].0)
    }
}

/// A date, written `2026-02-28` and counted in days from 1970.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Day(u32);

impl Day {
    const SECONDS: u64 = 24 * 3600;

    pub fn parse(text: &str) -> Option<Self> {
        let midnight = humantime::parse_rfc3339(&format!("{text}T00:00:00Z")).ok()?;
        (midnight.duration_since(UNIX_EPOCH).ok()?.as_secs() / Self::SECONDS).try_into().ok().map(Self)
    }

    /// This day, the one before it, and so on.
    pub fn and_earlier(self) -> impl Iterator<Item = Self> {
        (0..=self.0).rev().map(Self)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let midnight = UNIX_EPOCH + Duration::from_secs(u64::from(self.0) * Self::SECONDS);
        write!(f, "{:.10}", humantime::format_rfc3339(midnight).to_string())
    }
}

impl TryFrom<String> for Day {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("a date is written as 2026-02-28")
    }
}

impl From<Day> for String {
    fn from(day: Day) -> Self {
        day.to_string()
    }
}

/// How Practice is opened, with nothing stored from an earlier visit.
#[derive(Debug, Clone, Default)]
pub struct PracticeSetup {
    pub seed: Option<String>,
    pub side: SideChoice,
    pub level: Difficulty,
    /// Whether an adapter is started anew for it.
    pub new_process: bool,
}

impl PracticeSetup {
    pub fn read(node: &Node) -> Result<Self, Problem> {
        let fields = node.fields(&["seed", "side", "level", "new-process"])?;
        Ok(Self {
            seed: fields.read("seed", Node::text)?.map(|seed| seed.trim().to_owned()),
            side: fields.read("side", |node| node.choice("side", &SideChoice::NAMED))?.unwrap_or_default(),
            level: fields.read("level", |node| node.choice("level", &Difficulty::NAMED))?.unwrap_or_default(),
            new_process: fields.read("new-process", Node::flag)?.unwrap_or(false),
        })
    }
}

#[derive(Debug, Clone)]
pub enum PracticeStep {
    Open(PracticeSetup),
    /// This many moves for the player, each chosen from the position alone.
    Decide(usize),
    Hint,
    Undo,
    Restart,
    Fresh,
    Reload,
    Daily(Day),
    /// From the Daily back to Practice.
    Resume,
    /// End the game: by resigning, or else by playing it out.
    Finish,
}

impl PracticeStep {
    pub const KEYS: &[&str] =
        &["practice", "decide", "hint", "undo", "restart", "fresh", "reload", "daily", "resume", "finish"];

    pub fn read(key: &str, value: &Node) -> Result<Self, Problem> {
        Ok(match key {
            "practice" => Self::Open(PracticeSetup::read(value)?),
            "decide" if value.is_null() => Self::Decide(1),
            "decide" => {
                Self::Decide(value.parse(&format!("a number of decisions from 1 to {MAX_DECISIONS}"), |text| {
                    text.parse().ok().filter(|count| (1..=MAX_DECISIONS).contains(count))
                })?)
            }
            "daily" => Self::Daily(value.parse("a date such as 2026-02-28", Day::parse)?),
            _ if !value.is_null() && !value.flag().unwrap_or(false) => {
                return Err(value.problem(format!("`{key}` takes no value")).hint(format!("write `- {key}`")));
            }
            "hint" => Self::Hint,
            "undo" => Self::Undo,
            "restart" => Self::Restart,
            "fresh" => Self::Fresh,
            "reload" => Self::Reload,
            "resume" => Self::Resume,
            _ => Self::Finish,
        })
    }
}

/// What a session must show. A part that is left out is not compared.
#[derive(Debug, Clone)]
pub struct PracticeExpect {
    pub side: Option<Side>,
    pub plies: Option<usize>,
    pub assisted: Option<bool>,
    pub streak: Option<usize>,
}

impl PracticeExpect {
    pub const KEYS: &[&str] = &["practice"];

    pub fn read(key: &str, value: &Node) -> Result<Self, Problem> {
        let fields = value.fields(&["side", "plies", "assisted", "streak"])?;
        if fields.iter().all(|(.., value)| value.is_null()) {
            return Err(value.problem(format!("`{key}` is empty, so it would check nothing")));
        }
        Ok(Self {
            side: fields.read("side", values::side)?,
            plies: fields.read("plies", Node::number)?,
            assisted: fields.read("assisted", Node::flag)?,
            streak: fields.read("streak", Node::number)?,
        })
    }
}
