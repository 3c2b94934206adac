//! Raw commands to the flash chip, and power cuts while it writes.

use crate::Chip;

const WRITE_ENABLE: [u8; 1] = [0x06];

fn with_flash(contents: &[u8]) -> Chip {
    let mut chip = Chip::for_test();
    chip.replace_flash(contents);
    chip
}

/// Sends bytes with the select line forced low, and gives what comes back.
fn command(chip: &mut Chip, bytes: &[u8]) -> Vec<u8> {
    chip.set(&[(0x4001_800c, 2 << 8)]);
    let exchange = |&byte: &u8| {
        chip.set(&[(0x1800_0060, byte.into())]);
        assert_eq!(chip.get(0x1800_0028) & 8, 8);
        chip.get(0x1800_0060) as u8
    };
    let answer = bytes.iter().map(exchange).collect();
    chip.set(&[(0x4001_800c, 3 << 8)]);
    answer
}

#[test]
fn the_flash_chip_names_itself_and_is_read() {
    let mut chip = with_flash(&[1, 2, 3, 4]);
    assert_eq!(command(&mut chip, &[0x9f, 0, 0, 0])[1..], [0xef, 0x40, 0x18]);
    assert_eq!(command(&mut chip, &[0x03, 0, 0, 2, 0, 0, 0])[4..], [3, 4, 0xff]);
}

#[test]
fn it_is_written_only_after_a_write_enable_and_only_within_a_page() {
    let mut chip = with_flash(&[0x0f; 8192]);
    let program = [0x02, 0, 0, 0xff, 0x33, 0x35];
    command(&mut chip, &program);
    assert_eq!(chip.flash()[0xff], 0x0f);
    command(&mut chip, &WRITE_ENABLE);
    assert_eq!(command(&mut chip, &[0x05, 0])[1], 2);
    command(&mut chip, &program);
    assert_eq!([0xff, 0x100, 0].map(|offset| chip.flash()[offset]), [0x03, 0x0f, 0x05]);
    assert_eq!(command(&mut chip, &[0x05, 0])[1], 0);
    command(&mut chip, &WRITE_ENABLE);
    command(&mut chip, &[0x20, 0, 0x10, 0x80]);
    assert_eq!([0xfff, 0x1000, 0x1fff].map(|offset| chip.flash()[offset]), [0x0f, 0xff, 0xff]);
}

#[test]
fn a_power_cut_leaves_a_write_half_done_or_comes_soon_after_a_short_one() {
    for (bytes, written, is_cut_at_once) in [(2, [1, 2, 0xff], true), (3, [1, 2, 3], false)] {
        let mut chip = with_flash(&[]);
        chip.cut_power_after(Some(bytes));
        chip.run_micros(100_000);
        command(&mut chip, &WRITE_ENABLE);
        command(&mut chip, &[0x02, 0, 0, 0, 1, 2, 3]);
        chip.run_micros(1);
        assert_eq!((&chip.flash()[..3], chip.power_lost_at().is_some()), (&written[..], is_cut_at_once));
        chip.run_micros(20_000);
        assert!(chip.power_lost_at().is_some());
    }
}
