//! Tells a record's format from what it holds, since downloads often end in `.txt`.

use std::path::Path;

use super::csa::Csa;
use super::history::History;
use super::kif::Kif;
use super::pgn::Pgn;
use super::{Reader, tags};
use crate::input::Legacy;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Pgn,
    Kif,
    Csa,
    History,
}

impl Format {
    pub fn of(path: &Path, start: &str) -> Self {
        let lines = || start.lines().map(str::trim);
        let by_extension = || match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "pgn" => Some(Self::Pgn),
            "kif" | "kifu" | "ki2" | "ki2u" | "bod" => Some(Self::Kif),
            "csa" => Some(Self::Csa),
            _ => None,
        };
        let numbered = || lines().any(|line| line.starts_with("1.") || line.starts_with("1 ")).then_some(Self::Pgn);
        lines().find_map(Self::of_line).or_else(by_extension).or_else(numbered).unwrap_or(Self::History)
    }

    fn of_line(line: &str) -> Option<Self> {
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| line.starts_with(prefix));
        if tags::is_pair(line) {
            Some(Self::Pgn)
        } else if starts(&["#KIF", "手合割", "手数", "先手", "後手", "開始日時"]) {
            Some(Self::Kif)
        } else {
            (line == "PI" || starts(&["N+", "N-", "P1-", "P1 *", "P+", "P-", "V2.", "V3."])).then_some(Self::Csa)
        }
    }

    pub fn legacy(self) -> Legacy {
        match self {
            Self::Pgn | Self::History => Legacy::Latin1,
            Self::Kif | Self::Csa => Legacy::ShiftJis,
        }
    }

    pub fn reader(self) -> Box<dyn Reader> {
        match self {
            Self::Pgn => Box::<Pgn>::default(),
            Self::Kif => Box::<Kif>::default(),
            Self::Csa => Box::<Csa>::default(),
            Self::History => Box::<History>::default(),
        }
    }
}
