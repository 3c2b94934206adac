//! How much a server may send for one request of ours.

use super::super::framing::MAX_EVENT;
use super::HttpError;

/// Events and heartbeats. A snapshot ten times a second for fifteen minutes still fits.
pub const MAX_ITEMS: usize = 10_000;

#[derive(Default)]
pub struct Allowance {
    bytes: usize,
    items: usize,
}

impl Allowance {
    pub fn spend_bytes(&mut self, count: usize) -> Result<(), HttpError> {
        self.bytes = self.bytes.saturating_add(count);
        if self.bytes > MAX_EVENT { Err(HttpError::Flood) } else { Ok(()) }
    }

    pub fn spend_item(&mut self) -> Result<(), HttpError> {
        self.items += 1;
        if self.items > MAX_ITEMS { Err(HttpError::TooManyEvents) } else { Ok(()) }
    }
}
