//! Where the pieces stand, and what they attack.

use cozy_chess::{
    BitBoard, Color, Piece, Rank, Square, get_bishop_moves, get_bishop_rays, get_king_moves, get_knight_moves,
    get_pawn_attacks, get_rook_moves, get_rook_rays,
};

use super::role::Role;

pub const END_RANKS: BitBoard = BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);

/// A form is kept with the piece that it came from, whose moves it mostly shares.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Board {
    colors: [BitBoard; Color::NUM],
    pieces: [BitBoard; Piece::NUM],
    pub forms: BitBoard,
}

impl Board {
    pub fn occupied(&self) -> BitBoard {
        self.colors[0] | self.colors[1]
    }

    pub fn side(&self, color: Color) -> BitBoard {
        self.colors[color as usize]
    }

    /// Both sides' pieces of a kind, with their forms.
    pub fn all(&self, piece: Piece) -> BitBoard {
        self.pieces[piece as usize]
    }

    pub fn of(&self, color: Color, role: Role) -> BitBoard {
        self.side(color) & self.all(role.piece) & if role.is_form { self.forms } else { !self.forms }
    }

    /// The king or stag.
    pub fn royal(&self, color: Color) -> Option<Square> {
        (self.side(color) & self.all(Piece::King)).next_square()
    }

    pub fn role_on(&self, square: Square) -> Option<Role> {
        let piece = Piece::ALL.into_iter().find(|&piece| self.all(piece).has(square))?;
        Some(Role { piece, is_form: self.forms.has(square) })
    }

    pub fn color_on(&self, square: Square) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.side(color).has(square))
    }

    /// Such as "the knight on c3".
    pub fn describe(&self, square: Square) -> String {
        format!("the {} on {square}", self.role_on(square).map_or("piece", Role::name))
    }

    /// Puts a piece on an empty square, or takes that same piece off again.
    pub fn toggle(&mut self, color: Color, role: Role, squares: BitBoard) {
        self.colors[color as usize] ^= squares;
        self.pieces[role.piece as usize] ^= squares;
        if role.is_form {
            self.forms ^= squares;
        }
    }

    pub fn clear(&mut self, squares: BitBoard) {
        self.colors.iter_mut().chain(&mut self.pieces).for_each(|set| *set &= !squares);
        self.forms &= !squares;
    }

    pub fn straight_sliders(&self) -> BitBoard {
        self.all(Piece::Rook) | self.all(Piece::Queen)
    }

    pub fn diagonal_sliders(&self) -> BitBoard {
        self.all(Piece::Bishop) | self.all(Piece::Queen)
    }

    /// The pieces of `by` that attack a square as ordinary pieces do, with sliders stopped by `occupied`.
    #[inline(always)]
    pub fn ordinary_attackers(&self, square: Square, by: Color, occupied: BitBoard) -> BitBoard {
        let side = self.side(by);
        let mut found = self.leapers(square, by);
        // Most squares are in line with no slider, which spares the large tables.
        let straight = self.straight_sliders() & side & get_rook_rays(square);
        if !straight.is_empty() {
            found |= get_rook_moves(square, occupied) & straight;
        }
        let diagonal = self.diagonal_sliders() & side & get_bishop_rays(square);
        if !diagonal.is_empty() {
            found |= get_bishop_moves(square, occupied) & diagonal;
        }
        found
    }

    /// The pawns, knights and king of `by` that attack a square.
    #[inline(always)]
    pub fn leapers(&self, square: Square, by: Color) -> BitBoard {
        let pawns = get_pawn_attacks(square, !by) & self.all(Piece::Pawn);
        let knights = get_knight_moves(square) & self.all(Piece::Knight);
        (pawns | knights | get_king_moves(square) & self.all(Piece::King)) & self.side(by)
    }

    /// The lion of `by` that could strike a square, and its cannons that could jump to it.
    #[inline(always)]
    pub fn power_attackers(&self, square: Square, by: Color) -> BitBoard {
        let lions = forward(square.bitboard(), !by) & self.of(by, Role::LION);
        let cannons = self.of(by, Role::CANNON) & get_rook_rays(square);
        if cannons.is_empty() { lions } else { lions | cannons & self.jumps(square, by) }
    }

    pub fn attackers(&self, square: Square, by: Color) -> BitBoard {
        self.ordinary_attackers(square, by, self.occupied()) | self.power_attackers(square, by)
    }

    /// The pieces that attack the royal of `color`.
    pub fn checkers(&self, color: Color) -> BitBoard {
        self.royal(color).map_or(BitBoard::EMPTY, |royal| self.attackers(royal, !color))
    }

    /// The squares two along a rank or file from `square`, behind a piece of `screen`.
    pub fn jumps(&self, square: Square, screen: Color) -> BitBoard {
        let (from, screens) = (square.bitboard().0, (neighbours(square) & self.side(screen)).0);
        let behind = |by: u32| (from << by & screens) << by | (from >> by & screens) >> by;
        BitBoard(behind(1) | behind(8)) & get_rook_rays(square)
    }

    /// A hash for telling boards apart.
    pub fn digest(&self) -> u64 {
        let sets = self.pieces.iter().chain([&self.colors[0], &self.forms]);
        sets.fold(0x243f_6a88_85a3_08d3, |digest, set| {
            let product = u128::from(digest ^ set.0) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        })
    }
}

/// The squares that an ordinary piece attacks.
#[inline(always)]
pub fn attacks(piece: Piece, color: Color, from: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Pawn => get_pawn_attacks(from, color),
        Piece::Knight => get_knight_moves(from),
        Piece::Bishop => get_bishop_moves(from, occupied),
        Piece::Rook => get_rook_moves(from, occupied),
        Piece::Queen => get_bishop_moves(from, occupied) | get_rook_moves(from, occupied),
        Piece::King => get_king_moves(from),
    }
}

/// The empty squares that a wizard could step to: straight ahead, or any diagonal.
pub fn wizard_steps(from: Square, color: Color) -> BitBoard {
    forward(from.bitboard(), color) | get_king_moves(from) & get_bishop_rays(from)
}

/// The squares one along a rank or file.
pub fn neighbours(square: Square) -> BitBoard {
    get_king_moves(square) & get_rook_rays(square)
}

/// Each square moved one rank toward the enemy of `color`.
pub fn forward(squares: BitBoard, color: Color) -> BitBoard {
    BitBoard(if color == Color::White { squares.0 << 8 } else { squares.0 >> 8 })
}
