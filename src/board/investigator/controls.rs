//! Runs on fresh boards, against which a scenario's own board is compared.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use crate::board::device::Device;
use crate::board::judge::{Breach, Course, HOME, Journal, Judge, Outcome};
use crate::error::Error;
use crate::finding::{Divergence, Evidence, Signature, Stop};
use crate::rules::Move;
use crate::scenario::board::{BoardSetup, Difficulty, Power};
use crate::spec::openchess;

type MakeDevice = dyn Fn() -> Result<Box<dyn Device>, Stop> + Send + Sync;

/// Something that a board may be unable to do at all, which then explains its failure in harder cases.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Feature {
    Reset {
        against_ai: bool,
    },
    /// With a piece of the side to move to bring home, in Human vs Human.
    ResetWithAnyPiece,
    ResetOnTheEnginesTurn,
    Resume {
        against_ai: bool,
    },
    EnginePromotion,
    EngineEnPassant,
}

/// A fresh board that has been led along a journal.
pub struct Control<T> {
    pub judge: Judge,
    on_the_way: Vec<Breach>,
    /// What came of the work, if it was repeated.
    pub outcome: Option<Outcome<T>>,
}

impl<T> Control<T> {
    pub fn shows(&self, divergence: &Divergence) -> bool {
        let mut breaches = self.on_the_way.iter().chain(self.outcome.iter().flat_map(|outcome| &outcome.breaches));
        breaches.any(|breach| breach.divergence.signature() == divergence.signature())
    }

    pub fn lost_on_the_way(&self) -> Option<&Breach> {
        self.on_the_way.iter().find(|breach| breach.is_fatal)
    }
}

/// The fresh boards of one target, and the answers that all of its scenarios share.
pub struct Controls {
    make: Box<MakeDevice>,
    features: Mutex<HashMap<Feature, Option<Divergence>>>,
    with_two_players: Mutex<HashMap<(Course, Signature), bool>>,
}

impl Controls {
    pub fn new(make: Box<MakeDevice>) -> Self {
        Self { make, features: Mutex::default(), with_two_players: Mutex::default() }
    }

    pub fn device(&self) -> Result<Box<dyn Device>, Stop> {
        (self.make)()
    }

    /// `None` if no board can be led that way.
    pub(super) fn retrace<T>(&self, journal: &Journal) -> Result<Option<Control<T>>, Stop> {
        if journal.course.start.is_none() {
            return Ok(None);
        }
        let mut judge = Judge::new(self.device()?);
        let Outcome { end, breaches } = run(&mut judge, |judge| judge.retrace(journal))?;
        judge.take_changes();
        judge.take_lines();
        Ok(end.is_ok().then_some(Control { judge, on_the_way: breaches, outcome: None }))
    }

    /// Leads a fresh board along `journal`, and does `work` on it.
    pub(super) fn repeat<T>(
        &self,
        journal: &Journal,
        work: &impl Fn(&mut Judge) -> Result<T, Stop>,
    ) -> Result<Option<Control<T>>, Stop> {
        let Some(mut control) = self.retrace(journal)? else { return Ok(None) };
        if control.lost_on_the_way().is_none() {
            control.outcome = Some(run(&mut control.judge, work)?);
        }
        Ok(Some(control))
    }

    /// Whether `work`, which led a game against the AI from `before` to `after`, has the same fault
    /// in Human vs Human.
    pub(super) fn shows_with_two_players<T>(
        &self,
        before: &Journal,
        after: &Journal,
        work: &impl Fn(&mut Judge) -> Result<T, Stop>,
        fault: &Divergence,
    ) -> Result<bool, Stop> {
        let (Some(before), Some(after)) = (before.for_two_players(), after.for_two_players()) else { return Ok(false) };
        let shows = || Ok(self.repeat(&before, work)?.is_some_and(|control| control.shows(fault)));
        if before.course == after.course {
            return shows();
        }
        remembered(&self.with_two_players, (after.course, fault.signature()), shows)
    }

    /// The fault by which the board fails the simplest case of a feature, if it does.
    pub(super) fn fault_of(&self, feature: Feature) -> Result<Option<Divergence>, Stop> {
        remembered(&self.features, feature, || {
            let (against_ai, moves) = match feature {
                Feature::Reset { against_ai: false } => (false, "e2e4"),
                Feature::Reset { against_ai } | Feature::Resume { against_ai } => (against_ai, "e2e4 e7e5"),
                Feature::ResetWithAnyPiece => (false, "e2e4 d7d6"),
                Feature::ResetOnTheEnginesTurn => (true, "e2e4"),
                Feature::EnginePromotion => (true, "h2h3 a7a5 b2b4 a5b4 h3h4 b4b3 h4h5 b3c2 h5h6 c2b1q"),
                Feature::EngineEnPassant => (true, "a2a3 d7d5 h2h3 d5d4 e2e4 d4e3"),
            };
            let start = Some(if against_ai { BoardSetup::Ai(Difficulty::Easy) } else { BoardSetup::Human });
            let course = Course { start, moves: moves.split(' ').map(Move::new).collect(), ..Course::default() };
            let control =
                self.repeat(&Journal { course, ..Journal::default() }.without_gestures(), &|judge: &mut Judge| {
                    match feature {
                        Feature::Reset { .. } | Feature::ResetWithAnyPiece | Feature::ResetOnTheEnginesTurn => {
                            judge.arrange(HOME)
                        }
                        Feature::Resume { .. } => judge.power(Power::Cycle),
                        // The next request shows what the board has made of the engine's move.
                        Feature::EnginePromotion | Feature::EngineEnPassant => {
                            Move::new("g1f3").map_or(Ok(()), |mv| judge.play(mv, None))
                        }
                    }
                })?;
            let Some(Control { on_the_way, outcome, .. }) = control else { return Ok(None) };
            let is_the_fault = |breach: &Breach| match feature {
                Feature::EnginePromotion | Feature::EngineEnPassant => {
                    let Divergence { clause, kind, .. } = &breach.divergence;
                    *clause == openchess::AI_CARRIED_OUT
                        || (*clause == openchess::AI_POSITION && kind.starts_with("a pawn"))
                }
                _ => breach.is_fatal,
            };
            let breaches = match outcome {
                Some(outcome) => outcome.breaches,
                None if against_ai => {
                    on_the_way.into_iter().filter(|it| it.divergence.clause == openchess::AI_CARRIED_OUT).collect()
                }
                None => Vec::new(),
            };
            Ok(breaches.into_iter().find(is_the_fault).map(|breach| breach.divergence))
        })
    }
}

/// A control that is out of reach or out of time explains nothing, and ends the case.
fn run<T>(judge: &mut Judge, work: impl FnOnce(&mut Judge) -> Result<T, Stop>) -> Result<Outcome<T>, Stop> {
    let outcome = judge.work(work, &mut Evidence::default());
    let late = outcome.breaches.iter().map(|breach| &breach.divergence).find(|found| found.timed_out);
    match (late, outcome.end) {
        (Some(late), _) => Err(late.clone().into()),
        (_, Err(Stop::Error(error @ Error::Unreachable(_)))) => Err(error.into()),
        (_, end) => Ok(Outcome { end, breaches: outcome.breaches }),
    }
}

/// The lock is not held while a board runs, so two scenarios may both work out the same answer.
fn remembered<K: Eq + Hash, V: Clone>(
    answers: &Mutex<HashMap<K, V>>,
    question: K,
    work_out: impl FnOnce() -> Result<V, Stop>,
) -> Result<V, Stop> {
    let answers = || answers.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(answer) = answers().get(&question) {
        return Ok(answer.clone());
    }
    let answer = work_out()?;
    answers().insert(question, answer.clone());
    Ok(answer)
}
