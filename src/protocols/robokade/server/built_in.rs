//! What only the built-in mock can be made to show: its switches, and the local play MCP's Quick match.

use std::sync::Arc;

use serde_json::{Value, json};

use super::checks::{Checks, NAME};
use crate::finding::Stop;
use crate::http::{Time, block_on};
use crate::protocols::robokade::mock::client::Answer;
use crate::protocols::robokade::mock::{Chat, Lobby, Queue, Tool};
use crate::rules::Game;
use crate::spec::robokade::*;

fn require_built_in(checks: &Checks, otherwise: &str) -> Result<(), Stop> {
    if checks.endpoint.is_built_in() { Ok(()) } else { Err(Stop::skip(otherwise)) }
}

pub fn unavailable(checks: &mut Checks) -> Result<(), Stop> {
    require_built_in(checks, "an outside connector cannot be made full, or be switched off")?;
    let (code, mut connection) = (checks.code(Game::Chess, "agent,bot:easy")?, checks.connect("touchmove")?);
    for (connector, refusal) in [("busy", "BUSY"), ("off", "OFF")] {
        let switch = checks.endpoint.http.post("/_control/service").json(&json!({"connector": connector}));
        checks.fetch(JOIN_UNAVAILABLE, switch)?;
        let answer = checks.call(&mut connection, Tool::JoinMatch, json!({"code": code, "name": NAME}))?;
        checks.check(JOIN_UNAVAILABLE, answer.is(refusal), (refusal, &answer));
    }
    Ok(())
}

pub fn quick_match(checks: &mut Checks) -> Result<(), Stop> {
    require_built_in(checks, "Quick match belongs to the local play MCP, and not to the hosted connector")?;
    let lobby = Lobby::new(Time::real(), checks.endpoint.config.seed);
    let called_off = play_until_left(checks, &lobby, 2)?;
    let why = called_off.is("ENDED") && called_off.get("reason") == "person_left";
    checks.check(QUICK_FORFEIT, why, ("ENDED person_left after 2 moves each", &called_off));
    let forfeit = play_until_left(checks, &lobby, 3)?;
    checks.require(
        QUICK_FORFEIT,
        forfeit.is_over() && forfeit.get("result")["you"] == "won",
        ("a win after 3 moves each", &forfeit),
    )
}

/// The last update of a Quick match whose person leaves after `moves` each.
fn play_until_left(checks: &mut Checks, lobby: &Arc<Lobby>, moves: usize) -> Result<Answer, Stop> {
    let chat = Chat::new(lobby.clone(), Some(Queue::new(Some(moves))));
    let call = |checks: &mut Checks, tool, args: Value| {
        let reply = block_on(chat.call(tool, &args.as_object().cloned().unwrap_or_default(), None));
        let guided = reply["next"].is_string() && reply["session"].is_object();
        let answer = Answer::of(&json!({"result": {"structuredContent": reply}}));
        checks.check(QUICK_NEXT, guided, ("next and session", &answer));
        answer
    };
    let queued = call(checks, Tool::FindMatch, json!({"game": "shogi", "name": NAME}));
    checks.require(QUICK_PAIRING, !queued.is_refusal(), ("a place in the queue", &queued))?;
    let mut update = call(checks, Tool::WaitForUpdate, json!({}));
    checks.require(
        QUICK_PAIRING,
        *update.get("paired") == true && update.get("opponent") == "person",
        ("a person", &update),
    )?;
    let said = call(checks, Tool::Say, json!({"text": "Good luck!"}));
    checks.check(QUICK_CHAT, said.is("CHAT_CLOSED"), ("CHAT_CLOSED", &said));
    while let Some(action) = update.actions().pop() {
        call(checks, Tool::Act, action);
        update = call(checks, Tool::WaitForUpdate, json!({}));
    }
    Ok(update)
}
