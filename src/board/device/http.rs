//! HTTP as it goes over a board's own sockets.

use super::Request;
use crate::stockfish::Response;

impl Request {
    /// From its first line, such as `GET /path HTTP/1.1`.
    pub fn from_line(host: String, port: u16, tls: bool, line: &str) -> Self {
        let mut parts = line.split_whitespace().map(str::to_owned);
        Self { host, port, tls, method: parts.next().unwrap_or_default(), target: parts.next().unwrap_or_default() }
    }
}

/// A browser's submission of a form.
pub fn form_post(path: &str, form: &str) -> String {
    let headers = "Host: 192.168.4.1\r\nContent-Type: application/x-www-form-urlencoded\r\nConnection: close";
    format!("POST {path} HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{form}", form.len())
}

pub fn response(response: &Response) -> String {
    let Response { status, body, .. } = response;
    let reason = hyper::StatusCode::from_u16(*status).ok().and_then(|code| code.canonical_reason()).unwrap_or_default();
    let headers = format!("Content-Type: {}\r\nContent-Length: {}", response.content_type(), body.len());
    format!("HTTP/1.1 {status} {reason}\r\n{headers}\r\nConnection: close\r\n\r\n{body}")
}
