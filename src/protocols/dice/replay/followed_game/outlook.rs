//! How near a position is to each aim. The weights only rank the turns of one roll.

use crate::rules::{Rules, Side};

/// A position as one side sees it.
pub struct Outlook {
    /// Its back rank first, and its own pieces in capitals.
    ranks: Vec<Vec<char>>,
    pub castling_rights: i32,
    pub en_passant_files: Vec<usize>,
    halfmoves: i32,
}

impl Outlook {
    pub fn of(rules: &dyn Rules, side: Side) -> Self {
        let (fen, white) = (rules.fen(), side == Side::White);
        let field = |index: usize| fen.split(' ').nth(index).unwrap_or_default();
        let own =
            |c: char| if white == c.is_ascii_uppercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() };
        let spread = |c: char| std::iter::repeat_n(own(c), c.to_digit(10).unwrap_or(1) as usize);
        let mut ranks: Vec<Vec<char>> =
            field(0).split('/').map(|rank| rank.chars().flat_map(spread).collect()).collect();
        if white {
            ranks.reverse();
        }
        Self {
            ranks,
            castling_rights: field(2).trim_matches('-').len() as i32,
            en_passant_files: field(3)
                .bytes()
                .filter(u8::is_ascii_lowercase)
                .map(|file| usize::from(file - b'a'))
                .collect(),
            halfmoves: field(4).parse().unwrap_or(0),
        }
    }

    /// How many pieces of these `kinds` stand on a rank, counted from 0.
    pub fn on(&self, rank: usize, kinds: &str) -> i32 {
        self.ranks[rank].iter().filter(|&&piece| kinds.contains(piece)).count() as i32
    }

    pub fn all(&self, kinds: &str) -> i32 {
        (0..self.ranks.len()).map(|rank| self.on(rank, kinds)).sum()
    }

    /// Both sides are ours, so each walks its king into the open.
    pub fn toward_a_win(&self) -> i32 {
        (0..self.ranks.len()).map(|rank| self.on(rank, "K") * rank as i32).sum()
    }

    /// Pawns and queens go first, since they are likeliest to reset the halfmove clock.
    pub fn toward_a_draw(&self) -> i32 {
        self.halfmoves - 200 * self.all("pPqQ") - 4 * self.all("nbrNBR")
    }

    /// Keeps the rights, and clears the back rank.
    pub fn toward_castling(&self) -> i32 {
        3 * self.castling_rights - 2 * self.on(0, "NBQ")
    }

    /// Best is a double step beside an enemy pawn. Next come pawns in ambush on the fifth rank, and
    /// pawns that are left to make a double step or to meet one.
    pub fn toward_en_passant(&self) -> i32 {
        let beside_enemy =
            |file: usize| self.ranks[3].iter().enumerate().any(|(x, &c)| c == 'p' && x.abs_diff(file) == 1);
        let offered = self.en_passant_files.iter().filter(|&&file| beside_enemy(file)).count() as i32;
        20 * offered + 6 * self.on(4, "P").min(2) + self.on(1, "P") + self.all("p")
    }

    /// Each rank makes a pawn four times as good, so that one runs ahead. Enemy pawns are in its way.
    pub fn toward_promotion(&self) -> i32 {
        (1..7).map(|rank| self.on(rank, "P") * (1 << (2 * rank)) / 16).sum::<i32>() - 20 * self.all("p")
    }
}
