//! What the logic needs from the machine that it runs on. No call waits for the outside world.

use core::fmt::Arguments;

use crate::Frame;

/// Milliseconds since power-on.
pub type Millis = u64;

/// The bytes that one call programs.
pub const FLASH_PAGE: usize = 256;
/// The bytes that one call erases.
pub const FLASH_SECTOR: usize = 4096;
/// The size of the region that holds the saved game. Offsets count from its start.
pub const FLASH_SIZE: usize = 2 * FLASH_SECTOR;

/// The state of the connection to the home network.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// No answer yet.
    Joining,
    /// Connected.
    Up,
    /// Refused, lost, or there is no radio.
    Down,
}

/// How far an HTTP request has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Response {
    /// No answer yet.
    Pending,
    /// The server could not be reached.
    Unreachable,
    /// The server has answered.
    Complete {
        /// The HTTP status.
        status: u16,
        /// How much of the buffer the body fills. A longer body is cut short.
        length: usize,
    },
}

/// The LEDs, the serial port, the flash and the radio. The defaults describe a board with no radio.
pub trait Hardware {
    /// Sends a frame to the LEDs. It is called only when the picture changes.
    fn show(&mut self, frame: &Frame);

    /// Prints one line on the serial port. The port adds CR LF.
    fn print(&mut self, line: Arguments<'_>);

    /// Reads the page at `offset`.
    fn read_flash(&mut self, offset: usize, page: &mut [u8; FLASH_PAGE]);

    /// Sets the sector at `offset` to 0xFF.
    fn erase_flash(&mut self, offset: usize);

    /// Programs the page at `offset`, which can only clear bits.
    fn program_flash(&mut self, offset: usize, page: &[u8; FLASH_PAGE]);

    /// Opens the board's own access point.
    fn open_access_point(&mut self, _name: &str, _password: &str) {}

    /// Closes the access point.
    fn close_access_point(&mut self) {}

    /// Starts to join the home network.
    fn join(&mut self) {}

    /// How joining is going.
    fn link(&mut self) -> Link {
        Link::Down
    }

    /// Starts an HTTPS GET, and abandons any earlier one.
    fn request(&mut self, _host: &str, _target: &str) {}

    /// How the request is going. Once it is complete, its body is in `body`.
    fn response(&mut self, _body: &mut [u8]) -> Response {
        Response::Unreachable
    }
}
