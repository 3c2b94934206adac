//! `rig=FILE`, from the file to the verdict, with software probes standing in the probe list.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use probe_rs::probe::list::Lister;
use touchmove_emu::{SoftLister, SoftProbe};

use super::super::*;
use super::{assert_passed, replayed, scenario};
use crate::hardware::{Emulator, check};
use crate::run::{Job, Status, Subject, execute};

const OPENING: &str = "steps:\n- play: e4\n- expect: {serial: e4}";

/// A desk with some boards on it. The driver sees only their probes and their serial ports.
struct Desk {
    folder: tempfile::TempDir,
    serials: Vec<String>,
    boards: Vec<Arc<Mutex<Emulator>>>,
    mishap: Arc<Mutex<Option<Mishap>>>,
}

/// Something that befalls a board once its chip has run for so long.
type Mishap = (Duration, fn(&mut Emulator));

struct Place {
    board: Arc<Mutex<Emulator>>,
    probes: Vec<SoftProbe>,
    mishap: Arc<Mutex<Option<Mishap>>>,
    /// A file in which an actuator lists its gestures, and how many of them have been made.
    gestures: (PathBuf, usize),
}

impl Bench for Place {
    fn probes(&self) -> Lister {
        Lister::with_lister(Box::new(SoftLister(self.probes.clone())))
    }

    fn now(&self) -> Duration {
        self.board.lock().unwrap().now()
    }

    fn wait(&mut self, time: Duration) {
        let mut board = self.board.lock().unwrap();
        for gesture in std::fs::read_to_string(&self.gestures.0).unwrap_or_default().lines().skip(self.gestures.1) {
            let (verb, square) = gesture.split_once(' ').unwrap();
            let square = square.parse::<cozy_chess::Square>().unwrap().bitboard().0;
            board.pins(|pins| pins.pcb.magnets = pins.pcb.magnets & !square | if verb == "place" { square } else { 0 });
            self.gestures.1 += 1;
        }
        board.wait(time);
        if let Some((_, befall)) = self.mishap.lock().unwrap().take_if(|(at, _)| board.now() > *at) {
            befall(&mut board);
        }
    }
}

impl Desk {
    fn with(count: usize) -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        let serial = |_| format!("test-{}-{}", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
        let serials: Vec<String> = (0..count).map(serial).collect();
        let boards = serials.iter().map(|serial| Arc::new(Mutex::new(Emulator::new(serial).unwrap()))).collect();
        Self { folder: tempfile::tempdir().unwrap(), serials, boards, mishap: Arc::default() }
    }

    fn board(&self, index: usize) -> std::sync::MutexGuard<'_, Emulator> {
        self.boards[index].lock().unwrap()
    }

    /// The keys that name a board's probe and port, for use inside braces.
    fn keys(&self, index: usize) -> String {
        format!("probe: '0000:0000:{}', serial: {}", self.serials[index], self.board(index).port)
    }

    fn file(&self, yaml: &str) -> PathBuf {
        let path = self.folder.path().join("rig.yaml");
        std::fs::write(&path, yaml).unwrap();
        path
    }

    fn bench(&self, spec: &RigSpec) -> Box<dyn Bench> {
        let wanted = spec.probe.as_ref().and_then(|probe| probe.serial_number.as_ref());
        let index = self.serials.iter().position(|serial| Some(serial) == wanted).unwrap_or(0);
        let probes = (0..self.boards.len()).map(|index| self.board(index).probe.clone()).collect();
        Box::new(Place {
            board: Arc::clone(&self.boards[index]),
            probes,
            mishap: Arc::clone(&self.mishap),
            gestures: (self.folder.path().join("gestures"), 0),
        })
    }

    fn open(&self, yaml: &str) -> Result<Arc<dyn Target>, Error> {
        rig_on(&self.file(yaml), &Options::default(), &|spec| self.bench(spec))
    }

    fn check(&self, yaml: &str) -> (String, Result<(), Error>) {
        let (spec, mut steps) = (RigSpec::read_all(&self.file(yaml)).unwrap().remove(0), String::new());
        let bench = self.bench(&spec);
        let outcome = check(spec, bench, &mut |step, found| steps += &format!("{step}: {found}\n"));
        (steps, outcome)
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        for serial in &self.serials {
            let _ = std::fs::remove_file(std::env::temp_dir().join(format!("touchmove-rig-0000-0000-{serial}.lock")));
        }
    }
}

#[track_caller]
fn assert_unreachable<T>(outcome: Result<T, Error>, wanted: &str) {
    match outcome.err() {
        Some(Error::Unreachable(why)) => assert!(why.contains(wanted), "{why}"),
        other => panic!("expected the rig's failure, and got {other:?}"),
    }
}

#[test]
fn a_rig_file_leads_to_a_verdict() {
    let desk = Desk::with(1);
    let target = desk.open(&format!("{{chip: rp2040, speed: 4000, {}}}", desk.keys(0))).unwrap();
    assert!(!target.emulated());
    assert_passed(replayed(OPENING, &*target));
    // The saved game of the last scenario is forgotten, or this one would not find the menu.
    let wrong = replayed("steps:\n- lift: e2\n- expect: {leds: {e2: white, e5: white}}", &*target).unwrap();
    assert_eq!((wrong.status, wrong.divergence.unwrap().line), (Status::Failed, 5));
}

#[test]
fn the_check_goes_step_by_step_and_flashes_only_what_has_changed() {
    let desk = Desk::with(1);
    let yaml = format!("{{{}}}", desk.keys(0));
    let (steps, outcome) = desk.check(&yaml);
    outcome.unwrap();
    let names: Vec<_> = steps.lines().filter_map(|line| Some(line.split_once(':')?.0)).collect();
    assert_eq!(names, ["probe", "lock", "chip", "port", "flash", "link", "serial"]);
    assert!(steps.contains("written and verified"), "{steps}");
    assert!(desk.check(&yaml).0.contains("unchanged"));
}

#[test]
fn a_serial_port_that_is_not_the_chips_is_the_rigs_fault() {
    let desk = Desk::with(2);
    let yaml = format!("{{probe: '0:0:{}', serial: {}}}", desk.serials[0], desk.board(1).port);
    assert_unreachable(desk.check(&yaml).1, "check `serial`, `baud`");
}

/// Runs three scenarios, of which the second is broken off by `befall`.
fn assert_ends_the_run(befall: fn(&mut Emulator), wanted: &str) {
    let desk = Desk::with(1);
    let subjects: Arc<[Subject]> =
        [Subject { name: "rig".into(), target: desk.open(&format!("{{{}}}", desk.keys(0))).unwrap() }].into();
    let jobs = [false, true, false].map(|doomed| {
        let (board, mishap) = (Arc::clone(&desk.boards[0]), Arc::clone(&desk.mishap));
        let prepare = move || {
            let soon = board.lock().unwrap().now() + Duration::from_millis(200);
            *mishap.lock().unwrap() = doomed.then_some((soon, befall));
            Ok(scenario(OPENING))
        };
        Job::scenario(prepare, &subjects)
    });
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
    assert_ends_the_run(|board| board.probe.unplug(), "the probe has stopped answering");
}

#[test]
fn so_is_a_port_that_vanishes() {
    assert_ends_the_run(|board| board.uart = None, "has vanished");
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
    let yaml = format!("rigs:\n- {{{}}}\n- {{{}}}", desk.keys(0), desk.keys(1));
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
fn an_actuator_moves_real_pieces() {
    let desk = Desk::with(1);
    let log = desk.folder.path().join("gestures");
    let command = format!(r#"sh -c 'echo "$1 $2" >> "$0"' {}"#, log.display());
    let target = desk.open(&format!("pieces:\n  command: {command}\nserial: {}", desk.board(0).port)).unwrap();
    assert_passed(replayed(OPENING, &*target));
    assert!(std::fs::read_to_string(log).unwrap().ends_with("lift e2\nplace e4\n"));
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
