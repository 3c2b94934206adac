//! A first boot before any scenario: to learn what the firmware offers, and to find the faults that
//! a scenario would show only by their symptoms, or not at all.

use std::time::Duration;

use cozy_chess::Square;

use super::device::{BOOT, ChipDevice};
use super::emulator::Symptom;
use super::rig::Profile;
use super::serial::WIRING;
use super::wiring::{self, STAIRCASE, lit};
use super::{Bench, Pool, Rig, RigSpec, square_names, squares, unusable};
use crate::board::device::{Device, DeviceError, EventKind, Stimulus};
use crate::board::judge::HOME;
use crate::board::wiring::Wiring;
use crate::error::Error;
use crate::process::interrupted;

type Board<'a> = ChipDevice<&'a mut Rig>;

const STEP: Duration = Duration::from_millis(20);
/// Long enough for any debounce.
const REACTION: Duration = Duration::from_millis(600);
const RAINBOW: Duration = Duration::from_secs(6);

pub fn survey(rig: &mut Rig) -> Result<Profile, Error> {
    let (has_link, is_wired) = (rig.spec.uses_link(), rig.is_wired);
    let pcb = rig.spec.wiring;
    let mut board = ChipDevice::new(&mut *rig);
    let mut inspect = || {
        board.apply(Stimulus::Magnets(if has_link && is_wired { STAIRCASE } else { 0 }))?;
        board.apply(Stimulus::Power(true))?;
        // With a link these scans are checked against the pins, or tell where real pieces stand.
        match run_until(&mut board, BOOT, |board| board.scans() > wiring::SCANS_TO_AGREE)? {
            true if !has_link => board.await_port().and_then(|()| trace_wiring(&mut board, &pcb)),
            // It may print, or keep restarting, but it is getting nowhere.
            false if board.scans() == 0 && lit(&board.shown) == 0 => {
                Err(board.locate_hang(&format!("it has scanned no sensors and lit no LED in {BOOT:?}")))
            }
            _ => Ok(()),
        }
    };
    let outcome = inspect().and_then(|()| {
        // It may scan on one core or in one task, while another waits.
        let is_dark = lit(&board.shown) == 0 && !has_link;
        board.shortcoming(Symptom::Hang).filter(|_| is_dark).map_or(Ok(()), Err)
    });
    let mut profile = rig.profile.clone();
    if let Some(emulator) = rig.bench.wired() {
        (profile.uses_nina, profile.prints_on_usb) = (emulator.nina(|nina| nina.is_used), emulator.prints_on_usb);
    }
    match outcome {
        Ok(()) => Ok(profile),
        Err(DeviceError::Gone(why)) => Err(Error::Unreachable(why)),
        Err(DeviceError::Unsupported(why)) => Err(unusable(why, "docs/hardware.md says what is emulated")),
        // It fails every scenario, so none is to be skipped for what it has not offered.
        Err(defect) => Ok(Profile { offers: u8::MAX, defect: Some(defect), ..profile }),
    }
}

/// Tries every part of a rig in turn, and tells `passed` of each and what it found.
pub fn check(spec: RigSpec, bench: Box<dyn Bench>, passed: &mut dyn FnMut(&str, &str)) -> Result<(), Error> {
    let mut rig = Rig::connect(spec, bench, passed)?.ok_or_else(Pool::busy)?;
    match (&rig.profile.defect, rig.spec.uses_link()) {
        (None, true) => {
            passed("link", &format!("it says hello; the sensors feel a magnet on {}", square_names(rig.sensed)))
        }
        (None, false) => passed("boot", "the tester sees the firmware at work"),
        (Some(defect), true) => {
            let advice = "the firmware must open its link early, and report each scan (docs/link.md)";
            return Err(unusable(format!("no test link: {defect}"), advice));
        }
        (Some(defect), false) => return Err(unusable(defect, "the wires are right, so look at the firmware")),
    }
    if rig.serial.is_some() {
        let line = first_line(&mut rig)?;
        passed("serial", &line.ok_or_else(|| unusable("no line reached the serial port after a reset", WIRING))?);
    }
    Ok(())
}

fn first_line(rig: &mut Rig) -> Result<Option<String>, DeviceError> {
    let (magnets, mut events) = (rig.sensed, Vec::new());
    let mut board = ChipDevice::new(rig);
    board.apply(Stimulus::Magnets(magnets))?;
    board.apply(Stimulus::Power(true))?;
    while board.now() < BOOT {
        board.run(STEP, &mut events)?;
        for event in events.drain(..) {
            match event.kind {
                EventKind::Serial(line) if line.contains(char::is_alphanumeric) => return Ok(Some(line)),
                _ => {}
            }
        }
    }
    Ok(None)
}

fn run_until(board: &mut Board, limit: Duration, done: impl Fn(&Board) -> bool) -> Result<bool, DeviceError> {
    let end = board.now() + limit;
    while !done(board) && board.now() < end && !interrupted() {
        board.run(STEP, &mut Vec::new())?;
    }
    Ok(done(board))
}

/// With no link, the only view of the sensors is through the LEDs. While the pieces are set up, each
/// switches the LED of its own square. Firmware that does something else is left to the scenarios.
fn trace_wiring(board: &mut Board, pcb: &Wiring) -> Result<(), DeviceError> {
    run_until(board, REACTION, |_| false)?;
    let empty = lit(&board.shown);
    let mut answers: Vec<(usize, usize)> = Vec::new();
    for square in squares(HOME.0) {
        board.apply(Stimulus::Magnets(1 << square))?;
        let is_new =
            |switched: u64| switched.is_power_of_two() && answers.iter().all(|&(_, led)| switched != 1_u64 << led);
        if !run_until(board, REACTION, |board| is_new(lit(&board.shown) ^ empty))? {
            return Ok(());
        }
        answers.push((square, (lit(&board.shown) ^ empty).trailing_zeros() as usize));
    }
    if answers.iter().all(|(square, led)| square == led) {
        return Ok(());
    }
    // The menu lights d5 and e4 whatever the sensors read, which can tell the two faults apart.
    board.apply(Stimulus::Magnets(HOME.0))?;
    let menu = Square::D5.bitboard() | Square::E4.bitboard();
    let (menu, mirrored) = (menu.0, menu.flip_files().0);
    let shows_menu = run_until(board, RAINBOW, |board| [menu, mirrored].contains(&lit(&board.shown)))?;
    Err(wiring::explain_answers(&answers, shows_menu.then(|| lit(&board.shown) == menu), pcb))
}
