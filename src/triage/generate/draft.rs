//! A board under construction. It knows geometry but no rules: those validate the result.

use fastrand::Rng;

use crate::rules::Move;

/// A file and a rank, counted from the left and from the mover's side.
pub(super) type Spot = (i32, i32);

const DIRECTIONS: [Spot; 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];

/// The mover's pieces are in upper case and play up the board.
pub(super) struct Draft<'a> {
    pub rng: &'a mut Rng,
    /// The move that the theme was built for, if it needs one to come about.
    pub lead: Option<[Spot; 2]>,
    size: i32,
    cells: Vec<Option<(char, bool)>>,
}

impl<'a> Draft<'a> {
    pub fn new(size: i32, rng: &'a mut Rng) -> Self {
        Self { rng, lead: None, size, cells: vec![None; (size * size) as usize] }
    }

    fn index(&self, (file, rank): Spot) -> Option<usize> {
        ((0..self.size).contains(&file) && (0..self.size).contains(&rank)).then(|| (rank * self.size + file) as usize)
    }

    pub fn at(&self, spot: Spot) -> Option<char> {
        self.cells[self.index(spot)?].map(|cell| cell.0)
    }

    pub fn find(&self, letters: &str) -> Option<Spot> {
        let index = self.cells.iter().position(|cell| cell.is_some_and(|cell| letters.contains(cell.0)))? as i32;
        Some((index % self.size, index / self.size))
    }

    /// How many pieces of either side have this letter.
    pub fn count(&self, letter: char) -> usize {
        self.cells.iter().flatten().filter(|cell| cell.0.eq_ignore_ascii_case(&letter)).count()
    }

    /// Puts one of `letters` on `spot`, if that is on the board and free.
    pub fn put(&mut self, letters: &str, spot: Spot) {
        let letter = self.letter(letters);
        if let Some(index) = self.index(spot) {
            self.cells[index].get_or_insert((letter, false));
        }
    }

    pub fn promote(&mut self, spot: Spot) {
        if let Some(cell) = self.index(spot).and_then(|index| self.cells[index].as_mut()) {
            cell.1 = true;
        }
    }

    pub fn letter(&mut self, letters: &str) -> char {
        char::from(letters.as_bytes()[self.rng.usize(..letters.len())])
    }

    pub fn anywhere(&mut self) -> Spot {
        (self.rng.i32(0..self.size), self.rng.i32(0..self.size))
    }

    pub fn near(&mut self, (file, rank): Spot, reach: i32) -> Spot {
        let mut jitter = |value: i32| (value + self.rng.i32(-reach..=reach)).clamp(0, self.size - 1);
        (jitter(file), jitter(rank))
    }

    pub fn direction(&mut self) -> Spot {
        DIRECTIONS[self.rng.usize(..8)]
    }

    /// Puts `king` on one side of `spot` and an enemy slider on the other, so that whatever stands
    /// there is pinned, or would uncover a check.
    pub fn skewer(&mut self, spot: Spot, king: char, (right, up): Spot) {
        let mut along = |sign: i32| {
            let distance = sign * self.rng.i32(1..4);
            (spot.0 + right * distance, spot.1 + up * distance)
        };
        let (behind, ahead) = (along(-1), along(1));
        if self.find(&king.to_string()).is_none() {
            self.put(&king.to_string(), behind);
        }
        let slider = if right * up == 0 { 'r' } else { 'b' };
        self.put(&if king.is_uppercase() { slider } else { slider.to_ascii_uppercase() }.to_string(), ahead);
    }

    /// The lead as a chess move.
    pub fn lead_move(&self, turned: bool) -> Option<Move> {
        let name = |(file, rank): Spot| {
            format!("{}{}", char::from(b'a' + file as u8), if turned { 8 - rank } else { rank + 1 })
        };
        Move::new(&self.lead?.map(name).concat())
    }

    /// The placement field. `turned` gives the mover the other colour, and the far side of the board.
    pub fn placement(&self, turned: bool) -> String {
        let row = |rank: i32| {
            let mut text = String::new();
            let mut gap = 0;
            for file in 0..self.size {
                let Some((letter, promoted)) = self.cells[(rank * self.size + file) as usize] else {
                    gap += 1;
                    continue;
                };
                text.extend(char::from_digit(std::mem::take(&mut gap), 10).filter(|&digit| digit != '0'));
                text.extend(promoted.then_some('+'));
                text.push(recolour(letter, turned));
            }
            text.extend(char::from_digit(gap, 10).filter(|&digit| digit != '0'));
            text
        };
        (0..self.size).map(|line| row(if turned { line } else { self.size - 1 - line })).collect::<Vec<_>>().join("/")
    }
}

pub(super) fn recolour(letter: char, turned: bool) -> char {
    match turned {
        true if letter.is_uppercase() => letter.to_ascii_lowercase(),
        true => letter.to_ascii_uppercase(),
        false => letter,
    }
}
