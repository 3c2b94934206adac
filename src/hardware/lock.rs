//! Keeps two runs off one rig. The system drops the lock when its holder ends, however it ends.

use std::fs::{File, TryLockError};
use std::time::{Duration, Instant};

use probe_rs::probe::DebugProbeSelector;

use super::unusable;
use crate::error::Error;
use crate::process::interrupted;

pub const RETRY: Duration = Duration::from_millis(250);

#[derive(Debug)]
pub struct Lock(File);

impl Lock {
    /// Takes the lock of the probe with this selector, unless another run holds it for longer than `patience`.
    pub fn take(probe: &DebugProbeSelector, patience: Duration) -> Result<Option<Self>, Error> {
        let name = probe.to_string().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let path = std::env::temp_dir().join(format!("touchmove-rig-{name}.lock"));
        let failed = |error| unusable(format!("cannot lock {}: {error}", path.display()), "check TMPDIR");
        // Reading is enough to lock a file, so it does not matter which user made it.
        let file = File::create_new(&path).or_else(|_| File::open(&path)).map_err(failed)?;
        let started = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Some(Self(file))),
                Err(TryLockError::WouldBlock) if interrupted() || patience <= started.elapsed() => return Ok(None),
                Err(TryLockError::WouldBlock) => std::thread::sleep(RETRY),
                Err(TryLockError::Error(error)) => return Err(failed(error)),
            }
        }
    }
}

impl Drop for Lock {
    /// Closing is not enough: a child that is just being started shares the file for a moment.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
