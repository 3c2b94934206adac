//! The buttons that choose a mode and a difficulty. Only a new placement presses one.

use crate::animation::Animation;
use crate::chess::Square;
use crate::engine::Level;
use crate::io::Io;
use crate::light::{BLUE, GREEN, Picture, WHITE};

const TWO_PLAYERS: Square = Square::named(b"d5");
const BOT: Square = Square::named(b"e4");
// The manual describes these two modes, but lights no button for them.
pub const COMING_SOON: Square = Square::named(b"d4");
const SENSOR_TEST: Square = Square::named(b"e5");

#[derive(Debug, Clone, Copy)]
pub enum Choice {
    TwoPlayers,
    Bot,
    ComingSoon,
    SensorTest,
}

pub fn modes() -> Picture {
    Picture::of(TWO_PLAYERS.bit(), WHITE).and(BOT.bit(), BLUE)
}

pub fn chosen_mode(io: &mut Io) -> Option<Choice> {
    let buttons = [
        (TWO_PLAYERS, Choice::TwoPlayers),
        (BOT, Choice::Bot),
        (COMING_SOON, Choice::ComingSoon),
        (SENSOR_TEST, Choice::SensorTest),
    ];
    let (button, choice) = buttons.into_iter().find(|(button, _)| button.is_in(io.sensors.placed))?;
    io.playlist.clear();
    io.playlist.push(Animation::Flash { squares: button.bit(), colour: GREEN });
    Some(choice)
}

pub fn levels() -> Picture {
    Level::ALL.iter().fold(Picture::default(), |picture, level| picture.and(level.button.bit(), level.colour))
}

pub fn chosen_level(io: &mut Io) -> Option<&'static Level> {
    let level = Level::ALL.iter().find(|level| level.button.is_in(io.sensors.placed))?;
    io.playlist.push(Animation::Blink { squares: level.button.bit(), colour: level.colour, times: 3 });
    Some(level)
}
