//! From "something differs" to a short script: generated games, fuzzing and shrinking.

mod fuzz;
mod generate;
mod questions;
mod series;
mod shrink;

pub use fuzz::Campaign;
pub use series::{MAX_GAMES, Series, batches};
pub use shrink::{Wanted, shrink};
