//! The runner of bot cases, for every protocol.
//!
//! A bot chooses its own moves, so it cannot replay a game. A case is a fresh mock and a fresh
//! process: its steps play the opponent and inject faults, and the protocol's rules then judge
//! what crossed the wire.

mod attended;
mod capture;
mod case;
mod exchange;
mod generate;
mod judge;
mod launcher;
mod mock;
mod opponent;
mod process;
mod stall;
mod wait;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

pub use attended::shared_game;
pub use capture::recorded_cases;
use case::{BotCase, Halt, place};
pub use exchange::Exchange;
pub use judge::{Judge, NEW_TOKEN};
use launcher::Launcher;
pub use launcher::Start;
pub use mock::{
    Actions, BotMock, CaseSetup, ClientRules, Difficulty, Duty, Ending, Fact, Facts, OpponentAction, Progress,
    STEP_TIMEOUT, State, Strike, Webhook, WhichTurn,
};
pub use opponent::quiet_move;
pub use process::BotProcess;
use stall::Stall;

use super::{Protocol, Protocols};
use crate::error::Error;
use crate::finding::{Divergence, Evidence, Stop};
use crate::http::lock;
use crate::input::InputError;
use crate::rules::{Game, Setup};
use crate::run::{CaseResult, ClientOptions, Options, Session, Target};
use crate::scenario::{Scenario, Source};
use crate::spec::ClauseId;

/// How often a case is played while chance keeps ending its game too soon.
const ATTEMPTS: usize = 6;
const NEEDS_PROCESS: &str = "it needs a fresh process: use --on bot=COMMAND";

/// The embedded cases for a client of `protocol`. The slow ones need `--slow`.
pub fn cases(protocol: &dyn Protocol) -> Vec<Source> {
    Source::suite(&format!("{}/client", protocol.spec().name()))
}

fn embedded_case(protocol: &dyn Protocol, file: &str) -> Option<Scenario> {
    Source::suite(&format!("{}/client/{file}", protocol.spec().name())).first()?.load().ok()
}

/// What went wrong in one case, for other cases to compare with.
#[derive(Clone)]
struct CaseFailures {
    stall: Option<Stall>,
    breaches: Vec<Divergence>,
}

impl CaseFailures {
    fn of((evidence, end): &(Evidence, Result<(), Halt>)) -> Self {
        let stall = if let Err(Halt::Stalled(stall)) = end { Some((**stall).clone()) } else { None };
        Self { stall, breaches: evidence.breaches.clone() }
    }
}

type Control = Arc<OnceLock<CaseFailures>>;

/// The targets `bot` and `webhook`.
pub struct Bot {
    protocols: Protocols,
    launcher: Launcher,
    /// By a case's text. Each is played once, by whichever case first needs to know.
    controls: Mutex<HashMap<String, Control>>,
    /// Whether cases now run one at a time, for their second try.
    is_alone: AtomicBool,
    /// Held during a case, if there is only one client that its owner starts, or one port.
    turn: Mutex<()>,
}

impl Bot {
    pub fn new(protocols: Protocols, start: Start, options: ClientOptions) -> Result<Self, Error> {
        let (controls, is_alone, turn) = Default::default();
        Ok(Self { protocols, launcher: Launcher::new(start, options)?, controls, is_alone, turn })
    }

    fn test(&self, scenario: &Scenario, options: &Options) -> (Evidence, Result<(), Stop>) {
        let skipped = |reason: &str| (Evidence::default(), Err(Stop::skip(reason)));
        let protocol = match self.protocols.for_scenario(scenario) {
            _ if !scenario.is_for_bot() => {
                return skipped("a bot chooses its own moves, so its scenario needs `bot-moves`");
            }
            _ if scenario.is_slow && !options.slow => return skipped("it takes minutes: use --slow"),
            Err(reason) => return skipped(&reason),
            Ok(protocol) => protocol,
        };
        let mut played = None;
        self.control(scenario).get_or_init(|| CaseFailures::of(played.insert(self.play(protocol, scenario, options))));
        let (mut evidence, end) = played.unwrap_or_else(|| self.play(protocol, scenario, options));
        for breach in &mut evidence.breaches {
            // A case is the judge of its own clause, unless the bot fails at something that every game asks of it.
            if scenario.covers.contains(&breach.clause) && !breach.broader.is_empty() {
                let plain = embedded_case(protocol, protocol.client_rules().plain_case);
                breach.broader.retain(|broader| plain.as_ref().is_some_and(|plain| plain.covers.contains(broader)));
            }
            self.reassign_clause(breach, protocol, options);
        }
        let end = end.map_err(|halt| self.conclude(halt, &evidence, protocol, scenario, options));
        (evidence, end)
    }

    /// Plays a case, and again with a fresh process while its game ends too soon.
    fn play(&self, protocol: &dyn Protocol, scenario: &Scenario, options: &Options) -> (Evidence, Result<(), Halt>) {
        let is_attended = self.launcher.is_attended();
        let _turn = (is_attended || self.launcher.fixed_port().is_some()).then(|| lock(&self.turn));
        let (mut seeds, mut found) = (options.rng(&scenario.name), Evidence::default());
        let mut attempts_left = if is_attended { 1 } else { ATTEMPTS };
        loop {
            let mut case = match BotCase::new(protocol, scenario, &self.launcher, seeds.u64(..), options) {
                Ok(case) => case,
                Err(problem) => return (found, Err(Stop::Error(scenario.document().locate(problem).into()).into())),
            };
            case.evidence = found;
            let (evidence, end) = case.play(scenario);
            attempts_left -= 1;
            if is_attended {
                case.end_game();
            }
            if attempts_left == 0 || !matches!(end, Err(Halt::Unlucky(_))) {
                return (evidence, end);
            }
            found = evidence;
        }
    }

    fn control(&self, scenario: &Scenario) -> Control {
        Arc::clone(lock(&self.controls).entry(scenario.to_string()).or_default())
    }

    fn failures_in(&self, protocol: &dyn Protocol, scenario: &Scenario, options: &Options) -> CaseFailures {
        self.control(scenario).get_or_init(|| CaseFailures::of(&self.play(protocol, scenario, options))).clone()
    }

    /// How a fresh process of the bot does in the case that was written for `clause`.
    fn failures_for(&self, clause: ClauseId, protocol: &dyn Protocol, options: &Options) -> Option<CaseFailures> {
        let cases = cases(protocol).into_iter().filter_map(|source| source.load().ok());
        let covering = cases.filter(|case| case.covers.contains(&clause) && !case.is_slow);
        let own_case = covering.min_by_key(|case| case.covers.iter().position(|&covered| covered == clause))?;
        (!self.launcher.is_attended()).then(|| self.failures_in(protocol, &own_case, options))
    }

    /// Files a breach under a broader clause that would explain it, if the bot breaks that one in its own case.
    fn reassign_clause(&self, breach: &mut Divergence, protocol: &dyn Protocol, options: &Options) {
        let broken = |&clause: &ClauseId| {
            self.failures_for(clause, protocol, options)?.breaches.into_iter().find(|own| own.clause == clause)
        };
        if let Some(cause) = breach.broader.iter().find_map(broken) {
            (breach.clause, breach.level, breach.kind) = (cause.clause, cause.level, cause.kind);
        }
    }

    fn conclude(
        &self,
        halt: Halt,
        evidence: &Evidence,
        protocol: &dyn Protocol,
        scenario: &Scenario,
        options: &Options,
    ) -> Stop {
        let stop = match halt {
            Halt::Stalled(stall) => self.blame(&stall, protocol, scenario, options),
            Halt::Unlucky(reason) => Stop::Skip(reason),
            // The steps so far have proved one of its clauses, and the rest are for another kind of bot.
            Halt::NotApplicable(reason) if scenario.covers.iter().any(|clause| evidence.held.contains(clause)) => {
                Stop::Ended(reason.into())
            }
            Halt::NotApplicable(reason) => Stop::skip(reason),
            Halt::Stopped(stop) => stop,
        };
        match stop {
            Stop::Diverged(mut breach) => {
                // Nobody would start the client a second time.
                if self.launcher.is_attended() && std::mem::take(&mut breach.timed_out) {
                    breach.message += "; --timeout sets the limit";
                }
                place(*breach, scenario).into()
            }
            stop => stop,
        }
    }

    /// Decides which clause a stall breaks, by how fresh processes of the bot do in other cases.
    fn blame(&self, stall: &Stall, protocol: &dyn Protocol, scenario: &Scenario, options: &Options) -> Stop {
        if self.launcher.is_attended() {
            return stall.conclude(stall.cause(&scenario.covers, |_| false));
        }
        let fails_alone = |clause: ClauseId| {
            let own_stall = self.failures_for(clause, protocol, options).and_then(|failures| failures.stall);
            own_stall.is_some_and(|stall| stall.concerns(clause))
        };
        let plain = embedded_case(protocol, protocol.client_rules().plain_case);
        let in_plain_game = plain.and_then(|plain| self.failures_in(protocol, &plain, options).stall);
        let plain_cause = in_plain_game.as_ref().and_then(|plain| plain.cause(&[], fails_alone)).map(|it| it.clause);
        if let (Some(plain), None) = (in_plain_game, plain_cause) {
            // It cannot play even with no fault. Sharing that finding also shares its second try.
            return Stall { step: stall.step, ..plain }.conclude(None);
        }
        // What stops the plain game stops the other cases too, which then say nothing about their own clauses.
        let shared_cause = stall.difficulties.iter().find(|difficulty| Some(difficulty.clause) == plain_cause);
        stall.conclude(shared_cause.or_else(|| stall.cause(&scenario.covers, fails_alone)))
    }
}

fn result_of(
    scenario: &Scenario,
    evidence: Evidence,
    end: Result<(), Stop>,
    options: &Options,
) -> Result<CaseResult, Error> {
    Ok(CaseResult {
        scenario: scenario.name.clone(),
        file: Some(scenario.document().name()).filter(|name| !name.is_empty()).map(str::to_owned),
        ..CaseResult::conclude(&scenario.covers, evidence, end, options)?
    })
}

impl Target for Bot {
    fn open<'a>(&'a self, _: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        Err(Stop::skip("a bot chooses its own moves"))
    }

    fn test_client(&self, scenario: &Scenario, options: &Options) -> Option<Result<CaseResult, Error>> {
        let (evidence, end) = self.test(scenario, options);
        Some(result_of(scenario, evidence, end, options))
    }

    fn fault_script(&self, game: Game, name: &str, options: &Options) -> Option<Result<Scenario, InputError>> {
        let protocol = self.protocols.for_scenario(&Scenario::new(name, Setup::initial(game))).map_err(InputError::new);
        Some(protocol.and_then(|protocol| generate::fault_script(protocol, game, name, &mut options.rng(name))))
    }

    fn waits(&self) -> bool {
        true
    }

    /// A control case that was late beside the others gets a second try too.
    fn prepare_retry(&self) {
        if !self.is_alone.swap(true, Ordering::Relaxed) {
            let was_late = |stall: &Stall| matches!(stall.failure, stall::Failure::Silent(_));
            lock(&self.controls)
                .retain(|_, control| !control.get().is_some_and(|found| found.stall.as_ref().is_some_and(was_late)));
        }
    }
}
