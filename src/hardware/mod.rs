//! An RP2040 on a debug probe and a serial port, as a [`Device`](crate::board::device::Device).
//!
//! There is one driver. A [`Bench`] gives it the list of probes and the passing of time, and is
//! either this machine's or the emulator's.

mod bench;
mod debugger;
mod device;
mod diagnosis;
mod emulator;
mod image;
mod lines;
mod link;
mod lock;
mod mover;
mod pool;
mod probes;
#[cfg(test)]
mod pty;
mod rig;
mod rig_file;
mod serial;
mod sighting;
mod stamps;
mod survey;
mod tester;
mod wiring;

pub use bench::{Bench, Workbench};
use cozy_chess::{BitBoard, Square};
#[cfg(test)]
pub use emulator::Emulator;
pub use image::Image;
pub use pool::Pool;
pub use probes::{describe_probe, no_probe};
#[cfg(test)]
pub use pty::Pty;
use rig::Rig;
pub use rig_file::RigSpec;
pub use serial::list_ports;
pub use survey::check;

use crate::board::device::DeviceError;
use crate::error::Error;

/// Before any scenario has begun, it is the rig that has failed.
impl From<DeviceError> for Error {
    fn from(error: DeviceError) -> Self {
        Self::Unreachable(error.to_string())
    }
}

/// A rig that cannot be used, and what to do about it.
fn unusable(cause: impl std::fmt::Display, advice: &str) -> Error {
    Error::Unreachable(format!("{cause}\n  hint: {advice}"))
}

/// An error with all of its causes, since probe-rs puts the useful one last.
fn with_causes(error: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    let mut causes: Vec<String> = chain.map(|error| error.to_string().trim_end_matches('.').to_owned()).collect();
    causes.dedup();
    causes.join(": ")
}

/// The squares of a set, from a1 up.
fn squares(set: u64) -> impl Iterator<Item = usize> {
    BitBoard(set).iter().map(|square| square as usize)
}

fn square_name(square: usize) -> String {
    Square::index(square).to_string()
}

fn square_names(set: u64) -> String {
    if set == 0 { "no square".into() } else { squares(set).map(square_name).collect::<Vec<_>>().join(" ") }
}
