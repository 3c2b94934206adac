//! What comparing and judging yield: divergences, and the evidence behind a pass.

mod coverage;
mod divergence;
mod evidence;
mod grouping;
mod signature;
mod stop;

pub use coverage::{Aspect, Coverage, Gap};
pub use divergence::{Divergence, LedFrames, Leds};
pub use evidence::Evidence;
pub use grouping::{Grouping, Shared, possible_ids};
pub use signature::{Severity, Signature};
pub use stop::Stop;
