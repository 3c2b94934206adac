//! `touchmove import`

use std::fs;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{BINARY, Ran, Scratch, command, shared};

const GAMES: &str = r#"[Event "Club night"]
[Date "2024.??.??"]
[White "A: \"the\" first"]
[Black "B"]
[TimeControl "180+2"]

1. f3 {[%clk 0:03:00]} e5 {[%clk 0:02:55]} 2. g4?? Qh4# 0-1

[Event "Bad"]

1. e4 e5
2. Ke3 *

[Event "Empty"]

*
"#;

fn written(scratch: &Scratch) -> Vec<String> {
    let entries = fs::read_dir(scratch.path("out")).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_bad_game_or_file_is_named_and_the_others_are_written() {
    let scratch = Scratch::new();
    scratch.write("club night.pgn", GAMES);
    scratch.write("a.csa", "PI\n+\n+7776FU\n");
    let ran = scratch.run(&["import", "club night.pgn", "absent.pgn", "a.csa", "--out", "out"]).exits(2);
    ran.says("club night.pgn:12: game 2: move 2, `Ke3`").says("absent.pgn: no such file").says("wrote 3 scenarios");
    assert_eq!(written(&scratch), ["000001-club-night.yaml", "000003-club-night.yaml", "000005-a.yaml"]);
    insta::assert_snapshot!(fs::read_to_string(scratch.path("out/000001-club-night.yaml")).unwrap(), @r#"
    name: "A: \"the\" first – B, Club night, 2024"
    game: chess
    clock: 3m+2s
    steps:
      - wait: 2s
      - play: f3
      - wait: 7s
      - play: e5
      - play: g4
      - play: Qh4#
      - expect:
          fen: rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3
    "#);
    scratch.run(&["run", "out", "--on", "rules"]).exits(0);
}

#[test]
fn nothing_is_overwritten_without_force() {
    let scratch = Scratch::new();
    scratch.write("a.pgn", "1. e4 *\n1. d4 *");
    let mine = scratch.write("out/000001-a.yaml", "mine");
    scratch.run(&["import", "a.pgn", "--out", "out"]).exits(2).says("000001-a.yaml: already exists");
    assert_eq!((fs::read_to_string(&mine).unwrap().as_str(), written(&scratch).len()), ("mine", 2));
    scratch.run(&["import", "a.pgn", "--out", "out", "--force"]).exits(0);
    assert!(fs::read_to_string(&mine).unwrap().contains("play: e4"));
    scratch.run(&["import", "a.pgn", "--out", "a.pgn"]).exits(2).says("cannot be written");
}

#[test]
fn standard_input_is_read_and_a_warning_fails_nothing() {
    let scratch = Scratch::new();
    let epd = fs::File::open(scratch.write("in", "7k/8/8/8/8/8/8/KN6 w K - bm Nc3; D1 5; D2 15")).unwrap();
    let ran = Ran::of(command().args(["import", "-", "--out", &scratch.path("out")]).stdin(epd)).exits(0);
    ran.says("warning: standard input:1: game 1: the castling rights `K` are dropped");
    assert_eq!(written(&scratch), ["000001-stdin.yaml"]);
    scratch.run(&["run", "out", "--on", "rules"]).exits(0);
}

#[test]
fn an_import_that_dies_while_writing_leaves_no_part_of_a_scenario() {
    let scratch = Scratch::new();
    let long = scratch.write("a.pgn", format!("1. e4 *\n1. {}*", "Nf3 Nf6 Ng1 Ng8 ".repeat(100)));
    // The limit on a file's size ends the process in the middle of the second scenario.
    let script = ["-c", "ulimit -c 0; ulimit -f 1; exec \"$@\"", "sh", BINARY, "import", &long, "--out"];
    assert_ne!(Ran::of(Command::new("sh").args(script).arg(scratch.path("out"))).status, 0);
    let scenarios: Vec<String> = written(&scratch).into_iter().filter(|name| name.ends_with(".yaml")).collect();
    assert_eq!(scenarios, ["000001-a.yaml"]);
}

#[test]
fn ctrl_c_leaves_only_whole_scenarios() {
    let scratch = Scratch::new();
    let mut import =
        command().args(["import", "-", "--out", &scratch.path("out")]).stdin(Stdio::piped()).spawn().unwrap();
    // The write returns once more than a block has been taken, so scenarios are being written by then.
    let game = format!("1. e4 {{{}}} e5 *\n", "remark ".repeat(500));
    let mut pipe = import.stdin.take().unwrap();
    pipe.write_all(game.repeat(200).as_bytes()).unwrap();
    kill_process(Pid::from_child(&import), Signal::INT).unwrap();
    assert_eq!(import.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    for name in written(&scratch) {
        let yaml = fs::read_to_string(scratch.path(&format!("out/{name}"))).unwrap();
        assert!(name.ends_with(".yaml") && yaml.ends_with(" w KQkq e6 0 2\n"), "{name}: {yaml}");
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let scratch = Scratch::new();
    fs::File::create(scratch.path("huge.pgn")).unwrap().set_len(2 << 30).unwrap();
    scratch.run(&["import", "huge.pgn"]).exits(2).says("limit of 1 GiB");
    scratch.run(&["import", "/dev/zero"]).exits(2).says("limit of 32 MiB");
}

#[test]
fn the_public_records_import_as_expected_and_run() {
    let Some(records) = shared("records") else { return };
    for line in fs::read_to_string(records.join("expected.jsonl")).unwrap().lines() {
        let expected: serde_json::Value = serde_json::from_str(line).unwrap();
        let (scratch, record) = (Scratch::new(), records.join(expected["file"].as_str().unwrap()));
        scratch.run(&["import", record.to_str().unwrap(), "--out", "out"]).exits(0);
        assert_eq!(written(&scratch).len(), expected["games"], "{line}");
        for (index, name) in written(&scratch).iter().enumerate() {
            let yaml = fs::read_to_string(scratch.path(&format!("out/{name}"))).unwrap();
            assert_eq!(yaml.matches("- play: ").count(), expected["plies"][index], "{name}");
            assert!(yaml.ends_with(&format!("fen: {}\n", expected["final"][index].as_str().unwrap())), "{yaml}");
        }
        scratch.run(&["run", "out", "--on", "rules"]).exits(0);
    }
}
