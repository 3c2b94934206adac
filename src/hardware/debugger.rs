//! The chip as probe-rs shows it: flashing, resetting, and finding out where it has stopped.

use std::sync::Arc;
use std::time::Duration;

use probe_rs::flashing::{DownloadOptions, FlashError, FlashProgress};
use probe_rs::probe::list::Lister;
use probe_rs::probe::{DebugProbeInfo, WireProtocol};
use probe_rs::{Core, CoreStatus, HaltReason, MemoryInterface, Permissions, RegisterId, Session, VectorCatchCondition};
use touchmove_logic::test_link::HOST_PRESENT;

use super::image::{Image, RAM};
use super::probes::PERMISSIONS;
use super::rig_file::CHIP;
use super::{RigSpec, unusable, with_causes};
use crate::board::device::DeviceError;
use crate::error::Error;

const HALT_TIMEOUT: Duration = Duration::from_secs(2);
const WATCHDOG_SCRATCH_0: u64 = 0x4005_800c;
const LR: RegisterId = RegisterId(14);
const PC: RegisterId = RegisterId(15);
const XPSR: RegisterId = RegisterId(16);
const MSP: RegisterId = RegisterId(17);
const PSP: RegisterId = RegisterId(18);
const HARD_FAULT: u32 = 3;

pub struct Debugger {
    session: Session,
    image: Arc<Image>,
}

impl From<probe_rs::Error> for DeviceError {
    fn from(error: probe_rs::Error) -> Self {
        Self::Gone(format!(
            "the probe has stopped answering ({}): check its USB cable and the SWD wires",
            with_causes(&error)
        ))
    }
}

impl Debugger {
    pub fn attach(lister: &Lister, info: &DebugProbeInfo, spec: &RigSpec) -> Result<Self, Error> {
        let opened = lister.open(info).and_then(|mut probe| {
            probe.select_protocol(WireProtocol::Swd)?;
            spec.speed_khz.map(|speed| probe.set_speed(speed)).transpose()?;
            Ok(probe)
        });
        let probe = opened.map_err(|error| {
            let advice = format!("close any debugger that holds it; if permission is denied, {PERMISSIONS}");
            unusable(format!("cannot open the probe: {}", with_causes(&error)), &advice)
        })?;
        // The attach checks the chip's TARGETID, so any other chip fails here.
        let session = probe.attach(CHIP, Permissions::default()).map_err(|error| {
            let advice = "check the board's power and the SWCLK, SWDIO and GND wires, try a lower `speed`, and make sure \
                          that it is not the wrong chip: a Pico 2 has an RP2350";
            unusable(format!("no {CHIP} answers on the probe: {}", with_causes(&error)), advice)
        })?;
        Ok(Self { session, image: Arc::clone(&spec.image) })
    }

    /// Writes and verifies the image, unless the chip holds it already. Says whether it wrote.
    pub fn flash(&mut self) -> Result<bool, Error> {
        let mut flash = || {
            let mut loader = self.session.target().flash_loader();
            self.image.segments.iter().try_for_each(|segment| loader.add_data(segment.address, &segment.bytes))?;
            match loader.verify(&mut self.session, &mut FlashProgress::empty()) {
                Err(FlashError::Verify) => {}
                unchanged => return unchanged.map(|()| false),
            }
            let mut options = DownloadOptions::new();
            options.verify = true;
            loader.commit(&mut self.session, options).map(|()| true)
        };
        flash().map_err(|error| {
            let advice =
                "check the SWD wires, try a lower `speed`, and make sure that the image fits the board's flash";
            unusable(format!("cannot flash {}: {}", self.image.name, with_causes(&error)), advice)
        })
    }

    pub fn core(&mut self) -> Result<Core<'_>, probe_rs::Error> {
        self.session.core(0)
    }

    /// Resets the chip and holds it there: the nearest that a probe comes to cutting the power.
    pub fn hold_in_reset(&mut self) -> Result<(), probe_rs::Error> {
        self.core()?.reset_and_halt(HALT_TIMEOUT).map(drop)
    }

    /// Lets a chip that is held in reset start. It will halt on a HardFault.
    pub fn release(&mut self) -> Result<(), probe_rs::Error> {
        if let Some(vectors) = self.image.ram_vectors {
            for segment in &self.image.segments {
                self.session.core(0)?.write(segment.address, &segment.bytes)?;
            }
            self.session.prepare_running_on_ram(vectors, 0)?;
        }
        let mut core = self.core()?;
        core.write_word_32(WATCHDOG_SCRATCH_0, HOST_PRESENT)?;
        core.enable_vector_catch(VectorCatchCondition::HardFault)?;
        core.run()
    }

    /// Fails if the firmware has stopped on a fault.
    pub fn check_running(&mut self) -> Result<(), DeviceError> {
        let mut core = self.session.core(0)?;
        let status = core.status()?;
        if !matches!(status, CoreStatus::Halted(_) | CoreStatus::LockedUp) {
            return Ok(());
        }
        core.halt(HALT_TIMEOUT)?;
        let pc: u32 = core.read_core_reg(PC)?;
        let what = match status {
            _ if core.read_core_reg::<u32>(XPSR)? & 0x3f == HARD_FAULT => hard_fault(&mut core, &self.image)?,
            CoreStatus::Halted(HaltReason::Breakpoint(_)) => {
                format!("stopped on a breakpoint at {}", place(&self.image, pc))
            }
            CoreStatus::LockedUp => {
                format!("took a HardFault near {}, and has no handler for it", place(&self.image, pc))
            }
            _ => format!("was halted at {}", place(&self.image, pc)),
        };
        Err(DeviceError::Crashed(format!("the firmware {what}")))
    }

    /// Halts a firmware that has gone quiet, and says where it is.
    pub fn locate_hang(&mut self, symptom: &str) -> Result<DeviceError, DeviceError> {
        self.check_running()?;
        let mut core = self.session.core(0)?;
        let how = if core.status()? == CoreStatus::Sleeping {
            "asleep for good, or in an endless loop,"
        } else {
            "in an endless loop"
        };
        let pc = core.halt(HALT_TIMEOUT)?.pc as u32;
        Ok(DeviceError::Hung(format!("the firmware hangs {how} at {}: {symptom}", place(&self.image, pc))))
    }
}

/// Reads the faulting PC from the frame that the processor stacked on its way into the handler.
fn hard_fault(core: &mut Core, image: &Image) -> Result<String, probe_rs::Error> {
    let on_process_stack = core.read_core_reg::<u32>(LR)? & 4 != 0;
    let stack = u64::from(core.read_core_reg::<u32>(if on_process_stack { PSP } else { MSP })?);
    if stack % 4 != 0 || !(RAM.start..=RAM.end - 32).contains(&stack) {
        return Ok(format!("took a HardFault with its stack pointer outside RAM, at {stack:#010x}: a stack overflow?"));
    }
    let mut frame = [0; 8];
    core.read_32(stack, &mut frame)?;
    let [.., lr, pc, _] = frame;
    let caller = image.symbol_at(lr.wrapping_sub(2)).filter(|caller| image.symbol_at(pc).as_ref() != Some(caller));
    let caller = caller.map(|caller| format!(" (LR is in {caller})")).unwrap_or_default();
    Ok(format!("took a HardFault at {}{caller}", place(image, pc)))
}

fn place(image: &Image, pc: u32) -> String {
    let symbol = image.symbol_at(pc).map(|symbol| format!(" in {symbol}"));
    format!("PC {pc:#010x}{}", symbol.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hardware::{Bench, Emulator};

    #[test]
    fn a_hardware_breakpoint_stops_the_chip_at_its_symbol() {
        let (spec, mut bench) = (RigSpec::new("test", Image::open(None).unwrap()), Emulator::new("test").unwrap());
        let lister = bench.probes();
        let mut debugger = Debugger::attach(&lister, &lister.list_all()[0], &spec).unwrap();
        debugger.flash().unwrap();
        debugger.hold_in_reset().unwrap();
        let main = spec.image.address_of("main").unwrap();
        debugger.core().unwrap().set_hw_breakpoint(main).unwrap();
        debugger.release().unwrap();
        bench.wait(Duration::from_millis(50));
        let stopped = format!("the firmware stopped on a breakpoint at PC {main:#010x} in main");
        assert_eq!(debugger.check_running(), Err(DeviceError::Crashed(stopped)));
    }
}
