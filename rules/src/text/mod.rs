//! Reading and quoting what people write.

mod suggest;
mod typography;

use std::borrow::Cow;

pub use suggest::{nearest, unknown_name};
pub use typography::plain;

/// The first `limit` characters of `text`, for quoting it in a message.
pub fn excerpt(text: &str, limit: usize) -> Cow<'_, str> {
    match text.char_indices().nth(limit) {
        Some((cut, _)) => Cow::Owned(format!("{}…", &text[..cut])),
        None => Cow::Borrowed(text),
    }
}
