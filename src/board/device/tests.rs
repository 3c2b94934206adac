//! Our firmware under clumsy hands and failing power. The manual's own clauses are the judge's to check.

use proptest::prelude::*;

use super::bench::{Bench, HOME};
use super::{Answer, EventKind, Simulated, Stimulus};

/// A pause in which a piece comes to rest.
const CALM: u64 = 240;

/// White's pawn stands on b7, and can take on a8.
const TO_PROMOTION: &str = "-a2 +a4 -b7 +b5 -a4 -b5 +b5 -a7 +a6 -b5 -a6 +a6 -c8 +b7 -a6 -b7 +b7 -b8 +c6";

fn at_menu() -> Bench {
    let mut bench = Bench::switched_on(Box::new(Simulated::new()), HOME);
    bench.wait(1200);
    bench
}

fn after(gestures: &str) -> Bench {
    let mut bench = at_menu();
    bench.gestures("-d2 +d5 -d5 +d2", CALM).gestures(gestures, CALM).take_lines();
    bench
}

fn against_bot() -> Bench {
    let mut bench = at_menu();
    bench.gestures("-e2 +e4 -e4 +c4 -c4 +e2", CALM).wait(2000).take_lines();
    bench
}

/// The moves that the gestures are taken for.
fn moves(bench: &mut Bench, gestures: &str) -> String {
    let lines = bench.gestures(gestures, CALM).take_lines();
    let moves = lines.iter().filter_map(|line| line.split_once(" plays ")?.1.split(' ').next());
    moves.collect::<Vec<_>>().join(" ")
}

#[test]
fn clumsy_gestures_make_the_move_that_was_meant() {
    let (exchange, castle) = ("-e2 +e4 -d7 +d5", "-e2 +e4 -e7 +e5 -g1 +f3 -b8 +c6 -f1 +c4 -f8 +c5");
    let passing = "-e2 +e4 -a7 +a6 -e4 +e5 -d7 +d5";
    for (opening, gestures, meant) in [
        ("", "-e2 +e2 -d2 +d4", "d4"),
        ("", "-e7 +e5 -e5 +e7 -e2 +e4", "e4"),
        ("", "-e2 +e5 -e5 +e4", "e4"),
        ("", "-e2 -d2 +d2 +e4", "e4"),
        ("", "+e4 -e2 +e3", "e3"),
        (exchange, "-e4 -d5 +d5", "exd5"),
        (exchange, "-d5 -e4 +d5", "exd5"),
        (exchange, "-d5 +d5 -e4 +e5", "e5"),
        (exchange, "-e4 -d5 +e4 +d5 -g1 +f3", "Nf3"),
        (castle, "-e1 +g1 -h1 +f1", "O-O"),
        (castle, "-e1 -h1 +f1 +g1", "O-O"),
        (castle, "-h1 -e1 +g1 +f1", "O-O"),
        (castle, "-e1 +g1 -g1 +e1 -h1 +g1", "Rg1"),
        (passing, "-e5 +d6", ""),
        (passing, "-e5 +d6 -d5", "exd6"),
        (passing, "-d5 -e5 +d6", "exd6"),
        (TO_PROMOTION, "-b7 -a8 +a8 -b1 +b1 -b1 +b1 -e7 +e6", "bxa8=R e6"),
        (TO_PROMOTION, "-b7 -a8 +a8 -d1 +d1 -e7 +e6", "bxa8=N e6"),
        (TO_PROMOTION, "-b7 +b8 -b8 +b7 -h2 +h3", "h3"),
        ("-g1 +f3 -a7 +a6 -d2 +d3 -a6 +a5", "-b1 +d2", "Nbd2"),
        ("-f2 +f3 -e7 +e5 -g2 +g4", "-d8 +h4", "Qh4#"),
    ] {
        assert_eq!(moves(&mut after(opening), gestures), meant, "{gestures}");
    }
}

#[test]
fn a_sliding_piece_moves_to_where_it_stops() {
    assert_eq!(moves(after("-e2").gestures("+e3 -e3", 140), "+e4"), "e4");
}

#[test]
fn a_lift_takes_three_scans() {
    let mut bench = after("");
    bench.wait(2000).gestures("-e2", 40).gestures("+e2", 20).gestures("-e2", 40);
    assert_eq!(bench.lit(), "a1 b1 c1 d1 e1 f1 g1 h1");
    assert_eq!(bench.wait(20).lit(), "e2 e3 e4");
}

#[test]
fn a_game_may_pass_through_the_home_position_and_repeat_it() {
    let mut bench = after("");
    for _ in 0..5 {
        assert_eq!(moves(bench.wait(5000), "-g1 +f3 -g8 +f6 -f3 +g1 -f6 +g8"), "Nf3 Nf6 Ng1 Ng8");
    }
    assert_eq!(bench.gestures("-g1 +f3 -g8 +f6 -f3 -f6 +g1 +g8", CALM).wait(3000).lit(), "e4 d5");
}

#[test]
fn a_power_cycle_undoes_a_wrong_choice_of_mode() {
    assert_eq!(after("").power_cycle().wait(1000).lit(), "e4 d5");
}

#[test]
fn only_the_bots_own_move_is_accepted_for_it() {
    let mut bench = against_bot();
    bench.apply(Stimulus::Engine(Answer::Move("c7c5".into()).into()));
    assert_eq!(moves(&mut bench, "-e2 +e4 -e7 +e5 -e5 +e7 -c7 +c6 -c6 +c5"), "e4 c5");
}

#[test]
fn a_bot_that_loses_its_turn_in_check_keeps_its_king() {
    let mut bench = against_bot();
    for answer in [Answer::Move("f7f6".into()), Answer::Illegal] {
        bench.apply(Stimulus::Engine(answer.into()));
    }
    assert_eq!(moves(&mut bench, "-e2 +e4 -f7 +f6 -d1 +h5 -h5 -e8 +e8"), "e4 f6 Qh5+");
}

#[test]
fn a_cut_at_any_byte_of_any_save_resumes_the_old_game_or_the_new() {
    // The knights shuffle until the saves have gone round the flash, and through both erasures.
    let plies =
        ["-e2 +e4", "-e7 +e5"].into_iter().chain(["-g1 +f3", "-g8 +f6", "-f3 +g1", "-f6 +g8"].into_iter().cycle());
    let plies: Vec<&str> = plies.take(34).collect();
    let cuts = (0..80).map(|bytes| (0, bytes)).chain((0..1300).step_by(50).map(|bytes| (31, bytes)));
    let mut resumed = [0, 0];
    for (made, after_bytes) in cuts.chain((1..33).map(|made| (made, 30))) {
        let mut bench = after(&plies[..made].join(" "));
        bench.apply(Stimulus::CutPowerInSave { after_bytes }).gestures(plies[made], CALM);
        assert!(bench.saw(&EventKind::PowerLost));

        let lines = bench.power_cycle().take_lines();
        let turn = lines.last().and_then(|line| line.strip_prefix("Resumed the saved game: ")).expect("a game");
        let is_new = turn.starts_with(["Black", "White"][made % 2]);
        resumed[usize::from(is_new)] += 1;
        let again = if is_new { String::new() } else { format!("-{0} +{0}", &plies[made][5..]) };
        let played = moves(&mut bench, &format!("{again} {}", plies[made + 1]));
        assert_eq!(played.split(' ').count(), 2 - usize::from(is_new), "ply {made}, cut after {after_bytes}: {played}");

        let lines = bench.power_cycle().take_lines();
        assert!(lines.last().unwrap().ends_with(["White to move", "Black to move"][made % 2]), "the next save is lost");
    }
    assert!(resumed.iter().all(|&count| count > 0), "{resumed:?}");
}

#[derive(Debug, Clone)]
enum Mishap {
    Toggle(u8),
    /// Lifts a piece, and puts it on one of the squares that light up.
    Follow(u8, usize),
    Apply(Stimulus),
    PowerCycle,
}

fn mishap() -> impl Strategy<Value = Mishap> {
    let answers = vec![Answer::Illegal, Answer::Malformed, Answer::Silence, Answer::Refusal, Answer::Status(502)];
    prop_oneof![
        3 => (0..64u8).prop_map(Mishap::Toggle),
        12 => (0..64u8, 0..64usize).prop_map(|(from, choice)| Mishap::Follow(from, choice)),
        1 => Just(Mishap::PowerCycle),
        1 => prop_oneof![
            (0..200usize).prop_map(|after_bytes| Stimulus::CutPowerInSave { after_bytes }),
            any::<bool>().prop_map(Stimulus::Wifi),
            prop::sample::select(answers).prop_map(|answer| Stimulus::Engine(answer.into())),
        ].prop_map(Mishap::Apply),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(5), ..Default::default() })]

    #[test]
    fn the_menu_is_in_reach_after_any_lifts_placements_and_power_cuts(
        start in prop::sample::select(vec![at_menu as fn() -> Bench, || after(""), || after(TO_PROMOTION), against_bot]),
        mishaps in prop::collection::vec((mishap(), 0..400u64), 0..200),
    ) {
        let mut bench = start();
        bench.wait(1000);
        for (mishap, pause) in mishaps {
            let magnets = bench.magnets;
            match mishap {
                Mishap::Toggle(square) => bench.set_magnets(magnets ^ 1 << square),
                Mishap::Follow(from, choice) => {
                    let lit = bench.set_magnets(magnets & !(1 << from)).wait(80).lit();
                    match lit.split_whitespace().cycle().nth(choice) {
                        Some(to) if magnets >> from & 1 == 1 => bench.gestures(&format!("-{to} +{to}"), CALM),
                        _ => bench.set_magnets(magnets),
                    }
                }
                Mishap::Apply(stimulus) => bench.apply(stimulus),
                Mishap::PowerCycle => bench.power_cycle(),
            }
            .wait(pause);
        }
        // A game that stands at home is not reset by standing there, so a move is made first.
        bench.set_magnets(HOME).power_cycle().wait(4000).gestures("-a2 +a3 -a7 +a6", CALM);
        prop_assert_eq!(bench.set_magnets(HOME).wait(4000).lit(), "e4 d5");
    }
}
