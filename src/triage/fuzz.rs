//! Generated games against the reference. Divergences are grouped by cause, and each group is
//! saved once, shrunk.

use std::collections::BTreeMap;
use std::fs;
use std::io::{ErrorKind, Write};
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::slice;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::{Series, batches, shrink};
use crate::error::Error;
use crate::input::InputError;
use crate::process::interrupted;
use crate::rules::Game;
use crate::run::{CaseResult, Job, Options, Subject, Verdicts, replay_on_each};
use crate::scenario::{Document, Scenario};
use crate::spec::ClauseId;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Cause {
    only_warns: bool,
    clause: ClauseId,
}

#[derive(Clone)]
struct Group {
    games: usize,
    /// The steps to its divergence and its number, by which the best example is chosen.
    rank: (usize, usize),
    example: Scenario,
    result: CaseResult,
}

pub struct Campaign {
    series: Series,
    folder: PathBuf,
    deadline: Option<Instant>,
    /// Those that have not been saved yet.
    groups: Mutex<BTreeMap<Cause, Group>>,
}

impl Campaign {
    pub fn new(game: Game, subject: Subject, folder: PathBuf, deadline: Option<Instant>) -> Arc<Self> {
        Arc::new(Self { series: Series::new(game, subject), folder, deadline, groups: Mutex::default() })
    }

    /// Jobs whose results are the games that held. The others come from [`Self::conclude`].
    pub fn jobs(self: &Arc<Self>, games: usize, shards: usize) -> Vec<Job> {
        // Batches are split where a shard would otherwise get no game.
        let parts = if batches(games).count() < shards { shards } else { 1 };
        let mut jobs = Vec::new();
        for batch in batches(games) {
            let share = (batch.len() / parts).max(1);
            for start in batch.clone().step_by(share) {
                let (campaign, end) = (Arc::clone(self), batch.end.min(start + share));
                jobs.push(Job::new(move |options| campaign.play(start..end, options)));
            }
        }
        jobs
    }

    fn play(&self, numbers: Range<usize>, options: &Options) -> Verdicts {
        let mut held = Verdicts::new();
        let is_overdue = || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_overdue() {
            return held;
        }
        let end = self.series.play(numbers, options, |number, scenario, result| {
            if result.divergences().next().is_some() {
                self.file(scenario, number, &result);
            } else {
                held.push(Ok(result));
            }
            if is_overdue() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        held.extend(end.err().map(Err));
        held
    }

    fn groups(&self) -> MutexGuard<'_, BTreeMap<Cause, Group>> {
        self.groups.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn file(&self, scenario: &Scenario, number: usize, result: &CaseResult) {
        let mut groups = self.groups();
        for divergence in result.divergences() {
            let example = |games| Group {
                games,
                rank: (divergence.step, number),
                example: scenario.clone(),
                result: result.clone(),
            };
            let cause = Cause { only_warns: !divergence.fails(), clause: divergence.clause };
            let group = groups.entry(cause).or_insert_with(|| example(0));
            if (divergence.step, number) < group.rank {
                *group = example(group.games);
            }
            group.games += 1;
        }
    }

    /// A job for each group, which shrinks it, saves it, and gives the saved scenario's result.
    pub fn conclude(self: &Arc<Self>) -> Vec<Job> {
        let groups = self.groups().clone();
        let job = |(cause, group): (Cause, Group)| {
            let campaign = Arc::clone(self);
            Job::new(move |options| campaign.save_shrunk(&cause, group, options).transpose().into_iter().collect())
        };
        groups.into_iter().map(job).collect()
    }

    /// Saves whole the games that an interruption, or the loss of the target, has left unshrunk.
    pub fn salvage(&self) -> Verdicts {
        let groups = std::mem::take(&mut *self.groups());
        let save_whole = |(cause, group): (Cause, Group)| -> Result<CaseResult, Error> {
            let file = Some(self.save(&cause, &group.example.to_string())?);
            Ok(with_count(CaseResult { file, ..group.result }, cause.clause, group.games, Some("not shrunk".into())))
        };
        groups.into_iter().map(save_whole).collect()
    }

    /// `None` after an interruption, which leaves the group to [`Self::salvage`].
    fn save_shrunk(&self, cause: &Cause, group: Group, options: &Options) -> Result<Option<CaseResult>, Error> {
        let clause = cause.clause;
        let shrunk = shrink(&group.example, Some(clause), &*self.series.subject.target, options)?;
        if interrupted() {
            return Ok(None);
        }
        let flakiness = match &shrunk {
            Some(shrunk) => shrunk.flakiness(),
            None => Some("flaky: it diverged once, and never when replayed".to_owned()),
        };
        let text = shrunk.map_or_else(|| group.example.to_string(), |shrunk| shrunk.to_yaml());
        let path = self.save(cause, &text)?;

        let saved = Scenario::read(Document::new(&path, text))?;
        let unfiltered = Options { filter: None, ..options.clone() };
        let replayed = replay_on_each(&saved, slice::from_ref(&self.series.subject), &unfiltered)?.pop().transpose()?;
        if interrupted() {
            return Ok(None);
        }
        self.groups().remove(cause);
        let repeated = replayed.filter(|result| result.divergences().any(|found| found.clause == clause));
        let result = repeated.unwrap_or(CaseResult { file: Some(path), ..group.result });
        Ok(Some(with_count(result, clause, group.games, flakiness)))
    }

    fn save(&self, Cause { only_warns, clause }: &Cause, text: &str) -> Result<String, InputError> {
        let folder = if *only_warns { self.folder.join("warnings") } else { self.folder.clone() };
        Ok(write_new(&folder, clause.id, text)?.display().to_string())
    }
}

/// Adds to the divergence under `clause` how many games showed it.
fn with_count(mut result: CaseResult, clause: ClauseId, games: usize, remark: Option<String>) -> CaseResult {
    let plural = if games == 1 { "" } else { "s" };
    let remark = remark.map(|remark| format!("; {remark}")).unwrap_or_default();
    for divergence in
        result.divergence.as_deref_mut().into_iter().chain(&mut result.also).filter(|found| found.clause == clause)
    {
        divergence.message += &format!(" (in {games} generated game{plural}{remark})");
    }
    result
}

/// Writes `stem.yaml`, or `stem-2.yaml` and so on if another scenario already has that name.
fn write_new(folder: &Path, stem: &str, text: &str) -> Result<PathBuf, InputError> {
    let unwritable = |error| InputError::unwritable(folder, error);
    fs::create_dir_all(folder).map_err(unwritable)?;
    let mut number = 1;
    loop {
        let path = folder.join(if number == 1 { format!("{stem}.yaml") } else { format!("{stem}-{number}.yaml") });
        match fs::File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(unwritable(error)),
            Err(_) if fs::read(&path).is_ok_and(|existing| existing != text.as_bytes()) => number += 1,
            _ => return Ok(path),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Reference;

    #[test]
    fn no_game_starts_after_the_deadline() {
        let played = |deadline| {
            let subject = Subject { name: "rules".into(), target: Arc::new(Reference) };
            Campaign::new(Game::Chess, subject, PathBuf::new(), deadline).play(1..3, &Options::default()).len()
        };
        assert_eq!((played(None), played(Some(Instant::now()))), (2, 0));
    }
}
