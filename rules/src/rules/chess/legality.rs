//! Whether one step is legal and, if not, the clause that forbids it.

use cozy_chess::{BitBoard, Piece, Rank, Square, get_between_rays, get_king_moves, get_pawn_attacks};

use super::board::{END_RANKS, attacks, forward, wizard_steps};
use super::clause::movement;
use super::position::{Castling, Kind, Position, READY};
use super::role::{Role, side};
use super::step::Step;
use crate::rules::{Game, Refusal};
use crate::spec::{ClauseId, chess, dice, wizard};

type Verdict = Result<(), Refusal>;

/// Refuses under a clause, with a formatted reason, unless a condition holds.
macro_rules! require {
    ($holds:expr, $clause:expr, $($reason:tt)+) => {
        if !$holds {
            return Err(Refusal::new($clause, format!($($reason)+)));
        }
    };
}
pub(super) use require;

impl Position {
    /// The position after a legal step.
    pub fn try_step(&self, step: Step) -> Result<Self, Refusal> {
        self.check_movement(step)?;
        if self.kind(step) == Kind::Castle {
            self.check_castling_safety(Castling::of(step))?;
        }
        let next = self.after(step);
        match next.board.checkers(self.turn).next_square() {
            Some(attacker) => Err(self.unsafe_step(step, &next, attacker)),
            None => Ok(next),
        }
    }

    pub fn is_legal(&self, step: Step) -> bool {
        self.try_step(step).is_ok()
    }

    /// Whether a step leaves the mover's royal out of check.
    pub fn is_safe(&self, step: Step) -> bool {
        self.after(step).board.checkers(self.turn).is_empty()
    }

    /// The captures en passant that are legal now.
    pub fn en_passant_steps(&self) -> impl Iterator<Item = Step> {
        let pawns = self.board.of(self.turn, Role::PAWN);
        let onto =
            move |to| (get_pawn_attacks(to, !self.turn) & pawns).into_iter().map(move |from| Step::new(from, to));
        self.en_passant.into_iter().flat_map(onto).filter(|&step| self.is_safe(step))
    }

    /// Whether the piece can make the step, leaving check aside.
    pub fn check_movement(&self, step: Step) -> Verdict {
        let Step { from, to, .. } = step;
        require!(self.board.occupied().has(from), chess::MOVE_TURN, "there is no piece on {from}");
        require!(self.ours().has(from), chess::MOVE_TURN, "it is {}'s turn", side(self.turn));
        match self.kind(step) {
            Kind::Plain => self.check_plain(step)?,
            Kind::DoubleStep => self.check_double_step(step)?,
            Kind::EnPassant => {
                let skipped = self.en_passant.has(to) && to.rank() == Rank::Sixth.relative_to(self.turn);
                require!(skipped, chess::EN_PASSANT_IMMEDIATE, "no pawn has just skipped {to} with a double step");
            }
            Kind::Castle => self.check_castling(Castling::of(step))?,
            Kind::Upgrade => self.check_upgrade(from)?,
            Kind::Strike => {
                require!(self.theirs().has(to), wizard::LION_STRIKE, "there is no enemy on {to} to strike")
            }
            Kind::Jump => {
                require!(self.theirs().has(to), wizard::CANNON_JUMP, "there is no enemy on {to} to jump onto")
            }
            Kind::Swap => self.check_swap(step)?,
            Kind::Sidestep => {
                let has_stag = !(self.board.of(self.turn, Role::STAG) & get_king_moves(from)).is_empty();
                require!(has_stag, wizard::STAG_SIDESTEP, "the pawn on {from} is not next to its stag");
                require!(!self.board.occupied().has(to), wizard::STAG_SIDESTEP, "a sidestep needs {to} empty");
            }
        }
        self.check_promotion(step)
    }

    fn check_plain(&self, step: Step) -> Verdict {
        let (Step { from, to, .. }, role) = (step, self.mover(step));
        let name = role.name();
        match role {
            Role::PAWN => self.check_pawn(step)?,
            Role::WIZARD => self.check_wizard(step)?,
            _ => {
                let clause = match role {
                    Role::JESTER if self.ours().has(to) => wizard::JESTER_SWAP,
                    Role::LION if get_king_moves(from).has(to) => wizard::LION_STRIKE,
                    _ => movement(role),
                };
                let reach = attacks(role.piece, self.turn, from, BitBoard::EMPTY);
                require!(reach.has(to), clause, "a {name} cannot go from {from} to {to}");
                if let Some(blocker) = (get_between_rays(from, to) & self.board.occupied()).next_square() {
                    let clause = if role == Role::CANNON { wizard::CANNON_JUMP } else { chess::MOVE_BLOCKED };
                    return Err(Refusal::new(clause, format!("{} is in the way", self.board.describe(blocker))));
                }
            }
        }
        let clause = if role == Role::JESTER { wizard::JESTER_SWAP } else { chess::MOVE_OWN_PIECE };
        require!(!self.ours().has(to), clause, "{} is the mover's own", self.board.describe(to));
        Ok(())
    }

    fn check_pawn(&self, step: Step) -> Verdict {
        let Step { from, to, .. } = step;
        let is_empty = !self.board.occupied().has(to);
        match (step.files_apart(), step.advance(self.turn)) {
            (0, 1) => require!(is_empty, chess::PAWN_STEP, "{} is in the way", self.board.describe(to)),
            (1, 1) => require!(!is_empty, chess::PAWN_CAPTURE, "there is nothing to capture on {to}"),
            _ => {
                let clause = if self.theirs().has(to) { chess::PAWN_CAPTURE } else { chess::PAWN_STEP };
                return Err(Refusal::new(clause, format!("a pawn cannot go from {from} to {to}")));
            }
        }
        Ok(())
    }

    fn check_double_step(&self, Step { from, to, .. }: Step) -> Verdict {
        let clause = chess::PAWN_DOUBLE_STEP;
        require!(from.rank() == Rank::Second.relative_to(self.turn), clause, "{from} is not on the pawns' first rank");
        let path = forward(from.bitboard(), self.turn) | to.bitboard();
        require!(path.is_disjoint(self.board.occupied()), clause, "the way from {from} to {to} is not clear");
        Ok(())
    }

    fn check_wizard(&self, step: Step) -> Verdict {
        let Step { from, to, .. } = step;
        if self.theirs().has(to) {
            let attacked = get_pawn_attacks(from, self.turn).has(to);
            require!(attacked, wizard::WIZARD_CAPTURE, "a wizard on {from} cannot capture on {to}");
        }
        let clause = match (step.files_apart(), step.advance(self.turn)) {
            (0, 2) => wizard::WIZARD_NO_PAWN_MOVES,
            (1, 0) if !(self.board.of(self.turn, Role::STAG) & get_king_moves(from)).is_empty() => {
                wizard::WIZARD_NO_PAWN_MOVES
            }
            _ => wizard::WIZARD_STEP,
        };
        require!(wizard_steps(from, self.turn).has(to), clause, "a wizard cannot go from {from} to {to}");
        Ok(())
    }

    /// Whether a step must name a piece. In Dice Chess a pawn that takes the king stays a pawn.
    pub fn promotes(&self, step: Step) -> bool {
        let takes_king = self.game == Game::Dice && self.board.all(Piece::King).has(step.to);
        END_RANKS.has(step.to) && self.mover(step) == Role::PAWN && !takes_king
    }

    fn check_promotion(&self, step: Step) -> Verdict {
        let to = step.to;
        let (clause, reason) = match (self.promotes(step), step.promotion) {
            (false, None) => return Ok(()),
            (true, Some(role)) if Role::PROMOTIONS.contains(&role) => return Ok(()),
            (true, Some(role)) => (chess::PROMOTION_CHOICE, format!("a pawn cannot become a {}", role.name())),
            (true, None) => (chess::PROMOTION_REQUIRED, format!("a pawn that reaches {to} must name its new piece")),
            (false, Some(_)) => match self.mover(step) {
                Role::WIZARD if END_RANKS.has(to) => (wizard::WIZARD_LAST_RANK, "a wizard never promotes".into()),
                Role::PAWN if END_RANKS.has(to) => {
                    (dice::KING_PAWN_CAPTURE, "a pawn that takes the king does not promote".into())
                }
                _ => (chess::NOTATION_SUFFIX, "only a pawn that reaches the last rank promotes".into()),
            },
        };
        Err(Refusal::new(clause, reason))
    }

    fn check_castling(&self, castling: Castling) -> Verdict {
        let corner = castling.rook.from;
        require!(self.mover(castling.king) == Role::KING, wizard::STAG_CASTLING, "a stag never castles");
        let has_right = (self.castling & self.board.of(self.turn, Role::ROOK)).has(corner);
        require!(has_right, chess::CASTLING_RIGHTS, "the right to castle toward {corner} is gone");
        let is_clear = castling.path().is_disjoint(self.board.occupied());
        require!(is_clear, chess::CASTLING_PATH, "a piece stands between the king and the rook on {corner}");
        Ok(())
    }

    fn check_castling_safety(&self, Castling { king, rook }: Castling) -> Verdict {
        let squares = [
            (king.from, chess::CASTLING_OUT_OF_CHECK),
            (king.to, chess::CASTLING_INTO_CHECK),
            (rook.to, chess::CASTLING_THROUGH_CHECK),
        ];
        for (square, clause) in squares {
            let ordinary = self.board.ordinary_attackers(square, !self.turn, self.board.occupied()).next_square();
            let Some(attacker) = ordinary.or(self.board.power_attackers(square, !self.turn).next_square()) else {
                continue;
            };
            let clause = match self.power_behind(attacker, square) {
                Some(wizard::CANNON_ATTACK) if square == rook.to => wizard::CANNON_CASTLING_PATH,
                power => power.unwrap_or(clause),
            };
            return Err(Refusal::new(clause, format!("{} attacks {square}", self.board.describe(attacker))));
        }
        Ok(())
    }

    fn check_upgrade(&self, square: Square) -> Verdict {
        let piece = || self.board.describe(square);
        require!(!self.board.forms.has(square), wizard::UPGRADE_ONCE, "{} has upgraded already", piece());
        match self.charge_on(square) {
            Some(READY) => Ok(()),
            Some(charge) => {
                Err(Refusal::new(wizard::UPGRADE_READY, format!("{} has charge {charge} of {READY}", piece())))
            }
            None => Err(Refusal::new(wizard::UPGRADE_READY, format!("{square} is not a field"))),
        }
    }

    fn check_swap(&self, Step { from, to, .. }: Step) -> Verdict {
        require!(self.ours().has(to), wizard::JESTER_SWAP, "there is no friend on {to} to swap with");
        require!(!self.board.all(Piece::King).has(to), wizard::JESTER_ROYAL, "a jester never swaps with its royal");
        let strands_pawn = END_RANKS.has(from) && self.board.role_on(to) == Some(Role::PAWN);
        require!(!strands_pawn, wizard::JESTER_PAWN_END_RANK, "the swap would put a pawn on {from}");
        Ok(())
    }

    /// The clause of the form, if it is a form's own rule that lets `attacker` attack `square`.
    pub fn power_behind(&self, attacker: Square, square: Square) -> Option<ClauseId> {
        let by_power = self.board.power_attackers(square, self.board.color_on(attacker)?).has(attacker);
        match self.board.role_on(attacker)? {
            Role::WIZARD => Some(wizard::WIZARD_CAPTURE),
            Role::LION if by_power => Some(wizard::LION_ATTACK),
            Role::CANNON if by_power => Some(wizard::CANNON_ATTACK),
            _ => None,
        }
    }

    /// Why a step that leaves the royal attacked by `attacker` is illegal.
    fn unsafe_step(&self, step: Step, next: &Self, attacker: Square) -> Refusal {
        let royal = next.board.royal(self.turn).unwrap_or(step.to);
        let (checkers, remaining) = (self.checkers(), next.board.checkers(self.turn));
        let by_powers = remaining.into_iter().map(|from| next.power_behind(from, royal)).min().flatten();
        let screens = checkers.into_iter().fold(BitBoard::EMPTY, |all, from| all | get_between_rays(from, royal));
        let clause = match self.kind(step) {
            _ if self.rebirth(step) && self.is_safe_without_rebirth(step) => wizard::PHOENIX_KING_SAFETY,
            Kind::Strike if screens.has(step.to) => wizard::CANNON_SCREEN,
            _ if let Some(clause) = by_powers => clause,
            Kind::Upgrade => wizard::UPGRADE_IN_CHECK,
            Kind::Strike => wizard::LION_KING_SAFETY,
            Kind::Swap => wizard::JESTER_KING_SAFETY,
            Kind::Jump => wizard::CANNON_KING_SAFETY,
            Kind::Sidestep => wizard::STAG_SIDESTEP_SAFETY,
            Kind::EnPassant => chess::EN_PASSANT_KING_SAFETY,
            _ if royal == step.to => chess::CHECK_KING_STEP,
            _ if remaining.is_disjoint(checkers) => chess::CHECK_PIN,
            _ if checkers.len() > 1 => chess::CHECK_DOUBLE,
            _ => chess::CHECK_EVADE,
        };
        Refusal::new(
            clause,
            format!("{} would be in check from {}", next.board.describe(royal), next.board.describe(attacker)),
        )
    }

    /// Whether a capture of a phoenix would be safe if the victim were a plain queen.
    pub fn is_safe_without_rebirth(&self, step: Step) -> bool {
        let mut plain = *self;
        plain.board.forms -= step.to.bitboard();
        plain.is_safe(step)
    }
}
