//! A bot that did not do what it owed, and the clause that this breaks.

use std::process::ExitStatus;
use std::time::Duration;

use super::process::{describe_exit, describe_silence};
use super::{Difficulty, Duty};
use crate::finding::{Divergence, Severity, Stop};
use crate::spec::{ClauseId, Field, Level};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    Exited(ExitStatus),
    Silent(Duration),
    /// The mock refused its requests again and again.
    Refused,
    Resigned,
}

#[derive(Debug, Clone)]
pub struct Stall {
    pub duty: Duty,
    pub failure: Failure,
    /// Whatever made this duty harder than an ordinary move.
    pub difficulties: Vec<Difficulty>,
    pub proof: Vec<String>,
    pub step: usize,
}

impl Stall {
    pub fn concerns(&self, clause: ClauseId) -> bool {
        self.duty.clause == clause || self.difficulties.iter().any(|difficulty| difficulty.clause == clause)
    }

    /// The difficulty to blame in a case that `covers` these clauses. Chance and combined faults can
    /// bring several at once, so any other than the case's own is blamed only if the bot `fails_alone` on it,
    /// and then the first of those that it met.
    pub fn cause(&self, covers: &[ClauseId], fails_alone: impl Fn(ClauseId) -> bool) -> Option<&Difficulty> {
        let latest_first = || self.difficulties.iter().rev();
        let own = latest_first().find(|difficulty| covers.contains(&difficulty.clause));
        let own = own.or_else(|| latest_first().find(|difficulty| difficulty.is_injected));
        let is_other =
            |other: &&Difficulty| own.is_none_or(|own| own.clause != other.clause) && !covers.contains(&other.clause);
        self.difficulties.iter().filter(is_other).find(|other| fails_alone(other.clause)).or(own)
    }

    /// How the case ends, if `cause` is what the bot stumbled on.
    pub fn conclude(&self, cause: Option<&Difficulty>) -> Stop {
        let awaited = match cause {
            Some(cause) => format!("{} {}", self.duty.awaited, cause.when),
            None => self.duty.awaited.to_string(),
        };
        let (field, kind, did) = match self.failure {
            Failure::Resigned if !cause.is_some_and(|cause| cause.is_injected) => {
                return Stop::skip(format!("the bot resigned instead of {awaited}"));
            }
            Failure::Resigned => (Field::Wire, "resigns", "resigned".into()),
            Failure::Refused => (Field::Wire, "is refused", "was refused again and again".into()),
            Failure::Exited(status) => {
                (Field::Process, if status.success() { "exits" } else { "crashes" }, describe_exit(status))
            }
            Failure::Silent(time) => (Field::Process, "hangs", describe_silence(time)),
        };
        let clause = cause.map_or(self.duty.clause, |cause| cause.clause);
        let mut breach = Divergence::new(clause, field, format!("the bot {did} without {awaited}"))
            .values(awaited, format!("it {did}"))
            .kind(kind)
            .severity(Severity::Fatal)
            .proof(&self.proof);
        (breach.step, breach.timed_out) = (self.step, matches!(self.failure, Failure::Silent(_)));
        if breach.timed_out && cause.is_some_and(|cause| cause.stall_only_warns) {
            breach.level = Level::Should;
        }
        breach.into()
    }
}
