//! Tokens, secrets and ids, drawn from a seed so that a run can be repeated.

use fastrand::Rng;

pub fn hex(rng: &mut Rng, digits: usize) -> String {
    (0..digits).map(|_| rng.digit(16)).collect()
}

pub fn uuid(rng: &mut Rng) -> String {
    let [a, b, c, d, e] = [8, 4, 3, 3, 12].map(|digits| hex(rng, digits));
    format!("{a}-{b}-4{c}-{:x}{d}-{e}", rng.u8(8..12))
}
