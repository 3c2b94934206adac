//! What a server sends back: a whole answer, or a stream of events.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use axum::http::{HeaderMap, StatusCode, header};
use bytes::Bytes;

use super::super::framing::Decoder;
use super::super::recorder::Exchange;
use super::super::{Event, Framing, Item, Message, Peer};
use super::HttpError;

#[derive(Debug, Clone)]
pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Bytes,
    /// When the request went out, after any wait for a rate limit.
    pub sent: Instant,
}

impl Reply {
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.body)
    }

    pub fn json<'a, T: serde::Deserialize<'a>>(&'a self) -> serde_json::Result<T> {
        serde_json::from_slice(&self.body)
    }

    /// The wait that `Retry-After` asks for, if it gives one in seconds.
    pub fn retry_after(&self) -> Option<Duration> {
        let seconds = self.headers.get(header::RETRY_AFTER)?.to_str().ok()?.trim().parse().ok()?;
        Duration::try_from_secs_f64(seconds).ok()
    }
}

/// An open stream. Dropping it closes the connection.
pub struct Events {
    response: reqwest::Response,
    decoder: Decoder,
    exchange: Option<Exchange>,
}

impl Events {
    pub(super) fn new(response: reqwest::Response, framing: Framing, exchange: Option<Exchange>) -> Self {
        Self { response, decoder: Decoder::new(framing), exchange }
    }

    pub fn headers(&self) -> &HeaderMap {
        self.response.headers()
    }

    /// The next event or heartbeat, or `None` at a clean end. Nothing is lost if the wait is cancelled.
    pub async fn next(&mut self) -> Result<Option<Item>, HttpError> {
        loop {
            if let Some(item) = self.decoder.pop() {
                if let Some(exchange) = &self.exchange {
                    exchange.record_item(item.clone());
                }
                return Ok(Some(item));
            }
            match self.response.chunk().await {
                Ok(Some(chunk)) => self.decoder.push(&chunk).map_err(|_| HttpError::Flood)?,
                end => {
                    if let Some(exchange) = self.exchange.take() {
                        exchange.record(Message::Closed(Peer::Server));
                    }
                    return Ok(end.map(|_| None)?);
                }
            }
        }
    }

    /// The next event that has data, or `None` at a clean end.
    pub async fn event(&mut self, within: Duration) -> Result<Option<Event>, HttpError> {
        let event = async {
            loop {
                match self.next().await? {
                    Some(Item::Event(event)) if !event.data.is_empty() => return Ok(Some(event)),
                    Some(_) => {}
                    None => return Ok(None),
                }
            }
        };
        tokio::time::timeout(within, event).await.map_err(|_| HttpError::Silent(within))?
    }
}
