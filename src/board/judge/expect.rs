//! A scenario's own statements about the LEDs and the serial output.

use super::{Fault, GLANCE, Judge, Phase, REACTION, Record};
use crate::board::device::Ability;
use crate::finding::Stop;
use crate::scenario::board::{BoardExpect, Picture};
use crate::spec::{ClauseId, openchess};

impl Judge {
    /// A statement that does not hold breaks the clause that the judge has just blamed for the same
    /// lights, or else the `covered` one, or else the one that the board is at.
    pub fn expect(&mut self, expectation: &BoardExpect, covered: Option<ClauseId>) -> Result<(), Stop> {
        let (fault, clause, cause) = match expectation {
            BoardExpect::Leds(picture) => {
                let clause = covered.unwrap_or(self.clause_of_the_lights());
                (self.await_leds(picture)?, clause, self.verdicts.broken_by_lights.clone())
            }
            BoardExpect::Serial(texts) => (self.await_lines(texts)?, covered.unwrap_or(openchess::SERIAL_MOVE), None),
        };
        self.verdicts.compared(expectation.field());
        if let Some(fault) = fault {
            self.verdicts.unmet(clause, cause, fault);
        }
        Ok(())
    }

    fn clause_of_the_lights(&self) -> ClauseId {
        match &self.phase {
            Phase::Off(_) => openchess::BOOT_DARK,
            Phase::SetUp => openchess::SETUP_GLOW,
            Phase::Menu | Phase::Unlisted { .. } => openchess::MENU_LIGHTS,
            Phase::SensorTest => openchess::SENSOR_TEST_FOLLOWS,
            Phase::Difficulty { .. } | Phase::DifficultyChosen { .. } => openchess::DIFFICULTY_LIGHTS,
            Phase::WithoutWifi => openchess::WIFI_FAILURE,
            Phase::Arranging { .. } => openchess::START_GUIDE,
            Phase::Turn(turn) if turn.dictated.is_some() => openchess::AI_SHOWN,
            Phase::Turn(turn) if turn.held.is_some() => openchess::HINT_COMPLETE,
            Phase::Thinking(_) => openchess::AI_THINKING,
            Phase::Turn(_) | Phase::Mismatched(_) | Phase::Open(_) => openchess::TURN_SIGNAL,
            Phase::Completing(_) => openchess::MOVE_ACCEPT,
            Phase::Promoting { .. } => openchess::PROMOTION_SELECTORS,
            Phase::Over { .. } => openchess::END_CELEBRATION,
        }
    }

    /// The picture must stand now or soon, or have been part of the answer to the last gesture.
    /// Darkness must stand, since every blink has some.
    fn await_leds(&mut self, expected: &Picture) -> Result<Option<Fault>, Stop> {
        let ((since, before), dark) = (self.gesture, expected.lit().is_empty());
        let shown = |record: &Record| {
            let answered =
                !expected.matches(&before) && record.since(since).shows(|shot| expected.matches(&shot.picture));
            record.has_been(if dark { 10 * GLANCE } else { GLANCE }, |shot| expected.matches(&shot.picture))
                || (answered && !dark)
        };
        if self.hand.wait_until(REACTION, shown)? {
            return Ok(None);
        }
        let record = self.hand.record();
        let others = record.since(since).shots().map(|shot| shot.picture).filter(|shown| *shown != before);
        let pictures = [record.picture()].into_iter().chain(others.filter(|shown| !dark && !shown.lit().is_empty()));
        let nearest = pictures.min_by_key(|shown| expected.differences(shown).len()).unwrap_or_default();
        Ok(Some(Fault::picture("the LEDs are not the expected ones", *expected, nearest)))
    }

    fn await_lines(&mut self, texts: &[String]) -> Result<Option<Fault>, Stop> {
        self.hand.require(Ability::Serial)?;
        for text in texts {
            let since = self.read;
            self.hand.wait_until(REACTION, |record| record.after_line(since, text).is_some())?;
            match self.hand.record().after_line(since, text) {
                Some(after) => self.read = after,
                None => return Ok(Some(Fault::unprinted(&format!("`{text}`"), self.hand.record(), since))),
            }
        }
        Ok(None)
    }
}
