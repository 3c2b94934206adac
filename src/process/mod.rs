//! Every child process: adapters, engines, bots, sketches and compilers. Each runs without a
//! shell, in a process group of its own, and is ended here, with all that it started.

mod child;
mod command;
mod groups;
mod tail;
mod uninterrupted;

pub use child::{Child, PipeError};
pub use command::{CommandLine, StartError};
pub use groups::{interrupted, stop_on_signals};
pub use uninterrupted::Uninterrupted;
