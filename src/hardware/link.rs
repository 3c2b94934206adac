//! The host's end of the test link.

use probe_rs::rtt::{self, DownChannel, Rtt, ScanRegion, UpChannel};
use probe_rs::{Core, MemoryInterface};
use touchmove_logic::test_link::{self, CHANNEL, Command};

use super::image::{Image, RAM};
use crate::board::device::DeviceError;

/// Where the firmware keeps its RTT control block. An image without symbols has its RAM searched.
pub struct ControlBlock(ScanRegion);

pub struct Link {
    up: UpChannel,
    down: DownChannel,
    unsent: Vec<u8>,
    unread: Vec<u8>,
}

impl From<rtt::Error> for DeviceError {
    fn from(error: rtt::Error) -> Self {
        match error {
            rtt::Error::Probe(error) => error.into(),
            error => Self::Crashed(format!("the firmware has restarted, or has overwritten its test link ({error})")),
        }
    }
}

impl ControlBlock {
    pub fn of(image: &Image) -> Self {
        let symbol = image.address_of("_SEGGER_RTT").filter(|address| RAM.contains(address));
        Self(symbol.map_or(ScanRegion::range(RAM), ScanRegion::Exact))
    }

    pub fn is_located(&self) -> bool {
        matches!(self.0, ScanRegion::Exact(_))
    }

    /// RAM outlasts a reset, so the block of an earlier boot must not be taken for the next one's.
    pub fn erase(&self, core: &mut Core) -> Result<(), DeviceError> {
        match self.0 {
            ScanRegion::Exact(address) => core.write_8(address, &[0; Rtt::RTT_ID.len()])?,
            _ => core.write_32(RAM.start, &vec![0xa5a5_a5a5; (RAM.end - RAM.start) as usize / 4])?,
        }
        Ok(())
    }

    /// The link, once the firmware has set it up.
    pub fn attach(&mut self, core: &mut Core) -> Result<Option<Link>, DeviceError> {
        let rtt = match Rtt::attach_region(core, &self.0) {
            Ok(rtt) => rtt,
            Err(rtt::Error::Probe(error)) => return Err(error.into()),
            // Absent, or caught half written.
            Err(_) => return Ok(None),
        };
        let address = rtt.ptr();
        let up = rtt.up_channels.into_iter().find(|channel| channel.name() == Some(CHANNEL));
        let down = rtt.down_channels.into_iter().find(|channel| channel.name() == Some(CHANNEL));
        Ok(up.zip(down).map(|(up, down)| {
            self.0 = ScanRegion::Exact(address);
            Link { up, down, unsent: Vec::new(), unread: Vec::new() }
        }))
    }
}

impl Link {
    /// Queues a command for the next exchange.
    pub fn send(&mut self, command: Command) {
        command.encode(&mut |part| self.unsent.extend(part));
    }

    /// Writes as much as the chip has room for.
    pub fn flush(&mut self, core: &mut Core) -> Result<(), DeviceError> {
        if !self.unsent.is_empty() {
            let written = self.down.write(core, &self.unsent)?;
            self.unsent.drain(..written);
        }
        Ok(())
    }

    /// The whole messages that have come.
    pub fn receive(&mut self, core: &mut Core) -> Result<Vec<Vec<u8>>, DeviceError> {
        let mut chunk = [0; 4096];
        let count = self.up.read(core, &mut chunk)?;
        self.unread.extend(&chunk[..count]);
        let mut messages = Vec::new();
        while let Some(size) =
            self.unread.first_chunk().copied().map(test_link::size).filter(|&size| size <= self.unread.len())
        {
            messages.push(self.unread.drain(..size).collect());
        }
        Ok(messages)
    }
}
