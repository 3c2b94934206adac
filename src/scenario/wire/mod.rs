//! What only a server can be asked: raw requests, chat and injected faults. None of it belongs to
//! one protocol.

mod expect;
mod fault;
pub mod matcher;
mod request;

use serde_json::Value;

pub use expect::{EventPattern, ResponsePattern, WireCheck, WireExpect};
pub use fault::{Canned, Fault, Injection};
pub use request::{RawBody, RawRequest, Route, Sender};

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

/// The `actors` header. Its scenario is judged by its own `expect` steps, and not by the reference.
#[derive(Debug, Clone, Default)]
pub struct Actors {
    /// Whether `white` and `black` are among them, so that a game starts before the first step.
    pub has_players: bool,
    /// The others.
    pub names: Vec<String>,
}

impl Actors {
    pub fn read(node: &Node) -> Result<Self, Problem> {
        let mut actors = Self::default();
        for item in node.items() {
            match Sender::read(item)? {
                Sender::Player(_) => actors.has_players = true,
                Sender::Named(name) if actors.names.contains(&name) => {
                    return Err(item.problem(format!("`{name}` is given twice")));
                }
                Sender::Named(name) => actors.names.push(name),
                Sender::Mover | Sender::Nobody => {}
            }
        }
        Ok(actors)
    }
}

#[derive(Debug, Clone)]
pub enum WireStep {
    Request(RawRequest),
    /// A request that is sent when the scenario ends, however it ends.
    Finally(RawRequest),
    /// Each name, and the JSON pointer to its value in the last answer.
    Save(Vec<(String, String)>),
    /// Without a side, the side to move speaks.
    Chat(Option<Side>, String),
    /// Arms these faults. With none, clears all.
    Fault(Vec<Injection>),
}

impl WireStep {
    pub const KEYS: &[&str] = &["request", "finally", "save", "chat", "fault"];

    pub fn read(key: &str, value: &Node) -> Result<Self, Problem> {
        match (key, value.entries()) {
            ("request", _) => RawRequest::read(value).map(Self::Request),
            ("finally", _) => RawRequest::read(value).map(Self::Finally),
            ("save", entries) => entries?.iter().map(read_saved).collect::<Result<_, _>>().map(Self::Save),
            ("chat", Ok([(side, text)])) => Ok(Self::Chat(Some(values::side(side)?), text.text()?.into())),
            ("chat", _) => Ok(Self::Chat(None, value.text()?.into())),
            _ if value.text().is_ok_and(|text| text.eq_ignore_ascii_case("none")) => Ok(Self::Fault(Vec::new())),
            _ if value.is_null() => Err(value.mismatch("a fault, or `none`")),
            _ => read_faults(value).map(Self::Fault),
        }
    }
}

fn read_saved((name, pointer): &(Node, Node)) -> Result<(String, String), Problem> {
    let pointer = pointer.parse("a JSON pointer such as /id", |text| text.starts_with('/').then(|| text.to_owned()))?;
    Ok((read_name(name)?, pointer))
}

/// The name of an actor or of a saved value, which must be fit to follow a `$`.
fn read_name(node: &Node) -> Result<String, Problem> {
    node.parse("a name of letters and digits", |text| {
        let is_name = text.starts_with(|c: char| c.is_ascii_alphabetic())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        is_name.then(|| text.to_owned())
    })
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
