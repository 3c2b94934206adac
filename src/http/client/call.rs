//! One request, from building it to its answer.

use std::time::Duration;

use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use bytes::Bytes;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};

use super::super::framing::Decoder;
use super::super::recorder::{Recording, detached};
use super::super::{Event, Framing, Item, Message, lock};
use super::allowance::Allowance;
use super::{Client, Events, HttpError, Reply};

/// The least wait after a 429, and the most that one request waits in all.
const BACK_OFF: Duration = Duration::from_secs(1);
const MAX_BACK_OFF: Duration = Duration::from_secs(60);
/// How long a stream's end is awaited after its last event, so that its connection can be used again.
const STREAM_END: Duration = Duration::from_millis(20);

#[must_use]
pub struct HttpCall {
    client: Client,
    method: Method,
    path: String,
    headers: Result<HeaderMap, HttpError>,
    body: Bytes,
    retries: bool,
}

/// An answer whose body is yet to be read.
struct Head {
    response: reqwest::Response,
    exchange: Option<Recording>,
    sent: Instant,
}

impl HttpCall {
    pub(super) fn new(client: Client, method: Method, path: &str) -> Self {
        Self { client, method, path: path.into(), headers: Ok(HeaderMap::new()), body: Bytes::new(), retries: true }
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers = self.headers.and_then(|mut headers| {
            let header = HeaderName::try_from(name).ok().zip(HeaderValue::try_from(value).ok());
            let (name, value) = header.ok_or_else(|| HttpError::Address(format!("`{name}` cannot be sent")))?;
            headers.insert(name, value);
            Ok(headers)
        });
        self
    }

    pub fn bearer(self, token: &str) -> Self {
        self.header("authorization", &["Bearer ", token].concat())
    }

    pub fn body(self, content_type: &str, body: impl Into<Bytes>) -> Self {
        Self { body: body.into(), ..self }.header("content-type", content_type)
    }

    pub fn form(self, fields: &[(&str, &str)]) -> Self {
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        self.body("application/x-www-form-urlencoded", body)
    }

    pub fn json(self, json: &serde_json::Value) -> Self {
        self.body("application/json", json.to_string())
    }

    /// Hands back a 429 like any other answer, for a caller that provoked it on purpose.
    pub fn without_retry(self) -> Self {
        Self { retries: false, ..self }
    }

    /// Sends it, again after each 429 once the wait is over, and reads the whole answer.
    pub async fn send(self) -> Result<Reply, HttpError> {
        self.send_until(|_| false).await
    }

    /// Like [`Self::send`]. An answer that is a stream is read no further than the event that `is_last`.
    pub async fn send_until(self, is_last: impl FnMut(Event) -> bool) -> Result<Reply, HttpError> {
        self.read(self.head().await?, is_last).await
    }

    /// Sends it once, and waits only for the head of the answer.
    pub async fn status(self) -> Result<StatusCode, HttpError> {
        Ok(self.attempt().await?.response.status())
    }

    /// Opens a stream. The inner error is an answer other than a success.
    pub async fn open(self, framing: Framing) -> Result<Result<Events, Reply>, HttpError> {
        let call = match &self.headers {
            Ok(headers) if !headers.contains_key(header::ACCEPT) => self.header("accept", framing.media_type()),
            _ => self,
        };
        let head = call.head().await?;
        if !head.response.status().is_success() {
            return call.read(head, |_| false).await.map(Err);
        }
        head.record(Bytes::new());
        Ok(Ok(Events::new(head.response, framing, head.exchange)))
    }

    async fn head(&self) -> Result<Head, HttpError> {
        let mut waited = Duration::ZERO;
        loop {
            let quiet_until = *lock(&self.client.quiet_until);
            if quiet_until > Instant::now() {
                sleep_until(quiet_until).await;
                continue;
            }
            let head = self.attempt().await?;
            if head.response.status() != StatusCode::TOO_MANY_REQUESTS || !self.retries {
                return Ok(head);
            }
            let wait = self.read(head, |_| false).await?.retry_after().unwrap_or_default().max(BACK_OFF);
            waited = waited.saturating_add(wait);
            if waited > MAX_BACK_OFF {
                return Err(HttpError::RateLimited(wait));
            }
            let mut quiet_until = lock(&self.client.quiet_until);
            *quiet_until = (*quiet_until).max(Instant::now() + wait);
        }
    }

    async fn attempt(&self) -> Result<Head, HttpError> {
        let Client { base, transcript, .. } = &self.client;
        let mut headers = self.headers.clone()?;
        if self.body.is_empty() && self.method == Method::POST {
            // Some servers and proxies refuse a POST of no stated length.
            headers.insert(header::CONTENT_LENGTH, 0.into());
        }
        let exchange = transcript.as_ref().map(|transcript| {
            let (method, target, body) = (self.method.clone(), self.path.clone(), self.body.clone());
            Recording::begin(transcript, Message::Request { method, target, headers: headers.clone(), body })
        });
        let request = self.client.pool()?.request(self.method.clone(), [base, &*self.path].concat());
        let sent = Instant::now();
        let response = self.in_time(sent, request.headers(headers).body(self.body.clone()).send()).await?;
        Ok(Head { response, exchange, sent })
    }

    async fn read(&self, mut head: Head, mut is_last: impl FnMut(Event) -> bool) -> Result<Reply, HttpError> {
        let announced = head.response.content_length().unwrap_or_default();
        Allowance::default().spend_bytes(announced.try_into().unwrap_or(usize::MAX))?;
        let (mut body, mut allowance) = (Vec::new(), Allowance::default());
        let mut decoder = Framing::of(head.response.headers()).map(Decoder::new);
        'body: while let Some(chunk) = self.in_time(head.sent, head.response.chunk()).await? {
            allowance.spend_bytes(chunk.len())?;
            body.extend_from_slice(&chunk);
            let Some(decoder) = &mut decoder else { continue };
            decoder.push(&chunk).map_err(|_| HttpError::Flood)?;
            while let Some(item) = decoder.pop() {
                allowance.spend_item()?;
                if let Item::Event(event) = item
                    && is_last(event)
                {
                    let _ = timeout(STREAM_END, head.response.chunk()).await;
                    break 'body;
                }
            }
        }
        let body = Bytes::from(body);
        head.record(body.clone());
        let headers = std::mem::take(head.response.headers_mut());
        Ok(Reply { status: head.response.status(), headers, body, sent: head.sent.into_std() })
    }

    async fn in_time<T>(&self, sent: Instant, work: impl Future<Output = reqwest::Result<T>>) -> Result<T, HttpError> {
        let limit = self.client.timeout;
        Ok(timeout_at(sent + limit, work).await.map_err(|_| HttpError::Silent(limit))??)
    }
}

impl Head {
    fn record(&self, body: Bytes) {
        if let Some(exchange) = &self.exchange {
            let (status, headers) = (self.response.status(), detached(self.response.headers()));
            exchange.record(Message::Response { status, headers, body });
        }
    }
}
