//! The verdict of a certificate: evidence, core clauses, `--require`, `--lacks`, and who is blamed.

use crate::support::{BINARY, Ran, Scratch, adapter, edited, reported, touchmove};

const NO_FIVEFOLD: &str =
    r#"if (reply.get("outcome") or {}).get("reason") == "fivefold_repetition": reply["outcome"] = None"#;
const NO_COUNTERS: &str = r#"if "fen" in reply: reply["fen"] = " ".join(reply["fen"].split()[:4] + ["0", "1"])"#;

fn certify(spec: &str, target: &str, flags: &[&str]) -> Ran {
    reported(&[&["certify", spec, "--on", target, "--games", "2"], flags].concat())
}

fn lazy(habit: &str) -> String {
    adapter(&format!("fixtures/lazy/lazy_adapter.py {habit}"))
}

fn run(scenario: &str, target: &str, flags: &[&str]) -> Ran {
    let scratch = Scratch::new();
    reported(&[&["run", &scratch.write("game.yaml", scenario), "--on", target], flags].concat())
}

#[test]
fn a_sound_adapter_is_certified_on_the_clauses_that_bind_it() {
    let ran = certify("chess", &format!("adapter={BINARY} adapter"), &["--require", "must"]).exits(0);
    assert_eq!(ran.report["certified"], "yes");
    assert!(ran.stdout.lines().last().unwrap().starts_with("certified ("), "{}", ran.stdout);
    assert_eq!(ran.clauses("not-checked"), [""; 0]);
    assert!(!ran.clauses("passed").contains(&"chess.clock.run"));
}

#[test]
fn an_adapter_that_plays_no_move_gets_no_certificate() {
    for spec in ["chess", "wizard", "dice", "shogi"] {
        for habit in ["says-nothing", "echoes-the-position", "plays-in-silence"] {
            let ran = certify(spec, &lazy(habit), &[]).says("not certified");
            assert!(ran.status != 0 && ran.report["certified"] == "no", "{spec} {habit}: {}", ran.stdout);
        }
    }
    assert_eq!(certify("shogi-practice", &lazy("says-nothing"), &[]).exits(2).clauses("passed"), [""; 0]);
}

#[test]
fn a_dodged_feature_is_not_checked_and_the_rest_still_passes() {
    for (spec, habit, dodged, kept) in [
        ("chess", "plays-only-plain-moves", &["chess.castling.", "chess.promotion."][..], "chess.piece.knight"),
        ("chess", "never-refuses", &["chess.castling.through-check", "chess.check.pin"], "chess.move.capture"),
        ("shogi", "plays-only-plain-moves", &["shogi.drop.", "shogi.promotion."], "shogi.move.king"),
    ] {
        let ran = certify(spec, &lazy(habit), &[]).exits(0).says("partly certified");
        let passed = ran.clauses("passed");
        let unearned: Vec<_> = passed.iter().filter(|id| dodged.iter().any(|start| id.starts_with(start))).collect();
        assert!(unearned.is_empty() && passed.contains(&kept), "{habit}: {unearned:?}\n{}", ran.stdout);
        assert_eq!(ran.report["certified"], "partly");
    }
}

#[test]
fn require_fails_a_run_that_left_a_clause_unchecked() {
    let target = edited(&[r#"reply.pop("claims", None)"#]);
    certify("chess", &target, &["--require", "chess.castling"]).exits(0);
    certify("chess", &target, &["--require", "must"]).exits(1).says("--require must is not met");
    certify("chess", &target, &["--require", "chess.end", "--require", "chess.claim"]).exits(1).says("chess.claim");
    touchmove(&["certify", "chess", "--on", "rules", "--require", "chess.castlign"]).exits(2).says("chess.castling");
}

#[test]
fn a_missing_rule_fails_alone_and_can_be_disclaimed() {
    let target = edited(&[NO_FIVEFOLD]);
    let ran = certify("chess", &target, &[]).exits(1).says("--lacks chess.end.fivefold");
    assert_eq!((ran.clauses("failed"), ran.findings()), (vec!["chess.end.fivefold"], vec!["chess.end.fivefold"]));

    let ran = certify("chess", &target, &["--lacks", "chess.end.fivefold"]).exits(0).says("does not claim");
    assert!(ran.clauses("not-checked").contains(&"chess.end.fivefold") && ran.report["certified"] == "partly");
    certify("chess", &target, &["--lacks", "chess.end.fivefold", "--require", "must"]).exits(1);

    // The double step makes the position look like a matter of en passant.
    let game = format!("game: chess\nsteps:\n  - play: d4 {}", "Nc6 Nc3 Nb8 Nb1 ".repeat(4));
    assert_eq!(run(&game, &target, &[]).exits(1).findings(), ["chess.end.fivefold"]);
}

#[test]
fn lacks_excuses_neither_a_core_clause_nor_another_fault() {
    touchmove(&["certify", "chess", "--on", "rules", "--lacks", "chess.move"]).exits(2).says("core");
    let lacks = ["--lacks", "chess.fen.halfmove", "--lacks", "chess.fen.fullmove"];
    let game = "game: chess\nsteps:\n  - play: Nf3 Nf6 Ng1 e5";
    run(game, &edited(&[NO_COUNTERS]), &lacks).exits(0);
    let ran = run(game, &edited(&[NO_COUNTERS, r#"if move == "e7e5": reply["legal"].remove("b1c3")"#]), &lacks);
    assert_eq!(ran.exits(1).findings(), ["chess.piece.knight"]);
}

#[test]
fn a_crash_is_reported_as_a_crash() {
    let game = "game: shogi\nsteps:\n  - play: 5i4h 5a4b";
    let ran = run(game, &edited(&[r#"if move == "5a4b": raise SystemExit("boom")"#]), &[]).exits(1).says("boom");
    assert_eq!(ran.findings(), ["shogi.process.answers"]);
}

#[test]
fn nothing_is_a_must_after_the_game_is_over() {
    let game = "game: chess\nstart: 7k/8/8/8/8/8/8/KR6 w - - 149 100\nsteps:\n  - play: Rb2 Kg8";
    let ran = run(game, &edited(&[r#"reply["fen"] = reply["fen"].replace(" 151 ", " 150 ")"#]), &[]).exits(0);
    assert_eq!(ran.clauses("warned"), ["chess.fen.halfmove"]);
}

#[test]
fn an_expectation_that_was_not_put_to_the_target_is_named() {
    let game = "game: chess\nsteps:\n  - play: e4\n  - expect: {check: false}";
    run(game, &edited(&[r#"reply.pop("check", None)"#]), &[]).exits(0).says("`check` was not compared");
    run(game, &edited(&[]), &[]).exits(0).omits("not compared");
}

#[test]
fn a_case_that_proves_none_of_its_clauses_is_skipped() {
    let game = "game: chess\ncovers: [chess.end.checkmate]\nsteps:\n  - play: f3 e5 g4 Qh4";
    let ran = run(game, &edited(&[r#"reply.pop("outcome", None)"#]), &[]).exits(2);
    assert_eq!(ran.report["results"][0]["status"], "skipped");
    assert!(run(game, &edited(&[]), &[]).exits(0).clauses("passed").contains(&"chess.end.checkmate"));
}

#[test]
fn a_reject_of_text_that_is_no_move_gets_a_warning() {
    let game = |text: &str| format!("game: chess\nsteps:\n  - reject: {text}");
    run(&game("Nf33"), "rules", &[]).exits(0).says("game.yaml:3").says("tests no rule");
    run(&game("Nf4"), "rules", &[]).exits(0).omits("warning");
}

#[test]
fn a_wrong_answer_that_does_not_repeat_still_fails() {
    let scratch = Scratch::new();
    for game in 0..30 {
        scratch.write(&format!("games/{game:02}.yaml"), "game: chess\nsteps:\n  - play: e4 e5\n");
    }
    let target = edited(&[
        r#"openings = globals().get("openings", 0) + (move == "e2e4")"#,
        r#"if openings == 30 and move == "e2e4": reply["legal"].pop()"#,
    ]);
    scratch.run(&["run", "games", "--on", &target, "--jobs", "1"]).exits(1).says("29 passed, 1 failed");
}

#[test]
fn a_late_case_is_run_once_more_alone_and_only_lateness_is_forgiven() {
    let scratch = Scratch::new();
    let file = scratch.write("game.yaml", "game: chess\nsteps:\n  - play: e4 e5\n");
    let run = |edits: &[&str]| reported(&["run", &file, "--on", &edited(edits), "--timeout", "3s"]);
    // Each of these acts in the first process alone, which leaves a file behind.
    let once = |name: &str, when: &str, what: &str| {
        let mark = scratch.path(name);
        format!("if move == {when:?} and not os.path.exists({mark:?}): os.mkdir({mark:?}); {what}")
    };
    const HANG: &str = "import signal; signal.pause()";
    run(&[&once("a", "e7e5", HANG)]).exits(0).says("run again alone");
    let ran = run(&[&once("b", "e2e4", r#"reply["legal"].remove("b8c6")"#), &once("c", "e7e5", HANG)]).exits(1);
    assert_eq!(ran.findings(), ["chess.piece.knight"]);
    let ran = run(&[&format!("if move == 'e7e5': {HANG}")]).exits(1).says("again alone").says("--timeout");
    assert_eq!(ran.findings(), ["chess.process.answers"]);
}
