//! What the routes of the mocks share.

use std::time::Duration;

use axum::Router;
use axum::extract::{RawPathParams, RawQuery};
use axum::http::HeaderMap;
use axum::response::IntoResponse;
use axum::routing::{MethodFilter, on};
use bytes::Bytes;

use super::{Time, fields};

pub const GET: MethodFilter = MethodFilter::GET;
pub const POST: MethodFilter = MethodFilter::POST;
pub const DELETE: MethodFilter = MethodFilter::DELETE;

/// Keeps every date printable.
const CENTURY: Duration = Duration::from_secs(100 * 366 * 24 * 3600);

/// A method, a path, and what answers them.
pub type Route<H> = (MethodFilter, &'static str, H);

/// A whole request.
pub struct Received {
    pub headers: HeaderMap,
    pub in_path: RawPathParams,
    pub query: String,
    pub body: Bytes,
}

/// Serves a table of routes. `answer` is given each request, with the handler of its route.
pub fn table<H: Copy + Send + Sync + 'static, A: IntoResponse>(
    routes: impl IntoIterator<Item = Route<H>>,
    answer: impl Fn(H, Received) -> A + Clone + Send + Sync + 'static,
) -> Router {
    routes.into_iter().fold(Router::new(), |router, (method, path, handler)| {
        let answer = answer.clone();
        let serve = move |headers, in_path, RawQuery(query), body| async move {
            answer(handler, Received { headers, in_path, query: query.unwrap_or_default(), body }).into_response()
        };
        router.route(path, on(method, serve))
    })
}

/// `POST /_control/advance`, which skips `ms` or `seconds` ahead. `answer` is given the new time, or what is wrong.
pub fn advance<A: IntoResponse>(
    time: &Time,
    answer: impl Fn(Result<Duration, &'static str>) -> A + Clone + Send + Sync + 'static,
) -> Router {
    let time = time.clone();
    table([(POST, "/_control/advance", ())], move |(), request| answer(skip(&time, &request)))
}

fn skip(time: &Time, request: &Received) -> Result<Duration, &'static str> {
    let asked = fields(&request.query, &request.body).into_iter().find_map(|(name, value)| match name.as_str() {
        "ms" => Some(value.parse().ok().map(Duration::from_millis)),
        "seconds" => Some(value.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())),
        _ => None,
    });
    let skipped =
        asked.ok_or("give `ms` or `seconds`")?.filter(|skipped| time.now().saturating_add(*skipped) <= CENTURY);
    time.advance(skipped.ok_or("time goes only forward, and a century at most")?);
    Ok(time.now())
}
