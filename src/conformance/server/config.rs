//! Which server a run tests, and with what limits.

use std::iter::once;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::http::StatusCode;
use url::Url;

use crate::conformance::Protocol;
use crate::error::Error;
use crate::finding::Stop;
use crate::http::{Client, HttpError, block_on};
use crate::input::InputError;
use crate::run::Options;

const TIMEOUT: Duration = Duration::from_secs(10);
const TOLERANCE: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct ServerConfig {
    /// Somebody's server. Without one, each game gets a mock of its own, on virtual time.
    pub outside: Option<Client>,
    pub timeout: Duration,
    /// How far a clock may be off, beyond the time that requests were in flight.
    pub tolerance: Duration,
    /// Whether minutes of real time may be spent.
    pub slow: bool,
    pub seed: u64,
    pub keeps_transcripts: bool,
    /// The base, then a path of each protocol, since a server may break off on a path that it lacks.
    probe_paths: Vec<&'static str>,
    /// How many cases have been given a second try.
    retries: Arc<AtomicUsize>,
}

impl ServerConfig {
    pub fn built_in(options: &Options) -> Self {
        let timeout = options.timeout.unwrap_or(TIMEOUT);
        Self {
            outside: None,
            timeout,
            tolerance: Duration::ZERO,
            slow: options.slow,
            seed: options.seed,
            keeps_transcripts: options.keeps_transcripts,
            probe_paths: Vec::new(),
            retries: Arc::default(),
        }
    }

    /// Fails unless something answers at `url`, with whatever status.
    pub fn outside(url: &Url, protocols: &[&dyn Protocol], options: &Options) -> Result<Self, Error> {
        let config = Self::built_in(options);
        let down = |error| Error::Unreachable(format!("the server at {} {error}", url.origin().ascii_serialization()));
        if url.query().is_some() || url.fragment().is_some() {
            return Err(InputError::new("a server's base URL may have a path, but no `?` or `#`").into());
        }
        let client = Client::new(url.as_str()).map_err(down)?.with_timeout(config.timeout);
        let probe_paths: Vec<_> = once("").chain(protocols.iter().map(|protocol| protocol.probe_path())).collect();
        probe(&client, &probe_paths).map_err(down)?;
        Ok(Self { outside: Some(client), probe_paths, tolerance: options.tolerance.unwrap_or(TOLERANCE), ..config })
    }

    /// Skips a slow case, unless `--slow` allows it or the time is virtual.
    pub(super) fn ensure_time_for(&self, is_slow: bool) -> Result<(), Stop> {
        match is_slow && self.outside.is_some() && !self.slow {
            true => Err(Stop::skip("it takes minutes of real time, which needs --slow")),
            false => Ok(()),
        }
    }

    /// Called before a second try, which must not be cut short by what was late before.
    pub fn begin_retry(&self) {
        self.retries.fetch_add(1, Ordering::Relaxed);
    }

    /// Changes with each second try.
    pub fn retries(&self) -> usize {
        self.retries.load(Ordering::Relaxed)
    }

    /// A divergence stands only if the server still serves. If not, the run is incomplete.
    pub fn unless_gone(&self, stop: Stop) -> Stop {
        let (Stop::Diverged(divergence), Some(client)) = (&stop, &self.outside) else { return stop };
        if divergence.timed_out {
            return stop;
        }
        let answer = match probe(client, &self.probe_paths) {
            Ok(StatusCode::TOO_MANY_REQUESTS) => block_on(client.get("").send()).map(|reply| reply.status),
            answer => answer,
        };
        let why = match answer {
            Ok(status @ (StatusCode::BAD_GATEWAY | StatusCode::SERVICE_UNAVAILABLE)) => {
                format!("answers every request with {status}")
            }
            Err(error @ (HttpError::Unreachable(_) | HttpError::RateLimited(_))) => error.to_string(),
            _ => return stop,
        };
        Stop::unreachable(format!("the server {why}. Just before: {}", divergence.message))
    }
}

/// The status of the first path that is served, or else of the last that is answered.
fn probe(client: &Client, paths: &[&str]) -> Result<StatusCode, HttpError> {
    let mut last = Err(HttpError::Broken(String::new()));
    for path in paths {
        match block_on(client.get(path).status()) {
            Ok(status) if status.is_server_error() => last = Ok(status),
            Err(broken @ HttpError::Broken(_)) => last = last.or(Err(broken)),
            answer => return answer,
        }
    }
    last.map_err(|error| HttpError::Unreachable(format!("it accepts connections, but {error}")))
}
