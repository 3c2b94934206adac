//! A transcript regrouped for judging: each request with all that answered it.

use std::time::Duration;

use axum::http::{HeaderMap, Method};
use bytes::Bytes;
use serde_json::Value;

use crate::http::{Entry, Event, Fault, Framing, Message, Peer, Transcript, bearer, retry_after};

/// Every exchange of a transcript, as far as there is room.
pub(super) struct Exchanges {
    /// In the order of the requests.
    pub all: Vec<Exchange>,
    /// How many entries of the transcript they hold.
    read: usize,
    /// When the last of those was made.
    pub last_at: Duration,
    /// How many more bytes fit. `None` once an entry has been lost.
    room: Option<usize>,
}

impl Exchanges {
    pub fn with_room(bytes: usize) -> Self {
        Self { all: Vec::new(), read: 0, last_at: Duration::ZERO, room: Some(bytes) }
    }

    pub fn catch_up(&mut self, transcript: &Transcript) {
        for entry in self.room.map(|_| transcript.since(self.read)).unwrap_or_default() {
            self.room = self.room.filter(|_| entry.index == self.read).and_then(|room| room.checked_sub(entry.size()));
            if self.overflowed() {
                return;
            }
            (self.read, self.last_at) = (self.read + 1, entry.at);
            self.all.resize_with(self.all.len().max(entry.exchange), Exchange::default);
            self.all[entry.exchange - 1].add(&entry);
        }
    }

    pub fn overflowed(&self) -> bool {
        self.room.is_none()
    }
}

/// Times are on the transcript's scale.
#[derive(Debug, Clone, Default)]
pub struct Exchange {
    pub number: usize,
    pub at: Duration,
    pub method: Method,
    /// The path and the query.
    pub target: String,
    pub headers: HeaderMap,
    pub body: Bytes,
    /// 0 until it is answered.
    pub status: u16,
    pub answered: Option<Duration>,
    pub answer_headers: HeaderMap,
    pub answer: Bytes,
    pub events: Vec<(Duration, Event)>,
    pub heartbeats: usize,
    pub faults: Vec<(Duration, Fault)>,
    pub closed: Option<(Duration, Peer)>,
}

impl Exchange {
    fn add(&mut self, entry: &Entry) {
        match &entry.message {
            Message::Request { method, target, headers, body } => {
                (self.number, self.at, self.method) = (entry.exchange, entry.at, method.clone());
                (self.target, self.headers, self.body) = (target.clone(), headers.clone(), body.clone());
            }
            Message::Response { status, headers, body } => {
                (self.status, self.answered, self.answer_headers) = (status.as_u16(), Some(entry.at), headers.clone());
                self.answer = body.clone();
            }
            Message::Event(event) => self.events.push((entry.at, event.clone())),
            Message::Heartbeat => self.heartbeats += 1,
            Message::Closed(peer) => self.closed = Some((entry.at, *peer)),
            Message::Fault(fault) => self.faults.push((entry.at, *fault)),
        }
    }

    pub fn path(&self) -> &str {
        self.target.split('?').next().unwrap_or_default()
    }

    pub fn token(&self) -> Option<&str> {
        bearer(&self.headers)
    }

    /// The request's body, or `null` if it is not JSON.
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    /// The answer's body, or `null` if it is not JSON.
    pub fn answer_json(&self) -> Value {
        serde_json::from_slice(&self.answer).unwrap_or_default()
    }

    /// Its answer and its events, each with its time.
    pub fn messages(&self) -> impl Iterator<Item = (Duration, &str)> {
        let answer = self.answered.zip(str::from_utf8(&self.answer).ok());
        answer.into_iter().chain(self.events.iter().map(|(at, event)| (*at, event.data.as_str())))
    }

    /// When its answer was whole. Events are the answer to a POST, but only follow that of a GET.
    pub(super) fn concluded(&self) -> Duration {
        let last_event = self.events.last().filter(|_| self.method == Method::POST).map(|(at, _)| *at);
        last_event.or(self.answered).unwrap_or(self.at)
    }

    /// Whether a fault keeps it unanswered, and the client still waits.
    pub fn is_hanging(&self) -> bool {
        self.closed.is_none() && self.faults.iter().any(|(_, fault)| fault.withholds_answer())
    }

    /// When `fault` first struck it.
    pub fn struck(&self, fault: Fault) -> Option<Duration> {
        self.faults.iter().find(|(_, each)| *each == fault).map(|(at, _)| *at)
    }

    pub fn is_stream(&self) -> bool {
        Framing::of(&self.answer_headers).is_some()
    }

    /// Whether it is a stream that neither side has ended.
    pub fn is_open_stream(&self) -> bool {
        self.is_stream() && self.closed.is_none()
    }

    /// Whether it is an open stream that no fault has silenced.
    pub fn is_live_stream(&self) -> bool {
        self.is_open_stream() && self.stream_lost().is_none()
    }

    /// When a fault ended its stream.
    pub fn stream_lost(&self) -> Option<Duration> {
        self.faults.iter().find(|(_, fault)| fault.ends_stream()).map(|(at, _)| *at)
    }

    /// The `error` of the service's own refusal. An injected one has none.
    pub fn refusal(&self) -> Option<String> {
        let is_refused = self.status >= 400 && self.faults.is_empty();
        is_refused.then(|| self.answer_json()["error"].as_str().map(str::to_owned))?
    }

    pub fn retry_after(&self) -> Option<Duration> {
        retry_after(&self.answer_headers)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exchanges_past_their_room_are_not_kept() {
        let (transcript, mut exchanges) = (Transcript::default(), Exchanges::with_room(100 << 10));
        let mut ask = || {
            let (method, target, headers) = Default::default();
            transcript.begin(Message::Request { method, target, headers, body: vec![0; 60 << 10].into() });
            exchanges.catch_up(&transcript);
            (exchanges.all.len(), exchanges.overflowed())
        };
        assert_eq!([ask(), ask(), ask()], [(1, false), (1, true), (1, true)]);
    }

    #[test]
    fn a_post_that_is_answered_with_events_concludes_with_the_last() {
        let second = Duration::from_secs;
        let streamed = |method| Exchange {
            method,
            answered: Some(second(1)),
            events: vec![(second(2), Event::default()), (second(3), Event::default())],
            ..Exchange::default()
        };
        assert_eq!(streamed(Method::POST).concluded(), second(3));
        assert_eq!(streamed(Method::GET).concluded(), second(1));
    }
}
