//! The engine on a socket. wiremock answers, behind the server that all the mocks share, since it
//! sets no limit of its own on what a client may send.

use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::http::{Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use url::Position;
use wiremock::{Mock, MockServer, Request, ResponseTemplate, matchers};

use super::Engine;
use crate::http::{Client, LOOPBACK, block_on, lock};

/// Longer than any board waits.
const SILENCE: Duration = Duration::from_secs(3600);

pub fn router(engine: Engine) -> std::io::Result<Router> {
    let server = Arc::new(block_on(start(engine, TcpListener::bind(LOOPBACK)?)));
    let client = Client::new(&server.uri()).map_err(std::io::Error::other)?.with_timeout(SILENCE);
    // The router holds wiremock, which stops when it is dropped.
    Ok(Router::new().fallback(move |method, uri| {
        let (_running, client) = (&server, client.clone());
        forward(client, method, uri)
    }))
}

async fn start(engine: Engine, listener: TcpListener) -> MockServer {
    let engine = Mutex::new(engine);
    let respond = move |request: &Request| match lock(&engine)
        .respond(request.method.as_str(), &request.url[Position::BeforePath..])
    {
        Some(response) => ResponseTemplate::new(response.status)
            .set_body_raw(response.body.as_str(), response.content_type())
            .set_delay(response.delay),
        None => ResponseTemplate::new(StatusCode::GATEWAY_TIMEOUT).set_delay(SILENCE),
    };
    let server = MockServer::builder().listener(listener).disable_request_recording().start().await;
    Mock::given(matchers::any()).respond_with(respond).mount(&server).await;
    server
}

async fn forward(client: Client, method: Method, uri: Uri) -> Response {
    let target = uri.path_and_query().map(|target| target.as_str()).filter(|target| target.starts_with('/'));
    match client.call(method, target.unwrap_or("/")).without_retry().send().await {
        Ok(reply) => (reply.status, reply.headers, reply.body).into_response(),
        Err(_) => StatusCode::GATEWAY_TIMEOUT.into_response(),
    }
}
