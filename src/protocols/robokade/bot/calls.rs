//! An agent's tool calls, read out of the exchanges.

use std::time::Duration;

use serde_json::Value;

use super::rules::hide_tokens;
use crate::conformance::bot::Exchange;
use crate::http::Transcript;
use crate::protocols::robokade::mock::client::Answer;
use crate::protocols::robokade::mock::{MCP_PATH, Tool};

#[derive(Debug)]
pub struct ToolCall {
    /// Its place among the exchanges.
    pub exchange: usize,
    pub at: Duration,
    pub tool: Tool,
    pub args: Value,
    pub told: Option<Told>,
}

/// What the mock answered, as far as a judge needs it.
#[derive(Debug, Default)]
pub struct Told {
    pub at: Duration,
    pub refusal: Option<String>,
    pub over: bool,
    pub turn: bool,
    pub ended: bool,
    /// For a coach who is asked for a move: the moves to choose from.
    pub asked: Vec<String>,
    /// Whether its player asks for a token.
    pub wants_token: bool,
}

#[derive(Debug, Default)]
pub struct Calls {
    pub all: Vec<ToolCall>,
    read: usize,
}

impl ToolCall {
    pub fn succeeded(&self, tool: Tool) -> bool {
        self.tool == tool && self.told.as_ref().is_some_and(|told| told.refusal.is_none())
    }

    pub fn refusal(&self) -> Option<&str> {
        self.told.as_ref()?.refusal.as_deref()
    }

    pub fn was_told(&self, what: impl FnOnce(&Told) -> bool) -> bool {
        self.told.as_ref().is_some_and(what)
    }

    /// Polling get_state is a way to wait too.
    pub fn waits(&self) -> bool {
        matches!(self.tool, Tool::WaitForUpdate | Tool::GetState)
    }
}

impl Calls {
    /// Takes in the new calls, and the answers that have come since. Hides their tokens before any message can quote one.
    pub fn follow(&mut self, exchanges: &[Exchange], transcript: &Transcript) {
        for (index, exchange) in exchanges.iter().enumerate().skip(self.read) {
            // A request is numbered a moment before it is recorded.
            if exchange.number == 0 {
                break;
            }
            self.read = index + 1;
            hide_tokens(exchange, transcript);
            let mut request = if exchange.path() == MCP_PATH { exchange.json() } else { continue };
            if let Some(tool) = tool_of(&request) {
                let args = request["params"]["arguments"].take();
                self.all.push(ToolCall { exchange: index, at: exchange.at, tool, args, told: None });
            }
        }
        for call in self.all.iter_mut().filter(|call| call.told.is_none()) {
            call.told = exchanges[call.exchange].messages().find_map(|(at, text)| Told::read(at, text));
        }
    }

    pub fn count(&self, which: impl Fn(&ToolCall) -> bool) -> usize {
        self.all.iter().filter(|call| which(call)).count()
    }

    pub fn moves(&self) -> usize {
        self.count(|call| call.succeeded(Tool::Act))
    }

    /// When the agent was first told `what`.
    pub fn first_told(&self, what: impl Fn(&Told) -> bool) -> Option<Duration> {
        self.all.iter().filter_map(|call| call.told.as_ref()).find(|told| what(told)).map(|told| told.at)
    }

    /// The calls made once the agent had been told `what`.
    pub fn after(&self, what: impl Fn(&Told) -> bool) -> Option<&[ToolCall]> {
        let told = self.first_told(what)?;
        Some(&self.all[self.all.partition_point(|call| call.at <= told)..])
    }
}

impl Told {
    fn read(at: Duration, event: &str) -> Option<Self> {
        let answer = Answer::of(&serde_json::from_str(event).ok()?);
        let asked = answer.get("role") == "coach" && answer.get("messages")[0].is_object();
        Some(Self {
            at,
            refusal: answer.is_refusal().then(|| answer.body["error"]["code"].as_str().unwrap_or_default().into()),
            over: answer.is_over(),
            turn: answer.is_turn(),
            ended: answer.is_ended(),
            wants_token: answer.get("messages").to_string().contains("token"),
            asked: if asked { answer.moves() } else { Vec::new() },
        })
    }
}

/// The tool that a JSON-RPC request calls.
pub fn tool_of(request: &Value) -> Option<Tool> {
    Tool::named(request["params"]["name"].as_str().filter(|_| request["method"] == "tools/call")?)
}
