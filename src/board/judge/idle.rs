//! A board that nobody touches.

use std::time::Duration;

use super::position::back_rank;
use super::signals::{is_turn_signal, turn_lights};
use super::{Fault, Judge, Moment, Phase, STILLNESS};
use crate::board::device::Ability;
use crate::finding::Stop;
use crate::process::interrupted;
use crate::scenario::board::Colour;
use crate::spec::{Field, openchess};

/// A long wait passes in pieces of this length, and the last is judged.
const WATCH: Duration = Duration::from_secs(20);
/// Enough for a slow breath.
const BREATH: Duration = Duration::from_secs(8);

impl Judge {
    pub fn wait(&mut self, time: Duration) -> Result<(), Stop> {
        let mut left = time;
        while left > WATCH {
            if interrupted() {
                return Err(Stop::skip("interrupted"));
            }
            let piece = (left - WATCH).min(WATCH);
            self.hand.wait(piece)?;
            left -= piece;
        }
        let since = self.hand.now();
        self.hand.wait(left)?;
        self.notice_a_permitted_reset()?;
        match self.phase {
            Phase::Turn(turn) if turn.dictated.is_none() && self.amiss().is_empty() => self.judge_idling(since),
            Phase::Over { celebrating: true } => self.judge_celebration(),
            Phase::SensorTest => self.judge_sensor_test(),
            _ => Ok(()),
        }
    }

    /// Nobody has touched the board from `since` until now, with a human to move.
    fn judge_idling(&mut self, since: Moment) -> Result<(), Stop> {
        let (side, long) = (self.position.turn(), self.hand.now().at >= since.at + BREATH);
        let clause = match (self.history.touched, self.history.was_full) {
            (false, true) => openchess::START_SPARE_PIECE,
            (false, false) => openchess::RESET_NOT_AT_START,
            (true, _) => openchess::TURN_SIGNAL,
        };
        let shown = self.hand.wait_until(STILLNESS, |record| is_turn_signal(record, side))?;
        let actual = self.hand.record().picture();
        if !self.confirm_turn(Duration::ZERO)? {
            let fault = Fault::lights(format!("{side}'s turn ended by itself"), turn_lights(side), actual);
            return Err(self.verdicts.fatal(clause, fault));
        }
        if !(long && shown) {
            return Ok(());
        }
        self.verdicts.held(clause);
        let record = self.hand.record();
        let breathes = record.since(since).breathes(back_rank(side), Colour::Any);
        self.verdicts.check(openchess::TURN_BREATHES, breathes, || {
            Fault::new(Field::Leds, format!("{side}'s back rank does not breathe"), "rising and falling", "flat")
                .showing(turn_lights(side), actual)
        });
        if self.hand.can(Ability::Serial) {
            let line = record.timed_lines(since).find(|(at, _)| *at > since.at + STILLNESS).map(|(_, line)| line);
            self.verdicts.check(openchess::SERIAL_QUIET, line.is_none(), || {
                let line = line.unwrap_or_default();
                Fault::new(Field::Serial, format!("a line was printed while nothing happened: {line}"), "silence", line)
            });
        }
        Ok(())
    }
}
