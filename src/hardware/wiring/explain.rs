//! Finds the known mistake that fits what was seen.

use touchmove_logic::wiring::Wiring;

use super::{lit, same_hue};
use crate::board::device::{DeviceError, Frame};
use crate::hardware::{square_name, square_names, squares};

fn chain(wiring: &Wiring) -> String {
    let [first, eighth, ninth, sixteenth, last] = [0, 7, 8, 15, 63].map(|led| square_name(wiring.leds[led].into()));
    format!("the chain runs from {first} to {eighth}, then {ninth} to {sixteenth}, and ends at {last}")
}

/// The place in the chain that a firmware takes a file and a rank to have.
type Order = fn(usize, usize) -> usize;

const WRONG_ORDERS: [(&str, Order); 8] = [
    ("its files were mirrored", |file, rank| file * 8 + 7 - rank),
    ("its ranks were mirrored", |file, rank| (7 - file) * 8 + rank),
    ("it ran backwards", |file, rank| file * 8 + rank),
    ("it were serpentine", |file, rank| (7 - file) * 8 + if file % 2 == 0 { rank } else { 7 - rank }),
    ("it were serpentine", |file, rank| (7 - file) * 8 + if file % 2 == 1 { rank } else { 7 - rank }),
    ("it ran along the ranks", |file, rank| rank * 8 + file),
    ("it ran along the ranks", |file, rank| (7 - rank) * 8 + 7 - file),
    ("it ran along the ranks", |file, rank| (7 - rank) * 8 + file),
];

/// Says whether a mapping of squares accounts for what was seen.
type Fits<'a> = &'a dyn Fn(&dyn Fn(usize) -> usize) -> bool;

/// The known mistakes are worded for the chain of the OpenChess PCB.
fn led_mistake(fits: Fits, wiring: &Wiring) -> Option<String> {
    let lands = |order: Order, square: usize| usize::from(wiring.leds[order(square % 8, square / 8)]);
    let mut known = WRONG_ORDERS.into_iter().filter(|_| wiring.leds == Wiring::OPENCHESS.leds);
    let (mistake, _) = known.find(|&(_, order)| fits(&|square| lands(order, square)))?;
    Some(format!("wrong LED order: frames are sent as if {mistake}, but {}", chain(wiring)))
}

fn sensor_mistake(fits: Fits) -> Option<String> {
    let swap = |line: usize, a: usize, b: usize| if line == a || line == b { a + b - line } else { line };
    let pairs = || (0..8).flat_map(|a| (a + 1..8).map(move |b| (a, b)));
    if let Some((a, b)) = pairs().find(|&(a, b)| fits(&|square| square / 8 * 8 + swap(square % 8, a, b))) {
        let [a, b] = [a, b].map(|file| char::from(b'a' + file as u8));
        return Some(format!("swapped sensor columns: files {a} and {b} are read as each other"));
    }
    if let Some((a, b)) = pairs().find(|&(a, b)| fits(&|square| swap(square / 8, a, b) * 8 + square % 8)) {
        return Some(format!("swapped sensor rows: ranks {} and {} are read as each other", a + 1, b + 1));
    }
    let mirrors = [
        (7, "swapped sensor columns: the files are read from h to a"),
        (56, "swapped sensor rows: the ranks are read from 8 to 1"),
    ];
    mirrors.into_iter().find(|(flip, _)| fits(&|square| square ^ flip)).map(|(_, mistake)| mistake.into())
}

/// The link reports `sensed`, though there are `magnets` on the pins.
pub fn scan(magnets: u64, sensed: u64) -> DeviceError {
    let mistake =
        sensor_mistake(&|read_as| squares(magnets).fold(0, |set, square| set | 1 << read_as(square)) == sensed);
    DeviceError::Miswired(mistake.unwrap_or_else(|| {
        let (missed, invented) = (square_names(magnets & !sensed), square_names(sensed & !magnets));
        format!("wrong sensor columns or rows: the scan misses the magnets on {missed}, and finds some on {invented}")
    }))
}

/// The link reports the frame `claimed`, and `shown` is the nearest that came out of the pin.
pub fn frames(claimed: &Frame, shown: Option<&Frame>, wiring: &Wiring) -> DeviceError {
    let Some(shown) = shown else {
        return DeviceError::Miswired(format!(
            "the test link reports lit LEDs, but no frame was sent on GPIO {}",
            wiring.led_data
        ));
    };
    let differing = (0..64).find(|&square| !same_hue(claimed[square], shown[square])).unwrap_or(0);
    let [told, sent] =
        [claimed, shown].map(|frame| [frame[differing].r, frame[differing].g, frame[differing].b, frame[differing].w]);
    let mistake = led_mistake(&|lands| (0..64).all(|square| same_hue(claimed[square], shown[lands(square)])), wiring);
    let mistake = mistake.unwrap_or_else(|| match (lit(claimed), lit(shown)) {
        (told, sent) if told == sent => format!("wrong LED colour order: the LEDs take {}", wiring.colours),
        (told, sent) if told.count_ones() == sent.count_ones() => format!("wrong LED order: {}", chain(wiring)),
        _ => "the LEDs do not show what the test link reports".into(),
    });
    DeviceError::Miswired(format!(
        "{mistake} (on {} the link reports RGBW {told:?}, and the pin sent {sent:?})",
        square_name(differing)
    ))
}

/// A magnet on each square switched the LED that goes with it, and some are not its own.
/// `menu_is_right` tells whether a picture that owes nothing to the sensors came out well.
pub fn explain_answers(answers: &[(usize, usize)], menu_is_right: Option<bool>, wiring: &Wiring) -> DeviceError {
    let fits: Fits = &|mapping| answers.iter().all(|&(square, led)| mapping(square) == led);
    let mistake = match (sensor_mistake(fits), led_mistake(fits, wiring), menu_is_right) {
        (None, Some(leds), _) | (_, Some(leds), Some(false)) => leds,
        (_, None, Some(false)) => format!("wrong LED order: {}", chain(wiring)),
        (Some(sensors), None, _) | (Some(sensors), _, Some(true)) => sensors,
        (Some(sensors), Some(leds), None) => format!("either {sensors}; or {leds}"),
        (None, None, _) if answers.iter().all(|(square, led)| square / 8 == led / 8) => "swapped sensor columns".into(),
        (None, None, _) => format!("wrong LED order: {}", chain(wiring)),
    };
    let (square, led) = answers.iter().copied().find(|(square, led)| square != led).unwrap_or_default();
    let (square, led) = (square_name(square), square_name(led));
    DeviceError::Miswired(format!("{mistake} (a magnet on {square} switches the LED of {led})"))
}
