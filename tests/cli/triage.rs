//! `fuzz` and `shrink`.

use std::fs;
use std::sync::Mutex;

use crate::adapters::unruly;
use crate::support::{BINARY, Ran, Scratch, adapter, command, each_fault, gets_whole_certificate, reported, touchmove};

/// Sixty plies in which an en-passant capture comes only at the very end.
const LONG_GAME: &str = "game: chess\nsteps:\n  - play: e4 e6 d4 b6 Nc3 Bb7 Nf3 Bb4 Bd3 Ne7 O-O O-O a3 Bxc3 bxc3 h6 Re1 Kh8 Rb1 Na6\n  \
    - play: Qe2 Nb8 h3 a6 Kh2 Ra7 Bd2 Ba8 Rb2 Rb7 Reb1 Qc8 Be3 Re8 Ng1 Ng8 Qd2 Ne7 Ne2 Ng8 Ng3 Ne7 Nf1 Ng8 e5 d5\n  - play: exd6\n";

pub fn faulty(name: &str) -> String {
    adapter(&format!("fixtures/faulty/rules/adapter.py {name}"))
}

/// A faulty adapter that answers `unsupported` to any position but the initial one.
fn refusing_setups(scratch: &Scratch, name: &str) -> String {
    let filter = r#"/"start"/{/rnbqkbnr.pppppppp.8.8.8.8.PPPPPPPP.RNBQKBNR w KQkq - 0 1/!s/start/other/}"#;
    let script = format!("sed -u '{filter}' | {}", faulty(name).replacen("adapter=", "", 1));
    format!("adapter=sh {}", scratch.write("refusing.sh", script))
}

fn moves(scenario: &str) -> usize {
    scenario.matches("- play:").count()
}

/// Fuzzes one faulty implementation, and gives the most moves of any scenario that was saved, if one was.
fn fuzz(name: &str, games: &str) -> Option<usize> {
    let (scratch, target) = (Scratch::new(), faulty(name));
    let game = name.split('-').next().unwrap();
    let ran = touchmove(&["fuzz", game, "--on", &target, "--games", games, "--out", &scratch.path("found")]);
    if ran.status == 0 {
        return None;
    }
    ran.exits(1);
    let saved =
        fs::read_dir(scratch.path("found")).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let lengths = saved.map(|path| {
        touchmove(&["run", path.to_str().unwrap(), "--on", &target]).exits(1);
        touchmove(&["run", path.to_str().unwrap(), "--on", "rules"]).exits(0);
        moves(&fs::read_to_string(path).unwrap())
    });
    lengths.max()
}

#[test]
fn fuzz_alone_finds_a_fault_and_saves_it_shrunk() {
    for name in ["chess-promotes-to-queen-only", "wizard-lion-follows-its-strike", "shogi-allows-pawn-drop-mate"] {
        assert!(fuzz(name, "30").is_some_and(|moves| moves <= 1), "{name}");
    }
}

#[test]
fn fuzz_raises_no_alarm_on_our_own_targets_and_saves_nothing() {
    let (scratch, adapter) = (Scratch::new(), format!("adapter={BINARY} adapter"));
    for (game, target) in [("chess", "board"), ("wizard", "api"), ("dice", "api"), ("shogi", "api"), ("dice", &adapter)]
    {
        let report =
            reported(&["fuzz", game, "--on", target, "--games", "4", "--out", &scratch.path("found")]).exits(0).report;
        assert_eq!(
            (&report["summary"]["passed"], &report["summary"]["warned"]),
            (&4.into(), &0.into()),
            "{game} on {target}"
        );
    }
    assert!(fs::exists(scratch.path("found")).is_ok_and(|exists| !exists));
}

#[test]
fn fuzz_plays_from_the_start_when_the_target_takes_no_position() {
    let scratch = Scratch::new();
    let target = refusing_setups(&scratch, "chess-no-seventy-five-move-draw");
    scratch.run(&["fuzz", "chess", "--on", &target, "--games", "3"]).exits(0).says("3 passed, 0 failed, 0 skipped");
}

#[test]
fn fuzz_keeps_to_a_budget_of_time() {
    let report = reported(&["fuzz", "chess", "--on", "rules", "--time", "3s"]).exits(0).report;
    assert_eq!(report["incomplete"], false);
}

#[test]
fn shrink_starts_from_a_later_position_with_fewer_pieces() {
    let (scratch, target) = (Scratch::new(), faulty("chess-en-passant-leaves-the-pawn"));
    let shrunk = touchmove(&["shrink", &scratch.write("long.yaml", LONG_GAME), "--on", &target]).exits(0).stdout;
    let placement = shrunk.split("fen: ").nth(1).unwrap().split(' ').next().unwrap();
    assert_eq!((moves(&shrunk), placement.matches(char::is_alphabetic).count()), (1, 4), "{shrunk}");
    touchmove(&["run", &scratch.write("short.yaml", shrunk), "--on", &target])
        .exits(1)
        .says("chess.en-passant.capture");
}

#[test]
fn shrink_finds_a_shorter_way_when_the_target_takes_no_position() {
    let scratch = Scratch::new();
    let target = refusing_setups(&scratch, "chess-en-passant-leaves-the-pawn");
    let shrunk = touchmove(&["shrink", &scratch.write("long.yaml", LONG_GAME), "--on", &target]).exits(0).stdout;
    // No game has an en-passant capture before its fifth ply.
    assert!(!shrunk.contains("start:") && moves(&shrunk) == 5, "{shrunk}");
}

#[test]
fn shrink_calls_a_failure_flaky_with_its_rate_and_refuses_a_pass() {
    let scratch = Scratch::new();
    let file = scratch.write("game.yaml", "game: chess\nsteps:\n  - play: e4 e5 Nf3\n");
    let ran =
        Ran::of(command().args(["shrink", &file, "--on", &unruly("flaky")]).env("COUNT", scratch.write("count", "")))
            .exits(0);
    assert!(ran.stdout.starts_with("# flaky: it diverged in"), "{}", ran.stdout);
    touchmove(&["shrink", &file, "--on", "rules"]).exits(2).says("nothing to shrink");
}

#[test]
fn fuzz_alone_finds_faulty_implementations_within_2000_games() {
    let lengths = Mutex::new(Vec::new());
    // A seed's first games are the same for any budget, so a short run that finds the fault is enough.
    let check = |fault: &str, _: &str| {
        let length = ["50", "400", "2000"].into_iter().find_map(|games| fuzz(fault, games));
        lengths.lock().unwrap().push(length.unwrap_or_else(|| panic!("{fault} was not found")));
    };
    each_fault("fixtures/faulty/rules/adapter.py", 2, |fault, _| gets_whole_certificate(fault, true), check);
    let mut lengths = lengths.into_inner().unwrap();
    lengths.sort_unstable();
    assert!(lengths[lengths.len() / 2] <= 3 && lengths[lengths.len() - 1] <= 20, "{lengths:?}");
}
