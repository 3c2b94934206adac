//! The one interface behind which every driven implementation stands. A target performs an act and
//! says what it shows; comparing and reporting belong to the replay.

use std::sync::Arc;
use std::time::Duration;

use super::{Answer, CaseResult, Controls, Observation, Options, Question};
use crate::error::Error;
use crate::finding::{Evidence, Stop};
use crate::input::InputError;
use crate::rules::{Game, Move, Referee, Refusal, Roll, Side};
use crate::scenario::board::BoardStep;
use crate::scenario::practice::PracticeStep;
use crate::scenario::wire::WireStep;
use crate::scenario::{DrawAction, Expectation, Family, Scenario};
use crate::spec::Feature;

/// Whether a library has an optional feature.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Offer {
    Yes,
    No,
    /// The request timed out twice. An adapter may hang on one that it does not know, so that counts as `No`.
    Unanswered,
}

impl Offer {
    /// Why the clauses of `feature` are not checked, unless it is offered.
    pub fn absence(self, feature: Feature) -> Option<String> {
        match self {
            Self::Yes => None,
            Self::No => Some(feature.absence()),
            Self::Unanswered => Some(format!(
                "{}, it seems: the request timed out twice. If it is only slow, raise --timeout",
                feature.absence()
            )),
        }
    }
}

pub trait Target: Send + Sync {
    /// Starts a fresh game, or says with [`Stop::Skip`] why it cannot perform this scenario.
    /// Several sessions may be open at once, on different threads.
    fn open<'a>(&'a self, scenario: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop>;

    /// Whether it can be handed a position. If not, scenarios with a set-up are skipped.
    fn takes_setups(&self) -> bool {
        false
    }

    /// Scenarios with steps of any other family are skipped, and such expectations passed over.
    fn understands(&self, _family: Family) -> bool {
        false
    }

    /// Whether it is a library with this optional feature. Finding out may take a trial.
    fn offers(&self, _game: Game, _feature: Feature) -> Result<Offer, Stop> {
        Ok(Offer::No)
    }

    /// Whether its scenarios mostly wait for real time, so that more can run than there are cores.
    fn waits(&self) -> bool {
        false
    }

    /// Whether it stands in for hardware. Every report then says so.
    fn emulated(&self) -> bool {
        false
    }

    /// The target that takes its place for practice scenarios, if it has a practice session.
    fn practice(&self) -> Option<&dyn Target> {
        None
    }

    /// Present if a session takes [`Act::Start`] again at any position, and replays are cheap. The
    /// replay then goes on after a fault, and runs control experiments to find its clause.
    fn controls(&self) -> Option<&Controls> {
        None
    }

    /// A client chooses its own moves, so it has no session: this gives its whole result.
    fn test_client(&self, _scenario: &Scenario, _options: &Options) -> Option<Result<CaseResult, Error>> {
        None
    }

    /// What `fuzz` gives a client in place of a generated game.
    fn fault_script(&self, _game: Game, _name: &str, _options: &Options) -> Option<Result<Scenario, InputError>> {
        None
    }

    /// Called before a case that ran out of time is tried again, so that it gets the whole `--timeout`.
    fn prepare_retry(&self) {}

    /// Whether it is the reference itself, which has nothing more to be compared with.
    fn is_reference(&self) -> bool {
        false
    }
}

/// One game on a target. Dropping it must leave nothing running, however the replay ended.
pub trait Session {
    fn perform(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop>;

    /// Asked only for a feature that the target [offers](Target::offers).
    fn ask(&mut self, _question: Question<'_>) -> Result<Answer, Stop> {
        Ok(Answer::Unsupported)
    }

    /// Judges whatever can be judged only after the last step.
    fn finish(&mut self, _evidence: &mut Evidence) -> Result<(), Stop> {
        Ok(())
    }
}

/// An act, with the reference on either side of it.
#[derive(Debug, Clone, Copy)]
pub struct Cue<'a> {
    pub act: Act<'a>,
    pub before: &'a Referee,
    pub after: &'a Referee,
}

/// One indivisible part of a step, already accepted by the reference.
#[derive(Debug, Clone, Copy)]
pub enum Act<'a> {
    /// Show the opening position. It comes again only for a target with [`Target::controls`].
    Start,
    Play(Move),
    /// Offer this text, which is in wire notation if it could be read, and say if it was accepted.
    Reject(&'a str, &'a Refusal),
    Wait(Duration),
    Roll(&'a Roll),
    Resign(Side),
    Draw(DrawAction, Side),
    Claim(Option<Move>),
    /// Count the move tree to this depth, into [`Observation::nodes`].
    Perft(u32),
    /// An expectation of a family that the target understands: the session judges it.
    Expect(&'a Expectation),
    Board(&'a BoardStep),
    Wire(&'a WireStep),
    Practice(&'a PracticeStep),
}

/// A target under the name that the user gave it.
#[derive(Clone)]
pub struct Subject {
    pub name: Arc<str>,
    pub target: Arc<dyn Target>,
}
