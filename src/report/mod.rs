//! The report of a run, and the forms that it is written in.

mod certificate;
pub mod diff;
mod examples;
mod file;
mod findings;
pub mod github;
pub mod html;
pub mod junit;
pub mod known;
pub mod merge;
mod model;
mod provenance;
pub mod snapshot;
mod stored;
mod tally;
pub mod terminal;

pub use certificate::{Certificate, Certified, ClauseVerdict, Verdict};
pub use file::Destination;
pub use findings::Finding;
pub use model::{Report, Summary};
pub use provenance::{RunInfo, suite_hash};
pub use tally::Tally;
