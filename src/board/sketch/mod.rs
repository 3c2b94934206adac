//! Somebody's Arduino sketch, unmodified: built for the host against the shim in hil/shim, and run
//! as a child process on virtual time.

mod build;
mod compiler;
mod device;
pub mod protocol;
pub mod prototypes;
mod shim;
mod sources;
#[cfg(test)]
mod tests;

pub use build::Sketch;

use crate::error::Error;
use crate::input::InputError;
use crate::process::StartError;

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// There is no sketch at the path given.
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("the sketch does not compile:\n{}", .first_errors.join("\n"))]
    Compile { first_errors: Vec<String> },
    #[error("{0}\n  hint: a sketch needs a C++ compiler: install g++, or name one in CXX")]
    NoCompiler(#[from] StartError),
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
