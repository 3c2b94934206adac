//! The ROM's floating-point routines, computed on the host (datasheet, section 2.8.3.2).
//!
//! Like the real ones, they take a denormal for zero and a NaN for an infinity, and give back neither. Arithmetic and
//! conversions are exact. The other functions may differ from a real chip's in their last bits.

use crate::cpu::Registers;
use crate::flags;

/// The entries of each of the two tables.
pub const COUNT: u32 = 32;

/// The arguments and results of a routine, in r0 to r3.
struct RomCall<'a> {
    registers: &'a mut Registers,
    is_double: bool,
    /// The register that holds the next argument.
    next: usize,
}

/// Runs an entry of the first table, or of the second after that. Returns the cycles that a real chip takes, roughly.
pub fn call(entry: u32, registers: &mut Registers) -> u64 {
    let mut call = RomCall { registers, is_double: entry >= COUNT, next: 0 };
    let offset = entry % COUNT * 4;
    match offset {
        0x00 => call.binary(|a, b| a + b),
        0x04 => call.binary(|a, b| a - b),
        0x08 => call.binary(|a, b| a * b),
        0x0c => call.binary(|a, b| a / b),
        0x10 | 0x14 | 0x54 => call.compare(),
        0x18 => call.unary(|a| if a < 0.0 { f64::NEG_INFINITY } else { a.sqrt() }),
        // Each kind of conversion comes as signed integer, signed fixed point, unsigned integer, unsigned fixed point.
        0x1c..=0x28 => call.give_integer(1, (offset - 0x1c) / 4),
        0x2c..=0x38 => call.take_integer(1, (offset - 0x2c) / 4),
        0x5c..=0x68 => call.take_integer(2, (offset - 0x5c) / 4),
        0x6c..=0x78 => call.give_integer(2, (offset - 0x6c) / 4),
        0x3c => call.unary(f64::cos),
        // The sine comes with the cosine behind it, and the Pico SDK's `sincosf` relies on that.
        0x40 | 0x48 => {
            let angle = call.float();
            call.give(0, angle.sin());
            call.give(1, angle.cos());
        }
        0x44 => call.unary(f64::tan),
        0x4c => call.unary(f64::exp),
        0x50 => call.unary(|a| if a < 0.0 { f64::NEG_INFINITY } else { a.ln() }),
        0x58 => call.binary(f64::atan2),
        _ => {
            let value = call.float();
            call.is_double = !call.is_double;
            call.give(0, value);
        }
    }
    let (single, double) = match offset {
        0x00..=0x0c | 0x18 => (70, 140),
        0x3c..=0x50 | 0x58 => (570, 1500),
        _ => (45, 60),
    };
    if entry < COUNT { single } else { double }
}

impl RomCall<'_> {
    fn bits(&mut self, words: usize) -> u64 {
        self.next += words;
        self.registers.r[self.next - words..self.next].iter().rev().fold(0, |all, &word| all << 32 | u64::from(word))
    }

    fn give_bits(&mut self, first: usize, words: usize, bits: u64) {
        self.registers.r[first..first + words].copy_from_slice(&[bits as u32, (bits >> 32) as u32][..words]);
    }

    fn float(&mut self) -> f64 {
        if self.is_double {
            tame(f64::from_bits(self.bits(2)))
        } else {
            tame_single(f32::from_bits(self.bits(1) as u32))
        }
    }

    /// One operation on singles, done on doubles and rounded again, is still rounded correctly.
    fn give(&mut self, position: usize, value: f64) {
        // The sign of a NaN differs between hosts.
        let value = if value.is_nan() { f64::INFINITY } else { value };
        if self.is_double {
            self.give_bits(2 * position, 2, tame(value).to_bits());
        } else {
            self.give_bits(position, 1, (tame_single(value as f32) as f32).to_bits().into());
        }
    }

    fn unary(&mut self, function: impl Fn(f64) -> f64) {
        let a = self.float();
        self.give(0, function(a));
    }

    fn binary(&mut self, function: impl Fn(f64, f64) -> f64) {
        let (a, b) = (self.float(), self.float());
        self.give(0, function(a, b));
    }

    fn compare(&mut self) {
        let (a, b) = (self.float(), self.float());
        self.registers.r[0] = (i32::from(a > b) - i32::from(a < b)) as u32;
        self.registers.set_flags(flags([(31, a < b), (30, a == b), (29, a >= b)]));
    }

    /// Takes the number of fraction bits, if this kind has any, and gives what one unit is worth in them.
    fn scale(&mut self, kind: u32) -> f64 {
        if kind.is_multiple_of(2) { 1.0 } else { 2_f64.powi((self.bits(1) as i32).clamp(-1022, 1022)) }
    }

    /// Rounds down, and keeps within the range of the type.
    fn give_integer(&mut self, words: usize, kind: u32) {
        let value = self.float();
        let value = (value * self.scale(kind)).floor();
        let bits = match (words, kind < 2) {
            (1, true) => value as i32 as u64,
            (1, false) => (value as u32).into(),
            (_, true) => value as i64 as u64,
            (_, false) => value as u64,
        };
        self.give_bits(0, words, bits);
    }

    fn take_integer(&mut self, words: usize, kind: u32) {
        let bits = self.bits(words);
        let integer: i128 = match (words, kind < 2) {
            (1, true) => (bits as i32).into(),
            (_, true) => (bits as i64).into(),
            (_, false) => bits.into(),
        };
        let rounded = if self.is_double { integer as f64 } else { (integer as f32).into() };
        let scale = self.scale(kind);
        self.give(0, rounded / scale);
    }
}

fn tame(value: f64) -> f64 {
    match value {
        _ if value.is_nan() => f64::INFINITY.copysign(value),
        _ if value.is_subnormal() => 0_f64.copysign(value),
        _ => value,
    }
}

fn tame_single(value: f32) -> f64 {
    let sign = if value.is_sign_negative() { -1.0 } else { 1.0 };
    if value.is_subnormal() { 0_f64 } else { tame(value.into()) }.copysign(sign)
}
