//! The values that a scenario reads as `$name`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use super::Values;
use crate::finding::Stop;
use crate::input::{InputError, unknown_name};

const RESERVED_IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

pub(super) struct Variables<'a> {
    /// Those of `save` steps and of actors, which hide the protocol's.
    pub saved: &'a BTreeMap<String, Value>,
    pub own: Values,
    /// Whether an unknown name is a mistake. If not, it is ordinary text.
    pub is_strict: bool,
}

impl Variables<'_> {
    fn all(&self) -> impl Iterator<Item = (&str, &Value)> {
        let saved = self.saved.iter().map(|(name, value)| (name.as_str(), value));
        self.own.iter().map(|(name, value)| (*name, value)).chain(saved)
    }

    /// The variable with the longest name that `text` starts with.
    fn at_start_of(&self, text: &str) -> Result<Option<(&str, &Value)>, Stop> {
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let is_whole = |rest: &str| !self.is_strict || !rest.starts_with(is_in_name);
        let named = self.all().filter(|(name, _)| text.strip_prefix(name).is_some_and(is_whole));
        match named.max_by_key(|(name, _)| name.len()) {
            None if self.is_strict && text.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                let name = text.split(|c| !is_in_name(c) && c != '.').next().unwrap_or_default();
                let hint = unknown_name(name, &Vec::from_iter(self.all().map(|(name, _)| name)));
                Err(Stop::Error(InputError::new(format!("`${name}` has no value here")).hint(hint).into()))
            }
            found => Ok(found),
        }
    }

    fn fill(&self, text: &str, escape: impl Fn(&str) -> Cow<'_, str>) -> Result<String, Stop> {
        let mut parts = text.split('$');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match self.at_start_of(part)? {
                Some((name, Value::String(value))) => filled.extend([&*escape(value), &part[name.len()..]]),
                Some((name, value)) => filled.extend([&*escape(&value.to_string()), &part[name.len()..]]),
                None => filled.extend(["$", part]),
            }
        }
        Ok(filled)
    }

    pub fn text(&self, text: &str) -> Result<String, Stop> {
        self.fill(text, |value| value.into())
    }

    pub fn path(&self, path: &str) -> Result<String, Stop> {
        self.fill(path, |value| utf8_percent_encode(value, RESERVED_IN_URL).into())
    }

    /// A string that is one variable and nothing else becomes its value, of whatever type.
    pub fn json(&self, json: &Value) -> Result<Value, Stop> {
        match json {
            Value::String(text) => match self.all().filter(|(name, _)| text.strip_prefix('$') == Some(name)).last() {
                Some((_, value)) => Ok(value.clone()),
                None => self.text(text).map(Value::from),
            },
            Value::Array(items) => items.iter().map(|item| self.json(item)).collect(),
            Value::Object(fields) => fields.iter().map(|(key, value)| Ok((key.clone(), self.json(value)?))).collect(),
            Value::Null | Value::Bool(_) | Value::Number(_) => Ok(json.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_value_keeps_its_type_and_is_escaped_only_in_a_path() {
        let saved = BTreeMap::from([("id".into(), json!("a/b $ply")), ("ply".into(), json!(2))]);
        let variables = Variables { saved: &saved, own: vec![("ply", json!(1))], is_strict: true };
        assert_eq!(variables.json(&json!({"a": ["$ply", "$id, $5"]})).unwrap(), json!({"a": [2, "a/b $ply, $5"]}));
        assert_eq!(variables.path("/x/$id/$ply").unwrap(), "/x/a%2Fb%20%24ply/2");
        assert!(variables.text("$idea").is_err());
        assert_eq!(Variables { is_strict: false, ..variables }.text("$other").unwrap(), "$other");
    }
}
