//! Taking in what the chip has done: from its test link, its serial port and its pins.

use std::ops::DerefMut;
use std::time::Duration;

use touchmove_logic::test_link::{self, Command, Report, offers};

use super::boot::{Boot, Clock};
use super::life::Silence;
use super::{ChipDevice, POLL};
use crate::board::device::{DeviceError, Event, EventKind, Progress};
use crate::hardware::Rig;
use crate::hardware::serial::{self, WIRING};
use crate::hardware::sighting::Sighting;

/// How much of an unreadable message is shown.
const QUOTED_BYTES: usize = 12;

impl<R: DerefMut<Target = Rig>> ChipDevice<R> {
    pub(super) fn listen(&mut self) -> Result<(), DeviceError> {
        // Only what happened before this look began is sure to be heard by its end.
        let last_look = self.now;
        self.now = self.present();
        let messages = match &mut self.boot {
            Some(Boot { link: Some(link), .. }) => link.receive(&mut self.rig.debugger.core()?)?,
            _ => Vec::new(),
        };
        // A line that nothing dates is taken to have come first, since a serial port is the slower road.
        while !self.announces_lines()
            && let Some(line) = self.rig.serial.as_mut().map_or(Ok(None), |serial| serial.line())?
        {
            self.take_line(line, last_look.saturating_sub(serial::LATENCY));
        }
        self.watch_pins()?;
        let read_at = self.present();
        if let Some(Boot { clock: Clock::Chip { stamps, .. }, .. }) = &mut self.boot {
            let reports = messages.iter().filter_map(|message| Report::decode(message));
            reports.for_each(|(millis, _)| stamps.note(Duration::from_millis(millis.into()), read_at));
        }
        messages.iter().try_for_each(|message| self.take_message(message))
    }

    fn announces_lines(&self) -> bool {
        self.offers(offers::CLOCK)
    }

    fn watch_pins(&mut self) -> Result<(), DeviceError> {
        let Some(Sighting { events, garbled, stirred, scans }) = self.rig.look()? else { return Ok(()) };
        let (bench_time, present, announces_lines) = (self.rig.bench.now(), self.present(), self.announces_lines());
        garbled.map(DeviceError::Miswired).map_or(Ok(()), Err)?;
        let mut frames = Vec::new();
        for Event { at, kind } in events {
            let (Some(boot), at) = (&mut self.boot, present.saturating_sub(bench_time.saturating_sub(at))) else {
                break;
            };
            match kind {
                EventKind::Frame(frame) if boot.link.is_some() => frames.push(frame),
                EventKind::Serial(line) if announces_lines => boot.unannounced.push_back(line),
                EventKind::Serial(line) => self.take_line(line, at),
                EventKind::PowerLost => self.lose_power(at)?,
                kind => self.emit(at, kind),
            }
        }
        if let Some(Boot { link: Some(_), cross_check, .. }) = &mut self.boot {
            return if self.rig.is_wired {
                cross_check.pins_showed(frames.into_iter(), scans > 0, bench_time, &self.rig.spec.wiring)
            } else {
                Ok(())
            };
        }
        self.scans += scans;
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
        let stamp = Duration::from_millis(millis.into());
        let at = match &mut boot.clock {
            Clock::Chip { stamps, .. } => stamps.place(stamp).max(boot.powered_at),
            Clock::Host { until, next_due } if report == Report::Paused => {
                *next_due = Some(millis.max(*until));
                return Ok(());
            }
            Clock::Host { until, .. } if millis >= (*until).max(1) => {
                return Err(broken("ran past the time that it was given".into()));
            }
            Clock::Host { .. } => boot.powered_at + stamp,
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
            Report::PowerLost => self.lose_power(at)?,
            request => self.serve_network(request, at),
        }
        Ok(())
    }

    fn lose_power(&mut self, at: Duration) -> Result<(), DeviceError> {
        self.emit(at, EventKind::PowerLost);
        self.switch_off(at)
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

    /// The next line of a firmware that announces them.
    fn serial_line(&mut self) -> Result<Option<String>, DeviceError> {
        if let Some(serial) = &mut self.rig.serial {
            return serial.line();
        }
        self.watch_pins()?;
        Ok(self.boot.as_mut().and_then(|boot| boot.unannounced.pop_front()))
    }

    fn await_line(&mut self, at: Duration) -> Result<(), DeviceError> {
        let started = self.rig.bench.now();
        while self.rig.shows_serial() {
            // The clock is read first, so that the last look comes after the deadline.
            let is_overdue = self.rig.bench.now() - started > self.rig.spec.tolerances.serial;
            match (self.serial_line()?, &self.rig.serial) {
                (Some(line), _) => {
                    self.take_line(line, at);
                    break;
                }
                _ if !is_overdue => self.rig.bench.wait(POLL),
                (None, None) => {
                    let fault = "the test link announced a serial line that no serial port sent";
                    return Err(DeviceError::Miswired(fault.into()));
                }
                (None, Some(port)) => {
                    let fault = format!("the firmware printed a line that did not reach {}: {WIRING}", port.path);
                    return Err(DeviceError::Gone(fault));
                }
            }
        }
        Ok(())
    }

    fn take_line(&mut self, line: String, at: Duration) {
        self.emit(at, EventKind::Serial(line));
        self.note_life();
    }
}
