//! A stand-in for the boot ROM, with none of the vendor's code. It has the documented tables; each
//! routine is a bare return, and the host does its work when the processor arrives there.

use crate::bus::{Bus, FLASH, RAM, RAM_END, Width};

pub const SIZE: usize = 0x4000;
/// Where a reset starts.
pub const BOOT: u32 = 0xe0;
/// An endless loop, for a chip with nothing to run.
pub const PARKED: u32 = 0xe4;
const LOOKUP: u32 = 0xe8;
/// An undefined instruction, which stands for all of the floating-point library.
const FLOATING_POINT: u32 = 0xec;
const ROUTINES: u32 = 0x100;
const ROUTINE_TABLE: u32 = 0x200;
const DATA_TABLE: u32 = 0x280;
const FLOAT_TABLE: u32 = 0x300;
const SECOND_STAGE: u32 = RAM_END - 256;

const CODES: [&[u8; 2]; 15] =
    [b"IF", b"EX", b"RE", b"RP", b"FC", b"CX", b"MC", b"C4", b"MS", b"S4", b"P3", b"R3", b"L3", b"T3", b"UB"];

pub fn image() -> Vec<u8> {
    let (bx_lr, branch_to_self, undefined) = (0x4770, 0xe7fe, 0xde00);
    let mut rom = vec![0; SIZE];
    let mut put = |address: u32, word: u32| rom[address as usize..][..4].copy_from_slice(&word.to_le_bytes());
    let entry = |code: &[u8; 2], address: u32| u32::from(u16::from_le_bytes(*code)) | address << 16;
    for (address, word) in [
        (0x00, RAM_END),
        (0x04, BOOT | 1),
        (0x08, PARKED | 1),
        (0x0c, PARKED | 1),
        (0x10, u32::from_le_bytes(*b"Mu\x01\x03")),
        (0x14, ROUTINE_TABLE | DATA_TABLE << 16),
        (0x18, LOOKUP | 1),
        (BOOT, bx_lr),
        (PARKED, branch_to_self),
        (LOOKUP, bx_lr),
        (FLOATING_POINT, undefined),
        (DATA_TABLE, entry(b"SF", FLOAT_TABLE)),
        (DATA_TABLE + 4, entry(b"SD", FLOAT_TABLE)),
    ] {
        put(address, word);
    }
    for (offset, code) in (0..).step_by(4).zip(CODES) {
        put(ROUTINES + offset, bx_lr);
        put(ROUTINE_TABLE + offset, entry(code, (ROUTINES + offset) | 1));
    }
    (0..32).for_each(|slot| put(FLOAT_TABLE + 4 * slot, FLOATING_POINT | 1));
    rom
}

/// Whether flash that starts with these bytes would boot: the ROM wants a checksummed second stage.
pub fn has_second_stage(flash: &[u8]) -> bool {
    let shift = |crc: u32, _| (crc << 1) ^ if crc >> 31 == 1 { 0x04c1_1db7 } else { 0 };
    let crc = |code: &[u8]| code.iter().fold(u32::MAX, |crc, &byte| (0..8).fold(crc ^ u32::from(byte) << 24, shift));
    flash.get(..256).is_some_and(|stage| crc(&stage[..252]).to_le_bytes() == stage[252..])
}

/// Does the work of the routine that starts at the program counter, if one does.
pub fn serve(r: &mut [u32; 16], bus: &mut Bus) {
    match r[15] {
        BOOT => boot(r, bus),
        LOOKUP => r[0] = look_up(bus, r[0], r[1]),
        FLOATING_POINT => bus.lacks("the boot ROM's floating-point routines"),
        pc if pc >= ROUTINES && pc % 4 == 0 => {
            if let Some(code) = CODES.get((pc - ROUTINES) as usize / 4) {
                r[0] = call(code, bus, [r[0], r[1], r[2]]);
            }
        }
        _ => {}
    }
}

fn boot(r: &mut [u32; 16], bus: &mut Bus) {
    let stage: Vec<u8> = (0..256).map(|offset| bus.peek(FLASH + offset, Width::Byte).unwrap_or(0) as u8).collect();
    if !has_second_stage(&stage) {
        r[15] = PARKED;
        return;
    }
    for (address, byte) in (SECOND_STAGE..).zip(stage) {
        bus.store(address, Width::Byte, byte.into());
    }
    // A zero link register tells the second stage to go on to the vector table in flash.
    (r[13], r[14], r[15]) = (SECOND_STAGE, 0, SECOND_STAGE);
}

fn look_up(bus: &Bus, table: u32, code: u32) -> u32 {
    let half = |address| bus.peek(address, Width::Half).unwrap_or(0);
    let mut entries = (table..SIZE as u32).step_by(4).take_while(|&entry| half(entry) != 0);
    entries.find(|&entry| half(entry) == code).map_or(0, |entry| half(entry + 2))
}

fn call(code: &[u8; 2], bus: &mut Bus, [first, second, third]: [u32; 3]) -> u32 {
    // No honest call moves more than all of RAM.
    let offsets = 0..third.min(RAM_END - RAM);
    match code {
        b"EX" => bus.flash_mapped = false,
        b"CX" => bus.flash_mapped = true,
        b"RE" => bus.memory.erase(first, second),
        b"RP" => offsets.for_each(|offset| {
            let byte = bus.load(second.wrapping_add(offset), Width::Byte);
            bus.memory.program(first.wrapping_add(offset), byte as u8);
        }),
        b"MC" | b"C4" => offsets.for_each(|offset| {
            let byte = bus.load(second.wrapping_add(offset), Width::Byte);
            bus.store(first.wrapping_add(offset), Width::Byte, byte);
        }),
        b"MS" | b"S4" => offsets.for_each(|offset| bus.store(first.wrapping_add(offset), Width::Byte, second)),
        b"P3" => return first.count_ones(),
        b"R3" => return first.reverse_bits(),
        b"L3" => return first.leading_zeros(),
        b"T3" => return first.trailing_zeros(),
        b"UB" => bus.lacks("the USB boot loader"),
        _ => {}
    }
    first
}
