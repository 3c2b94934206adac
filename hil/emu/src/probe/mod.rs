//! A debug probe made of software, with a chip on its wires.

mod driver;
mod ports;

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use probe_rs::probe::list::{ProbeListItem, ProbeLister};
use probe_rs::probe::{
    DebugProbe, DebugProbeError, DebugProbeInfo, DebugProbeSelector, Probe, ProbeCreationError, ProbeFactory,
};

use self::driver::Driver;
use crate::Chip;

const NAME: &str = "Emulated RP2040";
/// A transfer is 46 bits, here at 23 MHz.
const LATENCY: Duration = Duration::from_micros(2);
const NOT_FOUND: DebugProbeError = DebugProbeError::ProbeCouldNotBeCreated(ProbeCreationError::NotFound);

/// A probe and the chip that it is wired to. Its clones are the same probe.
#[derive(Clone)]
pub struct SoftProbe {
    serial_number: String,
    target_id: u32,
    latency: Duration,
    chip: Arc<Mutex<Chip>>,
    unplugged: Arc<AtomicBool>,
}

impl SoftProbe {
    /// Its selector is `0000:0000:SERIAL_NUMBER`.
    pub fn new(serial_number: &str, chip: Chip) -> Self {
        let chip = Arc::new(Mutex::new(chip));
        let (serial_number, target_id) = (serial_number.into(), ports::RP2040);
        Self { serial_number, target_id, latency: LATENCY, chip, unplugged: Arc::default() }
    }

    /// The same probe, taking this much of the chip's time over each transfer, up to a second. At first it is 2 µs.
    pub fn with_latency(&self, latency: Duration) -> Self {
        Self { latency: latency.min(Duration::from_secs(1)), ..self.clone() }
    }

    /// The same probe, on a chip whose debug ports give this TARGETID in place of the RP2040's.
    pub fn with_target_id(&self, target_id: u32) -> Self {
        Self { target_id, ..self.clone() }
    }

    /// The chip. probe-rs cannot reach it while this is held.
    pub fn chip(&self) -> MutexGuard<'_, Chip> {
        self.chip.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Pulls its USB cable: it leaves the list, and every transfer fails.
    pub fn unplug(&self) {
        self.unplugged.store(true, Ordering::Relaxed);
    }

    fn is_plugged_in(&self) -> bool {
        !self.unplugged.load(Ordering::Relaxed)
    }

    fn info(&self) -> DebugProbeInfo {
        DebugProbeInfo::new(NAME, 0, 0, Some(self.serial_number.clone()), &Software, None, false)
    }
}

impl fmt::Debug for SoftProbe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SoftProbe({})", self.serial_number)
    }
}

/// Stands in for the USB bus, in [`probe_rs::probe::list::Lister::with_lister`].
#[derive(Debug, Clone)]
pub struct SoftLister(pub Vec<SoftProbe>);

impl SoftLister {
    fn matching(&self, selector: Option<&DebugProbeSelector>) -> impl Iterator<Item = &SoftProbe> {
        let wanted = move |probe: &SoftProbe| selector.is_none_or(|selector| selector.matches_probe(&probe.info()));
        self.0.iter().filter(move |probe| probe.is_plugged_in() && wanted(probe))
    }
}

impl ProbeLister for SoftLister {
    fn open(&self, selector: &DebugProbeSelector) -> Result<Probe, DebugProbeError> {
        let probe = self.matching(Some(selector)).next().ok_or(NOT_FOUND)?;
        Ok(Probe::new(Driver::new(probe.clone())))
    }

    fn list_with_access(&self, selector: Option<&DebugProbeSelector>) -> Vec<ProbeListItem> {
        self.matching(selector).map(|probe| ProbeListItem::accessible(probe.info())).collect()
    }
}

/// The kind of probe, as listings name it. Only a [`SoftLister`] can find one.
#[derive(Debug)]
struct Software;

impl fmt::Display for Software {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("software")
    }
}

impl ProbeFactory for Software {
    fn open(&self, _: &DebugProbeSelector) -> Result<Box<dyn DebugProbe>, DebugProbeError> {
        Err(NOT_FOUND)
    }

    fn list_probes(&self) -> Vec<ProbeListItem> {
        Vec::new()
    }
}
