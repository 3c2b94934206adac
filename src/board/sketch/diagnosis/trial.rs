//! A few gestures whose answers have no symmetry, made with no regard for what the board shows.

use std::time::Duration;

use cozy_chess::{BitBoard, Square};

use super::SETTLING;
use crate::board::hand::Hand;
use crate::board::judge::{CENTRE, HOME, human_square};
use crate::board::sketch::{Hardware, Sketch};
use crate::board::wiring::Wiring;
use crate::finding::Stop;

const ANSWERING: Duration = Duration::from_secs(3);

/// For each gesture, the squares that should have answered, and the places in the chain that did.
pub struct Trial(Vec<(BitBoard, BitBoard)>);

impl Trial {
    pub const BEST_SCORE: usize = 7;

    pub fn run(sketch: &Sketch, sensors: Wiring) -> Result<Self, Stop> {
        use Square::*;
        let mut sketch = sketch.clone();
        let wiring = Wiring { leds: std::array::from_fn(|led| led as u8), ..sensors };
        sketch.hardware = Hardware { wiring, ..sketch.hardware };
        let (mut hand, mut answers) = (Hand::new(sketch.device()), Vec::new());
        hand.switch(true)?;
        let empty = touch(&mut hand, &[], SETTLING)?;
        for square in [B1, G2, C7] {
            answers.push((square.bitboard(), touch(&mut hand, &[square], ANSWERING)? ^ empty));
            touch(&mut hand, &[square], ANSWERING)?;
        }
        hand.arrange(HOME)?;
        let menu = touch(&mut hand, &[], SETTLING)?;
        let expected = if menu.len() == CENTRE.len() { CENTRE } else { D5.bitboard() | E4.bitboard() };
        answers.push((expected, menu));
        touch(&mut hand, &[A2, human_square(expected), human_square(expected), A2], ANSWERING)?;
        touch(&mut hand, &[], SETTLING)?;
        // The queen's diagonal is what tells a board from its mirror image.
        for (hints, gestures) in
            [(&[E2, E3, E4][..], &[E2][..]), (&[B8, A6, C6], &[E4, B8]), (&[D1, E2, F3, G4, H5], &[C6, D1])]
        {
            answers.push((hints.iter().copied().collect(), touch(&mut hand, gestures, ANSWERING)?));
        }
        Ok(Self(answers))
    }

    /// How many answers were right, if the LEDs of the chain lie under these squares.
    pub fn score(&self, leds: &[u8; 64]) -> usize {
        let squares = |lit: BitBoard| BitBoard(lit.iter().map(|led| 1 << leds[led as usize]).sum());
        self.0.iter().filter(|&&(expected, lit)| squares(lit) == expected).count()
    }
}

/// Lifts or places a piece on each square with a `pause` after it, and gives what is lit in the end.
fn touch(hand: &mut Hand, squares: &[Square], pause: Duration) -> Result<BitBoard, Stop> {
    for (index, &square) in squares.iter().enumerate() {
        if index > 0 {
            hand.wait(pause)?;
        }
        hand.toggle(square)?;
    }
    hand.wait(pause)?;
    Ok(hand.record().picture().lit())
}
