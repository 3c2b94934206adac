//! A scenario that is run once for each phase of a scan or an animation.

use std::time::Duration;

use super::Boards;
use crate::finding::{Divergence, Evidence, Stop};
use crate::run::{Options, Session, Target, replay};
use crate::scenario::board::BoardStep;
use crate::scenario::{Action, Family, Scenario};

/// The phase that one run takes, and what all the phases have shown.
#[derive(Debug, Default)]
pub struct Sweep {
    /// The share of its time that each `sweep` step waits.
    share: f64,
    /// For each phase, the divergences from the first `sweep` step on.
    phases: Vec<Vec<Divergence>>,
    chosen: usize,
    is_cut_short: bool,
    has_begun: bool,
}

struct AtPhase<'a>(&'a Boards, f64);

impl Target for AtPhase<'_> {
    fn open<'a>(&'a self, scenario: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        self.0.session(scenario, Sweep { share: self.1, ..Sweep::default() })
    }

    fn understands(&self, family: Family) -> bool {
        self.0.understands(family)
    }
}

impl Sweep {
    /// Runs every phase of a scenario that has a `sweep`, and takes the worst for the run that is reported.
    pub fn over(scenario: &Scenario, boards: &Boards) -> Result<Self, Stop> {
        let sweep = scenario.steps.iter().zip(1..).find_map(|(step, number)| match step.action {
            Action::Board(BoardStep::Sweep { phases, .. }) => Some((number, phases)),
            _ => None,
        });
        let Some((first_step, count)) = sweep else { return Ok(Self::default()) };
        if !boards.has_spares {
            return Ok(Self { is_cut_short: true, ..Self::default() });
        }
        let share = |phase: usize| phase as f64 / f64::from(count);
        let run = |phase| {
            let result = replay(scenario, &AtPhase(boards, share(phase)), &Options::default()).map_err(Stop::Error)?;
            Ok(result.divergences().filter(|found| found.step >= first_step).cloned().collect())
        };
        let phases: Vec<Vec<Divergence>> = (0..count.into()).map(run).collect::<Result<_, Stop>>()?;
        let weight = |&phase: &usize| (phases[phase].iter().filter(|found| found.fails()).count(), phases[phase].len());
        let chosen = (0..phases.len()).rev().max_by_key(weight).unwrap_or(0);
        Ok(Self { share: share(chosen), phases, chosen, ..Self::default() })
    }

    /// At a `sweep` step: reports what only the other phases have shown, and gives this run's wait.
    pub fn begin(&mut self, over: Duration, evidence: &mut Evidence) -> Duration {
        if self.is_cut_short {
            evidence.note("only the first phase of the sweep was run: there is no second board");
        }
        if !std::mem::replace(&mut self.has_begun, true) && !self.phases.is_empty() {
            let failing = self.phases.iter().filter(|found| !found.is_empty()).count();
            evidence.note(format!("{} diverged", self.in_words(failing)));
            let is_elsewhere = |found: &&Divergence| !self.phases[self.chosen].iter().any(|own| own.repeats(found));
            self.phases.iter().flatten().filter(is_elsewhere).for_each(|found| evidence.breach(found.clone()));
        }
        over.mul_f64(self.share)
    }

    /// Adds to each new divergence the share of the phases that have it.
    pub fn add_shares<T>(&self, new: &mut [Divergence], end: &mut Result<T, Stop>) {
        let last = if let Err(Stop::Diverged(last)) = end { Some(&mut **last) } else { None };
        for found in new.iter_mut().chain(last).filter(|_| self.has_begun) {
            let count = self.phases.iter().filter(|all| all.iter().any(|other| other.repeats(found))).count();
            if count > 0 {
                found.message += &format!(", in {}", self.in_words(count));
            }
        }
    }

    fn in_words(&self, count: usize) -> String {
        format!("{count} of {} phases ({}%)", self.phases.len(), 100 * count / self.phases.len())
    }
}
