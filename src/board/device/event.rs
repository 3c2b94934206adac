//! What can be seen of a board from outside.

use std::time::Duration;

use super::Frame;

/// Something that a board did, and the board time at which it did it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Event {
    pub at: Duration,
    pub kind: EventKind,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum EventKind {
    /// The LEDs changed, and show this until the next frame.
    Frame(Frame),
    /// A line on the serial port, without its ending.
    Serial(String),
    /// It opened its own access point.
    AccessPointOpened {
        name: String,
        password: String,
    },
    AccessPointClosed,
    /// It tried to join the home network.
    Joining,
    /// It sent an HTTP request.
    Request(Request),
    /// It tried to connect to a server, and was refused.
    Refused,
    /// The engine's answer reached it. `best_move` is the UCI move in it, legal or not.
    Response {
        status: u16,
        best_move: Option<String>,
    },
    /// The power went, as [`Stimulus::CutPowerInSave`](super::Stimulus::CutPowerInSave) asked.
    PowerLost,
}

/// An HTTP request as the firmware meant it. Whatever host it names, only the mock receives it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Request {
    pub host: String,
    pub port: u16,
    pub tls: bool,
    pub method: String,
    /// The path and the query, still percent-encoded.
    pub target: String,
}
