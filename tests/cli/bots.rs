//! The harness that certifies bots, tried with Dice Chess.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Ran, Scratch, bot, command, each_fault, python, reported};

const EXAMPLE: &str = "fixtures/bots/dice_bot.py";
const FAULTY: &str = "fixtures/faulty/bots/dice_bots.py";

fn certify(command: &str, flags: &[&str]) -> Ran {
    reported(&[&["certify", "dice-api", "--on", &bot(command)], flags].concat())
}

/// The last names of the client clauses with this verdict.
fn client<'a>(ran: &'a Ran, verdict: &str) -> Vec<&'a str> {
    ran.clauses(verdict).into_iter().filter_map(|id| id.strip_prefix("dice-api.client.")).collect()
}

fn assert_example_passes() {
    let ran = certify(&format!("python3 {EXAMPLE} {{url}}"), &["--timeout", "60s"]).exits(0);
    assert_eq!(client(&ran, "warned"), [""; 0]);
    let unchecked = ["timeout", "dead-stream", "webhook-handshake", "webhook-answer", "webhook-signature"];
    assert_eq!(client(&ran, "not-checked"), unchecked, "{}", ran.stdout);
}

#[test]
fn the_streaming_example_passes_every_clause_that_it_can_be_put_to() {
    assert_example_passes();
}

#[test]
#[ignore = "takes two minutes"]
fn the_example_passes_twenty_runs_in_a_row() {
    (0..20).for_each(|_| assert_example_passes());
}

#[test]
#[ignore = "waits for the example's own time-outs"]
fn the_example_passes_the_slow_cases() {
    for clause in ["timeout", "dead-stream"] {
        let ran = certify(&format!("python3 {EXAMPLE}"), &["--slow", "--filter", &format!("client.{clause}")]);
        assert!(client(&ran.exits(0), "passed").contains(&clause));
    }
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

/// Each faulty bot must be blamed for its own clause and no other, in the cases that `flags` selects.
fn assert_each_caught(at_once: usize, flags: fn(&str) -> Vec<&str>) {
    let check = |fault: &str, clause: &str| {
        let ran = certify(&format!("python3 {FAULTY} {fault}"), &flags(clause));
        let blamed = [ran.clauses("failed"), ran.clauses("warned")].concat();
        assert_eq!(blamed, [clause], "{fault}:\n{}{}", ran.stdout, ran.stderr);
    };
    assert!(each_fault(FAULTY, at_once, |_, _| true, check) >= 20);
}

#[test]
fn each_faulty_bot_is_caught_by_the_case_for_its_clause() {
    assert_each_caught(6, |clause| vec!["--filter", clause]);
}

#[test]
#[ignore = "runs a whole certificate for each of thirty bots"]
fn no_faulty_bot_is_blamed_for_another_clause() {
    assert_each_caught(2, |_| Vec::new());
}

/// Certifies the example bot with these methods in place of its own.
fn certify_variant(methods: &str, listen: &str, filter: &str) -> Ran {
    let (scratch, head) = (Scratch::new(), "import os, sys\nsys.path.append('fixtures/bots')\nfrom dice_bot import *");
    let script = scratch.write("bot.py", format!("{head}\nclass Variant(Bot):{methods}\nmain(Variant)"));
    certify(&format!("python3 {script} --listen {listen}"), &["--filter", filter, "--timeout", "60s"])
}

#[test]
fn the_opponents_null_tree_is_not_the_bots_to_fetch() {
    let quits = "
    def on_state(self, state):
        self.on_later_server = 'rulesVersion' in state
        super().on_state(state)
    def submit(self, moves):
        super().submit(moves)
        if self.on_later_server:
            os._exit(1)";
    let ran = certify_variant(quits, "stream", "inlines no tree");
    assert_eq!((client(&ran, "failed"), client(&ran, "warned")), (vec![], vec!["draw-offer"]), "{}", ran.stdout);
}

#[test]
fn a_null_tree_is_not_blamed_for_a_crash_that_it_only_coincides_with() {
    // With this seed the case's first roll is three pawns, which have too many turns to inline.
    let dies_of_a_snapshot = "
    def seed(self):
        return 'three-pawns-0370'
    def on_state(self, state):
        assert not state['dicePending']";
    let ran = certify_variant(dies_of_a_snapshot, "stream", "Only the snapshot");
    assert_eq!(client(&ran, "failed"), ["play"], "{}", ran.stdout);
}

#[test]
fn a_bot_that_ignores_a_snapshot_is_blamed_for_that_though_an_event_repeats_it() {
    let ran = certify(&format!("python3 {FAULTY} IgnoresTheSnapshot"), &["--filter", "come twice"]);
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
    let ran = certify_variant(trusts_but_remembers, "webhook", "no faults").exits(0);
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
    let ran = certify_variant(dawdles_and_hammers, "stream", "client.finished");
    assert_eq!(client(&ran, "failed"), ["finished"], "{}", ran.stdout);
}

#[test]
fn a_failure_shows_its_exchange_without_the_token() {
    let ran = certify(&format!("python3 {FAULTY} PutsTheTokenInTheUrl"), &["--filter", "promotion"]).exits(1);
    ran.says("the bot put its token in a URL").says("> POST /bot/challenge?auth=<token>");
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
    let mut judge = command().args(["certify", "dice-api", "--on", "bot"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(judge.stdout.take().unwrap()).lines().map(Result::unwrap);
    Ran::of(&mut python(&[EXAMPLE, &lines.next().unwrap()])).exits(0);
    let lines: Vec<String> = lines.collect();
    let has = |verdict: &str, clause: &str| lines.iter().any(|line| line.starts_with(verdict) && line.contains(clause));
    assert!(has("passed", "client.backoff") && has("not-checked", "client.promotion"), "{lines:#?}");
    assert!(judge.wait().unwrap().success());
}
