//! A position, and what a move does to it.

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square, get_between_rays};

use super::board::{Board, forward};
use super::role::Role;
use super::step::Step;
use crate::rules::{Charge, Game};

/// The power squares of wizard chess, in the order of [`Charge`].
pub const FIELDS: [Square; 4] = [Square::C4, Square::F4, Square::C5, Square::F5];
/// The charge at which a piece may upgrade.
pub const READY: u8 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub game: Game,
    pub board: Board,
    pub turn: Color,
    /// The corners whose rooks may still castle.
    pub castling: BitBoard,
    /// The squares skipped by double steps. Only Dice Chess has more than one.
    pub en_passant: BitBoard,
    pub halfmove: u32,
    pub fullmove: u32,
    pub charge: Charge,
}

/// What a step sets out to do, judged by its shape alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Plain,
    DoubleStep,
    EnPassant,
    Castle,
    Upgrade,
    Strike,
    Swap,
    Jump,
    Sidestep,
}

/// The squares of one side's castling on one wing.
#[derive(Debug, Clone, Copy)]
pub struct Castling {
    pub king: Step,
    pub rook: Step,
}

impl Castling {
    #[inline(always)]
    pub fn toward(corner: Square) -> Self {
        let at = |file| Square::new(file, corner.rank());
        let (king_to, rook_to) = if corner.file() > File::E { (File::G, File::F) } else { (File::C, File::D) };
        Self { king: Step::new(at(File::E), at(king_to)), rook: Step::new(corner, at(rook_to)) }
    }

    pub fn of(king: Step) -> Self {
        Self::toward(Square::new(if king.to.file() > File::E { File::H } else { File::A }, king.from.rank()))
    }

    /// The squares that must be empty.
    pub fn path(self) -> BitBoard {
        get_between_rays(self.king.from, self.rook.from)
    }
}

pub fn home_rank(color: Color) -> BitBoard {
    Rank::First.relative_to(color).bitboard()
}

/// Where a captured phoenix of `color` is reborn.
pub fn nest(color: Color) -> Square {
    Square::D2.relative_to(color)
}

impl Position {
    pub fn is_wizard(&self) -> bool {
        self.game == Game::Wizard
    }

    pub fn ours(&self) -> BitBoard {
        self.board.side(self.turn)
    }

    pub fn theirs(&self) -> BitBoard {
        self.board.side(!self.turn)
    }

    pub fn checkers(&self) -> BitBoard {
        self.board.checkers(self.turn)
    }

    pub fn charge_on(&self, square: Square) -> Option<u8> {
        FIELDS.iter().position(|&field| field == square).map(|index| self.charge[index])
    }

    /// The role that a step moves; a pawn if there is none.
    pub fn mover(&self, step: Step) -> Role {
        self.board.role_on(step.from).unwrap_or(Role::PAWN)
    }

    pub fn kind(&self, step: Step) -> Kind {
        let home = step.from == Square::E1.relative_to(self.turn);
        match (self.mover(step), step.files_apart(), step.advance(self.turn)) {
            (_, 0, 0) if self.is_wizard() => Kind::Upgrade,
            (Role::PAWN, 0, 2) => Kind::DoubleStep,
            (Role::PAWN, 1, 1) if self.passed_pawn(step).is_some() => Kind::EnPassant,
            (Role::PAWN, 1, 0) if self.is_wizard() => Kind::Sidestep,
            (Role::KING | Role::STAG, 2, 0) if home => Kind::Castle,
            (Role::LION, 0, 1) => Kind::Strike,
            (Role::JESTER, 1, 0) | (Role::JESTER, 0, 1 | -1) => Kind::Swap,
            (Role::CANNON, ..) if self.board.jumps(step.from, self.turn).has(step.to) => Kind::Jump,
            _ => Kind::Plain,
        }
    }

    /// The enemy pawn or wizard that a diagonal step to an empty square goes behind.
    fn passed_pawn(&self, step: Step) -> Option<Square> {
        let beside = Square::new(step.to.file(), step.from.rank());
        let is_pawn = (self.theirs() & self.board.all(Piece::Pawn)).has(beside);
        (is_pawn && !self.board.occupied().has(step.to)).then_some(beside)
    }

    pub fn captures(&self, step: Step) -> bool {
        self.theirs().has(step.to) || self.kind(step) == Kind::EnPassant
    }

    pub fn takes_phoenix(&self, step: Step) -> bool {
        self.board.of(!self.turn, Role::PHOENIX).has(step.to)
    }

    /// Whether a step takes a phoenix that comes back as a pawn.
    pub fn rebirth(&self, step: Step) -> bool {
        let nest = nest(!self.turn);
        let stays = self.kind(step) == Kind::Strike;
        let emptied = if stays { step.to } else { step.from };
        self.takes_phoenix(step) && (emptied == nest || !self.board.occupied().has(nest))
    }

    /// The position after a step that the piece can make, whether or not it is safe.
    pub fn after(&self, step: Step) -> Self {
        let piece = self.mover(step).piece;
        if self.is_wizard() { self.advanced::<true>(piece, step) } else { self.advanced::<false>(piece, step) }
    }

    #[inline(always)]
    pub fn advanced<const WIZARD: bool>(&self, piece: Piece, step: Step) -> Self {
        let mut next = *self;
        next.en_passant = BitBoard::EMPTY;
        let touched =
            if WIZARD { next.resolve_powers(self, piece, step) } else { next.shift(self, Role::ordinary(piece), step) };
        next.castling &= !touched;
        if WIZARD {
            next.recharge(touched);
        }
        next.end_turn();
        next
    }

    pub fn end_turn(&mut self) {
        self.fullmove = self.fullmove.saturating_add(u32::from(self.turn == Color::Black));
        self.turn = !self.turn;
    }

    /// Carries a piece to its target, as in classic chess. Returns the squares left or taken.
    #[inline(always)]
    pub fn shift(&mut self, before: &Self, role: Role, step: Step) -> BitBoard {
        let (us, from, to) = (self.turn, step.from.bitboard(), step.to.bitboard());
        let mut touched = from | to;
        self.halfmove = self.halfmove.saturating_add(1);
        let captures = before.theirs().has(step.to);
        if captures {
            self.board.clear(to);
            self.halfmove = 0;
        }
        self.board.toggle(us, role, from);
        self.board.toggle(us, step.promotion.unwrap_or(role), to);
        if role == Role::PAWN {
            self.halfmove = 0;
            match (step.from as u8).abs_diff(step.to as u8) {
                16 => self.en_passant |= forward(from, us),
                7 | 9 if !captures => {
                    touched |= forward(to, !us);
                    self.board.clear(forward(to, !us));
                }
                _ => {}
            }
        } else if role.piece == Piece::King {
            self.castling &= !home_rank(us);
            if step.files_apart() == 2 {
                let rook = Castling::of(step).rook;
                self.board.toggle(us, Role::ROOK, rook.from.bitboard() | rook.to.bitboard());
            }
        }
        touched
    }

    /// Like [`Self::shift`], with upgrades, strikes, swaps and rebirth.
    #[inline(always)]
    fn resolve_powers(&mut self, before: &Self, piece: Piece, step: Step) -> BitBoard {
        let (us, from, to) = (self.turn, step.from.bitboard(), step.to.bitboard());
        let role = Role { piece, is_form: self.board.forms.has(step.from) };
        let mut touched = from | to;
        if step.from == step.to {
            self.board.forms |= from;
            self.halfmove = 0;
        } else if role == Role::LION && forward(from, us) == to {
            self.board.clear(to);
            self.halfmove = 0;
        } else if role == Role::JESTER && before.ours().has(step.to) {
            let friend = self.board.role_on(step.to).unwrap_or(role);
            self.board.toggle(us, role, touched);
            self.board.toggle(us, friend, touched);
            self.halfmove = if friend == Role::PAWN { 0 } else { self.halfmove.saturating_add(1) };
        } else {
            touched = self.shift(before, role, step);
        }
        if before.takes_phoenix(step) && !self.board.occupied().has(nest(!us)) {
            self.board.toggle(!us, Role::PAWN, nest(!us).bitboard());
        }
        touched
    }

    /// Clears the touched fields, then advances those under the mover's ordinary pieces.
    #[inline(always)]
    fn recharge(&mut self, touched: BitBoard) {
        let charging = self.ours() - self.board.forms;
        for (charge, field) in self.charge.iter_mut().zip(FIELDS) {
            let kept = if touched.has(field) { 0 } else { *charge };
            *charge = READY.min(kept + u8::from(charging.has(field)));
        }
    }
}
