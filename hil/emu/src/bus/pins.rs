//! The GPIO bank: which block drives each pin, and what the board makes of that.

use super::Write;
use crate::pixels::PixelLine;
use crate::{Picos, Wiring, duration, field};

const PIN_COUNT: usize = 30;
const NO_FUNCTION: u32 = 0x1f;

/// The blocks that can drive a pin. They follow one another as functions 5, 6 and 7.
#[derive(Debug, Clone, Copy)]
pub enum Source {
    Sio,
    Pio0,
    Pio1,
}

/// What a block puts out, a bit a pin.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Drive {
    pub levels: u32,
    pub enabled: u32,
}

/// The inversions and forced values of one signal, a bit a pin.
#[derive(Default, Clone, Copy)]
struct Override {
    forced: u32,
    flipped: u32,
}

impl Override {
    fn apply(self, signal: u32) -> u32 {
        signal & !self.forced ^ self.flipped
    }
}

pub struct Pins {
    pub wiring: Box<dyn Wiring>,
    controls: [u32; PIN_COUNT],
    selected: [u32; 3],
    drives: [Drive; 3],
    /// Of the level, the output enable and the input.
    overrides: [Override; 3],
    pads: Drive,
    pixel_mask: u32,
    pixels: PixelLine,
}

impl Pins {
    pub fn new(wiring: Box<dyn Wiring>) -> Self {
        Self {
            pixel_mask: 1u32.checked_shl(wiring.pixel_pin().into()).unwrap_or(0),
            wiring,
            controls: [NO_FUNCTION; PIN_COUNT],
            selected: [0; 3],
            drives: Default::default(),
            overrides: Default::default(),
            pads: Drive::default(),
            pixels: PixelLine::new(),
        }
    }

    /// Lets go of every pin. A frame that was on its way is lost.
    pub fn reset(&mut self, now: Picos) {
        self.controls = [NO_FUNCTION; PIN_COUNT];
        self.route(now);
        self.pixels = PixelLine::new();
    }

    pub fn read(&self, offset: u32) -> u32 {
        let pin = offset / 8;
        match self.controls.get(pin as usize) {
            Some(&control) if offset % 8 == 4 => control,
            Some(_) => (field(self.inputs(), pin, 1) * 0x000a_0000) | (field(self.pads.levels, pin, 1) * 0x300),
            None => 0,
        }
    }

    pub fn write(&mut self, offset: u32, write: Write, now: Picos) {
        if let (Some(control), 4) = (self.controls.get_mut(offset as usize / 8), offset % 8) {
            write.apply(control);
            self.route(now);
        }
    }

    #[inline]
    pub fn drive(&mut self, source: Source, drive: Drive, at: Picos) {
        self.drives[source as usize] = drive;
        self.settle(at);
    }

    pub fn inputs(&self) -> u32 {
        self.overrides[2].apply(self.pads.levels | self.wiring.sense() & !self.pads.enabled) & ((1 << PIN_COUNT) - 1)
    }

    /// Shows a frame whose time has come, and says when the next one may.
    #[inline]
    pub fn catch_up(&mut self, now: Picos) -> Picos {
        let latches_at = self.pixels.latches_at();
        if latches_at <= now
            && let Some(burst) = self.pixels.latch()
        {
            self.wiring.pixels(duration(latches_at), burst.as_deref().map_err(|&error| error));
        }
        self.pixels.latches_at()
    }

    fn route(&mut self, now: Picos) {
        let pins_where = |low, width, wanted| {
            (0..).zip(self.controls).map(|(pin, control)| u32::from(field(control, low, width) == wanted) << pin).sum()
        };
        self.selected = [5, 6, 7].map(|function| pins_where(0, 5, function));
        self.overrides =
            [8, 12, 16].map(|low| Override { flipped: pins_where(low, 1, 1), forced: pins_where(low + 1, 1, 1) });
        self.settle(now);
    }

    #[inline]
    fn settle(&mut self, at: Picos) {
        let merge = |signal: fn(Drive) -> u32| (0..3).fold(0, |all, i| all | signal(self.drives[i]) & self.selected[i]);
        let enabled = self.overrides[1].apply(merge(|drive| drive.enabled));
        let levels = self.overrides[0].apply(merge(|drive| drive.levels)) & enabled;
        let changed = levels ^ self.pads.levels;
        self.pads = Drive { levels, enabled };
        if changed & self.pixel_mask != 0 {
            self.catch_up(at);
            self.pixels.edge(at, levels & self.pixel_mask != 0);
        }
        if changed & !self.pixel_mask != 0 {
            self.wiring.drive(duration(at), levels);
        }
    }
}
