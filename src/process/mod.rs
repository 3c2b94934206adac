//! Every child process: adapters, engines, bots, sketches and compilers. Each runs without a
//! shell, in a process group of its own, and is ended here, with all that it started.

mod child;
mod command;
mod descriptors;
mod groups;
mod overlay;
mod tail;
mod uninterrupted;
mod watchdog;

pub use child::{Child, PipeError};
pub use command::{CommandLine, StartError};
pub use descriptors::{note_shortage, shortages};
pub use groups::{INTERRUPTED_STATUS, interrupted, stop_on_signals};
pub use uninterrupted::Uninterrupted;
