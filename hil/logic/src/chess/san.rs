use core::fmt::{self, Write};

use super::{Ending, Move, Position, Role, squares};

/// A legal move in standard algebraic notation, given the position before it.
pub struct San<'a>(pub &'a Position, pub Move);

impl San<'_> {
    /// The piece's letter, and as much of its square as tells it from its like.
    fn write_mover(&self, role: Role, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(position, mv) = *self;
        let rivals = || squares(position.role(role) & !mv.from.bit()).filter(|&at| mv.to.is_in(position.targets(at)));
        let shares_file = rivals().any(|rival| rival.file() == mv.from.file());
        let shares_rank = rivals().any(|rival| rival.rank() == mv.from.rank());
        f.write_char(role.letter())?;
        if shares_rank || (!shares_file && rivals().next().is_some()) {
            f.write_char(mv.from.file_letter())?;
        }
        if shares_file {
            write!(f, "{}", mv.from.rank() + 1)?;
        }
        Ok(())
    }
}

impl fmt::Display for San<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(position, mv) = *self;
        if position.castling_rook(mv).is_some() {
            f.write_str(if mv.to.file() == 6 { "O-O" } else { "O-O-O" })?;
        } else {
            let captures = mv.to.is_in(position.occupied()) || position.passed_pawn(mv).is_some();
            match position.at(mv.from).map_or(Role::Pawn, |piece| piece.role) {
                Role::Pawn if captures => f.write_char(mv.from.file_letter())?,
                Role::Pawn => {}
                role => self.write_mover(role, f)?,
            }
            write!(f, "{}{}", if captures { "x" } else { "" }, mv.to)?;
            if position.promotes(mv) {
                write!(f, "={}", mv.promotion.letter())?;
            }
        }
        let next = position.after(mv);
        if !next.in_check() {
            return Ok(());
        }
        f.write_char(if matches!(next.ending(), Some(Ending::Checkmate { .. })) { '#' } else { '+' })
    }
}
