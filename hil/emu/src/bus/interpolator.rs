//! An interpolator (datasheet, section 2.3.1.6). Of a core's two, the first can blend and the second can clamp.

use crate::{bit, field};

const BASE0: u32 = 0x08;
const POP_LANE0: u32 = 0x14;
const PEEK_LANE0: u32 = 0x20;
const CTRL_LANE0: u32 = 0x2c;
const CTRL_LANE1: u32 = 0x30;
const ACCUM0_ADD: u32 = 0x34;
const BASE_1AND0: u32 = 0x3c;

// The bits of a lane's control register.
const SIGNED: u32 = 15;
const CROSS_INPUT: u32 = 16;
const CROSS_RESULT: u32 = 17;
const ADD_RAW: u32 = 18;
const BLEND: u32 = 21;
const CLAMP: u32 = 22;

#[derive(Default)]
pub struct Interpolator {
    accumulators: [u32; 2],
    bases: [u32; 3],
    controls: [u32; 2],
}

impl Interpolator {
    pub fn read(&mut self, offset: u32, unit: usize) -> u32 {
        let from = |first: u32| (offset - first) as usize / 4;
        match offset {
            ..BASE0 => self.accumulators[from(0)],
            BASE0..POP_LANE0 => self.bases[from(BASE0)],
            POP_LANE0..CTRL_LANE0 => {
                let (results, index) = (self.results(unit), from(POP_LANE0) % 3);
                if offset < PEEK_LANE0 {
                    self.accumulators = [0, 1].map(|lane| results[lane ^ usize::from(self.has(lane, CROSS_RESULT))]);
                }
                results[index] | self.controls.get(index).map_or(0, |&control| field(control, 19, 2) << 28)
            }
            CTRL_LANE0 => {
                let overflows = [0, 1].map(|lane| u32::from(self.shifted(lane) >> self.top_bit(lane) > 1));
                self.controls[0] | overflows[0] << 23 | overflows[1] << 24 | (overflows[0] | overflows[1]) << 25
            }
            CTRL_LANE1 => self.controls[1],
            ACCUM0_ADD..BASE_1AND0 => self.masked(from(ACCUM0_ADD)),
            _ => 0,
        }
    }

    pub fn write(&mut self, offset: u32, value: u32, unit: usize) {
        let from = |first: u32| (offset - first) as usize / 4;
        match offset {
            ..BASE0 => self.accumulators[from(0)] = value,
            BASE0..POP_LANE0 => self.bases[from(BASE0)] = value,
            POP_LANE0..CTRL_LANE0 => {}
            CTRL_LANE0..ACCUM0_ADD => self.controls[from(CTRL_LANE0)] = value & 0x7f_ffff,
            ACCUM0_ADD..BASE_1AND0 => {
                let accumulator = &mut self.accumulators[from(ACCUM0_ADD)];
                *accumulator = accumulator.wrapping_add(value);
            }
            _ => {
                for (lane, half) in [value as u16, (value >> 16) as u16].into_iter().enumerate() {
                    let is_signed = self.has(if unit == 0 && self.has(0, BLEND) { 1 } else { lane }, SIGNED);
                    self.bases[lane] = if is_signed { half as i16 as u32 } else { half.into() };
                }
            }
        }
    }

    fn has(&self, lane: usize, flag: u32) -> bool {
        bit(self.controls[lane], flag)
    }

    fn input(&self, lane: usize) -> u32 {
        self.accumulators[lane ^ usize::from(self.has(lane, CROSS_INPUT))]
    }

    fn shifted(&self, lane: usize) -> u32 {
        self.input(lane) >> field(self.controls[lane], 0, 5)
    }

    fn top_bit(&self, lane: usize) -> u32 {
        field(self.controls[lane], 10, 5)
    }

    fn masked(&self, lane: usize) -> u32 {
        let spare = 31 - self.top_bit(lane);
        let raised = (self.shifted(lane) & u32::MAX << field(self.controls[lane], 5, 5)) << spare;
        if self.has(lane, SIGNED) { (raised as i32 >> spare) as u32 } else { raised >> spare }
    }

    /// Of the two lanes, and the full result.
    fn results(&self, unit: usize) -> [u32; 3] {
        let widen = |lane, value: u32| if self.has(lane, SIGNED) { i64::from(value as i32) } else { value.into() };
        let sum = |lane: usize| {
            self.bases[lane].wrapping_add(if self.has(lane, ADD_RAW) { self.input(lane) } else { self.masked(lane) })
        };
        let first_half = self.bases[2].wrapping_add(self.masked(0));
        if unit == 0 && self.has(0, BLEND) {
            let (from, to, share) = (widen(1, self.bases[0]), widen(1, self.bases[1]), self.masked(1) & 0xff);
            return [share, (from + (((to - from) * i64::from(share)) >> 8)) as u32, first_half];
        }
        let clamped = || widen(0, self.masked(0)).min(widen(0, self.bases[1])).max(widen(0, self.bases[0])) as u32;
        [
            if unit == 1 && self.has(0, CLAMP) { clamped() } else { sum(0) },
            sum(1),
            first_half.wrapping_add(self.masked(1)),
        ]
    }
}
