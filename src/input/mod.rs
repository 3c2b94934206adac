//! Reading what users hand us: files in any common encoding, and errors that say where and why.

mod error;
mod legacy;
mod suggest;
mod text;
mod typography;

pub use error::InputError;
pub use legacy::Legacy;
pub use suggest::{nearest, unknown_name};
#[cfg(feature = "hardware")]
pub use text::read_bytes;
pub use text::{decode, excerpt, printable, read_text};
pub use typography::plain;
