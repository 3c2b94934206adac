//! HTTP in front of the lobby.

use std::time::Duration;

use axum::extract::{Request as HttpRequest, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use bytes::Bytes;
use serde_json::json;

use super::form::Form;
use super::{ApiError, Lobby, Request};
use crate::http::routes::advance;
use crate::http::{Feed, Framing, Shared, bearer};
use crate::rules::{self, Setup};

const HEARTBEAT: Duration = Duration::from_secs(15);
/// How many snapshots a reader may fall behind before it is cut off.
const BACKLOG: usize = 256;

type Service = State<Shared<Lobby>>;

pub fn router(lobby: Shared<Lobby>) -> Router {
    let actions = Request::ROUTES.into_iter().fold(Router::new(), |router, route| router.route(route, post(act)));
    actions
        .route("/session", post(session))
        .route("/state", get(state))
        .route("/events", get(events))
        .route("/_control/position", post(position))
        .with_state(lobby.clone())
        .merge(advance(lobby.time(), |now| now.map(|_| Json(json!({}))).map_err(|_| ApiError::BadRequest)))
        .fallback(ApiError::NotFound)
        .method_not_allowed_fallback(ApiError::MethodNotAllowed)
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (self.status(), Json(json!({ "error": self.to_string() }))).into_response()
    }
}

fn snapshot(json: String) -> Response {
    let mut response = Response::new(json.into());
    response.headers_mut().insert(header::CONTENT_TYPE, header::HeaderValue::from_static("application/json"));
    response
}

async fn session(State(lobby): Service) -> Result<Response, StatusCode> {
    // Never from the seed, which would let one client guess another's token.
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    let token = hex::encode(secret);
    let guest = lobby.with(|lobby, _| lobby.admit(token.clone()));
    Ok((StatusCode::CREATED, Json(json!({ "token": token, "player": guest.name() }))).into_response())
}

async fn state(State(lobby): Service, request: HttpRequest) -> Result<Response, ApiError> {
    lobby.with(|lobby, now| Ok(lobby.snapshot(lobby.authenticate(bearer(request.headers()))?, now))).map(snapshot)
}

async fn act(State(lobby): Service, uri: Uri, headers: HeaderMap, body: Bytes) -> Result<Response, ApiError> {
    let request = Request::decode(uri.path(), &body);
    let answer = lobby.with(|lobby, now| {
        let guest = lobby.authenticate(bearer(&headers))?;
        lobby.perform(guest, request?, now)?;
        Ok(lobby.snapshot(guest, now))
    });
    answer.map(snapshot)
}

async fn events(State(lobby): Service, headers: HeaderMap) -> Result<Feed, ApiError> {
    let (outlet, feed) = Feed::open(Framing::Sse, BACKLOG, lobby.time(), HEARTBEAT);
    let guest = lobby
        .with(|lobby, now| lobby.authenticate(bearer(&headers)).inspect(|&guest| lobby.connect(guest, outlet, now)))?;
    Ok(feed.on_close(move || lobby.with(|lobby, now| lobby.disconnected(guest, now))))
}

/// Starts the next game at `fen`, with an optional `charge` such as `3,0,0,0`.
async fn position(State(lobby): Service, body: Bytes) -> Result<Response, ApiError> {
    let form = Form::parse(&body)?;
    let read_charge = |text: &str| serde_json::from_str(&format!("[{text}]")).map_err(|_| ApiError::BadRequest);
    let (fen, charge) = (form.text("fen")?, form.optional("charge")?.map(read_charge).transpose()?);
    lobby.with(|lobby, _| {
        let setup = Setup { charge, ..Setup::at(lobby.game(), fen) };
        rules::open(&setup).map_err(|_| ApiError::BadRequest)?;
        lobby.open_next_game_with(|_| setup.into());
        Ok(Json(json!({})).into_response())
    })
}
