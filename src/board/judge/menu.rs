//! From the menu to the first move.

use std::time::Duration;

use cozy_chess::{BitBoard, File, Rank, Square};

use super::signals::is_turn_signal;
use super::wifi::has_tried_to_join;
use super::{ANIMATION, Fault, GLANCE, HOME, Judge, Moment, Phase, REACTION, Record, STILLNESS, Turn, boot};
use crate::board::device::Ability;
use crate::finding::Stop;
use crate::rules::Side;
use crate::scenario::board::{BoardSetup, Colour, Difficulty, Picture};
use crate::spec::{ClauseId, openchess};

pub const HUMAN_SQUARE: Square = Square::D5;
/// The manual gives both.
pub const AI_SQUARES: [Square; 2] = [Square::E4, Square::E5];
/// Longer than a pulse with which the menu may announce itself.
const STANDING: Duration = Duration::from_millis(800);

pub const CENTRE: BitBoard = BitBoard(0x18_1800_0000);

/// The earlier menu of four modes, which parts of the manual still describe, has two players on d4.
pub fn human_square(menu: BitBoard) -> Square {
    if menu == CENTRE { Square::D4 } else { HUMAN_SQUARE }
}

pub fn is_menu(picture: &Picture) -> bool {
    picture.lit() == CENTRE || AI_SQUARES.iter().any(|ai| picture.lit() == HUMAN_SQUARE.bitboard() | ai.bitboard())
}

pub fn menu_stands(record: &Record) -> bool {
    record.has_been(STANDING, |shot| is_menu(&shot.picture))
}

pub fn difficulty_square(level: Difficulty) -> Square {
    Square::new([File::C, File::D, File::E, File::F][level as usize], Rank::Fourth)
}

pub fn difficulty_lights() -> Picture {
    let colours = [Colour::Green, Colour::Blue, Colour::Amber, Colour::Red];
    let buttons = Difficulty::ALL.map(difficulty_square).into_iter().zip(colours);
    buttons.fold(Picture::default(), |picture, (square, colour)| picture.with(square, colour))
}

impl Judge {
    pub(super) fn menu_lights(&self) -> Picture {
        Picture::of(HUMAN_SQUARE, Colour::White).with(self.ai_square, Colour::Blue)
    }

    /// Waits for the menu, or for any other picture on the middle ranks alone. Says if one came.
    pub(super) fn await_menu(&mut self, timeout: Duration) -> Result<bool, Stop> {
        let before = self.gesture.1;
        let came = self.hand.wait_until(timeout, |record| {
            let picture = record.picture();
            let central = !picture.lit().is_empty() && picture.lit().is_disjoint(HOME);
            menu_stands(record) || (central && picture != before && record.is_still(REACTION))
        })?;
        if came {
            let actual = self.hand.record().picture();
            self.ai_square =
                AI_SQUARES[usize::from(actual.lit() == HUMAN_SQUARE.bitboard() | AI_SQUARES[1].bitboard())];
            self.human_square = human_square(actual.lit());
            let expected = self.menu_lights();
            let fault = || Fault::picture("the menu", expected, actual);
            self.verdicts.check(openchess::MENU_LIGHTS, expected.matches(&actual), fault);
            self.verdicts.is_alive();
            self.journal.begin(BoardSetup::Menu);
            self.journal.course.gestures.extend(self.hand.sensed() ^ HOME);
            self.phase = Phase::Menu;
        }
        Ok(came)
    }

    /// The 32nd piece is down. `clause` is broken if no menu comes.
    pub(super) fn judge_menu_opening(&mut self, since: Moment, clause: ClauseId) -> Result<(), Stop> {
        let opened = self.await_menu(boot::BOOT)?;
        let (record, expected) = (self.hand.record(), self.menu_lights());
        self.verdicts.require(clause, opened, || {
            Fault::lights("all 32 pieces are down, but no menu opened", expected, record.picture())
                .quoting(record, since)
                .kind("no menu")
        })?;
        let clip = record.since(since);
        self.verdicts.check(openchess::MENU_RAINBOW, clip.has_rainbow(), || {
            let actual = clip.best_view_of(!HOME - expected.lit());
            Fault::lights(
                "no burst of three colours or more came before the menu",
                Picture::of(!HOME, Colour::Any),
                actual,
            )
        });
        Ok(())
    }

    pub(super) fn at_the_menu(&mut self, square: Square, placed: bool) -> Result<(), Stop> {
        if placed && (square == self.human_square || square == self.ai_square) {
            return self.judge_choice(square);
        }
        if placed && self.unlisted_squares().contains(&square) {
            return self.try_unlisted(square);
        }
        self.hand.pause()?;
        self.judge_menu_stays()
    }

    pub(super) fn judge_menu_stays(&mut self) -> Result<(), Stop> {
        let shown = self.gesture.1.lit();
        let stays = self.hand.wait_until(STILLNESS, |record| record.picture().lit() == shown)?;
        let (expected, actual) = (self.menu_lights(), self.hand.record().picture());
        if !stays {
            let fault = Fault::lights("the menu went out before anything was chosen", expected, actual);
            return Err(fault.fatal(openchess::MENU_STAYS));
        }
        self.verdicts.held_if_alive(openchess::MENU_STAYS);
        Ok(())
    }

    fn judge_choice(&mut self, square: Square) -> Result<(), Stop> {
        let (since, menu) = self.gesture;
        // The green button among the difficulties is no flash.
        let is_green = |picture: &Picture| {
            !picture.showing(Colour::Green).is_empty() && picture.lit() != difficulty_lights().lit()
        };
        let flashed = |record: &Record| record.since(since).flashes(|shot| is_green(&shot.picture)) > 0;
        self.hand.wait_until(REACTION, flashed)?;
        self.hand.pause()?;
        let record = self.hand.record();
        let gone = !record.has_been(GLANCE, |shot| shot.picture == menu);
        if !gone {
            let fault =
                Fault::lights(format!("a piece on {square} did not put the menu out"), Picture::default(), menu);
            return Err(fault.fatal(openchess::MENU_SELECT));
        }
        self.verdicts.held_if_alive(openchess::MENU_SELECT);
        self.verdicts.check(openchess::MENU_CONFIRM, flashed(record), || {
            let next = record.since(since).shots().map(|shot| shot.picture).find(|picture| *picture != menu);
            let message = format!("no green flash confirmed the choice of {square}");
            Fault::lights(message, Picture::of(square, Colour::Green), next.unwrap_or_default())
        });
        let course = self.journal.course.clone();
        self.restart();
        self.journal.course = course;
        self.history.was_full = square == self.human_square && HOME.is_subset(self.hand.sensed());
        self.phase = if square == self.human_square {
            Phase::Arranging { since }
        } else {
            Phase::Difficulty { judged: false, since }
        };
        Ok(())
    }

    pub(super) fn at_the_difficulties(
        &mut self,
        square: Square,
        placed: bool,
        judged: bool,
        since: Moment,
    ) -> Result<(), Stop> {
        let level = Difficulty::ALL.into_iter().find(|&level| placed && difficulty_square(level) == square);
        if !judged {
            let expected = difficulty_lights();
            let actual = match level {
                Some(_) => self.gesture.1,
                None => self.await_picture(REACTION, |picture| expected.matches(picture))?,
            };
            let lights_a_button = actual.lit().is_subset(expected.lit()) && !actual.lit().is_empty();
            // In a second game, such a board is on the network already.
            let joins = |record: &Record| self.has_no_difficulties || has_tried_to_join(record, since);
            if !lights_a_button && self.hand.wait_until(ANIMATION, joins)? {
                return self.go_on_without_difficulties(since, actual);
            }
            let fault = || Fault::picture("the difficulties", expected, actual);
            self.verdicts.check(openchess::DIFFICULTY_LIGHTS, expected.matches(&actual), fault);
            if expected.matches(&actual) {
                self.verdicts.is_alive();
            }
            self.phase = Phase::Difficulty { judged: true, since };
        }
        let Some(level) = level else { return self.hand.pause() };
        self.hand.require(Ability::Network)?;
        self.judge_difficulty_blinks(square)?;
        self.set_mode(Some(level));
        self.phase = Phase::DifficultyChosen { square, since: self.gesture.0 };
        Ok(())
    }

    fn go_on_without_difficulties(&mut self, chosen: Moment, actual: Picture) -> Result<(), Stop> {
        let fault = Fault::lights("AI mode began without asking for a difficulty", difficulty_lights(), actual);
        self.verdicts.breach(openchess::DIFFICULTY_LIGHTS, fault.kind("none is offered"));
        for clause in [openchess::DIFFICULTY_CONFIRM, openchess::DIFFICULTY_PRINTED, openchess::DIFFICULTY_DEPTH] {
            self.verdicts.not_checked(clause, "the board offers no difficulty");
        }
        self.has_no_difficulties = true;
        self.set_mode(Some(Difficulty::Medium));
        self.judge_joining(chosen)
    }

    fn judge_difficulty_blinks(&mut self, square: Square) -> Result<(), Stop> {
        let since = self.gesture.0;
        self.hand.pause()?;
        self.hand.wait(STILLNESS)?;
        self.hand.wait_until(ANIMATION, |record| record.is_still(STILLNESS))?;
        let clip = self.hand.record().since(since);
        // The square was lit already. If the other buttons stay lit too, only its gaps can be told.
        let alone = clip.flashes(|shot| shot.picture.lit() == square.bitboard());
        let gaps = clip.flashes(|shot| !shot.picture.lit().has(square));
        let blinks = if alone == 3 || gaps == 3 { 3 } else { alone.max(gaps) };
        self.verdicts.check(openchess::DIFFICULTY_CONFIRM, blinks == 3, || {
            let expected = difficulty_lights().within(square.bitboard());
            Fault::count(&format!("{square} blinked"), 3, blinks)
                .showing(expected, clip.best_view_of(square.bitboard()))
        });
        Ok(())
    }

    pub(super) fn judge_arranging(&mut self, since: Moment) -> Result<(), Stop> {
        self.phase = Phase::Arranging { since };
        let filled = HOME & self.hand.sensed();
        if self.hand.sensed() == HOME {
            return self.judge_game_start(since);
        }
        if filled == HOME {
            self.history.was_full = true;
            return self.hand.pause();
        }
        let guides = |lit: BitBoard| lit & HOME == filled || lit & HOME == HOME - filled;
        self.hand.pause()?;
        self.hand.wait_until(REACTION, |record| record.has_been(GLANCE, |shot| guides(shot.picture.lit())))?;
        let (expected, actual) = (Picture::of(filled, Colour::White), self.hand.record().picture());
        // A game chosen with a spare piece has had its 32, and may have begun.
        if !guides(actual.lit()) && self.history.was_full {
            self.phase = Phase::Open("a piece was lifted while the game was starting".into());
            return Ok(());
        }
        // With no piece down and no square lit, nothing has been shown.
        if filled.is_empty() && actual.lit().is_empty() {
            return Ok(());
        }
        self.verdicts.check(openchess::START_GUIDE, guides(actual.lit()), || {
            Fault::lights("the lit squares are neither those with a piece nor those without", expected, actual)
        });
        if self.difficulty.is_none() && guides(actual.lit()) {
            self.verdicts.check(openchess::START_LIGHT_AS_FILLED, expected.matches(&actual.within(HOME)), || {
                let fault = Fault::picture("while the game waits for its pieces", expected, actual);
                if actual.lit() & HOME == filled { fault } else { fault.kind("they go dark") }
            });
        }
        Ok(())
    }

    fn judge_game_start(&mut self, since: Moment) -> Result<(), Stop> {
        self.journal.begin(self.difficulty.map_or(BoardSetup::Human, BoardSetup::Ai));
        self.phase = Phase::Turn(Turn::default());
        if self.starts_in_haste() {
            return Ok(());
        }
        self.hand.pause()?;
        let is_done = |record: &Record| {
            record.shot().is_dark() && record.is_still(REACTION) && record.since(since).has_fireworks()
        };
        self.hand.wait_until(ANIMATION, |record| is_turn_signal(record, Side::White) || is_done(record))?;
        let clip = self.hand.record().since(since);
        self.verdicts.check(openchess::START_FIREWORKS, clip.has_fireworks(), || {
            let fireworks = Picture::of(BitBoard::FULL, Colour::Any);
            Fault::lights("no fireworks opened the game", fireworks, clip.best_view_of(!HOME))
        });
        if self.confirm_turn(Duration::ZERO)?.is_seen() {
            self.verdicts.is_alive();
            self.verdicts.held(openchess::START_WHITE);
        } else {
            self.history.start_unconfirmed = true;
        }
        Ok(())
    }
}
