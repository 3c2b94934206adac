//! Whole deeds, spelled out as the gestures that a person would make.

use cozy_chess::{BitBoard, Square};

use super::menu::difficulty_square;
use super::position::squares_of;
use super::resumption::MISMATCH_IS_OPEN;
use super::{HOME, Judge, Phase, Turn, senseless};
use crate::finding::{Evidence, Stop};
use crate::rules::Move;
use crate::scenario::board::{BoardSetup, Choice, Power};

impl Judge {
    /// Brings a new board to `start`. Faults on the way are left to the scenarios that are about
    /// them, unless they bar the way.
    pub fn begin(&mut self, start: BoardSetup) -> Result<(), Stop> {
        self.hand.arrange(if start == BoardSetup::PowerOn { BitBoard::EMPTY } else { HOME })?;
        let choices = match start {
            BoardSetup::Off => return Ok(()),
            BoardSetup::PowerOn => return self.power(Power::On),
            BoardSetup::Menu => vec![],
            BoardSetup::Human => vec![Choice::Human],
            BoardSetup::Ai(level) => vec![Choice::Ai, Choice::Difficulty(level)],
            BoardSetup::SensorTest => vec![Choice::SensorTest],
        };
        let reached =
            self.power(Power::On).and_then(|()| choices.into_iter().try_for_each(|choice| self.choose(choice)));
        if reached.is_ok() {
            self.verdicts.hand_over(&mut Evidence::default());
            self.verdicts.take_breaches();
            self.verdicts.forget_unconfirmed();
        }
        reached
    }

    /// Chooses with a borrowed piece, which then goes back.
    pub fn choose(&mut self, choice: Choice) -> Result<(), Stop> {
        let square = match (choice, &self.phase) {
            (_, Phase::Open(reason)) => return Err(Stop::Ended(reason.clone())),
            (Choice::Difficulty(_), _) if self.has_no_difficulties && self.is_against_ai() => return Ok(()),
            (Choice::Human, Phase::Menu) => self.human_square,
            (Choice::Ai, Phase::Menu) => self.ai_square,
            (Choice::Difficulty(level), Phase::Difficulty { .. }) => difficulty_square(level),
            (Choice::SensorTest, Phase::Menu) => return self.choose_sensor_test(),
            (Choice::ComingSoon, Phase::Menu) => return self.choose_coming_soon(),
            (Choice::Ai, Phase::WithoutWifi) => return self.try_ai_again(),
            // A board may start the next game, or resume one with no moves, without its menu.
            (_, Phase::Turn(_)) if self.history.skipped_the_menu && !self.history.moved => {
                let same = choice == Choice::Human && self.difficulty.is_none();
                return if same { Ok(()) } else { Err(Stop::Ended("the board began a game without its menu".into())) };
            }
            _ => return Err(senseless("the board does not offer that choice now")),
        };
        let borrowed = (self.hand.pieces() & HOME).next_square();
        borrowed.map_or(Ok(()), |home| self.lift(home))?;
        self.place(square)?;
        self.lift(square)?;
        borrowed.map_or(Ok(()), |home| self.place(home))
    }

    /// The turn, if a game is waiting for a move with every piece in its place.
    fn open_turn(&mut self) -> Result<Turn, Stop> {
        self.notice_a_permitted_reset()?;
        self.await_reply()?;
        match &self.phase {
            Phase::Turn(turn) if self.amiss().is_empty() && self.hand.sensed() == self.hand.pieces() => Ok(*turn),
            Phase::Completing(made) | Phase::Promoting { made, .. } if self.amiss().is_empty() => {
                Err(Stop::Ended(format!("the board holds to {}, which was taken back", made.ply.mv)))
            }
            Phase::Turn(_) | Phase::Thinking(_) | Phase::Completing(_) | Phase::Promoting { .. } => {
                Err(senseless("a move cannot be played while a piece is out of place or a sensor is wrong"))
            }
            Phase::Mismatched(_) => Err(Stop::Ended(MISMATCH_IS_OPEN.into())),
            Phase::Open(reason) => Err(Stop::Ended(reason.clone())),
            Phase::Over { .. } => {
                let ending = self.position.ending().map_or("a draw", |ending| ending.name());
                Err(Stop::Ended(format!("the board ended the game as {ending}, where the scenario plays on")))
            }
            _ => Err(senseless("a move cannot be played: the board has no game in progress")),
        }
    }

    /// Makes a legal move, or the rest of one that gestures have begun. Against the AI, `reply` is what
    /// the engine is to answer.
    pub fn play(&mut self, mv: Move, reply: Option<Move>) -> Result<(), Stop> {
        let made = self.position.ply(mv).and_then(|ply| self.gestures_made_of(ply));
        let dictated = if made.is_some() { None } else { self.open_turn()?.dictated };
        let ply = self.position.ply(mv).ok_or_else(|| senseless(format!("{mv} is not legal on the board")))?;
        if let Some(dictated) = dictated.filter(|dictated| dictated.mv != mv) {
            return Err(Stop::Ended(format!("the engine played {}, where the scenario has {mv}", dictated.mv)));
        }
        if self.difficulty.is_some() && ply.promotion().is_some_and(|piece| piece != 'q') {
            return Err(Stop::Ended("against the AI, a pawn can only become a queen".into()));
        }
        self.script.foreseen = reply;
        if made.is_none() && self.plays_in_haste(ply)? {
            return Ok(());
        }
        for &square in &ply.gestures()[made.unwrap_or(0)..] {
            self.touch(square, |hand| hand.toggle(square))?;
        }
        let selector = ply.promotion().filter(|_| self.difficulty.is_none()).and_then(|piece| self.selector_for(piece));
        selector.map_or(Ok(()), |square| self.select(square))
    }

    /// Uses a spare piece, or the one that stands on the selector.
    fn select(&mut self, square: Square) -> Result<(), Stop> {
        let borrowed = self.hand.pieces().has(square);
        if borrowed {
            self.lift(square)?;
        }
        self.place(square)?;
        if matches!(self.phase, Phase::Promoting { .. }) {
            self.lift(square)?;
            if borrowed {
                self.place(square)?;
            }
        }
        Ok(())
    }

    /// Tries a move that the rules forbid, and takes it back. Says whether the board offered it, or
    /// `None` if a hand cannot try it.
    pub fn attempt(&mut self, uci: &str) -> Result<Option<bool>, Stop> {
        let pieces = self.hand.pieces();
        let Some((from, to)) = squares_of(uci).filter(|&(from, to)| pieces.has(from) && from != to) else {
            return Ok(None);
        };
        if matches!(self.phase, Phase::Over { .. }) {
            return self.lift(from).and_then(|()| self.place(from)).map(|()| Some(false));
        }
        // Magnets cannot misspell a promotion, nor know that a player has resigned.
        if self.open_turn()?.dictated.is_some() || self.position.between(from, to, 'q').is_some() {
            return Ok(None);
        }
        self.lift(from)?;
        // Onto another piece, or back home, the same gestures could as well be a capture or a reset.
        // A board that has lit the square has shown its fault, and would only lose the game by it.
        if !pieces.has(to) && pieces ^ from.bitboard() ^ to.bitboard() != HOME && self.wrong_hint(to).is_none() {
            if let Err(stop) = self.place(to) {
                return self.hand.arrange(pieces).and(Err(stop));
            }
            self.lift(to)?;
        }
        let was_offered = self.wrong_hint(to).is_some();
        self.place(from).map(|()| Some(was_offered))
    }

    /// Brings pieces to exactly these squares: first the surplus comes off, then the gaps are filled.
    pub fn arrange(&mut self, wanted: BitBoard) -> Result<(), Stop> {
        let (surplus, gaps) = (self.hand.pieces() - wanted, wanted - self.hand.pieces());
        let in_game =
            matches!(self.phase, Phase::Turn(_) | Phase::Thinking(_) | Phase::Completing(_) | Phase::Promoting { .. });
        if !in_game || (surplus | gaps).is_empty() {
            surplus.iter().try_for_each(|square| self.lift(square))?;
            return gaps.iter().try_for_each(|square| self.place(square));
        }
        // These are no moves, so whatever the board makes of them on the way is not judged.
        let label = self.reset_label(!self.amiss().is_empty());
        for square in surplus.iter().chain(gaps) {
            self.hand.pause()?;
            self.make_gesture(|hand| hand.toggle(square))?;
        }
        if self.hand.sensed() == HOME && self.position.occupied() != HOME {
            return self.judge_reset(label);
        }
        if matches!(self.phase, Phase::Thinking(_)) {
            return self.while_thinking();
        }
        self.history.touched = true;
        let turn = if let Phase::Turn(turn) = self.phase { turn } else { Turn::default() };
        self.go_on_with(turn.fumbled());
        self.hand.pause()
    }
}
