//! A YAML value that remembers where it stood, with readers that say what is wrong with it.

use std::fmt;
use std::str::FromStr;

use smol_str::SmolStr;

use super::scalar;
use crate::input::{excerpt, unknown_name};

/// A value's place in its [`Document`](super::Document), which turns it into a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mark(pub(super) u32);

impl Mark {
    /// The mark of a value that was built, not read.
    pub const NONE: Self = Self(0);

    pub fn problem(self, cause: impl Into<String>) -> Problem {
        Problem { at: self, cause: cause.into(), hint: None }
    }
}

/// Something wrong with a value.
#[derive(Debug, Clone)]
pub struct Problem {
    pub at: Mark,
    pub cause: String,
    pub hint: Option<String>,
}

impl Problem {
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Node {
    pub at: Mark,
    pub(super) value: Value,
}

/// Numbers and booleans are kept as text: the reader of each key knows what it wants.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Value {
    Null,
    /// Nearly all are a few bytes long, and allocating them would take a fifth of a replay.
    Text(SmolStr),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

impl Node {
    pub const NULL: Self = Self { at: Mark::NONE, value: Value::Null };

    pub fn from_text(text: impl ToString) -> Self {
        Self { at: Mark::NONE, value: Value::Text(text.to_string().into()) }
    }

    pub fn from_list(items: impl IntoIterator<Item = Self>) -> Self {
        Self { at: Mark::NONE, value: Value::List(items.into_iter().collect()) }
    }

    pub fn from_map<'a>(entries: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let entries = entries.into_iter().map(|(key, value)| (Self::from_text(key), value));
        Self { at: Mark::NONE, value: Value::Map(entries.collect()) }
    }

    pub fn problem(&self, cause: impl Into<String>) -> Problem {
        self.at.problem(cause)
    }

    /// "expected `wanted`, found …"
    pub fn mismatch(&self, wanted: &str) -> Problem {
        let found = match &self.value {
            Value::Null => "nothing".into(),
            Value::Text(text) => format!("`{}`", excerpt(text, 100)),
            Value::List(_) => "a list".into(),
            Value::Map(_) => "a map".into(),
        };
        self.problem(format!("expected {wanted}, found {found}"))
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    pub fn text(&self) -> Result<&str, Problem> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.mismatch("text")),
        }
    }

    /// Reads the trimmed text with `read`. `wanted` describes what that accepts: "a square such as e4".
    pub fn parse<T>(&self, wanted: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<T, Problem> {
        self.text().ok().and_then(|text| read(text.trim())).ok_or_else(|| self.mismatch(wanted))
    }

    pub fn number<T: FromStr>(&self) -> Result<T, Problem> {
        self.parse("a whole number in range", |text| text.parse().ok())
    }

    pub fn flag(&self) -> Result<bool, Problem> {
        self.parse("true or false", |text| match text.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        })
    }

    /// The one of `names` that this is, in any letter case and with `_` for `-`. `what` is for
    /// the message: "unknown `what` …".
    pub fn name_in(&self, what: &str, names: &[&'static str]) -> Result<&'static str, Problem> {
        let text = self.text()?.trim();
        let fold = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
        let found =
            names.iter().find(|name| name.len() == text.len() && name.bytes().map(fold).eq(text.bytes().map(fold)));
        found.copied().ok_or_else(|| {
            self.problem(format!("unknown {what} `{}`", excerpt(text, 100))).hint(unknown_name(text, names))
        })
    }

    /// Like [`Self::name_in`], giving the value that goes with the name.
    pub fn choice<T: Clone>(&self, what: &str, choices: &[(&'static str, T)]) -> Result<T, Problem> {
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        let name = self.name_in(what, &names)?;
        choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1.clone()).ok_or_else(|| self.mismatch(what))
    }

    /// The items of a list. Nothing is an empty list, and any other value a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.value {
            Value::Null => &[],
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The keys and values of a map whose keys are data, such as squares.
    pub fn entries(&self) -> Result<&[(Self, Self)], Problem> {
        match &self.value {
            Value::Null => Ok(&[]),
            Value::Map(entries) => Ok(entries),
            _ => Err(self.mismatch("a map of keys and values")),
        }
    }

    /// A map whose keys must be among `known`, each at most once.
    pub fn fields(&self, known: &[&'static str]) -> Result<Fields<'_>, Problem> {
        let mut fields = Fields { at: self.at, entries: Vec::new() };
        for (key, value) in self.entries()? {
            let name = key.name_in("key", known)?;
            if fields.entries.iter().any(|entry| entry.0 == name) {
                return Err(key.problem(format!("`{name}` is given twice")));
            }
            fields.entries.push((name, key.at, value));
        }
        Ok(fields)
    }
}

/// One line of YAML.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Null => f.write_str("null"),
            Value::Text(text) => scalar::write(f, text),
            Value::List(items) => write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
            Value::Map(entries) => {
                let entries: Vec<_> = entries.iter().map(|(key, value)| format!("{key}: {value}")).collect();
                write!(f, "{{{}}}", entries.join(", "))
            }
        }
    }
}

/// A map with known keys.
#[derive(Debug)]
pub struct Fields<'a> {
    at: Mark,
    entries: Vec<(&'static str, Mark, &'a Node)>,
}

impl<'a> Fields<'a> {
    /// Each key, the key's place and its value, in the order written.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Mark, &'a Node)> {
        self.entries.iter().copied()
    }

    /// The value of `key`, unless it is absent or null.
    pub fn get(&self, key: &str) -> Option<&'a Node> {
        self.iter().find(|entry| entry.0 == key).map(|entry| entry.2).filter(|value| !value.is_null())
    }

    pub fn require(&self, key: &str) -> Result<&'a Node, Problem> {
        self.get(key).ok_or_else(|| self.at.problem(format!("`{key}` is missing")))
    }

    /// Refuses a file from a later release. One without `format` is of version 1.
    pub fn check_format(&self, newest: u32) -> Result<(), Problem> {
        match self.get("format") {
            Some(node) if !(1..=newest).contains(&node.number()?) => {
                Err(node.problem(format!("this release reads format {newest}, not {node}")).hint("upgrade touchmove"))
            }
            _ => Ok(()),
        }
    }

    /// Reads the value of an optional key.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(&'a Node) -> Result<T, Problem>) -> Result<Option<T>, Problem> {
        self.get(key).map(read).transpose()
    }
}
