//! The programs of hil/fixtures, which `ci/firmware` builds on rp2040-hal. They have no test link.

use crate::support::{Ran, Scratch, root, skipped};

/// Each fixture prints the summary only if its own part works.
const SET_UP: &str =
    "board: off\nsteps:\n- pieces: none\n- power: on\n- expect: {serial: 10/10 passed}\n- place: a1 e7";

fn run(name: &str, scenario: &str) -> Option<Ran> {
    let image = root().join(format!("target/firmware/images/{name}.elf"));
    if !image.exists() {
        skipped(&format!("`ci/firmware` has not built {name}"));
        return None;
    }
    let scratch = Scratch::new();
    scratch.write("test.yaml", format!("game: chess\n{scenario}"));
    Some(scratch.run(&["run", "test.yaml", "--on", &format!("emu={}", image.display())]))
}

fn passes(name: &str, scenario: &str) {
    if let Some(ran) = run(name, scenario) {
        ran.exits(0).says("1 passed");
    }
}

#[test]
fn dma_feeds_the_leds() {
    passes("dma", SET_UP);
}

#[test]
fn the_roms_floating_point_works() {
    passes("rom-floats", SET_UP);
}

#[test]
fn lines_come_over_usb() {
    passes("usb-serial", SET_UP);
}

#[test]
fn the_second_core_scans_and_its_fault_is_named() {
    passes("second-core", SET_UP);
    if let Some(ran) = run("second-core", "board: power-on\nsteps:\n- place: d4\n- wait: 1s") {
        ran.exits(1).says("the firmware's second core took a HardFault");
    }
}

#[test]
fn the_ai_mode_is_judged_through_the_wifi_module() {
    passes("wifi", "board: easy\nsteps:\n- play: e4 d5 exd5");
}

#[test]
fn the_power_is_cut_within_a_real_write_to_flash() {
    passes("no-link", "steps:\n- play: e4\n- power: {cut-in-save: 9}\n- play: e5\n- power: cycle");
}
