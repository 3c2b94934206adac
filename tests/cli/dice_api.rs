//! `serve dice`, and the certificate of a Dice Chess server.

use wiremock::matchers::path;
use wiremock::{Mock, MockServer, ResponseTemplate};

use crate::support::{Ran, Scratch, Server, closed_port, python, reported, side_by_side, touchmove};

const FAULTY: &str = "fixtures/faulty/servers/dice_servers.py";

fn certify(server: &Server, flags: &[&str]) -> Ran {
    reported(&[&["certify", "dice-api", "--on", &server.target()], flags].concat())
}

/// The server clauses that were not passed, without their spec's name.
fn unpassed(ran: &Ran) -> Vec<&str> {
    let ids = ["failed", "warned", "not-checked"].into_iter().flat_map(|verdict| ran.clauses(verdict));
    ids.filter(|id| !id.contains(".client.")).map(|id| id.trim_start_matches("dice-api.")).collect()
}

const SLOW_OR_COSTLY: [&str; 5] =
    ["identity.hourly-limit", "challenge.lapse", "seek.lapse", "clock.cap", "stream.keep-alive"];

#[test]
fn the_mock_passes_every_server_clause_on_virtual_time() {
    let ran = reported(&["certify", "dice-api", "--on", "api", "--games", "2", "--timeout", "60s"]).exits(0);
    assert_eq!(unpassed(&ran), [""; 0], "{}", ran.stdout);
}

#[test]
fn a_scenario_on_an_outside_server_follows_its_dice() {
    let scratch = Scratch::new();
    let game =
        scratch.write("game.yaml", "name: A game\ngame: dice\nsteps:\n  - roll: NNN\n  - play: g1f3 f3g1 b1c3\n");
    let run = |server: &Server| reported(&["run", &game, "--on", &server.target()]);
    run(&Server::mock(&["dice", "--revision", "s1"])).exits(0).says("own dice were followed and verified");
    let cheat = Server::start(&mut python(&[FAULTY, "commits-to-another-seed"]));
    run(&cheat).exits(1).says("dice-api.fair.commit");
}

#[test]
fn a_wrong_clock_is_blamed_on_the_clause_of_its_control() {
    let scratch = Scratch::new();
    for (clock, white, clause) in [("1m+5s", "1m", "fischer"), ("1m+5s", "30s", "run"), ("30s/move", "20s", "per-move")]
    {
        let steps = format!("[roll: NNN, play: g1f3 f3g1 b1c3, expect: {{clocks: {{white: {white}}}}}]");
        let game = scratch.write("game.yaml", format!("game: dice\nclock: {clock}\nsteps: {steps}"));
        touchmove(&["run", &game, "--on", "rules"]).exits(1).says(&format!("dice.clock.{clause}"));
    }
}

#[test]
fn a_certificate_leaves_no_game_behind() {
    let server = Server::mock(&["dice"]);
    certify(&server, &["--filter", "seek.accept"]).exits(0);
    certify(&server, &["--filter", "identity.capacity"]).exits(0);
    let read = "import sys, urllib.request as u; print(u.urlopen(sys.argv[1] + '/games').read().decode())";
    Ran::of(&mut python(&["-c", read, &server.url])).says(r#"{"games":[],"total":0}"#);
}

#[test]
fn the_house_plays_a_lone_bot_to_the_end() {
    let server = Server::mock(&["dice", "--opponent-after", "0s"]);
    for (listen, find) in [("stream", "challenge"), ("webhook", "seek")] {
        let bot = ["fixtures/bots/dice_bot.py", &server.url, "--listen", listen, "--find", find];
        Ran::of(&mut python(&bot)).exits(0).says("game over: king_captured");
    }
}

#[test]
fn a_server_that_is_down_is_exit_3() {
    let (target, _socket) = closed_port();
    touchmove(&["certify", "dice-api", "--on", &target]).exits(3);
}

#[tokio::test(flavor = "multi_thread")]
async fn canned_wrong_answers_are_reported_and_never_pass() {
    let answers = [
        (ResponseTemplate::new(201).set_body_string("<html>welcome</html>"), 1, "dice-api.identity.anonymous"),
        (ResponseTemplate::new(429).insert_header("Retry-After", "3000"), 3, "limits our rate"),
        (ResponseTemplate::new(404), 2, "does not speak the Dice Chess API"),
    ];
    for (answer, status, text) in answers {
        let server = MockServer::start().await;
        Mock::given(path("/bot/anon")).respond_with(answer).mount(&server).await;
        touchmove(&["certify", "dice-api", "--on", &format!("server={}", server.uri())]).exits(status).says(text);
    }
}

#[test]
fn the_first_revision_and_a_server_that_differs_where_the_spec_is_open_pass() {
    let sound = [
        (Server::mock(&["dice", "--revision", "s1"]), &["draw.offer", "draw.answer", "draw.barred"][..]),
        (Server::start(&mut python(&[FAULTY, "different-where-open"])), &["tree.inline"]),
    ];
    let problems = side_by_side(&sound, |(server, absent)| {
        let ran = certify(server, &["--games", "1"]);
        let is_expected = |clause: &&str| SLOW_OR_COSTLY.contains(clause) || absent.contains(clause);
        (ran.status != 0 || !unpassed(&ran).iter().all(is_expected)).then_some(ran.stdout)
    });
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}
