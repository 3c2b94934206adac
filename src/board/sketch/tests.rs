use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use super::{BuildError, Sketch};
use crate::board::device::bench::Bench;
use crate::board::device::{Answer, DARK, DeviceError, EventKind, Reply, Rgbw, Stimulus};

fn build(name: &str) -> Result<Sketch, BuildError> {
    Sketch::build(&Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/sketches").join(name), None)
}

/// The tour, booted, with all that it did so far.
fn tour() -> Bench {
    static TOUR: LazyLock<Sketch> = LazyLock::new(|| build("Tour").unwrap());
    let mut bench = Bench::switched_on(TOUR.device(), 0);
    bench.wait(500);
    bench
}

#[test]
fn each_sensor_lights_its_own_square() {
    let mut bench = tour();
    for square in (1..64).rev() {
        let mut expected = DARK;
        expected[square] = Rgbw::new(0, 0, 100, 0);
        assert_eq!(bench.set_magnets(1 << square).wait(120).frame(), expected);
    }
}

#[test]
fn scans_are_counted_at_the_latch() {
    let mut bench = tour();
    let (scans, started) = (bench.device.scans(), bench.device.now());
    assert!(bench.device.run_scans(3, Duration::from_secs(1), &mut bench.events).unwrap());
    assert_eq!(bench.device.scans(), scans + 3);
    // The sketch pauses for 50 ms after each.
    assert!((100..170).contains(&(bench.device.now() - started).as_millis()));
}

#[test]
fn flash_outlives_power_cycles_and_cuts() {
    let mut bench = tour();
    assert_eq!(bench.power_cycle().take_lines(), ["boot 1", "boot 2"]);
    for (after_bytes, next_boot) in [(5, "boot 3"), (10_000, "boot 5")] {
        bench.apply(Stimulus::Power(false)).apply(Stimulus::Power(true));
        assert!(bench.apply(Stimulus::CutPowerInSave { after_bytes }).wait(500).saw(&EventKind::PowerLost));
        assert_eq!(bench.power_cycle().take_lines(), [next_boot]);
    }
}

#[test]
fn its_network_is_the_scripted_engine() {
    let slow = |seconds| Reply { answer: Answer::Move("e2e4".into()), delay: Duration::from_secs(seconds) };
    for (stimulus, line) in [
        (Stimulus::Engine(slow(9)), "engine e2e4"),
        (Stimulus::Engine(slow(11)), "no answer"),
        (Stimulus::Engine(Answer::Silence.into()), "no answer"),
        (Stimulus::Engine(Answer::Refusal.into()), "no connection"),
        (Stimulus::Wifi(false), "no connection"),
    ] {
        assert_eq!(tour().apply(stimulus).gestures("+a1", 15_000).take_lines(), ["boot 1", line]);
    }
}

#[test]
fn a_form_reaches_its_access_point() {
    let mut bench = tour();
    assert!(bench.saw(&EventKind::AccessPointOpened { name: "Tour".into(), password: "password".into() }));
    bench.apply(Stimulus::Post { path: "/".into(), body: "mode=4".into() });
    assert_eq!(bench.wait(2000).take_lines(), ["boot 1", "form mode=4"]);
}

#[test]
fn a_crash_and_a_hang_are_told_apart_and_keep_the_last_words() {
    for (name, last_words, error) in [
        ("Crashes", "about to write", DeviceError::Crashed("the sketch crashed: it was killed by signal 11".into())),
        ("Hangs", "waiting", DeviceError::Hung("the sketch hangs in a loop that makes no Arduino call".into())),
    ] {
        let mut bench = Bench::switched_on(build(name).unwrap().device(), 0);
        assert_eq!(bench.device.run(Duration::from_secs(2), &mut bench.events), Err(error));
        assert_eq!(bench.take_lines(), [last_words]);
    }
}

#[test]
fn a_compile_error_names_the_sketchs_own_line() {
    let error = build("DoesNotCompile").unwrap_err().to_string();
    assert!(error.contains("DoesNotCompile.ino:3:") && error.contains("lightTheBoard"), "{error}");
}

#[test]
fn the_cache_sees_a_change_to_any_header() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    std::fs::create_dir(folder.path().join("Demo")).unwrap();
    write(
        "Demo/Demo.ino",
        "\u{feff}#include \"../word.h\"\r\nvoid setup() { Serial.println(WORD); }\r\nvoid loop() {}",
    );
    let programs = ["one", "two", "one"].map(|word| {
        write("word.h", &format!("#define WORD \"{word}\""));
        let sketch = Sketch::build(&folder.path().join("Demo"), None).unwrap();
        assert_eq!(Bench::switched_on(sketch.device(), 0).wait(10).take_lines(), [word]);
        sketch.program
    });
    assert_eq!(programs[0], programs[2]);
}

/// The sketch prints what it got beside what the Arduino reference says, for each call that differs.
#[test]
fn the_core_behaves_as_its_reference_says() {
    let mut bench = Bench::switched_on(build("CoreChecks").unwrap().device(), 0);
    assert_eq!(bench.wait(5000).take_lines(), ["restarting", "done"]);
}
