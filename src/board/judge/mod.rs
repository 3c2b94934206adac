//! The OpenChess manual as a judge. It follows each gesture through the manual's states, waits for
//! what the board must show next, and gives a verdict on it. It knows nothing of any firmware: it
//! sees sensors, LED frames, serial lines and network traffic, and asks the reference rules.

mod boot;
mod colour;
mod ending;
mod engine;
mod expect;
mod fault;
mod half_move;
mod haste;
mod hints;
mod idle;
mod journal;
mod menu;
mod other_modes;
mod position;
mod power;
mod probe;
mod promotion;
mod record;
mod request;
mod resumption;
mod routines;
mod sensors;
mod signals;
mod turn;
mod verdicts;
mod wifi;

use std::time::Duration;

pub use colour::classify;
use cozy_chess::{BitBoard, Square};
pub use ending::IN_MID_MOVE;
use fault::Fault;
pub use fault::{Label, leds};
pub use journal::{Course, Disturbance, Journal};
pub use menu::{CENTRE, human_square};
pub use position::{Kind, Ply, Position};
pub use record::{Moment, Record};
use turn::Turn;
use verdicts::JobResults;
pub use verdicts::{Breach, clause_against_ai};

use super::device::{Ability, Device};
use super::hand::Hand;
use crate::error::Error;
use crate::finding::{Evidence, Stop};
use crate::input::InputError;
use crate::rules::{Move, Setup};
use crate::scenario::board::{Difficulty, Picture};
use crate::spec::{ClauseId, Field, openchess};

/// The 32 starting squares.
pub const HOME: BitBoard = BitBoard(0xffff_0000_0000_ffff);

// The manual gives almost no times, so these only bound the waiting. A quick board is never held up.
/// For the first answer to a gesture.
const REACTION: Duration = Duration::from_secs(5);
/// For the animations that follow one.
const ANIMATION: Duration = Duration::from_secs(30);
/// A picture that is as expected is believed after this long.
const GLANCE: Duration = Duration::from_millis(100);
/// A picture that stands for this long is the board's last word.
const STILLNESS: Duration = Duration::from_millis(1500);

const DEBUG_OUTPUT: Label = Label::new(openchess::SERIAL_NO_DEBUG, "debug output");

/// Where the manual says that the board is.
#[derive(Debug, Clone)]
enum Phase {
    /// Switched off, or not yet on.
    Off(power::Saved),
    SetUp,
    Menu,
    /// A piece stands on a centre square that the menu does not light.
    Unlisted {
        square: Square,
        answered: bool,
        since: Moment,
    },
    SensorTest,
    /// AI mode is chosen. The lights are judged once, as soon as they must be up.
    Difficulty {
        judged: bool,
        since: Moment,
    },
    DifficultyChosen {
        square: Square,
        since: Moment,
    },
    WithoutWifi,
    /// A game is chosen, and waits for its pieces.
    Arranging {
        since: Moment,
    },
    Turn(Turn),
    /// The engine has been asked about this move, and the scenario does not wait for its reply.
    Thinking(Made),
    /// The power has come back, and the pieces do not stand as the saved game has them.
    Mismatched(resumption::Resumption),
    /// The rook has yet to follow its king, or the pawn taken en passant to leave.
    Completing(Made),
    Promoting {
        made: Made,
        choice: Option<(Square, Moment)>,
    },
    Over {
        celebrating: bool,
    },
    /// The manual does not say what the board does now, for this reason.
    Open(String),
}

/// A move whose piece has been placed.
#[derive(Debug, Clone, Copy)]
struct Made {
    ply: Ply,
    placed: Moment,
    /// What is broken if the board does not take it.
    stake: Label,
    /// The board did not light its destination.
    was_unlit: bool,
    /// Other gestures came between its own, so its signals cannot be told from the answers to those.
    was_interrupted: bool,
}

/// What gestures have done to the game.
#[derive(Debug)]
pub enum Change {
    Played(Move),
    Restarted(Setup),
}

pub struct Judge {
    hand: Hand,
    verdicts: JobResults,
    phase: Phase,
    position: Position,
    changes: Vec<Change>,
    /// `None` in Human vs Human.
    difficulty: Option<Difficulty>,
    /// The manual has it on e4 and on e5, so it is wherever the menu shows it.
    ai_square: Square,
    human_square: Square,
    /// The board goes from its menu straight to Wi-Fi, so a scenario's choice of a difficulty is passed over.
    has_no_difficulties: bool,
    script: engine::Script,
    history: History,
    journal: Journal,
    haste: haste::Haste,
    /// Whether it may lift a piece to learn whose turn it is.
    may_probe: bool,
    /// The destinations that were wrongly lit or dark at the last lift.
    wrong_hints: Vec<(Square, Label)>,
    /// The squares from which pieces of the side to move were taken for the last reset.
    lifted_for_reset: BitBoard,
    prints_debug: bool,
    /// The last gesture, and the picture that it found.
    gesture: (Moment, Picture),
    /// How far `expect` has read the serial output.
    read: Moment,
    /// How far the serial output has been reported.
    reported: Moment,
}

/// What came of some work on a board.
pub struct Outcome<T> {
    /// `Ok(None)` after a fatal breach.
    pub end: Result<Option<T>, Stop>,
    pub breaches: Vec<Breach>,
}

/// What has happened in this game that bears on later verdicts.
#[derive(Debug, Default)]
struct History {
    /// All 32 starting squares have been filled at once, with or without a piece elsewhere.
    was_full: bool,
    /// The board began this game by itself, where it could also have opened its menu.
    skipped_the_menu: bool,
    /// The board has not shown that the game began, so its answer to the first lift must.
    start_unconfirmed: bool,
    /// A centre square that the menu leaves dark has opened a mode.
    unlisted_answers: bool,
    touched: bool,
    moved: bool,
    /// The last move, and the position before it.
    previous: Option<(Position, Ply)>,
    /// The clause of a disturbance, which holds once the board takes its next move.
    on_trial: Option<ClauseId>,
    /// The board confirmed the engine's move before it had been made.
    confirmed_early: bool,
    engine_promoted: bool,
    engine_took_en_passant: bool,
    /// The power has been cut since the last move.
    resumed: bool,
    ever_resumed: bool,
    /// The power has been cut while moves were counting toward the fifty.
    resumed_mid_count: bool,
    /// The next save is to be cut short after this many bytes.
    cut_in_save: Option<usize>,
    cut_armed: bool,
    /// The clause by which the next boot must find no game to resume, and whether there was one to find.
    forgotten_by: Option<(ClauseId, bool)>,
}

impl Judge {
    pub fn new(device: Box<dyn Device>) -> Self {
        Self {
            hand: Hand::new(device),
            verdicts: JobResults::default(),
            phase: Phase::Off(power::Saved::Nothing),
            position: Position::initial(),
            changes: Vec::new(),
            difficulty: None,
            ai_square: Square::E4,
            human_square: menu::HUMAN_SQUARE,
            has_no_difficulties: false,
            script: engine::Script::default(),
            history: History::default(),
            journal: Journal::default(),
            haste: haste::Haste::default(),
            may_probe: true,
            wrong_hints: Vec::new(),
            lifted_for_reset: BitBoard::EMPTY,
            prints_debug: false,
            gesture: Default::default(),
            read: Moment::default(),
            reported: Moment::default(),
        }
    }

    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    pub fn is_against_ai(&self) -> bool {
        self.difficulty.is_some()
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    /// The serial lines since the last call.
    pub fn take_lines(&mut self) -> Vec<String> {
        let since = std::mem::replace(&mut self.reported, self.hand.now());
        self.hand.record().lines(since).map(str::to_owned).collect()
    }

    /// Does some work, and gives the clauses that held to `evidence`. If the firmware turns out to
    /// have stopped, that alone is the breach. If the emulator or the rig has let it down, there is none.
    pub fn work<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Stop>, evidence: &mut Evidence) -> Outcome<T> {
        let mut end = work(self);
        let has_stopped = |end: &Result<T, Stop>| matches!(end, Err(Stop::Diverged(it)) if it.field == Field::Process);
        let mut is_bench_at_fault = false;
        if !has_stopped(&end) && (self.verdicts.has_breaches() || matches!(end, Err(Stop::Diverged(_)))) {
            let cause = self.hand.examine();
            is_bench_at_fault = matches!(cause, Err(Stop::Skip(_) | Stop::Error(_)));
            end = cause.and(end);
        }
        let mut breaches = self.verdicts.take_breaches();
        if has_stopped(&end) || is_bench_at_fault {
            breaches.clear();
        } else if self.hand.has_run() {
            self.verdicts.held(openchess::FIRMWARE_RUNNING);
        }
        self.verdicts.hand_over(evidence);
        let end = match end {
            Err(Stop::Diverged(divergence)) => {
                breaches.push(Breach { divergence: *divergence, against_ai: self.is_against_ai(), is_fatal: true });
                Ok(None)
            }
            end => end.map(Some),
        };
        Outcome { end, breaches }
    }

    pub fn lift(&mut self, square: Square) -> Result<(), Stop> {
        if !self.hand.pieces().has(square) {
            return Err(senseless(format!("there is no piece on {square} to lift")));
        }
        self.touch(square, |hand| hand.toggle(square))
    }

    pub fn place(&mut self, square: Square) -> Result<(), Stop> {
        if self.hand.pieces().has(square) {
            return Err(senseless(format!("a piece already stands on {square}: lift it first")));
        }
        self.touch(square, |hand| hand.toggle(square))
    }

    /// A scenario's own placement, which counts on the manual's menu.
    pub fn place_as_written(&mut self, square: Square) -> Result<(), Stop> {
        if matches!(self.phase, Phase::Menu) && square == menu::HUMAN_SQUARE && square != self.human_square {
            return Err(Stop::Ended(format!("this board's menu has two players on {}", self.human_square)));
        }
        self.place(square)
    }

    /// Does something to a square, and judges the board's answer if its sensor has changed.
    fn touch(&mut self, square: Square, gesture: impl FnOnce(&mut Hand) -> Result<(), Stop>) -> Result<(), Stop> {
        self.notice_a_permitted_reset()?;
        if let Phase::Open(reason) = &self.phase {
            return Err(Stop::Ended(reason.clone()));
        }
        self.notice_a_reply()?;
        let before = self.hand.sensed();
        self.make_gesture(gesture)?;
        if self.hand.sensed() == before {
            return self.hand.pause();
        }
        let placed = self.hand.sensed().has(square);
        self.journal.course.gestures.push(square);
        let answered = self.follow(square, placed);
        self.survive_a_cut(answered)?;
        self.note_gesture();
        self.judge_debug_output();
        Ok(())
    }

    fn make_gesture(&mut self, gesture: impl FnOnce(&mut Hand) -> Result<(), Stop>) -> Result<(), Stop> {
        self.begin_gesture();
        gesture(&mut self.hand)?;
        // A real piece takes its time to get there, and that is not the board's.
        self.gesture.0.at = self.hand.now().at;
        Ok(())
    }

    fn begin_gesture(&mut self) {
        self.gesture = (self.hand.now(), self.hand.record().picture());
        self.verdicts.broken_by_lights = None;
    }

    fn follow(&mut self, square: Square, placed: bool) -> Result<(), Stop> {
        match self.phase.clone() {
            Phase::Off(_) | Phase::Open(_) => Ok(()),
            Phase::SetUp => self.judge_set_up(self.gesture.0, REACTION),
            Phase::Menu => self.at_the_menu(square, placed),
            Phase::Unlisted { square: taken, answered, since } if square == taken => {
                self.leave_unlisted(answered, since)
            }
            Phase::SensorTest => self.judge_sensor_test(),
            Phase::Difficulty { judged, since } => self.at_the_difficulties(square, placed, judged, since),
            Phase::DifficultyChosen { square: taken, since } if square == taken => self.judge_joining(since),
            Phase::Arranging { since } => self.judge_arranging(since),
            Phase::Turn(turn) if placed => self.on_placement(square, turn),
            Phase::Turn(turn) => self.on_lift(square, turn),
            Phase::Thinking(_) => self.while_thinking(),
            Phase::Mismatched(resumption) => self.while_mismatched(resumption),
            Phase::Completing(made) | Phase::Promoting { made, choice: None } if self.amiss().is_empty() => {
                self.judge_taking_back(made)
            }
            Phase::Completing(_) if self.hand.sensed() == HOME => self.judge_reset(self.reset_label(true)),
            Phase::Completing(made) | Phase::Promoting { made, .. } if !placed && self.is_bystander(square, made) => {
                self.note_meddling(made)
            }
            Phase::Completing(made) => self.while_completing(made),
            Phase::Promoting { made, choice } => self.while_promoting(square, placed, made, choice),
            Phase::Over { celebrating } => self.after_the_game(square, placed, celebrating),
            Phase::Unlisted { .. } | Phase::DifficultyChosen { .. } | Phase::WithoutWifi => self.hand.pause(),
        }
    }

    /// Waits until the board shows a picture that `fits`, or settles on another. Gives that picture.
    fn await_picture(&mut self, timeout: Duration, fits: impl Fn(&Picture) -> bool) -> Result<Picture, Stop> {
        let before = self.gesture.1;
        self.hand.wait_until(timeout, |record| {
            let picture = record.picture();
            let settled = picture != before && !picture.lit().is_empty() && record.is_still(STILLNESS);
            settled || record.has_been(GLANCE, |shot| fits(&shot.picture))
        })?;
        Ok(self.hand.record().picture())
    }

    /// Judges whether a line since `since` is the `expected` one, if the device shows its lines.
    fn judge_line(&mut self, clause: ClauseId, since: Moment, expected: &str, fits: impl Fn(&str) -> bool) {
        if self.hand.can(Ability::Serial) {
            let record = self.hand.record();
            self.verdicts.check(clause, record.lines(since).any(fits), || Fault::unprinted(expected, record, since));
        }
    }

    /// A board that prints nothing at all has not shown that it leaves the debug output out.
    fn judge_debug_output(&mut self) {
        let record = self.hand.record();
        if record.lines(self.gesture.0).next().is_none() {
            return;
        }
        let line = record.lines(self.gesture.0).find(|line| is_debug(line));
        self.prints_debug |= line.is_some();
        self.verdicts.check(DEBUG_OUTPUT.clause, line.is_none(), || {
            let line = line.unwrap_or_default();
            Fault::new(Field::Serial, format!("a debug line was printed: {line}"), "no debug output", line)
                .kind(DEBUG_OUTPUT.kind)
        });
    }

    /// Judges a stretch of serial output that may be too `talkative`. Debug output would explain that.
    fn judge_quiet(&mut self, talkative: Option<Fault>) {
        self.judge_debug_output();
        match talkative {
            Some(fault) if self.prints_debug => {
                self.verdicts.breach(openchess::SERIAL_QUIET, fault.caused_by(DEBUG_OUTPUT));
            }
            Some(fault) => self.verdicts.breach(openchess::SERIAL_QUIET, fault),
            None if self.verdicts.has_seen_held(DEBUG_OUTPUT.clause) => {
                self.verdicts.held_if_alive(openchess::SERIAL_QUIET);
            }
            None => {}
        }
    }

    /// Forgets the game, and whatever mode it was in.
    fn restart(&mut self) {
        self.position = Position::initial();
        self.changes.push(Change::Restarted(self.position.rules().setup()));
        self.history = History::default();
        self.journal.course = Course::default();
        self.set_mode(None);
    }

    fn set_mode(&mut self, difficulty: Option<Difficulty>) {
        self.difficulty = difficulty;
        self.verdicts.against_ai = difficulty.is_some();
    }
}

/// The scenario asks for something that no hand can do.
fn senseless(cause: impl Into<String>) -> Stop {
    Stop::Error(Error::Input(InputError::new(cause)))
}

fn is_debug(line: &str) -> bool {
    line.starts_with("DEBUG") || line.starts_with("[DBG]")
}

fn mentions(line: &str, word: &str) -> bool {
    line.to_ascii_lowercase().contains(word)
}
