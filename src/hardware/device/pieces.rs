//! Putting magnets on the sensors: by the link, on the emulated pins, or for real.

use std::ops::DerefMut;
use std::time::Instant;

use touchmove_logic::test_link::Command;

use super::{ChipDevice, POLL};
use crate::board::device::DeviceError;
use crate::hardware::{Rig, square_names};
use crate::process::interrupted;

impl<R: DerefMut<Target = Rig>> ChipDevice<R> {
    pub(super) fn set_magnets(&mut self, magnets: u64) -> Result<(), DeviceError> {
        self.magnets = magnets;
        if let Some(emulator) = self.rig.bench.wired() {
            emulator.pins(|pins| pins.pcb.magnets = magnets);
        }
        let rig = &mut *self.rig;
        if let Some(tester) = &mut rig.tester {
            tester.set_magnets(magnets, &mut *rig.bench)?;
        }
        self.inject();
        self.move_real_pieces()
    }

    pub(super) fn inject(&mut self) {
        if self.rig.mover.is_none() {
            self.send(Command::Magnets(self.magnets));
        }
    }

    /// While the board is on, this ends with the scan that shows the change, which so has its true time.
    fn move_real_pieces(&mut self) -> Result<(), DeviceError> {
        let rig = &mut *self.rig;
        let (from, to) = (rig.sensed, self.magnets);
        let Some(mover) = rig.mover.as_mut().filter(|_| from != to) else { return Ok(()) };
        mover.ask(from, to, &mut *rig.bench);
        if self.boot.is_none() {
            mover.confirm(&mut *rig.bench)?;
        }
        let limit = rig.spec.tolerances.gesture.saturating_mul((from ^ to).count_ones());
        let started = Instant::now();
        while let Some(mover) = &mut self.rig.mover {
            if mover.work()? && self.boot.is_none() {
                self.rig.sensed = to;
            }
            let wrong = self.rig.sensed ^ to;
            if wrong == 0 {
                break;
            }
            if started.elapsed() > limit || interrupted() {
                let (waited, wrong) = (humantime::format_duration(limit), square_names(wrong));
                return Err(DeviceError::Gone(format!(
                    "within {waited} the sensors did not show what was asked on {wrong}: check the pieces and their magnets"
                )));
            }
            self.pass(POLL)?;
        }
        Ok(())
    }
}
