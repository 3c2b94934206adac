//! One game against the computer. Its moves depend on the seed and the position alone, so that
//! nothing a player does between moves can change them.

use super::{ai, seeded};
use crate::rules::shogi::{Position, usi};
use crate::rules::{Move, Referee, Refusal, Side};
use crate::scenario::practice::{Difficulty, SideChoice};

#[derive(Debug)]
pub struct PracticeGame {
    pub seed: String,
    pub choice: SideChoice,
    pub side: Side,
    pub level: Difficulty,
    pub assisted: bool,
    pub moves: Vec<Move>,
    pub referee: Referee,
    start: Referee,
    /// The number of moves that had been played before each of the player's decisions.
    decisions: Vec<usize>,
}

impl PracticeGame {
    pub fn new(seed: String, choice: SideChoice, level: Difficulty, start: Referee) -> Self {
        let side = choice.fixed().unwrap_or_else(|| Side::ALL[usize::from(seeded(&seed).bool())]);
        let (moves, decisions, referee) = (Vec::new(), Vec::new(), start.clone());
        let mut game = Self { seed, choice, side, level, assisted: false, moves, referee, start, decisions };
        game.reply();
        game
    }

    pub fn decide(&mut self, mv: Move) -> Result<(), Refusal> {
        let before = self.moves.len();
        self.play(mv)?;
        self.decisions.push(before);
        self.reply();
        Ok(())
    }

    pub fn hint(&mut self) -> Option<Move> {
        let hint = self.choose(Difficulty::Hard)?;
        self.assisted = true;
        Some(hint)
    }

    pub fn undo(&mut self) {
        if let Some(length) = self.decisions.pop() {
            self.rewind(length);
        }
    }

    pub fn restart(&mut self) {
        self.decisions.clear();
        self.rewind(0);
        self.reply();
    }

    fn rewind(&mut self, length: usize) {
        self.assisted = true;
        self.referee = self.start.clone();
        for mv in std::mem::take(&mut self.moves).into_iter().take(length) {
            self.play(mv).expect("it was legal when it was first played");
        }
    }

    fn reply(&mut self) {
        if self.referee.rules().turn() != self.side
            && let Some(mv) = self.choose(self.level)
        {
            self.play(mv).expect("the computer chooses among legal moves");
        }
    }

    fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        self.referee.ensure_in_play()?;
        self.referee.play(mv)?;
        self.moves.push(mv);
        Ok(())
    }

    fn choose(&self, level: Difficulty) -> Option<Move> {
        self.referee.ensure_in_play().ok()?;
        let sfen = self.referee.rules().fen();
        let (position, _) = Position::from_sfen(&sfen).ok()?;
        ai::choose(&position, level, &mut seeded(&format!("{} {sfen}", self.seed))).map(usi)
    }
}
