//! The serial port, read as lines.

use std::io::{ErrorKind, Read};
use std::time::Duration;

use serialport::{SerialPort, SerialPortType};

use super::unusable;
use crate::board::device::DeviceError;
use crate::error::Error;

/// A longer line is broken here.
const LONGEST_LINE: usize = 4096;

pub struct Serial {
    pub path: String,
    port: Box<dyn SerialPort>,
    unread: Vec<u8>,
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
        let port = serialport::new(path, baud).timeout(Duration::ZERO).open().map_err(|error| {
            let advice = match error.kind() {
                serialport::ErrorKind::Io(ErrorKind::PermissionDenied) => {
                    "join the group that owns it, often `dialout`"
                }
                _ => "`touchmove rig` lists the ports; close any serial monitor that holds this one",
            };
            unusable(format!("cannot open the serial port {path}: {error}"), advice)
        })?;
        Ok(Self { path: path.into(), port, unread: Vec::new() })
    }

    /// The next line that has arrived whole. It never waits.
    pub fn line(&mut self) -> Result<Option<String>, DeviceError> {
        loop {
            let end = self.unread.iter().take(LONGEST_LINE).position(|&byte| byte == b'\n').map(|end| end + 1);
            if let Some(end) = end.or((self.unread.len() >= LONGEST_LINE).then_some(LONGEST_LINE)) {
                // A reset can put a break on the line, which reads as a zero byte.
                let line: Vec<u8> = self.unread.drain(..end).filter(|&byte| byte != 0).collect();
                return Ok(Some(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).into()));
            }
            if !self.fill()? {
                return Ok(None);
            }
        }
    }

    /// Drops all that has arrived.
    pub fn discard(&mut self) -> Result<(), DeviceError> {
        while self.fill()? {}
        self.unread.clear();
        Ok(())
    }

    fn fill(&mut self) -> Result<bool, DeviceError> {
        let mut chunk = [0; 1024];
        let cause = match self.port.read(&mut chunk) {
            Ok(count @ 1..) => {
                self.unread.extend(&chunk[..count]);
                return Ok(true);
            }
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => return Ok(false),
            Err(error) => error.to_string(),
            Ok(0) => "it was closed".into(),
        };
        Err(DeviceError::Gone(format!("the serial port {} has vanished ({cause}): check its cable", self.path)))
    }
}
