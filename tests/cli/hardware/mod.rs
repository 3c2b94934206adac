//! `emu`, `emu=FILE`, `rig=FILE` and `rig`.
#![cfg(feature = "hardware")]

mod firmware;
mod fixtures;
mod images;

use crate::support::{Scratch, reported, skipped, touchmove};

#[test]
fn the_emulator_certifies_and_is_called_emulated() {
    let ran = reported(&["certify", "openchess", "--on", "emu", "--filter", "openchess.castling.rook"])
        .exits(0)
        .says("emulated");
    let results = ran.report["results"].as_array().unwrap();
    assert!(
        !results.is_empty() && results.iter().all(|result| result["emulated"] == true && result["status"] == "passed")
    );
}

#[test]
fn with_no_probe_it_says_what_to_check() {
    let listing = touchmove(&["rig"]);
    if listing.status == 0 {
        return skipped("a probe is attached");
    }
    listing.exits(3).says("serial ports").says("no debug probe is attached").says("USB cable");
    for file in ["hil/rigs/pico.yaml", "hil/rigs/board.yaml", "hil/rigs/farm.yaml", "hil/rigs/tester.yaml"] {
        touchmove(&["rig", file]).exits(3).says("no debug probe is attached");
        touchmove(&["run", "--on", &format!("rig={file}")])
            .exits(3)
            .says("no debug probe is attached")
            .says("--on emu");
    }
}

#[test]
fn a_bad_rig_file_is_refused_with_its_line() {
    let scratch = Scratch::new();
    scratch.write("notes.txt", "not firmware");
    let farm: String = (0..33).map(|number| format!("\n- probe: 1:2:{number}")).collect();
    for (yaml, message) in [
        (&*format!("rigs:{farm}"), "rig.yaml:34: `rigs` lists more than the limit of 32"),
        ("", "the rig file is empty"),
        ("chip: RP2040\nserail: /dev/ttyACM0", "rig.yaml:2: unknown key `serail`"),
        ("chip: STM32F4", "rig.yaml:1: expected RP2040"),
        ("\nprobe: pico", "rig.yaml:2: expected VID:PID"),
        ("baud: 0", "above 0"),
        ("firmware: absent.elf", "absent.elf: no such file"),
        ("firmware: notes.txt", "neither ELF nor UF2"),
        ("pieces: person\nclock: host", "rig.yaml:2: real pieces move in real time"),
        ("chip: RP2040\ntester: /dev/a", "rig.yaml:2: a rig with a `tester` needs `saves`"),
        ("saves: none", "only for a rig with a `tester`"),
        ("tester: /dev/a\nsaves: 0x101fe100..0x10200000", "rig.yaml:2: expected whole 4 KiB sectors"),
        ("tester: /dev/a\nsaves: 0x10001000..0x10200000", "rig.yaml:2: `saves` overlaps the firmware"),
        ("{tester: /dev/a, serial: /dev/a, saves: none}", "are one port"),
        ("{tester: /dev/a, saves: none, pieces: person}", "leave `pieces` out"),
        ("tester: /dev/a\nsaves: none\nrigs: [probe: '1:2:A', probe: '1:2:B']", "each rig needs"),
        ("pieces: robot", "{command: ./my-arm}"),
        ("tolerances: {silence: soon}", "rig.yaml:1: expected a"),
        ("rigs:\n- probe: 1:2:A\n- probe: 1:2:A", "rig.yaml:3: each rig needs a `probe`"),
    ] {
        scratch.write("rig.yaml", yaml);
        scratch.run(&["rig", "rig.yaml"]).exits(2).says(message);
        scratch.run(&["run", "--on", "rig=rig.yaml"]).exits(2).says(message);
    }
}
