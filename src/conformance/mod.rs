//! What the tests of every protocol share.

pub mod bot;
mod cases;
mod protocol;
pub mod raw;
mod stopwatch;
pub mod venue;

pub use cases::{Cases, prove, until_lucky};
pub use protocol::{Protocol, Protocols};
pub use stopwatch::{Stopwatch, Window};
pub use venue::{Venue, pause, unanswered};

use crate::finding::Stop;
use crate::http::Transcript;
use crate::run::Observation;

/// Adds what crossed the wire during a step to its observation, or as proof to its divergence.
pub fn with_wire(
    performed: Result<Observation, Stop>,
    transcript: &Transcript,
    venue: &Venue,
) -> Result<Observation, Stop> {
    let wire = transcript.news();
    match performed {
        Ok(observation) => Ok(Observation { wire, ..observation }),
        Err(Stop::Diverged(divergence)) => {
            let proof = if divergence.proof.is_empty() { transcript.proof() } else { Vec::new() };
            Err(venue.unless_gone(divergence.proof(proof).into()))
        }
        Err(stop) => Err(stop),
    }
}
