//! An answer as a scenario sees it, and how it differs from what is expected.

use serde_json::Value;

use super::Flaw;
use super::variables::Variables;
use crate::finding::Stop;
use crate::http::{Message, Reply, Transcript};
use crate::scenario::wire::ResponsePattern;
use crate::scenario::wire::matcher::{Mismatch, mismatch};

/// How much of an answer a message quotes.
const QUOTED: usize = 200;

/// An HTTP answer, a tool's answer, or an event.
#[derive(Debug, Clone, Default)]
pub struct Response {
    pub status: Option<u16>,
    /// An object, by names in lower case.
    pub headers: Value,
    pub body: String,
    pub json: Option<Value>,
    pub refusal: Option<ErrorCode>,
    /// The exchanges up to it, if others have followed.
    pub proof: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ErrorCode {
    Code(String),
    /// It has no field for a code, so one counts wherever its text has it.
    Text,
    /// It lacks the code that it owes, and another clause has been blamed for that.
    Misshapen,
}

impl Response {
    pub fn of(reply: &Reply) -> Self {
        let json: Option<Value> = reply.json().ok();
        let code = json.as_ref().and_then(|json| json["error"].as_str()).map(|code| ErrorCode::Code(code.into()));
        let headers = reply.headers.iter().map(|(name, value)| (name.as_str(), value.to_str().unwrap_or_default()));
        Self {
            status: Some(reply.status.as_u16()),
            headers: headers.collect(),
            body: reply.text().into(),
            refusal: (!reply.status.is_success()).then(|| code.unwrap_or(ErrorCode::Text)),
            json,
            proof: Vec::new(),
        }
    }

    fn has_error(&self, word: &str) -> bool {
        match (word, &self.refusal) {
            ("none", refusal) => refusal.is_none(),
            (_, None) => false,
            ("any", _) | (_, Some(ErrorCode::Misshapen)) => true,
            (_, Some(ErrorCode::Code(code))) => code == word,
            (_, Some(ErrorCode::Text)) => self.body.contains(word),
        }
    }

    /// How it departs from `pattern`, and the kind of that. `what` is the request, and `transcript` knows the secrets.
    pub(super) fn difference(
        &self,
        pattern: &ResponsePattern,
        what: &str,
        variables: &Variables<'_>,
        transcript: &Transcript,
    ) -> Result<Option<(Flaw, String)>, Stop> {
        let status = self.status.map(|status| status.to_string());
        if !pattern.allows_status(self.status.unwrap_or_default())
            || pattern.error.as_ref().is_some_and(|codes| !codes.allow(|word| self.has_error(word)))
        {
            let error = pattern.error.iter().map(|codes| match codes.to_string().as_str() {
                "none" => "a success".into(),
                "any" => "a refusal".into(),
                codes => codes.to_owned(),
            });
            let expected: Vec<String> = pattern.status.iter().map(ToString::to_string).chain(error).collect();
            let actual = format!("{} {}", status.as_deref().unwrap_or_default(), transcript.quote(&self.body, QUOTED));
            let flaw = Flaw::differs(&format!("the answer to {what}"), actual.trim(), expected.join(" "));
            return Ok(Some((flaw, status.map(|status| format!("status {status}")).unwrap_or_default())));
        }
        let body = pattern.body.as_ref().map(|_| Value::from(self.body.as_str()));
        let parts = [
            ("the JSON", self.json.as_ref(), &pattern.json),
            ("the header", Some(&self.headers), &pattern.headers),
            ("the body", body.as_ref(), &pattern.body),
        ];
        for (part, found, wanted) in parts {
            let Some(wanted) = wanted.as_ref().map(|wanted| variables.json(wanted)).transpose()? else { continue };
            if let Some(Mismatch { at, pattern, found }) = mismatch(found, &wanted) {
                let part = if at.is_empty() { part.into() } else { format!("`{}`", &at[1..]) };
                let found = found.map_or("missing".into(), |found| transcript.quote(&found.to_string(), QUOTED));
                let flaw = Flaw::differs(&format!("in the answer to {what}, {part}"), found, pattern);
                return Ok(Some((flaw, String::new())));
            }
        }
        Ok(None)
    }
}

/// An answer's status and the start of its body, with any token in it hidden.
pub fn summary(reply: &Reply) -> String {
    let (status, headers, body) = (reply.status, reply.headers.clone(), reply.body.clone());
    let transcript = Transcript::default();
    transcript.record(0, Message::Response { status, headers, body });
    format!("{} {}", status.as_u16(), transcript.quote(&reply.text(), QUOTED)).trim_end().into()
}
