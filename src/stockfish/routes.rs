//! The engine on a socket.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::State;
use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::Engine;
use crate::http::lock;

pub fn router(engine: Engine) -> Router {
    Router::new().fallback(answer).with_state(Arc::new(Mutex::new(engine)))
}

async fn answer(State(engine): State<Arc<Mutex<Engine>>>, method: Method, uri: Uri) -> Response {
    let target = uri.path_and_query().map_or("/", |target| target.as_str());
    let Some(response) = lock(&engine).respond(method.as_str(), target) else { return std::future::pending().await };
    tokio::time::sleep(response.delay).await;
    let status = StatusCode::from_u16(response.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    (status, [(header::CONTENT_TYPE, response.content_type())], response.body).into_response()
}
