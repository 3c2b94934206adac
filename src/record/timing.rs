//! Turns a record's clock readings into waits that can never make a flag fall.

use std::time::Duration;

use super::transcript::Ply;
use crate::rules::TimeControl;
use crate::scenario::values::parse_duration;

/// Readings are rounded, and servers give back a little for lag.
const ROUNDING: Duration = Duration::from_secs(2);
/// What a player who moved on a reading of 0:00:00 is taken to have had left.
const LAST_MOMENT: Duration = Duration::from_millis(100);

/// The first period of a `TimeControl` tag.
#[derive(Debug, Clone, Copy)]
pub struct StatedControl {
    initial: Duration,
    increment: Duration,
    /// Whether it lasts the whole game, as a scenario's clock does.
    whole_game: bool,
}

impl StatedControl {
    /// Reads `300`, `300+3` or `40/7200+30:3600`, all in seconds.
    pub fn parse(tag: &str) -> Option<Self> {
        let period = tag.split(':').next()?;
        let time = period.rsplit('/').next()?;
        let (initial, increment) = time.split_once('+').unwrap_or((time, "0"));
        let seconds = |text: &str| text.trim().parse::<f64>().ok().and(parse_duration(text));
        let initial = seconds(initial).filter(|initial| !initial.is_zero())?;
        Some(Self { initial, increment: seconds(increment)?, whole_game: time == tag })
    }
}

pub struct Timing {
    pub control: TimeControl,
    /// The time that passed before each ply.
    pub waits: Vec<Duration>,
}

impl Timing {
    pub fn of(stated: Option<StatedControl>, plies: &[Ply]) -> Self {
        let on_the_clock =
            stated.filter(|stated| stated.whole_game).and_then(|stated| Self::on_the_clock(stated, plies));
        on_the_clock.unwrap_or_else(|| Self::untimed(stated, plies))
    }

    /// Waits that bring the scenario's clocks to each reading. So a first move that earned no
    /// increment waits that long. `None` if a clock rises further than the control can explain.
    fn on_the_clock(StatedControl { initial, increment, .. }: StatedControl, plies: &[Ply]) -> Option<Self> {
        let mut clocks = [initial; 2];
        let waits = plies.iter().enumerate().map(|(index, ply)| {
            let left = &mut clocks[index % 2];
            let most = *left + increment;
            let reading = ply.clock.unwrap_or(most);
            let wait = most.saturating_sub(reading).min(left.saturating_sub(LAST_MOMENT));
            *left = most - wait;
            (reading <= most + ROUNDING).then_some(wait)
        });
        Some(Self { waits: waits.collect::<Option<_>>()?, control: TimeControl::Bank { initial, increment } })
    }

    /// The fall from each reading to the next, in a game with no clock to run out.
    fn untimed(stated: Option<StatedControl>, plies: &[Ply]) -> Self {
        let increment = stated.map_or(Duration::ZERO, |stated| stated.increment);
        let mut readings = [stated.map(|stated| stated.initial); 2];
        let waits = plies.iter().enumerate().map(|(index, ply)| {
            let reading = ply.clock?;
            let before = readings[index % 2].replace(reading)?;
            Some((before + increment).saturating_sub(reading).min(before))
        });
        Self { waits: waits.map(Option::unwrap_or_default).collect(), control: TimeControl::Unlimited }
    }
}
