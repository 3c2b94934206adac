//! What a scenario can expect of a server's answers.

use std::fmt;

use serde_json::Value;

use super::{Sender, matcher};
use crate::scenario::step::clause_id;
use crate::scenario::{Fields, Node, Problem};
use crate::spec::ClauseId;

#[derive(Debug, Clone)]
pub struct WireExpect {
    pub check: WireCheck,
    /// The clause that it tests, if not the first that the scenario covers.
    pub clause: Option<ClauseId>,
    /// Makes it a precondition: if it is not met, the scenario is skipped for this reason.
    pub or_skip: Option<String>,
}

#[derive(Debug, Clone)]
pub enum WireCheck {
    /// The answer to the last `request`.
    Response(Box<ResponsePattern>),
    /// The last `request` left the game as it was.
    Unchanged,
    Event(Box<EventPattern>),
    /// Both players can read each of these messages.
    Chat(Vec<String>),
}

/// Each value is a pattern for [`matcher::mismatch`].
#[derive(Debug, Clone, Default)]
pub struct ResponsePattern {
    /// Statuses such as `409`, and classes such as `4xx`.
    pub status: Option<Choices>,
    /// Codes of a refusal, `any` for any refusal, and `none` for a success.
    pub error: Option<Choices>,
    pub json: Option<Value>,
    /// An object, by names in lower case.
    pub headers: Option<Value>,
    pub body: Option<Value>,
}

#[derive(Debug, Clone)]
pub struct EventPattern {
    /// Whose stream it comes on.
    pub reader: Sender,
    pub json: Value,
    /// No event like this may come first.
    pub before: Option<Value>,
}

impl WireExpect {
    pub const KEYS: &[&str] = &["response", "unchanged", "event", "chat"];
    /// The keys of an `expect` that qualify those above.
    pub const QUALIFIERS: &[&str] = &["clause", "or-skip"];

    /// `siblings` are all the keys of its `expect`.
    pub fn read(key: &str, value: &Node, siblings: &Fields<'_>) -> Result<Self, Problem> {
        if value.items().is_empty() || value.entries().is_ok_and(<[_]>::is_empty) {
            return Err(value.problem(format!("`{key}` is empty, so it would check nothing")));
        }
        let check = match key {
            "chat" => WireCheck::Chat(value.items().iter().map(text).collect::<Result<_, _>>()?),
            "unchanged" if value.flag()? => WireCheck::Unchanged,
            "unchanged" => return Err(value.mismatch("true")),
            "event" => WireCheck::Event(EventPattern::read(value)?.into()),
            _ => WireCheck::Response(ResponsePattern::read(value)?.into()),
        };
        Ok(Self { check, clause: siblings.read("clause", clause_id)?, or_skip: siblings.read("or-skip", text)? })
    }
}

fn text(node: &Node) -> Result<String, Problem> {
    node.text().map(str::to_owned)
}

impl ResponsePattern {
    fn read(node: &Node) -> Result<Self, Problem> {
        let status = |node: &Node| Choices::read(node, read_status);
        if !node.is_map() {
            return Ok(Self { status: Some(status(node)?), ..Self::default() });
        }
        let fields = node.fields(&["status", "error", "json", "headers", "body"])?;
        if fields.iter().all(|(.., value)| value.is_null()) {
            return Err(node.problem("`response` is empty, so it would check nothing"));
        }
        let header = |(name, value): &(Node, Node)| Ok((name.text()?.to_ascii_lowercase(), matcher::read(value)?));
        Ok(Self {
            status: fields.read("status", status)?,
            error: fields.read("error", |node| Choices::read(node, text))?,
            json: fields.read("json", matcher::read)?,
            headers: fields.read("headers", |node| node.entries()?.iter().map(header).collect())?,
            body: fields
                .read("body", |node| if node.is_map() { matcher::read(node) } else { Ok(text(node)?.into()) })?,
        })
    }

    pub fn allows_status(&self, status: u16) -> bool {
        let fits = |pattern: &str| status.to_string().starts_with(pattern.trim_end_matches('x'));
        self.status.as_ref().is_none_or(|choices| choices.allow(fits))
    }
}

fn read_status(node: &Node) -> Result<String, Problem> {
    node.parse("a status such as 409 or 4xx", |text| {
        let pattern = text.to_ascii_lowercase();
        let valid = matches!(pattern.as_bytes(), [b'1'..=b'5', b'x', b'x'] | [b'1'..=b'5', b'0'..=b'9', b'0'..=b'9']);
        valid.then_some(pattern)
    })
}

impl EventPattern {
    fn read(node: &Node) -> Result<Self, Problem> {
        let fields = node.fields(&["as", "json", "before"])?;
        Ok(Self {
            reader: Sender::read(fields.require("as")?)?,
            json: matcher::read(fields.require("json")?)?,
            before: fields.read("before", matcher::read)?,
        })
    }
}

/// A word, a list of words of which one must fit, or `{not: …}`.
#[derive(Debug, Clone)]
pub struct Choices {
    words: Vec<String>,
    is_negated: bool,
}

impl Choices {
    fn read(node: &Node, read_word: fn(&Node) -> Result<String, Problem>) -> Result<Self, Problem> {
        let list = if node.is_map() { node.fields(&["not"])?.require("not")? } else { node };
        if list.items().is_empty() {
            return Err(list.problem("this list is empty, so it would check nothing"));
        }
        Ok(Self { words: list.items().iter().map(read_word).collect::<Result<_, _>>()?, is_negated: node.is_map() })
    }

    pub fn allow(&self, fits: impl Fn(&str) -> bool) -> bool {
        self.words.iter().any(|word| fits(word)) != self.is_negated
    }

    /// Whether it asks for this very word.
    pub fn names(&self, word: &str) -> bool {
        !self.is_negated && self.words.iter().any(|own| own == word)
    }
}

impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_negated { "other than " } else { "" }, self.words.join(" or "))
    }
}
