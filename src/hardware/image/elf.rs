//! A linked program as ELF: what it loads, and the names of its functions and objects.

use object::elf::{ET_EXEC, PT_LOAD, SHF_ALLOC, Tag_File};
use object::read::elf::{ElfFile32, FileHeader, ProgramHeader, SectionHeader};
use object::{Architecture, LittleEndian as LE, Object, ObjectSymbol, SymbolKind};

use super::{FLASH, RAM, Segment, Symbol, for_another_chip};
use crate::input::InputError;

pub const MAGIC: &[u8] = b"\x7fELF";

/// Far more than any firmware has. Symbols past these are not read.
const MAX_SYMBOLS: usize = 200_000;
const LONGEST_NAME: usize = 500;

type Elf<'a> = ElfFile32<'a, LE>;

pub fn read(file: &[u8]) -> Result<(Vec<Segment>, Vec<Symbol>), InputError> {
    // The class and the byte order.
    if matches!(file.get(4..6), Some([2, _] | [_, 2])) {
        return Err(for_another_chip("it is a 64-bit or big-endian program"));
    }
    let elf = Elf::parse(file).map_err(damaged)?;
    if elf.architecture() != Architecture::Arm {
        return Err(for_another_chip(&format!("its processor is {:?}", elf.architecture())));
    }
    if let Some(architecture) = later_architecture(&elf) {
        return Err(for_another_chip(&format!("it is built for {architecture}, and the RP2040 has ARMv6-M")));
    }
    if elf.elf_header().e_type(LE) != ET_EXEC {
        return Err(InputError::new("this ELF file is an object or a library, not a linked program"));
    }
    Ok((segments(&elf)?, symbols(&elf)))
}

fn damaged(why: impl std::fmt::Display) -> InputError {
    InputError::new(format!("the ELF file is damaged or cut short: {why}"))
}

fn segments(elf: &Elf) -> Result<Vec<Segment>, InputError> {
    let loaded_sections = elf.elf_section_table().iter().filter(|section| section.sh_flags(LE).contains(SHF_ALLOC));
    let first_loaded = loaded_sections.map(|section| section.sh_offset(LE)).min().unwrap_or(0);
    let mut room = (FLASH.end - FLASH.start + RAM.end - RAM.start) as usize;
    let mut segments = Vec::new();
    for header in elf.elf_program_headers().iter().filter(|header| header.p_type(LE) == PT_LOAD) {
        let bytes = header.data(LE, elf.data()).map_err(|()| damaged("a segment lies past its end"))?;
        room = room.checked_sub(bytes.len()).ok_or_else(|| for_another_chip("it is larger than 16 MiB"))?;
        // Some linkers put the file's own headers at the start of the first segment.
        let skipped = first_loaded.saturating_sub(header.p_offset(LE));
        let bytes = bytes.get(skipped as usize..).unwrap_or_default().to_vec();
        segments.push(Segment { address: u64::from(header.p_paddr(LE)) + u64::from(skipped), bytes });
    }
    Ok(segments)
}

fn symbols(elf: &Elf) -> Vec<Symbol> {
    let named = elf.symbols().filter(|symbol| matches!(symbol.kind(), SymbolKind::Text | SymbolKind::Data));
    let symbols = named.take(MAX_SYMBOLS).filter_map(|symbol| {
        // The low bit of a function's address only says that it is Thumb code.
        let start = symbol.address() & !u64::from(symbol.kind() == SymbolKind::Text);
        let name = crate::input::excerpt(symbol.name().ok()?, LONGEST_NAME).into_owned();
        Some(Symbol { name, range: start..start + symbol.size() })
    });
    symbols.collect()
}

/// The architecture that the build attributes name, if it has instructions that a Cortex-M0+ lacks.
fn later_architecture(elf: &Elf) -> Option<&'static str> {
    const CPU_RAW_NAME: u64 = 4;
    const CPU_NAME: u64 = 5;
    const CPU_ARCH: u64 = 6;
    const CONFORMANCE: u64 = 67;
    let (_, section) = elf.elf_section_table().section_by_name(LE, b".ARM.attributes")?;
    let public = section.attributes(LE, elf.data()).ok()?.subsections().ok()?.next().ok()??;
    let mut attributes = public.subsubsections().next().ok()?.filter(|part| part.tag() == Tag_File)?.attributes();
    loop {
        match attributes.read_tag().ok()?? {
            CPU_RAW_NAME | CPU_NAME | CONFORMANCE => _ = attributes.read_string().ok()?,
            CPU_ARCH => break,
            _ => return None,
        }
    }
    match attributes.read_integer().ok()? {
        10 => Some("ARMv7"),
        13 => Some("ARMv7E-M"),
        14.. => Some("ARMv8"),
        _ => None,
    }
}
