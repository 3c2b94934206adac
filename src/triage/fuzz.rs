//! Generated games against the reference. Divergences are grouped into findings, and each
//! is saved once, shrunk.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::slice;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::{Series, Wanted, batches, shrink};
use crate::atomic_file;
use crate::error::Error;
use crate::finding::{Divergence, Grouping, Signature};
use crate::input::{InputError, Secrets};
use crate::process::{interrupted, shortages};
use crate::rules::Game;
use crate::run::{CaseResult, Job, JobResults, Options, Status, Subject, replay_on_each};
use crate::scenario::{Document, Scenario};
use crate::spec::ClauseId;

/// The games that show one signature under one clause.
#[derive(Clone)]
struct Group {
    /// That of the shortest game, with what all the games have in common.
    divergence: Divergence,
    /// The games in which this was the first divergence of its kind, so that none is counted twice.
    games: usize,
    /// The acts to its divergence and its number, by which the best example is chosen.
    rank: (usize, usize),
    example: Scenario,
    result: CaseResult,
}

type Key = (Signature, ClauseId);

pub struct Campaign {
    series: Series,
    secrets: Secrets,
    folder: PathBuf,
    deadline: Option<Instant>,
    /// Those that have not been saved yet.
    groups: Mutex<BTreeMap<Key, Group>>,
}

impl Campaign {
    pub fn new(
        game: Game,
        subject: Subject,
        secrets: Secrets,
        folder: PathBuf,
        deadline: Option<Instant>,
    ) -> Arc<Self> {
        Arc::new(Self { series: Series::new(game, subject), secrets, folder, deadline, groups: Mutex::default() })
    }

    /// A job for each game of a client, which mostly waits.
    pub fn client_jobs(self: &Arc<Self>, games: usize) -> Vec<Job> {
        let job = |number: usize| {
            let campaign = Arc::clone(self);
            Job::new(move |options| campaign.play(number..number + 1, options)).waiting()
        };
        (1..=games).map(job).collect()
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

    fn play(&self, numbers: Range<usize>, options: &Options) -> JobResults {
        let mut held = JobResults::new();
        let is_overdue = || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_overdue() {
            return held;
        }
        let earlier_shortages = shortages();
        let end = self.series.play(numbers, options, |number, scenario, result| {
            // Without file descriptors, a divergence may be our own doing. The scheduler reports that.
            if shortages() > earlier_shortages {
                return ControlFlow::Break(());
            }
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

    fn groups(&self) -> MutexGuard<'_, BTreeMap<Key, Group>> {
        self.groups.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn file(&self, scenario: &Scenario, number: usize, result: &CaseResult) {
        let mut groups = self.groups();
        for (index, found) in result.divergences().enumerate() {
            let rank = (found.moment.unwrap_or(found.step), number);
            let new = || Group {
                divergence: found.clone(),
                games: 0,
                rank,
                example: scenario.clone(),
                result: result.clone(),
            };
            let group = groups.entry((found.signature(), found.clause)).or_insert_with(new);
            if rank < group.rank {
                let earlier = std::mem::replace(group, Group { games: group.games, ..new() });
                group.divergence.absorb(&earlier.divergence);
            }
            group.divergence.absorb(found);
            group.games +=
                usize::from(result.divergences().take(index).all(|other| other.signature() != found.signature()));
        }
    }

    /// The groups of each finding, the one with the best example first.
    fn findings(&self) -> BTreeMap<String, Vec<Group>> {
        let groups = self.groups();
        let grouping = Grouping::of(groups.values().map(|group| &group.divergence));
        let mut findings: BTreeMap<String, Vec<Group>> = BTreeMap::new();
        groups
            .values()
            .for_each(|group| findings.entry(grouping.id(&group.divergence)).or_default().push(group.clone()));
        findings.values_mut().for_each(|groups| groups.sort_by_key(|group| (group.divergence.level, group.rank)));
        findings
    }

    /// A job for each finding, which shrinks it, saves it, and gives the saved scenario's result.
    pub fn conclude(self: &Arc<Self>) -> Vec<Job> {
        let job = |(id, groups): (String, Vec<Group>)| {
            let campaign = Arc::clone(self);
            Job::new(move |options| campaign.save_shrunk(&id, &groups, options).transpose().into_iter().collect())
        };
        self.findings().into_iter().map(job).collect()
    }

    /// Saves whole the games that an interruption, a full disk or the loss of the target has left unshrunk.
    pub fn salvage(&self) -> JobResults {
        let save_whole = |(id, groups): (String, Vec<Group>)| {
            let saved = self.save(&id, &groups[0], &groups[0].example.to_string());
            let result = CaseResult { file: saved.clone().ok(), ..groups[0].result.clone() };
            let result = standing_for(&groups, result, Some("not shrunk".into()));
            [Ok(result)].into_iter().chain(saved.err().map(|error| Err(error.into())))
        };
        self.findings().into_iter().flat_map(save_whole).collect()
    }

    /// `None` after an interruption, which leaves the finding to [`Self::salvage`].
    fn save_shrunk(&self, id: &str, groups: &[Group], options: &Options) -> Result<Option<CaseResult>, Error> {
        let (best, target) = (&groups[0], &*self.series.subject.target);
        target.prepare_retry();
        let shrunk = shrink(&best.example, Wanted::Like(&best.divergence), target, &self.secrets, options)?;
        if interrupted() {
            return Ok(None);
        }
        let result = match shrunk {
            None if best.divergence.timed_out => {
                let reason =
                    format!("it was in time when run again, though beside other games {}", best.divergence.message);
                let (scenario, target) = (best.result.scenario.clone(), Arc::clone(&best.result.target));
                CaseResult { scenario, target, status: Status::Skipped, reason: Some(reason), ..CaseResult::default() }
            }
            None => {
                let file = Some(self.save(id, best, &best.example.to_string())?);
                let remark = "flaky: it diverged once, and never when replayed".to_owned();
                standing_for(groups, CaseResult { file, ..best.result.clone() }, Some(remark))
            }
            Some(shrunk) => {
                let path = self.save(id, best, &shrunk.to_yaml())?;
                let saved = Scenario::read(Document::new(&path, shrunk.to_yaml()))?;
                let unfiltered = Options { filter: None, ..options.clone() };
                let replayed =
                    replay_on_each(&saved, slice::from_ref(&self.series.subject), &unfiltered)?.pop().transpose()?;
                let repeated =
                    replayed.filter(|result| result.divergences().any(|found| found.repeats(&best.divergence)));
                let result = repeated.unwrap_or(CaseResult { file: Some(path), ..best.result.clone() });
                standing_for(groups, result, shrunk.flakiness())
            }
        };
        if interrupted() {
            return Ok(None);
        }
        self.groups().retain(|_, group| !groups.iter().any(|saved| saved.divergence.repeats(&group.divergence)));
        Ok(Some(result))
    }

    fn save(&self, id: &str, group: &Group, text: &str) -> Result<String, InputError> {
        let folder = if group.divergence.fails() { self.folder.clone() } else { self.folder.join("warnings") };
        Ok(write_new(&folder, id, text)?.display().to_string())
    }
}

/// Makes `result` the one case of a finding: it has a divergence for each of `groups`, and no other.
fn standing_for(groups: &[Group], mut result: CaseResult, remark: Option<String>) -> CaseResult {
    let of_group = |(index, group): (usize, &Group)| {
        let shown = result.divergences().find(|found| index == 0 && found.repeats(&group.divergence));
        // The others come from other games, so they have no place in this one.
        let elsewhere = || Divergence { step: 0, line: 0, moment: None, ..group.divergence.clone() };
        let mut found = shown.cloned().unwrap_or_else(elsewhere);
        found.absorb(&group.divergence);
        found.message.extend(remark.iter().map(|remark| format!(" ({remark})")));
        Divergence { games: Some(group.games), ..found }
    };
    let divergences: Vec<Divergence> = groups.iter().enumerate().map(of_group).collect();
    (result.divergence, result.also, result.retry, result.blocked_by) = Default::default();
    result.add_divergences(divergences);
    result
}

/// Writes `stem.yaml`, or `stem-2.yaml` and so on if another scenario already has that name.
fn write_new(folder: &Path, stem: &str, text: &str) -> Result<PathBuf, InputError> {
    let unwritable = |error| InputError::unwritable(folder, error);
    let mut number = 1;
    loop {
        let path = folder.join(if number == 1 { format!("{stem}.yaml") } else { format!("{stem}-{number}.yaml") });
        match atomic_file::create(&path, text) {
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
            Campaign::new(Game::Chess, subject, Secrets::default(), PathBuf::new(), deadline)
                .play(1..3, &Options::default())
                .len()
        };
        assert_eq!((played(None), played(Some(Instant::now()))), (2, 0));
    }
}
