//! The messages of the test link, which joins a chip to its host over RTT. docs/link.md specifies them.
//!
//! Each is a kind byte, a 16-bit length and a payload. Numbers are little-endian.

use crate::{Frame, Link, Rgbw};

/// The name of the link's two RTT channels.
pub const CHANNEL: &str = "touchmove-link";
/// The version of the protocol.
pub const VERSION: u8 = 1;
/// What a host leaves in the watchdog's first scratch register, so that the firmware waits for it.
pub const HOST_PRESENT: u32 = u32::from_le_bytes(*b"TMOV");
/// The bytes before a payload.
pub const HEADER: usize = 3;
/// The longest payload.
pub const MAX_PAYLOAD: usize = 1024;

/// The optional parts of the protocol, as bits of [`Report::Hello`].
pub mod offers {
    /// The firmware can run on the host's clock.
    pub const CLOCK: u8 = 1;
    /// Its Wi-Fi and HTTP calls go through the link.
    pub const NETWORK: u8 = 2;
    /// It can act out a power cut during a save.
    pub const POWER_CUT: u8 = 4;
}

/// From the host to the firmware.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command<'a> {
    /// Ends the wait after [`Report::Hello`]. Time counts from here.
    Start {
        /// Whether to erase any saved game first.
        forget: bool,
        /// Whether time passes only by [`Command::RunUntil`].
        host_clock: bool,
    },
    /// From now on, act as if exactly these sensors felt a magnet.
    Magnets(u64),
    /// Do all that is due before this millisecond, then report [`Report::Paused`].
    RunUntil(u32),
    /// Answers [`Report::AskWifi`].
    Wifi(Link),
    /// Answers [`Report::AskResponse`]: not yet.
    Pending,
    /// Answers [`Report::AskResponse`]: there is no connection.
    Unreachable,
    /// Answers [`Report::AskResponse`] with an HTTP status and a body.
    Response(u16, &'a [u8]),
    /// Lose power after changing this many more bytes of flash, or at the end of the next save.
    CutAfter(Option<u32>),
}

/// From the firmware to the host. Every payload starts with the firmware's time in milliseconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Report<'a> {
    /// The first message after a reset.
    Hello {
        /// See [`VERSION`].
        version: u8,
        /// See [`offers`].
        offers: u8,
    },
    /// What the real sensors read in one scan, whatever is injected.
    Scan(u64),
    /// What was sent to the LEDs: see [`pack`].
    Frame(&'a [u8; 256]),
    /// A line has gone to the serial port.
    Printed,
    /// Nothing more is due before the time of this message.
    Paused,
    /// It opened an access point with this name and password.
    AccessPointOpened(&'a str, &'a str),
    /// It closed the access point.
    AccessPointClosed,
    /// It starts to join the home network.
    Join,
    /// It waits to hear how joining is going.
    AskWifi,
    /// It starts an HTTPS GET of this host and target.
    Request(&'a str, &'a str),
    /// It waits to hear how the request is going.
    AskResponse,
    /// It has stopped, as [`Command::CutAfter`] asked.
    PowerLost,
}

/// The size of the whole message that starts with this header.
pub fn size(header: [u8; HEADER]) -> usize {
    HEADER + usize::from(u16::from_le_bytes([header[1], header[2]]))
}

/// Red, green, blue and white of each square, from a1 to h8.
pub fn pack(frame: &Frame) -> [u8; 256] {
    let mut bytes = [0; 256];
    for (place, led) in bytes.as_chunks_mut().0.iter_mut().zip(frame) {
        *place = [led.r, led.g, led.b, led.w];
    }
    bytes
}

/// The reverse of [`pack`].
pub fn unpack(bytes: &[u8; 256]) -> Frame {
    core::array::from_fn(|square| {
        let [r, g, b, w] = bytes.as_chunks().0[square];
        Rgbw { r, g, b, w }
    })
}

fn frame(kind: u8, parts: &[&[u8]], send: &mut dyn FnMut(&[u8])) {
    let [low, high] = (parts.iter().map(|part| part.len()).sum::<usize>() as u16).to_le_bytes();
    send(&[kind, low, high]);
    parts.iter().filter(|part| !part.is_empty()).for_each(|part| send(part));
}

impl<'a> Command<'a> {
    /// Hands the message to `send`, in pieces. A body that is too long is cut short.
    pub fn encode(self, send: &mut dyn FnMut(&[u8])) {
        let mut put = |kind, parts: &[&[u8]]| frame(kind, parts, send);
        match self {
            Self::Start { forget, host_clock } => put(b'S', &[&[u8::from(forget) | u8::from(host_clock) << 1]]),
            Self::Magnets(squares) => put(b'M', &[&squares.to_le_bytes()]),
            Self::RunUntil(time) => put(b'T', &[&time.to_le_bytes()]),
            Self::Wifi(Link::Down) => put(b'W', &[&[0]]),
            Self::Wifi(Link::Joining) => put(b'W', &[&[1]]),
            Self::Wifi(Link::Up) => put(b'W', &[&[2]]),
            Self::Pending => put(b'P', &[]),
            Self::Unreachable => put(b'U', &[]),
            Self::Response(status, body) => {
                put(b'R', &[&status.to_le_bytes(), &body[..body.len().min(MAX_PAYLOAD - 2)]])
            }
            Self::CutAfter(Some(bytes)) => put(b'C', &[&bytes.to_le_bytes()]),
            Self::CutAfter(None) => put(b'C', &[]),
        }
    }

    /// Reads one whole message.
    pub fn decode(message: &'a [u8]) -> Option<Self> {
        Some(match (message.first()?, message.get(HEADER..)?) {
            (b'S', [flags]) => Self::Start { forget: flags & 1 != 0, host_clock: flags & 2 != 0 },
            (b'M', squares) => Self::Magnets(u64::from_le_bytes(squares.try_into().ok()?)),
            (b'T', time) => Self::RunUntil(u32::from_le_bytes(time.try_into().ok()?)),
            (b'W', &[state]) => Self::Wifi(*[Link::Down, Link::Joining, Link::Up].get(usize::from(state))?),
            (b'P', []) => Self::Pending,
            (b'U', []) => Self::Unreachable,
            (b'R', [low, high, body @ ..]) => Self::Response(u16::from_le_bytes([*low, *high]), body),
            (b'C', bytes) => Self::CutAfter(bytes.try_into().ok().map(u32::from_le_bytes)),
            _ => return None,
        })
    }
}

impl<'a> Report<'a> {
    /// Hands the message to `send`, in pieces.
    pub fn encode(self, time: u32, send: &mut dyn FnMut(&[u8])) {
        let time = &time.to_le_bytes();
        let mut put = |kind, parts: &[&[u8]]| frame(kind, parts, send);
        match self {
            Self::Hello { version, offers } => put(b'h', &[time, &[version, offers]]),
            Self::Scan(squares) => put(b's', &[time, &squares.to_le_bytes()]),
            Self::Frame(bytes) => put(b'f', &[time, bytes]),
            Self::Printed => put(b'l', &[time]),
            Self::Paused => put(b't', &[time]),
            Self::AccessPointOpened(name, password) => put(b'a', &[time, name.as_bytes(), &[0], password.as_bytes()]),
            Self::AccessPointClosed => put(b'z', &[time]),
            Self::Join => put(b'j', &[time]),
            Self::AskWifi => put(b'w', &[time]),
            Self::Request(host, target) => put(b'g', &[time, host.as_bytes(), &[0], target.as_bytes()]),
            Self::AskResponse => put(b'r', &[time]),
            Self::PowerLost => put(b'c', &[time]),
        }
    }

    /// Reads one whole message, and its time.
    pub fn decode(message: &'a [u8]) -> Option<(u32, Self)> {
        let (time, payload) = message.get(HEADER..)?.split_first_chunk()?;
        let texts = || core::str::from_utf8(payload).ok()?.split_once('\0');
        let report = match (message.first()?, payload) {
            (b'h', &[version, offers, ..]) => Self::Hello { version, offers },
            (b's', squares) => Self::Scan(u64::from_le_bytes(squares.try_into().ok()?)),
            (b'f', bytes) => Self::Frame(bytes.try_into().ok()?),
            (b'l', []) => Self::Printed,
            (b't', []) => Self::Paused,
            (b'a', _) => texts().map(|(name, password)| Self::AccessPointOpened(name, password))?,
            (b'z', []) => Self::AccessPointClosed,
            (b'j', []) => Self::Join,
            (b'w', []) => Self::AskWifi,
            (b'g', _) => texts().map(|(host, target)| Self::Request(host, target))?,
            (b'r', []) => Self::AskResponse,
            (b'c', []) => Self::PowerLost,
            _ => return None,
        };
        Some((u32::from_le_bytes(*time), report))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_documented_examples_have_the_documented_bytes() {
        let mut bytes = Vec::new();
        Command::Magnets(1 << 12).encode(&mut |part| bytes.extend(part));
        assert_eq!(bytes, b"M\x08\x00\x00\x10\x00\x00\x00\x00\x00\x00");
        assert_eq!(Command::decode(&bytes), Some(Command::Magnets(1 << 12)));
        assert_eq!(Report::decode(b"h\x06\x00\0\0\0\0\x01\x00"), Some((0, Report::Hello { version: 1, offers: 0 })));
    }

    #[test]
    fn a_payload_of_the_wrong_length_is_refused() {
        assert_eq!(Report::decode(b"f\x05\x00\0\0\0\0\xff"), None);
        assert_eq!(Report::decode(b"s\x00\x00"), None);
        assert_eq!(Command::decode(b"W\x01\x00\x03"), None);
    }
}
