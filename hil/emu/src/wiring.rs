use std::any::Any;
use std::time::Duration;

use crate::PulseError;

/// What the chip's pins are soldered to. Levels are a bit a GPIO; an undriven pin counts as low.
pub trait Wiring: Any + Send {
    /// The GPIO that feeds a chain of WS2812 or SK6812 LEDs. Its edges come as [`Wiring::pixels`].
    fn pixel_pin(&self) -> u8;

    /// The chip has changed the level of some other pin.
    fn drive(&mut self, at: Duration, levels: u32);

    /// The levels that the board puts on pins which the chip does not drive.
    fn sense(&self) -> u32;

    /// The LED chain has latched these bytes, or was sent pulses that it cannot read.
    fn pixels(&mut self, at: Duration, bytes: Result<&[u8], PulseError>);

    /// The pins for which [`Wiring::sense`] counts. The others follow the chip's own pull resistors.
    fn connected(&self) -> u32 {
        u32::MAX
    }

    /// For a board that acts by itself: lets its time pass up to `at`, and says when its levels may next change.
    /// An `at` may lie a few microseconds before an earlier one.
    fn catch_up(&mut self, _at: Duration) -> Option<Duration> {
        None
    }

    /// Whether the board holds the chip's RUN pin low.
    fn holds_reset(&self) -> bool {
        false
    }
}
