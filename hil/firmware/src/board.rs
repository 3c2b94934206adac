//! The hardware as the logic sees it, with the host standing in for whatever it has taken over.

use core::fmt::{Arguments, Write};

use rp2040_pac::Peripherals;
use touchmove_logic::test_link::{self, Command, Report, VERSION, offers};
use touchmove_logic::{FLASH_PAGE, FLASH_SECTOR, FLASH_SIZE, Frame, Hardware, Link, Millis, Response};

use crate::clock::Clock;
use crate::flash::Flash;
use crate::leds::Leds;
use crate::link::TestLink;
use crate::pins::Sensors;
use crate::serial::Serial;
use crate::system;

/// RTT raises no interrupt, so the firmware sleeps this long between looks at it.
const POLL_MICROS: u32 = 250;

pub struct Board {
    clock: Clock,
    sensors: Sensors,
    leds: Leds,
    serial: Serial,
    flash: Flash,
    link: Option<TestLink>,
    injected: Option<u64>,
    time: Time,
    /// The time of the current tick.
    now: Millis,
}

#[derive(Clone, Copy)]
enum Time {
    /// The chip's timer, which read this at the start.
    Own { started_micros: u64 },
    /// The host's, which lets ticks before this run.
    Host { until: Millis },
}

impl Board {
    pub fn start(chip: Peripherals) -> Self {
        system::start(&chip);
        let clock = Clock::new(chip.TIMER);
        let mut board = Self {
            sensors: Sensors::new(chip.SIO, &chip.IO_BANK0, &chip.PADS_BANK0, &clock),
            leds: Leds::new(chip.PIO0, &chip.IO_BANK0),
            serial: Serial::new(chip.UART0, &chip.IO_BANK0),
            flash: Flash::default(),
            link: TestLink::open(&chip.WATCHDOG),
            injected: None,
            time: Time::Own { started_micros: 0 },
            now: 0,
            clock,
        };
        board.greet_host();
        board
    }

    fn greet_host(&mut self) {
        let hello = Report::Hello { version: VERSION, offers: offers::CLOCK | offers::NETWORK | offers::POWER_CUT };
        let start = self.ask(hello, |command| match command {
            Command::Start { forget, host_clock } => Some((forget, host_clock)),
            _ => None,
        });
        let (forget, host_clock) = start.unwrap_or_default();
        if forget {
            (0..FLASH_SIZE).step_by(FLASH_SECTOR).for_each(|offset| self.flash.erase(offset));
        }
        self.time =
            if host_clock { Time::Host { until: 0 } } else { Time::Own { started_micros: self.clock.micros() } };
    }

    /// Sleeps until `due`, and returns the time, which is later if the last tick ran over.
    pub fn wait_until(&mut self, due: Millis) -> Millis {
        self.now = due;
        match self.time {
            Time::Own { started_micros } => {
                let elapsed = self.clock.micros() - started_micros;
                match (due * 1000).checked_sub(elapsed) {
                    Some(left) => self.clock.sleep(left as u32),
                    None => self.now = elapsed / 1000,
                }
                self.obey(|_| None::<()>);
            }
            Time::Host { mut until } => {
                while until <= due {
                    let next = self.ask(Report::Paused, |command| match command {
                        Command::RunUntil(time) => Some(time),
                        _ => None,
                    });
                    until = next.map_or(Millis::MAX, Millis::from);
                }
                self.time = Time::Host { until };
            }
        }
        self.now
    }

    /// The real sensors are scanned even when the host's magnets count, so that it can check them.
    pub fn scan(&mut self) -> u64 {
        let scanned = self.sensors.scan(&self.clock);
        self.report(Report::Scan(scanned));
        self.injected.unwrap_or(scanned)
    }

    pub fn end_tick(&mut self) {
        if let (true, Some(link)) = (self.flash.is_cut(), &mut self.link) {
            link.send(self.now as u32, Report::PowerLost);
            loop {
                cortex_m::asm::wfi();
            }
        }
    }

    fn report(&mut self, report: Report) {
        if let (false, Some(link)) = (self.flash.is_cut(), &mut self.link) {
            link.send(self.now as u32, report);
        }
    }

    /// Waits for the command that `answer` accepts. With no host there is no answer.
    fn ask<T>(&mut self, question: Report, mut answer: impl FnMut(Command) -> Option<T>) -> Option<T> {
        self.link.as_mut()?.send(self.now as u32, question);
        loop {
            if let Some(answer) = self.obey(&mut answer) {
                return Some(answer);
            }
            self.clock.sleep(POLL_MICROS);
        }
    }

    /// Carries out the commands that have come, up to one that `answer` accepts.
    fn obey<T>(&mut self, mut answer: impl FnMut(Command) -> Option<T>) -> Option<T> {
        loop {
            match self.link.as_mut()?.receive()? {
                Command::Magnets(squares) => self.injected = Some(squares),
                Command::CutAfter(bytes) => self.flash.cut_after(bytes),
                other => {
                    if let Some(answer) = answer(other) {
                        return Some(answer);
                    }
                }
            }
        }
    }
}

impl Hardware for Board {
    fn show(&mut self, frame: &Frame) {
        if !self.flash.is_cut() {
            self.leds.show(frame, &self.clock);
            self.report(Report::Frame(&test_link::pack(frame)));
        }
    }

    fn print(&mut self, line: Arguments<'_>) {
        if !self.flash.is_cut() {
            let _ = write!(self.serial, "{line}\r\n");
            self.report(Report::Printed);
        }
    }

    fn read_flash(&mut self, offset: usize, page: &mut [u8; FLASH_PAGE]) {
        self.flash.read(offset, page);
    }

    fn erase_flash(&mut self, offset: usize) {
        self.flash.erase(offset);
    }

    fn program_flash(&mut self, offset: usize, page: &[u8; FLASH_PAGE]) {
        self.flash.program(offset, page);
    }

    fn open_access_point(&mut self, name: &str, password: &str) {
        self.report(Report::AccessPointOpened(name, password));
    }

    fn close_access_point(&mut self) {
        self.report(Report::AccessPointClosed);
    }

    fn join(&mut self) {
        self.report(Report::Join);
    }

    fn link(&mut self) -> Link {
        let state = self.ask(Report::AskWifi, |command| match command {
            Command::Wifi(state) => Some(state),
            _ => None,
        });
        state.unwrap_or(Link::Down)
    }

    fn request(&mut self, host: &str, target: &str) {
        self.report(Report::Request(host, target));
    }

    fn response(&mut self, buffer: &mut [u8]) -> Response {
        let response = self.ask(Report::AskResponse, |command| match command {
            Command::Pending => Some(Response::Pending),
            Command::Unreachable => Some(Response::Unreachable),
            Command::Response(status, body) => {
                let length = body.len().min(buffer.len());
                buffer[..length].copy_from_slice(&body[..length]);
                Some(Response::Complete { status, length })
            }
            _ => None,
        });
        response.unwrap_or(Response::Unreachable)
    }
}
