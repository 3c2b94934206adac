//! Colours and frames.

use arrayvec::ArrayVec;

use crate::chess::squares;

/// One LED's four channels, as sent on the wire.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rgbw {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// The separate white emitter.
    pub w: u8,
}

impl Rgbw {
    /// Dark.
    pub const OFF: Self = Self::new(0, 0, 0, 0);

    /// A colour from its channels.
    pub const fn new(r: u8, g: u8, b: u8, w: u8) -> Self {
        Self { r, g, b, w }
    }

    pub(crate) const fn dimmed(self, percent: u8) -> Self {
        const fn scale(channel: u8, percent: u8) -> u8 {
            (channel as u16 * percent as u16 / 100) as u8
        }
        Self::new(scale(self.r, percent), scale(self.g, percent), scale(self.b, percent), scale(self.w, percent))
    }
}

/// What the 64 LEDs show, by square.
pub type Frame = [Rgbw; 64];

/// Scales a colour to what 64 LEDs may draw from USB.
const fn colour(r: u8, g: u8, b: u8, w: u8) -> Rgbw {
    Rgbw::new(r, g, b, w).dimmed(40)
}

pub const WHITE: Rgbw = colour(0, 0, 0, 255);
pub const SOFT_WHITE: Rgbw = colour(0, 0, 0, 150);
pub const DIM_WHITE: Rgbw = colour(0, 0, 0, 80);
pub const RED: Rgbw = colour(255, 0, 0, 0);
pub const AMBER: Rgbw = colour(255, 120, 0, 0);
pub const GOLD: Rgbw = colour(255, 215, 0, 0);
pub const GREEN: Rgbw = colour(0, 255, 0, 0);
pub const BLUE: Rgbw = colour(0, 0, 255, 0);
pub const VIOLET: Rgbw = colour(130, 0, 255, 0);
pub const PINK: Rgbw = colour(220, 0, 110, 0);

/// A frame described as a few sets of squares, each in one colour. It is cheap to make and to
/// compare, so every tick describes one, and only a changed one is drawn.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Picture(ArrayVec<(u64, Rgbw), 5>);

impl Picture {
    pub fn of(squares: u64, colour: Rgbw) -> Self {
        Self::default().and(squares, colour)
    }

    /// Paints over what is there.
    pub fn and(mut self, squares: u64, colour: Rgbw) -> Self {
        let painted = self.0.try_push((squares, colour));
        debug_assert!(painted.is_ok(), "a picture has too many layers");
        self
    }

    pub fn frame(&self) -> Frame {
        let mut frame = [Rgbw::OFF; 64];
        for &(set, colour) in &self.0 {
            squares(set).for_each(|square| frame[square.index()] = colour);
        }
        frame
    }
}
