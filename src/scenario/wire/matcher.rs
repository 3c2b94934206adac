//! Patterns for JSON. An object matches one that has its keys and more, a list one of the same length, and
//! an object whose one key is an operator, such as `{$type: string}`, whatever that operator allows.

use serde_json::Value;

use super::json;
use crate::scenario::{Node, Problem};

const OPERATORS: [&str; 6] = ["$type", "$absent", "$like", "$one-of", "$not", "$has"];
const TYPES: [&str; 5] = ["string", "number", "boolean", "list", "object"];

/// Reads a pattern, and refuses an operator that is unknown or has the wrong operand.
pub(super) fn read(node: &Node) -> Result<Value, Problem> {
    if node.is_list() {
        return node.items().iter().map(read).collect();
    }
    let Some(entries) = node.entries().ok().filter(|_| node.is_map()) else { return json(node) };
    let entry = |(key, value): &(Node, Node)| {
        if !key.text()?.starts_with('$') {
            return Ok((key.text()?.to_owned(), read(value)?));
        }
        let operator = key.name_in("operator", &OPERATORS)?;
        let operand = match operator {
            _ if entries.len() > 1 => return Err(key.problem(format!("`{operator}` must be the only key of its map"))),
            "$type" => value.name_in("type", &TYPES)?.into(),
            "$absent" => value.flag()?.into(),
            "$like" => value.text()?.into(),
            "$not" => read(value)?,
            _ if value.items().is_empty() => return Err(value.mismatch("one pattern or more")),
            _ => value.items().iter().map(read).collect::<Result<_, _>>()?,
        };
        Ok((operator.to_owned(), operand))
    };
    entries.iter().map(entry).collect()
}

/// Where a value first departs from a pattern.
#[derive(Debug, PartialEq)]
pub struct Mismatch<'a> {
    /// A JSON pointer.
    pub at: String,
    pub pattern: &'a Value,
    pub found: Option<&'a Value>,
}

pub fn matches(found: &Value, pattern: &Value) -> bool {
    mismatch(Some(found), pattern).is_none()
}

/// `found` is `None` for a key that is missing.
pub fn mismatch<'a>(found: Option<&'a Value>, pattern: &'a Value) -> Option<Mismatch<'a>> {
    let within = |key: String, inner: Mismatch<'a>| Mismatch { at: format!("/{key}{}", inner.at), ..inner };
    let operation = pattern.as_object().and_then(|map| map.iter().next()).filter(|(key, _)| key.starts_with('$'));
    let fits = match (operation, found, pattern) {
        (Some((operator, operand)), ..) => allows(operator, operand, found),
        (_, Some(Value::Object(found)), Value::Object(wanted)) => {
            return wanted.iter().find_map(|(key, it)| Some(within(key.clone(), mismatch(found.get(key), it)?)));
        }
        (_, Some(Value::Array(found)), Value::Array(wanted)) if found.len() == wanted.len() => {
            let mut pairs = found.iter().zip(wanted).enumerate();
            return pairs.find_map(|(index, (item, it))| Some(within(index.to_string(), mismatch(Some(item), it)?)));
        }
        // YAML does not tell 7 from "7", so neither does this.
        (_, Some(Value::String(text)), Value::Number(_) | Value::Bool(_)) => {
            text.parse().is_ok_and(|read: Value| read == *pattern)
        }
        _ => found == Some(pattern),
    };
    (!fits).then_some(Mismatch { at: String::new(), pattern, found })
}

fn allows(operator: &str, operand: &Value, found: Option<&Value>) -> bool {
    let mut patterns = operand.as_array().into_iter().flatten();
    match (operator, found) {
        ("$absent", _) => *operand == found.is_none_or(Value::is_null),
        ("$not", _) => mismatch(found, operand).is_some(),
        ("$one-of", _) => patterns.any(|pattern| mismatch(found, pattern).is_none()),
        ("$type", Some(found)) => *operand == type_of(found),
        ("$like", Some(Value::String(text))) => operand.as_str().is_some_and(|pattern| is_like(text, pattern)),
        ("$has", Some(Value::Array(items))) => {
            let mut items = items.iter();
            patterns.all(|pattern| items.any(|item| matches(item, pattern)))
        }
        _ => false,
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "list",
        Value::Object(_) => "object",
    }
}

/// In `pattern`, `?` is a letter or a digit, and `*` any text.
fn is_like(text: &str, pattern: &str) -> bool {
    let text: Vec<char> = text.chars().collect();
    // Whether the pattern so far matches the text up to each length.
    let mut reached: Vec<bool> = (0..=text.len()).map(|length| length == 0).collect();
    for wanted in pattern.chars() {
        if wanted == '*' {
            let first = reached.iter().position(|&it| it).unwrap_or(reached.len());
            reached[first..].fill(true);
        } else {
            let fits = |&c: &char| if wanted == '?' { c.is_ascii_alphanumeric() } else { c == wanted };
            reached = [false].into_iter().chain(reached.iter().zip(&text).map(|(&was, c)| was && fits(c))).collect();
        }
    }
    reached[text.len()]
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_operator_allows_one_value_and_refuses_another() {
        for (pattern, good, bad) in [
            (json!({"$type": "list"}), json!([]), json!({})),
            (json!({"a": {"$absent": true}}), json!({"b": 1}), json!({"a": 0})),
            (json!({"a": {"$absent": false}}), json!({"a": 0}), json!({"a": null})),
            (json!({"$like": "AG-??*"}), json!("AG-3F 9"), json!("AG-3 F9")),
            (json!({"$like": "*a"}), json!("aba"), json!("ab")),
            (json!({"$one-of": [1, {"a": 2}]}), json!({"a": 2, "b": 3}), json!(2)),
            (json!({"$not": true}), json!(false), json!(true)),
            (json!({"$has": [1, 3]}), json!([1, 2, 3]), json!([3, 2, 1])),
            (json!([1, 2]), json!(["1", 2]), json!([1, 2, 3])),
        ] {
            assert!(matches(&good, &pattern) && !matches(&bad, &pattern), "{pattern}");
        }
    }

    #[test]
    fn a_mismatch_says_where() {
        let (found, pattern) = (json!({"a": [{"b": 1}]}), json!({"a": [{"b": 1, "c": 2}]}));
        let expected = Mismatch { at: "/a/0/c".into(), pattern: &json!(2), found: None };
        assert_eq!(mismatch(Some(&found), &pattern), Some(expected));
    }
}
