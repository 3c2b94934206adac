//! What must hold in every position of generated games.

use std::collections::BTreeSet;

use cozy_chess::Square;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{at, sorted};
use crate::rules::chess::board::END_RANKS;
use crate::rules::chess::fen::Fen;
use crate::rules::chess::role::Role;
use crate::rules::chess::step::{Step, wire};
use crate::rules::{Game, Move, Roll, Rules, Setup, open};

/// Starts that are rich in castling, promotion, pins and en passant.
const CLASSIC: [&str; 4] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/1P4P1/8/1p3p2/2P3P1/8/1p4p1/R3K2R b KQkq - 0 1",
];
const WITH_FORMS: [&str; 3] = [
    "r3k2r/pa1e1tap/1hw2w2/2n2b2/2R2Q2/1HW2W2/PA1E1TAP/R3K2R w KQkq - 0 1",
    "3t4/1ppgpa2/2hew3/2a5/5A2/3WEH2/2APGPP1/4T3 w - - 0 1",
    "2ahg3/3e1p2/1t1w4/8/8/4W1T1/2P1E3/3GHA2 b - - 0 1",
];

/// Calls `check` on each position of a random game, with the dice rolled.
fn walk(game: Game, seed: u64, plies: usize, mut check: impl FnMut(&dyn Rules)) {
    let mut random = fastrand::Rng::with_seed(seed);
    let starts = if game == Game::Wizard { &WITH_FORMS[..] } else { &CLASSIC[..] };
    let mut rules = at(game, random.choice(starts).unwrap());
    for _ in 0..plies {
        if rules.awaits_roll() {
            rules.roll(&Roll::new(&[(); 3].map(|()| random.u8(1..=6))).unwrap()).unwrap();
        }
        check(&*rules);
        if rules.play(random.choice(rules.legal()).unwrap_or(Move::PASS)).is_err() {
            assert!(rules.outcome().is_some(), "{} is stuck", rules.fen());
            return;
        }
    }
}

fn any_game() -> impl Strategy<Value = Game> {
    proptest::sample::select(&[Game::Chess, Game::Wizard, Game::Dice][..])
}

fn sample(moves: Vec<Move>) -> impl Iterator<Item = Move> {
    let stride = moves.len() / 40 + 1;
    moves.into_iter().step_by(stride)
}

fn config() -> ProptestConfig {
    ProptestConfig { cases: 9, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Every step of the mover's pieces that `play` accepts.
fn accepted(rules: &dyn Rules) -> Vec<Move> {
    let ours = Fen::parse(Game::Wizard, &rules.fen()).unwrap().position.ours();
    let steps = ours.into_iter().flat_map(|from| Square::ALL.map(|to| Step::new(from, to)));
    let spellings = steps.flat_map(|step| {
        let promotions = Role::PROMOTIONS.map(|role| Step { promotion: Some(role), ..step });
        promotions.into_iter().filter(|step| END_RANKS.has(step.to)).chain([step])
    });
    spellings.map(|step| wire(&[step])).filter(|&mv| rules.after(mv).is_ok()).collect()
}

/// A possible wizard position with a crowd around White's royal, where the powers meet king safety.
fn crowded(random: &mut fastrand::Rng) -> Box<dyn Rules> {
    loop {
        let (mut cells, royal) = ([b'1'; 64], random.i32(0..64));
        for _ in 0..random.usize(3..12) {
            let (file, rank) = (royal % 8 + random.i32(-3..=3), royal / 8 + random.i32(-3..=3));
            cells[(rank.clamp(0, 7) * 8 + file.clamp(0, 7)) as usize] =
                *random.choice(b"PPNRWHATTEpnbrwhatteee").unwrap();
        }
        cells[random.usize(..64)] = b'k';
        cells[royal as usize] = *random.choice(b"KG").unwrap();
        let rows: Vec<&str> = cells.chunks(8).map(|row| str::from_utf8(row).unwrap()).collect();
        if let Ok(rules) = open(&Setup::at(Game::Wizard, format!("{} w - -", rows.join("/")))) {
            return rules;
        }
    }
}

#[test]
fn in_a_crowd_of_forms_the_list_holds_exactly_the_moves_that_play_accepts() {
    let mut random = fastrand::Rng::with_seed(1);
    for rules in std::iter::repeat_with(|| crowded(&mut random)).take(1000) {
        assert_eq!(sorted(rules.legal()), sorted(accepted(&*rules)), "{}", rules.fen());
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_list_holds_exactly_the_moves_that_play_accepts(wizard: bool, seed: u64) {
        walk(if wizard { Game::Wizard } else { Game::Chess }, seed, 40, |rules| {
            let accepted = accepted(rules);
            assert_eq!(rules.perft(1), accepted.len() as u64, "{}", rules.fen());
            assert_eq!(sorted(rules.legal()), sorted(accepted), "{}", rules.fen());
        });
    }

    #[test]
    fn a_near_miss_is_refused_under_a_clause_of_its_game_and_changes_nothing(game in any_game(), seed: u64) {
        walk(game, seed, 20, |rules| {
            let legal: BTreeSet<Move> = rules.legal().into_iter().collect();
            let mut tried = dyn_clone::clone_box(rules);
            for mv in rules.near_misses() {
                let refusal = tried.play(mv).unwrap_err();
                assert!(!legal.contains(&mv), "{mv} is listed in {}", rules.fen());
                assert!(game.spec().has(refusal.clause), "{}: {mv}", refusal.clause);
            }
            assert_eq!(format!("{tried:?}"), format!("{rules:?}"));
        });
    }

    #[test]
    fn a_legal_move_plays_and_reads_back_from_its_notation(game in any_game(), seed: u64) {
        walk(game, seed, 40, |rules| {
            for mv in sample(rules.legal()) {
                let written = rules.notation(mv);
                assert_eq!(rules.read_move(&written), Ok(mv), "{written} in {}", rules.fen());
                assert_eq!(rules.read_move(&mv.as_str().to_uppercase()), Ok(mv), "{}", rules.fen());
                assert!(rules.after(mv).is_ok(), "{mv} in {}", rules.fen());
                let clauses = rules.clauses_of(mv);
                assert!(!clauses.is_empty() && clauses.iter().all(|&clause| game.spec().has(clause)), "{clauses:?}");
            }
        });
    }

    #[test]
    fn a_position_reads_back_from_its_setup(game in any_game(), seed: u64) {
        walk(game, seed, 60, |rules| {
            let again = open(&rules.setup()).unwrap_or_else(|error| panic!("{}: {error}", rules.fen()));
            assert_eq!((again.fen(), again.charge(), again.perft(1)), (rules.fen(), rules.charge(), rules.perft(1)));
            assert_eq!(rules.check_fen(&rules.fen(), None), Ok(()));
        });
    }

    #[test]
    fn wizard_chess_without_charge_has_the_moves_of_chess(seed: u64) {
        walk(Game::Chess, seed, 60, |rules| assert_eq!(at(Game::Wizard, &rules.fen()).legal(), rules.legal()));
    }

    #[test]
    fn no_text_makes_reading_panic(game in any_game(), text in "[a-h1-8KQRBNWHATEGOx@=~!+#♘é -]{0,12}") {
        let rules = at(game, CLASSIC[1]);
        if let Ok(mv) = rules.read_move(&text) {
            assert_eq!(rules.after(mv).is_ok(), rules.legal().contains(&mv));
        }
        assert!(rules.check_fen(&text, None).is_err());
    }
}
