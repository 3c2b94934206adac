//! What a server's clocks may honestly show, and its flag.

use std::time::Duration;

use super::FollowedGame;
use crate::conformance::{Stopwatch, Window};
use crate::finding::Stop;
use crate::protocols::dice::mock::wire::{self, Clocks};
use crate::rules::{self, Outcome, Reason, Side, TimeControl};
use crate::spec::ClauseId;
use crate::spec::dice_api::*;

const TURN_CAP: Duration = Duration::from_secs(120);
/// A server may round to the millisecond at each turn.
const ROUNDING: Duration = Duration::from_millis(1);

const CLOCK_CLAUSES: [ClauseId; 4] = [CLOCK_CONTROL, CLOCK_RUN, CLOCK_FISCHER, CLOCK_PER_MOVE];

pub(super) struct Timing {
    control: TimeControl,
    watch: Stopwatch,
    /// The turns that each side has played, passes aside.
    played: [u32; 2],
    /// When the pending roll was made.
    rolled: Option<Window>,
}

impl Timing {
    pub fn new(control: wire::TimeControl) -> Self {
        Self { control: control.into(), watch: Stopwatch::default(), played: [0; 2], rolled: None }
    }

    pub fn start(&mut self, side: Side, window: Window) {
        if matches!(self.control, TimeControl::PerMove(_)) {
            self.watch = Stopwatch::default();
        }
        self.watch.switch(Some(side), window);
        self.rolled = Some(window);
    }

    pub fn stop(&mut self, side: Side, played: bool, window: Window) {
        self.watch.switch(None, window);
        self.played[side.index()] += u32::from(played);
    }

    /// All the time that a side has been given.
    fn granted(&self, side: Side) -> Option<Duration> {
        match self.control {
            TimeControl::Unlimited => None,
            TimeControl::Bank { initial, increment } => Some(initial + increment * self.played[side.index()]),
            TimeControl::PerMove(budget) => Some(budget),
        }
    }
}

impl FollowedGame<'_, '_> {
    /// A running clock may be shown as of now, or as of the roll.
    pub(super) fn check_clocks(&mut self, what: &str, shown: Option<Clocks>) {
        let (timing, endpoint) = (&self.timing, self.checks.endpoint);
        let timed = timing.control != TimeControl::Unlimited;
        if timed || shown.is_some() {
            self.checks.check(
                CLOCK_CONTROL,
                shown.is_some() == timed,
                format!("{what} has {} clocks under {}", if timed { "no" } else { "" }, timing.control),
            );
        }
        let Some(shown) = shown.map(rules::Clocks::from).filter(|_| timed) else { return };
        let window = Window { earliest: timing.rolled.unwrap_or(self.began).earliest, latest: endpoint.now() };
        let slack = endpoint.config.tolerance + ROUNDING * (self.turns.len() as u32 + 1);
        for side in Side::ALL {
            let (granted, used) = (timing.granted(side).unwrap_or_default(), timing.watch.used(side, window));
            let [least, most] = [used.end(), used.start()].map(|&used| granted.saturating_sub(used));
            let off = shown.left(side).saturating_sub(most).max(least.saturating_sub(shown.left(side)));
            let as_seconds = shown.left(side).saturating_mul(1000);
            let is_in_seconds = as_seconds.abs_diff(as_seconds.max(least).min(most)) <= slack + Duration::from_secs(1);
            let clause = match timing.control {
                _ if is_in_seconds => CLOCK_RUN,
                TimeControl::PerMove(_) => CLOCK_PER_MOVE,
                control if control.is_off_by_increment(off) => CLOCK_FISCHER,
                _ => CLOCK_RUN,
            };
            // Once a clock is wrong, all that follows from it is too.
            if off > slack && !self.checks.evidence.breaches.iter().any(|breach| CLOCK_CLAUSES.contains(&breach.clause))
            {
                let [shown, least, most] = [shown.left(side), least, most].map(rules::Clocks::text);
                let breach =
                    self.checks.breach(clause, format!("{what} gives {side} {shown}, and it has {least} to {most}"));
                self.checks.evidence.breach(breach.values(format!("{least} to {most}"), shown));
            }
        }
    }

    /// Lets the first turn's time run out, asking nothing meanwhile.
    pub fn outwait_clock(&mut self) -> Result<(), Stop> {
        let (side, rolled) = (self.rules().turn(), self.timing.rolled.unwrap_or(self.began));
        let (clause, time) = match self.timing.granted(side) {
            Some(time) => (CLOCK_FLAG, time),
            None => (CLOCK_CAP, TURN_CAP),
        };
        let event = self.timely(clause, "the loss on time", rolled, time)?;
        self.conclude(clause, event, Outcome::win(!side, Reason::Timeout))
    }
}
