//! The harness that certifies a client of any protocol.
//!
//! A bot chooses its own moves, so it cannot replay a scenario. A case is a fresh mock and a fresh
//! process: it steers a game and injects faults while it waits, then judges what crossed the wire.

mod checks;
mod exchange;
mod trial;

use std::sync::{Arc, Mutex, OnceLock};

pub use checks::Judge;
pub use exchange::Exchange;
use trial::FirstStart;
pub use trial::{Halt, Trial, shifted};

use crate::finding::{Divergence, Evidence, Stop};
use crate::http::lock;
use crate::process::CommandLine;
use crate::run::{Job, Options};
use crate::spec::ClauseId;

/// How often a case is played while chance keeps ending its game too soon.
const ATTEMPTS: usize = 4;

type Play = dyn Fn(&mut Trial, &mut Evidence) -> Result<(), Stop> + Send + Sync;

pub struct Case {
    name: String,
    covers: Vec<ClauseId>,
    slow: bool,
    play: Box<Play>,
}

impl Case {
    pub fn new(
        name: impl Into<String>,
        covers: &[ClauseId],
        play: impl Fn(&mut Trial, &mut Evidence) -> Result<(), Stop> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), covers: covers.into(), slow: false, play: Box::new(play) }
    }

    /// Marks a case that takes minutes, and so runs only under `--slow`.
    pub fn slow(self) -> Self {
        Self { slow: true, ..self }
    }

    fn run(&self, trial: &mut Trial, evidence: &mut Evidence) -> Result<(), Stop> {
        let mut end = (self.play)(trial, evidence);
        for _ in 1..ATTEMPTS {
            let unlucky = trial.unlucky && matches!(end, Err(Stop::Ended(_)));
            let Some(next) = unlucky.then(|| trial.successor()).flatten() else { break };
            *trial = next;
            end = (self.play)(trial, evidence);
        }
        if trial.is_flooded() {
            *evidence = Evidence::default();
            return Err(Stop::skip("the bot's traffic is past the limit: pause between polls, or lower --jobs"));
        }
        end
    }
}

/// The cases of a protocol.
pub struct Suite {
    /// A game with no fault. A bot that fails it is not blamed for stalling in the other cases too.
    pub plain: Case,
    pub others: Vec<Case>,
    /// The one case for a client that its owner starts.
    pub attended: Case,
}

/// What the plain case found. It is played once, by whichever case first needs to know.
struct Baseline {
    case: Case,
    command: CommandLine,
    options: Options,
    first_start: FirstStart,
    found: OnceLock<Found>,
}

struct Found {
    /// The first breach of a `must` clause, if the bot stalled.
    failure: Option<Divergence>,
    /// Waits for the plain case's own job to take it.
    whole: Mutex<Option<(Evidence, Result<(), Stop>)>>,
}

impl Baseline {
    fn found(&self) -> &Found {
        self.found.get_or_init(|| {
            let mut evidence = Evidence::default();
            let (command, first_start) = (Some(self.command.clone()), Arc::clone(&self.first_start));
            let mut trial = Trial::new(&self.case.name, command, &self.options, first_start, None);
            let end = self.case.run(&mut trial, &mut evidence);
            let stopped_at = if let Err(Stop::Diverged(divergence)) = &end { Some(&**divergence) } else { None };
            let failure = evidence.breaches.iter().chain(stopped_at).find(|breach| breach.fails()).cloned();
            Found { failure: failure.filter(|_| trial.has_stalled()), whole: Some((evidence, end)).into() }
        })
    }
}

impl Suite {
    /// The jobs for `--on bot=COMMAND` or `--on bot`.
    pub fn plan(self, target: &str, command: Option<&CommandLine>, options: &Options) -> Vec<Job> {
        let first_start = FirstStart::default();
        let skipped = |case: &Case, reason: &'static str| {
            Job::case(&case.name, target, &case.covers, move |_| Err(Stop::skip(reason)))
        };
        let played = |case: Case, command: Option<CommandLine>, baseline: Option<Arc<Baseline>>| {
            let (name, covers) = (case.name.clone(), case.covers.clone());
            let (options, first_start) = (options.clone(), Arc::clone(&first_start));
            let judge = move |evidence: &mut Evidence| {
                case.run(
                    &mut Trial::new(&case.name, command.clone(), &options, Arc::clone(&first_start), baseline.clone()),
                    evidence,
                )
            };
            Job::case(name, target, &covers, judge).waiting()
        };
        let Some(command) = command else {
            let rest = self.others.iter().map(|case| skipped(case, "it needs a fresh process: use --on bot=COMMAND"));
            return [played(self.attended, None, None)].into_iter().chain(rest).collect();
        };
        let baseline = Arc::new(Baseline {
            case: self.plain,
            command: command.clone(),
            options: options.clone(),
            first_start: Arc::clone(&first_start),
            found: OnceLock::new(),
        });
        let shared = Arc::clone(&baseline);
        let plain = Job::case(&baseline.case.name, target, &baseline.case.covers, move |evidence| {
            let (found, end) = lock(&shared.found().whole).take().unwrap_or((Evidence::default(), Ok(())));
            *evidence = found;
            end
        });
        let others = self.others.into_iter().map(|case| match case.slow && !options.slow {
            true => skipped(&case, "it takes minutes: use --slow"),
            false => played(case, Some(command.clone()), Some(Arc::clone(&baseline))),
        });
        [plain.waiting()].into_iter().chain(others).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seeds of the trials that a case goes through, if it always ends by `end`.
    fn attempts(command: Option<CommandLine>, end: fn(&mut Trial) -> Stop) -> Vec<u64> {
        let (tell, seeds) = std::sync::mpsc::channel();
        let case = Case::new("A case", &[], move |trial, _| {
            tell.send(trial.seed).unwrap();
            Err(end(trial))
        });
        let mut trial = Trial::new(&case.name, command, &Options::default(), FirstStart::default(), None);
        assert!(matches!(case.run(&mut trial, &mut Evidence::default()), Err(Stop::Ended(_))));
        seeds.try_iter().collect()
    }

    #[test]
    fn only_a_case_that_chance_cut_short_is_played_again_and_under_another_seed() {
        let command = || Some(CommandLine::new("a-bot"));
        let seeds = attempts(command(), |trial| trial.cut_short("a king fell"));
        assert_eq!(std::collections::BTreeSet::from_iter(seeds).len(), 4);
        assert_eq!(attempts(command(), |_| Stop::Ended("the bot resigned".into())).len(), 1);
        assert_eq!(attempts(None, |trial| trial.cut_short("a king fell")).len(), 1);
    }
}
