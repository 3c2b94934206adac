//! `adapter=`, `uci=` and `touchmove adapter`, when the other side misbehaves.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{BINARY, Ran, Scratch, command, reported, root, touchmove};

pub fn unruly(habit: &str) -> String {
    format!("adapter=python3 {}/fixtures/faulty/unruly.py {habit}", root().display())
}

/// Three games, of which only the second makes an unruly adapter misbehave.
fn games() -> Scratch {
    let scratch = Scratch::new();
    for (name, reply) in [("a", "c5"), ("b", "e5"), ("c", "d5")] {
        scratch.write(&format!("games/{name}.yaml"), format!("game: chess\nsteps:\n  - play: e4\n  - play: {reply}\n"));
    }
    scratch
}

/// Waits for a process to go. One that nobody has reaped yet is as good as gone.
fn ends(pid: &str) -> bool {
    let Ok(pidfd) =
        rustix::process::pidfd_open(Pid::from_raw(pid.parse().unwrap()).unwrap(), rustix::process::PidfdFlags::empty())
    else {
        return true;
    };
    let patience = rustix::event::Timespec { tv_sec: 20, tv_nsec: 0 };
    rustix::event::poll(&mut [rustix::event::PollFd::new(&pidfd, rustix::event::PollFlags::IN)], Some(&patience))
        == Ok(1)
}

#[test]
fn an_adapter_that_breaks_down_has_diverged_and_the_run_goes_on() {
    let scratch = games();
    for (habit, said) in [
        ("crash", "RuntimeError: boom"),
        ("flood", "16 MiB"),
        ("rubbish", "thinking..."),
        ("malformed", "malformed reply"),
    ] {
        let ran = reported(&["run", &scratch.path("games"), "--on", &unruly(habit), "--jobs", "1", "--timeout", "1m"]);
        let report = ran.exits(1).says(said).says("2 passed, 1 failed").report;
        assert_eq!(report["results"][1]["divergence"]["step"], 2, "{habit}");
    }
}

fn run_uneven(scratch: &Scratch, habit: &str) -> Ran {
    let adapter = format!("adapter=python3 {}/fixtures/faulty/uneven.py {habit}", root().display());
    reported(&["run", &scratch.path("games"), "--on", &adapter, "--jobs", "1", "--timeout", "1m"])
}

/// Enough games for an adapter to wear out.
fn long_run() -> Scratch {
    let scratch = Scratch::new();
    for game in 0..40 {
        scratch.write(&format!("games/{game:02}.yaml"), "game: chess\nsteps:\n  - play: e4\n");
    }
    scratch
}

#[test]
fn an_adapter_is_sent_one_request_at_a_time() {
    run_uneven(&long_run(), "one-at-a-time").exits(0).says("40 passed");
}

#[test]
fn a_crash_that_a_new_process_does_not_repeat_is_still_a_failure() {
    let report = run_uneven(&long_run(), "tires").exits(1).says("39 passed, 1 failed").report;
    assert_eq!(report["results"][29]["divergence"]["field"], "process");
}

#[test]
fn a_line_after_the_last_reply_is_a_failure_of_its_own_scenario() {
    let report = run_uneven(&games(), "chats").exits(1).says("printed more than its answer: your move").report;
    assert_eq!((&report["results"][1]["status"], &report["summary"]["failed"]), (&json!("failed"), &json!(1)));
}

#[test]
fn a_hung_adapter_is_killed_with_all_that_it_started() {
    let scratch = games();
    let args = ["run", &scratch.path("games/b.yaml"), "--on", &unruly("hang"), "--timeout", "5s"];
    Ran::of(command().args(args).env("PIDS", scratch.path("pids"))).exits(1).says("did not answer within 5s");
    // On a machine so busy that it never got as far as its hang, it has started nothing.
    assert!(std::fs::read_to_string(scratch.path("pids")).unwrap_or_default().split_whitespace().all(ends));
}

#[test]
fn a_signal_ends_the_children_and_leaves_a_partial_report() {
    for signal in [Signal::INT, Signal::TERM] {
        let scratch = games();
        let (pipe, json, junit) = (scratch.path("pids"), scratch.path("report.json"), scratch.path("report.xml"));
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let args = [
            "run",
            &scratch.path("games"),
            "--on",
            &unruly("hang"),
            "-j1",
            "--timeout",
            "5m",
            "--json",
            &json,
            "--junit",
            &junit,
        ];
        let mut run = command().args(args).env("PIDS", &pipe).stdout(Stdio::null()).spawn().unwrap();
        // Reading the pipe waits until the adapter hangs.
        let pids = std::fs::read_to_string(&pipe).unwrap();
        kill_process(Pid::from_child(&run), signal).unwrap();
        assert_eq!(run.wait().unwrap().code(), Some(130));
        assert!(pids.split_whitespace().all(ends));
        let report = scratch.json("report.json");
        assert_eq!(
            (&report["incomplete"], &report["summary"]["passed"], &report["summary"]["failed"]),
            (&json!(true), &json!(1), &json!(0))
        );
        assert!(std::fs::read_to_string(junit).unwrap().contains("the run is incomplete"));
    }
}

#[test]
fn a_command_that_does_not_start_is_exit_3() {
    let certify = |target: &str| touchmove(&["certify", "chess", "--on", target]);
    certify("adapter=./no-such-program").exits(3).says("no such program");
    certify("adapter=python3 no-such-script.py").exits(3).says("no-such-script.py");
    certify("uci=true").exits(3);
    certify("adapter=python3 'unclosed").exits(2).says("unclosed quote");
}

#[test]
fn an_adapter_that_offers_nothing_is_no_pass() {
    let unsupported = r#"adapter=sed -u 's/.*/{"error":"unsupported"}/'"#;
    touchmove(&["run", &games().path("games"), "--on", unsupported]).exits(2).says("does not offer chess");
    touchmove(&["run", &games().path("games"), "--on", "adapter=sed -u 's/.*/{}/'"])
        .exits(2)
        .says("nothing was compared");
    touchmove(&["run", &games().path("games"), "--on", "adapter=cat"]).exits(1).says("echoed the request");
}

#[test]
fn our_own_adapter_is_certified_in_every_game() {
    for args in [&["chess"][..], &["wizard"], &["dice"], &["dice", "--revision", "earlier"], &["shogi"]] {
        let target = format!("adapter={BINARY} adapter");
        let ran = reported(&[&["certify", "--on", &target, "--games", "3"], args].concat()).exits(0);
        assert_eq!(ran.report["summary"]["warned"], 0);
        assert!(ran.clauses("passed").len() > 30 && ran.report["certified"] == "yes", "{}", ran.stdout);
    }
}

#[test]
fn the_reference_adapter_keeps_the_contract() {
    let requests = [
        r#"{"op":"play","move":"e2e4"}"#,
        r#"{"op":"start","game":"chess","fen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"}"#,
        r#"{"op":"perft","depth":3}"#,
        r#"{"op":"play","move":"e2e5"}"#,
        r#"{"op":"play","move":"e2e4"}"#,
        r#"{"op":"dance"}"#,
        "not json",
        r#"{"op":"start","game":"dice","fen":"4k3/8/8/8/8/8/8/4K3 w - - 0 1 PPP"}"#,
        r#"{"op":"play","move":""}"#,
    ];
    let mut adapter = command().arg("adapter").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    adapter.stdin.take().unwrap().write_all(requests.join("\r\n").as_bytes()).unwrap();
    let mut output = String::new();
    adapter.stdout.take().unwrap().read_to_string(&mut output).unwrap();
    assert!(adapter.wait().unwrap().success());
    let replies: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(replies[0]["error"].is_string() && replies[6]["error"].is_string());
    assert_eq!(replies[1]["legal"].as_array().unwrap().len(), 20);
    assert_eq!(replies[2..4], [json!({"nodes": 8902}), json!({"error": "illegal"})]);
    assert_eq!(replies[4]["fen"], "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1");
    assert_eq!(replies[5], json!({"error": "unsupported"}));
    assert_eq!((&replies[7]["legal"], &replies[8]["fen"]), (&json!({}), &json!("4k3/8/8/8/8/8/8/4K3 b - - 0 1")));
}
