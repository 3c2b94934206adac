//! What comparing and judging yield: divergences, and the evidence behind a pass.

mod divergence;
mod evidence;
mod stop;

pub use divergence::{Divergence, LedFrames, Leds};
pub use evidence::Evidence;
pub use stop::Stop;
