//! The simulated board and the manual's judge, as a user meets them.

use crate::support::{Ran, Scratch, reported};

/// Runs a chess scenario with these lines after its header. The first is line 3.
fn on_board(lines: &str) -> Ran {
    let scratch = Scratch::new();
    reported(&["run", &scratch.write("game.yaml", format!("name: A game\ngame: chess\n{lines}")), "--on", "board"])
}

fn reason(ran: &Ran) -> &str {
    ran.report["results"][0]["reason"].as_str().unwrap_or_default()
}

#[test]
fn our_firmware_passes_every_clause() {
    let ran = reported(&["certify", "openchess", "--on", "board"]).exits(0);
    assert_eq!(ran.clauses("passed").len(), ran.report["clauses"].as_array().unwrap().len());
    assert_eq!(ran.report["summary"]["skipped"], 0);
}

#[test]
fn every_chess_scenario_from_the_initial_position_passes() {
    let ran = reported(&["run", "scenarios/chess", "--on", "board"]).exits(0);
    let results = ran.report["results"].as_array().unwrap();
    for skipped in results.iter().filter(|result| result["status"] != "passed") {
        assert!(skipped["reason"].as_str().unwrap().contains("set-up position"), "{skipped}");
    }
}

#[test]
fn one_changed_led_fails_at_its_line_with_both_frames() {
    let steps = |e4| format!("steps:\n  - lift: e2\n  - expect:\n      leds: {{e2: white, e3: white{e4}}}\n");
    on_board(&steps(", e4: white")).exits(0);
    for changed in [", e4: red", "", ", e4: white, e5: white"] {
        assert_eq!(on_board(&steps(changed)).exits(1).report["results"][0]["divergence"]["line"], 6);
    }
    on_board(&steps(", e4: red")).says("e4 is white, not red").says("4  .  .  .  . [R] .  .  .     4  .  .  .  . [W]");
}

#[test]
fn a_flash_can_be_expected_but_not_the_picture_before_it_or_the_dark_between() {
    let after_e4 = |leds| on_board(&format!("steps:\n  - lift: e2\n  - place: e4\n  - expect: {{leds: {leds}}}\n"));
    after_e4("{e4: green}").exits(0);
    after_e4("{e2: white, e3: white, e4: white}").exits(1);
    after_e4("off").exits(1);
}

#[test]
fn serial_lines_are_expected_in_order() {
    let mate = |texts| on_board(&format!("steps:\n  - play: f3 e5 g4 Qh4#\n  - expect: {{serial: {texts}}}\n"));
    mate("[g4, CHECKMATE - BLACK WINS]").exits(0);
    mate("[CHECKMATE, g4]").exits(1).says("did not print `g4`");
}

#[test]
fn gestures_and_the_engine_advance_the_reference() {
    let gestures = "  - engine: c7c5\n  - lift: e2\n  - place: e4\n  - lift: c7\n  - place: c5\n";
    let fen = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    on_board(&format!("board: easy\nsteps:\n{gestures}  - expect: {{fen: {fen}}}\n  - play: Nf3 d6\n")).exits(0);
}

#[test]
fn castling_with_both_pieces_in_the_air_is_followed() {
    for (lifted, placed) in [("e1 h1", "g1 f1"), ("e1 h1", "f1 g1"), ("h1 e1", "g1 f1"), ("h1 e1", "f1 g1")] {
        let castling = format!("  - lift: {lifted}\n  - place: {placed}\n");
        let ran = on_board(&format!("steps:\n  - play: e4 e5 Nf3 Nf6 Bc4 Bc5\n{castling}  - play: O-O Re1\n")).exits(0);
        assert_eq!((reason(&ran), ran.clauses("warned")), ("", vec![]), "{castling}");
    }
}

#[test]
fn what_a_board_lacks_is_said() {
    let timed = on_board("clock: 3m\nsteps:\n  - play: e4\n").exits(0);
    assert!(reason(&timed).contains("clocks were not compared"));

    let suite = std::fs::read_to_string(crate::support::root().join("scenarios/board/end-bare-kings.yaml")).unwrap();
    let steps = suite[suite.find("steps:").unwrap()..].replace("lift: e2", "play: Ke3");
    assert!(reason(&on_board(&steps).exits(0)).contains("insufficient material, where the scenario plays on"));
}

#[test]
fn what_no_hand_can_do_is_bad_input_at_its_line() {
    for (step, cause) in [
        ("lift: e4", "there is no piece on e4"),
        ("place: e2", "a piece already stands on e2"),
        ("lift: e9", "expected a square"),
        ("choose: easy\n  - choose: ai", "does not offer that choice"),
        ("bounce: {square: e2, scans: 3}", "from 1 to 2"),
        ("expect: {leds: {e2: whiet}}", "did you mean `white`"),
        ("expect: {leds: W W}", "has 64 squares"),
    ] {
        on_board(&format!("steps:\n  - {step}\n")).exits(2).says("game.yaml:4").says(cause);
    }
}
