//! `uci=COMMAND` and `usi=COMMAND`. An engine shows its legal moves through a perft command, or else
//! one of them through its search.

mod count;
mod dialogue;
mod protocol;
mod search;

use std::sync::Arc;

pub use count::Counter;
pub use dialogue::{Dialogue, Processes, first_word};
pub use protocol::{PositionCommand, Protocol, UCI, USI};
pub use search::{Choice, Effort, Searcher, bestmoves};

use super::adapter::PERFT_EFFORT;
use crate::error::Error;
use crate::finding::{Evidence, Stop};
use crate::process::CommandLine;
use crate::rules::Rules;
use crate::run::{Act, Controls, Cue, Observation, Options, Session, Target};
use crate::scenario::Scenario;
use crate::spec::Field;

/// How an engine is asked about a position.
#[derive(Debug, Clone, Copy)]
pub enum Method {
    Count(Counter),
    Search(Searcher),
}

pub struct Engine {
    protocol: &'static Protocol,
    pub method: Method,
    processes: Processes,
    controls: Controls,
}

pub fn start(protocol: &'static Protocol, command: &CommandLine, options: &Options) -> Result<Arc<Engine>, Error> {
    let processes = Processes::start(protocol, command, options)?;
    let method = Counter::find(&processes).and_then(|counter| match counter {
        Some(counter) => Ok(Method::Count(counter)),
        None => Searcher::find(&processes).map(Method::Search),
    });
    let method = method.map_err(|stop| unreachable(protocol, stop))?;
    Ok(Arc::new(Engine { protocol, method, processes, controls: Controls::default() }))
}

/// The error for a program that does not get through the handshake.
pub fn unreachable(protocol: &Protocol, stop: Stop) -> Error {
    let cause = match stop {
        Stop::Error(error) => return error,
        Stop::Diverged(divergence) => divergence.message,
        Stop::Skip(reason) | Stop::Ended(reason) => reason,
    };
    Error::Unreachable(format!("{cause}; it must answer `{}` and `isready`", protocol.name))
}

impl Target for Engine {
    fn open<'a>(&'a self, scenario: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        let Protocol { name, game, .. } = self.protocol;
        if scenario.game() != *game {
            return Err(Stop::skip(format!("a {} engine plays only {game}", name.to_uppercase())));
        } else if let Method::Search(searcher) = self.method {
            searcher.require(self.protocol)?;
        }
        let (dialogue, position) = (self.processes.open()?, self.protocol.startpos());
        Ok(Box::new(EngineSession { method: self.method, dialogue, position }))
    }

    fn takes_setups(&self) -> bool {
        true
    }

    fn controls(&self) -> Option<&Controls> {
        Some(&self.controls)
    }

    fn prepare_retry(&self) {
        self.processes.prepare_retry();
    }
}

struct EngineSession<'a> {
    method: Method,
    dialogue: Dialogue<'a>,
    position: PositionCommand,
}

impl Session for EngineSession<'_> {
    fn perform(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let protocol = self.dialogue.protocol;
        match (cue.act, self.method) {
            (Act::Start, method) => {
                // A search always needs it, so that no move depends on the games that this process had before.
                if !matches!(method, Method::Count(counter) if !counter.needs_new_game) {
                    self.dialogue.tell(&protocol.new_game())?;
                }
                self.position = protocol.position(&cue.after.rules().fen());
            }
            (Act::Play(mv), _) => self.position.push(mv),
            (Act::Perft(depth), Method::Count(counter)) => {
                let count = counter.count(&mut self.dialogue, &self.position, depth, PERFT_EFFORT)?;
                return Ok(Observation { nodes: Some(count.nodes), ..Observation::default() });
            }
            _ => return Ok(Observation::default()),
        }
        let seen = match self.method {
            Method::Count(counter) => {
                let count = counter.count(&mut self.dialogue, &self.position, 1, 1)?;
                let nodes = count.moves.is_none().then_some(count.nodes);
                Observation { legal: count.moves, nodes, ..Observation::default() }
            }
            Method::Search(_) if !is_searchable(cue.after.rules()) => return Ok(Observation::default()),
            Method::Search(searcher) => self.search(searcher, cue.after.rules(), evidence)?,
        };
        if self.position.has_moves {
            evidence.held(protocol.game.process_clause());
        }
        Ok(seen)
    }
}

impl EngineSession<'_> {
    /// The search is judged here, since it shows none of the fields that a replay compares.
    fn search(&mut self, searcher: Searcher, rules: &dyn Rules, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let protocol = self.dialogue.protocol;
        match searcher.choose(&mut self.dialogue, &self.position, rules, Effort::Quick)? {
            Choice::Legal(_) => {
                evidence.compared(Field::Process);
                evidence.held(protocol.clauses.legal);
            }
            Choice::NoMove => {}
            Choice::Wrong(divergence) => evidence.breach(*divergence),
        }
        Ok(Observation::default())
    }
}

/// No GUI starts a search once the game is over, or in a mating problem that lacks a king.
fn is_searchable(rules: &dyn Rules) -> bool {
    let fen = rules.fen();
    rules.outcome().is_none() && ['K', 'k'].iter().all(|&king| first_word(&fen).contains(king))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::{Status, replay};
    use crate::scenario::Document;

    /// Whether an engine that answers each `command` with these lines passes a position with three moves.
    fn passes(command: &str, lines: &[&str]) -> bool {
        let script = r#"command=$1; shift; while read -r line; do case $line in
            uci) echo uciok;; isready) echo readyok;; "$command "*) printf '%s\n' "$@";;
            go*) echo bestmove 0000;; perft*|divide*) printf 'Unknown command\n1\n';;
        esac; done"#;
        let command = CommandLine::new("sh").args(["-c", script, "engine", command]).args(lines);
        let engine = start(&UCI, &command, &Options::default()).unwrap();
        let text = "game: chess\nstart: 7k/7p/8/8/8/8/8/K7 w - - 0 1\nsteps:\n  - expect: {perft: {1: 3}}";
        let scenario = Scenario::read(Document::new("corner.yaml", text)).unwrap();
        replay(&scenario, &*engine, &Options::default()).unwrap().status == Status::Passed
    }

    #[test]
    fn each_command_and_each_shape_of_answer_is_found() {
        for command in ["go perft", "divide", "perft"] {
            assert!(passes(command, &["a1a2: 1", "a1b1: 1", "a1b2: 1", "Nodes searched: 3", "Time: 1 ms"]));
            assert!(passes(command, &["Nodes searched: 3", "Total: 7"]), "what follows a total is not the next");
            assert!(!passes(command, &["4"]));
        }
        assert!(passes("divide", &["a1a2 1", "a1b1 1", "a1b2 1"]));
        assert!(!passes("divide", &["a1a2 1", "a1b1 1", "a1c3 1"]));
        assert!(!passes("none", &[]), "an echo is no count");
    }
}
