//! What a server sends back: a whole answer, or a stream of events.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use axum::http::{HeaderMap, StatusCode, header};
use bytes::Bytes;

use super::super::framing::Decoder;
use super::super::recorder::Recording;
use super::super::{Event, Framing, Item, Message, Peer};
use super::HttpError;
use super::allowance::Allowance;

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

    pub fn retry_after(&self) -> Option<Duration> {
        retry_after(&self.headers)
    }
}

/// The wait that `Retry-After` asks for, if it gives one in seconds.
pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let seconds = headers.get(header::RETRY_AFTER)?.to_str().ok()?.trim().parse().ok()?;
    Duration::try_from_secs_f64(seconds).ok()
}

/// An open stream. Dropping it closes the connection.
pub struct Events {
    response: reqwest::Response,
    decoder: Decoder,
    exchange: Option<Recording>,
    /// Renewed whenever the transcript has seen more `requests`, since any of ours may bring events.
    allowance: Allowance,
    requests: usize,
}

impl Events {
    pub(super) fn new(response: reqwest::Response, framing: Framing, exchange: Option<Recording>) -> Self {
        Self { response, decoder: Decoder::new(framing), exchange, allowance: Allowance::default(), requests: 0 }
    }

    pub fn headers(&self) -> &HeaderMap {
        self.response.headers()
    }

    /// The answer that opened it, with no body.
    pub fn head(&self) -> Reply {
        let (status, headers) = (self.response.status(), self.headers().clone());
        Reply { status, headers, body: Bytes::new(), sent: Instant::now() }
    }

    /// The next event or heartbeat, or `None` at a clean end. Nothing is lost if the wait is cancelled.
    async fn next(&mut self) -> Result<Option<Item>, HttpError> {
        if let Some(requests) = self.exchange.as_ref().map(Recording::requests).filter(|&made| made > self.requests) {
            (self.requests, self.allowance) = (requests, Allowance::default());
        }
        loop {
            if let Some(item) = self.decoder.pop() {
                self.allowance.spend_item()?;
                if let Some(exchange) = &self.exchange {
                    exchange.record_item(item.clone());
                }
                return Ok(Some(item));
            }
            match self.response.chunk().await {
                Ok(Some(chunk)) => {
                    self.allowance.spend_bytes(chunk.len())?;
                    self.decoder.push(&chunk).map_err(|_| HttpError::Flood)?;
                }
                end => {
                    if let Some(exchange) = self.exchange.take() {
                        exchange.record(Message::Closed(Peer::Server));
                    }
                    return Ok(end.map(|_| None)?);
                }
            }
        }
    }

    /// Reads until an item is as `wanted`, the stream ends or the time is up, and says whether one was.
    /// Only a stream past a limit is an error.
    pub async fn brings(&mut self, within: Duration, wanted: impl Fn(&Item) -> bool) -> Result<bool, HttpError> {
        let read = async {
            loop {
                match self.next().await {
                    Ok(Some(item)) if wanted(&item) => return Ok(true),
                    Ok(Some(_)) => {}
                    Ok(None) | Err(HttpError::Broken(_)) => return Ok(false),
                    Err(error) => return Err(error),
                }
            }
        };
        tokio::time::timeout(within, read).await.unwrap_or(Ok(false))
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
