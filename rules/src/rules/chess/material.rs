//! Whether what is left on the board could still give mate.

use cozy_chess::{BitBoard, Piece};

use super::position::Position;

impl Position {
    /// Every piece but the two royals.
    pub fn men(&self) -> BitBoard {
        self.board.occupied() - self.board.all(Piece::King)
    }

    /// Whether neither side could mate.
    pub fn lacks_material(&self) -> bool {
        let (men, bishops) = (self.men(), self.board.all(Piece::Bishop));
        men.is_subset(bishops | self.board.all(Piece::Knight))
            && (men.len() <= 1 || !self.is_wizard() && men == bishops && is_one_shade(men))
    }

    /// Whether the side that is not to move could mate, were its opponent to help.
    pub fn waiting_side_could_mate(&self) -> bool {
        let board = &self.board;
        let (attackers, defenders) = (self.men() & self.theirs(), self.men() & self.ours());
        if attackers.is_empty() || self.is_wizard() {
            return !attackers.is_empty();
        }
        // A lone minor piece mates only a king that its own men hem in, and not every man will serve.
        if attackers.len() == 1 && attackers.is_subset(board.all(Piece::Knight)) {
            return !defenders.is_subset(board.all(Piece::Queen));
        }
        let in_question = attackers | (defenders - board.straight_sliders());
        !(in_question == board.all(Piece::Bishop) && is_one_shade(in_question))
    }
}

fn is_one_shade(squares: BitBoard) -> bool {
    squares.is_subset(BitBoard::DARK_SQUARES) || squares.is_subset(BitBoard::LIGHT_SQUARES)
}
