//! Running scenarios and certificates from a program, such as a project's own `cargo test`.

mod harness;
mod results;
mod run;

pub use results::{Certified, Finding, Results, Verdict};
pub use run::Run;
