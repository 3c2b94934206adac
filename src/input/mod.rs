//! Reading what users hand us: files in any common encoding, and errors that say where and why.

mod error;
mod legacy;
mod secrets;
mod text;

pub use error::InputError;
pub use legacy::Legacy;
pub use secrets::{MASK, Secrets};
#[cfg(feature = "hardware")]
pub use text::read_bytes;
pub use text::{decode, printable, read_text};
pub use touchmove_rules::text::{excerpt, nearest, plain, unknown_name};
