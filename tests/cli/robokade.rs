//! The Robokade mock with outside clients, and its certificates on sound and faulty implementations.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{BINARY, Ran, Server, available, bot, command, python, reported, touchmove};

const AGENT: &str = "python3 fixtures/robokade/agent.py";
const FAULTY_AGENTS: &str = "fixtures/faulty/robokade/agents.py";

fn certify(target: &str, flags: &[&str]) -> Ran {
    reported(&[&["certify", "robokade", "--on", target, "--timeout", "60s"], flags].concat())
}

#[test]
fn the_mock_passes_every_server_clause_that_needs_no_browser() {
    let ran = certify("api", &[]).exits(0);
    let unchecked: Vec<_> = ran.clauses("not-checked").into_iter().filter(|id| !id.contains(".agent.")).collect();
    assert_eq!((unchecked, ran.clauses("warned")), (vec!["robokade.page.api"], vec![]));
}

#[test]
fn the_example_agent_passes_every_agent_clause() {
    let ran = certify(&bot(&format!("{AGENT} {{url}} {{code}}")), &[]).exits(0);
    assert_eq!(ran.clauses("warned"), [""; 0]);
    assert!(!ran.clauses("not-checked").iter().any(|id| id.contains(".agent.")), "{}", ran.stdout);
}

#[test]
fn an_agent_that_asks_for_its_own_seat_gets_the_role_of_the_case() {
    let target = bot(&format!("env -u TOUCHMOVE_CODE python3 {FAULTY_AGENTS} coach-moves"));
    assert_eq!(certify(&target, &["--filter", "coach"]).exits(1).clauses("failed"), ["robokade.agent.coach"]);
}

#[test]
fn an_agent_that_its_owner_starts_is_judged() {
    let mut judge = command()
        .args(["certify", "robokade", "--on", "bot", "--verbose"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(judge.stdout.take().unwrap()).lines().map(Result::unwrap);
    Ran::of(&mut python(&["fixtures/robokade/agent.py", &lines.next().unwrap()])).exits(0);
    assert!(lines.filter(|line| line.starts_with("passed") && line.contains("robokade.agent.")).count() >= 9);
    assert!(judge.wait().unwrap().success());
}

#[test]
fn a_code_from_the_user_stands_in_for_the_control_route() {
    let mock = Server::mock(&["robokade"]);
    let ask = "import agent, sys; print(agent.Connector(sys.argv[1]).post('/_control/seats', {'resignAfter': 5})[1])";
    let opened = Ran::of(python(&["-c", ask, &mock.url]).env("PYTHONPATH", "fixtures/robokade")).exits(0).stdout;
    let opened: serde_json::Value = serde_json::from_str(&opened).unwrap();
    let code = opened["code"].as_str().unwrap();
    let ran = certify(&mock.target(), &["--seat-code", code, "--filter", "Seat code"]).exits(0);
    for clause in ["join.code-used", "act.wait-update", "act.illegal", "update.legal", "update.result"] {
        assert!(ran.clauses("passed").contains(&&*format!("robokade.{clause}")), "{clause}:\n{}", ran.stdout);
    }
}

#[test]
fn shogi_is_replayed_on_the_mock_and_on_an_outside_server() {
    let mock = Server::mock(&["robokade"]);
    touchmove(&["run", "scenarios/shogi/end-checkmate.yaml", "--on", "api", "--on", &mock.target()])
        .exits(0)
        .says("2 passed");
}

#[test]
fn the_official_client_plays_over_http_and_stdio() {
    const SCRIPT: &str = "tests/robokade/official_client.py";
    if available(&["python3", "-c", "import importlib.util as u; assert u.find_spec('mcp')"]) {
        let mock = Server::mock(&["robokade"]);
        Ran::of(&mut python(&[SCRIPT, &mock.url, BINARY])).exits(0).says("http: over").says("stdio: over");
    }
}

#[test]
fn a_script_in_chromium_plays_through_the_page() {
    if available(&["chromium", "--version"]) && available(&["python3", "-c", "import playwright"]) {
        let mock = Server::mock(&["robokade"]);
        Ran::of(&mut python(&["tests/robokade/browser.py", &mock.url])).exits(0).says("over: ");
    }
}
