//! Follows the board's outputs. State machines catch the edges, and two handlers take what they have caught.

use core::cell::RefCell;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cortex_m::interrupt::{Mutex, free};
use cortex_m::peripheral::NVIC;
use heapless::Deque;
use rp2040_hal::pac::{Interrupt, PIO0, RESETS, TIMER, interrupt, pio0};
use rp2040_hal::pio::{Buffers, PIOBuilder, PIOExt, PinDir, PioIRQ, ShiftDirection};
use touchmove_logic::pcb::Pcb;
use touchmove_logic::tester::WIRING;

use crate::pins::{self, FIRST_STAGE};

const LATCH_MACHINE: usize = 1;
const LED_MACHINE: usize = 2;
/// A cycle of the LED machine is then 32 ns.
const LED_DIVIDER: u16 = 4;
/// The LEDs show what they hold once the line has been low for 50 µs. A lap of the machine's count is two cycles.
const LATCH_LAPS: u32 = 50_000 / 64;
const END_OF_FRAME: u32 = u32::MAX;

/// Times are the low word of the microsecond timer.
#[derive(Clone, Copy)]
pub enum Event {
    LedByte(u8),
    Frame(u32),
    Scan(u32),
}

/// The PCB that is stood in for. There is none until the host has described it, or while it tests the wires.
static PCB: Mutex<RefCell<Option<Pcb>>> = Mutex::new(RefCell::new(None));
/// Room for 60 frames.
static EVENTS: Mutex<RefCell<Deque<Event, 16384>>> = Mutex::new(RefCell::new(Deque::new()));
static HAS_NEWS: AtomicBool = AtomicBool::new(false);
static HAS_LATCHED: AtomicBool = AtomicBool::new(false);
static HAS_OVERFLOWED: AtomicBool = AtomicBool::new(false);

pub fn start(block: PIO0, resets: &mut RESETS, nvic: &mut NVIC) {
    let (mut block, shift_machine, latch_machine, led_machine, _) = block.split(resets);
    // The clock and the latch follow the data pin.
    let shift = pio::pio_asm!("wait 0 pin 1", "wait 1 pin 1", "in pins, 1", "mov pins, isr");
    let latch = pio::pio_asm!("wait 0 gpio 4", "wait 1 gpio 4", "in pins, 8");
    // A bit is a 1 if the line is still high after some 540 ns.
    let leds = pio::pio_asm!(
        "pull",
        ".wrap_target",
        "wait 1 pin 0",
        "bit:",
        "nop [14]",
        "in pins, 1",
        "wait 0 pin 0",
        "mov x, osr",
        "low:",
        "jmp pin bit",
        "jmp x-- low",
        "mov isr, ~null",
        "push",
        ".wrap",
    );
    const { assert!(WIRING.shift_clock == WIRING.shift_data + 1 && WIRING.latch == 4) };

    let mut builder = |program| {
        PIOBuilder::from_installed_program(block.install(program).unwrap()).in_shift_direction(ShiftDirection::Left)
    };
    let shift = builder(&shift.program).in_pin_base(WIRING.shift_data).out_pins(FIRST_STAGE, 8);
    let (mut shift, ..) = shift.build(shift_machine);
    shift.set_pindirs((FIRST_STAGE..FIRST_STAGE + 8).map(|pin| (pin, PinDir::Output)));
    let latch = builder(&latch.program).in_pin_base(FIRST_STAGE).autopush(true).push_threshold(8);
    let (latch, latched, _) = latch.buffers(Buffers::OnlyRx).build(latch_machine);
    let leds = builder(&leds.program).in_pin_base(WIRING.led_data).jmp_pin(WIRING.led_data).autopush(true);
    let (leds, bytes, mut laps) = leds.push_threshold(8).clock_divisor_fixed_point(LED_DIVIDER, 0).build(led_machine);
    laps.write(LATCH_LAPS);

    latched.enable_rx_not_empty_interrupt(PioIRQ::Irq0);
    bytes.enable_rx_not_empty_interrupt(PioIRQ::Irq1);
    shift.start();
    latch.start();
    leds.start();
    // SAFETY: all that the handlers share is behind a lock. The sensor lines come first: the board is waiting on them.
    unsafe {
        nvic.set_priority(Interrupt::PIO0_IRQ_1, 0x40);
        NVIC::unmask(Interrupt::PIO0_IRQ_0);
        NVIC::unmask(Interrupt::PIO0_IRQ_1);
    }
}

/// Changes the PCB, and puts its levels on the sensor lines.
pub fn change_pcb(change: impl FnOnce(&mut Option<Pcb>)) {
    free(|locked| {
        let mut pcb = PCB.borrow(locked).borrow_mut();
        change(&mut pcb);
        pcb.iter().for_each(|pcb| pins::set_levels(pcb.inputs()));
    });
}

pub fn next_event() -> Option<Event> {
    free(|locked| EVENTS.borrow(locked).borrow_mut().pop_front())
}

/// Whether a frame or a scan has ended since the last call.
pub fn take_news() -> bool {
    take(&HAS_NEWS)
}

pub fn take_latched() -> bool {
    take(&HAS_LATCHED)
}

/// Whether anything has been lost since the last call, in the queue or because a machine found its FIFO full.
pub fn take_overflow() -> bool {
    let stalled = block().fdebug().read().rxstall().bits();
    // SAFETY: any bits are valid. They clear themselves.
    block().fdebug().write(|w| unsafe { w.rxstall().bits(stalled) });
    take(&HAS_OVERFLOWED) || stalled != 0
}

fn take(flag: &AtomicBool) -> bool {
    let was_set = flag.load(Relaxed);
    if was_set {
        flag.store(false, Relaxed);
    }
    was_set
}

fn add(event: Event) {
    if free(|locked| EVENTS.borrow(locked).borrow_mut().push_back(event)).is_err() {
        HAS_OVERFLOWED.store(true, Relaxed);
    }
    if !matches!(event, Event::LedByte(_)) {
        HAS_NEWS.store(true, Relaxed);
    }
}

fn block() -> &'static pio0::RegisterBlock {
    // SAFETY: after the start, each FIFO is read by one handler alone.
    unsafe { &*PIO0::ptr() }
}

fn receive(machine: usize) -> Option<u32> {
    (block().fstat().read().rxempty().bits() >> machine & 1 == 0).then(|| block().rxf(machine).read().bits())
}

fn micros() -> u32 {
    // SAFETY: reading this register has no effect.
    unsafe { &*TIMER::ptr() }.timerawl().read().bits()
}

#[interrupt]
fn PIO0_IRQ_0() {
    while let Some(stages) = receive(LATCH_MACHINE) {
        HAS_LATCHED.store(true, Relaxed);
        let mut has_scanned = false;
        change_pcb(|pcb| {
            let Some(pcb) = pcb else { return };
            let scans = pcb.scans();
            pcb.load(stages as u8);
            has_scanned = pcb.scans() > scans;
        });
        if has_scanned {
            add(Event::Scan(micros()));
        }
    }
}

#[interrupt]
fn PIO0_IRQ_1() {
    while let Some(word) = receive(LED_MACHINE) {
        add(if word == END_OF_FRAME { Event::Frame(micros()) } else { Event::LedByte(word as u8) });
    }
}
