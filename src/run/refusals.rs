//! A second look at a failure whose cause may be an earlier refusal.

use super::replay::replay_once;
use super::{CaseResult, Target};
use crate::error::Error;
use crate::rules::Topic;
use crate::scenario::{Action, Scenario};
use crate::spec::Field;

/// An adapter shows nothing after a refusal, so one that changes the game comes to light only later.
/// If the failure goes away without the refused moves, they are its cause.
pub(super) fn blame(result: &mut CaseResult, scenario: &Scenario, target: &dyn Target) -> Result<(), Error> {
    let Some(divergence) = result.divergence.as_deref_mut().filter(|found| found.field != Field::Process) else {
        return Ok(());
    };
    let Some((failing, earlier)) = scenario.steps[..divergence.step].split_last() else { return Ok(()) };
    let kept = earlier.iter().filter(|step| !matches!(step.action, Action::Reject { .. }));
    let control = scenario.with_steps(kept.chain([failing]).cloned().collect());
    if control.steps.len() == divergence.step || replay_once(&control, target)?.divergence.is_some() {
        return Ok(());
    }
    let clause = scenario.referee()?.rules().clause(Topic::Unchanged);
    divergence.clause = clause;
    divergence.message = format!("an earlier refused move has changed the game: {}", divergence.message);
    result.reason = Some(divergence.message.clone());
    Ok(())
}
