//! The OpenChess manual as a judge. It follows each gesture through the manual's states, waits for
//! what the board must show next, and gives a verdict on it. It knows nothing of any firmware: it
//! sees sensors, LED frames, serial lines and network traffic, and asks the reference rules.

mod boot;
mod colour;
mod ending;
mod engine;
mod expect;
mod hints;
mod idle;
mod menu;
mod other_modes;
mod position;
mod power;
mod promotion;
mod record;
mod routines;
mod sensors;
mod signals;
mod turn;
mod verdicts;
mod wifi;

use std::time::Duration;

pub use colour::classify;
use cozy_chess::{BitBoard, Square};
use position::{Ply, Position};
pub use record::{Moment, Record};
use turn::Turn;
pub use verdicts::leds;
use verdicts::{Fault, Verdicts};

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
    /// The clause that is broken if the board does not take it.
    stake: ClauseId,
}

/// What gestures have done to the game.
#[derive(Debug)]
pub enum Change {
    Played(Move),
    Restarted(Setup),
}

pub struct Judge {
    hand: Hand,
    verdicts: Verdicts,
    phase: Phase,
    position: Position,
    changes: Vec<Change>,
    /// `None` in Human vs Human.
    difficulty: Option<Difficulty>,
    /// The manual has it on e4 and on e5, so it is wherever the menu shows it.
    ai_square: Square,
    script: engine::Script,
    history: History,
    /// The last gesture, and the picture that it found.
    gesture: (Moment, Picture),
    /// How far `expect` has read the serial output.
    read: Moment,
}

/// What has happened in this game that bears on later verdicts.
#[derive(Debug, Default)]
struct History {
    /// All 32 starting squares have been filled at once, with or without a piece elsewhere.
    was_full: bool,
    /// The board began this game by itself, where it could also have opened its menu.
    skipped_the_menu: bool,
    touched: bool,
    moved: bool,
    /// The last move, and the position before it.
    previous: Option<(Position, Ply)>,
    /// The board confirmed the engine's move before it had been made.
    confirmed_early: bool,
    /// The power has been cut since the last move.
    resumed: bool,
    ever_resumed: bool,
    /// The power has been cut while moves were counting toward the fifty.
    resumed_mid_count: bool,
    /// The next save is to be cut short after this many bytes.
    cut_in_save: Option<usize>,
    cut_armed: bool,
    /// The clause by which the next boot must find no game to resume.
    forgotten_by: Option<ClauseId>,
}

impl Judge {
    pub fn new(device: Box<dyn Device>) -> Self {
        Self {
            hand: Hand::new(device),
            verdicts: Verdicts::default(),
            phase: Phase::Off(power::Saved::Nothing),
            position: Position::initial(),
            changes: Vec::new(),
            difficulty: None,
            ai_square: Square::E4,
            script: engine::Script::default(),
            history: History::default(),
            gesture: Default::default(),
            read: Moment::default(),
        }
    }

    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    pub fn is_against_ai(&self) -> bool {
        self.difficulty.is_some()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    /// Gives up the verdicts on some work that came to this `end`. If the firmware turns out to have
    /// stopped, that alone is the finding.
    pub fn report<T>(&mut self, end: Result<T, Stop>, evidence: &mut Evidence) -> Result<T, Stop> {
        if self.verdicts.has_breaches() || matches!(end, Err(Stop::Diverged(_))) {
            self.hand.examine()?;
        }
        let end = match end {
            Err(Stop::Diverged(breach)) if breach.field != Field::Process && self.hand.is_frozen() => {
                let message = format!("the firmware has frozen: {}", breach.message);
                Err(Fault::new(Field::Process, message, "sensor scans", "none")
                    .under(openchess::FIRMWARE_RUNNING)
                    .into())
            }
            end => end,
        };
        self.verdicts.hand_over(evidence);
        end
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

    /// Does something to a square, and judges the board's answer if its sensor has changed.
    fn touch(&mut self, square: Square, gesture: impl FnOnce(&mut Hand) -> Result<(), Stop>) -> Result<(), Stop> {
        self.notice_a_permitted_reset()?;
        if let Phase::Open(reason) = &self.phase {
            return Err(Stop::Ended(reason.clone()));
        }
        let before = self.hand.sensed();
        self.make_gesture(gesture)?;
        if self.hand.sensed() == before {
            return self.hand.pause();
        }
        let placed = self.hand.sensed().has(square);
        let answered = self.follow(square, placed);
        self.survive_a_cut(answered)?;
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
            Phase::Completing(made) => self.while_completing(made),
            Phase::Promoting { made, choice } => self.while_promoting(square, placed, made, choice),
            Phase::Over { celebrating } => self.after_the_game(square, placed, celebrating),
            Phase::Unlisted { .. } | Phase::DifficultyChosen { .. } | Phase::WithoutWifi => self.hand.pause(),
        }
    }

    /// Waits until the board shows a picture that `fits`, or settles on another. Gives that picture.
    fn await_picture(&mut self, patience: Duration, fits: impl Fn(&Picture) -> bool) -> Result<Picture, Stop> {
        let before = self.gesture.1;
        self.hand.wait_until(patience, |record| {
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

    fn judge_debug_output(&mut self) {
        let is_debug = |line: &&str| line.starts_with("DEBUG") || line.starts_with("[DBG]");
        if self.hand.can(Ability::Serial) {
            let line = self.hand.record().lines(self.gesture.0).find(is_debug);
            self.verdicts.check(openchess::SERIAL_NO_DEBUG, line.is_none(), || {
                let line = line.unwrap_or_default();
                Fault::new(Field::Serial, format!("a debug line was printed: {line}"), "no debug output", line)
            });
        }
    }

    /// Forgets the game, and whatever mode it was in.
    fn restart(&mut self) {
        self.position = Position::initial();
        self.changes.push(Change::Restarted(self.position.rules().setup()));
        self.history = History::default();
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

fn mentions(line: &str, word: &str) -> bool {
    line.to_ascii_lowercase().contains(word)
}
