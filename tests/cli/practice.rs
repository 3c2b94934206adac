//! `certify shogi-practice`, and practice scenarios.

use crate::support::{BINARY, Ran, Scratch, available, reported, root};

const FAULTY: &str = "fixtures/faulty/practice/app.py";

/// Our model with some operations withheld and some fields left out, as its arguments say.
const SPARSE_APP: &str = r#"
import json, os, subprocess, sys
model = subprocess.Popen([os.environ["TOUCHMOVE"], "adapter"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
for line in sys.stdin:
    request, reply = json.loads(line), {"error": "unsupported"}
    if request["op"] not in sys.argv:
        print(json.dumps(request | {"fen": None}), file=model.stdin, flush=True)
        reply = json.loads(model.stdout.readline())
    print(json.dumps({key: value for key, value in reply.items() if key not in sys.argv}), flush=True)
"#;

fn certify(command: &str, flags: &[&str]) -> Ran {
    reported(&[&["certify", "shogi-practice", "--on", &format!("adapter={command}")], flags].concat())
}

fn sparse(without: &str, flags: &[&str]) -> Ran {
    let scratch = Scratch::new();
    certify(&format!("python3 {} {without}", scratch.write("app.py", SPARSE_APP)), flags)
}

fn every_clause_passed(ran: &Ran) {
    assert_eq!(ran.clauses("passed").len(), ran.report["clauses"].as_array().unwrap().len(), "{}", ran.stdout);
}

#[test]
fn our_model_keeps_every_promise() {
    every_clause_passed(&certify(&format!("{BINARY} adapter"), &["--games", "2"]).exits(0));
}

#[test]
fn the_example_app_passes_with_a_computer_of_its_own() {
    if available(&["python3", "-c", "import cshogi"]) {
        every_clause_passed(&certify("python3 fixtures/adapters/shogi_practice.py", &["--games", "1"]).exits(0));
    }
}

#[test]
fn each_faulty_app_is_caught_under_its_clause_alone() {
    let faults = Ran::of(std::process::Command::new("python3").current_dir(root()).arg(FAULTY)).exits(0).stdout;
    assert!(faults.lines().count() >= 10);
    for (fault, clause) in faults.lines().filter_map(|line| line.split_once(' ')) {
        let ran = certify(&format!("python3 {FAULTY} {fault}"), &["--filter", clause]).exits(1);
        assert_eq!(ran.clauses("failed"), [clause], "{fault}");
    }
}

#[test]
fn an_operation_that_is_not_offered_leaves_its_clauses_unchecked() {
    let ran = sparse("undo resign", &["--games", "0", "--filter", "practice/"]).exits(0);
    let about_undo = ["shogi-practice.undo.exact", "shogi-practice.undo.assisted", "shogi-practice.assisted.stays"];
    assert_eq!(ran.clauses("not-checked"), about_undo);
    assert!(sparse("practice", &[]).exits(2).clauses("passed").is_empty());
}

#[test]
fn an_app_that_shows_only_its_position_is_judged_on_that() {
    let ran =
        sparse("moves legal outcome seed url side orientation level assisted history streak days", &["--games", "0"])
            .exits(0);
    assert!(ran.clauses("passed").contains(&"shogi-practice.undo.exact"));
    assert!(ran.clauses("passed").contains(&"shogi-practice.seed.reproducible"));
    assert!(ran.clauses("not-checked").contains(&"shogi-practice.hint.assisted"));
}

#[test]
fn a_practice_scenario_runs_on_the_model_and_a_wrong_expectation_fails_at_its_line() {
    let scenario = "game: shogi\npractice: {seed: 1}\nsteps:\n  - play: 7g7f\n  - hint\n  - expect:\n      practice: {plies: 2, assisted: true}\n";
    let scratch = Scratch::new();
    scratch.write("right.yaml", scenario);
    scratch.write("wrong.yaml", scenario.replace("true", "false"));
    scratch.write("bad.yaml", scenario.replace("hint", "daily: 2026-02-30"));
    scratch.run(&["run", "right.yaml", "--on", "rules"]).exits(0).says("1 passed");
    scratch
        .run(&["run", "wrong.yaml", "--on", "rules"])
        .exits(1)
        .says("wrong.yaml:7")
        .says("expected false, found true");
    scratch.run(&["run", "bad.yaml", "--on", "rules"]).exits(2).says("bad.yaml:5").says("a date such as");
}
