use std::path::Path;

use proptest::prelude::*;

use super::game::Shogi;
use super::position::HAND;
use super::*;
use crate::rules::{Game, Move, Outcome, Reason, Side, Topic};
use crate::spec::{ClauseId, shogi};

fn at(sfen: &str) -> Shogi {
    Shogi::open(sfen).unwrap()
}

fn after(sfen: &str, moves: &str) -> Shogi {
    let mut game = at(sfen);
    moves.split_whitespace().for_each(|mv| game.play(game.read_move(mv).unwrap()).unwrap());
    game
}

fn refusal(sfen: &str, mv: &str) -> Option<ClauseId> {
    at(sfen).play(Move::new(mv).unwrap()).err().map(|refusal| refusal.clause)
}

#[test]
fn perft_agrees_with_the_oracle() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/oracles/shogi-perft.jsonl");
    let Ok(oracle) = std::fs::read_to_string(path) else { return eprintln!("skipped: ../shared is absent") };
    for line in oracle.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let game = at(case["fen"].as_str().unwrap());
        assert_eq!(game.perft(case["depth"].as_u64().unwrap() as u32), case["nodes"], "{line}");
        assert_eq!(game.fen(), case["fen"]);
    }
}

#[test]
fn perft_agrees_with_the_published_counts() {
    assert_eq!(at("startpos").perft(3), 25_470);
    assert_eq!(at("R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1").perft(2), 105_677);
}

#[test]
fn each_refusal_names_its_clause() {
    let start = Game::Shogi.initial_fen();
    for (sfen, mv, clause) in [
        (start, "3c3d", shogi::TURN_ORDER),
        (start, "5e5d", shogi::MOVE_ONE_PIECE),
        (start, "7g7e", shogi::MOVE_PAWN),
        (start, "2h2e", shogi::MOVE_BLOCKED),
        (start, "8i7g", shogi::CAPTURE_ENEMY_ONLY),
        (start, "7g7f+", shogi::PROMOTION_ZONE),
        (start, "P*5e", shogi::DROP_FROM_HAND),
        (start, "K*5e", shogi::DROP_FROM_HAND),
        (start, "7G7F", shogi::NOTATION_USI),
        (start, "", shogi::NOTATION_USI),
        ("k8/4P4/9/9/9/9/9/9/8K b NP 1", "5b5a", shogi::PROMOTION_FORCED),
        ("k8/4P4/9/9/9/9/9/9/8K b NP 1", "P*5e", shogi::DROP_NIFU),
        ("k8/4P4/9/9/9/9/9/9/8K b NP 1", "N*4b", shogi::DROP_DEAD_RANK),
        ("kb2R4/2S6/9/9/1N7/9/9/9/8K b P 1", "P*9a", shogi::DROP_EMPTY_SQUARE),
        ("kg2R4/9/1G7/9/9/9/9/9/8K b P 1", "P*9b", shogi::DROP_PAWN_MATE),
        ("4r3k/9/9/9/9/9/9/4G4/4K4 b - 1", "5h4h", shogi::CHECK_PIN),
        ("4r3k/9/9/9/9/9/9/4K4/G8 b P 1", "5h5i", shogi::CHECK_KING_STEP),
        ("4r3k/9/9/9/9/9/9/4K4/G8 b P 1", "9i9h", shogi::CHECK_EVADE),
        ("4r3k/9/9/9/9/9/9/4K4/G8 b P 1", "P*4e", shogi::CHECK_DROP),
        ("4r3k/9/9/9/9/3n5/9/4K4/9 b P 1", "P*5e", shogi::CHECK_DOUBLE),
    ] {
        assert_eq!(refusal(sfen, mv), Some(clause), "{mv} in {sfen}");
    }
}

#[test]
fn near_misses_try_each_rule_of_a_drop() {
    let sfen = "k8/9/9/9/9/9/P8/9/8K b NP 1";
    let tried: Vec<_> = at(sfen).near_misses().iter().filter_map(|mv| refusal(sfen, mv.as_str())).collect();
    for clause in [shogi::DROP_NIFU, shogi::DROP_DEAD_RANK, shogi::DROP_EMPTY_SQUARE, shogi::DROP_FROM_HAND] {
        assert!(tried.contains(&clause), "{clause}");
    }
}

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    for (sfen, reason) in [
        ("4k4/9/9/9/9/9/9/9/4K5 b - 1", "rank i"),
        ("4k4p/9/9/9/9/9/9/9/4K4 b - 1", "rank a"),
        ("4k4/9/9/9/9/9/9/4K4 b - 1", "9 ranks"),
        ("4k4/9/9/9/+G8/9/9/9/4K4 b - 1", "`+G`"),
        ("4k4/9/9/9/9/9/9/9/4K4 b K 1", "hands"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 99999999999P 1", "hands"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 2歩 1", "hands"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 2Rr 1", "3 rooks"),
        ("4k4/9/9/9/9/9/9/9/3KK4 b - 1", "more than one king"),
        ("P3k4/9/9/9/9/9/9/9/4K4 b - 1", "never move"),
        ("4k4/9/p8/p8/9/9/9/9/4K4 b - 1", "nifu"),
        ("4k4/4G4/9/9/9/9/9/9/4K4 b - 1", "white is in check"),
        ("9/9/9/9/9/9/9/9/9 b - 1", "no king"),
        ("lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSG1GSNL b - 1", "black has no king"),
    ] {
        let error = Shogi::open(sfen).unwrap_err().to_string();
        assert!(error.contains(reason), "{sfen}: {error}");
    }
}

#[test]
fn a_mating_problem_needs_no_attacking_king() {
    let mated = after("4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1", "G*5b");
    assert_eq!(mated.outcome(), Some(Outcome::win(Side::Black, Reason::Checkmate)));
}

#[test]
fn moves_read_as_people_write_them() {
    let game = after("startpos", "7G-7F 3334 Bx2b+ Sx22");
    for (text, mv) in [("b*5e", "B*5e"), ("B'55", "B*5e"), ("G6i-5h", "6i5h"), ("☗P–2f!", "2g2f"), ("5a5b=", "5a5b")]
    {
        assert_eq!(game.read_move(text).unwrap().as_str(), mv);
    }
    for text in ["G-5h", "S6i-5h", "7f", "0a1a", "7j7f", "+B*5e", "B*5e+", "７六歩"] {
        assert_eq!(game.read_move(text).unwrap_err().clause, shogi::NOTATION_USI, "{text}");
    }
}

#[test]
fn what_the_spec_leaves_open_rests_on_rulings() {
    let perpetual = after("k8/9/9/9/9/9/9/9/1R6K b - 1", &"8i9i 9a8a 9i8i 8a9a ".repeat(3));
    assert_eq!(perpetual.outcome(), Some(Outcome::draw(Reason::Fourfold)));
    assert_eq!(perpetual.clause(Topic::End(Reason::Fourfold)), shogi::REPETITION_PERPETUAL_CHECK);

    let quiet = after("startpos", &"2h3h 8b7b 3h2h 7b8b ".repeat(3));
    assert_eq!(quiet.clause(Topic::End(Reason::Fourfold)), shogi::REPETITION_FOURFOLD);

    let stuck = at("k8/2G6/1G7/9/9/9/9/9/8K w - 1");
    assert_eq!(stuck.clause(Topic::End(Reason::Checkmate)), shogi::END_NO_MOVE);

    assert_eq!(at("k8/9/9/9/9/9/9/9/8K b R2Pb 7").check_fen("k8/9/9/9/9/9/9/9/8K b bPRP", None), Ok(()));
}

#[test]
fn a_wrong_position_is_explained_by_the_last_move() {
    let before = at("k8/9/4+p4/4S4/9/9/9/9/8K b S 1");
    for (mv, shown, clause) in [
        ("5d5c", "k8/9/4S4/9/9/9/9/9/8K w S+P 2", shogi::CAPTURE_DEMOTE),
        ("5d5c", "k8/9/4+S4/9/9/9/9/9/8K w SP 2", shogi::PROMOTION_RESULT),
        ("5d5c", "k8/9/4S4/4S4/9/9/9/9/8K w SP 2", shogi::MOVE_ONE_PIECE),
        ("5d5c", "k8/9/4S4/9/9/9/9/9/8K b SP 2", shogi::TURN_ORDER),
        ("S*1a", "k7+S/9/4+p4/4S4/9/9/9/9/8K w - 2", shogi::DROP_UNPROMOTED),
        ("S*1a", "k7S/9/4+p4/4S4/9/9/9/9/8K w S 2", shogi::DROP_FROM_HAND),
    ] {
        let mv = Move::new(mv).unwrap();
        let now = (&before as &dyn Rules).after(mv).unwrap();
        assert_eq!(now.check_fen(shown, Some((&before, mv))).unwrap_err().clause, clause, "{shown}");
    }
}

#[test]
fn a_wrong_square_is_told_with_both_its_pieces() {
    let refusal = at("k8/9/9/4S4/9/9/9/9/8K b - 1").check_fen("k8/9/9/9/9/9/9/9/8K b - 1", None).unwrap_err();
    assert!(refusal.reason.contains("5d should hold a black silver"), "{}", refusal.reason);
    assert!(refusal.reason.contains("not nothing"), "{}", refusal.reason);
}

/// A crowd of pieces in one corner, where pins, checks and mates are common.
fn crowded(seed: u64) -> Option<Shogi> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut position = Position::empty();
    let pieces: Vec<_> = (0..8).map(|index| (Color::ALL[index % 2], random.choice(Piece::ALL).unwrap())).collect();
    for (color, piece) in pieces.into_iter().chain(Color::ALL.map(|color| (color, Piece::King))) {
        position.put(square_at(random.u32(1..6), random.u32(1..6))?, color, piece);
        position.hold(color, piece, 1);
        position.hold(color, Piece::Pawn, 1);
    }
    position.turn = random.choice(Color::ALL)?;
    Shogi::open(&position.sfen(1)).ok()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_move_list_and_the_single_move_test_agree(seed: u32) {
        let game = (u64::from(seed)..).find_map(crowded).unwrap();
        let (position, _) = Position::from_sfen(&game.fen()).unwrap();
        let legal = position.legal();
        for to in Square::ALL {
            let moves = position.pieces().flat_map(|(from, ..)| [false, true].map(|promotion| Play::BoardMove { from, to, promotion }));
            for play in moves.chain(HAND.map(|piece| Play::Drop { piece, to })) {
                prop_assert_eq!(position.judge(play).is_ok(), legal.contains(&play), "{} in {}", usi(play), game.fen());
            }
        }
    }

    #[test]
    fn notations_round_trip_and_refusals_change_nothing(choices in prop::collection::vec(any::<prop::sample::Index>(), 30)) {
        let mut game = at("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1");
        for choice in choices {
            let (sfen, legal) = (game.fen(), game.legal());
            prop_assert_eq!(at(&sfen).fen(), sfen.clone());
            prop_assert!(game.play(*choice.get(&game.near_misses())).is_err());
            prop_assert_eq!(game.fen(), sfen);
            if legal.is_empty() {
                break;
            }
            let mv = *choice.get(&legal);
            prop_assert_eq!(game.read_move(mv.as_str()), Ok(mv));
            game.play(mv).unwrap();
        }
    }

    #[test]
    fn no_sfen_or_move_panics(text in "[1-9+kKpPrR/]{0,30}(/9){0,8} [bw] [-0-9PpK+]{1,5}( [0-9]{1,12})?", mv in "\\PC{0,6}") {
        let _ = Shogi::open(&text);
        let _ = at("startpos").read_move(&mv);
    }
}
