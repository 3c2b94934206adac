//! An image as UF2, the blocks that the boot ROM takes over USB.

use super::{Segment, for_another_chip};
use crate::input::InputError;

pub const MAGIC: &[u8] = b"UF2\n\x57\x51\x5d\x9e";
const END_MAGIC: &[u8] = b"\x30\x6f\xb1\x0a";
const NOT_FOR_FLASH: u32 = 0x0001;
const HAS_FAMILY: u32 = 0x2000;
const RP2040: u32 = 0xe48b_ff56;
const RP2350: std::ops::RangeInclusive<u32> = 0xe48b_ff57..=0xe48b_ff5b;
const PAYLOAD: std::ops::Range<usize> = 32..508;

pub fn read(file: &[u8]) -> Result<Vec<Segment>, InputError> {
    let damaged = |why: String| InputError::new(format!("the UF2 file is damaged or cut short: {why}"));
    let (blocks, []) = file.as_chunks::<512>() else {
        return Err(damaged("its size is not a multiple of 512 bytes".into()));
    };
    let (mut segments, mut promised, mut foreign) = (Vec::new(), 0, None);
    for (number, block) in (1..).zip(blocks) {
        let word = |index: usize| u32::from_le_bytes(block.as_chunks().0[index]);
        let (flags, address, size, total) = (word(2), word(3), word(4), word(6));
        let payload =
            block[PAYLOAD].get(..size as usize).filter(|_| block.starts_with(MAGIC) && block.ends_with(END_MAGIC));
        let payload = payload.ok_or_else(|| damaged(format!("block {number} is not a UF2 block")))?;
        // One file may hold images for several chips. The boot ROM takes only its own.
        match (flags & HAS_FAMILY != 0).then(|| word(7)) {
            Some(RP2040) => {
                let bytes = if flags & NOT_FOR_FLASH == 0 { payload.to_vec() } else { Vec::new() };
                segments.push(Segment { address: address.into(), bytes });
                promised = promised.max(total as usize);
            }
            family => foreign = family,
        }
    }
    match (segments.len(), foreign) {
        (0, Some(family)) if RP2350.contains(&family) => Err(for_another_chip("its UF2 family is the RP2350's")),
        (0, Some(family)) => Err(for_another_chip(&format!("its UF2 family is {family:#010x}"))),
        (0, None) => Err(for_another_chip("its UF2 blocks name no family")),
        (found, _) if found < promised => Err(damaged(format!("it has {found} of its {promised} blocks"))),
        _ => Ok(segments),
    }
}
