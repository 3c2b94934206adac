//! Sensor Test and the placeholder mode. The manual describes both, and its menu lights neither.

use cozy_chess::Square;

use super::menu::{AI_SQUARES, is_menu};
use super::{ANIMATION, Fault, GLANCE, Judge, Label, Moment, Phase, REACTION, Record, is_debug};
use crate::board::device::{Ability, Stimulus};
use crate::finding::Stop;
use crate::scenario::board::{Colour, Picture};
use crate::spec::openchess;

/// More lines than this are a message that repeats.
const LONGEST_MESSAGE: usize = 4;

const ONLY_TWO_MODES: Label = Label::new(openchess::SENSOR_TEST_SELECT, "only the two lit squares answer");

impl Judge {
    /// The two centre squares that choose no game, the likelier one for Sensor Test first.
    pub(super) fn unlisted_squares(&self) -> [Square; 2] {
        [AI_SQUARES[usize::from(self.ai_square == AI_SQUARES[0])], self.human_square.flip_rank()]
    }

    /// Waits for the board to light its magnets, or most of them. Says whether it has.
    fn await_sensor_test(&mut self, timeout: std::time::Duration) -> Result<bool, Stop> {
        let sensed = self.hand.sensed();
        let mirrors = |record: &Record| record.has_been(5 * GLANCE, |shot| (shot.picture.lit() ^ sensed).len() <= 4);
        let entered = self.hand.wait_until(timeout, mirrors)?;
        if entered {
            self.history.unlisted_answers = true;
            self.history.forgotten_by = Some((openchess::SENSOR_TEST_EXIT, true));
            self.phase = Phase::SensorTest;
        }
        Ok(entered)
    }

    pub(super) fn try_unlisted(&mut self, square: Square) -> Result<(), Stop> {
        let since = self.gesture.0;
        if self.await_sensor_test(REACTION)? {
            self.verdicts.held(openchess::SENSOR_TEST_SELECT);
            return self.judge_sensor_test();
        }
        let record = self.hand.record();
        let answered = record.lines(since).any(|line| !is_debug(line)) || !is_menu(&record.picture());
        self.history.unlisted_answers |= answered;
        self.phase = Phase::Unlisted { square, answered, since };
        Ok(())
    }

    pub(super) fn leave_unlisted(&mut self, answered: bool, since: Moment) -> Result<(), Stop> {
        if !answered {
            self.phase = Phase::Menu;
            return self.hand.pause();
        }
        self.verdicts.held_if_alive(openchess::COMING_SOON_SELECT);
        let (record, expected) = (self.hand.record(), self.menu_lights());
        let lines = record.lines(since).filter(|line| !is_debug(line)).count();
        if self.hand.can(Ability::Serial) && !(1..=LONGEST_MESSAGE).contains(&lines) {
            let fault = Fault::unprinted("its message once", record, since);
            self.verdicts.breach(openchess::COMING_SOON_RETURN, fault);
        }
        self.hand.pause()?;
        let returned = self.await_menu(ANIMATION)?;
        let actual = self.hand.record().picture();
        let fault = || Fault::lights("the menu did not return when the piece was lifted", expected, actual);
        self.verdicts.require(openchess::COMING_SOON_RETURN, returned, fault)
    }

    pub(super) fn judge_sensor_test(&mut self) -> Result<(), Stop> {
        let expected = Picture::of(self.hand.sensed(), Colour::Blue);
        let actual = self.await_picture(REACTION, |picture| picture.lit() == expected.lit())?;
        let fault = || Fault::picture("Sensor Test", expected, actual);
        if !(actual.lit() | expected.lit()).is_empty() {
            self.verdicts.check(openchess::SENSOR_TEST_FOLLOWS, actual.lit() == expected.lit(), fault);
        }
        if !actual.lit().is_empty() {
            let fault = || Fault::picture("Sensor Test", Picture::of(actual.lit(), Colour::Blue), actual);
            self.verdicts.check(openchess::SENSOR_TEST_BLUE, actual.showing(Colour::Blue) == actual.lit(), fault);
        }
        Ok(())
    }

    /// Tries a spare piece on each of `squares`, until the phase is the `wanted` one.
    fn search(&mut self, squares: [Square; 2], wanted: impl Fn(&Phase) -> bool) -> Result<bool, Stop> {
        for square in squares {
            self.place(square)?;
            let found = wanted(&self.phase);
            self.lift(square)?;
            if found || !matches!(self.phase, Phase::Menu) {
                return Ok(found);
            }
        }
        Ok(false)
    }

    fn no_square_opens(&self, mode: &str) -> Fault {
        let [first, second] = self.unlisted_squares();
        let expected = self.menu_lights().with(first.bitboard() | second.bitboard(), Colour::Any);
        let message = format!("the menu has no square for {mode}, and a piece on {first} or {second} does not open it");
        let fault = Fault::lights(message, expected, self.hand.record().picture());
        if self.history.unlisted_answers { fault } else { fault.caused_by(ONLY_TWO_MODES) }
    }

    pub(super) fn choose_sensor_test(&mut self) -> Result<(), Stop> {
        if self.search(self.unlisted_squares(), |phase| matches!(phase, Phase::SensorTest))? {
            return Ok(());
        }
        self.verdicts.breach(openchess::SENSOR_TEST_SELECT, self.no_square_opens("Sensor Test"));
        // The board's own web page numbers the modes as the manual does.
        if self.hand.can(Ability::Network) {
            self.hand.apply(Stimulus::Post { path: "/gameselect".into(), body: "gamemode=4".into() })?;
            if self.await_sensor_test(ANIMATION)? {
                return self.judge_sensor_test();
            }
        }
        Err(Stop::Ended("no way into Sensor Test was found".into()))
    }

    pub(super) fn choose_coming_soon(&mut self) -> Result<(), Stop> {
        let [second, first] = self.unlisted_squares();
        if !self.search([first, second], |phase| matches!(phase, Phase::Unlisted { answered: true, .. }))? {
            self.verdicts.breach(openchess::COMING_SOON_SELECT, self.no_square_opens("the placeholder mode"));
        }
        Ok(())
    }
}
