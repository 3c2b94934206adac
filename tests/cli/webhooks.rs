//! Stateless Dice Chess handlers, which are started or are found running.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Ran, Scratch, bot, python, reported};

const EXAMPLE: &str = "fixtures/bots/dice_webhook.py";
const HEAD: &str = "import sys\nsys.path.append('fixtures/bots')\nfrom dice_webhook import *";

fn certify(command: &str, flags: &[&str]) -> Ran {
    let target = bot(command).replacen("bot=", "webhook=", 1);
    reported(&[&["certify", "dice-api", "--on", &target], flags].concat())
}

/// Certifies the example with these methods in place of its own.
fn certify_variant(methods: &str, flags: &[&str]) -> Ran {
    let scratch = Scratch::new();
    certify(
        &format!("python3 {}", scratch.write("hook.py", format!("{HEAD}\nclass V(Webhook):{methods}\nmain(V)"))),
        flags,
    )
}

#[test]
fn the_example_is_started_registered_and_put_to_each_clause_of_a_webhook() {
    let ran = certify(&format!("python3 {EXAMPLE}"), &["--timeout", "60s"]).exits(0);
    assert_eq!(ran.findings(), [""; 0], "{}", ran.stdout);
    let own =
        "webhook-handshake webhook-answer webhook-signature webhook-retry clock games restart rules-version fallback";
    for clause in own.split(' ').map(|name| format!("dice-api.client.{name}")) {
        assert!(ran.clauses("passed").contains(&clause.as_str()), "{clause}:\n{}", ran.stdout);
    }
}

#[test]
fn a_handler_that_crashes_on_any_clock_is_one_finding() {
    let expects_no_clock = "
    def tree(self, delivery):
        assert not delivery['state'].get('clocks')
        return super().tree(delivery)";
    assert_eq!(certify_variant(expects_no_clock, &[]).exits(1).findings(), ["dice-api.client.clock"]);
}

#[test]
fn the_signed_handshake_needs_its_proof() {
    let knows_only_the_signed_one = |proof: &str| {
        format!(
            "
    def is_signed(self, body):
        self.body = body
        return super().is_signed(body)
    def answer(self, delivery, is_signed):
        if delivery['type'] != 'verification':
            return super().answer(delivery, is_signed)
        if delivery.get('version') != 2 or not is_signed:
            return 400, 'no'
        return 200, {{'nonce': delivery['nonce'], 'proof': {proof}}}"
        )
    };
    let flags = ["--filter", "no faults"];
    let sound =
        certify_variant(&knows_only_the_signed_one("sign(b'dicechess-webhook-activate-v2\\n' + self.body)"), &flags);
    assert!(sound.exits(0).clauses("passed").contains(&"dice-api.client.webhook-handshake"));
    let wrong = certify_variant(&knows_only_the_signed_one("sign(self.body)"), &flags).exits(1);
    assert_eq!(wrong.findings(), ["dice-api.client.webhook-handshake"]);
}

#[test]
fn a_handler_that_is_already_running_is_judged_under_its_own_secret() {
    let serve = "server = ThreadingHTTPServer(('127.0.0.1', 0), Webhook)
print(f'webhook=http://127.0.0.1:{server.server_port}/turns', flush=True)
server.serve_forever()";
    let mut handler = python(&["-c", &format!("{HEAD}\n{serve}")]);
    handler.env("DICECHESS_WEBHOOK_SECRET", "its-own-secret").stdout(Stdio::piped()).stderr(Stdio::null());
    let mut handler = handler.spawn().unwrap();
    let target = BufReader::new(handler.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let under =
        |secret| reported(&["certify", "dice-api", "--on", &target, "--secret", secret, "--filter", "no faults"]);
    let (right, wrong) = (under("its-own-secret"), under("another-secret"));
    handler.kill().and_then(|()| handler.wait()).unwrap();
    assert!(!right.report.to_string().contains("its-own-secret"));
    assert!(right.exits(0).clauses("passed").contains(&"dice-api.client.webhook-answer"));
    assert_ne!(wrong.status, 0, "{}", wrong.stdout);
}

#[test]
fn a_handler_that_never_listens_is_no_pass() {
    certify("sh -c 'echo no port; exit 4'", &[])
        .exits(3)
        .says("exited with status 4 without listening")
        .says("no port");
}
