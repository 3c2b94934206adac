//! The host's end of the tester: a second Pico that stands in for the PCB. docs/tester.md has the protocol.

mod wires;

use std::time::Duration;

use touchmove_logic::pcb::Pcb;
use touchmove_logic::tester::VERSION;
use touchmove_logic::wiring::{Level, Wiring};

use super::Bench;
use super::serial::Serial;
use super::sighting::Sighting;
use super::stamps::Stamps;
use crate::board::device::DeviceError;
use crate::error::Error;

const POLL: Duration = Duration::from_millis(1);
/// It sends a line ten times a second. Looks are counted and not time, since the host may be held up between two.
const MOST_SILENT_LOOKS: u32 = 1000;
/// Long enough for any capacitor on the board's RUN pin.
const RESET_TIME: Duration = Duration::from_millis(20);
/// USB ignores it.
const BAUD: u32 = 115_200;

pub struct Tester {
    port: Serial,
    /// Its LED chain turns bytes into frames.
    pcb: Pcb,
    stamps: Stamps,
    seen: Sighting,
    /// The tag of the command that has yet to be answered, and of the latest.
    unanswered: Option<u32>,
    tag: u32,
    has_lost_events: bool,
    silent_looks: u32,
}

#[derive(Debug, PartialEq, Eq)]
enum Report {
    Done { tag: u32, version: u8 },
    Scan,
    Frame(Vec<u8>),
    Alive { has_latched: bool },
    Lost,
}

impl Report {
    /// With the tester's time. The first line after the port opens may be the tail of one.
    fn parse(line: &str) -> Option<(Duration, Self)> {
        let words: Vec<&str> = line.split(' ').collect();
        let report = match words[1..] {
            ["ok", tag, version] => Self::Done { tag: tag.parse().ok()?, version: version.parse().ok()? },
            ["scan"] => Self::Scan,
            ["frame", bytes] => Self::Frame(hex::decode(bytes).ok()?),
            ["alive", has_latched] => Self::Alive { has_latched: has_latched == "1" },
            ["lost"] => Self::Lost,
            _ => return None,
        };
        Some((Duration::from_micros(words[0].parse().ok()?), report))
    }
}

impl Tester {
    /// Leaves it driving none of the wires.
    pub fn open(path: &str, wiring: Wiring, bench: &mut dyn Bench) -> Result<Self, Error> {
        let mut tester = Self {
            port: Serial::open(path, BAUD)?,
            pcb: Pcb::new(wiring),
            stamps: Stamps::default(),
            seen: Sighting::default(),
            unanswered: None,
            tag: 0,
            has_lost_events: false,
            silent_looks: 0,
        };
        tester.port.discard()?;
        tester.drive(0, 0, bench)?;
        Ok(tester)
    }

    /// Becomes a PCB that has just been given power, and forgets all that it has seen.
    pub fn restart(&mut self, magnets: u64, bench: &mut dyn Bench) -> Result<(), DeviceError> {
        let Wiring { outputs, transposed, powered, magnet, .. } = *self.pcb.wiring();
        let [transposed, powered, magnet] = [transposed, powered == Level::High, magnet == Level::High].map(u8::from);
        self.ask(&format!("wiring {:x} {transposed} {powered} {magnet}", u64::from_be_bytes(outputs)), bench)?;
        self.pcb.cut_power();
        (self.seen, self.has_lost_events) = (Sighting::default(), false);
        self.set_magnets(magnets, bench)
    }

    pub fn set_magnets(&mut self, magnets: u64, bench: &mut dyn Bench) -> Result<(), DeviceError> {
        self.ask(&format!("magnets {magnets:x}"), bench)
    }

    /// Pulses the board's RUN pin. A probe must attach anew afterwards.
    pub fn reset_board(&mut self, bench: &mut dyn Bench) -> Result<(), DeviceError> {
        ["reset 1", "reset 0"].into_iter().try_for_each(|command| {
            self.ask(command, bench)?;
            bench.wait(RESET_TIME);
            Ok(())
        })
    }

    /// All that the board's pins have done since the last look.
    pub fn look(&mut self, bench: &dyn Bench) -> Result<Sighting, DeviceError> {
        self.listen(bench)?;
        if self.has_lost_events {
            return Err(self.failure("has lost frames", "give it a USB port of its own, on a machine that is not busy"));
        }
        Ok(std::mem::take(&mut self.seen))
    }

    /// Drives these of its GPIOs, and lets go of the others.
    fn drive(&mut self, pins: u32, levels: u32, bench: &mut dyn Bench) -> Result<(), DeviceError> {
        self.ask(&format!("drive {pins:x} {levels:x}"), bench)
    }

    fn ask(&mut self, command: &str, bench: &mut dyn Bench) -> Result<(), DeviceError> {
        self.tag += 1;
        self.unanswered = Some(self.tag);
        // The first line ending drops whatever else has written to the port.
        self.port.write(&format!("\n{} {command}\n", self.tag))?;
        for _ in 0..MOST_SILENT_LOOKS {
            bench.wait(POLL);
            self.listen(bench)?;
            if self.unanswered.is_none() {
                return Ok(());
            }
        }
        Err(self.silent())
    }

    fn listen(&mut self, bench: &dyn Bench) -> Result<(), DeviceError> {
        let mut reports = Vec::new();
        while let Some(line) = self.port.line()? {
            reports.extend(Report::parse(&line));
        }
        self.silent_looks = if reports.is_empty() { self.silent_looks + 1 } else { 0 };
        if self.silent_looks > MOST_SILENT_LOOKS {
            return Err(self.silent());
        }
        let now = bench.now();
        reports.iter().for_each(|&(stamp, _)| self.stamps.note(stamp, now));
        for (stamp, report) in reports {
            match report {
                Report::Done { tag, version: VERSION } => _ = self.unanswered.take_if(|awaited| *awaited == tag),
                Report::Done { version, .. } => {
                    let how = format!("speaks version {version}, and this program {VERSION}");
                    return Err(self.failure(&how, "flash it with this release's hil/images/tester.elf"));
                }
                Report::Scan => (self.seen.scans, self.seen.stirred) = (self.seen.scans + 1, true),
                Report::Frame(bytes) => self.seen.add_frame(self.stamps.place(stamp), &bytes, &mut self.pcb),
                Report::Alive { has_latched } => self.seen.stirred |= has_latched,
                Report::Lost => self.has_lost_events = true,
            }
        }
        Ok(())
    }

    fn silent(&self) -> DeviceError {
        self.failure("does not answer", "check `tester`, and that the Pico holds hil/images/tester.elf")
    }

    fn failure(&self, how: &str, advice: &str) -> DeviceError {
        DeviceError::Gone(format!("the tester on {} {how}: {advice}", self.port.path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_reports_are_read() {
        assert_eq!(Report::parse("1500 frame 00ff"), Some((Duration::from_micros(1500), Report::Frame(vec![0, 255]))));
        for line in ["", "00ff00", "frame 00ff", "15 frame 0", "x scan", "15 ok 1", "PASS T1: board"] {
            assert_eq!(Report::parse(line), None, "{line}");
        }
    }
}
