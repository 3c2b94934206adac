//! Taking in what the chip has done: from its test link, its serial port and, if emulated, its pins.

use std::ops::DerefMut;
use std::time::Duration;

use touchmove_logic::test_link::{self, Command, Report, offers};

use super::boot::{Boot, Clock};
use super::life::Silence;
use super::{ChipDevice, POLL};
use crate::board::device::{DeviceError, EventKind, Progress};
use crate::hardware::Rig;
use crate::hardware::emulator::Sighting;
use crate::hardware::serial::WIRING;

/// How much of an unreadable message is shown.
const QUOTED_BYTES: usize = 12;

impl<R: DerefMut<Target = Rig>> ChipDevice<R> {
    pub(super) fn listen(&mut self) -> Result<(), DeviceError> {
        let messages = match &mut self.boot {
            Some(Boot { link: Some(link), .. }) => link.receive(&mut self.rig.debugger.core()?)?,
            _ => Vec::new(),
        };
        // A line that nothing dates is taken to have come first, since the UART is the slower road.
        let last_look = self.now;
        self.catch_up();
        while !self.announces_lines()
            && let Some(line) = self.serial_line()?
        {
            self.take_line(line, last_look);
        }
        self.watch_pins()?;
        messages.iter().try_for_each(|message| self.take_message(message))
    }

    fn announces_lines(&self) -> bool {
        self.offers(offers::CLOCK)
    }

    fn watch_pins(&mut self) -> Result<(), DeviceError> {
        let now = self.rig.bench.now();
        let (Some(emulator), Some(boot)) = (self.rig.bench.wired(), &mut self.boot) else { return Ok(()) };
        let Sighting { frames, garbled, stirred, scans } = emulator.look();
        garbled.map(DeviceError::Miswired).map_or(Ok(()), Err)?;
        if boot.link.is_some() {
            return boot.cross_check.pins_showed(frames.into_iter().map(|(_, frame)| frame), scans > 0, now);
        }
        self.scans += scans;
        for (at, frame) in frames {
            self.emit(self.now.saturating_sub(now - at), EventKind::Frame(frame));
        }
        if stirred {
            self.note_life();
        }
        Ok(())
    }

    fn take_message(&mut self, message: &[u8]) -> Result<(), DeviceError> {
        let broken = |how: String| DeviceError::Crashed(format!("the firmware's test link {how}"));
        let (bench_time, is_wired) = (self.rig.bench.now(), self.rig.is_wired);
        let Some(boot) = &mut self.boot else { return Ok(()) };
        let start = &message[..message.len().min(QUOTED_BYTES)];
        let (millis, report) = Report::decode(message)
            .ok_or_else(|| broken(format!("sent an unreadable message, starting {start:02x?}")))?;
        let stamped = boot.powered_at + Duration::from_millis(millis.into());
        let at = match &mut boot.clock {
            Clock::Chip { .. } => stamped.min(self.now),
            Clock::Host { until, next_due } if report == Report::Paused => {
                *next_due = Some(millis.max(*until));
                return Ok(());
            }
            Clock::Host { until, .. } if millis >= (*until).max(1) => {
                return Err(broken("ran past the time that it was given".into()));
            }
            Clock::Host { .. } => stamped,
        };
        // On the host's clock, a firmware that talks but gets nowhere is still hung.
        if matches!(boot.clock, Clock::Chip { .. }) || millis > boot.reported_millis {
            (boot.silence, boot.reported_millis) = (Silence::since(bench_time), millis);
        }
        match report {
            Report::Hello { .. } => return Err(broken("said hello again, so the firmware has restarted".into())),
            Report::Scan(sensed) => {
                (self.scans, self.rig.sensed) = (self.scans + 1, sensed);
                if is_wired {
                    boot.cross_check.link_sensed(sensed, self.magnets)?;
                }
            }
            Report::Frame(bytes) => {
                let frame = test_link::unpack(bytes);
                if is_wired {
                    boot.cross_check.link_showed(frame, bench_time);
                }
                self.emit(at, EventKind::Frame(frame));
            }
            Report::Printed if self.announces_lines() => self.await_line(at)?,
            Report::Printed | Report::Paused => {}
            Report::PowerLost => {
                self.emit(at, EventKind::PowerLost);
                self.switch_off(at)?;
            }
            request => self.serve_network(request, at),
        }
        Ok(())
    }

    fn serve_network(&mut self, request: Report, at: Duration) {
        let mut events = Vec::new();
        match request {
            Report::AccessPointOpened(name, password) => {
                self.network.open_access_point(name, password, at, &mut events)
            }
            Report::AccessPointClosed => self.network.close_access_point(at, &mut events),
            Report::Join => self.network.join(at, &mut events),
            Report::AskWifi => self.send(Command::Wifi(self.network.link(at))),
            Report::Request(host, target) => self.network.get(host, target, at, &mut events),
            Report::AskResponse => match self.network.poll(at, &mut events) {
                Progress::Pending => self.send(Command::Pending),
                Progress::Unreachable => self.send(Command::Unreachable),
                Progress::Answered(response) => self.send(Command::Response(response.status, response.body.as_bytes())),
            },
            _ => {}
        }
        events.into_iter().for_each(|event| self.emit(event.at, event.kind));
    }

    fn serial_line(&mut self) -> Result<Option<String>, DeviceError> {
        self.rig.serial.as_mut().map_or(Ok(None), |serial| serial.line())
    }

    fn await_line(&mut self, at: Duration) -> Result<(), DeviceError> {
        let Some(path) = self.rig.serial.as_ref().map(|serial| serial.path.clone()) else { return Ok(()) };
        let started = self.rig.bench.now();
        loop {
            // The clock is read first, so that the last look comes after the deadline.
            let is_overdue = self.rig.bench.now() - started > self.rig.spec.tolerances.serial;
            match self.serial_line()? {
                Some(line) => {
                    self.take_line(line, at);
                    return Ok(());
                }
                None if !is_overdue => self.rig.bench.wait(POLL),
                None if self.rig.is_wired => {
                    let fault = "the test link announced a serial line that no UART sent";
                    return Err(DeviceError::Miswired(fault.into()));
                }
                None => {
                    let fault = format!("the firmware printed a line that did not reach {path}: {WIRING}");
                    return Err(DeviceError::Gone(fault));
                }
            }
        }
    }

    fn take_line(&mut self, line: String, at: Duration) {
        self.emit(at, EventKind::Serial(line));
        self.note_life();
    }
}
