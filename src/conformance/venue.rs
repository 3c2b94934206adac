//! Where a protocol's games are played, and on what terms.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use axum::Router;
use axum::http::StatusCode;
use url::Url;

use crate::error::Error;
use crate::finding::{Divergence, Stop};
use crate::http::{BodyLimit, Client, HttpError, LOOPBACK, Server, block_on};
use crate::input::InputError;
use crate::process::interrupted;
use crate::run::Options;
use crate::spec::{ClauseId, Field, Level};

const TIMEOUT: Duration = Duration::from_secs(10);
const TOLERANCE: Duration = Duration::from_millis(500);
/// The base, then a harmless route of each protocol, since a server may break off on a path that it lacks.
const LANDMARKS: [&str; 4] = ["", "/state", "/health", "/games/index.json"];
/// How often a request is tried under injected faults.
const TRIES: usize = 4;

#[derive(Clone)]
pub struct Venue {
    /// Somebody's server. Without one, each game gets a mock of its own, on virtual time.
    pub outside: Option<Client>,
    pub timeout: Duration,
    /// How far a clock may be off, beyond the time that requests were in flight.
    pub tolerance: Duration,
    /// Whether minutes of real time may be spent.
    pub slow: bool,
    pub seed: u64,
    /// How many cases have been given a second try.
    retries: Arc<AtomicUsize>,
}

impl Venue {
    pub fn built_in(options: &Options) -> Self {
        let timeout = options.timeout.unwrap_or(TIMEOUT);
        Self {
            outside: None,
            timeout,
            tolerance: Duration::ZERO,
            slow: options.slow,
            seed: options.seed,
            retries: Arc::default(),
        }
    }

    /// Fails unless something answers at `url`, with whatever status.
    pub fn outside(url: &Url, options: &Options) -> Result<Self, Error> {
        let venue = Self::built_in(options);
        let down = |error| Error::Unreachable(format!("the server at {} {error}", url.origin().ascii_serialization()));
        if url.query().is_some() || url.fragment().is_some() {
            return Err(InputError::new("a server's base URL may have a path, but no `?` or `#`").into());
        }
        let client = Client::new(url.as_str()).map_err(down)?.with_timeout(venue.timeout);
        knock(&client).map_err(down)?;
        Ok(Self { outside: Some(client), tolerance: options.tolerance.unwrap_or(TOLERANCE), ..venue })
    }

    /// How long one try of a request may take under injected faults: 1.5 s by default.
    pub fn try_timeout(&self) -> Duration {
        self.timeout.mul_f32(0.15)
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
        let answer = match knock(client) {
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

    /// Serves a built-in mock on loopback, and gives a client for it.
    pub fn host(&self, router: Router, limit: Option<BodyLimit>) -> Result<(Server, Client), Stop> {
        let down = |cause: String| Stop::unreachable(format!("the built-in mock {cause}"));
        let server = match limit {
            Some(limit) => Server::start_with(router, LOOPBACK, limit),
            None => Server::start(router, LOOPBACK),
        };
        let server = server.map_err(|error| down(format!("cannot listen: {error}")))?;
        let client = Client::new(&server.url()).map_err(|error| down(error.to_string()))?;
        Ok((server, client.with_timeout(self.timeout)))
    }
}

/// The status of the first landmark that is served, or else of the last that is answered.
fn knock(client: &Client) -> Result<StatusCode, HttpError> {
    let mut last = Err(HttpError::Broken(String::new()));
    for path in LANDMARKS {
        match block_on(client.get(path).status()) {
            Ok(status) if status.is_server_error() => last = Ok(status),
            Err(broken @ HttpError::Broken(_)) => last = last.or(Err(broken)),
            answer => return answer,
        }
    }
    last.map_err(|error| HttpError::Unreachable(format!("it accepts connections, but {error}")))
}

/// How a case ends whose request, which tests `clause`, got no whole answer.
pub fn unanswered(clause: ClauseId, error: &HttpError) -> Stop {
    let message = format!("the server {error}");
    let breach = |kind| Divergence::new(clause, Field::Process, &message).level(Level::Must).kind(kind);
    match error {
        HttpError::Unreachable(_) | HttpError::RateLimited(_) => Stop::unreachable(&message),
        HttpError::Silent(_) => breach("hangs").timed_out().into(),
        HttpError::Broken(_) | HttpError::Address(_) => breach("breaks off").into(),
        HttpError::Flood | HttpError::Chatter => breach("floods").into(),
    }
}

/// Tries until `attempt` gets through the injected faults. Not getting through is no divergence.
pub fn persist<T>(mut attempt: impl FnMut() -> Result<Option<T>, Stop>) -> Result<T, Stop> {
    let answer = (0..TRIES).find_map(|_| attempt().transpose());
    answer.unwrap_or_else(|| Err(Stop::skip("the injected faults let no request through")))
}

/// Lets real time pass, unless the user interrupts.
pub fn pause(time: Duration) -> Result<(), Stop> {
    let started = Instant::now();
    while let Some(left) = time.checked_sub(started.elapsed()) {
        if interrupted() {
            return Err(Stop::skip("interrupted"));
        }
        std::thread::sleep(left.min(Duration::from_millis(100)));
    }
    Ok(())
}
