//! Where a protocol's games are played, and on what terms.

use std::time::{Duration, Instant};

use url::Url;

use crate::api::http::{Client, Framing, HttpError, block_on};
use crate::error::Error;
use crate::finding::Stop;
use crate::input::InputError;
use crate::process::interrupted;
use crate::run::Options;
use crate::target::Kind;

const TIMEOUT: Duration = Duration::from_secs(10);
const TOLERANCE: Duration = Duration::from_millis(500);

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
    /// The server of `server=URL`, and for any other kind the built-in mock.
    pub fn new(kind: &Kind, options: &Options) -> Result<Self, Error> {
        match kind {
            Kind::Server(url) => Self::outside(url, options),
            _ => Ok(Self::built_in(options)),
        }
    }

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
        // Opened as a stream, so that only the head is awaited.
        match block_on(client.get("").header("accept", "*/*").without_retry().open(Framing::Sse)) {
            Err(error @ (HttpError::Unreachable(_) | HttpError::Silent(_))) => Err(down(error)),
            _ => Ok(Self { outside: Some(client), tolerance: options.tolerance.unwrap_or(TOLERANCE), ..venue }),
        }
    }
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
