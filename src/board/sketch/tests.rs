use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use tempfile::TempDir;

use super::{BuildError, Hardware, Sketch};
use crate::board::device::bench::Bench;
use crate::board::device::{Answer, DARK, DeviceError, EventKind, Reply, Rgbw, Stimulus};
use crate::board::wiring::{self, Wiring};
use crate::scenario::Document;

fn build(name: &str) -> Result<Sketch, BuildError> {
    Sketch::build(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/sketches").join(name),
        Hardware::default(),
        None,
    )
}

fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(path, text)).unwrap();
    }
    folder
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
        let sketch = Sketch::build(&folder.path().join("Demo"), Hardware::default(), None).unwrap();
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

/// The tour with some of its text replaced. With all 32 pieces down it shows the menu, which has no symmetry.
fn rewired(changes: &[(&str, &str)], wiring: Wiring) -> Sketch {
    let menu = [
        (
            "occupied[file][rank] ?",
            "(occupied[0][0] && count() == 32 ? file + rank == 7 && abs(file - rank) == 1 : occupied[file][rank]) ?",
        ),
        ("void draw() {", "int count() { return std::count(occupied[0], occupied[0] + 64, true); }\nvoid draw() {"),
        ("#include <WiFiNINA.h>", "#include <WiFiNINA.h>\n#include <algorithm>"),
        ("askEngine();", "{}"),
    ];
    let tour = include_str!("../../../fixtures/sketches/Tour/Tour.ino").to_owned();
    let text = menu.iter().chain(changes).fold(tour, |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    Sketch::build(folder_of(&[("Tour.ino", &text)]).path(), Hardware { wiring, ..Hardware::default() }, None).unwrap()
}

#[test]
fn another_wiring_is_diagnosed_and_the_printed_file_fits() {
    assert_eq!(rewired(&[], Wiring::OPENCHESS).device().examine(), Ok(()));
    for (changes, words, lines) in [
        (
            &[("FILE_A - file", "6 + file"), ("(7 - file) * 8", "file * 8")][..],
            "its files are mirrored.",
            &["inputs: D6 D7 D8 D9 D10 D11 D12 D13", "leds: {first: a8, along: files}"][..],
        ),
        (
            &[("SHIFT_DATA = 2, SHIFT_CLOCK = 3", "SHIFT_DATA = A0, SHIFT_CLOCK = 2")],
            "its sensors are on other pins.",
            &["shift-data: D14", "shift-clock: D2"],
        ),
        (
            &[("NEO_GRBW", "NEO_GRB"), ("LED_GPIO = 17", "LED_GPIO = 26")],
            "its LEDs are on another pin; its LEDs have another colour format.",
            &["led-data: GPIO26", "colours: GRB"],
        ),
        (
            &[("LSBFIRST, ranks", "LSBFIRST, ~ranks"), ("== LOW", "== HIGH")],
            "its sensors have another polarity.",
            &["powered: low", "magnet: high"],
        ),
        (
            &[("(7 - file) * 8 + (7 - rank)", "rank * 8 + (rank % 2 ? 7 - file : file)")],
            "its LEDs are in another order.",
            &["leds: {first: a1, along: ranks, serpentine: true}"],
        ),
    ] {
        let report = rewired(changes, Wiring::OPENCHESS).device().examine().unwrap_err().to_string();
        let (message, file) = report.split_once('\n').unwrap();
        assert!(message.contains(&format!("differently: {words}")), "{report}");
        assert_eq!(file.lines().collect::<Vec<_>>(), lines);

        let fitting = rewired(changes, wiring::read(&Document::new("wiring.yaml", file)).unwrap());
        let mut bench = Bench::switched_on(fitting.device(), 0);
        assert_eq!(bench.wait(500).gestures("+b3", 200).frame()[17], Rgbw::new(0, 0, 100, 0), "{words}");
        assert_eq!(bench.device.examine(), Ok(()));
    }
}

#[test]
fn a_32_bit_build_has_the_chips_widths_and_a_clock_that_wraps() {
    let text = "void setup() { Serial.println(int(sizeof(long) + sizeof(void *))); }\n\
                void loop() { unsigned long last = millis(); delay(1000); Serial.println(millis() < last ? millis() - last : 0); }";
    let hardware = Hardware { is_32_bit: true, millis_wrap: Some(Duration::from_millis(1500)), ..Hardware::default() };
    match Sketch::build(folder_of(&[("Clock.ino", text)]).path(), hardware, None) {
        Err(BuildError::No32Bit) => eprintln!("SKIPPED: the compiler cannot make a 32-bit program"),
        sketch => {
            let lines = Bench::switched_on(sketch.unwrap().device(), 0).wait(3500).take_lines();
            assert_eq!(lines, ["8", "0", "1000", "0"]);
        }
    }
}

#[test]
fn a_platformio_project_is_built_for_its_rp2040_environment() {
    let settings = "[env:esp]\nplatform = espressif32\nbuild_flags = -DBOARD=1\n\
                    [env:nano]\nplatform = raspberrypi ; the Nano\nbuild_flags =\n  -Wall\n  -D BOARD=2\n";
    let main = "#include <Arduino.h>\n#include <sum.h>\n#include \"base.h\"\n\
                void setup() { Serial.println(sum(BASE, BOARD)); }\nvoid loop() {}";
    let project = folder_of(&[
        ("platformio.ini", settings),
        ("src/app/main.cpp", main),
        ("include/base.h", "#define BASE 40"),
        ("lib/Sum/src/sum.h", "int sum(int, int);"),
        ("lib/Sum/src/sum.cpp", "int sum(int a, int b) { return a + b; }"),
        ("test/test_sum.cpp", "#error not part of the firmware"),
    ]);
    let sketch = Sketch::build(project.path(), Hardware::default(), None).unwrap();
    assert_eq!(Bench::switched_on(sketch.device(), 0).wait(10).take_lines(), ["42"]);
}

#[test]
fn a_project_for_an_esp32_is_told_that_it_is_out_of_scope() {
    for file in [("platformio.ini", "[env:esp]\nplatform = espressif32\n"), ("Board.ino", "#include <Preferences.h>")] {
        let error = Sketch::build(folder_of(&[file]).path(), Hardware::default(), None).unwrap_err().to_string();
        assert!(error.contains("ESP32 cores are out of scope"), "{error}");
    }
}
