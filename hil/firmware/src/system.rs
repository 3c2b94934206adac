//! Brings up the clocks, and the blocks that the firmware uses.

use rp2040_pac::Peripherals;

pub const SYSTEM_HZ: u32 = 125_000_000;
const CRYSTAL_MHZ: u16 = 12;

pub fn start(chip: &Peripherals) {
    let Peripherals { CLOCKS: clocks, PLL_SYS: pll, RESETS: resets, XOSC: crystal, WATCHDOG: watchdog, .. } = chip;

    // Some boards' crystals start slowly, so this allows 64 ms.
    // SAFETY: the delay, in units of 256 cycles, fits its field.
    crystal.startup().write(|w| unsafe { w.delay().bits(64 * 47) });
    crystal.ctrl().write(|w| w.freq_range()._1_15mhz().enable().enable());
    while crystal.status().read().stable().bit_is_clear() {}

    // The processor must be off the PLL while that is set up.
    clocks.clk_sys_ctrl().modify(|_, w| w.src().clk_ref());
    while clocks.clk_sys_selected().read().bits() != 1 {}
    clocks.clk_ref_ctrl().modify(|_, w| w.src().xosc_clksrc());
    while clocks.clk_ref_selected().read().bits() != 1 << 2 {}

    resets.reset().modify(|_, w| w.pll_sys().set_bit());
    resets.reset().modify(|_, w| w.pll_sys().clear_bit());
    while resets.reset_done().read().pll_sys().bit_is_clear() {}
    // SAFETY: 12 MHz × 125 is 1,500 MHz, which the oscillator allows.
    pll.fbdiv_int().write(|w| unsafe { w.fbdiv_int().bits(125) });
    pll.pwr().modify(|_, w| w.pd().clear_bit().vcopd().clear_bit());
    while pll.cs().read().lock().bit_is_clear() {}
    // SAFETY: 1,500 MHz ÷ 6 ÷ 2 is the chip's usual speed.
    pll.prim().write(|w| unsafe { w.postdiv1().bits(6).postdiv2().bits(2) });
    pll.pwr().modify(|_, w| w.postdivpd().clear_bit());

    clocks.clk_sys_ctrl().modify(|_, w| w.auxsrc().clksrc_pll_sys());
    clocks.clk_sys_ctrl().modify(|_, w| w.src().clksrc_clk_sys_aux());
    while clocks.clk_sys_selected().read().bits() != 1 << 1 {}
    clocks.clk_peri_ctrl().write(|w| w.auxsrc().clk_sys().enable().set_bit());
    // SAFETY: this makes the timer count microseconds.
    watchdog.tick().write(|w| unsafe { w.cycles().bits(CRYSTAL_MHZ) }.enable().set_bit());

    for held in [true, false] {
        resets.reset().modify(|_, w| {
            w.io_bank0().bit(held).pads_bank0().bit(held).pio0().bit(held).timer().bit(held).uart0().bit(held)
        });
    }
    loop {
        let done = resets.reset_done().read();
        if [done.io_bank0(), done.pads_bank0(), done.pio0(), done.timer(), done.uart0()].iter().all(|block| block.bit())
        {
            return;
        }
    }
}
