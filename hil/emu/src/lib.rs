//! An emulated RP2040 behind a software debug probe.
//!
//! A [`Chip`] is soldered to some [`Wiring`] and put on a [`SoftProbe`]. Unmodified probe-rs then
//! lists it, flashes it, halts it and reads its memory, one debug-port transfer at a time. The chip
//! has no thread: time passes in [`Chip::run_for`], and by the wire time of each transfer.
//!
//! The processors, the peripherals, the debug unit and the boot ROM are written from the RP2040
//! datasheet and the ARMv6-M manual, and have not been compared with silicon. [`Chip::polled_since`]
//! and [`Chip::expected`] name what the firmware waits on that is missing.

mod bus;
mod chip;
mod cpu;
mod debug;
mod jumpers;
mod pio;
mod pixels;
mod probe;
mod rom;
mod schedule;
mod serial;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod wiring;

use std::time::Duration;

pub use chip::Chip;
pub use jumpers::Jumpers;
pub use pixels::PulseError;
pub use probe::{SoftLister, SoftProbe};
pub use rom::has_second_stage;
pub use serial::{Port, SerialByte};
pub use wiring::Wiring;

/// A time since the chip was made, or a span, in picoseconds.
type Picos = u64;

const NANOSECOND: Picos = 1_000;
const MICROSECOND: Picos = 1_000_000;
const MILLISECOND: Picos = 1_000_000_000;
const NEVER: Picos = Picos::MAX;

fn duration(time: Picos) -> Duration {
    Duration::from_nanos(time / NANOSECOND)
}

fn picos(time: Duration) -> Picos {
    Picos::try_from(time.as_nanos()).unwrap_or(NEVER).saturating_mul(NANOSECOND)
}

/// The `width` bits of `word` that start at bit `low`.
#[inline(always)]
fn field(word: u32, low: u32, width: u32) -> u32 {
    (word >> low) & ((1 << width) - 1)
}

#[inline(always)]
fn bit(word: u32, index: u32) -> bool {
    field(word, index, 1) == 1
}

/// A word with these flags in it, each at its bit.
#[inline(always)]
fn flags<const N: usize>(flags: [(u32, bool); N]) -> u32 {
    flags.into_iter().fold(0, |word, (index, is_set)| word | u32::from(is_set) << index)
}
