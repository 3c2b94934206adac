//! The GPIO bank and its pads: which block drives each pin, what the board makes of that, and the pins' interrupts.

use super::Write;
use crate::pixels::PixelLine;
use crate::{NEVER, Picos, Wiring, duration, field, picos};

const PIN_COUNT: usize = 30;
const ALL_PINS: u32 = (1 << PIN_COUNT) - 1;
const NO_FUNCTION: u32 = 0x1f;
/// An input with a pull-down.
const PAD_AT_RESET: u32 = 0x56;

const INTR0: u32 = 0xf0;
/// Each core has four words each of enables, forces and statuses.
const PROC0_INTE0: u32 = 0x100;
const DORMANT_WAKE_INTE0: u32 = 0x160;

/// The blocks that can drive a pin.
#[derive(Debug, Clone, Copy)]
pub enum Source {
    Sio,
    Pio0,
    Pio1,
    Spi0,
    Spi1,
}

/// The function that selects each source, and the pins that have it.
const FUNCTIONS: [(u32, u32); 5] = [(5, ALL_PINS), (6, ALL_PINS), (7, ALL_PINS), (1, 0x00ff_00ff), (1, 0x3f00_ff00)];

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
    #[inline(always)]
    fn apply(self, signal: u32) -> u32 {
        signal & !self.forced ^ self.flipped
    }
}

/// What the pins' registers come to, a bit a pin.
#[derive(Default)]
struct Routing {
    selected: [u32; 5],
    /// Of the level, the output enable and the input.
    overrides: [Override; 3],
    pulled_up: u32,
    can_read: u32,
    can_drive: u32,
}

/// The pins that are low, are high, have fallen and have risen.
type Conditions = [u32; 4];

pub struct Pins {
    pub wiring: Box<dyn Wiring>,
    controls: [u32; PIN_COUNT],
    pad_controls: [u32; PIN_COUNT],
    routing: Routing,
    drives: [Drive; 5],
    pads: Drive,
    /// The levels of the pins that the chip does not drive.
    outside: u32,
    inputs: u32,
    /// Whether an input has changed since this was last cleared.
    pub have_moved: bool,
    fallen: u32,
    risen: u32,
    /// For each core, the conditions that are enabled and those that are forced.
    interrupts: [[Conditions; 2]; 2],
    pixel_mask: u32,
    pixels: PixelLine,
}

impl Pins {
    pub fn new(wiring: Box<dyn Wiring>) -> Self {
        let mut pins = Self {
            pixel_mask: 1u32.checked_shl(wiring.pixel_pin().into()).unwrap_or(0),
            wiring,
            controls: [NO_FUNCTION; PIN_COUNT],
            pad_controls: [PAD_AT_RESET; PIN_COUNT],
            routing: Routing::default(),
            drives: Default::default(),
            pads: Drive::default(),
            outside: 0,
            inputs: 0,
            have_moved: false,
            fallen: 0,
            risen: 0,
            interrupts: Default::default(),
            pixels: PixelLine::new(),
        };
        pins.reset(0);
        pins
    }

    pub fn reset(&mut self, now: Picos) {
        self.drives = Default::default();
        self.reset_pads(now);
        self.reset_bank(now);
    }

    /// Lets go of every pin. A frame that was on its way is lost.
    pub fn reset_bank(&mut self, now: Picos) {
        self.latch_pixels(now);
        self.controls = [NO_FUNCTION; PIN_COUNT];
        self.route(now);
        (self.pixels, self.interrupts, self.fallen, self.risen) = (PixelLine::new(), Default::default(), 0, 0);
    }

    pub fn reset_pads(&mut self, now: Picos) {
        self.pad_controls = [PAD_AT_RESET; PIN_COUNT];
        self.route(now);
    }

    pub fn read(&self, offset: u32) -> u32 {
        let (pin, word) = (offset / 8, offset / 4 % 4);
        match offset {
            ..INTR0 if offset % 8 == 4 => self.controls[pin as usize],
            ..INTR0 => {
                let at = |pins: u32, bits: u32| field(pins, pin, 1) * bits;
                at(self.inputs, 0xa_0000) | at(self.pads.enabled, 0x3000) | at(self.pads.levels, 0x300)
            }
            INTR0..PROC0_INTE0 => pack(self.conditions(), word),
            PROC0_INTE0..DORMANT_WAKE_INTE0 => {
                let (core, register) = interrupt_register(offset);
                pack(self.interrupts[core].get(register).copied().unwrap_or(self.status(core)), word)
            }
            _ => 0,
        }
    }

    pub fn write(&mut self, offset: u32, write: Write, now: Picos) {
        let word = offset / 4 % 4;
        match offset {
            ..INTR0 if offset % 8 == 4 => {
                write.apply(&mut self.controls[offset as usize / 8]);
                self.route(now);
            }
            INTR0..PROC0_INTE0 => {
                let [_, _, fallen, risen] = unpack(Conditions::default(), word, write.value);
                (self.fallen, self.risen) = (self.fallen & !fallen, self.risen & !risen);
            }
            PROC0_INTE0..DORMANT_WAKE_INTE0 => {
                let (core, register) = interrupt_register(offset);
                if let Some(conditions) = self.interrupts[core].get_mut(register) {
                    *conditions = unpack(*conditions, word, write.onto(pack(*conditions, word)));
                }
            }
            _ => {}
        }
    }

    pub fn read_pad(&self, offset: u32) -> u32 {
        self.pad_controls.get((offset as usize / 4).wrapping_sub(1)).copied().unwrap_or(0)
    }

    pub fn write_pad(&mut self, offset: u32, write: Write, now: Picos) {
        if let Some(control) = self.pad_controls.get_mut((offset as usize / 4).wrapping_sub(1)) {
            write.apply(control);
            self.route(now);
        }
    }

    #[inline]
    pub fn drive(&mut self, source: Source, drive: Drive, at: Picos) {
        self.drives[source as usize] = drive;
        self.settle(at);
    }

    #[inline]
    pub fn inputs(&self) -> u32 {
        self.inputs
    }

    /// The inputs of the pins that are given to a source.
    pub fn inputs_of(&self, source: Source) -> u32 {
        self.inputs & self.routing.selected[source as usize]
    }

    pub fn pads(&self) -> Drive {
        self.pads
    }

    /// Whether a source's new output could change anything but the picture on the LEDs.
    #[inline]
    pub fn would_be_noticed(&self, source: Source, drive: Drive) -> bool {
        let old = self.drives[source as usize];
        let changed =
            (old.levels ^ drive.levels | old.enabled ^ drive.enabled) & self.routing.selected[source as usize];
        changed & !self.pixel_mask != 0 || changed & self.interrupting() != 0
    }

    /// The pins that have an interrupt enabled.
    #[inline]
    pub fn interrupting(&self) -> u32 {
        self.interrupts.iter().flat_map(|[enabled, _]| enabled).fold(0, |all, pins| all | pins)
    }

    #[inline]
    pub fn interrupts(&self, core: usize) -> bool {
        self.status(core) != [0; 4]
    }

    /// Lets the board's time pass, and says when its levels may next change.
    #[inline]
    pub fn catch_up(&mut self, now: Picos) -> Picos {
        let next = self.wiring.catch_up(duration(now));
        self.sense();
        self.update_inputs();
        next.map_or(NEVER, |next| picos(next).max(now + 1))
    }

    /// Shows a frame whose time has come, and says when the next one may.
    #[inline]
    pub fn latch_pixels(&mut self, now: Picos) -> Picos {
        let latches_at = self.pixels.latches_at();
        if latches_at <= now
            && let Some(burst) = self.pixels.latch()
        {
            self.wiring.pixels(duration(latches_at), burst.as_deref().map_err(|&error| error));
        }
        self.pixels.latches_at()
    }

    fn route(&mut self, now: Picos) {
        let pins_where = |registers: [u32; PIN_COUNT], low, width, wanted| -> u32 {
            (0..).zip(registers).map(|(pin, register)| u32::from(field(register, low, width) == wanted) << pin).sum()
        };
        let (controls, pads) = (self.controls, self.pad_controls);
        let override_at =
            |low| Override { flipped: pins_where(controls, low, 1, 1), forced: pins_where(controls, low + 1, 1, 1) };
        self.routing = Routing {
            selected: FUNCTIONS.map(|(function, pins)| pins_where(controls, 0, 5, function) & pins),
            overrides: [8, 12, 16].map(override_at),
            pulled_up: pins_where(pads, 3, 1, 1),
            can_read: pins_where(pads, 6, 1, 1),
            can_drive: pins_where(pads, 7, 1, 0),
        };
        self.sense();
        self.settle(now);
    }

    #[inline]
    fn settle(&mut self, at: Picos) {
        let Routing { selected, overrides, can_drive, .. } = &self.routing;
        let merge = |signal: fn(Drive) -> u32| (0..5).fold(0, |all, i| all | signal(self.drives[i]) & selected[i]);
        let enabled = overrides[1].apply(merge(|drive| drive.enabled)) & can_drive;
        let levels = overrides[0].apply(merge(|drive| drive.levels)) & enabled;
        let changed = levels ^ self.pads.levels;
        self.pads = Drive { levels, enabled };
        if changed & self.pixel_mask != 0 {
            self.latch_pixels(at);
            self.pixels.edge(at, levels & self.pixel_mask != 0);
        }
        if changed & !self.pixel_mask != 0 {
            self.wiring.drive(duration(at), levels);
            self.sense();
        }
        self.update_inputs();
    }

    fn sense(&mut self) {
        let connected = self.wiring.connected();
        self.outside = self.wiring.sense() & connected | self.routing.pulled_up & !connected;
    }

    #[inline]
    fn update_inputs(&mut self) {
        let levels = self.pads.levels | self.outside & !self.pads.enabled;
        let inputs = self.routing.overrides[2].apply(levels & self.routing.can_read) & ALL_PINS;
        self.fallen |= self.inputs & !inputs;
        self.risen |= inputs & !self.inputs;
        self.have_moved |= inputs != self.inputs;
        self.inputs = inputs;
    }

    #[inline]
    fn conditions(&self) -> Conditions {
        [!self.inputs & ALL_PINS, self.inputs, self.fallen, self.risen]
    }

    #[inline]
    fn status(&self, core: usize) -> Conditions {
        let ([enabled, forced], conditions) = (self.interrupts[core], self.conditions());
        std::array::from_fn(|kind| conditions[kind] & enabled[kind] | forced[kind])
    }
}

/// The core, and whether the register enables, forces or shows its interrupts.
fn interrupt_register(offset: u32) -> (usize, usize) {
    let index = (offset - PROC0_INTE0) as usize / 16;
    (index / 3, index % 3)
}

/// A register holds the four conditions of each of eight pins.
fn pack(conditions: Conditions, word: u32) -> u32 {
    (0..32).map(|index| field(conditions[index as usize % 4], 8 * word + index / 4, 1) << index).sum()
}

fn unpack(conditions: Conditions, word: u32, register: u32) -> Conditions {
    std::array::from_fn(|kind| {
        let pins: u32 = (0..8).map(|pin| field(register, 4 * pin + kind as u32, 1) << pin).sum();
        conditions[kind] & !(0xff << (8 * word)) | pins << (8 * word)
    })
}
