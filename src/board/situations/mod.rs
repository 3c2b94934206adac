//! Each state that a game on a board can be in, with each thing that a clumsy person may do there.
//! A certificate has a case for every pair, and generated games are steered through them.

mod script;

pub use script::Script;

use super::judge::clause_against_ai;
use crate::scenario::Scenario;
use crate::spec::{ClauseId, openchess};

/// Whose move it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mover {
    EitherOfTwo,
    /// White, against the AI.
    Player,
    Engine,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum State {
    /// The engine has not replied yet.
    Thinking,
    Waiting,
    Lifted,
    VictimLifted,
    /// The king has landed, and the rook has not moved.
    Castling,
    /// The pawn has landed, and its victim still stands.
    EnPassant,
    Promoting,
    /// The mover has ended the game.
    Finished,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mishap {
    OutOfTurn,
    PutBack,
    PowerCut,
    MovedWhileOff,
    SetUpWhileOff,
    Reset,
    Hurry,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Situation {
    pub mover: Mover,
    pub state: State,
    pub mishap: Mishap,
}

const STATES: [(State, &str); 8] = [
    (State::Thinking, "thinks"),
    (State::Waiting, "is to move"),
    (State::Lifted, "has a piece up"),
    (State::VictimLifted, "has both pieces of a capture up"),
    (State::Castling, "has yet to move the rook of a castling"),
    (State::EnPassant, "has yet to remove a pawn taken en passant"),
    (State::Promoting, "has yet to choose a promotion"),
    (State::Finished, "has mated"),
];

const MISHAPS: [(Mishap, &str); 7] = [
    (Mishap::OutOfTurn, "A piece is touched out of turn"),
    (Mishap::PutBack, "The pieces are put back"),
    (Mishap::PowerCut, "The power is cut"),
    (Mishap::MovedWhileOff, "The power returns with a piece out of place"),
    (Mishap::SetUpWhileOff, "The pieces are set up with the power off"),
    (Mishap::Reset, "The reset gesture is made"),
    (Mishap::Hurry, "The hand stops waiting for the lights"),
];

const MOVERS: [(Mover, &str); 3] = [
    (Mover::EitherOfTwo, "one of two players"),
    (Mover::Player, "the player against the AI"),
    (Mover::Engine, "the engine"),
];

fn words<T: PartialEq>(table: &[(T, &'static str)], key: T) -> &'static str {
    table.iter().find(|entry| entry.0 == key).map_or("", |entry| entry.1)
}

impl Situation {
    pub fn all() -> impl Iterator<Item = Self> {
        let states = MOVERS.into_iter().flat_map(|(mover, _)| STATES.map(|(state, _)| (mover, state)));
        let all = states.flat_map(|(mover, state)| MISHAPS.map(|(mishap, _)| Self { mover, state, mishap }));
        all.filter(|situation| situation.can_arise())
    }

    fn can_arise(self) -> bool {
        let has_state = match self.state {
            State::Thinking => self.mover == Mover::Engine,
            State::Promoting => self.mover == Mover::EitherOfTwo,
            _ => true,
        };
        has_state
            && match self.mishap {
                Mishap::OutOfTurn | Mishap::PowerCut | Mishap::Reset => true,
                Mishap::PutBack => !matches!(self.state, State::Thinking | State::Waiting | State::Finished),
                Mishap::MovedWhileOff => self.state != State::Finished,
                // With the power off, a board cannot tell the other states from this one.
                Mishap::SetUpWhileOff => self.state == State::Waiting,
                Mishap::Hurry => self.state == State::Waiting && self.mover != Mover::Player,
            }
    }

    pub fn is_against_ai(self) -> bool {
        self.mover != Mover::EitherOfTwo
    }

    /// The clause that it puts to the test.
    fn clause(self) -> ClauseId {
        use openchess::*;
        let (by_engine, has_landed) =
            (self.mover == Mover::Engine, matches!(self.state, State::Castling | State::EnPassant | State::Promoting));
        let clause = match (self.mishap, self.state) {
            (Mishap::OutOfTurn, State::Finished) => END_LIFT,
            (Mishap::OutOfTurn, _) => MOVE_RECOVER,
            (Mishap::PutBack, _) if has_landed => MOVE_TAKE_BACK,
            (Mishap::PutBack, _) if by_engine => MOVE_RECOVER,
            (Mishap::PutBack, _) => MOVE_CANCEL,
            (Mishap::PowerCut, State::Finished) => END_STAYS_OVER,
            (Mishap::PowerCut, State::Lifted | State::VictimLifted) if by_engine => SAVE_MID_MOVE,
            (Mishap::PowerCut, _) if has_landed => SAVE_MID_MOVE,
            (Mishap::PowerCut, _) => SAVE_RESUME,
            (Mishap::MovedWhileOff, _) => SAVE_MOVED_PIECES,
            (Mishap::SetUpWhileOff, _) => RESET_AT_BOOT,
            (Mishap::Reset, State::Finished) => END_NEW_GAME,
            (Mishap::Reset, State::Waiting) if !by_engine => RESET_ANY_PIECE,
            (Mishap::Reset, _) => RESET_ANY_STATE,
            (Mishap::Hurry, _) => MOVE_HURRIED,
        };
        if self.is_against_ai() { clause_against_ai(clause) } else { clause }
    }

    /// The moves that lead to its state, and the state's own move with a few more.
    pub fn example(self) -> (&'static str, &'static str) {
        match (self.state, self.mover == Mover::Engine) {
            (State::Waiting, false) if self.mishap == Mishap::Hurry => ("e4 d5", "exd5 Qxd5 Nc3 Qe5+ Be2 Nf6"),
            (State::Thinking | State::Waiting | State::Lifted, false) => ("e4 d6", "Nf3 Nc6 Bc4 e6"),
            (State::Thinking | State::Waiting | State::Lifted, true) => ("e4", "e5 Nf3 Nc6 Bc4 Bc5"),
            (State::VictimLifted, false) => ("e4 d5", "exd5 Nf6 Nc3 a6"),
            (State::VictimLifted, true) => ("e4 d5 exd5", "Qxd5 Nc3 Qd8"),
            (State::Castling, false) => ("e4 e5 Nf3 Nf6 Bc4 Bc5", "O-O d6 Re1 a6"),
            (State::Castling, true) => ("e4 e5 Nf3 Nf6 Bc4 Bc5 d3", "O-O Nc3 Re8"),
            (State::EnPassant, false) => ("e4 a6 e5 d5", "exd6 Nf6 Nf3 a5"),
            (State::EnPassant, true) => ("a3 d5 h3 d4 e4", "dxe3 Nf3 Nc6"),
            (State::Promoting, _) => {
                ("a4 h6 Ra3 a6 Nc3 b6 d4 c6 Bf4 d6 Qd2 e6 g4 a5 g5 Nd7 gxh6 Bb7 hxg7 Qc7", "gxh8=Q Rb8 Qe5")
            }
            (State::Finished, false) => ("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", ""),
            (State::Finished, true) => ("f3 e5 g4 Qh4#", ""),
        }
    }

    /// Its case in a certificate.
    pub fn case(self) -> Scenario {
        let mut script = Script::new(self.is_against_ai());
        let rest = script.stage_example(self);
        if script.is_in_play() {
            rest.into_iter().for_each(|mv| script.play(mv));
        }
        let name = format!(
            "{} when {} {}",
            words(&MISHAPS, self.mishap),
            words(&MOVERS, self.mover),
            words(&STATES, self.state)
        );
        let mut scenario = script.into_scenario(name);
        scenario.covers = vec![self.clause()];
        scenario
    }
}
