//! The LED chain, fed by a PIO state machine.

use rp2040_pac::io_bank0::gpio::gpio_ctrl::FUNCSEL_A;
use rp2040_pac::{IO_BANK0, PIO0};
use touchmove_logic::Frame;
use touchmove_logic::wiring::{self, LED_DATA};

use crate::clock::Clock;
use crate::pins;
use crate::system::SYSTEM_HZ;

/// A bit takes ten cycles: high for three, the data for three, and low for four. At 800 kHz a 0 is
/// then high for 375 ns and a 1 for 750 ns, which suits both the SK6812 and the WS2812B.
const PROGRAM: [u16; 4] = [
    0x6321, // 0: out x, 1    side 0 [3]
    0x1223, // 1: jmp !x, 3   side 1 [2]
    0x1200, // 2: jmp 0       side 1 [2]
    0x0200, // 3: jmp 0       side 0 [2]
];
const SET_PIN_AS_OUTPUT: u16 = 0xe081;
const DIVIDER_IN_256THS: u32 = SYSTEM_HZ / (10 * 800_000 / 256);
const WORD_MICROS: u32 = 40;
const LATCH_MICROS: u32 = 300;

pub struct Leds(PIO0);

impl Leds {
    pub fn new(pio: PIO0, bank: &IO_BANK0) -> Self {
        let machine = pio.sm(0);
        // SAFETY: the machine is stopped, and every number fits its field.
        unsafe {
            for (slot, instruction) in pio.instr_mem_iter().zip(PROGRAM) {
                slot.write(|w| w.bits(instruction.into()));
            }
            machine.sm_clkdiv().write(|w| w.bits(DIVIDER_IN_256THS << 8));
            machine.sm_shiftctrl().write(|w| w.fjoin_tx().set_bit().autopull().set_bit().out_shiftdir().clear_bit());
            machine.sm_pinctrl().write(|w| {
                w.sideset_count().bits(1).sideset_base().bits(LED_DATA).set_count().bits(1).set_base().bits(LED_DATA)
            });
            machine.sm_instr().write(|w| w.bits(SET_PIN_AS_OUTPUT.into()));
            pio.ctrl().write(|w| w.sm_enable().bits(1));
        }
        pins::select(bank, LED_DATA, FUNCSEL_A::PIO0);
        Self(pio)
    }

    /// Returns once the LEDs show the frame.
    pub fn show(&self, frame: &Frame, clock: &Clock) {
        for word in wiring::chain(frame) {
            while self.0.fstat().read().txfull().bits() & 1 != 0 {
                // Half of the FIFO's eight words leave meanwhile.
                clock.sleep(4 * WORD_MICROS);
            }
            // SAFETY: any word is a colour.
            self.0.txf(0).write(|w| unsafe { w.bits(word) });
        }
        clock.sleep(9 * WORD_MICROS + LATCH_MICROS);
    }
}
