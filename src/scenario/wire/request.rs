//! A request as a scenario writes it.

use std::fmt;

use serde_json::Value;

use super::{Actors, json, read_name};
use crate::input::unknown_name;
use crate::rules::Side;
use crate::scenario::{Node, Problem};

/// Whose token a request carries.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Sender {
    /// The side to move, or nobody if there is no game.
    Mover,
    Player(Side),
    Named(String),
    Nobody,
}

impl Sender {
    pub(super) fn read(node: &Node) -> Result<Self, Problem> {
        let name = read_name(node)?;
        Ok(match name.to_ascii_lowercase().as_str() {
            "white" => Self::Player(Side::White),
            "black" => Self::Player(Side::Black),
            "nobody" => Self::Nobody,
            _ => Self::Named(name),
        })
    }

    /// The cause and the hint, if a scenario with these `actors` has no such sender.
    pub fn unknown_among(&self, actors: Option<&Actors>) -> Option<(String, String)> {
        let players = if actors.is_none_or(|actors| actors.has_players) { &["white", "black"][..] } else { &[] };
        let named = actors.iter().flat_map(|actors| &actors.names).map(String::as_str);
        let known: Vec<&str> = players.iter().copied().chain(named).chain(["nobody"]).collect();
        let name = match self {
            Self::Player(side) => side.to_string(),
            Self::Named(name) => name.clone(),
            Self::Mover | Self::Nobody => return None,
        };
        (!known.contains(&&*name)).then(|| (format!("unknown sender `{name}`"), unknown_name(&name, &known)))
    }
}

/// Its path, headers and body may hold variables, such as `$game`.
#[derive(Debug, Clone)]
pub struct RawRequest {
    pub sender: Sender,
    pub route: Route,
    pub headers: Vec<(String, String)>,
    pub body: Option<RawBody>,
    /// Whether the answer is a stream, which stays open for `event` expectations.
    pub is_stream: bool,
}

#[derive(Debug, Clone)]
pub enum Route {
    /// The method, in capitals, and the path.
    Http(String, String),
    /// An MCP tool.
    Tool(String),
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Http(method, path) => write!(f, "{method} {path}"),
            Self::Tool(name) => f.write_str(name),
        }
    }
}

#[derive(Debug, Clone)]
pub enum RawBody {
    Form(Vec<(String, String)>),
    Json(Value),
    Text(String),
}

impl RawRequest {
    pub(super) fn read(node: &Node) -> Result<Self, Problem> {
        const ROUTES: [&str; 5] = ["get", "post", "put", "delete", "tool"];
        const BODIES: [&str; 3] = ["form", "json", "body"];
        let fields = node.fields(&[&ROUTES[..], &BODIES, &["as", "headers", "stream"]].concat())?;
        let one_of = |keys: &[&str]| {
            let mut given = fields.iter().filter(|field| keys.contains(&field.0));
            match (given.next(), given.next()) {
                (Some((first, ..)), Some((second, at, _))) => {
                    Err(at.problem(format!("`{second}` rules out `{first}`")))
                }
                (first, _) => Ok(first.map(|(key, _, value)| (key, value))),
            }
        };
        let route = match one_of(&ROUTES)? {
            None => return Err(node.problem("a request needs `get` or `post`, with a path")),
            Some(("tool", name)) => {
                ["form", "body", "headers", "stream"].iter().try_for_each(|key| one_of(&["tool", key]).map(drop))?;
                Route::Tool(name.text()?.trim().into())
            }
            Some((method, path)) => Route::Http(
                method.to_ascii_uppercase(),
                path.parse("a path that starts with /", |path| path.starts_with('/').then(|| path.to_owned()))?,
            ),
        };
        let body = one_of(&BODIES)?.map(|(key, value)| match key {
            "form" => pairs(value).map(RawBody::Form),
            "json" => json(value).map(RawBody::Json),
            _ => value.text().map(|text| RawBody::Text(text.into())),
        });
        Ok(Self {
            sender: fields.read("as", Sender::read)?.unwrap_or(Sender::Mover),
            headers: fields.read("headers", pairs)?.unwrap_or_default(),
            is_stream: fields.read("stream", Node::flag)?.unwrap_or_default(),
            body: body.transpose()?,
            route,
        })
    }
}

fn pairs(node: &Node) -> Result<Vec<(String, String)>, Problem> {
    let text = |node: &Node| if node.is_null() { Ok(String::new()) } else { node.text().map(str::to_owned) };
    node.entries()?.iter().map(|(name, value)| Ok((text(name)?, text(value)?))).collect()
}
