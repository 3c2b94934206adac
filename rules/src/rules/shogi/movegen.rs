//! Lists and counts the legal moves, a piece at a time.

use haitaka::{BitBoard, drop_zone, prom_zone};

use super::attacks::{attacks, between, steps};
use super::position::HAND;
use super::{Piece, Play, Position, Square};

/// Where one piece may go.
#[derive(Clone, Copy)]
enum Targets {
    Drop { piece: Piece, to: BitBoard },
    Board { from: Square, plain: BitBoard, promoting: BitBoard },
}

impl Targets {
    #[inline(always)]
    fn count(self) -> u32 {
        match self {
            Self::Drop { to, .. } => to.len(),
            Self::Board { plain, promoting, .. } if promoting.is_empty() => plain.len(),
            Self::Board { plain, promoting, .. } => plain.len() + promoting.len(),
        }
    }

    #[inline]
    fn for_each(self, mut visit: impl FnMut(Play)) {
        match self {
            Self::Drop { piece, to } => to.into_iter().for_each(|to| visit(Play::Drop { piece, to })),
            Self::Board { from, plain, promoting } => {
                for (squares, promotion) in [(plain, false), (promoting, true)] {
                    squares.into_iter().for_each(|to| visit(Play::BoardMove { from, to, promotion }));
                }
            }
        }
    }
}

/// What the safety of the mover's king demands of the other pieces.
struct Safety {
    /// Everywhere, or in check the squares that capture or block the checker.
    answers: BitBoard,
    pinned: BitBoard,
    /// The squares from the king to each pinning piece.
    pin_lines: BitBoard,
}

impl Position {
    pub fn legal(&self) -> Vec<Play> {
        let mut plays = Vec::with_capacity(128);
        self.generate(|targets| targets.for_each(|play| plays.push(play)));
        plays
    }

    pub(super) fn count_moves(&self) -> u32 {
        let mut count = 0;
        self.generate(|targets| count += targets.count());
        count
    }

    pub(super) fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_moves().into(),
            _ => {
                let mut nodes = 0;
                self.generate(|targets| targets.for_each(|play| nodes += self.after(play).perft(depth - 1)));
                nodes
            }
        }
    }

    #[inline]
    fn generate(&self, mut visit: impl FnMut(Targets)) {
        let safety = self.safety();
        self.board_moves(&safety, &mut visit);
        self.drops(safety.answers - self.occupied(), &mut visit);
    }

    #[inline]
    fn safety(&self) -> Safety {
        let mut safety = Safety { answers: BitBoard::FULL, pinned: BitBoard::EMPTY, pin_lines: BitBoard::EMPTY };
        let Some(king) = self.king(self.turn) else { return safety };
        // A second checker leaves nothing that answers both.
        for checker in self.steppers(king, !self.turn) {
            safety.answers &= checker.bitboard();
        }
        for slider in self.sliders(king, !self.turn, self.of(!self.turn)) {
            let line = between(king, slider) | slider.bitboard();
            let shields = line & self.of(self.turn);
            if shields.is_empty() {
                safety.answers &= line;
            } else if shields.len() == 1 {
                safety.pinned |= shields;
                safety.pin_lines |= line;
            }
        }
        safety
    }

    #[inline]
    fn board_moves(&self, safety: &Safety, visit: &mut impl FnMut(Targets)) {
        let (us, occupied, zone) = (self.turn, self.occupied(), prom_zone(self.turn));
        let open = safety.answers - self.of(us);
        let king = self.king(us);
        let others = king.map_or(self.of(us), |king| self.of(us).rm(king));
        for from in others {
            let Some(piece) = self.board[from as usize] else { continue };
            let mut to = attacks(us, piece, from, occupied) & open;
            if let Some(king) = king.filter(|_| safety.pinned.has(from)) {
                to = along_pin(king, from, to & safety.pin_lines);
            }
            let promoting = match piece.is_promotable() {
                true if zone.has(from) => to,
                true => to & zone,
                false => BitBoard::EMPTY,
            };
            // Only a move into the zone can reach a rank where the piece would be stuck.
            let plain = if promoting.is_empty() { to } else { to & drop_zone(us, piece) };
            visit(Targets::Board { from, plain, promoting });
        }
        if let Some(from) = king {
            // The king does not shield the squares behind it.
            let without_king = occupied.rm(from);
            let safe =
                |&to: &Square| self.steppers(to, !us).is_empty() && self.sliders(to, !us, without_king).is_empty();
            let plain = (steps(us, Piece::King, from) - self.of(us)).into_iter().filter(safe).collect();
            visit(Targets::Board { from, plain, promoting: BitBoard::EMPTY });
        }
    }

    #[inline]
    fn drops(&self, open: BitBoard, visit: &mut impl FnMut(Targets)) {
        for piece in HAND {
            if self.held(self.turn, piece) > 0 {
                let to = open & drop_zone(self.turn, piece);
                visit(Targets::Drop { piece, to: if piece == Piece::Pawn { self.pawn_drops(to) } else { to } });
            }
        }
    }

    fn pawn_drops(&self, open: BitBoard) -> BitBoard {
        let pawns = self.moving_like(self.turn, Piece::Pawn);
        let open = pawns.into_iter().fold(open, |open, pawn| open - pawn.file().bitboard());
        let checking =
            self.king(!self.turn).and_then(|king| (steps(!self.turn, Piece::Pawn, king) & open).next_square());
        match checking {
            // A pawn's check cannot be blocked, so counting the replies tries no further pawn drop.
            Some(to) if self.after(Play::Drop { piece: Piece::Pawn, to }).count_moves() == 0 => open.rm(to),
            _ => open,
        }
    }
}

/// Those of `targets` that stay on the ray from the king through a pinned piece.
#[cold]
fn along_pin(king: Square, pinned: Square, targets: BitBoard) -> BitBoard {
    targets.into_iter().filter(|&to| between(king, to).has(pinned) || between(king, pinned).has(to)).collect()
}
