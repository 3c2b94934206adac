mod rigs;
mod twins;

use crate::error::Error;
use crate::run::{CaseResult, Options, Status, Target, replay};
use crate::scenario::{Document, Scenario};

fn replayed(yaml: &str, target: &dyn Target) -> Result<CaseResult, Error> {
    let text = format!("name: test\ngame: chess\n{yaml}");
    replay(&Scenario::read(Document::new("test.yaml", text)).unwrap(), target, &Options::default())
}

#[track_caller]
fn assert_passed(result: Result<CaseResult, Error>) {
    let result = result.unwrap();
    assert_eq!(result.status, Status::Passed, "{}: {:?} {:#?}", result.scenario, result.reason, result.divergence);
}
