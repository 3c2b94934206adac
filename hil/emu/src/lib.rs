//! An emulated RP2040 behind a software debug probe.
//!
//! A [`Chip`] is soldered to some [`Wiring`] and put on a [`SoftProbe`]. Unmodified probe-rs then
//! lists it, flashes it, halts it and reads its memory, one debug-port transfer at a time. The chip
//! has no thread: time passes in [`Chip::run_for`], and by the wire time of each transfer.
//!
//! The processor is `rp2040-emu`'s. The bus, the peripherals, the debug unit and the boot ROM are
//! written here from the RP2040 datasheet and the ARMv6-M manual, and have not been compared with
//! silicon. [`Chip::unmodelled`] names what the firmware has used that is missing.

mod bus;
mod chip;
mod debug;
mod pio;
mod pixels;
mod probe;
mod rom;
mod wiring;

pub use chip::Chip;
pub use pixels::PulseError;
pub use probe::{SoftLister, SoftProbe};
pub use rom::has_second_stage;
pub use wiring::Wiring;

/// A time since the chip was made, or a span, in picoseconds.
type Picos = u64;

const NANOSECOND: Picos = 1_000;
const MICROSECOND: Picos = 1_000_000;
const NEVER: Picos = Picos::MAX;

fn duration(time: Picos) -> std::time::Duration {
    std::time::Duration::from_nanos(time / NANOSECOND)
}

/// The `width` bits of `word` that start at bit `low`.
fn field(word: u32, low: u32, width: u32) -> u32 {
    (word >> low) & ((1 << width) - 1)
}

fn bit(word: u32, index: u32) -> bool {
    field(word, index, 1) == 1
}
