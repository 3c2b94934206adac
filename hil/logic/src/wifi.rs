//! Joining the home network.

use crate::animation::{Animation, beacon};
use crate::io::{Io, say};
use crate::light::{BLUE, GREEN, Picture, RED};
use crate::{Link, Millis};

const ATTEMPTS: u8 = 10;
/// A refused attempt is not repeated before this, and an unanswered one is given up after that.
const SHORTEST_ATTEMPT: Millis = 200;
const LONGEST_ATTEMPT: Millis = 5000;

#[derive(Debug)]
pub struct Joining {
    attempt: u8,
    since: Millis,
}

impl Joining {
    pub fn start(io: &mut Io) -> Self {
        // The radio cannot be an access point and a station at once.
        io.hardware.close_access_point();
        say!(io, "Connecting to WiFi...");
        io.hardware.join();
        Self { attempt: 1, since: io.now }
    }

    /// Whether it has joined, once that is known.
    pub fn poll(&mut self, io: &mut Io) -> Option<bool> {
        let status = match (io.hardware.link(), io.now - self.since) {
            (Link::Up, _) => {
                say!(io, "Connected to WiFi");
                io.playlist.push(Animation::whole_board(GREEN, 3));
                return Some(true);
            }
            (Link::Down, SHORTEST_ATTEMPT..) => "refused",
            (Link::Joining, LONGEST_ATTEMPT..) => "no answer",
            _ => return None,
        };
        say!(io, "Connection attempt {}/{ATTEMPTS} - Status: {status}", self.attempt);
        if self.attempt == ATTEMPTS {
            Self::refuse(io);
            return Some(false);
        }
        *self = Self { attempt: self.attempt + 1, since: io.now };
        io.hardware.join();
        None
    }

    pub fn refuse(io: &mut Io) {
        say!(io, "No WiFi: AI mode is unavailable until the next reboot");
        io.playlist.push(Animation::whole_board(RED, 5));
    }

    pub fn picture(now: Millis) -> Picture {
        Picture::of(if beacon(now) { 0x0f << 24 } else { 0xf0 << 24 }, BLUE)
    }
}
