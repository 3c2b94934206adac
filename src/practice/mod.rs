//! The reference model of a shogi practice app, and the adapter operations that drive one.

mod ai;
mod browser;
mod game;
mod request;
#[cfg(test)]
mod tests;

pub use browser::Browser;
pub use request::Request;
use sha2::{Digest, Sha256};

/// A generator that depends on `text` alone, on every machine.
pub fn seeded(text: &str) -> fastrand::Rng {
    let digest = Sha256::digest(text);
    fastrand::Rng::with_seed(digest.iter().take(8).fold(0, |seed, &byte| seed << 8 | u64::from(byte)))
}
