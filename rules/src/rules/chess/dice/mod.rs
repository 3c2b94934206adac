//! A game of Dice Chess. A move is a whole turn.

mod blame;
mod near_miss;
mod turn;

use arrayvec::ArrayVec;
use cozy_chess::{Color, Piece};

use super::clause::{self, restate, restate_refusal};
use super::compare::{Difference, Part};
use super::fen::{Fen, field};
use super::legality::require;
use super::position::Position;
use super::role::{Role, side};
use super::step::{Step, wire};
use crate::rules::{
    Diagram, DiceRevision, FenPart, Game, Move, Outcome, Reason, Refusal, Roll, Rules, Setup, SetupError, Side, Topic,
};
use crate::spec::{ClauseId, dice};
use crate::text::excerpt;
use turn::Turn;

const HALFMOVE_LIMIT: u32 = 100;
/// The last move number of a game of 5,000 turns.
const LAST_MOVE: u32 = 2500;

#[derive(Debug, Clone)]
pub struct Dice {
    position: Position,
    roll: Option<Roll>,
    revision: DiceRevision,
}

impl Dice {
    pub fn open(setup: &Setup) -> Result<Self, SetupError> {
        let game = Self::parse(setup.fen(), setup.revision)?;
        Ok(Self { position: game.position.validated(setup)?, ..game })
    }

    fn parse(dfen: &str, revision: DiceRevision) -> Result<Self, SetupError> {
        let Fen { position, dice, .. } = Fen::parse(Game::Dice, dfen)?;
        let letters =
            |text: &str| Roll::parse(text).filter(|_| text.bytes().all(|letter| letter.is_ascii_alphabetic()));
        let roll =
            dice.map(|dice| field(dice, "the dice are one to three letters of `PNBRQK`", letters)).transpose()?;
        Ok(Self { position, roll, revision })
    }

    fn winner(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.position.board.royal(!color).is_none())
    }

    fn ensure_both_kings(&self) -> Result<(), Refusal> {
        require!(self.winner().is_none(), dice::END_FINAL, "the game is over: a king has been taken");
        Ok(())
    }

    /// The turn that is about to be played.
    fn start(&self) -> Result<Turn, Refusal> {
        self.ensure_both_kings()?;
        let roll = self.roll.as_ref().ok_or_else(|| Refusal::new(dice::TURN_DIE, "the dice have not been rolled"))?;
        Ok(Turn::new(self.position, roll, self.revision))
    }

    /// The turn before and after a move is played.
    fn try_turn(&self, mv: Move) -> Result<(Turn, Turn), Refusal> {
        let attempt = || {
            let (steps, start) = (steps(mv)?, self.start()?);
            let end = start.play(&steps).map_err(|refusal| start.blame_refusal(&steps, refusal))?;
            Ok((start, end))
        };
        attempt().map_err(own)
    }

    fn read_turn(&self, text: &str) -> Result<Move, Refusal> {
        let mut steps = ArrayVec::<Step, 3>::new();
        let mut position = self.position;
        let words =
            text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty() && *word != "e.p.");
        for word in words {
            let step = position.read_step(word, |step| position.check_movement(step).is_ok())?;
            append(&mut steps, step)?;
            if position.check_movement(step).is_ok() {
                let before = position;
                position.shift(&before, before.mover(step), step);
            }
        }
        Ok(wire(&steps))
    }

    /// The pending dice as DFEN writes them.
    fn pool(&self) -> Option<String> {
        let mut dice = self.roll.as_ref()?.dice().to_vec();
        dice.sort_unstable();
        let letter = |die: u8| Role::ordinary(Piece::index(usize::from(die) - 1)).letter(self.position.turn);
        Some(dice.into_iter().map(letter).collect())
    }

    fn blame_difference(&self, part: Part, last: Option<(&dyn Rules, Move)>) -> Option<ClauseId> {
        let (before, mv) = last?;
        let start = Self::parse(&before.fen(), self.revision).ok()?.start().ok()?;
        Some(restate(Game::Dice, start.blame_difference(part, &steps(mv).ok()?)))
    }
}

fn steps(mv: Move) -> Result<ArrayVec<Step, 3>, Refusal> {
    let mut steps = ArrayVec::new();
    for word in mv.as_str().split_terminator(' ') {
        append(&mut steps, Step::of_wire(word)?)?;
    }
    Ok(steps)
}

fn append(steps: &mut ArrayVec<Step, 3>, step: Step) -> Result<(), Refusal> {
    steps.try_push(step).map_err(|_| Refusal::new(dice::TURN_DIE, "a turn has at most three micro-moves"))
}

fn own(refusal: Refusal) -> Refusal {
    restate_refusal(Game::Dice, refusal)
}

/// The 56 rolls of three dice, their order aside.
fn distinct_rolls() -> impl Iterator<Item = Roll> {
    (1..=6).flat_map(|a| (a..=6).flat_map(move |b| (b..=6).filter_map(move |c| Roll::new(&[a, b, c]))))
}

impl Rules for Dice {
    fn turn(&self) -> Side {
        side(self.position.turn)
    }

    fn move_number(&self) -> u32 {
        self.position.fullmove
    }

    fn fen(&self) -> String {
        match self.pool() {
            Some(pool) => format!("{} {pool}", self.position),
            None => self.position.to_string(),
        }
    }

    fn fen_differences(&self, fen: &str, last: Option<(&dyn Rules, Move)>) -> Vec<(FenPart, Refusal)> {
        let differences = match self.position.differences(fen, true) {
            Ok(differences) => differences,
            Err(refusal) => return vec![(FenPart::Syntax, own(refusal))],
        };
        let blame = |Difference { part, reason }| {
            let at_start = match part {
                Part::Halfmove => dice::COUNTER_HALFMOVE,
                Part::Fullmove => dice::COUNTER_FULLMOVE,
                Part::EnPassant(_) => dice::EN_PASSANT_TARGETS,
                Part::Board(_) | Part::Turn | Part::Castling(_) => dice::SETUP_DFEN,
            };
            (part.into(), Refusal::new(self.blame_difference(part, last).unwrap_or(at_start), reason))
        };
        let mut blamed: Vec<(FenPart, Refusal)> = differences.into_iter().map(blame).collect();
        // Six fields say nothing of the dice.
        let expected = self.pool().unwrap_or("-".into());
        if let Some(actual) = fen.split_whitespace().nth(6).filter(|&actual| actual != expected) {
            let reason = format!("the dice should be {expected}, not {}", excerpt(actual, 40));
            blamed.push((FenPart::Dice, Refusal::new(dice::SETUP_DFEN, reason)));
        }
        blamed
    }

    fn legal(&self) -> Vec<Move> {
        let mut turns = Vec::new();
        if let Ok(start) = self.start() {
            start.for_each_legal(|end| turns.push(wire(&end.steps)));
        }
        turns
    }

    fn in_check(&self) -> bool {
        false
    }

    fn check_clause(&self) -> ClauseId {
        dice::KING_NO_CHECK
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.winner() {
            Some(color) => Some(Outcome::win(side(color), Reason::KingCaptured)),
            None if self.position.halfmove >= HALFMOVE_LIMIT => Some(Outcome::draw(Reason::FiftyMoves)),
            None if self.position.fullmove > LAST_MOVE => Some(Outcome::draw(Reason::TurnLimit)),
            None => None,
        }
    }

    fn read_move(&self, text: &str) -> Result<Move, Refusal> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("pass") || text == "--" {
            Ok(Move::PASS)
        } else {
            self.read_turn(text).map_err(own)
        }
    }

    fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        self.position = self.try_turn(mv)?.1.finish();
        self.roll = None;
        Ok(())
    }

    fn notation(&self, mv: Move) -> String {
        if mv == Move::PASS { "pass".into() } else { mv.to_string() }
    }

    fn clauses_of(&self, mv: Move) -> Vec<ClauseId> {
        self.try_turn(mv).map_or_else(|refusal| vec![refusal.clause], |(start, end)| start.grounds(&end))
    }

    fn near_misses(&self) -> Vec<Move> {
        let Ok(start) = self.start() else { return Vec::new() };
        let illegal = start.tempting_turns().into_iter().filter(|steps| start.play(steps).is_err());
        let mut turns: Vec<Move> = illegal.map(|steps| wire(&steps)).collect();
        turns.sort_unstable();
        turns.dedup();
        turns
    }

    fn clause(&self, topic: Topic) -> ClauseId {
        match topic {
            Topic::End(Reason::KingCaptured) => dice::KING_CAPTURE,
            Topic::End(Reason::TurnLimit) => dice::END_TURNS,
            Topic::End(Reason::FiftyMoves) if self.roll.is_some() && self.outcome().is_some() => dice::END_ROLLED,
            _ => restate(Game::Dice, clause::on(topic)),
        }
    }

    fn plain_clause(&self, topic: Topic) -> ClauseId {
        self.clause(topic)
    }

    /// Counts turns. Wherever the dice are yet to be rolled, each distinct roll is a branch.
    fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        if self.awaits_roll() {
            return distinct_rolls().map(|roll| Self { roll: Some(roll), ..*self }.perft(depth)).sum();
        }
        let mut nodes = 0;
        if let Ok(start) = self.start() {
            start.for_each_legal(|end| nodes += Self { position: end.finish(), roll: None, ..*self }.perft(depth - 1));
        }
        nodes
    }

    fn setup(&self) -> Setup {
        Setup { revision: self.revision, ..Setup::at(Game::Dice, self.fen()) }
    }

    fn simpler(&self) -> Vec<Setup> {
        self.position.simpler().into_iter().map(|position| Self { position, ..self.clone() }.setup()).collect()
    }

    fn awaits_roll(&self) -> bool {
        self.roll.is_none() && self.winner().is_none()
    }

    fn roll(&mut self, roll: &Roll) -> Result<(), Refusal> {
        self.ensure_both_kings()?;
        require!(self.roll.is_none(), dice::TURN_ALTERNATE, "{} has rolled already, and must play", self.turn());
        self.roll = Some(roll.clone());
        Ok(())
    }

    fn diagram(&self) -> Diagram {
        let aside = self.pool().map(|pool| format!("dice: {pool}")).unwrap_or_default();
        Diagram { aside, ..Diagram::of_fen(&self.fen()).unwrap_or_default() }
    }
}
