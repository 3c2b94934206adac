//! A game of classic or wizard chess.

use super::blame::FEN_RULINGS;
use super::clause::{self, restate, restate_all, restate_refusal};
use super::compare::Difference;
use super::fen::Fen;
use super::past::Past;
use super::position::{FIELDS, Kind, Position};
use super::repetition::{History, Visit};
use super::role::side;
use super::step::{Step, wire};
use crate::rules::{
    Charge, Claim, Diagram, FenPart, Move, Outcome, Reason, Refusal, Rules, Setup, SetupError, Side, SpecialMove, Topic,
};
use crate::spec::ClauseId;

#[derive(Debug, Clone)]
pub struct Chess {
    pub position: Position,
    pub history: History,
    pub past: Past,
    outcome: Option<Outcome>,
}

impl Chess {
    pub fn open(setup: &Setup) -> Result<Self, SetupError> {
        let position = Fen::parse(setup.game, setup.fen())?.position.validated(setup)?;
        let mut game = Self { position, history: History::default(), past: Past::default(), outcome: None };
        game.arrive();
        Ok(game)
    }

    fn arrive(&mut self) {
        let position = &self.position;
        self.history.push(Visit::to(position));
        self.outcome = match position.can_move() {
            false if position.checkers().is_empty() => Some(Outcome::draw(Reason::Stalemate)),
            false => Some(Outcome::win(side(!position.turn), Reason::Checkmate)),
            true if position.lacks_material() => Some(Outcome::draw(Reason::InsufficientMaterial)),
            true if self.history.repeats() >= 5 => Some(Outcome::draw(Reason::Fivefold)),
            true if position.halfmove >= 150 => Some(Outcome::draw(Reason::SeventyFiveMoves)),
            true => None,
        };
    }

    /// Whether no earlier position can come again. In wizard chess a swap can take a pawn back, and a
    /// phoenix can be reborn and promoted, so only a loss of material is for ever.
    fn is_irreversible(&self, next: &Position) -> bool {
        if next.is_wizard() {
            next.board.occupied().len() < self.position.board.occupied().len()
        } else {
            next.halfmove == 0
        }
    }

    fn setup_of(position: &Position) -> Setup {
        Setup {
            charge: position.is_wizard().then_some(position.charge),
            ..Setup::at(position.game, position.to_string())
        }
    }

    /// The position before the move that led here, and that move.
    fn last_step(&self, last: Option<(&dyn Rules, Move)>) -> Option<(Position, Step)> {
        let (before, mv) = last?;
        let position = Fen::parse(self.position.game, &before.fen()).ok()?.position;
        Some((Position { charge: before.charge().unwrap_or_default(), ..position }, Step::of_wire(mv.as_str()).ok()?))
    }

    fn own(&self, refusal: Refusal) -> Refusal {
        restate_refusal(self.position.game, refusal)
    }
}

impl Rules for Chess {
    fn turn(&self) -> Side {
        side(self.position.turn)
    }

    fn move_number(&self) -> u32 {
        self.position.fullmove
    }

    fn fen(&self) -> String {
        self.position.to_string()
    }

    fn fen_differences(&self, fen: &str, last: Option<(&dyn Rules, Move)>) -> Vec<(FenPart, Refusal)> {
        // The wizard spec's example writes the square with no capturer near, so it leaves no choice.
        let must_name_square = self.position.is_wizard() && last.is_some();
        let differences = match self.position.differences(fen, must_name_square) {
            Ok(differences) => differences,
            Err(refusal) => return vec![(FenPart::Syntax, self.own(refusal))],
        };
        let blame = |Difference { part, reason }| {
            (part.into(), self.own(Refusal::new(self.blame_difference(part, self.last_step(last)), reason)))
        };
        let mut blamed: Vec<(FenPart, Refusal)> = differences.into_iter().map(blame).collect();
        blamed.sort_by_key(|(_, refusal)| FEN_RULINGS.contains(&refusal.clause));
        blamed
    }

    fn charge(&self) -> Option<Charge> {
        self.position.is_wizard().then_some(self.position.charge)
    }

    fn check_charge(&self, charge: Charge, last: Option<(&dyn Rules, Move)>) -> Result<(), Refusal> {
        let differing = (0..FIELDS.len())
            .filter(|&index| self.position.is_wizard() && charge[index] != self.position.charge[index]);
        // What a field under a form shows is only our ruling, so any other difference comes first.
        let Some(index) = differing.min_by_key(|&index| self.position.board.forms.has(FIELDS[index])) else {
            return Ok(());
        };
        let (field, expected, actual) = (FIELDS[index], self.position.charge[index], charge[index]);
        let clause = self.blame_charge(field, actual, self.last_step(last));
        Err(Refusal::new(clause, format!("the charge on {field} should be {expected}, not {actual}")))
    }

    fn legal(&self) -> Vec<Move> {
        let mut steps = self.position.legal_steps();
        steps.sort_by_cached_key(|step| u64::from_be_bytes(step.bytes()));
        steps.into_iter().map(|step| wire(&[step])).collect()
    }

    fn in_check(&self) -> bool {
        !self.position.checkers().is_empty()
    }

    fn check_clause(&self) -> ClauseId {
        restate(self.position.game, self.blame_check())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn lacks_material(&self) -> bool {
        self.position.lacks_material()
    }

    fn claims(&self) -> Vec<Claim> {
        let is_stuck = self.outcome.is_some_and(|end| matches!(end.reason, Reason::Checkmate | Reason::Stalemate));
        let holds = |claim: &Claim| match claim {
            Claim::Threefold => self.history.repeats() >= 3,
            Claim::FiftyMove => self.position.halfmove >= 100 && !is_stuck,
        };
        Claim::ALL.into_iter().filter(holds).collect()
    }

    fn read_move(&self, text: &str) -> Result<Move, Refusal> {
        let step = self.position.read_step(text, |step| self.position.is_legal(step));
        step.map(|step| wire(&[step])).map_err(|refusal| self.own(refusal))
    }

    fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        let step = Step::of_wire(mv.as_str()).map_err(|refusal| self.own(refusal))?;
        let next = self.position.try_step(step).map_err(|refusal| self.own(self.blame_refusal(step, refusal)))?;
        if self.is_irreversible(&next) {
            self.history.clear();
        }
        self.past.record(&self.position, step, &next);
        self.position = next;
        self.arrive();
        Ok(())
    }

    fn notation(&self, mv: Move) -> String {
        let step = Step::of_wire(mv.as_str()).ok().filter(|&step| self.position.is_legal(step));
        step.map_or_else(|| mv.to_string(), |step| self.position.san(step))
    }

    fn clauses_of(&self, mv: Move) -> Vec<ClauseId> {
        let clauses =
            Step::of_wire(mv.as_str()).and_then(|step| self.position.check_movement(step).map(|()| self.grounds(step)));
        restate_all(self.position.game, clauses.unwrap_or_else(|refusal| vec![refusal.clause]))
    }

    fn near_misses(&self) -> Vec<Move> {
        let steps = self.position.tempting_steps().into_iter().filter(|&step| !self.position.is_legal(step));
        steps.map(|step| wire(&[step])).collect()
    }

    fn clause(&self, topic: Topic) -> ClauseId {
        restate(self.position.game, self.blame_topic(topic))
    }

    fn plain_clause(&self, topic: Topic) -> ClauseId {
        restate(self.position.game, clause::on(topic))
    }

    fn special_move(&self, mv: Move) -> Option<SpecialMove> {
        let step = Step::of_wire(mv.as_str()).ok().filter(|&step| self.position.is_legal(step))?;
        let variant = match self.position.kind(step) {
            Kind::Plain => Some(step.promotion?.name()),
            Kind::DoubleStep => return None,
            Kind::Castle => Some(if step.to > step.from { "kingside" } else { "queenside" }),
            Kind::Upgrade => Some(self.position.mover(step).name()),
            Kind::EnPassant | Kind::Strike | Kind::Swap | Kind::Jump | Kind::Sidestep => None,
        };
        Some(SpecialMove { clause: restate(self.position.game, self.position.action(step)), variant })
    }

    fn perft(&self, depth: u32) -> u64 {
        self.position.perft(depth)
    }

    fn setup(&self) -> Setup {
        Self::setup_of(&self.position)
    }

    fn simpler(&self) -> Vec<Setup> {
        self.position.simpler().iter().map(Self::setup_of).collect()
    }

    fn flag_fall(&self) -> Outcome {
        if self.position.waiting_side_could_mate() {
            Outcome::win(!self.turn(), Reason::Timeout)
        } else {
            Outcome::draw(Reason::TimeoutInsufficientMaterial)
        }
    }

    fn diagram(&self) -> Diagram {
        let charged = FIELDS.iter().zip(self.position.charge).filter(|&(_, charge)| charge > 0);
        let charged: Vec<String> = charged.map(|(field, charge)| format!("{field} {charge}")).collect();
        let aside = if charged.is_empty() { String::new() } else { format!("charge: {}", charged.join(", ")) };
        Diagram { aside, ..Diagram::of_fen(&self.fen()).unwrap_or_default() }
    }
}
