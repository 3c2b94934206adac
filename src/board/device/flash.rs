//! NOR flash that outlives a power cut, even one in the middle of a write.

use std::collections::BTreeMap;

use touchmove_logic::FLASH_SECTOR;

const ERASED: u8 = 0xff;

/// Only the sectors that were ever written take memory.
#[derive(Debug, Default)]
pub struct Flash {
    sectors: BTreeMap<usize, Box<[u8; FLASH_SECTOR]>>,
    /// How many more bytes may change before the power goes.
    fuse: Option<usize>,
    written: bool,
}

impl Flash {
    /// Arms a power cut, or disarms it.
    pub fn cut_after(&mut self, bytes: Option<usize>) {
        (self.fuse, self.written) = (bytes, false);
    }

    /// Whether the power goes as soon as the current save is over, if not before.
    pub fn is_cut_due(&self) -> bool {
        self.written && self.fuse.is_some()
    }

    pub fn read(&self, offset: usize, bytes: &mut [u8]) {
        let (first, rest) = bytes.split_at_mut(bytes.len().min(FLASH_SECTOR - offset % FLASH_SECTOR));
        match self.sectors.get(&(offset / FLASH_SECTOR)) {
            Some(sector) => first.copy_from_slice(&sector[offset % FLASH_SECTOR..][..first.len()]),
            None => first.fill(ERASED),
        }
        for (index, chunk) in rest.chunks_mut(FLASH_SECTOR).enumerate() {
            self.read(offset + first.len() + index * FLASH_SECTOR, chunk);
        }
    }

    /// Erases the sector that holds `offset`.
    pub fn erase(&mut self, offset: usize) {
        self.written = true;
        if let Some(sector) = self.sectors.get_mut(&(offset / FLASH_SECTOR)) {
            sector.iter_mut().for_each(|cell| change(cell, ERASED, &mut self.fuse));
        }
    }

    /// Programming can only clear bits.
    pub fn program(&mut self, offset: usize, bytes: &[u8]) {
        self.written = true;
        for (at, &byte) in (offset..).zip(bytes).filter(|(_, byte)| **byte != ERASED) {
            let sector = self.sectors.entry(at / FLASH_SECTOR).or_insert_with(|| Box::new([ERASED; FLASH_SECTOR]));
            let cell = &mut sector[at % FLASH_SECTOR];
            change(cell, *cell & byte, &mut self.fuse);
        }
    }
}

fn change(cell: &mut u8, value: u8, fuse: &mut Option<usize>) {
    if *cell != value && *fuse != Some(0) {
        *cell = value;
        *fuse = fuse.map(|left| left - 1);
    }
}
