//! An agent's side of the hosted connector. It speaks MCP on the shared HTTP client, so that every
//! wait is bounded and the transcript holds what really crossed the wire.

mod answer;
#[cfg(test)]
mod tests;

use std::time::Duration;

use serde_json::{Value, json};

pub use answer::{Answer, find_key, strings_in};

use super::{MCP_PATH, SEATS_PATH, Tool};
use crate::http::{Client, Event, HttpCall, HttpError, Reply};
use crate::input::excerpt;

const PROTOCOL: &str = "2025-06-18";
const METHOD_NOT_FOUND: i32 = -32601;
const SESSION: &str = "mcp-session-id";
/// How many of the server's own requests are answered during one of ours.
const MAX_SERVED: usize = 16;

/// Each reads after "the server".
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum McpError {
    #[error(transparent)]
    Http(#[from] HttpError),
    #[error("answered {method} with HTTP {status}: {body}")]
    Status { method: String, status: u16, body: String },
    #[error("sent no JSON-RPC answer to {0}")]
    Unanswered(String),
}

/// One MCP session, and so one seat.
pub struct Connection {
    client: Client,
    session: Option<String>,
    protocol: Option<String>,
    last_id: u64,
    /// Whether the last request was given up before its answer.
    abandoned: bool,
}

impl Connection {
    pub async fn open(client: &Client, app: &str) -> Result<Self, McpError> {
        let mut connection =
            Self { client: client.clone(), session: None, protocol: None, last_id: 0, abandoned: false };
        let info = json!({"name": app, "version": env!("CARGO_PKG_VERSION")});
        let hello = json!({"protocolVersion": PROTOCOL, "capabilities": {}, "clientInfo": info});
        let welcome = connection.request("initialize", hello).await?;
        let agreed = welcome["result"]["protocolVersion"].as_str().ok_or(McpError::Unanswered("initialize".into()))?;
        connection.protocol = Some(agreed.into());
        connection.post(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"})).send().await?;
        Ok(connection)
    }

    pub async fn tools(&mut self) -> Result<Vec<String>, McpError> {
        const MAX_PAGES: usize = 20;
        let (mut names, mut page) = (Vec::new(), json!({}));
        for _ in 0..MAX_PAGES {
            let result = self.request("tools/list", page).await?["result"].take();
            let tools = result["tools"].as_array().into_iter().flatten();
            names.extend(tools.filter_map(|tool| tool["name"].as_str()).map(str::to_owned));
            let Some(cursor) = result["nextCursor"].as_str() else { break };
            page = json!({"cursor": cursor});
        }
        Ok(names)
    }

    pub async fn call(&mut self, tool: Tool, arguments: Value) -> Result<Answer, McpError> {
        let message = self.request("tools/call", json!({"name": tool.name(), "arguments": arguments})).await?;
        Ok(Answer::of(&message))
    }

    /// How long each answer may take from now on.
    pub fn set_timeout(&mut self, timeout: Duration) {
        self.client = self.client.with_timeout(timeout);
    }

    /// Gives up any seat and ends the session, without waiting long for a server that has stopped.
    pub async fn leave(&mut self) {
        self.set_timeout(Duration::from_secs(1));
        let _ = self.call(Tool::Leave, json!({})).await;
        self.close().await;
    }

    /// Ends the session, which a server may or may not allow.
    pub async fn close(&self) {
        if self.session.is_some() {
            let _ = self.in_session(self.client.call(axum::http::Method::DELETE, MCP_PATH)).send().await;
        }
    }

    async fn request(&mut self, method: &str, params: Value) -> Result<Value, McpError> {
        if std::mem::take(&mut self.abandoned) {
            // A closed connection does not cancel a request, and a wait that went on would swallow an update.
            let params = json!({"requestId": self.last_id});
            self.post(&json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params})).send().await?;
        }
        self.last_id += 1;
        self.abandoned = true;
        let (id, mut answer, mut served) = (json!(self.last_id), None, 0);
        let is_answer = |message: &Value| message["id"] == id && message.get("method").is_none();
        // The answer is one JSON body, or an event on a stream that the server need not end.
        let take_event = |event: Event| {
            let message: Value = serde_json::from_str(&event.data).unwrap_or_default();
            if let Some(response) = response_to(&message).filter(|_| served < MAX_SERVED) {
                served += 1;
                tokio::spawn(self.post(&response).send());
            }
            answer = Some(message).filter(is_answer);
            answer.is_some()
        };
        let request = json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
        let reply = self.post(&request).send_until(take_event).await?;
        self.abandoned = false;
        if let Some(session) = reply.headers.get(SESSION).and_then(|value| value.to_str().ok()) {
            self.session.get_or_insert_with(|| session.into());
        }
        let answer = answer.or_else(|| reply.json().ok().filter(is_answer));
        answer.ok_or_else(|| match reply.status.as_u16() {
            200..300 => McpError::Unanswered(method.into()),
            status => McpError::Status { method: method.into(), status, body: excerpt(&reply.text(), 200).into() },
        })
    }

    fn post(&self, message: &Value) -> HttpCall {
        self.in_session(
            self.client.post(MCP_PATH).header("accept", "application/json, text/event-stream").json(message),
        )
    }

    fn in_session(&self, call: HttpCall) -> HttpCall {
        let headers = [(SESSION, &self.session), ("mcp-protocol-version", &self.protocol)];
        headers.into_iter().fold(call, |call, (name, value)| match value {
            Some(value) => call.header(name, value),
            None => call,
        })
    }
}

/// What is owed for `message`, if it is a request. We declare no capability, so only a ping succeeds.
fn response_to(message: &Value) -> Option<Value> {
    let (id, method) = message.get("id").zip(message["method"].as_str())?;
    Some(match method {
        "ping" => json!({"jsonrpc": "2.0", "id": id, "result": {}}),
        _ => {
            let error = json!({"code": METHOD_NOT_FOUND, "message": "not offered"});
            json!({"jsonrpc": "2.0", "id": id, "error": error})
        }
    })
}

/// Asks the control route for a match. The inner error is an answer that holds no code.
pub async fn seat_codes(client: &Client, plan: &Value) -> Result<Result<Vec<String>, Reply>, HttpError> {
    let reply = client.post(SEATS_PATH).json(plan).send().await?;
    let body: Value = reply.json().unwrap_or_default();
    let listed = body["codes"].as_array().map_or(std::slice::from_ref(&body["code"]), Vec::as_slice);
    let codes: Vec<String> = listed.iter().filter_map(Value::as_str).map(str::to_owned).collect();
    Ok(if reply.status.is_success() && !codes.is_empty() { Ok(codes) } else { Err(reply) })
}
