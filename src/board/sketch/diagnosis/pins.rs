//! What a trace of a sketch's calls tells of its pins.

use std::cmp::Reverse;

use touchmove_logic::pcb::Pcb;
use touchmove_logic::wiring::Pins;

use crate::board::sketch::protocol::PinUse;
use crate::board::wiring::{Level, Wiring, pin};

/// A magnet on each row, in the column of the same number.
const DIAGONAL: u64 = 0x8040_2010_0804_0201;

/// The register's three pins, and the set of the inputs.
pub fn of_sensors(wiring: &Wiring) -> ([u8; 3], u32) {
    ([wiring.shift_data, wiring.shift_clock, wiring.latch], wiring.inputs.iter().map(|gpio| 1 << gpio).sum())
}

/// `given` with the pins that the sketch uses, and, if it scans at all, the same with its rows and
/// columns in the order of that scan.
pub fn used_in(trace: &[PinUse], given: Wiring) -> (Wiring, Option<Wiring>) {
    let strips = trace.iter().filter_map(|used| match *used {
        PinUse::Strip { gpio, colours } => pin::parse(&format!("GPIO{gpio}")).map(|gpio| (gpio, colours)),
        PinUse::Write { .. } | PinUse::Read { .. } => None,
    });
    let strip = strips.clone().find(|&(gpio, _)| gpio == given.led_data).or(strips.into_iter().next());
    let (led_data, colours) = strip.unwrap_or((given.led_data, given.colours));
    let wired = Wiring { led_data, colours, ..given };
    match scan_in(trace, wired) {
        Some(scanned) if of_sensors(&scanned) != of_sensors(&given) => (scanned, Some(scanned)),
        Some(scanned) => (Wiring { powered: scanned.powered, ..wired }, Some(scanned)),
        None => (wired, None),
    }
}

/// The roles of the busiest pins that make the model of the PCB count the most scans.
fn scan_in(trace: &[PinUse], given: Wiring) -> Option<Wiring> {
    let read = trace.iter().filter_map(|used| if let PinUse::Read { pin } = used { Some(*pin) } else { None });
    let written = trace.iter().filter_map(|used| if let PinUse::Write { pin, .. } = used { Some(*pin) } else { None });
    let (inputs, written) = (busiest(read, 8).try_into().ok()?, busiest(written, 4));
    let pairs = written.iter().flat_map(|&data| written.iter().map(move |&clock| (data, clock)));
    let roles = pairs.flat_map(|(data, clock)| written.iter().map(move |&latch| (data, clock, latch)));
    let candidates = roles.filter(|(data, clock, latch)| data != clock && data != latch && clock != latch).flat_map(
        |(shift_data, shift_clock, latch)| {
            let (outputs, transposed, magnet) = ([0, 1, 2, 3, 4, 5, 6, 7], false, Level::Low);
            let wiring = Wiring { shift_data, shift_clock, latch, inputs, outputs, transposed, magnet, ..given };
            [Level::Low, Level::High].map(|powered| Wiring { powered, ..wiring })
        },
    );
    let replayed = candidates.filter_map(|wiring| replay(trace, wiring));
    replayed.max_by_key(|(scans, _)| *scans).map(|(_, wiring)| wiring)
}

/// The GPIOs of the `count` pins that come most often, in the order of their first use.
fn busiest(pins: impl Iterator<Item = u8>, count: usize) -> Vec<u8> {
    let gpios: Vec<u8> = pins.filter_map(pin::gpio_of).collect();
    let mut used: Vec<u8> = (0..32).filter(|gpio| gpios.contains(gpio)).collect();
    used.sort_by_cached_key(|gpio| Reverse(gpios.iter().filter(|&other| other == gpio).count()));
    used.truncate(count);
    used.sort_by_key(|gpio| gpios.iter().position(|other| other == gpio));
    used
}

/// How many scans the calls make on `wiring`, and that wiring with its outputs in the order in which
/// they are read. `None` unless all eight are read alone.
fn replay(trace: &[PinUse], wiring: Wiring) -> Option<(u64, Wiring)> {
    let (mut pcb, mut outputs) = (Pcb::new(wiring), Vec::new());
    pcb.magnets = DIAGONAL;
    for used in trace {
        match *used {
            PinUse::Write { pin, high } => pin::gpio_of(pin).into_iter().for_each(|gpio| pcb.write(gpio, high)),
            PinUse::Read { .. } => {
                let output = (0..).zip(wiring.inputs).find(|&(_, gpio)| !pcb.inputs() == 1 << gpio).map(|it| it.0);
                outputs.extend(output.filter(|output| !outputs.contains(output)));
            }
            PinUse::Strip { .. } => {}
        }
    }
    Some((pcb.scans(), Wiring { outputs: outputs.try_into().ok()?, ..wiring }))
}
