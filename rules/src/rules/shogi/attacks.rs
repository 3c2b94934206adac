//! Where each piece reaches. haitaka's tables are constants, which an unoptimised build copies at
//! every look-up, so the steps are gathered into one static.

use haitaka::{BitBoard, Color, Piece, Square, get_bishop_moves, get_rook_moves};

/// A lance's entry is its whole file ahead; a rook's or bishop's is empty.
static STEPS: [[[BitBoard; Square::NUM]; Piece::NUM]; Color::NUM] = {
    let mut table = [[[BitBoard::EMPTY; Square::NUM]; Piece::NUM]; Color::NUM];
    let mut index = 0;
    while index < Color::NUM * Piece::NUM * Square::NUM {
        let color = Color::index_const(index % Color::NUM);
        let piece = Piece::index_const(index / Color::NUM % Piece::NUM);
        let square = Square::index_const(index / Color::NUM / Piece::NUM);
        table[color as usize][piece as usize][square as usize] = match piece {
            Piece::Pawn => haitaka::pawn_attacks(color, square),
            Piece::Lance => haitaka::lance_pseudo_attacks(color, square),
            Piece::Knight => haitaka::knight_attacks(color, square),
            Piece::Silver => haitaka::silver_attacks(color, square),
            Piece::Bishop | Piece::Rook => BitBoard::EMPTY,
            Piece::King | Piece::PBishop | Piece::PRook => haitaka::king_attacks(color, square),
            _ => haitaka::gold_attacks(color, square),
        };
        index += 1;
    }
    table
};

#[inline]
pub fn steps(color: Color, piece: Piece, from: Square) -> BitBoard {
    STEPS[color as usize][piece as usize][from as usize]
}

/// The squares that a piece attacks, the first obstacle on each line included.
#[inline(always)]
pub fn attacks(color: Color, piece: Piece, from: Square, occupied: BitBoard) -> BitBoard {
    let steps = steps(color, piece, from);
    match piece {
        Piece::Lance => lance(color, steps, occupied),
        Piece::Bishop | Piece::PBishop => steps | get_bishop_moves(color, from, occupied),
        Piece::Rook | Piece::PRook => steps | get_rook_moves(color, from, occupied),
        _ => steps,
    }
}

/// A file's squares are adjacent bits, and Black moves toward the low end.
#[inline]
fn lance(color: Color, ahead: BitBoard, occupied: BitBoard) -> BitBoard {
    let obstacles = (ahead & occupied).0;
    BitBoard(match color {
        Color::White => ahead.0 & (obstacles ^ obstacles.wrapping_sub(1)),
        Color::Black => ahead.0 & (u128::MAX << (obstacles | 1).ilog2()),
    })
}

/// The squares strictly between two that share a line; none if they do not.
pub fn between(a: Square, b: Square) -> BitBoard {
    let (files, ranks) = ((a.file() as u8).abs_diff(b.file() as u8), (a.rank() as u8).abs_diff(b.rank() as u8));
    let slider = match (files, ranks) {
        (0, _) | (_, 0) => Piece::Rook,
        _ if files == ranks => Piece::Bishop,
        _ => return BitBoard::EMPTY,
    };
    attacks(Color::Black, slider, a, b.bitboard()) & attacks(Color::Black, slider, b, a.bitboard())
}
