use super::{RAM, RAM_END, Width};
use crate::rom;

const FLASH_SIZE: usize = 16 << 20;
const RAM_SIZE: usize = (RAM_END - RAM) as usize;
const UNSTRIPED: std::ops::Range<u32> = 0x2100_0000..0x2104_0000;

/// ROM, RAM and the flash chip: all that a reset leaves alone.
pub struct Memory {
    rom: Vec<u8>,
    ram: Vec<u8>,
    /// As far as it has been programmed. The rest reads as erased.
    pub flash: Vec<u8>,
}

impl Memory {
    pub fn new() -> Self {
        // RAM does not wake up zeroed, and firmware must not count on it.
        Self { rom: rom::image(), ram: vec![0xa5; RAM_SIZE], flash: Vec::new() }
    }

    #[inline(always)]
    pub fn read(&self, address: u32, width: Width) -> Option<u32> {
        match address >> 24 {
            0x10..=0x13 => Some(read(&self.flash, address as usize % FLASH_SIZE, width).unwrap_or(width.mask())),
            0x20 | 0x21 => read(&self.ram, ram_offset(address), width),
            0x00 => read(&self.rom, address as usize, width),
            _ => None,
        }
    }

    /// Writes to RAM, and says whether that changed it.
    #[inline(always)]
    pub fn write(&mut self, address: u32, width: Width, value: u32) -> Option<bool> {
        let new = &value.to_le_bytes()[..width as usize];
        let old = self.ram.get_mut(ram_offset(address)..)?.get_mut(..new.len())?;
        let changed = old != new;
        old.copy_from_slice(new);
        Some(changed)
    }

    pub fn erase(&mut self, offset: u32, count: u32) {
        self.flash.iter_mut().skip(offset as usize % FLASH_SIZE).take(count as usize).for_each(|byte| *byte = 0xff);
    }

    /// Programming can only clear bits.
    pub fn program(&mut self, offset: u32, byte: u8) {
        let offset = offset as usize % FLASH_SIZE;
        if offset >= self.flash.len() {
            self.flash.resize((offset + 1).next_multiple_of(4096), 0xff);
        }
        self.flash[offset] &= byte;
    }
}

#[inline(always)]
fn read(bytes: &[u8], offset: usize, width: Width) -> Option<u32> {
    let mut word = [0; 4];
    word[..width as usize].copy_from_slice(bytes.get(offset..offset + width as usize)?);
    Some(u32::from_le_bytes(word))
}

/// The main window interleaves four banks word by word; the other shows them one after another.
#[inline(always)]
fn ram_offset(address: u32) -> usize {
    if UNSTRIPED.contains(&address) {
        let (bank, offset) = (address >> 16 & 3, address & 0xffff);
        return ((offset & !3) << 2 | bank << 2 | offset & 3) as usize;
    }
    address.wrapping_sub(RAM) as usize
}
