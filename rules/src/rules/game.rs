//! The games, the sides, and a position as somebody wrote it.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::spec::{ClauseId, Spec, chess, dice, shogi, wizard};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Game {
    Chess,
    Wizard,
    Dice,
    Shogi,
}

impl Game {
    pub const ALL: [Self; 4] = [Self::Chess, Self::Wizard, Self::Dice, Self::Shogi];

    pub fn name(self) -> &'static str {
        match self {
            Self::Chess => "chess",
            Self::Wizard => "wizard",
            Self::Dice => "dice",
            Self::Shogi => "shogi",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.name().eq_ignore_ascii_case(name))
    }

    /// The spec of the game's rules.
    pub fn spec(self) -> Spec {
        match self {
            Self::Chess => Spec::Chess,
            Self::Wizard => Spec::Wizard,
            Self::Dice => Spec::Dice,
            Self::Shogi => Spec::Shogi,
        }
    }

    /// The clause that a program breaks if it crashes or hangs in this game.
    pub fn process_clause(self) -> ClauseId {
        match self {
            Self::Chess => chess::PROCESS_ANSWERS,
            Self::Wizard => wizard::PROCESS_ANSWERS,
            Self::Dice => dice::PROCESS_ANSWERS,
            Self::Shogi => shogi::PROCESS_ANSWERS,
        }
    }

    pub fn initial_fen(self) -> &'static str {
        match self {
            Self::Shogi => "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
            Self::Chess | Self::Wizard | Self::Dice => "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A player. In shogi Black (sente) moves first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

impl Side {
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// 0 for White and 1 for Black.
    pub fn index(self) -> usize {
        self as usize
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Black => "black",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "white" | "w" | "gote" => Some(Self::White),
            "black" | "b" | "sente" => Some(Self::Black),
            _ => None,
        }
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The charge of wizard chess's fields c4, f4, c5 and f5.
pub type Charge = [u8; 4];

/// One to three dice, in rolled order: 1 is a pawn and 6 a king.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Roll(arrayvec::ArrayVec<u8, 3>);

impl Roll {
    const LETTERS: &str = "PNBRQK";

    pub fn new(dice: &[u8]) -> Option<Self> {
        let valid = !dice.is_empty() && dice.iter().all(|die| (1..=6).contains(die));
        dice.try_into().ok().filter(|_| valid).map(Self)
    }

    /// Reads piece letters in any case (`NBK`) or pips (`2 3 6`).
    pub fn parse(text: &str) -> Option<Self> {
        let die = |c: char| match c.to_digit(10) {
            Some(pips) => Some(pips as u8),
            None => Self::LETTERS.find(c.to_ascii_uppercase()).map(|index| index as u8 + 1),
        };
        let dice: Option<Vec<u8>> = text.chars().filter(|c| !matches!(c, ' ' | ',')).map(die).collect();
        Self::new(&dice?)
    }

    pub fn dice(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&die| f.write_str(&Self::LETTERS[usize::from(die) - 1..][..1]))
    }
}

/// Which edition of the Dice Chess rules applies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum DiceRevision {
    /// A king capture counts toward the longest turn, and en passant is stricter.
    #[default]
    Revised,
    /// The rules before those revisions.
    Earlier,
}

impl DiceRevision {
    pub const ALL: [Self; 2] = [Self::Revised, Self::Earlier];

    pub fn name(self) -> &'static str {
        match self {
            Self::Revised => "revised",
            Self::Earlier => "earlier",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|revision| revision.name() == name)
    }
}

/// A position as written, not yet validated.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Setup {
    pub game: Game,
    /// FEN, DFEN or SFEN; `None` is the initial position.
    pub fen: Option<String>,
    pub charge: Option<Charge>,
    pub revision: DiceRevision,
}

impl Setup {
    pub fn initial(game: Game) -> Self {
        Self { game, fen: None, charge: None, revision: DiceRevision::default() }
    }

    pub fn at(game: Game, fen: impl Into<String>) -> Self {
        Self { fen: Some(fen.into()), ..Self::initial(game) }
    }

    pub fn fen(&self) -> &str {
        self.fen.as_deref().unwrap_or(self.game.initial_fen())
    }
}

/// Why a set-up cannot be read, or cannot be a position of its game.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub String);
