//! `uci=` and `usi=`: engines that count, engines that only search, and a faulty one for each clause.

use std::fs;

use crate::support::{Ran, Scratch, adapter, command, each_fault, reported};

const ENGINE: &str = "fixtures/faulty/engine.py";
const PROTOCOLS: [(&str, &str); 2] = [("chess", "uci"), ("shogi", "usi")];

fn target(protocol: &str, habits: &str) -> String {
    adapter(&format!("{ENGINE} {habits}")).replacen("adapter", protocol, 1)
}

fn certify((game, protocol): (&str, &str), habits: &str, flags: &[&str]) -> Ran {
    reported(&[&["certify", game, "--on", &target(protocol, habits), "--games", "1"], flags].concat())
}

/// Only the cases that are written for engines.
fn own_cases(protocol: (&str, &str), habits: &str) -> Ran {
    certify(protocol, habits, &["--filter", "Engine: "])
}

fn is_of_engines(clause: &&str) -> bool {
    matches!(clause.split('.').nth(1), Some("uci" | "usi" | "search"))
}

#[test]
fn an_engine_that_only_searches_is_partly_certified() {
    for protocol in PROTOCOLS {
        let ran = own_cases(protocol, "sound").exits(0);
        assert_eq!((ran.report["certified"].as_str(), ran.findings()), (Some("partly"), vec![]));
        assert_eq!(ran.clauses("passed").into_iter().filter(is_of_engines).count(), 15, "{}", ran.stdout);
        assert!(ran.clauses("not-checked").iter().any(|clause| clause.ends_with(".check.pin")));
    }
}

#[test]
fn a_scenario_checks_the_best_move_in_each_position_of_a_game_that_goes_on() {
    let scratch = Scratch::new();
    let game = scratch.write("a.yaml", "game: chess\nsteps:\n  - play: f3 e5 g4 Qh4#");
    scratch.run(&["run", &game, "--on", &target("uci", "moves-when-mated")]).exits(0).says("1 passed");
    let ran = scratch.run(&["run", &game, "--on", &target("uci", "always-the-same-move")]).exits(1);
    ran.says("a.yaml:3").says("after 1. f3, the engine's best move e2e4 is illegal");
}

#[test]
fn each_fault_gives_one_finding_under_its_clause() {
    let check = |fault: &str, clause: &str| {
        // Both protocols share the cases, so shogi repeats only the faults that have positions of their own.
        let protocols = if clause.starts_with("search") { &PROTOCOLS[..] } else { &PROTOCOLS[..1] };
        for &(game, protocol) in protocols {
            let clause = format!("{game}.{}", clause.replace("engine", protocol));
            let ran = certify((game, protocol), fault, &["--filter", &clause, "--timeout", "2s"]);
            assert_eq!(ran.findings(), [&clause], "{fault}: {}", ran.stdout);
            let fails = ran.report["findings"][0]["level"] == "must";
            ran.exits(i32::from(fails));
        }
    };
    assert_eq!(each_fault(ENGINE, 6, |_, _| true, check), 17);
}

#[test]
fn a_lazy_engine_gets_no_certificate() {
    for habits in ["always-the-same-move", "never-moves", "never-moves perft"] {
        let ran = own_cases(PROTOCOLS[0], habits).exits(1);
        assert_eq!(ran.clauses("failed"), ["chess.search.legal"], "{habits}");
        assert_eq!(ran.findings().len(), 1, "{habits}");
    }
    // USI lets an engine resign at any time, so this one breaks no clause.
    let ran = own_cases(PROTOCOLS[1], "resigns-after-the-first-move").exits(2);
    assert_eq!((ran.report["certified"].as_str(), ran.findings()), (Some("no"), vec![]));
}

#[test]
fn a_short_buffer_shows_in_the_counts_too() {
    let ran = certify(PROTOCOLS[1], "perft short-buffer", &["--filter", "long game"]).exits(1);
    assert_eq!(ran.findings(), ["shogi.usi.long-game"]);
    ran.says("after 420 plies");
}

#[test]
fn an_engine_may_rely_on_being_told_of_a_new_game() {
    let engine = target("uci", "perft keeps-the-set-up-until-a-new-game");
    let ran = reported(&["run", "scenarios/chess", "--filter", "en-passant-", "--jobs", "1", "--on", &engine]).exits(0);
    assert!(ran.clauses("passed").contains(&"chess.en-passant.capture"));
}

#[test]
fn one_process_counts_every_game_without_isready_and_is_told_to_quit() {
    let scratch = Scratch::new();
    let log = scratch.path("log");
    let arguments = ["run", "scenarios/shogi", "--filter", "drop-", "--jobs", "1", "--on", &target("usi", "perft")];
    Ran::of(command().args(arguments).env("ENGINE_LOG", &log)).exits(0);
    let log = fs::read_to_string(log).unwrap();
    let times = |command: &str| log.lines().filter(|line| *line == command).count();
    assert!(times("go perft 1") > 20);
    assert_eq!((times("usi"), times("isready"), log.lines().last()), (1, 2, Some("quit")));
}
