//! One match: the referee, the dice, and the moves so far.

use std::fmt::{Display, Write};

use serde_json::{Value, json};

use super::Refused;
use super::bot::Level;
use crate::input::excerpt;
use crate::rules::{Game, Move, Outcome, Referee, Roll, Rules, Setup, SetupError, Side, TimeControl};

#[derive(Debug, Clone)]
pub struct Turn {
    pub roll: Option<Roll>,
    pub mv: Move,
}

#[derive(Debug, Clone)]
pub struct MatchState {
    referee: Referee,
    rng: fastrand::Rng,
    roll: Option<Roll>,
    turns: Vec<Turn>,
}

/// Player 0 has the side that opens the game: White, or Black in shogi.
pub fn side_of(game: Game, player: usize) -> Side {
    let first = if game == Game::Shogi { Side::Black } else { Side::White };
    if player == 0 { first } else { !first }
}

pub fn player_of(game: Game, side: Side) -> usize {
    usize::from(side != side_of(game, 0))
}

pub fn seat_id(player: usize) -> String {
    format!("p{player}")
}

/// An outcome in terms of seats.
pub fn result_json(game: Game, outcome: Outcome) -> Value {
    let winner = outcome.winner.map(|side| player_of(game, side));
    let score = |player| winner.map_or(json!(0.5), |winner| json!(u8::from(winner == player)));
    json!({
        "over": true,
        "winner": winner.map(seat_id),
        "winners": Vec::from_iter(winner.map(seat_id)),
        "scores": {"p0": score(0), "p1": score(1)},
        "reason": outcome.reason.name(),
    })
}

/// The board as lines of text, with its coordinates.
pub fn board_lines(rules: &dyn Rules) -> Vec<String> {
    let diagram = rules.diagram();
    let rows = diagram.ranks.chars().zip(&diagram.rows);
    let mut lines: Vec<String> = rows.map(|(rank, row)| board_line(rank, row.split(' '))).collect();
    lines.push(board_line(' ', diagram.files.chars()));
    lines.extend(Some(diagram.aside).filter(|aside| !aside.is_empty()));
    lines
}

fn board_line(label: char, cells: impl Iterator<Item = impl Display>) -> String {
    let mut line = label.to_string();
    for cell in cells {
        let _ = write!(line, "{cell:>3}");
    }
    line
}

impl MatchState {
    pub fn new(setup: &Setup, seed: u64) -> Result<Self, SetupError> {
        let referee = Referee::new(setup, TimeControl::Unlimited)?;
        let mut state = Self { referee, rng: fastrand::Rng::with_seed(seed), roll: None, turns: Vec::new() };
        state.roll_until_playable();
        Ok(state)
    }

    /// `None` if the rules refuse a roll or a move.
    pub fn replay(setup: &Setup, turns: &[Turn]) -> Option<Self> {
        let mut referee = Referee::new(setup, TimeControl::Unlimited).ok()?;
        for turn in turns {
            turn.roll.iter().try_for_each(|roll| referee.roll(roll)).ok()?;
            referee.play(turn.mv).ok()?;
        }
        Some(Self { referee, rng: fastrand::Rng::with_seed(0), roll: None, turns: turns.to_vec() })
    }

    pub fn rules(&self) -> &dyn Rules {
        self.referee.rules()
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.referee.outcome()
    }

    /// The player whose turn it is, while the match goes on.
    pub fn mover(&self) -> Option<usize> {
        self.outcome().is_none().then(|| player_of(self.referee.game(), self.rules().turn()))
    }

    /// Plays a move that is written exactly as the legal list writes it.
    pub fn play(&mut self, text: &str) -> Result<(), Refused> {
        let written = Move::new(text);
        let Some(mv) = written.filter(|mv| self.rules().legal().contains(mv)) else {
            let why = written.and_then(|mv| self.rules().after(mv).err()).map(|why| format!(": {why}"));
            let message = format!("`{}` is not a listed move{}", excerpt(text, 40), why.unwrap_or_default());
            return Err(Refused::IllegalAction(message));
        };
        self.commit(mv);
        self.roll_until_playable();
        Ok(())
    }

    pub fn let_bot_move(&mut self, level: Level) {
        let mv = level.choose(self.referee.game(), self.referee.rules(), &mut self.rng);
        if mv.is_some_and(|mv| self.commit(mv)) {
            self.roll_until_playable();
        } else if let Some(player) = self.mover() {
            self.resign(player);
        }
    }

    pub fn resign(&mut self, player: usize) {
        // A match that is over stays as it ended.
        let _ = self.referee.resign(side_of(self.referee.game(), player));
    }

    fn commit(&mut self, mv: Move) -> bool {
        let played = self.referee.play(mv).is_ok();
        if played {
            self.turns.push(Turn { roll: self.roll.take(), mv });
        }
        played
    }

    /// The server throws the dice, and passes for a side that they leave without a move.
    fn roll_until_playable(&mut self) {
        while self.outcome().is_none() {
            if self.rules().awaits_roll() {
                let dice = [(); 3].map(|()| self.rng.u8(1..=6));
                self.roll = Roll::new(&dice).filter(|roll| self.referee.roll(roll).is_ok());
            }
            if self.referee.game() != Game::Dice || !self.rules().legal().is_empty() || !self.commit(Move::PASS) {
                break;
            }
        }
    }
}
