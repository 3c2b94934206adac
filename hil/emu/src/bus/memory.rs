use super::{FLASH, Flash, RAM, RAM_END, Width};
use crate::rom;

const RAM_WORDS: usize = (RAM_END - RAM) as usize / 4;
const UNSTRIPED: std::ops::Range<u32> = 0x2100_0000..0x2104_0000;
/// RAM does not wake up zeroed, and firmware must not count on it.
const UNSET: u32 = 0xa5a5_a5a5;
/// How many of the latest changes to RAM are remembered.
const JOURNAL: usize = 256;

/// ROM, RAM and the flash chip: all that a reset leaves alone.
pub struct Memory {
    rom: Vec<u8>,
    ram: Box<[u32; RAM_WORDS]>,
    pub flash: Flash,
    changes: u64,
    /// For each change, the index of the word and what it held before.
    journal: [(u32, u32); JOURNAL],
}

impl Memory {
    pub fn new() -> Self {
        let ram = Box::new([UNSET; RAM_WORDS]);
        Self { rom: rom::image(), ram, flash: Flash::default(), changes: 0, journal: [(0, 0); JOURNAL] }
    }

    pub fn clear_ram(&mut self) {
        self.ram.fill(UNSET);
    }

    /// An instruction from the programmed part of flash, or from RAM.
    #[inline(always)]
    pub fn fetch(&self, address: u32) -> Option<u32> {
        if let Some(opcode) = bytes_at(self.flash.mapped(), address.wrapping_sub(FLASH), Width::Half) {
            return Some(opcode);
        }
        std::hint::cold_path();
        self.read_ram(address, Width::Half)
    }

    /// An aligned read from RAM, or from the programmed part of flash, at their usual addresses.
    #[inline(always)]
    pub fn read(&self, address: u32, width: Width) -> Option<u32> {
        if !address.is_multiple_of(width as u32) {
            return None;
        }
        self.read_ram(address, width).or_else(|| bytes_at(self.flash.mapped(), address.wrapping_sub(FLASH), width))
    }

    /// An aligned read from the ROM, from the rest of flash, or through an alias.
    #[inline]
    pub fn read_elsewhere(&self, address: u32, width: Width) -> Option<u32> {
        match address >> 24 {
            0x00 => bytes_at(&self.rom, address, width),
            0x10..=0x13 if self.flash.is_mapped() => {
                Some(bytes_at(self.flash.mapped(), address % Flash::SIZE, width).unwrap_or(width.mask()))
            }
            0x21 => self.read_ram(unalias(address), width),
            _ => None,
        }
    }

    #[inline(always)]
    fn read_ram(&self, address: u32, width: Width) -> Option<u32> {
        self.ram.get(address.wrapping_sub(RAM) as usize / 4).map(|&word| width.extract(word, address))
    }

    /// An aligned write to RAM at its usual address.
    #[inline(always)]
    pub fn write(&mut self, address: u32, width: Width, value: u32) -> Option<()> {
        let index = address.wrapping_sub(RAM) / 4;
        let word = self.ram.get_mut(index as usize).filter(|_| address.is_multiple_of(width as u32))?;
        let (old, new) = (*word, width.insert(*word, address, value));
        *word = new;
        // A write that changes nothing is overwritten by the next, which spares a branch.
        self.journal[self.changes as usize % JOURNAL] = (index, old);
        self.changes += u64::from(old != new);
        Some(())
    }

    /// How many writes have changed RAM.
    #[inline(always)]
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Whether RAM is known to hold what it held after that many changes.
    pub fn is_as_it_was(&self, changes: u64) -> bool {
        let entry = |change: u64| self.journal[change as usize % JOURNAL];
        self.changes - changes < JOURNAL as u64
            && (changes..self.changes).all(|change| {
                let (index, old) = entry(change);
                self.ram[index as usize] == old || (changes..change).any(|earlier| entry(earlier).0 == index)
            })
    }
}

#[inline(always)]
fn bytes_at(bytes: &[u8], offset: u32, width: Width) -> Option<u32> {
    let bytes = bytes.get(offset as usize..offset as usize + width as usize)?;
    Some(match width {
        Width::Byte => bytes[0].into(),
        Width::Half => u16::from_le_bytes(*bytes.first_chunk()?).into(),
        Width::Word => u32::from_le_bytes(*bytes.first_chunk()?),
    })
}

/// The main window of RAM interleaves four banks word by word. The other shows them one after another.
#[inline]
pub fn unalias(address: u32) -> u32 {
    let (bank, offset) = (address >> 16 & 3, address & 0xffff);
    if UNSTRIPED.contains(&address) { RAM | (offset & !3) << 2 | bank << 2 | offset & 3 } else { address }
}
