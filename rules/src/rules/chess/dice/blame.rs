//! Which clause of Dice Chess best explains a difference.

use cozy_chess::{BitBoard, Piece};

use super::turn::Turn;
use crate::rules::Refusal;
use crate::rules::chess::board::END_RANKS;
use crate::rules::chess::compare::Part;
use crate::rules::chess::position::{Castling, Kind};
use crate::rules::chess::role::Role;
use crate::rules::chess::step::Step;
use crate::spec::{ClauseId, chess, dice};

/// The clauses of a micro-move, the most particular first. A whole turn's are sorted the same way.
const PARTICULAR: [ClauseId; 17] = [
    dice::EN_PASSANT_OCCUPIED,
    dice::EN_PASSANT_UNMOVED,
    dice::KING_LONGEST,
    dice::KING_PAWN_CAPTURE,
    dice::CASTLING_ATTACKED,
    dice::CASTLING_MOVE,
    dice::CASTLING_DICE,
    dice::EN_PASSANT_CAPTURE,
    dice::PROMOTION_MOVES_ON,
    dice::PROMOTION_CHOICE,
    dice::KING_ENDS_TURN,
    dice::TURN_SHORT,
    dice::KING_NO_CHECK,
    dice::KING_OPTIONAL,
    dice::TURN_SAME_PIECE,
    dice::TURN_ANY_ORDER,
    dice::MOVE_PIECE,
];

impl Turn {
    /// Each step of a legal turn, with the turn as it stood before it.
    fn stages(&self, steps: &[Step]) -> Vec<(Self, Step)> {
        let mut turn = self.clone();
        let stage = |&step: &Step| {
            let next = turn.check(step).ok().map(|()| turn.then(step))?;
            Some((std::mem::replace(&mut turn, next), step))
        };
        steps.iter().map_while(stage).collect()
    }

    /// The clauses that a legal turn rests on, the most particular first.
    pub fn grounds(&self, end: &Self) -> Vec<ClauseId> {
        if end.steps.is_empty() {
            return vec![dice::TURN_PASS];
        }
        let stages = self.stages(&end.steps);
        let mut found: Vec<ClauseId> = stages.iter().flat_map(|(turn, step)| turn.step_grounds(*step)).collect();
        found.extend(
            self.in_other_revision().play(&end.steps).err().map(|refusal| self.revised_rule(&end.steps, &refusal)),
        );
        if end.has_won() {
            found.push(dice::KING_ENDS_TURN);
        } else if Piece::ALL.into_iter().any(|piece| end.has_die(piece)) {
            found.push(dice::TURN_SHORT);
        }
        if !stages.is_sorted_by_key(|(turn, step)| turn.position.mover(*step).piece) {
            found.push(dice::TURN_ANY_ORDER);
        }
        PARTICULAR.into_iter().filter(|clause| found.contains(clause)).collect()
    }

    fn step_grounds(&self, step: Step) -> impl Iterator<Item = ClauseId> {
        let (position, next) = (&self.position, self.then(step));
        let (board, us, kind) = (&position.board, position.turn, position.kind(step));
        let is_attacked = |square| !board.attackers(square, !us).is_empty();
        let castles_through_attack = || [step.from, Castling::of(step).rook.to, step.to].into_iter().any(is_attacked);
        let earlier = self.steps.iter().rev().find(|earlier| earlier.to == step.from);
        let could_win =
            || board.checkers(!us).into_iter().any(|from| self.has_die(position.mover(Step::new(from, from)).piece));
        let holding = [
            (next.has_won() && position.mover(step) == Role::PAWN && END_RANKS.has(step.to), dice::KING_PAWN_CAPTURE),
            (kind == Kind::Castle && castles_through_attack(), dice::CASTLING_ATTACKED),
            (kind == Kind::Castle, dice::CASTLING_MOVE),
            (kind == Kind::Castle, dice::CASTLING_DICE),
            (kind == Kind::EnPassant, dice::EN_PASSANT_CAPTURE),
            (earlier.is_some_and(|earlier| earlier.promotion.is_some()), dice::PROMOTION_MOVES_ON),
            (step.promotion.is_some(), dice::PROMOTION_CHOICE),
            (!next.position.checkers().is_empty(), dice::KING_NO_CHECK),
            (!next.has_won() && could_win(), dice::KING_OPTIONAL),
            (earlier.is_some(), dice::TURN_SAME_PIECE),
            (true, dice::MOVE_PIECE),
        ];
        holding.into_iter().filter(|&(holds, _)| holds).map(|(_, clause)| clause)
    }

    /// The revision that decides a turn which one edition of the rules refuses and the other allows.
    fn revised_rule(&self, steps: &[Step], refusal: &Refusal) -> ClauseId {
        match refusal.clause {
            dice::EN_PASSANT_UNMOVED => refusal.clause,
            chess::EN_PASSANT_IMMEDIATE => dice::EN_PASSANT_OCCUPIED,
            _ if self.position.en_passant.is_empty() => dice::KING_LONGEST,
            _ if steps.iter().any(|step| self.position.en_passant.has(step.to)) => dice::EN_PASSANT_OCCUPIED,
            _ => {
                let mut plain = self.clone();
                plain.position.en_passant = BitBoard::EMPTY;
                let still_differs = plain.longest() != plain.in_other_revision().longest();
                if still_differs { dice::KING_LONGEST } else { dice::EN_PASSANT_UNMOVED }
            }
        }
    }

    /// Names the revised rule if the other edition allows the turn.
    pub fn blame_refusal(&self, steps: &[Step], refusal: Refusal) -> Refusal {
        let onto_own_target = || {
            self.stages(steps).last().zip(steps.last()).is_some_and(|((turn, done), step)| {
                let position = turn.then(*done).position;
                position.mover(*step) == Role::PAWN && (position.en_passant & position.ours()).has(step.to)
            })
        };
        match self.in_other_revision().play(steps) {
            Ok(_) => Refusal { clause: self.revised_rule(steps, &refusal), ..refusal },
            Err(_) if onto_own_target() => Refusal { clause: dice::EN_PASSANT_OCCUPIED, ..refusal },
            Err(_) => refusal,
        }
    }

    /// The clause for a difference in the position that `steps` led to.
    pub fn blame_difference(&self, part: Part, steps: &[Step]) -> ClauseId {
        let stages = self.stages(steps);
        let has_won = stages.last().is_some_and(|(turn, step)| turn.then(*step).has_won());
        match part {
            Part::Board(squares) => {
                let changed = |(turn, step): &&(Self, Step)| {
                    let (before, after) = (turn.position.board, turn.then(*step).position.board);
                    !squares.is_disjoint((before.occupied() ^ after.occupied()) | step.to.bitboard())
                };
                let actions = stages.iter().filter(changed).map(|(turn, step)| match turn.position.kind(*step) {
                    Kind::Plain if has_won && turn.position.mover(*step) == Role::PAWN && END_RANKS.has(step.to) => {
                        dice::KING_PAWN_CAPTURE
                    }
                    Kind::Plain | Kind::DoubleStep if step.promotion.is_none() => dice::MOVE_PIECE,
                    _ => turn.position.action(*step),
                });
                actions.min_by_key(|&clause| clause == dice::MOVE_PIECE).unwrap_or(dice::MOVE_PIECE)
            }
            Part::Turn | Part::Fullmove if has_won => dice::KING_FINAL_POSITION,
            Part::Castling(corners) if has_won && corners.is_subset(self.position.theirs()) => {
                dice::KING_FINAL_POSITION
            }
            Part::Turn => dice::TURN_ALTERNATE,
            Part::Castling(_) => dice::CASTLING_RIGHTS,
            Part::EnPassant(squares)
                if steps.iter().any(|step| squares.has(step.to))
                    && !has_won
                    && squares.is_disjoint(self.position.en_passant) =>
            {
                dice::EN_PASSANT_OCCUPIED
            }
            Part::EnPassant(squares) if squares.is_subset(self.position.en_passant) && !has_won => {
                dice::EN_PASSANT_EXPIRY
            }
            Part::EnPassant(_) => dice::EN_PASSANT_TARGETS,
            Part::Halfmove => dice::COUNTER_HALFMOVE,
            Part::Fullmove => dice::COUNTER_FULLMOVE,
        }
    }
}
