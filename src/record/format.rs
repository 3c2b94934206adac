//! Tells a record's format from what it holds, since downloads often end in `.txt`.

use std::path::Path;

use super::csa::Csa;
use super::epd::{self, Epd};
use super::history::History;
use super::jkf::{self, Jkf};
use super::kif::Kif;
use super::pgn::Pgn;
use super::position_line::{self, PositionLines};
use super::{Reader, dice_history, foreign, ki2, tags};
use crate::input::{InputError, Legacy};

/// How gzip, Zstandard, bzip2, zip, 7z, xz and RAR files begin. Databases are published in all of them.
const ARCHIVES: [&[u8]; 7] =
    [b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"BZh", b"PK\x03\x04", b"7z\xbc\xaf", b"\xfd7zXZ", b"Rar!"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Pgn,
    Epd,
    /// KI2 as well, which differs only in its moves.
    Kif,
    Csa,
    Jkf,
    PositionLines,
    History,
}

/// Whether a line is a Markdown fence or a comment, as JSON has around it when it was copied from a page.
pub(super) fn is_around_json(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("//")
}

impl Format {
    /// The format of a file that starts with `bytes`, which read as `start`.
    pub fn of(path: &Path, bytes: &[u8], start: &str) -> Result<Self, InputError> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let lines = || start.lines().map(str::trim);
        let json = start.split_inclusive('\n').skip_while(|line| line.trim().is_empty() || is_around_json(line));
        let json: String = json.collect();
        if ARCHIVES.iter().any(|start| bytes.starts_with(start)) {
            let hint = "unpack it, or pipe it in: zstdcat games.pgn.zst | touchmove import -".to_owned();
            let compressed = || InputError::new("this file is compressed").hint(hint);
            return Err(foreign::by_extension(&extension).unwrap_or_else(compressed));
        } else if json.trim_start().starts_with('{') && dice_history::is_record(&json) {
            return Ok(Self::History);
        } else if jkf::is_record(&json) {
            return Ok(Self::Jkf);
        }
        // A position alone on a line may be a diagram in a comment, so it decides only where there are no numbered moves.
        let is_numbered = || lines().any(|line| line.starts_with("1.") || line.starts_with("1 "));
        let of_record = lines().find_map(Self::of_line);
        let of_list = || lines().find_map(Self::of_position).filter(|_| !is_numbered());
        let refusal = foreign::by_start(bytes).or_else(|| foreign::by_extension(&extension));
        let is_psn = lines().take(20).any(|line| line.starts_with("[Sente "));
        match (of_record.or_else(of_list), refusal) {
            _ if is_psn => Err(foreign::by_extension("psn").unwrap_or_else(foreign::no_game)),
            (Some(format), _) => Ok(format),
            (None, Some(refusal)) => Err(refusal),
            (None, None) => Ok(Self::of_extension(&extension)
                .or_else(|| is_numbered().then_some(Self::Pgn))
                .unwrap_or(Self::History)),
        }
    }

    fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "pgn" => Some(Self::Pgn),
            "epd" | "fen" => Some(Self::Epd),
            "kif" | "kifu" | "ki2" | "ki2u" | "bod" => Some(Self::Kif),
            "csa" => Some(Self::Csa),
            "jkf" => Some(Self::Jkf),
            "sfen" | "usi" => Some(Self::PositionLines),
            _ => None,
        }
    }

    fn of_line(line: &str) -> Option<Self> {
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| line.starts_with(prefix));
        if tags::is_pair(line) {
            Some(Self::Pgn)
        } else if starts(&["#KIF", "手合割", "手数", "先手", "後手", "開始日時"]) || ki2::starts_with_a_move(line)
        {
            Some(Self::Kif)
        } else {
            (line == "PI" || starts(&["N+", "N-", "P1-", "P1 *", "P+", "P-", "V2.", "V3."])).then_some(Self::Csa)
        }
    }

    fn of_position(line: &str) -> Option<Self> {
        let epd = || epd::is_position(line).then_some(Self::Epd);
        position_line::is_position(line).then_some(Self::PositionLines).or_else(epd)
    }

    pub fn legacy(self) -> Legacy {
        match self {
            Self::Pgn | Self::Epd | Self::History => Legacy::Latin1,
            Self::Kif | Self::Csa | Self::Jkf | Self::PositionLines => Legacy::ShiftJis,
        }
    }

    pub fn reader(self) -> Box<dyn Reader> {
        match self {
            Self::Pgn => Box::<Pgn>::default(),
            Self::Epd => Box::new(Epd),
            Self::Kif => Box::<Kif>::default(),
            Self::Csa => Box::<Csa>::default(),
            Self::Jkf => Box::<Jkf>::default(),
            Self::PositionLines => Box::new(PositionLines),
            Self::History => Box::<History>::default(),
        }
    }
}
