//! The certificate of a client that its owner starts. There is one process, so cases share one game.

use std::sync::Arc;

use super::case::{BotCase, Halt};
use super::{Bot, NEEDS_PROCESS, cases, embedded_case, result_of};
use crate::conformance::Protocol;
use crate::error::Error;
use crate::finding::{Divergence, Evidence, Stop};
use crate::run::{CaseResult, Job, JobResults, Options};
use crate::scenario::Scenario;

pub fn shared_game(bot: Bot, protocol: &'static dyn Protocol, target: Arc<str>) -> Job {
    Job::new(move |options| {
        let results = play_all(&bot, protocol, options).unwrap_or_else(|error| vec![Err(error)]);
        results
            .into_iter()
            .map(|result| result.map(|result| CaseResult { target: Arc::clone(&target), ..result }))
            .collect()
    })
}

fn play_all(bot: &Bot, protocol: &dyn Protocol, options: &Options) -> Result<JobResults, Error> {
    let is_selected =
        |case: &Scenario| options.selects(case.covers.iter().map(|clause| clause.id).chain([&*case.name]));
    let files = protocol.client_rules().shared_game.iter();
    let shared: Vec<Scenario> = files.filter_map(|file| embedded_case(protocol, file)).filter(is_selected).collect();
    let mut results = Vec::new();
    if let Some(first) = shared.first() {
        let case = BotCase::new(protocol, first, &bot.launcher, options.rng(&first.name).u64(..), options);
        let mut case = case.map_err(|problem| first.document().locate(problem))?;
        let mut reported: Vec<Divergence> = Vec::new();
        for scenario in &shared {
            let (mut evidence, end) = case.play(scenario);
            // The whole transcript is judged each time.
            evidence.breaches.retain(|breach| !reported.iter().any(|earlier| earlier.repeats(breach)));
            reported.extend(evidence.breaches.iter().cloned());
            let goes_on = matches!(end, Ok(()) | Err(Halt::NotApplicable(_)));
            let end = end.map_err(|halt| bot.conclude(halt, &evidence, protocol, scenario, options));
            results.push(result_of(scenario, evidence, end, options)?);
            if !goes_on {
                break;
            }
        }
        case.end_game();
    }
    for source in cases(protocol) {
        let scenario = source.load()?;
        if is_selected(&scenario) && !results.iter().any(|result| result.scenario == scenario.name) {
            let is_shared = shared.iter().any(|case| case.name == scenario.name);
            let reason = if is_shared { "the one game had ended before its turn" } else { NEEDS_PROCESS };
            results.push(result_of(&scenario, Evidence::default(), Err(Stop::skip(reason)), options)?);
        }
    }
    Ok(results.into_iter().map(Ok).collect())
}
