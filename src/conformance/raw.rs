//! A scenario's raw requests, and its expectations of their answers, for any protocol.

use axum::http::Method;
use serde_json::Value;

use crate::finding::{Divergence, Stop};
use crate::http::{Call, Client, Reply, Transcript};
use crate::input::excerpt;
use crate::scenario::wire::{RawBody, RawRequest, StatusPattern};
use crate::scenario::{Expectation, Scenario};
use crate::spec::{ClauseId, Field, Level};

/// Puts each `(name, value)` in place of `$name`.
pub fn fill(text: &str, variables: &[(&str, String)]) -> String {
    variables.iter().fold(text.to_owned(), |text, (name, value)| text.replace(&format!("${name}"), value))
}

/// The body's media type, and its text.
pub fn body(request: &RawRequest, variables: &[(&str, String)]) -> Option<(&'static str, String)> {
    const FORM: &str = "application/x-www-form-urlencoded";
    Some(match request.body.as_ref()? {
        RawBody::Form(fields) => {
            let fields = fields.iter().map(|(name, value)| (name, fill(value, variables)));
            (FORM, form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish())
        }
        RawBody::Json(json) => ("application/json", fill(&json.to_string(), variables)),
        RawBody::Text(text) => (FORM, fill(text, variables)),
    })
}

/// The request, ready to send. A 429 comes back like any other answer.
pub fn call(request: &RawRequest, http: &Client, token: Option<&str>, variables: &[(&str, String)]) -> Call {
    let method = Method::from_bytes(request.method.to_ascii_uppercase().as_bytes()).unwrap_or_default();
    let mut call = http.call(method, &fill(&request.path, variables)).without_retry();
    if let Some(token) = token {
        call = call.bearer(token);
    }
    if let Some((media_type, text)) = body(request, variables) {
        call = call.body(media_type, text);
    }
    request.headers.iter().fold(call, |call, (name, value)| call.header(name, &fill(value, variables)))
}

/// A breach of a scenario's own `expect`: of the clause that it covers, and otherwise a failure
/// under `fallback`.
pub fn unmet(scenario: &Scenario, fallback: ClauseId, message: impl AsRef<str>) -> Divergence {
    match scenario.clause_for(Field::Wire) {
        Some(clause) => Divergence::new(clause, Field::Wire, message),
        None => Divergence::new(fallback, Field::Wire, message).level(Level::Must),
    }
}

/// The answer that an `expect` of a `response` is about.
pub fn last_reply<'a>(reply: Option<&'a Reply>, scenario: &Scenario, expect: &Expectation) -> Result<&'a Reply, Stop> {
    let problem = || expect.at.problem("`response` is expected, but no `request` has been answered");
    reply.ok_or_else(|| Stop::Error(scenario.document().locate(problem()).into()))
}

/// What was expected and what came, in words, if they differ.
pub fn difference(reply: &Reply, status: Option<&StatusPattern>, json: Option<&Value>) -> Option<(String, String)> {
    let status_fits = status.is_none_or(|status| status.matches(reply.status.as_u16()));
    let json_fits = json.is_none_or(|wanted| reply.json().is_ok_and(|json| contains(&json, wanted)));
    let expected: Vec<String> = status.map(ToString::to_string).into_iter().chain(json.map(Value::to_string)).collect();
    (!status_fits || !json_fits).then(|| (expected.join(" "), summary(reply)))
}

/// An answer's status and the start of its body, with any token in it hidden.
pub fn summary(reply: &Reply) -> String {
    let (status, headers, body) = (reply.status, reply.headers.clone(), reply.body.clone());
    let transcript = Transcript::default();
    transcript.record(0, crate::http::Message::Response { status, headers, body });
    format!("{} {}", status.as_u16(), excerpt(transcript.redact(&reply.text()).trim(), 200)).trim_end().into()
}

/// Whether `json` has all that `wanted` has. YAML does not tell 7 from "7", so neither does this.
fn contains(json: &Value, wanted: &Value) -> bool {
    match (json, wanted) {
        (Value::Object(json), Value::Object(wanted)) => {
            wanted.iter().all(|(key, wanted)| json.get(key).is_some_and(|json| contains(json, wanted)))
        }
        (Value::Array(json), Value::Array(wanted)) => {
            json.len() == wanted.len() && json.iter().zip(wanted).all(|(json, wanted)| contains(json, wanted))
        }
        (Value::String(text), Value::Number(_) | Value::Bool(_)) => {
            text.parse().is_ok_and(|json: Value| json == *wanted)
        }
        _ => json == wanted,
    }
}
