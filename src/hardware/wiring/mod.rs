//! Checks what a test link reports against the emulated pins, and names the wiring fault.

mod explain;

use std::collections::VecDeque;
use std::time::Duration;

pub use explain::explain_answers;

use crate::board::device::{DeviceError, Frame, Rgbw};
use crate::board::wiring::Wiring;

/// Each file and each rank of it holds a different number of magnets, so no mix-up of them hides.
pub const STAIRCASE: u64 = 0x80c0_e0f0_f8fc_feff;
/// A scan may overlap a change, and a firmware may report it debounced.
pub const SCANS_TO_AGREE: u64 = 8;
/// A frame may be reported this long before it has been sent.
const SENDING_TIME: Duration = Duration::from_millis(60);
/// A report lags its frame by a few at most, so no more are kept.
const FRAMES_KEPT: usize = 64;
/// Scaling may put out a light that is dimmer than this.
const FAINT: u64 = 16;

#[derive(Default)]
pub struct CrossCheck {
    /// Frames of the link that the pins have yet to show, and when each came.
    claimed: VecDeque<(Duration, Frame)>,
    /// What the pins have shown, from the last frame that matched on.
    shown: VecDeque<Frame>,
    /// Whether the firmware scans the pins at all. One for a bare chip need not.
    scans_pins: bool,
    /// What was on the sensors at the last scan, and how many scans in a row have misread it.
    magnets: u64,
    misreadings: u64,
}

impl CrossCheck {
    pub fn link_showed(&mut self, frame: Frame, now: Duration) {
        self.claimed.push_back((now, frame));
    }

    pub fn pins_showed(
        &mut self,
        frames: impl Iterator<Item = Frame>,
        scanned: bool,
        now: Duration,
        wiring: &Wiring,
    ) -> Result<(), DeviceError> {
        self.scans_pins |= scanned;
        self.shown.extend(frames);
        while let Some((since, claimed)) = self.claimed.front() {
            match self.shown.iter().position(|shown| look_alike(claimed, shown)) {
                Some(found) => drop(self.shown.drain(..found)),
                None if self.shown.is_empty() && lit(claimed) == 0 => {}
                None if now - *since <= SENDING_TIME => return Ok(()),
                None => {
                    let likeness = |shown: &&Frame| lit(shown).count_ones().abs_diff(lit(claimed).count_ones());
                    return Err(explain::frames(claimed, self.shown.iter().rev().min_by_key(likeness), wiring));
                }
            }
            self.claimed.pop_front();
        }
        self.shown.drain(..self.shown.len().saturating_sub(FRAMES_KEPT));
        Ok(())
    }

    pub fn link_sensed(&mut self, sensed: u64, magnets: u64) -> Result<(), DeviceError> {
        let is_wrong = sensed != magnets && self.scans_pins;
        let earlier = if std::mem::replace(&mut self.magnets, magnets) == magnets { self.misreadings } else { 0 };
        self.misreadings = if is_wrong { earlier + 1 } else { 0 };
        if self.misreadings >= SCANS_TO_AGREE { Err(explain::scan(magnets, sensed)) } else { Ok(()) }
    }
}

pub fn lit(frame: &Frame) -> u64 {
    frame.iter().rev().fold(0, |set, led| set << 1 | u64::from(*led != Rgbw::OFF))
}

fn look_alike(claimed: &Frame, shown: &Frame) -> bool {
    claimed == shown || claimed.iter().zip(shown).all(|(&claimed, &shown)| same_hue(claimed, shown))
}

/// LED libraries scale by a brightness on the way out, so only the mix of the channels must agree.
fn same_hue(claimed: Rgbw, shown: Rgbw) -> bool {
    let [claimed, shown] = [claimed, shown].map(|led| [led.r, led.g, led.b, led.w].map(u64::from));
    let dot = |a: [u64; 4], b: [u64; 4]| a.iter().zip(b).map(|(a, b)| a * b).sum::<u64>();
    match (dot(claimed, claimed), dot(shown, shown)) {
        (0, shown) => shown == 0,
        (claimed, 0) => claimed < FAINT * FAINT,
        // The squared cosine of the angle between the two mixes is at least 0.8.
        (left, right) => 10 * dot(claimed, shown).pow(2) >= 8 * left * right,
    }
}
