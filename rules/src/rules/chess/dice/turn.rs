//! A turn in progress: its micro-moves, and the dice left.

use arrayvec::ArrayVec;
use cozy_chess::{BitBoard, Piece, Rank, Square, get_pawn_attacks, get_pawn_quiets};

use crate::rules::chess::board::{attacks, forward};
use crate::rules::chess::legality::require;
use crate::rules::chess::position::{Castling, Kind, Position, home_rank};
use crate::rules::chess::role::Role;
use crate::rules::chess::step::Step;
use crate::rules::chess::validate::DICE_HALFMOVE_CAP;
use crate::rules::{DiceRevision, Refusal, Roll};
use crate::spec::dice;

#[derive(Debug, Clone)]
pub struct Turn {
    pub position: Position,
    pub steps: ArrayVec<Step, 3>,
    /// How many dice the steps have used: castling uses two.
    pub spent: u8,
    revision: DiceRevision,
    /// The dice left, counted by piece.
    dice: [u8; Piece::NUM],
    /// The squares of the pieces that have not moved in this turn.
    unmoved: BitBoard,
}

impl Turn {
    pub fn new(position: Position, roll: &Roll, revision: DiceRevision) -> Self {
        let mut dice = [0; Piece::NUM];
        roll.dice().iter().for_each(|&die| dice[usize::from(die) - 1] += 1);
        Self { position, steps: ArrayVec::new(), spent: 0, revision, dice, unmoved: position.ours() }
    }

    pub fn has_die(&self, piece: Piece) -> bool {
        self.dice[piece as usize] > 0
    }

    pub fn has_won(&self) -> bool {
        self.position.board.royal(!self.position.turn).is_none()
    }

    fn is_revised(&self) -> bool {
        self.revision == DiceRevision::Revised
    }

    /// Offers each micro-move that can be played next until `visit` returns true, and says whether it did.
    pub fn any_step(&self, mut visit: impl FnMut(Step) -> bool) -> bool {
        let position = &self.position;
        let rolled = Piece::ALL.into_iter().filter(|&piece| self.has_die(piece) && !self.has_won());
        rolled
            .flat_map(|piece| (position.board.all(piece) & position.ours()).into_iter().map(move |from| (piece, from)))
            .any(|(piece, from)| {
                self.targets(piece, from).into_iter().map(|to| Step::new(from, to)).any(|step| {
                    if piece == Piece::Pawn && position.promotes(step) {
                        Role::PROMOTIONS.into_iter().any(|role| visit(Step { promotion: Some(role), ..step }))
                    } else {
                        visit(step)
                    }
                })
            })
    }

    fn targets(&self, piece: Piece, from: Square) -> BitBoard {
        let position = &self.position;
        let (us, occupied) = (position.turn, position.board.occupied());
        let reach = attacks(piece, us, from, occupied) - position.ours();
        match piece {
            Piece::Pawn => {
                let victims = position.board.of(!us, Role::PAWN) & Rank::Fifth.relative_to(us).bitboard();
                let may_take = self.unmoved.has(from) || !self.is_revised();
                let skipped =
                    if may_take { (position.en_passant & forward(victims, us)) - occupied } else { BitBoard::EMPTY };
                get_pawn_quiets(from, us, occupied) | get_pawn_attacks(from, us) & (position.theirs() | skipped)
            }
            Piece::King if self.has_die(Piece::Rook) => {
                let rooks = position.castling & home_rank(us) & position.board.of(us, Role::ROOK);
                let open = |castling: &Castling| castling.king.from == from && castling.path().is_disjoint(occupied);
                reach | rooks.into_iter().map(Castling::toward).filter(open).map(|castling| castling.king.to).collect()
            }
            _ => reach,
        }
    }

    /// Whether a micro-move can be played next and, if not, why.
    pub fn check(&self, step: Step) -> Result<(), Refusal> {
        let position = &self.position;
        require!(!self.has_won(), dice::KING_ENDS_TURN, "the turn ends when the king is taken");
        position.check_movement(step)?;
        let role = position.mover(step);
        match position.kind(step) {
            Kind::Castle => {
                let has_both = self.has_die(Piece::King) && self.has_die(Piece::Rook);
                require!(has_both, dice::CASTLING_DICE, "castling needs both a king die and a rook die");
            }
            Kind::EnPassant if self.is_revised() => {
                let from = step.from;
                require!(self.unmoved.has(from), dice::EN_PASSANT_UNMOVED, "the pawn on {from} has moved in this turn");
            }
            _ => {}
        }
        let has_castled = usize::from(self.spent) > self.steps.len();
        let clause = if has_castled { dice::CASTLING_DICE } else { dice::TURN_DIE };
        require!(self.has_die(role.piece), clause, "there is no {} die left", role.name());
        Ok(())
    }

    pub fn having_spent(&self, die: Piece) -> Self {
        let mut next = self.clone();
        next.dice[die as usize] -= 1;
        next.spent += 1;
        next
    }

    /// The turn after a micro-move that can be played.
    pub fn then(&self, step: Step) -> Self {
        let (before, us) = (&self.position, self.position.turn);
        let role = before.mover(step);
        let mut next = self.having_spent(role.piece);
        if role == Role::KING && step.files_apart() == 2 {
            next = next.having_spent(Piece::Rook);
        }
        let position = &mut next.position;
        let touched = position.shift(before, role, step);
        position.castling -= touched;
        if before.board.all(Piece::King).has(step.to) {
            position.castling -= home_rank(!us);
        }
        position.halfmove = position.halfmove.min(DICE_HALFMOVE_CAP);
        // A target goes when its pawn moves on or is taken, and by the earlier rules when it is landed on.
        position.en_passant -= forward(touched & before.board.of(!us, Role::PAWN), us);
        if role == Role::PAWN && step.advance(us) == 1 {
            position.en_passant -= forward(step.from.bitboard(), !us);
        }
        if !self.is_revised() {
            position.en_passant -= step.to.bitboard();
        }
        next.unmoved -= touched;
        next.steps.push(step);
        next
    }

    /// The position once the turn is over. A won game stays as the king's capture left it.
    pub fn finish(&self) -> Position {
        let mut position = self.position;
        if !self.has_won() {
            position.en_passant &= Rank::Third.relative_to(position.turn).bitboard();
            position.end_turn();
        }
        position
    }

    /// The most dice that any sequence from here spends, as the longest-turn rule counts them.
    pub fn longest(&self) -> u8 {
        if self.has_won() && !self.is_revised() {
            return 0;
        }
        let all = self.spent + self.dice.iter().sum::<u8>();
        let mut most = None;
        self.any_step(|step| {
            most = most.max(Some(self.then(step).longest()));
            most == Some(all)
        });
        most.unwrap_or(self.spent)
    }

    /// Visits every legal way to finish the turn. A forced pass is not one.
    pub fn for_each_legal(&self, mut visit: impl FnMut(&Self)) {
        self.walk(self.longest(), &mut visit);
    }

    fn walk(&self, longest: u8, visit: &mut impl FnMut(&Self)) {
        let mut goes_on = false;
        self.any_step(|step| {
            goes_on = true;
            self.then(step).walk(longest, visit);
            false
        });
        if !goes_on && !self.steps.is_empty() && (self.has_won() || self.spent == longest) {
            visit(self);
        }
    }

    /// Plays a whole turn from its start, or says why it is not legal.
    pub fn play(&self, steps: &[Step]) -> Result<Self, Refusal> {
        let end = steps.iter().try_fold(self.clone(), |turn, &step| turn.check(step).map(|()| turn.then(step)))?;
        if end.has_won() {
            return Ok(end);
        }
        let clause = if steps.is_empty() { dice::TURN_PASS } else { dice::TURN_LONGEST };
        require!(!end.any_step(|_| true), clause, "a die can still be played");
        let (spent, longest) = (end.spent, self.longest());
        require!(spent >= longest, clause, "this turn spends {spent} of the dice, and another spends {longest}");
        Ok(end)
    }

    /// This turn under the other edition of the rules.
    pub fn in_other_revision(&self) -> Self {
        Self { revision: if self.is_revised() { DiceRevision::Earlier } else { DiceRevision::Revised }, ..self.clone() }
    }
}
