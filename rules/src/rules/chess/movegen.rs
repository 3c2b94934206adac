//! Every legal move, a set of targets at a time. `WIZARD` is a constant so that classic chess
//! compiles without the powers.

use std::ops::ControlFlow;

use cozy_chess::{
    BitBoard, Color, File, Piece, Rank, Square, get_between_rays, get_bishop_rays, get_king_moves, get_line_rays,
    get_pawn_attacks, get_pawn_quiets, get_rook_rays,
};

use super::batch::{Batch, Origin, Sink};
use super::board::{END_RANKS, attacks, forward, neighbours, wizard_steps};
use super::position::{Castling, FIELDS, Position, READY, home_rank, nest};
use super::role::Role;
use super::step::Step;

impl Position {
    pub fn legal_steps(&self) -> Vec<Step> {
        let mut steps = Vec::with_capacity(48);
        let _ = generate::<true>(self, &mut |batch: Batch| {
            batch.for_each(|step| steps.push(step));
            ControlFlow::Continue(())
        });
        steps
    }

    pub fn can_move(&self) -> bool {
        generate::<true>(self, &mut |_| ControlFlow::Break(())).is_break()
    }
}

#[inline(always)]
pub fn generate<const WIZARD: bool>(position: &Position, sink: &mut impl Sink) -> ControlFlow<()> {
    let Some(royal) = position.board.royal(position.turn) else { return ControlFlow::Continue(()) };
    let mut moves = Generator::<_, WIZARD>::new(position, royal, sink);
    moves.pawns()?;
    moves.pieces(Piece::Knight)?;
    moves.pieces(Piece::Bishop)?;
    moves.pieces(Piece::Rook)?;
    moves.pieces(Piece::Queen)?;
    moves.royal()?;
    moves.en_passant()?;
    if WIZARD {
        moves.upgrades()?;
        if !position.board.forms.is_empty() {
            moves.quiet_powers()?;
            moves.power_captures()?;
        }
    }
    ControlFlow::Continue(())
}

struct Generator<'a, S, const WIZARD: bool> {
    position: &'a Position,
    sink: &'a mut S,
    us: Color,
    royal: Square,
    occupied: BitBoard,
    in_check: bool,
    pinned: BitBoard,
    /// Enemy phoenixes, whose rebirth no mask foresees.
    phoenixes: BitBoard,
    /// Whether their nest is in line with the royal, so that a pawn there could attack, block or screen.
    nest_matters: bool,
    /// The squares that answer every check, less friends, and less phoenixes while the nest matters.
    allowed: BitBoard,
}

impl<'a, S: Sink, const WIZARD: bool> Generator<'a, S, WIZARD> {
    #[inline(always)]
    fn new(position: &'a Position, royal: Square, sink: &'a mut S) -> Self {
        let (board, us) = (&position.board, position.turn);
        let occupied = board.occupied();
        let phoenixes = if WIZARD { board.of(!us, Role::PHOENIX) } else { BitBoard::EMPTY };
        let nest_matters = WIZARD && (get_rook_rays(royal) | get_bishop_rays(royal)).has(nest(!us));
        let open = !if nest_matters { position.ours() | phoenixes } else { position.ours() };
        let mut checkers = board.leapers(royal, !us);
        if WIZARD {
            checkers |= board.power_attackers(royal, !us);
        }
        let mut pinned = BitBoard::EMPTY;
        let aligned =
            board.straight_sliders() & get_rook_rays(royal) | board.diagonal_sliders() & get_bishop_rays(royal);
        for slider in aligned & position.theirs() {
            let blockers = get_between_rays(royal, slider) & occupied;
            if blockers.is_empty() {
                checkers |= slider.bitboard();
            } else if blockers.0 & (blockers.0 - 1) == 0 {
                pinned |= blockers;
            }
        }
        // Between a royal and a jumping cannon lies the screen, and taking that answers the check too.
        let answers = |checker: Square| get_between_rays(royal, checker) | checker.bitboard();
        let allowed = checkers.into_iter().fold(open, |allowed, checker| allowed & answers(checker));
        Self {
            position,
            sink,
            us,
            royal,
            occupied,
            in_check: !checkers.is_empty(),
            pinned,
            phoenixes,
            nest_matters,
            allowed,
        }
    }

    #[inline(always)]
    fn emit(&mut self, piece: Piece, from: Square, targets: BitBoard) -> ControlFlow<()> {
        self.sink.take(Batch { piece, origin: Origin::Square(from), targets, promotes: false })
    }

    #[inline(always)]
    fn emit_pawns(&mut self, origin: Origin, targets: BitBoard) -> ControlFlow<()> {
        let batch = Batch { piece: Piece::Pawn, origin, targets: targets - END_RANKS, promotes: false };
        if !targets.is_disjoint(END_RANKS) {
            self.sink.take(Batch { targets: targets & END_RANKS, promotes: true, ..batch })?;
        }
        self.sink.take(batch)
    }

    /// Where a piece may go without leaving its royal in check.
    #[inline(always)]
    fn safe(&self, from: Square) -> BitBoard {
        if self.pinned.has(from) { self.allowed & get_line_rays(self.royal, from) } else { self.allowed }
    }

    #[inline(always)]
    fn is_attacked(&self, square: Square) -> bool {
        let board = &self.position.board;
        // The royal must not shield the squares behind it.
        !board.ordinary_attackers(square, !self.us, self.occupied ^ self.royal.bitboard()).is_empty()
            || WIZARD && !board.power_attackers(square, !self.us).is_empty()
    }

    #[inline(always)]
    fn ordinary_pawns(&self) -> BitBoard {
        let pawns = self.position.board.all(Piece::Pawn) & self.position.ours();
        if WIZARD { pawns - self.position.board.forms } else { pawns }
    }

    #[inline(always)]
    fn pawns(&mut self) -> ControlFlow<()> {
        let (us, pawns, theirs) = (self.us, self.ordinary_pawns(), self.position.theirs());
        let ahead = forward(pawns - self.pinned, us);
        let rank = if us == Color::White { 8 } else { -8 };
        let single = ahead - self.occupied;
        let double = forward(single & Rank::Third.relative_to(us).bitboard(), us) - self.occupied;
        let west = BitBoard((ahead - File::A.bitboard()).0 >> 1) & theirs;
        let east = BitBoard((ahead - File::H.bitboard()).0 << 1) & theirs;
        self.emit_pawns(Origin::Behind(rank), single & self.allowed)?;
        self.emit_pawns(Origin::Behind(2 * rank), double & self.allowed)?;
        self.emit_pawns(Origin::Behind(rank - 1), west & self.allowed)?;
        self.emit_pawns(Origin::Behind(rank + 1), east & self.allowed)?;
        for from in pawns & self.pinned {
            let targets = get_pawn_quiets(from, us, self.occupied) | get_pawn_attacks(from, us) & theirs;
            self.emit_pawns(Origin::Square(from), targets & self.safe(from))?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn pieces(&mut self, piece: Piece) -> ControlFlow<()> {
        for from in self.position.board.all(piece) & self.position.ours() {
            self.emit(piece, from, attacks(piece, self.us, from, self.occupied) & self.safe(from))?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn royal(&mut self) -> ControlFlow<()> {
        let mut targets = BitBoard::EMPTY;
        for to in get_king_moves(self.royal) - self.position.ours() - self.phoenixes {
            if !self.is_attacked(to) {
                targets |= to.bitboard();
            }
        }
        if !self.in_check {
            for castling in (self.position.castling & home_rank(self.us)).into_iter().map(Castling::toward) {
                let crossing_is_safe = targets.has(castling.rook.to);
                if crossing_is_safe && castling.path().is_disjoint(self.occupied) && !self.is_attacked(castling.king.to)
                {
                    targets |= castling.king.to.bitboard();
                }
            }
        }
        self.emit(Piece::King, self.royal, targets)
    }

    #[inline(always)]
    fn en_passant(&mut self) -> ControlFlow<()> {
        let Some(to) = self.position.en_passant.next_square() else { return ControlFlow::Continue(()) };
        for from in get_pawn_attacks(to, !self.us) & self.ordinary_pawns() {
            self.try_capture(Step::new(from, to))?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn upgrades(&mut self) -> ControlFlow<()> {
        if self.in_check || !self.position.charge.contains(&READY) {
            return ControlFlow::Continue(());
        }
        for (field, charge) in FIELDS.into_iter().zip(self.position.charge) {
            if charge == READY && self.position.ours().has(field) {
                self.emit(self.position.mover(Step::new(field, field)).piece, field, field.bitboard())?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Wizards' moves, sidesteps and swaps.
    #[inline(always)]
    fn quiet_powers(&mut self) -> ControlFlow<()> {
        let (board, us, pawns) = (&self.position.board, self.us, self.ordinary_pawns());
        for from in board.of(us, Role::WIZARD) {
            let targets =
                (wizard_steps(from, us) - self.occupied) | get_pawn_attacks(from, us) & self.position.theirs();
            self.emit(Piece::Pawn, from, targets & self.safe(from))?;
        }
        if board.forms.has(self.royal) {
            for from in pawns & get_king_moves(self.royal) {
                let targets = (neighbours(from) & from.rank().bitboard()) - self.occupied;
                self.emit(Piece::Pawn, from, targets & self.safe(from))?;
            }
        }
        // A swap leaves the same squares occupied, so it neither ends a check nor opens a line.
        if !self.in_check {
            for from in board.of(us, Role::JESTER) {
                let barred = self.royal.bitboard() | if END_RANKS.has(from) { pawns } else { BitBoard::EMPTY };
                self.emit(Piece::Bishop, from, (neighbours(from) & self.position.ours()) - barred)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Strikes, jumps, and the captures of a phoenix that the masks left out.
    #[inline(always)]
    fn power_captures(&mut self) -> ControlFlow<()> {
        let (board, us) = (&self.position.board, self.us);
        let victims = self.position.theirs() - if self.nest_matters { self.phoenixes } else { BitBoard::EMPTY };
        for from in board.of(us, Role::LION) & forward(victims, !us) {
            for to in forward(from.bitboard(), us) {
                self.try_capture(Step::new(from, to))?;
            }
        }
        // Along its pin a cannon's only screen is the royal, and jumping that leaves it exposed.
        for from in board.of(us, Role::CANNON) - self.pinned {
            self.emit(Piece::Rook, from, board.jumps(from, us) & victims & self.allowed)?;
        }
        for to in self.phoenixes {
            let takers =
                if self.nest_matters { board.attackers(to, us) } else { get_king_moves(to) & self.royal.bitboard() };
            for from in takers {
                self.try_capture(Step::new(from, to))?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Plays out a capture that changes more squares than its own two, to see whether it is safe.
    #[inline(always)]
    fn try_capture(&mut self, step: Step) -> ControlFlow<()> {
        match self.position.mover(step) {
            _ if !self.position.is_safe(step) => ControlFlow::Continue(()),
            Role::PAWN => self.emit_pawns(Origin::Square(step.from), step.to.bitboard()),
            role => self.emit(role.piece, step.from, step.to.bitboard()),
        }
    }
}
