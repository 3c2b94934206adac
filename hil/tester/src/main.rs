//! The tester: a Pico that stands in for the PCB of the board under test. It follows the shift register's lines,
//! drives the sensor lines, reads the LED line and can reset the board. docs/tester.md has its wiring and protocol.
#![no_std]
#![no_main]

mod capture;
mod commands;
mod pins;
mod reports;

use cortex_m::peripheral::NVIC;
use heapless::Vec;
use rp2040_hal::fugit::ExtU32;
use rp2040_hal::pac::{self, Interrupt};
use rp2040_hal::timer::Alarm;
use rp2040_hal::usb::UsbBus;
use rp2040_hal::{Timer, Watchdog, clocks};
use usb_device::class_prelude::UsbBusAllocator;
use usb_device::prelude::{StringDescriptors, UsbDeviceBuilder, UsbVidPid};
use usbd_serial::{SerialPort, USB_CLASS_CDC};

use crate::reports::Reports;

#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

const CRYSTAL_HZ: u32 = 12_000_000;
/// The ids that V-USB shares out for CDC serial ports, which are told apart by their names.
const USB_IDS: UsbVidPid = UsbVidPid(0x16c0, 0x27dd);
const HEARTBEAT_MILLIS: u32 = 100;
/// These two have no handler. That they are pending ends a `WFE`, with this bit of SCR set.
const WAKING: [Interrupt; 2] = [Interrupt::USBCTRL_IRQ, Interrupt::TIMER_IRQ_0];
const WAKE_ON_PENDING: u32 = 1 << 4;

#[rp2040_hal::entry]
fn main() -> ! {
    let (mut chip, mut core) = (pac::Peripherals::take().unwrap(), pac::CorePeripherals::take().unwrap());
    let (resets, mut watchdog) = (&mut chip.RESETS, Watchdog::new(chip.WATCHDOG));
    let clocks = clocks::init_clocks_and_plls(
        CRYSTAL_HZ,
        chip.XOSC,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        resets,
        &mut watchdog,
    )
    .unwrap();
    let mut timer = Timer::new(chip.TIMER, resets, &clocks);
    pins::start(&chip.IO_BANK0, &chip.PADS_BANK0, resets);
    capture::start(chip.PIO0, resets, &mut core.NVIC);

    let bus = UsbBusAllocator::new(UsbBus::new(chip.USBCTRL_REGS, chip.USBCTRL_DPRAM, clocks.usb_clock, true, resets));
    let mut port = SerialPort::new(&bus);
    let names = StringDescriptors::default().manufacturer("touchmove").product("touchmove tester");
    let mut usb = UsbDeviceBuilder::new(&bus, USB_IDS).strings(&[names]).unwrap().device_class(USB_CLASS_CDC).build();

    let mut heartbeat = timer.alarm_0().unwrap();
    heartbeat.enable_interrupt();
    // SAFETY: this changes only what ends a sleep.
    unsafe { core.SCB.scr.write(WAKE_ON_PENDING) };

    let (mut reports, mut command) = (Reports::default(), Vec::<u8, 80>::new());
    loop {
        WAKING.into_iter().for_each(NVIC::unpend);
        usb.poll(&mut [&mut port]);
        let (now, mut byte) = (timer.get_counter().ticks(), [0]);
        if heartbeat.finished() {
            heartbeat.clear_interrupt();
            heartbeat.schedule(HEARTBEAT_MILLIS.millis()).unwrap();
            reports.is_heartbeat_due = true;
        }
        loop {
            if reports.is_between_lines() && port.read(&mut byte).is_ok_and(|count| count == 1) {
                match byte {
                    [b'\n' | b'\r'] => commands::obey(&core::mem::take(&mut command), now, &mut reports),
                    [byte] => _ = command.push(byte),
                }
            } else if !reports.send(now, |text| if port.dtr() { port.write(text).unwrap_or(0) } else { text.len() }) {
                break;
            }
        }
        while !WAKING.into_iter().any(NVIC::is_pending) && !capture::take_news() {
            cortex_m::asm::wfe();
        }
    }
}

/// The host notices that the heartbeat has stopped.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    cortex_m::asm::udf()
}
