//! From a bug report to a verdict: logs, HAR files and game histories.

use serde_json::{Value, json};

use crate::support::{Ran, Scratch, Server, bot, python, reported, touchmove};

fn judge(spec: &str, path: &str) -> Ran {
    reported(&["certify", spec, "--on", &format!("capture={path}")])
}

/// The transcript of one case of `command`.
fn transcript(scratch: &Scratch, spec: &str, command: &str) -> String {
    let flags = ["--filter", "no fault", "--timeout", "10s", "--transcripts", &scratch.path("logs")];
    touchmove(&[&["certify", spec, "--on", &bot(command)], &flags[..]].concat());
    std::fs::read_dir(scratch.path("logs")).unwrap().next().unwrap().unwrap().path().display().to_string()
}

#[test]
fn the_transcript_of_a_passing_case_proves_only_what_it_shows() {
    for (spec, example, shown, unshown) in [
        ("wizard-api", "wizard_bot.py", "client.plays", "client.reconnect"),
        ("dice-api", "dice_bot.py", "client.play", "client.reconnect"),
    ] {
        let scratch = Scratch::new();
        let ran = judge(spec, &transcript(&scratch, spec, &format!("python3 fixtures/bots/{example}"))).exits(0);
        assert!(ran.clauses("passed").contains(&&*format!("{spec}.{shown}")), "{}", ran.stdout);
        assert!(ran.clauses("not-checked").contains(&&*format!("{spec}.{unshown}")), "{}", ran.stdout);
    }
}

#[test]
fn a_fault_is_found_again_in_its_transcript() {
    for (fault, clause) in
        [("SendsAShortSeed", "seed"), ("PutsTheTokenInTheUrl", "token-private"), ("JoinsItsMoves", "body")]
    {
        let scratch = Scratch::new();
        let log = transcript(&scratch, "dice-api", &format!("python3 fixtures/faulty/bots/dice_bots.py {fault}"));
        assert_eq!(judge("dice-api", &log).exits(1).findings(), [format!("dice-api.client.{clause}")]);
    }
}

#[test]
fn a_mocks_log_is_judged_and_its_history_imported() {
    let scratch = Scratch::new();
    let log = scratch.path("mock.log");
    let mock = Server::mock(&["dice", "--log", &log]);
    let keeps_history = format!(
        "import sys; sys.path.append('fixtures/bots')
from dice_bot import *
bot = Bot('{}', 'stream', 'challenge')
bot.run()
json.dump(bot.call('GET', f'/games/{{bot.game}}/history')[1], open('{}', 'w'), indent=1)",
        mock.url,
        scratch.path("history.json")
    );
    Ran::of(&mut python(&["-c", &keeps_history])).exits(0);
    assert!(judge("dice-api", &log).exits(0).clauses("passed").contains(&"dice-api.client.legal"));

    scratch.run(&["import", "history.json", "--out", "games"]).exits(0);
    scratch.run(&["run", "games", "--on", "rules"]).exits(0).says("1 passed");
    let mut history = scratch.json("history.json");
    history["turns"][0]["moves"] = json!(["e1e8"]);
    scratch.write("wrong.json", history.to_string());
    assert_ne!(scratch.run(&["import", "wrong.json", "--out", "wrong"]).says("e1e8").status, 0);
}

fn entry(second: u32, url: &str, body: &str, status: u16, answer: &Value) -> Value {
    json!({
        "startedDateTime": format!("2026-01-01T10:00:{second:02}.000+01:00"), "time": 20,
        "request": {"method": "POST", "url": url, "headers": [], "postData": {"text": body}},
        "response": {"status": status, "headers": [], "content": {"text": answer.to_string()}},
    })
}

#[test]
fn a_har_file_is_read_under_its_base_url_and_other_hosts_are_left_out() {
    let har = |retry_second| {
        let url = "https://dice.example/v1/bot/anon";
        let mut limited = entry(1, url, "", 429, &json!("slow down"));
        limited["response"]["headers"] = json!([{"name": "Retry-After", "value": "10"}]);
        let entries = [
            entry(0, "https://fonts.example/a.woff", "", 429, &Value::Null),
            entry(0, "https://fonts.example/a.woff", "", 200, &Value::Null),
            limited,
            entry(retry_second, url, "", 201, &json!({"token": "0123456789abcdef"})),
        ];
        let scratch = Scratch::new();
        judge("dice-api", &scratch.write("session.har", format!("\u{feff}{}", json!({"log": {"entries": entries}}))))
    };
    assert_eq!(har(3).findings(), ["dice-api.client.backoff"]);
    assert!(har(12).clauses("passed").contains(&"dice-api.client.backoff"));
}

#[test]
fn a_file_that_is_no_recording_is_refused() {
    let scratch = Scratch::new();
    judge("dice-api", &scratch.write("notes.txt", "it broke\n")).exits(2).says("holds no request to dice-api");
    judge("dice-api", &scratch.write("cut.har", "{\n\"log\": {")).exits(2).says("cut.har:2").says("not a HAR file");
}
