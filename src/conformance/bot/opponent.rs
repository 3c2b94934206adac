//! How a scripted opponent moves when the script does not say.

use crate::rules::{Move, Rules};

/// A move that keeps the game going, and is no threat.
pub fn quiet_move(rules: &(dyn Rules + 'static), rng: &mut fastrand::Rng) -> Option<Move> {
    let goes_on = |mv| rules.after(mv).is_ok_and(|next| next.outcome().is_none());
    rules.legal().into_iter().max_by_key(|&mv| (goes_on(mv), !rules.notation(mv).contains(['x', '+']), rng.u32(..)))
}
