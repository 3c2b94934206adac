//! How seldom each rule has been exercised, and so how much a move or a position would add.

use std::collections::HashMap;

use fastrand::Rng;

use crate::rules::{Move, Rules, Topic};
use crate::spec::ClauseId;

/// How many moves or near misses of one position are weighed.
pub(super) const SAMPLE: usize = 40;

/// The ways in which a clause can be exercised.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Use {
    Played,
    Refused,
    /// It decides the position that a move leads to: a check, a claim, an end.
    Reached,
}

pub(super) type Feature = (Use, ClauseId);

#[derive(Debug, Default)]
pub(super) struct Rarity(HashMap<Feature, u32>);

impl Rarity {
    pub fn of(&self, feature: Feature) -> f32 {
        (1.0 + self.0.get(&feature).copied().unwrap_or(0) as f32).powi(-2)
    }

    pub fn spend(&mut self, feature: Feature) {
        *self.0.entry(feature).or_default() += 1;
    }

    pub fn of_move(&self, rules: &dyn Rules, mv: Move) -> f32 {
        features(rules, mv).into_iter().map(|feature| self.of(feature)).sum()
    }

    /// The worth of the best move and the best near miss on offer.
    pub fn of_position(&self, rules: &dyn Rules, rng: &mut Rng) -> f32 {
        let moves = sample(rules.legal(), SAMPLE, rng).into_iter().map(|mv| self.of_move(rules, mv));
        let best_move = moves.fold(0.0, f32::max);
        best_move + refusals(rules, rng).into_iter().map(|(_, feature)| self.of(feature)).fold(0.0, f32::max)
    }
}

/// What playing `mv` would exercise.
pub(super) fn features(rules: &dyn Rules, mv: Move) -> Vec<Feature> {
    let mut features: Vec<Feature> = rules.clauses_of(mv).into_iter().map(|clause| (Use::Played, clause)).collect();
    if let Ok(next) = rules.after(mv) {
        let ends = next
            .outcome()
            .map(|outcome| outcome.reason)
            .into_iter()
            .chain(next.claims().into_iter().map(|claim| claim.reason()));
        let clauses =
            ends.map(|reason| next.clause(Topic::End(reason))).chain(next.in_check().then(|| next.check_clause()));
        features.extend(clauses.map(|clause| (Use::Reached, clause)));
    }
    features
}

/// Some near misses, each with the clause that forbids it.
pub(super) fn refusals(rules: &dyn Rules, rng: &mut Rng) -> Vec<(Move, Feature)> {
    let refused = |mv| Some((mv, (Use::Refused, rules.after(mv).err()?.clause)));
    sample(rules.near_misses(), 2 * SAMPLE, rng).into_iter().filter_map(refused).collect()
}

pub(super) fn sample(mut moves: Vec<Move>, count: usize, rng: &mut Rng) -> Vec<Move> {
    let count = count.min(moves.len());
    for index in 0..count {
        let other = rng.usize(index..moves.len());
        moves.swap(index, other);
    }
    moves.truncate(count);
    moves
}
