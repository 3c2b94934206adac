//! Chess and wizard chess through the wizard API, as two guests with a stream each.

mod driver;
mod history;
mod latitude;
mod pair;
mod recovery;
mod seat;
mod session;
mod snapshot;
mod timing;
mod variant;

pub use driver::{CROWDED, Driver, Endpoint};
pub use pair::Pair;
pub use seat::{ErrorAnswer, Seat};

use crate::finding::Divergence;
use crate::spec::{ClauseId, Field};

pub fn breach(clause: ClauseId, message: impl AsRef<str>) -> Divergence {
    Divergence::new(clause, Field::Wire, message)
}
