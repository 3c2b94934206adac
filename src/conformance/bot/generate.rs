//! Seeded combinations of faults, for fuzzing a bot.

use std::fmt::Write;

use fastrand::Rng;

use crate::conformance::Protocol;
use crate::input::InputError;
use crate::rules::Game;
use crate::scenario::{Document, Scenario};

const ROUNDS: usize = 3;
const MOST_FAULTS_AT_ONCE: usize = 3;

/// After two quiet moves, each round injects a few of the protocol's faults at once, and asks for two moves more.
pub fn fault_script(protocol: &dyn Protocol, game: Game, name: &str, rng: &mut Rng) -> Result<Scenario, InputError> {
    let (spec, faults) = (protocol.spec().name(), protocol.client_rules().faults);
    let mut text = format!("name: {name}\ngame: {game}\nprotocol: {spec}\nsteps:\n  - bot-moves: 2\n");
    for round in 0..ROUNDS {
        let count = rng.usize(1..=MOST_FAULTS_AT_ONCE);
        let steps = (round > 0).then_some(&"fault: none").into_iter().chain(rng.choose_multiple(faults, count));
        for step in steps.chain([&"bot-moves: 2"]) {
            let _ = writeln!(text, "  - {step}");
        }
    }
    Scenario::read(Document::new("", text))
}
