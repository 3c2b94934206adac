//! The host's commands: a line each, of a tag, a verb and numbers in hexadecimal.

use touchmove_logic::pcb::Pcb;
use touchmove_logic::tester::{VERSION, WIRING};
use touchmove_logic::wiring::{Level, Wiring};

use crate::capture::change_pcb;
use crate::pins::{self, SENSOR_LINES};
use crate::reports::Reports;

/// A line that is no command gets no answer, so the echo of a terminal does no harm.
pub fn obey(line: &[u8], now: u64, reports: &mut Reports) {
    let mut words = core::str::from_utf8(line).unwrap_or_default().split(' ');
    if let (Some(tag), Some(verb)) = (words.next(), words.next())
        && carry_out(verb, reports, || u64::from_str_radix(words.next()?, 16).ok()).is_some()
    {
        reports.start_line(now, format_args!("ok {tag} {VERSION}"));
    }
}

fn carry_out(verb: &str, reports: &mut Reports, mut number: impl FnMut() -> Option<u64>) -> Option<()> {
    let level = |number| if number == 0 { Level::Low } else { Level::High };
    match verb {
        "wiring" => {
            let outputs = number()?.to_be_bytes().map(|output| output % 8);
            let (transposed, powered, magnet) = (number()? != 0, level(number()?), level(number()?));
            let new = Pcb::new(Wiring { outputs, transposed, powered, magnet, ..WIRING });
            pins::drive(SENSOR_LINES, new.inputs());
            change_pcb(|pcb| *pcb = Some(new));
            reports.forget_events();
        }
        "magnets" => {
            let magnets = number()?;
            change_pcb(|pcb| pcb.iter_mut().for_each(|pcb| pcb.magnets = magnets));
        }
        "reset" => pins::hold_reset(number()? != 0),
        "drive" => {
            let (wires, levels) = (number()?, number()?);
            change_pcb(|pcb| *pcb = None);
            pins::drive(wires as u32, levels as u32);
        }
        _ => return None,
    }
    Some(())
}
