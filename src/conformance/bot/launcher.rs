//! How the processes of one bot are started, and what they share.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use url::Url;

use super::ClientRules;
use crate::error::Error;
use crate::http::Authority;
use crate::input::InputError;
use crate::process::CommandLine;
use crate::run::{ClientOptions, Options};

/// How long a client that a person starts has for each thing that it owes.
const ATTENDED_TIMEOUT: Duration = Duration::from_secs(300);
/// Below the ports that the system hands out itself, so that none is taken before a handler has bound it.
const HANDLER_PORTS: std::ops::Range<usize> = 20_000..32_000;

#[derive(Debug, Clone)]
pub enum Start {
    /// `bot=COMMAND`
    Command(CommandLine),
    /// `bot`
    ByOwner,
    /// `webhook=COMMAND`
    Handler(CommandLine),
    /// `webhook=URL`
    RunningHandler(Url),
}

impl Start {
    pub fn command(&self) -> Option<&CommandLine> {
        match self {
            Self::Command(command) | Self::Handler(command) => Some(command),
            Self::ByOwner | Self::RunningHandler(_) => None,
        }
    }

    pub fn is_webhook(&self) -> bool {
        matches!(self, Self::Handler(_) | Self::RunningHandler(_))
    }
}

pub struct Launcher {
    pub start: Start,
    pub options: ClientOptions,
    /// Present with `--intercept`.
    pub authority: Option<Arc<Authority>>,
    /// How the first process started. It does so before the others, so that its limit is a fair one.
    pub first_start: OnceLock<Result<(), Error>>,
}

impl Launcher {
    pub fn new(start: Start, mut options: ClientOptions) -> Result<Self, Error> {
        if matches!(start, Start::RunningHandler(_)) && options.secret.is_none() {
            let missing = InputError::new("a running webhook needs the secret that it checks signatures with")
                .hint("give it with --secret, or in TOUCHMOVE_SECRET".to_owned());
            options.secret = Some(std::env::var("TOUCHMOVE_SECRET").map_err(|_| missing)?);
        }
        let intercepted = options.intercept.as_ref().filter(|_| start.command().is_some());
        let authority = intercepted.map(Authority::new).transpose()?.map(Arc::new);
        Ok(Self { start, options, authority, first_start: OnceLock::new() })
    }

    pub fn is_attended(&self) -> bool {
        matches!(self.start, Start::ByOwner)
    }

    /// The port of every case's mock, if it is fixed. Cases then take turns.
    pub fn fixed_port(&self) -> Option<u16> {
        self.options.port.filter(|_| self.start.command().is_none())
    }

    pub fn timeout(&self, rules: &ClientRules, options: &Options) -> Duration {
        options.timeout.unwrap_or(if self.is_attended() { ATTENDED_TIMEOUT } else { rules.step_timeout })
    }
}

/// A free port that no other case of this run is given.
pub fn handler_port() -> Option<u16> {
    static NEXT: LazyLock<AtomicUsize> = LazyLock::new(|| fastrand::usize(..HANDLER_PORTS.len()).into());
    let next = || (HANDLER_PORTS.start + NEXT.fetch_add(1, Ordering::Relaxed) % HANDLER_PORTS.len()) as u16;
    HANDLER_PORTS.map(|_| next()).find(|&port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok())
}
