//! HTTP archives, as browsers and proxies export them.

use std::time::Duration;

use axum::http::{HeaderMap, Method, StatusCode};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytes::Bytes;
use chrono::DateTime;
use serde::Deserialize;
use url::{Position, Url};

use crate::http::log::Timed;
use crate::http::{Framing, Message, Peer};
use crate::input::InputError;

#[derive(Deserialize)]
struct Archive {
    log: Log,
}

#[derive(Deserialize)]
struct Log {
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    started_date_time: String,
    /// In milliseconds, until the end of the answer.
    #[serde(default)]
    time: Option<f64>,
    request: Request,
    #[serde(default)]
    response: Response,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    method: String,
    url: String,
    #[serde(default)]
    headers: Vec<Pair>,
    #[serde(default)]
    post_data: Option<Content>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Response {
    /// 0 or less if no answer came.
    status: i32,
    headers: Vec<Pair>,
    content: Content,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Content {
    text: Option<String>,
    encoding: Option<String>,
    params: Vec<Pair>,
}

#[derive(Deserialize)]
struct Pair {
    name: String,
    #[serde(default)]
    value: String,
}

fn headers(pairs: &[Pair]) -> HeaderMap {
    let mut headers = HeaderMap::new();
    for (name, value) in pairs.iter().filter_map(|pair| Some((pair.name.parse().ok()?, pair.value.parse().ok()?))) {
        // It fails only past 32,768 names.
        let _ = headers.try_append::<axum::http::HeaderName>(name, value);
    }
    headers
}

impl Content {
    fn bytes(&self) -> Bytes {
        let fields = self.params.iter().map(|pair| (&pair.name, &pair.value));
        match (&self.text, self.encoding.as_deref()) {
            (Some(text), Some("base64")) => STANDARD.decode(text).unwrap_or_default().into(),
            (Some(text), _) if !text.is_empty() => text.clone().into(),
            _ => form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish().into(),
        }
    }
}

/// The exchanges under the base URL that `known_paths` show.
pub fn read(text: &str, known_paths: &[&str]) -> Result<Vec<Timed>, InputError> {
    let archive: Archive = serde_json::from_str(text)
        .map_err(|error| InputError::new(format!("not a HAR file: {error}")).at_line(error.line()))?;
    let mut entries = Vec::new();
    for (number, entry) in (1..).zip(&archive.log.entries) {
        let started = DateTime::parse_from_rfc3339(&entry.started_date_time).map_err(|error| {
            InputError::new(format!("the `startedDateTime` of entry {number} cannot be read: {error}"))
        })?;
        let method = entry.request.method.parse().ok().filter(|method: &Method| method != Method::OPTIONS);
        entries
            .extend(Url::parse(&entry.request.url).ok().zip(method).map(|(url, method)| (started, url, method, entry)));
    }
    let Some(base) = base_url(entries.iter().map(|entry| &entry.1), known_paths) else { return Ok(Vec::new()) };
    let first = entries.iter().map(|entry| entry.0).min().unwrap_or_default();
    let mut messages = Vec::new();
    for (number, (started, url, method, entry)) in entries.into_iter().enumerate() {
        let Some(target) = url[..Position::AfterQuery].strip_prefix(&base).filter(|rest| rest.starts_with('/')) else {
            continue;
        };
        let sent = (started - first).to_std().unwrap_or_default();
        let taken = Duration::try_from_secs_f64(entry.time.unwrap_or_default() / 1000.0).unwrap_or_default();
        let ended = sent.saturating_add(taken.min(Duration::from_secs(u32::MAX.into())));
        let body = entry.request.post_data.as_ref().map(Content::bytes).unwrap_or_default();
        let request =
            Message::Request { method, target: target.into(), headers: headers(&entry.request.headers), body };
        messages.push((sent, number, request));
        // An archive gives no time for each event of a stream, so they count as seen only at its end.
        messages.extend(answer(&entry.response).into_iter().map(|message| (ended, number, message)));
    }
    Ok(messages)
}

/// Of the URLs that hold a landmark, the start that most of them share.
fn base_url<'a>(urls: impl Iterator<Item = &'a Url>, known_paths: &[&str]) -> Option<String> {
    let mut counts = std::collections::BTreeMap::<String, usize>::new();
    for url in urls {
        if let Some(start) = known_paths.iter().filter_map(|known| url.path().find(known)).min() {
            *counts.entry([&url[..Position::BeforePath], &url.path()[..start]].concat()).or_default() += 1;
        }
    }
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(base, _)| base)
}

fn answer(response: &Response) -> Vec<Message> {
    let status = u16::try_from(response.status).ok().and_then(|status| StatusCode::from_u16(status).ok());
    let Some(status) = status else { return vec![Message::Closed(Peer::Client)] };
    let (headers, body) = (headers(&response.headers), response.content.bytes());
    match Framing::of(&headers) {
        None => vec![Message::Response { status, headers, body }],
        Some(framing) => {
            let (head, events) = (Message::Response { status, headers, body: Bytes::new() }, framing.events(&body));
            [head].into_iter().chain(events.map(Message::Event)).chain([Message::Closed(Peer::Server)]).collect()
        }
    }
}
