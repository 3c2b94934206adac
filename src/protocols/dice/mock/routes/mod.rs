//! The routes. Each checks the token, then the body, then the game, and leaves the rest to the service.

mod control;
mod identity;
mod lobby;
mod play;

use std::sync::Arc;

use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::hub::Hub;
use super::wire::Bot;
use super::{Denial, Mock, Service};
use crate::http::routes::{self, DELETE, GET, POST, Received};
use crate::http::{bearer, query_value};

type Answer = Result<Response, Denial>;
type Route = routes::Route<fn(&mut Incoming) -> Answer>;

/// A request, and the service that it is made of.
struct Incoming<'a> {
    hub: &'a mut Hub,
    headers: &'a HeaderMap,
    /// The `{id}` of the path.
    id: &'a str,
    query: &'a str,
    body: &'a [u8],
}

impl Incoming<'_> {
    fn service(&mut self) -> &mut Service {
        &mut self.hub.service
    }

    fn is_later(&self) -> bool {
        self.hub.service.config.revision.is_later()
    }

    fn bot(&mut self) -> Result<Bot, Denial> {
        caller(&mut self.hub.service, self.headers)
    }

    fn body<T: DeserializeOwned>(&self) -> Result<T, Denial> {
        decode(self.body)
    }

    /// A body all of whose fields are optional, and which may therefore be left out.
    fn optional_body<T: DeserializeOwned>(&self) -> Result<T, Denial> {
        decode(if self.body.is_empty() { b"{}" } else { self.body })
    }

    fn parameter(&self, name: &str) -> Option<String> {
        query_value(self.query, name)
    }
}

fn caller(service: &mut Service, headers: &HeaderMap) -> Result<Bot, Denial> {
    let now = service.now();
    service.accounts.authenticate(bearer(headers).ok_or(Denial::UNAUTHORIZED)?, now)
}

fn decode<T: DeserializeOwned>(body: &[u8]) -> Result<T, Denial> {
    // Serde would also take an array for a struct.
    if !body.trim_ascii_start().starts_with(b"{") {
        return Err(Denial::new(400, "the body must be a JSON object"));
    }
    serde_json::from_slice(body).map_err(|error| Denial::new(400, format!("the body cannot be read: {error}")))
}

fn json(status: StatusCode, body: impl Serialize) -> Answer {
    Ok((status, Json(body)).into_response())
}

fn ok(body: impl Serialize) -> Answer {
    json(StatusCode::OK, body)
}

fn created(body: impl Serialize) -> Answer {
    json(StatusCode::CREATED, body)
}

fn empty(status: StatusCode) -> Answer {
    Ok(status.into_response())
}

impl IntoResponse for Denial {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::BAD_REQUEST);
        let mut response = self.message.map_or(status.into_response(), |text| (status, Json(text)).into_response());
        let headers = response.headers_mut();
        if status == StatusCode::UNAUTHORIZED {
            headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static(r#"Bearer realm="dicechess-bot""#));
        }
        if let Some(wait) = self.retry_after {
            headers.insert(header::RETRY_AFTER, (wait.as_millis().div_ceil(1000) as u64).into());
        }
        response
    }
}

impl Mock {
    pub fn router(self: &Arc<Self>) -> Router {
        let mut routes = [identity::ROUTES, lobby::ROUTES, play::ROUTES, control::ROUTES].concat();
        if self.with(|service| service.config.revision.is_later()) {
            routes.extend([identity::LATER_ROUTES, play::LATER_ROUTES].concat());
        }
        let mock = Arc::clone(self);
        let table = routes::table(routes, move |answer, Received { headers, in_path, query, body }| {
            let id = in_path.iter().next().unwrap_or_default().1;
            mock.with_hub(|hub| answer(&mut Incoming { hub, headers: &headers, id, query: &query, body: &body }))
        });
        table
            .route("/bot/webhook", post(identity::register_webhook).with_state(Arc::clone(self)))
            .merge(routes::advance(self.time(), control::advanced))
    }
}
