//! The certificate of a game's rules: its suite, generated games, and move counts.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::error::Error;
use crate::rules::{DiceRevision, Game};
use crate::run::{Job, JobResults, Options, Reference, Status, Subject, replay, replay_on_each};
use crate::scenario::Source;
use crate::scenario::library::library_suite;
use crate::spec::Role;
use crate::target::engine::{UCI, USI};
use crate::target::{self, Kind, TargetName};
use crate::triage::{Series, batches};

pub fn plan(game: Game, name: &TargetName, options: &Options) -> Result<Vec<Job>, Error> {
    match (game, name.kind()) {
        (Game::Chess, Kind::Uci(command)) => return super::engine::plan(&UCI, command, name, options),
        (Game::Shogi, Kind::Usi(command)) => return super::engine::plan(&USI, command, name, options),
        _ => {}
    }
    let subject = target::open(name, options)?;
    let games = options.games.unwrap_or(match name.kind() {
        _ if subject.target.takes_setups() => 1000,
        Kind::Api | Kind::Board => 100,
        _ => 5,
    });
    let mut jobs = match (game, options.revision) {
        (Game::Dice, DiceRevision::Earlier) => {
            Source::suite("dice").into_iter().map(|source| under_earlier_rules(source, &subject)).collect()
        }
        _ => super::suite(game.name(), &subject),
    };
    if name.kind().role() == Role::Library {
        jobs.extend(super::suite(&library_suite(game), &subject));
    }
    jobs.extend(generated(game, &subject, games));
    Ok(jobs)
}

/// `games` seeded games on one target.
pub(super) fn generated(game: Game, subject: &Subject, games: usize) -> Vec<Job> {
    let series = Arc::new(Series::new(game, subject.clone()).counting_moves());
    let job = |numbers| {
        let series = Arc::clone(&series);
        Job::new(move |options| {
            let mut verdicts = JobResults::new();
            let end = series.play(numbers, options, |_, _, result| {
                verdicts.push(Ok(result));
                ControlFlow::Continue(())
            });
            verdicts.extend(end.err().map(Err));
            verdicts
        })
    };
    batches(games).map(job).collect()
}

/// The suite is written for the revised rules. A scenario that they alone make true is left out.
fn under_earlier_rules(source: Source, subject: &Subject) -> Job {
    let subject = subject.clone();
    Job::new(move |options| {
        let replayed = source.load().map_err(Error::from).and_then(|mut scenario| {
            scenario.setup.revision = DiceRevision::Earlier;
            match replay(&scenario, &Reference, options) {
                Ok(result) if result.status != Status::Failed => replay_on_each(&scenario, &[subject], options),
                _ => Ok(Vec::new()),
            }
        });
        replayed.unwrap_or_else(|error| vec![Err(error)])
    })
}
