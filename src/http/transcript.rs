//! What crossed the wire, in order: evidence for a judge, and a log for people.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::http::{HeaderMap, Method, StatusCode};
use bytes::Bytes;

use super::{Event, Fault, bearer, lock, url_encoded};
use crate::input::{excerpt, printable};

/// Past this many bytes, the oldest entries are forgotten.
const MAX_KEPT: usize = 8 << 20;
/// Of a longer body or event, only the start is kept.
const MAX_BODY_KEPT: usize = 256 << 10;
/// The most lines that one step of a replay carries.
const MAX_NEWS: usize = 200;
const MAX_SECRETS: usize = 128;
/// A shorter secret would match ordinary words.
pub const SHORTEST_SECRET: usize = 8;
/// Fewer characters of a secret tell next to nothing.
const SHORTEST_START: usize = 4;
/// No message quotes more.
const LONGEST_START: usize = 300;
/// Starts the line of the offending request in a proof.
pub const OFFENDING: &str = ">> ";
pub(super) const MASK: &str = "<token>";
const PROOF_LINES: usize = 6;
/// How much of a body a line shows.
const SHOWN: usize = 600;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Peer {
    Client,
    Server,
}

#[derive(Debug, Clone)]
pub enum Message {
    /// `target` is the path and the query.
    Request {
        method: Method,
        target: String,
        headers: HeaderMap,
        body: Bytes,
    },
    /// A stream's body is empty here, and follows as events.
    Response {
        status: StatusCode,
        headers: HeaderMap,
        body: Bytes,
    },
    /// Recorded when its last byte goes out.
    Event(Event),
    Heartbeat,
    /// A stream ended, or a request was given up before its answer.
    Closed(Peer),
    /// A fault struck this exchange.
    Fault(Fault),
}

#[derive(Debug, Clone)]
pub struct Entry {
    /// Its place in the transcript, from 0.
    pub index: usize,
    /// Real time since the transcript began.
    pub at: Duration,
    /// The same for a request and all that answers it, from 1.
    pub exchange: usize,
    pub message: Message,
}

/// A shared, bounded record. Its entries hold tokens; the lines made from them do not.
#[derive(Clone)]
pub struct Transcript(Arc<Inner>);

type Log = Box<dyn Fn(&Transcript, &Entry) + Send + Sync>;

struct Inner {
    started: Instant,
    kept: Mutex<Kept>,
    log: Option<Log>,
}

#[derive(Default)]
struct Kept {
    entries: VecDeque<Arc<Entry>>,
    bytes: usize,
    /// How many entries were ever made, and how many of them [`Transcript::news`] has told of.
    length: usize,
    told: usize,
    exchanges: usize,
    /// The newest first, each with its number.
    secrets: VecDeque<(String, usize)>,
}

impl Default for Transcript {
    fn default() -> Self {
        Self::with_log(None)
    }
}

impl Transcript {
    /// A transcript that keeps nothing, and hands each entry to `log` instead.
    pub fn logged(log: impl Fn(&Self, &Entry) + Send + Sync + 'static) -> Self {
        Self::with_log(Some(Box::new(log)))
    }

    /// The transcript of a recording: each message with its time and the number of its exchange.
    pub fn of(messages: Vec<(Duration, usize, Message)>) -> Self {
        let transcript = Self::default();
        for (index, (at, exchange, message)) in messages.into_iter().enumerate() {
            secrets_in(&message).iter().for_each(|secret| transcript.hide(secret));
            lock(&transcript.0.kept).entries.push_back(Arc::new(Entry { index, at, exchange, message }));
        }
        transcript
    }

    fn with_log(log: Option<Log>) -> Self {
        Self(Arc::new(Inner { started: Instant::now(), kept: Mutex::default(), log }))
    }

    /// The time on the scale of [`Entry::at`].
    pub fn now(&self) -> Duration {
        self.0.started.elapsed()
    }

    /// The entries from this index on, as far as they are still kept.
    pub fn since(&self, index: usize) -> Vec<Arc<Entry>> {
        let kept = lock(&self.0.kept);
        let start = kept.entries.partition_point(|entry| entry.index < index);
        kept.entries.range(start..).cloned().collect()
    }

    /// The messages since this was last asked, described.
    pub fn news(&self) -> Vec<String> {
        let start = {
            let Kept { length, told, .. } = &mut *lock(&self.0.kept);
            std::mem::replace(told, *length).max(length.saturating_sub(MAX_NEWS))
        };
        self.since(start).iter().map(|entry| self.describe(&entry.message)).collect()
    }

    pub(super) fn requests(&self) -> usize {
        lock(&self.0.kept).exchanges
    }

    /// Records the request that starts an exchange, and numbers the exchange.
    pub fn begin(&self, request: Message) -> usize {
        let exchange = {
            let mut kept = lock(&self.0.kept);
            kept.exchanges += 1;
            kept.exchanges
        };
        self.record(exchange, request);
        exchange
    }

    pub fn record(&self, exchange: usize, message: Message) {
        secrets_in(&message).iter().for_each(|secret| self.hide(secret));
        let mut kept = lock(&self.0.kept);
        let entry = Entry { index: kept.length, at: self.now(), exchange, message: message.clipped() };
        kept.length += 1;
        if let Some(log) = &self.0.log {
            drop(kept);
            return log(self, &entry);
        }
        kept.bytes += entry.size();
        kept.entries.push_back(Arc::new(entry));
        while kept.bytes > MAX_KEPT {
            kept.bytes -= kept.entries.pop_front().map_or(0, |oldest| oldest.size());
        }
    }

    /// Keeps a secret out of every line. Bearer tokens, and values named `token` or `secret`, are
    /// found without being named here.
    pub fn hide(&self, secret: &str) {
        let secrets = &mut lock(&self.0.kept).secrets;
        if !secret.is_empty() && !secrets.iter().any(|(known, _)| known == secret) {
            secrets.push_front((secret.into(), secrets.front().map_or(1, |newest| newest.1 + 1)));
            secrets.truncate(MAX_SECRETS);
        }
    }

    /// Any text, such as a bot's output, without the secrets seen so far.
    pub fn redact(&self, text: &str) -> String {
        self.redact_as(text, |_| MASK.into())
    }

    /// At most `limit` characters of `text`. Secrets go first, since a cut could leave half of one.
    pub fn quote(&self, text: &str, limit: usize) -> String {
        excerpt(self.redact(text).trim(), limit).into_owned()
    }

    /// Like [`Self::redact`], with what `mask` makes of each secret's number in its place.
    pub(super) fn redact_as(&self, text: &str, mask: impl Fn(usize) -> String) -> String {
        let is_cut = text.contains('…');
        lock(&self.0.kept).secrets.iter().fold(text.to_owned(), |text, (secret, number)| {
            let without = |text: String, secret: &str, quote: &str| match text.contains(secret) {
                true => text.replace(secret, &[quote, &mask(*number), quote].concat()),
                false => text,
            };
            if secret.len() < SHORTEST_SECRET {
                return without(text, &format!("\"{secret}\""), "\"");
            }
            // What was cut where no transcript was at hand may end in the start of a secret.
            let starts = secret.char_indices().take(LONGEST_START).skip(SHORTEST_START).take_while(|_| is_cut);
            let text = starts.fold(text, |text, (end, _)| without(text, &format!("{}…", &secret[..end]), ""));
            // Most are the same in a form or a URL, and every line of a replay comes through here.
            if secret.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                return without(text, secret, "");
            }
            without(without(text, secret, ""), &url_encoded(secret), "")
        })
    }

    /// The number of a secret that has been seen.
    pub(super) fn number_of(&self, secret: &str) -> Option<usize> {
        lock(&self.0.kept).secrets.iter().find(|known| known.0 == secret).map(|known| known.1)
    }

    /// One line that is safe to show: `  1.204s #7 > POST /move game=1&ply=0&move=e2e4`.
    pub fn line(&self, entry: &Entry) -> String {
        entry.line(&self.describe(&entry.message))
    }

    /// A line without its time and number, which is the same on every run.
    fn describe(&self, message: &Message) -> String {
        printable(&self.quote(&message.text(), SHOWN)).replace('\n', " ")
    }

    /// The lines that prove a breach which has just been found, with the last request marked.
    pub fn proof(&self) -> Vec<String> {
        let entries = self.since(0);
        let start = entries.len().saturating_sub(PROOF_LINES);
        let request = entries.iter().rposition(|entry| matches!(entry.message, Message::Request { .. }));
        let line = |index: usize| {
            format!("{}{}", if Some(index) == request { OFFENDING } else { "" }, self.line(&entries[index]))
        };
        request.filter(|&index| index < start).into_iter().chain(start..entries.len()).map(line).collect()
    }

    /// The last `count` lines.
    pub fn tail(&self, count: usize) -> Vec<String> {
        let length = lock(&self.0.kept).length;
        self.since(length.saturating_sub(count)).iter().map(|entry| self.line(entry)).collect()
    }
}

impl Message {
    /// In full, and with its secrets.
    pub(super) fn text(&self) -> String {
        let text = String::from_utf8_lossy;
        match self {
            Self::Request { method, target, body, .. } => format!("> {method} {target} {}", text(body)),
            Self::Response { status, body, .. } => format!("< {} {}", status.as_u16(), text(body)),
            Self::Event(event) => format!("< event {}", event.data),
            Self::Heartbeat => "< heartbeat".into(),
            Self::Closed(Peer::Client) => "> closed by the client".into(),
            Self::Closed(Peer::Server) => "< closed by the server".into(),
            Self::Fault(fault) => format!("! injected fault: {fault}"),
        }
    }

    fn clipped(mut self) -> Self {
        match &mut self {
            Self::Request { body, .. } | Self::Response { body, .. } if body.len() > MAX_BODY_KEPT => {
                *body = Bytes::copy_from_slice(&body[..MAX_BODY_KEPT]);
            }
            Self::Event(Event { data, .. }) if data.len() > MAX_BODY_KEPT => {
                *data = data[..data.floor_char_boundary(MAX_BODY_KEPT)].into();
            }
            _ => {}
        }
        self
    }
}

impl Entry {
    /// `text` after its time and the number of its exchange.
    pub(super) fn line(&self, text: &str) -> String {
        format!("{:7.3}s #{} {text}", self.at.as_secs_f64(), self.exchange)
    }

    /// About the memory that it takes.
    pub fn size(&self) -> usize {
        const OVERHEAD: usize = 512;
        let weigh = |headers: &HeaderMap| headers.values().map(|value| value.len() + 64).sum::<usize>();
        OVERHEAD
            + match &self.message {
                Message::Request { target, headers, body, .. } => target.len() + weigh(headers) + body.len(),
                Message::Response { headers, body, .. } => weigh(headers) + body.len(),
                Message::Event(Event { id, name, data }) => id.iter().chain(name).chain([data]).map(String::len).sum(),
                _ => 0,
            }
    }
}

/// The ends of the names whose values are secret.
const SECRET_NAMES: [&str; 2] = ["token", "secret"];

fn secrets_in(message: &Message) -> Vec<String> {
    match message {
        Message::Request { target, headers, body, .. } => {
            let (query, body) =
                (target.split_once('?').unwrap_or_default().1, str::from_utf8(body).unwrap_or_default());
            let form = if body.trim_start().starts_with(['{', '[']) { "" } else { body };
            let named = secrets_in_form(query).chain(secrets_in_form(form)).chain(secrets_in_json(body));
            named.chain(bearer(headers).map(str::to_owned)).collect()
        }
        Message::Response { body, .. } => secrets_in_json(str::from_utf8(body).unwrap_or_default()).collect(),
        Message::Event(event) => secrets_in_json(&event.data).collect(),
        Message::Heartbeat | Message::Closed(_) | Message::Fault(_) => Vec::new(),
    }
}

fn secrets_in_form(form: &str) -> impl Iterator<Item = String> {
    let is_secret = |name: &str| SECRET_NAMES.iter().any(|secret| name.ends_with(secret));
    form_urlencoded::parse(form.as_bytes()).filter(move |(name, _)| is_secret(name)).map(|(_, value)| value.into())
}

/// `text` need not be whole JSON, since it may be a stream or have been cut.
fn secrets_in_json(text: &str) -> impl Iterator<Item = String> {
    let names = SECRET_NAMES.into_iter().filter(|name| text.contains(name));
    names.flat_map(|name| text.match_indices(name)).filter_map(|(at, name)| {
        let value = text[at + name.len()..].strip_prefix('"')?.trim_start().strip_prefix(':')?;
        serde_json::Deserializer::from_str(value).into_iter().next()?.ok()
    })
}
