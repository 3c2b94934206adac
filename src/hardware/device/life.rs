//! Noticing that the firmware has died.

use std::ops::DerefMut;
use std::time::Duration;

use super::ChipDevice;
use super::boot::Clock;
use crate::board::device::DeviceError;
use crate::hardware::Rig;

/// Firmware may wait a long while for a serial monitor. The judge allows a boot as long.
pub const BOOT: Duration = Duration::from_secs(40);
/// A firmware on its own clock may rightly block for long. The manual takes this much silence for a freeze.
const SILENCE: Duration = Duration::from_secs(30);
const SILENCE_ON_HOST_CLOCK: Duration = Duration::from_secs(2);
/// After this much silence the processor is asked whether it is still running.
pub const STATUS_PERIOD: Duration = Duration::from_millis(100);
/// A longer gap between two looks means that the host was held up, and the firmware may have been waiting for it.
pub const LONGEST_GAP: Duration = Duration::from_millis(100);

/// A time with no sign of life, on the bench's clock.
pub struct Silence {
    pub since: Duration,
    looked_at: Duration,
    /// How much of it the host has been listening to.
    length: Duration,
    next_status: Duration,
    is_at_boot: bool,
}

impl Silence {
    pub fn since(now: Duration) -> Self {
        Self { since: now, looked_at: now, length: Duration::ZERO, next_status: STATUS_PERIOD, is_at_boot: false }
    }

    pub fn at_boot(now: Duration) -> Self {
        Self { is_at_boot: true, ..Self::since(now) }
    }

    fn extend_to(&mut self, now: Duration) {
        self.length += (now - std::mem::replace(&mut self.looked_at, now)).min(LONGEST_GAP);
    }
}

impl<R: DerefMut<Target = Rig>> ChipDevice<R> {
    pub(super) fn note_life(&mut self) {
        if let Some(boot) = &mut self.boot {
            boot.silence = Silence::since(self.rig.bench.now());
        }
    }

    pub(super) fn check_life(&mut self) -> Result<(), DeviceError> {
        let (rig, Some(boot)) = (&mut *self.rig, &mut self.boot) else { return Ok(()) };
        let (usual, symptom) = match boot.clock {
            Clock::Host { .. } => (SILENCE_ON_HOST_CLOCK, "its test link has got no further"),
            Clock::Chip { .. } => {
                (if boot.silence.is_at_boot { BOOT } else { SILENCE }, "it has shown no scan, frame or line")
            }
        };
        let (patience, silence) = (rig.spec.tolerances.silence.unwrap_or(usual), &mut boot.silence);
        silence.extend_to(rig.bench.now());
        if silence.length > patience {
            return Err(rig.debugger.locate_hang(&format!("{symptom} for {}", humantime::format_duration(patience))));
        }
        let may_have_stopped = rig.bench.wired().map(|emulator| emulator.probe.chip().has_stopped());
        if may_have_stopped.unwrap_or(silence.length > silence.next_status) {
            silence.next_status = silence.length + STATUS_PERIOD;
            rig.debugger.check_running()?;
        }
        Ok(())
    }
}
