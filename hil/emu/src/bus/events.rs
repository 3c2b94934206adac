//! The passing of time for the peripherals, and the interrupt lines that they raise.

use super::Bus;
use crate::pio::Pace;
use crate::{NEVER, Picos};

// The first interrupt line of each kind of block.
const TIMER: u32 = 0;
const USB: u32 = 5;
const PIO: u32 = 7;
const DMA: u32 = 11;
const GPIO: u32 = 13;
const FIFO: u32 = 15;
const SPI: u32 = 18;
const UART: u32 = 20;

impl Bus {
    /// Brings every peripheral up to the present, raises their interrupts, and finds the next event.
    pub fn catch_up(&mut self) {
        let now = self.now;
        let mut next = self.catch_up_serial();
        if self.io.dma.is_busy() {
            self.run_dma();
            next = self.catch_up_serial().min(self.dma_due_at());
        }
        next = next.min(self.pins.catch_up(now));
        self.retry_pios(now);

        let io = &mut self.io;
        self.requested_reset = self.requested_reset.or(io.system.watchdog_reset(now));
        next = next.min(io.timer.catch_up(now)).min(io.usb.catch_up(now, &mut self.serial));
        next = next.min(io.system.watchdog_bites_at).min(self.memory.flash.power_fails_at);
        let mut lines = io.timer.interrupts() << TIMER
            | u32::from(io.usb.interrupts(now)) << USB
            | io.dma.interrupts() << DMA
            | io.sio.interrupts() << FIFO;
        for index in 0..2 {
            lines |= io.pios[index].interrupts() << (PIO + 2 * index as u32)
                | u32::from(io.spis[index].interrupts() != 0) << (SPI + index as u32)
                | u32::from(io.uarts[index].interrupts() != 0) << (UART + index as u32);
        }
        for (core, (interrupts, systick)) in io.interrupts.iter_mut().zip(&mut io.systicks).enumerate() {
            next = next.min(systick.catch_up(now, self.cycle));
            interrupts.raise(lines | u32::from(self.pins.interrupts(core)) << GPIO, systick.take_interrupt());
        }
        self.pios_are_urgent =
            io.dma.is_busy() || io.pios.iter().any(|pio| pio.may_interrupt()) || self.pins.interrupting() != 0;
        self.next_event = next;
        self.stir();
    }

    #[inline(always)]
    fn catch_up_serial(&mut self) -> Picos {
        let (io, mut next) = (&mut self.io, NEVER);
        for (uart, spi) in io.uarts.iter_mut().zip(&mut io.spis) {
            next = next.min(uart.catch_up(self.now, io.system.peripheral_cycle));
            next = next.min(spi.catch_up(self.now, io.system.peripheral_cycle, &mut self.pins));
        }
        next
    }

    /// Brings the pins up to the present, for a core that is about to read them.
    #[inline]
    pub(super) fn watch_pins(&mut self) {
        self.run_pios();
        let inputs = self.pins.inputs();
        let next = self.pins.catch_up(self.now);
        if self.pins.inputs() != inputs {
            self.disturb();
        }
        self.read_holds_until(next.min(self.pios_due_at()));
    }

    /// When a state machine next has an instruction to run.
    #[inline(always)]
    pub fn pios_due_at(&self) -> Picos {
        self.io.pios[0].due_at().min(self.io.pios[1].due_at())
    }

    /// When a running core must stop for the state machines. Usually they can catch up later.
    #[inline(always)]
    pub fn pios_interrupt_at(&self) -> Picos {
        if self.pios_are_urgent { self.pios_due_at() } else { NEVER }
    }

    /// Brings the state machines up to the present.
    #[inline(always)]
    pub fn run_pios(&mut self) {
        if self.pios_due_at() <= self.now {
            self.advance_pios(self.now, Pace::Normal);
        }
    }

    /// Runs the state machines towards `limit` for as long as no core could notice, and says how far that is.
    #[inline(always)]
    pub fn run_pios_quietly(&mut self, limit: Picos) -> Picos {
        if self.pios_due_at() < limit {
            self.advance_pios(limit - 1, Pace::Quiet);
        }
        limit.min(self.pios_due_at())
    }

    #[inline(never)]
    fn advance_pios(&mut self, limit: Picos, pace: Pace) {
        while self.pios_due_at() <= limit {
            let [first, second] = &mut self.io.pios;
            let (pio, other) = if first.due_at() <= second.due_at() { (first, second) } else { (second, first) };
            // Each block may be waiting for a pin of the other.
            let until = if other.is_enabled() { pio.due_at() } else { limit };
            let run = pio.run(until, pace, self.cycle, &mut self.pins);
            self.retry_pios(run.reached);
            if run.has_moved_pins || run.is_noticeable && self.pios_are_urgent {
                self.disturb();
            } else if run.is_noticeable {
                self.stir();
            } else if run.is_held_back {
                return;
            }
        }
    }

    #[inline(always)]
    fn retry_pios(&mut self, now: Picos) {
        if std::mem::take(&mut self.pins.have_moved) {
            self.io.pios.iter_mut().for_each(|pio| pio.retry_pin_waits(now));
        }
    }
}
