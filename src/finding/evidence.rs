use std::collections::{BTreeMap, BTreeSet};

use super::{Coverage, Divergence, Gap};
use crate::spec::{ClauseId, Field, Fields};

/// What one case has compared and found so far. A pass means that something is in here.
#[derive(Debug, Default)]
pub struct Evidence {
    /// How often each field was compared.
    pub(crate) comparisons: BTreeMap<Field, u32>,
    /// The fields that were compared and agreed since [`Self::take_agreed`].
    agreed: Fields,
    pub(crate) held: BTreeSet<ClauseId>,
    pub(crate) coverage: Coverage,
    pub(crate) notes: Vec<String>,
    pub(crate) breaches: Vec<Divergence>,
    /// What crossed the wire, as a log, if the run keeps that.
    pub(crate) transcript: Option<String>,
}

impl Evidence {
    /// The target showed `field`, and it was compared.
    pub fn compared(&mut self, field: Field) {
        *self.comparisons.entry(field).or_default() += 1;
        self.agreed.insert(field);
    }

    /// The field that was just compared was wrong, so it is no evidence for any clause.
    pub fn differed(&mut self, field: Field) {
        self.agreed.remove(field);
    }

    pub fn take_agreed(&mut self) -> Fields {
        std::mem::take(&mut self.agreed)
    }

    /// A judge saw `clause` put to the test, and it held.
    pub fn held(&mut self, clause: ClauseId) {
        self.held.insert(clause);
    }

    /// Why this case could not check `clause`. A certificate shows it unless another case did.
    pub fn not_checked(&mut self, clause: ClauseId, reason: impl Into<String>) {
        self.coverage.unchecked.entry(clause).or_insert_with(|| reason.into());
    }

    /// The target did not answer what this case asked about `clause`. So the clause cannot pass,
    /// whatever other cases show.
    pub fn avoided(&mut self, clause: ClauseId, reason: impl Into<String>) {
        let reason = reason.into();
        self.not_checked(clause, &reason);
        self.coverage.add_gap(Gap { clause, aspect: None, reason });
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
        match self.breaches.iter_mut().find(|seen| seen.repeats(&divergence)) {
            Some(first) => first.absorb(&divergence),
            None => self.breaches.push(divergence),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.comparisons.is_empty() && self.held.is_empty() && self.breaches.is_empty()
    }
}
