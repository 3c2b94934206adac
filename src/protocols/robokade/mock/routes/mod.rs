//! The mock's HTTP routes.

mod control;
mod feedback;
mod page;
mod publish;
mod replays;

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{Method, StatusCode};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub use publish::body_limit;

use super::{Lobby, Refused, mcp, quick};
use crate::http;
use crate::http::routes::advance;
use crate::rules::Game;

pub const MCP_PATH: &str = "/api/relay/mcp";
pub const FEEDBACK_PATH: &str = "/api/feedback";
pub const SEATS_PATH: &str = "/_control/seats";

type App = State<Arc<Lobby>>;
type Answer = Result<Json<Value>, Refused>;

/// Serve it with [`body_limit`], which bounds the uploads.
pub fn router(lobby: &Arc<Lobby>) -> Router {
    Router::new()
        .route_service(MCP_PATH, mcp::over_http(lobby.clone()))
        .layer(map_response(as_clients_expect))
        .route("/games/index.json", get(games))
        .route("/api/relay/aq/games", get(async |State(lobby): App| Json(quick::games(&lobby))))
        .merge(control::routes())
        .merge(feedback::routes())
        .merge(page::routes())
        .merge(publish::routes())
        .merge(replays::routes())
        .fallback(async || Refused::NotFound("route"))
        .layer(DefaultBodyLimit::disable())
        .with_state(lobby.clone())
        .merge(advance(lobby.time(), |now| now.map(|_| Json(json!({"ok": true}))).map_err(Refused::bad)))
}

/// The SDK answers the end of a session with 202, which the official Python client logs as a failure.
async fn as_clients_expect(method: Method, mut response: Response) -> Response {
    if method == Method::DELETE && response.status() == StatusCode::ACCEPTED {
        *response.status_mut() = StatusCode::NO_CONTENT;
    }
    response
}

async fn games() -> Json<Value> {
    let describe = |game: Game| json!({"id": game.name(), "name": quick::title(game), "players": 2});
    Json(json!({"games": Game::ALL.map(describe)}))
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refused> {
    serde_json::from_slice(body).map_err(|error| Refused::bad(crate::input::excerpt(&error.to_string(), 300)))
}

/// A query's value. An empty one counts as absent.
fn query_value(query: Option<&str>, name: &str) -> Option<String> {
    http::query_value(query?, name).filter(|value| !value.is_empty())
}

impl Refused {
    fn status(&self) -> StatusCode {
        match self {
            Self::Unauthorized(_) => StatusCode::UNAUTHORIZED,
            Self::NotFound(_) | Self::BadCode => StatusCode::NOT_FOUND,
            Self::BadRequest(_) | Self::IllegalAction(_) => StatusCode::BAD_REQUEST,
            Self::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Limit(_) => StatusCode::TOO_MANY_REQUESTS,
            Self::Busy | Self::Off => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::CONFLICT,
        }
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        (self.status(), Json(self.to_json())).into_response()
    }
}
