//! The chip as probe-rs shows it: attaching, flashing and resetting.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use probe_rs::config::Registry;
use probe_rs::flashing::{DownloadOptions, FlashError, FlashProgress};
use probe_rs::probe::list::Lister;
use probe_rs::probe::{DebugProbeError, DebugProbeInfo, Probe, WireProtocol};
use probe_rs::{Core, MemoryInterface, Permissions, Session, VectorCatchCondition};
use touchmove_logic::test_link::HOST_PRESENT;

use super::diagnosis::{self, HALT_TIMEOUT};
use super::image::{Image, RAM, Segment};
use super::probes::PERMISSIONS;
use super::rig_file::CHIP;
use super::{RigSpec, unusable, with_causes};
use crate::board::device::DeviceError;
use crate::error::Error;

const WATCHDOG_SCRATCH_0: u64 = 0x4005_800c;
const DHCSR: u64 = 0xe000_edf0;
const ENABLE_DEBUG: u32 = 0xa05f_0001;
/// Not zero, which would hide firmware that counts on cleared RAM.
const FILLER: u32 = 0xa5a5_a5a5;

/// Making it copies the description of every chip that probe-rs knows.
static CHIPS: LazyLock<Registry> = LazyLock::new(Registry::from_builtin_families);

pub struct Debugger {
    session: Session,
    image: Arc<Image>,
    uses_link: bool,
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
        let open = || {
            let mut probe = lister.open(info)?;
            probe.select_protocol(WireProtocol::Swd)?;
            spec.speed_khz.map(|speed| probe.set_speed(speed)).transpose()?;
            Ok(probe)
        };
        let unopened = |error: DebugProbeError| {
            let advice = format!(
                "close any debugger that holds it; update a Raspberry Pi Debug Probe to firmware 2.2.0 or later; \
                 if permission is denied, {PERMISSIONS}"
            );
            unusable(format!("cannot open the probe: {}", with_causes(&error)), &advice)
        };
        let unanswered = |error| {
            let advice = "check the board's power and the SWCLK, SWDIO and GND wires, try a lower `speed`, hold BOOTSEL \
                          while the power comes on, and make sure that it is not the wrong chip: a Pico 2 has an RP2350";
            unusable(format!("no {CHIP} answers on the probe: {}", with_causes(&error)), advice)
        };
        // The attach checks the chip's TARGETID, so any other chip fails here.
        let attach = |probe: Probe| probe.attach_with_registry(CHIP, Permissions::default(), &CHIPS);
        let session = or_again(|| attach(open().map_err(unopened)?).map_err(unanswered))?;
        Ok(Self { session, image: Arc::clone(&spec.image), uses_link: spec.uses_link() })
    }

    /// Writes and verifies the image, unless the chip holds it already. Says whether it wrote.
    pub fn flash(&mut self) -> Result<bool, Error> {
        self.write(&Arc::clone(&self.image).segments).map_err(|error| {
            let advice =
                "check the SWD wires, try a lower `speed`, and make sure that the image fits the board's flash";
            unusable(format!("cannot flash {}: {}", self.image.name, with_causes(&error)), advice)
        })
    }

    pub fn erase(&mut self, sectors: &Range<u64>) -> Result<(), DeviceError> {
        let blank = Segment { address: sectors.start, bytes: vec![0xff; (sectors.end - sectors.start) as usize] };
        let written = self.write(&[blank]).map(drop);
        written.map_err(|error| DeviceError::Gone(format!("cannot erase the saves: {}", with_causes(&error))))
    }

    fn write(&mut self, segments: &[Segment]) -> Result<bool, FlashError> {
        or_again(|| {
            let mut loader = self.session.target().flash_loader();
            segments.iter().try_for_each(|segment| loader.add_data(segment.address, &segment.bytes))?;
            // Any error means that it differs: a read may fault on a chip that has not mapped its flash.
            if loader.verify(&mut self.session, &mut FlashProgress::empty()).is_ok() {
                return Ok(false);
            }
            let mut options = DownloadOptions::new();
            options.verify = true;
            loader.commit(&mut self.session, options).map(|()| true)
        })
    }

    pub fn core(&mut self) -> Result<Core<'_>, probe_rs::Error> {
        self.session.core(0)
    }

    /// Resets the chip and holds it there: the nearest that a probe comes to cutting the power.
    pub fn hold_in_reset(&mut self) -> Result<(), probe_rs::Error> {
        or_again(|| self.core()?.reset_and_halt(HALT_TIMEOUT).map(drop))
    }

    /// RAM outlasts a reset, though not a power cut.
    pub fn clear_ram(&mut self) -> Result<(), probe_rs::Error> {
        self.core()?.write_32(RAM.start, &vec![FILLER; (RAM.end - RAM.start) as usize / 4])
    }

    /// Lets a chip that is held in reset start. Either core will halt on a HardFault.
    pub fn release(&mut self) -> Result<(), probe_rs::Error> {
        let greeting = if self.uses_link { HOST_PRESENT } else { 0 };
        or_again(|| {
            if let Some(vectors) = self.image.ram_vectors {
                for segment in &self.image.segments {
                    self.session.core(0)?.write(segment.address, &segment.bytes)?;
                }
                self.session.prepare_running_on_ram(vectors, 0)?;
            }
            // A reset leaves the second core's debug unit off, and probe-rs switches it on without the register's key.
            self.session.core(1)?.write_word_32(DHCSR, ENABLE_DEBUG)?;
            self.session.core(1)?.enable_vector_catch(VectorCatchCondition::HardFault)?;
            let mut core = self.core()?;
            core.write_word_32(WATCHDOG_SCRATCH_0, greeting)?;
            core.enable_vector_catch(VectorCatchCondition::HardFault)?;
            core.run()
        })
    }

    /// Fails if the firmware has stopped on a fault.
    pub fn check_running(&mut self) -> Result<(), DeviceError> {
        // At a semihosting call, probe-rs's first look follows the firmware's pointer, and fails if that is wild.
        for (index, subject) in ["the firmware", "the firmware's second core"].into_iter().enumerate() {
            if let Some(what) = or_again(|| diagnosis::stop(&mut self.session.core(index)?, &self.image))? {
                return Err(DeviceError::Crashed(format!("{subject} {what}")));
            }
        }
        Ok(())
    }

    /// Halts a firmware that shows this symptom, and says where it is.
    pub fn locate_hang(&mut self, symptom: &str) -> DeviceError {
        if let Err(stopped) = self.check_running() {
            return stopped;
        }
        match or_again(|| diagnosis::hang(&mut self.session.core(0)?, &self.image)) {
            Ok(how) => DeviceError::Hung(format!("the firmware hangs {how}: {symptom}")),
            Err(error) => error.into(),
        }
    }
}

/// probe-rs gives many steps a tenth of a second by the wall clock, and a busy host can be held up for longer.
fn or_again<T, E>(mut attempt: impl FnMut() -> Result<T, E>) -> Result<T, E> {
    attempt().or_else(|_| attempt())
}

#[cfg(test)]
pub(super) mod tests {
    use std::time::Duration;

    use touchmove_emu::SoftLister;

    use super::*;
    use crate::hardware::{Bench, Emulator};

    fn attach(lister: &Lister) -> Result<Debugger, Error> {
        Debugger::attach(lister, &lister.list_all()[0], &RigSpec::new("test", Image::open(None).unwrap()))
    }

    /// An emulated chip with our firmware, held in reset.
    pub fn flashed() -> (Debugger, Emulator, Arc<Image>) {
        let bench = Emulator::new("test");
        let mut debugger = attach(&bench.probes()).unwrap();
        debugger.flash().unwrap();
        debugger.hold_in_reset().unwrap();
        let image = Arc::clone(&debugger.image);
        (debugger, bench, image)
    }

    #[test]
    fn a_hardware_breakpoint_stops_the_chip_at_its_symbol() {
        let (mut debugger, mut bench, image) = flashed();
        let main = image.address_of("main").unwrap();
        debugger.core().unwrap().set_hw_breakpoint(main).unwrap();
        debugger.release().unwrap();
        bench.wait(Duration::from_millis(50));
        let stopped = format!("the firmware stopped on a breakpoint at PC {main:#010x} in main");
        assert_eq!(debugger.check_running(), Err(DeviceError::Crashed(stopped)));
    }

    #[test]
    fn another_chip_is_refused_with_advice() {
        const RP2350: u32 = 0x0004_0927;
        let probe = Emulator::new("test").probe.with_target_id(RP2350);
        let refusal = attach(&Lister::with_lister(Box::new(SoftLister(vec![probe])))).err().unwrap();
        assert!(matches!(&refusal, Error::Unreachable(why) if why.starts_with("no RP2040 answers")), "{refusal}");
        assert!(refusal.to_string().contains("a Pico 2 has an RP2350"));
    }
}
