//! The positions that a game has been through.

use std::sync::Arc;

use arrayvec::ArrayVec;
use cozy_chess::Square;

use super::position::Position;
use crate::rules::Charge;

/// What must be the same for a position to have repeated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub board: u64,
    pub turn: u8,
    pub castling: u8,
    /// Only if the capture is legal.
    pub en_passant: Option<Square>,
    pub charge: Charge,
}

/// One visit to a position, with what a faulty count might wrongly hold against it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Visit {
    pub key: Key,
    /// A double step led here.
    pub skipped: bool,
    /// The ply at which the halfmove clock last stood at zero.
    pub since: u32,
}

impl Visit {
    pub fn to(position: &Position) -> Self {
        let corners = position.castling.0;
        let key = Key {
            board: position.board.digest(),
            turn: position.turn as u8,
            castling: corners as u8 | ((corners >> 56) as u8).rotate_left(2),
            en_passant: position.en_passant_steps().next().map(|step| step.to),
            charge: position.charge,
        };
        let ply = position.fullmove.wrapping_mul(2).wrapping_add(position.turn as u32);
        Self { key, skipped: !position.en_passant.is_empty(), since: ply.wrapping_sub(position.halfmove) }
    }
}

/// Visits, cheap both to clone and to search however long the game: the older ones lie in shared
/// sorted runs, each at least twice as long as the next.
#[derive(Debug, Clone, Default)]
pub struct History {
    recent: ArrayVec<Visit, 16>,
    runs: Vec<Arc<[Visit]>>,
}

impl History {
    pub fn clear(&mut self) {
        self.recent.clear();
        self.runs.clear();
    }

    pub fn push(&mut self, visit: Visit) {
        if self.recent.is_full() {
            let mut run: Vec<Visit> = self.recent.drain(..).collect();
            while let Some(shorter) = self.runs.pop_if(|last| last.len() <= run.len()) {
                run.extend_from_slice(&shorter);
            }
            run.sort();
            self.runs.push(run.into());
        }
        self.recent.push(visit);
    }

    pub fn latest(&self) -> Option<&Visit> {
        self.recent.last()
    }

    /// How often the latest position has occurred.
    pub fn repeats(&self) -> usize {
        let Some(Visit { key, .. }) = self.latest() else { return 0 };
        let in_run = |run: &Arc<[Visit]>| {
            run.partition_point(|visit| visit.key <= *key) - run.partition_point(|visit| visit.key < *key)
        };
        self.recent.iter().filter(|visit| visit.key == *key).count() + self.runs.iter().map(in_run).sum::<usize>()
    }

    /// Every visit with the pieces placed as in the latest.
    pub fn lookalikes(&self) -> impl Iterator<Item = &Visit> {
        let board = self.latest().map_or(0, |visit| visit.key.board);
        let older = self.runs.iter().flat_map(move |run| {
            let start = run.partition_point(|visit| visit.key.board < board);
            run[start..].iter().take_while(move |visit| visit.key.board == board)
        });
        self.recent.iter().filter(move |visit| visit.key.board == board).chain(older)
    }
}
