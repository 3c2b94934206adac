//! Our firmware's logic on the model of the PCB, on virtual time.

use std::fmt::Arguments;
use std::time::Duration;

use touchmove_logic::{FLASH_PAGE, Firmware, Hardware, Link, Millis, Response, wiring};

use super::{Ability, Board, Device, DeviceError, Event, EventKind, Frame, Progress, Stimulus};

#[derive(Debug, Default)]
pub struct Simulated {
    now: Duration,
    board: Board,
    /// `None` while the power is off.
    chip: Option<Chip>,
}

#[derive(Debug)]
struct Chip {
    firmware: Firmware,
    powered_at: Duration,
    next_tick: Millis,
}

impl Simulated {
    pub fn new() -> Self {
        Self::default()
    }
}

impl Device for Simulated {
    fn can(&self, _: Ability) -> bool {
        true
    }

    fn now(&self) -> Duration {
        self.now
    }

    fn apply(&mut self, stimulus: Stimulus) -> Result<(), DeviceError> {
        match stimulus {
            Stimulus::Power(true) if self.chip.is_none() => {
                self.chip = Some(Chip { firmware: Firmware::new(), powered_at: self.now, next_tick: 0 });
            }
            Stimulus::Power(false) => self.chip = None,
            _ => {}
        }
        self.board.apply(stimulus);
        Ok(())
    }

    fn run(&mut self, time: Duration, events: &mut Vec<Event>) -> Result<(), DeviceError> {
        let end = self.now.saturating_add(time);
        self.board.report_darkness(self.now, events);
        while let Some(chip) = &mut self.chip {
            let due = chip.powered_at + Duration::from_millis(chip.next_tick);
            if due >= end {
                break;
            }
            let scan = self.board.pcb.scan();
            let mut port = Port { board: &mut self.board, now: due, events };
            chip.next_tick = chip.firmware.tick(chip.next_tick, scan, &mut port);
            if self.board.flash.is_cut_due() {
                self.chip = None;
                self.board.lose_power(due, events);
            }
        }
        self.now = end;
        Ok(())
    }

    fn scans(&self) -> u64 {
        self.board.pcb.scans()
    }
}

/// The board as the firmware sees it during one tick. Once the power has gone, nothing that the
/// rest of the tick does has an effect.
struct Port<'a> {
    board: &'a mut Board,
    now: Duration,
    events: &'a mut Vec<Event>,
}

impl Port<'_> {
    fn is_powered(&self) -> bool {
        !self.board.flash.is_cut_due()
    }
}

impl Hardware for Port<'_> {
    fn show(&mut self, frame: &Frame) {
        if self.is_powered() {
            self.board.send_pixels(&wiring::chain(frame), self.now, self.events);
        }
    }

    fn print(&mut self, line: Arguments<'_>) {
        if self.is_powered() {
            self.events.push(Event { at: self.now, kind: EventKind::Serial(line.to_string()) });
        }
    }

    fn read_flash(&mut self, offset: usize, page: &mut [u8; FLASH_PAGE]) {
        self.board.flash.read(offset, page);
    }

    fn erase_flash(&mut self, offset: usize) {
        self.board.flash.erase(offset);
    }

    fn program_flash(&mut self, offset: usize, page: &[u8; FLASH_PAGE]) {
        self.board.flash.program(offset, page);
    }

    fn open_access_point(&mut self, name: &str, password: &str) {
        self.board.network.open_access_point(name, password, self.now, self.events);
    }

    fn close_access_point(&mut self) {
        self.board.network.close_access_point(self.now, self.events);
    }

    fn join(&mut self) {
        self.board.network.join(self.now, self.events);
    }

    fn link(&mut self) -> Link {
        self.board.network.link(self.now)
    }

    fn request(&mut self, host: &str, target: &str) {
        if self.is_powered() {
            self.board.network.get(host, target, self.now, self.events);
        }
    }

    fn response(&mut self, body: &mut [u8]) -> Response {
        match self.board.network.poll(self.now, self.events) {
            Progress::Pending => Response::Pending,
            Progress::Unreachable => Response::Unreachable,
            Progress::Answered(response) => {
                let length = response.body.len().min(body.len());
                body[..length].copy_from_slice(&response.body.as_bytes()[..length]);
                Response::Complete { status: response.status, length }
            }
        }
    }
}
