use crate::{MICROSECOND, Picos};

const LONGEST_LAP: Picos = 20 * MICROSECOND;
const LONGEST_SKIP: Picos = 100 * MICROSECOND;

/// Spots a busy-wait on a clock, by reads that come at an even pace with no output between them.
/// Such a wait is hurried along, and may end late by a sixteenth of its length, or 100 µs at most.
#[derive(Default)]
pub struct ClockPolling {
    began_at: Picos,
    read_at: Picos,
    lap: Picos,
}

impl ClockPolling {
    /// The time that it is when the clock is read at `now`. It never passes `limit`.
    pub fn read(&mut self, now: Picos, limit: Picos) -> Picos {
        let lap = now - self.read_at;
        if lap != self.lap || lap > LONGEST_LAP {
            self.began_at = now;
        }
        self.lap = lap;
        self.read_at = (now + ((now - self.began_at) / 16).min(LONGEST_SKIP)).min(limit).max(now);
        self.read_at
    }

    pub fn interrupt(&mut self) {
        self.lap = 0;
    }
}
