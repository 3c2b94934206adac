//! Switching the chip on and off, and noticing when it has died in between.

use std::ops::DerefMut;
use std::time::Duration;

use touchmove_logic::test_link::{Command, Report, VERSION};

use super::{ChipDevice, DARK, POLL};
use crate::board::device::{DeviceError, EventKind};
use crate::hardware::Rig;
use crate::hardware::link::Link;
use crate::hardware::wiring::CrossCheck;

/// A firmware on its own clock may rightly block for long, in a boot or while it joins a network.
const SILENCE: Duration = Duration::from_secs(12);
const SILENCE_ON_HOST_CLOCK: Duration = Duration::from_secs(2);
/// After this much silence the processor is asked whether it is still running.
const STATUS_PERIOD: Duration = Duration::from_millis(100);

/// One spell of power.
pub struct Boot {
    pub link: Option<Link>,
    pub clock: Clock,
    /// In board time. The other times are the bench's.
    pub powered_at: Duration,
    pub heard_at: Duration,
    checked_at: Duration,
    /// The firmware's time in its latest report.
    pub reported_millis: u32,
    pub cross_check: CrossCheck,
}

pub enum Clock {
    /// The firmware may run up to `until`. Once it has paused, nothing happens before `next_due`.
    Host {
        until: u32,
        next_due: Option<u32>,
    },
    Chip {
        started: Duration,
    },
}

impl<R: DerefMut<Target = Rig>> ChipDevice<R> {
    pub(super) fn switch_on(&mut self) -> Result<(), DeviceError> {
        self.set_magnets(self.magnets)?;
        let forget = !std::mem::replace(&mut self.has_booted, true);
        let rig = &mut *self.rig;
        let has_link = rig.spec.image.has_link;
        // Firmware on a rig is told to forget through its link, and ours is tested that way.
        if let Some(emulator) = rig.bench.wired().filter(|_| forget && rig.profile.offers == 0) {
            emulator.forget_saves();
        }
        rig.debugger.hold_in_reset()?;
        if has_link {
            rig.control_block.erase(&mut rig.debugger.core()?)?;
        }
        rig.bench.wired().into_iter().for_each(|emulator| emulator.cut_power());
        rig.serial.iter_mut().try_for_each(|serial| serial.discard())?;
        rig.debugger.release()?;

        let link = if has_link { Some(self.await_hello()?) } else { None };
        let (host_clock, now) = (self.is_on_host_clock(), self.rig.bench.now());
        self.boot = Some(Boot {
            link,
            clock: if host_clock { Clock::Host { until: 0, next_due: None } } else { Clock::Chip { started: now } },
            powered_at: self.now,
            heard_at: now,
            checked_at: now,
            reported_millis: 0,
            cross_check: CrossCheck::default(),
        });
        self.inject();
        self.send(Command::Start { forget, host_clock });
        self.await_pause()
    }

    pub(super) fn switch_off(&mut self, at: Duration) -> Result<(), DeviceError> {
        if self.boot.take().is_some() {
            self.network.cut_power();
            self.emit(at, EventKind::Frame(DARK));
            self.rig.debugger.hold_in_reset()?;
        }
        Ok(())
    }

    fn await_hello(&mut self) -> Result<Link, DeviceError> {
        let rig = &mut *self.rig;
        let (started, patience) = (rig.bench.now(), rig.spec.tolerances.silence.unwrap_or(SILENCE));
        let mut link = None;
        loop {
            // A search of all RAM is slow, so the looks grow further apart.
            let waited = rig.bench.now() - started;
            rig.bench.wait(if rig.control_block.is_located() {
                POLL.max(waited / 8)
            } else {
                STATUS_PERIOD.max(waited)
            });
            let mut core = rig.debugger.core()?;
            if link.is_none() {
                link = rig.control_block.attach(&mut core)?;
            }
            let first =
                link.as_mut().map(|link| link.receive(&mut core)).transpose()?.and_then(|all| all.into_iter().next());
            drop(core);
            if let Some((message, link)) = first.and_then(|message| Some((message, link.take()?))) {
                rig.profile.offers = offers_in(&message)?;
                return Ok(link);
            }
            rig.debugger.check_running()?;
            if waited > patience {
                let symptom =
                    format!("its test link did not say hello within {}", humantime::format_duration(patience));
                return Err(rig.debugger.locate_hang(&symptom)?);
            }
        }
    }

    pub(super) fn check_life(&mut self) -> Result<(), DeviceError> {
        let (rig, Some(boot)) = (&mut *self.rig, &mut self.boot) else { return Ok(()) };
        let now = rig.bench.now();
        let (usual, symptom) = match boot.clock {
            Clock::Host { .. } => (SILENCE_ON_HOST_CLOCK, "its test link has got no further"),
            Clock::Chip { .. } => (SILENCE, "it has shown no scan, frame or line"),
        };
        let patience = rig.spec.tolerances.silence.unwrap_or(usual);
        if now - boot.heard_at > patience {
            return Err(rig
                .debugger
                .locate_hang(&format!("{symptom} for {}", humantime::format_duration(patience)))?);
        }
        if now - boot.heard_at.max(boot.checked_at) > STATUS_PERIOD {
            boot.checked_at = now;
            rig.debugger.check_running()?;
        }
        Ok(())
    }
}

fn offers_in(message: &[u8]) -> Result<u8, DeviceError> {
    match Report::decode(message) {
        Some((_, Report::Hello { version: VERSION, offers })) => Ok(offers),
        Some((_, Report::Hello { version, .. })) => Err(DeviceError::Gone(format!(
            "the firmware's test link is version {version}, and this program speaks {VERSION}"
        ))),
        _ => Err(DeviceError::Crashed("the firmware's test link did not start with a hello".into())),
    }
}
