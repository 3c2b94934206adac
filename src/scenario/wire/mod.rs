//! What only a server can be asked: raw requests, chat and injected faults. None of it belongs to
//! one protocol.

mod fault;

use std::fmt;

use serde_json::Value;

pub use fault::{Canned, Fault, Injection};

use super::{Node, Problem, values};
use crate::rules::Side;

/// The `server` header, which keeps a scenario to servers.
#[derive(Debug, Clone)]
pub struct WireSetup {
    /// Armed before the first request.
    pub faults: Vec<Injection>,
}

impl WireSetup {
    pub fn read(node: &Node) -> Result<Self, Problem> {
        Ok(Self { faults: node.fields(&["faults"])?.read("faults", read_faults)?.unwrap_or_default() })
    }
}

#[derive(Debug, Clone)]
pub enum WireStep {
    Request(RawRequest),
    /// Without a side, the side to move speaks.
    Chat(Option<Side>, String),
    /// Arms these faults. With none, clears all.
    Fault(Vec<Injection>),
}

impl WireStep {
    pub const KEYS: &[&str] = &["request", "chat", "fault"];

    pub fn read(key: &str, value: &Node) -> Result<Self, Problem> {
        match (key, value.entries()) {
            ("request", _) => RawRequest::read(value).map(Self::Request),
            ("chat", Ok([(side, text)])) => Ok(Self::Chat(Some(values::side(side)?), text.text()?.into())),
            ("chat", _) => Ok(Self::Chat(None, value.text()?.into())),
            _ if value.text().is_ok_and(|text| text.eq_ignore_ascii_case("none")) => Ok(Self::Fault(Vec::new())),
            _ if value.is_null() => Err(value.mismatch("a fault, or `none`")),
            _ => read_faults(value).map(Self::Fault),
        }
    }
}

fn read_faults(node: &Node) -> Result<Vec<Injection>, Problem> {
    let read = |item: &Node| match item.is_map() {
        true => read_prepared_answer(item),
        false => item.text()?.parse().map_err(|cause: String| item.problem(cause)),
    };
    node.items().iter().map(read).collect()
}

fn read_prepared_answer(node: &Node) -> Result<Injection, Problem> {
    let fields = node.fields(&["status", "json", "on", "takes-effect"])?;
    let is_final = |status: &axum::http::StatusCode| (200..600).contains(&status.as_u16());
    let canned = Canned {
        status: fields.require("status")?.parse("a status such as 409", |text| text.parse().ok().filter(is_final))?,
        json: fields.read("json", json)?.map(|json| json.to_string()).unwrap_or_default(),
        takes_effect: fields.read("takes-effect", Node::flag)?.unwrap_or_default(),
    };
    Ok(Injection::answer(canned).on(fields.require("on")?.text()?))
}

/// Whose token a request carries.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sender {
    Mover,
    Player(Side),
    Nobody,
}

/// A request as written. Its path, headers and body may hold `$game`, `$ply` and the like.
#[derive(Debug, Clone)]
pub struct RawRequest {
    pub sender: Sender,
    /// In lower case.
    pub method: &'static str,
    pub path: String,
    pub headers: Vec<(String, String)>,
    pub body: Option<RawBody>,
}

#[derive(Debug, Clone)]
pub enum RawBody {
    Form(Vec<(String, String)>),
    Json(Value),
    Text(String),
}

impl RawRequest {
    fn read(node: &Node) -> Result<Self, Problem> {
        const KEYS: &[&str] = &["get", "post", "put", "delete", "form", "json", "body", "as", "headers"];
        let fields = node.fields(KEYS)?;
        let one_of = |keys: &[&str]| {
            let mut given = fields.iter().filter(|field| keys.contains(&field.0));
            match (given.next(), given.next()) {
                (Some((first, ..)), Some((second, at, _))) => {
                    Err(at.problem(format!("`{second}` rules out `{first}`")))
                }
                (first, _) => Ok(first.map(|(key, _, value)| (key, value))),
            }
        };
        let (method, path) =
            one_of(&KEYS[..4])?.ok_or_else(|| node.problem("a request needs `get` or `post`, with a path"))?;
        let body = one_of(&KEYS[4..7])?.map(|(key, value)| match key {
            "form" => pairs(value).map(RawBody::Form),
            "json" => json(value).map(RawBody::Json),
            _ => value.text().map(|text| RawBody::Text(text.into())),
        });
        let senders = [
            ("white", Sender::Player(Side::White)),
            ("black", Sender::Player(Side::Black)),
            ("nobody", Sender::Nobody),
        ];
        Ok(Self {
            sender: fields.read("as", |node| node.choice("sender", &senders))?.unwrap_or(Sender::Mover),
            path: path.parse("a path that starts with /", |path| path.starts_with('/').then(|| path.to_owned()))?,
            headers: fields.read("headers", pairs)?.unwrap_or_default(),
            body: body.transpose()?,
            method,
        })
    }
}

fn pairs(node: &Node) -> Result<Vec<(String, String)>, Problem> {
    let text = |node: &Node| if node.is_null() { Ok(String::new()) } else { node.text().map(str::to_owned) };
    node.entries()?.iter().map(|(name, value)| Ok((text(name)?, text(value)?))).collect()
}

/// Text that reads as JSON, such as a number, is taken as that.
fn json(node: &Node) -> Result<Value, Problem> {
    if node.is_list() {
        node.items().iter().map(json).collect()
    } else if node.is_map() {
        node.entries()?.iter().map(|(key, value)| Ok((key.text()?, json(value)?))).collect()
    } else {
        Ok(node.text().map_or(Value::Null, |text| serde_json::from_str(text).unwrap_or_else(|_| text.into())))
    }
}

#[derive(Debug, Clone)]
pub enum WireExpect {
    /// The answer to the last `request`. Its JSON may have more keys than these.
    Response { status: Option<StatusPattern>, json: Option<Value> },
    /// Both players can read each of these messages.
    Chat(Vec<String>),
}

impl WireExpect {
    pub const KEYS: &[&str] = &["response", "chat"];

    pub fn read(key: &str, value: &Node) -> Result<Self, Problem> {
        if value.items().is_empty() || value.entries().is_ok_and(<[_]>::is_empty) {
            return Err(value.problem(format!("`{key}` is empty, so it would check nothing")));
        }
        if key == "chat" {
            return value.items().iter().map(|item| Ok(item.text()?.into())).collect::<Result<_, _>>().map(Self::Chat);
        }
        if !value.is_map() {
            return Ok(Self::Response { status: Some(StatusPattern::read(value)?), json: None });
        }
        let fields = value.fields(&["status", "json"])?;
        Ok(Self::Response { status: fields.read("status", StatusPattern::read)?, json: fields.read("json", json)? })
    }
}

/// A status such as `409`, or a class such as `4xx`.
#[derive(Debug, Clone)]
pub struct StatusPattern(String);

impl StatusPattern {
    fn read(node: &Node) -> Result<Self, Problem> {
        node.parse("a status such as 409 or 4xx", |text| {
            let pattern = text.to_ascii_lowercase();
            let valid =
                matches!(pattern.as_bytes(), [b'1'..=b'5', b'x', b'x'] | [b'1'..=b'5', b'0'..=b'9', b'0'..=b'9']);
            valid.then_some(Self(pattern))
        })
    }

    pub fn matches(&self, status: u16) -> bool {
        status.to_string().starts_with(self.0.trim_end_matches('x'))
    }
}

impl fmt::Display for StatusPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
