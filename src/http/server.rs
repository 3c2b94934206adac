//! Serves any router over HTTP/1.1, within limits that no client can push it past.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::ConnectInfo;
use axum::http::request::Parts;
use axum::http::{HeaderMap, Request, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use bytes::Bytes;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body as _, Incoming};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::Semaphore;
use tokio::task::{JoinHandle, JoinSet};

use super::access::{Access, preflight, share};
use super::connection::{Connection, Receiving};
use super::runtime;
use crate::process::note_shortage;

/// Any free port of this machine, out of the network's reach.
pub const LOOPBACK: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

const MAX_BODY: usize = 64 << 10;
const MAX_HEAD: usize = 32 << 10;
const MAX_CONNECTIONS: usize = 10_000;
/// How many bodies over the usual limit are held at once. The others wait.
static UPLOADS: Semaphore = Semaphore::const_new(4);
/// What the kernel may hold for a reader that has stopped reading.
const SEND_BUFFER: u32 = 128 << 10;
/// Longer than any game, since simple clients do not expect a kept connection to close.
const MAX_IDLE: Duration = Duration::from_secs(30 * 60);

/// Gives a request, by its head, a body limit of its own, and the JSON that refuses a longer body.
pub type BodyLimit = Arc<dyn Fn(&Parts) -> Option<(usize, Value)> + Send + Sync>;

#[derive(Clone, Default)]
pub struct Settings {
    pub body_limit: Option<BodyLimit>,
    pub access: Access,
}

/// What every connection of a server shares.
struct Site {
    router: Router,
    settings: Settings,
    is_loopback: bool,
}

/// A running server. Dropping it closes the port and every connection.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    advertised: Option<String>,
    task: JoinHandle<()>,
}

impl Server {
    /// Handlers get the whole body at once, and the peer's address as `ConnectInfo<SocketAddr>`.
    pub fn start(router: Router, address: SocketAddr) -> io::Result<Self> {
        Self::start_with(router, address, Settings::default())
    }

    pub fn start_with(router: Router, address: SocketAddr, settings: Settings) -> io::Result<Self> {
        let _inside = runtime().enter();
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() };
        let socket = socket.inspect_err(note_shortage)?;
        socket.set_reuseaddr(true)?;
        socket.set_send_buffer_size(SEND_BUFFER)?;
        socket.bind(address)?;
        let (listener, advertised) = (socket.listen(4096)?, settings.access.advertised.clone());
        // Giving the router its state builds each route once, instead of once a request.
        let site = Site { router: router.with_state(()), settings, is_loopback: address.ip().is_loopback() };
        let address = listener.local_addr()?;
        Ok(Self { address, advertised, task: tokio::spawn(accept(listener, site.into(), converse)) })
    }

    /// Where this machine reaches it.
    pub fn address(&self) -> SocketAddr {
        let ip = if self.address.ip().is_unspecified() { LOOPBACK.ip() } else { self.address.ip() };
        SocketAddr::new(ip, self.address.port())
    }

    /// The base URL for its clients, with no trailing slash.
    pub fn url(&self) -> String {
        match &self.advertised {
            Some(host) => format!("http://{host}:{}", self.address.port()),
            None => format!("http://{}", self.address()),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// The token of an `Authorization: Bearer` header.
pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// Has `converse` serve each connection. Dropping it closes them all.
pub(super) async fn accept<S, F: Future<Output: Send> + Send + 'static>(
    listener: TcpListener,
    site: Arc<S>,
    converse: fn(TcpStream, SocketAddr, Arc<S>) -> F,
) {
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            accepted = listener.accept(), if connections.len() < MAX_CONNECTIONS => match accepted {
                Ok((socket, peer)) => drop(connections.spawn(converse(socket, peer, Arc::clone(&site)))),
                // Most likely out of file descriptors, until some connection ends.
                Err(error) => {
                    note_shortage(&error);
                    tokio::time::sleep(Duration::from_millis(20)).await;
                }
            },
            Some(_) = connections.join_next() => {}
        }
    }
}

async fn converse(socket: TcpStream, peer: SocketAddr, site: Arc<Site>) {
    let Site { router, settings: Settings { body_limit, access }, is_loopback } = &*site;
    let receiving = Receiving::default();
    let io = TokioIo::new(Connection::new(socket, receiving.clone()));
    let router = TowerToHyperService::new(router.clone());
    let answer = async |request: Request<Incoming>| {
        let (mut head, body) = request.into_parts();
        let (limit, too_large) =
            body_limit.as_ref().and_then(|limit| limit(&head)).inspect(|_| receiving.upload()).unzip();
        let _turn = if limit > Some(MAX_BODY) { UPLOADS.acquire().await.ok() } else { None };
        let body = match whole(body, limit.unwrap_or(MAX_BODY)).await {
            Ok(body) => body,
            Err(status) => return Ok(refusal(status, too_large)),
        };
        receiving.done();
        head.extensions.insert(ConnectInfo(peer));
        let origin = access.take_allowed_origin(&mut head);
        let early = origin.as_ref().and_then(|_| preflight(&head)).or_else(|| access.refusal(&head, *is_loopback));
        let mut response = match early {
            Some(response) => response,
            None => router.call(Request::from_parts(head, Body::from(body))).await?,
        };
        origin.into_iter().for_each(|origin| share(&mut response, origin));
        Ok::<_, Infallible>(response)
    };
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(MAX_IDLE).max_buf_size(MAX_HEAD);
    // A broken connection is the peer's concern.
    let _ = http.serve_connection(io, service_fn(|request| answer(request))).await;
}

async fn whole(body: Incoming, limit: usize) -> Result<Bytes, StatusCode> {
    if body.size_hint().lower() > limit as u64 {
        return Err(StatusCode::PAYLOAD_TOO_LARGE);
    }
    match Limited::new(body, limit).collect().await {
        Ok(body) => Ok(body.to_bytes()),
        Err(error) if error.is::<LengthLimitError>() => Err(StatusCode::PAYLOAD_TOO_LARGE),
        Err(_) => Err(StatusCode::BAD_REQUEST),
    }
}

fn refusal(status: StatusCode, too_large: Option<Value>) -> Response {
    let body = match status {
        StatusCode::PAYLOAD_TOO_LARGE => too_large.unwrap_or_else(|| json!({ "error": "body_too_large" })),
        _ => json!({ "error": "bad_request" }),
    };
    (status, [(header::CONNECTION, "close")], Json(body)).into_response()
}
