//! A tool's answer, read in whichever shape the spec allows a server to give it.

use std::collections::BTreeSet;
use std::fmt;

use serde_json::{Value, json};

use crate::input::excerpt;

/// Bounds the work on an answer that is made of nothing but keys.
const MAX_KEYS: usize = 5000;

#[derive(Debug, Clone, Default)]
pub struct Answer {
    /// The JSON that the tool gave, or its text as a string.
    pub body: Value,
    /// MCP itself marked it as an error.
    flagged: bool,
}

impl Answer {
    /// Reads a JSON-RPC response to `tools/call`.
    pub fn of(message: &Value) -> Self {
        let Some(result) = message.get("result") else {
            return Self { body: json!({"error": message["error"]}), flagged: true };
        };
        let texts = || result["content"].as_array().into_iter().flatten().filter_map(|block| block["text"].as_str());
        let embedded =
            |text: &str| serde_json::Deserializer::from_str(&text[text.find('{')?..]).into_iter().next()?.ok();
        let body = texts()
            .find_map(|text| serde_json::from_str(text).ok().filter(Value::is_object))
            .or_else(|| result.get("structuredContent").filter(|body| body.is_object()).cloned())
            .or_else(|| texts().filter(|_| result["isError"] != true).find_map(embedded))
            .unwrap_or_else(|| json!(texts().collect::<Vec<_>>().join("\n")));
        Self { body, flagged: result["isError"] == true }
    }

    pub fn is_refusal(&self) -> bool {
        self.flagged || self.body["ok"] == false || !matches!(self.body["error"], Value::Null | Value::Bool(false))
    }

    /// The code in its own field.
    pub fn code(&self) -> Option<&str> {
        [&self.body["error"]["code"], &self.body["code"]].into_iter().find_map(Value::as_str)
    }

    /// Whether it is a refusal with this code. Its message counts only if it has no code of its own.
    pub fn is(&self, code: &str) -> bool {
        let mentions = || strings_in(&self.body).iter().any(|text| text.contains(code));
        self.is_refusal() && self.code().map_or_else(mentions, |stated| stated == code)
    }

    /// Whether an MCP library refused the arguments, before the tool saw them.
    pub fn is_schema_error(&self) -> bool {
        let says = |text: &str| text.contains("-32602") || text.to_lowercase().contains("validation");
        self.body["error"]["code"] == -32602 || self.body.as_str().is_some_and(says)
    }

    /// A field at any depth outside the game's own data. Of several updates, the last counts.
    pub fn get(&self, key: &str) -> &Value {
        search(&self.body, key, false).unwrap_or(&Value::Null)
    }

    /// An object with each field that [`Self::get`] finds, and the observation.
    pub fn flattened(&self) -> Value {
        fn keys_in(value: &Value) -> Vec<&str> {
            match value {
                Value::Object(fields) => {
                    fields.iter().flat_map(|(key, it)| [vec![key.as_str()], keys_in(it)].concat()).collect()
                }
                Value::Array(items) => items.iter().flat_map(keys_in).collect(),
                _ => Vec::new(),
            }
        }
        let keys: BTreeSet<&str> = keys_in(&self.body).into_iter().take(MAX_KEYS).collect();
        let fields = keys.into_iter().filter_map(|key| Some((key, search(&self.body, key, key == "observation")?)));
        fields.map(|(key, value)| (key, value.clone())).collect()
    }

    pub fn is_turn(&self) -> bool {
        *self.get("yourTurn") == true
    }

    pub fn is_over(&self) -> bool {
        self.get("phase") == "over"
    }

    pub fn is_ended(&self) -> bool {
        self.is("ENDED") || self.get("status") == "ended"
    }

    pub fn is_too_big(&self) -> bool {
        *self.get("legalTooBig") == true
    }

    /// Each entry of `legal` as the arguments of an `act`. An entry may list several values.
    pub fn actions(&self) -> Vec<Value> {
        self.get("legal").as_array().into_iter().flatten().flat_map(actions_of).collect()
    }

    /// The moves of `legal`.
    pub fn moves(&self) -> Vec<String> {
        let entries = self.get("legal").as_array().into_iter().flatten();
        let moves = entries.flat_map(|entry| values_of(nested(entry).unwrap_or(entry).get("move").unwrap_or(entry)));
        moves.filter_map(Value::as_str).map(str::to_owned).collect()
    }

    pub fn observation(&self) -> Option<&Value> {
        find_key(&self.body, "observation")
    }

    /// The position, if the observation has a field for it.
    pub fn fen(&self) -> Option<&str> {
        ["fen", "sfen"].into_iter().find_map(|key| find_key(self.observation()?, key)?.as_str())
    }

    /// Each copy of the result: the spec has one in the observation, and Quick match one beside it.
    pub fn results(&self) -> Vec<&Value> {
        let within = self.observation().and_then(|observation| find_key(observation, "result"));
        within.into_iter().chain([self.get("result")]).filter(|result| result.is_object()).collect()
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&excerpt(&self.body.to_string(), 200))
    }
}

/// The shallowest value under `key`, wherever it is.
pub fn find_key<'a>(value: &'a Value, key: &str) -> Option<&'a Value> {
    search(value, key, true)
}

fn search<'a>(value: &'a Value, key: &str, untrusted: bool) -> Option<&'a Value> {
    match value {
        Value::Object(fields) => fields.get(key).or_else(|| {
            let open =
                |name: &str| !matches!(name, "legal" | "actions") && (untrusted || !name.ends_with("_untrusted"));
            fields.iter().filter(|(name, _)| open(name)).find_map(|(_, field)| search(field, key, untrusted))
        }),
        Value::Array(items) => items.iter().rev().find_map(|item| search(item, key, untrusted)),
        _ => None,
    }
}

pub fn strings_in(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings_in).collect(),
        Value::Object(fields) => fields.values().flat_map(strings_in).collect(),
        _ => Vec::new(),
    }
}

/// An entry's parameters, if they do not lie beside its type.
fn nested(entry: &Value) -> Option<&Value> {
    ["args", "params"].into_iter().find_map(|key| entry.get(key).filter(|params| params.is_object()))
}

/// A parameter's one value, or the values that it lists.
fn values_of(param: &Value) -> &[Value] {
    let listed = [param, &param["enum"], &param["values"]].into_iter().find_map(Value::as_array);
    listed.map_or(std::slice::from_ref(param), Vec::as_slice)
}

fn actions_of(entry: &Value) -> Vec<Value> {
    const MAX_ACTIONS: usize = 10_000;
    let Some(params) = nested(entry).unwrap_or(entry).as_object() else {
        return vec![json!({"name": "move", "args": {"move": entry}})];
    };
    let name = entry.get("type").or_else(|| entry.get("name")).cloned().unwrap_or(json!("move"));
    let is_param = |key: &str| nested(entry).is_some() || !matches!(key, "type" | "name");
    let mut actions = vec![json!({"name": name, "args": {}})];
    for (key, param) in params.iter().filter(|(key, _)| is_param(key)) {
        let with = |action: &Value, value: &Value| {
            let mut action = action.clone();
            action["args"][key] = value.clone();
            action
        };
        let product = actions.iter().flat_map(|action| values_of(param).iter().map(move |value| with(action, value)));
        actions = product.take(MAX_ACTIONS).collect();
    }
    actions
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(text: &str, is_error: bool) -> Answer {
        Answer::of(&json!({"result": {"content": [{"type": "text", "text": text}], "isError": is_error}}))
    }

    #[test]
    fn legal_is_read_in_every_likely_shape() {
        let shapes = [
            json!(["e2e4", "d2d4"]),
            json!([{"type": "move", "move": "e2e4"}, {"type": "move", "move": "d2d4"}]),
            json!([{"name": "move", "args": {"move": "e2e4"}}, {"name": "move", "args": {"move": "d2d4"}}]),
            json!([{"type": "move", "params": {"move": ["e2e4", "d2d4"]}}, {"type": "resign"}]),
            json!([{"type": "move", "move": {"enum": ["e2e4", "d2d4"]}}]),
        ];
        for legal in shapes {
            let answer = text(&json!({"update": {"legal": legal}}).to_string(), false);
            assert_eq!(answer.moves(), ["e2e4", "d2d4"]);
            assert_eq!(answer.actions()[1], json!({"name": "move", "args": {"move": "d2d4"}}));
        }
    }

    #[test]
    fn a_code_is_read_wherever_it_is_put() {
        assert!(text(r#"{"ok":false,"error":{"code":"BUSY"}}"#, false).is("BUSY"));
        assert!(text(r#"{"error":"BUSY"}"#, false).is("BUSY"));
        assert!(text("BUSY: try later", true).is("BUSY"));
        assert!(Answer::of(&json!({"error": {"code": -32000, "message": "BUSY"}})).is("BUSY"));
        assert!(!text(r#"{"ok":false,"error":{"code":"OFF","message":"not BUSY"}}"#, true).is("BUSY"));
    }

    #[test]
    fn the_games_own_data_cannot_pose_as_the_servers() {
        assert!(!text(r#"{"_untrusted":{"yourTurn":true}}"#, false).is_turn());
    }
}
