//! The positions that a game has passed through.

use std::collections::HashMap;

use super::{Color, Piece, Position, Square};
use crate::spec::{ClauseId, shogi};

const DRAWING_COUNT: u32 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    board: [u8; Square::NUM],
    hands: [[u8; Piece::HAND_NUM]; Color::NUM],
    turn: Color,
}

impl Key {
    fn of(position: &Position) -> Self {
        let mut board = [0; Square::NUM];
        for (square, color, piece) in position.pieces() {
            board[square as usize] = 1 + 2 * piece as u8 + color as u8;
        }
        Self { board, hands: position.hands, turn: position.turn }
    }
}

#[derive(Debug, Clone, Copy)]
struct Visits {
    count: u32,
    last_ply: usize,
}

#[derive(Debug, Clone, Default)]
pub struct Repetitions {
    seen: HashMap<Key, Visits>,
    ply: usize,
    /// For each side, the last ply at which it was to move and not in check.
    last_calm: [usize; Color::NUM],
    count: u32,
    perpetual_check: bool,
}

impl Repetitions {
    pub fn record(&mut self, position: &Position) {
        self.ply += 1;
        if !position.in_check() {
            self.last_calm[position.turn as usize] = self.ply;
        }
        let visits = self.seen.entry(Key::of(position)).or_insert(Visits { count: 0, last_ply: 0 });
        self.perpetual_check = visits.count > 0 && self.last_calm.iter().any(|&calm| calm < visits.last_ply);
        *visits = Visits { count: visits.count + 1, last_ply: self.ply };
        self.count = visits.count;
    }

    pub fn is_draw(&self) -> bool {
        self.count >= DRAWING_COUNT
    }

    /// Whether the latest position came round again with one side checking at every move.
    pub fn is_perpetual_check(&self) -> bool {
        self.perpetual_check
    }

    /// Whether the pieces have stood like this three times, so that a draw here is likely meant as a repetition.
    pub fn board_has_recurred(&self, position: &Position) -> bool {
        self.visits_to_board(&Key::of(position), |_| true) >= DRAWING_COUNT - 1
    }

    /// The clause that says whether the latest position, `position`, is a draw by repetition.
    pub fn clause(&self, position: &Position) -> ClauseId {
        let key = Key::of(position);
        let would_draw = |visits: u32| !self.is_draw() && visits >= DRAWING_COUNT;
        if would_draw(self.visits_to_board(&key, |other| other.turn == key.turn)) {
            shogi::REPETITION_HANDS
        } else if would_draw(self.visits_to_board(&key, |other| other.hands == key.hands)) {
            shogi::REPETITION_TURN
        } else {
            shogi::REPETITION_FOURFOLD
        }
    }

    fn visits_to_board(&self, key: &Key, alike: impl Fn(&Key) -> bool) -> u32 {
        let seen = self.seen.iter().filter(|(other, _)| other.board == key.board && alike(other));
        seen.map(|(_, visits)| visits.count).sum()
    }
}
