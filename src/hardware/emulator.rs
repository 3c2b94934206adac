//! The emulated bench: a chip on the model of the PCB, a software probe, and a pty for its UART.

use std::fs::File;
use std::io::{self, Write};
use std::time::Duration;

use probe_rs::probe::list::Lister;
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use touchmove_emu::{Chip, PulseError, SoftLister, SoftProbe, Wiring};
use touchmove_logic::pcb::Pcb;

use super::Bench;
use crate::board::device::Frame;

pub struct Emulator {
    pub probe: SoftProbe,
    /// The path at which the UART's output can be read.
    pub port: String,
    /// The chip's end of the pty.
    pub uart: Option<File>,
    /// The flash as it was before the firmware first ran.
    pristine_flash: Vec<u8>,
}

/// The PCB, and what has been seen on its pins since the last look.
#[derive(Default)]
pub struct Pins {
    pub pcb: Pcb,
    seen: Sighting,
    counted_scans: u64,
}

#[derive(Default)]
pub struct Sighting {
    pub frames: Vec<(Duration, Frame)>,
    /// Why the LEDs could not read what they were sent.
    pub garbled: Option<String>,
    /// Whether any pin has moved.
    pub stirred: bool,
    pub scans: u64,
}

impl Emulator {
    pub fn new(serial_number: &str) -> io::Result<Self> {
        Self::on(Pcb::default(), serial_number)
    }

    /// A chip on a board that may be wired in another way.
    pub fn on(pcb: Pcb, serial_number: &str) -> io::Result<Self> {
        let uart = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        fcntl_setfd(&uart, FdFlags::CLOEXEC)?;
        fcntl_setfl(&uart, OFlags::NONBLOCK)?;
        grantpt(&uart)?;
        unlockpt(&uart)?;
        let port = ptsname(&uart, Vec::new())?.to_string_lossy().into_owned();
        let probe = SoftProbe::new(serial_number, Chip::new(Box::new(Pins { pcb, ..Pins::default() })));
        Ok(Self { probe, port, uart: Some(uart.into()), pristine_flash: Vec::new() })
    }

    pub fn pins<T: Default>(&mut self, visit: impl FnOnce(&mut Pins) -> T) -> T {
        self.probe.chip().wiring().map(visit).unwrap_or_default()
    }

    pub fn look(&mut self) -> Sighting {
        self.pins(|pins| {
            let scans = pins.pcb.scans() - std::mem::replace(&mut pins.counted_scans, pins.pcb.scans());
            Sighting { scans, ..std::mem::take(&mut pins.seen) }
        })
    }

    /// What has not been seen yet is forgotten.
    pub fn cut_power(&mut self) {
        self.probe.chip().take_serial();
        self.pins(|pins| pins.pcb.cut_power());
        self.look();
    }

    /// Undoes all that the firmware has written to flash since the first call.
    pub fn forget_saves(&mut self) {
        let mut chip = self.probe.chip();
        if self.pristine_flash.is_empty() {
            self.pristine_flash = chip.flash().to_vec();
        }
        chip.replace_flash(&self.pristine_flash);
    }

    /// "uses DMA, which the emulator lacks", if the firmware does.
    pub fn shortcoming(&self) -> Option<String> {
        let unmodelled = self.probe.chip().unmodelled();
        (!unmodelled.is_empty()).then(|| format!("uses {}, which the emulator lacks", unmodelled.join(" and ")))
    }
}

impl Bench for Emulator {
    fn probes(&self) -> Lister {
        Lister::with_lister(Box::new(SoftLister(vec![self.probe.clone()])))
    }

    fn now(&self) -> Duration {
        self.probe.chip().now()
    }

    fn wait(&mut self, time: Duration) {
        let mut chip = self.probe.chip();
        chip.run_for(time);
        if let Some(uart) = &mut self.uart {
            // As on a real wire, what nobody reads in time is lost.
            let _ = uart.write_all(&chip.take_serial());
        }
    }

    fn wired(&mut self) -> Option<&mut Emulator> {
        Some(self)
    }
}

impl Wiring for Pins {
    fn pixel_pin(&self) -> u8 {
        self.pcb.wiring().led_data
    }

    fn drive(&mut self, _: Duration, levels: u32) {
        self.pcb.drive(levels);
        self.seen.stirred = true;
    }

    fn sense(&self) -> u32 {
        self.pcb.inputs()
    }

    fn pixels(&mut self, at: Duration, bytes: Result<&[u8], PulseError>) {
        self.seen.stirred = true;
        let touchmove_logic::wiring::Wiring { led_data, colours, .. } = *self.pcb.wiring();
        let (sent, taken) = (bytes.map_or(0, |bytes| bytes.len() / 64), colours.bytes_per_led());
        match bytes {
            Err(error) => self.seen.garbled = Some(format!("wrong LED timing: on GPIO {led_data} {error}")),
            Ok(bytes) if bytes.len() % 64 == 0 && matches!((sent, taken), (3, 4) | (4, 3)) => {
                self.seen.garbled = Some(format!(
                    "wrong LED format: a frame had {sent} bytes an LED, and these take {taken} ({colours})"
                ));
            }
            Ok(bytes) => self.seen.frames.push((at, *self.pcb.send_bytes(bytes))),
        }
    }
}
