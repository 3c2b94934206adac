//! The scenario format, and the YAML reader that rig files and known-failure lists share with it.

pub mod board;
pub mod bot;
mod expect;
pub mod library;
mod limits;
mod node;
pub mod practice;
mod scalar;
mod schema;
mod script;
mod source;
mod step;
pub mod values;
pub mod wire;
mod yaml;

pub use expect::{Expectation, Expected, MAX_PERFT_DEPTH};
pub use node::{Fields, Mark, Node, Problem};
pub use schema::schema;
pub use script::Scenario;
pub use source::Source;
pub use step::{Action, DrawAction, Family, Step, clause_id};
pub use yaml::Document;
