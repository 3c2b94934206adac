//! One state machine: its registers, and when it runs.

use super::fifo::Fifo;
use super::instructions::Flow;
use crate::bus::{Drive, Pins, Write};
use crate::{NEVER, Picos, bit, field};

// The offsets of a machine's registers. PINCTRL comes last.
const CLKDIV: u32 = 0;
const EXECCTRL: u32 = 4;
const SHIFTCTRL: u32 = 8;
const ADDR: u32 = 12;
const INSTR: u32 = 16;

/// What the four machines of a block have in common.
#[derive(Default)]
pub struct Shared {
    pub drive: Drive,
    pub flags: u32,
    /// The FDEBUG register.
    pub stalls: u32,
    /// Whether the last instruction did something that the processor could see.
    pub noticeable: bool,
}

impl Shared {
    /// Sets the levels, or else the directions, of `count` pins from `base` up.
    #[inline]
    pub fn set_pins(&mut self, directions: bool, base: u32, count: u32, value: u32) {
        let mask = (((1u64 << count) - 1) as u32).rotate_left(base);
        let pins = if directions { &mut self.drive.enabled } else { &mut self.drive.levels };
        *pins = *pins & !mask | value.rotate_left(base) & mask;
    }
}

pub struct Machine {
    pub index: u32,
    pub due_at: Picos,
    enabled: bool,
    divider: u32,
    pub exec_control: u32,
    pub shift_control: u32,
    pub pin_control: u32,
    pub transmit: Fifo,
    pub receive: Fifo,
    pc: u32,
    pub x: u32,
    pub y: u32,
    pub isr: u32,
    pub osr: u32,
    pub shifted_in: u32,
    pub shifted_out: u32,
    /// Whether an `irq wait` has raised its flag, and now waits for it to be cleared.
    pub flag_raised: bool,
    /// Whether it has stalled on a pin.
    pub waits_for_pin: bool,
    /// An instruction that runs in place of the program's next.
    injected: Option<u32>,
}

impl Machine {
    pub fn new(index: u32) -> Self {
        Self {
            index,
            due_at: NEVER,
            enabled: false,
            divider: 0x0001_0000,
            exec_control: 0x0001_f000,
            shift_control: 0x000c_0000,
            pin_control: 0x1400_0000,
            transmit: Fifo::new(4),
            receive: Fifo::new(4),
            pc: 0,
            x: 0,
            y: 0,
            isr: 0,
            osr: 0,
            shifted_in: 0,
            shifted_out: 32,
            flag_raised: false,
            waits_for_pin: false,
            injected: None,
        }
    }

    pub fn read(&self, offset: u32, program: &[u16; 32]) -> u32 {
        match offset {
            CLKDIV => self.divider,
            EXECCTRL => self.exec_control | u32::from(self.injected.is_some()) << 31,
            SHIFTCTRL => self.shift_control,
            ADDR => self.pc,
            INSTR => program[self.pc as usize].into(),
            _ => self.pin_control,
        }
    }

    pub fn write(&mut self, offset: u32, write: Write, shared: &mut Shared, pins: &Pins) {
        match offset {
            CLKDIV => write.apply(&mut self.divider),
            EXECCTRL => self.exec_control = write.onto(self.exec_control) & !(1 << 31),
            SHIFTCTRL => {
                let old_join = self.shift_control >> 30;
                write.apply(&mut self.shift_control);
                let join = self.shift_control >> 30;
                if join != old_join {
                    let (transmit, receive) = [(4, 4), (8, 0), (0, 8), (0, 0)][join as usize];
                    (self.transmit, self.receive) = (Fifo::new(transmit), Fifo::new(receive));
                }
            }
            ADDR => {}
            INSTR => _ = self.run(write.value & 0xffff, true, shared, pins),
            _ => write.apply(&mut self.pin_control),
        }
    }

    pub fn control(&mut self, enabled: bool, restart: bool, now: Picos) {
        if restart {
            (self.isr, self.shifted_in, self.shifted_out, self.flag_raised, self.injected) = (0, 0, 32, false, None);
        }
        if enabled != self.enabled {
            (self.enabled, self.due_at) = (enabled, if enabled { now } else { NEVER });
        }
    }

    pub fn retry(&mut self, now: Picos) {
        if self.enabled && self.due_at == NEVER {
            self.due_at = now;
        }
    }

    #[inline(always)]
    pub fn is_next_quiet(&self, program: &[u16; 32]) -> bool {
        self.is_quiet(self.injected.unwrap_or(program[self.pc as usize % 32].into()))
    }

    /// Runs the instruction that is due. A machine that stalls is never due again until a retry.
    #[inline(always)]
    pub fn step(&mut self, program: &[u16; 32], shared: &mut Shared, pins: &Pins, cycle: Picos) {
        let injected = self.injected.take();
        let instruction = injected.unwrap_or(program[self.pc as usize % 32].into());
        let in_256ths = if self.divider >> 16 == 0 { 1 << 24 } else { Picos::from(self.divider >> 8) };
        self.due_at = match self.run(instruction, injected.is_some(), shared, pins) {
            Some(cycles) => self.due_at + Picos::from(cycles) * cycle * in_256ths / 256,
            None => NEVER,
        };
    }

    /// Returns the cycles that the instruction takes, unless it stalls.
    #[inline(always)]
    fn run(&mut self, instruction: u32, injected: bool, shared: &mut Shared, pins: &Pins) -> Option<u32> {
        let side_bits = field(self.pin_control, 29, 3).min(5);
        let flow = self.execute(instruction, shared, pins);
        self.side_set(field(instruction, 13 - side_bits, side_bits), side_bits, shared);
        let following = match self.pc == field(self.exec_control, 12, 5) {
            _ if injected => self.pc,
            true => field(self.exec_control, 7, 5),
            false => (self.pc + 1) % 32,
        };
        (self.pc, self.injected) = match flow {
            Flow::Next => (following, None),
            Flow::Jump(target) => (target % 32, None),
            Flow::Inject(next) => (following, Some(next & 0xffff)),
            Flow::Stall => (self.pc, injected.then_some(instruction)),
        };
        match flow {
            Flow::Stall => None,
            Flow::Inject(_) => Some(1),
            Flow::Next | Flow::Jump(_) => Some(1 + field(instruction, 8, 5 - side_bits)),
        }
    }

    #[inline(always)]
    fn side_set(&self, value: u32, bits: u32, shared: &mut Shared) {
        let optional = bits > 0 && bit(self.exec_control, 30);
        let count = bits - u32::from(optional);
        if !optional || bit(value, count) {
            shared.set_pins(bit(self.exec_control, 29), field(self.pin_control, 10, 5), count, value);
        }
    }
}
