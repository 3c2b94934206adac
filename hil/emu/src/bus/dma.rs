//! The DMA controller (datasheet, section 2.5). It makes a transfer a cycle, in short bursts, and delays no core.

use super::{Bus, Width, Write};
use crate::{NEVER, Picos, bit, field};

const CHANNELS: usize = 12;
const CHANNEL_SIZE: u32 = 0x40;
const CHANNELS_END: u32 = CHANNELS as u32 * CHANNEL_SIZE;
/// The raw interrupts, then a line's enables, forces and statuses; and the same again for the other line.
const INTR: u32 = 0x400;
const TIMER0: u32 = 0x420;
const MULTI_CHAN_TRIGGER: u32 = 0x430;
const SNIFF_CTRL: u32 = 0x434;
const SNIFF_DATA: u32 = 0x438;
const CHAN_ABORT: u32 = 0x444;
const N_CHANNELS: u32 = 0x448;

// The bits of a channel's control register.
const ENABLED: u32 = 0;
const INCREMENTS_READ: u32 = 4;
const INCREMENTS_WRITE: u32 = 5;
const RINGS_WRITE: u32 = 10;
const QUIET: u32 = 21;
const SWAPS_BYTES: u32 = 22;
const SNIFFED: u32 = 23;
const BUSY: u32 = 24;
const WRITE_ERROR: u32 = 29;
const READ_ERROR: u32 = 30;

const FIRST_TIMER_REQUEST: u32 = 0x3b;
const PERMANENT_REQUEST: u32 = 0x3f;
/// The most transfers that are made at one moment. The next burst waits for their cycles.
const BURST: u64 = 16;

#[derive(Clone, Copy)]
enum Register {
    Read,
    Write,
    Count,
    Control,
}

/// A channel shows its registers in four orders. The last of each starts it.
const LAYOUT: [[Register; 4]; 4] = {
    use Register::{Control, Count, Read, Write};
    [
        [Read, Write, Count, Control],
        [Control, Read, Write, Count],
        [Control, Count, Read, Write],
        [Control, Write, Count, Read],
    ]
};

#[derive(Default, Clone, Copy)]
struct Channel {
    read: u32,
    write: u32,
    count: u32,
    reload: u32,
    control: u32,
    errors: u32,
}

impl Channel {
    fn request(&self) -> u32 {
        field(self.control, 15, 6)
    }

    fn advance(&self, address: u32, is_write: bool, width: Width) -> u32 {
        let increments = bit(self.control, if is_write { INCREMENTS_WRITE } else { INCREMENTS_READ });
        let ring = field(self.control, 6, 4);
        let moving = if ring != 0 && bit(self.control, RINGS_WRITE) == is_write { (1 << ring) - 1 } else { u32::MAX };
        address & !moving | address.wrapping_add(width as u32 * u32::from(increments)) & moving
    }
}

#[derive(Default)]
pub struct Dma {
    channels: [Channel; CHANNELS],
    busy: u32,
    raised: u32,
    /// For each of the two interrupt lines, what is enabled and what is forced.
    lines: [[u32; 2]; 2],
    timers: [u32; 4],
    timers_due_at: [Picos; 4],
    sniff_control: u32,
    sniff_data: u32,
    /// The channel that made the last transfer, and when the bus is free for the next.
    last: usize,
    free_at: Picos,
}

impl Dma {
    pub fn read(&self, offset: u32) -> u32 {
        let word = offset as usize / 4;
        match offset {
            ..CHANNELS_END => {
                let (index, channel) = (offset / CHANNEL_SIZE, &self.channels[word / 16]);
                match LAYOUT[word / 4 % 4][word % 4] {
                    Register::Read => channel.read,
                    Register::Write => channel.write,
                    Register::Count => channel.count,
                    Register::Control => {
                        let any_error = u32::from(channel.errors != 0) << 31;
                        channel.control | field(self.busy, index, 1) << BUSY | channel.errors | any_error
                    }
                }
            }
            INTR..TIMER0 => match word % 4 {
                0 => self.raised,
                3 => self.status(word / 4 % 2),
                register => self.lines[word / 4 % 2][register - 1],
            },
            TIMER0..MULTI_CHAN_TRIGGER => self.timers[word % 4],
            SNIFF_CTRL => self.sniff_control,
            SNIFF_DATA => {
                let data = if bit(self.sniff_control, 10) { self.sniff_data.reverse_bits() } else { self.sniff_data };
                if bit(self.sniff_control, 11) { !data } else { data }
            }
            N_CHANNELS => CHANNELS as u32,
            _ => 0,
        }
    }

    pub fn write(&mut self, offset: u32, write: Write) {
        let word = offset as usize / 4;
        match offset {
            ..CHANNELS_END => self.write_channel(word / 16, word % 16, write),
            INTR..TIMER0 => match word % 4 {
                0 | 3 => self.raised &= !write.value,
                register => write.apply(&mut self.lines[word / 4 % 2][register - 1]),
            },
            TIMER0..MULTI_CHAN_TRIGGER => write.apply(&mut self.timers[word % 4]),
            MULTI_CHAN_TRIGGER => {
                (0..CHANNELS).filter(|index| write.value >> index & 1 == 1).for_each(|index| self.start(index))
            }
            SNIFF_CTRL => write.apply(&mut self.sniff_control),
            SNIFF_DATA => write.apply(&mut self.sniff_data),
            CHAN_ABORT => self.busy &= !write.value,
            _ => {}
        }
    }

    fn write_channel(&mut self, index: usize, word: usize, write: Write) {
        let channel = &mut self.channels[index];
        match LAYOUT[word / 4][word % 4] {
            Register::Read => write.apply(&mut channel.read),
            Register::Write => write.apply(&mut channel.write),
            Register::Count => write.apply(&mut channel.reload),
            Register::Control => {
                channel.control = write.onto(channel.control) & ((1 << BUSY) - 1);
                channel.errors &= !write.value;
            }
        }
        match (word % 4, write.value) {
            // A zero ends a chain of control blocks, and only then does a quiet channel interrupt.
            (3, 0) => self.raised |= field(channel.control, QUIET, 1) << index,
            (3, _) => self.start(index),
            _ => {}
        }
    }

    fn start(&mut self, index: usize) {
        let channel = &mut self.channels[index];
        if bit(channel.control, ENABLED) && !bit(self.busy, index as u32) {
            channel.count = channel.reload;
            self.busy |= 1 << index;
        }
    }

    fn finish(&mut self, index: usize) {
        let control = self.channels[index].control;
        self.busy &= !(1 << index);
        self.raised |= u32::from(!bit(control, QUIET)) << index;
        let next = field(control, 11, 4) as usize;
        if next != index && next < CHANNELS {
            self.start(next);
        }
    }

    /// The levels of the two interrupt lines.
    #[inline]
    pub fn interrupts(&self) -> u32 {
        u32::from(self.status(0) != 0) | u32::from(self.status(1) != 0) << 1
    }

    #[inline]
    fn status(&self, line: usize) -> u32 {
        self.raised & self.lines[line][0] | self.lines[line][1]
    }

    #[inline]
    pub fn is_busy(&self) -> bool {
        self.busy != 0
    }

    /// The channels that have work, from the one whose turn it is.
    fn working(&self) -> impl Iterator<Item = usize> {
        let in_turn = (1..=CHANNELS).map(|step| (self.last + step) % CHANNELS);
        in_turn.filter(|&index| bit(self.busy, index as u32) && bit(self.channels[index].control, ENABLED))
    }

    pub fn awaited_requests(&self) -> impl Iterator<Item = u32> {
        self.working().map(|index| self.channels[index].request())
    }

    /// The time between two requests of a pacing timer.
    fn timer_period(&self, timer: usize, cycle: Picos) -> Option<Picos> {
        let (dividend, divisor) = (self.timers[timer] >> 16, self.timers[timer] & 0xffff);
        (cycle * Picos::from(divisor)).checked_div(dividend.into())
    }

    fn sniff(&mut self, value: u32, width: Width) {
        let bits = 8 * width as u32;
        let value = if bit(self.sniff_control, 9) { value.swap_bytes() >> (32 - bits) } else { value };
        // The bytes go in as they lie in memory.
        let crc = |state: u32, polynomial: u32, size: u32, reflects: bool| {
            let data = (0..bits).map(|index| field(value, if reflects { index } else { index ^ 7 }, 1));
            let step = |state: u32, data: u32| state << 1 ^ ((field(state, size - 1, 1) ^ data) * polynomial);
            data.fold(state, step) & u32::MAX >> (32 - size)
        };
        self.sniff_data = match field(self.sniff_control, 5, 4) {
            kind @ (0 | 1) => crc(self.sniff_data, 0x04c1_1db7, 32, kind == 1),
            kind @ (2 | 3) => crc(self.sniff_data, 0x1021, 16, kind == 3),
            0xe => self.sniff_data ^ value.count_ones() & 1,
            _ => self.sniff_data.wrapping_add(value),
        };
    }
}

impl Bus {
    /// Makes the transfers that are due.
    pub(super) fn run_dma(&mut self) {
        if self.now < self.io.dma.free_at {
            return;
        }
        for made in 1..=BURST {
            let Some(index) = self.io.dma.working().find(|&index| self.channel_ready_at(index) <= self.now) else {
                break;
            };
            (self.io.dma.last, self.io.dma.free_at) = (index, self.now + made * self.cycle);
            self.transfer(index);
        }
    }

    /// When the next transfer is due, unless a peripheral asks for one earlier.
    pub(super) fn dma_due_at(&self) -> Picos {
        let ready_at = self.io.dma.working().map(|index| self.channel_ready_at(index)).min();
        ready_at.map_or(NEVER, |at| at.max(self.io.dma.free_at))
    }

    fn channel_ready_at(&self, index: usize) -> Picos {
        let (io, channel) = (&self.io, &self.io.dma.channels[index]);
        let request = channel.request() as usize;
        let is_ready = match channel.request() {
            _ if channel.count == 0 => true,
            0..16 => io.pios[request / 8].requests(request % 4)[request / 4 % 2],
            16..20 => io.spis[request / 2 % 2].requests()[request % 2],
            20..24 => io.uarts[request / 2 % 2].requests()[request % 2],
            FIRST_TIMER_REQUEST..PERMANENT_REQUEST => {
                let timer = request - FIRST_TIMER_REQUEST as usize;
                return io.dma.timer_period(timer, self.cycle).map_or(NEVER, |_| io.dma.timers_due_at[timer]);
            }
            request => request == PERMANENT_REQUEST,
        };
        if is_ready { 0 } else { NEVER }
    }

    fn transfer(&mut self, index: usize) {
        let dma = &mut self.io.dma;
        let old = dma.channels[index];
        if old.count == 0 {
            return dma.finish(index);
        }
        if (FIRST_TIMER_REQUEST..PERMANENT_REQUEST).contains(&old.request()) {
            let timer = (old.request() - FIRST_TIMER_REQUEST) as usize;
            let period = dma.timer_period(timer, self.cycle).unwrap_or(0).max(self.cycle);
            dma.timers_due_at[timer] = (self.now / period + 1) * period;
        }
        let width = [Width::Byte, Width::Half, Width::Word, Width::Word][field(old.control, 2, 2) as usize];
        let (read, write) = (old.advance(old.read, false, width), old.advance(old.write, true, width));
        dma.channels[index] = Channel { read, write, count: old.count - 1, ..old };
        match self.copy(index, &old, width) {
            Ok(()) if old.count == 1 => self.io.dma.finish(index),
            Ok(()) => {}
            Err(error) => {
                let dma = &mut self.io.dma;
                dma.channels[index].errors |= 1 << error;
                (dma.busy, dma.raised) = (dma.busy & !(1 << index), dma.raised | 1 << index);
            }
        }
    }

    /// Fails with the bit of the error.
    fn copy(&mut self, index: usize, channel: &Channel, width: Width) -> Result<(), u32> {
        // The cores' own peripherals are out of its reach.
        let reachable = |address: u32| (address < 0xd000_0000).then_some(address & !(width as u32 - 1));
        let value = reachable(channel.read).and_then(|address| self.read(address, width)).ok_or(READ_ERROR)?;
        let value =
            if bit(channel.control, SWAPS_BYTES) { value.swap_bytes() >> (32 - 8 * width as u32) } else { value };
        if bit(channel.control, SNIFFED) && field(self.io.dma.sniff_control, 0, 5) == (index as u32) << 1 | 1 {
            self.io.dma.sniff(value, width);
        }
        reachable(channel.write).and_then(|address| self.store(address, width, value)).ok_or(WRITE_ERROR)
    }
}
