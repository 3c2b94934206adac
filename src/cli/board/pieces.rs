//! Which piece is which. The board feels only magnets: this is for the person to look at.

use cozy_chess::Square;

/// The letters of the starting position, from a1.
const START: &[u8; 64] = b"RNBQKBNRPPPPPPPP................................pppppppprnbqkbnr";
/// What an empty hand places, as on a menu button.
const SPARE: char = 'o';

pub struct Pieces {
    board: [Option<char>; 64],
    /// The pieces in the air, oldest first, and where they came from.
    hand: Vec<(char, Square)>,
    /// A pawn that has been taken en passant, and will not be put down again.
    passed_pawn: Option<Square>,
}

impl Pieces {
    pub fn at_home() -> Self {
        Self {
            board: START.map(|letter| (letter != b'.').then_some(letter.into())),
            hand: Vec::new(),
            passed_pawn: None,
        }
    }

    pub fn at(&self, square: Square) -> Option<char> {
        self.board[square as usize]
    }

    pub fn in_hand(&self) -> impl Iterator<Item = char> {
        self.hand.iter().map(|&(piece, _)| piece)
    }

    pub fn magnets(&self) -> u64 {
        Square::ALL.into_iter().filter(|&square| self.at(square).is_some()).map(|square| square.bitboard().0).sum()
    }

    pub fn toggle(&mut self, square: Square) {
        match self.board[square as usize].take() {
            Some(piece) if piece == SPARE || self.passed_pawn.take() == Some(square) => {}
            Some(piece) => self.hand.push((piece, square)),
            None => self.board[square as usize] = Some(self.release(square)),
        }
    }

    fn release(&mut self, to: Square) -> char {
        // With both sides' pieces in hand, one that lands where the other stood captures it.
        let is_white = |piece: char| piece.is_ascii_uppercase();
        if let [(first, _), (second, _)] = self.hand[..]
            && is_white(first) != is_white(second)
        {
            self.hand.retain(|&(_, from)| from != to);
            if let [(attacker, _)] = self.hand[..] {
                self.hand.clear();
                return attacker;
            }
        }
        let Some((piece, from)) = self.hand.pop() else { return SPARE };
        let is_diagonal = (from.file() as u8).abs_diff(to.file() as u8) == 1 && from.rank() != to.rank();
        let beside = Square::new(to.file(), from.rank());
        let passes = matches!((piece, self.at(beside)), ('P', Some('p')) | ('p', Some('P')));
        self.passed_pawn = (is_diagonal && passes).then_some(beside);
        piece
    }
}
