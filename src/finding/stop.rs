use super::Divergence;
use crate::error::Error;

/// Why a case ends before its last step.
#[derive(Debug)]
pub enum Stop {
    /// The target cannot perform it, for this reason.
    Skip(String),
    /// The target rightly ended the game where the scenario plays on. What went before counts.
    Ended(String),
    /// The target has left the reference. Under a `should` clause that only warns.
    Diverged(Box<Divergence>),
    /// The input or the rig is at fault, not the implementation.
    Error(Error),
}

impl Stop {
    pub fn skip(reason: impl Into<String>) -> Self {
        Self::Skip(reason.into())
    }

    pub fn unreachable(reason: impl Into<String>) -> Self {
        Self::Error(Error::Unreachable(reason.into()))
    }
}

impl From<Divergence> for Stop {
    fn from(divergence: Divergence) -> Self {
        Self::Diverged(Box::new(divergence))
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}
