//! Our agent in a seat: getting in, waiting, and getting out.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::checks::{Checks, NAME, failed, is_label};
use crate::finding::Stop;
use crate::http::block_on;
use crate::process::interrupted;
use crate::protocols::robokade::mock::Tool;
use crate::protocols::robokade::mock::client::{Answer, Connection};
use crate::spec::ClauseId;
use crate::spec::robokade::*;

const BAD_NAMES: [&str; 9] = [
    "Agent",
    "Player",
    "Bot",
    "AI",
    "Assistant",
    "Twenty-five characters ab",
    "<b>Codex</b>",
    "棋士",
    "https://a.example",
];

pub struct Guest {
    pub connection: Connection,
    pub joined: Answer,
    /// The last update.
    pub seen: Answer,
    /// How long the server may take to give it a turn.
    pub turn_timeout: Duration,
}

impl Checks<'_> {
    pub fn join(&mut self, code: &str) -> Result<Guest, Stop> {
        let mut connection = self.connect("touchmove")?;
        let joined = self.call(&mut connection, Tool::JoinMatch, json!({"code": code, "name": NAME}))?;
        self.seated(JOIN_SEAT, connection, joined)
    }

    /// Tries every kind of bad name before a good one, and then the code again as another agent.
    pub fn join_the_hard_way(&mut self, code: &str) -> Result<Guest, Stop> {
        let mut connection = self.connect("touchmove")?;
        for name in BAD_NAMES {
            let answer = self.call(&mut connection, Tool::JoinMatch, json!({"code": code, "name": name}))?;
            // A length or a pattern in the tool's schema refuses a name before the tool sees it.
            let by_schema =
                answer.is_refusal() && !name.chars().all(|c| c.is_ascii_alphabetic()) && answer.is_schema_error();
            if !answer.is("BAD_NAME") && !by_schema {
                self.evidence.breach(self.breach(JOIN_BAD_NAME, (format!("BAD_NAME for `{name}`"), &answer)));
            }
            if !answer.is_refusal() {
                return self.seated(JOIN_SEAT, connection, answer);
            }
        }
        let joined = self.call(&mut connection, Tool::JoinMatch, json!({"code": code, "name": NAME}))?;
        let clause = if joined.is("BAD_NAME") { JOIN_SEAT } else { JOIN_CODE_KEPT };
        let guest = self.seated(clause, connection, joined)?;
        self.evidence.held(JOIN_BAD_NAME);
        let mut rival = self.connect("touchmove")?;
        let answer = self.call(&mut rival, Tool::JoinMatch, json!({"code": code, "name": "Touchmove Rival"}))?;
        block_on(rival.close());
        self.check(JOIN_CODE_USED, answer.is("CODE_USED"), ("CODE_USED for a second agent", &answer));
        Ok(guest)
    }

    pub fn seated(&mut self, clause: ClauseId, connection: Connection, joined: Answer) -> Result<Guest, Stop> {
        self.require(clause, !joined.is_refusal(), ("the seat", &joined))?;
        self.check(JOIN_TAG, is_label(joined.get("tag"), "AG-", 4), ("a tag like AG-3F9A", joined.get("tag")));
        Ok(Guest { connection, seen: joined.clone(), joined, turn_timeout: self.endpoint.http.timeout() })
    }

    pub fn check_role(&mut self, guest: &Guest, role: &str) {
        self.check(JOIN_ROLE, guest.joined.get("role") == role, (format!("role {role}"), guest.joined.get("role")));
    }

    pub fn tool(&mut self, guest: &mut Guest, tool: Tool, args: Value) -> Result<Answer, Stop> {
        self.call(&mut guest.connection, tool, args)
    }

    pub fn play(&mut self, guest: &mut Guest, mv: &str) -> Result<Answer, Stop> {
        self.tool(guest, Tool::Act, json!({"name": "move", "args": {"move": mv}}))
    }

    pub fn say(&mut self, guest: &mut Guest) -> Result<Answer, Stop> {
        self.tool(guest, Tool::Say, json!({"text": "Good luck!"}))
    }

    /// Waits, unless the last update says so already, for the agent's turn or the end of the match.
    pub fn await_turn(&mut self, guest: &mut Guest) -> Result<(), Stop> {
        const POLL: Duration = Duration::from_millis(50);
        let (started, mut waits) = (Instant::now(), 0);
        while !guest.seen.is_turn() && !guest.seen.is_over() {
            if interrupted() {
                return Err(Stop::skip("interrupted"));
            }
            let stuck = guest.seen.is_refusal() || guest.seen.is_ended() || started.elapsed() > guest.turn_timeout;
            if stuck {
                let mut breach = self.breach(UPDATE_TURN, ("an update with yourTurn", &guest.seen));
                breach.timed_out = started.elapsed() > guest.turn_timeout;
                return Err(breach.into());
            }
            waits += 1;
            std::thread::sleep(if waits > 2 { POLL } else { Duration::ZERO });
            guest.seen = self.tool(guest, Tool::WaitForUpdate, json!({}))?;
        }
        if guest.seen.is_turn() {
            self.evidence.held(UPDATE_TURN);
        }
        self.check_untrusted(&guest.seen);
        Ok(())
    }

    /// An update if one comes soon, and otherwise an empty answer.
    pub fn brief_wait(&self, guest: &mut Guest, limit: Duration) -> Result<Answer, Stop> {
        let wait = guest.connection.call(Tool::WaitForUpdate, json!({}));
        let answer = block_on(async { tokio::time::timeout(limit, wait).await }).unwrap_or(Ok(Answer::default()));
        answer.map_err(|error| failed(MCP_TRANSPORT, error))
    }

    fn check_untrusted(&mut self, update: &Answer) {
        let inside =
            crate::protocols::robokade::mock::client::find_key(update.get("_untrusted"), "observation").is_some();
        let outside = !update.get("observation").is_null();
        if inside || outside || update.is_turn() {
            let keys: Vec<&String> = update.body.as_object().into_iter().flat_map(|fields| fields.keys()).collect();
            let expected = "the observation inside _untrusted, and nowhere else";
            self.check(UPDATE_UNTRUSTED, inside && !outside, (expected, format!("the fields {keys:?}")));
        }
    }

    pub fn check_leaving(&mut self, guest: &mut Guest) -> Result<(), Stop> {
        let action = guest.seen.actions().pop().filter(|_| guest.seen.is_turn());
        let left = self.tool(guest, Tool::Leave, json!({}))?;
        self.require(END_LEAVE, !left.is_refusal() || left.is_ended(), ("leave to succeed", &left))?;
        let Some(action) = action else { return Ok(()) };
        let answer = self.tool(guest, Tool::Act, action)?;
        self.require(END_LEAVE, answer.is_refusal(), ("a refusal of a move after leave", &answer))?;
        if answer.is("ENDED") && answer.body.is_object() {
            let explained = answer.get("reason").is_string() && answer.get("reasonText").is_string();
            self.check(END_REASON, explained, ("reason and reasonText", &answer));
        }
        Ok(())
    }
}

/// A seat on somebody's server is not left hanging, however the case ended.
impl Drop for Guest {
    fn drop(&mut self) {
        block_on(self.connection.leave());
    }
}
