//! So many an hour.

use std::collections::VecDeque;
use std::time::Duration;

const HOUR: Duration = Duration::from_secs(60 * 60);

#[derive(Debug, Default)]
pub struct Hourly<const LIMIT: usize>(VecDeque<Duration>);

impl<const LIMIT: usize> Hourly<LIMIT> {
    /// The earliest time, from `now` on, at which one more fits.
    pub fn free_at(&self, now: Duration) -> Duration {
        self.0.front().filter(|_| self.0.len() == LIMIT).map_or(now, |&oldest| now.max(oldest + HOUR))
    }

    pub fn is_spent(&self, now: Duration) -> bool {
        self.free_at(now) > now
    }

    pub fn is_unused(&self, now: Duration) -> bool {
        self.0.back().is_none_or(|&newest| newest + HOUR <= now)
    }

    pub fn count(&mut self, at: Duration) {
        if self.0.len() == LIMIT {
            self.0.pop_front();
        }
        self.0.push_back(at);
    }
}
