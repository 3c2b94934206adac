//! One report from the shards of a run.

use std::collections::HashMap;
use std::sync::Arc;

use super::known::KnownFailures;
use super::{Report, RunInfo, Tally};
use crate::input::InputError;

/// How many missing shards a refusal names.
const LISTED: usize = 20;

/// Takes each report with the name of its file. Refuses a missing, repeated or foreign shard.
///
/// Only `known` excuses failures, whatever list the shards were run with. `require` adds to their requirements.
pub fn merge(
    mut shards: Vec<(String, Report)>,
    known: Arc<KnownFailures>,
    require: &[String],
) -> Result<Report, InputError> {
    check(&shards)?;
    shards.sort_by_key(|(_, report)| report.run.shard.map(|shard| shard.index));
    let first = shards.first().ok_or_else(|| InputError::new("there is no report to merge"))?;
    let mut run = RunInfo { shard: None, ..first.1.run.clone() };
    let (mut tally, mut results, mut incomplete) = (Tally::new(&[], known), Vec::new(), false);
    for (_, mut report) in shards {
        incomplete |= report.incomplete;
        for error in report.errors {
            tally.add_error(error);
        }
        report.evidence.into_iter().enumerate().for_each(|(index, evidence)| tally.add_evidence(index, evidence));
        results.append(&mut report.results);
        extend_once(&mut run.targets, &report.run.targets);
        extend_once(&mut run.require, &report.run.require);
    }
    extend_once(&mut run.require, require);
    results.sort_by_cached_key(|result| result.order);
    tally.add_all(results);
    Ok(tally.into_report(run, incomplete))
}

fn extend_once(list: &mut Vec<String>, more: &[String]) {
    for item in more {
        if !list.contains(item) {
            list.push(item.clone());
        }
    }
}

fn check(shards: &[(String, Report)]) -> Result<(), InputError> {
    let Some((first_file, first)) = shards.first() else { return Ok(()) };
    let mut seen: HashMap<usize, &str> = HashMap::new();
    for (file, report) in shards {
        let fail = |cause: String| Err(InputError::new(cause).in_file(file));
        if report.run.shard.is_none() && shards.len() > 1 {
            return fail("a foreign report: it is of a whole run, not of a shard".into());
        }
        let differing =
            identity(&report.run).into_iter().zip(identity(&first.run)).find(|(theirs, ours)| theirs != ours);
        if let Some(((what, theirs), (_, ours))) = differing {
            return fail(format!("a foreign shard: its {what} is {theirs}, but that of {first_file} is {ours}"));
        }
        if let Some((shard, other)) = report.run.shard.and_then(|shard| Some((shard, seen.insert(shard.index, file)?)))
        {
            return fail(format!("shard {shard} is repeated: {other} is the same one"));
        }
    }
    let count = first.run.shard.map_or(0, |shard| shard.count.get());
    let missing: Vec<String> = (1..=count)
        .filter(|index| !seen.contains_key(index))
        .take(LISTED)
        .map(|index| format!("{index}/{count}"))
        .collect();
    if missing.is_empty() { Ok(()) } else { Err(InputError::new(format!("missing shards: {}", missing.join(", ")))) }
}

/// What the shards of one run have in common.
fn identity(run: &RunInfo) -> [(&'static str, String); 13] {
    // Each machine has a server or a rig of its own.
    let target = |name: &String| match name.split_once('=') {
        Some((kind @ ("server" | "rig"), _)) => kind.to_owned(),
        _ => name.clone(),
    };
    let or_none = |text: &Option<String>| text.clone().unwrap_or_else(|| "none".into());
    [
        ("version of touchmove", run.version.clone()),
        ("command", run.command.clone()),
        ("spec", or_none(&run.spec)),
        ("target", run.targets.iter().map(target).collect::<Vec<_>>().join(", ")),
        ("seed", run.seed.to_string()),
        ("filter", or_none(&run.filter)),
        ("number of shards", run.shard.map_or(1, |shard| shard.count.get()).to_string()),
        ("--games", or_none(&run.games.map(|games| games.to_string()))),
        ("--revision", or_none(&run.revision)),
        ("--slow", run.slow.to_string()),
        ("--lacks", format!("[{}]", run.lacks.join(", "))),
        ("suite", run.suite.clone()),
        ("number of jobs", run.jobs.to_string()),
    ]
}
