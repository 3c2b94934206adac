//! The usual ways to lay a chain of LEDs under a board.

use cozy_chess::{BitBoard, Square};

#[derive(Debug, Clone, Copy)]
pub struct Chain {
    /// A corner.
    pub first: Square,
    /// It runs along one rank after another, and not one file after another.
    pub along_ranks: bool,
    /// Every other line runs backwards.
    pub serpentine: bool,
}

impl Chain {
    pub fn all() -> impl Iterator<Item = Self> {
        let shapes = [(false, false), (true, false), (false, true), (true, true)];
        shapes.into_iter().flat_map(|(along_ranks, serpentine)| {
            BitBoard::CORNERS.iter().map(move |first| Self { first, along_ranks, serpentine })
        })
    }

    /// The square of each LED.
    pub fn leds(self) -> [u8; 64] {
        std::array::from_fn(|led| {
            let (line, place) = (led as u8 / 8, led as u8 % 8);
            let place = if self.serpentine && line % 2 == 1 { 7 - place } else { place };
            let from_a1 = if self.along_ranks { 8 * line + place } else { 8 * place + line };
            from_a1 ^ self.first as u8
        })
    }
}
