//! The emulated bench: a chip on the model of the PCB, and a software probe.

mod nina;
mod pins;

use std::time::Duration;

use probe_rs::probe::list::Lister;
use touchmove_emu::{Chip, Port, SerialByte, SoftLister, SoftProbe};
use touchmove_logic::pcb::Pcb;

pub use self::nina::Nina;
pub use self::pins::Pins;
use super::Bench;
use super::lines::Lines;
use super::sighting::Sighting;
use crate::board::device::{Event, EventKind};

/// Firmware that has polled a missing part this lately is still waiting on it.
const STILL_POLLING: Duration = Duration::from_millis(200);

pub struct Emulator {
    pub probe: SoftProbe,
    /// Once the firmware has printed on USB, its UARTs are not heard: they would repeat each line, or carry other data.
    pub prints_on_usb: bool,
    /// For the two UARTs and USB.
    lines: [Lines; 3],
    /// The flash as it was before the firmware first ran.
    pristine_flash: Vec<u8>,
}

/// What the firmware has come to, for which a missing part may be to blame.
#[derive(Clone, Copy)]
pub enum Symptom {
    Hang,
    Crash,
    WrongAnswer,
}

impl Emulator {
    #[cfg(test)]
    pub fn new(serial_number: &str) -> Self {
        Self::on(Pcb::default(), serial_number)
    }

    /// A chip on a board that may be wired in another way.
    pub fn on(pcb: Pcb, serial_number: &str) -> Self {
        let probe = SoftProbe::new(serial_number, Chip::new(Box::new(Pins::new(pcb))));
        Self { probe, prints_on_usb: false, lines: Default::default(), pristine_flash: Vec::new() }
    }

    pub fn pins<T: Default>(&mut self, visit: impl FnOnce(&mut Pins) -> T) -> T {
        self.probe.chip().wiring().map(visit).unwrap_or_default()
    }

    pub fn nina<T: Default>(&mut self, visit: impl FnOnce(&mut Nina) -> T) -> T {
        self.pins(|pins| pins.nina.as_mut().map(visit).unwrap_or_default())
    }

    /// All that has happened since the last look, in order, with the serial lines.
    pub fn look(&mut self) -> Sighting {
        let mut seen = self.pins(|pins| std::mem::take(&mut pins.seen));
        let (sent, power_lost_at) = {
            let mut chip = self.probe.chip();
            (chip.take_serial_bytes(), chip.power_lost_at())
        };
        self.prints_on_usb |= sent.iter().any(|sent| sent.port == Port::Usb);
        for SerialByte { at, port, byte, .. } in
            sent.into_iter().filter(|sent| sent.port == Port::Usb || !self.prints_on_usb)
        {
            let lines = &mut self.lines[usize::from(port == Port::Uart1) + 2 * usize::from(port == Port::Usb)];
            seen.events.extend(lines.push(byte).map(|line| Event { at, kind: EventKind::Serial(line) }));
        }
        seen.events.extend(power_lost_at.map(|at| Event { at, kind: EventKind::PowerLost }));
        seen.events.sort_by_key(|event| event.at);
        seen
    }

    /// Forgets all that needs power, and what has not been seen yet.
    pub fn cut_power(&mut self) {
        let now = self.now();
        self.probe.chip().clear_ram();
        self.nina(Nina::cut_power);
        self.pins(|pins| {
            pins.pcb.cut_power();
            pins.scanned_at = now;
        });
        self.look();
        self.lines = Default::default();
    }

    /// Undoes all that the firmware has written to flash since the first call.
    pub fn forget_saves(&mut self) {
        let mut chip = self.probe.chip();
        if self.pristine_flash.is_empty() {
            self.pristine_flash = chip.flash().to_vec();
        }
        chip.replace_flash(&self.pristine_flash);
    }

    /// "waits on I2C, which the emulator lacks", if that could explain the symptom.
    pub fn shortcoming(&mut self, symptom: Symptom) -> Option<String> {
        if let Some(code) = self.nina(|nina| nina.unknown_command) {
            return Some(format!("needs command {code:#04x} of the Wi-Fi module, which the emulator lacks"));
        }
        let scanned_at = self.pins(|pins| pins.scanned_at);
        let chip = self.probe.chip();
        let mut parts = match symptom {
            Symptom::Hang => [chip.polled_since(scanned_at), chip.expected()].concat(),
            Symptom::Crash => chip.polled_since(scanned_at),
            Symptom::WrongAnswer => chip.polled_since(chip.now().saturating_sub(STILL_POLLING)),
        };
        parts.sort_unstable();
        parts.dedup();
        (!parts.is_empty()).then(|| format!("waits on {}, which the emulator lacks", parts.join(" and ")))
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
        self.probe.chip().run_for(time);
    }

    fn wired(&mut self) -> Option<&mut Emulator> {
        Some(self)
    }
}
