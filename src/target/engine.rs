//! `uci=COMMAND` and `usi=COMMAND`: an engine shows its legal moves through `go perft`.

use std::sync::Arc;

use super::adapter::PERFT_EFFORT;
use super::pool::{Link, Pool};
use crate::error::Error;
use crate::finding::{Evidence, Stop};
use crate::process::CommandLine;
use crate::rules::Game;
use crate::run::{Act, Controls, Cue, Observation, Options, Session, Target};
use crate::scenario::Scenario;

/// More lines than any position has moves.
const MAX_MOVES: usize = 2000;

/// The words in which UCI and USI differ.
#[derive(Debug)]
pub struct Protocol {
    name: &'static str,
    game: Game,
    position: &'static str,
}

pub const UCI: Protocol = Protocol { name: "uci", game: Game::Chess, position: "fen" };
pub const USI: Protocol = Protocol { name: "usi", game: Game::Shogi, position: "sfen" };

impl Protocol {
    /// Both protocols promise the word `startpos` for a game from the start.
    fn set_up(&self, fen: &str) -> String {
        if fen == self.game.initial_fen() {
            "position startpos".into()
        } else {
            format!("position {} {fen}", self.position)
        }
    }
}

pub fn start(protocol: &'static Protocol, command: &CommandLine, options: &Options) -> Result<Arc<dyn Target>, Error> {
    let engine = Engine { protocol, pool: Pool::start(command, "the engine", options)?, controls: Controls::default() };
    // `go perft` is an extension of both protocols. An engine without it is out of reach, not wrong.
    let trial = Scenario::new("trial", crate::rules::Setup::initial(protocol.game));
    let game = trial.referee()?;
    let cue = Cue { act: Act::Start, before: &game, after: &game };
    match engine.open(&trial).and_then(|mut session| session.perform(cue, &mut Evidence::default())) {
        Err(Stop::Error(error)) => Err(error),
        Err(Stop::Diverged(divergence)) => Err(Error::Unreachable(format!(
            "{}; it must answer `{}` and `go perft 1`",
            divergence.message, protocol.name
        ))),
        _ => Ok(Arc::new(engine)),
    }
}

struct Engine {
    protocol: &'static Protocol,
    pool: Pool,
    controls: Controls,
}

impl Target for Engine {
    fn open<'a>(&'a self, scenario: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        if scenario.game() != self.protocol.game {
            return Err(Stop::skip(format!(
                "a {} engine plays only {}",
                self.protocol.name.to_uppercase(),
                self.protocol.game
            )));
        }
        Ok(Box::new(EngineSession {
            protocol: self.protocol,
            link: self.pool.link(scenario.game().process_clause())?,
            position: String::new(),
            moved: false,
            has_counted: false,
        }))
    }

    fn takes_setups(&self) -> bool {
        true
    }

    fn controls(&self) -> Option<&Controls> {
        Some(&self.controls)
    }

    fn prepare_retry(&self) {
        self.pool.forget_hangs();
    }
}

struct EngineSession<'a> {
    protocol: &'static Protocol,
    link: Link<'a>,
    /// The `position` command for the game so far.
    position: String,
    moved: bool,
    /// Whether this process has answered a `go perft`.
    has_counted: bool,
}

impl Session for EngineSession<'_> {
    fn perform(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        match cue.act {
            Act::Start => {
                // Both protocols let `ucinewgame` be left out, and no count needs the slow clearing that it brings.
                self.has_counted = !self.link.is_fresh();
                if self.link.is_fresh() {
                    let name = self.protocol.name;
                    self.await_word(name, &format!("{name}ok"))?;
                    self.await_word("isready", "readyok")?;
                }
                (self.position, self.moved) = (self.protocol.set_up(&cue.after.rules().fen()), false);
            }
            Act::Play(mv) => {
                self.position += &format!("{} {mv}", if self.moved { "" } else { " moves" });
                self.moved = true;
            }
            Act::Perft(depth) => {
                return Ok(Observation { nodes: Some(self.perft(depth, PERFT_EFFORT)?.1), ..Observation::default() });
            }
            Act::Reject(..) | Act::Expect(_) | Act::Wait(_) | Act::Roll(_) => return Ok(Observation::default()),
            Act::Resign(_) | Act::Draw(..) | Act::Claim(_) => return Ok(Observation::default()),
            Act::Board(_) | Act::Wire(_) | Act::Practice(_) => return Ok(Observation::default()),
        }
        let (moves, total) = self.perft(1, 1)?;
        if self.moved {
            evidence.held(self.protocol.game.process_clause());
        }
        // An engine may print only the total.
        if moves.is_empty() && total > 0 {
            return Ok(Observation { nodes: Some(total), ..Observation::default() });
        }
        Ok(Observation { legal: Some(moves), ..Observation::default() })
    }
}

impl EngineSession<'_> {
    fn await_word(&mut self, request: &str, word: &str) -> Result<(), Stop> {
        self.link.send(request, 1)?;
        while self.link.receive()?.trim() != word {}
        self.link.answered();
        Ok(())
    }

    /// The moves that the engine divides its count by, and the count.
    fn perft(&mut self, depth: u32, effort: u32) -> Result<(Vec<String>, u64), Stop> {
        self.link.send(&format!("{}\ngo perft {depth}", self.position), effort)?;
        let mut moves = Vec::new();
        while moves.len() < MAX_MOVES {
            match read_line(&self.link.receive()?) {
                Line::Move(text) => moves.push(text.to_owned()),
                Line::Total(nodes) => {
                    // Whatever it prints after the total must not be taken for the next answer.
                    self.link.answered();
                    self.await_word("isready", "readyok")?;
                    self.has_counted = true;
                    return Ok((moves, nodes));
                }
                Line::BestMove if !self.has_counted => {
                    return Err(self.link.fault("search", "searched instead of counting"));
                }
                // The protocols end every `go` with a `bestmove`, and that of the last count may come late.
                Line::BestMove | Line::Other => {}
            }
        }
        Err(self.link.fault("flood", &format!("listed more than {MAX_MOVES} moves")))
    }
}

#[derive(Debug, PartialEq, Eq)]
enum Line<'a> {
    Move(&'a str),
    Total(u64),
    BestMove,
    Other,
}

/// No standard covers the output, so this takes what engines print: `e2e4: 20`, `Nodes searched: 400`.
fn read_line(line: &str) -> Line<'_> {
    let words: Vec<&str> = line.split([' ', '\t', ':', '=', '-']).filter(|word| !word.is_empty()).collect();
    let is_total = |word: &str| word.eq_ignore_ascii_case("nodes") || word.eq_ignore_ascii_case("total");
    match words[..] {
        ["bestmove", ..] => Line::BestMove,
        [first, count] if is_move(first) && count.parse::<u64>().is_ok() => Line::Move(first),
        [first, ..] if words.len() == 1 || (is_total(first) && !matches!(words[1], "per" | "time")) => {
            words.iter().find_map(|word| word.parse().ok()).map_or(Line::Other, Line::Total)
        }
        _ => Line::Other,
    }
}

/// Whether it has the shape of `e2e4`, `7g7f` or `P*5e`, with one more character for a promotion.
fn is_move(word: &str) -> bool {
    word.len() <= 5
        && matches!(
            word.as_bytes(),
            [b'a'..=b'z', b'0'..=b'9', b'a'..=b'z', b'0'..=b'9', ..]
                | [b'0'..=b'9', b'a'..=b'z', b'0'..=b'9', b'a'..=b'z', ..]
                | [b'A'..=b'Z', b'*', b'0'..=b'9', b'a'..=b'z', ..]
        )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::{Status, replay};
    use crate::scenario::Document;

    /// An engine that finds twenty moves everywhere, and answers `go` with its arguments, a line each.
    fn engine(go: &[&str]) -> Result<Arc<dyn Target>, Error> {
        let script = r#"while read -r word _; do case $word in
            uci) echo uciok;; isready) echo readyok; echo "$late";; go) printf '%s\n' "$@"; late='bestmove 0000';;
        esac; done"#;
        start(&UCI, &CommandLine::new("sh").args(["-c", script, "engine"]).args(go), &Options::default())
    }

    #[test]
    fn the_initial_position_is_sent_as_startpos() {
        assert_eq!(USI.set_up(Game::Shogi.initial_fen()), "position startpos");
        assert_eq!(UCI.set_up("7k/8/8/8/8/8/8/K7 w - - 0 1"), "position fen 7k/8/8/8/8/8/8/K7 w - - 0 1");
    }

    #[test]
    fn what_follows_a_total_is_not_the_next_answer() {
        let engine = engine(&["Nodes searched: 20", "Total: 7"]).unwrap();
        let scenario = Scenario::read(Document::new("e4.yaml", "game: chess\nsteps:\n  - play: e4")).unwrap();
        let result = replay(&scenario, &*engine, &Options::default()).unwrap();
        assert_eq!(result.status, Status::Passed, "{:?}", result.reason);
    }

    #[test]
    fn an_engine_that_only_searches_is_out_of_reach() {
        let refusal = engine(&["info depth 1 nodes 20", "bestmove e2e4"]).err().unwrap();
        assert!(matches!(&refusal, Error::Unreachable(why) if why.contains("searched instead")), "{refusal}");
    }

    #[test]
    fn reads_what_engines_print() {
        for (line, expected) in [
            ("e7e8q: 1", Line::Move("e7e8q")),
            ("8h2b+ : 30", Line::Move("8h2b+")),
            ("P*5e 12", Line::Move("P*5e")),
            ("Nodes searched: 8902", Line::Total(8902)),
            ("Total nodes = 20", Line::Total(20)),
            ("400", Line::Total(400)),
            ("Nodes/second: 100000", Line::Other),
            ("info string nodes 5", Line::Other),
            ("bestmove e2e4", Line::BestMove),
        ] {
            assert_eq!(read_line(line), expected, "{line}");
        }
    }
}
