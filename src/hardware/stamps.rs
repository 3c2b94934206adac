//! Puts another chip's time stamps on our clock, and keeps the spans between them.

use std::time::Duration;

/// Two crystals drift apart by less than one part in this many.
const DRIFT: i128 = 5000;

/// A report comes some time after its stamp, so the one that came soonest tells best how the two clocks stand.
#[derive(Default)]
pub struct Stamps {
    /// The latest stamp, and how far our clock is ahead of that one, in nanoseconds.
    latest: Option<(Duration, i128)>,
}

impl Stamps {
    /// Notes that a stamp had come by `now`. Do so for all that came together, before any is placed.
    pub fn note(&mut self, stamp: Duration, now: Duration) {
        let seen = nanos(now) - nanos(stamp);
        let drifted = self.latest.map(|(latest, ahead)| ahead + nanos(stamp.saturating_sub(latest)) / DRIFT);
        self.latest = Some((stamp, drifted.map_or(seen, |drifted| drifted.min(seen))));
    }

    pub fn place(&self, stamp: Duration) -> Duration {
        let ahead = self.latest.map_or(0, |(_, ahead)| ahead);
        Duration::from_nanos((nanos(stamp) + ahead).try_into().unwrap_or(0))
    }
}

fn nanos(time: Duration) -> i128 {
    time.as_nanos() as i128
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_reports_keep_their_spans_and_a_slow_crystal_is_followed() {
        let (mut stamps, ms) = (Stamps::default(), Duration::from_millis);
        stamps.note(ms(0), ms(501));
        [100, 103].into_iter().for_each(|stamp| stamps.note(ms(stamp), ms(700)));
        assert_eq!([100, 103].map(|stamp| stamps.place(ms(stamp)).as_millis()), [601, 604]);
        // An hour on, at 100 parts in a million.
        (1..=3600).for_each(|second| stamps.note(ms(1000 * second), ms(501 + 1000 * second + second / 10)));
        assert!(stamps.place(ms(3_600_000)).abs_diff(ms(3_600_861)) <= ms(1));
    }
}
