//! Which clause of Dice Chess best explains a difference.

use cozy_chess::{BitBoard, Piece};

use super::turn::Turn;
use crate::rules::chess::board::END_RANKS;
use crate::rules::chess::compare::Part;
use crate::rules::chess::position::{Castling, Kind};
use crate::rules::chess::role::Role;
use crate::rules::chess::step::Step;
use crate::rules::{ClauseId, Refusal};

/// The clauses of a micro-move, the most particular first. A whole turn's are sorted the same way.
const PARTICULAR: [ClauseId; 17] = [
    "dice.en-passant.occupied",
    "dice.en-passant.unmoved",
    "dice.king.longest",
    "dice.king.pawn-capture",
    "dice.castling.attacked",
    "dice.castling.move",
    "dice.castling.dice",
    "dice.en-passant.capture",
    "dice.promotion.moves-on",
    "dice.promotion.choice",
    "dice.king.ends-turn",
    "dice.turn.short",
    "dice.king.no-check",
    "dice.king.optional",
    "dice.turn.same-piece",
    "dice.turn.any-order",
    "dice.move.piece",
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
            return vec!["dice.turn.pass"];
        }
        let stages = self.stages(&end.steps);
        let mut found: Vec<ClauseId> = stages.iter().flat_map(|(turn, step)| turn.step_grounds(*step)).collect();
        found.extend(
            self.in_other_revision().play(&end.steps).err().map(|refusal| self.revised_rule(&end.steps, &refusal)),
        );
        if end.has_won() {
            found.push("dice.king.ends-turn");
        } else if Piece::ALL.into_iter().any(|piece| end.has_die(piece)) {
            found.push("dice.turn.short");
        }
        if !stages.is_sorted_by_key(|(turn, step)| turn.position.mover(*step).piece) {
            found.push("dice.turn.any-order");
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
            (next.has_won() && position.mover(step) == Role::PAWN && END_RANKS.has(step.to), "dice.king.pawn-capture"),
            (kind == Kind::Castle && castles_through_attack(), "dice.castling.attacked"),
            (kind == Kind::Castle, "dice.castling.move"),
            (kind == Kind::Castle, "dice.castling.dice"),
            (kind == Kind::EnPassant, "dice.en-passant.capture"),
            (earlier.is_some_and(|earlier| earlier.promotion.is_some()), "dice.promotion.moves-on"),
            (step.promotion.is_some(), "dice.promotion.choice"),
            (!next.position.checkers().is_empty(), "dice.king.no-check"),
            (!next.has_won() && could_win(), "dice.king.optional"),
            (earlier.is_some(), "dice.turn.same-piece"),
            (true, "dice.move.piece"),
        ];
        holding.into_iter().filter(|&(holds, _)| holds).map(|(_, clause)| clause)
    }

    /// The revision that decides a turn which one edition of the rules refuses and the other allows.
    fn revised_rule(&self, steps: &[Step], refusal: &Refusal) -> ClauseId {
        match refusal.clause {
            "dice.en-passant.unmoved" => refusal.clause,
            "chess.en-passant.immediate" => "dice.en-passant.occupied",
            _ if self.position.en_passant.is_empty() => "dice.king.longest",
            _ if steps.iter().any(|step| self.position.en_passant.has(step.to)) => "dice.en-passant.occupied",
            _ => {
                let mut plain = self.clone();
                plain.position.en_passant = BitBoard::EMPTY;
                let still_differs = plain.longest() != plain.in_other_revision().longest();
                if still_differs { "dice.king.longest" } else { "dice.en-passant.unmoved" }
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
            Err(_) if onto_own_target() => Refusal { clause: "dice.en-passant.occupied", ..refusal },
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
                        "dice.king.pawn-capture"
                    }
                    Kind::Plain | Kind::DoubleStep if step.promotion.is_none() => "dice.move.piece",
                    _ => turn.position.action(*step),
                });
                actions.min_by_key(|&clause| clause == "dice.move.piece").unwrap_or("dice.move.piece")
            }
            Part::Turn | Part::Fullmove if has_won => "dice.king.final-position",
            Part::Castling(corners) if has_won && corners.is_subset(self.position.theirs()) => {
                "dice.king.final-position"
            }
            Part::Turn => "dice.turn.alternate",
            Part::Castling(_) => "dice.castling.rights",
            Part::EnPassant(squares)
                if steps.iter().any(|step| squares.has(step.to))
                    && !has_won
                    && squares.is_disjoint(self.position.en_passant) =>
            {
                "dice.en-passant.occupied"
            }
            Part::EnPassant(squares) if squares.is_subset(self.position.en_passant) && !has_won => {
                "dice.en-passant.expiry"
            }
            Part::EnPassant(_) => "dice.en-passant.targets",
            Part::Halfmove => "dice.counter.halfmove",
            Part::Fullmove => "dice.counter.fullmove",
        }
    }
}
