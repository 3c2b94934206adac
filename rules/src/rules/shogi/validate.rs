//! Every reason why a written position cannot be one of shogi.

use haitaka::File;

use super::game::side;
use super::position::HAND;
use super::{Color, Piece, Position, piece_name};
use crate::rules::SetupError;

impl Position {
    pub(super) fn validate(&self) -> Result<(), SetupError> {
        let fault = (self.surplus().or_else(|| self.misplaced()))
            .or_else(|| self.impossible_check())
            .or_else(|| self.missing_king());
        fault.map_or(Ok(()), |fault| Err(SetupError(fault)))
    }

    fn surplus(&self) -> Option<String> {
        let kings = |color| self.pieces().filter(|&(_, owner, piece)| (owner, piece) == (color, Piece::King)).count();
        if let Some(color) = Color::ALL.into_iter().find(|&color| kings(color) > 1) {
            return Some(format!("{} has more than one king", side(color)));
        }
        HAND.into_iter().find_map(|piece| {
            let (count, most) = (self.in_play(piece), usize::from(Piece::MAX_HAND[piece as usize]));
            (count > most).then(|| format!("there are {count} {}s, and a set has {most}", piece_name(piece)))
        })
    }

    fn misplaced(&self) -> Option<String> {
        if let Some((square, _, piece)) =
            self.pieces().find(|&(square, color, piece)| piece.must_promote(color, square))
        {
            return Some(format!("the {} on {square} could never move", piece_name(piece)));
        }
        let mut files = Color::ALL.into_iter().flat_map(|color| File::ALL.map(|file| (color, file)));
        let (color, file) =
            files.find(|&(color, file)| (self.moving_like(color, Piece::Pawn) & file.bitboard()).len() > 1)?;
        Some(format!("{} has two unpromoted pawns on file {file} (nifu)", side(color)))
    }

    fn impossible_check(&self) -> Option<String> {
        if !self.checkers(!self.turn).is_empty() {
            return Some(format!("{} is in check, but it is {}'s move", side(!self.turn), side(self.turn)));
        }
        let checkers = self.checkers(self.turn).len();
        (checkers > 2).then(|| format!("{checkers} pieces give check, and no move leads to more than 2"))
    }

    /// In a mating problem the attacker has no king, and gives check at every move.
    fn missing_king(&self) -> Option<String> {
        let kingless = Color::ALL.into_iter().find(|&color| self.king(color).is_none())?;
        let attacking = match kingless == self.turn {
            true => self.legal().into_iter().any(|play| self.after(play).in_check()),
            false => self.in_check(),
        };
        (!attacking).then(|| format!("{} has no king, and this is not a mating problem", side(kingless)))
    }
}
