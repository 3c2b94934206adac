//! Generated games against the reference. Divergences are grouped by cause, and each group is
//! saved once, shrunk.

use std::collections::BTreeMap;
use std::fs;
use std::io::{ErrorKind, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::slice;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use super::{Generator, batches, shrink};
use crate::error::Error;
use crate::input::InputError;
use crate::process::interrupted;
use crate::rules::Game;
use crate::run::{CaseResult, Job, Options, Subject, Verdicts, replay_on_each};
use crate::scenario::{Document, Scenario};

/// Whether it only warns, and the clause.
type Cause = (bool, String);

struct Group {
    games: usize,
    /// The steps to its divergence and its number, by which the best example is chosen.
    rank: (usize, usize),
    example: Scenario,
    result: CaseResult,
}

pub struct Campaign {
    pub game: Game,
    pub subject: Subject,
    pub folder: PathBuf,
    pub deadline: Option<Instant>,
    groups: Mutex<BTreeMap<Cause, Group>>,
}

impl Campaign {
    pub fn new(game: Game, subject: Subject, folder: PathBuf, deadline: Option<Instant>) -> Arc<Self> {
        Arc::new(Self { game, subject, folder, deadline, groups: Mutex::default() })
    }

    /// Jobs whose results are the games that held. The others come from [`Self::conclude`].
    pub fn jobs(self: &Arc<Self>, games: usize) -> Vec<Job> {
        let job = |numbers| {
            let campaign = Arc::clone(self);
            Job::new(move |options| campaign.play(numbers, options))
        };
        batches(games).map(job).collect()
    }

    fn play(&self, numbers: Range<usize>, options: &Options) -> Verdicts {
        let mut generator = Generator::new(self.game, &*self.subject.target, options, numbers.start);
        let mut held = Verdicts::new();
        for number in numbers.take_while(|_| !interrupted() && self.deadline.is_none_or(|end| Instant::now() < end)) {
            let Some(scenario) = generator.scenario(number) else { continue };
            for verdict in replay_on_each(&scenario, slice::from_ref(&self.subject), options)
                .unwrap_or_else(|error| vec![Err(error)])
            {
                match verdict {
                    Ok(result) if result.divergences().next().is_some() => self.file(&scenario, number, &result),
                    Ok(result) => held.push(Ok(result)),
                    Err(error) => return held.into_iter().chain([Err(error)]).collect(),
                }
            }
        }
        held
    }

    fn file(&self, scenario: &Scenario, number: usize, result: &CaseResult) {
        let mut groups = self.groups.lock().unwrap_or_else(PoisonError::into_inner);
        for divergence in result.divergences() {
            let example = |games| Group {
                games,
                rank: (divergence.step, number),
                example: scenario.clone(),
                result: result.clone(),
            };
            let group = groups.entry((!divergence.fails(), divergence.clause.clone())).or_insert_with(|| example(0));
            if (divergence.step, number) < group.rank {
                *group = example(group.games);
            }
            group.games += 1;
        }
    }

    /// A job for each group, which shrinks it, saves it, and gives the saved scenario's result.
    pub fn conclude(self: &Arc<Self>) -> Vec<Job> {
        let groups = std::mem::take(&mut *self.groups.lock().unwrap_or_else(PoisonError::into_inner));
        let job = |(cause, group): (Cause, Group)| {
            let campaign = Arc::clone(self);
            Job::new(move |options| vec![campaign.save(&cause, group, options)])
        };
        groups.into_iter().map(job).collect()
    }

    fn save(&self, (warns, clause): &Cause, group: Group, options: &Options) -> Result<CaseResult, Error> {
        let shrunk = shrink(&group.example, Some(clause), &*self.subject.target, options)?;
        let flakiness = match &shrunk {
            Some(shrunk) => shrunk.flakiness(),
            None => Some("it diverged once, and never when replayed".to_owned())
                .filter(|_| !interrupted())
                .map(|rate| format!("flaky: {rate}")),
        };
        let text = shrunk.map_or_else(|| group.example.to_string(), |shrunk| shrunk.to_yaml());
        let folder = if *warns { self.folder.join("warnings") } else { self.folder.clone() };
        let path = write_new(&folder, clause, &text)?.display().to_string();

        let saved = Scenario::read(Document::new(&path, text))?;
        let unfiltered = Options { filter: None, ..options.clone() };
        let replayed = replay_on_each(&saved, slice::from_ref(&self.subject), &unfiltered)?.pop().transpose()?;
        let repeated =
            replayed.filter(|result| !interrupted() && result.divergences().any(|found| found.clause == *clause));
        let mut result = repeated.unwrap_or(CaseResult { file: Some(path), ..group.result });
        let seen = format!(
            " (in {} generated game{}{})",
            group.games,
            if group.games == 1 { "" } else { "s" },
            flakiness.map(|rate| format!("; {rate}")).unwrap_or_default()
        );
        for divergence in
            result.divergence.as_deref_mut().into_iter().chain(&mut result.also).filter(|found| found.clause == *clause)
        {
            divergence.message += &seen;
        }
        Ok(result)
    }
}

/// Writes `stem.yaml`, or `stem-2.yaml` and so on if another scenario already has that name.
fn write_new(folder: &Path, stem: &str, text: &str) -> Result<PathBuf, InputError> {
    let unwritable =
        |error: std::io::Error| InputError::new(format!("cannot be written: {error}")).in_file(folder.display());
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
