//! Writes the steps of a game, and of the situations in it.

use cozy_chess::{BitBoard, Square};

use super::{Mishap, Mover, Situation, State};
use crate::board::judge::{HOME, Kind, Ply, Position};
use crate::rules::{Game, Move, Setup, Side};
use crate::scenario::board::Difficulty;
use crate::scenario::{Node, Scenario, Step};

/// Two gestures a second is brisk, and no feat.
const PACE: &str = "500ms";
const HURRIED_MOVES: usize = 4;
/// Long enough for a few gestures, and well within the shortest timeout.
const THINKING_TIME: &str = "6s";

pub struct Script {
    against_ai: bool,
    position: Position,
    steps: Vec<Step>,
    /// The last step is a whole move, made with care.
    ends_with_a_move: bool,
    /// The next move has had its situation, or is hurried.
    is_staged: bool,
    hurried_moves: usize,
    was_reset: bool,
    /// The manual leaves the board no choice but to show its menu.
    is_at_the_menu: bool,
}

impl Script {
    pub fn new(against_ai: bool) -> Self {
        let position = Position::initial();
        Self {
            against_ai,
            position,
            steps: Vec::new(),
            ends_with_a_move: false,
            is_staged: false,
            hurried_moves: 0,
            was_reset: false,
            is_at_the_menu: false,
        }
    }

    pub fn into_scenario(self, name: String) -> Scenario {
        let mut scenario = Scenario::new(name, Setup::initial(Game::Chess));
        scenario.steps = self.steps;
        if self.against_ai { scenario.against_ai(Difficulty::Easy) } else { scenario }
    }

    pub fn is_in_play(&self) -> bool {
        !self.was_reset && self.position.ending().is_none()
    }

    /// Chooses another game of the same mode, if a reset has opened the menu. Says whether it has.
    pub fn begin_again(&mut self) -> bool {
        if !self.is_at_the_menu {
            return false;
        }
        *self = Self { steps: std::mem::take(&mut self.steps), ..Self::new(self.against_ai) };
        let choices: &[&str] = if self.against_ai { &["ai", Difficulty::Easy.name()] } else { &["human"] };
        choices.iter().for_each(|choice| self.add("choose", choice));
        true
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    fn mover(&self, side: Side) -> Mover {
        match (self.against_ai, side) {
            (false, _) => Mover::EitherOfTwo,
            (true, Side::White) => Mover::Player,
            (true, Side::Black) => Mover::Engine,
        }
    }

    fn add(&mut self, key: &str, value: impl ToString) {
        self.steps.extend(Step::new(key, Node::from_text(value), Game::Chess));
        self.ends_with_a_move = false;
    }

    /// Adds a step that leaves the game as it is, unless the next move is under way.
    pub fn add_aside(&mut self, step: Step) {
        if !self.is_staged {
            self.steps.push(step);
            self.ends_with_a_move = false;
        }
    }

    pub fn play(&mut self, mv: Move) {
        let Some(ply) = self.position.ply(mv) else { return };
        self.steps.push(Step::play(mv));
        self.position = self.position.after(ply);
        self.ends_with_a_move = !self.is_staged;
        self.is_staged = self.hurried_moves > 1;
        if self.hurried_moves == 1 {
            self.add("pace", "patient");
        }
        self.hurried_moves = self.hurried_moves.saturating_sub(1);
    }

    /// Plays from the start into the situation, and stages it. Gives the moves of its example that are left.
    pub fn stage_example(&mut self, situation: Situation) -> Vec<Move> {
        let (lead, rest) = situation.example();
        let mut position = self.position.clone();
        let mut read = |text: &str| -> Vec<Move> {
            let next = |text| {
                let ply = position.ply(position.rules().read_move(text).ok()?)?;
                position = position.after(ply);
                Some(ply.mv)
            };
            text.split_whitespace().map_while(next).collect()
        };
        let (lead, rest) = (read(lead), read(rest));
        lead.into_iter().for_each(|mv| self.play(mv));
        self.stage(situation, &rest);
        rest
    }

    /// Whether the situation can be staged now, with these moves to come.
    pub fn allows(&self, situation: Situation, ahead: &[Move]) -> bool {
        let side = self.position.turn();
        if self.is_staged || self.was_reset || self.position.ending().is_some() != (situation.state == State::Finished)
        {
            return false;
        }
        if situation.state == State::Finished {
            return situation.mover == self.mover(!side);
        }
        let Some(ply) = ahead.first().and_then(|&mv| self.position.ply(mv)) else { return false };
        let after = self.position.after(ply);
        let has_state = match situation.state {
            State::Thinking => self.ends_with_a_move,
            State::Waiting | State::Lifted | State::Finished => true,
            State::VictimLifted => ply.kind == Kind::Capture,
            State::Castling => matches!(ply.kind, Kind::Castling { .. }),
            State::EnPassant => matches!(ply.kind, Kind::EnPassant { .. }),
            State::Promoting => ply.promotion().is_some(),
        };
        // With every piece on a starting square, any of this could be taken for a reset.
        let is_under_way = self.position.occupied() != HOME && after.occupied() != HOME;
        situation.mover == self.mover(side)
            && has_state
            && is_under_way
            && after.ending().is_none()
            && self.bystander(ply).is_some()
    }

    /// A piece of the other side that the moving piece cannot take.
    fn bystander(&self, ply: Ply) -> Option<Square> {
        let involved: BitBoard = self.position.plies_from(ply.from).flat_map(|other| other.gestures()).collect();
        (self.position.occupied() - self.position.own() - involved).iter().next()
    }

    /// Adds the steps of a situation that it [`allows`](Self::allows). Unless that is a reset, the next move may follow.
    pub fn stage(&mut self, Situation { mover, state, mishap }: Situation, ahead: &[Move]) {
        let ply = ahead.first().and_then(|&mv| self.position.ply(mv));
        let mut pieces = self.position.occupied();
        if let Some(ply) = ply.filter(|_| state != State::Finished) {
            self.enter(state, ply, ahead.get(1).filter(|_| mover == Mover::Player), &mut pieces);
        }
        match (mishap, ply.filter(|_| state != State::Finished)) {
            (Mishap::OutOfTurn, Some(ply)) => {
                self.touch(self.bystander(ply).into_iter().flat_map(|at| [at, at]), &mut pieces)
            }
            (Mishap::OutOfTurn, None) => {
                let lift =
                    Node::from_map([("square", Node::from_text(self.position.king())), ("for", Node::from_text("1s"))]);
                self.steps.extend(Step::new("lift", lift, Game::Chess));
            }
            (Mishap::PutBack, _) => self.put_back(&mut pieces),
            (Mishap::PowerCut, _) => {
                self.add("power", "off");
                self.put_back(&mut pieces);
                self.add("power", "on");
            }
            (Mishap::MovedWhileOff, _) => {
                self.add("power", "off");
                if let Some(ply) = ply.filter(|_| pieces == self.position.occupied()) {
                    self.touch([ply.from].into_iter().chain((ply.kind == Kind::Quiet).then_some(ply.to)), &mut pieces);
                }
                self.add("power", "on");
                self.put_back(&mut pieces);
            }
            (Mishap::SetUpWhileOff, _) => {
                // The first cycle shows that there is a save to end.
                [("power", "cycle"), ("power", "off"), ("pieces", "home"), ("power", "on")]
                    .into_iter()
                    .for_each(|(key, value)| self.add(key, value));
                self.was_reset = true;
            }
            (Mishap::Reset, _) => {
                self.add("pieces", "home");
                self.was_reset = true;
                self.is_at_the_menu = state != State::Finished;
            }
            (Mishap::Hurry, _) => {
                self.add("pace", PACE);
                self.hurried_moves = HURRIED_MOVES;
            }
        }
        self.is_staged = true;
    }

    /// The engine is told its `reply` beforehand if the board may ask before the move is played out.
    fn enter(&mut self, state: State, ply: Ply, reply: Option<&Move>, pieces: &mut BitBoard) {
        let gestures = match state {
            State::Thinking => {
                let slow = [("reply", ply.mv.as_str()), ("after", THINKING_TIME), ("wait", "false")];
                let step = Step::new(
                    "engine",
                    Node::from_map(slow.map(|(key, text)| (key, Node::from_text(text)))),
                    Game::Chess,
                );
                let last = self.steps.len().saturating_sub(1);
                self.steps.splice(last..last, step);
                0
            }
            State::Waiting | State::Finished => 0,
            State::Lifted => 1,
            State::VictimLifted => 2,
            State::Castling | State::EnPassant => {
                reply.into_iter().for_each(|reply| self.add("engine", reply));
                2
            }
            State::Promoting => ply.gestures().len(),
        };
        self.touch(ply.gestures().into_iter().take(gestures), pieces);
    }

    fn touch(&mut self, squares: impl IntoIterator<Item = Square>, pieces: &mut BitBoard) {
        for square in squares {
            self.add(if pieces.has(square) { "lift" } else { "place" }, square);
            *pieces ^= square.bitboard();
        }
    }

    /// The mover's piece goes back before its victim, or the gestures would be a capture.
    fn put_back(&mut self, pieces: &mut BitBoard) {
        let (occupied, own) = (self.position.occupied(), self.position.own());
        let (surplus, gaps) = (*pieces - occupied, occupied - *pieces);
        self.touch(surplus.iter().chain(gaps & own).chain(gaps - own), pieces);
    }
}
