//! One game as its record has it, whatever the format, and its replay into a scenario.

use std::collections::BTreeMap;
use std::time::Duration;

use super::timing::{StatedControl, Timing};
use crate::input::excerpt;
use crate::rules::{self, DiceRevision, Game, Move, Roll, Setup, Topic};
use crate::scenario::{Node, Scenario, Step};

/// The longest possible game of chess has 17,697.
pub const MAX_PLIES: usize = 20_000;
/// Longer than any move, and enough of any other word to quote.
const KEPT_WORD: usize = 40;
const MAX_WARNINGS: usize = 5;

#[derive(Debug)]
pub struct Fault {
    pub line: usize,
    pub cause: String,
}

#[derive(Debug)]
pub struct Ply {
    pub line: usize,
    /// In a notation that the game's rules read.
    pub text: Box<str>,
    /// The mover's time after the move.
    pub clock: Option<Duration>,
}

impl Ply {
    fn refused(&self, number: u32, refusal: rules::Refusal) -> Fault {
        Fault { line: self.line, cause: format!("move {number}, `{}`: {refusal} ({})", self.text, refusal.clause) }
    }
}

#[derive(Debug, Default)]
pub struct Transcript {
    /// The side that moves first in an even game, then the other.
    pub players: [String; 2],
    pub event: String,
    pub date: String,
    /// `None` is chess.
    pub game: Option<Game>,
    /// A set-up position, and its line.
    pub start: Option<(usize, String)>,
    pub control: Option<StatedControl>,
    pub plies: Vec<Ply>,
    /// In Dice Chess, the roll before each ply.
    pub rolls: Vec<Roll>,
    /// The position that the record says it ends in, and its line.
    pub final_fen: Option<(usize, String)>,
    /// The game was lost by a foul, so its last move may be illegal.
    pub ends_in_foul: bool,
    /// A null move has come, and the moves after it are not kept.
    pub is_stopped: bool,
    /// Moves that are legal in the final position.
    pub legal: Vec<Ply>,
    /// The final position's perft count at each depth.
    pub counts: BTreeMap<u32, u64>,
    pub fault: Option<Fault>,
    /// What was left out of a game that can still be used.
    pub warnings: Vec<Fault>,
}

pub fn too_long() -> String {
    format!("the game is past the limit of {MAX_PLIES} plies")
}

impl Transcript {
    pub fn bad(line: usize, cause: String) -> Self {
        Self { fault: Some(Fault { line, cause }), ..Self::default() }
    }

    /// Marks the game as bad. The first fault is the one that is reported.
    pub fn fail(&mut self, line: usize, cause: impl Into<String>) {
        self.fault.get_or_insert_with(|| Fault { line, cause: cause.into() });
    }

    pub fn warn(&mut self, line: usize, cause: String) {
        if self.warnings.len() < MAX_WARNINGS && self.warnings.iter().all(|warning| warning.cause != cause) {
            self.warnings.push(Fault { line, cause });
        }
    }

    /// Ends the game before a move that only passes the turn, which annotators use and no game can play.
    pub fn stop_at_null_move(&mut self, line: usize, word: &str) {
        if !std::mem::replace(&mut self.is_stopped, true) {
            self.warn(line, format!("`{word}` is a null move, so the scenario stops before it"));
        }
    }

    /// Takes out of a chess set-up each castling right whose king or rook is not at home.
    pub fn drop_impossible_castling(&mut self) {
        let game = self.game.unwrap_or(Game::Chess);
        let Some((line, fen)) = self.start.clone().filter(|_| game != Game::Shogi) else { return };
        let fields: Vec<&str> = fen.split_whitespace().collect();
        let Some(rights) = fields.get(2).filter(|rights| rights.len() <= 4) else { return };
        let with = |rights: &str| [&fields[..2], &[rights], &fields[3..]].concat().join(" ");
        let opens = |rights: &str| rules::open(&Setup::at(game, with(rights))).is_ok();
        if rights.chars().all(|right| "KQkq".contains(right)) && !opens(rights) && opens("-") {
            let (kept, dropped): (String, String) = rights.chars().partition(|right| opens(&right.to_string()));
            self.start = Some((line, with(if kept.is_empty() { "-" } else { &kept })));
            self.warn(
                line,
                format!("the castling rights `{dropped}` are dropped, since the king or rook is not at home"),
            );
        }
    }

    pub fn expect_legal(&mut self, line: usize, text: &str) {
        self.legal.push(Ply { line, text: excerpt(text, KEPT_WORD).into(), clock: None });
    }

    pub fn is_full(&self) -> bool {
        self.plies.len() == MAX_PLIES
    }

    pub fn push(&mut self, line: usize, text: &str) {
        if self.is_full() {
            self.fail(line, too_long());
        } else if self.fault.is_none() && !self.is_stopped {
            self.plies.push(Ply { line, text: excerpt(text, KEPT_WORD).into(), clock: None });
        }
    }

    /// Replays the game. `number` is its place in the file, which names it if nothing else does.
    pub fn scenario(mut self, number: usize) -> Result<Scenario, Fault> {
        if let Some(fault) = self.fault.take() {
            return Err(fault);
        }
        // A Dice Chess record does not say which rules it was played by.
        self.replay(number, DiceRevision::Revised).or_else(|fault| match self.game {
            Some(Game::Dice) => self.replay(number, DiceRevision::Earlier).map_err(|_| fault),
            _ => Err(fault),
        })
    }

    fn replay(&self, number: usize, revision: DiceRevision) -> Result<Scenario, Fault> {
        let (name, game) = (self.name(number), self.game.unwrap_or(Game::Chess));
        let (line, fen) = self.start.clone().unzip();
        let bad_start = |error| Fault { line: line.unwrap_or(1), cause: format!("not a position of {game}: {error}") };
        let initial = Setup { revision, ..Setup::initial(game) };
        let mut rules = rules::open(&Setup { fen, ..initial.clone() }).map_err(bad_start)?;
        let setup = Setup { fen: Some(rules.fen()).filter(|fen| fen != game.initial_fen()), ..initial };

        let timing = Timing::of(self.control, &self.plies);
        let mut scenario = Scenario::new(name, setup);
        scenario.control = timing.control;
        for (index, (ply, wait)) in self.plies.iter().zip(timing.waits).enumerate() {
            let move_number = rules.move_number();
            let refused = |refusal| ply.refused(move_number, refusal);
            if let Some(roll) = self.rolls.get(index) {
                rules.roll(roll).map_err(refused)?;
                scenario.steps.extend(Step::new("roll", Node::from_text(roll), game));
            }
            let mv = rules.read_move(&ply.text).map_err(refused)?;
            let written = rules.notation(mv);
            let is_the_foul = self.ends_in_foul && index + 1 == self.plies.len();
            scenario.steps.extend((!wait.is_zero()).then(|| Step::wait(wait)));
            scenario.steps.push(match rules.play(mv) {
                Ok(()) if mv == Move::PASS => Step::play("pass"),
                Ok(()) => Step::play(written),
                Err(refusal) if is_the_foul && refusal.clause != rules.clause(Topic::Notation) => Step::reject(&[mv]),
                Err(refusal) => return Err(refused(refusal)),
            });
        }
        if let Some((line, refusal)) =
            self.final_fen.as_ref().and_then(|(line, fen)| Some((*line, rules.check_fen(fen, None).err()?)))
        {
            return Err(Fault { line, cause: format!("the last `fenAfter` is not where the turns lead: {refusal}") });
        }
        let mut legal = Vec::new();
        for ply in &self.legal {
            let mv = rules.read_move(&ply.text).and_then(|mv| rules.after(mv).map(|_| mv));
            legal.push(Node::from_text(mv.map_err(|refusal| ply.refused(rules.move_number(), refusal))?));
        }
        let depths: Vec<String> = self.counts.keys().map(u32::to_string).collect();
        let counts = depths.iter().map(String::as_str).zip(self.counts.values().map(Node::from_text));
        let expected = [
            (!legal.is_empty()).then(|| ("includes", Node::from_list(legal))),
            (!depths.is_empty()).then(|| ("perft", Node::from_map(counts))),
            Some(("fen", Node::from_text(rules.fen()))),
        ];
        let expect = Step::new("expect", Node::from_map(expected.into_iter().flatten()), game);
        scenario.steps.push(expect.expect("the reference's own moves and position can be expected"));
        Ok(scenario)
    }

    fn name(&self, number: usize) -> String {
        // PGN writes what it does not know as `?`, and an unknown date as `????.??.??`.
        let known = |text: &str| text.contains(char::is_alphanumeric).then(|| excerpt(text.trim(), 80).into_owned());
        let players: Vec<String> = self.players.iter().filter_map(|player| known(player)).collect();
        let date = self.date.trim_end_matches(['?', '.']);
        let players = Some(players.join(" – ")).filter(|players| !players.is_empty());
        let parts: Vec<String> = [players, known(&self.event), known(date)].into_iter().flatten().collect();
        if parts.is_empty() { format!("Game {number}") } else { parts.join(", ") }
    }
}
