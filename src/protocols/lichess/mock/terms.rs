//! What a challenge offers: a variant, a time control, and whether the game is rated.

use std::time::Duration;

use crate::rules::{Game, Setup};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Variant {
    pub key: &'static str,
    /// Clients choose their rules by it, so it is spelled as Lichess does.
    pub name: &'static str,
    pub short: &'static str,
}

const fn variant(key: &'static str, name: &'static str, short: &'static str) -> Variant {
    Variant { key, name, short }
}

impl Variant {
    pub const STANDARD: Self = variant("standard", "Standard", "Std");
    pub const FROM_POSITION: Self = variant("fromPosition", "From Position", "FEN");
    pub const CHESS_960: Self = variant("chess960", "Chess960", "960");
    /// Those that the mock cannot play.
    pub const OTHERS: [Self; 8] = [
        Self::CHESS_960,
        variant("crazyhouse", "Crazyhouse", "Crazy"),
        variant("antichess", "Antichess", "Anti"),
        variant("atomic", "Atomic", "Atom"),
        variant("horde", "Horde", "Horde"),
        variant("kingOfTheHill", "King of the Hill", "KotH"),
        variant("racingKings", "Racing Kings", "Racing"),
        variant("threeCheck", "Three-check", "3check"),
    ];

    pub fn named(key: &str) -> Option<Self> {
        [Self::STANDARD, Self::FROM_POSITION].into_iter().chain(Self::OTHERS).find(|variant| variant.key == key)
    }

    pub fn is_played(self) -> bool {
        !Self::OTHERS.contains(&self)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// In seconds.
    Clock {
        limit: u32,
        increment: u32,
    },
    Days(u32),
    Unlimited,
}

impl Timing {
    pub fn is_real_time(self) -> bool {
        matches!(self, Self::Clock { .. })
    }

    /// The key and the name of its speed, and the seconds in which a first move is due.
    pub fn speed(self) -> (&'static str, &'static str, Option<u64>) {
        let Self::Clock { limit, increment } = self else { return ("correspondence", "Correspondence", None) };
        match u64::from(limit) + 40 * u64::from(increment) {
            ..30 => ("ultraBullet", "UltraBullet", Some(15)),
            30..180 => ("bullet", "Bullet", Some(20)),
            180..480 => ("blitz", "Blitz", Some(25)),
            480..1500 => ("rapid", "Rapid", Some(30)),
            1500.. => ("classical", "Classical", Some(35)),
        }
    }

    /// The time that a side starts with.
    pub fn initial(self) -> Duration {
        match self {
            Self::Clock { limit, increment } => Duration::from_secs(if limit == 0 { increment } else { limit }.into()),
            Self::Days(days) => Duration::from_hours(24 * u64::from(days)),
            Self::Unlimited => Duration::from_millis(i32::MAX as u64),
        }
    }

    pub fn increment(self) -> Duration {
        if let Self::Clock { increment, .. } = self { Duration::from_secs(increment.into()) } else { Duration::ZERO }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Terms {
    pub variant: Variant,
    pub timing: Timing,
    pub is_rated: bool,
    /// Present in a game from a position.
    pub fen: Option<String>,
}

impl Terms {
    pub fn casual(timing: Timing) -> Self {
        Self { variant: Variant::STANDARD, timing, is_rated: false, fen: None }
    }

    /// The same from a position, which cannot be rated.
    pub fn starting_at(self, fen: &str) -> Self {
        Self { variant: Variant::FROM_POSITION, is_rated: false, fen: Some(fen.into()), ..self }
    }

    pub fn setup(&self) -> Setup {
        Setup { fen: self.fen.clone(), ..Setup::initial(Game::Chess) }
    }

    /// The key and the name of the rating that such a game counts for.
    pub fn perf(&self) -> (&'static str, &'static str) {
        let (key, name, _) = self.timing.speed();
        if self.variant.is_played() { (key, name) } else { (self.variant.key, self.variant.name) }
    }
}
