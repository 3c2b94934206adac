use std::fmt;

use super::Side;

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<Side>,
    pub reason: Reason,
}

impl Outcome {
    pub fn win(winner: Side, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }

    pub fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(side) => write!(f, "{side} wins ({})", self.reason.name()),
            None => write!(f, "a draw ({})", self.reason.name()),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reason {
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    Threefold,
    Fourfold,
    Fivefold,
    FiftyMoves,
    SeventyFiveMoves,
    KingCaptured,
    TurnLimit,
    Resignation,
    Agreement,
    Timeout,
    TimeoutInsufficientMaterial,
}

/// Each reason's name, then the other spellings that libraries and people use, without separators.
const NAMES: [(Reason, &str, &[&str]); 14] = [
    (Reason::Checkmate, "checkmate", &["mate"]),
    (Reason::Stalemate, "stalemate", &[]),
    (Reason::InsufficientMaterial, "insufficient_material", &["material", "insufficient", "deadposition"]),
    (Reason::Threefold, "threefold_repetition", &["threefold"]),
    (Reason::Fourfold, "fourfold_repetition", &["fourfold", "sennichite"]),
    (Reason::Fivefold, "fivefold_repetition", &["fivefold"]),
    (Reason::FiftyMoves, "fifty_moves", &["fiftymove", "fiftymoverule", "50move", "50moves", "50moverule"]),
    (Reason::SeventyFiveMoves, "seventy_five_moves", &["seventyfivemove", "75move", "75moves", "75moverule"]),
    (Reason::KingCaptured, "king_captured", &["kingcapture"]),
    (Reason::TurnLimit, "turn_limit", &[]),
    (Reason::Resignation, "resignation", &["resign", "resigned"]),
    (Reason::Agreement, "agreement", &["agreed", "drawagreement"]),
    (Reason::Timeout, "timeout", &["time", "flag", "flagfall"]),
    (Reason::TimeoutInsufficientMaterial, "timeout_insufficient_material", &[]),
];

fn squashed(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

impl Reason {
    pub fn names() -> [&'static str; 14] {
        NAMES.map(|(_, name, _)| name)
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// Reads a reason in any case, with any separators, or by a common other name.
    pub fn named(text: &str) -> Option<Self> {
        let text = squashed(text);
        let spelled =
            |(_, name, others): &&(Self, &str, &[&str])| squashed(name) == text || others.contains(&text.as_str());
        NAMES.iter().find(spelled).map(|entry| entry.0)
    }
}

/// A draw that the side to move may claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    Threefold,
    FiftyMove,
}

impl Claim {
    pub const ALL: [Self; 2] = [Self::Threefold, Self::FiftyMove];

    pub fn name(self) -> &'static str {
        match self {
            Self::Threefold => "threefold",
            Self::FiftyMove => "fifty-move",
        }
    }

    pub fn named(text: &str) -> Option<Self> {
        let reason = Reason::named(text)?;
        Self::ALL.into_iter().find(|claim| claim.reason() == reason)
    }

    pub fn reason(self) -> Reason {
        match self {
            Self::Threefold => Reason::Threefold,
            Self::FiftyMove => Reason::FiftyMoves,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_reason_reads_back_from_its_name() {
        for (reason, ..) in NAMES {
            assert_eq!(Reason::named(reason.name()), Some(reason));
        }
        assert_eq!(Reason::named("SEVENTYFIVE_MOVES"), Some(Reason::SeventyFiveMoves));
        assert_eq!(Claim::named("fifty-move"), Some(Claim::FiftyMove));
    }
}
