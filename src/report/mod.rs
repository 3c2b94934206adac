//! The report of a run, and the forms that it is written in.

mod file;
pub mod junit;
mod model;
mod picture;
mod tally;
pub mod terminal;

pub use file::Destination;
pub use model::{ClauseVerdict, Report, RunInfo, Summary, Verdict};
pub use tally::Tally;
