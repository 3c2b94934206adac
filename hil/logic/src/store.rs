//! The saved game, kept so that a power cut at any byte leaves the old one or the new one.
//!
//! Each save takes the next page of a ring of two sectors, and the valid page with the highest serial
//! number counts. A sector is erased only on the way into it, when the newest page is in the other.
//!
//! A page holds a CRC-32 of the rest (4 bytes), the serial number (4), the mode (1), and a FEN padded
//! with 0xFF. A page without a FEN says that no game is saved.

use core::fmt::Write;

use arrayvec::ArrayString;

use crate::chess::Position;
use crate::engine::Level;
use crate::game::Mode;
use crate::{FLASH_PAGE, FLASH_SECTOR, FLASH_SIZE, Hardware};

const BLANK: [u8; FLASH_PAGE] = [0xff; FLASH_PAGE];
const SERIAL: usize = 4;
const MODE: usize = 8;
const FEN: usize = 9;
const LONGEST_FEN: usize = 100;
const END: usize = FEN + LONGEST_FEN;

#[derive(Debug, Default)]
pub struct Store {
    serial: u32,
    next_page: usize,
    holds_game: bool,
}

impl Store {
    /// Finds the saved game, and where the next save goes.
    pub fn load(&mut self, hardware: &mut dyn Hardware) -> Option<(Mode, Position)> {
        let (mut page, mut newest) = (BLANK, None);
        for offset in (0..FLASH_SIZE).step_by(FLASH_PAGE) {
            hardware.read_flash(offset, &mut page);
            let serial = u32::from_le_bytes(core::array::from_fn(|byte| page[SERIAL + byte]));
            if page != BLANK && page[..SERIAL] == checksum(&page) && serial > self.serial {
                (self.serial, self.next_page) = (serial, page_after(offset));
                newest = decode(&page);
            }
        }
        self.holds_game = newest.is_some();
        newest
    }

    pub fn save(&mut self, mode: Mode, position: &Position, hardware: &mut dyn Hardware) {
        let mut fen = ArrayString::<LONGEST_FEN>::new();
        if write!(fen, "{position}").is_ok() {
            let mut page = BLANK;
            page[MODE] = mode.level().map_or(0, |level| level.depth);
            page[FEN..FEN + fen.len()].copy_from_slice(fen.as_bytes());
            self.append(page, hardware);
            self.holds_game = true;
        }
    }

    pub fn clear(&mut self, hardware: &mut dyn Hardware) {
        if core::mem::take(&mut self.holds_game) {
            self.append(BLANK, hardware);
        }
    }

    fn append(&mut self, mut page: [u8; FLASH_PAGE], hardware: &mut dyn Hardware) {
        self.serial = self.serial.saturating_add(1);
        page[SERIAL..MODE].copy_from_slice(&self.serial.to_le_bytes());
        let checksum = checksum(&page);
        page[..SERIAL].copy_from_slice(&checksum);
        let offset = self.blank_page(hardware);
        hardware.program_flash(offset, &page);
    }

    /// Steps over any pages that a power cut left half written.
    fn blank_page(&mut self, hardware: &mut dyn Hardware) -> usize {
        let mut page = BLANK;
        loop {
            let offset = self.next_page;
            self.next_page = page_after(offset);
            if offset.is_multiple_of(FLASH_SECTOR) {
                hardware.erase_flash(offset);
                return offset;
            }
            hardware.read_flash(offset, &mut page);
            if page == BLANK {
                return offset;
            }
        }
    }
}

fn page_after(offset: usize) -> usize {
    (offset + FLASH_PAGE) % FLASH_SIZE
}

fn decode(page: &[u8; FLASH_PAGE]) -> Option<(Mode, Position)> {
    let fen = page[FEN..END].split(|&byte| byte == 0xff).next()?;
    let mode = Level::ALL.iter().find(|level| level.depth == page[MODE]).map_or(Mode::TwoPlayers, Mode::Bot);
    Some((mode, Position::from_fen(core::str::from_utf8(fen).ok()?)?))
}

fn checksum(page: &[u8; FLASH_PAGE]) -> [u8; 4] {
    let step = |crc: u32| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
    let crc =
        page[SERIAL..END].iter().fold(u32::MAX, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), |crc, _| step(crc)));
    (!crc).to_le_bytes()
}
