//! The report of a run, and the forms that it is written in.

pub mod diff;
mod file;
pub mod github;
pub mod html;
pub mod junit;
pub mod known;
pub mod merge;
mod model;
mod picture;
mod provenance;
pub mod snapshot;
mod tally;
pub mod terminal;

pub use file::Destination;
pub use model::{ClauseVerdict, Report, Summary, Verdict};
pub use provenance::{RunInfo, suite_hash};
pub use tally::Tally;
