//! The board, the hands and the side to move.

use haitaka::{BitBoard, prom_zone};

use super::attacks::{attacks, steps};
use super::{Color, Piece, Play, Square};

/// The pieces that can be held, in the order that SFEN lists them.
pub const HAND: [Piece; 7] =
    [Piece::Rook, Piece::Bishop, Piece::Gold, Piece::Silver, Piece::Knight, Piece::Lance, Piece::Pawn];

/// For each piece, the unpromoted piece that it moves like. A horse and a dragon also step like a king.
const GAIT: [Piece; Piece::NUM] = {
    use Piece::{Bishop, Gold, King, Knight, Lance, Pawn, Rook, Silver};
    [Pawn, Lance, Knight, Silver, Bishop, Rook, Gold, King, Gold, Gold, Gold, Gold, Bishop, Rook]
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    pub(super) board: [Option<Piece>; Square::NUM],
    pub(super) hands: [[u8; Piece::HAND_NUM]; Color::NUM],
    pub turn: Color,
    colors: [BitBoard; Color::NUM],
    gaits: [BitBoard; 8],
    /// A mating problem leaves the attacker's king out.
    kings: [Option<Square>; Color::NUM],
}

impl Position {
    pub fn empty() -> Self {
        Self {
            board: [None; Square::NUM],
            hands: Default::default(),
            turn: Color::Black,
            colors: [BitBoard::EMPTY; Color::NUM],
            gaits: [BitBoard::EMPTY; 8],
            kings: [None; Color::NUM],
        }
    }

    pub fn on(&self, square: Square) -> Option<(Color, Piece)> {
        let color = if self.of(Color::Black).has(square) { Color::Black } else { Color::White };
        self.board[square as usize].map(|piece| (color, piece))
    }

    /// Every piece on the board.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Color, Piece)> {
        self.occupied().into_iter().filter_map(|square| self.on(square).map(|(color, piece)| (square, color, piece)))
    }

    pub fn held(&self, color: Color, piece: Piece) -> u8 {
        self.hands[color as usize].get(piece as usize).copied().unwrap_or(0)
    }

    /// Adds to a hand. `false` for a king or a promoted piece, which no hand can hold.
    pub fn hold(&mut self, color: Color, piece: Piece, count: u8) -> bool {
        self.hands[color as usize].get_mut(piece as usize).map(|held| *held = held.saturating_add(count)).is_some()
    }

    /// Gives one side every piece of the set that is not in play, as a mating problem does.
    pub fn hold_the_rest(&mut self, color: Color) {
        for piece in HAND {
            let in_play = self.in_play(piece).try_into().unwrap_or(u8::MAX);
            self.hold(color, piece, Piece::MAX_HAND[piece as usize].saturating_sub(in_play));
        }
    }

    /// How many of an unpromoted piece are on the board, promoted or not, or in a hand.
    pub(super) fn in_play(&self, piece: Piece) -> usize {
        let held: usize = Color::ALL.iter().map(|&color| usize::from(self.held(color, piece))).sum();
        held + self.pieces().filter(|&(.., other)| other.unpromote() == piece).count()
    }

    /// Puts a piece on a square, in place of whatever stood there.
    #[inline]
    pub fn put(&mut self, square: Square, color: Color, piece: Piece) {
        self.take(square);
        self.board[square as usize] = Some(piece);
        self.colors[color as usize] |= square.bitboard();
        self.toggle_gait(piece, square);
        if piece == Piece::King {
            self.kings[color as usize] = Some(square);
        }
    }

    #[inline]
    pub fn take(&mut self, square: Square) -> Option<Piece> {
        let piece = self.board[square as usize].take()?;
        self.colors = self.colors.map(|pieces| pieces.rm(square));
        self.toggle_gait(piece, square);
        if piece == Piece::King {
            self.kings = self.kings.map(|king| king.filter(|&king| king != square));
        }
        Some(piece)
    }

    #[inline]
    fn toggle_gait(&mut self, piece: Piece, square: Square) {
        let bit = square.bitboard();
        self.gaits[GAIT[piece as usize] as usize] ^= bit;
        if matches!(piece, Piece::PBishop | Piece::PRook) {
            self.gaits[Piece::King as usize] ^= bit;
        }
    }

    /// The position after a move of one of the mover's own pieces, whether or not it is legal.
    #[inline]
    pub fn after(&self, play: Play) -> Self {
        let mut next = self.clone();
        match play {
            Play::Drop { piece, to } => {
                next.hands[self.turn as usize][piece as usize] -= 1;
                next.put(to, self.turn, piece);
            }
            Play::BoardMove { from, to, promotion } => {
                if let Some(captured) = next.take(to) {
                    next.hold(self.turn, captured.unpromote(), 1);
                }
                if let Some(piece) = next.take(from) {
                    next.put(to, self.turn, if promotion { piece.promote() } else { piece });
                }
            }
        }
        next.turn = !self.turn;
        next
    }

    #[inline]
    pub(super) fn of(&self, color: Color) -> BitBoard {
        self.colors[color as usize]
    }

    #[inline]
    pub(super) fn occupied(&self) -> BitBoard {
        self.colors[0] | self.colors[1]
    }

    /// One side's pieces that move as an unpromoted `gait` does.
    #[inline]
    pub(super) fn moving_like(&self, color: Color, gait: Piece) -> BitBoard {
        self.gaits[gait as usize] & self.of(color)
    }

    #[inline]
    pub fn king(&self, color: Color) -> Option<Square> {
        self.kings[color as usize]
    }

    /// The pieces of `by` that attack a square in a single step or jump.
    #[inline]
    pub(super) fn steppers(&self, square: Square, by: Color) -> BitBoard {
        let like = |gait: Piece| steps(!by, gait, square) & self.gaits[gait as usize];
        (like(Piece::Pawn) | like(Piece::Knight) | like(Piece::Silver) | like(Piece::Gold) | like(Piece::King))
            & self.of(by)
    }

    /// The pieces of `by` that attack a square along a line, given what is in the way.
    #[inline]
    pub(super) fn sliders(&self, square: Square, by: Color, occupied: BitBoard) -> BitBoard {
        let like = |gait: Piece| attacks(!by, gait, square, occupied) & self.gaits[gait as usize];
        (like(Piece::Lance) | like(Piece::Bishop) | like(Piece::Rook)) & self.of(by)
    }

    pub(super) fn attackers(&self, square: Square, by: Color) -> BitBoard {
        self.steppers(square, by) | self.sliders(square, by, self.occupied())
    }

    pub fn is_attacked(&self, square: Square, by: Color) -> bool {
        !self.attackers(square, by).is_empty()
    }

    /// The pieces that attack this side's king.
    pub(super) fn checkers(&self, color: Color) -> BitBoard {
        self.king(color).map_or(BitBoard::EMPTY, |king| self.attackers(king, !color))
    }

    pub fn in_check(&self) -> bool {
        !self.checkers(self.turn).is_empty()
    }

    /// Whether either king stands in the far three ranks.
    pub(super) fn has_entered_king(&self) -> bool {
        Color::ALL.into_iter().any(|color| self.king(color).is_some_and(|king| prom_zone(color).has(king)))
    }

    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.count_moves() == 0
    }
}
