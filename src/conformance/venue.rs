//! Where a protocol's games are played, and on what terms.

use std::time::{Duration, Instant};

use axum::Router;
use url::Url;

use crate::error::Error;
use crate::finding::Stop;
use crate::http::{BodyLimit, Client, HttpError, LOOPBACK, Server, block_on};
use crate::input::InputError;
use crate::process::interrupted;
use crate::run::Options;

const TIMEOUT: Duration = Duration::from_secs(10);
const TOLERANCE: Duration = Duration::from_millis(500);
/// The base, then a harmless route of each protocol, since a server may break off on a path that it lacks.
const LANDMARKS: [&str; 4] = ["", "/state", "/health", "/games/index.json"];
/// How often a request is tried under injected faults, and how long each try may take.
const TRIES: usize = 4;
pub const TRY_TIMEOUT: Duration = Duration::from_millis(1500);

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
}

impl Venue {
    pub fn built_in(options: &Options) -> Self {
        let timeout = options.timeout.unwrap_or(TIMEOUT);
        Self { outside: None, timeout, tolerance: Duration::ZERO, slow: options.slow, seed: options.seed }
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

fn knock(client: &Client) -> Result<(), HttpError> {
    let mut cause = String::new();
    for path in LANDMARKS {
        match block_on(client.get(path).status()) {
            Err(HttpError::Broken(broken)) => cause = broken,
            answer => return answer.map(drop),
        }
    }
    Err(HttpError::Unreachable(format!("it accepts connections, but gives no HTTP answer ({cause})")))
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
