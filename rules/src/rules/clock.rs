//! Time controls and game clocks. Time is an argument, so they run as well virtually as really.

use std::fmt;
use std::time::Duration;

use super::Side;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum TimeControl {
    #[default]
    Unlimited,
    /// One bank a side, and an increment (zero for sudden death) after each completed move.
    Bank { initial: Duration, increment: Duration },
    /// A fresh budget for each move, with no carry-over.
    PerMove(Duration),
}

impl TimeControl {
    pub fn sudden_death(initial: Duration) -> Self {
        Self::Bank { initial, increment: Duration::ZERO }
    }

    /// Whether a clock that is `off` by this much has about one increment too many or too few.
    pub fn is_off_by_increment(self, off: Duration) -> bool {
        matches!(self, Self::Bank { increment, .. } if off.abs_diff(increment) < increment / 2)
    }
}

/// As scenarios write it: `unlimited`, `3m`, `5m+3s` or `30s/move`.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Unlimited => f.write_str("unlimited"),
            Self::Bank { initial, increment } if increment.is_zero() => f.write_str(&Clocks::text(initial)),
            Self::Bank { initial, increment } => write!(f, "{}+{}", Clocks::text(initial), Clocks::text(increment)),
            Self::PerMove(budget) => write!(f, "{}/move", Clocks::text(budget)),
        }
    }
}

/// The time that each side has left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clocks([Duration; 2]);

impl Clocks {
    pub fn new(white: Duration, black: Duration) -> Self {
        Self([white, black])
    }

    pub fn left(&self, side: Side) -> Duration {
        self.0[side.index()]
    }

    pub(super) fn set(&mut self, side: Side, left: Duration) {
        self.0[side.index()] = left;
    }

    /// A time as scenarios write it: `2m58s`, `1s500ms`, `0s`.
    pub fn text(time: Duration) -> String {
        let millis = time.as_millis();
        let parts =
            [(millis / 3_600_000, "h"), (millis / 60_000 % 60, "m"), (millis / 1000 % 60, "s"), (millis % 1000, "ms")];
        let text: String =
            parts.iter().filter(|(count, _)| *count > 0).map(|(count, unit)| format!("{count}{unit}")).collect();
        if text.is_empty() { "0s".into() } else { text }
    }
}

impl fmt::Display for Clocks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "white {}, black {}", Self::text(self.0[0]), Self::text(self.0[1]))
    }
}
