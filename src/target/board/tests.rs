//! The judge against variants of our firmware.

#[path = "../../../fixtures/faulty/firmware/mod.rs"]
mod variants;

use std::collections::BTreeSet;

use variants::{FAULTY, HARMLESS, Make, ONE_WRONG_HINT, RESET_BY_PLAY, STAGED, sensor_test_by_post};

use super::Boards;
use crate::board::device::Simulated;
use crate::run::{CaseResult, Options, Status, replay};
use crate::scenario::{Document, Scenario, Source};
use crate::spec::{Spec, openchess};

const SOUND: Make = || Box::new(Simulated::new());

fn suite() -> Vec<Scenario> {
    Source::suite("board").into_iter().map(|source| source.load().unwrap()).collect()
}

fn named<'a>(suite: &'a [Scenario], stem: &str) -> &'a Scenario {
    suite.iter().find(|scenario| scenario.document().name().ends_with(&format!("/{stem}.yaml"))).expect(stem)
}

fn in_full(points: &str) -> BTreeSet<String> {
    points.split_whitespace().map(|point| format!("openchess.{point}")).collect()
}

fn on(make: Make, scenario: &Scenario) -> CaseResult {
    replay(scenario, &Boards::new(move || Ok(make())), &Options::default()).unwrap()
}

fn on_our_firmware(steps: &str) -> CaseResult {
    let text = format!("game: chess\nsteps: [{steps}]\n");
    on(SOUND, &Scenario::read(Document::new("steps.yaml", text)).unwrap())
}

fn blamed<'a>(make: Make, scenarios: impl Iterator<Item = &'a Scenario>) -> BTreeSet<String> {
    let results: Vec<_> = scenarios.map(|scenario| on(make, scenario)).collect();
    results.iter().flat_map(CaseResult::divergences).map(|breach| breach.clause.to_string()).collect()
}

#[test]
fn each_fault_is_laid_to_its_clauses_alone_by_the_scenarios_that_cover_it() {
    let suite = suite();
    let misjudged = FAULTY.iter().filter_map(|&(fault, clauses, make)| {
        let blamed = blamed(make, suite.iter().filter(|scenario| scenario.covers.contains(&clauses[0])));
        (blamed != clauses.iter().map(|clause| clause.to_string()).collect()).then(|| format!("{fault}: {blamed:?}"))
    });
    assert_eq!(misjudged.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_staged_fault_is_laid_to_its_clauses_alone() {
    let suite = suite();
    let misjudged = STAGED.iter().filter_map(|&(fault, scenario, points, make)| {
        let result = on(make, named(&suite, scenario));
        let blamed: BTreeSet<_> = result.divergences().map(|breach| breach.clause.to_string()).collect();
        let found: Vec<_> = result.divergences().map(|breach| (&breach.clause, &breach.message)).collect();
        (blamed != in_full(points)).then(|| format!("{fault}, in {scenario}: {found:?}\n"))
    });
    let misjudged: String = misjudged.collect();
    assert!(misjudged.is_empty(), "{misjudged}");
}

#[test]
fn every_clause_is_broken_by_some_fault() {
    let mut broken: BTreeSet<String> = STAGED.iter().flat_map(|fault| in_full(fault.2)).collect();
    broken.extend(FAULTY.iter().flat_map(|fault| fault.1).map(|clause| clause.to_string()));
    let clauses = Spec::Openchess.clauses().iter().map(|clause| clause.id);
    assert_eq!(clauses.filter(|&id| !broken.contains(id)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_clause_is_held_only_where_it_was_put_to_the_test() {
    let suite = suite();
    for (tested, untested, points) in [
        ("ai-easy-slow", "ai-easy", "difficulty.patience difficulty.timeout ai.thinking"),
        ("ai-capture", "ai-easy", "ai.capture"),
        ("turn-breathing", "move-first", "turn.breathes reset.not-at-start"),
        ("check", "move-first", "check.blink serial.check"),
        ("end-repetition", "move-printed", "end.repetition"),
        ("promotion-crowded", "promotion-queen", "promotion.crowded"),
        ("promotion-knight", "move-first", "promotion.piece"),
        ("end-bare-kings", "end-black-mates", "end.final"),
        ("save-fifty-moves", "end-fifty-moves", "save.fifty-moves"),
        ("castling-two-handed", "castling-kingside", "move.two-handed"),
    ] {
        let [tested, untested] = [tested, untested].map(|stem| on(SOUND, named(&suite, stem)).held);
        for clause in in_full(points) {
            assert!(
                tested.iter().any(|found| found.id == clause) && !untested.iter().any(|found| found.id == clause),
                "{clause}"
            );
        }
    }
}

#[test]
fn brightness_shade_and_speed_are_no_faults() {
    let suite = suite();
    let accused = HARMLESS.iter().map(|&(variant, make)| (variant, blamed(make, suite.iter())));
    assert_eq!(accused.filter(|(_, clauses)| !clauses.is_empty()).collect::<Vec<_>>(), []);
}

#[test]
fn a_wrong_hint_is_found_with_no_expectation_and_hides_nothing() {
    let text = "name: open\ngame: chess\nsteps:\n  - play: d4 d5\n  - play: e4 dxe4\n";
    let result = on(ONE_WRONG_HINT, &Scenario::read(Document::new("open.yaml", text)).unwrap());
    assert_eq!(result.status, Status::Failed);
    assert!(result.held.contains(&openchess::MOVE_CAPTURE));
    let breach = result.divergence.unwrap();
    assert_eq!((breach.line, breach.clause), (5, openchess::LEGAL_MOVEMENT));
    let frames = breach.leds.unwrap();
    assert_eq!((frames.expected.get("e5"), frames.actual["e5"].as_str()), (None, "white"));
}

#[test]
fn moves_that_bring_the_pieces_home_may_be_taken_for_a_reset() {
    let text = "name: home\ngame: chess\nsteps:\n  - play: Nf3 Nf6 Ng1 Ng8 e4\n";
    let result = on(RESET_BY_PLAY, &Scenario::read(Document::new("home.yaml", text)).unwrap());
    assert_eq!((result.status, result.divergences().count()), (Status::Passed, 0));
}

#[test]
fn a_pawn_may_be_swapped_for_its_piece_while_the_selector_is_pressed() {
    let promoted = "play: a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6, lift: b7 a8, place: a8, lift: a1, place: a1";
    let result = on_our_firmware(&format!("{promoted}, lift: a8, place: a8, lift: a1, place: a1, play: Nb8 Qf3"));
    assert_eq!((result.status, result.divergences().count(), result.reason.as_deref()), (Status::Passed, 0, None));
}

#[test]
fn a_boot_that_the_manual_leaves_open_is_followed_only_as_far_as_it_is_known() {
    for (steps, stops) in [
        ("power: cycle, choose: human, play: e4", false),
        ("play: e4 e5, lift: g1, power: off, place: g1, power: on, play: Nf3", false),
        ("play: e4 d5, lift: e4 d5, place: d5, power: off, lift: a2, power: on, place: a2", true),
        ("play: f3 e5 g4 Qh4, power: cycle, lift: h4", true),
    ] {
        let result = on_our_firmware(steps);
        let stopped = result.reason.is_some_and(|reason| reason.contains("the manual does not say"));
        assert_eq!((result.status, stopped), (Status::Passed, stops), "{steps}");
    }
}

#[test]
fn a_move_is_not_played_while_a_piece_is_in_the_air() {
    let scenario = Scenario::read(Document::new("air.yaml", "game: chess\nsteps: [lift: g1, play: e4]")).unwrap();
    let error = replay(&scenario, &Boards::new(|| Ok(SOUND())), &Options::default()).unwrap_err();
    assert!(error.to_string().contains("a piece is out of place"), "{error}");
}

#[test]
fn sensor_test_is_judged_on_a_board_that_opens_it_from_its_web_page_alone() {
    let result = on(sensor_test_by_post, named(&suite(), "menu-sensor-test"));
    let found: Vec<_> = result.divergences().map(|breach| breach.clause).collect();
    assert_eq!((result.status, found), (Status::Passed, vec![openchess::SENSOR_TEST_SELECT]));
    assert!(result.held.contains(&openchess::SENSOR_TEST_BLUE));
}
