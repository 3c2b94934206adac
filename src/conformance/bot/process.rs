//! One case's bot process, the server that it talks to, and what crosses the wire between them.

use std::io::Write;
use std::net::SocketAddr;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use axum::Router;
use humantime::format_duration;
use tokio::sync::Semaphore;

use super::exchange::Exchanges;
use super::{CaseSetup, Exchange};
use crate::error::Error;
use crate::http::{LOOPBACK, Message, Server, Transcript, block_on};
use crate::process::{Child, CommandLine, interrupted};
use crate::run::Options;

/// How long a bot has for each thing that it owes, unless `--timeout` says otherwise. It covers
/// a poll every three seconds and two back-offs.
const STEP_TIMEOUT: Duration = Duration::from_secs(10);
/// The same for a client that a person starts, or an AI agent drives.
const ATTENDED_TIMEOUT: Duration = Duration::from_secs(300);
/// How long the first process of a run may take to make a request.
const FIRST_START_TIMEOUT: Duration = Duration::from_secs(35);
/// The same for the others, which are known to work, and start on a machine that may be busy.
const LATER_START_TIMEOUT: Duration = Duration::from_secs(120);
const START_QUEUE_TIMEOUT: Duration = Duration::from_secs(20);
/// From SIGINT to being killed.
pub const STOP_GRACE: Duration = Duration::from_secs(3);
const SHORTEST_POLL: Duration = Duration::from_millis(10);
const LONGEST_POLL: Duration = Duration::from_millis(150);
/// The traffic that the cases which run at once may keep between them.
const TRAFFIC_LIMIT: usize = 256 << 20;
/// How many lines of the wire, and of the bot's output, the proof of a stall shows.
const PROOF_LINES: usize = 12;
const OUTPUT_LINES: usize = 6;

/// How the processes of one bot are started.
pub struct Launcher {
    /// `None` if its owner starts it.
    command: Option<CommandLine>,
    /// How the first process started. It does so alone, so that its limit is a fair one.
    first_start: OnceLock<Result<(), Error>>,
    /// Later ones start one a core, so that they do not starve those that are being timed.
    starts: Semaphore,
}

impl Launcher {
    pub fn new(command: Option<CommandLine>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self { command, first_start: OnceLock::new(), starts: Semaphore::new(cores) }
    }

    pub fn is_attended(&self) -> bool {
        self.command.is_none()
    }

    pub fn timeout(&self, options: &Options) -> Duration {
        options.timeout.unwrap_or(if self.is_attended() { ATTENDED_TIMEOUT } else { STEP_TIMEOUT })
    }
}

/// Dropping it stops the bot, and then the server.
pub struct BotProcess<'a> {
    launcher: &'a Launcher,
    command: Option<CommandLine>,
    address: SocketAddr,
    transcript: Transcript,
    exchanges: Exchanges,
    child: Option<Child>,
    server: Option<Server>,
}

impl<'a> BotProcess<'a> {
    pub fn new(launcher: &'a Launcher, transcript: &Transcript, options: &Options) -> Self {
        let (port, at_once) = if launcher.is_attended() { (options.port, 1) } else { (None, options.waiting_width()) };
        Self {
            launcher,
            command: launcher.command.clone(),
            address: SocketAddr::new(options.bind.unwrap_or(LOOPBACK.ip()), port.unwrap_or(0)),
            transcript: transcript.clone(),
            exchanges: Exchanges::with_room(TRAFFIC_LIMIT / at_once),
            child: None,
            server: None,
        }
    }

    /// Gives the bot a value as `{name}` in its command, and as `TOUCHMOVE_NAME` in its environment.
    pub fn provide(&mut self, name: &str, value: &str) {
        self.command = self.command.take().map(|command| command.fill(&format!("{{{name}}}"), value));
        self.set_env(&format!("TOUCHMOVE_{}", name.to_ascii_uppercase()), value);
    }

    pub fn set_env(&mut self, name: &str, value: &str) {
        self.command = self.command.take().map(|command| command.env(name, value));
    }

    /// Whether its owner starts the client, so that there is no process to watch or to stop.
    pub fn is_attended(&self) -> bool {
        self.launcher.is_attended()
    }

    pub fn has_started(&self) -> bool {
        self.server.is_some()
    }

    /// Serves `router` behind the transcript and the faults, starts the bot, and waits for its first
    /// request. A bot that never makes one cannot be judged, and ends the run.
    pub fn start(&mut self, router: Router, setup: &CaseSetup) -> Result<(), Error> {
        let server = Server::start(self.transcript.around(setup.faults.around(router)), self.address)
            .map_err(|error| Error::Unreachable(format!("cannot listen on {}: {error}", self.address)))?;
        let url = self.server.insert(server).url();
        self.provide("url", &url);
        let mut is_first = false;
        let first_start = self.launcher.first_start.get_or_init(|| {
            is_first = true;
            self.launch(&url, setup.timeout.max(FIRST_START_TIMEOUT))
        });
        first_start.clone()?;
        if is_first {
            return Ok(());
        }
        // A bot that idles before its first request must not hold the others up for long.
        let launcher = self.launcher;
        let _turn = block_on(async { tokio::time::timeout(START_QUEUE_TIMEOUT, launcher.starts.acquire()).await });
        self.launch(&url, setup.timeout.max(LATER_START_TIMEOUT))
    }

    fn launch(&mut self, url: &str, limit: Duration) -> Result<(), Error> {
        if let Some(command) = &self.command {
            self.child = Some(command.watch()?);
        } else {
            let _ = writeln!(std::io::stdout(), "{url}");
            let _ = writeln!(std::io::stderr(), "Start your client against this base URL, and let it play one game.");
        }
        let started = Instant::now();
        let failure = loop {
            // Asked first, so that a bot's last request counts.
            match self.exit_status() {
                _ if !self.exchanges().is_empty() => return Ok(()),
                Some(status) => break describe_exit(status),
                None if started.elapsed() >= limit || interrupted() => break describe_silence(limit),
                None => self.sleep(),
            }
        };
        let hint = "the base URL is {url} in the command, and TOUCHMOVE_URL in its environment";
        let help = if self.is_attended() { String::new() } else { format!(" ({hint}) {}", self.output().join(" | ")) };
        Err(Error::Unreachable(format!("the bot {failure} without a request to the mock{}", help.trim_end())))
    }

    /// Sleeps between two polls, and the longer the quieter the wire has been, so that a slow bot keeps the processor.
    pub(super) fn sleep(&self) {
        let quiet = self.transcript.now().saturating_sub(self.exchanges.last_at);
        std::thread::sleep((quiet / 3).clamp(SHORTEST_POLL, LONGEST_POLL));
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.as_mut()?.wait(Duration::ZERO)
    }

    /// Sends SIGINT while the mock still answers, and kills the bot after `grace`. Says whether it
    /// stopped by itself.
    pub fn stop(&mut self, grace: Duration) -> bool {
        self.child.as_mut().is_some_and(|child| child.stop(grace))
    }

    /// Every exchange so far, in the order of the requests.
    pub fn exchanges(&mut self) -> &[Exchange] {
        self.exchanges.catch_up(&self.transcript);
        &self.exchanges.all
    }

    /// Whether the bot has sent more than can be kept, so that the rest cannot be judged.
    pub fn is_flooded(&self) -> bool {
        self.exchanges.overflowed()
    }

    /// The last fault, the end of the transcript, and the end of the bot's output.
    pub fn proof_of_stall(&self) -> Vec<String> {
        let entries = self.transcript.since(0);
        let (earlier, last) = entries.split_at(entries.len().saturating_sub(PROOF_LINES));
        let fault = entries.iter().rposition(|entry| matches!(entry.message, Message::Fault(_)));
        let around = fault.map_or(&[][..], |index| earlier.get(index.saturating_sub(1)..).unwrap_or_default());
        around.iter().take(4).chain(last).map(|entry| self.transcript.line(entry)).chain(self.output()).collect()
    }

    fn output(&self) -> Vec<String> {
        let lines = self.child.iter().flat_map(|child| child.last_output(OUTPUT_LINES));
        lines.map(|line| format!("bot: {}", self.transcript.redact(&line))).collect()
    }
}

impl Drop for BotProcess<'_> {
    fn drop(&mut self) {
        self.stop(STOP_GRACE);
    }
}

/// Reads after "the bot".
pub fn describe_exit(status: ExitStatus) -> String {
    match status.code() {
        Some(code) => format!("exited with status {code}"),
        None => format!("was killed by signal {}", status.signal().unwrap_or_default()),
    }
}

/// Reads after "the bot".
pub fn describe_silence(time: Duration) -> String {
    let shown = if time.as_secs() > 0 { Duration::from_secs(time.as_secs()) } else { time };
    format!("let {} pass", format_duration(shown))
}
