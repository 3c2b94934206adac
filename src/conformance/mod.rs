//! What the tests of every protocol share.

pub mod bot;
mod cases;
pub mod raw;
mod stopwatch;
pub mod venue;

pub use cases::{Cases, prove};
pub use stopwatch::{Stopwatch, Window};
pub use venue::{Venue, pause};

use crate::finding::Stop;
use crate::http::Transcript;
use crate::run::Observation;

/// How much of the transcript proves a failure that left no observation.
const PROOF_LINES: usize = 8;

/// Adds what crossed the wire during a step to its observation, or as proof to its divergence.
pub fn with_wire(performed: Result<Observation, Stop>, transcript: &Transcript) -> Result<Observation, Stop> {
    let wire = transcript.news();
    match performed {
        Ok(observation) => Ok(Observation { wire, ..observation }),
        Err(Stop::Diverged(divergence)) => {
            Err(divergence.proof(&wire[wire.len().saturating_sub(PROOF_LINES)..]).into())
        }
        Err(stop) => Err(stop),
    }
}
