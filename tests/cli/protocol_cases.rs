//! The cases that users write for bots and servers.

use crate::support::{Ran, Scratch, Server, bot, python, reported, root, touchmove};

const EXAMPLE: &str = "python3 fixtures/bots/wizard_bot.py";
const HAMMERS: &str = "python3 fixtures/faulty/bots/wizard_bots.py HammersAfter429";

fn run(text: &str, flags: &[&str]) -> Ran {
    let scratch = Scratch::new();
    reported(&[&["run", &scratch.write("case.yaml", text)], flags].concat())
}

#[test]
fn each_protocol_has_its_cases_as_scenarios() {
    let count = |spec: &str| {
        let files = walkdir::WalkDir::new(root().join("scenarios").join(spec)).into_iter();
        files.filter(|entry| entry.as_ref().unwrap().file_type().is_file()).count()
    };
    let counts = ["wizard-api", "dice-api", "robokade"].map(count);
    assert!(counts.iter().all(|&count| count >= 15) && counts.iter().sum::<usize>() >= 100, "{counts:?}");
}

#[test]
fn five_lines_tell_a_bot_that_backs_off_from_one_that_does_not() {
    let script = "game: wizard\nsteps:\n  - bot-moves: 2\n  - fault: rate-limit,on=/move,times=1\n  - bot-moves: 1\n";
    let sound = run(script, &["--on", &bot(EXAMPLE)]).exits(0);
    assert!(sound.report["results"][0]["held"].to_string().contains("client.backoff"));
    let hasty = run(script, &["--on", &bot(HAMMERS)]).exits(1).says("case.yaml:5");
    assert_eq!(hasty.findings(), ["wizard-api.client.backoff"]);
}

#[test]
fn a_failed_case_of_a_bot_shrinks_to_a_scenario_that_fails_alike() {
    let target = bot("python3 fixtures/faulty/bots/wizard_bots.py WritesTwoLines");
    let shrunk = touchmove(&["shrink", "scenarios/wizard-api/client/conflict.yaml", "--on", &target]).exits(0).stdout;
    assert!(shrunk.ends_with("steps:\n  - bot-moves: 1\n"), "{shrunk}");
    assert_eq!(run(&shrunk, &["--on", &target]).exits(1).findings(), ["wizard-api.client.chat"]);
}

#[test]
fn mixes_of_faults_find_a_faulty_bot_and_spare_the_examples() {
    let scratch = Scratch::new();
    let fuzz = |game, command, games| {
        reported(&["fuzz", game, "--on", &bot(command), "--games", games, "--out", &scratch.path("found")])
    };
    for (game, example) in [
        ("wizard", EXAMPLE),
        ("dice", "python3 fixtures/bots/dice_bot.py"),
        ("shogi", "python3 fixtures/robokade/agent.py"),
    ] {
        assert_eq!(fuzz(game, example, "6").exits(0).findings(), [""; 0]);
    }
    let found = fuzz("wizard", "python3 fixtures/faulty/bots/wizard_bots.py ParsesComments", "10").exits(1);
    assert_eq!(found.findings(), ["wizard-api.client.stream-comments"]);
    assert_eq!(std::fs::read_dir(scratch.path("found")).unwrap().count(), 1);
}

#[test]
fn a_scenario_or_a_flag_chooses_among_the_protocols_of_a_game() {
    let server = Server::mock(&["robokade"]);
    let (game, target) = ("game: chess\nsteps: [play: e4 e5]", server.target());
    run(game, &["--on", &target, "--protocol", "robokade"]).exits(0);
    run(&format!("protocol: robokade\n{game}"), &["--on", &target]).exits(0);
    run(game, &["--on", &target]).exits(1).says("POST /session");
    run(game, &["--on", "api", "--protocol", "dice-api"]).exits(2).says("dice-api does not play chess");
}

#[test]
fn each_expectation_of_a_server_can_fail_at_its_line() {
    let in_game =
        "game: chess\nactors: [white, black]\nsteps:\n  - request: {post: /draw, form: {game: $game, action: offer}}";
    let on_stream = "game: dice\nactors: [a, b]\nsteps: [request: {get: /bot/stream/event, as: b, stream: true},";
    let challenge = format!("{on_stream}\n  request: {{post: /bot/challenge, as: a, json: $b.bot}},");
    let with_tool =
        "game: shogi\nactors: [a]\nsteps:\n  - request: {tool: join_match, as: a, json: {code: X, name: Codex}}";
    let game = |step: &str| format!("{in_game}\n  - {step}");
    for (case, said) in [
        (game("expect: {response: {error: any}}"), "not a refusal"),
        (game("expect: {response: {status: {not: 2xx}}}"), "not other than 2xx"),
        (game("expect: {response: {json: {drawOffer: 1}}}"), "`drawOffer` is 0, not 1"),
        (game("expect: {response: {headers: {content-type: {$like: text/*}}}}"), "`content-type` is"),
        (game("expect: {response: {body: ''}}"), "the body is"),
        (game("expect: {unchanged: true}"), "changed the game's `drawOffer`"),
        (game("save: {id: /nothing}"), "has no `nothing`"),
        (format!("{challenge}\n  expect: {{event: {{as: b, json: {{GameStart: {{}}}}}}}}]"), "--timeout"),
        (
            format!("{challenge}\n  expect: {{event: {{as: b, json: 1, before: {{ChallengeReceived: {{}}}}}}}}]"),
            "came before",
        ),
        (format!("{with_tool}\n  - expect: {{response: {{error: BAD_NAME}}}}"), "BAD_CODE"),
    ] {
        run(&case, &["--on", "api", "--timeout", "3s"]).exits(1).says("case.yaml:5").says(said);
    }
}

#[test]
fn a_mistake_in_a_server_case_is_not_blamed_on_the_server() {
    for (steps, said) in [
        ("request: {get: /health, as: alicia}", "did you mean `alice`?"),
        ("request: {get: /games/$alice.nam}", "did you mean `alice.name`?"),
        ("expect: {response: 200}", "no `request` has been answered"),
        ("expect: {response: {json: {$typ: list}}}", "did you mean `$type`?"),
        ("expect: {event: {as: alice, json: 1}}", "`stream: true`"),
        ("expect: {turn: white, or-skip: why}", "`or-skip` goes with"),
        ("roll: NNN", "this step needs a game"),
    ] {
        run(&format!("game: dice\nactors: [alice]\nsteps:\n  - {steps}"), &["--on", "api"])
            .exits(2)
            .says("case.yaml:4")
            .says(said);
    }
}

#[test]
fn a_case_that_stops_early_proves_nothing_and_still_cleans_up() {
    let server = Server::mock(&["dice", "--opponent-after", "never"]);
    let case = "game: dice\ncovers: [dice-api.seek.create]\nactors: [a]\nsteps:
  - request: {post: /bot/seeks, as: a, json: {}}
  - expect: {response: 201}
  - save: {id: /seekId, secret: /secret}
  - finally: {delete: '/lobby/seeks/$id?secret=$secret'}
  - expect: {response: 200, or-skip: it is not our server}";
    let ran = run(case, &["--on", &server.target()]).exits(2).says("it is not our server");
    assert!(!ran.report["results"][0]["held"].to_string().contains("seek.create"));
    let read = "import sys, urllib.request as u; print(u.urlopen(sys.argv[1] + '/lobby/seeks').read().decode())";
    assert_eq!(Ran::of(&mut python(&["-c", read, &server.url])).stdout.trim(), "[]");
}

#[test]
fn every_mock_skips_time_in_each_form_and_by_a_century_at_most() {
    for (protocol, game, answer) in [
        ("wizard-api", "wizard", "{}"),
        ("dice-api", "dice", "{now: 4000}"),
        ("lichess-api", "chess", "{now: 4000}"),
        ("robokade", "chess", "{ok: true}"),
    ] {
        let skip = |body: &str, response: &str| {
            format!("  - request: {{post: /_control/advance, {body}}}\n  - expect: {{response: {response}}}\n")
        };
        let steps = [
            skip("form: {ms: 1000}", "200"),
            skip("json: {ms: 1500}", "200"),
            skip("json: {seconds: 1.5}", &format!("{{json: {answer}}}")),
            skip("json: {seconds: -1}", "400"),
            skip("json: {minutes: 1}", "400"),
            skip("json: {seconds: 3000000000}", "200"),
            skip("json: {seconds: 3000000000}", "400"),
        ];
        let case = format!("game: {game}\nprotocol: {protocol}\nactors: [a]\nsteps:\n{}", steps.concat());
        run(&case, &["--on", "api"]).exits(0);
    }
}

#[test]
fn a_certificate_names_the_file_and_line_of_a_failed_server_case() {
    let server = Server::start(&mut python(&["fixtures/faulty/servers/wizard_servers.py", "ignores-the-ply"]));
    let ran = touchmove(&["certify", "wizard-api", "--on", &server.target(), "--filter", "move.stale"]).exits(1);
    let ran = ran.says("scenarios/wizard-api/server/move-stale.yaml:9");
    assert!(ran.stdout.lines().any(|line| line.contains(">> ") && line.contains("ply=0&move=g1f3")), "{}", ran.stdout);
}
