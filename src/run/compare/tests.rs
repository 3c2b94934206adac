//! A target that shows what the reference does, but for one slip in its last observation.

use std::time::Duration;

use crate::finding::{Evidence, Stop};
use crate::rules::{Claim, Clocks, Reason, Side};
use crate::run::{Act, CaseResult, Cue, Ending, Observation, Options, Session, Target, replay};
use crate::scenario::{Document, Scenario};

type Slip = fn(&mut Observation);

#[derive(Clone, Copy)]
struct Slipping {
    slip: Slip,
    acts_left: usize,
}

impl Target for Slipping {
    fn open<'a>(&'a self, _: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        Ok(Box::new(*self))
    }

    fn takes_setups(&self) -> bool {
        true
    }
}

impl Session for Slipping {
    fn perform(&mut self, cue: Cue<'_>, _: &mut Evidence) -> Result<Observation, Stop> {
        let (game, rules) = (cue.after, cue.after.rules());
        let mut seen = Observation {
            accepted: matches!(cue.act, Act::Play(_) | Act::Reject(..)).then_some(matches!(cue.act, Act::Play(_))),
            fen: Some(rules.fen()),
            charge: rules.charge(),
            legal: Some(rules.legal().iter().map(ToString::to_string).collect()),
            check: Some(rules.in_check()),
            outcome: Some(game.outcome().map(Ending::from)),
            claims: Some(rules.claims().to_vec()),
            clocks: game.clocks(),
            ..Observation::default()
        };
        self.acts_left = self.acts_left.wrapping_sub(1);
        if self.acts_left == 0 {
            (self.slip)(&mut seen);
        }
        Ok(seen)
    }
}

fn replayed(scenario: &str, slip: Slip) -> CaseResult {
    let scenario = Scenario::read(Document::new("slip.yaml", format!("{{{scenario}}}"))).unwrap();
    let options = Options { keep_timelines: true, ..Options::default() };
    let sound = replay(&scenario, &Slipping { slip, acts_left: 0 }, &options).unwrap();
    assert_eq!(sound.divergences().count(), 0);
    replay(&scenario, &Slipping { slip, acts_left: sound.timeline.len() }, &options).unwrap()
}

/// Each row has a scenario, a slip, the verdicts that it earns, and words that the first must hold.
#[track_caller]
fn assert_judged(rows: &[(&str, Slip, &str, &str)]) {
    for (row, &(scenario, slip, expected, words)) in rows.iter().enumerate() {
        let result = replayed(scenario, slip);
        let verdicts = result
            .divergences()
            .map(|found| format!("{} {}", if found.fails() { "fails" } else { "warns" }, found.clause));
        let told = result
            .divergences()
            .next()
            .map(|found| format!("{} | {} | {}", found.message, found.expected, found.actual));
        let told = told.or(result.reason.clone()).unwrap_or_default();
        assert_eq!(verdicts.collect::<Vec<_>>().join(", "), expected, "row {row}: {told}");
        assert!(told.contains(words), "row {row}: {told}");
    }
}

fn add(seen: &mut Observation, moves: &str) {
    seen.legal.get_or_insert_default().extend(moves.split(' ').map(str::to_owned));
}

fn omit(seen: &mut Observation, prefix: &str) {
    seen.legal.get_or_insert_default().retain(|mv| !mv.starts_with(prefix));
}

fn end(seen: &mut Observation, winner: Option<Side>, reason: Option<Reason>) {
    seen.outcome = Some(Some(Ending { winner, reason }));
}

fn show_clocks(seen: &mut Observation, white: u64, black: u64, tolerance: u64) {
    seen.clocks = Some(Clocks::new(Duration::from_secs(white), Duration::from_secs(black)));
    seen.clock_tolerance = Duration::from_secs(tolerance);
}

const OPENED: &str = "game: chess, steps: [play: e4]";
const MATED: &str = "game: chess, steps: [play: f3 e5 g4 Qh4]";
const STALEMATED: &str = "game: chess, start: 7k/8/6K1/5Q2/8/8/8/8 w - - 0 1, steps: [play: Qf7]";
const BARE: &str = "game: chess, start: 7k/8/8/8/8/8/r7/K7 w - - 0 1, steps: [play: Kxa2]";
const PAST_BARE: &str = "game: chess, start: 7k/8/8/8/8/8/r7/K7 w - - 0 1, steps: [play: Kxa2 Kh7]";
const ALMOST_THRICE: &str = "game: chess, steps: [play: Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1]";
const THRICE: &str = "game: chess, steps: [play: Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8]";

#[test]
#[rustfmt::skip]
fn a_wrong_answer_to_a_move_is_laid_to_the_rule_that_decides_it() {
    const REFUSED: &str = "game: chess, steps: [reject: f1c4]";
    assert_judged(&[
        ("game: chess, steps: [play: Nf3]", |seen| seen.accepted = Some(false), "fails chess.piece.knight", "g1f3 accepted | g1f3 refused"),
        (REFUSED, |seen| seen.accepted = Some(true), "fails chess.move.blocked", "f1c4 refused | f1c4 accepted"),
        (REFUSED, |seen| seen.fen = seen.fen.take().map(|fen| fen.replace(" w ", " b ")), "fails chess.move.unchanged", "f1c4 was refused"),
        ("game: chess, steps: [reject: e2e4q]", |seen| seen.accepted = Some(true), "warns chess.notation.suffix", "was accepted"),
        (PAST_BARE, |seen| seen.accepted = Some(false), "", "where the scenario plays on"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_wrong_list_is_laid_to_the_fewest_clauses_that_explain_it() {
    assert_judged(&[
        (OPENED, |seen| seen.legal.get_or_insert_default().reverse(), "", ""),
        (OPENED, |seen| omit(seen, "g8"), "fails chess.piece.knight", "differ: missing g8f6, g8h6 |"),
        (OPENED, |seen| add(seen, "g8f6"), "fails chess.piece.knight", "differ: listed twice g8f6 |"),
        (OPENED, |seen| add(seen, "f8c5 d8h4"), "fails chess.move.blocked", "differ: extra d8h4, f8c5 |"),
        (OPENED, |seen| add(seen, "a7a4 f8c5 d8h4"), "fails chess.move.blocked, fails chess.pawn.step", "differ: extra d8h4, f8c5 |"),
        (OPENED, |seen| add(seen, "Nf6"), "fails chess.notation.uci", "extra Nf6"),
        (OPENED, |seen| add(seen, "e7e5q d7d5q f8c5"), "fails chess.move.blocked, warns chess.notation.suffix", ""),
        (OPENED, |seen| add(seen, "a8a6 a8a5 a8a4 a8a3 h8h6 h8h5"), "fails chess.move.blocked", "h8h5, h8h6 |"),
        (OPENED, |seen| add(seen, "a8a6 a8a5 a8a4 a8a3 h8h6 h8h5 h8h4 h8h3"), "fails chess.move.blocked", "h8h4 and 2 more |"),
        (OPENED, |seen| seen.nodes = Some(20), "", ""),
        (OPENED, |seen| seen.nodes = Some(21), "fails chess.setup.fen", "21 legal moves, not 20"),
        (BARE, |seen| omit(seen, ""), "", ""),
        (BARE, |seen| omit(seen, "h8h7"), "fails chess.piece.king", "missing h8h7"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_turn_with_no_moves_is_called_a_pass() {
    const ROLLED: &str = "game: dice, start: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 NQQ, steps: [wait: 1s]";
    assert_judged(&[(ROLLED, |seen| add(seen, ""), "fails dice.turn.pass", "extra pass |")]);
}

#[test]
fn an_expected_outcome_holds_only_if_all_that_it_states_does() {
    for (stated, holds) in [
        ("{winner: black}", true),
        ("checkmate", true),
        ("{winner: white, reason: checkmate}", false),
        ("{winner: black, reason: resignation}", false),
    ] {
        let text = format!("game: chess\nsteps: [play: f3 e5 g4 Qh4, expect: {{outcome: {stated}}}]");
        let scenario = Scenario::read(Document::new("mate.yaml", text)).unwrap();
        let result = replay(&scenario, &Slipping { slip: |_| (), acts_left: 0 }, &Options::default()).unwrap();
        assert_eq!(result.divergence.is_none(), holds, "{stated}");
    }
}

#[test]
fn a_wrong_list_does_not_end_the_replay() {
    let scenario = Scenario::read(Document::new("two.yaml", "game: chess\nsteps: [play: e4 e5]")).unwrap();
    let options = Options { keep_timelines: true, ..Options::default() };
    let acts = |slip| replay(&scenario, &Slipping { slip, acts_left: 2 }, &options).unwrap().timeline.len();
    assert_eq!(acts(|seen| add(seen, "f8c5")), 3);
    assert_eq!(acts(|seen| add(seen, "e7e5q")), 3);
}

#[test]
fn the_squares_of_what_differs_are_marked() {
    let marked = |slip| replayed(OPENED, slip).divergence.unwrap().board.unwrap().marked;
    assert_eq!(marked(|seen| add(seen, "f8c5")), ["f8", "c5"]);
    assert_eq!(marked(|seen| seen.fen = seen.fen.take().map(|fen| fen.replace("4P3", "3P4"))), ["d4", "e4"]);
}

#[test]
#[rustfmt::skip]
fn an_outcome_needs_the_right_winner_and_no_wrong_reason() {
    assert_judged(&[
        (MATED, |seen| end(seen, Some(Side::Black), None), "", ""),
        (MATED, |seen| end(seen, Some(Side::White), Some(Reason::Checkmate)), "fails chess.end.checkmate", "it should be"),
        (MATED, |seen| end(seen, Some(Side::Black), Some(Reason::Stalemate)), "fails chess.end.checkmate", ""),
        (MATED, |seen| end(seen, Some(Side::Black), Some(Reason::Resignation)), "fails chess.end.checkmate", ""),
        (MATED, |seen| seen.outcome = Some(None), "fails chess.end.checkmate", "the game goes on"),
        (MATED, |seen| seen.check = Some(false), "fails chess.check.direct", "white is in check | true | false"),
        (STALEMATED, |seen| end(seen, None, Some(Reason::Checkmate)), "fails chess.end.stalemate", ""),
        (BARE, |seen| end(seen, None, Some(Reason::Stalemate)), "fails chess.material.lone-minor", ""),
        (BARE, |seen| end(seen, Some(Side::White), None), "fails chess.material.lone-minor", ""),
        (PAST_BARE, |seen| end(seen, Some(Side::White), None), "warns chess.material.lone-minor", ""),
        (OPENED, |seen| end(seen, Some(Side::White), None), "fails chess.end.checkmate", "where the game goes on"),
        (OPENED, |seen| end(seen, None, None), "fails chess.material.sufficient", ""),
        (THRICE, |seen| end(seen, None, None), "fails chess.claim.threefold", ""),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_claim_may_come_one_ply_early_but_neither_sooner_nor_late() {
    assert_judged(&[
        (THRICE, |seen| seen.claims = Some(vec![]), "fails chess.claim.threefold", "missing threefold | [threefold] | []"),
        (OPENED, |seen| seen.claims = Some(vec![Claim::Threefold]), "fails chess.claim.threefold", "extra threefold"),
        (ALMOST_THRICE, |seen| seen.claims = Some(vec![Claim::Threefold]), "warns chess.claim.threefold", "one ply early"),
        (ALMOST_THRICE, |seen| seen.claims = Some(Claim::ALL.to_vec()), "fails chess.claim.fifty-move, warns chess.claim.threefold", "extra fifty-move"),
        (MATED, |seen| seen.claims = Some(Claim::ALL.to_vec()), "", ""),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_clock_may_be_off_by_the_tolerance_and_no_more() {
    const TIMED: &str = "game: chess, clock: 3m, steps: [play: e4, wait: 10s]";
    assert_judged(&[
        (TIMED, |seen| show_clocks(seen, 178, 172, 2), "", ""),
        (TIMED, |seen| show_clocks(seen, 180, 173, 2), "fails chess.clock.run", "(the tolerance is 2s)"),
        (TIMED, |seen| show_clocks(seen, 179, 170, 0), "fails chess.clock.run", "white's clock shows 2m59s, not 3m |"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_warning_excuses_no_failure() {
    assert_judged(&[
        (OPENED, |seen| { add(seen, "e7e5q"); seen.check = Some(true) }, "fails chess.check.direct, warns chess.notation.suffix", ""),
        (OPENED, |seen| { add(seen, "e7e5q"); end(seen, Some(Side::White), None) }, "fails chess.end.checkmate, warns chess.notation.suffix", ""),
        ("game: chess, clock: 3m, steps: [play: e4]", |seen| { add(seen, "e7e5q"); show_clocks(seen, 1, 1, 0) }, "fails chess.clock.run, warns chess.notation.suffix", ""),
        ("game: wizard, steps: [play: e4]", |seen| seen.charge = Some([3; 4]), "fails wizard.charge.clear", "the charge differs"),
    ]);
}
