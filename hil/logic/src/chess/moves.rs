//! Where a piece may go.

use super::{Move, Position, Role, Side, Square, squares};

type Steps = [(i8, i8)];

const STRAIGHT: &Steps = &[(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: &Steps = &[(1, 1), (1, -1), (-1, 1), (-1, -1)];
const KNIGHT: &Steps = &[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// Repeats each step up to the first blocker, which is included.
fn rays(from: Square, steps: &Steps, blockers: u64) -> u64 {
    let mut reached = 0;
    for &step in steps {
        let mut at = from;
        while let Some(next) = at.shifted(step) {
            reached |= next.bit();
            if next.is_in(blockers) {
                break;
            }
            at = next;
        }
    }
    reached
}

fn leaps(from: Square, steps: &Steps) -> u64 {
    rays(from, steps, u64::MAX)
}

impl Position {
    /// The legal destinations of the piece on `from`; none unless it is that piece's turn.
    pub fn targets(&self, from: Square) -> u64 {
        let side = self.turn();
        let Some(piece) = self.at(from).filter(|piece| piece.side == side) else { return 0 };
        let attacks = self.attacks(from, piece.role, side);
        let reach = match piece.role {
            Role::Pawn => attacks & (self.side(!side) | self.en_passant.map_or(0, Square::bit)) | self.pushes(from),
            Role::King => attacks | self.castlings(from),
            _ => attacks,
        };
        // The enemy king can be in reach when the bot has lost its turn while in check.
        squares(reach & !self.side(side) & !self.role(Role::King))
            .filter(|&to| !self.after(Move::new(from, to)).exposes_king(side))
            .fold(0, |set, to| set | to.bit())
    }

    pub fn in_check(&self) -> bool {
        self.exposes_king(self.turn())
    }

    fn exposes_king(&self, side: Side) -> bool {
        squares(self.role(Role::King) & self.side(side)).any(|king| self.is_attacked(king, !side))
    }

    /// A piece attacks a square exactly when its like, standing there, would attack it back.
    fn is_attacked(&self, square: Square, by: Side) -> bool {
        Role::ALL.into_iter().any(|role| self.attacks(square, role, !by) & self.role(role) & self.side(by) != 0)
    }

    fn attacks(&self, from: Square, role: Role, side: Side) -> u64 {
        let slides = |steps| rays(from, steps, self.occupied());
        match role {
            Role::Pawn => leaps(from, &[(-1, side.forward()), (1, side.forward())]),
            Role::Knight => leaps(from, KNIGHT),
            Role::Bishop => slides(DIAGONAL),
            Role::Rook => slides(STRAIGHT),
            Role::Queen => slides(DIAGONAL) | slides(STRAIGHT),
            Role::King => leaps(from, DIAGONAL) | leaps(from, STRAIGHT),
        }
    }

    fn pushes(&self, from: Square) -> u64 {
        let side = self.turn();
        let step = |at: Square| at.shifted((0, side.forward())).filter(|to| !to.is_in(self.occupied()));
        let single = step(from);
        let double = single.filter(|_| from.rank() == side.pick(1, 6)).and_then(step);
        single.map_or(0, Square::bit) | double.map_or(0, Square::bit)
    }

    fn castlings(&self, king: Square) -> u64 {
        let side = self.turn();
        let on_file = |file| Square::new(file, side.back_rank());
        let rooks_in_sight = self.castling & rays(king, &[(1, 0), (-1, 0)], self.occupied());
        let is_safe = |square| !self.is_attacked(square, !side);
        [(7, 5, 6), (0, 3, 2)]
            .into_iter()
            .filter(|&(rook, crossed, _)| {
                on_file(rook).is_in(rooks_in_sight) && is_safe(king) && is_safe(on_file(crossed))
            })
            .fold(0, |set, (_, _, landing)| set | on_file(landing).bit())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn perft(position: &Position, depth: u8) -> u64 {
        if depth == 0 {
            return 1;
        }
        let moves = squares(position.occupied())
            .flat_map(|from| squares(position.targets(from)).map(move |to| Move::new(from, to)));
        let choices = |mv: Move| {
            let roles = if position.promotes(mv) { &Role::ALL[1..5] } else { &[Role::Queen] };
            roles.iter().map(move |&promotion| Move { promotion, ..mv })
        };
        moves.flat_map(choices).map(|mv| perft(&position.after(mv), depth - 1)).sum()
    }

    #[test]
    fn counts_the_published_move_trees() {
        for (fen, depth, nodes) in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 4, 197_281),
            ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 3, 97_862),
            ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4, 43_238),
            ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422_333),
            ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379),
            ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 3, 89_890),
        ] {
            let position = Position::from_fen(fen).unwrap();
            assert_eq!(position.to_string(), fen);
            assert_eq!(perft(&position, depth), nodes, "{fen}");
        }
    }
}
