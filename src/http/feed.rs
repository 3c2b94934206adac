//! The server's end of an event stream.

use std::convert::Infallible;
use std::time::Duration;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::stream;
use tokio::sync::mpsc;

use super::{Framing, Time};

/// Where a state machine puts a stream's events. Dropping it ends the stream, after those sent.
#[derive(Debug)]
pub struct Outlet {
    framing: Framing,
    queue: Option<mpsc::Sender<Bytes>>,
}

impl Outlet {
    /// Queues one line of JSON, and says whether the stream is still open. It never waits: a reader
    /// that has fallen too far behind is cut off.
    pub fn send(&mut self, json: &str) -> bool {
        self.queue.take_if(|queue| queue.try_send(self.framing.line(json).into()).is_err());
        self.is_open()
    }

    pub fn is_open(&self) -> bool {
        self.queue.as_ref().is_some_and(|queue| !queue.is_closed())
    }
}

/// The response that carries a stream.
pub struct Feed {
    framing: Framing,
    queue: mpsc::Receiver<Bytes>,
    time: Time,
    period: Duration,
    next_beat: Duration,
    on_close: Option<Box<dyn FnOnce() + Send>>,
}

impl Feed {
    /// A stream with a heartbeat every `period`, whose reader may fall `backlog` events behind.
    pub fn open(framing: Framing, backlog: usize, time: &Time, period: Duration) -> (Outlet, Self) {
        let (sender, queue) = mpsc::channel(backlog);
        let next_beat = time.now().saturating_add(period);
        let feed = Self { framing, queue, time: time.clone(), period, next_beat, on_close: None };
        (Outlet { framing, queue: Some(sender) }, feed)
    }

    /// Calls `closed` once the stream is over, whichever side ended it.
    pub fn on_close(mut self, closed: impl FnOnce() + Send + 'static) -> Self {
        self.on_close = Some(Box::new(closed));
        self
    }

    async fn next(&mut self) -> Option<Bytes> {
        tokio::select! {
            biased;
            event = self.queue.recv() => event,
            () = self.time.sleep_until(self.next_beat) => {
                self.next_beat = self.time.now().saturating_add(self.period);
                Some(self.framing.heartbeat().into())
            }
        }
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        self.queue.close();
        if let Some(closed) = self.on_close.take() {
            closed();
        }
    }
}

impl IntoResponse for Feed {
    fn into_response(self) -> Response {
        let headers = [(header::CONTENT_TYPE, self.framing.media_type()), (header::CACHE_CONTROL, "no-cache")];
        let chunks = stream::unfold(self, |mut feed| async { Some((Ok::<_, Infallible>(feed.next().await?), feed)) });
        (headers, Body::from_stream(chunks)).into_response()
    }
}
