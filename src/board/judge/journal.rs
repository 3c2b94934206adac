//! What it takes to bring another board to where this one should be, with a careful hand.

use cozy_chess::Square;

use super::{HOME, Judge, Label, Phase};
use crate::board::device::{Answer, Reply};
use crate::finding::Stop;
use crate::rules::{Move, Side};
use crate::scenario::board::BoardSetup;
use crate::spec::ClauseId;

/// Something done to the board that a careful game does not have. It may be why a later fault shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Disturbance {
    /// What is broken if the game does not go on as it should.
    pub clause: ClauseId,
    /// Reads after "after": "a power cut". It is the kind of its finding too.
    pub what: &'static str,
}

impl Disturbance {
    pub const fn new(clause: ClauseId, what: &'static str) -> Self {
        Self { clause, what }
    }

    pub const fn label(self) -> Label {
        Label::new(self.clause, self.what)
    }
}

/// The course of things since the menu opened.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Course {
    /// `None` until the menu opens, and once a board cannot be led the same way again.
    pub start: Option<BoardSetup>,
    /// `None` stands for a turn in which the engine gave no move.
    pub moves: Vec<Option<Move>>,
    /// The engine's move, if it has yet to be made.
    pub dictated: Option<Move>,
    /// The squares touched since every piece was last in its place.
    pub gestures: Vec<Square>,
}

#[derive(Debug, Clone, Default)]
pub struct Journal {
    pub course: Course,
    /// The latest one.
    pub disturbance: Option<Disturbance>,
    /// No move has been made since.
    pub is_recent: bool,
    /// The gestures of the course belong to it, so a careful hand would not repeat them.
    pub is_unsettled: bool,
    /// The power has been cut in this game.
    pub was_resumed: bool,
    /// The judge has lifted a piece of its own accord.
    pub was_probed: bool,
    /// What the engine has been told to answer next.
    pub replies: Vec<Reply>,
    pub wifi_down: bool,
}

impl Journal {
    pub(super) fn disturb(&mut self, disturbance: Disturbance) {
        (self.disturbance, self.is_recent, self.is_unsettled) = (Some(disturbance), true, true);
    }

    /// Every piece is in its place.
    pub(super) fn settle(&mut self) {
        self.course.gestures.clear();
        self.is_unsettled = false;
    }

    pub(super) fn begin(&mut self, start: BoardSetup) {
        self.course = Course { start: Some(start), ..Course::default() };
        (self.is_unsettled, self.was_resumed) = (false, false);
    }

    pub(super) fn add_move(&mut self, mv: Option<Move>) {
        self.course.moves.push(mv);
        (self.course.dictated, self.is_recent) = (None, false);
        self.settle();
    }

    /// The same game without the gestures of a move that is under way. A board that is led along it
    /// has to show at the end that it is in step.
    pub fn without_gestures(&self) -> Self {
        Self { course: Course { gestures: Vec::new(), ..self.course.clone() }, is_unsettled: true, ..self.clone() }
    }

    /// The same moves by two players, if they can make them.
    pub fn for_two_players(&self) -> Option<Self> {
        let is_game = matches!(self.course.start, Some(BoardSetup::Ai(_))) && !self.course.moves.contains(&None);
        let course = Course { start: Some(BoardSetup::Human), dictated: None, ..self.course.clone() };
        is_game.then(|| Self { course, ..Self::default() })
    }
}

impl Judge {
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Whether the journal leads to the state that the scenario expects now.
    pub fn is_at_rest(&self) -> bool {
        let in_place = match self.journal.course.start {
            Some(BoardSetup::Menu) => self.hand.pieces() == HOME && self.journal.course.gestures.is_empty(),
            Some(_) => self.hand.pieces() == self.position.occupied(),
            None => false,
        };
        let awaits_engine = self.is_against_ai()
            && self.position.turn() == Side::Black
            && self.position.ending().is_none()
            && self.journal.course.dictated.is_none();
        in_place && !awaits_engine && self.hand.sensed() == self.hand.pieces()
    }

    /// Leads a new board along a journal. It lifts no piece on the way but those that the moves need.
    pub fn retrace(&mut self, journal: &Journal) -> Result<(), Stop> {
        let Course { start, moves, dictated, gestures } = &journal.course;
        self.begin(start.ok_or_else(|| Stop::Ended("the board has not opened its menu".into()))?)?;
        for (index, mv) in moves.iter().enumerate() {
            let Some(mv) = *mv else { continue };
            let reply = moves.get(index + 1).copied().unwrap_or(*dictated);
            let is_unanswered = moves.get(index + 1) == Some(&None);
            if is_unanswered {
                self.journal.replies.push(Answer::Status(503).into());
            }
            self.may_probe = is_unanswered || (index + 1 == moves.len() && journal.is_unsettled);
            self.play(mv, reply)?;
        }
        self.may_probe = true;
        self.journal.replies.clone_from(&journal.replies);
        if journal.wifi_down {
            self.set_wifi(false)?;
        }
        for &square in gestures {
            self.touch(square, |hand| hand.toggle(square))?;
        }
        self.read = self.hand.now();
        Ok(())
    }

    /// Notes a gesture that has been judged.
    pub(super) fn note_gesture(&mut self) {
        let in_place = match self.phase {
            Phase::Menu => self.hand.sensed() == HOME,
            Phase::Turn(_) | Phase::Thinking(_) => self.amiss().is_empty(),
            _ => false,
        };
        if in_place {
            self.journal.settle();
        }
    }
}
