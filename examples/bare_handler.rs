//! The peer of `GET /state` in benches/service.py: plain axum, answering with the text that it is given.

use axum::Router;
use axum::routing::get;
use axum::serve::ListenerExt;

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let body: &'static str = std::env::args().nth(1).unwrap_or_default().leak();
    let router = Router::new().route("/state", get(async move || ([("content-type", "application/json")], body)));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    println!("http://{}", listener.local_addr()?);
    axum::serve(listener.tap_io(|socket| drop(socket.set_nodelay(true))), router).await
}
