//! What comparing and judging yield: divergences, and the evidence behind a pass.

mod divergence;
mod evidence;
mod signature;
mod stop;

pub use divergence::{Divergence, LedFrames, Leds};
pub use evidence::Evidence;
pub use signature::{Severity, Signature};
pub use stop::Stop;
