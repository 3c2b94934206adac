//! The host's end of the test link.

use probe_rs::rtt::{self, DownChannel, Rtt, ScanRegion, UpChannel};
use probe_rs::{Core, MemoryInterface};
use touchmove_logic::test_link::{self, CHANNEL, Command};

use super::debugger::Debugger;
use super::image::{Image, RAM};
use crate::board::device::DeviceError;

/// Where the firmware keeps its RTT control block. An image without symbols has its RAM searched.
pub struct ControlBlock(ScanRegion);

pub struct TestLink {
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
    pub fn erase(&self, debugger: &mut Debugger) -> Result<(), DeviceError> {
        match self.0 {
            ScanRegion::Exact(address) => debugger.core()?.write_8(address, &[0; Rtt::RTT_ID.len()])?,
            _ => debugger.clear_ram()?,
        }
        Ok(())
    }

    /// The link, once the firmware has set it up.
    pub fn attach(&mut self, core: &mut Core) -> Result<Option<TestLink>, DeviceError> {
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
            TestLink { up, down, unsent: Vec::new(), unread: Vec::new() }
        }))
    }
}

impl TestLink {
    /// Queues a command for the next exchange.
    pub fn send(&mut self, command: Command) {
        command.encode(&mut |part| self.unsent.extend(part));
    }

    /// Writes as much as the chip has room for.
    pub fn flush(&mut self, core: &mut Core) -> Result<(), DeviceError> {
        if !self.unsent.is_empty() {
            let written = self.down.write(core, &self.unsent)?;
            self.unsent.drain(..written);
            // A probe holds writes back until its next read.
            core.flush()?;
        }
        Ok(())
    }

    /// The whole messages that have come.
    pub fn receive(&mut self, core: &mut Core) -> Result<Vec<Vec<u8>>, DeviceError> {
        let mut chunk = [0; 4096];
        let count = self.up.read(core, &mut chunk)?;
        // Firmware that waits for room learns of it by a write of ours.
        core.flush()?;
        self.unread.extend(&chunk[..count]);
        Ok(std::iter::from_fn(|| self.next_message()).collect())
    }

    fn next_message(&mut self) -> Option<Vec<u8>> {
        let size = test_link::size(*self.unread.first_chunk()?);
        (size <= self.unread.len()).then(|| self.unread.drain(..size).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use touchmove_logic::test_link::Report;

    use super::*;
    use crate::hardware::Bench;
    use crate::hardware::debugger::tests::flashed;

    #[test]
    fn a_command_is_on_the_chip_once_it_has_been_flushed() {
        let (mut debugger, mut bench, image) = flashed();
        debugger.release().unwrap();
        bench.wait(Duration::from_millis(200));
        let mut core = debugger.core().unwrap();
        let mut link = ControlBlock::of(&image).attach(&mut core).unwrap().unwrap();
        link.send(Command::Start { forget: false, host_clock: false });
        link.flush(&mut core).unwrap();
        bench.wait(Duration::from_millis(200));
        let messages = link.receive(&mut core).unwrap();
        assert!(messages.iter().any(|message| matches!(Report::decode(message), Some((_, Report::Scan(_))))));
    }
}
