//! The rigs of one target. Each scenario takes whichever is free.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use touchmove_logic::pcb::Pcb;

use super::device::ChipDevice;
use super::emulator::Emulator;
use super::rig::Profile;
use super::{Bench, Rig, RigSpec, lock, unusable};
use crate::board::device::Device;
use crate::error::Error;
use crate::finding::Stop;
use crate::process::interrupted;

pub struct Pool {
    free: Mutex<Vec<Rig>>,
    returned: Condvar,
    /// What another emulated rig would be, for when none is free.
    emulated: Option<(RigSpec, Profile)>,
}

impl Pool {
    /// As many emulators as turn out to be needed.
    pub fn emulated(spec: RigSpec) -> Result<Arc<Self>, Error> {
        let first = Rig::connect(spec.clone(), emulator_for(&spec, &Profile::default()), &mut |_, _| {})?;
        let profile = first.as_ref().map(|rig| rig.profile.clone()).unwrap_or_default();
        Ok(Self::new(first.into_iter().collect(), Some((spec, profile))))
    }

    /// Those of these rigs that no other run holds.
    pub fn of(specs: &[RigSpec], bench: &dyn Fn(&RigSpec) -> Box<dyn Bench>) -> Result<Arc<Self>, Error> {
        let started = Instant::now();
        loop {
            let mut rigs = Vec::new();
            for spec in specs {
                // The wait is for whichever comes free first.
                let mut impatient = spec.clone();
                impatient.tolerances.busy = Duration::ZERO;
                let connected = Rig::connect(impatient, bench(spec), &mut |_, _| {});
                rigs.extend(connected.map_err(|error| Error::Unreachable(format!("rig {}: {error}", spec.name)))?);
            }
            if !rigs.is_empty() {
                return Ok(Self::new(rigs, None));
            }
            if interrupted() || specs.iter().all(|spec| spec.tolerances.busy <= started.elapsed()) {
                return Err(Self::busy());
            }
            std::thread::sleep(lock::RETRY);
        }
    }

    pub fn busy() -> Error {
        unusable("the rig is locked by another run", "wait for that to end, or queue with `tolerances: {busy: 10m}`")
    }

    fn new(rigs: Vec<Rig>, emulated: Option<(RigSpec, Profile)>) -> Arc<Self> {
        Arc::new(Self { free: Mutex::new(rigs), returned: Condvar::new(), emulated })
    }

    /// A board that is switched off and has no saved game. It may have to wait for one.
    pub fn device(self: &Arc<Self>) -> Result<Box<dyn Device>, Stop> {
        let free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        let must_wait = |free: &mut Vec<Rig>| free.is_empty() && self.emulated.is_none();
        let mut free = self.returned.wait_while(free, must_wait).unwrap_or_else(PoisonError::into_inner);
        // The run is ending. Those that were queuing must not each drive a jammed arm, or wait for an absent person.
        if let Some(lost) = free.iter().find(|rig| rig.is_lost) {
            return Err(Stop::skip(format!("rig {} was lost before this scenario's turn", lost.spec.name)));
        }
        let mut rig = free.pop();
        drop(free);
        if let (None, Some((spec, profile))) = (&rig, &self.emulated) {
            rig = Rig::attach(spec.clone(), emulator_for(spec, profile), &mut |_, _| {})?;
            rig.iter_mut().for_each(|rig| rig.profile = profile.clone());
        }
        let rig = rig.ok_or_else(Self::busy)?;
        Ok(Box::new(ChipDevice::new(Lease { rig: vec![rig], pool: Arc::clone(self) })))
    }
}

fn emulator_for(spec: &RigSpec, profile: &Profile) -> Box<dyn Bench> {
    let mut emulator = Emulator::on(Pcb::new(spec.wiring), "emu");
    emulator.prints_on_usb = profile.prints_on_usb;
    if let Some(latency) = spec.probe_latency {
        emulator.probe = emulator.probe.with_latency(latency);
    }
    Box::new(emulator)
}

/// A rig that goes back to its pool when it is dropped.
struct Lease {
    /// Exactly one, until then.
    rig: Vec<Rig>,
    pool: Arc<Pool>,
}

impl Deref for Lease {
    type Target = Rig;

    fn deref(&self) -> &Rig {
        &self.rig[0]
    }
}

impl DerefMut for Lease {
    fn deref_mut(&mut self) -> &mut Rig {
        &mut self.rig[0]
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        // To the far end, so that rigs take turns.
        self.pool.free.lock().unwrap_or_else(PoisonError::into_inner).splice(..0, self.rig.drain(..));
        self.pool.returned.notify_all();
    }
}
