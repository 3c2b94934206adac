//! The judge against variants of our firmware.

#[path = "../../../fixtures/faulty/firmware/mod.rs"]
mod variants;

use std::collections::BTreeSet;

use variants::{FAULTY, HARMLESS, LOSES_COUNT, Make, ONE_WRONG_HINT, RESET_BY_PLAY};

use super::Boards;
use crate::run::{CaseResult, Options, Status, replay};
use crate::scenario::{Document, Scenario, Source};

fn suite() -> Vec<Scenario> {
    Source::suite("board").into_iter().map(|source| source.load().unwrap()).collect()
}

fn on(make: Make, scenario: &Scenario) -> CaseResult {
    replay(scenario, &Boards::new(move || Ok(make())), &Options::default()).unwrap()
}

fn blamed<'a>(make: Make, scenarios: impl Iterator<Item = &'a Scenario>) -> BTreeSet<String> {
    let results: Vec<_> = scenarios.map(|scenario| on(make, scenario)).collect();
    results.iter().flat_map(CaseResult::divergences).map(|breach| breach.clause.clone()).collect()
}

#[test]
fn each_fault_is_laid_to_its_clauses_alone_by_the_scenarios_that_cover_it() {
    let suite = suite();
    let misjudged = FAULTY.iter().filter_map(|&(fault, clauses, make)| {
        let blamed = blamed(make, suite.iter().filter(|scenario| scenario.covers.contains(&clauses[0])));
        (blamed != clauses.iter().map(|&clause| clause.into()).collect()).then(|| format!("{fault}: {blamed:?}"))
    });
    assert_eq!(misjudged.collect::<Vec<_>>(), [""; 0]);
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
    assert!(result.held.contains(&"openchess.move.capture"));
    let breach = result.divergence.unwrap();
    assert_eq!((breach.line, breach.clause.as_str()), (5, "openchess.legal.movement"));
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
fn a_count_toward_the_fifty_moves_that_is_lost_with_the_power_warns() {
    let scenario = suite().into_iter().find(|scenario| scenario.document().name().ends_with("save-fifty-moves.yaml"));
    let result = on(LOSES_COUNT, &scenario.unwrap());
    let found: Vec<_> = result.divergences().map(|breach| (breach.clause.as_str(), breach.fails())).collect();
    assert_eq!((result.status, found), (Status::Passed, vec![("openchess.end.fifty-moves", false)]));
}
