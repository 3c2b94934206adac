//! Generated games, played on one target. Certificates and fuzzing both draw on them.

use std::ops::{ControlFlow, Range};
use std::slice;
use std::sync::OnceLock;

use super::generate::{Generator, Reach};
use super::questions;
use crate::error::Error;
use crate::finding::Stop;
use crate::process::interrupted;
use crate::rules::Game;
use crate::run::{CaseResult, Offer, Options, Subject, replay_on_each};
use crate::scenario::{Node, Scenario, Step};
use crate::spec::Feature;

/// Each game's result stays in memory until the report is written.
pub const MAX_GAMES: u32 = 1_000_000;
/// Games in a batch steer each other. Batches are independent, so they can run anywhere, in any order.
const BATCH: usize = 50;
/// A Python library counts this many nodes in a tenth of a second.
const PERFT_NODES: u64 = 12_000;
const PERFT_EVERY: usize = 25;

/// The numbers, from 1, of `games` games, in batches.
pub fn batches(games: usize) -> impl Iterator<Item = Range<usize>> {
    (1..=games).step_by(BATCH).map(move |first| first..(first + BATCH).min(games + 1))
}

pub struct Series {
    game: Game,
    pub subject: Subject,
    counts_moves: bool,
    reach: OnceLock<Reach>,
}

impl Series {
    pub fn new(game: Game, subject: Subject) -> Self {
        Self { game, subject, counts_moves: false, reach: OnceLock::new() }
    }

    /// Starts a game with a perft now and then, which finds what a library's own make and unmake get wrong.
    pub fn counting_moves(self) -> Self {
        Self { counts_moves: self.game != Game::Dice && self.subject.target.takes_setups(), ..self }
    }

    /// Plays some games of one batch. `receive` gets each with its number and result, and may end them.
    pub fn play(
        &self,
        numbers: Range<usize>,
        options: &Options,
        mut receive: impl FnMut(usize, &Scenario, CaseResult) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let wanted = |number: &usize| options.selects([Generator::name(*number).as_str()]);
        let Some(last) = numbers.clone().rfind(wanted) else { return Ok(()) };
        let script = |number| self.subject.target.fault_script(self.game, &Generator::name(number), options);
        let games: Box<dyn Iterator<Item = _>> = match script(last) {
            Some(_) => {
                Box::new(numbers.filter_map(|number| Some(script(number)?.map(|it| (number, it)).map_err(Error::from))))
            }
            None => Box::new(self.generate(numbers.start..last + 1, options)),
        };
        for game in games {
            let (number, scenario) = game?;
            for verdict in replay_on_each(&scenario, slice::from_ref(&self.subject), options)? {
                // Our own signal has ended the target, which is no fault of its own.
                if interrupted() || receive(number, &scenario, verdict?).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn generate(
        &self,
        numbers: Range<usize>,
        options: &Options,
    ) -> impl Iterator<Item = Result<(usize, Scenario), Error>> {
        let reach = *self.reach.get_or_init(|| Reach::of(self.game, &*self.subject.target, options));
        let first = numbers.start - (numbers.start - 1) % BATCH;
        let mut generator = Generator::new(self.game, reach, options, first);
        // Each game is steered by those before it in its batch.
        (first..numbers.start).for_each(|number| drop(generator.scenario(number)));
        let mut features: Vec<Feature> =
            self.game.spec().clauses().iter().filter_map(|clause| clause.feature).collect();
        features.dedup();
        // A fault in the trial is reported by the games that ask. A target that cannot be tried cannot play either.
        let offers = |feature| self.subject.target.offers(self.game, feature);
        features.retain(|&feature| matches!(offers(feature), Ok(Offer::Yes) | Err(Stop::Diverged(_))));
        numbers.map(move |number| {
            let mut scenario = generator.scenario(number)?;
            if !features.is_empty() {
                questions::add(&mut scenario, &features, &mut options.rng(&format!("questions of game {number}")));
            }
            if self.counts_moves && number % PERFT_EVERY == 1 {
                count_first(&mut scenario);
            }
            Ok((number, scenario))
        })
    }
}

/// Starts a game with as deep a perft as is quick.
fn count_first(scenario: &mut Scenario) {
    let Ok(game) = scenario.referee() else { return };
    let counts = (1..=4).map(|depth| (depth, game.rules().perft(depth))).take_while(|&(_, nodes)| nodes <= PERFT_NODES);
    let Some((depth, nodes)) = counts.last() else { return };
    let perft = Node::from_map([("perft", Node::from_map([(depth.to_string().as_str(), Node::from_text(nodes))]))]);
    scenario.steps.splice(..0, Step::new("expect", perft, scenario.game()));
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::run::Reference;

    #[test]
    fn batches_hold_every_game_once() {
        assert_eq!(batches(120).collect::<Vec<_>>(), [1..51, 51..101, 101..121]);
    }

    #[test]
    fn a_game_is_the_same_whatever_part_of_its_batch_is_played() {
        let series = Series::new(Game::Chess, Subject { name: "rules".into(), target: Arc::new(Reference) });
        let play = |numbers| {
            let mut games = Vec::new();
            let keep = |number, scenario: &Scenario, _| {
                games.push((number, scenario.to_string()));
                ControlFlow::Continue(())
            };
            series.play(numbers, &Options::default(), keep).unwrap();
            games
        };
        assert_eq!(play(51..55)[2..], play(53..55));
    }
}
