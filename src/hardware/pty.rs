//! A pseudo-terminal, which the driver opens as it would a real serial port.

use std::fs::File;
use std::io::{self, Read, Write};

use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

/// The device's end. The port vanishes when this is dropped.
pub struct Pty {
    pub path: String,
    file: File,
    unsent: Vec<u8>,
}

impl Pty {
    pub fn new() -> io::Result<Self> {
        let end = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        fcntl_setfd(&end, FdFlags::CLOEXEC)?;
        fcntl_setfl(&end, OFlags::NONBLOCK)?;
        grantpt(&end)?;
        unlockpt(&end)?;
        let path = ptsname(&end, Vec::new())?.to_string_lossy().into_owned();
        Ok(Self { path, file: end.into(), unsent: Vec::new() })
    }

    pub fn receive(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        // It ends with an error once nothing is left.
        let _ = self.file.read_to_end(&mut bytes);
        bytes
    }

    /// What does not fit yet goes with a later call.
    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        if !self.unsent.is_empty() {
            let written = self.file.write(&self.unsent).unwrap_or(0);
            self.unsent.drain(..written);
        }
    }
}
