//! Reading moves and positions as people write them.

use super::{after, at};
use crate::rules::{Game, Setup, open};
use crate::spec::chess;

const BUSY: &str = "r3k2r/1P6/8/3pP3/8/2n5/1P1B4/RN2K1NR w KQkq d6 0 2";

#[test]
fn a_move_reads_in_any_common_dress() {
    let rules = at(Game::Chess, BUSY);
    for (wire, spellings) in [
        ("b2b4", &["b4", "B2B4", "b2-b4", " b4!? ", "Pb4", "B4", "♟\u{fe0e}b4", "b4\u{200b}"][..]),
        ("g1f3", &["Nf3", "Ng1-f3", "Ng1f3", "nf3", "Nf3+!?", "Ngf3", "♘f3", "NF3", "Nf3±", "Ｎｆ３"]),
        ("b2c3", &["bxc3", "bc3", "b2xc3", "b:c3"]),
        ("d2c3", &["Bxc3", "Bc3", "B2c3"]),
        ("e5d6", &["exd6", "exd6 e.p.", "exd6e.p.", "exd6ep", "ed6", "exd6(ep)", "exd6+ e.p.!"]),
        ("b7b8q", &["b8=Q", "b8Q", "b8q+", "b7b8Q", "b7-b8=Q", "b8(Q)", "B7B8Q", "b8/Q", "b8=♕+"]),
        ("b7a8n", &["bxa8=N", "bxa8N"]),
        ("e1g1", &["O-O", "0-0", "o-o", "OO", "0-0+", "Kg1"]),
        ("e1c1", &["O-O-O", "0-0-0", "O–O–O", "0‑0‑0", "\u{41e}-\u{41e}-\u{41e}"]),
    ] {
        for text in spellings {
            assert_eq!(rules.read_move(text).map(|mv| mv.to_string()).as_deref(), Ok(wire), "{text}");
        }
    }
}

#[test]
fn text_that_is_no_move_or_two_is_refused_as_notation() {
    let rules = after(Game::Chess, "Nf3 a6 d3 a5");
    for text in ["", "x", "Nd2", "e9", "Zf3", "e2e4e5", "O", "é4", "Nf3Nf3Nf3Nf3"] {
        assert_eq!(rules.read_move(text).unwrap_err().clause, chess::NOTATION_UCI, "{text}");
    }
    assert_eq!(rules.read_move("Nd2").unwrap_err().reason, "it could be the knight on b1 or f3");
    assert!(rules.read_move("Sc3").unwrap_err().reason.ends_with("K, Q, R, B and N"));
    assert_eq!(rules.read_move("Nh6").unwrap_err().clause, chess::PIECE_KNIGHT);
}

#[test]
fn san_names_the_origin_only_as_far_as_legal_rivals_require() {
    for (fen, wire, san) in [
        ("4k3/8/8/8/8/8/8/1N2KN2 w - - 0 1", "b1d2", "Nbd2"),
        ("4k3/8/8/R7/8/8/8/R3K3 w - - 0 1", "a1a3", "R1a3"),
        ("8/7k/8/8/8/Q7/8/Q1Q1K3 w - - 0 1", "a1c3", "Qa1c3"),
        ("4k3/8/8/8/8/8/8/1N2KN1r w - - 0 1", "b1d2", "Nd2"),
        ("6k1/4Pppp/8/8/8/8/8/4K3 w - - 0 1", "e7e8r", "e8=R#"),
    ] {
        let rules = at(Game::Chess, fen);
        assert_eq!(rules.notation(rules.read_move(wire).unwrap()), san);
    }
}

#[test]
fn the_exclamation_mark_tells_a_strike_from_another_lions_leap() {
    let rules = at(Game::Wizard, "4k3/8/8/3p4/3H1H2/8/8/4K3 w - - 0 1");
    assert_eq!(rules.read_move("Hxd5!").unwrap().as_str(), "d4d5");
    assert_eq!(rules.read_move("Hxd5").unwrap().as_str(), "f4d5");
}

#[test]
fn a_dice_turn_reads_in_san_from_the_board_as_it_changes() {
    let rules = at(Game::Dice, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PNN");
    assert_eq!(rules.read_move("Nf3, Ne5 e4").unwrap().as_str(), "g1f3 f3e5 e2e4");
}

#[test]
fn counters_may_be_left_out() {
    assert_eq!(at(Game::Chess, " 4k3/8/8/8/8/8/8/4K2R  b H - ").fen(), "4k3/8/8/8/8/8/8/4K2R b K - 0 1");
}

#[test]
fn an_impossible_position_is_refused_with_its_reason() {
    for (game, fen, reason) in [
        (Game::Chess, "", "a FEN needs the board, the side to move, castling rights and en passant"),
        (Game::Chess, "4k3/8/8/8/8/8/4K3 w - -", "a board has 8 ranks, not 7"),
        (Game::Chess, "4k4/8/8/8/8/8/8/4K3 w - -", "rank 8 has 9 squares, not 8"),
        (Game::Chess, "4k3/8/8/8/8/8/8/4G3 w - -", "`G` on rank 1 is not a chess piece"),
        (Game::Chess, "4k3/8/8/8/8/8/8/4K3 x - -", "the side to move is `w` or `b`, not `x`"),
        (Game::Chess, "4k3/8/8/8/8/8/8/4K3 w - - -1 1", "the halfmove clock is a number, not `-1`"),
        (Game::Chess, "4k3/8/8/8/8/8/8/4K3 w - - 0 1 PPP", "a chess position has at most 6 fields"),
        (Game::Chess, "8/8/8/8/8/8/8/4K3 w - -", "black has no king"),
        (Game::Chess, "P3k3/8/8/8/8/8/8/4K3 w - -", "a pawn cannot stand on a8"),
        (Game::Chess, "4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", "white has 9 pawns"),
        (Game::Chess, "4k3/8/8/8/8/8/8/4K3 w K -", "a castling right needs the king on e1 and its rook on h1"),
        (Game::Chess, "4k3/8/8/8/8/8/8/4K3 w - e6", "no black pawn can just have skipped the en-passant square e6"),
        (Game::Chess, "4k3/8/8/8/8/8/8/K3R3 w - -", "black is in check, but it is white's turn"),
        (Game::Chess, "4k3/8/8/8/8/8/8/r3K2r w - -", "no move gives check from opposite sides"),
        (Game::Chess, "4k3/4r3/8/8/8/3n1n2/8/4K3 w - -", "no move gives check from 3 pieces at once"),
        (Game::Wizard, "4k3/8/8/8/8/8/8/3GK3 w - -", "white has 2 kings"),
        (Game::Dice, "8/8/8/8/8/8/8/8 w - -", "white has no king"),
        (Game::Dice, "4k3/8/8/8/8/8/8/4K3 w - - 128 1", "the halfmove clock is 0 to 127, not 128"),
        (Game::Dice, "4k3/8/8/8/8/8/8/4K3 w - - 0 1 PPPP", "the dice are one to three letters of `PNBRQK`, not `PPPP`"),
    ] {
        assert_eq!(open(&Setup::at(game, fen)).unwrap_err().0, reason);
    }
    let charged = Setup { charge: Some([1, 0, 0, 0]), ..Setup::initial(Game::Wizard) };
    assert_eq!(open(&charged).unwrap_err().0, "c4 has charge 1, but no ordinary piece stands there");
}
