//! The NINA-W102 Wi-Fi module of an Arduino Nano RP2040 Connect, as its pins show it.
//!
//! The chip selects the module once to send a command, and again to clock out the reply. The module answers at once.

mod commands;
mod sockets;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use self::commands::Radio;
use crate::board::device::{Event, Network};

// The GPIOs of the RP2040 that the module is soldered to.
const HAS_DATA: u32 = 1 << 2;
const RUNS: u32 = 1 << 3;
const DATA_OUT: u32 = 1 << 8;
const NOT_SELECTED: u32 = 1 << 9;
const BUSY: u32 = 1 << 10;
const DATA_IN: u32 = 1 << 11;
const CLOCK: u32 = 1 << 14;
pub const PINS: u32 = HAS_DATA | RUNS | DATA_OUT | NOT_SELECTED | BUSY | DATA_IN | CLOCK;

const START: u8 = 0xe0;
const END: u8 = 0xee;
const ERROR: u8 = 0xef;
const IS_REPLY: u8 = 0x80;
/// The module's buffer. The rest of a longer command is lost.
const LONGEST_COMMAND: usize = 4092;

#[derive(Default)]
pub struct Nina {
    radio: Radio,
    levels: u32,
    command: Vec<u8>,
    reply: VecDeque<u8>,
    /// The byte that is coming in, and how many of its bits have.
    partial: u8,
    bits: u8,
    data_out: bool,
    has_data: bool,
    /// Whether the firmware has ever sent it a command.
    pub is_used: bool,
    /// A command that is not emulated, if the firmware has sent one since its power came on.
    pub unknown_command: Option<u8>,
}

impl Nina {
    pub fn network(&mut self) -> &mut Network {
        &mut self.radio.network
    }

    /// A client for the board's own web server, which sends this and closes.
    pub fn visit(&mut self, request: String) {
        self.radio.sockets.visitors.push_back(request);
    }

    pub fn cut_power(&mut self) {
        let mut network = std::mem::take(&mut self.radio.network);
        network.cut_power();
        *self = Self { radio: Radio::on(network), is_used: self.is_used, ..Self::default() };
    }

    pub fn drive(&mut self, at: Duration, levels: u32, events: &mut Vec<Event>) {
        let changed = (levels ^ std::mem::replace(&mut self.levels, levels)) & PINS;
        if levels & RUNS == 0 {
            if changed & RUNS != 0 {
                self.radio.reset(at, events);
                (self.command, self.reply) = Default::default();
            }
        } else if changed & NOT_SELECTED != 0 {
            if !self.is_selected() {
                self.end_transfer(at, events);
            }
            self.bits = 0;
            self.put_bit();
        } else if changed & CLOCK != 0 && self.is_selected() {
            if levels & CLOCK != 0 { self.take_bit() } else { self.put_bit() }
        }
    }

    /// The pins that it drives. It lets go of them while it is held in reset.
    pub fn connected(&self) -> u32 {
        if self.levels & RUNS == 0 { 0 } else { HAS_DATA | DATA_OUT | BUSY }
    }

    pub fn sense(&self) -> u32 {
        let level = |pin: u32, is_high: bool| if is_high { pin } else { 0 };
        level(HAS_DATA, self.has_data) | level(DATA_OUT, self.data_out) | level(BUSY, self.is_selected())
    }

    /// Says when data next arrives.
    pub fn catch_up(&mut self, at: Duration) -> Option<Duration> {
        let due = self.radio.sockets.data_due_at();
        self.has_data = due.is_some_and(|due| due <= at);
        due.filter(|_| !self.has_data)
    }

    fn is_selected(&self) -> bool {
        self.levels & NOT_SELECTED == 0
    }

    fn put_bit(&mut self) {
        self.data_out = self.reply.front().is_some_and(|byte| byte << self.bits & 0x80 != 0);
    }

    fn take_bit(&mut self) {
        (self.partial, self.bits) = (self.partial << 1 | u8::from(self.levels & DATA_IN != 0), (self.bits + 1) % 8);
        if self.bits == 0 {
            self.reply.pop_front();
            if self.command.len() < LONGEST_COMMAND {
                self.command.push(self.partial);
            }
        }
    }

    fn end_transfer(&mut self, at: Duration, events: &mut Vec<Event>) {
        let command = std::mem::take(&mut self.command);
        if !command.is_empty() {
            self.reply.clear();
        }
        let [START, code, count, parameters @ ..] = &command[..] else { return };
        self.is_used = true;
        let results =
            split(*code, *count, parameters).map(|parameters| self.radio.obey(*code, &parameters, at, events));
        self.reply = match results {
            Some(Some(results)) => reply(*code, &results),
            unanswered => {
                self.unknown_command = self.unknown_command.or(unanswered.map(|_| *code));
                [ERROR, 0, END].into()
            }
        };
    }
}

/// The parameters of a command, each of which follows its length. `None` if it is cut short.
fn split(code: u8, count: u8, mut bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let mut take = |length: usize| bytes.split_off(..length);
    let mut parameter = || {
        let length = take(if commands::has_long_parameters(code) { 2 } else { 1 })?;
        take(length.iter().fold(0, |length, &byte| length << 8 | usize::from(byte)))
    };
    (0..count).map(|_| parameter()).collect()
}

fn reply(code: u8, results: &[Vec<u8>]) -> VecDeque<u8> {
    let mut reply = VecDeque::from([START, code | IS_REPLY, results.len() as u8]);
    for result in results {
        reply.extend(&(result.len() as u16).to_be_bytes()[usize::from(!commands::has_long_result(code))..]);
        reply.extend(result);
    }
    reply.push_back(END);
    reply
}
