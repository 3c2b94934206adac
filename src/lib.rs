//! Replays one game script through every layer of a board-game stack, and names the first step, and
//! the clause of the spec, where a layer departs from the reference rules.
//!
//! Most people want the `touchmove` program. The library runs a folder of scenarios from a
//! project's own `cargo test`:
//!
//! ```
//! # fn main() -> Result<(), touchmove::Error> {
//! let results = touchmove::Run::new()
//!     .path("scenarios/chess")
//!     .filter("en-passant")
//!     .on("rules") // or your own code: "adapter=target/debug/my-adapter"
//!     .execute()?;
//! assert!(results.passed(), "{results}");
//! # Ok(())
//! # }
//! ```
//!
//! Rules code that implements [`Adapter`] is certified in process, with [`Run::adapter`] and [`Run::certify`].
//! [`harness!`] makes each scenario a named test.

mod atomic_file;
mod board;
mod certify;
mod cli;
mod conformance;
mod error;
mod finding;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(all(test, not(fuzzing)))]
mod fuzzing;
#[cfg(feature = "hardware")]
mod hardware;
mod http;
mod input;
mod library;
mod practice;
mod process;
mod protocols;
mod record;
mod report;
mod run;
mod scenario;
mod stockfish;
mod target;
mod triage;

use touchmove_rules::{rules, spec};

pub use cli::main;
pub use error::Error;
pub use input::InputError;
pub use library::{Certified, Finding, Results, Run, Verdict};
pub use target::adapter::in_process::{Adapter, Observation, Refusal, Start};
