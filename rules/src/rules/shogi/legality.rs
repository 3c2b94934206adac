//! Judges one move, rule by rule, and names the clause that forbids it. It shares only the attack
//! tables with the move generator, so each checks the other.

use haitaka::{BitBoard, prom_zone};

use super::attacks::{attacks, between};
use super::game::side;
use super::{Piece, Play, Position, Square, piece_name};
use crate::rules::Refusal;
use crate::spec::{ClauseId, shogi};

fn refuse(clause: ClauseId, reason: String) -> Result<(), Refusal> {
    Err(Refusal::new(clause, reason))
}

/// The clause that says how a piece moves.
pub fn movement_clause(piece: Piece) -> ClauseId {
    match piece {
        Piece::Pawn => shogi::MOVE_PAWN,
        Piece::Lance => shogi::MOVE_LANCE,
        Piece::Knight => shogi::MOVE_KNIGHT,
        Piece::Silver => shogi::MOVE_SILVER,
        Piece::Gold => shogi::MOVE_GOLD,
        Piece::Bishop => shogi::MOVE_BISHOP,
        Piece::Rook => shogi::MOVE_ROOK,
        Piece::King => shogi::MOVE_KING,
        Piece::PBishop => shogi::PROMOTED_HORSE,
        Piece::PRook => shogi::PROMOTED_DRAGON,
        Piece::Tokin | Piece::PLance | Piece::PKnight | Piece::PSilver => shogi::PROMOTED_GOLD,
    }
}

impl Position {
    pub fn judge(&self, play: Play) -> Result<(), Refusal> {
        match play {
            Play::Drop { piece, to } => self.judge_drop(piece, to)?,
            Play::BoardMove { from, to, promotion } => {
                let piece = self.judge_path(from, to)?;
                self.judge_promotion(piece, from, to, promotion)?;
            }
        }
        let next = self.after(play);
        self.judge_safety(play, &next)?;
        match play {
            Play::Drop { piece: Piece::Pawn, to } if next.is_checkmate() => {
                refuse(shogi::DROP_PAWN_MATE, format!("a pawn dropped on {to} would give checkmate"))
            }
            _ => Ok(()),
        }
    }

    fn judge_drop(&self, piece: Piece, to: Square) -> Result<(), Refusal> {
        let (mover, name) = (side(self.turn), piece_name(piece));
        if self.held(self.turn, piece) == 0 {
            return refuse(shogi::DROP_FROM_HAND, format!("{mover} has no {name} in hand"));
        }
        if self.on(to).is_some() {
            return refuse(shogi::DROP_EMPTY_SQUARE, format!("{to} is not empty"));
        }
        if piece.must_promote(self.turn, to) {
            return refuse(shogi::DROP_DEAD_RANK, format!("a {name} dropped on {to} could never move"));
        }
        match (self.moving_like(self.turn, Piece::Pawn) & to.file().bitboard()).next_square() {
            Some(pawn) if piece == Piece::Pawn => {
                refuse(shogi::DROP_NIFU, format!("{mover} already has a pawn on that file, on {pawn}"))
            }
            _ => Ok(()),
        }
    }

    fn judge_path(&self, from: Square, to: Square) -> Result<Piece, Refusal> {
        let mover = side(self.turn);
        let piece = match self.on(from) {
            Some((color, piece)) if color == self.turn => piece,
            Some(_) => {
                Err(Refusal::new(shogi::TURN_ORDER, format!("it is {mover}'s move, and {from} is not {mover}'s")))?
            }
            None => Err(Refusal::new(shogi::MOVE_ONE_PIECE, format!("there is no piece on {from}")))?,
        };
        let name = piece_name(piece);
        if !attacks(self.turn, piece, from, BitBoard::EMPTY).has(to) {
            refuse(movement_clause(piece), format!("a {name} cannot move from {from} to {to}"))?;
        }
        if let Some(obstacle) = (between(from, to) & self.occupied()).next_square() {
            refuse(shogi::MOVE_BLOCKED, format!("the {name} on {from} cannot pass the piece on {obstacle}"))?;
        }
        if self.of(self.turn).has(to) {
            refuse(shogi::CAPTURE_ENEMY_ONLY, format!("{to} holds one of {mover}'s own pieces"))?;
        }
        Ok(piece)
    }

    fn judge_promotion(&self, piece: Piece, from: Square, to: Square, promotion: bool) -> Result<(), Refusal> {
        let (name, zone) = (piece_name(piece), prom_zone(self.turn));
        match promotion {
            true if !piece.is_promotable() => refuse(shogi::PROMOTION_PIECES, format!("a {name} cannot promote")),
            true if !zone.has(from) && !zone.has(to) => {
                refuse(shogi::PROMOTION_ZONE, format!("neither {from} nor {to} is in the promotion zone"))
            }
            false if piece.must_promote(self.turn, to) => {
                refuse(shogi::PROMOTION_FORCED, format!("a {name} must promote on {to}, or it could never move"))
            }
            _ => Ok(()),
        }
    }

    fn judge_safety(&self, play: Play, next: &Self) -> Result<(), Refusal> {
        let attackers = next.checkers(self.turn);
        let Some(attacker) = attackers.next_square() else { return Ok(()) };
        let checkers = self.checkers(self.turn);
        match play.from() {
            Some(from) if self.king(self.turn) == Some(from) => {
                refuse(shogi::CHECK_KING_STEP, format!("on {} the king would be attacked from {attacker}", play.to()))
            }
            Some(from) if attackers.is_disjoint(checkers) => {
                refuse(shogi::CHECK_PIN, format!("the piece on {from} is pinned to its king from {attacker}"))
            }
            _ if checkers.len() > 1 && attackers != checkers => {
                refuse(shogi::CHECK_DOUBLE, format!("the check is double, and the one from {attacker} would remain"))
            }
            Some(_) => refuse(shogi::CHECK_EVADE, format!("the king would stay in check from {attacker}")),
            None => refuse(shogi::CHECK_DROP, format!("the drop would leave the king in check from {attacker}")),
        }
    }
}
