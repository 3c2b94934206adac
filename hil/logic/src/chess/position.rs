use super::{Piece, Role, Side, Square, squares};

const DARK_SQUARES: u64 = 0xaa55_aa55_aa55_aa55;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    /// What a pawn becomes, if this move takes one to the last rank.
    pub promotion: Role,
}

impl Move {
    pub fn new(from: Square, to: Square) -> Self {
        Self { from, to, promotion: Role::Queen }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Checkmate { winner: Side },
    Stalemate,
    FiftyMoves,
    InsufficientMaterial,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Position {
    sides: [u64; 2],
    roles: [u64; 6],
    pub(super) black_to_move: bool,
    /// The corners whose rooks may still castle.
    pub(super) castling: u64,
    pub(super) en_passant: Option<Square>,
    /// Plies since a capture or a pawn move.
    pub(super) quiet_plies: u16,
    pub(super) move_number: u16,
}

impl Position {
    pub fn initial() -> Self {
        Self::from_fen("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1").unwrap_or_default()
    }

    pub fn turn(&self) -> Side {
        if self.black_to_move { Side::Black } else { Side::White }
    }

    pub fn occupied(&self) -> u64 {
        self.sides[0] | self.sides[1]
    }

    pub fn side(&self, side: Side) -> u64 {
        self.sides[side as usize]
    }

    pub fn role(&self, role: Role) -> u64 {
        self.roles[role as usize]
    }

    /// The king of the side to move, as a set.
    pub fn king(&self) -> u64 {
        self.role(Role::King) & self.side(self.turn())
    }

    pub fn at(&self, square: Square) -> Option<Piece> {
        let role = Role::ALL.into_iter().find(|&role| square.is_in(self.role(role)))?;
        Some(Piece { side: if square.is_in(self.sides[0]) { Side::White } else { Side::Black }, role })
    }

    pub(super) fn put(&mut self, square: Square, piece: Piece) {
        self.take(square);
        self.sides[piece.side as usize] |= square.bit();
        self.roles[piece.role as usize] |= square.bit();
    }

    fn take(&mut self, square: Square) {
        self.sides.iter_mut().chain(&mut self.roles).for_each(|set| *set &= !square.bit());
    }

    /// The rook's part, if `mv` castles.
    pub fn castling_rook(&self, mv: Move) -> Option<Move> {
        let (from, to) = if mv.to.file() > mv.from.file() { (7, 5) } else { (0, 3) };
        let castles = mv.from.is_in(self.role(Role::King)) && mv.from.file().abs_diff(mv.to.file()) == 2;
        castles.then(|| Move::new(Square::new(from, mv.from.rank()), Square::new(to, mv.from.rank())))
    }

    /// The pawn that is taken, if `mv` captures en passant.
    pub fn passed_pawn(&self, mv: Move) -> Option<Square> {
        (mv.from.is_in(self.role(Role::Pawn)) && Some(mv.to) == self.en_passant)
            .then(|| Square::new(mv.to.file(), mv.from.rank()))
    }

    pub fn promotes(&self, mv: Move) -> bool {
        mv.from.is_in(self.role(Role::Pawn)) && mv.to.rank() == (!self.turn()).back_rank()
    }

    /// The position after a move, which is not checked.
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.passed();
        let Some(piece) = self.at(mv.from) else { return next };
        next.take(mv.from);
        next.put(mv.to, if self.promotes(mv) { Piece { role: mv.promotion, ..piece } } else { piece });
        if let Some(rook) = self.castling_rook(mv) {
            next.take(rook.from);
            next.put(rook.to, Piece { role: Role::Rook, ..piece });
        }
        if let Some(victim) = self.passed_pawn(mv) {
            next.take(victim);
        }

        next.castling &= !(mv.from.bit() | mv.to.bit());
        if piece.role == Role::King {
            next.castling &= !(0xff << (8 * piece.side.back_rank()));
        }
        if piece.role == Role::Pawn && mv.from.rank().abs_diff(mv.to.rank()) == 2 {
            next.en_passant = mv.from.shifted((0, piece.side.forward()));
        }
        let is_quiet = piece.role != Role::Pawn && !mv.to.is_in(self.occupied());
        next.quiet_plies = if is_quiet { self.quiet_plies.saturating_add(1) } else { 0 };
        next
    }

    /// The same pieces, with the other side to move.
    pub fn passed(&self) -> Self {
        Self {
            black_to_move: !self.black_to_move,
            en_passant: None,
            move_number: self.move_number.saturating_add(self.black_to_move.into()),
            ..self.clone()
        }
    }

    /// Repetition never ends a game on this board.
    pub fn ending(&self) -> Option<Ending> {
        if squares(self.side(self.turn())).all(|from| self.targets(from) == 0) {
            Some(if self.in_check() { Ending::Checkmate { winner: !self.turn() } } else { Ending::Stalemate })
        } else if !self.has_mating_material() {
            Some(Ending::InsufficientMaterial)
        } else {
            (self.quiet_plies >= 100).then_some(Ending::FiftyMoves)
        }
    }

    fn has_mating_material(&self) -> bool {
        let (army, bishops) = (self.occupied() & !self.role(Role::King), self.role(Role::Bishop));
        let lone_knight = army == self.role(Role::Knight) && army.count_ones() == 1;
        let like_bishops = army == bishops && (bishops & DARK_SQUARES == 0 || bishops & !DARK_SQUARES == 0);
        !(lone_knight || like_bishops)
    }
}
