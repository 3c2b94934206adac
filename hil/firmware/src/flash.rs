//! The two sectors of flash that hold the saved game, written through the boot ROM.

use core::mem::transmute;

use touchmove_logic::{FLASH_PAGE, FLASH_SECTOR, FLASH_SIZE};

const MAPPED_AT: usize = 0x1000_0000;
/// As in memory.x.
const START: usize = (2 << 20) - FLASH_SIZE;
const ERASED: u8 = 0xff;

#[derive(Default)]
pub struct Flash {
    /// How many more bytes may change before a power cut, which the host has asked for.
    fuse: Option<u32>,
    written: bool,
}

impl Flash {
    pub fn cut_after(&mut self, bytes: Option<u32>) {
        (self.fuse, self.written) = (bytes, false);
    }

    /// Whether the power has gone, as far as the rest of the firmware may tell.
    pub fn is_cut(&self) -> bool {
        self.written && self.fuse.is_some()
    }

    pub fn read(&self, offset: usize, bytes: &mut [u8]) {
        assert!(offset + bytes.len() <= FLASH_SIZE);
        // SAFETY: the range is mapped, and no Rust object lies in it.
        unsafe { bytes.as_mut_ptr().copy_from_nonoverlapping((MAPPED_AT + START + offset) as *const u8, bytes.len()) };
    }

    /// A blank sector is left alone, which spares a rig's flash.
    pub fn erase(&mut self, offset: usize) {
        let mut sector = [0; FLASH_SECTOR];
        self.read(offset, &mut sector);
        self.written = true;
        if sector == [ERASED; FLASH_SECTOR] {
            return;
        }
        write(offset, None);
        if self.fuse.is_some() {
            // Puts back what a cut would have left.
            self.change(&mut sector, &[ERASED; FLASH_SECTOR]);
            write(offset, Some(&sector));
        }
    }

    pub fn program(&mut self, offset: usize, page: &[u8; FLASH_PAGE]) {
        let mut programmed = [ERASED; FLASH_PAGE];
        self.change(&mut programmed, page);
        self.written = true;
        write(offset, Some(&programmed));
    }

    /// Makes `bytes` like `wanted`, for as long as the power lasts.
    fn change(&mut self, bytes: &mut [u8], wanted: &[u8]) {
        for (byte, &wanted) in bytes.iter_mut().zip(wanted) {
            if *byte != wanted && self.fuse != Some(0) {
                (*byte, self.fuse) = (wanted, self.fuse.map(|left| left - 1));
            }
        }
    }
}

type Routine = unsafe extern "C" fn(usize, usize, usize, usize);

/// Programs whole pages, or with no data erases a sector.
fn write(offset: usize, data: Option<&[u8]>) {
    assert!(offset + data.map_or(FLASH_SECTOR, <[u8]>::len) <= FLASH_SIZE);
    let (operation, arguments) = match data {
        Some(data) => (b"RP", [START + offset, data.as_ptr() as usize, data.len(), 0]),
        None => (b"RE", [START + offset, FLASH_SECTOR, 1 << 16, 0xd8]),
    };
    // Connect the flash, unmap it, write, flush the cache, and map it again.
    let routines = [b"IF", b"EX", operation, b"FC", b"CX"].map(rom_routine);
    // SAFETY: interrupts are masked, the other core is asleep, and the range holds no code.
    unsafe { call_from_ram(&routines, &arguments) };
}

fn rom_routine(code: &[u8; 2]) -> Routine {
    // SAFETY: the datasheet (2.8.3) puts the table's address at 0x14 and its lookup routine's at 0x18.
    unsafe {
        let pointer = |at: usize| usize::from((at as *const u16).read_volatile());
        let look_up = transmute::<usize, extern "C" fn(usize, u32) -> Routine>(pointer(0x18));
        look_up(pointer(0x14), u16::from_le_bytes(*code).into())
    }
}

/// Flash cannot be read meanwhile, so this lives in RAM and calls nothing else.
#[inline(never)]
#[unsafe(link_section = ".data.call_from_ram")]
unsafe fn call_from_ram(routines: &[Routine; 5], &[a, b, c, d]: &[usize; 4]) {
    for routine in routines {
        // SAFETY: the caller's; a routine ignores the arguments that it does not take.
        unsafe { routine(a, b, c, d) };
    }
}
