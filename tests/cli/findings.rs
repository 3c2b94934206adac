//! Findings: how divergences are grouped and ranked, and how the terminal, `diff`, `fuzz` and GitHub show them.

use std::fs;

use crate::support::{Ran, Scratch, command, edited, reported};

pub const NO_KNIGHT_MOVE: &str = r#"if move == "e2e4": reply["legal"].remove("b8c6")"#;
pub const EXTRA_KNIGHT_MOVE: &str = r#"if move == "e7e5": reply["legal"].append("g1g3")"#;
pub const LOSES_THE_QUEEN: &str = r#"if move == "g1f3": reply["fen"] = reply["fen"].replace("Q", "1", 1)"#;
pub const CRASHES_AT_NC6: &str = r#"if move == "b8c6": raise SystemExit("boom")"#;
/// With this, a target that has gone wrong cannot be brought back in step.
const TAKES_NO_POSITION: &str =
    r#"if request["op"] == "start" and "/8/8/8/8/" not in request["fen"]: reply = {"error": "unsupported"}"#;

/// A scratch folder with `game.yaml`.
pub fn one_game() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("game.yaml", "name: Game\ngame: chess\nsteps:\n  - play: e4 e5\n  - play: Nf3\n  - play: Nc6\n");
    scratch
}

fn run(scratch: &Scratch, edits: &[&str], flags: &[&str]) -> Ran {
    reported(&[&["run", &scratch.path("game.yaml"), "--on", &edited(edits)], flags].concat())
}

fn ids(ran: &Ran) -> Vec<String> {
    ran.report["findings"].as_array().unwrap().iter().map(|finding| finding["id"].to_string()).collect()
}

#[test]
fn each_fault_of_one_game_is_a_finding_and_the_crash_comes_first() {
    let ran = run(&one_game(), &[NO_KNIGHT_MOVE, EXTRA_KNIGHT_MOVE, LOSES_THE_QUEEN, CRASHES_AT_NC6], &[]).exits(1);
    let findings = ran.findings();
    assert_eq!((findings.len(), findings[0]), (4, "chess.process.answers"), "{}", ran.stdout);
    assert!(findings.iter().filter(|&&clause| clause == "chess.piece.knight").count() >= 2, "{findings:?}");
}

#[test]
fn a_fault_on_one_square_is_one_finding_with_one_id_for_any_seed() {
    let target = edited(&[
        r#"if "legal" in reply: reply["legal"] = [mv for mv in reply["legal"] if mv[:2] != "9a"]"#,
        r#"if request["op"] == "perft": reply = {"error": "unsupported"}"#,
    ]);
    let scratch = Scratch::new();
    let fuzz = |seed: &str| {
        let args = ["fuzz", "shogi", "--on", &target, "--games", "100", "--seed", seed, "--out", &scratch.path(seed)];
        let ran = reported(&args).exits(1).says("always from 9a");
        assert_eq!(fs::read_dir(scratch.path(seed)).unwrap().count(), 1, "{}", ran.stdout);
        assert!(ran.report["findings"][0]["clauses"].as_array().unwrap().len() > 1);
        ids(&ran)
    };
    let first = fuzz("1");
    assert_eq!((first.len(), &first), (1, &fuzz("2")));
}

#[test]
fn code_that_checks_no_move_has_one_finding_whose_entry_excuses_no_lesser_fault() {
    let scratch = Scratch::new();
    let certify = |edit: &str, flag: &str| {
        let (target, list) = (edited(&[edit]), scratch.path("known.yaml"));
        reported(&["certify", "chess", "--on", &target, "--games", "0", "--filter", "chess.castling", flag, &list])
    };
    let ran = certify(r#"if move and "error" in reply: reply = {}"#, "--write-known-failures").exits(1);
    assert!(ran.findings().len() == 1 && ran.clauses("failed").len() > 2, "{}", ran.stdout);
    certify(r#"if move == "e1g1" and "error" in reply: reply = {}"#, "--known-failures").exits(1).omits("known)");
}

#[test]
fn a_finding_is_printed_once_with_its_count_and_its_shortest_example() {
    let scratch = Scratch::new();
    for (name, moves) in [("long", "a3 a6 h3 h6 e4"), ("short", "e4"), ("sound", "d4")] {
        scratch.write(&format!("games/{name}.yaml"), format!("game: chess\nsteps:\n  - play: {moves}\n"));
    }
    let run = |flags: &[&str]| scratch.run(&[&["run", "games", "--on", &edited(&[NO_KNIGHT_MOVE])], flags].concat());
    run(&[]).exits(1).says("FAIL  games/short.yaml:3").says("in 2 cases").omits("long").omits("sound");
    run(&["--verbose"]).exits(1).says("long").says("sound");
}

#[test]
fn what_a_fault_blocks_is_not_checked_and_names_the_finding() {
    let scratch = Scratch::new();
    let game = "game: chess\ncovers: [chess.end.checkmate]\nsteps:\n  - play: Nf3 e5 Ng1 a6 f3 a5 g4 Qh4\n";
    scratch.write("game.yaml", game);
    assert!(run(&scratch, &[LOSES_THE_QUEEN], &[]).exits(1).clauses("passed").contains(&"chess.end.checkmate"));

    let ran = run(&scratch, &[LOSES_THE_QUEEN, TAKES_NO_POSITION], &[]).exits(1);
    let mate = ran.report["clauses"].as_array().unwrap().iter().find(|it| it["id"] == "chess.end.checkmate").unwrap();
    let reason = format!("blocked by the finding {}", ran.report["findings"][0]["id"].as_str().unwrap());
    assert_eq!((&mate["verdict"], &mate["reason"]), (&"not-checked".into(), &reason.into()));
}

#[test]
fn diff_tells_new_fixed_remaining_and_newly_visible_findings() {
    let scratch = one_game();
    let diff = |old: &[&str], new: &[&str]| {
        for (file, edits) in [("old.json", old), ("new.json", new)] {
            scratch.write(file, run(&scratch, &[edits, &[TAKES_NO_POSITION]].concat(), &[]).report.to_string());
        }
        scratch.run(&["diff", "old.json", "new.json"])
    };
    let ran = diff(&[NO_KNIGHT_MOVE], &[NO_KNIGHT_MOVE, EXTRA_KNIGHT_MOVE]).exits(1);
    ran.says("newly failing (1)").says("still there (1)").omits("fixed");
    let ran = diff(&[LOSES_THE_QUEEN, CRASHES_AT_NC6], &[CRASHES_AT_NC6]).exits(0);
    ran.says("fixed (1)").says("newly visible (1)").omits("newly failing");
    // Hiding the field that was wrong mends nothing.
    diff(&[NO_KNIGHT_MOVE], &[r#"reply.pop("legal", None)"#]).says("no longer checked").omits("fixed");
    diff(&[], &[r#"if move == "e7e5": del reply["legal"]"#]).says("no longer checked").omits("no differences");
}

#[test]
fn shrink_keeps_the_fault_of_the_clause_that_is_named() {
    let (scratch, target) = (one_game(), edited(&[NO_KNIGHT_MOVE, CRASHES_AT_NC6]));
    let shrink = |clause: &str| scratch.run(&["shrink", "game.yaml", "--on", &target, "--clause", clause]);
    for clause in ["chess.piece.knight", "chess.process.answers"] {
        let short = scratch.write("short.yaml", shrink(clause).exits(0).stdout);
        assert_eq!(reported(&["run", &short, "--on", &target]).exits(1).findings(), [clause]);
    }
    shrink("chess.end.checkmate").exits(2).says("chess.piece.knight");
}

#[test]
fn github_gets_ten_errors_with_those_of_the_run_first_and_only_files_of_the_repository() {
    let scratch = Scratch::new();
    scratch.write("games/bad.yaml", "game: chess\nsteps:\n  - plya: e4\n");
    scratch.write("games/mine.yaml", "game: chess\nsteps:\n  - play: e4\n");
    let annotations = |args: &[&str], edit: &str| {
        let mut command = command();
        command.current_dir(scratch.path("")).env_remove("GITHUB_WORKSPACE").env_remove("GITHUB_STEP_SUMMARY");
        let ran = Ran::of(command.args(args).args(["--on", &edited(&[edit]), "--github"]));
        ran.stdout.lines().filter(|line| line.starts_with("::error")).map(str::to_owned).collect::<Vec<_>>()
    };
    let own = annotations(&["run", "games"], NO_KNIGHT_MOVE);
    assert!(own[0].contains("plya") && own[1].starts_with("::error file=games/mine.yaml,line=3,"), "{own:?}");

    let embedded = annotations(&["certify", "chess", "--games", "0"], r#"reply.get("legal", [])[:2] = []"#);
    assert_eq!(embedded.len(), 10, "{embedded:?}");
    assert!(embedded.iter().all(|line| !line.contains("file=")) && embedded[9].contains("more"), "{embedded:?}");
}
