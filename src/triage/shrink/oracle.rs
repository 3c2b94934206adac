//! Decides whether a candidate still shows the divergence, and keeps the best that does.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::{Shrunk, Wanted};
use crate::error::Error;
use crate::finding::Divergence;
use crate::process::interrupted;
use crate::run::{Options, Reference, Status, Target, replay};
use crate::scenario::Scenario;

/// A failure that repeats this often is taken to be certain.
const CERTAIN_RUNS: u32 = 5;
const FLAKY_RUNS: u32 = 20;
const MAX_REPLAYS: usize = 3000;
/// For targets that take seconds to fail. Past it, the best so far stands.
const MAX_TIME: Duration = Duration::from_secs(60);

pub(super) struct Oracle<'a> {
    target: &'a dyn Target,
    options: &'a Options,
    best: Scenario,
    divergence: Divergence,
    /// Whether the scenario is itself at odds with the reference, as its candidates may then be.
    contradicts_reference: bool,
    flaky: Option<(u32, u32)>,
    tried: HashSet<String>,
    started: Instant,
}

impl<'a> Oracle<'a> {
    /// Finds the divergence, and how reliably it repeats.
    pub fn new(
        scenario: &Scenario,
        wanted: Wanted<'_>,
        target: &'a dyn Target,
        options: &'a Options,
    ) -> Result<Option<Self>, Error> {
        let started = Instant::now();
        let contradicts_reference = replay(scenario, &Reference, options)?.status == Status::Failed;
        let (mut first, mut failed, mut runs) = (None::<Divergence>, 0, 0);
        while runs < if failed == runs { CERTAIN_RUNS } else { FLAKY_RUNS }
            && (runs == 0 || started.elapsed() < MAX_TIME / 3)
            && !interrupted()
        {
            let result = replay(scenario, target, options)?;
            let wanted = first.as_ref().map_or(wanted, Wanted::Like);
            let found = result.divergences().find(|found| wanted.is(found));
            (failed, runs) = (failed + u32::from(found.is_some()), runs + 1);
            first = first.or(found.cloned());
        }
        Ok(first.map(|divergence| Self {
            target,
            options,
            best: up_to(scenario, &divergence),
            divergence,
            contradicts_reference,
            flaky: (failed < runs).then_some((failed, runs)),
            tried: HashSet::new(),
            started,
        }))
    }

    pub fn best(&self) -> &Scenario {
        &self.best
    }

    pub fn size(&self) -> (usize, usize) {
        size(&self.best)
    }

    pub fn is_spent(&self) -> bool {
        self.tried.len() >= MAX_REPLAYS || self.started.elapsed() > MAX_TIME || interrupted()
    }

    pub fn offer_if_smaller(&mut self, candidate: Scenario) -> Result<bool, Error> {
        if size(&candidate) < self.size() { self.offer(candidate) } else { Ok(false) }
    }

    /// Makes `candidate` the best, cut at its divergence, if it is legal and shows the same fault.
    pub fn offer(&mut self, candidate: Scenario) -> Result<bool, Error> {
        if self.is_spent() {
            return Ok(false);
        }
        let is_sound = |status| self.contradicts_reference || status != Status::Failed;
        if !replay(&candidate, &Reference, self.options).is_ok_and(|result| is_sound(result.status))
            || !self.tried.insert(candidate.to_string())
        {
            return Ok(false);
        }
        // Enough tries that a flaky fault shows nine times in ten.
        for _ in 0..self.flaky.map_or(1, |(failed, runs)| (5 * runs).div_ceil(2 * failed).min(12)) {
            let result = match replay(&candidate, self.target, self.options) {
                Err(Error::Input(_)) => return Ok(false),
                other => other?,
            };
            if let Some(found) = result.divergences().find(|found| self.is_the_same(found)) {
                (self.best, self.divergence) = (up_to(&candidate, found), found.clone());
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Any change makes a wrong `expect` wrong in a new way, so there the values must match too.
    fn is_the_same(&self, found: &Divergence) -> bool {
        let ours = &self.divergence;
        found.repeats(ours)
            && (!self.contradicts_reference || (&found.expected, &found.actual) == (&ours.expected, &ours.actual))
    }

    pub fn into_shrunk(self) -> Shrunk {
        Shrunk { scenario: self.best, divergence: self.divergence, flaky: self.flaky }
    }
}

fn up_to(scenario: &Scenario, divergence: &Divergence) -> Scenario {
    scenario.with_steps(scenario.steps.iter().take(divergence.step).cloned().collect())
}

/// Steps first, then how much the position holds: its pieces and rights far outweigh the length of
/// the later fields, and that outweighs the size of their digits.
fn size(scenario: &Scenario) -> (usize, usize) {
    const LETTER: usize = 1000;
    const CHARACTER: usize = 10;
    let weight = |(field, text): (usize, &str)| -> usize {
        let pieces = LETTER * text.matches(char::is_alphabetic).count() + text.matches('+').count();
        let digits: u32 = text.chars().filter_map(|c| c.to_digit(10)).sum();
        if field == 0 { pieces } else { pieces + CHARACTER * text.len() + digits as usize }
    };
    let charge: usize = scenario.setup.charge.unwrap_or_default().map(usize::from).iter().sum();
    (scenario.steps.len(), scenario.setup.fen().split(' ').enumerate().map(weight).sum::<usize>() + charge)
}
