//! The wizard API: its mock, replays through it, and certificates of servers and of bots.

use wiremock::matchers::path;
use wiremock::{Mock, MockServer, ResponseTemplate};

use crate::support::{Ran, Scratch, Server, bot, closed_port, python, reported, side_by_side, touchmove};

const BOT: &str = "fixtures/bots/wizard_bot.py";
const SERVERS: &str = "fixtures/faulty/servers/wizard_servers.py";

fn replay(steps: &str, target: &str) -> Ran {
    let scratch = Scratch::new();
    reported(&["run", &scratch.write("game.yaml", format!("game: chess\n{steps}")), "--on", target])
}

fn certify(target: &str, more: &[&str]) -> Ran {
    reported(&[&["certify", "wizard-api", "--on", target], more].concat())
}

#[test]
fn the_mock_keeps_every_clause_of_a_server() {
    let ran = certify("api", &["--filter", "wizard-api.", "--timeout", "60s"]).exits(0);
    let unproven = [ran.clauses("warned"), ran.clauses("not-checked")].concat();
    assert_eq!(unproven.iter().find(|id| id.starts_with("wizard-api.") && !id.contains(".client.")), None);
}

#[test]
fn a_planted_fault_fails_at_its_line_with_no_expect() {
    // The tolerance and the wait are wide apart, so that a busy machine moves neither failure to another line.
    let steps = "steps:\n  - play: e4 e5 Nf3 Nc6\n  - wait: 6s\n  - play: Bc4\n  - play: Bc5\n  - play: O-O\n";
    let scratch = Scratch::new();
    let game = scratch.write("game.yaml", format!("game: chess\nclock: 3m\n{steps}"));
    for (fault, line, clause) in
        [("forgets-a-castling-right", 7, "chess.castling.move"), ("charges-the-wrong-clock", 5, "chess.clock.run")]
    {
        let server = Server::start(&mut python(&[SERVERS, fault, "--classic"]));
        let ran = reported(&["run", &game, "--on", &server.target(), "--tolerance", "2s"]).exits(1);
        let divergence = &ran.report["results"][0]["divergence"];
        assert_eq!((divergence["line"].as_u64(), divergence["clause"].as_str()), (Some(line), Some(clause)));
    }
}

#[test]
fn what_a_server_cannot_do_is_said_and_not_failed() {
    let server = Server::mock(&["wizard", "--classic"]);
    let set_up = "start: 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\nsteps: [play: e4]";
    replay(set_up, &server.target()).exits(2).says("cannot be given a set-up position");
    replay(set_up, "api").exits(0);
    replay("clock: 5m+3s\nsteps: [wait: 1m, play: e4]", "api").exits(0).says("clocks were not compared");
    replay("clock: 3m\nsteps: [wait: 1m, play: e4]", &server.target()).exits(0).says("needs --slow");
    let past_fivefold = format!("steps: [play: {} e4]", "Nf3 Nf6 Ng1 Ng8 ".repeat(4));
    replay(&past_fivefold, &server.target()).exits(0).says("fivefold_repetition");
}

#[test]
fn a_wrong_expectation_of_the_wire_fails() {
    let request = "steps:\n  - request: {post: /move, form: {game: $game, ply: 7, move: e2e4}}\n";
    replay(&format!("{request}  - expect: {{response: 4xx}}"), "api").exits(0);
    replay(&format!("{request}  - expect: {{response: {{json: {{error: illegal_move}}}}}}"), "api")
        .exits(1)
        .says("game.yaml:4");
    replay("steps: [chat: hello, expect: {chat: goodbye}]", "api").exits(1);
    replay("steps: [fault: gremlins]", "api").exits(2).says("unknown fault `gremlins`");
}

#[test]
fn a_server_that_is_down_is_status_3() {
    let scratch = Scratch::new();
    let (target, _socket) = closed_port();
    touchmove(&["certify", "wizard-api", "--on", &target]).exits(3).says("cannot be reached");
    touchmove(&["run", &scratch.write("a.yaml", "game: chess\nsteps: [play: e4]"), "--on", &target]).exits(3);
}

#[test]
fn a_server_that_hangs_up_before_any_answer_is_status_3() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let target = format!("server=http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || listener.incoming().for_each(drop));
    for spec in ["wizard-api", "dice-api", "robokade"] {
        touchmove(&["certify", spec, "--on", &target]).exits(3).says("cannot be reached");
    }
}

#[test]
fn canned_wrong_servers_are_blamed_and_their_tokens_kept_out() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let session = || ResponseTemplate::new(201).set_body_string(r#"{"token":"s3cr3t-s3cr3t","player":"Guest 1"}"#);
    for (answer, status, said) in [
        (ResponseTemplate::new(200).set_body_string("<html>\u{1b}[2J"), 1, "gives no token"),
        (session(), 1, "two guests got the same token"),
        (ResponseTemplate::new(502), 3, "the server is down"),
    ] {
        let server = runtime.block_on(MockServer::start());
        runtime.block_on(Mock::given(path("/chess/api/session")).respond_with(answer).mount(&server));
        let ran = replay("steps: [play: e4]", &format!("server={}/chess/api", server.uri())).exits(status).says(said);
        assert!(!format!("{}{}", ran.stdout, ran.report).contains("s3cr3t") && !ran.stdout.contains('\u{1b}'));
    }
}

#[test]
fn a_replay_honours_rate_limits_and_ends_its_game() {
    let scratch = Scratch::new();
    let log = scratch.path("log");
    let server = Server::mock(&["wizard", "--fault", "bare-rate-limit,on=/move,times=1", "--log", &log]);
    replay("clock: 3m\nsteps: [play: e4 e5]", &server.target()).exits(0);
    let log = std::fs::read_to_string(log).unwrap();
    assert!(
        log.contains("< 429") && log.contains("> POST /resign game=1") && log.contains(r#""token":"<token>"#),
        "{log}"
    );
}

#[test]
fn a_lone_bot_plays_a_whole_game_against_the_mock() {
    let server = Server::mock(&["wizard", "--opponent-after", "0s", "--fault", "split-characters,every=9"]);
    let said = Ran::of(&mut python(&[BOT, &server.url])).exits(0).stdout;
    assert!(["won: ", "lost: ", "drew: "].iter().any(|verdict| said.starts_with(verdict)), "{said}");
}

#[test]
fn a_move_out_of_turn_is_named_so_even_if_the_reply_overtakes_it() {
    let slow_premover = "import sys; sys.path.append('fixtures/faulty/bots')
from wizard_bots import *
class Slow(Premoves):
    def call(self, route, fields=None):
        time.sleep(0.5 if fields and fields.get('move') == 'a2a5' else 0)
        return super().call(route, fields)
main(Slow)";
    let scratch = Scratch::new();
    let target = bot(&format!("python3 {}", scratch.write("bot.py", slow_premover)));
    let ran = certify(&target, &["--filter", "shown more than once"]);
    assert_eq!(ran.clauses("failed"), ["wizard-api.client.turn"], "{}", ran.stdout);
}

#[test]
fn a_bot_that_polls_is_not_checked_on_streams() {
    let ran = certify(&bot(&format!("python3 {BOT} --poll")), &["--filter", "client.reconnect"]).exits(0);
    assert!(ran.clauses("not-checked").contains(&"wizard-api.client.reconnect"));
    assert!(ran.clauses("passed").contains(&"wizard-api.client.legal"));
}

#[test]
fn the_example_bot_conforms_however_it_plays() {
    let problems = side_by_side(&["", "--poll", "--citadel black"], |flags| {
        let ran = certify(&bot(&format!("python3 {BOT} {flags}")), &[]);
        (ran.status != 0 || !ran.clauses("warned").is_empty()).then(|| format!("{flags}:\n{}", ran.stdout))
    });
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn a_bot_that_only_resigns_gets_no_certificate() {
    let ran = certify(&bot("python3 fixtures/lazy/lazy_wizard_bots.py Resigns"), &["--filter", "client.plays"]);
    assert!(ran.status != 0 && ran.report["certified"] == "no", "{}", ran.stdout);
}

#[test]
fn a_move_sent_twice_is_proved_by_both_requests() {
    let target = bot("python3 fixtures/faulty/bots/wizard_bots.py MovesTwiceAtFirst");
    let ran = certify(&target, &["--filter", "no fault"]).exits(1);
    let divergence = &ran.report["results"][0]["divergence"];
    let moves = divergence["proof"].as_array().unwrap().iter().filter(|line| line.to_string().contains("POST /move"));
    assert_eq!((&divergence["clause"], moves.count()), (&"wizard-api.client.once".into(), 2), "{}", ran.stdout);
}

#[test]
fn sound_servers_pass_on_real_time() {
    let sound = [
        (Server::mock(&["wizard", "--opponent-after", "never"]), false),
        (Server::mock(&["wizard", "--classic", "--opponent-after", "never"]), false),
        // It departs from the mock wherever the spec is open.
        (Server::start(&mut python(&[SERVERS, "different"])), true),
    ];
    let problems = side_by_side(&sound, |(server, is_warned)| {
        let ran = certify(&server.target(), &["--filter", "wizard-api"]);
        (ran.status != 0 || ran.clauses("warned").is_empty() == *is_warned).then_some(ran.stdout)
    });
    assert!(problems.is_empty(), "{}", problems.join("\n"));
    assert_ne!(certify(&sound[2].0.target(), &["--filter", "wizard.history"]).exits(0).clauses("warned"), [""; 0]);
}

#[test]
fn guests_that_a_server_will_not_let_go_are_not_taken_for_strangers() {
    let server = Server::start(&mut python(&[SERVERS, "ignores-cancel", "--opponent-after", "never"]));
    let ran = certify(&server.target(), &["--filter", "wizard-api.search", "--jobs", "1"]).exits(1);
    assert_eq!(ran.clauses("failed"), ["wizard-api.search.cancel"]);
    assert!(!ran.report.to_string().contains("other players"), "{}", ran.stdout);
}

#[test]
fn a_server_that_stops_serving_leaves_the_run_incomplete() {
    let ways = ["limits-the-rate", "goes-away"];
    let runs = ["wizard-api", "dice-api", "robokade"].map(|spec| ways.map(|way| (spec, way)));
    let problems = side_by_side(runs.as_flattened(), |(spec, way)| {
        let service = spec.trim_end_matches("-api");
        let server = Server::start(&mut python(&["fixtures/faulty/servers/stopping_servers.py", way, service]));
        let ran = reported(&["certify", spec, "--on", &server.target(), "--jobs", "1"]);
        let is_incomplete = ran.status == 3 && ran.report["certified"] == "no" && ran.clauses("failed").is_empty();
        (!is_incomplete).then(|| format!("{spec} {way}: exit {}\n{}{}", ran.status, ran.stdout, ran.stderr))
    });
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn a_server_that_pairs_on_a_timer_is_watched_for_longer() {
    // The second guest waits in an unused queue until the timer moves it.
    let pairs_later = "import sys, threading; sys.path.append('fixtures/faulty/servers')
from wizard_servers import *
class Later(Server):
    route, first = '/search', None
    def intercept(self, request):
        if fields(request)['minutes'] == '4':
            return request
        if not self.first or self.state(self.first).get('status') != 'searching':
            self.first = request
            return request
        threading.Timer(0.7, Proxy(self.upstream).handle, [changed(request, minutes=self.minutes(request))]).start()
        return changed(request, minutes=10)
    def minutes(self, request):
        return fields(self.first if sys.argv[2] == 'any' else request)['minutes']
main(['wizard', '--opponent-after', 'never'], [Later])";
    for (pairs, verdict) in [("any", "failed"), ("equal", "passed")] {
        let server = Server::start(&mut python(&["-c", pairs_later, "later", pairs]));
        let ran = certify(&server.target(), &["--filter", "its own queue"]);
        assert!(ran.clauses(verdict).contains(&"wizard-api.search.minutes"), "{}", ran.stdout);
    }
}
