//! Exceptions, the second core, and the ROM's routines.

use crate::Chip;
use crate::bus::{RAM, Width};
use crate::cpu::{Activity, PC, SP};
use crate::testing::{CODE, DATA};

const BKPT: u16 = 0xbe00;

#[test]
fn a_call_from_the_process_stack_is_handled_on_the_main_one_and_comes_back() {
    let mut chip = Chip::for_test();
    // mov r4, lr; mrs r5, psp; mrs r6, ipsr; bx lr
    chip.handle_with(11, &[0x4674, 0xf3ef, 0x8509, 0xf3ef, 0x8605, 0x4770]);
    // msr psp, r0; movs r1, #2; msr control, r1; svc 0; mrs r7, control
    chip.start(0, &[0xf380, 0x8809, 0x2102, 0xf381, 0x8814, 0xdf00, 0xf3ef, 0x8714, BKPT], &[DATA + 4]);
    chip.run_micros(20);
    let r = chip.cores[0].registers.r;
    // The frame is aligned to eight bytes.
    assert_eq!((&r[4..8], r[SP], r[PC]), (&[0xffff_fffd, DATA - 32, 11, 2][..], DATA + 4, CODE + 16));
}

#[test]
fn an_unaligned_access_faults_and_a_fault_in_that_handler_locks_up() {
    let load = 0x6800;
    for (handler, activity) in [(BKPT, Activity::Running), (load, Activity::LockedUp)] {
        let mut chip = Chip::for_test();
        chip.handle_with(3, &[handler]);
        chip.start(0, &[0xbf00, load], &[DATA + 2]);
        chip.run_micros(20);
        let registers = chip.cores[0].registers;
        assert_eq!((registers.exception, chip.get(registers.r[SP] + 24)), (3, CODE + 2));
        assert!(chip.has_stopped() && chip.cores[0].activity == activity);
    }
}

#[test]
fn the_second_core_starts_after_the_handshake_and_again_after_its_reset() {
    let mut chip = Chip::for_test();
    // ldr r0, [pc, #4]; ldr r1, [r0]; str r1, [r0, #0x54]; wfi; the SIO's address
    chip.load(CODE, &[0x4801, 0x6801, 0x6541, 0xbf30, 0x0000, 0xd000]);
    for _ in 0..2 {
        assert_eq!([0xd000_0058, 0xd000_0050].map(|address| chip.get(address)), [0, 2]);
        for word in [0, 0, 1, RAM, DATA, CODE + 1] {
            chip.set(&[(0xd000_0054, word)]);
            chip.run_micros(10);
            assert_eq!(chip.get(0xd000_0058), word);
        }
        assert_eq!((chip.get(0xd000_0058), chip.cores[1].registers.r[SP]), (1, DATA));
        for force_off in [1 << 16, 0] {
            chip.set(&[(0x4001_0004, force_off)]);
            chip.run_micros(10);
        }
    }
}

/// Calls an entry of the ROM's table with this code, and gives r0 to r3.
fn call_rom(table: &[u8; 2], offset: u32, arguments: &[u32]) -> [u32; 4] {
    let mut chip = Chip::for_test();
    let mut half = |address| chip.debug_read(0, address, Width::Half).unwrap();
    let data_table = half(0x16);
    let entry = (data_table..).step_by(4).find(|&entry| half(entry) == u16::from_le_bytes(*table).into()).unwrap();
    let table = half(entry + 2);
    let mut registers = [0, 0, 0, 0, chip.get(table + offset)];
    registers[..arguments.len()].copy_from_slice(arguments);
    // blx r4
    chip.start(0, &[0x47a0, BKPT], &registers);
    chip.run_micros(500);
    *chip.cores[0].registers.r.first_chunk().unwrap()
}

#[test]
fn the_roms_singles_round_to_even_flush_denormals_and_convert_downwards() {
    let bits = f32::to_bits;
    for (offset, arguments, expected) in [
        (0x00, [bits(16_777_216.0), bits(1.0)], bits(16_777_216.0)),
        (0x08, [bits(1e-20), bits(-1e-20)], bits(-0.0)),
        (0x00, [bits(f32::NAN), bits(1.0)], bits(f32::INFINITY)),
        (0x0c, [bits(1.0), bits(3.0)], 0x3eaa_aaab),
        (0x18, [bits(-4.0), 0], bits(f32::NEG_INFINITY)),
        (0x1c, [bits(-2.5), 0], -3_i32 as u32),
        (0x20, [bits(1.75), 4], 28),
        (0x24, [bits(1e20), 0], u32::MAX),
        (0x30, [-24_i32 as u32, 4], bits(-1.5)),
        (0x54, [bits(-1.0), bits(2.0)], u32::MAX),
        (0x5c, [0, 1], bits(4_294_967_296.0)),
    ] {
        assert_eq!(call_rom(b"SF", offset, &arguments)[0], expected, "{offset:#x}");
    }
    assert_eq!(call_rom(b"SF", 0x40, &[bits(0.0)])[..2], [bits(0.0), bits(1.0)]);
    assert_eq!(call_rom(b"SF", 0x7c, &[bits(-2.0)])[..2], [0, 0xc000_0000]);
}

#[test]
fn its_doubles_come_and_go_in_pairs_of_registers() {
    let (one, three) = (0x3ff0_0000, 0x4008_0000);
    assert_eq!(call_rom(b"SD", 0x0c, &[0, one, 0, three])[..2], [0x5555_5555, 0x3fd5_5555]);
    assert_eq!(call_rom(b"SD", 0x70, &[0, three, 33])[..2], [0, 6]);
    assert_eq!(call_rom(b"SD", 0x48, &[0, 0]), [0, 0, 0, one]);
    assert_eq!(call_rom(b"SD", 0x7c, &[0, three])[0], 3_f32.to_bits());
}

#[test]
fn time_stops_at_the_deadline_even_within_a_long_step() {
    let mut chip = Chip::for_test();
    // `blx r3; bkpt`, into the ROM's memset, which takes some 250 µs over 4 KiB.
    chip.start(0, &[0x4798, 0xbe00], &[DATA, 0, 4096, 0x121]);
    let started = chip.now();
    (0..200).for_each(|_| chip.run_micros(1));
    assert_eq!(((chip.now() - started).as_micros(), chip.has_stopped()), (200, false));
    chip.run_micros(100);
    assert!(chip.has_stopped());
    assert_eq!(chip.get(DATA + 4092), 0);
}
