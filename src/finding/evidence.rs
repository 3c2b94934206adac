use std::collections::{BTreeMap, BTreeSet};

use super::Divergence;
use crate::spec::{ClauseId, Field};

/// What one case has compared and found so far. A pass means that something is in here.
#[derive(Debug, Default)]
pub struct Evidence {
    fields: u32,
    pub(crate) held: BTreeSet<ClauseId>,
    pub(crate) unchecked: BTreeMap<ClauseId, String>,
    pub(crate) notes: Vec<String>,
    pub(crate) breaches: Vec<Divergence>,
}

impl Evidence {
    /// The target showed `field`, and it was compared.
    pub fn compared(&mut self, field: Field) {
        self.fields |= 1 << field as u32;
    }

    /// A judge saw `clause` put to the test, and it held.
    pub fn held(&mut self, clause: ClauseId) {
        self.held.insert(clause);
    }

    /// Why this case could not check `clause`. A certificate shows it unless another case did.
    pub fn not_checked(&mut self, clause: ClauseId, reason: impl Into<String>) {
        self.unchecked.entry(clause).or_insert_with(|| reason.into());
    }

    /// Something that the reader should know of a pass: "clocks were not compared: …".
    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// A divergence after which the case can go on, so that it hides no other. Only the first of
    /// each clause, level and kind is kept.
    pub fn breach(&mut self, divergence: Divergence) {
        if !self.breaches.iter().any(|seen| seen.repeats(&divergence)) {
            self.breaches.push(divergence);
        }
    }

    pub fn has_compared(&self, field: Field) -> bool {
        self.fields & 1 << field as u32 != 0
    }

    pub fn is_empty(&self) -> bool {
        self.fields == 0 && self.held.is_empty() && self.breaches.is_empty()
    }
}
