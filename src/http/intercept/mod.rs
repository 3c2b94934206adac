//! A proxy on loopback that serves one https URL from a mock. It connects to nothing else.

mod authority;

use std::collections::BTreeSet;
use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;
use tokio_rustls::LazyConfigAcceptor;

pub use authority::Authority;

use super::server::accept;
use super::{LOOPBACK, Server, lock, runtime};
use crate::input::excerpt;
use crate::process::note_shortage;

const MAX_HEAD: u64 = 32 << 10;
const MAX_STRAYS: usize = 10;
const TLS_HANDSHAKE: u8 = 0x16;

/// Dropping it closes the port and every connection.
pub struct Interceptor {
    proxy: Arc<Proxy>,
    port: u16,
    task: JoinHandle<()>,
    _site: Server,
}

struct Proxy {
    authority: Arc<Authority>,
    /// The mock under the URL's path, without TLS.
    site: SocketAddr,
    strays: Strays,
}

/// What the client asked for in vain.
#[derive(Clone, Default)]
struct Strays(Arc<Mutex<BTreeSet<String>>>);

impl Strays {
    fn add(&self, name: &str) {
        let mut names = lock(&self.0);
        if names.len() < MAX_STRAYS {
            names.insert(excerpt(name, 100).into_owned());
        }
    }
}

impl Interceptor {
    pub fn start(authority: &Arc<Authority>, mock: Router) -> io::Result<Self> {
        let (url, strays) = (&authority.url, Strays::default());
        let site = match url.path().trim_end_matches('/') {
            "" => mock,
            prefix => {
                let (strays, host) = (strays.clone(), url.host_str().unwrap_or_default().to_owned());
                let outside = move |request: Request| async move {
                    strays.add(&format!("{host}{}", request.uri().path()));
                    StatusCode::NOT_FOUND
                };
                Router::new().without_v07_checks().nest_service(prefix, mock).fallback(outside)
            }
        };
        let site = Server::start(site, LOOPBACK)?;
        let listener = std::net::TcpListener::bind(LOOPBACK).inspect_err(note_shortage)?;
        listener.set_nonblocking(true)?;
        let (port, _inside) = (listener.local_addr()?.port(), runtime().enter());
        let proxy = Arc::new(Proxy { authority: Arc::clone(authority), site: site.address(), strays });
        let task = tokio::spawn(accept(TcpListener::from_std(listener)?, Arc::clone(&proxy), converse));
        Ok(Self { proxy, port, task, _site: site })
    }

    /// The variables that send a child here.
    pub fn environment(&self) -> Vec<(&'static str, String)> {
        self.proxy.authority.environment(self.port)
    }

    /// The other hosts and paths that were asked for, and refused.
    pub fn strays(&self) -> Vec<String> {
        lock(&self.proxy.strays.0).iter().cloned().collect()
    }
}

impl Drop for Interceptor {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn converse(socket: TcpStream, _: SocketAddr, proxy: Arc<Proxy>) -> io::Result<()> {
    let url = &proxy.authority.url;
    let (host, port) = (url.host_str().unwrap_or_default(), url.port_or_known_default().unwrap_or_default());
    socket.set_nodelay(true)?;
    let mut client = BufReader::new(socket);
    if client.fill_buf().await?.first() != Some(&TLS_HANDSHAKE) {
        let (is_tunnel, asked) = read_head(&mut client).await?;
        if !is_tunnel || !asked.eq_ignore_ascii_case(&format!("{host}:{port}")) {
            proxy.strays.add(&if is_tunnel {
                asked.trim_end_matches(":443").into()
            } else {
                format!("http://{asked}")
            });
            return client.write_all(b"HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\nconnection: close\r\n\r\n").await;
        }
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
    }
    let handshake = LazyConfigAcceptor::new(Default::default(), client).await?;
    if let Some(asked) = handshake.client_hello().server_name().filter(|asked| !asked.eq_ignore_ascii_case(host)) {
        proxy.strays.add(asked);
        return Ok(());
    }
    let distrusted = |_: &io::Error| proxy.strays.add(&format!("{host}, whose certificate it did not trust"));
    let mut client = handshake.into_stream(Arc::clone(&proxy.authority.tls)).await.inspect_err(distrusted)?;
    let mut site = TcpStream::connect(proxy.site).await.inspect_err(note_shortage)?;
    site.set_nodelay(true)?;
    copy_bidirectional(&mut client, &mut site).await.map(drop)
}

/// Whether the request is a CONNECT, and the host that it is for.
async fn read_head(client: &mut BufReader<TcpStream>) -> io::Result<(bool, String)> {
    let mut lines = client.take(MAX_HEAD).lines();
    let first = lines.next_line().await?.ok_or(io::ErrorKind::UnexpectedEof)?;
    let tunnel = first.strip_prefix("CONNECT ").and_then(|rest| rest.split(' ').next());
    let mut host = String::new();
    while let Some(line) = lines.next_line().await?.filter(|line| !line.is_empty()) {
        if let Some((_, value)) = line.split_once(':').filter(|(name, _)| header::HOST == *name) {
            host = value.trim().into();
        }
    }
    Ok((tunnel.is_some(), tunnel.map_or(host, str::to_owned)))
}
