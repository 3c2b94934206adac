//! Real pieces, moved by a person or by an actuator.

use std::time::Duration;

use cozy_chess::Square;

use super::desk::{Board, Desk};
use super::{OPENING, assert_passed, assert_unreachable, replayed};
use crate::run::Status;

/// Does what a line such as `lift e2 d2` says. Other lines move nothing.
fn obey(board: &mut Board, line: &str) {
    let squares: u64 = line.split(' ').flat_map(str::parse).map(|square: Square| square.bitboard().0).sum();
    let placed = if line.contains("place") { squares } else { 0 };
    board.chip.pins(|pins| pins.pcb.magnets = pins.pcb.magnets & !squares | placed);
}

#[test]
fn a_person_is_told_each_gesture_and_may_take_their_time() {
    // Longer than a board may take over the reset that this gesture completes.
    const HESITATION: Duration = Duration::from_secs(3);
    let desk = Desk::with(1);
    let (mut done, mut asked_at) = (0, None);
    desk.meanwhile(move |board, told| {
        for line in &told[done..] {
            if line == "desk: place e2" && board.now() < *asked_at.get_or_insert(board.now()) + HESITATION {
                break;
            }
            obey(board, line);
            done += 1;
        }
    });
    let target = desk.open(&desk.rig(0, "name: desk, pieces: person")).unwrap();
    assert_passed(replayed("steps:\n- play: e4\n- pieces: home", &*target));
    let told = desk.room().told.join("\n");
    assert!(told.starts_with("desk: place a1 b1 c1") && told.contains("h8\ndesk: press Enter"), "{told}");
    assert!(told.ends_with("desk: lift e2\ndesk: place e4\ndesk: lift e4\ndesk: place e2"), "{told}");
}

#[test]
fn a_person_who_is_not_there_is_the_rigs_fault() {
    let desk = Desk::with(1);
    desk.room().is_attended = false;
    assert_unreachable(replayed(OPENING, &*desk.open("pieces: person").unwrap()), "standard input is closed");

    let target = desk.open("{pieces: person, tolerances: {gesture: 1ms}}").unwrap();
    assert_unreachable(replayed("board: power-on\nsteps:\n- place: a1", &*target), "did not show what was asked on a1");
}

#[test]
fn an_actuator_moves_real_pieces() {
    let desk = Desk::with(1);
    let log = desk.folder.path().join("gestures");
    let command = format!(r#"sh -c 'echo "$1 $2" >> "$0"' {}"#, log.display());
    let gestures = move || std::fs::read_to_string(&log).unwrap_or_default();
    let (asked, mut done) = (gestures.clone(), 0);
    desk.meanwhile(move |board, _| {
        for line in asked().lines().skip(done) {
            obey(board, line);
            done += 1;
        }
    });
    let target = desk.open(&format!("pieces:\n  command: {command}\nserial: {}", desk.board(0).port)).unwrap();
    assert_passed(replayed(OPENING, &*target));
    assert!(gestures().contains("lift e2\nplace e4\n"), "{}", gestures());
}

#[test]
fn an_actuator_that_fails_is_the_rigs_fault_and_is_not_driven_again() {
    let desk = Desk::with(1);
    let target = desk.open("pieces: {command: sh -c 'echo jammed; exit 4'}").unwrap();
    assert_unreachable(replayed(OPENING, &*target), "the actuator failed (exit status: 4)\njammed");
    let queued = replayed(OPENING, &*target).unwrap();
    assert_eq!(queued.status, Status::Skipped);
    assert!(queued.reason.unwrap().contains("was lost"));
}
