//! Bringing one rig up, step by step.

use super::debugger::Debugger;
use super::link::ControlBlock;
use super::lock::Lock;
use super::mover::Mover;
use super::probes::{self, describe_probe};
use super::serial::Serial;
use super::sighting::Sighting;
use super::tester::Tester;
use super::{Bench, RigSpec, survey};
use crate::board::device::DeviceError;
use crate::error::Error;

/// A chip that is attached and flashed.
pub struct Rig {
    pub spec: RigSpec,
    pub profile: Profile,
    pub(super) bench: Box<dyn Bench>,
    /// Whether it is the emulator, whose pins can be watched.
    pub(super) is_wired: bool,
    pub(super) debugger: Debugger,
    pub(super) control_block: ControlBlock,
    pub(super) serial: Option<Serial>,
    pub(super) tester: Option<Tester>,
    pub(super) mover: Option<Mover>,
    /// What the real sensors last read.
    pub(super) sensed: u64,
    /// Whether the rig itself has failed, as opposed to its firmware.
    pub(super) is_lost: bool,
    /// Last, so that it is held until the probe and the port are closed.
    _lock: Option<Lock>,
}

/// What a first boot has shown of the firmware.
#[derive(Debug, Clone, Default)]
pub struct Profile {
    /// The optional parts of the test link that it offers.
    pub offers: u8,
    /// Whether it speaks to the emulated Wi-Fi module, and whether it prints on the emulated USB port.
    pub uses_nina: bool,
    pub prints_on_usb: bool,
    /// A fault that shows without any scenario, and so fails every one.
    pub defect: Option<DeviceError>,
}

impl Rig {
    /// Tells `passed` of each step and what it found. Gives `None` if another run holds the rig.
    pub fn connect(
        spec: RigSpec,
        bench: Box<dyn Bench>,
        passed: &mut dyn FnMut(&str, &str),
    ) -> Result<Option<Self>, Error> {
        let Some(mut rig) = Self::attach(spec, bench, passed)? else { return Ok(None) };
        rig.profile = survey::survey(&mut rig)?;
        Ok(Some(rig))
    }

    /// Like [`Self::connect`], for a firmware whose profile is known.
    pub(super) fn attach(
        spec: RigSpec,
        mut bench: Box<dyn Bench>,
        passed: &mut dyn FnMut(&str, &str),
    ) -> Result<Option<Self>, Error> {
        let lister = bench.probes();
        let probe = probes::select(&lister, spec.probe.as_ref())?;
        passed("probe", &describe_probe(&probe));

        // An emulator belongs to this process alone.
        let is_wired = bench.wired().is_some();
        let lock = if is_wired { None } else { Lock::take(&(&probe.info).into(), spec.tolerances.busy)? };
        if !is_wired && lock.is_none() {
            return Ok(None);
        }
        passed("lock", "no other run holds the rig");

        let attach = || Debugger::attach(&lister, &probe.info, &spec);
        let mut tester = spec.tester.as_deref().map(|path| Tester::open(path, spec.wiring, &mut *bench)).transpose()?;
        let mut debugger = match &mut tester {
            Some(tester) => {
                passed("tester", "it answers");
                tester.check_wires(&mut *bench, attach, passed)?
            }
            None => attach()?,
        };
        passed("chip", "an RP2040 answers");

        let open = |path| match tester {
            Some(_) => Ok(Serial::open_when_present(path, spec.baud)),
            None => Serial::open(path, spec.baud),
        };
        let serial = spec.serial.as_deref().map(open).transpose()?;
        passed("port", spec.serial.as_deref().unwrap_or("none is named, so serial output is not judged"));

        let outcome = match spec.image.ram_vectors {
            Some(_) => "runs from RAM",
            None if debugger.flash()? => "written and verified",
            None => "unchanged, so not written again",
        };
        passed("flash", &format!("{}, {} bytes, {outcome}", spec.image.name, spec.image.size()));

        let (control_block, mover) = (ControlBlock::of(&spec.image), Mover::new(&spec.pieces, &spec.name));
        Ok(Some(Self {
            spec,
            profile: Profile::default(),
            bench,
            is_wired,
            debugger,
            control_block,
            serial,
            tester,
            mover,
            sensed: 0,
            is_lost: false,
            _lock: lock,
        }))
    }

    pub(super) fn shows_serial(&self) -> bool {
        self.is_wired || self.serial.is_some()
    }

    /// What the pins have done since the last look, if they can be watched.
    pub(super) fn look(&mut self) -> Result<Option<Sighting>, DeviceError> {
        match &mut self.tester {
            Some(tester) => tester.look(&*self.bench).map(Some),
            None => Ok(self.bench.wired().map(|emulator| emulator.look())),
        }
    }
}

impl Drop for Rig {
    /// Leaves the firmware running by itself, rather than halted or waiting for a host.
    fn drop(&mut self) {
        let _ = self.debugger.core().and_then(|mut core| core.reset());
    }
}
