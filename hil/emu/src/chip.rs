//! The chip as its owner sees it.

use std::any::Any;
use std::time::Duration;

use crate::bus::{Bus, RAM_END, Reset};
use crate::cpu::{Activity, Core, Registers};
use crate::debug::DebugUnit;
use crate::{Picos, Port, SerialByte, Wiring, duration, picos, rom};

/// An RP2040 with 16 MiB of flash, and a computer on its USB port.
pub struct Chip {
    pub(crate) cores: [Core; 2],
    pub(crate) bus: Bus,
    pub(crate) now: Picos,
    pub(crate) skips_waiting: bool,
    pub(crate) is_held_in_reset: bool,
    /// How often the RUN pin has reset it, and its debug ports with it.
    pub(crate) hard_resets: u32,
    pub(crate) power_lost_at: Option<Picos>,
}

impl Chip {
    /// A chip with blank flash, just powered.
    pub fn new(wiring: Box<dyn Wiring>) -> Self {
        let mut chip = Self {
            cores: [Core::new(), Core::new()],
            bus: Bus::new(wiring),
            now: 0,
            skips_waiting: true,
            is_held_in_reset: false,
            hard_resets: 0,
            power_lost_at: None,
        };
        chip.reset(Reset::Power);
        chip
    }

    /// The emulated time since it was made.
    pub fn now(&self) -> Duration {
        duration(self.now)
    }

    /// Lets emulated time pass. Time spent asleep or waiting costs next to nothing.
    pub fn run_for(&mut self, time: Duration) {
        self.run_until(self.now.saturating_add(picos(time)));
    }

    /// Whether laps of a loop that changes nothing are left out, as they are at first. The firmware cannot tell, and
    /// this is here to check that.
    pub fn skip_waiting(&mut self, skips: bool) {
        self.skips_waiting = skips;
    }

    /// What the chip is soldered to, if that is a `W`.
    pub fn wiring<W: Wiring>(&mut self) -> Option<&mut W> {
        self.bus.disturb();
        (self.bus.pins.wiring.as_mut() as &mut dyn Any).downcast_mut()
    }

    /// What its serial ports have sent since the last call.
    pub fn take_serial(&mut self) -> Vec<u8> {
        self.take_serial_bytes().into_iter().map(|sent| sent.byte).collect()
    }

    /// Like [`Self::take_serial`], with the port and the time of each byte.
    pub fn take_serial_bytes(&mut self) -> Vec<SerialByte> {
        std::mem::take(&mut self.bus.serial)
    }

    /// Sends bytes to a serial port. They arrive at that port's pace, once it is ready to receive.
    pub fn send_serial(&mut self, port: Port, bytes: &[u8]) {
        self.bus.send_serial(port, bytes, self.now);
    }

    /// Whether the computer has found a serial port on the chip's USB, and opened it.
    pub fn is_usb_serial_open(&self) -> bool {
        self.bus.io.usb.is_open()
    }

    /// The flash chip's contents, as far as they have been programmed.
    pub fn flash(&self) -> &[u8] {
        self.bus.memory.flash.contents()
    }

    /// Swaps the flash chip for one with these contents, which count from the next reset.
    pub fn replace_flash(&mut self, contents: &[u8]) {
        self.bus.memory.flash.replace(contents);
        self.bus.disturb();
    }

    /// Makes RAM lose its contents, which a reset alone does not.
    pub fn clear_ram(&mut self) {
        self.bus.memory.clear_ram();
        self.bus.disturb();
    }

    /// Makes the power fail once this many more bytes of flash have changed, in the middle of the erase or the write.
    /// If the firmware changes fewer, it fails 20 ms after the last write. `None` or a debugger's reset calls it off.
    pub fn cut_power_after(&mut self, bytes: Option<usize>) {
        self.bus.memory.flash.cut_after(bytes);
        self.bus.disturb();
    }

    /// When the power failed, if it has. The chip then does nothing until a debugger resets it.
    pub fn power_lost_at(&self) -> Option<Duration> {
        self.power_lost_at.map(duration)
    }

    /// Whether either core has halted or locked up. Unlike a debugger's question, this takes no time.
    pub fn has_stopped(&self) -> bool {
        self.cores.iter().any(|core| core.debug.is_halted() || core.activity == Activity::LockedUp)
    }

    /// The parts of a real chip that the firmware has written to and that are not emulated.
    pub fn unmodelled(&self) -> Vec<&'static str> {
        self.bus.io.missing.used()
    }

    /// The parts that are not emulated and whose state the firmware has polled since this time.
    pub fn polled_since(&self, time: Duration) -> Vec<&'static str> {
        self.bus.io.missing.polled_since(picos(time))
    }

    /// The parts that are not emulated and that the firmware expects to act: by an interrupt, by asking for DMA, or
    /// by driving a bus.
    pub fn expected(&self) -> Vec<&'static str> {
        self.bus.expected()
    }

    pub(crate) fn reset(&mut self, reset: Reset) {
        self.bus.now = self.now;
        self.bus.reset(reset);
        if reset == Reset::Power {
            self.cores.iter_mut().for_each(|core| core.debug = DebugUnit::default());
            self.power_lost_at = None;
        }
        self.start_core(0);
        self.start_core(1);
    }

    pub(crate) fn start_core(&mut self, index: usize) {
        let core = &mut self.cores[index];
        core.registers = Registers::starting_at(rom::START[index], RAM_END);
        (core.activity, core.now) = (Activity::Running, core.now.max(self.now));
        core.debug.note_reset();
    }

    /// The rescue reset, after which the ROM boots nothing.
    pub(crate) fn rescue(&mut self) {
        self.reset(Reset::Power);
        self.cores[0].registers = Registers::starting_at(rom::PARKED, RAM_END);
    }

    pub(crate) fn switch_off(&mut self) {
        self.reset(Reset::Power);
        self.cores.iter_mut().for_each(|core| core.activity = Activity::Off);
    }
}
