//! A stand-in for the boot ROM, with none of the vendor's code. It has the documented tables. Each
//! routine is an undefined instruction and a return, and the host does its work when the first faults.

mod float;

use crate::bus::{Bus, Part, RAM, RAM_END, Width};
use crate::cpu::{Activity, Core, LR, PC, SP};

pub const SIZE: usize = 0x4000;
const BOOT: u32 = 0xe0;
/// An endless loop, for a chip with nothing to run.
pub const PARKED: u32 = 0xe4;
const LOOKUP: u32 = 0xe8;
const START_SECOND_CORE: u32 = 0xec;
const AWAIT_LAUNCH: u32 = 0xf0;
/// Where each core starts after a reset.
pub const START: [u32; 2] = [BOOT, START_SECOND_CORE];
const ROUTINES: u32 = 0x100;
const ROUTINE_TABLE: u32 = 0x200;
const DATA_TABLE: u32 = 0x280;
/// The number of entries in a floating-point table, which is looked for just before the first.
const FLOAT_COUNT: u32 = 0x2fe;
/// The table for single precision, and after it the one for double.
const FLOAT_TABLES: u32 = 0x300;
const FLOAT_ROUTINES: u32 = 0x400;
const FLOAT_END: u32 = FLOAT_ROUTINES + 8 * float::COUNT;
const COPYRIGHT: u32 = 0x500;
const REVISION: u32 = 0x504;
const SECOND_STAGE: u32 = RAM_END - 256;

const VECTOR_TABLE: u32 = 0xe000_ed08;
const FIFO_STATUS: u32 = 0xd000_0050;
const FIFO_WRITE: u32 = 0xd000_0054;
const FIFO_READ: u32 = 0xd000_0058;
const WATCHDOG_SCRATCH_4: u32 = 0x4005_801c;
const WATCHDOG_MAGIC: u32 = 0xb007_c0d3;

const CODES: [&[u8; 2]; 16] =
    [b"IF", b"EX", b"RE", b"RP", b"FC", b"CX", b"MC", b"C4", b"MS", b"S4", b"P3", b"R3", b"L3", b"T3", b"UB", b"WV"];

pub fn image() -> Vec<u8> {
    let (undefined_then_return, branch_to_self) = (0x4770_de00, 0xe7fe);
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
        (PARKED, branch_to_self),
        (FLOAT_COUNT, float::COUNT),
    ] {
        put(address, word);
    }
    for address in [BOOT, LOOKUP, START_SECOND_CORE, AWAIT_LAUNCH] {
        put(address, undefined_then_return);
    }
    let data = [
        (b"SF", FLOAT_TABLES),
        (b"SD", FLOAT_TABLES + 4 * float::COUNT),
        (b"FZ", FLOAT_COUNT),
        (b"FS", FLOAT_ROUTINES),
        (b"FE", FLOAT_ROUTINES + 4 * float::COUNT),
        (b"DS", FLOAT_ROUTINES + 4 * float::COUNT),
        (b"DE", FLOAT_END),
        (b"CR", COPYRIGHT),
        (b"GR", REVISION),
    ];
    for (offset, (code, address)) in (0..).step_by(4).zip(data) {
        put(DATA_TABLE + offset, entry(code, address));
    }
    for (offset, code) in (0..).step_by(4).zip(CODES) {
        put(ROUTINES + offset, undefined_then_return);
        put(ROUTINE_TABLE + offset, entry(code, (ROUTINES + offset) | 1));
    }
    for offset in (0..FLOAT_END - FLOAT_ROUTINES).step_by(4) {
        put(FLOAT_ROUTINES + offset, undefined_then_return);
        put(FLOAT_TABLES + offset, (FLOAT_ROUTINES + offset) | 1);
    }
    rom
}

/// Whether flash that starts with these bytes would boot: the ROM wants a checksummed second stage.
pub fn has_second_stage(flash: &[u8]) -> bool {
    let shift = |crc: u32, _| (crc << 1) ^ if crc >> 31 == 1 { 0x04c1_1db7 } else { 0 };
    let crc = |code: &[u8]| code.iter().fold(u32::MAX, |crc, &byte| (0..8).fold(crc ^ u32::from(byte) << 24, shift));
    flash.get(..256).is_some_and(|stage| crc(&stage[..252]).to_le_bytes() == stage[252..])
}

/// Does the work of the routine at which a core has faulted. Says whether there is one, and it has not faulted too.
pub fn serve(core: &mut Core, bus: &mut Bus) -> bool {
    let pc = core.registers.r[PC];
    if pc as usize >= SIZE || !pc.is_multiple_of(4) || !core.registers.thumb {
        return false;
    }
    core.registers.r[PC] += 2;
    let r = &mut core.registers.r;
    let cycles = match pc {
        BOOT => boot(r, bus).map(|()| 0),
        LOOKUP => look_up(r, bus).map(|()| 50),
        START_SECOND_CORE => greet_first_core(r, bus).map(|()| 0),
        AWAIT_LAUNCH => await_launch(core, bus).map(|()| 10),
        FLOAT_ROUTINES..FLOAT_END => Some(float::call((pc - FLOAT_ROUTINES) / 4, &mut core.registers)),
        _ => CODES.get(pc.wrapping_sub(ROUTINES) as usize / 4).and_then(|code| call(code, r, bus)),
    };
    match cycles {
        Some(cycles) => core.now += cycles * bus.cycle,
        None => core.registers.r[PC] = pc,
    }
    cycles.is_some()
}

fn boot(r: &mut [u32; 16], bus: &mut Bus) -> Option<()> {
    let [magic, check, stack, entry] = [0, 4, 8, 12].map(|offset| bus.read(WATCHDOG_SCRATCH_4 + offset, Width::Word));
    if magic? == WATCHDOG_MAGIC && check? == entry? ^ WATCHDOG_MAGIC.wrapping_neg() {
        (r[SP], r[LR], r[PC]) = (stack? & !3, BOOT | 1, entry? & !1);
        return bus.write(WATCHDOG_SCRATCH_4, 0);
    }
    let flash = bus.memory.flash.contents();
    if !has_second_stage(flash) {
        r[PC] = PARKED;
        return Some(());
    }
    for (address, byte) in (SECOND_STAGE..).zip(flash[..256].to_vec()) {
        bus.store(address, Width::Byte, byte.into())?;
    }
    bus.map_flash(true);
    // A zero link register tells the second stage to go on to the vector table in flash.
    (r[SP], r[LR], r[PC]) = (SECOND_STAGE, 0, SECOND_STAGE);
    Some(())
}

fn look_up(r: &mut [u32; 16], bus: &mut Bus) -> Option<()> {
    for entry in (r[0]..SIZE as u32).step_by(4) {
        match bus.read(entry, Width::Half)? {
            0 => break,
            code if code == r[1] => return bus.read(entry + 2, Width::Half).map(|address| r[0] = address),
            _ => {}
        }
    }
    r[0] = 0;
    Some(())
}

/// The second core empties its FIFO, and says with a 0 that it is ready.
fn greet_first_core(r: &mut [u32; 16], bus: &mut Bus) -> Option<()> {
    while bus.read(FIFO_STATUS, Width::Word)? & 1 == 1 {
        bus.read(FIFO_READ, Width::Word)?;
    }
    (r[4], r[PC]) = (0, AWAIT_LAUNCH);
    bus.send_event();
    bus.write(FIFO_WRITE, 0)
}

/// The second core echoes each word from the first. After a 0 and a 1 come its vector table, its stack and its entry
/// point, and a 0 starts over (datasheet, section 2.8.2). `r[4]` counts the words since the 0.
fn await_launch(core: &mut Core, bus: &mut Bus) -> Option<()> {
    let r = &mut core.registers.r;
    r[PC] = AWAIT_LAUNCH;
    if bus.read(FIFO_STATUS, Width::Word)? & 1 == 0 {
        core.activity = Activity::AwaitingLaunch;
        return Some(());
    }
    let word = bus.read(FIFO_READ, Width::Word)?;
    r[4] = if word == 0 || r[4] == 0 && word != 1 { 0 } else { r[4].saturating_add(1) };
    match r[4] {
        2 => bus.write(VECTOR_TABLE, word)?,
        3 => r[SP] = word & !3,
        4 => (r[LR], r[PC]) = (START_SECOND_CORE | 1, word & !1),
        _ => {}
    }
    bus.send_event();
    bus.write(FIFO_WRITE, if r[4] == 0 { 0 } else { word })
}

/// Returns the cycles that the routine takes, roughly. Flash takes no time.
fn call(code: &[u8; 2], r: &mut [u32; 16], bus: &mut Bus) -> Option<u64> {
    let [first, second, third, ..] = *r;
    // No honest call moves more than all of RAM.
    let mut offsets = 0..third.min(RAM_END - RAM);
    match code {
        b"EX" => bus.map_flash(false),
        b"CX" => bus.map_flash(true),
        b"RE" => bus.change_flash(|flash| flash.erase(first, second)),
        b"RP" => {
            let read = |offset| bus.read(second.wrapping_add(offset), Width::Byte).map(|byte| byte as u8);
            let bytes: Vec<u8> = offsets.map(read).collect::<Option<_>>()?;
            bus.change_flash(|flash| flash.program(first, &bytes));
        }
        b"MC" | b"C4" | b"MS" | b"S4" => {
            let copies = matches!(code, b"MC" | b"C4");
            bus.stir();
            offsets.try_for_each(|offset| {
                let byte = if copies { bus.read(second.wrapping_add(offset), Width::Byte)? } else { second };
                bus.store(first.wrapping_add(offset), Width::Byte, byte)
            })?;
            return Some(20 + u64::from(offsets.end) * 3 / 4);
        }
        b"P3" => r[0] = first.count_ones(),
        b"R3" => r[0] = first.reverse_bits(),
        b"L3" => r[0] = first.leading_zeros(),
        b"T3" => r[0] = first.trailing_zeros(),
        b"UB" => {
            bus.io.missing.enter(Part::BootLoader, bus.now);
            r[PC] = PARKED;
        }
        b"WV" => (r[4], r[PC]) = (0, AWAIT_LAUNCH),
        _ => {}
    }
    Some(15)
}
