//! One case's mock and process.

use std::fmt;
use std::io::Write;
use std::net::SocketAddr;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use axum::Router;
use humantime::format_duration;

use super::exchange::Exchanges;
use super::{Baseline, Exchange};
use crate::error::Error;
use crate::finding::{Divergence, Stop};
use crate::http::{Faults, LOOPBACK, Message, Server, Transcript};
use crate::process::{Child, CommandLine, interrupted};
use crate::run::Options;
use crate::spec::{ClauseId, Field, Level};

/// How long a bot has for each thing that it must do, unless `--timeout` says otherwise. It covers
/// a poll every three seconds and two back-offs.
const PATIENCE: Duration = Duration::from_secs(10);
/// The same for a client that a person starts, or an AI agent drives.
const ATTENDED_PATIENCE: Duration = Duration::from_secs(300);
/// How long the first process of a run may take to make a request.
const START: Duration = Duration::from_secs(35);
/// The same for the others, which are known to work, and start all at once on a machine that may be busy.
const CROWDED_START: Duration = Duration::from_secs(120);
/// From SIGINT to being killed.
const GRACE: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(10);
/// The traffic that the cases which run at once may keep between them.
const TRAFFIC: usize = 256 << 20;
/// How many lines of the wire, and of the bot's output, a proof shows.
const PROOF_LINES: usize = 12;
const OUTPUT_LINES: usize = 6;

/// Why a wait ended without what it waited for. Reads after "the bot".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    Exited(ExitStatus),
    Silent(Duration),
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited(status) => match status.code() {
                Some(code) => write!(f, "exited with status {code}"),
                None => write!(f, "was killed by signal {}", status.signal().unwrap_or_default()),
            },
            Self::Silent(time) => write!(f, "let {} pass", format_duration(Duration::from_secs(time.as_secs()))),
        }
    }
}

/// The same stall as a failure of `clause`, which wanted the bot to be doing what is `awaited`.
pub fn shifted(stall: Divergence, clause: ClauseId, awaited: &str) -> Divergence {
    let message = stall.message.replace(&stall.expected, awaited);
    Divergence { clause, level: Level::Must, message, expected: awaited.into(), ..stall }
}

/// How the first process of a run started. It does so alone, so that its limit is a fair one.
pub(super) type FirstStart = Arc<OnceLock<Result<(), Error>>>;

/// Dropping it stops the bot, and then the mock.
pub struct Trial {
    pub transcript: Transcript,
    pub faults: Faults,
    /// This case's own, from `--seed`.
    pub seed: u64,
    /// How long to wait for each thing that the bot must do.
    pub patience: Duration,
    name: String,
    options: Options,
    command: Option<CommandLine>,
    address: SocketAddr,
    first_start: FirstStart,
    baseline: Option<Arc<Baseline>>,
    child: Option<Child>,
    server: Option<Server>,
    pub(super) exchanges: Exchanges,
    stalled: bool,
    pub(super) unlucky: bool,
}

impl Trial {
    pub(super) fn new(
        name: &str,
        command: Option<CommandLine>,
        options: &Options,
        first_start: FirstStart,
        baseline: Option<Arc<Baseline>>,
    ) -> Self {
        let attended = command.is_none();
        let at_once = if attended { 1 } else { options.waiting_width() };
        Self {
            transcript: Transcript::default(),
            faults: Faults::default(),
            seed: options.rng(name).u64(..),
            patience: options.timeout.unwrap_or(if attended { ATTENDED_PATIENCE } else { PATIENCE }),
            address: SocketAddr::new(
                options.bind.unwrap_or(LOOPBACK.ip()),
                options.port.filter(|_| attended).unwrap_or(0),
            ),
            name: name.into(),
            options: options.clone(),
            command,
            first_start,
            baseline,
            child: None,
            server: None,
            exchanges: Exchanges::with_room(TRAFFIC / at_once),
            stalled: false,
            unlucky: false,
        }
    }

    /// Stops the bot, and gives a fresh trial of it under another seed, unless its owner starts it.
    pub fn successor(&mut self) -> Option<Self> {
        let (command, name) = (self.command.clone()?, format!("{}, again", self.name));
        self.stop();
        Some(Self::new(&name, Some(command), &self.options, Arc::clone(&self.first_start), self.baseline.clone()))
    }

    /// Fills in another placeholder of the command, before it starts.
    pub fn fill(&mut self, placeholder: &str, value: &str) {
        self.command = self.command.take().map(|command| command.fill(placeholder, value));
    }

    /// Adds to the bot's environment, before it starts.
    pub fn env(&mut self, name: &str, value: &str) {
        self.command = self.command.take().map(|command| command.env(name, value));
    }

    /// Serves `router` behind the transcript and the faults, starts the bot, and waits for its first
    /// request. A bot that never makes one cannot be judged, and ends the run.
    pub fn start(&mut self, router: Router) -> Result<(), Stop> {
        let server = Server::start(self.transcript.around(self.faults.around(router)), self.address)
            .map_err(|error| Stop::unreachable(format!("cannot listen on {}: {error}", self.address)))?;
        let url = self.server.insert(server).url();
        let first_start = Arc::clone(&self.first_start);
        first_start.get_or_init(|| self.launch(&url, START)).clone().map_err(Stop::Error)?;
        if self.child.is_none() && !self.is_attended() {
            self.launch(&url, CROWDED_START).map_err(Stop::Error)?;
        }
        Ok(())
    }

    fn launch(&mut self, url: &str, limit: Duration) -> Result<(), Error> {
        if let Some(command) = self.command.clone() {
            self.child = Some(command.fill("{url}", url).env("TOUCHMOVE_URL", url).watch()?);
        } else {
            let _ = writeln!(std::io::stdout(), "{url}");
            let _ = writeln!(std::io::stderr(), "Start your client against this base URL, and let it play one game.");
        }
        self.wait_for(self.patience.max(limit), |exchanges| !exchanges.is_empty()).map_err(|halt| {
            let hint = "the base URL is {url} in the command, and TOUCHMOVE_URL in its environment";
            let said = self.output().join(" | ");
            let help = if self.is_attended() { String::new() } else { format!(" ({hint}) {said}") };
            Error::Unreachable(format!("the bot {halt} without a request to the mock{}", help.trim_end()))
        })
    }

    /// Whether its owner starts the client, so that there is no process to watch or to stop.
    pub fn is_attended(&self) -> bool {
        self.command.is_none()
    }

    /// Waits as long as the bot deserves until `done`, which is asked every few milliseconds and
    /// may steer the mock meanwhile.
    pub fn wait(&mut self, done: impl FnMut(&[Exchange]) -> bool) -> Result<(), Halt> {
        self.wait_for(self.patience, done)
    }

    pub fn wait_for(&mut self, limit: Duration, mut done: impl FnMut(&[Exchange]) -> bool) -> Result<(), Halt> {
        let started = Instant::now();
        loop {
            // Asked before `done`, so that a bot's last request counts.
            let exited = self.exit_status();
            if done(self.exchanges()) {
                return Ok(());
            }
            if let Some(status) = exited {
                return Err(Halt::Exited(status));
            }
            if started.elapsed() >= limit || interrupted() || self.is_flooded() {
                return Err(Halt::Silent(limit));
            }
            std::thread::sleep(POLL);
        }
    }

    /// Gives the bot time to do something that it should not. Ends early if it exits.
    pub fn linger(&mut self, time: Duration) {
        let _ = self.wait_for(time, |_| false);
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.as_mut()?.wait(Duration::ZERO)
    }

    /// Asks the bot to stop with SIGINT while the mock still answers, and kills it a few seconds
    /// later. Says whether it stopped by itself.
    pub fn stop(&mut self) -> bool {
        self.child.as_mut().is_some_and(|child| child.stop(GRACE))
    }

    /// Every exchange so far, in the order of the requests.
    pub fn exchanges(&mut self) -> &[Exchange] {
        self.exchanges.catch_up(&self.transcript);
        &self.exchanges.all
    }

    /// A breach that these exchanges prove. Of a stream, only the end up to the last other exchange is shown.
    pub fn breach(&self, clause: ClauseId, message: impl AsRef<str>, proof: &[&Exchange]) -> Divergence {
        let last = proof.iter().map(|exchange| exchange.concluded()).max().unwrap_or_default();
        let cited = |number: usize| proof.iter().any(|exchange| exchange.number == number);
        let entries = self.transcript.since(0);
        let shown = entries.iter().rev().filter(|entry| cited(entry.exchange) && entry.at <= last).take(PROOF_LINES);
        let lines: Vec<String> = shown.map(|entry| self.transcript.line(entry)).collect();
        Divergence::new(clause, Field::Wire, self.transcript.redact(message.as_ref())).proof(lines.iter().rev())
    }

    /// Ends a case in which the bot did not do what was `awaited` ("making a move after the stream
    /// was cut"). That breaks `clause`, unless the bot cannot even get through the plain case.
    pub fn stalled(&mut self, clause: ClauseId, halt: Halt, awaited: &str) -> Stop {
        let stall = self.stall(clause, halt, awaited);
        self.charge(stall)
    }

    /// The first half of [`Self::stalled`]: stops the bot, and describes what it left undone.
    pub fn stall(&mut self, clause: ClauseId, halt: Halt, awaited: &str) -> Divergence {
        self.stalled = true;
        let mut proof = self.last_words();
        proof.extend(self.output());
        self.stop();
        let field = if matches!(halt, Halt::Exited(_)) { Field::Process } else { Field::Wire };
        let message = format!("the bot {halt} without {awaited}");
        Divergence::new(clause, field, message).values(awaited, format!("it {halt}")).proof(proof)
    }

    /// The second half: holds a stall against the bot, unless it fails the plain case for another reason.
    pub fn charge(&self, stall: Divergence) -> Stop {
        let failure = self.baseline.as_ref().and_then(|baseline| baseline.found().failure.as_ref());
        match failure.filter(|failure| failure.clause != stall.clause) {
            Some(failure) => Stop::Ended(format!("the bot breaks {} even with no fault injected", failure.clause)),
            None => stall.into(),
        }
    }

    pub fn has_stalled(&self) -> bool {
        self.stalled
    }

    /// Notes that the bot stalled for a cause that the judge has already named as a breach.
    pub fn stalled_by(&mut self, cause: &Divergence) -> Stop {
        self.stalled = true;
        Stop::Ended(format!("its case stopped at a breach of {}", cause.clause))
    }

    /// Ends a case whose game was decided too soon, which is chance. The case is played again.
    pub fn cut_short(&mut self, reason: impl Into<String>) -> Stop {
        self.unlucky = true;
        Stop::Ended(reason.into())
    }

    /// Whether the bot has sent more than can be kept, so that nothing can be judged.
    pub fn is_flooded(&self) -> bool {
        self.exchanges.overflowed()
    }

    /// The last fault, and the end of the transcript.
    fn last_words(&self) -> Vec<String> {
        let entries = self.transcript.since(0);
        let (earlier, last) = entries.split_at(entries.len().saturating_sub(PROOF_LINES));
        let fault = entries.iter().rposition(|entry| matches!(entry.message, Message::Fault(_)));
        let around = fault.map_or(&[][..], |index| earlier.get(index.saturating_sub(1)..).unwrap_or_default());
        around.iter().take(4).chain(last).map(|entry| self.transcript.line(entry)).collect()
    }

    fn output(&self) -> Vec<String> {
        let lines = self.child.iter().flat_map(|child| child.last_output(OUTPUT_LINES));
        lines.map(|line| format!("bot: {}", self.transcript.redact(&line))).collect()
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        self.stop();
    }
}
