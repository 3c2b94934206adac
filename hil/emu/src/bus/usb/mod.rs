//! The USB port: the chip's device controller, and a computer at the other end of the cable.

mod controller;
mod host;

use self::controller::Controller;
use self::host::Host;
use super::{Width, Write};
use crate::{MICROSECOND, MILLISECOND, NEVER, Picos, SerialByte};

/// The time between two of the computer's transactions: about what a full packet takes.
const TRANSACTION: Picos = 50 * MICROSECOND;
pub const FRAME: Picos = MILLISECOND;

pub struct Usb {
    controller: Controller,
    host: Host,
    /// When the computer next tries a transaction. A real one tries without end, but one that the device has turned
    /// away can succeed only after the firmware has written something.
    due_at: Picos,
}

impl Usb {
    pub fn new() -> Self {
        Self { controller: Controller::new(), host: Host::default(), due_at: NEVER }
    }

    /// The chip leaves the bus. What the computer has yet to send stays.
    pub fn reset(&mut self) {
        self.controller = Controller::new();
        self.host.detach();
    }

    pub fn is_open(&self) -> bool {
        self.host.is_open()
    }

    pub fn is_in_host_mode(&self) -> bool {
        self.controller.is_in_host_mode()
    }

    pub fn send_to_chip(&mut self, bytes: &[u8], now: Picos) {
        self.host.unsent.extend(bytes);
        self.try_soon(now);
    }

    /// Also says whether the read has changed anything.
    pub fn read(&mut self, offset: u32, now: Picos) -> (u32, bool) {
        self.controller.read(offset, now)
    }

    pub fn write(&mut self, offset: u32, write: Write, now: Picos) {
        self.controller.write(offset, write);
        if !self.controller.is_pulled_up() {
            self.host.detach();
        }
        self.try_soon(now);
    }

    pub fn read_ram(&self, offset: u32) -> u32 {
        self.controller.word(offset)
    }

    pub fn write_ram(&mut self, offset: u32, width: Width, value: u32, now: Picos) {
        self.controller.write_ram(offset, width, value);
        self.try_soon(now);
    }

    fn try_soon(&mut self, now: Picos) {
        self.due_at = self.due_at.min(now + TRANSACTION);
    }

    /// Makes the transaction that is due, and says when the next event is.
    #[inline]
    pub fn catch_up(&mut self, now: Picos, serial: &mut Vec<SerialByte>) -> Picos {
        if self.due_at <= now {
            let pause = self.controller.is_pulled_up().then(|| self.host.act(&mut self.controller, now, serial));
            self.due_at = pause.flatten().map_or(NEVER, |pause| now + pause);
        }
        self.due_at.min(if self.controller.interrupts_each_frame() { (now / FRAME + 1) * FRAME } else { NEVER })
    }

    #[inline]
    pub fn interrupts(&self, now: Picos) -> bool {
        self.controller.interrupts(now) != 0
    }
}
