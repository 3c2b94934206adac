//! The cells of the flash chip, and a power cut while they are being changed.

use crate::{MILLISECOND, NEVER, Picos};

const ERASED: u8 = 0xff;
const SECTOR: usize = 4096;
/// A save is taken to be over once flash has been left alone for this long.
const END_OF_SAVE: Picos = 20 * MILLISECOND;

pub struct Flash {
    /// The contents, as far as they have been programmed, are in one of these, and the other is empty. That way a
    /// fetch needs no check but the length of the first.
    mapped: Vec<u8>,
    unmapped: Vec<u8>,
    is_mapped: bool,
    /// How many more bytes may change before the power fails.
    bytes_left: Option<usize>,
    is_cut_short: bool,
    pub power_fails_at: Picos,
}

impl Default for Flash {
    fn default() -> Self {
        let (mapped, unmapped) = (Vec::new(), Vec::new());
        Self { mapped, unmapped, is_mapped: false, bytes_left: None, is_cut_short: false, power_fails_at: NEVER }
    }
}

impl Flash {
    pub const SIZE: u32 = 16 << 20;

    /// What the processor can read of the contents.
    #[inline(always)]
    pub fn mapped(&self) -> &[u8] {
        &self.mapped
    }

    pub fn is_mapped(&self) -> bool {
        self.is_mapped
    }

    pub fn map(&mut self, is_mapped: bool) {
        if std::mem::replace(&mut self.is_mapped, is_mapped) != is_mapped {
            std::mem::swap(&mut self.mapped, &mut self.unmapped);
        }
    }

    pub fn contents(&self) -> &[u8] {
        if self.is_mapped { &self.mapped } else { &self.unmapped }
    }

    fn contents_mut(&mut self) -> &mut Vec<u8> {
        if self.is_mapped { &mut self.mapped } else { &mut self.unmapped }
    }

    pub fn replace(&mut self, contents: &[u8]) {
        let cells = self.contents_mut();
        contents[..contents.len().min(Self::SIZE as usize)].clone_into(cells);
        cells.resize(cells.len().next_multiple_of(SECTOR), ERASED);
    }

    pub fn byte(&self, offset: u32) -> u8 {
        self.contents().get((offset % Self::SIZE) as usize).copied().unwrap_or(ERASED)
    }

    pub fn erase(&mut self, offset: u32, count: u32) {
        let start = offset % Self::SIZE;
        let end = start.saturating_add(count).min(self.contents().len() as u32);
        (start..end).for_each(|offset| self.set(offset, ERASED));
    }

    /// Programming can only clear bits.
    pub fn program(&mut self, offset: u32, bytes: &[u8]) {
        for (offset, byte) in (offset % Self::SIZE..).zip(bytes) {
            self.set(offset % Self::SIZE, self.byte(offset) & byte);
        }
    }

    fn set(&mut self, offset: u32, value: u8) {
        if self.byte(offset) == value {
            return;
        }
        match &mut self.bytes_left {
            Some(0) => return self.is_cut_short = true,
            Some(left) => *left -= 1,
            None => {}
        }
        let (cells, offset) = (self.contents_mut(), offset as usize);
        cells.resize(cells.len().max((offset + 1).next_multiple_of(SECTOR)), ERASED);
        cells[offset] = value;
    }

    pub fn cut_after(&mut self, bytes: Option<usize>) {
        (self.bytes_left, self.is_cut_short, self.power_fails_at) = (bytes, false, NEVER);
    }

    /// Is told of the time after each erase or write.
    pub fn schedule_cut(&mut self, now: Picos) {
        if self.bytes_left.is_some() {
            self.power_fails_at = if self.is_cut_short { now } else { now + END_OF_SAVE };
        }
    }
}
