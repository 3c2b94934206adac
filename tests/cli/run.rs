//! `run`: the main job, its failures, and bad input.

use insta::assert_snapshot;

use crate::support::{Ran, Scratch, command, reported, touchmove};

const FOOLS_MATE: &str = include_str!("../../fixtures/starter/fools-mate.yaml");
const PAWN_HINTS: &str = include_str!("../../fixtures/starter/pawn-hints.yaml");

fn run_on(target: &str, scenario: impl AsRef<[u8]>) -> Ran {
    let scratch = Scratch::new();
    scratch.write("game.yaml", scenario);
    scratch.run(&["run", "game.yaml", "--on", target])
}

#[test]
fn the_embedded_suites_pass_on_all_three_layers_from_any_folder() {
    let scratch = Scratch::new();
    scratch.run(&["run", "--json", "report.json"]).exits(0);
    let report = scratch.json("report.json");
    let passed = |target: &str, suite: &str| {
        report["results"].as_array().unwrap().iter().any(|result| {
            result["target"] == target
                && result["status"] == "passed"
                && result["file"].as_str().unwrap().starts_with(suite)
        })
    };
    for game in ["chess", "wizard", "dice", "shogi"] {
        assert!(
            passed("rules", &format!("scenarios/{game}/")) && passed("api", &format!("scenarios/{game}/")),
            "{game}"
        );
    }
    assert!(passed("board", "scenarios/chess/") && passed("board", "scenarios/board/"));
    assert_eq!(report["summary"]["warned"], 0);
}

#[test]
fn init_writes_scenarios_that_pass_and_never_overwrites() {
    let scratch = Scratch::new();
    scratch.run(&["init"]).exits(0);
    scratch.run(&["run", "scenarios"]).exits(0).says("4 passed, 0 failed, 5 skipped");
    let path = scratch.write("scenarios/fools-mate.yaml", "mine");
    scratch.run(&["init"]).exits(0).says("kept the existing");
    assert_eq!(std::fs::read_to_string(path).unwrap(), "mine");
}

#[test]
fn a_wrong_clock_fails_at_its_line() {
    assert_snapshot!(run_on("api", FOOLS_MATE.replace("2m58s", "2m57s")).exits(1).stdout);
}

#[test]
fn a_wrong_led_fails_at_its_line_with_both_frames() {
    assert_snapshot!(run_on("board", PAWN_HINTS.replace("e3: white", "d3: white")).exits(1).stdout);
}

#[test]
fn every_kind_of_expectation_can_fail() {
    for (wrong, field) in [
        ("fen: rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1", "fen"),
        ("turn: white", "fen"),
        ("legal: [e7e5]", "legal"),
        ("includes: e7e4", "legal"),
        ("excludes: Nf6", "legal"),
        ("check: true", "check"),
        ("outcome: {winner: white}", "outcome"),
        ("outcome: stalemate", "outcome"),
        ("claims: [threefold]", "claims"),
        ("notation: Pe4", "history"),
        ("perft: {2: 601}", "perft"),
    ] {
        let scratch = Scratch::new();
        let file =
            scratch.write("game.yaml", format!("game: chess\nsteps:\n  - play: e4\n  - expect:\n      {wrong}\n"));
        let report = reported(&["run", &file, "--on", "rules"]).exits(1).report;
        let divergence = &report["results"][0]["divergence"];
        assert_eq!(
            (&divergence["step"], &divergence["line"], &divergence["field"]),
            (&2.into(), &5.into(), &field.into()),
            "{wrong}"
        );
    }
    run_on("rules", "game: chess\nsteps:\n  - expect: {fen: banana}\n").exits(2).says("game.yaml:3");
    run_on("rules", "game: chess\nsteps:\n  - reject: e4\n").exits(1).says("game.yaml:3");
    run_on("rules", FOOLS_MATE.replace("{winner: black, reason: checkmate}", "none")).exits(1).says("game.yaml:14");
}

#[test]
fn bad_input_is_named_with_its_place_and_cause() {
    let steps = |steps: &str| format!("game: chess\nsteps:\n  - play: e4\n{steps}\n");
    let messages = [
        steps("  - play: [e5"),
        steps("\t- play: e5"),
        steps("  - paly: e5"),
        steps("  - play: e5\n    wait: 2s"),
        steps("  - expect:\n    check: false"),
        steps("  - expect: {fenn: x}"),
        steps("  - expect: {}"),
        steps("  - expect: {clocks: {white: 3m}}"),
        steps("  - play: e5 Ke3"),
        steps("  - play: Nf9"),
        steps("  - wait: soon"),
        steps("  - accept-draw"),
        steps("---\ngame: chess"),
        "game: chses\nsteps: []".into(),
        "game: chess\nclock: 5+3\nsteps: []".into(),
        "game: chess\ncovers: [chess.end.chekmate]\nsteps: []".into(),
        "game: chess\nstart: {fen: 8/8/8/8/8/8/8/K7 w}\nsteps: []".into(),
        "format: 2\ngame: chess\nsteps: []".into(),
        "game: chess".into(),
        String::new(),
    ]
    .map(|scenario| run_on("rules", scenario).exits(2).stderr);
    assert_snapshot!(messages.concat());
}

#[test]
fn missing_files_empty_folders_and_empty_runs_are_errors() {
    let scratch = Scratch::new();
    scratch.write("empty/notes.txt", "");
    scratch.write("game.yaml", PAWN_HINTS);
    scratch.run(&["run", "nowhere.yaml"]).exits(2).says("nowhere.yaml: no such file");
    scratch.run(&["run", "empty"]).exits(2).says("empty: no scenarios");
    scratch.run(&["run", "game.yaml", "--on", "rules"]).exits(2).says("needs a board");
    scratch.run(&["run", "game.yaml", "--filter", "zebra"]).exits(2).says("no case matches");
    scratch.run(&["run", "game.yaml", "--on", "baord"]).exits(2).says("did you mean `board`?");
}

#[test]
fn one_bad_file_does_not_lose_the_others() {
    let scratch = Scratch::new();
    scratch.write("all/a.yaml", "game: [");
    scratch.write("all/b.YML", FOOLS_MATE);
    scratch.run(&["run", "all", "--on", "rules"]).exits(2).says("all/a.yaml").says("1 passed");
}

#[test]
fn files_read_as_people_write_and_save_them() {
    let casual = "Name: Légal\nGame: Chess\nclock: 3:00\nstart: {fen: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -}\n\n\
                  steps:\n- play: 1. E2E4 e7-e5 2.Nf3 Nc6\n- play: [Bc4, Bc5, 0-0]\n- wait: 0:02\n- expect: {clocks: {Black: 2:58}}\n";
    let utf16 = format!("\u{feff}{casual}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = casual.chars().map(|c| c as u8).collect();
    for saved in [format!("\u{feff}{}", casual.replace('\n', "\r\n")).into_bytes(), utf16, latin1] {
        let scratch = Scratch::new();
        let report = reported(&["run", &scratch.write("game.yml", saved), "--on", "rules"]).exits(0).report;
        assert_eq!(report["results"][0]["scenario"], "Légal");
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let laughs: String = (1..12).map(|n| format!("k{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9))).collect();
    for (scenario, cause) in [
        (format!("steps: {}", "[".repeat(1_000_000)), "levels of nesting"),
        (format!("steps: {}", "[ #]\n".repeat(500_000)), "levels of nesting"),
        (format!("steps:\n{}x", "- ".repeat(100_000)), "levels of nesting"),
        (format!("k0: &a0 lol\n{laughs}"), "past the limit"),
        (format!("game: chess\nsteps: [{}]", "resign, ".repeat(100_001)), "100000 steps"),
        (
            format!("game: chess\nsteps:\n- &a {{play: {}}}\n{}", "Nf3 Nf6 Ng1 Ng8 ".repeat(1000), "- *a\n".repeat(25)),
            "100000 steps",
        ),
        (format!("steps: [{}]", "a,".repeat(2_000_000)), "500000 values"),
        ("#".repeat(5 << 20), "limit of 4 MiB"),
    ] {
        run_on("rules", scenario).exits(2).says(cause);
    }
}

#[test]
fn a_record_that_plays_on_past_a_draw_stops_there_with_the_reason() {
    let scenario = format!("game: chess\nsteps:\n  - play: e4 e5\n  - play: {}d4\n", "Nf3 Nf6 Ng1 Ng8 ".repeat(4));
    run_on("api", scenario).exits(0).says("fivefold");
}

#[test]
fn the_again_line_repeats_a_changed_snapshot_with_the_same_timeout() {
    let scratch = Scratch::new();
    let args = ["run", "game.yaml", "--on", "rules", "--timeout", "1m30s", "--snapshots", "kept"];
    scratch.write("game.yaml", "game: chess\nsteps:\n  - play: e4\n");
    scratch.run(&args).exits(0);
    scratch.write("game.yaml", "game: chess\nsteps:\n  - play: d4\n");
    scratch.run(&args).exits(1).says(&format!("again: touchmove {}\n", args.join(" ")));
}

#[test]
fn colour_follows_the_environment() {
    let coloured = |name: &str| {
        let mut command = command();
        command.args(["run", "fixtures/starter/fools-mate.yaml", "--on", "rules"]).env_remove("NO_COLOR");
        Ran::of(command.env("CLICOLOR_FORCE", "1").env(name, "1")).stdout.contains('\x1b')
    };
    assert!(coloured("UNRELATED") && !coloured("NO_COLOR"));
    assert!(!touchmove(&["clauses", "chess"]).exits(0).says("chess.end.checkmate").stdout.contains('\x1b'));
}
