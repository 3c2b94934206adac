//! `perft`, and certificates of correct and of faulty rules implementations.

use crate::support::{BINARY, Ran, adapter, available, each_fault, reported, touchmove};

const FAULTY: &str = "fixtures/faulty/rules/adapter.py";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

fn perft(args: &[&str]) -> String {
    touchmove(&[&["perft"], args].concat()).exits(0).stdout
}

#[test]
fn perft_prints_the_published_total_alone_on_any_number_of_threads() {
    assert_eq!(perft(&["chess", "0"]), "1\n");
    assert_eq!(perft(&["wizard", "3"]), "8902\n");
    assert_eq!(perft(&["shogi", "2"]), "900\n");
    for jobs in ["1", "3", "1000"] {
        assert_eq!(perft(&["chess", "3", "--fen", KIWIPETE, "--jobs", jobs]), "97862\n");
    }
}

#[test]
fn perft_divides_by_first_move_and_takes_a_charge() {
    let position = ["wizard", "1", "--divide", "--fen", "4k3/8/8/2p5/2P5/8/5q2/7K w - - 0 1"];
    assert_eq!(perft(&position), "0\n");
    assert_eq!(perft(&[&position[..], &["--charge", "3,0,0,0"]].concat()), "c4c4: 1\n1\n");
}

#[test]
fn perft_counts_dice_turns_by_either_revision() {
    let position = ["dice", "1", "--fen", "8/Pk6/4K3/8/8/8/8/8 w - - 1 40 PPB"];
    assert_eq!(perft(&[&position[..], &["--divide"]].concat()), "a7a8b a8b7: 1\n1\n");
    assert_eq!(perft(&[&position[..], &["--revision", "earlier"]].concat()), "4\n");
    // Of the 56 rolls, 15 show one king, 5 show two and 1 shows three. From a corner a king has 3, 18 and 105 walks.
    assert_eq!(perft(&["dice", "1", "--fen", "7k/8/8/8/8/8/8/K7 w - - 0 1"]), format!("{}\n", 15 * 3 + 5 * 18 + 105));
}

#[test]
fn perft_refuses_bad_input_with_its_cause() {
    touchmove(&["perft", "chess", "1", "--fen", "8/8/8/8/8/8/8/K7 w - - 0 1"]).exits(2).says("black has no king");
    touchmove(&["perft", "chess", "1", "--charge", "1,0,0,0"]).exits(2).says("only wizard chess has charge");
    touchmove(&["perft", "wizard", "1", "--charge", "1,0"]).exits(2).says("four numbers");
    touchmove(&["perft", "dice", "1", "--divide"]).exits(2).says("until the dice are rolled");
    touchmove(&["perft", "chess", "1000"]).exits(2);
}

/// Certifies with the whole suite and a few generated games.
fn certify(game: &str, target: &str) -> Ran {
    reported(&["certify", game, "--on", target, "--games", "2"])
}

#[track_caller]
fn assert_clean(ran: Ran, checked: &str) {
    let ran = ran.exits(0);
    assert_eq!(ran.clauses("warned"), [""; 0]);
    assert!(ran.clauses("passed").contains(&checked), "{}", ran.stdout);
}

#[test]
fn our_own_adapter_raises_no_alarm() {
    let adapter = format!("adapter='{BINARY}' adapter");
    assert_clean(certify("chess", &adapter), "chess.repetition.en-passant");
    assert_clean(certify("wizard", &adapter), "wizard.phoenix.king-safety");
    assert_clean(certify("dice", &adapter), "dice.turn.longest");
}

#[test]
fn python_chess_is_certified() {
    if available(&["python3", "-c", "import chess"]) {
        let ran = certify("chess", "adapter=python3 fixtures/adapters/python_chess.py").exits(0);
        // It reads a tag only in the export format, alone on its line.
        assert_eq!((&ran.report["certified"], ran.findings()), (&"yes".into(), vec!["chess.pgn.tag-layout"]));
    }
}

#[test]
fn stockfish_raises_no_alarm() {
    if available(&["/usr/games/stockfish", "quit"]) {
        assert_clean(certify("chess", "uci=/usr/games/stockfish"), "chess.en-passant.king-safety");
    }
}

#[test]
fn the_chess_js_example_speaks_the_protocol() {
    if available(&["node", "-e", "require('chess.js')"]) {
        let target = "adapter=node fixtures/adapters/chess_js.cjs";
        assert_clean(reported(&["certify", "chess", "--on", target, "--filter", "chess.end."]), "chess.end.stalemate");
    }
}

#[test]
fn another_answer_to_an_open_point_only_warns() {
    if !available(&["python3", "--version"]) {
        return;
    }
    for (choice, clause, topic) in [
        ("form-stays-charged", "wizard.charge.form", "wizard.charge."),
        ("wizard-resets-the-clock", "wizard.wizard.halfmove", "wizard.wizard."),
        ("jesters-do-not-swap-each-other", "wizard.jester.pair", "wizard.jester.pair"),
        ("wizard-is-a-pawn-in-swaps", "wizard.jester.wizard-end-rank", "wizard.jester.wizard-end-rank"),
        ("swapped-rook-keeps-its-right", "wizard.jester.castling", "wizard.jester.castling"),
    ] {
        let target = format!("adapter=python3 {FAULTY} wizard-{choice}");
        let ran = reported(&["certify", "wizard", "--on", &target, "--filter", topic]).exits(0);
        assert_eq!(ran.clauses("warned"), [clause]);
    }
}

#[test]
fn the_scenarios_of_a_clause_catch_each_fault_in_it() {
    let check = |fault: &str, clause: &str| {
        let (game, target) = (clause.split('.').next().unwrap(), adapter(&format!("{FAULTY} {fault}")));
        let ran = reported(&["certify", game, "--on", &target, "--filter", clause, "--jobs", "1"]).exits(1);
        assert!(ran.clauses("failed").contains(&clause), "{fault}: {}", ran.stdout);
    };
    assert!(each_fault(FAULTY, 2, |_, _| true, check) >= 40);
}
