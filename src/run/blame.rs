//! Control experiments that find the clause behind a divergence. They never remove one.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Target;
use super::compare::moves::is_wrong_acceptance;
use super::compare::position::changed_by_refusal;
use super::replay::{breaches_in, breaches_without_questions};
use crate::error::Error;
use crate::finding::Divergence;
use crate::rules::Topic;
use crate::scenario::library::library_suite;
use crate::scenario::{Action, Scenario, Source};
use crate::spec::{ClauseId, Feature, Field};

/// The kinds of divergence that a target shows under a clause in that clause's own scenarios.
#[derive(Debug, Default)]
pub struct Controls(Mutex<HashMap<ClauseId, Arc<OnceLock<Vec<String>>>>>);

impl Controls {
    fn breaks(&self, target: &dyn Target, scenario: &Scenario, clause: ClauseId, kind: &str) -> bool {
        let kinds = Arc::clone(self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(clause).or_default());
        let run = || {
            let folder =
                if clause.feature.is_some() { library_suite(scenario.game()) } else { scenario.game().name().into() };
            let suite = Source::suite(&folder).into_iter().filter_map(|source| source.load().ok());
            let controls = suite.filter(|control| control.covers.contains(&clause));
            let found = controls.flat_map(|control| breaches_in(&control, target).unwrap_or_default());
            found.filter(|breach| breach.clause == clause && breach.fails()).map(|breach| breach.kind).collect()
        };
        kinds.get_or_init(run).iter().any(|seen| seen == kind)
    }
}

/// Moves each of `breaches` to the clause that the experiments point to.
pub(super) fn reassign(breaches: &mut [Divergence], scenario: &Scenario, target: &dyn Target) -> Result<(), Error> {
    let Some(controls) = target.controls() else { return Ok(()) };
    blame_questions(breaches, scenario, target)?;
    blame_refusals(breaches, scenario, target)?;
    // A library with no fivefold rule misses a fivefold repetition that involves en passant too.
    for breach in breaches {
        let is_broken = |clause: &&ClauseId| controls.breaks(target, scenario, **clause, &breach.kind);
        if let Some(&clause) = breach.broader.iter().rfind(is_broken) {
            if clause.level != breach.clause.level {
                breach.level = clause.level;
            }
            breach.clause = clause;
        }
        // Code that even plays a move out of turn checks no move at all. That is one fault, whatever rules it
        // breaks. As variants, those rules keep a known failure from excusing more than it was written for.
        if is_wrong_acceptance(breach) {
            let turn = scenario.referee()?.rules().clause(Topic::Turn);
            if controls.breaks(target, scenario, turn, &breach.kind) {
                breach.variants = [breach.clause.to_string()].into();
                *breach = breach.clone().caused_by(turn);
            }
        }
    }
    Ok(())
}

/// An adapter shows nothing after a refusal, so one that changes the game comes to light only later.
/// A divergence that comes with the refused moves, twice, and not without them is their doing.
fn blame_refusals(breaches: &mut [Divergence], scenario: &Scenario, target: &dyn Target) -> Result<(), Error> {
    let is_reject = |index: usize| matches!(scenario.steps[index].action, Action::Reject { .. });
    let is_suspect = |breach: &Divergence| {
        breach.fails()
            && breach.field != Field::Process
            && breach.clause.feature.is_none()
            && (0..breach.step.saturating_sub(1)).any(is_reject)
    };
    if !breaches.iter().any(is_suspect) {
        return Ok(());
    }
    let is_kept = |index: &usize| !is_reject(*index) || breaches.iter().any(|breach| breach.step == index + 1);
    let steps = (0..scenario.steps.len()).filter(is_kept).map(|index| scenario.steps[index].clone());
    let without = breaches_in(&scenario.with_steps(steps.collect()), target)?;
    let is_gone = |breach: &Divergence| is_suspect(breach) && !without.iter().any(|other| other.repeats(breach));
    if !breaches.iter().any(is_gone) {
        return Ok(());
    }
    let (again, game) = (breaches_in(scenario, target)?, scenario.referee()?);
    let repeats =
        |breach: &Divergence| again.iter().any(|other| other.repeats(breach) && other.moment == breach.moment);
    for breach in breaches.iter_mut().filter(|breach| is_gone(breach) && repeats(breach)) {
        let message = format!("an earlier refused move has changed the game: {}", breach.message);
        *breach = Divergence { message, ..changed_by_refusal(breach.clone(), game.rules()) };
    }
    Ok(())
}

/// A divergence that is gone when the library is asked nothing and undoes nothing is the doing of the last such request.
fn blame_questions(breaches: &mut [Divergence], scenario: &Scenario, target: &dyn Target) -> Result<(), Error> {
    let last_feature = |breach: &Divergence| {
        let is_of_play = breach.field != Field::Process && breach.clause.feature.is_none_or(|it| it == Feature::Key);
        let mut earlier = scenario.steps.iter().take(breach.step).rev().filter(|_| is_of_play);
        earlier.find_map(|step| if let Action::Library(step) = &step.action { Some(step.feature()) } else { None })
    };
    if !breaches.iter().any(|breach| last_feature(breach).is_some()) {
        return Ok(());
    }
    let without = breaches_without_questions(scenario, target)?;
    for breach in breaches.iter_mut().filter(|breach| !without.iter().any(|other| other.repeats(breach))) {
        let Some(feature) = last_feature(breach) else { continue };
        let is_about_history = feature == Feature::Undo && matches!(breach.field, Field::Claims | Field::Outcome);
        let Some(clause) = scenario.game().spec().clauses_of(feature).nth(is_about_history.into()) else { continue };
        let (kind, why) = match feature {
            Feature::Undo if is_about_history => ("wrong history", "since a move was taken back"),
            Feature::Undo => (breach.kind.as_str(), "since a move was taken back"),
            _ => ("game changed", "a question has changed the game"),
        };
        let message = format!("{why}: {}", breach.message);
        let Divergence { kind, variants, shared, broader, absent, .. } =
            Divergence::new(clause, breach.field, "").kind(kind);
        *breach = Divergence { clause, message, kind, variants, shared, broader, absent, ..breach.clone() };
    }
    Ok(())
}
