//! Checks the wires between the tester and the board. The tester drives each in turn, and the probe reads the pins of
//! the halted board.

use probe_rs::MemoryInterface;
use touchmove_logic::tester::{self, RESET};
use touchmove_logic::wiring::Wiring;

use super::Tester;
use crate::board::device::DeviceError;
use crate::error::Error;
use crate::hardware::debugger::Debugger;
use crate::hardware::{Bench, unusable};

/// The alias of RESETS that lets blocks out of reset, and its bits for the GPIO bank and the pads.
const RELEASE_FROM_RESET: u64 = 0x4000_f000;
const PINS_AND_PADS: u32 = 1 << 5 | 1 << 8;
const GPIO_IN: u64 = 0xd000_0004;
/// The RUN pin clears this register.
const WATCHDOG_SCRATCH_1: u64 = 0x4005_8010;
const MARK: u32 = 0x7e57_7e57;
const ADVICE: &str = "docs/tester.md has the diagram";

struct Wire {
    signal: String,
    /// The tester's GPIO, and the board's that it should reach.
    from: u8,
    to: u8,
    /// The board's pins that follow it.
    reaches: u32,
}

/// In the order of [`pins`].
fn signals(transposed: bool) -> impl Iterator<Item = String> {
    let (line, names) = if transposed { ("rank", '1'..='8') } else { ("file", 'a'..='h') };
    let outputs = ["shift data", "shift clock", "latch", "LED data"].into_iter().map(String::from);
    outputs.chain(names.map(move |name| format!("{line} {name}")))
}

fn pins(wiring: &Wiring) -> impl Iterator<Item = u8> + use<> {
    [wiring.shift_data, wiring.shift_clock, wiring.latch, wiring.led_data].into_iter().chain(wiring.inputs)
}

impl Tester {
    /// Attaches to the board, and tells `passed` of each wire that is right.
    pub fn check_wires(
        &mut self,
        bench: &mut dyn Bench,
        attach: impl Fn() -> Result<Debugger, Error>,
        passed: &mut dyn FnMut(&str, &str),
    ) -> Result<Debugger, Error> {
        // The old firmware may have put the chip into a sleep in which it does not answer.
        self.reset_board(bench)?;
        mark(&mut attach()?).map_err(DeviceError::from)?;
        self.reset_board(bench)?;
        let mut debugger = attach()?;
        if is_marked(&mut debugger).map_err(DeviceError::from)? {
            let fault = format!("wrong wiring: reset, from the tester's GP{RESET}, does not reach the board's RUN pin");
            return Err(unusable(fault, ADVICE));
        }
        passed("wire", &format!("reset, from the tester's GP{RESET}, reaches RUN"));

        let wires = self.trace(&mut debugger, bench);
        // The board will drive some of them, whatever has gone wrong.
        self.drive(0, 0, bench)?;
        let (wires, mut faults) = (wires?, Vec::new());
        for wire in &wires {
            match wires.iter().find(|other| wire.is_swapped_with(other)) {
                _ if wire.reaches == 1 << wire.to => passed("wire", &wire.describe()),
                Some(other) if other.from > wire.from => {}
                Some(other) => faults.push(wire.describe_swap(other)),
                None => faults.push(wire.describe()),
            }
        }
        if faults.is_empty() {
            Ok(debugger)
        } else {
            Err(unusable(format!("wrong wiring: {}", faults.join("; ")), ADVICE))
        }
    }

    fn trace(&mut self, debugger: &mut Debugger, bench: &mut dyn Bench) -> Result<Vec<Wire>, DeviceError> {
        debugger.hold_in_reset()?;
        debugger.core()?.write_word_32(RELEASE_FROM_RESET, PINS_AND_PADS)?;
        let signals = signals(self.pcb.wiring().transposed);
        let ends = pins(&tester::WIRING).zip(pins(self.pcb.wiring()));
        let trace = |(signal, (from, to)): (String, (u8, u8))| {
            let mut read_with = |levels| -> Result<u32, DeviceError> {
                self.drive(1 << from, levels, bench)?;
                Ok(debugger.core()?.read_word_32(GPIO_IN)?)
            };
            Ok(Wire { signal, from, to, reaches: !read_with(0)? & read_with(u32::MAX)? })
        };
        signals.zip(ends).map(trace).collect()
    }
}

fn mark(debugger: &mut Debugger) -> Result<(), probe_rs::Error> {
    let mut core = debugger.core()?;
    core.write_word_32(WATCHDOG_SCRATCH_1, MARK)?;
    core.flush()
}

fn is_marked(debugger: &mut Debugger) -> Result<bool, probe_rs::Error> {
    Ok(debugger.core()?.read_word_32(WATCHDOG_SCRATCH_1)? == MARK)
}

impl Wire {
    fn is_swapped_with(&self, other: &Self) -> bool {
        self.reaches == 1 << other.to && other.reaches == 1 << self.to
    }

    fn describe(&self) -> String {
        let Self { signal, from, to, reaches } = self;
        let gpios: Vec<_> = (0..32).filter(|pin| reaches >> pin & 1 == 1).map(|pin| format!("GPIO {pin}")).collect();
        let gpios = if gpios.is_empty() { "no pin".into() } else { gpios.join(" and ") };
        let should = if *reaches == 1 << to { String::new() } else { format!(", but should reach only GPIO {to}") };
        format!("{signal}, from the tester's GP{from}, reaches {gpios}{should}")
    }

    fn describe_swap(&self, other: &Self) -> String {
        format!(
            "{} and {} are swapped: the tester's GP{} should reach GPIO {}, and its GP{} GPIO {}",
            self.signal, other.signal, self.from, self.to, other.from, other.to
        )
    }
}
