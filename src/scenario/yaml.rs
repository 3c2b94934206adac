//! The only module that names serde_yaml, which is archived.
//!
//! serde_yaml gives positions to errors but not to values. So each value gets its number in
//! reading order, and its line is found only when needed, by reading again and failing there.

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use serde::de::{self, DeserializeSeed, EnumAccess, MapAccess, SeqAccess, Visitor};

use super::limits::{self, MAX_BYTES, MAX_DEPTH, MAX_TEXT, MAX_VALUES, too_deep, too_much};
use super::node::{Mark, Node, Problem, Value};
use crate::input::{InputError, Legacy, read_text};

/// The text of a YAML file, and the name that messages give it.
#[derive(Debug, Clone, Default)]
pub struct Document {
    name: String,
    text: String,
}

impl Document {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    pub fn open(path: &Path) -> Result<Self, InputError> {
        Ok(Self::new(path.display().to_string(), read_text(path, MAX_BYTES, Legacy::Latin1)?))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Parses the text and hands its root to `read`. Any problem gets this file's name and a line.
    pub fn read<T>(&self, read: impl FnOnce(Node) -> Result<T, Problem>) -> Result<T, InputError> {
        limits::screen(&self.text).map_err(|error| error.in_file(&self.name))?;
        let root = self.parse(Mark::NONE).map_err(|error| self.syntax_error(&error))?;
        read(root).map_err(|problem| self.locate(problem))
    }

    pub fn line(&self, mark: Mark) -> Option<usize> {
        if mark == Mark::NONE {
            return None;
        }
        Some(self.parse(mark).err()?.location()?.line())
    }

    pub fn locate(&self, problem: Problem) -> InputError {
        InputError::new(problem.cause).in_file(&self.name).at_line(self.line(problem.at)).hint(problem.hint)
    }

    fn parse(&self, stop_at: Mark) -> Result<Node, serde_yaml::Error> {
        let budget = Budget { values: Cell::new(0), text: Cell::new(0), stop_at };
        let mut root = None;
        // A `---` at the end opens an empty document, which is no second one.
        for document in serde_yaml::Deserializer::from_str(&self.text) {
            let node = Reader { budget: &budget, depth: 0 }.deserialize(document)?;
            match &root {
                Some(Node { value: Value::Null, .. }) | None => root = Some(node),
                Some(_) if node.is_null() => {}
                Some(_) => return Err(de::Error::custom("more than one document")),
            }
        }
        Ok(root.unwrap_or(Node::NULL))
    }

    fn syntax_error(&self, error: &serde_yaml::Error) -> InputError {
        let line = error.location().map(|location| location.line());
        let text = line.and_then(|line| self.text.lines().nth(line - 1)).unwrap_or_default();
        let message = error.to_string();
        let (cause, hint) = if message.contains("more than one document") {
            ("the file holds more than one YAML document".into(), Some("put each in a file of its own"))
        } else if message.contains("repetition limit") {
            ("aliases expand past the limit".into(), None)
        } else if let Some(start) = message.find("past the limit") {
            (format!("the YAML is {}", &message[start..]), None)
        } else if text.contains('\t') {
            (format!("not valid YAML: {message}"), Some("this line has a tab; indent with spaces"))
        } else if self.text.lines().any(|line| line.starts_with("```")) {
            (format!("not valid YAML: {message}"), Some("remove the lines of Markdown's ``` fence"))
        } else if self.text.contains('\u{a0}') {
            (format!("not valid YAML: {message}"), Some("the file has no-break spaces; replace them with spaces"))
        } else if message.contains("mapping values are not allowed") {
            (format!("not valid YAML: {message}"), Some("check the indentation, and quote text that holds `: `"))
        } else {
            (format!("not valid YAML: {message}"), None)
        };
        InputError::new(cause).in_file(&self.name).at_line(line).hint(hint.map(str::to_owned))
    }
}

struct Budget {
    values: Cell<u32>,
    text: Cell<usize>,
    stop_at: Mark,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    budget: &'a Budget,
    depth: usize,
}

impl Reader<'_> {
    fn next_mark<E: de::Error>(self) -> Result<Mark, E> {
        let number = self.budget.values.get() + 1;
        self.budget.values.set(number);
        if Mark(number) == self.budget.stop_at {
            Err(E::custom("here"))
        } else if number > MAX_VALUES || self.budget.text.get() > MAX_TEXT {
            Err(E::custom(too_much()))
        } else if self.depth > MAX_DEPTH {
            Err(E::custom(too_deep()))
        } else {
            Ok(Mark(number))
        }
    }

    fn scalar<E: de::Error>(self, text: String) -> Result<Node, E> {
        self.budget.text.set(self.budget.text.get() + text.len());
        Ok(Node { at: self.next_mark()?, value: Value::Text(text.into()) })
    }

    fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit_as_text {
    ($($method:ident: $kind:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $kind) -> Result<Node, E> {
            self.scalar(value.to_string())
        }
    )*};
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a list or a map")
    }

    visit_as_text!(visit_str: &str, visit_bool: bool, visit_f64: f64);
    visit_as_text!(visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128);

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        Ok(Node { at: self.next_mark()?, value: Value::Null })
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.visit_unit()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let at = self.next_mark()?;
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(self.deeper())? {
            items.push(item);
        }
        Ok(Node { at, value: Value::List(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let at = self.next_mark()?;
        let mut entries = Vec::with_capacity(1);
        while let Some(entry) = access.next_entry_seed(self.deeper(), self.deeper())? {
            entries.push(entry);
        }
        Ok(Node { at, value: Value::Map(merged(entries)) })
    }

    fn visit_enum<A: EnumAccess<'de>>(self, _: A) -> Result<Node, A::Error> {
        Err(de::Error::custom("a value that starts with `!` needs quotes"))
    }
}

/// Puts the entries of the maps under each `<<` in its place. A map's own keys stand, and then those of the first map.
fn merged(entries: Vec<(Node, Node)>) -> Vec<(Node, Node)> {
    let is_merge =
        |(key, value): &(Node, Node)| key.text().is_ok_and(|key| key == "<<") && value.items().iter().all(Node::is_map);
    if !entries.iter().any(is_merge) {
        return entries;
    }
    let name = |key: &Node| key.text().map(str::to_owned).ok();
    let mut seen: HashSet<_> = entries.iter().map(|(key, _)| name(key)).collect();
    let mut all = Vec::new();
    for entry in entries {
        if is_merge(&entry) {
            let inherited = entry.1.items().iter().flat_map(|map| map.entries().unwrap_or_default());
            all.extend(inherited.filter(|(key, _)| seen.insert(name(key))).cloned());
        } else {
            all.push(entry);
        }
    }
    all
}
