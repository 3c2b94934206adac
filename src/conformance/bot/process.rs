//! One case's bot process, the server that it talks to, and what crosses the wire between them.

use std::io::{ErrorKind, Write};
use std::net::{IpAddr, Ipv6Addr, SocketAddr, TcpStream};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use axum::Router;
use humantime::format_duration;
use tempfile::NamedTempFile;
use tokio::sync::Semaphore;

use super::exchange::Exchanges;
use super::launcher::{Launcher, Start, handler_port};
use super::{BotMock, CaseSetup, Exchange, Webhook};
use crate::error::Error;
use crate::http::{Access, Interceptor, LOOPBACK, Message, Server, Settings, Transcript, block_on};
use crate::process::{Child, CommandLine, interrupted, note_shortage};
use crate::run::Options;

/// How long the first process of a run may take to make a request.
const FIRST_START_TIMEOUT: Duration = Duration::from_secs(35);
/// The same for the others, which are known to work, and start on a machine that may be busy.
const LATER_START_TIMEOUT: Duration = Duration::from_secs(120);
const START_QUEUE_TIMEOUT: Duration = Duration::from_secs(20);
/// How long a bot that has made a request keeps its place in that queue, until it is ready to play.
const READY_TIMEOUT: Duration = Duration::from_secs(20);
/// How long the last case's mock may take to give up a fixed port.
const PORT_TIMEOUT: Duration = Duration::from_secs(2);
/// From SIGINT to being killed.
pub const STOP_GRACE: Duration = Duration::from_secs(3);
const SHORTEST_POLL: Duration = Duration::from_millis(10);
const LONGEST_POLL: Duration = Duration::from_millis(150);
/// The traffic that the cases which run at once may keep between them.
const TRAFFIC_LIMIT: usize = 256 << 20;
/// How many lines of the wire, and of the bot's output, the proof of a stall shows.
const PROOF_LINES: usize = 12;
const OUTPUT_LINES: usize = 6;

/// Processes start one a core, so that they do not starve those that are being timed.
static STARTS: LazyLock<Semaphore> =
    LazyLock::new(|| Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from)));

/// Dropping it stops the bot, and then the server.
pub struct BotProcess<'a> {
    launcher: &'a Launcher,
    command: Option<CommandLine>,
    transcript: Transcript,
    exchanges: Exchanges,
    /// Where a handler that we start is to listen, or has been found to.
    handler: Option<SocketAddr>,
    secret: String,
    files: Vec<NamedTempFile>,
    child: Option<Child>,
    interceptor: Option<Interceptor>,
    server: Option<Server>,
}

impl<'a> BotProcess<'a> {
    pub fn new(launcher: &'a Launcher, setup: &CaseSetup, options: &Options) -> Self {
        let at_once = if launcher.is_attended() { 1 } else { options.waiting_width() };
        let mut rng = fastrand::Rng::with_seed(setup.seed);
        let secret = launcher.options.secret.clone().unwrap_or_else(|| hex::encode([(); 32].map(|()| rng.u8(..))));
        setup.transcript.hide(&secret);
        Self {
            launcher,
            command: launcher.start.command().cloned(),
            transcript: setup.transcript.clone(),
            exchanges: Exchanges::with_room(TRAFFIC_LIMIT / at_once),
            handler: None,
            secret,
            files: Vec::new(),
            child: None,
            interceptor: None,
            server: None,
        }
    }

    /// Gives the bot a value as `{name}` in its command, and as `TOUCHMOVE_NAME` in its environment.
    pub fn provide(&mut self, name: &str, value: &str) {
        self.command = self.command.take().map(|command| command.fill(&format!("{{{name}}}"), value));
        self.set_env(&format!("TOUCHMOVE_{}", name.to_ascii_uppercase().replace('-', "_")), value);
    }

    /// Like [`Self::provide`], with the path of a file that holds `text`.
    pub fn provide_file(&mut self, name: &str, suffix: &str, text: &str) -> std::io::Result<()> {
        let mut file =
            tempfile::Builder::new().prefix("touchmove-").suffix(suffix).tempfile().inspect_err(note_shortage)?;
        file.write_all(text.as_bytes())?;
        self.provide(name, &file.path().to_string_lossy());
        self.files.push(file);
        Ok(())
    }

    /// Sets a variable, unless the target's own settings do.
    pub fn set_env(&mut self, name: &str, value: &str) {
        self.command = self.command.take().map(|command| command.default_env(name, value));
    }

    /// What a handler checks signatures with.
    pub fn secret(&self) -> &str {
        &self.secret
    }

    /// Whether its owner starts the client, and reads what is printed for it.
    pub fn is_attended(&self) -> bool {
        self.launcher.is_attended()
    }

    /// Whether there is a process of ours to watch and to stop.
    pub fn is_ours(&self) -> bool {
        self.command.is_some()
    }

    pub fn has_started(&self) -> bool {
        self.server.is_some()
    }

    /// The handler that the mock is to register, if the bot is one.
    pub fn webhook(&self) -> Option<Webhook> {
        let path = self.launcher.options.webhook_path.as_deref().unwrap_or("/");
        let url = match &self.launcher.start {
            Start::Command(_) | Start::ByOwner => return None,
            Start::Handler(_) => format!("http://{}{path}", self.handler?),
            Start::RunningHandler(url) => url.to_string(),
        };
        let knows_mock = self.is_ours() || self.launcher.fixed_port().is_some();
        Some(Webhook { url, secret: self.secret.clone(), knows_mock })
    }

    /// Serves the mock behind the transcript and the faults, starts the bot, and waits for its first
    /// request, or until its handler listens. A bot that gets no further cannot be judged, and ends the run.
    pub fn start(&mut self, mock: &dyn BotMock, setup: &CaseSetup) -> Result<(), Error> {
        let url = self.serve(self.transcript.around(setup.faults.around(mock.router())))?;
        if let Start::Handler(_) = self.launcher.start {
            let port = handler_port().ok_or_else(|| Error::Unreachable("no port is free for the webhook".into()))?;
            self.handler = Some(SocketAddr::new(LOOPBACK.ip(), port));
            self.set_env("PORT", &port.to_string());
            self.provide("port", &port.to_string());
            self.provide("secret", &self.secret.clone());
        }
        self.provide("url", &url);
        mock.prepare(self, &url)
            .map_err(|error| Error::Unreachable(format!("cannot write the bot's files: {error}")))?;
        if self.is_attended() {
            let _ = writeln!(std::io::stdout(), "{url}");
            let _ = writeln!(std::io::stderr(), "Start your client against this base URL, and let it play one game.");
        }
        let (mut is_first, is_ready) = (false, |own: &[Exchange]| mock.is_ready(own));
        let first_start = self.launcher.first_start.get_or_init(|| {
            is_first = true;
            self.launch(is_ready, setup.timeout.max(FIRST_START_TIMEOUT))
        });
        first_start.clone()?;
        if is_first { Ok(()) } else { self.launch(is_ready, setup.timeout.max(LATER_START_TIMEOUT)) }
    }

    /// Kills the bot, as a crash or a deployment would, and starts it again.
    pub fn restart(&mut self, mock: &dyn BotMock) -> Result<(), Error> {
        self.child = None;
        self.launch(|own| mock.is_ready(own), LATER_START_TIMEOUT)
    }

    /// Gives the base URL.
    fn serve(&mut self, router: Router) -> Result<String, Error> {
        let options = &self.launcher.options;
        let address = SocketAddr::new(options.bind.unwrap_or(LOOPBACK.ip()), self.launcher.fixed_port().unwrap_or(0));
        let cannot_listen = |error| Error::Unreachable(format!("cannot listen on {address}: {error}"));
        if let Some(authority) = &self.launcher.authority {
            let interceptor = Interceptor::start(authority, router.clone()).map_err(cannot_listen)?;
            interceptor.environment().iter().for_each(|(name, value)| self.set_env(name, value));
            self.interceptor = Some(interceptor);
        }
        let access = Access { advertised: options.advertise.clone(), ..Access::default() };
        let (settings, started) = (Settings { access, ..Settings::default() }, Instant::now());
        loop {
            match Server::start_with(router.clone(), address, settings.clone()) {
                Err(error) if error.kind() == ErrorKind::AddrInUse && started.elapsed() < PORT_TIMEOUT => self.sleep(),
                server => return Ok(self.server.insert(server.map_err(cannot_listen)?).url()),
            }
        }
    }

    fn launch(&mut self, is_ready: impl Fn(&[Exchange]) -> bool, limit: Duration) -> Result<(), Error> {
        if let Start::RunningHandler(_) = self.launcher.start {
            return Ok(());
        }
        // A bot that idles before its first request must not hold the others up for long.
        let _turn = block_on(async { tokio::time::timeout(START_QUEUE_TIMEOUT, STARTS.acquire()).await });
        let (earlier, started, transcript) = (self.exchanges().len(), Instant::now(), self.transcript.clone());
        self.child = self.command.as_ref().map(CommandLine::watch).transpose()?;
        let failure = loop {
            // Asked first, so that a bot's last request counts.
            let exit = self.exit_status();
            let is_up = match (self.handler.is_some(), &self.exchanges()[earlier..]) {
                (true, _) => self.find_handler(),
                (false, []) => false,
                (false, own @ [first, ..]) => {
                    exit.is_some() || interrupted() || is_ready(own) || transcript.now() > first.at + READY_TIMEOUT
                }
            };
            match exit {
                _ if is_up => return Ok(()),
                Some(status) => break describe_exit(status),
                None if interrupted() => break "was stopped".into(),
                // A bot's first request starts another limit, but a handler's requests do not make it listen.
                None if started.elapsed() >= limit
                    && (self.handler.is_some() || self.exchanges.all.len() == earlier) =>
                {
                    break describe_silence(limit);
                }
                None => self.sleep(),
            }
        };
        let (awaited, hint) = match self.handler {
            Some(_) => ("listening", "its port is {port} in the command, and PORT in its environment"),
            None => {
                ("a request to the mock", "the base URL is {url} in the command, and TOUCHMOVE_URL in its environment")
            }
        };
        let help = if self.is_attended() { String::new() } else { format!(" ({hint}) {}", self.output().join(" | ")) };
        Err(Error::Unreachable(format!("the bot {failure} without {awaited}{}", help.trim_end())))
    }

    /// Whether the handler listens. Some take `localhost` to mean IPv6.
    fn find_handler(&mut self) -> bool {
        let port = self.handler.map_or(0, |address| address.port());
        let addresses = [LOOPBACK.ip(), IpAddr::V6(Ipv6Addr::LOCALHOST)].map(|ip| SocketAddr::new(ip, port));
        let found =
            addresses.into_iter().find(|address| TcpStream::connect(address).inspect_err(note_shortage).is_ok());
        self.handler = found.or(self.handler);
        found.is_some()
    }

    /// What `--intercept` has refused, as a sentence.
    pub fn strays(&self) -> Option<String> {
        let strays = self.interceptor.as_ref().map(Interceptor::strays).filter(|strays| !strays.is_empty())?;
        Some(self.transcript.redact(&format!("the bot was refused {}", strays.join(", "))))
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
        lines.map(|line| format!("bot: {}", self.transcript.redact(&line))).chain(self.strays()).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handler_that_makes_a_request_and_never_listens_runs_out_of_time() {
        let asks = "import os, time, urllib.request as u; u.urlopen(os.environ['TOUCHMOVE_URL']); time.sleep(60)";
        let start = Start::Handler(CommandLine::new("python3").args(["-c", asks]));
        let launcher = Launcher::new(start, Default::default()).unwrap();
        let (revision, timeout, transcript, faults) = Default::default();
        let setup = CaseSetup { seed: 0, revision, timeout, transcript, faults };
        let mut process = BotProcess::new(&launcher, &setup, &Options::default());
        let url = process.serve(setup.transcript.around(Router::new().fallback("ok"))).unwrap();
        process.provide("url", &url);
        let silent = tokio::net::TcpSocket::new_v4().unwrap();
        silent.bind(LOOPBACK).unwrap();
        process.handler = silent.local_addr().ok();
        let error = process.launch(|_| true, Duration::from_secs(2)).unwrap_err().to_string();
        assert!(error.contains("let 2s pass without listening"), "{error}");
    }
}
