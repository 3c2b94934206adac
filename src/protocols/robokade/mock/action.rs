//! An action in either of its two shapes. Neither may have a key too many.

use serde_json::{Map, Value};

use super::Refused;
use crate::input::excerpt;

/// The move of the `act` tool's `{"name": "move", "args": {"move": …}}`.
pub fn from_tool(call: &Map<String, Value>) -> Result<&str, Refused> {
    no_keys_but(call, &["name", "args"])?;
    is_move(call.get("name"), "name")?;
    let args = call.get("args").and_then(Value::as_object).ok_or_else(|| illegal("args must be an object"))?;
    no_keys_but(args, &["move"])?;
    move_of(args)
}

/// The move of the page API's `{"type": "move", "move": …}`.
pub fn from_page(action: &Value) -> Result<&str, Refused> {
    let action = action.as_object().ok_or_else(|| illegal("an action must be an object"))?;
    no_keys_but(action, &["type", "move"])?;
    is_move(action.get("type"), "type")?;
    move_of(action)
}

fn no_keys_but(object: &Map<String, Value>, known: &[&str]) -> Result<(), Refused> {
    let extra = object.keys().find(|key| !known.contains(&key.as_str()));
    extra.map_or(Ok(()), |key| Err(illegal(format!("`{}` is an extra key", excerpt(key, 40)))))
}

fn is_move(kind: Option<&Value>, key: &str) -> Result<(), Refused> {
    if kind.is_some_and(|kind| kind == "move") { Ok(()) } else { Err(illegal(format!("{key} must be \"move\""))) }
}

fn move_of(object: &Map<String, Value>) -> Result<&str, Refused> {
    object.get("move").and_then(Value::as_str).ok_or_else(|| illegal("move must be a string"))
}

fn illegal(message: impl Into<String>) -> Refused {
    Refused::IllegalAction(message.into())
}
