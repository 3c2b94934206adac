use std::time::Duration;

use proptest::prelude::*;

use super::Games;
use crate::rules::Side;
use crate::scenario::{Action, Scenario};

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Result<Scenario, String>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    let unplaced = |error: String| error.replace(&format!("{}/", folder.path().display()), "");
    Games::of(&path).map(|game| game.map(|game| game.scenario).map_err(|error| unplaced(error.to_string()))).collect()
}

/// Each game as its set-up and steps on one line, or as its error.
fn games(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let line = |scenario: Scenario| {
        let steps = scenario.steps.iter().filter(|step| step.key() != "expect");
        let steps = steps.map(|step| step.to_string().replace("play: ", "").replace('"', ""));
        scenario.setup.fen.iter().map(|fen| format!("[{fen}]")).chain(steps).collect::<Vec<_>>().join(" ")
    };
    read(name, bytes).into_iter().map(|game| game.map_or_else(|error| error, line)).collect()
}

#[test]
fn pgn_keeps_the_main_line_alone() {
    for movetext in [
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. O-O *",
        "1.e4!? e5$1 2.Nf3 {a ) ; [Event \"x\"]\n\n more} 2...Nc6 (2... d6 {(} (2... f5 1-0) 3. d4) 3.Bc4 +/- Nf6 N 4.0-0 1-0",
        "% escaped\n{before} 1 e4 ; 1. d4\ne5, 2. ♘f3 2… Nc6 ± 3. f1c4 Ng8-f6 (=) 4. 0–0 ½–½ {after} White wins",
    ] {
        let pgn = format!("Club night, 2024\n[Event \"The \"B\" [blitz]\"] [Site \"?\"]\n\n[FEN \"\"]\n{movetext}");
        assert_eq!(games("a.pgn", &pgn), ["e4 e5 Nf3 Nc6 Bc4 Nf6 O-O"], "{movetext}");
        assert_eq!(read("a.txt", &pgn)[0].as_ref().unwrap().name, "The \"B\" [blitz]");
    }
}

#[test]
fn a_pgn_tag_may_span_lines_or_lack_its_bracket() {
    let start = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";
    for tag in
        ["[FEN\n\"@\"]\n", "[\nFEN\n\"@\"\n] ", "[ FEN \"@\"\n]\n\n", "[FEN \"@\"\n", "[FEN \"@\"\n[Site \"?\"]\n"]
    {
        let pgn = format!("[Event \"a\"]\n1. d4 *\n\n{}1. e4 *", tag.replace('@', start));
        assert_eq!(games("a.pgn", &pgn), ["d4".into(), format!("[{start}] e4")], "{pgn}");
    }
    assert_eq!(games("a.pgn", "[Event \"a\"]\n1. d4 *\n[Event \"b"), ["d4", ""]);
}

#[test]
fn pgn_games_part_with_or_without_results_tags_and_moves() {
    let pgn = "[Event \"a\"]\n*\n[Event \"b\"]\n\n[Event \"c\"]\n1. e4\n[White \"d\"]\n1. d4 0-1[Event \"e\"] 1. c4 1-0\n\n1. f4";
    assert_eq!(games("a.pgn", pgn), ["", "", "e4", "d4", "c4", "f4"]);
}

#[test]
fn games_without_tags_or_results_part_where_the_numbers_start_again() {
    assert_eq!(
        games("a.txt", "1. e4 e5\n2. Nf3\n\n1. d4 d5 2. c4\n1. c4\n\n1... e5"),
        ["e4 e5 Nf3", "d4 d5 c4", "c4 e5"]
    );
    assert_eq!(games("a.txt", "1 e4 e5\n2 Nf3 Nc6"), ["e4 e5 Nf3 Nc6"]);
    assert_eq!(games("a.pgn", "[Result \"0-0\"]\n\n0-0\n\n[Event \"b\"]\n1. e4 e5\n\n[#] 2. Nf3"), ["", "e4 e5 Nf3"]);
}

#[test]
fn promotions_and_en_passant_read_in_any_dress() {
    for (capture, promotion) in
        [("exd6 e.p.", "b8(Q)"), ("exd6(ep)", "b8=(Q)!"), ("exd6 e.p.!", "b8/Q"), ("e5×d6ep", "b8=♕±")]
    {
        let pgn = format!("1. e4 a6 2. e5 d5 3. {capture} a5 4. dxc7 a4 5.\u{a0}cx{promotion} (5. a3) ♟\u{fe0e}a3 ½:½");
        assert_eq!(games("a.pgn", &pgn), ["e4 a6 e5 d5 exd6 a5 dxc7 a4 cxb8=Q a3"], "{pgn}");
    }
}

#[test]
fn a_comment_may_quote_a_game_and_one_that_never_closes_loses_no_other() {
    let quoted = "\n\n[Event \"b\"]\n\n1. d4 d5 *\n";
    assert_eq!(games("a.pgn", format!("1. e4 {{as in{quoted}}} e5 *")), ["e4 e5"]);
    let never_closed = "a.pgn:1: game 1: this comment is never closed with `}`";
    let games = games("a.pgn", format!("1. e4 {{oops{quoted}\n[Event \"c\"]\n1. c4 {{fine}} c4 *"));
    assert_eq!(games[..2], [never_closed, "d4 d5"]);
    assert!(games[2].starts_with("a.pgn:8: game 3: move 1, `c4`"), "{games:?}");
}

#[test]
fn a_bad_pgn_game_spares_the_next() {
    let deep = format!("1. e4 {}{}", "(".repeat(1001), ")".repeat(1001));
    let long = "Nf3 Nf6 Ng1 Ng8 ".repeat(5001);
    for (bad, cause) in [
        ("1. e4\ne4 *", "a.pgn:3: game 1: move 1, `e4`"),
        ("1. e4 {oops\ne5 *", "a.pgn:2: game 1: this comment is never closed"),
        ("1. e4\n(1. d4 *", "a.pgn:3: game 1: this variation is never closed"),
        ("1. e4 ) *", "a.pgn:2: game 1: this `)` closes no variation"),
        ("[FEN \"8/8 w\"] *", "a.pgn:2: game 1: not a position of chess"),
        ("[Variant \"Atomic\"] 1. e4 *", "the variant `Atomic`"),
        (&deep, "limit of 1000"),
        (&long, "limit of 20000 plies"),
    ] {
        let games = games("a.pgn", format!("[Event \"a\"]\n{bad}\n\n[Event \"b\"]\n1. d4"));
        assert!(games[0].contains(cause), "{games:?}");
        assert_eq!(games[1..], ["d4"]);
    }
}

#[test]
fn a_database_reads_alike_however_it_was_saved() {
    // Larger than a block, so that lines and line ends straddle the cuts.
    let pgn = format!("[White \"Réti\"]\n\n1. e4 {{{}}} e5 *\n\n", "remark\n".repeat(9000)).repeat(5) + "1. e5";
    let utf16: Vec<u8> = format!("\u{feff}{pgn}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let latin1: Vec<u8> = pgn.chars().map(|c| c as u8).collect();
    for bytes in [pgn.replace('\n', "\r\n").into_bytes(), pgn.replace('\n', "\r").into_bytes(), utf16, latin1] {
        let games = read("a.pgn", bytes);
        assert!(games[..5].iter().all(|game| game.as_ref().is_ok_and(|game| game.name == "Réti")));
        assert!(games[5].as_ref().is_err_and(|error| error.starts_with("a.pgn:45021: game 6")), "{:?}", games[5]);
    }
}

#[test]
fn a_file_that_cannot_be_read_on_is_named_with_the_cause() {
    assert!(games("a.pgn.gz", b"\x1f\x8b\x08\0{")[0].starts_with("a.pgn.gz: this file is compressed"));
    let long_line = format!("1. e4 *\n\n{}", "x".repeat(9 << 20));
    assert_eq!(games("a.pgn", long_line), ["e4", "a.pgn:3: a line is past the limit of 8 MiB"]);
    let long_state = format!("{{\"moves\": \"{}\"}}", " ".repeat(1 << 20));
    assert!(games("a.json", long_state)[0].ends_with("past the limit of 1 MiB"));
}

fn timed(control: &str, clocks: &[&str]) -> Scenario {
    let moves = ["Nf3", "Nf6", "Nc3", "Nc6", "e4", "e5"].iter().zip(clocks);
    let movetext: String = moves.map(|(mv, clock)| format!("{mv} {{[%clk\n{clock}]}} ({{[%clk 0:00:01]}}) ")).collect();
    read("a.pgn", format!("[TimeControl \"{control}\"]\n{movetext}")).remove(0).unwrap()
}

#[test]
fn clock_readings_become_waits() {
    for (control, clocks, clock, seconds) in [
        ("180+2", ["0:03:00", "0:03:00", "0:02:52", "0:03:01.5"], "3m+2s", &[2.0, 2.0, 10.0, 0.5][..]),
        ("60", ["0:00:59", "0:00:00", "0:00:50", "0:00:00"], "1m", &[1.0, 59.9, 9.0]),
        ("60", ["0:00:59", "0:00:58", "0:01:10", "0:00:50"], "unlimited", &[1.0, 2.0, 8.0]),
        ("1/7200:3600", ["1:59:00", "1:58:00", "2:50:00", "1:00:00"], "unlimited", &[60.0, 120.0, 3480.0]),
        ("?", ["0:05:00", "0:04:00", "0:04:30", "soon"], "unlimited", &[30.0]),
    ] {
        let scenario = timed(control, &clocks);
        let waits = scenario.steps.iter().filter_map(|step| match step.action {
            Action::Wait(time) => Some(time.as_secs_f64()),
            _ => None,
        });
        assert_eq!((scenario.control.to_string().as_str(), &waits.collect::<Vec<_>>()[..]), (clock, seconds));
    }
}

#[test]
fn wizard_histories_read_bare_and_from_saved_states() {
    let upgrade = "c4 a6 a3 a5 b3 a4 c4=W";
    assert_eq!(games("h.txt", format!("My games\n{upgrade}\n\n\"e4 e5\"\n")), [upgrade, "e4 e5"]);
    assert_eq!(games("h.txt", r#"["e4", "e5"]"#), ["e4 e5"]);
    assert_eq!(games("h.pgn", format!("1. {upgrade} *")), [upgrade]);
    let states = format!("{{\n  \"rules\": \"wizards\",\n  \"moves\": \"{upgrade}\"\n}}\n{{\"moves\": 1}}\n");
    let games = games("state.json", states);
    assert_eq!(games[0], upgrade);
    assert!(games[1].starts_with("state.json:5: game 2: not a saved state"), "{}", games[1]);
}

const TRADE: &str = "7g7f 3c3d 8h2b+ 3a2b B*4e";

#[test]
fn kif_keeps_the_main_line_of_each_game() {
    let kif = "手合割：平手　\n先手：羽生\n手数----指手--\n 1 ７六歩(77) ( 0:01/00:00:01)+\n*2 ８四歩(83)\n 2 ３四歩(33)\n&栞\n\
               3   ２二角成(88)   (0:2/0:0:2)\n 4 同　銀(31)\n 5 ４五角打\n 6 投了\nまで5手で先手の勝ち\n\n変化：2手\n 2 ８四歩(83)\n";
    let shift_jis = encoding_rs::SHIFT_JIS.encode(kif).0.repeat(2);
    assert_eq!(games("a.kif", &shift_jis), [TRADE, TRADE]);
    assert_eq!(games("joined.kif", [kif.as_bytes(), &shift_jis].concat()), [TRADE, TRADE, TRADE]);
    assert_eq!(games("a.kif", kif.replace("&栞", "先手残り時間：3").replace("投了", "接続切れ")), [TRADE]);
    assert_eq!(games("download.txt", kif.replace('：', ":").replace("(88)", "（８８）")), [TRADE]);
    assert_eq!(games("a.kif", kif.replace("２二角成", "２二角不成")), [TRADE.replace('+', "")]);
}

const PROBLEM: &str = "[4k4/9/4+P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1] G*5b";

#[test]
fn kif_starts_from_handicaps_and_diagrams() {
    let lance = "[lnsgkgsn1/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1] 3c3d";
    assert_eq!(games("a.kif", "手合割：香落ち\n1 ３四歩(33)"), [lance]);

    let rank = |middle: &str| format!("| ・ ・ ・ ・{middle} ・ ・ ・ ・|一\n");
    let board = [rank("v玉"), rank(" ・"), rank(" と"), rank(" ・").repeat(6)].concat();
    assert_eq!(games("a.kif", format!("後手の持駒：残り全部\n{board}先手の持駒：金\n1 ５二金打")), [PROBLEM]);
    let hand = "後手の持駒：飛二　角二　金三　銀四　桂四　香四　歩十七\n  ９ ８ ７ ６ ５ ４ ３ ２ １\n";
    assert_eq!(
        games("a.kif", format!("手合割：その他\n{hand}+---+\n{board}先手の持駒：金\n1 ５二金打\n2 詰み")),
        [PROBLEM]
    );
}

#[test]
fn a_title_is_passed_over_but_a_mistyped_first_move_is_not() {
    let games = games("h.txt", "Sicilian B31\n# e4 games\ne9 e5\ne4");
    assert!(games[0].starts_with("h.txt:3: game 1: move 1, `e9`"), "{games:?}");
    assert_eq!(games[1..], ["e4"]);
}

#[test]
fn csa_reads_every_kind_of_position() {
    let trade = "V2.2\nN+a, b\nPI\n+\n+7776FU,T1\n-3334FU\nT2\n'+1716FU\n+8822UM,-3122GI,'*x, y\n+0045KA\n%TORYO\n";
    let handicap = "PI82HI22KA\n-\n-3334FU\n";
    let problem = "P-51OU\nP+53TO00KI\nP-00AL\n+\n+0052KI\n";
    let two_pieces = "[lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1] 3c3d";
    assert_eq!(
        games("a.csa", [trade, "/\n", problem, "/\n", trade, handicap].concat()),
        [TRADE, PROBLEM, TRADE, two_pieces]
    );
}

#[test]
fn the_foul_that_ends_a_game_is_a_move_to_reject() {
    for end in ["3 反則勝ち", "まで2手で先手の反則勝ち", "*反則手にて終局"] {
        assert_eq!(games("a.kif", format!("1 ７六歩(77)\n2 ８八角(22)\n{end}")), ["7g7f reject: 2b8h"], "{end}");
    }
    for end in ["%ILLEGAL_MOVE", "#ILLEGAL_MOVE\n#WIN", "'summary:illegal move:a win:b lose"] {
        assert_eq!(games("a.csa", format!("PI\n+\n+7776FU\n-2288KA\n{end}")), ["7g7f reject: 2b8h"], "{end}");
    }
}

#[test]
fn a_bad_shogi_record_is_named_by_its_line() {
    for (name, record, cause) in [
        ("a.kif", "1 ７六歩(77)\n2 ８八角(22)\n3 投了", "a.kif:2: game 1: move 2, `B2b-8h`"),
        ("a.kif", "1 ７六銀(77)", "no silver on 7g"),
        ("a.kif", "1 ７六歩(77)\n4 ３四歩(33)", "a.kif:2: game 1: move 2 should be here"),
        ("a.kif", "1 ７六歩(77)\n2 ３四", "a.kif:2: game 1: `3四` is not a move"),
        ("a.kif", "手合割：その他\n1 ７六歩(77)", "a.kif:1: game 1: the handicap `その他` needs a board diagram"),
        ("a.ki2", "▲７六歩\n△３四歩 ▲５八金", "a.ki2:2: game 1: move 3, `5八金`: that could be 4i5h or 6i5h"),
        ("a.ki2", "▲７六歩 ▲２六歩", "move 2, `2六歩`: it is out of turn"),
        ("a.ki2", "▲５八金引", "no gold reaches 5h"),
        ("a.ki2", "▲７六歩\n△３四", "a.ki2:2: game 1: move 2, `3四`: this is not a move"),
        ("a.ki2", "1 ７六歩(77)\n△３四歩", "a.ki2:2: game 1: these moves are KI2"),
        ("a.usi", "isready\nposition startpos moves 7g7e", "a.usi:2: game 1: move 1, `7g7e`"),
        ("a.usi", "position sfen 9/9 b - 1", "a.usi:1: game 1: not a position of shogi"),
        ("a.jkf", "{\"moves\": [{},\n{\"move\": {}}]}", "a.jkf:2: game 1: not JKF: missing field `piece`"),
        ("a.jkf", "{\"moves\": [{},\n", "a.jkf:1: game 1: not JKF: EOF"),
        ("a.jkf", r#"{"initial": {"preset": "OTHER"}, "moves": []}"#, "needs a position in `data`"),
        ("a.csa", "PI\n+\n-3334FU", "a.csa:3: game 1: this pawn moves out of turn"),
        ("a.csa", "PI\n+\n+7776XX", "a.csa:3: game 1: `+7776XX` is not"),
        ("a.csa", "P1 *  *  *  * -OU *  *  *  * \n+", "no line `P2`"),
        ("a.csa", "'nothing", "no game"),
    ] {
        let games = games(name, record);
        assert!(matches!(&games[..], [error] if error.contains(cause)), "{record}: {games:?}");
    }
}

/// The warnings about a file's games, without the file's name.
fn warnings(name: &str, text: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    let warnings = Games::of(&path).flatten().flat_map(|game| game.warnings);
    warnings.map(|warning| warning.to_string().replace(&format!("{}:", path.display()), "")).collect()
}

#[test]
fn a_game_stops_at_a_null_move() {
    for (name, record, kept, null) in [
        ("a.pgn", "1. e4 (1. d4 --) e5\n2. -- d5 3. -- *", "e4 e5", "--"),
        ("a.pgn", "[TimeControl \"60\"] 1. e4 e5\n2. Z0 {[%clk 0:00:01]} *", "e4 e5", "Z0"),
        ("a.txt", "\ne4 0000 d4", "e4", "0000"),
        ("a.usi", "\nstartpos moves 7g7f pass 2g2f", "7g7f", "pass"),
        ("a.kif", "1 ７六歩(77)\n2 パス\n3 ２六歩(27)", "7g7f", "パス"),
        ("a.ki2", "▲７六歩\n△パス ▲２六歩", "7g7f", "パス"),
    ] {
        assert_eq!(games(name, record), [kept], "{record}");
        assert_eq!(
            warnings(name, record),
            [format!("2: game 1: `{null}` is a null move, so the scenario stops before it")]
        );
    }
    assert_eq!(games("a.pgn", "1. e4 -- 2. d4 *\n1. c4 *"), ["e4", "c4"]);
}

#[test]
fn only_the_impossible_castling_rights_are_dropped() {
    let pgn = |rights: &str, moves: &str| format!("[FEN \"r3k3/8/8/8/8/8/8/4K2R w {rights} - 0 1\"]\n{moves} *");
    assert_eq!(games("a.pgn", pgn("KQkq", "1. O-O")), ["[r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1] O-O"]);
    assert_eq!(games("a.pgn", pgn("Qk", "")), ["[r3k3/8/8/8/8/8/8/4K2R w - - 0 1]"]);
    let dropped = "1: game 1: the castling rights `Qk` are dropped, since the king or rook is not at home";
    assert_eq!(warnings("a.pgn", &pgn("KQkq", "")), [dropped]);
    assert_eq!(warnings("a.pgn", &pgn("Kq", "")), [""; 0]);
    assert!(games("a.pgn", pgn("Gb", ""))[0].contains("castling rights are"));
}

#[test]
fn epd_gives_its_counts_and_moves_to_expect() {
    let board = "7k/8/8/8/8/8/8/KN6 w - -";
    for (operations, name, expected, counters) in [
        (";D1 6 ;D2 18", "Game 1", "perft: {1: 6, 2: 18}, ", "0 1"),
        ("3 9; D2 18; D1 6; D9 1;", "Game 1", "perft: {1: 6, 2: 18}, ", "3 9"),
        ("perft 1 6; hmvc 4; fmvn 30;", "Game 1", "perft: {1: 6}, ", "4 30"),
        (
            "bm Nc3 Nd2!; c0 \"a; bm Qh5\"; am Ka2; id \"no. 1; easy\";",
            "no. 1; easy",
            "includes: [b1c3, b1d2, a1a2], ",
            "0 1",
        ),
        ("0 1", "Game 1", "", "0 1"),
    ] {
        let scenario = read("a.txt", format!("Test suite\n# 1/2/3/4/5\n\n{board} {operations}")).remove(0).unwrap();
        assert_eq!(scenario.setup.fen(), format!("{board} {counters}"));
        assert_eq!(scenario.name, name);
        let steps: Vec<String> = scenario.steps.iter().map(|step| step.to_string().replace('"', "")).collect();
        assert_eq!(steps, [format!("expect: {{{expected}fen: {board} {counters}}}")]);
    }
    let left_out = warnings("a.epd", &format!("{board} ;D8 1 ;D9 1 ;400"));
    assert_eq!(
        left_out,
        [
            "1: game 1: perft counts past depth 7 are left out",
            "1: game 1: `400` is not an EPD operation, and is left out"
        ]
    );
    for (bad, cause) in [
        (format!("{board} bm Nb3;"), "move 1, `Nb3`"),
        (format!("{board} ;D1 many"), "a perft count is"),
        (format!("{board} ;D1 6 ;D1 7"), "depth 1 has two"),
        ("7k/8/8/8/8/8/KN6 w - -".into(), "not a position of chess"),
    ] {
        let games = games("a.epd", format!("{board}\n{bad}\n{board}"));
        assert!(games.len() == 3 && games[1].starts_with(&format!("a.epd:2: game 2: {cause}")), "{games:?}");
    }
}

#[test]
fn a_position_command_is_read_after_the_prefix_of_a_log() {
    let log = "12 >engine(0): isready\n13 >engine(0): position startpos moves e2e4\n# position startpos moves d2d4\n";
    assert_eq!(games("a.log", log), ["e4"]);
    assert_eq!(games("a.usi", "The position fen is next\n>1:position startpos moves 7g7f"), ["7g7f"]);
}

#[test]
fn json_reads_the_same_inside_a_fence_or_after_a_comment() {
    for json in [
        r#"{"moves":[{},{"move":{"from":{"x":2,"y":7},"to":{"x":2,"y":6},"color":0,"piece":"FU"}}]}"#,
        r#"{"moves":"c4 a6 a3 a5 b3 a4 c4=W"}"#,
        r#"{"turns":[{"dice":[1,1,2],"moves":["e2e4","d2d4","g1f3"]}]}"#,
    ] {
        assert!(read("a.json", json)[0].is_ok(), "{json}");
        for wrapped in [format!("```json\n{json}\n```\n"), format!("// saved\n\n{json}")] {
            assert_eq!(games("a.json", &wrapped), games("a.json", json), "{wrapped}");
        }
    }
}

#[test]
fn position_lines_read_in_both_protocols() {
    let problem = "4k4/9/4+P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1";
    let lines = format!(
        "usinewgame\nposition startpos moves {TRADE}\ngo byoyomi 1000\nstartpos moves {TRADE} resign\n\
         position sfen {problem} moves G*5b\n{problem} moves G*5b\nposition startpos moves e2e4 e7e5\n\
         position fen 7k/8/8/8/8/8/8/KN6 w - - 0 1 moves b1c3"
    );
    assert_eq!(
        games("log.txt", lines),
        [TRADE, TRADE, PROBLEM, PROBLEM, "e4 e5", "[7k/8/8/8/8/8/8/KN6 w - - 0 1] Nc3"]
    );
}

#[test]
fn ki2_keeps_the_main_line_of_each_game() {
    let ki2 = "先手：甲\n\n▲７六歩    △３四歩\n*▲２六歩も一局\n▲２二角成△同　銀 ☗４五角\nまで5手で中断\n\n変化：2手\n△８四歩\n";
    assert_eq!(games("a.txt", encoding_rs::SHIFT_JIS.encode(&ki2.replace('☗', "▲")).0.repeat(2)), [TRADE, TRADE]);
    assert_eq!(
        games("a.txt", ki2.replace("先手：甲", "▲三浦 △乙").replace("角成", "角不成")),
        [TRADE.replace('+', "")]
    );
    assert!(games("a.ki2", "手合割：角落ち\n△６二銀 ▲７六歩 △投了")[0].ends_with(" w - 1] 7a6b 7g7f"));
    let foul = "▲７六歩 △３四歩 ▲３三角成 △８四歩\nまで4手で先手の反則勝ち";
    assert_eq!(games("a.ki2", foul), ["7g7f 3c3d 8h3c+ reject: 8c8d"]);
}

/// The marks are those of the Japan Shogi Association's notation. Each case is tried from White's side too.
#[test]
fn ki2_marks_tell_which_piece_moves() {
    let kanji = |digit: u32| "一二三四五六七八九".chars().nth(digit as usize - 1).unwrap();
    for (piece, squares, to, moves) in [
        ("金", &[93, 72][..], 82, &[("上", 93), ("寄", 72), ("打", 0)][..]),
        ("金", &[43, 31], 32, &[("上", 43), ("引", 31)]),
        ("金", &[63, 53, 43], 52, &[("左", 63), ("直", 53), ("右", 43)]),
        ("と", &[79, 89, 99, 98, 87], 88, &[("右", 79), ("直", 89), ("左上", 99), ("寄", 98), ("引", 87)]),
        ("銀", &[29, 17, 39, 37], 28, &[("直", 29), ("右", 17), ("左上", 39), ("左引", 37)]),
        ("龍", &[99, 89], 88, &[("左", 99), ("右", 89)]),
        ("馬", &[91, 63], 85, &[("", 63)]),
        ("桂", &[67, 47], 55, &[("左", 67), ("右", 47)]),
        ("金", &[99], 55, &[("", 0)]),
    ] {
        for (is_white, &(marks, from)) in moves.iter().flat_map(|mv| [(false, mv), (true, mv)]) {
            let seen = |square: u32| if is_white { 110 - square } else { square };
            let (mover, other, hand, mark) =
                if is_white { ("v", " ", "後手", '△') } else { (" ", "v", "先手", '▲') };
            let cell = |square: u32| match seen(square) {
                14 => format!("{other}玉"),
                square if squares.contains(&square) => format!("{mover}{piece}"),
                _ => " ・".into(),
            };
            let rank =
                |rank: u32| format!("|{}|\n", (1..=9).rev().map(|file| cell(file * 10 + rank)).collect::<String>());
            let board: String = (1..=9).map(rank).collect();
            let (file, rank) = (seen(to) / 10, kanji(seen(to) % 10));
            let ki2 = format!("{board}{hand}の持駒：金\n{mark}{file}{rank}{piece}{marks}");
            let usi = |square| format!("{}{}", seen(square) / 10, char::from(b'a' - 1 + (seen(square) % 10) as u8));
            let origin = if from == 0 { "G*".into() } else { usi(from) };
            let read = games("a.ki2", &ki2).remove(0);
            assert!(read.ends_with(&format!("] {origin}{}", usi(to))), "{ki2}\n{read}");
        }
    }
}

#[test]
fn jkf_reads_presets_positions_and_fouls() {
    use serde_json::json;
    let at = |square: u32| json!({"x": square / 10, "y": square % 10});
    let step = |piece: &str, from, to| json!({"move": {"piece": piece, "from": at(from), "to": at(to)}});
    let trade = json!({"header": {"先手": "甲", "後手": "乙"}, "moves": [
        {"comments": ["a"]},
        step("FU", 77, 76),
        {"move": {"color": 1, "piece": "FU", "from": at(33), "to": at(34)}, "forks": [[step("FU", 83, 84)]]},
        {"move": {"piece": "KA", "from": at(88), "to": at(22), "promote": true, "capture": "KA"}},
        {"move": {"piece": "GI", "from": at(31), "same": true}},
        {"move": {"piece": "KA", "to": at(45)}},
        {"special": "TORYO"},
    ]});
    let mut board = vec![vec![json!({}); 9]; 9];
    (board[4][0], board[4][2]) = (json!({"color": 1, "kind": "OU"}), json!({"color": 0, "kind": "TO"}));
    let hands = json!([{"KI": 1, "FU": 0}, {"HI": 2, "KA": 2, "KI": 3, "GI": 4, "KE": 4, "KY": 4, "FU": 17}]);
    let initial = json!({"preset": "OTHER", "data": {"color": 0, "board": board, "hands": hands}});
    let problem = json!({"header": {}, "initial": initial, "moves": [{}, {"move": {"piece": "KI", "to": at(52)}}]});
    let foul = json!({"initial": {"preset": "KY"}, "moves": [{}, step("KA", 22, 88), {"special": "ILLEGAL_MOVE"}]});
    let lance = "[lnsgkgsn1/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1] reject: 2b8h";
    assert_eq!(games("a.json", format!("{trade:#}\n{problem}\n{foul}")), [TRADE, PROBLEM, lance]);
    assert_eq!(read("a.jkf", trade.to_string())[0].as_ref().unwrap().name, "甲 – 乙");

    let illegal = format!("{{\"moves\": [{{}},\n{},\n{}]}}", step("FU", 77, 76), step("FU", 33, 35));
    assert!(games("a.jkf", illegal)[0].starts_with("a.jkf:3: game 1: move 2, `P3c-3e`"));
    let twice = trade.to_string().replace("\"color\":1", "\"color\":0");
    assert_eq!(games("a.jkf", twice), ["a.jkf:1: game 1: move 2: it is out of turn"]);
}

#[test]
fn names_keep_their_alphabet() {
    let pgn = encoding_rs::WINDOWS_1251.encode("[White \"Таль, Михаил\"]\n\n1. e4 {Острая игра} c5 *").0;
    assert_eq!(read("a.pgn", pgn)[0].as_ref().unwrap().name, "Таль, Михаил");
}

#[test]
fn a_format_that_cannot_be_read_is_named() {
    for (name, bytes, format) in [
        ("a.cbh", &b"\0\0\x2c\0"[..], "a ChessBase database"),
        ("a", b"Scid.si\0", "a Scid database"),
        ("a.pgn", b"\n<!DOCTYPE html>\n<h1>Not found</h1>", "a web page"),
        ("a.txt", b"%PDF-1.7\n1 0 obj", "a PDF document"),
        ("a.docx", b"PK\x03\x04", "an office document"),
        ("a.txt", b"(;GM[1];B[d4])", "SGF"),
        ("a.txt", b"[Date \"2001\"]\n[Sente \"a\"]\n1.P7g-7f", "PSN"),
        ("a.yaml", b"game: chess\nsteps:\n  - play: e4", "YAML"),
    ] {
        let games = games(name, bytes);
        assert!(matches!(&games[..], [error] if error.contains(&format!("is {format}, which"))), "{games:?}");
    }
    assert_eq!(games("a.html", "<html><pre>\n[Event \"a\"]\n1. e4 *\n</pre>"), ["e4"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_readings_make_a_flag_fall(initial in 0..9_u32, increment in 0..3_u32, readings in [0..9_u32, 0..9, 0..9, 0..9, 0..9, 0..9]) {
        let clocks = readings.map(|seconds| format!("0:00:0{seconds}"));
        let scenario = timed(&format!("{initial}+{increment}"), &clocks.each_ref().map(String::as_str));
        let mut game = scenario.referee().unwrap();
        for step in &scenario.steps {
            match &step.action {
                Action::Wait(time) => game.wait(*time),
                Action::Play(text) => game.play(game.rules().read_move(text).unwrap()).unwrap(),
                _ => prop_assert!(game.clocks().is_none_or(|clocks| clocks.left(Side::White) > Duration::ZERO)),
            }
        }
    }

    #[test]
    fn no_record_panics(text in r#"(P[1I+-]|[+-]|00|77|76|FU|AL|1 |７六|同|歩|成|打|十|\||v|先手の持駒：|\[|\]|"|\\|[(){}\n ,.%$*]|e4|é|▲|△|左|;|/|D1|position ){0,30}"#) {
        for name in ["a.pgn", "a.kif", "a.csa", "a.txt", "a.epd", "a.usi", "a.jkf"] {
            prop_assert!(!read(name, &text).is_empty());
        }
    }
}
