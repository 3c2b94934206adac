//! What a server's clocks can honestly show. The server acted somewhere between our sending a
//! request and reading its answer, so each time is known only as a range.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::rules::{Clocks, Side};

/// The span in which the server did something.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub earliest: Instant,
    pub latest: Instant,
}

impl Window {
    /// From `earliest` until now.
    pub fn since(earliest: Instant) -> Self {
        Self { earliest, latest: Instant::now() }
    }
}

/// The real time that each side has used.
#[derive(Debug, Clone, Default)]
pub struct Stopwatch {
    /// The least and the most of each side, over finished turns.
    used: [(Duration, Duration); 2],
    running: Option<(Side, Window)>,
}

impl Stopwatch {
    /// At some moment in `window` the running clock stopped, and that of `side` started.
    pub fn switch(&mut self, side: Option<Side>, window: Window) {
        self.used = Side::ALL.map(|side| self.used(side, window).into_inner());
        self.running = side.map(|side| (side, window));
    }

    /// What `side` had used at some moment in `window`.
    pub fn used(&self, side: Side, window: Window) -> RangeInclusive<Duration> {
        let (least, most) = self.used[side.index()];
        match self.running {
            Some((running, began)) if running == side => {
                least + window.earliest.duration_since(began.latest)
                    ..=most + window.latest.duration_since(began.earliest)
            }
            _ => least..=most,
        }
    }

    /// The clocks that a server showed in `window`, as they would be had only the scripted time
    /// passed: `scripted` itself, off by as much as `shown` lies outside what real time allows.
    /// `granted` is all the time that each side has been given.
    pub fn correct(&self, shown: Clocks, window: Window, granted: Clocks, scripted: Clocks) -> Clocks {
        let [white, black] = Side::ALL.map(|side| {
            let (least_used, most_used) = self.used(side, window).into_inner();
            let [least, most] = [most_used, least_used].map(|used| granted.left(side).saturating_sub(used));
            let (surplus, shortfall) = (shown.left(side).saturating_sub(most), least.saturating_sub(shown.left(side)));
            scripted.left(side).saturating_add(surplus).saturating_sub(shortfall)
        });
        Clocks::new(white, black)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_in_flight_is_never_held_against_a_server() {
        let (start, seconds) = (Instant::now(), Duration::from_secs);
        let window = |earliest, latest| Window { earliest: start + seconds(earliest), latest: start + seconds(latest) };
        let clocks = |white, black| Clocks::new(seconds(white), seconds(black));
        let mut watch = Stopwatch::default();
        watch.switch(Some(Side::White), window(0, 1));
        watch.switch(Some(Side::Black), window(10, 12));
        // White used 9 to 12 seconds, and Black 8 to 11.
        let correct = |shown| watch.correct(shown, window(20, 21), clocks(60, 60), clocks(51, 52));
        assert_eq!(correct(clocks(48, 52)), clocks(51, 52));
        assert_eq!(correct(clocks(51, 49)), clocks(51, 52));
        assert_eq!(correct(clocks(46, 55)), clocks(49, 55));
    }
}
