//! FEN, which the engine is sent and the flash keeps.

use core::fmt::{self, Write};

use super::{Piece, Position, Role, Side, Square};

const CORNERS: [(char, Square); 4] = [
    ('K', Square::named(b"h1")),
    ('Q', Square::named(b"a1")),
    ('k', Square::named(b"h8")),
    ('q', Square::named(b"a8")),
];

impl Position {
    /// Reads a FEN that this firmware wrote. It does not check that the position could arise.
    pub fn from_fen(fen: &str) -> Option<Self> {
        let mut fields = fen.split(' ');
        let mut position = Self::default();
        for (rank, row) in (0..8).rev().zip(fields.next()?.split('/')) {
            let mut file = 0u8;
            for letter in row.chars() {
                let gap = letter.to_digit(10);
                if gap.is_none() {
                    let role = Role::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())?;
                    let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
                    position.put(Square::new(file, rank), Piece { side, role });
                }
                file = file.checked_add(gap.unwrap_or(1) as u8)?;
            }
        }
        position.black_to_move = fields.next()? == "b";
        let rights = fields.next()?;
        position.castling =
            CORNERS.iter().filter(|(letter, _)| rights.contains(*letter)).map(|(_, corner)| corner.bit()).sum();
        position.en_passant = Square::parse(fields.next()?.as_bytes());
        position.quiet_plies = fields.next()?.parse().ok()?;
        position.move_number = fields.next()?.parse().ok()?;
        Some(position)
    }

    fn write_rank(&self, rank: u8, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells: [Option<Piece>; 8] = core::array::from_fn(|file| self.at(Square::new(file as u8, rank)));
        cells.chunk_by(|left, right| left.is_none() && right.is_none()).try_for_each(|run| match *run {
            [Some(Piece { side, role })] => f.write_char(side.pick(role.letter(), role.letter().to_ascii_lowercase())),
            _ => write!(f, "{}", run.len()),
        })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..8).rev() {
            self.write_rank(rank, f)?;
            f.write_char(if rank == 0 { ' ' } else { '/' })?;
        }
        f.write_str(self.turn().pick("w ", "b "))?;
        let mut rights = CORNERS.iter().filter(|(_, corner)| corner.is_in(self.castling));
        rights.try_for_each(|&(letter, _)| f.write_char(letter))?;
        f.write_str(if self.castling == 0 { "- " } else { " " })?;
        match self.en_passant {
            Some(square) => write!(f, "{square}")?,
            None => f.write_char('-')?,
        }
        write!(f, " {} {}", self.quiet_plies, self.move_number)
    }
}
