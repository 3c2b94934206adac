//! Switching the chip on and off.

use std::collections::VecDeque;
use std::ops::DerefMut;
use std::time::Duration;

use touchmove_logic::test_link::{Command, Report, VERSION};

use super::life::{BOOT, STATUS_PERIOD, Silence};
use super::{ChipDevice, POLL};
use crate::board::device::{DARK, DeviceError, EventKind};
use crate::hardware::link::TestLink;
use crate::hardware::stamps::Stamps;
use crate::hardware::wiring::CrossCheck;
use crate::hardware::{Rig, serial};
use crate::process::interrupted;

/// One spell of power.
pub struct Boot {
    pub link: Option<TestLink>,
    pub clock: Clock,
    /// In board time.
    pub powered_at: Duration,
    pub silence: Silence,
    /// The firmware's time in its latest report.
    pub reported_millis: u32,
    pub cross_check: CrossCheck,
    /// Lines that the emulator has seen, and the link has yet to announce.
    pub unannounced: VecDeque<String>,
}

pub enum Clock {
    /// The firmware may run up to `until`. Once it has paused, nothing happens before `next_due`.
    Host { until: u32, next_due: Option<u32> },
    /// It runs freely, since this time on the bench's clock.
    Chip { started: Duration, stamps: Stamps },
}

impl<R: DerefMut<Target = Rig>> ChipDevice<R> {
    pub(super) fn switch_on(&mut self) -> Result<(), DeviceError> {
        self.set_magnets(self.magnets)?;
        let forget = !std::mem::replace(&mut self.has_booted, true);
        let rig = &mut *self.rig;
        let has_link = rig.spec.uses_link();
        // Firmware on a rig is told to forget through its link, and ours is tested that way.
        if let Some(emulator) = rig.bench.wired().filter(|_| forget && rig.profile.offers == 0) {
            emulator.forget_saves();
        }
        if let Some(saves) = rig.spec.saves.as_ref().filter(|saves| forget && !saves.is_empty()) {
            rig.debugger.erase(saves)?;
        }
        rig.debugger.hold_in_reset()?;
        if let Some(emulator) = rig.bench.wired() {
            emulator.cut_power();
        } else if let Some(tester) = &mut rig.tester {
            // Arduino's core enters the boot loader if RAM tells of a reset just before this one.
            rig.debugger.clear_ram()?;
            tester.restart(self.magnets, &mut *rig.bench)?;
        } else {
            rig.control_block.erase(&mut rig.debugger)?;
        }
        if let Some(port) = &mut rig.serial {
            // The last words of the previous boot may still be on their way.
            rig.bench.wait(serial::LATENCY);
            port.discard()?;
        }
        rig.debugger.release()?;

        let link = if has_link { Some(self.await_hello()?) } else { None };
        let (host_clock, now) = (self.is_on_host_clock(), self.rig.bench.now());
        self.boot = Some(Boot {
            link,
            clock: if host_clock {
                Clock::Host { until: 0, next_due: None }
            } else {
                Clock::Chip { started: now, stamps: Stamps::default() }
            },
            powered_at: self.now,
            silence: Silence::at_boot(now),
            reported_millis: 0,
            cross_check: CrossCheck::default(),
            unannounced: VecDeque::new(),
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

    fn await_hello(&mut self) -> Result<TestLink, DeviceError> {
        let rig = &mut *self.rig;
        let (started, patience) = (rig.bench.now(), rig.spec.tolerances.silence.unwrap_or(BOOT));
        let mut attached = None;
        loop {
            // The looks grow further apart, and much faster if each is a search of all RAM.
            let waited = rig.bench.now() - started;
            let pause = if rig.control_block.is_located() { POLL.max(waited / 8) } else { STATUS_PERIOD.max(waited) };
            rig.bench.wait(pause);
            if attached.is_none() {
                attached = rig.control_block.attach(&mut rig.debugger.core()?)?;
            }
            if let Some(mut link) = attached.take() {
                if let Some(hello) = link.receive(&mut rig.debugger.core()?)?.first() {
                    rig.profile.offers = offers_in(hello)?;
                    return Ok(link);
                }
                attached = Some(link);
            }
            rig.debugger.check_running()?;
            if waited > patience || interrupted() {
                let patience = humantime::format_duration(patience);
                return Err(rig.debugger.locate_hang(&format!("its test link did not say hello within {patience}")));
            }
        }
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
