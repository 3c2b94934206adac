//! Each instruction, against another Cortex-M0+ that was written by others.

use proptest::prelude::*;
use proptest::test_runner::{Config, TestRunner};

use super::{Core, PC, Registers, SP};
use crate::bus::{Bus, RAM, Width};
use crate::testing::Board;

const CODE: u32 = RAM + 0x400;
/// All that an instruction can reach from the addresses that the registers are given.
const MEMORY: std::ops::Range<u32> = RAM..RAM + 0xa00;

fn register() -> impl Strategy<Value = u32> {
    let edges = prop::sample::select(vec![0, 1, 31, 32, 33, 0x7fff_ffff, 0x8000_0000, u32::MAX]);
    prop_oneof![
        any::<u32>(),
        edges,
        (0..64_u32).prop_map(|word| 4 * word),
        (0..64_u32).prop_map(|word| CODE + 4 * word)
    ]
}

/// Those that the manual leaves unpredictable, and those that stop the processor.
fn is_left_out(opcode: u32) -> bool {
    let (any_destination, any_source) = (opcode >> 4 & 8 | opcode & 7, opcode >> 3 & 15);
    match opcode >> 8 {
        0x44 | 0x46 => any_destination == 13,
        0x45 => any_destination == 15 || any_source == 15,
        0x47 => opcode & 7 != 0 || any_source == 15,
        0xb4 | 0xbc | 0xc0..=0xcf => opcode & 0xff == 0,
        0xb6 => opcode & 0xef != 0x62,
        0xbe | 0xbf | 0xdf => true,
        _ => false,
    }
}

#[test]
fn instructions_do_what_they_do_on_another_emulator() {
    let narrow = (0..0xe800_u32).prop_filter("is defined", |&opcode| !is_left_out(opcode));
    let data_processing = 0x4000..0x4400_u32;
    let call = any::<u32>().prop_map(|bits| bits & 0x2fff_07ff | 0xd000_f000);
    let opcode = prop_oneof![8 => narrow, 3 => data_processing, 1 => call];
    let cases = (opcode, prop::array::uniform16(register()), 0..16_u32, any::<bool>());
    let buses = std::cell::RefCell::new((Bus::new(Box::new(Board::default())), rp2040_emu::Bus::new()));
    let compared = std::cell::Cell::new(0);
    let config = Config { cases: 6000, failure_persistence: None, ..Config::default() };
    let rng = prop::test_runner::TestRng::deterministic_rng(config.rng_algorithm);
    let outcome = TestRunner::new_with_rng(config, rng).run(&cases, |(opcode, mut r, flags, is_odd)| {
        let (our_bus, their_bus) = &mut *buses.borrow_mut();
        (r[SP], r[PC]) = (CODE + 0x100, CODE + 2 * u32::from(is_odd));
        let fill = MEMORY.step_by(2).map(|address| (address, address.wrapping_mul(0x9e37_79b9) >> 16));
        for (address, half) in fill.chain([(r[PC], opcode & 0xffff), (r[PC] + 2, opcode >> 16)]) {
            our_bus.store(address, Width::Half, half);
            their_bus.write16(address, half as u16);
        }
        let mut ours = Core::new();
        ours.registers = Registers::starting_at(0, 0);
        ours.registers.r = r;
        ours.registers.set_flags(flags << 28);
        let mut theirs = rp2040_emu::CortexM0Plus::new();
        (theirs.regs.r, theirs.regs.xpsr, theirs.regs.msp) = (r, ours.registers.xpsr(), r[SP]);

        // The two differ in their ROMs and peripherals, and in when a jump out of the Thumb state faults.
        let is_access = matches!(opcode >> 12 & 0xf, 5..=8 | 0xc);
        let base = r[(if opcode >> 12 == 0xc { opcode >> 8 } else { opcode >> 3 }) as usize & 7];
        let address = base.wrapping_add(if opcode >> 12 == 5 { r[opcode as usize >> 6 & 7] } else { 0 });
        if is_access && !(CODE..CODE + 0x200).contains(&address) {
            return Ok(());
        }
        let has_faulted = ours.run(our_bus) == Some(super::Stop::Fault);
        theirs.step(their_bus);
        if ours.registers.thumb {
            prop_assert_eq!(has_faulted, theirs.is_in_hardfault() || theirs.is_halted(), "{:#x}", opcode);
        }
        if ours.registers.thumb && !has_faulted {
            prop_assert_eq!(
                (ours.registers.r, ours.registers.xpsr()),
                (theirs.regs.r, theirs.regs.xpsr),
                "{:#x}",
                opcode
            );
            prop_assert!(MEMORY.step_by(4).all(|at| our_bus.read(at, Width::Word) == Some(their_bus.read32(at))));
            compared.set(compared.get() + 1);
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(compared.get() > 3500, "{}", compared.get());
}
