//! A rig with a tester: two emulated chips, joined at their pins.

use std::io::Write;
use std::path::PathBuf;

use touchmove_emu::{Chip, Jumpers, SoftProbe};

use super::super::*;
use super::desk::Desk;
use super::{OPENING, assert_passed, assert_unreachable, replayed};
use crate::hardware::Pty;
use crate::run::Status;
use crate::spec::openchess;

/// A GPIO of the board and one of the tester, as in the diagram of docs/tester.md.
const WIRES: [(u8, u8); 12] =
    [(25, 2), (15, 3), (16, 4), (17, 5), (18, 6), (19, 7), (20, 8), (21, 9), (5, 10), (7, 11), (4, 12), (6, 13)];
const RESET: Option<u8> = Some(14);
const OUR_SAVES: &str = "saves: 0x101fe000..0x10200000";

fn in_root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// An image that `ci/firmware` builds, as a key of a rig file.
fn firmware(name: &str) -> Option<String> {
    let path = in_root(&format!("target/firmware/images/{name}.elf"));
    if !path.exists() {
        let _ = writeln!(std::io::stderr(), "SKIPPED {name} through the tester: `ci/firmware` has not built it");
    }
    path.exists().then(|| format!("firmware: '{}'", path.display()))
}

/// A desk whose board has these wires to a tester, and its rig file with more keys.
fn wired(wires: &[(u8, u8)], reset: Option<u8>, more: &str) -> (Desk, String) {
    let mut flash = Vec::new();
    for segment in Image::open(Some(&in_root("hil/images/tester.elf"))).unwrap().segments {
        flash.resize(segment.address as usize - 0x1000_0000, 0xff);
        flash.extend(segment.bytes);
    }
    let mut jumpers = Jumpers::to_chip_with(&flash);
    jumpers.join(wires, reset);
    let (desk, tester) = (Desk::with(1), Pty::new().unwrap());
    let keys = format!("tester: {}, {more}", tester.path);
    desk.board(0).chip.probe = SoftProbe::new(&desk.serials[0], Chip::new(Box::new(jumpers)));
    desk.board(0).tester = Some(tester);
    let yaml = desk.rig(0, &keys);
    (desk, yaml)
}

/// The rig file, with the board's own USB port in place of the adapter on its UART.
fn on_usb(desk: &Desk, yaml: &str) -> String {
    let port = desk.folder.path().join("ttyACM0");
    let yaml = yaml.replace(&format!("serial: {},", desk.board(0).port), &format!("serial: {},", port.display()));
    desk.board(0).usb_port = Some(port);
    yaml
}

#[test]
fn our_firmware_without_its_link_plays_resumes_and_is_made_to_forget() {
    let Some(firmware) = firmware("no-link") else { return };
    let (desk, yaml) = wired(&WIRES, RESET, &format!("{firmware}, {OUR_SAVES}"));
    let target = desk.open(&yaml).unwrap();
    assert_passed(replayed(&format!("{OPENING}\n- power: cycle\n- play: e5"), &*target));
    let wrong = replayed("steps:\n- lift: e2\n- expect: {leds: {e2: white, e5: white}}", &*target).unwrap();
    assert_eq!((wrong.status, wrong.divergence.unwrap().line), (Status::Failed, 5));
    let online = replayed("board: easy\nsteps:\n- play: e4", &*target).unwrap();
    assert!(online.status == Status::Skipped && online.reason.unwrap().contains("network"));
}

/// `IMAGE` names an OpenChess sketch built for a Nano RP2040 Connect. It need not conform.
#[test]
fn a_released_image_has_the_same_faults_through_the_tester_as_on_the_emulator() {
    let Some(image) = std::env::var_os("IMAGE").map(|path| std::fs::canonicalize(path).unwrap()) else {
        let _ = writeln!(std::io::stderr(), "SKIPPED a released image through the tester: IMAGE is not set");
        return;
    };
    let keys = format!("firmware: '{}', saves: 0x10ff0000..0x11000000", image.display());
    let (desk, yaml) = wired(&WIRES, RESET, &keys);
    let rig = desk.open(&on_usb(&desk, &yaml)).unwrap();
    let [through_tester, direct] = [rig, emulator(Some(&image), &Options::default()).unwrap()].map(|target| {
        let result = replayed("steps:\n- play: e4 d5\n- power: cycle\n- play: exd5", &*target).unwrap();
        assert!(result.held.contains(&openchess::SAVE_RESUME) && result.held.contains(&openchess::MOVE_CAPTURE));
        result.divergences().map(|found| (found.step, found.signature())).collect::<Vec<_>>()
    });
    assert_eq!(through_tester, direct);
}

#[test]
fn the_check_names_each_wire() {
    let (desk, yaml) = wired(&WIRES, RESET, OUR_SAVES);
    let (steps, outcome) = desk.check(&yaml);
    outcome.unwrap();
    assert_eq!(steps.lines().filter(|line| line.starts_with("wire: ")).count(), 13, "{steps}");
    assert!(steps.contains("wire: latch, from the tester's GP4, reaches GPIO 16\n"), "{steps}");
    assert!(steps.contains("\nboot: ") && steps.contains("\nserial: "), "{steps}");
}

#[test]
fn a_wire_that_is_swapped_open_shorted_or_astray_is_named_before_any_scenario() {
    let but = |removed: &[u8], added: &[(u8, u8)]| -> Vec<_> {
        WIRES.iter().filter(|(_, tester)| !removed.contains(tester)).chain(added).copied().collect()
    };
    for (wires, reset, fault) in [
        (
            but(&[11, 12], &[(4, 11), (7, 12)]),
            RESET,
            "wiring: file b and file c are swapped: the tester's GP12 should reach GPIO 4, and its GP11 GPIO 7\n",
        ),
        (
            but(&[4], &[]),
            RESET,
            "wiring: latch, from the tester's GP4, reaches no pin, but should reach only GPIO 16\n",
        ),
        (but(&[], &[(18, 5)]), RESET, "wiring: LED data, from the tester's GP5, reaches GPIO 17 and GPIO 18, but"),
        (but(&[2], &[(26, 2)]), RESET, "wiring: shift data, from the tester's GP2, reaches GPIO 26, but"),
        (but(&[], &[]), None, "does not reach the board's RUN pin"),
    ] {
        let (desk, yaml) = wired(&wires, reset, OUR_SAVES);
        assert_unreachable(desk.open(&yaml), fault);
    }
}

#[test]
fn a_wiring_file_tells_the_tester_of_another_board() {
    let (desk, yaml) = wired(&WIRES, RESET, &format!("{OUR_SAVES}, wiring: other.yaml"));
    std::fs::write(desk.folder.path().join("other.yaml"), "latch: A0").unwrap();
    assert_unreachable(
        desk.open(&yaml),
        "latch, from the tester's GP4, reaches GPIO 16, but should reach only GPIO 26",
    );
}

#[test]
fn a_usb_port_is_opened_again_after_each_reset_and_one_that_stays_away_is_the_rigs_fault() {
    let Some(firmware) = firmware("usb-serial") else { return };
    let (desk, yaml) = wired(&WIRES, RESET, &format!("{firmware}, saves: none"));
    let target = desk.open(&on_usb(&desk, &yaml)).unwrap();
    let boot = "board: off\nsteps:\n- pieces: none\n- power: on\n- expect: {serial: a fixture}";
    assert_passed(replayed(&format!("{boot}\n- power: cycle\n- expect: {{serial: a fixture}}"), &*target));
    desk.board(0).usb_port = Some(desk.folder.path().join("ttyACM1"));
    assert_unreachable(replayed(boot, &*target), "cannot open the serial port");
}

#[test]
fn a_tester_that_falls_silent_is_the_rigs_fault() {
    let (desk, yaml) = wired(&WIRES, RESET, OUR_SAVES);
    let target = desk.open(&yaml).unwrap();
    // Its port stays, and nothing more comes through it. By then the board has been switched on.
    let (mut looks, mut kept) = (0, Vec::new());
    desk.meanwhile(move |board, _| {
        looks += 1;
        kept.extend(board.tester.take_if(|_| looks > 100));
    });
    assert_unreachable(replayed(OPENING, &*target), "does not answer");
}
