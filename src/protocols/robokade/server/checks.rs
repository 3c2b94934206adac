//! The requests and checks that the cases share.

use serde_json::{Value, json};

use crate::conformance::server::{self, unanswered};
use crate::finding::{Divergence, Evidence, Stop};
use crate::http::{HttpCall, HttpError, Reply, block_on};
use crate::protocols::robokade::mock::client::{Answer, Connection, McpError, seat_codes};
use crate::protocols::robokade::mock::{SEATS_PATH, Tool};
use crate::rules::Game;
use crate::spec::robokade::*;
use crate::spec::{ClauseId, Field, Level};

/// Unlike any name that a record may show by itself.
pub const NAME: &str = "Touchmove Probe";

pub type Checks<'a> = server::Checks<'a, ()>;

pub struct JsonReply {
    pub status: u16,
    /// A string, if it is not JSON.
    pub body: Value,
    /// For messages.
    pub summary: String,
}

impl Checks<'_> {
    /// The codes of a fresh match. A server that offers none is not at fault: the route is a mock's.
    pub fn codes(&self, game: Game, seats: &str, accept: bool) -> Result<Vec<String>, Stop> {
        let plan = json!({"game": game.name(), "seats": seats, "accept": accept});
        block_on(seat_codes(&self.endpoint.http, &plan)).map_err(|error| failed(MCP_TRANSPORT, error.into()))?.map_err(
            |reply| {
                let status = reply.status.as_u16();
                Stop::skip(format!(
                    "{SEATS_PATH} answered {status} and no code for {game}, {seats}; give one with --seat-code"
                ))
            },
        )
    }

    pub fn code(&self, game: Game, seats: &str) -> Result<String, Stop> {
        Ok(self.codes(game, seats, true)?.swap_remove(0))
    }

    pub fn connect(&mut self, app: &str) -> Result<Connection, Stop> {
        block_on(Connection::open(&self.endpoint.http, app)).map_err(|error| failed(MCP_TRANSPORT, error))
    }

    pub fn call(&mut self, connection: &mut Connection, tool: Tool, args: Value) -> Result<Answer, Stop> {
        let answer = block_on(connection.call(tool, args)).map_err(|error| match (tool, &error) {
            (Tool::WaitForUpdate, McpError::Http(HttpError::Silent(_))) => failed(UPDATE_TURN, error),
            _ => failed(MCP_TRANSPORT, error),
        })?;
        self.evidence.held(MCP_TRANSPORT);
        if answer.is("BUSY") || answer.is("OFF") {
            if !self.endpoint.is_built_in() {
                return Err(Stop::unreachable(format!("the connector is not taking agents: {answer}")));
            }
        } else if answer.is_refusal() && tool != Tool::GetState {
            let error = &answer.body["error"];
            let shaped = answer.body["ok"] == false && error["code"].is_string() && error["message"].is_string();
            self.check(MCP_ERROR_SHAPE, shaped, ("ok false, and an error with a code and a message", &answer));
        }
        Ok(answer)
    }

    /// Getting no answer breaks `clause`, and a route that the server lacks ends the case.
    pub fn request(&self, clause: ClauseId, call: HttpCall) -> Result<JsonReply, Stop> {
        self.fetch(clause, call).map(|reply| self.json_reply(&reply))
    }

    pub fn json_reply(&self, reply: &Reply) -> JsonReply {
        let (status, body) = (reply.status.as_u16(), reply.json().unwrap_or_else(|_| json!(reply.text())));
        let summary = format!("HTTP {status} {}", self.endpoint.transcript.quote(&body.to_string(), 200));
        JsonReply { status, body, summary }
    }

    pub fn fetch(&self, clause: ClauseId, call: HttpCall) -> Result<Reply, Stop> {
        let reply = self.send(clause, "a request", call.without_retry())?;
        match reply.status.as_u16() {
            status @ (404 | 405 | 501) => {
                Err(Stop::Ended(format!("the server does not offer the route (HTTP {status})")))
            }
            _ => Ok(reply),
        }
    }
}

/// How a case ends whose call, which tests `clause`, got no MCP answer.
pub fn failed(clause: ClauseId, error: McpError) -> Stop {
    match error {
        McpError::Http(error) => unanswered(clause, &error),
        McpError::Status { .. } | McpError::Unanswered(_) => {
            Divergence::new(clause, Field::Process, format!("the server {error}"))
                .kind("no MCP answer")
                .level(Level::Must)
                .into()
        }
    }
}

/// Withdraws what has held of `clauses` if their checks were cut short, since the rest may be those that matter.
pub fn all_or_none<T>(end: Result<T, Stop>, clauses: &[ClauseId], evidence: &mut Evidence) -> Result<T, Stop> {
    end.inspect_err(|_| evidence.held.retain(|clause| !clauses.contains(clause)))
}

/// Whether `text` is `prefix` and then `length` letters or digits.
pub fn is_label(text: &Value, prefix: &str, length: usize) -> bool {
    let rest = text.as_str().and_then(|text| text.strip_prefix(prefix));
    rest.is_some_and(|rest| rest.len() == length && rest.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}
