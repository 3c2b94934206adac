//! Replay, comparison and scheduling.

mod blame;
mod compare;
mod descend;
mod expect;
mod job;
mod library;
mod observation;
mod options;
mod proof;
mod replay;
mod result;
mod retry;
mod schedule;
mod target;
mod timeline;

pub use blame::Controls;
pub use compare::fault_in_position;
pub use job::{Job, JobResults, replay_on_each};
pub use library::keys::position_for_key;
pub use library::validity;
pub use library::{Answer, Question};
pub use observation::{Ending, Observation};
pub use options::{ClientOptions, Options, Shard};
pub use replay::{Reference, replay};
pub use result::{CaseResult, NOT_CLAIMED, Status};
pub use schedule::{execute, guarded};
pub use target::{Act, Cue, Offer, Session, Subject, Target};
pub use timeline::Moment;
#[cfg(test)]
pub use timeline::MomentKind;
