//! Following a hand until it has put a piece down on a legal square.
//!
//! It goes by which squares are empty now, not by the order of events, so a victim may be lifted
//! before or after its attacker, and a piece knocked over does no harm once it stands again.

use crate::Millis;
use crate::animation::{Animation, beacon, breathing};
use crate::chess::{Move, Position, Square, squares};
use crate::io::{Io, say};
use crate::light::{DIM_WHITE, PINK, Picture, RED, SOFT_WHITE, WHITE};

#[derive(Debug)]
pub struct Turn {
    /// The bot's move, which is then the only one accepted.
    pub ordered: Option<Move>,
    held: Option<Held>,
    /// Where pieces have been put down since the last lift of one that may move.
    landed: u64,
}

/// A piece in the air, and where it may go.
#[derive(Debug, Clone, Copy)]
struct Held {
    from: Square,
    targets: u64,
}

impl Turn {
    pub fn new(position: &Position, ordered: Option<Move>, io: &Io) -> Self {
        let mut turn = Self { ordered, held: None, landed: 0 };
        turn.hold(turn.movers(position) & !io.sensors.resting, position);
        turn
    }

    /// The move, once one has been made.
    pub fn follow(&mut self, position: &Position, io: &mut Io) -> Option<Move> {
        let sensors = io.sensors;
        if sensors.lifted | sensors.placed == 0 {
            return None;
        }
        let movers = self.movers(position);
        let in_air = movers & !sensors.resting;
        if sensors.lifted & movers != 0 {
            self.landed = 0;
            self.hold(sensors.lifted & movers, position);
            self.greet_lift(io);
        } else if self.held.is_some_and(|held| !held.from.is_in(in_air)) {
            self.hold(in_air, position);
        }
        self.landed = (self.landed | sensors.placed) & sensors.resting;

        let Some(held) = self.held else {
            refuse_wrong_side(position, io);
            return None;
        };
        if let Some(castling) = self.two_handed_castling(position, in_air) {
            return castling.to.is_in(self.landed).then_some(castling);
        }
        if let Some(to) = squares(self.landed & held.targets).next() {
            return Some(Move::new(held.from, to));
        }
        if let Some(stray) = squares(sensors.placed & !position.occupied()).next() {
            say!(io, "Illegal move: put the piece back on {}", held.from);
            io.playlist.clear();
            io.playlist.push(Animation::Blink { squares: stray.bit(), colour: RED, times: 2 });
        }
        None
    }

    /// The pieces that may be picked up.
    fn movers(&self, position: &Position) -> u64 {
        self.ordered.map_or(position.side(position.turn()), |mv| mv.from.bit())
    }

    fn hold(&mut self, candidates: u64, position: &Position) {
        let targets = |from| self.ordered.map_or_else(|| position.targets(from), |mv| mv.to.bit());
        self.held = squares(candidates).next().map(|from| Held { from, targets: targets(from) });
    }

    fn greet_lift(&self, io: &mut Io) {
        // Hints matter more than the end of the last move's animation.
        io.playlist.clear();
        if let Some(Held { from, targets: 0 }) = self.held {
            io.playlist.push(Animation::Blink { squares: from.bit(), colour: WHITE, times: 2 });
        }
    }

    /// With the king and a rook both in the air, neither is moving alone.
    fn two_handed_castling(&self, position: &Position, in_air: u64) -> Option<Move> {
        let king = squares(position.king() & in_air).next()?;
        let mut moves = squares(position.targets(king)).map(|to| Move::new(king, to));
        moves.find(|&mv| position.castling_rook(mv).is_some_and(|rook| rook.from.is_in(in_air)))
    }

    pub fn picture(&self, position: &Position, now: Millis) -> Picture {
        match (self.ordered, self.held) {
            (Some(mv), _) => Picture::of(mv.to.bit() | if beacon(now) { mv.from.bit() } else { 0 }, WHITE),
            (None, None) => breathing(position.turn(), position.turn().pick(WHITE, RED), now),
            (None, Some(Held { targets: 0, .. })) => Picture::default(),
            (None, Some(Held { from, targets })) => {
                let en_passant = squares(targets).find(|&to| position.passed_pawn(Move::new(from, to)).is_some());
                Picture::of(from.bit(), DIM_WHITE)
                    .and(targets, SOFT_WHITE)
                    .and(targets & position.occupied(), RED)
                    .and(en_passant.map_or(0, Square::bit), PINK)
            }
        }
    }
}

/// Blinks under an enemy piece that was lifted, unless that may be the start of a capture.
fn refuse_wrong_side(position: &Position, io: &mut Io) {
    let Some(lifted) = squares(io.sensors.lifted & position.side(!position.turn())).next() else { return };
    let takes_it = |mv: Move| mv.to == lifted || position.passed_pawn(mv) == Some(lifted);
    let is_victim = squares(position.side(position.turn()))
        .any(|from| squares(position.targets(from)).any(|to| takes_it(Move::new(from, to))));
    if !is_victim && io.playlist.is_empty() {
        io.playlist.push(Animation::Blink { squares: lifted.bit(), colour: RED, times: 1 });
    }
}
