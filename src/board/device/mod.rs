//! A board as seen from outside, whatever runs it: magnets go in; light, text and requests come out.
//!
//! Sets of squares are `u64`s, and frames are indexed by square: a1 is 0, h1 is 7 and h8 is 63.

#[cfg(test)]
pub mod bench;
mod board;
mod event;
mod flash;
pub mod http;
mod network;
mod simulated;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use board::Board;
pub use event::{Event, EventKind, Request};
pub use flash::Flash;
pub use network::{Network, Progress};
pub use simulated::Simulated;
pub use touchmove_logic::{Frame, Rgbw};

pub use crate::stockfish::{Answer, Reply};

/// Every LED is off.
pub const DARK: Frame = [Rgbw::OFF; 64];

/// Why a device stopped. Each message is a whole clause: "the sketch was killed by signal 11".
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum DeviceError {
    /// The firmware crashed, and so has diverged.
    #[error("{0}")]
    Crashed(String),
    /// The firmware hangs, and so has diverged.
    #[error("{0}")]
    Hung(String),
    /// The firmware did not answer within `--timeout`, which a busy machine may also cause.
    #[error("{0}")]
    TimedOut(String),
    /// The firmware drives the wrong pins, or in the wrong order, and so has diverged.
    #[error("{0}")]
    Miswired(String),
    /// The rig, the probe or the process is out of reach, which says nothing of the firmware.
    #[error("{0}")]
    Gone(String),
    /// The firmware needs something that the emulator lacks, so what it has done says nothing of it.
    #[error("{0}")]
    #[cfg_attr(not(feature = "hardware"), allow(dead_code))]
    Unsupported(String),
    #[error("this board cannot {}", .0.wording())]
    Lacks(Ability),
}

/// What only some devices can do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ability {
    PowerCycle,
    CutInSave,
    /// Wi-Fi and the engine can be scripted, and their events are seen.
    Network,
    Serial,
    CountScans,
}

impl Ability {
    /// Reads after "cannot".
    pub fn wording(self) -> &'static str {
        match self {
            Self::PowerCycle => "have its power cut",
            Self::CutInSave => "have its power cut during a save",
            Self::Network => "reach a scripted network",
            Self::Serial => "show its serial output",
            Self::CountScans => "show its sensor scans",
        }
    }
}

/// One thing done to a board from outside. It takes no board time.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stimulus {
    /// From now on, exactly these sensors feel a magnet.
    Magnets(u64),
    /// Switches it on or off. The flash and the magnets stay, and the LEDs go dark.
    Power(bool),
    /// The power will go once the firmware has changed this many more bytes of flash, or at the end
    /// of its next save if that is shorter. [`EventKind::PowerLost`] tells when. `Power` disarms it.
    CutPowerInSave { after_bytes: usize },
    /// Whether the home network lets it join. At first it does.
    Wifi(bool),
    /// Queues the engine's reply to a coming request. With none queued, it plays a legal move at once.
    Engine(Reply),
    /// Drops the replies that have not been asked for.
    ForgetReplies,
    /// Submits a form to the board's own web server, if it has one.
    Post { path: String, body: String },
}

/// A board with firmware on it. A new one is switched off, with blank flash and no magnets.
pub trait Device: Send {
    fn can(&self, ability: Ability) -> bool;

    /// Board time, which starts at zero and runs on through power cuts.
    fn now(&self) -> Duration;

    fn apply(&mut self, stimulus: Stimulus) -> Result<(), DeviceError>;

    /// Lets board time pass, and appends what happened in order, even if it then fails.
    fn run(&mut self, time: Duration, events: &mut Vec<Event>) -> Result<(), DeviceError>;

    /// How many scans of all eight ranks the latch pin has shown; 0 without [`Ability::CountScans`].
    fn scans(&self) -> u64;

    /// After a divergence, looks for a deeper cause, such as a crash that has not been noticed yet.
    fn examine(&mut self) -> Result<(), DeviceError> {
        Ok(())
    }
}

impl dyn Device + '_ {
    /// Runs until `count` more scans have ended, or for `limit` at most. Says whether they did.
    pub fn run_scans(&mut self, count: u64, limit: Duration, events: &mut Vec<Event>) -> Result<bool, DeviceError> {
        // Shorter than any scan, so that it stops before the next has read a rank.
        const STEP: Duration = Duration::from_micros(100);
        let (goal, deadline) = (self.scans() + count, self.now() + limit);
        while self.scans() < goal && self.now() < deadline {
            self.run(STEP, events)?;
        }
        Ok(self.scans() >= goal)
    }
}
