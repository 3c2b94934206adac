//! The routes. Each reads its request, and leaves the rest to the service.

mod account;
mod challenge;
mod control;
mod game;

use std::collections::HashMap;

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::account::Account;
use super::view::with;
use super::{Denial, Service, User};
use crate::http::routes::{self, GET, POST, Received};
use crate::http::{Shared, bearer, fields};

type Answer = Result<Response, Denial>;
type Route = routes::Route<fn(&mut Incoming) -> Answer>;

/// A request, and the service that it is made of.
struct Incoming<'a> {
    service: &'a mut Service,
    /// For what happens after the answer. It must not be locked before then.
    shared: &'a Shared<Service>,
    headers: &'a HeaderMap,
    body: &'a [u8],
    /// Those of the path, the query and the body.
    parameters: HashMap<String, String>,
}

impl Incoming<'_> {
    fn account(&mut self) -> Result<&mut Account, Denial> {
        self.service.holder(bearer(self.headers).ok_or_else(|| Denial::new(401, "Missing authorization header"))?)
    }

    fn user(&mut self) -> Result<User, Denial> {
        self.account().map(|account| account.user.clone())
    }

    /// Empty if it is not given.
    fn text(&self, name: &str) -> String {
        self.parameters.get(name).cloned().unwrap_or_default()
    }

    fn flag(&self, name: &str) -> bool {
        ["yes", "true", "1"].contains(&self.text(name).to_lowercase().as_str())
    }

    fn number(&self, name: &str, most: u32) -> Result<Option<u32>, Denial> {
        let read = |text: &String| text.parse().ok().filter(|&number| number <= most);
        let invalid = || Denial::new(400, format!("`{name}` takes a whole number up to {most}"));
        self.parameters.get(name).map(|text| read(text).ok_or_else(invalid)).transpose()
    }
}

fn ok(body: Value) -> Answer {
    Ok(Json(body).into_response())
}

fn done((): ()) -> Response {
    Json(json!({"ok": true})).into_response()
}

fn lines(items: impl IntoIterator<Item = Value>) -> Answer {
    let body: String = items.into_iter().map(|item| format!("{item}\n")).collect();
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], body).into_response())
}

impl IntoResponse for Denial {
    fn into_response(self) -> Response {
        let limit = self.daily_limit.map(|wait| json!({"key": "bot.vsBot.day", "seconds": wait.as_secs()}));
        let body = with(json!({"error": self.message}), json!({"ratelimit": limit}));
        (StatusCode::from_u16(self.status).unwrap_or(StatusCode::BAD_REQUEST), Json(body)).into_response()
    }
}

pub fn router(shared: Shared<Service>) -> Router {
    let advance = routes::advance(shared.time(), control::advanced);
    let routes = [account::ROUTES, challenge::ROUTES, game::ROUTES, control::ROUTES].concat();
    let table = routes::table(routes, move |answer, Received { headers, in_path, query, body }| {
        let in_path = in_path.iter().map(|(name, value)| (name.to_owned(), value.to_owned()));
        let parameters = fields(&query, &body).into_iter().chain(in_path).collect();
        let call = |service: &mut Service| {
            answer(&mut Incoming { service, shared: &shared, headers: &headers, body: &body, parameters })
        };
        shared.with(|service, now| service.act(now, call))
    });
    table.merge(advance).fallback(async || Denial::new(404, "Not found"))
}
