//! Moves in bulk, so that they can be counted without being listed.

use std::ops::ControlFlow;

use cozy_chess::{BitBoard, Piece, Square};

use super::role::Role;
use super::step::Step;

/// Moves of one kind of piece to a set of squares.
#[derive(Clone, Copy)]
pub struct Batch {
    pub piece: Piece,
    pub origin: Origin,
    pub targets: BitBoard,
    pub promotes: bool,
}

#[derive(Clone, Copy)]
pub enum Origin {
    Square(Square),
    /// Pawns move all together: each comes from this many square indices before its target.
    Behind(i8),
}

impl Batch {
    #[inline(always)]
    pub fn len(self) -> u32 {
        self.targets.len() * if self.promotes { 4 } else { 1 }
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(Step)) {
        for to in self.targets {
            let from = match self.origin {
                Origin::Square(from) => from,
                Origin::Behind(distance) => Square::index((to as i8 - distance) as usize % Square::NUM),
            };
            if self.promotes {
                Role::PROMOTIONS.into_iter().for_each(|role| visit(Step { from, to, promotion: Some(role) }));
            } else {
                visit(Step::new(from, to));
            }
        }
    }
}

/// Takes batches, and may ask for no more.
pub trait Sink {
    fn take(&mut self, batch: Batch) -> ControlFlow<()>;
}

impl<F: FnMut(Batch) -> ControlFlow<()>> Sink for F {
    #[inline(always)]
    fn take(&mut self, batch: Batch) -> ControlFlow<()> {
        if batch.targets.is_empty() { ControlFlow::Continue(()) } else { self(batch) }
    }
}
