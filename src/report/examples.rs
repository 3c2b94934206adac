//! Keeps a report small however many cases fail: only examples keep their timelines, and only the
//! first cases of each fault keep their pictures and proofs.

use std::collections::HashMap;
use std::sync::Arc;

use super::findings::{ExampleRank, example_rank};
use crate::finding::{Divergence, Signature};
use crate::input::excerpt;
use crate::run::CaseResult;

/// How many cases of one fault keep their details.
const DETAILED_CASES: usize = 100;
/// How much of a text a case without details keeps.
const SHORT_TEXT: usize = 60;

#[derive(Debug)]
struct Best {
    rank: ExampleRank,
    index: usize,
    cases: usize,
}

#[derive(Debug, Default)]
pub(super) struct Examples {
    best: HashMap<(Arc<str>, Signature), Best>,
    /// For each result that is an example: of how many faults, and whether it keeps its details anyway.
    held: HashMap<usize, (usize, bool)>,
}

impl Examples {
    /// Looks at the last of `results`, and trims it, or the examples that it replaces.
    pub fn consider_last(&mut self, results: &mut [CaseResult]) {
        let Some(index) = results.len().checked_sub(1) else { return };
        let (result, mut replaced) = (&results[index], Vec::new());
        let (mut uses, mut is_early) = (0, false);
        for found in result.divergences() {
            let rank = example_rank(result, found);
            let key = (Arc::clone(&result.target), found.signature());
            let best = self.best.entry(key).or_insert(Best { rank, index, cases: 0 });
            if best.cases == 0 || (rank < best.rank && best.index != index) {
                replaced.extend((best.cases > 0).then_some(best.index));
                (best.index, uses) = (index, uses + 1);
            }
            (best.rank, best.cases) = (best.rank.min(rank), best.cases + 1);
            is_early |= best.cases <= DETAILED_CASES;
        }
        self.held.insert(index, (uses + 1, is_early));
        for index in replaced.into_iter().chain([index]) {
            let Some((uses, is_early)) = self.held.get_mut(&index) else { continue };
            *uses -= 1;
            if *uses == 0 {
                trim(&mut results[index], *is_early);
                self.held.remove(&index);
            }
        }
    }
}

fn trim(result: &mut CaseResult, keeps_details: bool) {
    result.timeline = Vec::new();
    result.also.shrink_to_fit();
    if keeps_details || result.divergences().next().is_none() {
        return;
    }
    let short = |text: &str| excerpt(text, SHORT_TEXT).into_owned();
    result.again = None;
    result.reason = result.reason.as_deref().map(short);
    for found in result.divergences_mut() {
        let [message, expected, actual] = [&found.message, &found.expected, &found.actual].map(|text| short(text));
        let (context, fen, proof) = Default::default();
        *found =
            Divergence { message, expected, actual, context, fen, proof, board: None, leds: None, ..found.clone() };
    }
}
