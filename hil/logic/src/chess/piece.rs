use core::ops::Not;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    White,
    Black,
}

impl Side {
    pub fn pick<T>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }

    pub fn name(self) -> &'static str {
        self.pick("White", "Black")
    }

    pub fn back_rank(self) -> u8 {
        self.pick(0, 7)
    }

    pub fn forward(self) -> i8 {
        self.pick(1, -1)
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    pub const ALL: [Self; 6] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    pub fn letter(self) -> char {
        char::from(b"PNBRQK"[self as usize])
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Piece {
    pub side: Side,
    pub role: Role,
}
