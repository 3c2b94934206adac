//! The peripherals, worked through their registers.

use std::time::Duration;

use crate::bus::Width;
use crate::testing::DATA;
use crate::{Chip, Port};

const PENDING_LINES: u32 = 0xe000_e200;
const DMA: u32 = 0x5000_0000;
/// Enabled, unpaced, and counting up the address that it reads.
const COPYING: u32 = 0x3f << 15 | 1 << 4 | 1;

#[test]
fn an_edge_on_a_pin_interrupts_only_the_core_that_asked_and_stays_until_cleared() {
    let mut chip = Chip::for_test();
    // A rising edge on GPIO 9, for the second core.
    let rose = 1 << 7;
    chip.set(&[(0x4001_4134, rose)]);
    for levels in [1 << 9, 0] {
        chip.board().levels = levels;
        chip.run_micros(5);
    }
    let pending = [0, 1].map(|core| chip.debug_read(core, PENDING_LINES, Width::Word).unwrap() & 1 << 13);
    assert_eq!((pending, chip.get(0x4001_4154), chip.get(0x4001_40f4) & 0xf0), ([0, 1 << 13], rose, 0xd0));
    chip.set(&[(0x4001_40f4, rose)]);
    assert_eq!(chip.get(0x4001_4154), 0);
}

#[test]
fn a_uart_receives_at_its_baud_rate_and_interrupts_once_the_line_is_idle() {
    let mut chip = Chip::for_test();
    // 75,000 baud, so 133 µs a byte. The timeout is 32 bits.
    chip.set(&[(0x4003_8024, 10), (0x4003_802c, 0x70), (0x4003_8038, 1 << 6), (0x4003_8030, 0x301)]);
    chip.send_serial(Port::Uart1, b"hi");
    let mut after = |micros| {
        chip.run_micros(micros);
        (chip.get(0x4003_8018) >> 4 & 1, chip.get(PENDING_LINES) >> 21 & 1)
    };
    assert_eq!([after(130), after(10), after(540), after(20)], [(1, 0), (0, 0), (0, 0), (0, 1)]);
    assert_eq!([0x00, 0x00, 0x40].map(|offset| chip.get(0x4003_8000 + offset)), [b'h'.into(), b'i'.into(), 0]);
}

#[test]
fn spi_shifts_its_top_bit_first_through_the_pins_that_are_given_to_it() {
    let mut chip = Chip::for_test();
    chip.board().levels = 1 << 8;
    chip.set(&[8, 10, 11].map(|pin| (0x4001_4004 + 8 * pin, 1)));
    chip.set(&[(0x4004_0000, 7), (0x4004_0010, 12), (0x4004_0004, 2), (0x4004_0008, 0xc5)]);
    chip.run_micros(7);
    assert_eq!(chip.get(0x4004_000c) & 0x14, 0x10);
    chip.run_micros(2);
    assert_eq!([chip.get(0x4004_000c) & 0x14, chip.get(0x4004_0008)], [0x04, 0xff]);
    let at_the_clock = chip.board().driven.iter().filter(|(_, levels)| levels >> 10 & 1 == 1);
    assert_eq!(at_the_clock.fold(1, |byte, (_, levels)| byte << 1 | levels >> 11 & 1), 0x1c5);
}

#[test]
fn dma_wraps_swaps_chains_and_interrupts() {
    let mut chip = Chip::for_test();
    chip.set(&[(DATA, 0x1122_3344), (DATA + 4, 0x5566_7788), (DMA + 0x404, 2)]);
    let words = COPYING | 1 << 5 | 2 << 2;
    // The second channel swaps the bytes of the first's third word, which has come round a ring of eight bytes.
    chip.set(&[
        (DMA + 0x40, DATA + 24),
        (DMA + 0x44, DATA + 32),
        (DMA + 0x48, 1),
        (DMA + 0x50, words | 1 << 22 | 1 << 11),
    ]);
    chip.set(&[(DMA, DATA), (DMA + 4, DATA + 16), (DMA + 8, 3), (DMA + 12, words | 3 << 6 | 1 << 11)]);
    chip.run_micros(5);
    assert_eq!(
        [16, 20, 24, 32].map(|offset| chip.get(DATA + offset)),
        [0x1122_3344, 0x5566_7788, 0x1122_3344, 0x4433_2211]
    );
    assert_eq!([chip.get(DMA + 0x400), chip.get(DMA + 0x40c), chip.get(PENDING_LINES) >> 11 & 3], [3, 2, 1]);
}

#[test]
fn the_dma_sniffer_gives_the_check_values_of_the_standard_crcs() {
    // CRC-32, CRC-32/MPEG-2 and CRC-16/CCITT-FALSE.
    for (control, seed, check) in
        [(0xc21, u32::MAX, 0xcbf4_3926), (0x001, u32::MAX, 0x0376_e6e7), (0x041, 0xffff, 0x29b1)]
    {
        let mut chip = Chip::for_test();
        chip.set(&[
            (DATA, 0x3433_3231),
            (DATA + 4, 0x3837_3635),
            (DATA + 8, 0x39),
            (DMA + 0x434, control),
            (DMA + 0x438, seed),
        ]);
        chip.set(&[(DMA, DATA), (DMA + 4, DATA + 16), (DMA + 8, 9), (DMA + 12, COPYING | 1 << 23)]);
        chip.run_micros(5);
        assert_eq!(chip.get(DMA + 0x438), check);
    }
}

#[test]
fn dma_from_nowhere_ends_in_an_error_and_not_in_a_fault() {
    let mut chip = Chip::for_test();
    chip.set(&[(DMA, 0x6000_0000), (DMA + 4, DATA), (DMA + 8, 9), (DMA + 12, COPYING)]);
    chip.run_micros(5);
    assert_eq!((chip.get(DMA + 12) >> 24, chip.has_stopped()), (0xc0, false));
}

#[test]
fn an_interpolator_accumulates_and_blends() {
    let mut chip = Chip::for_test();
    let whole_word = 31 << 10;
    chip.set(&[(0xd000_00ac, whole_word), (0xd000_00b0, whole_word), (0xd000_0088, 9)]);
    assert_eq!([(); 3].map(|()| chip.get(0xd000_0094)), [9, 18, 27]);
    chip.set(&[(0xd000_00ac, whole_word | 1 << 21), (0xd000_0088, 500), (0xd000_008c, 1000), (0xd000_0084, 128)]);
    assert_eq!(chip.get(0xd000_00a4), 750);
}

#[test]
fn the_real_time_clock_counts_into_a_leap_day() {
    let mut chip = Chip::for_test();
    chip.set(&[
        (0x4005_c004, 2024 << 12 | 2 << 8 | 28),
        (0x4005_c008, 0x0317_3b3b),
        (0x4005_c00c, 0x10),
        (0x4005_c00c, 1),
    ]);
    chip.run_for(Duration::from_secs(2));
    assert_eq!(
        [0x0c, 0x1c, 0x18].map(|offset| chip.get(0x4005_c000 + offset)),
        [3, 0x0400_0001, 2024 << 12 | 2 << 8 | 29]
    );
}

#[test]
fn the_watchdog_says_that_it_has_bitten_and_keeps_its_scratch_registers() {
    let mut chip = Chip::for_test();
    chip.set(&[(0x4005_8010, 77), (0x4005_8004, 200), (0x4005_8000, 1 << 30)]);
    chip.run_micros(99);
    assert_eq!(chip.get(0x4005_8008), 0);
    chip.run_micros(2);
    assert_eq!([chip.get(0x4005_8008), chip.get(0x4005_8010)], [1, 77]);
}

#[test]
fn a_missing_part_is_awaited_only_if_it_is_polled_or_expected() {
    let awaited = |prepare: &dyn Fn(&mut Chip)| {
        let mut chip = Chip::for_test();
        prepare(&mut chip);
        chip.run_micros(1000);
        [chip.polled_since(Duration::ZERO), chip.expected()].concat()
    };
    // 1: ldr r1, [r0]; b 1b. The other loop writes back what it has read.
    let (polls, updates) = ([0x6801, 0xe7fd], [0x6801, 0x6001, 0xe7fc]);
    assert_eq!(awaited(&|chip| chip.start(0, &polls, &[0x4004_c000])), ["the ADC"]);
    assert_eq!(awaited(&|chip| chip.start(0, &updates, &[0x4005_000c])), [""; 0]);
    assert_eq!(awaited(&|chip| chip.set(&[(0x4004_4030, 1), (0xe000_e100, 1 << 23)])), ["I2C"]);
    assert_eq!(awaited(&|chip| chip.set(&[(0x4004_4030, 1)])), [""; 0]);
    assert_eq!(awaited(&|chip| chip.set(&[(DMA + 8, 1), (DMA + 12, 24 << 15 | 1)])), ["PWM"]);
}
