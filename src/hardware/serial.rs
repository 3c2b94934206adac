//! The serial port, read as lines.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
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
    baud: u32,
    port: Option<Port>,
    may_vanish: bool,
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
        Ok(Self { port: Some(Port::open(path, baud)?), may_vanish: false, ..Self::open_when_present(path, baud) })
    }

    /// For the board's own USB port, which vanishes at each reset. It is opened again whenever it is there.
    pub fn open_when_present(path: &str, baud: u32) -> Self {
        let (lines, unread) = Default::default();
        Self { path: path.into(), baud, port: None, may_vanish: true, lines, unread }
    }

    /// Fails if the port cannot be opened now.
    pub fn ensure_open(&mut self) -> Result<(), Error> {
        if self.port.is_none() {
            self.port = Some(Port::open(&self.path, self.baud)?);
        }
        Ok(())
    }

    /// The next line that has arrived whole. It never waits.
    pub fn line(&mut self) -> Result<Option<String>, DeviceError> {
        while self.unread.is_empty() && self.fill()? {}
        Ok(self.unread.pop_front())
    }

    pub fn write(&mut self, text: &str) -> Result<(), DeviceError> {
        self.with_port(|port| port.write_all(text.as_bytes()))
    }

    /// Drops all that has arrived.
    pub fn discard(&mut self) -> Result<(), DeviceError> {
        (self.lines, self.unread) = Default::default();
        self.with_port(|port| Ok(port.clear(ClearBuffer::Input)?))
    }

    fn fill(&mut self) -> Result<bool, DeviceError> {
        let mut chunk = [0; 1024];
        let count = self.with_port(|port| match port.read(&mut chunk) {
            Ok(0) => Err(io::Error::other("it was closed")),
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => Ok(0),
            read => read,
        })?;
        self.unread.extend(chunk[..count].iter().filter_map(|&byte| self.lines.push(byte)));
        Ok(count > 0)
    }

    /// Does nothing while a port that may vanish is away.
    fn with_port<T: Default>(&mut self, act: impl FnOnce(&mut TTYPort) -> io::Result<T>) -> Result<T, DeviceError> {
        let _ = self.ensure_open();
        match self.port.as_mut().map_or(Ok(T::default()), |port| act(&mut port.0)) {
            Err(_) if self.may_vanish => {
                self.port = None;
                Ok(T::default())
            }
            outcome => outcome.map_err(|cause| {
                DeviceError::Gone(format!("the serial port {} has vanished ({cause}): check its cable", self.path))
            }),
        }
    }
}

struct Port(TTYPort);

impl Port {
    fn open(path: &str, baud: u32) -> Result<Self, Error> {
        // The Raspberry Pi Debug Probe passes nothing on until DTR is set, which only Linux does unasked.
        let settings = serialport::new(path, baud).timeout(Duration::ZERO).dtr_on_open(true);
        settings.open_native().map(Self).map_err(|error| {
            let advice = match error.kind() {
                serialport::ErrorKind::Io(ErrorKind::PermissionDenied) => {
                    "join the group that owns it, often `dialout`"
                }
                _ => "`touchmove rig` lists the ports; close any serial monitor that holds this one",
            };
            unusable(format!("cannot open the serial port {path}: {error}"), advice)
        })
    }
}

impl Drop for Port {
    /// A pty, such as socat makes of a remote port, stays exclusive after it is closed.
    fn drop(&mut self) {
        let _ = self.0.set_exclusive(false);
    }
}
