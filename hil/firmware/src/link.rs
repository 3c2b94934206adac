//! The chip's end of the test link.

use rp2040_pac::WATCHDOG;
use rtt_target::{ChannelMode, DownChannel, UpChannel, rtt_init};
use touchmove_logic::test_link::{self, Command, HEADER, HOST_PRESENT, MAX_PAYLOAD, Report};

pub struct TestLink {
    up: UpChannel,
    down: DownChannel,
    message: [u8; HEADER + MAX_PAYLOAD],
    received: usize,
}

impl TestLink {
    /// There is a link only if a host has reset the chip. Otherwise the board plays on its own.
    pub fn open(watchdog: &WATCHDOG) -> Option<Self> {
        let host_present = cfg!(feature = "link") && watchdog.scratch0().read().bits() == HOST_PRESENT;
        watchdog.scratch0().reset();
        host_present.then(|| {
            let channels = rtt_init! {
                up: { 0: { size: 4096, mode: ChannelMode::BlockIfFull, name: "touchmove-link" } }
                down: { 0: { size: 256, name: "touchmove-link" } }
            };
            Self { up: channels.up.0, down: channels.down.0, message: [0; _], received: 0 }
        })
    }

    pub fn send(&mut self, time: u32, report: Report) {
        report.encode(time, &mut |part| _ = self.up.write(part));
    }

    /// The next command, if all of it has come.
    pub fn receive(&mut self) -> Option<Command<'_>> {
        loop {
            let [kind, low, high, ..] = self.message;
            let size = if self.received < HEADER { HEADER } else { test_link::size([kind, low, high]) };
            if self.received == size {
                self.received = 0;
                return Command::decode(&self.message[..size]);
            }
            match self.down.read(&mut self.message[self.received..size]) {
                0 => return None,
                count => self.received += count,
            }
        }
    }
}
