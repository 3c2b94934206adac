//! A transcript as a log that is whole enough to be judged later. Each secret is replaced by its number.
//!
//! ```text
//!   1.204s #7 > POST /move game=1&ply=0&move=e2e4
//!   1.204s #7 . {"authorization":"Bearer <token>001"}
//! ```

use std::time::Duration;

use axum::http::{HeaderMap, HeaderName, header};
use bytes::Bytes;
use clap::ValueEnum;
use serde_json::{Map, Value};

use super::transcript::MASK;
use super::{Entry, Event, Fault, Message, Peer, Transcript, bearer};
use crate::input::printable;

/// A message with its time, and the number of its exchange.
pub type Timed = (Duration, usize, Message);

fn numbered(number: usize) -> String {
    format!("{MASK}{number:03}")
}

/// The headers that a judge reads. None of them holds a secret.
fn is_logged(name: &HeaderName) -> bool {
    [header::CONTENT_TYPE, header::RETRY_AFTER, header::USER_AGENT].contains(name)
        || name.as_str().ends_with("-signature")
}

impl Transcript {
    /// The lines of `entry`, each with its newline.
    pub fn log_lines(&self, entry: &Entry) -> String {
        let safe =
            |text: &str| entry.line(&printable(&self.redact_as(text.trim_end(), numbered)).replace('\n', " ")) + "\n";
        let (Message::Request { headers, .. } | Message::Response { headers, .. }) = &entry.message else {
            return safe(&entry.message.text());
        };
        let logged = headers.iter().filter(|(name, _)| is_logged(name));
        let mut shown: Map<_, _> = logged.map(|(name, value)| (name.to_string(), value.to_str().ok().into())).collect();
        if let Some(number) = bearer(headers).and_then(|token| self.number_of(token)) {
            shown.insert(header::AUTHORIZATION.to_string(), format!("Bearer {}", numbered(number)).into());
        }
        let headers = if shown.is_empty() { String::new() } else { safe(&format!(". {}", Value::Object(shown))) };
        safe(&entry.message.text()) + &headers
    }

    /// All that it still keeps.
    pub fn to_log(&self) -> String {
        self.since(0).iter().map(|entry| self.log_lines(entry)).collect()
    }
}

/// The messages of each run of a mock in `log`. Lines of anything else are passed over.
pub fn read(log: &str) -> Vec<Vec<Timed>> {
    let mut runs: Vec<Vec<Timed>> = Vec::new();
    for (at, number, text) in log.lines().filter_map(split) {
        if let Some(json) = text.strip_prefix(". ") {
            let last = runs.last_mut().and_then(|run| run.last_mut()).filter(|last| last.1 == number);
            if let Some((.., Message::Request { headers, .. } | Message::Response { headers, .. })) = last {
                *headers = read_headers(json);
            }
        } else if let Some(message) = read_message(text) {
            // A mock that starts again adds to the same file, and counts from 1.
            let is_first = |number, message: &Message| number == 1 && matches!(message, Message::Request { .. });
            let has_first = |run: &Vec<Timed>| run.iter().any(|(_, number, message)| is_first(*number, message));
            if runs.last().is_none_or(|run| is_first(number, &message) && has_first(run)) {
                runs.push(Vec::new());
            }
            runs.last_mut().into_iter().for_each(|run| run.push((at, number, message.clone())));
        }
    }
    runs
}

fn split(line: &str) -> Option<(Duration, usize, &str)> {
    let (seconds, rest) = line.trim().split_once("s #")?;
    let (number, text) = rest.split_once(' ')?;
    Some((Duration::try_from_secs_f64(seconds.parse().ok()?).ok()?, number.parse().ok()?, text))
}

fn read_headers(json: &str) -> HeaderMap {
    let fields: Map<String, Value> = serde_json::from_str(json).unwrap_or_default();
    fields.iter().filter_map(|(name, value)| Some((name.parse().ok()?, value.as_str()?.parse().ok()?))).collect()
}

fn read_message(text: &str) -> Option<Message> {
    fn first_word(text: &str) -> (&str, &str) {
        text.split_once(' ').unwrap_or((text, ""))
    }
    let (headers, body) = (HeaderMap::new(), |text: &str| Bytes::copy_from_slice(text.as_bytes()));
    let (mark, rest) = first_word(text);
    Some(match (mark, first_word(rest)) {
        (">", ("closed", _)) => Message::Closed(Peer::Client),
        ("<", ("closed", _)) => Message::Closed(Peer::Server),
        ("<", ("heartbeat", _)) => Message::Heartbeat,
        ("<", ("event", data)) => Message::Event(Event::new(data)),
        ("<", (status, text)) => Message::Response { status: status.parse().ok()?, headers, body: body(text) },
        (">", (method, rest)) => {
            let (target, text) = first_word(rest);
            Message::Request { method: method.parse().ok()?, target: target.into(), headers, body: body(text) }
        }
        ("!", _) => {
            Message::Fault(Fault::from_str(rest.strip_prefix("injected fault: ")?, true).unwrap_or(Fault::Canned))
        }
        _ => return None,
    })
}
