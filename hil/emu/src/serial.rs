use std::time::Duration;

/// One of the chip's serial ports. A UART is heard on any pin and at any rate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Port {
    /// The first UART.
    Uart0,
    /// The second UART.
    Uart1,
    /// The first CDC serial port of its USB device.
    Usb,
}

/// A byte that the chip has sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct SerialByte {
    /// When the firmware handed it to a UART, or the computer took it from USB.
    pub at: Duration,
    /// Where it came out.
    pub port: Port,
    /// The byte itself.
    pub byte: u8,
}
