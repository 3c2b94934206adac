//! `rig=FILE`, from the file to the verdict, with software probes standing in the probe list.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Mode, OFlags};

use super::super::*;
use super::desk::{Board, Desk};
use super::{OPENING, assert_passed, assert_unreachable, replayed, scenario};
use crate::run::{Job, Status, Subject, execute};

#[test]
fn a_rig_file_leads_to_a_verdict() {
    let desk = Desk::with(1);
    let target = desk.open(&desk.rig(0, "chip: rp2040, speed: 4000")).unwrap();
    assert!(!target.emulated());
    assert_passed(replayed(OPENING, &*target));
    // The saved game of the last scenario is forgotten, or this one would not find the menu.
    let wrong = replayed("steps:\n- lift: e2\n- expect: {leds: {e2: white, e5: white}}", &*target).unwrap();
    assert_eq!((wrong.status, wrong.divergence.unwrap().line), (Status::Failed, 5));
}

#[test]
fn the_check_goes_step_by_step_and_flashes_only_what_has_changed() {
    let desk = Desk::with(1);
    let (steps, outcome) = desk.check(&desk.rig(0, ""));
    outcome.unwrap();
    let names: Vec<_> = steps.lines().filter_map(|line| Some(line.split_once(':')?.0)).collect();
    assert_eq!(names, ["probe", "lock", "chip", "port", "flash", "link", "serial"]);
    assert!(steps.contains("written and verified"), "{steps}");
    // With no port, whose lock a child of another test may share for a moment yet.
    assert!(desk.check("chip: RP2040").0.contains("unchanged"));
}

#[test]
fn a_serial_port_that_is_not_the_chips_is_the_rigs_fault() {
    let desk = Desk::with(2);
    let yaml = format!("{{probe: '0:0:{}', serial: {}}}", desk.serials[0], desk.board(1).port);
    assert_unreachable(desk.check(&yaml).1, "check `serial`, `baud`");
}

/// Runs three scenarios on the desk's board, of which the second is broken off by `befall`.
fn assert_ends_the_run(desk: Desk, befall: impl FnOnce(&mut Board) + Send + 'static, wanted: &str) {
    let subjects: Arc<[Subject]> =
        [Subject { name: "rig".into(), target: desk.open(&desk.rig(0, "")).unwrap() }].into();
    let desk = Arc::new(desk);
    let doomed = {
        let (desk, mut befall) = (Arc::clone(&desk), Some(befall));
        move || {
            let soon = desk.board(0).now() + Duration::from_millis(200);
            desk.meanwhile(move |board, _| befall.take_if(|_| board.now() > soon).map_or((), |befall| befall(board)));
            Ok(scenario(OPENING))
        }
    };
    let plain = || Job::scenario(|| Ok(scenario(OPENING)), &subjects);
    let jobs = [plain(), Job::scenario(doomed, &subjects), plain()];
    let mut verdicts = Vec::new();
    let is_complete = execute(jobs.into(), &Options { jobs: 1.try_into().ok(), ..Options::default() }, |more| {
        verdicts.extend(more);
        ControlFlow::Continue(())
    });
    let [kept, lost] = verdicts.try_into().unwrap();
    assert!(!is_complete);
    assert_passed(kept);
    assert_unreachable(lost, wanted);
}

#[test]
fn a_probe_that_vanishes_is_the_rigs_fault_and_earlier_results_are_kept() {
    assert_ends_the_run(Desk::with(1), |board| board.chip.probe.unplug(), "the probe has stopped answering");
}

#[test]
fn so_is_a_port_that_vanishes() {
    let desk = Desk::with(1);
    let port = rustix::fs::open(&desk.board(0).port, OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();
    let unplug = move |board: &mut Board| {
        board.adapter = None;
        // The port hangs up only once no child that another test is starting shares the other end.
        while poll(&mut [PollFd::new(&port, PollFlags::empty())], None) != Ok(1) {}
    };
    assert_ends_the_run(desk, unplug, "has vanished");
}

#[test]
fn the_probe_must_be_the_one_that_is_named() {
    let desk = Desk::with(2);
    assert_unreachable(desk.open("chip: RP2040"), "several probes are attached");
    assert_unreachable(desk.open("probe: 2e8a:000c"), &format!("set `probe` to one of 0000:0000:{}", desk.serials[0]));
}

#[test]
fn rigs_share_the_work_and_a_lock_keeps_other_runs_off() {
    let desk = Desk::with(2);
    let yaml = format!("rigs:\n- {}\n- {}", desk.rig(0, ""), desk.rig(1, ""));
    let target = desk.open(&yaml).unwrap();
    assert_unreachable(desk.open(&yaml), "locked by another run");
    let before = [0, 1].map(|index| desk.board(index).now());
    (0..2).for_each(|_| assert_passed(replayed(OPENING, &*target)));
    assert!((0..2).all(|index| desk.board(index).now() > before[index]));
}

#[test]
fn the_check_queues_for_a_rig_that_is_held() {
    let desk = Desk::with(1);
    let _holder = desk.open("chip: RP2040").unwrap();
    let started = Instant::now();
    assert_unreachable(desk.check("tolerances: {busy: 700ms}").1, "locked by another run");
    assert!(started.elapsed() >= Duration::from_millis(700));
}

#[test]
fn a_host_that_is_held_up_does_not_take_the_firmware_for_hung() {
    let desk = Desk::with(1);
    let target = desk.open(&desk.rig(0, "tolerances: {silence: 500ms}")).unwrap();
    // The first looks are enough: one of them finds the firmware waiting for its host.
    let mut looks = 0;
    desk.meanwhile(move |board, _| {
        looks += 1;
        if looks < 6 {
            board.wait(Duration::from_millis(600));
        }
    });
    assert_passed(replayed(OPENING, &*target));
}

#[test]
fn what_the_last_boot_left_in_the_adapter_is_not_the_next_ones() {
    let desk = Desk::with(1);
    let target = desk.open(&desk.rig(0, "")).unwrap();
    let mut straggler = Some("DEBUG: from the last boot\n");
    desk.meanwhile(move |board, _| board.adapter.as_mut().unwrap().send(straggler.take().unwrap_or("").as_bytes()));
    let result = replayed("board: power-on\nsteps:\n- place: a1", &*target).unwrap();
    assert_eq!(result.divergences().map(|found| &found.message).collect::<Vec<_>>(), [""; 0]);
}
