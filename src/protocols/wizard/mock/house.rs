//! How the service's own players choose a move.

use crate::rules::{Move, Rules};

/// Mates if it can, and otherwise prefers to promote, upgrade, capture and check, so that games
/// show the powers and come to an end.
pub fn choose(rules: &dyn Rules, rng: &mut fastrand::Rng) -> Option<Move> {
    const APPEAL: [(char, u32); 4] = [('#', 1000), ('=', 30), ('x', 20), ('+', 5)];
    rules.legal().into_iter().max_by_key(|&mv| {
        let written = rules.notation(mv);
        let appeal: u32 = APPEAL.iter().filter(|(sign, _)| written.contains(*sign)).map(|(_, worth)| worth).sum();
        appeal + rng.u32(..20)
    })
}
