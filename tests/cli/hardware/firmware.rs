//! The C example on the emulator, as it is and with one mistake at a time.

use std::process::Command;

use crate::support::{Ran, Scratch, available, root};

/// Text of the example, and what takes its place.
type Edit = (&'static str, &'static str);

const NO_LINK: Edit = (
    "#include \"../touchmove_link.h\"",
    "#define tm_link_open()\n#define tm_link_scan(scan) scan\n#define tm_link_frame(frame)",
);
const SWAPPED_COLUMNS: Edit = ("{6, 4, 7, 5,", "{6, 7, 4, 5,");
const SERPENTINE: Edit = ("rank = 7 - pixel % 8", "rank = pixel & 8 ? pixel % 8 : 7 - pixel % 8");
const HARD_FAULT: Edit = ("    board_wait(700);", "if (!colours[0]) REG(0x60000000) = 1;\n    board_wait(700);");
const ENDLESS_LOOP: Edit = ("    board_wait(700);", "while (!colours[0]) {}\n    board_wait(700);");

fn has_compiler() -> bool {
    available(&["arm-none-eabi-gcc", "--version"])
}

fn build(edits: &[Edit], cpu: &str) -> Scratch {
    let scratch = Scratch::new();
    let mut applied = 0;
    for name in [
        "touchmove_link.h",
        "example/main.c",
        "example/board.c",
        "example/board.h",
        "example/start.S",
        "example/link.ld",
        "example/set-up.yaml",
    ] {
        let text = std::fs::read_to_string(root().join("hil/c").join(name)).unwrap();
        applied += edits.iter().filter(|(old, _)| text.contains(old)).count();
        scratch.write(name, edits.iter().fold(text, |text, (old, new)| text.replacen(old, new, 1)));
    }
    assert_eq!(applied, edits.len(), "an edit no longer fits the example");
    let flags = "-mthumb -Os -Wall -Wextra -Werror -ffreestanding -nostdlib -T link.ld start.S board.c main.c -lgcc -o example.elf";
    Ran::of(Command::new("arm-none-eabi-gcc").current_dir(scratch.path("example")).arg(cpu).args(flags.split(' ')))
        .exits(0);
    scratch
}

fn run(edits: &[Edit]) -> Ran {
    build(edits, "-mcpu=cortex-m0plus").run(&["run", "example/set-up.yaml", "--on", "emu=example/example.elf"])
}

/// Runs with the test link, and then with the pins alone.
fn fails_both_ways(mistake: Edit, words: &[&str]) {
    if has_compiler() {
        for edits in [&[mistake][..], &[mistake, NO_LINK]] {
            words.iter().fold(run(edits).exits(1), |ran, word| ran.says(word));
        }
    }
}

#[test]
fn the_example_passes_with_its_link_and_without() {
    if has_compiler() {
        run(&[]).exits(0).says("1 passed");
        run(&[NO_LINK]).exits(0).says("1 passed");
    }
}

#[test]
fn an_image_can_run_from_ram() {
    if has_compiler() {
        let in_ram = [
            ("0x10000000, LENGTH = 2M", "0x20000000, LENGTH = 64K"),
            ("0x20000000, LENGTH = 264K", "0x20010000, LENGTH = 64K"),
        ];
        run(&in_ram).exits(0).says("1 passed");
    }
}

#[test]
fn interrupts_wake_the_processor_and_preempt_one_another() {
    // Every long wait happens inside PendSV, asleep until the more urgent SysTick has counted it out.
    let vectors = ("unexpected, unexpected", "unexpected, unexpected\n.fill 10, 4, 0\n.word on_pend_sv, on_tick");
    let waits = (
        "void board_wait(uint32_t micros) {",
        r#"static volatile uint32_t millis_left;
        void on_tick(void) { millis_left -= millis_left > 0; }
        void on_pend_sv(void) { while (millis_left) __asm__ volatile("wfi"); }
        void board_wait(uint32_t micros) {
            REG(0xe000ed20) = 0xc0 << 16, REG(0xe000e014) = 124999, REG(0xe000e010) = 7;
            millis_left = micros / 1000, micros %= 1000;
            REG(0xe000ed04) = 1 << 28;
            __asm__ volatile("dsb");"#,
    );
    if has_compiler() {
        run(&[vectors, waits, NO_LINK]).exits(0).says("1 passed");
    }
}

#[test]
fn a_swapped_sensor_column_is_named() {
    fails_both_ways(SWAPPED_COLUMNS, &["swapped sensor columns: files b and c"]);
}

#[test]
fn a_board_that_is_wired_in_another_way_passes_with_its_wiring_file() {
    if has_compiler() {
        let scratch = build(&[SWAPPED_COLUMNS, SERPENTINE, NO_LINK], "-mcpu=cortex-m0plus");
        let on = |wiring: &str| {
            scratch.write("wiring.yaml", format!("inputs: D13 D11 D12 D10 D9 D8 D7 D6\n{wiring}"));
            scratch.run(&["run", "example/set-up.yaml", "--on", "emu=example/example.elf", "--wiring", "wiring.yaml"])
        };
        on("leds: {first: h8, along: files, serpentine: true}").exits(0).says("1 passed");
        on("leds: {first: a1, along: ranks}").exits(1).says("the chain runs from a1 to h1, then a2 to h2");
    }
}

#[test]
fn a_wrong_led_order_is_named() {
    fails_both_ways(SERPENTINE, &["wrong LED order", "serpentine"]);
}

#[test]
fn mirrored_sensors_are_told_from_mirrored_leds() {
    if has_compiler() {
        let sensors = ("{6, 4, 7, 5, 21, 20, 19, 18}", "{18, 19, 20, 21, 5, 7, 4, 6}");
        assert!(!run(&[sensors, NO_LINK]).exits(1).says("the files are read from h to a").stdout.contains("LED order"));
    }
    fails_both_ways(("file = 7 - pixel / 8", "file = pixel / 8"), &["  wrong LED order", "files were mirrored"]);
}

#[test]
fn a_hard_fault_is_reported_with_its_pc_and_symbol() {
    fails_both_ways(HARD_FAULT, &["HardFault at PC 0x1000", " in board_show"]);
}

#[test]
fn a_fault_with_no_stack_and_no_handler_is_not_blamed_on_the_probe() {
    let no_handler = ("reset, unexpected, unexpected", "reset, 0, 0");
    let no_stack =
        ("    test_itself();", r#"__asm__ volatile("mov sp, %0; push {r0}" ::"r"(0x60000000)); test_itself();"#);
    if has_compiler() {
        run(&[no_handler, no_stack]).exits(1).says("took a HardFault");
    }
}

#[test]
fn a_semihosting_call_with_a_wild_pointer_is_not_blamed_on_the_probe() {
    let write =
        r#"__asm__ volatile("movs r0, #5; mov r1, %0; bkpt 0xab" ::"r"(0x60000000) : "r0", "r1"); test_itself();"#;
    if has_compiler() {
        run(&[("    test_itself();", write)]).exits(1).says("stopped on a breakpoint at PC 0x1000");
    }
}

#[test]
fn an_endless_loop_is_reported_with_its_place() {
    fails_both_ways(ENDLESS_LOOP, &["endless loop at PC 0x1000", " in board_show"]);
}

#[test]
fn a_loop_that_only_prints_is_endless_too() {
    if has_compiler() {
        let chatter = ("    test_itself();", r#"    for (;;) test_itself(), board_wait(500000);"#);
        run(&[chatter, NO_LINK]).exits(1).says("endless loop at PC 0x1000").says("scanned no sensors");
    }
}

#[test]
fn leds_that_could_not_read_their_signal_are_reported() {
    if has_compiler() {
        run(&[("15 << 16 | 160 << 8", "150 << 16")]).exits(1).says("wrong LED timing");
        run(&[("FUNCTION(LED_DATA) = 6", "FUNCTION(LED_DATA) = 7")]).exits(1).says("no frame was sent on GPIO 17");
    }
}

#[test]
fn firmware_that_waits_on_what_the_emulator_lacks_is_not_blamed() {
    if has_compiler() {
        let at_boot = ("    start_leds();", "while (!(REG(0x4004c000) & 1 << 8)) {} start_leds();");
        run(&[at_boot, NO_LINK]).exits(3).says("waits on the ADC, which the emulator lacks");
        // Pieces on a1 and e7, and none on b1, come only in the scenario.
        let later = (
            "    for (int pixel",
            "while (!colours[0] && colours[1] && !colours[52]) (void)REG(0x40044034);\nfor (int pixel",
        );
        for edits in [&[later][..], &[later, NO_LINK]] {
            run(edits).exits(2).says("1 skipped").says("waits on I2C, which the emulator lacks");
        }
    }
}

#[test]
fn firmware_that_only_sets_up_a_missing_part_answers_for_its_own_faults() {
    if has_compiler() {
        let sets_up = ("    start_leds();", "REG(0x40050000) |= 1; REG(0x4004c000) |= 1; start_leds();");
        run(&[sets_up, NO_LINK]).exits(0).says("1 passed");
        assert!(
            !run(&[sets_up, ENDLESS_LOOP, NO_LINK]).exits(1).says("endless loop").stdout.contains("emulator lacks")
        );
    }
}

#[test]
fn a_boot_that_waits_long_is_not_a_hang() {
    let sleeps = (
        "    release_from_reset(1 << 5",
        r#"REG(0xe000e014) = 12499999, REG(0xe000e010) = 5;
        for (int tenths = 0; tenths < 250; tenths++) while (!(REG(0xe000e010) >> 16)) {}
        release_from_reset(1 << 5"#,
    );
    if has_compiler() {
        run(&[sleeps]).exits(0).says("1 passed");
        run(&[sleeps, NO_LINK]).exits(0).says("1 passed");
    }
}

#[test]
fn a_rig_needs_the_link_and_an_image_for_its_own_processor() {
    if has_compiler() {
        let scratch = build(&[NO_LINK], "-mcpu=cortex-m0plus");
        scratch.write("example/rig.yaml", "firmware: example.elf");
        scratch.run(&["rig", "example/rig.yaml"]).exits(2).says("has no test link").says("docs/link.md");
        build(&[], "-mcpu=cortex-m33")
            .run(&["run", "--on", "emu=example/example.elf"])
            .exits(2)
            .says("built for ARMv8");
    }
}
