//! Sensors that bounce or stick, and pieces that slide.

use cozy_chess::Square;

use super::{Disturbance, Fault, Judge, Phase, REACTION, STILLNESS};
use crate::finding::Stop;
use crate::spec::openchess;

const BOUNCE: Disturbance = Disturbance::new(openchess::SENSOR_DEBOUNCE, "a sensor's bounce");

impl Judge {
    /// To the board, a sensor that sticks is a piece that was lifted or placed.
    pub fn stick(&mut self, square: Square, state: Option<bool>) -> Result<(), Stop> {
        self.journal.course.start = None;
        self.touch(square, |hand| hand.stick(square, state))
    }

    /// Makes a sensor read wrongly for too few scans to count. Nothing may come of it.
    pub fn bounce(&mut self, square: Square, scans: u8, times: u8) -> Result<(), Stop> {
        self.hand.pause()?;
        self.hand.wait_until(REACTION, |record| record.is_still(STILLNESS))?;
        let steady = self.hand.record().is_still(STILLNESS);
        self.history.touched = true;
        self.begin_gesture();
        let ((since, before), was_unsettled) = (self.gesture, self.journal.is_unsettled);
        self.journal.disturb(BOUNCE);
        self.journal.is_unsettled = was_unsettled;
        for _ in 0..times {
            self.hand.glitch(square, scans.into())?;
        }
        self.hand.pause()?;
        self.hand.wait(STILLNESS)?;
        // Amid an animation there is no telling what a bounce has caused, until the next gesture.
        if !steady || matches!(self.phase, Phase::Off(_) | Phase::Open(_)) {
            return Ok(());
        }
        let record = self.hand.record();
        let Some(reaction) = record.since(since).shots().find(|shot| !shot.is_dark() && shot.picture != before) else {
            self.verdicts.held_if_alive(openchess::SENSOR_DEBOUNCE);
            return Ok(());
        };
        let gesture = if self.hand.sensed().has(square) { "lift" } else { "placement" };
        let message = format!("a change on {square} that lasted {scans} of the 3 scans was taken for a {gesture}");
        let fault = Fault::lights(message, before, reaction.picture).quoting(record, since).kind(BOUNCE.what);
        if record.picture() != before {
            return Err(fault.fatal(openchess::SENSOR_DEBOUNCE));
        }
        self.verdicts.breach(openchess::SENSOR_DEBOUNCE, fault);
        Ok(())
    }

    pub fn slide(&mut self, from: Square, over: &[Square], to: Square) -> Result<(), Stop> {
        if let Some(square) = over.iter().find(|&&square| self.hand.pieces().has(square)) {
            return Err(super::senseless(format!("nothing can slide over the piece on {square}")));
        }
        self.lift(from)?;
        over.iter().try_for_each(|&square| self.bounce(square, 2, 1))?;
        self.place(to)
    }
}
