//! A board that nobody touches.

use std::time::Duration;

use super::position::back_rank;
use super::probe::Agreement;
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
        // Nothing changes while the power is off.
        let mut left = if self.hand.is_powered() { time } else { time.min(WATCH) };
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
        self.notice_a_reply()?;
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
        if self.confirm_turn(Duration::ZERO)? == Agreement::Lost {
            return Err(Fault::lights(format!("{side}'s turn ended by itself"), turn_lights(side), actual)
                .kind("the turn ends by itself")
                .fatal(clause));
        }
        if !long {
            return Ok(());
        }
        if clause != openchess::TURN_SIGNAL {
            self.verdicts.held_if_alive(clause);
        }
        if !shown {
            return Ok(());
        }
        let record = self.hand.record();
        let breathes = record.since(since).breathes(back_rank(side), Colour::Any);
        self.verdicts.check(openchess::TURN_BREATHES, breathes, || {
            Fault::new(Field::Leds, format!("{side}'s back rank does not breathe"), "rising and falling", "flat")
                .showing(turn_lights(side), actual)
        });
        if self.hand.can(Ability::Serial) {
            let line = record.timed_lines(since).find(|(at, _)| *at > since.at + STILLNESS).map(|(_, line)| line);
            self.judge_quiet(line.map(|line| {
                Fault::new(Field::Serial, format!("a line was printed while nothing happened: {line}"), "silence", line)
                    .kind("lines while idle")
            }));
        }
        Ok(())
    }
}
