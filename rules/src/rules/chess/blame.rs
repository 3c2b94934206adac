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
use crate::rules::{Reason, Refusal, Topic};
use crate::spec::{ClauseId, Spec, chess, wizard};

/// The rulings that can make a FEN differ. A difference in a stated rule is named before them.
pub const FEN_RULINGS: [ClauseId; 2] = [wizard::JESTER_CASTLING, wizard::WIZARD_HALFMOVE];

impl Position {
    /// The clause that says what a step does.
    pub fn action(&self, step: Step) -> ClauseId {
        let role = self.mover(step);
        match self.kind(step) {
            Kind::DoubleStep => chess::PAWN_DOUBLE_STEP,
            Kind::EnPassant => chess::EN_PASSANT_CAPTURE,
            Kind::Castle => chess::CASTLING_MOVE,
            Kind::Upgrade => wizard::UPGRADE_FORM,
            Kind::Strike => wizard::LION_STRIKE,
            Kind::Swap => wizard::JESTER_SWAP,
            Kind::Jump => wizard::CANNON_JUMP,
            Kind::Sidestep => wizard::STAG_SIDESTEP,
            Kind::Plain if step.promotion.is_some() => chess::PROMOTION_CHOICE,
            Kind::Plain if role == Role::PAWN && self.captures(step) => chess::PAWN_CAPTURE,
            Kind::Plain if role == Role::WIZARD && END_RANKS.has(step.to) => wizard::WIZARD_LAST_RANK,
            Kind::Plain if role == Role::WIZARD && self.captures(step) => wizard::WIZARD_CAPTURE,
            Kind::Plain => movement(role),
        }
    }

    /// The ruling without which a legal step would not be one.
    fn ruling_behind(&self, step: Step) -> Option<ClauseId> {
        match (self.kind(step), self.board.role_on(step.to)?) {
            (Kind::Swap, Role::JESTER) => Some(wizard::JESTER_PAIR),
            (Kind::Swap, Role::WIZARD) if END_RANKS.has(step.from) => Some(wizard::JESTER_WIZARD_END_RANK),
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
            (position.rebirth(step) && !position.is_safe_without_rebirth(step), wizard::PHOENIX_KING_SAFETY),
            (takes_screen, wizard::CANNON_SCREEN),
            (kind == Kind::Castle && rook_side(), chess::CASTLING_ROOK_ATTACKED),
            (kind == Kind::EnPassant && (pinned || !checkers.is_empty()), chess::EN_PASSANT_KING_SAFETY),
            (kind == Kind::Upgrade && pinned, wizard::UPGRADE_PINNED),
            (kind == Kind::Upgrade, wizard::UPGRADE_READY),
            (kind == Kind::Strike && (pinned || !checkers.is_empty()), wizard::LION_KING_SAFETY),
            (kind == Kind::Swap && pinned, wizard::JESTER_KING_SAFETY),
            (kind == Kind::DoubleStep && self.past.arrivals.has(step.from), wizard::PAWN_DOUBLE_STEP),
            (step.promotion.is_some_and(|role| role.piece != Piece::Queen), chess::PROMOTION_CHOICE),
            (kind == Kind::Plain && pinned, chess::CHECK_PIN),
        ];
        let general = [
            (position.rebirth(step), wizard::PHOENIX_REBIRTH),
            (position.takes_phoenix(step) && !position.rebirth(step), wizard::PHOENIX_NEST),
            (checkers.len() > 1, chess::CHECK_DOUBLE),
            (!checkers.is_empty(), chess::CHECK_EVADE),
            (role == Role::WIZARD && !position.captures(step), wizard::WIZARD_STEP),
            (position.captures(step), chess::MOVE_CAPTURE),
        ];
        let holding = |(holds, clause)| if holds { Some(clause) } else { None };
        let particular = position.ruling_behind(step).into_iter().chain(particular.into_iter().filter_map(holding));
        particular.chain([position.action(step)]).chain(general.into_iter().filter_map(holding)).collect()
    }

    /// Sharpens a refusal with what the game has been through.
    pub fn blame_refusal(&self, step: Step, refusal: Refusal) -> Refusal {
        let lost = self.past.lost_right(Castling::of(step).rook.from);
        let clause = match (refusal.clause, self.past.last) {
            (chess::CASTLING_RIGHTS, _) if lost == Some(wizard::JESTER_CASTLING) => {
                // The ruling is to blame only where nothing else stands in the way.
                let castling = self.position.castling | Castling::of(step).rook.from.bitboard();
                let kept = Position { castling, ..self.position }.try_step(step);
                kept.map_or_else(|other| other.clause, |_| wizard::JESTER_CASTLING)
            }
            (chess::CASTLING_RIGHTS, _) => lost.unwrap_or(refusal.clause),
            (chess::EN_PASSANT_IMMEDIATE, Some((_, Kind::Swap | Kind::Sidestep))) => wizard::PAWN_EN_PASSANT,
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
            (Part::Halfmove, _) if self.past.wizard_moved => return wizard::WIZARD_HALFMOVE,
            (Part::Castling(corners), _) if let Some(clause) = lost(corners) => return clause,
            (Part::EnPassant(_), None) => return chess::FEN_EN_PASSANT,
            (Part::Halfmove, None) => return chess::FEN_HALFMOVE,
            (Part::Fullmove, None) => return chess::FEN_FULLMOVE,
            (_, None) => return chess::SETUP_FEN,
            (_, Some(last)) => last,
        };
        match (part, before.kind(step)) {
            (Part::Board(squares), kind) => Self::blame_board(squares, &before, step, kind),
            (Part::Turn, Kind::Upgrade | Kind::Strike | Kind::Swap) => before.action(step),
            (Part::Turn, _) => chess::MOVE_TURN,
            (Part::Castling(_), _) => chess::CASTLING_RIGHTS,
            (Part::EnPassant(_), Kind::Swap | Kind::Sidestep) => wizard::PAWN_EN_PASSANT,
            (Part::EnPassant(_), _) => chess::FEN_EN_PASSANT,
            (Part::Halfmove, Kind::Swap) => wizard::JESTER_HALFMOVE,
            (Part::Halfmove, _) => chess::FEN_HALFMOVE,
            (Part::Fullmove, _) => chess::FEN_FULLMOVE,
        }
    }

    fn blame_board(squares: BitBoard, before: &Position, step: Step, kind: Kind) -> ClauseId {
        let (role, nest) = (before.mover(step), nest(!before.turn));
        let moved = step.from.bitboard() | step.to.bitboard();
        let only_rebirth = before.takes_phoenix(step) && (squares - nest.bitboard()).is_disjoint(moved);
        let passed = forward(step.to.bitboard(), !before.turn);
        match kind {
            _ if only_rebirth && before.board.occupied().has(nest) => wizard::PHOENIX_NEST,
            _ if only_rebirth => wizard::PHOENIX_REBIRTH,
            Kind::Sidestep if squares == passed => wizard::PAWN_EN_PASSANT,
            Kind::Plain if role == Role::WIZARD && squares == passed => wizard::WIZARD_NO_PAWN_MOVES,
            Kind::Plain if squares == passed && before.en_passant.has(step.to) => chess::EN_PASSANT_CAPTURE,
            Kind::Plain if before.theirs().has(step.to) && role.piece != Piece::Pawn => chess::MOVE_CAPTURE,
            _ => before.action(step),
        }
    }

    pub fn blame_charge(&self, field: Square, actual: u8, last: Option<(Position, Step)>) -> ClauseId {
        let board = &self.position.board;
        let (before, step) = match last {
            _ if board.forms.has(field) => return wizard::CHARGE_FORM,
            Some(last) => last,
            None => return wizard::SETUP_POSITION,
        };
        let was_touched = field == step.from || field == step.to;
        match before.kind(step) {
            Kind::Swap if was_touched => wizard::CHARGE_SWAP,
            _ if !board.occupied().has(field) => wizard::CHARGE_CLEAR,
            _ if was_touched && actual > 1 => wizard::CHARGE_RESTART,
            _ if before.theirs().has(field) && !was_touched => wizard::CHARGE_OPPONENT,
            _ if actual > READY || before.charge_on(field) == Some(READY) && !was_touched => wizard::CHARGE_CAP,
            Kind::Upgrade | Kind::Strike | Kind::Swap | Kind::Castle => wizard::CHARGE_EVERY_TURN,
            _ => wizard::CHARGE_GAIN,
        }
    }

    pub fn blame_check(&self) -> ClauseId {
        let position = &self.position;
        let (checkers, royal) = (position.checkers(), position.board.royal(position.turn));
        let power = checkers.into_iter().map(|from| position.power_behind(from, royal?)).min().flatten();
        match self.past.last {
            _ if let Some(clause) = power => clause,
            Some((step, _)) if !checkers.is_empty() && !checkers.has(step.to) => chess::CHECK_DISCOVERED,
            _ => chess::CHECK_DIRECT,
        }
    }

    pub fn blame_topic(&self, topic: Topic) -> ClauseId {
        let finer = match topic {
            Topic::End(Reason::Threefold) => self.blame_repetition(3),
            Topic::End(Reason::Fivefold) => self.blame_repetition(5),
            Topic::End(Reason::FiftyMoves) if self.past.wizard_moved => Some(wizard::WIZARD_HALFMOVE),
            Topic::End(Reason::InsufficientMaterial) => self.blame_material(),
            // That mate comes before the 75-move draw is, in wizard chess, part of the same ruling.
            Topic::End(Reason::Checkmate) if self.position.is_wizard() && self.position.halfmove >= 150 => {
                Some(wizard::END_SEVENTY_FIVE_MOVES)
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
            (chess::REPETITION_CASTLING, |a, b| Key { castling: b.key.castling, ..a.key } == b.key),
            (chess::REPETITION_EN_PASSANT, |a, b| Key { en_passant: b.key.en_passant, ..a.key } == b.key),
            (chess::REPETITION_EN_PASSANT, |a, b| a.key == b.key && a.skipped == b.skipped),
            (chess::REPETITION_SIDE, |a, b| Key { turn: b.key.turn, ..a.key } == b.key),
            (wizard::REPETITION_KEY, |a, b| Key { charge: b.key.charge, ..a.key } == b.key),
            (wizard::REPETITION_RESETS, |a, b| a.key == b.key && a.since == b.since),
        ];
        let (latest, truth) = (self.history.latest()?, self.history.repeats() >= times);
        let reaches =
            |same: Same| self.history.lookalikes().filter(|visit| same(visit, latest)).nth(times - 1).is_some();
        let applies = |clause| self.position.game.spec().has(clause) || Spec::Chess.has(clause);
        SLIPS.into_iter().find(|&(clause, same)| applies(clause) && reaches(same) != truth).map(|slip| slip.0)
    }

    fn blame_material(&self) -> Option<ClauseId> {
        let men = self.position.men();
        match men.len() {
            0 | 1 if self.position.lacks_material() => Some(chess::MATERIAL_LONE_MINOR),
            2.. if men == self.position.board.all(Piece::Bishop) => Some(chess::MATERIAL_BISHOPS),
            _ => None,
        }
    }

    fn blame_stalemate(&self) -> Option<ClauseId> {
        let (position, steps) = (&self.position, self.position.legal_steps());
        let ruling = steps.iter().map(|&step| position.ruling_behind(step)).min()?;
        ruling.or(steps.iter().all(|&step| position.is_power(step)).then_some(wizard::END_POWER_MOVES))
    }

    /// The wizard spec settles a flag fall only against a pawn, a rook or a queen.
    fn blame_timeout(&self) -> Option<ClauseId> {
        let board = &self.position.board;
        let strong = (board.straight_sliders() | (board.all(Piece::Pawn) - board.forms)) & self.position.theirs();
        strong.is_empty().then_some(chess::END_TIMEOUT_MATERIAL)
    }
}
