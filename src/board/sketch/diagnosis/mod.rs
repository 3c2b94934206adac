//! Finds the wiring that a sketch was written for, when its board does not answer as it should.
//!
//! The pins follow from a trace of its calls. The order of the files, the ranks and the LEDs shows
//! only in play, so a few gestures are tried on a board of each orientation.

mod pins;
mod trial;

use std::time::Duration;

use super::Sketch;
use super::device::SketchDevice;
use crate::board::wiring::{self, Chain, Level, Wiring};
use trial::Trial;

/// Long enough for firmware to boot, or to play an animation.
const SETTLING: Duration = Duration::from_secs(15);

/// What is wrong, and on further lines the wiring file that fits. `None` if no other wiring fits better.
pub fn misfit(sketch: &Sketch) -> Option<String> {
    let given = sketch.hardware.wiring;
    let (wired, scanned) = pins::used_in(&SketchDevice::trace(sketch.clone(), SETTLING).ok()?, given);
    let orientations = scanned.into_iter().flat_map(orientations).filter(|&other| other != wired);
    let mut best = (0, wired);
    for sensors in [wired].into_iter().chain(orientations) {
        let trial = Trial::run(sketch, sensors).ok()?;
        for leds in [given.leds].into_iter().chain(Chain::all().map(Chain::leds)) {
            if trial.score(&leds) > best.0 {
                best = (trial.score(&leds), Wiring { leds, ..sensors });
            }
        }
        if best.0 == Trial::BEST_SCORE {
            break;
        }
    }
    let (fitting, file) = (best.1, wiring::write(&best.1));
    let advice = match file.is_empty() {
        true => "Leave --wiring out".into(),
        false => format!("Give --wiring a file with these lines\n{}", file.join("\n")),
    };
    let differences = differences(&given, &fitting).join("; ");
    (fitting != given).then(|| format!("the sketch is for a board that is wired differently: {differences}. {advice}"))
}

/// Each way to lay the same rows and columns under a board, with either sort of sensor.
fn orientations(scanned: Wiring) -> impl Iterator<Item = Wiring> {
    (0..16).map(move |choices| {
        let is = |bit: u8| choices >> bit & 1 == 1;
        let mut wiring = Wiring { transposed: is(3), magnet: if is(2) { Level::High } else { Level::Low }, ..scanned };
        if is(0) {
            wiring.inputs.reverse();
        }
        if is(1) {
            wiring.outputs.reverse();
        }
        wiring
    })
}

fn differences(given: &Wiring, fitting: &Wiring) -> Vec<&'static str> {
    let is_reversed = |given: [u8; 8], fitting: [u8; 8]| given.iter().rev().eq(&fitting);
    let same_axes = given.transposed == fitting.transposed;
    let mirrored = [is_reversed(given.inputs, fitting.inputs), is_reversed(given.outputs, fitting.outputs)];
    let [files, ranks] = if given.transposed { [mirrored[1], mirrored[0]] } else { mirrored }.map(|it| it && same_axes);
    let mirror = if files { 0b000_111 } else { 0 } | if ranks { 0b111_000 } else { 0 };
    let has_same_pins = pins::of_sensors(given) == pins::of_sensors(fitting);
    let is_reordered = (given.inputs != fitting.inputs && !mirrored[0] && has_same_pins)
        || (given.outputs != fitting.outputs && !mirrored[1]);
    let all = [
        (!has_same_pins, "its sensors are on other pins"),
        (files, "its files are mirrored"),
        (ranks, "its ranks are mirrored"),
        (!same_axes, "its files and ranks are swapped"),
        (is_reordered && same_axes, "its sensors are in another order"),
        ((given.powered, given.magnet) != (fitting.powered, fitting.magnet), "its sensors have another polarity"),
        (given.led_data != fitting.led_data, "its LEDs are on another pin"),
        (given.colours != fitting.colours, "its LEDs have another colour format"),
        (given.leds == fitting.leds && mirror != 0, "its LEDs are not mirrored"),
        (![given.leds, given.leds.map(|led| led ^ mirror)].contains(&fitting.leds), "its LEDs are in another order"),
    ];
    all.into_iter().filter_map(|(differs, words)| differs.then_some(words)).collect()
}
