//! The Lichess mock, and the certificate of a bot.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Scratch, Server, bot, python, reported, touchmove};

const EXAMPLE: &str = "fixtures/bots/lichess_bot.py";

#[test]
fn the_example_passes_every_clause() {
    let target = bot(&format!("python3 {EXAMPLE}"));
    let ran = reported(&["certify", "lichess-api", "--on", &target, "--slow", "--timeout", "60s"]).exits(0);
    assert_eq!(ran.clauses("passed").len(), ran.report["clauses"].as_array().unwrap().len(), "{}", ran.stdout);
}

#[test]
fn the_mock_is_certified_in_process_and_over_the_wire() {
    assert_eq!(reported(&["certify", "lichess-api", "--on", "api"]).exits(0).report["certified"], "yes");
    let mock = Server::mock(&["lichess", "--opponent-after", "never"]);
    let ran =
        reported(&["certify", "lichess-api", "--on", &mock.target(), "--filter", "lichess-api.challenge"]).exits(0);
    assert!(ran.clauses("passed").contains(&"lichess-api.challenge.accept"), "{}", ran.stdout);
}

#[test]
fn a_lone_bot_is_challenged_and_its_game_comes_to_an_end() {
    let mock = Server::mock(&["lichess", "--opponent-after", "0s"]);
    let resigns_soon = "import sys; sys.path.append('fixtures/bots')
from lichess_bot import *
class Short(Game):
    def on_state(self, state):
        self.command('resign') if len(state['moves'].split()) > 5 else super().on_state(state)
main(Short)";
    let mut player = python(&["-c", resigns_soon, &mock.url]);
    let mut player = player.env("LICHESS_BOT_TOKEN", "any").stdout(Stdio::piped()).spawn().unwrap();
    let said = BufReader::new(player.stdout.take().unwrap()).lines().next();
    player.kill().and_then(|()| player.wait()).unwrap();
    assert_eq!(said.unwrap().unwrap(), "game over: resign");
}

#[test]
fn a_chess_scenario_replays_through_the_mock() {
    let scratch = Scratch::new();
    let steps = "steps:\n  - play: f3 e5 g4\n  - reject: e8e6\n  - play: Qh4#\n";
    let path = scratch.write("mate.yaml", format!("game: chess\nprotocol: lichess-api\n{steps}"));
    touchmove(&["run", &path, "--on", "api"]).exits(0).says("1 passed");
    let failing =
        Server::mock(&["lichess", "--opponent-after", "never", "--fault", "error-page,on=/move/e8e6,times=1"]);
    touchmove(&["run", &path, "--on", &failing.target()]).exits(1).says("mate.yaml:5").says("not 200 or 400");
    // Another service answers none of its routes.
    let wizard = Server::mock(&["wizard"]);
    touchmove(&["run", &path, "--on", &wizard.target()]).exits(1).says("lichess-api.account.token");
}

#[test]
fn a_bot_that_dies_of_its_own_second_move_breaks_no_must() {
    let dies = "import sys; sys.path.append('fixtures/bots')
from lichess_bot import *
class Careless(Game):
    def on_state(self, state):
        self.answered = None
        super().on_state(state)
    def move(self, uci):
        assert super().move(uci) == 200
main(Careless)";
    let scratch = Scratch::new();
    let target = bot(&format!("python3 {}", scratch.write("bot.py", dies)));
    let ran = reported(&["run", "scenarios/lichess-api/client/states-twice.yaml", "--on", &target, "--timeout", "2s"]);
    assert!(ran.exits(0).findings().contains(&"lichess-api.client.once"));
}
