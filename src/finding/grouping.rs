//! Which divergences belong to one finding.
//!
//! Equal signatures always do. Two more rules look at a whole run: moves of several pieces that go
//! wrong in the same way on one square are one fault, and so are a failure and a warning that differ
//! only in their level.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::signature::finding_id;
use super::{Divergence, Signature};
use crate::spec::Level;

/// What some moves have in common.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shared {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// As FEN writes it, in upper case for either side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<String>,
}

impl Shared {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Keeps only what `other` has too.
    pub fn narrow(&mut self, other: &Self) {
        for (ours, theirs) in
            [(&mut self.from, &other.from), (&mut self.to, &other.to), (&mut self.piece, &other.piece)]
        {
            if ours != theirs {
                *ours = None;
            }
        }
    }

    /// `from-9a`, `to-h8`
    fn squares(&self) -> impl Iterator<Item = String> {
        let named = [("from", &self.from), ("to", &self.to)];
        named.into_iter().filter_map(|(word, square)| Some(format!("{word}-{}", square.as_ref()?)))
    }
}

/// The id of a finding that a square explains, such as `shogi.from-9a-1c2d3e`.
fn square_id(signature: &Signature, square: &str) -> String {
    let spec = signature.clause.id.split('.').next().unwrap_or_default();
    finding_id(&format!("{spec}.{square}"), Level::Must, &signature.kind)
}

/// Every id that the finding of `divergence` could have, whatever else a run shows.
pub fn possible_ids(divergence: &Divergence) -> Vec<String> {
    let signature = divergence.signature();
    let mut ids = vec![signature.id()];
    if signature.level == Level::Should {
        ids.push(Signature { level: Level::Must, ..signature.clone() }.id());
    }
    ids.extend(divergence.shared.squares().map(|square| square_id(&signature, &square)));
    ids
}

/// The finding of each signature that one target has shown.
#[derive(Debug)]
pub struct Grouping(HashMap<Signature, String>);

impl Grouping {
    pub fn of<'a>(divergences: impl IntoIterator<Item = &'a Divergence>) -> Self {
        let mut seen: BTreeMap<Signature, Shared> = BTreeMap::new();
        for divergence in divergences {
            let shared = seen.entry(divergence.signature()).or_insert_with(|| divergence.shared.clone());
            shared.narrow(&divergence.shared);
        }
        // For each square: how many signatures always involve it, and what else they have in common.
        let mut on_square: HashMap<String, (usize, Shared)> = HashMap::new();
        for (signature, shared) in seen.iter().filter(|(signature, _)| signature.level == Level::Must) {
            for square in shared.squares() {
                let (count, common) = on_square.entry(square_id(signature, &square)).or_insert((0, shared.clone()));
                *count += 1;
                common.narrow(shared);
            }
        }
        let id_of = |signature: &Signature| {
            // Two pieces that fail in one and the same move may be chance.
            let explains = |id: &String| {
                on_square
                    .get(id)
                    .is_some_and(|(count, common)| *count > common.squares().count() && common.piece.is_none())
            };
            let by_square = seen[signature].squares().map(|square| square_id(signature, &square)).find(explains);
            by_square.unwrap_or_else(|| signature.id())
        };
        let ids = seen.keys().map(|signature| {
            let failure = Signature { level: Level::Must, ..signature.clone() };
            (signature.clone(), id_of(if seen.contains_key(&failure) { &failure } else { signature }))
        });
        Self(ids.collect())
    }

    pub fn id(&self, divergence: &Divergence) -> String {
        let signature = divergence.signature();
        self.0.get(&signature).cloned().unwrap_or_else(|| signature.id())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::{ClauseId, Field, shogi};

    fn missing(clause: ClauseId, piece: &str, from: &str) -> Divergence {
        let shared = Shared { from: Some(from.into()), to: None, piece: Some(piece.into()) };
        Divergence { shared, ..Divergence::new(clause, Field::Legal, "").kind("missing move") }
    }

    fn count(divergences: &[Divergence]) -> usize {
        let grouping = Grouping::of(divergences);
        assert!(divergences.iter().all(|found| possible_ids(found).contains(&grouping.id(found))));
        divergences.iter().map(|found| grouping.id(found)).collect::<std::collections::HashSet<_>>().len()
    }

    #[test]
    fn a_square_joins_clauses_only_if_it_is_always_involved_and_the_piece_is_not() {
        let (lance, rook) = (missing(shogi::MOVE_LANCE, "L", "9a"), missing(shogi::MOVE_ROOK, "R", "9a"));
        assert_eq!(count(&[lance.clone(), rook.clone()]), 1);
        assert_eq!(count(&[lance.clone(), rook.clone(), missing(shogi::MOVE_ROOK, "R", "2h")]), 2);
        assert_eq!(count(&[lance.clone(), missing(shogi::PROMOTION_FORCED, "L", "9a")]), 2);
        assert_eq!(count(&[lance, rook.kind("extra move")]), 2);
    }

    #[test]
    fn one_move_of_two_pieces_is_too_little_to_join_them() {
        let pieces = [(shogi::MOVE_LANCE, "L"), (shogi::MOVE_ROOK, "R"), (shogi::MOVE_GOLD, "G")];
        let mut same_move = pieces.map(|(clause, piece)| missing(clause, piece, "9a"));
        same_move.iter_mut().for_each(|found| found.shared.to = Some("9b".into()));
        assert_eq!((count(&same_move[..2]), count(&same_move)), (2, 1));
    }

    #[test]
    fn a_warning_joins_the_failure_that_it_repeats() {
        let failure = missing(shogi::MOVE_LANCE, "L", "9a");
        assert_eq!(count(&[failure.clone(), failure.level(Level::Should)]), 1);
    }

    #[test]
    fn ids_are_those_that_stored_lists_hold() {
        assert_eq!(missing(shogi::MOVE_LANCE, "L", "9a").signature().id(), "shogi.move.lance-15c793");
    }
}
