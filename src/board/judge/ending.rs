//! The end of a game, and the reset gesture.

use std::time::Duration;

use cozy_chess::{BitBoard, Square};

use super::menu::{is_menu, menu_stands};
use super::position::Ending;
use super::signals::{is_turn_signal, turn_lights};
use super::turn::NOT_TAKEN;
use super::{
    ANIMATION, Disturbance, Fault, HOME, Judge, Label, Made, Moment, Phase, REACTION, Record, STILLNESS, Turn, mentions,
};
use crate::finding::{Severity, Stop};
use crate::rules::Side;
use crate::scenario::board::{BoardSetup, Colour, Picture};
use crate::spec::{ClauseId, Field, openchess};

/// Longer than any one burst of fireworks.
const BURST: Duration = Duration::from_secs(12);
/// The manual's "~1.5 s".
const HOLD: std::ops::RangeInclusive<Duration> = Duration::from_millis(900)..=Duration::from_millis(3500);

pub const EARLIER_GAME: Disturbance = Disturbance::new(openchess::RESET_FRESH, "an earlier game");

pub const IN_MID_MOVE: Label = Label::new(openchess::RESET_ANY_STATE, "in the middle of a move");
const ON_THE_ENGINES_TURN: Label = Label::new(openchess::RESET_ANY_STATE, "on the engine's turn");
const WHILE_PROMOTING: Label = Label::new(openchess::RESET_ANY_STATE, "while a promotion is to be chosen");

pub fn result_line(record: &Record, since: Moment) -> Option<&str> {
    record.lines(since).find(|line| ["CHECKMATE", "STALEMATE", "DRAW"].iter().any(|word| line.contains(word)))
}

fn fireworks() -> Picture {
    Picture::of(BitBoard::FULL, Colour::Any)
}

impl Ending {
    fn clause(self) -> ClauseId {
        match self {
            Self::Checkmate => openchess::END_CHECKMATE,
            Self::Stalemate => openchess::END_STALEMATE,
            Self::FiftyMoves => openchess::END_FIFTY_MOVES,
            Self::Material => openchess::END_MATERIAL,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::FiftyMoves => "a draw by the fifty-move rule",
            Self::Material => "a draw by insufficient material",
        }
    }
}

impl Judge {
    pub(super) fn judge_ending(&mut self, made: Made, ending: Ending, notation: &str) -> Result<(), Stop> {
        let (since, side) = (self.signalled_since(made), self.position.turn());
        self.hand.wait_until(ANIMATION, |record| record.since(since).has_fireworks())?;
        self.hand.wait_until(REACTION, |record| result_line(record, since).is_some())?;
        let record = self.hand.record();
        let ended = result_line(record, since).is_some() || record.since(since).has_fireworks();
        let taken = ended || record.picture() != self.gesture.1;
        if !ended {
            let message = format!("{notation} is {}, but the board did not end the game", ending.name());
            let fault = Fault::lights(message, fireworks(), record.picture()).quoting(record, since);
            return Err(fault.fatal_as(match made.stake {
                stake if made.was_unlit => stake,
                _ if taken => Label::new(ending.clause(), "missed"),
                stake if stake.kind == NOT_TAKEN => Label::new(stake.clause, "a last move is not taken"),
                stake => stake,
            }));
        }
        let is_mate = ending == Ending::Checkmate;
        if let Some(line) = result_line(record, since).filter(|line| line.contains("CHECKMATE") != is_mate) {
            let message = format!("{notation} is {}, but the board printed {line}", ending.name());
            let fault = Fault::new(Field::Outcome, message, ending.name(), line).severity(Severity::WrongState);
            return Err(fault.kind("another result").fatal(ending.clause()));
        }
        // It did not wait for the rook, or for the pawn taken en passant.
        let ended_early = result_line(record, since).is_some() && result_line(record, self.gesture.0).is_none();
        self.note_taken(made);
        self.verdicts.held(ending.clause());
        self.verdicts.compared(Field::Outcome);
        if ending == Ending::FiftyMoves && self.history.resumed_mid_count {
            self.verdicts.held(openchess::SAVE_FIFTY_MOVES);
        }
        self.phase = Phase::Over { celebrating: ending == Ending::Checkmate };

        if ending == Ending::Checkmate {
            let line = format!("CHECKMATE - {} WINS", (!side).name().to_uppercase());
            self.judge_line(openchess::SERIAL_CHECKMATE, since, &format!("`{line}`"), |text| text.contains(&line));
            // The victim was lifted after such a board began to celebrate, which rightly stops it.
            if self.history.confirmed_early || ended_early {
                self.phase = Phase::Over { celebrating: false };
                self.hand.wait_until(BURST, |record| record.is_still(STILLNESS))?;
            } else {
                self.hand.wait(BURST)?;
                self.judge_celebration()?;
            }
        } else {
            let clause = if ending == Ending::Stalemate { openchess::SERIAL_STALEMATE } else { openchess::SERIAL_DRAW };
            let gives_a_reason = |line: &str| line.split_once("DRAW - ").is_some_and(|(_, why)| !why.trim().is_empty());
            self.judge_line(clause, since, "`DRAW - <reason>`", gives_a_reason);
            let clip = self.hand.record().since(since);
            self.verdicts.check(openchess::END_DRAW_FIREWORKS, clip.has_fireworks(), || {
                Fault::lights("no fireworks played at the draw", fireworks(), clip.best_view_of(BitBoard::FULL))
            });
            self.hand.wait_until(BURST, |record| record.is_still(STILLNESS))?;
        }
        if !made.was_interrupted {
            self.judge_confirmation(made, true);
            self.judge_move_lines(made, notation);
        }
        Ok(())
    }

    pub(super) fn judge_celebration(&mut self) -> Result<(), Stop> {
        let since = self.hand.now();
        let playing = self.hand.wait_until(BURST, |record| record.since(since).has_fireworks())?;
        let actual = self.hand.record().picture();
        let fault = || Fault::lights("the fireworks are not playing, though no piece was lifted", fireworks(), actual);
        self.verdicts.check(openchess::END_CELEBRATION, playing, fault);
        self.phase = Phase::Over { celebrating: playing };
        Ok(())
    }

    /// The board has ended a game that the manual does not end here.
    pub(super) fn judge_unforeseen_ending(&mut self, since: Moment) -> Result<(), Stop> {
        let line = result_line(self.hand.record(), since).unwrap_or("fireworks");
        let draw = !line.contains("CHECKMATE");
        if draw && self.position.is_dead() {
            self.phase = Phase::Open("the board ended the game as a draw by insufficient material".into());
            return Ok(());
        }
        let words = [
            ("stalemate", Ending::Stalemate),
            ("checkmate", Ending::Checkmate),
            ("50", Ending::FiftyMoves),
            ("material", Ending::Material),
        ];
        let clause = match words.iter().find(|(word, _)| mentions(line, word)) {
            Some((_, ending)) => ending.clause(),
            None if self.position.is_repeated() => openchess::END_REPETITION,
            None => openchess::END_ONLY,
        };
        let fault = Fault::new(Field::Outcome, format!("the board ended the game: {line}"), "the game goes on", line);
        Err(fault.quoting(self.hand.record(), since).kind("made up").fatal(clause))
    }

    pub(super) fn fireworks_stop(&mut self) -> Result<bool, Stop> {
        self.hand.wait_until(BURST + STILLNESS, |record| record.is_still(STILLNESS))
    }

    pub(super) fn after_the_game(&mut self, square: Square, placed: bool, celebrating: bool) -> Result<(), Stop> {
        if self.hand.sensed() == HOME {
            return self.judge_new_game();
        }
        if celebrating && !placed {
            self.phase = Phase::Over { celebrating: false };
            let stopped = self.fireworks_stop()?;
            let actual = self.hand.record().since(self.gesture.0).best_view_of(BitBoard::FULL);
            let message = format!("the fireworks went on after {square} was lifted");
            self.verdicts
                .check_if_alive(openchess::END_LIFT, stopped, || Fault::lights(message, Picture::default(), actual));
        }
        self.hand.pause()?;
        let hints = self.position.hints(square).lit();
        if !placed && self.amiss() == square.bitboard() && hints.len() > 1 {
            let actual = self.hand.record().picture();
            self.verdicts.check_if_alive(openchess::END_FINAL, actual.lit() != hints, || {
                Fault::lights(
                    format!("the game is over, but lifting {square} shows its moves"),
                    Picture::default(),
                    actual,
                )
            });
        }
        Ok(())
    }

    /// The pieces are home after a game. The manual says both that the game restarts and that the
    /// menu opens.
    pub(super) fn judge_new_game(&mut self) -> Result<(), Stop> {
        let begun = |record: &Record| is_turn_signal(record, Side::White) && record.is_still(REACTION);
        let answered = self.hand.wait_until(ANIMATION, |record| menu_stands(record) || begun(record))?;
        let (expected, record) = (self.menu_lights(), self.hand.record());
        let (at_menu, actual, difficulty) = (menu_stands(record), record.picture(), self.difficulty);
        self.end_the_game();
        self.verdicts.require(openchess::END_NEW_GAME, answered, || {
            Fault::lights("the pieces are set up again, but neither the menu nor a game began", expected, actual)
        })?;
        self.verdicts.is_alive();
        if !at_menu {
            self.set_mode(difficulty);
            self.journal.begin(difficulty.map_or(BoardSetup::Human, BoardSetup::Ai));
            self.history.skipped_the_menu = true;
            self.phase = Phase::Turn(Turn::default());
        }
        Ok(())
    }

    /// The board is to be back at its menu.
    pub(super) fn end_the_game(&mut self) {
        let was_saved = self.history.ever_resumed;
        self.restart();
        self.history.forgotten_by = Some((openchess::RESET_CLEARS_SAVE, was_saved));
        self.journal.disturb(EARLIER_GAME);
        self.journal.begin(BoardSetup::Menu);
        self.phase = Phase::Menu;
    }

    /// A board that waits for a lifted piece to land may miss a reset made with that piece.
    pub(super) fn reset_label(&self, in_mid_move: bool) -> Label {
        if self.is_against_ai() && self.position.turn() == Side::Black {
            return ON_THE_ENGINES_TURN;
        }
        if in_mid_move {
            return if matches!(self.phase, Phase::Promoting { .. }) { WHILE_PROMOTING } else { IN_MID_MOVE };
        }
        let strays = self.position.own() - HOME;
        let movable = strays.iter().any(|square| self.position.plies_from(square).next().is_some());
        Label::new(if movable { openchess::RESET_ANY_PIECE } else { openchess::RESET_GESTURE }, "no menu")
    }

    /// The last of the 32 pieces has just come home, in the middle of a game.
    pub(super) fn judge_reset(&mut self, label: Label) -> Result<(), Stop> {
        let ((since, before), side) = (self.gesture, self.position.turn());
        self.lifted_for_reset = self.position.own() - HOME;
        let opened = self.await_menu(ANIMATION)?;
        let (expected, difficulty) = (self.menu_lights(), self.difficulty);
        self.end_the_game();
        let record = self.hand.record();
        if !opened {
            let when =
                if label.clause == openchess::RESET_ANY_STATE { format!(" {}", label.kind) } else { String::new() };
            let message = format!("all 32 pieces went back to their starting squares{when}, but the menu did not open");
            let fault = Fault::lights(message, expected, record.picture()).quoting(record, since);
            self.set_mode(difficulty);
            return Err(fault.fatal_as(label));
        }
        self.verdicts.held(label.clause);
        // The pieces of the side to move may have drawn hints, or made a move, on their way home.
        if label.clause != openchess::RESET_GESTURE {
            return Ok(());
        }
        let leaves_the_game = |picture: &Picture| is_menu(picture) || (picture.lit() - before.lit() - HOME).len() >= 4;
        if let Some(shot) = record.since(since).shots().find(|shot| leaves_the_game(&shot.picture)) {
            let held = shot.at.saturating_sub(since.at);
            self.verdicts.check(openchess::RESET_HOLD, HOLD.contains(&held), || {
                let kind = if held < *HOLD.start() { "too soon" } else { "too late" };
                let held = format!("{:.1} s", held.as_secs_f32());
                Fault::new(Field::Leds, format!("the reset came after {held}"), "about 1.5 s", held)
                    .showing(turn_lights(side), shot.picture)
                    .kind(kind)
            });
        }
        Ok(())
    }

    /// A game can bring the pieces home by itself, and a board may take that for the reset gesture.
    /// Says whether it just has.
    pub(super) fn notice_a_permitted_reset(&mut self) -> Result<bool, Stop> {
        let side = self.position.turn();
        let at_home = matches!(self.phase, Phase::Turn(_)) && self.history.touched && self.hand.sensed() == HOME;
        if !at_home || is_turn_signal(self.hand.record(), side) {
            return Ok(false);
        }
        self.hand.wait_until(BURST, |record| menu_stands(record) || is_turn_signal(record, side))?;
        let reset = menu_stands(self.hand.record());
        if reset {
            self.phase = Phase::Open("the board took the pieces' return to their starting squares for a reset".into());
        }
        Ok(reset)
    }
}
