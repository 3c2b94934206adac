use std::time::Duration;

/// Why the service refuses a request.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{status} {}", message.as_deref().unwrap_or_default())]
pub struct Denial {
    pub status: u16,
    /// Sent as a bare JSON string. Without one the body is empty.
    pub message: Option<String>,
    pub retry_after: Option<Duration>,
}

impl Denial {
    pub const UNAUTHORIZED: Self = Self::bare(401);
    pub const FORBIDDEN: Self = Self::bare(403);
    pub const NOT_FOUND: Self = Self::bare(404);

    const fn bare(status: u16) -> Self {
        Self { status, message: None, retry_after: None }
    }

    pub fn new(status: u16, message: impl Into<String>) -> Self {
        Self { message: Some(message.into()), ..Self::bare(status) }
    }
}
