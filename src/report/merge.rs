//! One report from the shards of a run.

use std::collections::{HashMap, HashSet};

use super::{ClauseVerdict, Report, RunInfo, Summary};
use crate::input::InputError;
use crate::spec;

/// How many missing shards a refusal names.
const LISTED: usize = 20;

/// Takes each report with the name of its file. Refuses a missing, repeated or foreign shard.
pub fn merge(mut shards: Vec<(String, Report)>) -> Result<Report, InputError> {
    check(&shards)?;
    shards.sort_by_key(|(_, report)| report.run.shard.map(|shard| shard.index));
    let mut reports = shards.into_iter().map(|(_, report)| report);
    let mut whole = reports.next().ok_or_else(|| InputError::new("there is no report to merge"))?;
    for report in reports {
        whole.incomplete |= report.incomplete;
        whole.errors.extend(report.errors);
        whole.stale.extend(report.stale);
        whole.results.extend(report.results);
        whole.clauses.extend(report.clauses);
        for target in report.run.targets {
            if !whole.run.targets.contains(&target) {
                whole.run.targets.push(target);
            }
        }
    }
    whole.run.shard = None;
    whole.results.sort_by_key(|result| result.order);
    // Each shard of a fuzz has its own example of a fault, and one is enough.
    let mut found = HashSet::new();
    whole.results.retain(|result| match whole.run.fuzzed_clause(result) {
        Some(clause) => found.insert((clause.to_owned(), result.divergence.is_some())),
        None => true,
    });
    whole.summary = Summary::of(&whole.results);
    whole.clauses = gravest(whole.clauses);
    Ok(whole)
}

/// Each clause once, in catalogue order, with the gravest verdict that any shard gave it.
fn gravest(mut clauses: Vec<ClauseVerdict>) -> Vec<ClauseVerdict> {
    let places: HashMap<&str, usize> = spec::clauses().enumerate().map(|(place, clause)| (clause.id, place)).collect();
    clauses.sort_by_cached_key(|clause| {
        let says_nothing = clause.reason.as_deref() == Some(super::tally::UNTESTED);
        (places.get(clause.id.as_str()).copied(), clause.id.clone(), std::cmp::Reverse(clause.verdict), says_nothing)
    });
    clauses.dedup_by(|later, first| later.id == first.id);
    clauses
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
fn identity(run: &RunInfo) -> [(&'static str, String); 12] {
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
        ("suite", run.suite.clone()),
        ("number of jobs", run.jobs.to_string()),
    ]
}
