//! The layer that writes a server's exchanges into a transcript.

use std::mem::replace;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use bytes::Bytes;
use futures_util::{StreamExt, stream};

use super::framing::Decoder;
use super::{CONTROL, Framing, Item, Message, Peer, Transcript};

/// An exchange being recorded. It rides on the request, so that inner layers can add to it.
#[derive(Clone)]
pub struct Recording {
    transcript: Transcript,
    number: usize,
}

impl Recording {
    pub fn begin(transcript: &Transcript, request: Message) -> Self {
        Self { transcript: transcript.clone(), number: transcript.begin(request) }
    }

    pub fn record(&self, message: Message) {
        self.transcript.record(self.number, message);
    }

    /// How many requests its transcript has seen.
    pub fn requests(&self) -> usize {
        self.transcript.requests()
    }

    pub fn record_item(&self, item: Item) {
        self.record(match item {
            Item::Event(event) => Message::Event(event),
            Item::Heartbeat => Message::Heartbeat,
        });
    }
}

/// The server drops an exchange's work when the client goes away, and this notes that it did.
struct Unfinished {
    exchange: Recording,
    closer: Option<Peer>,
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        if let Some(peer) = self.closer {
            self.exchange.record(Message::Closed(peer));
        }
    }
}

impl Transcript {
    /// Records all that `router` is asked and answers. Wrap this around any faults, so that it
    /// holds what the client really got.
    pub fn around(&self, router: Router) -> Router {
        router.layer(from_fn_with_state(self.clone(), record))
    }
}

async fn record(State(transcript): State<Transcript>, request: Request, next: Next) -> Response {
    if request.uri().path().starts_with(CONTROL) {
        return next.run(request).await;
    }
    let (mut head, body) = request.into_parts();
    let body = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let target = head.uri.path_and_query().map(ToString::to_string).unwrap_or_default();
    // Copies, since a slice would keep the connection's whole read buffer alive.
    let (method, headers, copy) = (head.method.clone(), detached(&head.headers), Bytes::copy_from_slice(&body));
    let exchange = Recording::begin(&transcript, Message::Request { method, target, headers, body: copy });
    head.extensions.insert(exchange.clone());
    let mut open = Unfinished { exchange, closer: Some(Peer::Client) };

    let mut response = next.run(Request::from_parts(head, body.into())).await;
    let (status, headers) = (response.status(), response.headers().clone());
    let body = replace(response.body_mut(), Body::empty());
    *response.body_mut() = if let Some(framing) = Framing::of(&headers) {
        open.exchange.record(Message::Response { status, headers, body: Bytes::new() });
        follow(body, framing, open)
    } else {
        let body = to_bytes(body, usize::MAX).await.unwrap_or_default();
        open.exchange.record(Message::Response { status, headers, body: body.clone() });
        open.closer = None;
        body.into()
    };
    response
}

pub fn detached(headers: &axum::http::HeaderMap) -> axum::http::HeaderMap {
    headers.iter().filter_map(|(name, value)| Some((name.clone(), value.as_bytes().try_into().ok()?))).collect()
}

fn follow(body: Body, framing: Framing, open: Unfinished) -> Body {
    let state = (body.into_data_stream(), Decoder::new(framing), open);
    Body::from_stream(stream::unfold(state, |(mut chunks, mut decoder, mut open)| async {
        let chunk = chunks.next().await;
        match &chunk {
            // An overlong event goes out unrecorded.
            Some(Ok(bytes)) => drop(decoder.push(bytes)),
            _ => open.closer = Some(Peer::Server),
        }
        while let Some(item) = decoder.pop() {
            open.exchange.record_item(item);
        }
        Some((chunk?, (chunks, decoder, open)))
    }))
}
