//! `sketch=DIR`, `serve stockfish` and `board`: the commands for those who write a board's firmware.

use std::fs::File;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use serde_json::{Value, json};

use crate::support::{Ran, Scratch, Server, command, reported, touchmove};

const OPENING: &str = "game: chess\nsteps:\n  - play: e4\n";

#[test]
fn a_sketch_that_cannot_be_built_is_named_with_its_cause() {
    let scratch = Scratch::new();
    let scenario = scratch.write("opening.yaml", OPENING);
    let run_on = |folder: &str| touchmove(&["run", &scenario, "--on", &format!("sketch={folder}")]);
    run_on("fixtures/sketches/DoesNotCompile").exits(3).says("DoesNotCompile.ino:3:").says("lightTheBoard");
    run_on("fixtures/sketches").exits(2).says("holds no .ino");
    run_on("fixtures/sketches/Missing").exits(2).says("cannot open the sketch");

    let args = ["run", &scenario, "--on", "sketch=fixtures/sketches/Tour"];
    Ran::of(command().args(args).env("CXX", scratch.path("no-compiler"))).exits(3).says("needs a C++ compiler");
}

#[test]
fn a_sketch_that_hangs_or_crashes_has_diverged_and_the_run_goes_on() {
    let scratch = Scratch::new();
    let [first, second] = ["first.yaml", "second.yaml"].map(|name| scratch.write(name, OPENING));
    for (name, cause) in [("Hangs", "hangs"), ("Crashes", "crashed")] {
        let sketch = format!("sketch=fixtures/sketches/{name}");
        let ran = reported(&["run", &first, &second, "--on", &sketch, "--on", "board"]).exits(1).says(cause);
        assert_eq!((&ran.report["summary"]["failed"], &ran.report["summary"]["passed"]), (&json!(2), &json!(2)));
    }
}

#[test]
fn a_wiring_file_reaches_the_sketch_and_the_command_that_repeats_a_case() {
    let scratch = Scratch::new();
    let scenario = scratch.write("opening.yaml", OPENING);
    let run_with = |text| {
        let wiring = scratch.write("wiring.yaml", text);
        touchmove(&["run", &scenario, "--on", "sketch=fixtures/sketches/Tour", "--wiring", &wiring])
    };
    run_with("colours: GRB\n").exits(1).says("another colour format").says("wiring.yaml");
    run_with("colours: GRBW\n").exits(1).omits("wired differently");
    run_with("colours: GRB\nlatch: D99\n").exits(2).says("wiring.yaml:2");
}

/// Black's only move is Kh7.
const CORNERED: &str = "fen=R6k%2F8%2F5K2%2F8%2F8%2F8%2F8%2F8%20b%20%2D%20%2D%200%201";

fn ask(server: &Server, target: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    write!(stream, "GET {target} HTTP/1.1\r\nHost: engine\r\nConnection: close\r\n\r\n").unwrap();
    stream
}

/// The status and the body.
fn get(server: &Server, target: &str) -> (u16, String) {
    let response = std::io::read_to_string(ask(server, target)).unwrap();
    (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
}

#[test]
fn the_engine_answers_as_the_service_and_its_proxy_do() {
    let server = Server::mock(&["stockfish"]);
    for target in [format!("/api/s/v2.php?{CORNERED}&depth=16"), format!("/v2?{CORNERED}&depth=15")] {
        let (status, body) = get(&server, &target);
        // Firmware looks for these very characters.
        assert!(
            status == 200 && body.contains(r#""success":true"#) && body.contains(r#""bestmove":"bestmove h8h7"#),
            "{body}"
        );
    }
    for (target, status, part) in [
        (format!("/v2?{CORNERED}&depth=16"), 400, "depth"),
        (format!("/v2?{CORNERED}&depth=0"), 400, "depth"),
        ("/v2?depth=6".into(), 400, "fen"),
        ("/v2?fen=nonsense&depth=6".into(), 502, r#""success":false,"error":"#),
        ("/api/s/v2.php?fen=nonsense&depth=6".into(), 200, r#""success":false,"data":"#),
        ("/v3".into(), 404, ""),
    ] {
        let answer = get(&server, &target);
        assert!(answer.0 == status && answer.1.contains(part), "{target}: {answer:?}");
    }
}

#[test]
fn the_engine_gives_its_scripted_replies_in_turn() {
    let replies = ["illegal", "malformed", "503", "{reply: a1a2, after: 200ms}", "silent"];
    let args: Vec<&str> =
        ["stockfish"].into_iter().chain(replies.iter().flat_map(|reply| ["--reply", reply])).collect();
    let (server, target) = (Server::mock(&args), format!("/v2?{CORNERED}&depth=6"));
    let best_move = || serde_json::from_str::<Value>(&get(&server, &target).1).map(|body| body["bestmove"].to_string());

    assert!(best_move().is_ok_and(|text| text.contains("bestmove ") && !text.contains("h8h7")));
    assert!(best_move().is_err());
    assert_eq!(get(&server, &target).0, 503);
    let asked = Instant::now();
    assert!(best_move().unwrap().contains("a1a2") && asked.elapsed() >= Duration::from_millis(200));
    let mut unanswered = ask(&server, &target);
    unanswered.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    assert!(unanswered.read(&mut [0]).is_err());

    touchmove(&["serve", "stockfish", "--reply", "rude"]).exits(2).says("malformed");
}

#[test]
fn the_board_needs_a_terminal_and_a_new_file() {
    let scratch = Scratch::new();
    touchmove(&["board"]).exits(2).says("needs a terminal");
    touchmove(&["board", "--out", &scratch.write("kept.yaml", OPENING)]).exits(2).says("already exists");
}

#[test]
fn keys_and_clicks_are_saved_as_a_scenario_that_replays() {
    let mut terminal = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap());
    grantpt(&terminal).and_then(|()| unlockpt(&terminal)).unwrap();
    let name = ptsname(&terminal, Vec::new()).unwrap();
    // Were it to become our controlling terminal, closing it would hang up on the tests.
    let side = || rustix::fs::open(&name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();
    let scratch = Scratch::new();
    let path = scratch.path("played.yaml");
    let mut board =
        command().args(["board", "--out", &path]).stdin(side()).stdout(side()).stderr(side()).spawn().unwrap();

    // Its first output shows that it is listening.
    terminal.read_exact(&mut [0]).unwrap();
    let (click_e7, down) = ("\x1b[<0;26;4M", "\x1b[B");
    write!(terminal, "d5d5e2e4{click_e7}{down}{down} ppg1f3rq").unwrap();
    let _ = std::io::copy(&mut terminal, &mut std::io::sink());
    assert!(board.wait().unwrap().success());

    let scenario = std::fs::read_to_string(&path).unwrap();
    let steps = scenario.lines().filter_map(|line| line.strip_prefix("  - ")).filter(|step| !step.starts_with("wait"));
    assert_eq!(
        steps.collect::<Vec<_>>().join(", "),
        "place: d5, lift: d5, lift: e2, place: e4, lift: e7, place: e5, power: off, power: on, lift: g1, place: f3, pieces: home"
    );
    touchmove(&["run", &path, "--on", "board"]).exits(0);
}
