//! Small programs, with results worked out from the datasheet.

use std::time::Duration;

use super::*;
use crate::{PulseError, Wiring};

const CYCLE: Picos = 8000;
const CONTROL: u32 = 0x00;
const TRANSMIT: u32 = 0x10;
const RECEIVE: u32 = 0x20;
const FLAGS: u32 = 0x30;
const DIVIDER: u32 = 0xc8;
const SHIFT_CONTROL: u32 = 0xd0;

struct PulledUp(u32);

impl Wiring for PulledUp {
    fn pixel_pin(&self) -> u8 {
        0
    }

    fn drive(&mut self, _: Duration, _: u32) {}

    fn sense(&self) -> u32 {
        self.0
    }

    fn pixels(&mut self, _: Duration, _: Result<&[u8], PulseError>) {}
}

/// Loads a program that ends in a stall, makes the writes, and runs the first machine. Gives the
/// block, and the cycles in which it did something noticeable.
fn run(program: &[u16], writes: &[(u32, u32)]) -> (Pio, Vec<u64>) {
    let (mut pio, mut pins) = (Pio::new(Source::Pio0), Pins::new(Box::new(PulledUp(0b1010))));
    let wait_for_gpio_0 = 0x2080;
    let loading = (0x48..).step_by(4).zip(program.iter().copied().chain([wait_for_gpio_0]).map(u32::from));
    for (offset, value) in loading.chain(writes.iter().copied()).chain([(CONTROL, 1)]) {
        pio.write(offset, Write::at(0, value), 0, &mut pins);
    }
    let runs = std::iter::repeat_with(|| pio.run(1000 * CYCLE, Pace::Normal, CYCLE, &mut pins));
    let noticed = runs.take_while(|run| run.is_noticeable).map(|run| run.reached / CYCLE).collect();
    (pio, noticed)
}

#[test]
fn a_word_comes_back_reversed() {
    // pull; mov isr, ::osr; push
    let (mut pio, _) = run(&[0x80a0, 0xa0d7, 0x8020], &[(TRANSMIT, 0b1101)]);
    assert_eq!(pio.read(RECEIVE, 0), 0xb000_0000);
}

#[test]
fn input_shifts_either_way_and_is_pushed_at_the_threshold() {
    // set x, 5; in x, 4; in pins, 4
    for (rightwards, expected) in [(0, 0x5a), (1, 0xa500_0000)] {
        let (mut pio, _) = run(&[0xe025, 0x4024, 0x4004], &[(SHIFT_CONTROL, 8 << 20 | rightwards << 18 | 1 << 16)]);
        assert_eq!(pio.read(RECEIVE, 0), expected);
    }
}

#[test]
fn delays_and_the_divider_set_the_pace() {
    // set x, 3; jmp x--, 1 [1]; irq 2. The jump runs four times, so the flag is the tenth tick's work.
    let (mut pio, noticed) = run(&[0xe023, 0x0141, 0xc002], &[(DIVIDER, 3 << 16)]);
    assert_eq!((pio.read(FLAGS, 0), noticed), (0b100, vec![9 * 3]));
}

#[test]
fn an_instruction_can_come_from_the_fifo() {
    // pull; out exec, 16; mov isr, y; push. The word is `set y, 21`.
    let (mut pio, _) = run(&[0x80a0, 0x60f0, 0xa0c2, 0x8020], &[(TRANSMIT, 0xe055)]);
    assert_eq!(pio.read(RECEIVE, 0), 21);
}

#[test]
fn a_machine_that_waits_on_its_flag_goes_no_further() {
    // irq wait 0; irq 1
    let (mut pio, _) = run(&[0xc020, 0xc001], &[]);
    assert_eq!((pio.read(FLAGS, 0), pio.due_at()), (0b01, NEVER));
}
