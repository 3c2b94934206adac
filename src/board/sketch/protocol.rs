//! The lines between a sketch's runtime (hil/shim/runtime) and us.
//!
//! The runtime sends `TIME VERB ARGUMENTS`, with the time in microseconds since power-on, and text
//! and bytes in hex. It runs only between our `run HORIZON MAGNETS WIFI` and its next `wait`.
//! Our first line is `board`, with its clock and wiring. `visit REQUEST` lines before a `run` are
//! clients for its web server.

use std::str::{FromStr, Split};
use std::time::Duration;

use super::Hardware;
use crate::board::device::{Request, http};
use crate::board::wiring::{ColourFormat, Level, pin};
use crate::stockfish::Response;

/// The size of the chip's flash, and so of the largest read.
const FLASH_SIZE: usize = 16 << 20;

#[derive(Debug)]
pub enum Message {
    /// Its next action, at this time, is at or past the horizon.
    Wait {
        scans: u64,
    },
    /// The bytes that went down the LED chain.
    Pixels(Vec<u8>),
    Pin(PinUse),
    Serial(String),
    /// It has stopped calling the shim, and ends.
    Hung,
    Reset,
    Flash(FlashMessage),
    Radio(RadioMessage),
}

/// What the sketch has done with a pin, whatever is wired to it.
#[derive(Debug, Clone, Copy)]
pub enum PinUse {
    /// These two have Arduino's numbers, and are told only as often as we have asked.
    Write {
        pin: u8,
        high: bool,
    },
    Read {
        pin: u8,
    },
    Strip {
        gpio: u8,
        colours: ColourFormat,
    },
}

#[derive(Debug)]
pub enum FlashMessage {
    /// We answer with the bytes.
    Read {
        offset: usize,
        length: usize,
    },
    Erase {
        offset: usize,
    },
    Program {
        offset: usize,
        bytes: Vec<u8>,
    },
}

#[derive(Debug)]
pub enum RadioMessage {
    Offer {
        name: String,
        password: String,
    },
    Join,
    /// It leaves the network, and closes its access point.
    Leave,
    /// We answer `yes` or `no`.
    Connect,
    /// We answer with the time at which the response is due, or `never`.
    Request(Request),
    /// We answer with the response's bytes.
    Response,
}

struct Words<'a>(Split<'a, char>);

impl Words<'_> {
    fn number<T: FromStr>(&mut self) -> Option<T> {
        self.0.next()?.parse().ok()
    }

    fn size(&mut self) -> Option<usize> {
        self.number().filter(|&size| size <= FLASH_SIZE)
    }

    fn bytes(&mut self) -> Option<Vec<u8>> {
        hex::decode(self.0.next()?).ok()
    }

    fn text(&mut self) -> Option<String> {
        Some(String::from_utf8_lossy(&self.bytes()?).into_owned())
    }

    fn request(&mut self) -> Option<Request> {
        let (host, port, tls, line) = (self.text()?, self.number()?, self.number::<u8>()? == 1, self.text()?);
        Some(Request::from_line(host, port, tls, &line))
    }
}

/// A message and its time. `None` means that the sketch has overwritten the runtime's memory.
pub fn parse(line: &str) -> Option<(Duration, Message)> {
    let mut words = Words(line.split(' '));
    let time = Duration::from_micros(words.number()?);
    let message = match words.0.next()? {
        "wait" => Message::Wait { scans: words.number()? },
        "pixels" => Message::Pixels(words.bytes()?),
        "high" => Message::Pin(PinUse::Write { pin: words.number()?, high: true }),
        "low" => Message::Pin(PinUse::Write { pin: words.number()?, high: false }),
        "sense" => Message::Pin(PinUse::Read { pin: words.number()? }),
        "strip" => {
            Message::Pin(PinUse::Strip { gpio: words.number()?, colours: ColourFormat::from_letters(words.0.next()?)? })
        }
        "serial" => Message::Serial(words.text()?),
        "hung" => Message::Hung,
        "reset" => Message::Reset,
        "read" => Message::Flash(FlashMessage::Read { offset: words.size()?, length: words.size()? }),
        "erase" => Message::Flash(FlashMessage::Erase { offset: words.size()? }),
        "program" => Message::Flash(FlashMessage::Program { offset: words.size()?, bytes: words.bytes()? }),
        "offer" => Message::Radio(RadioMessage::Offer { name: words.text()?, password: words.text()? }),
        "join" => Message::Radio(RadioMessage::Join),
        "leave" => Message::Radio(RadioMessage::Leave),
        "connect" => Message::Radio(RadioMessage::Connect),
        "request" => Message::Radio(RadioMessage::Request(words.request()?)),
        "response" => Message::Radio(RadioMessage::Response),
        _ => return None,
    };
    Some((time, message))
}

/// `board MILLIS CALLS_TO_TRACE DATA CLOCK LATCH LED_GPIO POWERED MAGNET OUTPUTS… INPUTS…`
pub fn board(Hardware { wiring, millis_wrap, .. }: &Hardware, calls_to_trace: usize) -> String {
    let millis = millis_wrap.map_or(0, |time| (time.as_millis() as u32).wrapping_neg());
    let shift = [wiring.shift_data, wiring.shift_clock, wiring.latch].map(pin::arduino_number);
    let levels = [wiring.powered, wiring.magnet].map(|level| u8::from(level == Level::High));
    let inputs = wiring.inputs.map(pin::arduino_number);
    let numbers = [&shift[..], &[wiring.led_data], &levels, &wiring.outputs, &inputs].concat();
    numbers.iter().fold(format!("board {millis} {calls_to_trace}"), |line, number| format!("{line} {number}"))
}

/// `magnets` has a byte for each row of the sensors.
pub fn run(horizon: Duration, magnets: u64, wifi_up: bool) -> String {
    format!("run {} {magnets} {}", horizon.as_micros(), u8::from(wifi_up))
}

pub fn visit(path: &str, form: &str) -> String {
    format!("visit {}", hex::encode(http::form_post(path, form)))
}

pub fn response(response: &Response) -> String {
    hex::encode(http::response(response))
}
