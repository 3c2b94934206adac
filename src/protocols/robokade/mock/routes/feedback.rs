//! `POST /api/feedback`.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::routing::post;
use axum::{Json, Router};
use bytes::Bytes;
use serde::Deserialize;
use serde_json::json;

use super::{Answer, App, FEEDBACK_PATH, parse};
use crate::http::lock;
use crate::protocols::robokade::mock::{Lobby, Refused};

const KINDS: [&str; 5] = ["bug", "idea", "game", "agents", "other"];

#[derive(Deserialize)]
struct Feedback {
    kind: String,
    text: String,
    from: Option<String>,
    agent: Option<String>,
    game: Option<String>,
    email: Option<String>,
}

pub fn routes() -> Router<Arc<Lobby>> {
    Router::new().route(FEEDBACK_PATH, post(send))
}

async fn send(State(lobby): App, headers: HeaderMap, body: Bytes) -> Answer {
    let media_type = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    if !media_type.to_ascii_lowercase().starts_with("application/json") {
        return Err(Refused::bad("Content-Type must be application/json"));
    }
    parse::<Feedback>(&body)?.check().map_err(Refused::bad)?;
    let (mut quota, now) = (lock(&lobby.feedback), lobby.now());
    if quota.is_spent(now) || lock(&lobby.switches).feedback_full {
        return Err(Refused::Limit("5 messages an hour"));
    }
    quota.count(now);
    Ok(Json(json!({"ok": true, "ref": format!("FB-{}", lobby.letters(6))})))
}

impl Feedback {
    fn check(&self) -> Result<(), &'static str> {
        let optional = [&self.from, &self.agent, &self.game, &self.email];
        if !KINDS.contains(&self.kind.as_str()) {
            Err("kind must be bug, idea, game, agents or other")
        } else if !(10..=2000).contains(&self.text.trim().chars().count()) {
            Err("text must have 10 to 2000 characters")
        } else if optional.into_iter().flatten().any(|value| value.chars().count() > 200) {
            Err("from, agent, game and email have at most 200 characters each")
        } else if self.email.as_ref().is_some_and(|email| !email.is_empty() && !email.contains('@')) {
            Err("email must be an address, or empty")
        } else {
            Ok(())
        }
    }
}
