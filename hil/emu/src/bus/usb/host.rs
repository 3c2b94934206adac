//! A computer with a serial monitor: it enumerates the device, opens its first CDC port, and moves that port's bytes.
//! It is quicker than a real one, and waits for the device without limit, so that no output is lost by its doing.

use std::collections::VecDeque;

use super::TRANSACTION;
use super::controller::{Controller, Pipe, Refusal};
use crate::{MILLISECOND, Picos, Port, SerialByte, duration};

const BUS_RESET: Picos = 10 * MILLISECOND;
/// The time between two requests. A device may take this long over its new address.
const RECOVERY: Picos = 2 * MILLISECOND;
const DEVICE_ADDRESS: u8 = 1;
/// 115,200 baud, 8N1.
const LINE_CODING: [u8; 7] = [0x00, 0xc2, 0x01, 0x00, 0, 0, 8];

const INTERFACE_DESCRIPTOR: u8 = 4;
const ENDPOINT_DESCRIPTOR: u8 = 5;
const CDC_CONTROL_CLASS: u8 = 0x02;
const CDC_DATA_CLASS: u8 = 0x0a;
const BULK: u8 = 2;

/// The control transfers of an enumeration, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Request {
    /// The first eight bytes of the device descriptor, which end with the packet size.
    DeviceStart,
    SetAddress,
    ConfigurationStart,
    Configuration,
    SetConfiguration,
    SetLineCoding,
    SetControlLines,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
enum State {
    #[default]
    Detached,
    Resetting,
    Setup(Request),
    Data(Request),
    Status(Request),
    Open,
    /// The device has no serial port, or has refused to be enumerated.
    Done,
}

/// The interface and the endpoints of a serial port.
#[derive(Default, Clone, Copy)]
struct SerialPort {
    interface: u8,
    to_host: u8,
    to_device: u8,
    packet_size: u8,
}

#[derive(Default)]
pub struct Host {
    state: State,
    waits_until: Picos,
    address: u8,
    control_packet_size: u8,
    /// What the current transfer has brought, and the latest descriptor before it.
    answer: Vec<u8>,
    descriptor: Vec<u8>,
    port: SerialPort,
    pub unsent: VecDeque<u8>,
}

impl Host {
    pub fn is_open(&self) -> bool {
        self.state == State::Open
    }

    pub fn detach(&mut self) {
        *self = Self { unsent: std::mem::take(&mut self.unsent), ..Self::default() };
    }

    /// Takes the next step, and says how long it is until another could succeed without the firmware's help.
    pub fn act(&mut self, device: &mut Controller, now: Picos, serial: &mut Vec<SerialByte>) -> Option<Picos> {
        if now < self.waits_until {
            return Some(self.waits_until - now);
        }
        let (state, pause) = match self.state {
            State::Detached => {
                device.hold_bus_reset(true);
                (State::Resetting, BUS_RESET)
            }
            State::Resetting => {
                device.hold_bus_reset(false);
                (State::Setup(Request::DeviceStart), RECOVERY)
            }
            State::Setup(request) => {
                (device.has_address(self.address) && device.is_ready_for_setup()).then_some(())?;
                device.take_setup(self.packet(request));
                (if self.length(request) == 0 { State::Status(request) } else { State::Data(request) }, TRANSACTION)
            }
            State::Data(request) | State::Status(request) => {
                // What the buffers hold before the firmware has seen the request belongs to an earlier one.
                device.is_ready_for_setup().then_some(())?;
                match self.continue_transfer(request, device) {
                    Ok(Some(state)) => (state, TRANSACTION),
                    Err(Refusal::NotReady) => return None,
                    // A serial port may do without these two.
                    Err(Refusal::Stalled) if !matches!(request, Request::SetLineCoding | Request::SetControlLines) => {
                        (State::Done, 0)
                    }
                    Ok(None) | Err(Refusal::Stalled) => (self.follow(request).unwrap_or(State::Done), RECOVERY),
                }
            }
            State::Open => (State::Open, self.move_bytes(device, now, serial).then_some(TRANSACTION)?),
            State::Done => return None,
        };
        (self.state, self.waits_until) = (state, now + pause);
        Some(pause)
    }

    fn packet(&self, request: Request) -> [u8; 8] {
        let (kind, code, value, index) = match request {
            Request::DeviceStart => (0x80, 6, 0x0100, 0),
            Request::SetAddress => (0x00, 5, DEVICE_ADDRESS.into(), 0),
            Request::ConfigurationStart | Request::Configuration => (0x80, 6, 0x0200, 0),
            Request::SetConfiguration => (0x00, 9, self.descriptor_byte(5).into(), 0),
            Request::SetLineCoding => (0x21, 0x20, 0, self.port.interface),
            // DTR and RTS.
            Request::SetControlLines => (0x21, 0x22, 3, self.port.interface),
        };
        let ([value_low, value_high], [length_low, length_high]) =
            (u16::to_le_bytes(value), self.length(request).to_le_bytes());
        [kind, code, value_low, value_high, index, 0, length_low, length_high]
    }

    fn length(&self, request: Request) -> u16 {
        match request {
            Request::DeviceStart => 8,
            Request::ConfigurationStart => 9,
            Request::Configuration => u16::from_le_bytes([self.descriptor_byte(2), self.descriptor_byte(3)]),
            Request::SetLineCoding => LINE_CODING.len() as u16,
            Request::SetAddress | Request::SetConfiguration | Request::SetControlLines => 0,
        }
    }

    fn descriptor_byte(&self, index: usize) -> u8 {
        self.descriptor.get(index).copied().unwrap_or(0)
    }

    /// Makes one transaction of a control transfer. Gives the next state, unless the transfer is over.
    fn continue_transfer(&mut self, request: Request, device: &mut Controller) -> Result<Option<State>, Refusal> {
        let reads = self.packet(request)[0] & 0x80 != 0;
        Ok(match (self.state, reads) {
            (State::Data(_), true) => {
                let packet = device.transact(Pipe::to_host(0), &[])?;
                self.answer.extend(&packet);
                let is_short = packet.len() < self.control_packet_size.max(8).into();
                let is_over = is_short || self.answer.len() >= self.length(request).into();
                Some(if is_over { State::Status(request) } else { State::Data(request) })
            }
            (State::Data(_), false) => {
                device.transact(Pipe::to_device(0), &LINE_CODING).map(|_| Some(State::Status(request)))?
            }
            (_, true) => {
                device.transact(Pipe::to_device(0), &[])?;
                self.descriptor = std::mem::take(&mut self.answer);
                None
            }
            (_, false) => device.transact(Pipe::to_host(0), &[]).map(|_| None)?,
        })
    }

    /// Takes in the result of a request, and gives the state after it.
    fn follow(&mut self, request: Request) -> Option<State> {
        Some(State::Setup(match request {
            Request::DeviceStart => {
                self.control_packet_size = self.descriptor_byte(7);
                Request::SetAddress
            }
            Request::SetAddress => {
                self.address = DEVICE_ADDRESS;
                Request::ConfigurationStart
            }
            Request::ConfigurationStart => Request::Configuration,
            Request::Configuration => Request::SetConfiguration,
            Request::SetConfiguration => {
                self.port = find_serial_port(&self.descriptor)?;
                Request::SetLineCoding
            }
            Request::SetLineCoding => Request::SetControlLines,
            Request::SetControlLines => return Some(State::Open),
        }))
    }

    /// Says whether a packet has moved.
    fn move_bytes(&mut self, device: &mut Controller, now: Picos, serial: &mut Vec<SerialByte>) -> bool {
        let packet: Vec<u8> = self.unsent.iter().copied().take(self.port.packet_size.clamp(8, 64).into()).collect();
        if !packet.is_empty() && device.transact(Pipe::to_device(self.port.to_device), &packet).is_ok() {
            self.unsent.drain(..packet.len());
            return true;
        }
        let Ok(packet) = device.transact(Pipe::to_host(self.port.to_host), &[]) else { return false };
        serial.extend(packet.into_iter().map(|byte| SerialByte { at: duration(now), port: Port::Usb, byte }));
        true
    }
}

fn find_serial_port(mut configuration: &[u8]) -> Option<SerialPort> {
    let (mut port, mut class) = (SerialPort::default(), 0);
    while port.to_host == 0 || port.to_device == 0 {
        let descriptor;
        (descriptor, configuration) = configuration.split_at_checked((*configuration.first()?).max(1).into())?;
        match *descriptor {
            [_, INTERFACE_DESCRIPTOR, number, _, _, interface_class, ..] => {
                class = interface_class;
                port.interface = if class == CDC_CONTROL_CLASS { number } else { port.interface };
            }
            [_, ENDPOINT_DESCRIPTOR, address, kind, size, ..] if class == CDC_DATA_CLASS && kind & 3 == BULK => {
                match address {
                    0x80.. => port.to_host = address & 0xf,
                    _ => (port.to_device, port.packet_size) = (address, size),
                }
            }
            _ => {}
        }
    }
    Some(port)
}
