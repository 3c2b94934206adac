use super::*;
use crate::board::device::{EventKind, Request};

const JOIN: u8 = 0x11;
const STATUS: u8 = 0x20;
const CONNECT: u8 = 0x2d;
const WRITE: u8 = 0x44;
const READ: u8 = 0x45;

/// The chip's end of the bus.
#[derive(Default)]
struct Driver {
    nina: Nina,
    now: Duration,
    events: Vec<Event>,
}

impl Driver {
    fn transfer(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut drive = |levels| {
            self.nina.drive(self.now, RUNS | levels, &mut self.events);
            self.nina.sense()
        };
        assert_eq!((drive(NOT_SELECTED) & BUSY, drive(0) & BUSY), (0, BUSY));
        let mut exchange = |byte: u8| {
            (0..8).rev().fold(0, |received, bit| {
                let data = if byte >> bit & 1 == 1 { DATA_IN } else { 0 };
                drive(data);
                received << 1 | u8::from(drive(data | CLOCK) & DATA_OUT != 0)
            })
        };
        let received = bytes.iter().map(|&byte| exchange(byte)).collect();
        drive(NOT_SELECTED);
        received
    }

    fn command(&mut self, code: u8, parameters: &[&[u8]]) -> Vec<u8> {
        let mut bytes = vec![START, code, parameters.len() as u8];
        for parameter in parameters {
            bytes.extend((code >= 0x40).then_some(0).into_iter().chain([parameter.len() as u8]));
            bytes.extend(*parameter);
        }
        self.transfer(&[bytes, vec![END]].concat());
        self.transfer(&[0xff; 512])
    }

    fn join(&mut self) {
        self.command(JOIN, &[b"home", b"secret"]);
        self.now += Duration::from_secs(1);
    }

    /// Says whether the connection was made.
    fn connect(&mut self) -> bool {
        self.command(CONNECT, &[b"engine.example", &[0; 4], &443_u16.to_be_bytes(), &[0], &[2]])[2] == 1
    }
}

#[test]
fn a_request_reaches_the_mock_engine_and_its_answer_comes_back() {
    let mut driver = Driver::default();
    driver.join();
    assert_eq!(driver.command(STATUS, &[])[..6], [START, STATUS | IS_REPLY, 1, 1, 3, END]);
    assert!(driver.connect());
    let target = "/api/s/v2.php?fen=7k/8/8/8/8/8/8/K6R%20b%20-%20-%200%201&depth=6";
    for part in ["GET ", target, " HTTP/1.1\r\n", "\r\n"] {
        driver.command(WRITE, &[&[0], part.as_bytes()]);
    }
    let request = Request::from_line("engine.example".into(), 443, true, &format!("GET {target}"));
    assert_eq!(driver.events.last().unwrap().kind, EventKind::Request(request));
    let answer = String::from_utf8_lossy(&driver.command(READ, &[&[0], &500_u16.to_le_bytes()])[5..]).into_owned();
    assert!(answer.starts_with("HTTP/1.1 200 OK\r\n") && answer.contains("bestmove h8g"), "{answer}");
}

#[test]
fn with_the_network_down_joining_fails_and_a_connection_is_refused() {
    let mut driver = Driver::default();
    driver.nina.network().set_wifi(false);
    driver.join();
    assert_eq!(driver.command(STATUS, &[])[4], 4);
    assert!(!driver.connect());
    assert_eq!(driver.events.last().unwrap().kind, EventKind::Refused);
}

#[test]
fn a_command_that_is_not_emulated_is_noted_but_one_that_is_cut_short_is_not() {
    let mut driver = Driver::default();
    driver.transfer(&[START, JOIN, 2, 200, 1]);
    assert_eq!((driver.transfer(&[0xff])[0], driver.nina.unknown_command), (ERROR, None));
    assert_eq!((driver.command(0x60, &[])[0], driver.nina.unknown_command), (ERROR, Some(0x60)));
}
