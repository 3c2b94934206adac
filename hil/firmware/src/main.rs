//! The OpenChess firmware for an RP2040: a Nano RP2040 Connect on the PCB, or a bare Pico as a rig.
#![no_std]
#![no_main]

mod board;
mod clock;
mod flash;
mod leds;
mod link;
mod pins;
mod serial;
mod system;

use cortex_m_rt::entry;
use rp2040_pac::Peripherals;
use touchmove_logic::Firmware;

use crate::board::Board;

/// The second-stage boot loader that suits every flash chip.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_GENERIC_03H;

#[entry]
fn main() -> ! {
    let Some(chip) = Peripherals::take() else { cortex_m::asm::udf() };
    let mut board = Board::start(chip);
    let mut firmware = Firmware::new();
    let mut due = 0;
    loop {
        let now = board.wait_until(due);
        let magnets = board.scan();
        due = firmware.tick(now, magnets, &mut board);
        board.end_tick();
    }
}

/// A panic becomes a HardFault, which a host reports.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    cortex_m::asm::udf()
}
