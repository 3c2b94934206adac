//! `--intercept`, for clients whose code names an https address. Every host here is a reserved name.

use crate::support::{Ran, Scratch, available, bot, reported};

const BASE: &str = "https://chess.example/play/api";

fn certify(command: &str) -> Ran {
    let flags = ["--intercept", BASE, "--filter", "no fault", "--timeout", "60s"];
    reported(&[&["certify", "wizard-api", "--on", &bot(command)], &flags[..]].concat())
}

/// What `command` printed, after it had asked for a guest. It plays no game, so the proof has its output.
fn assert_reaches_the_mock(command: &str) {
    certify(command).exits(1).says("> POST /session").says("reached 201");
}

#[test]
fn a_bot_plays_its_game_under_the_address_that_it_names() {
    let ran = certify(&format!("python3 fixtures/bots/wizard_bot.py {BASE}")).exits(0);
    assert!(ran.clauses("passed").contains(&"wizard-api.client.plays"), "{}", ran.stdout);
}

#[test]
fn curl_and_node_reach_the_mock() {
    if available(&["curl", "--version"]) {
        assert_reaches_the_mock(&format!("curl -s -o /dev/null -w 'reached %{{http_code}}' -X POST {BASE}/session"));
    }
    if available(&["node", "--version"]) {
        let script =
            format!("fetch('{BASE}/session', {{method: 'POST'}}).then(it => console.log('reached', it.status))");
        assert_reaches_the_mock(&format!("node -e \"{script}\""));
    }
}

#[test]
fn any_other_host_or_path_is_refused_and_named() {
    let script = "from urllib.request import urlopen
for url in ['https://books.example/opening', 'http://plain.example/', 'https://chess.example/elsewhere']:
    try:
        urlopen(url)
        print('forwarded', url)
    except OSError:
        pass";
    let scratch = Scratch::new();
    let ran = certify(&format!("python3 {}", scratch.write("bot.py", script))).exits(3);
    let ran = ran.says("was refused books.example, chess.example/elsewhere, http://plain.example");
    assert!(!ran.stderr.contains("forwarded"), "{}", ran.stderr);
}
