//! Nothing is lost and nothing leaks: files, secrets, processes and the mocks' ports.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::os::unix::fs::symlink;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Ran, Scratch, Server, adapter, reported, root};

const SCENARIO: &str = "game: chess\nsteps:\n  - play: e4 e5\n";

#[test]
fn output_that_cannot_be_written_is_an_error() {
    if std::path::Path::new("/dev/full").exists() {
        let scratch = Scratch::new();
        scratch.write("a.yaml", SCENARIO);
        let target = adapter("fixtures/faulty/unruly.py crash");
        for command in [
            format!("shrink a.yaml --on \"{target}\""),
            "clauses".into(),
            "run a.yaml".into(),
            "adapter < a.yaml".into(),
        ] {
            Ran::of(&mut scratch.shell(&format!("touchmove {command} > /dev/full"))).exits(2).says("standard output");
        }
    }
}

#[test]
fn a_report_replaces_neither_an_input_nor_another_report() {
    let scratch = Scratch::new();
    let path = scratch.write("a.yaml", SCENARIO);
    symlink(&path, scratch.path("link.json")).unwrap();
    for report in ["a.yaml", "./a.yaml", "link.json"] {
        scratch.run(&["run", "a.yaml", "--json", report]).exits(2);
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), SCENARIO);
    scratch.run(&["run", "a.yaml", "--json", "x", "--html", "./x"]).exits(2);
    assert!(!std::path::Path::new(&scratch.path("x")).exists());
}

#[test]
fn a_report_replaces_neither_a_wiring_file_nor_a_template() {
    let scratch = Scratch::new();
    scratch.write("wiring.yaml", std::fs::read(root().join("fixtures/wiring/mirrored.yaml")).unwrap());
    scratch.write("url.template", "{url}");
    scratch.write("touchmove.toml", "[targets.mine]\non = 'bot=true'\nfiles = { 'url.txt' = 'url.template' }");
    scratch
        .run(&["run", "--on", "emu", "--wiring", "wiring.yaml", "--json", "wiring.yaml"])
        .exits(2)
        .says("this input");
    scratch.run(&["run", "--json", "url.template"]).exits(2).says("this input");
}

#[test]
fn a_report_to_an_open_descriptor_keeps_what_the_log_holds() {
    let scratch = Scratch::new();
    scratch.write("a.yaml", SCENARIO);
    for (path, redirection) in [("/dev/stdout", ">>"), ("/dev/stderr", "2>>"), ("/dev/fd/3", "3>>")] {
        let log = scratch.write("ci.log", "earlier\n");
        Ran::of(&mut scratch.shell(&format!("touchmove run a.yaml --json {path} {redirection} ci.log"))).exits(0);
        assert!(std::fs::read_to_string(log).unwrap().starts_with("earlier\n{"), "{path}");
    }
}

#[test]
fn a_fault_is_reported_even_if_its_scenario_cannot_be_saved() {
    let scratch = Scratch::new();
    // The adapter puts a file where the folder is due, once the run has checked that path.
    scratch.write("crash.sh", "read request; touch found; echo '{}'; read request; exit 1");
    scratch
        .run(&["fuzz", "chess", "--on", "adapter=sh crash.sh", "--games", "1", "--json", "r.json"])
        .says("cannot be written");
    assert_eq!(scratch.json("r.json")["findings"][0]["clause"], "chess.process.answers");
}

#[test]
fn a_report_that_cannot_be_finished_does_not_outlast_sigterm() {
    let scratch = Scratch::new();
    Ran::of(&mut scratch.shell("mkfifo page.html")).exits(0);
    let script = "exec touchmove run --on rules --html page.html";
    let mut harness = scratch.shell(script).stdout(Stdio::null()).spawn().unwrap();
    // The page is larger than a pipe holds, and nobody reads it.
    let _unread = std::fs::File::open(scratch.path("page.html")).unwrap();
    kill_process(Pid::from_child(&harness), Signal::TERM).unwrap();
    assert_eq!(harness.wait().unwrap().code(), Some(130));
}

#[test]
fn an_import_that_is_cut_short_leaves_no_part_of_a_scenario() {
    let scratch = Scratch::new();
    let moves = "Nf3 Nf6 Nc3 Nc6 Ng1 Ng8 Nb1 Nb8 ";
    let pawns = "abdeg".chars().map(|file| format!("{moves}{file}3 {file}6 ")).collect::<String>();
    scratch.write("long.pgn", format!("[Event \"{}\"]\n\n{pawns}*\n", "long ".repeat(50)));
    scratch.run(&["import", "long.pgn", "--out", "whole"]).exits(0);
    // The limit is in blocks of 512 bytes.
    assert_ne!(Ran::of(&mut scratch.shell("ulimit -f 1; touchmove import long.pgn --out cut")).status, 0);
    let left = std::fs::read_dir(scratch.path("cut")).unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(left.filter(|path| path.extension().is_some_and(|end| end == "yaml")).count(), 0);
}

#[test]
fn a_secret_of_the_command_is_in_no_report_even_if_the_child_prints_it() {
    let scratch = Scratch::new();
    scratch.write("a.yaml", SCENARIO);
    scratch.write("talk.sh", "read request; echo \"$AWS_SECRET_ACCESS_KEY $API_KEY_PROD $TOKEN_A\" | tee /dev/stderr");
    let target = "adapter=env AWS_SECRET_ACCESS_KEY=hunter1 'API_KEY_PROD=a hunter2' 'TOKEN_A=b&hunter3' sh talk.sh";
    let reports = ["--json", "r.json", "--html", "r.html", "--junit", "r.xml"];
    let ran = scratch.run(&[&["run", "a.yaml", "--on", target, "--verbose"], &reports[..]].concat()).says("***");
    let written =
        ["r.json", "r.html", "r.xml"].map(|name| std::fs::read_to_string(scratch.path(name)).unwrap_or_default());
    for text in written.iter().chain([&ran.stdout, &ran.stderr]) {
        assert!(!text.contains("hunter"), "{text}");
    }
}

#[test]
fn a_secret_is_in_no_saved_scenario_and_no_usage_error() {
    let scratch = Scratch::new();
    scratch.write("a.yaml", SCENARIO);
    scratch.write("talk.sh", "read request; echo \"$TOKEN\"; cat > /dev/null");
    scratch.write("dies.sh", "read request; echo \"error $TOKEN\" >&2; exit 1");
    let long = format!("adapter=env TOKEN={} sh talk.sh", "hunter".repeat(60));
    for target in ["adapter=env TOKEN=hunter sh talk.sh", "adapter=env TOKEN=hunter sh dies.sh", &long] {
        let shrunk = scratch.run(&["shrink", "a.yaml", "--on", target]).exits(0);
        let fuzzed = scratch.run(&["fuzz", "chess", "--games", "1", "--on", target, "--json", "-"]).exits(1);
        let mistyped = scratch.run(&["run", "--on", &target.replace("adapter", "adaptr")]).exits(2);
        for ran in [shrunk, fuzzed, mistyped, Ran::of(&mut scratch.shell("cat found/*.yaml")).exits(0)] {
            assert!(!ran.stderr.contains("hunter"), "{}", ran.stderr);
            ran.omits("hunter");
        }
    }
}

#[test]
fn targets_that_differ_only_in_a_secret_are_judged_apart() {
    let scratch = Scratch::new();
    let silent = r#"while read line; do echo '{"error":"unsupported"}'; done"#;
    scratch.write("either.sh", format!("test $KEY = sound && exec \"$TOUCHMOVE\" adapter; {silent}"));
    let [sound, silent] = ["sound", "silent"].map(|key| format!("--on=adapter=env KEY={key} sh either.sh"));
    scratch.run(&["certify", "chess", &sound, &silent, "--filter", "castling", "--json", "r.json"]).exits(2);
    assert_eq!(scratch.json("r.json")["certificates"].as_array().unwrap().len(), 2);
}

/// Starts `touchmove` on a child that holds a FIFO open for as long as it lives. Gives both.
fn with_a_child(scratch: &Scratch) -> (std::process::Child, BufReader<std::fs::File>) {
    scratch.write("child.sh", "trap '' INT; read request; exec > alive; echo started; sleep 60; echo survived");
    Ran::of(&mut scratch.shell("mkfifo alive")).exits(0);
    scratch.write("a.yaml", SCENARIO);
    let script = "ulimit -c 0; exec touchmove run a.yaml --on 'adapter=sh child.sh' --timeout 5m";
    let harness = scratch.shell(script).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut alive = BufReader::new(std::fs::File::open(scratch.path("alive")).unwrap());
    alive.read_line(&mut String::new()).unwrap();
    (harness, alive)
}

#[test]
fn no_signal_leaves_a_child_running() {
    for signal in [Signal::KILL, Signal::QUIT, Signal::TERM] {
        let scratch = Scratch::new();
        let (mut harness, alive) = with_a_child(&scratch);
        kill_process(Pid::from_child(&harness), signal).unwrap();
        assert!(!harness.wait().unwrap().success());
        assert_eq!(std::io::read_to_string(alive).unwrap(), "", "after {signal:?}");
    }
}

#[test]
fn under_nohup_a_hangup_is_ignored() {
    let scratch = Scratch::new();
    scratch.write("a.yaml", SCENARIO);
    scratch.write("hangs-up.sh", "kill -HUP $PPID; exec touchmove adapter");
    Ran::of(&mut scratch.shell("nohup touchmove run a.yaml --on 'adapter=sh hangs-up.sh'")).exits(0).says("1 passed");
}

#[test]
fn a_scenario_may_come_from_a_fifo() {
    let scratch = Scratch::new();
    scratch.write("a.yaml", "game: chess\nsteps:\n  - play: e4\n  - expect: {turn: white}\n");
    let script = "mkfifo f.yaml; cat a.yaml > f.yaml & touchmove run f.yaml --on rules --html r.html";
    Ran::of(&mut scratch.shell(script)).exits(1).says("f.yaml:4");
}

#[test]
fn a_dangling_link_stops_a_folder_only_if_it_is_named_as_a_scenario() {
    let scratch = Scratch::new();
    scratch.write("games/a.yaml", SCENARIO);
    symlink("nowhere", scratch.path("games/README.md")).unwrap();
    scratch.run(&["run", "games", "--on", "rules"]).exits(0).says("1 passed");
    symlink("nowhere", scratch.path("games/b.yaml")).unwrap();
    scratch.run(&["run", "games", "--on", "rules"]).exits(2).says("b.yaml");
}

#[test]
fn merge_keys_and_a_trailing_separator_are_read() {
    let scratch = Scratch::new();
    let steps =
        "  - play: e4\n  - expect: &reply {turn: black}\n  - play: e5 d4\n  - expect: {<<: *reply, check: false}\n";
    scratch.write("a.yaml", format!("game: chess\nsteps:\n{steps}---\n"));
    scratch.run(&["run", "a.yaml", "--on", "rules"]).exits(0).says("1 passed");
    scratch.write("a.yaml", format!("game: chess\nsteps:\n{}", steps.replace("e5 d4", "e5")));
    scratch.run(&["run", "a.yaml", "--on", "rules"]).exits(1).says("side to move");
}

#[test]
fn a_users_text_is_never_a_workflow_command() {
    let scratch = Scratch::new();
    scratch.write("key.yaml", "game: chess\n\"x\\n::error::planted\": 1\nsteps: []\n");
    scratch.write("name.yaml", "name: \"::error::planted\"\ngame: chess\nsteps:\n  - expect: {turn: black}\n");
    for file in ["key.yaml", "name.yaml"] {
        let ran = scratch.run(&["run", file, "--on", "rules", "--github", "--verbose"]).says("planted");
        let mut lines = ran.stdout.lines().chain(ran.stderr.lines());
        assert_eq!(lines.find(|line| line.trim_start().starts_with("::error::planted")), None);
    }
}

#[test]
fn running_out_of_file_descriptors_is_not_the_targets_failure() {
    let scratch = Scratch::new();
    let script = "ulimit -n 40; touchmove certify wizard-api --on api --jobs 32 --json r.json";
    let ran = Ran::of(&mut scratch.shell(script)).exits(3).says("ulimit");
    ran.says("0 failed");
}

#[test]
fn names_in_a_legacy_encoding_are_read() {
    let scratch = Scratch::new();
    for (encoding, white, black) in [
        (encoding_rs::WINDOWS_1251, "Ботвинник, Михаил", "Смыслов, Василий"),
        (encoding_rs::WINDOWS_1252, "Hübner, Robert", "Lékó, Péter"),
    ] {
        let record = format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 e5 *\n");
        let (path, out) = (scratch.write("game.pgn", encoding.encode(&record).0), scratch.path(encoding.name()));
        scratch.run(&["import", &path, "--out", &out]).exits(0);
        let ran = reported(&["run", &out, "--on", "rules"]).exits(0);
        assert!(ran.report.to_string().contains(&format!("{white} – {black}")), "{}", ran.report);
    }
}

/// The head of the answer, in lower case.
fn ask(mock: &Server, request: &str, headers: &str) -> String {
    let mut socket = TcpStream::connect(mock.url.trim_start_matches("http://")).unwrap();
    write!(socket, "{request} HTTP/1.1\r\n{headers}\r\ncontent-length: 0\r\n\r\n").unwrap();
    let head: Vec<_> = BufReader::new(socket).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    head.join("\n").to_lowercase()
}

#[test]
fn control_routes_refuse_a_foreign_host_or_origin() {
    for service in ["wizard", "dice", "robokade", "lichess"] {
        let mock = Server::mock(&[service]);
        let is_refused = |headers| ask(&mock, "GET /_control/faults", headers).starts_with("http/1.1 403");
        assert!(is_refused("host: rebound.example") && is_refused("host: 127.0.0.1\r\norigin: https://page.example"));
        assert!(!is_refused("host: localhost:1"), "{service}");
    }
}

#[test]
fn cors_opens_a_mock_to_the_named_origin_alone() {
    let mock = Server::mock(&["dice", "--cors", "http://page.example:5173"]);
    let asks =
        "host: 127.0.0.1\r\naccess-control-request-method: POST\r\naccess-control-request-headers: authorization";
    let allowed = "access-control-allow-origin: http://page.example:5173";
    let preflight = ask(&mock, "OPTIONS /bot/anon", &format!("{asks}\r\norigin: http://page.example:5173"));
    assert!(preflight.contains(allowed) && preflight.contains("allow-headers: authorization"), "{preflight}");
    assert!(ask(&mock, "GET /health", "host: 127.0.0.1\r\norigin: http://page.example:5173").contains(allowed));
    assert!(!ask(&mock, "GET /health", "host: 127.0.0.1\r\norigin: http://other.example").contains("allow-origin"));
}
