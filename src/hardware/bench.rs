//! All that differs between a real rig and an emulated one.

use std::io::{self, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use probe_rs::probe::list::Lister;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::emulator::Emulator;
use crate::process::interrupted;

pub trait Bench: Send {
    fn probes(&self) -> Lister;

    /// The time since some fixed moment, as the chip lives it.
    fn now(&self) -> Duration;

    fn wait(&mut self, time: Duration);

    /// The emulator, if the chip is on its model of the PCB, so that the pins can be watched.
    fn wired(&mut self) -> Option<&mut Emulator> {
        None
    }

    /// Speaks to the person at the bench.
    fn tell(&mut self, line: &str) {
        let _ = writeln!(io::stderr(), "{line}");
    }

    /// Waits for that person to press Enter. Says whether anybody did.
    fn await_enter(&mut self) -> bool {
        await_line(io::stdin())
    }
}

/// Reads with no buffer and never for long, so that Ctrl-C ends the wait.
fn await_line(input: impl AsFd) -> bool {
    const GLANCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
    let mut byte = [0];
    while byte != *b"\n" {
        let is_ready = poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(&GLANCE)) == Ok(1);
        if interrupted() || (is_ready && rustix::io::read(&input, &mut byte) != Ok(1)) {
            return false;
        }
    }
    true
}

/// This machine's USB probes, on real time.
pub struct Workbench(Instant);

impl Workbench {
    pub fn new() -> Self {
        Self(Instant::now())
    }
}

impl Bench for Workbench {
    fn probes(&self) -> Lister {
        Lister::new()
    }

    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn wait(&mut self, time: Duration) {
        std::thread::sleep(time);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_answers_one_prompt_and_the_end_of_input_none() {
        let (input, mut keyboard) = io::pipe().unwrap();
        keyboard.write_all(b"done\n\nunfinished").unwrap();
        drop(keyboard);
        assert_eq!([(); 3].map(|()| await_line(&input)), [true, true, false]);
    }
}
