//! Files that are, and are not, images for an RP2040.

use crate::support::{Scratch, root};

const RP2040: u32 = 0xe48b_ff56;

fn our_elf() -> Vec<u8> {
    std::fs::read(root().join("hil/images/openchess.elf")).unwrap()
}

fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

/// The offset of each program header.
fn headers(elf: &[u8]) -> impl Iterator<Item = usize> + use<> {
    (word(elf, 28)..).step_by(32).take(elf[44].into())
}

/// What our image puts in flash.
fn our_flash() -> Vec<u8> {
    let (elf, mut flash) = (our_elf(), Vec::new());
    for header in headers(&elf).filter(|&header| word(&elf, header) == 1 && word(&elf, header + 16) > 0) {
        let (start, size) = (word(&elf, header + 12) - 0x1000_0000, word(&elf, header + 16));
        flash.resize(flash.len().max(start + size), 0xff);
        flash[start..start + size].copy_from_slice(&elf[word(&elf, header + 4)..][..size]);
    }
    flash
}

fn uf2(flash: &[u8], family: u32) -> Vec<u8> {
    let total = flash.len().div_ceil(256) as u32;
    let block = |(index, page): (u32, &[u8])| {
        let header = [0x0a32_4655, 0x9e5d_5157, 0x2000, 0x1000_0000 + 256 * index, 256, index, total, family];
        let mut block: Vec<u8> = header.into_iter().flat_map(u32::to_le_bytes).chain(page.iter().copied()).collect();
        block.resize(508, 0);
        block.into_iter().chain(0x0ab1_6f30_u32.to_le_bytes())
    };
    (0..).zip(flash.chunks(256)).flat_map(block).collect()
}

fn patched(mut file: Vec<u8>, at: usize, bytes: &[u8]) -> Vec<u8> {
    file[at..at + bytes.len()].copy_from_slice(bytes);
    file
}

#[test]
fn a_uf2_runs_and_its_link_is_found_without_symbols() {
    let scratch = Scratch::new();
    scratch.write("board.uf2", uf2(&our_flash(), RP2040));
    scratch.write("game.yaml", "name: AI\ngame: chess\nboard: easy\nsteps:\n  - play: e4 e5");
    scratch.run(&["run", "game.yaml", "--on", "emu=board.uf2"]).exits(0).says("1 passed");
}

#[test]
fn other_files_are_refused_before_anything_is_flashed() {
    let (elf, flash, scratch) = (our_elf(), our_flash(), Scratch::new());
    let first_address = headers(&elf).next().unwrap() + 12;
    for (file, message) in [
        (Vec::new(), "the file is empty"),
        (flash.clone(), "neither ELF nor UF2"),
        (elf[..40].to_vec(), "damaged or cut short"),
        (elf[..elf.len() / 2].to_vec(), "damaged or cut short"),
        (patched(elf.clone(), 4, &[2]), "another chip than the RP2040: it is a 64-bit"),
        (patched(elf.clone(), 18, &[243]), "another chip than the RP2040: its processor is Riscv32"),
        (patched(elf.clone(), 16, &[1]), "not a linked program"),
        (patched(elf.clone(), first_address + 3, &[0x08]), "another chip than the RP2040: it loads at 0x08000"),
        (uf2(&flash, 0xe48b_ff59), "another chip than the RP2040: its UF2 family is the RP2350's"),
        (uf2(&flash, RP2040)[..1024].to_vec(), "it has 2 of its"),
        (uf2(&flash, RP2040)[..1000].to_vec(), "not a multiple of 512"),
        (patched(uf2(&flash, RP2040), 512 + 17, &[9]), "block 2 is not a UF2 block"),
        (uf2(&patched(flash.clone(), 9, &[0x55]), RP2040), "no valid second-stage boot loader"),
    ] {
        scratch.write("image", file);
        scratch.run(&["run", "--on", "emu=image"]).exits(2).says("image: ").says(message);
    }
}
