//! Illegal moves that a faulty implementation might allow.

use haitaka::{BitBoard, drop_zone};

use super::attacks::{attacks, between, steps};
use super::position::HAND;
use super::{Piece, Play, Position, Square};

impl Position {
    pub(super) fn near_misses(&self) -> Vec<Play> {
        let mut plays: Vec<Play> = HAND.into_iter().flat_map(|piece| self.doubtful_drops(piece)).collect();
        for (from, _, piece) in self.pieces().filter(|&(_, color, _)| color == self.turn) {
            self.doubtful_moves(from, piece, &mut plays);
        }
        let mut passed = self.clone();
        passed.turn = !self.turn;
        let quiet = |play: &Play| play.is_board_move() && self.on(play.to()).is_none();
        plays.extend(passed.legal().into_iter().filter(quiet).take(2));

        let legal = self.legal();
        plays.retain(|play| !legal.contains(play));
        plays
    }

    fn doubtful_drops(&self, piece: Piece) -> impl Iterator<Item = Play> {
        let live = drop_zone(self.turn, piece);
        let pawns = if piece == Piece::Pawn { self.moving_like(self.turn, piece) } else { BitBoard::EMPTY };
        let nifu = pawns.into_iter().fold(BitBoard::EMPTY, |files, pawn| files | pawn.file().bitboard());
        let (empty, sound) = (!self.occupied(), live - nifu);
        let kings = self.king(self.turn).into_iter().chain(self.king(!self.turn));

        let mut squares = ends(empty & sound);
        if self.held(self.turn, piece) > 0 {
            let by_a_king =
                kings.clone().fold(BitBoard::EMPTY, |ring, king| ring | steps(self.turn, Piece::King, king));
            let occupied = (self.occupied() - kings.collect()) & sound;
            squares |=
                (empty & sound & by_a_king) | ends(occupied & self.of(self.turn)) | ends(occupied - self.of(self.turn));
            squares |= ends(empty - live - nifu);
            squares =
                pawns.into_iter().fold(squares, |squares, pawn| squares | ends(pawn.file().bitboard() & empty & live));
            // Blocking one line of a double check.
            for (king, checker) in self.king(self.turn).into_iter().cycle().zip(self.checkers(self.turn)) {
                squares |= between(king, checker);
            }
        }
        squares.into_iter().map(move |to| Play::Drop { piece, to })
    }

    fn doubtful_moves(&self, from: Square, piece: Piece, plays: &mut Vec<Play>) {
        let (us, occupied) = (self.turn, self.occupied());
        let reach = attacks(us, piece, from, occupied);
        for to in reach - self.of(us) {
            plays.extend([false, true].map(|promotion| Play::BoardMove { from, to, promotion }));
        }
        let borrowed_steps = match piece {
            Piece::Pawn => steps(us, piece, from).into_iter().map(|ahead| steps(us, piece, ahead)).next(),
            Piece::Knight => Some(steps(!us, piece, from) | sideways_jumps(from)),
            Piece::PKnight | Piece::PLance => Some(attacks(us, piece.unpromote(), from, occupied)),
            _ => None,
        };
        let past_one_piece = attacks(us, piece, from, occupied - reach);
        let strays = steps(us, Piece::King, from) | borrowed_steps.unwrap_or(BitBoard::EMPTY) | past_one_piece;
        let squares = (strays - reach - self.of(us)) | ends(reach & self.of(us));
        let no_king = |&to: &Square| self.board[to as usize] != Some(Piece::King);
        let stray = |to| Play::BoardMove { from, to, promotion: piece.must_promote(us, to) };
        plays.extend(squares.into_iter().filter(no_king).map(stray));
    }
}

/// The first and the last of some squares.
fn ends(squares: BitBoard) -> BitBoard {
    squares.next_square().into_iter().chain(squares.into_iter().last()).collect()
}

/// The moves of a chess knight that go two files across.
fn sideways_jumps(from: Square) -> BitBoard {
    [(-2, -1), (-2, 1), (2, -1), (2, 1)]
        .into_iter()
        .filter_map(|(files, ranks)| from.try_offset(files, ranks))
        .collect()
}
