//! What cases left unchecked, and why.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::spec::{ClauseId, Feature, Field};

/// Something that a target may offer or leave out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aspect {
    AtStart(Field),
    AfterMove(Field),
    /// Starting from a position other than the initial one.
    SetUp,
    /// Saying that a move is illegal.
    Refusal,
}

/// A place where a case for `clause` got no answer.
///
/// A target may leave an aspect out altogether. One that shows it elsewhere and not here has avoided
/// the question, so the clause cannot pass, whatever other cases show.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gap {
    pub clause: ClauseId,
    /// `None` if the gap counts whatever the target shows elsewhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aspect: Option<Aspect>,
    pub reason: String,
}

/// Of one case, or of all the cases on one target.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Coverage {
    /// For each clause that a case was written for and did not check, the first reason.
    pub unchecked: BTreeMap<ClauseId, String>,
    pub shown: BTreeSet<Aspect>,
    /// The optional features that the target was seen to offer.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub features: BTreeSet<Feature>,
    gaps: Vec<Gap>,
}

impl Coverage {
    /// Keeps the first gap of each clause and aspect.
    pub fn add_gap(&mut self, gap: Gap) {
        if !self.gaps.iter().any(|seen| seen.aspect == gap.aspect && seen.clause.id == gap.clause.id) {
            self.gaps.push(gap);
        }
    }

    pub fn extend(&mut self, other: Self) {
        for (clause, reason) in other.unchecked {
            self.unchecked.entry(clause).or_insert(reason);
        }
        self.shown.extend(other.shown);
        self.features.extend(other.features);
        other.gaps.into_iter().for_each(|gap| self.add_gap(gap));
    }

    pub fn reasons_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.unchecked.values_mut().chain(self.gaps.iter_mut().map(|gap| &mut gap.reason))
    }

    /// Why `clause` cannot pass, if there is a gap that counts.
    pub fn avoided(&self, clause: ClauseId) -> Option<&str> {
        let counts = |gap: &&Gap| gap.clause == clause && gap.aspect.is_none_or(|aspect| self.shown.contains(&aspect));
        self.gaps.iter().find(counts).map(|gap| gap.reason.as_str())
    }
}
