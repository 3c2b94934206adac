//! The serial port, read as lines.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::time::Duration;

use serialport::{ClearBuffer, SerialPort, SerialPortType, TTYPort};

use super::lines::Lines;
use super::unusable;
use crate::board::device::DeviceError;
use crate::error::Error;

pub const WIRING: &str = "check `serial`, `baud`, and the wire from the chip's TX to the port's RX";
/// How long a USB adapter may keep the bytes that it has received. An FTDI chip takes 16 ms.
pub const LATENCY: Duration = Duration::from_millis(40);

pub struct Serial {
    pub path: String,
    port: TTYPort,
    lines: Lines,
    unread: VecDeque<String>,
}

/// The path of each serial port, and for a USB one what it belongs to.
pub fn list_ports() -> Vec<String> {
    let ports = serialport::available_ports().unwrap_or_default().into_iter().map(|port| match port.port_type {
        SerialPortType::UsbPort(usb) => {
            format!("{} ({:04x}:{:04x} {})", port.port_name, usb.vid, usb.pid, usb.product.unwrap_or_default())
        }
        _ => port.port_name,
    });
    ports.collect()
}

impl Serial {
    pub fn open(path: &str, baud: u32) -> Result<Self, Error> {
        // The Raspberry Pi Debug Probe passes nothing on until DTR is set, which only Linux does unasked.
        let settings = serialport::new(path, baud).timeout(Duration::ZERO).dtr_on_open(true);
        let port = settings.open_native().map_err(|error| {
            let advice = match error.kind() {
                serialport::ErrorKind::Io(ErrorKind::PermissionDenied) => {
                    "join the group that owns it, often `dialout`"
                }
                _ => "`touchmove rig` lists the ports; close any serial monitor that holds this one",
            };
            unusable(format!("cannot open the serial port {path}: {error}"), advice)
        })?;
        Ok(Self { path: path.into(), port, lines: Lines::default(), unread: VecDeque::new() })
    }

    /// The next line that has arrived whole. It never waits.
    pub fn line(&mut self) -> Result<Option<String>, DeviceError> {
        while self.unread.is_empty() && self.fill()? {}
        Ok(self.unread.pop_front())
    }

    /// Drops all that has arrived.
    pub fn discard(&mut self) -> Result<(), DeviceError> {
        (self.lines, self.unread) = Default::default();
        self.port.clear(ClearBuffer::Input).map_err(|error| self.vanished(error))
    }

    fn fill(&mut self) -> Result<bool, DeviceError> {
        let mut chunk = [0; 1024];
        match self.port.read(&mut chunk) {
            Ok(0) => Err(self.vanished("it was closed")),
            Ok(count) => {
                self.unread.extend(chunk[..count].iter().filter_map(|&byte| self.lines.push(byte)));
                Ok(true)
            }
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => Ok(false),
            Err(error) => Err(self.vanished(error)),
        }
    }

    fn vanished(&self, cause: impl std::fmt::Display) -> DeviceError {
        DeviceError::Gone(format!("the serial port {} has vanished ({cause}): check its cable", self.path))
    }
}

impl Drop for Serial {
    /// A pty, such as socat makes of a remote port, stays exclusive after it is closed.
    fn drop(&mut self) {
        let _ = self.port.set_exclusive(false);
    }
}
