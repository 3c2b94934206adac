//! Somebody's Arduino sketch, unmodified: built for the host against the shim in hil/shim, and run
//! as a child process on virtual time.

mod build;
mod compiler;
mod device;
mod diagnosis;
mod platformio;
pub mod protocol;
pub mod prototypes;
mod shim;
mod sources;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use build::Sketch;

use super::wiring::Wiring;
use crate::error::Error;
use crate::input::InputError;
use crate::process::StartError;

/// How the board and the chip that a sketch runs on differ from the usual ones.
#[derive(Debug, Clone, Copy, Default)]
pub struct Hardware {
    pub wiring: Wiring,
    /// Whether `long` and pointers have the chip's width, and not the host's.
    pub is_32_bit: bool,
    /// How long after each power-on `millis()` wraps. It takes a 32-bit build.
    pub millis_wrap: Option<Duration>,
}

const ONLY_RP2040: &str = "ESP32 cores are out of scope: a sketch is built as for an Arduino Nano RP2040 Connect";

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// There is no sketch at the path given.
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("the sketch does not compile:\n{}", .first_errors.join("\n"))]
    Compile { first_errors: Vec<String> },
    #[error("{0}\n  hint: a sketch needs a C++ compiler: install g++, or name one in CXX")]
    NoCompiler(#[from] StartError),
    #[error("the compiler cannot make a 32-bit program\n  hint: on Debian or Ubuntu for x86-64, install g++-multilib")]
    No32Bit,
    #[error("cannot write the sketch's build files: {0}")]
    Io(#[from] std::io::Error),
}

impl From<BuildError> for Error {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Input(error) => Self::Input(error),
            _ => Self::Unreachable(error.to_string()),
        }
    }
}
