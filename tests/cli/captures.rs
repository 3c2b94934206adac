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

/// Judges a log whose lines are each given as `SECONDS #EXCHANGE TEXT`.
fn judge_lines(spec: &str, lines: &[&str]) -> Ran {
    let (scratch, lines) = (Scratch::new(), lines.iter().map(|line| line.replacen(" #", "s #", 1) + "\n"));
    judge(spec, &scratch.write("mock.log", lines.collect::<String>()))
}

#[test]
fn another_move_is_the_same_route() {
    let second_move_at = |time: &str| {
        let second = format!("{time} #2 > POST /api/bot/game/abcdefgh/move/d2d4");
        judge_lines("lichess-api", &["1.0 #1 > POST /api/bot/game/abcdefgh/move/e2e4", "1.0 #1 < 429 {}", &second])
    };
    assert_eq!(second_move_at("1.1").findings(), ["lichess-api.client.backoff"]);
    assert!(second_move_at("2.5").clauses("passed").contains(&"lichess-api.client.backoff"));
}

#[test]
fn a_user_agent_is_compared_by_whole_names() {
    for (agent, verdict) in [
        ("BunnyBot/1", "passed"),
        ("NodeChess/2", "passed"),
        ("python-requests/2.32 (JavaBot)", "passed"),
        ("Python/3.12 aiohttp/3.9", "warned"),
        ("Apache-HttpClient/4.5 (Java/11)", "warned"),
        ("Dart/3.4 (dart:io)", "warned"),
    ] {
        let headers = format!("1.0 #1 . {}", json!({"user-agent": agent}));
        let lines = ["1.0 #1 > POST /api/bot/game/abcdefgh/move/e2e4", &headers, "1.0 #1 < 200 {}"];
        assert!(
            judge_lines("lichess-api", &lines).clauses(verdict).contains(&"lichess-api.client.user-agent"),
            "{agent}"
        );
    }
}

#[test]
fn an_injected_401_is_not_the_bots_fault() {
    let (asks, refused) = ("1.0 #1 > POST /bot/anon", "1.0 #1 < 401");
    assert_eq!(judge_lines("dice-api", &[asks, refused]).findings(), ["dice-api.client.auth"]);
    assert_eq!(judge_lines("dice-api", &[asks, "1.0 #1 ! injected fault: canned", refused]).findings(), [""; 0]);
}

#[test]
fn a_ply_at_either_end_of_its_range_is_only_a_wrong_ply() {
    for ply in [i64::MAX, i64::MIN] {
        let sent = format!("1.0 #1 > POST /move game=1&ply={ply}&move=e2e4");
        let ran = judge_lines("wizard-api", &[&sent, r#"1.0 #1 < 409 {"error":"stale_position"}"#]);
        assert_eq!(ran.exits(1).findings(), ["wizard-api.client.ply"]);
    }
}

#[test]
fn no_play_token_in_an_action_is_shown() {
    let arguments = json!({"name": "move", "args": {"move": "e2e4", "a": "mcplay_first1", "b": "mcplay_second2"}});
    let call = json!({"method": "tools/call", "params": {"name": "act", "arguments": arguments}});
    let ran = judge_lines("robokade", &[&format!("1.0 #1 > POST /api/relay/mcp {call}")]).exits(1);
    assert_eq!(ran.findings().len(), 2, "{}", ran.stdout);
    assert!(!format!("{}{}", ran.stdout, ran.report).contains("mcplay_"), "{}", ran.stdout);
}

#[test]
fn a_file_that_is_no_recording_is_refused() {
    let scratch = Scratch::new();
    judge("dice-api", &scratch.write("notes.txt", "it broke\n")).exits(2).says("holds no request to dice-api");
    judge("dice-api", &scratch.write("cut.har", "{\n\"log\": {")).exits(2).says("cut.har:2").says("not a HAR file");
}
