//! The certificate of a game's rules: its suite, generated games, and move counts.

use std::ops::Range;
use std::slice;

use crate::error::Error;
use crate::process::interrupted;
use crate::rules::{DiceRevision, Game};
use crate::run::{Job, Options, Reference, Status, Subject, Verdicts, replay, replay_on_each};
use crate::scenario::{Node, Scenario, Source, Step};
use crate::target::{self, Kind, TargetName};
use crate::triage::{Generator, batches};

/// A Python library counts this many nodes in a tenth of a second.
const PERFT_NODES: u64 = 12_000;
const PERFT_EVERY: usize = 25;

pub fn plan(game: Game, name: &TargetName, options: &Options) -> Result<Vec<Job>, Error> {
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
    jobs.extend(generated(game, &subject, games));
    Ok(jobs)
}

/// `games` seeded games on one target.
pub(super) fn generated(game: Game, subject: &Subject, games: usize) -> Vec<Job> {
    let job = |numbers| {
        let subject = subject.clone();
        Job::new(move |options| play_batch(game, numbers, &subject, options))
    };
    batches(games).map(job).collect()
}

fn play_batch(game: Game, numbers: Range<usize>, subject: &Subject, options: &Options) -> Verdicts {
    let wanted = |number: usize| options.selects([Generator::name(number).as_str()]);
    let Some(last) = numbers.clone().rfind(|&number| wanted(number)) else { return Vec::new() };
    let mut generator = Generator::new(game, &*subject.target, options, numbers.start);
    let mut verdicts = Verdicts::new();
    for number in (numbers.start..=last).take_while(|_| !interrupted()) {
        let Some(mut scenario) = generator.scenario(number) else { continue };
        if number % PERFT_EVERY == 1 && game != Game::Dice && subject.target.takes_setups() {
            count_first(&mut scenario);
        }
        verdicts.extend(
            replay_on_each(&scenario, slice::from_ref(subject), options).unwrap_or_else(|error| vec![Err(error)]),
        );
        if verdicts.last().is_some_and(Result::is_err) {
            break;
        }
    }
    verdicts
}

/// Starts a game with as deep a perft as is quick. It finds what a library's own make and unmake get wrong.
fn count_first(scenario: &mut Scenario) {
    let Ok(game) = scenario.referee() else { return };
    let counts = (1..=4).map(|depth| (depth, game.rules().perft(depth))).take_while(|&(_, nodes)| nodes <= PERFT_NODES);
    let Some((depth, nodes)) = counts.last() else { return };
    let perft = Node::from_map([("perft", Node::from_map([(depth.to_string().as_str(), Node::from_text(nodes))]))]);
    scenario.steps.splice(..0, Step::new("expect", perft, scenario.game()));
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
