//! Which clause best explains a difference from the reference. Where a difference turns only on one
//! of our rulings, that ruling's clause is the one named.

use cozy_chess::{BitBoard, Piece, Square, get_between_rays};

use super::board::{END_RANKS, forward};
use super::clause::{self, movement};
use super::compare::Part;
use super::game::Chess;
use super::position::{Castling, Kind, Position, READY, nest};
use super::repetition::{Key, Visit};
use super::role::Role;
use super::step::Step;
use crate::rules::{ClauseId, Reason, Refusal, Topic};

/// The rulings that can make a FEN differ. A difference in a stated rule is named before them.
pub const FEN_RULINGS: [ClauseId; 2] = ["wizard.jester.castling", "wizard.wizard.halfmove"];

impl Position {
    /// The clause that says what a step does.
    pub fn action(&self, step: Step) -> ClauseId {
        let role = self.mover(step);
        match self.kind(step) {
            Kind::DoubleStep => "chess.pawn.double-step",
            Kind::EnPassant => "chess.en-passant.capture",
            Kind::Castle => "chess.castling.move",
            Kind::Upgrade => "wizard.upgrade.form",
            Kind::Strike => "wizard.lion.strike",
            Kind::Swap => "wizard.jester.swap",
            Kind::Jump => "wizard.cannon.jump",
            Kind::Sidestep => "wizard.stag.sidestep",
            Kind::Plain if step.promotion.is_some() => "chess.promotion.choice",
            Kind::Plain if role == Role::PAWN && self.captures(step) => "chess.pawn.capture",
            Kind::Plain if role == Role::WIZARD && END_RANKS.has(step.to) => "wizard.wizard.last-rank",
            Kind::Plain if role == Role::WIZARD && self.captures(step) => "wizard.wizard.capture",
            Kind::Plain => movement(role),
        }
    }

    /// The ruling without which a legal step would not be one.
    fn ruling_behind(&self, step: Step) -> Option<ClauseId> {
        match (self.kind(step), self.board.role_on(step.to)?) {
            (Kind::Swap, Role::JESTER) => Some("wizard.jester.pair"),
            (Kind::Swap, Role::WIZARD) if END_RANKS.has(step.from) => Some("wizard.jester.wizard-end-rank"),
            _ => None,
        }
    }

    fn is_pinned(&self, square: Square) -> bool {
        let mut without = self.board;
        without.clear(square.bitboard());
        !(without.checkers(self.turn) - self.checkers()).is_empty()
    }

    fn is_power(&self, step: Step) -> bool {
        matches!(self.kind(step), Kind::Upgrade | Kind::Strike | Kind::Swap | Kind::Sidestep)
    }
}

impl Chess {
    /// The clauses that a legal step rests on, the most particular first.
    pub fn grounds(&self, step: Step) -> Vec<ClauseId> {
        let position = &self.position;
        let (kind, role, checkers) = (position.kind(step), position.mover(step), position.checkers());
        let pinned = position.is_pinned(step.from);
        let is_attacked = |square| !position.board.attackers(square, !position.turn).is_empty();
        let rook_side = || {
            let Castling { rook, .. } = Castling::of(step);
            (get_between_rays(step.to, rook.from) | rook.from.bitboard()).into_iter().any(is_attacked)
        };
        let takes_screen = position.board.royal(position.turn).is_some_and(|royal| {
            position.theirs().has(step.to)
                && checkers.into_iter().any(|from| get_between_rays(from, royal).has(step.to))
        });
        let particular = [
            (position.rebirth(step) && !position.is_safe_without_rebirth(step), "wizard.phoenix.king-safety"),
            (takes_screen, "wizard.cannon.screen"),
            (kind == Kind::Castle && rook_side(), "chess.castling.rook-attacked"),
            (kind == Kind::EnPassant && (pinned || !checkers.is_empty()), "chess.en-passant.king-safety"),
            (kind == Kind::Upgrade && pinned, "wizard.upgrade.pinned"),
            (kind == Kind::Upgrade, "wizard.upgrade.ready"),
            (kind == Kind::Strike && (pinned || !checkers.is_empty()), "wizard.lion.king-safety"),
            (kind == Kind::Swap && pinned, "wizard.jester.king-safety"),
            (kind == Kind::DoubleStep && self.past.arrivals.has(step.from), "wizard.pawn.double-step"),
            (step.promotion.is_some_and(|role| role.piece != Piece::Queen), "chess.promotion.choice"),
            (kind == Kind::Plain && pinned, "chess.check.pin"),
        ];
        let general = [
            (position.rebirth(step), "wizard.phoenix.rebirth"),
            (position.takes_phoenix(step) && !position.rebirth(step), "wizard.phoenix.nest"),
            (checkers.len() > 1, "chess.check.double"),
            (!checkers.is_empty(), "chess.check.evade"),
            (role == Role::WIZARD && !position.captures(step), "wizard.wizard.step"),
            (position.captures(step), "chess.move.capture"),
        ];
        let holding = |(holds, clause)| if holds { Some(clause) } else { None };
        let particular = position.ruling_behind(step).into_iter().chain(particular.into_iter().filter_map(holding));
        particular.chain([position.action(step)]).chain(general.into_iter().filter_map(holding)).collect()
    }

    /// Sharpens a refusal with what the game has been through.
    pub fn blame_refusal(&self, step: Step, refusal: Refusal) -> Refusal {
        let lost = self.past.lost_right(Castling::of(step).rook.from);
        let clause = match (refusal.clause, self.past.last) {
            ("chess.castling.rights", _) if lost == Some("wizard.jester.castling") => {
                // The ruling is to blame only where nothing else stands in the way.
                let castling = self.position.castling | Castling::of(step).rook.from.bitboard();
                let kept = Position { castling, ..self.position }.try_step(step);
                kept.map_or_else(|other| other.clause, |_| "wizard.jester.castling")
            }
            ("chess.castling.rights", _) => lost.unwrap_or(refusal.clause),
            ("chess.en-passant.immediate", Some((_, Kind::Swap | Kind::Sidestep))) => "wizard.pawn.en-passant",
            (clause, _) => clause,
        };
        Refusal { clause, ..refusal }
    }

    pub fn blame_difference(&self, part: Part, last: Option<(Position, Step)>) -> ClauseId {
        // A right that should stand and is gone has no such explanation.
        let lost = |corners: BitBoard| {
            let reasons: Option<Vec<_>> = corners.into_iter().map(|corner| self.past.lost_right(corner)).collect();
            reasons?.into_iter().min_by_key(|clause| FEN_RULINGS.contains(clause))
        };
        let (before, step) = match (part, last) {
            (Part::Halfmove, _) if self.past.wizard_moved => return "wizard.wizard.halfmove",
            (Part::Castling(corners), _) if let Some(clause) = lost(corners) => return clause,
            (_, None) => return "chess.setup.fen",
            (_, Some(last)) => last,
        };
        match (part, before.kind(step)) {
            (Part::Board(squares), kind) => Self::blame_board(squares, &before, step, kind),
            (Part::Turn, Kind::Upgrade | Kind::Strike | Kind::Swap) => before.action(step),
            (Part::Turn, _) => "chess.move.turn",
            (Part::Castling(_), _) => "chess.castling.rights",
            (Part::EnPassant(_), Kind::Swap | Kind::Sidestep) => "wizard.pawn.en-passant",
            (Part::EnPassant(_), _) => "chess.fen.en-passant",
            (Part::Halfmove, Kind::Swap) => "wizard.jester.halfmove",
            (Part::Halfmove, _) => "chess.fen.halfmove",
            (Part::Fullmove, _) => "chess.fen.fullmove",
        }
    }

    fn blame_board(squares: BitBoard, before: &Position, step: Step, kind: Kind) -> ClauseId {
        let (role, nest) = (before.mover(step), nest(!before.turn));
        let moved = step.from.bitboard() | step.to.bitboard();
        let only_rebirth = before.takes_phoenix(step) && (squares - nest.bitboard()).is_disjoint(moved);
        let passed = forward(step.to.bitboard(), !before.turn);
        match kind {
            _ if only_rebirth && before.board.occupied().has(nest) => "wizard.phoenix.nest",
            _ if only_rebirth => "wizard.phoenix.rebirth",
            Kind::Sidestep if squares == passed => "wizard.pawn.en-passant",
            Kind::Plain if role == Role::WIZARD && squares == passed => "wizard.wizard.no-pawn-moves",
            Kind::Plain if squares == passed && before.en_passant.has(step.to) => "chess.en-passant.capture",
            Kind::Plain if before.theirs().has(step.to) && role.piece != Piece::Pawn => "chess.move.capture",
            _ => before.action(step),
        }
    }

    pub fn blame_charge(&self, field: Square, actual: u8, last: Option<(Position, Step)>) -> ClauseId {
        let board = &self.position.board;
        let (before, step) = match last {
            _ if board.forms.has(field) => return "wizard.charge.form",
            Some(last) => last,
            None => return "wizard.setup.position",
        };
        let was_touched = field == step.from || field == step.to;
        match before.kind(step) {
            Kind::Swap if was_touched => "wizard.charge.swap",
            _ if !board.occupied().has(field) => "wizard.charge.clear",
            _ if was_touched && actual > 1 => "wizard.charge.restart",
            _ if before.theirs().has(field) && !was_touched => "wizard.charge.opponent",
            _ if actual > READY || before.charge_on(field) == Some(READY) && !was_touched => "wizard.charge.cap",
            Kind::Upgrade | Kind::Strike | Kind::Swap | Kind::Castle => "wizard.charge.every-turn",
            _ => "wizard.charge.gain",
        }
    }

    pub fn blame_check(&self) -> ClauseId {
        let position = &self.position;
        let (checkers, royal) = (position.checkers(), position.board.royal(position.turn));
        let power = checkers.into_iter().map(|from| position.power_behind(from, royal?)).min().flatten();
        match self.past.last {
            _ if let Some(clause) = power => clause,
            Some((step, _)) if !checkers.is_empty() && !checkers.has(step.to) => "chess.check.discovered",
            _ => "chess.check.direct",
        }
    }

    pub fn blame_topic(&self, topic: Topic) -> ClauseId {
        let finer = match topic {
            Topic::End(Reason::Threefold) => self.blame_repetition(3),
            Topic::End(Reason::Fivefold) => self.blame_repetition(5),
            Topic::End(Reason::FiftyMoves) if self.past.wizard_moved => Some("wizard.wizard.halfmove"),
            Topic::End(Reason::InsufficientMaterial) => self.blame_material(),
            // That mate comes before the 75-move draw is, in wizard chess, part of the same ruling.
            Topic::End(Reason::Checkmate) if self.position.is_wizard() && self.position.halfmove >= 150 => {
                Some("wizard.end.seventy-five-moves")
            }
            Topic::End(Reason::Stalemate) => self.blame_stalemate(),
            Topic::End(Reason::Timeout) => self.blame_timeout(),
            _ => None,
        };
        finer.unwrap_or_else(|| clause::on(topic))
    }

    /// The part of the key that, if it were judged wrongly, would change whether the position has
    /// occurred `times` times.
    fn blame_repetition(&self, times: usize) -> Option<ClauseId> {
        type Same = fn(&Visit, &Visit) -> bool;
        const SLIPS: [(ClauseId, Same); 6] = [
            ("chess.repetition.castling", |a, b| Key { castling: b.key.castling, ..a.key } == b.key),
            ("chess.repetition.en-passant", |a, b| Key { en_passant: b.key.en_passant, ..a.key } == b.key),
            ("chess.repetition.en-passant", |a, b| a.key == b.key && a.skipped == b.skipped),
            ("chess.repetition.side", |a, b| Key { turn: b.key.turn, ..a.key } == b.key),
            ("wizard.repetition.key", |a, b| Key { charge: b.key.charge, ..a.key } == b.key),
            ("wizard.repetition.resets", |a, b| a.key == b.key && a.since == b.since),
        ];
        let (latest, truth) = (self.history.latest()?, self.history.repeats() >= times);
        let reaches =
            |same: Same| self.history.lookalikes().filter(|visit| same(visit, latest)).nth(times - 1).is_some();
        let applies = |clause: &str| self.position.is_wizard() || clause.starts_with("chess.");
        SLIPS.into_iter().find(|&(clause, same)| applies(clause) && reaches(same) != truth).map(|slip| slip.0)
    }

    fn blame_material(&self) -> Option<ClauseId> {
        let men = self.position.men();
        match men.len() {
            0 | 1 if self.position.lacks_material() => Some("chess.material.lone-minor"),
            2.. if men == self.position.board.all(Piece::Bishop) => Some("chess.material.bishops"),
            _ => None,
        }
    }

    fn blame_stalemate(&self) -> Option<ClauseId> {
        let (position, steps) = (&self.position, self.position.legal_steps());
        let ruling = steps.iter().map(|&step| position.ruling_behind(step)).min()?;
        ruling.or(steps.iter().all(|&step| position.is_power(step)).then_some("wizard.end.power-moves"))
    }

    /// The wizard spec settles a flag fall only against a pawn, a rook or a queen.
    fn blame_timeout(&self) -> Option<ClauseId> {
        let board = &self.position.board;
        let strong = (board.straight_sliders() | (board.all(Piece::Pawn) - board.forms)) & self.position.theirs();
        strong.is_empty().then_some("chess.end.timeout-material")
    }
}
