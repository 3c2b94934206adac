//! Goes on after a fault, so that it does not hide the rest of the game.

use super::{OpenSession, Replay, softened};
use crate::finding::{Divergence, Evidence, Stop};
use crate::rules::Topic;
use crate::run::compare::Differences;
use crate::run::{Act, Cue};
use crate::spec::Field;

/// How often one scenario goes on in a new process after a crash.
const MAX_CRASHES: usize = 3;

impl<'a> Replay<'a> {
    /// Records `differences`, and brings the target back in step if it has left the reference.
    pub(super) fn go_on(
        &mut self,
        session: &mut OpenSession<'a>,
        mut differences: Differences,
        past_the_end: bool,
    ) -> Result<(), Stop> {
        let mut end = Ok(());
        let mut after_restart = Vec::new();
        if let Some(mut cause) = differences.out_of_step.take() {
            let restarted = self.restart(session);
            // What is wrong even in a position that was just loaded is not the move's doing.
            if let Some(loaded) = self.comparison.wrong_like(&cause).filter(|_| restarted.is_ok()) {
                let signature = cause.signature();
                for found in differences.found.iter_mut().filter(|it| it.signature() == signature).chain([&mut cause]) {
                    (found.clause, found.variants) = (loaded.clause, loaded.variants.clone());
                }
            }
            match restarted {
                Ok(found) if !self.comparison.shows_another_position() => after_restart = found,
                Err(Some(stop)) => end = Err(stop),
                _ => end = Err(softened(cause, past_the_end).into()),
            }
        }
        differences.found.into_iter().chain(after_restart).for_each(|found| self.record(found, past_the_end));
        end
    }

    pub(super) fn go_on_after_crash(
        &mut self,
        session: &mut OpenSession<'a>,
        crash: Divergence,
        past_the_end: bool,
    ) -> Result<(), Stop> {
        let crash = softened(crash, past_the_end && self.target.controls().is_some());
        self.crashes += 1;
        if crash.timed_out || self.crashes > MAX_CRASHES || self.target.controls().is_none() || self.number == 0 {
            return Err(crash.into());
        }
        *session = self.open()?;
        match self.restart(session) {
            Ok(found) if !self.comparison.shows_another_position() => {
                self.proofs.miss(&format!("blocked by the finding {}", crash.signature().id()), &mut self.evidence);
                [crash].into_iter().chain(found).for_each(|found| self.record(found, past_the_end));
                Ok(())
            }
            _ => Err(crash.into()),
        }
    }

    /// Hands the target the reference's position. Gives what it then gets wrong, or else the
    /// reason to stop if that is not simply that it cannot be done.
    fn restart(&mut self, session: &mut OpenSession<'a>) -> Result<Vec<Divergence>, Option<Stop>> {
        let is_decided = self.game.declared().is_some() || self.game.outcome().is_some_and(|end| end.winner.is_some());
        if self.target.controls().is_none() || is_decided {
            return Err(None);
        }
        let cue = Cue { act: Act::Start, before: &self.game, after: &self.game };
        // The scenario's own position is the evidence, not this copy without its history.
        let evidence = &mut Evidence::default();
        let seen = match session.perform(cue, evidence) {
            Ok(seen) if !seen.unsupported => seen,
            Err(Stop::Diverged(crash)) if crash.field == Field::Process => return Err(Some(Stop::Diverged(crash))),
            _ => return Err(None),
        };
        self.comparison.restart(&self.game);
        self.history.restart();
        Ok(self.comparison.compare(cue, &seen, evidence).map_err(Some)?.found)
    }

    /// A crash or a hang that leaves no message is told from another by what the target was doing.
    pub(super) fn with_situation(&self, mut fault: Divergence, act: Act<'_>) -> Divergence {
        if let (Act::Play(mv), "crash" | "hang") = (act, fault.kind.as_str()) {
            let end = self.game.outcome().map(|end| self.game.rules().plain_clause(Topic::End(end.reason)));
            if let Some(clause) = self.before.rules().special_move(mv).map(|special| special.clause).or(end) {
                fault.kind += &format!(" at {clause}");
            }
        }
        fault
    }
}
