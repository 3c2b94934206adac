//! Scenarios as the named cases of a test program.

use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

use libtest_mimic::{Arguments, Completion, Failed, Trial};

use super::run::Plan;
use super::{Results, Run};
use crate::certify;
use crate::error::Error;
use crate::report::RunInfo;
use crate::run::{Job, Subject};
use crate::scenario::Source;

/// Defines `main` for a test target with `harness = false`, in which each scenario of a [`Run`] is a test.
///
/// A scenario that the target cannot perform is ignored, and the program fails if all are. A certificate is
/// one more test, named `certificate`.
///
/// ```no_run
/// touchmove::harness!(touchmove::Run::new().path("scenarios").on("adapter=./my-rules"));
/// ```
#[macro_export]
macro_rules! harness {
    ($run:expr $(,)?) => {
        fn main() -> ::std::process::ExitCode {
            $crate::Run::harness($run)
        }
    };
}

impl Run {
    /// What [`harness!`](crate::harness) calls.
    #[doc(hidden)]
    pub fn harness(self) -> ExitCode {
        let trials = self.trials().unwrap_or_else(|error| vec![Trial::test("set-up", move || Err(error.into()))]);
        let ran = libtest_mimic::run(&Arguments::from_args(), trials);
        if ran.num_ignored > 0 && ran.num_passed + ran.num_failed + ran.num_filtered_out == 0 {
            eprintln!("error: nothing was compared, since every scenario was ignored");
            return ExitCode::FAILURE;
        }
        ran.exit_code()
    }

    fn trials(self) -> Result<Vec<Trial>, Error> {
        let plan = Arc::new(self.plan()?);
        let sources = plan.spec.map_or_else(|| plan.sources(), |spec| Ok(certify::replayed_suite(spec)))?;
        // Listing the tests starts no target.
        let subjects: Arc<OnceLock<Result<Vec<Subject>, Error>>> = Arc::default();
        let trial = |source: Source| {
            let (plan, subjects) = (Arc::clone(&plan), Arc::clone(&subjects));
            Trial::ignorable_test(source.name(), move || {
                let subjects = subjects.get_or_init(|| plan.subjects()).as_ref()?;
                completion(&replay(&plan, source, subjects)?)
            })
        };
        let mut trials: Vec<Trial> = sources.into_iter().map(trial).collect();
        trials.extend(plan.spec.map(|_| Trial::ignorable_test("certificate", move || completion(&self.execute()?))));
        Ok(trials)
    }
}

fn replay(plan: &Plan, source: Source, subjects: &[Subject]) -> Result<Results, Error> {
    // The filter marks it as part of a run, which cannot show that an entry for a whole clause is stale.
    let info = RunInfo { command: "run".into(), spec: None, filter: Some(source.name()), ..plan.info() };
    plan.execute(Job::suite(vec![source], subjects), info)
}

fn completion(results: &Results) -> Result<Completion, Failed> {
    let Results(report) = results;
    match report.summary.passed + report.summary.failed {
        _ if !results.passed() => Err(results.into()),
        0 => Ok(Completion::Ignored { reason: report.results.first().and_then(|result| result.reason.clone()) }),
        _ => Ok(Completion::Completed),
    }
}
