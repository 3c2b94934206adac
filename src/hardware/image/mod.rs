//! A firmware image, read from ELF or UF2 and checked to be an RP2040's before anything is flashed.

mod elf;
mod uf2;

use std::ops::Range;
use std::path::Path;

use touchmove_emu::has_second_stage;
use touchmove_logic::test_link::CHANNEL;

use crate::input::{InputError, read_bytes};

pub const FLASH: Range<u64> = 0x1000_0000..0x1100_0000;
pub const RAM: Range<u64> = 0x2000_0000..0x2004_2000;
/// Room for a full flash chip as UF2, or for an ELF with its debug information.
const MAX_BYTES: u64 = 128 << 20;
const BUILT_IN: &[u8] = include_bytes!("../../../hil/images/openchess.elf");

#[derive(Debug)]
pub struct Image {
    pub name: String,
    /// In order of address, and all in flash or all in RAM.
    pub segments: Vec<Segment>,
    /// The vector table of an image that runs from RAM, and so is loaded again after each reset.
    pub ram_vectors: Option<u64>,
    pub has_link: bool,
    symbols: Vec<Symbol>,
}

#[derive(Debug)]
pub struct Segment {
    pub address: u64,
    pub bytes: Vec<u8>,
}

#[derive(Debug)]
struct Symbol {
    name: String,
    range: Range<u64>,
}

impl Image {
    /// Our own firmware, or else the one in this file.
    pub fn open(path: Option<&Path>) -> Result<Self, InputError> {
        match path {
            Some(path) => Self::parse(&path.display().to_string(), &read_bytes(path, MAX_BYTES)?),
            None => Self::parse("the built-in firmware", BUILT_IN),
        }
    }

    pub fn parse(name: &str, file: &[u8]) -> Result<Self, InputError> {
        let contents = match file {
            [] => Err(InputError::new("the file is empty")),
            _ if file.starts_with(elf::MAGIC) => elf::read(file),
            _ if file.starts_with(uf2::MAGIC) => uf2::read(file).map(|segments| (segments, Vec::new())),
            _ => Err(InputError::new("this is not a firmware image: it is neither ELF nor UF2")),
        };
        contents
            .and_then(|(segments, symbols)| Self::check(name, segments, symbols))
            .map_err(|error| error.in_file(name))
    }

    fn check(name: &str, segments: Vec<Segment>, symbols: Vec<Symbol>) -> Result<Self, InputError> {
        let mut segments = joined(segments)?;
        if let Some(stray) = segments.iter().find(|segment| !segment.is_in(&FLASH) && !segment.is_in(&RAM)) {
            let Range { start, end } = stray.range();
            return Err(for_another_chip(&format!(
                "it loads at {start:#010x}..{end:#010x}, which is neither flash nor RAM"
            )));
        }
        let first = segments.first().ok_or_else(|| InputError::new("the image holds nothing to load"))?;
        let ram_vectors = if first.is_in(&RAM) { Some(first.find_vector_table()?) } else { None };
        if ram_vectors.is_none() {
            if first.address != FLASH.start || !has_second_stage(&first.bytes) {
                let cause = "an RP2040 would not boot this image: it has no valid second-stage boot loader (boot2)";
                let hint =
                    "flash must start with 252 bytes of boot2 and their CRC-32; an image for another chip has none";
                return Err(InputError::new(cause).hint(hint.to_owned()));
            }
            // A power cycle would lose them.
            segments.retain(|segment| segment.is_in(&FLASH));
        }
        let names_link =
            |segment: &Segment| segment.bytes.windows(CHANNEL.len()).any(|text| text == CHANNEL.as_bytes());
        Ok(Self { name: name.into(), has_link: segments.iter().any(names_link), segments, ram_vectors, symbols })
    }

    pub fn size(&self) -> usize {
        self.segments.iter().map(|segment| segment.bytes.len()).sum()
    }

    pub fn address_of(&self, name: &str) -> Option<u64> {
        self.symbols.iter().find(|symbol| symbol.name == name).map(|symbol| symbol.range.start)
    }

    /// The name of the function or object at an address.
    pub fn symbol_at(&self, address: u32) -> Option<String> {
        let symbol = self.symbols.iter().find(|symbol| symbol.range.contains(&address.into()))?;
        Some(format!("{:#}", rustc_demangle::demangle(&symbol.name)))
    }
}

impl Segment {
    pub fn range(&self) -> Range<u64> {
        self.address..self.address + self.bytes.len() as u64
    }

    fn is_in(&self, memory: &Range<u64>) -> bool {
        memory.start <= self.address && self.range().end <= memory.end
    }

    /// It comes first, or after the 256 bytes of start-up code that the Pico SDK puts there.
    fn find_vector_table(&self) -> Result<u64, InputError> {
        let word = |offset: usize| Some(u64::from(u32::from_le_bytes(*self.bytes.get(offset..)?.first_chunk()?)));
        let is_table = |&offset: &usize| {
            word(offset).is_some_and(|stack| (RAM.start..=RAM.end).contains(&stack))
                && word(offset + 4).is_some_and(|reset| reset % 2 == 1 && RAM.contains(&reset))
        };
        let offset = [0, 256].into_iter().find(is_table);
        let offset = offset
            .ok_or_else(|| InputError::new("the image loads into RAM, but does not start with a vector table"))?;
        Ok(self.address + offset as u64)
    }
}

fn joined(mut pieces: Vec<Segment>) -> Result<Vec<Segment>, InputError> {
    pieces.retain(|piece| !piece.bytes.is_empty());
    pieces.sort_by_key(|piece| piece.address);
    let mut segments: Vec<Segment> = Vec::new();
    for piece in pieces {
        match segments.last_mut() {
            Some(last) if last.range().end > piece.address => {
                return Err(InputError::new(format!("the image is damaged: it loads {:#010x} twice", piece.address)));
            }
            Some(last) if last.range().end == piece.address => last.bytes.extend(piece.bytes),
            _ => segments.push(piece),
        }
    }
    Ok(segments)
}

fn for_another_chip(why: &str) -> InputError {
    InputError::new(format!("this image is for another chip than the RP2040: {why}"))
        .hint("build it for a Cortex-M0+ (thumbv6m-none-eabi), with flash at 0x10000000".to_owned())
}
