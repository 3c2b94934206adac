//! The harness that certifies bots, tried with Dice Chess.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Ran, Scratch, bot, command, python, reported};

const EXAMPLE: &str = "fixtures/bots/dice_bot.py";
const FAULTY: &str = "fixtures/faulty/bots/dice_bots.py";

fn certify(command: &str, flags: &[&str]) -> Ran {
    reported(&[&["certify", "dice-api", "--on", &bot(command)], flags].concat())
}

/// The last names of the client clauses with this verdict.
fn client<'a>(ran: &'a Ran, verdict: &str) -> Vec<&'a str> {
    ran.clauses(verdict).into_iter().filter_map(|id| id.strip_prefix("dice-api.client.")).collect()
}

#[test]
fn the_streaming_example_passes_every_clause_that_it_can_be_put_to() {
    let ran = certify(&format!("python3 {EXAMPLE} {{url}}"), &["--timeout", "60s", "--slow"]).exits(0);
    assert_eq!(client(&ran, "warned"), [""; 0]);
    let unchecked = ["games", "webhook-handshake", "webhook-answer", "webhook-retry", "webhook-signature"];
    assert_eq!(client(&ran, "not-checked"), unchecked, "{}", ran.stdout);
    assert_eq!(ran.report["clauses"].as_array().unwrap().len(), client(&ran, "passed").len() + unchecked.len());
}

#[test]
fn a_bot_is_timed_for_each_roll_and_not_for_the_passes_between() {
    let polls_slowly = "
    def on_state(self, state):
        super().on_state(state)
        time.sleep(2)";
    let ran = certify_variant(polls_slowly, "poll", &["--filter", "forces a pass", "--timeout", "5s"]).exits(0);
    assert!(client(&ran, "passed").contains(&"pass"), "{}", ran.stdout);
}

#[test]
fn a_case_passes_on_its_first_steps_if_the_rest_are_not_for_this_bot() {
    let flags = ["--filter", "closed, then cut", "--timeout", "60s"];
    let polls = certify(&format!("python3 {EXAMPLE} --listen poll"), &flags).exits(0).says("holds no game stream");
    assert_eq!(polls.report["results"][0]["status"], "passed");
    assert!(client(&polls, "passed").contains(&"play") && client(&polls, "not-checked").contains(&"reconnect"));
    let moves_once = "
    def submit(self, moves):
        super().submit(moves)
        self.call('POST', f'/bot/game/{self.game}/resign')
        sys.exit()";
    let resigns = certify_variant(moves_once, "poll", &flags);
    assert_eq!(resigns.report["results"][0]["status"], "skipped");
    assert!(client(&resigns, "not-checked").contains(&"play"), "{}", resigns.stdout);
}

#[test]
fn what_stalls_the_plain_game_is_blamed_before_what_only_coincides_with_it() {
    let scratch = Scratch::new();
    let case = scratch.write("case.yaml", "game: dice\nmock: {first-roll-in: snapshot}\nsteps: [bot-moves: 1]");
    let ran =
        reported(&["run", &case, "--on", &bot(&format!("python3 {FAULTY} TakesNullForAPass")), "--timeout", "3s"]);
    assert_eq!(ran.findings(), ["dice-api.client.fallback"], "{}", ran.stdout);
}

#[test]
fn a_hang_names_the_timeout_and_a_crash_does_not() {
    let flags = ["--filter", "no faults", "--timeout", "1s"];
    let hang = certify(&format!("python3 {FAULTY} NeverMoves"), &flags).exits(1);
    let hang = hang.says("let 1s pass without playing its roll").says("--timeout");
    let crash = certify_variant("\n    def submit(self, moves): sys.exit(7)", "stream", &flags[..2]).exits(1);
    let crash = crash.says("exited with status 7 without playing its roll");
    assert_ne!(hang.report["findings"][0]["id"], crash.report["findings"][0]["id"]);
    assert!([hang, crash].iter().all(|ran| ran.report["findings"][0]["severity"] == "fatal"));
}

#[test]
fn a_flood_does_not_hide_an_earlier_breach() {
    let floods = "
    def seed(self):
        return 'short'
    def play(self, roll):
        while True:
            self.call('GET', '/health', 'x' * 60000)";
    let ran = certify_variant(floods, "stream", &["--filter", "no faults", "--timeout", "60s"]).exits(1);
    assert_eq!((client(&ran, "failed"), client(&ran, "passed")), (vec!["seed"], vec![]), "{}", ran.stdout);
}

#[test]
fn a_bot_may_find_its_game_and_hear_of_it_in_any_way() {
    let ways = [
        ("poll", "seek", "client.keep-alive", "not-checked"),
        ("poll", "lobby", "client.pass", "passed"),
        ("stream", "wait", "client.snapshot", "passed"),
        ("webhook", "wait", "client.webhook-signature", "passed"),
    ];
    std::thread::scope(|scope| {
        for (listen, find, clause, verdict) in ways {
            scope.spawn(move || {
                let bot = format!("python3 {EXAMPLE} --listen {listen} --find {find}");
                let ran = certify(&bot, &["--filter", clause, "--timeout", "60s"]).exits(0);
                assert!(ran.clauses(verdict).iter().any(|id| id.ends_with(clause)), "{bot}:\n{}", ran.stdout);
            });
        }
    });
}

/// Certifies the example bot with these methods in place of its own.
fn certify_variant(methods: &str, listen: &str, flags: &[&str]) -> Ran {
    let (scratch, head) = (Scratch::new(), "import os, sys\nsys.path.append('fixtures/bots')\nfrom dice_bot import *");
    let script = scratch.write("bot.py", format!("{head}\nclass Variant(Bot):{methods}\nmain(Variant)"));
    certify(&format!("python3 {script} --listen {listen}"), flags)
}

#[test]
fn the_opponents_null_tree_is_not_the_bots_to_fetch() {
    let quits = "
    def submit(self, moves):
        super().submit(moves)
        os._exit(1)";
    let ran = certify_variant(quits, "stream", &["--filter", "inlines no tree", "--timeout", "60s"]);
    assert_eq!((client(&ran, "failed"), client(&ran, "warned")), (vec!["play"], vec![]), "{}", ran.stdout);
}

#[test]
fn a_null_tree_is_not_blamed_for_a_crash_that_it_only_coincides_with() {
    // With this seed the case's first roll is three pawns, which have too many turns to inline.
    let dies_of_a_snapshot = "
    def seed(self):
        return 'three-pawns-0370'
    def on_state(self, state):
        assert not state['dicePending']";
    let ran = certify_variant(dies_of_a_snapshot, "stream", &["--filter", "Only the snapshot", "--timeout", "60s"]);
    assert_eq!(client(&ran, "failed"), ["snapshot"], "{}", ran.stdout);
}

#[test]
fn a_bot_that_ignores_a_snapshot_is_blamed_for_that_though_an_event_repeats_it() {
    let ran = certify(&format!("python3 {FAULTY} IgnoresTheSnapshot"), &["--filter", "come twice", "--timeout", "4s"]);
    assert_eq!(client(&ran, "failed"), ["snapshot"], "{}", ran.stdout);
}

#[test]
fn a_forgery_proves_nothing_of_a_webhook_that_plays_no_past_turn() {
    let trusts_but_remembers = "
    rolls = set()
    def on_delivery(self, message, signed):
        if roll := message.get('state', {}).get('dfen'):
            if roll in self.rolls:
                return 200, {'moves': []}
            self.rolls.add(roll)
        return super().on_delivery(message, True)";
    let ran = certify_variant(trusts_but_remembers, "webhook", &["--filter", "no faults", "--timeout", "60s"]).exits(0);
    assert!(client(&ran, "not-checked").contains(&"webhook-signature"), "{}", ran.stdout);
}

#[test]
fn a_bot_that_is_slow_to_open_its_stream_is_blamed_for_its_own_fault() {
    let dawdles_and_hammers = "
    def stream(self):
        super().stream()
        while self.submit(['e2e4']) == 404:
            time.sleep(0.4)
    def follow(self):
        time.sleep(1)
        return super().follow()
    def on_state(self, state):
        pass";
    let ran = certify_variant(dawdles_and_hammers, "stream", &["--filter", "client.finished", "--timeout", "60s"]);
    assert_eq!(client(&ran, "failed"), ["finished"], "{}", ran.stdout);
}

#[test]
fn a_failure_shows_its_exchange_without_the_token() {
    let ran = certify(&format!("python3 {FAULTY} PutsTheTokenInTheUrl"), &["--filter", "promotion"]).exits(1);
    ran.says("the bot put its token in a URL").says("> GET /bot/games?auth=<token>");
}

#[test]
fn no_other_process_starts_until_the_first_has_made_a_request() {
    let scratch = Scratch::new();
    let starts = scratch.path("starts");
    certify(&format!("sh -c 'echo started >> {starts}; exit 4'"), &[]).exits(3);
    assert_eq!(std::fs::read_to_string(starts).unwrap(), "started\n");
}

#[test]
fn a_bot_that_does_not_start_or_never_connects_is_no_pass() {
    certify("./no-such-bot {url}", &[]).exits(3).says("cannot start `./no-such-bot`");
    let silent = certify("sh -c 'echo no URL was given; exit 4'", &[]).exits(3);
    silent.says("the bot exited with status 4 without a request").says("no URL was given");
}

#[test]
fn a_client_that_its_owner_starts_is_judged() {
    let mut judge =
        command().args(["certify", "dice-api", "--on", "bot", "--verbose"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(judge.stdout.take().unwrap()).lines().map(Result::unwrap);
    Ran::of(&mut python(&[EXAMPLE, &lines.next().unwrap()])).exits(0);
    let lines: Vec<String> = lines.collect();
    let has = |verdict: &str, clause: &str| lines.iter().any(|line| line.starts_with(verdict) && line.contains(clause));
    assert!(has("passed", "client.backoff") && has("not-checked", "client.own-rules"), "{lines:#?}");
    assert!(judge.wait().unwrap().success());
}
