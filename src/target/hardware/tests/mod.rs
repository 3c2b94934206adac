mod desk;
mod latency;
mod pieces;
mod rigs;
mod tester;
mod twins;

use crate::error::Error;
use crate::run::{CaseResult, Options, Status, Target, replay};
use crate::scenario::{Document, Scenario};

const OPENING: &str = "steps:\n- play: e4\n- expect: {serial: e4}";

fn scenario(yaml: &str) -> Scenario {
    Scenario::read(Document::new("test.yaml", format!("name: test\ngame: chess\n{yaml}"))).unwrap()
}

fn replayed(yaml: &str, target: &dyn Target) -> Result<CaseResult, Error> {
    replay(&scenario(yaml), target, &Options::default())
}

#[track_caller]
fn assert_passed(result: Result<CaseResult, Error>) {
    let result = result.unwrap();
    assert_eq!(result.status, Status::Passed, "{}: {:?} {:#?}", result.scenario, result.reason, result.divergence);
}

#[track_caller]
fn assert_unreachable<T>(outcome: Result<T, Error>, wanted: &str) {
    match outcome.err() {
        Some(Error::Unreachable(why)) => assert!(why.contains(wanted), "{why}"),
        other => panic!("expected the rig's failure, and got {other:?}"),
    }
}
