//! Colours and frames.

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
}

/// What the 64 LEDs show, by square.
pub type Frame = [Rgbw; 64];
