//! One case's server: somebody's, on real time, or a mock of its own, on virtual time.

use std::cell::Cell;
use std::time::{Duration, Instant};

use axum::Router;

use super::ServerConfig;
use crate::finding::{Divergence, Evidence, Stop};
use crate::http::{
    BodyLimit, Client, Faults, HttpCall, Injection, LOOPBACK, Server, Settings, Time, Transcript, block_on,
};
use crate::process::interrupted;

/// How often a request is tried under injected faults.
const TRIES: usize = 4;

pub struct Endpoint<S> {
    pub config: ServerConfig,
    /// Sends no token, and records in `transcript`.
    pub http: Client,
    pub transcript: Transcript,
    pub state: S,
    mock: Option<Mock>,
    is_faulted: Cell<bool>,
    is_unlucky: Cell<bool>,
}

struct Mock {
    time: Time,
    started: Instant,
    faults: Faults,
    _server: Server,
}

impl<S> Endpoint<S> {
    /// Connects to the outside server, or serves `mock` on loopback. `state` is given a client that records nothing.
    pub fn open(
        config: &ServerConfig,
        transcript: &Transcript,
        mock: impl FnOnce(Time) -> (Router, Option<BodyLimit>),
        state: impl FnOnce(&Client) -> Result<S, Stop>,
    ) -> Result<Self, Stop> {
        let (http, mock) = match &config.outside {
            Some(http) => (http.clone(), None),
            None => {
                let down = |cause: String| Stop::unreachable(format!("the built-in mock {cause}"));
                let (time, faults) = (Time::simulated(), Faults::default());
                let (router, body_limit) = mock(time.clone());
                let server =
                    Server::start_with(faults.around(router), LOOPBACK, Settings { body_limit, ..Settings::default() });
                let server = server.map_err(|error| down(format!("cannot listen: {error}")))?;
                let http = Client::new(&server.url()).map_err(|error| down(error.to_string()))?;
                (
                    http.with_timeout(config.timeout),
                    Some(Mock { time, started: Instant::now(), faults, _server: server }),
                )
            }
        };
        Ok(Self {
            config: config.clone(),
            state: state(&http)?,
            http: http.recorded_in(transcript),
            transcript: transcript.clone(),
            mock,
            is_faulted: Cell::default(),
            is_unlucky: Cell::default(),
        })
    }

    pub fn is_built_in(&self) -> bool {
        self.mock.is_some()
    }

    /// The time as the server lives it.
    pub fn now(&self) -> Instant {
        self.mock.as_ref().map_or_else(Instant::now, |mock| mock.started + mock.time.now())
    }

    /// Lets the server's time pass, be it virtual or real.
    pub fn wait(&self, time: Duration) -> Result<(), Stop> {
        self.skip(time);
        if self.is_built_in() { Ok(()) } else { pause(time) }
    }

    /// Virtual time does not pass while we wait for an event, so this skips to when it is due.
    pub fn skip(&self, time: Duration) {
        self.mock.iter().for_each(|mock| mock.time.advance(time));
    }

    /// Arms `faults` in the built-in mock. With none, clears all.
    pub(super) fn inject(&self, faults: &[Injection]) {
        let Some(mock) = &self.mock else { return };
        mock.faults.apply(faults);
        self.is_faulted.set(self.is_faulted() || !faults.is_empty());
    }

    /// Whether faults have been injected, so that a lost answer is no fault of the server's.
    pub fn is_faulted(&self) -> bool {
        self.is_faulted.get()
    }

    /// How long a request may take. Under injected faults it is tried again instead, by default after 1.5 s.
    pub fn request_timeout(&self) -> Duration {
        if self.is_faulted() { self.config.timeout.mul_f32(0.15) } else { self.config.timeout }
    }

    /// Ends a case that chance, a stranger or a busy machine has cut short. A [`RustCase`](super::RustCase) starts again.
    pub fn unlucky(&self, reason: &str) -> Stop {
        self.is_unlucky.set(true);
        Stop::skip(reason)
    }

    pub(super) fn is_unlucky(&self) -> bool {
        self.is_unlucky.get()
    }

    /// Hands over the transcript, if the run keeps those.
    pub(super) fn keep_transcript(&self, evidence: &mut Evidence) {
        evidence.transcript = self.config.keeps_transcripts.then(|| self.transcript.to_log());
    }

    /// Gives the latest exchanges as proof to `end`, and to each breach that has none.
    pub(super) fn prove<T>(&self, mut end: Result<T, Stop>, evidence: &mut Evidence) -> Result<T, Stop> {
        let stopped: Option<&mut Divergence> =
            if let Err(Stop::Diverged(divergence)) = &mut end { Some(divergence) } else { None };
        for divergence in evidence.breaches.iter_mut().chain(stopped).filter(|found| found.proof.is_empty()) {
            divergence.proof = self.transcript.proof();
            for text in [&mut divergence.message, &mut divergence.expected, &mut divergence.actual] {
                *text = self.transcript.redact(text);
            }
        }
        end
    }
}

/// Requests that take back what a case has started, sent however it ends.
#[derive(Default)]
pub struct Cleanup(pub Vec<HttpCall>);

impl Drop for Cleanup {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|call| drop(block_on(call.send())));
    }
}

/// Tries until `attempt` gets through the injected faults. Not getting through is no divergence.
pub fn persist<T>(mut attempt: impl FnMut() -> Result<Option<T>, Stop>) -> Result<T, Stop> {
    let answer = (0..TRIES).find_map(|_| attempt().transpose());
    answer.unwrap_or_else(|| Err(Stop::skip("the injected faults let no request through")))
}

/// Lets real time pass, unless the user interrupts. Streams that were dropped close meanwhile.
pub fn pause(time: Duration) -> Result<(), Stop> {
    let started = Instant::now();
    while let Some(left) = time.checked_sub(started.elapsed()) {
        if interrupted() {
            return Err(Stop::skip("interrupted"));
        }
        block_on(async { tokio::time::sleep(left.min(Duration::from_millis(100))).await });
    }
    Ok(())
}
