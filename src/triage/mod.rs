//! From "something differs" to a short script: generated games, fuzzing and shrinking.

mod fuzz;
mod generate;
mod shrink;

pub use fuzz::Campaign;
pub use generate::{Generator, batches};
pub use shrink::shrink;
