//! Runs any flash image on a bare chip, with a chain of LEDs on GPIO 17.
//!
//! `console IMAGE.bin SECONDS [LINE]…` prints its serial output, and the start of each frame on standard error. One line
//! is typed after each emulated second.

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use touchmove_emu::{Chip, Port, PulseError, Wiring};

struct Leds;

impl Wiring for Leds {
    fn pixel_pin(&self) -> u8 {
        17
    }

    fn drive(&mut self, _: Duration, _: u32) {}

    fn sense(&self) -> u32 {
        0
    }

    fn connected(&self) -> u32 {
        0
    }

    fn pixels(&mut self, at: Duration, bytes: Result<&[u8], PulseError>) {
        match bytes {
            Ok(bytes) => eprintln!("{at:.3?}: {} bytes, {:02x?}", bytes.len(), &bytes[..bytes.len().min(12)]),
            Err(error) => eprintln!("{at:.3?}: {error}"),
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let (image, seconds) = arguments.next().zip(arguments.next()).ok_or("usage: console IMAGE.bin SECONDS [LINE]…")?;
    let mut chip = Chip::new(Box::new(Leds));
    chip.replace_flash(&std::fs::read(image)?);
    for _ in 0..seconds.parse::<u32>()? {
        chip.run_for(Duration::from_secs(1));
        io::stdout().write_all(&chip.take_serial())?;
        if let Some(line) = arguments.next() {
            let port = if chip.is_usb_serial_open() { Port::Usb } else { Port::Uart0 };
            chip.send_serial(port, format!("{line}\r").as_bytes());
        }
    }
    Ok(())
}
