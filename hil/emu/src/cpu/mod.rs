//! A Cortex-M0+ processor, written from the ARMv6-M Architecture Reference Manual. Instructions take the
//! cycles that its Technical Reference Manual gives, as if every fetch hit the flash cache.

mod decode;
mod exceptions;
mod execution;
mod instructions;
mod registers;
mod special;
#[cfg(test)]
mod tests;
mod waiting;

pub use self::registers::{LR, PC, Registers, SP};
use self::waiting::LoopWatch;
use crate::Picos;
use crate::debug::DebugUnit;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    Running,
    AwaitingInterrupt,
    AwaitingEvent,
    /// The second core, in the ROM, until a word comes through its FIFO.
    AwaitingLaunch,
    LockedUp,
    /// Held in reset, or without power.
    Off,
}

/// Why a processor stopped before its time was up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// The instruction at the program counter cannot be carried out.
    Fault,
    Breakpoint,
    SupervisorCall,
    WaitForInterrupt,
    WaitForEvent,
    /// It has been round a loop that changed nothing.
    Waiting,
}

pub struct Core {
    pub registers: Registers,
    /// When its next instruction starts.
    pub now: Picos,
    pub activity: Activity,
    pub watch: LoopWatch,
    pub debug: DebugUnit,
}

impl Core {
    pub fn new() -> Self {
        Self {
            registers: Registers::default(),
            now: 0,
            activity: Activity::Off,
            watch: LoopWatch::default(),
            debug: DebugUnit::default(),
        }
    }

    pub fn is_running(&self) -> bool {
        self.activity == Activity::Running && !self.debug.is_halted()
    }
}
