//! SAN, undo, keys, validation and records: who is asked, and who is blamed.

use std::fs;

use crate::support::{Ran, Scratch, adapter, available, edited, reported, root, touchmove};

const IS_NEW: &str = r#"if request["op"] not in ("start", "play", "perft")"#;

fn run(steps: &str, edits: &[&str]) -> Ran {
    let scratch = Scratch::new();
    reported(&["run", &scratch.write("game.yaml", format!("game: chess\nsteps: [{steps}]")), "--on", &edited(edits)])
}

#[test]
fn an_adapter_that_knows_no_optional_request_keeps_its_certificate() {
    for habit in
        [r#"reply = {"error": "unsupported"}"#, "raise KeyError(1)", "reply = {}", "print('what?')", "reply = last"]
    {
        let target = edited(&[r#"reply.pop("key", None)"#, &format!("{IS_NEW}: {habit}"), "last = reply"]);
        let ran = reported(&["certify", "chess", "--on", &target, "--games", "2", "--require", "must"]).exits(0);
        assert_eq!((&ran.report["certified"], ran.findings()), (&"yes".into(), vec![]), "{habit}");
        assert!(ran.clauses("not-checked").contains(&"chess.undo.position"));
        ran.says("does not offer `san`").says("optional and not offered");
    }
}

/// Certifies `undo` on an adapter that hangs at that request while `condition` holds.
fn hanging_on_undo(condition: &str) -> Ran {
    let target = edited(&[&format!(r#"if request["op"] == "undo" and {condition}: os.read(0, 1)"#)]);
    reported(&["certify", "chess", "--on", &target, "--filter", "chess.undo", "--timeout", "2s", "--jobs", "1"])
}

#[test]
fn one_late_answer_in_the_trial_of_a_request_loses_no_clause() {
    let scratch = Scratch::new();
    let mark = scratch.path("late");
    let ran = hanging_on_undo(&format!("not os.path.exists({mark:?}) and not os.mkdir({mark:?})")).exits(0);
    assert!(fs::exists(&mark).unwrap() && ran.clauses("passed").contains(&"chess.undo.position"));
}

#[test]
fn a_request_that_is_never_answered_is_not_offered_and_the_report_says_why() {
    let ran = hanging_on_undo("True").says("does not offer `undo`, it seems: the request timed out twice");
    assert_eq!((ran.findings(), &ran.report["summary"]["failed"]), (vec![], &0.into()));
    let undo = ran.report["clauses"].as_array().unwrap().iter().find(|it| it["id"] == "chess.undo.position").unwrap();
    assert!(undo["verdict"] == "not-checked" && undo["reason"].as_str().unwrap().contains("timed out twice"));
}

#[test]
fn a_wrong_answer_in_the_trial_of_a_request_is_not_lost() {
    let scratch = Scratch::new();
    for (slip, clause) in
        [(r#"reply["legal"].remove("b8c6")"#, "chess.piece.knight"), ("raise KeyError(1)", "chess.process.answers")]
    {
        let mark = scratch.path(clause);
        let once = format!(r#"if move == "e2e4" and not os.path.exists({mark:?}): os.mkdir({mark:?}); {slip}"#);
        assert_eq!(run("play: d4, take-back", &[&once]).exits(1).says("in a trial").findings(), [clause]);
    }
}

#[test]
fn an_adapter_that_an_unknown_request_spoils_is_not_blamed() {
    let spoils = format!("{IS_NEW}: spoilt = True; reply = {{}}");
    let later = r#"if "spoilt" in globals() and "legal" in reply: reply["legal"].pop()"#;
    let flags = ["--games", "2", "--jobs", "1", "--filter", "generated"];
    reported(&[&["certify", "chess", "--on", &edited(&[&spoils, later])], &flags[..]].concat()).exits(0);
}

#[test]
fn an_optional_request_can_be_required() {
    let certify = |edits: &[&str]| {
        touchmove(&["certify", "chess", "--on", &edited(edits), "--filter", "chess.undo", "--require", "chess.undo"])
    };
    certify(&[]).exits(0);
    certify(&[&format!("{IS_NEW}: raise KeyError(1)")]).exits(1).says("--require chess.undo is not met");
}

#[test]
fn an_expected_notation_is_compared_or_named_in_a_note() {
    let steps = "play: d4 h6 d5 c5 dxc6, expect: {notation: dxc6}";
    run(steps, &[]).exits(0).omits("not compared");
    run(steps, &[&format!("{IS_NEW}: reply = {{}}")]).exits(0).says("`notation` was not compared");
    let ran = run(steps, &[r#"if reply.get("san") == "dxc6": reply["san"] = "dxc5""#]).exits(1);
    assert_eq!(ran.findings(), ["chess.san.en-passant"]);
}

#[test]
fn an_undo_that_does_nothing_fails() {
    let ran = run("play: e4 e5, take-back", &[r#"if request["op"] == "undo": reply = last"#, "last = reply"]);
    assert_eq!(ran.exits(1).findings(), ["chess.undo.position"]);
}

#[test]
fn what_goes_wrong_only_after_a_request_is_laid_to_that_request() {
    let spoils = |op: &str| format!(r#"spoilt = request["op"] != "start" and (spoilt or request["op"] == "{op}")"#);
    let later = r#"if spoilt and move == "g1f3" and "legal" in reply: reply["legal"].remove("b8c6")"#;
    assert_eq!(
        run("play: e4, take-back, play: Nf3", &[&spoils("undo"), later]).exits(1).findings(),
        ["chess.undo.position"]
    );
    assert_eq!(run("san: {e2e4: e4}, play: Nf3", &[&spoils("san"), later]).exits(1).findings(), ["chess.san.move"]);
    assert_eq!(
        run("play: e4, take-back, play: Nf3", &["spoilt = True", later]).exits(1).findings(),
        ["chess.piece.knight"]
    );
}

#[test]
fn a_move_that_the_rules_lack_is_one_finding_though_it_cannot_be_read_either() {
    let edits = [
        r#"if "legal" in reply: reply["legal"] = [mv for mv in reply["legal"] if mv != "g1f3"]"#,
        r#"if "g1f3" in (move, reply.get("move")): reply = {"error": "illegal"}"#,
    ];
    let ran = run("parse: {Nf3: g1f3}", &edits).exits(1);
    assert_eq!(ran.findings(), ["chess.piece.knight"]);
    assert!(ran.clauses("failed").contains(&"chess.san.read"));
}

#[test]
fn a_key_that_only_moves_get_wrong_is_found_by_loading_the_position() {
    let drifts = r#"if len(moves) > 1: reply["key"] += "x""#;
    assert_eq!(run("play: e4 e5", &[drifts]).exits(1).findings(), ["chess.key.equal"]);
    run("play: e4 e5", &[r#"reply["key"] += str(games)"#]).exits(0);
}

#[test]
fn a_wrong_statement_fails_on_the_reference_and_a_senseless_step_is_bad_input() {
    let scratch = Scratch::new();
    let run = |game: &str, step: &str| {
        scratch.write("game.yaml", format!("game: {game}\nsteps:\n  - {step}\n"));
        scratch.run(&["run", "game.yaml", "--on", "rules"]).says("game.yaml:3")
    };
    for step in [
        "san: {g1f3: Ngf3}",
        "parse: {e4: illegal}",
        "valid: 8/8/8/8/8/8/8/8 w - -",
        "record: {format: pgn, text: 1. e4, fen: illegal}",
    ] {
        run("chess", step).exits(1);
    }
    run("chess", "take-back").exits(2).says("no move to take back");
    run("chess", "san: {e2e5: e5}").exits(2).says("illegal here");
    run("dice", "take-back").exits(2).says("dice has no clause");
}

#[test]
fn fuzz_finds_and_shrinks_faults_in_optional_requests() {
    for (fault, step) in [
        ("chess-writes-no-equals-sign", "san"),
        ("chess-undo-loses-en-passant", "take-back"),
        ("shogi-kif-has-no-diagram", "record"),
    ] {
        let (scratch, target) = (Scratch::new(), adapter(&format!("fixtures/faulty/library.py {fault}")));
        let ran = reported(&[
            "fuzz",
            fault.split('-').next().unwrap(),
            "--on",
            &target,
            "--games",
            "50",
            "--out",
            &scratch.path("found"),
        ]);
        assert_eq!(ran.exits(1).findings().len(), 1, "{fault}");
        let file = fs::read_dir(scratch.path("found")).unwrap().next().unwrap().unwrap().path();
        let saved = fs::read_to_string(&file).unwrap();
        assert!(saved.contains(&format!("- {step}")) && saved.matches("\n  - ").count() <= 6, "{saved}");
        touchmove(&["run", file.to_str().unwrap(), "--on", &target]).exits(1);
    }
}

#[test]
fn init_writes_adapters_that_work() {
    let scratch = Scratch::new();
    for (language, command, probe) in [
        ("python", "python3 adapter/adapter.py", ["python3", "-c", "import chess"]),
        ("node", "node adapter/adapter.cjs", ["node", "-e", "require('chess.js')"]),
    ] {
        scratch.run(&["init", "--adapter", language]).exits(0).says("touchmove certify chess");
        if available(&probe) {
            scratch
                .run(&["run", "scenarios/library/chess/undo-promotion.yaml", "--on", &format!("adapter={command}")])
                .exits(0);
        }
    }
    // `cargo test` builds that example.
    scratch.run(&["init", "--adapter", "rust"]).exits(0);
    let written = fs::read_to_string(scratch.path("adapter/src/main.rs")).unwrap();
    assert_eq!(written, fs::read_to_string(root().join("examples/stdio_adapter.rs")).unwrap());
}
