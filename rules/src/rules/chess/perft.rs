//! Counting the move tree of classic and wizard chess.

use std::ops::ControlFlow;

use super::batch::{Batch, Sink};
use super::movegen::generate;
use super::position::Position;

struct Count(u64);

impl Sink for Count {
    #[inline(always)]
    fn take(&mut self, batch: Batch) -> ControlFlow<()> {
        self.0 += u64::from(batch.len());
        ControlFlow::Continue(())
    }
}

impl Position {
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            _ if self.is_wizard() => perft::<true>(self, depth),
            _ => perft::<false>(self, depth),
        }
    }
}

fn perft<const WIZARD: bool>(position: &Position, depth: u32) -> u64 {
    if depth == 1 {
        return count::<WIZARD>(position);
    }
    let mut nodes = 0;
    let _ = generate::<WIZARD>(position, &mut |batch: Batch| {
        nodes += perft_below::<WIZARD>(position, batch, depth - 1);
        ControlFlow::Continue(())
    });
    nodes
}

#[inline(never)]
fn perft_below<const WIZARD: bool>(position: &Position, batch: Batch, depth: u32) -> u64 {
    let mut nodes = 0;
    batch.for_each(|step| {
        let next = position.advanced::<WIZARD>(batch.piece, step);
        nodes += if depth == 1 { count::<WIZARD>(&next) } else { perft::<WIZARD>(&next, depth) };
    });
    nodes
}

#[inline(never)]
fn count<const WIZARD: bool>(position: &Position) -> u64 {
    let mut count = Count(0);
    let _ = generate::<WIZARD>(position, &mut count);
    count.0
}
