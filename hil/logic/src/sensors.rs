//! From raw scans to lifts and placements.

/// A sensor changes state after this many scans that agree.
const DEBOUNCE_SCANS: usize = 3;
/// A piece rests once it has stayed for this many more, so one that slides across a square never does.
const RESTING_SCANS: usize = 6;

#[derive(Debug, Default)]
pub struct Sensors {
    raw: [u64; DEBOUNCE_SCANS],
    debounced: [u64; RESTING_SCANS + 1],
    /// The squares with a magnet over them.
    pub present: u64,
    /// The squares on which a piece has come to rest.
    pub resting: u64,
    /// What this scan took from `resting`.
    pub lifted: u64,
    /// What this scan added to `resting`.
    pub placed: u64,
}

impl Sensors {
    /// After this many scans, the pieces that stood there at power-on are resting.
    pub const WARM_UP_SCANS: u64 = (DEBOUNCE_SCANS + RESTING_SCANS) as u64;

    pub fn take(&mut self, scan: u64) {
        let always = remember(&mut self.raw, scan);
        let ever = self.raw.iter().fold(0, |set, scan| set | scan);
        self.present = (self.present | always) & ever;
        // A piece that has just left is still present, but must not come to rest.
        let resting = remember(&mut self.debounced, self.present) & (self.resting | scan);
        self.lifted = self.resting & !resting;
        self.placed = resting & !self.resting;
        self.resting = resting;
    }
}

/// Adds to a history, and returns the squares that are in all of it.
fn remember<const N: usize>(history: &mut [u64; N], newest: u64) -> u64 {
    history.copy_within(..N - 1, 1);
    history[0] = newest;
    history.iter().fold(u64::MAX, |set, entry| set & entry)
}
