//! Which scenarios wait too long to run without `--slow`. A board runs every scan of a wait.

use std::time::Duration;

use crate::finding::Stop;
use crate::scenario::board::{BoardSetup, BoardStep, Power};
use crate::scenario::{Action, Scenario};

const MAX_QUICK_WAIT: Duration = Duration::from_secs(6 * 3600);

pub fn require_quick(scenario: &Scenario) -> Result<(), Stop> {
    if powered_waits(scenario) <= MAX_QUICK_WAIT {
        return Ok(());
    }
    let limit = humantime::format_duration(MAX_QUICK_WAIT);
    Err(Stop::skip(format!("it waits more than {limit} with the board switched on, which needs --slow")))
}

/// The sum of the `wait` steps with the power on, over all the phases of a sweep.
fn powered_waits(scenario: &Scenario) -> Duration {
    let (mut total, mut is_powered, mut runs) = (Duration::ZERO, scenario.board != Some(BoardSetup::Off), None);
    for step in &scenario.steps {
        match step.action {
            Action::Wait(time) if is_powered => total = total.saturating_add(time),
            Action::Board(BoardStep::Power(Power::Off)) => is_powered = false,
            Action::Board(BoardStep::Power(Power::On | Power::Cycle)) => is_powered = true,
            Action::Board(BoardStep::Sweep { phases, .. }) => runs = runs.or(Some(phases)),
            _ => {}
        }
    }
    total.saturating_mul(runs.map_or(1, u32::from))
}
