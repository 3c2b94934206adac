//! Finds the cause of each fault that the judge sees, and keeps the scenario going after it.
//!
//! Both are done with a control run: a fresh board is led through the same moves by a careful hand.
//! If the fault does not show there, the disturbance before it was the cause, and the scenario goes
//! on with that board.

mod blame;
mod controls;

use std::collections::HashMap;

pub use controls::Controls;

use super::device::Device;
use super::judge::{Breach, Change, Journal, Judge, Outcome};
use crate::finding::{Divergence, Evidence, Signature, Stop};
use crate::spec::{ClauseId, Field};

/// How often one scenario may change to a fresh board.
const MOST_RESTARTS: usize = 8;

pub struct Investigator<'a> {
    judge: Judge,
    /// `None` on a rig, which has no second board.
    controls: Option<&'a Controls>,
    /// Each fault that the judge has seen and no disturbance explains, and how it was filed.
    filed: HashMap<Key, Divergence>,
    changes: Vec<Change>,
    restarts: usize,
}

type Key = (ClauseId, Signature, bool);

fn key(breach: &Breach) -> Key {
    (breach.divergence.clause, breach.divergence.signature(), breach.against_ai)
}

impl<'a> Investigator<'a> {
    pub fn new(device: Box<dyn Device>, controls: Option<&'a Controls>) -> Self {
        Self { judge: Judge::new(device), controls, filed: HashMap::new(), changes: Vec::new(), restarts: 0 }
    }

    pub fn judge(&mut self) -> &mut Judge {
        &mut self.judge
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    /// Does some work on the board, and gives its faults to `evidence`. The answer is `None` if the
    /// board was lost on the way, and another has taken its place.
    pub fn perform<T>(
        &mut self,
        evidence: &mut Evidence,
        work: impl Fn(&mut Judge) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let before = self.judge.journal().clone();
        let mut outcome = self.judge.work(&work, evidence);
        let is_new = |breach: &Breach| breach.is_fatal || !self.filed.contains_key(&key(breach));
        if let Some(stop) = outcome.breaches.iter().find(|breach| breach.divergence.field == Field::Process) {
            return Err(stop.divergence.clone().into());
        }
        if outcome.breaches.iter().any(is_new) && (before.disturbance.is_some() || before.was_probed) {
            outcome = self.separate_the_disturbance(outcome, &before, &work, evidence)?;
        }
        self.changes.extend(self.judge.take_changes());

        let mut lost = None;
        for breach in outcome.breaches {
            let divergence = self.file(&breach, &before, &work, evidence)?;
            if breach.is_fatal { lost = Some(divergence) } else { evidence.breach(divergence) }
        }
        match lost {
            Some(divergence) if self.restart()? => evidence.breach(divergence),
            Some(divergence) => return Err(divergence.into()),
            None => {}
        }
        outcome.end
    }

    /// Reports what only the disturbance has caused, as one fault. Gives what is left of the outcome.
    fn separate_the_disturbance<T>(
        &mut self,
        mut outcome: Outcome<T>,
        before: &Journal,
        work: &impl Fn(&mut Judge) -> Result<T, Stop>,
        evidence: &mut Evidence,
    ) -> Result<Outcome<T>, Stop> {
        let control = match self.controls {
            Some(controls) if !before.is_unsettled => controls.repeat(before, work)?,
            // The work is part of the disturbance, so only the moves that came of it can be repeated.
            Some(controls) => controls.retrace(&self.judge.journal().without_gestures())?,
            None => None,
        };
        let is_explained = |breach: &Breach| match &control {
            _ if !breach.is_fatal && self.filed.contains_key(&key(breach)) => true,
            // A line too many or too few does not show that the board has lost its place.
            _ if breach.divergence.field == Field::Serial => true,
            Some(control) => control.shows(&breach.divergence),
            None => !blame::is_likely_cause(before, &breach.divergence),
        };
        let (explained, unexplained): (Vec<_>, Vec<_>) = outcome.breaches.drain(..).partition(is_explained);
        outcome.breaches = explained;
        let Some(symptom) = unexplained.iter().min_by_key(|breach| breach.divergence.effective_severity()) else {
            return Ok(outcome);
        };
        let is_lost = unexplained.iter().any(|breach| breach.is_fatal);

        // If even a careful hand cannot get that far, that fault is the cause.
        if let Some(fatal) = control.as_ref().and_then(|control| control.lost_on_the_way()) {
            let divergence = blame::filed_as(symptom.divergence.clone(), &fatal.divergence);
            outcome.breaches.push(Breach { divergence, is_fatal: is_lost, ..fatal.clone() });
            return Ok(outcome);
        }
        let blamed = match blame::on_the_disturbance(before, symptom) {
            Some(blamed) => {
                Some(self.under_a_missing_feature(&Breach { divergence: blamed, ..symptom.clone() }, evidence)?)
            }
            None => {
                evidence.note("a fault that only followed the judge's own lift of a piece was left out");
                None
            }
        };
        let pieces = self.judge.hand().pieces();
        match control.filter(|control| !before.is_unsettled || control.judge.hand().pieces() == pieces) {
            Some(control) if self.restarts < MOST_RESTARTS => {
                blamed.into_iter().for_each(|blamed| evidence.breach(blamed));
                self.restarts += 1;
                let mut old = std::mem::replace(&mut self.judge, control.judge);
                Ok(control.outcome.unwrap_or_else(|| {
                    self.changes.extend(old.take_changes());
                    outcome.breaches.retain(|breach| !breach.is_fatal);
                    outcome
                }))
            }
            _ => match blamed {
                Some(blamed) if is_lost || self.controls.is_some() => Err(blamed.into()),
                Some(blamed) => {
                    evidence.breach(blamed);
                    Ok(outcome)
                }
                None => Err(Stop::Ended("the judge's own lift of a piece has upset the board".into())),
            },
        }
    }

    /// The divergence under the clause and the finding that it belongs to.
    fn file<T>(
        &mut self,
        breach: &Breach,
        before: &Journal,
        work: &impl Fn(&mut Judge) -> Result<T, Stop>,
        evidence: &mut Evidence,
    ) -> Result<Divergence, Stop> {
        let (own, in_ai_mode) = (&breach.divergence, blame::in_ai_mode(breach));
        if let Some(filed) = self.filed.get(&key(breach)) {
            return Ok(blame::filed_as(own.clone(), filed));
        }
        let is_shared = match self.controls.filter(|_| in_ai_mode.is_some()) {
            Some(controls) => controls.shows_with_two_players(before, self.judge.journal(), work, own)?,
            None => false,
        };
        let filed = match in_ai_mode {
            Some(separate) if is_shared => {
                Divergence { clause: separate.clause, ..own.clone() }.caused_by(own.signature().clause)
            }
            _ => {
                let filed = self.under_a_missing_feature(breach, evidence)?;
                in_ai_mode.filter(|_| filed == *own).unwrap_or(filed)
            }
        };
        self.filed.insert(key(breach), filed.clone());
        Ok(filed)
    }

    /// If the fault rests on something that the board cannot do even in the simplest case, it is that fault.
    fn under_a_missing_feature(&self, breach: &Breach, evidence: &mut Evidence) -> Result<Divergence, Stop> {
        let own = breach.divergence.clone();
        let Some(controls) = self.controls else { return Ok(own) };
        for feature in blame::features_behind(breach, &self.judge) {
            if let Some(cause) = controls.fault_of(feature)? {
                evidence.not_checked(own.clause, format!("blocked by the finding {}", cause.signature().id()));
                return Ok(blame::filed_as(own, &cause));
            }
        }
        Ok(own)
    }

    /// Brings a fresh board to where the lost one should be. Says whether that worked.
    fn restart(&mut self) -> Result<bool, Stop> {
        let Some(controls) = self.controls.filter(|_| self.judge.is_at_rest() && self.restarts < MOST_RESTARTS) else {
            return Ok(false);
        };
        let journal = self.judge.journal().without_gestures();
        let control = controls.retrace::<()>(&journal)?.filter(|control| control.lost_on_the_way().is_none());
        let Some(control) = control else { return Ok(false) };
        self.judge = control.judge;
        self.restarts += 1;
        Ok(true)
    }
}
