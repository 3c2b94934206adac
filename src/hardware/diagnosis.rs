//! Where and why the processor has stopped. Each answer reads after "the firmware".

use std::time::Duration;

use probe_rs::{Core, CoreStatus, Error, HaltReason, MemoryInterface, RegisterId};

use super::image::{Image, RAM};

pub const HALT_TIMEOUT: Duration = Duration::from_secs(2);

const LR: RegisterId = RegisterId(14);
const XPSR: RegisterId = RegisterId(16);
const MSP: RegisterId = RegisterId(17);
const PSP: RegisterId = RegisterId(18);
/// The bits of xPSR that number the exception being handled.
const EXCEPTION_NUMBER: u32 = 0x3f;
const HARD_FAULT: u32 = 3;
/// The bit of a handler's LR that says which stack holds the frame.
const FROM_PROCESS_STACK: u32 = 1 << 2;

/// What has stopped the processor, if anything has.
pub fn stop(core: &mut Core, image: &Image) -> Result<Option<String>, Error> {
    let status = core.status()?;
    if !matches!(status, CoreStatus::Halted(_) | CoreStatus::LockedUp) {
        return Ok(None);
    }
    let place = place(image, core.halt(HALT_TIMEOUT)?.pc as u32);
    Ok(Some(match status {
        _ if core.read_core_reg::<u32>(XPSR)? & EXCEPTION_NUMBER == HARD_FAULT => hard_fault(core, image)?,
        CoreStatus::Halted(HaltReason::Breakpoint(_)) => format!("stopped on a breakpoint at {place}"),
        CoreStatus::LockedUp => format!("took a HardFault near {place}, and has no handler for it"),
        _ => format!("was halted at {place}"),
    }))
}

/// Halts a processor that is getting nowhere. The answer reads after "the firmware hangs".
pub fn hang(core: &mut Core, image: &Image) -> Result<String, Error> {
    let how = match core.status()? {
        CoreStatus::Sleeping => "asleep for good, or in an endless loop,",
        _ => "in an endless loop",
    };
    Ok(format!("{how} at {}", place(image, core.halt(HALT_TIMEOUT)?.pc as u32)))
}

/// Reads the faulting PC from the frame that the processor stacked on its way into the handler.
fn hard_fault(core: &mut Core, image: &Image) -> Result<String, Error> {
    let on_process_stack = core.read_core_reg::<u32>(LR)? & FROM_PROCESS_STACK != 0;
    let stack = u64::from(core.read_core_reg::<u32>(if on_process_stack { PSP } else { MSP })?);
    let mut frame = [0_u32; 8];
    if stack % 4 != 0 || !(RAM.start..=RAM.end - size_of_val(&frame) as u64).contains(&stack) {
        return Ok(format!("took a HardFault with its stack pointer outside RAM, at {stack:#010x}: a stack overflow?"));
    }
    core.read_32(stack, &mut frame)?;
    let [.., lr, pc, _xpsr] = frame;
    // LR points past the call, which may be the last instruction of its function.
    let caller = image.symbol_at(lr.wrapping_sub(2)).filter(|caller| image.symbol_at(pc).as_ref() != Some(caller));
    let caller = caller.map(|caller| format!(" (LR is in {caller})")).unwrap_or_default();
    Ok(format!("took a HardFault at {}{caller}", place(image, pc)))
}

fn place(image: &Image, pc: u32) -> String {
    let symbol = image.symbol_at(pc).map(|symbol| format!(" in {symbol}"));
    format!("PC {pc:#010x}{}", symbol.unwrap_or_default())
}
