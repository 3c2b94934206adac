//! Faults as a layer around a service's routes, which know nothing of them.

mod stream;

use std::future::pending;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use serde_json::json;

use super::recorder::Recording;
use super::{CONTROL, Fault, Framing, Injection, Message, lock};

const MAX_INJECTIONS: usize = 256;
const LATENESS: Duration = Duration::from_secs(1);

/// The switchboard of one service's faults. They can be changed while it runs.
#[derive(Clone)]
pub struct Faults(Arc<Inner>);

struct Inner {
    /// Each injection, and how many candidates it has seen.
    armed: Mutex<Vec<(Injection, u32)>>,
    event_ids: AtomicU64,
}

impl Default for Faults {
    fn default() -> Self {
        Self(Arc::new(Inner { armed: Mutex::default(), event_ids: 1.into() }))
    }
}

impl Faults {
    /// Arms a fault for requests or events to come, on streams already open too.
    pub fn inject(&self, injection: Injection) {
        let mut armed = lock(&self.0.armed);
        if armed.len() == MAX_INJECTIONS {
            armed.remove(0);
        }
        armed.push((injection, 0));
    }

    /// Performs a `fault` step: arms each of `injections`, or clears all if there are none.
    pub fn apply(&self, injections: &[Injection]) {
        if injections.is_empty() {
            self.clear();
        }
        injections.iter().for_each(|injection| self.inject(injection.clone()));
    }

    pub fn clear(&self) {
        lock(&self.0.armed).clear();
    }

    /// Wraps `router`, and adds `/_control/faults`: POST arms the fault in the body, DELETE clears all.
    pub fn around(&self, router: Router) -> Router {
        let clear = async |State(faults): State<Self>| {
            faults.clear();
            Json(json!({}))
        };
        router
            .layer(from_fn_with_state(self.clone(), intercept))
            .route(&format!("{CONTROL}faults"), post(arm).delete(clear).with_state(self.clone()))
    }

    fn next_event_id(&self) -> u64 {
        self.0.event_ids.fetch_add(1, Ordering::Relaxed)
    }

    /// The faults that strike this request, or this event.
    fn draw(&self, path: &str, request: bool) -> Vec<Injection> {
        let mut struck = Vec::new();
        for (injection, seen) in lock(&self.0.armed).iter_mut() {
            // A request can meet only one fate, so later injections wait for another.
            let free = !request || struck.is_empty();
            if free && injection.fault.strikes_requests() == request && injection.applies_to(path) {
                struck.extend(injection.strikes(*seen).then(|| injection.clone()));
                *seen = seen.saturating_add(1);
            }
        }
        struck
    }
}

async fn arm(State(faults): State<Faults>, text: String) -> Response {
    match text.parse() {
        Ok(injection) => {
            faults.inject(injection);
            Json(json!({})).into_response()
        }
        Err(error) => (StatusCode::BAD_REQUEST, Json(json!({ "error": error }))).into_response(),
    }
}

async fn intercept(State(faults): State<Faults>, request: Request, next: Next) -> Response {
    let uri = request.uri().clone();
    if uri.path().starts_with(CONTROL) {
        return next.run(request).await;
    }
    let exchange = request.extensions().get::<Recording>().cloned();
    let injection = faults.draw(uri.path(), true).pop();
    let fault = injection.as_ref().map(|injection| injection.fault);
    if let (Some(exchange), Some(fault)) = (&exchange, fault) {
        exchange.record(Message::Fault(fault));
    }
    if let Some(canned) = injection.as_ref().and_then(Injection::canned) {
        if canned.takes_effect {
            next.run(request).await;
        }
        return (canned.status, [(header::CONTENT_TYPE, "application/json")], canned.json.clone()).into_response();
    }
    let too_many = (StatusCode::TOO_MANY_REQUESTS, "Too many requests\n");
    let response = match fault {
        Some(Fault::ErrorPage) => (StatusCode::BAD_GATEWAY, Html("<h1>502 Bad Gateway</h1>\n")).into_response(),
        Some(Fault::RateLimit) => ([(header::RETRY_AFTER, "2")], too_many).into_response(),
        Some(Fault::BareRateLimit) => too_many.into_response(),
        Some(Fault::LostRequest) => pending().await,
        _ => next.run(request).await,
    };
    match fault {
        Some(Fault::Unanswered) => pending().await,
        Some(Fault::LateAnswer) => tokio::time::sleep(LATENESS).await,
        _ => {}
    }
    match Framing::of(response.headers()) {
        Some(framing) => response.map(|body| stream::disturb(body, framing, faults, uri.path().into(), exchange)),
        None => response,
    }
}
