//! A client for our mocks and for outside servers. It trusts neither: every wait and size is bounded.

mod allowance;
mod call;
mod reply;

use std::collections::HashMap;
use std::error::Error;
use std::sync::{Arc, Mutex};
use std::thread::ThreadId;
use std::time::Duration;

use axum::http::Method;
use tokio::time::Instant;
use url::{Host, Url};

pub use call::HttpCall;
pub use reply::{Events, Reply, retry_after};

use super::framing::MAX_EVENT;
use super::{Transcript, lock};
use crate::process::note_shortage;

const TIMEOUT: Duration = Duration::from_secs(10);

/// Each reads after "the server".
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum HttpError {
    #[error("cannot be addressed: {0}")]
    Address(String),
    #[error("cannot be reached: {0}")]
    Unreachable(String),
    #[error("did not answer within {}", humantime::format_duration(*.0))]
    Silent(Duration),
    #[error("broke off its answer: {0}")]
    Broken(String),
    #[error("sent more than the limit of {} MiB at once", MAX_EVENT >> 20)]
    Flood,
    #[error("sent more than the limit of {} events at once", allowance::MAX_ITEMS)]
    TooManyEvents,
    #[error("limits our rate, and asks for a wait of {}", humantime::format_duration(*.0))]
    RateLimited(Duration),
}

impl From<reqwest::Error> for HttpError {
    fn from(error: reqwest::Error) -> Self {
        let (builder, connect) = (error.is_builder(), error.is_connect());
        // The URL may hold a secret, and the innermost cause says the most.
        let error = error.without_url();
        let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
        causes.clone().filter_map(|cause| cause.downcast_ref()).for_each(note_shortage);
        let cause = causes.last().map(ToString::to_string).unwrap_or_default();
        match (builder, connect) {
            (true, _) => Self::Address(cause),
            (_, true) => Self::Unreachable(with_advice(cause)),
            _ => Self::Broken(cause),
        }
    }
}

/// Says what to do about a certificate that is not trusted, since the TLS library only names the flaw.
fn with_advice(cause: String) -> String {
    if cause.contains("CaUsedAsEndEntity") {
        "its certificate is marked as an authority's (make it with `-addext basicConstraints=critical,CA:FALSE`)".into()
    } else if cause.starts_with("invalid peer certificate") {
        format!("{cause} (SSL_CERT_FILE may name a PEM file of certificates to trust)")
    } else {
        cause
    }
}

/// Speaks to one base URL, and never follows a redirect away from it. Clones share their
/// connections, and all keep quiet after one of them is told 429.
#[derive(Clone)]
pub struct Client {
    /// A connection is driven by the runtime of the thread that opened it, so each thread has its own.
    pools: Arc<Mutex<HashMap<ThreadId, reqwest::Client>>>,
    url: Arc<Url>,
    base: Arc<str>,
    timeout: Duration,
    quiet_until: Arc<Mutex<Instant>>,
    transcript: Option<Transcript>,
}

impl Client {
    /// `base` is an `http` or `https` URL, and may have a path.
    pub fn new(base: &str) -> Result<Self, HttpError> {
        let url = Url::parse(base).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| HttpError::Address(format!("`{base}` is not an http:// or https:// URL")))?;
        Ok(Self {
            pools: Arc::default(),
            url: Arc::new(url.clone()),
            base: url.as_str().trim_end_matches('/').into(),
            timeout: TIMEOUT,
            quiet_until: Arc::new(Mutex::new(Instant::now())),
            transcript: None,
        })
    }

    fn pool(&self) -> Result<reqwest::Client, HttpError> {
        let thread = std::thread::current().id();
        if let Some(pool) = lock(&self.pools).get(&thread) {
            return Ok(pool.clone());
        }
        // Fails only if a provider is installed already.
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, which a test client can do without")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut http = reqwest::Client::builder()
            .user_agent(concat!("touchmove/", env!("CARGO_PKG_VERSION")))
            .redirect(reqwest::redirect::Policy::none())
            // Under the five seconds after which many servers close an idle connection.
            .pool_idle_timeout(Duration::from_secs(2));
        if Self::is_loopback(&self.url) {
            http = http.no_proxy();
        }
        if self.url.scheme() == "http" {
            // Reading the system's certificates takes longer than a whole game.
            http = http.tls_certs_only([]);
        }
        let pool = http.build()?;
        lock(&self.pools).insert(thread, pool.clone());
        Ok(pool)
    }

    pub fn is_loopback(url: &Url) -> bool {
        match url.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            None => false,
        }
    }

    /// Whether the server is on this machine.
    pub fn is_local(&self) -> bool {
        Self::is_loopback(&self.url)
    }

    /// How long a whole answer, or a stream's head, may take.
    pub fn with_timeout(&self, timeout: Duration) -> Self {
        Self { timeout, ..self.clone() }
    }

    pub fn recorded_in(&self, transcript: &Transcript) -> Self {
        Self { transcript: Some(transcript.clone()), ..self.clone() }
    }

    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    /// `path` is appended to the base, so it starts with a slash or is empty.
    pub fn call(&self, method: Method, path: &str) -> HttpCall {
        HttpCall::new(self.clone(), method, path)
    }

    pub fn get(&self, path: &str) -> HttpCall {
        self.call(Method::GET, path)
    }

    pub fn post(&self, path: &str) -> HttpCall {
        self.call(Method::POST, path)
    }
}

#[cfg(test)]
mod tests {
    use rustls::CertificateError;

    use super::with_advice;

    #[test]
    fn an_untrusted_certificate_comes_with_its_remedy() {
        let unknown = rustls::Error::from(CertificateError::UnknownIssuer);
        assert!(with_advice(unknown.to_string()).contains("(SSL_CERT_FILE may name"));
        let authority = "invalid peer certificate: Other(OtherError(CaUsedAsEndEntity))";
        assert!(with_advice(authority.into()).contains("CA:FALSE"));
        assert_eq!(with_advice("Connection refused".into()), "Connection refused");
    }
}
