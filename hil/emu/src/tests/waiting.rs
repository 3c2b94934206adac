//! Skipping the laps of a loop changes nothing that the firmware can see.

use std::time::Duration;

use crate::cpu::Registers;
use crate::testing::DATA;
use crate::{Chip, Picos, Port};

/// `1: ldr r3, [r0]; ands r3, r1; cmp r3, r2; beq 1b; bkpt`
const POLL: [u16; 5] = [0x6803, 0x400b, 0x4293, 0xd0fb, 0xbe00];
/// Sets and clears `[r0]` with interrupts masked, for ever, as the idle thread of Mbed OS does.
const IDLE: [u16; 7] = [0xb672, 0x2101, 0x6001, 0x2100, 0x6001, 0xb662, 0xe7f8];
/// Mixes the interrupted address and `[r4]` into r5, and counts in r6.
const TICK: [u16; 8] = [0x9906, 0x6822, 0x1889, 0x221f, 0x4355, 0x186d, 0x3601, 0x4770];
/// Adds 1 to `[r0]` for ever, with the same registers at the head of each lap.
const COUNT: [u16; 5] = [0x6801, 0x3101, 0x6001, 0x2100, 0xe7fa];
const TIMER: u32 = 0x4005_4028;
const SYSTICK_COUNT: u32 = 0xe000_e018;

type State = ([(Registers, Picos); 2], u32, Vec<(Duration, u32)>);

/// Runs a chip with every lap, and a second one that skips, and returns the state in which both end.
#[track_caller]
fn same_either_way(micros: u64, prepare: impl Fn(&mut Chip)) -> State {
    let [every_lap, skipping] = [false, true].map(|skips| {
        let mut chip = Chip::for_test();
        chip.skip_waiting(skips);
        prepare(&mut chip);
        (0..7).for_each(|_| chip.run_micros(micros / 7));
        let cores = chip.cores.each_ref().map(|core| (core.registers, core.now));
        (cores, chip.get(DATA), std::mem::take(&mut chip.board().driven))
    });
    assert_eq!(skipping, every_lap);
    skipping
}

/// Polls until the masked value at an address has changed, on either core while the other idles or not.
#[track_caller]
fn polls_to_the_same_cycle(micros: u64, address: u32, mask: u32, prepare: impl Fn(&mut Chip)) {
    for other in [None, Some(&[0xe7fe][..]), Some(&IDLE)] {
        let ([(registers, stopped_at), _], ..) = same_either_way(micros, |chip| {
            prepare(chip);
            chip.run_micros(2);
            let first = chip.get(address) & mask;
            chip.start(0, &POLL, &[address, mask, first]);
            other.inspect(|code| chip.start(1, code, &[DATA + 64]));
        });
        assert_ne!(registers.r[3], registers.r[2], "it has not seen the change");
        assert!(stopped_at > 50 * crate::MICROSECOND, "it has not had to wait");
    }
}

#[test]
fn a_wait_for_a_clock_ends_on_the_same_cycle() {
    polls_to_the_same_cycle(2000, TIMER, 0x400, |_| {});
    polls_to_the_same_cycle(2000, 0x4005_4034, 1, |chip| chip.set(&[(0x4005_4010, 777)]));
    polls_to_the_same_cycle(2000, 0xe000_e010, 1 << 16, |chip| chip.set(&[(0xe000_e014, 9999), (0xe000_e010, 5)]));
    polls_to_the_same_cycle(2000, SYSTICK_COUNT, 1 << 12, |chip| chip.set(&[(0xe000_e014, 9999), (0xe000_e010, 5)]));
    polls_to_the_same_cycle(2000, 0x5011_0048, 1, |_| {});
}

#[test]
fn a_wait_for_a_pin_ends_on_the_same_cycle() {
    polls_to_the_same_cycle(2000, 0xd000_0004, 1 << 3, |chip| chip.board().flips_at = Some(Duration::from_micros(901)));
}

#[test]
fn a_wait_for_a_transfer_ends_on_the_same_cycle() {
    polls_to_the_same_cycle(2000, 0x4003_4018, 1 << 4, |chip| {
        chip.set(&[(0x4003_4024, 60), (0x4003_4030, 0x301)]);
        chip.send_serial(Port::Uart0, b"x");
    });
    let spi = [(0x4003_c000, 0x0207), (0x4003_c010, 200), (0x4003_c004, 2), (0x4003_c008, 0x55)];
    polls_to_the_same_cycle(2000, 0x4003_c00c, 1 << 4, |chip| chip.set(&spi));
    // DMA copies the timer to RAM, paced by one of its own timers.
    let dma = [
        (0x5000_0420, 1 << 16 | 5000),
        (0x5000_0000, TIMER),
        (0x5000_0004, DATA),
        (0x5000_0008, 3),
        (0x5000_000c, 0x3b << 15 | 9),
    ];
    polls_to_the_same_cycle(2000, DATA, u32::MAX, |chip| chip.set(&dma));
}

#[test]
fn a_wait_for_a_state_machine_ends_on_the_same_cycle() {
    // `out pins, 1` for ever, at 1/40 of the clock, with ones that start late in the first of three words.
    let shift_out = |pin: u32| {
        move |chip: &mut Chip| {
            chip.set(&[(0x4001_4004 + 8 * pin, 6), (0x5020_0048, 0x6001), (0x5020_00c8, 40 << 16), (0x5020_00cc, 0)]);
            chip.set(&[
                (0x5020_00d0, 5 << 17),
                (0x5020_00dc, 1 << 26 | 1 << 20 | pin << 5 | pin),
                (0x5020_00d8, 0xe081),
            ]);
            chip.set(&[(0x5020_0010, 0xff00_0000), (0x5020_0010, 0x5555), (0x5020_0010, 1), (0x5020_0000, 1)]);
        }
    };
    for pin in [2, 17] {
        polls_to_the_same_cycle(1000, 0x5020_0004, 1 << 24, shift_out(pin));
        polls_to_the_same_cycle(1000, 0x5020_0008, 1 << 24, shift_out(pin));
        polls_to_the_same_cycle(1000, 0x5020_003c, 1 << pin, shift_out(pin));
        polls_to_the_same_cycle(1000, 0xd000_0004, 1 << pin, shift_out(pin));
    }
}

#[test]
fn a_wait_for_the_other_core_ends_on_the_same_cycle() {
    let ([_, (second, _)], ..) = same_either_way(3000, |chip| {
        chip.set(&[(DATA, 0)]);
        chip.start(0, &[&POLL[..4], &[0x6023, 0xe7fe]].concat(), &[TIMER, 0x400, 0, 0, DATA]);
        chip.start(1, &POLL, &[DATA, u32::MAX, 0]);
    });
    assert_eq!(second.r[3], 0x400);
}

fn idle_under_systick(chip: &mut Chip, reload: u32) {
    chip.handle_with(15, &TICK);
    chip.set(&[(0xe000_e014, reload), (0xe000_e010, 7)]);
    chip.start(0, &IDLE, &[DATA, 0, 0, 0, SYSTICK_COUNT]);
}

#[test]
fn an_interrupt_finds_an_idle_loop_at_the_same_instruction() {
    for reload in 1190..1202 {
        let ([(registers, _), _], ..) = same_either_way(7000, |chip| idle_under_systick(chip, reload));
        assert!((69..=70).contains(&registers.r[6]));
    }
}

#[test]
fn a_loop_that_changes_only_ram_is_not_skipped() {
    let (_, count, _) = same_either_way(7000, |chip| {
        chip.set(&[(DATA, 0)]);
        chip.start(0, &COUNT, &[DATA]);
    });
    // Eight cycles a lap, at 12 MHz.
    assert!(count.abs_diff(7000 * 12 / 8) <= 1, "{count}");
}

#[test]
fn a_week_of_idling_is_soon_over() {
    let mut chip = Chip::for_test();
    idle_under_systick(&mut chip, 12_000_000 - 1);
    chip.run_for(Duration::from_secs(7 * 24 * 3600));
    assert!(chip.cores[0].registers.r[6].abs_diff(7 * 24 * 3600) < 5);
}
