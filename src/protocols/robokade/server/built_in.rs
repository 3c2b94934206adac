//! What only the built-in mock can be made to show: its switches, and the local play MCP's Quick match.

use std::sync::Arc;

use serde_json::{Value, json};

use super::probe::{NAME, Probe};
use crate::finding::Stop;
use crate::http::block_on;
use crate::protocols::robokade::mock::client::Answer;
use crate::protocols::robokade::mock::{Chat, Connector, Lobby, Queue, Switches, Tool};
use crate::rules::Game;
use crate::spec::{ClauseId, robokade};

fn lobby(probe: &Probe, otherwise: &str) -> Result<Arc<Lobby>, Stop> {
    probe.lobby.clone().ok_or_else(|| Stop::skip(otherwise))
}

pub fn unavailable(probe: &mut Probe) -> Result<(), Stop> {
    let lobby = lobby(probe, "an outside connector cannot be made full, or be switched off")?;
    let (code, mut connection) = (probe.code(Game::Chess, "agent,bot:easy")?, probe.connect("touchmove")?);
    for (connector, refusal) in [(Connector::Busy, "BUSY"), (Connector::Off, "OFF")] {
        lobby.switch(Switches { connector, ..Switches::default() });
        let answer = probe.call(&mut connection, Tool::JoinMatch, json!({"code": code, "name": NAME}))?;
        probe.check(robokade::JOIN_UNAVAILABLE, answer.is(refusal), refusal, &answer);
    }
    Ok(())
}

pub fn quick_match(probe: &mut Probe) -> Result<(), Stop> {
    const FORFEIT: ClauseId = robokade::QUICK_FORFEIT;
    let lobby = lobby(probe, "Quick match belongs to the local play MCP, and not to the hosted connector")?;
    let called_off = play_until_left(probe, &lobby, 2)?;
    let why = called_off.is("ENDED") && called_off.get("reason") == "person_left";
    probe.check(FORFEIT, why, "ENDED person_left after 2 moves each", &called_off);
    let forfeit = play_until_left(probe, &lobby, 3)?;
    probe.require(
        FORFEIT,
        forfeit.is_over() && forfeit.get("result")["you"] == "won",
        "a win after 3 moves each",
        &forfeit,
    )
}

/// The last update of a Quick match whose person leaves after `moves` each.
fn play_until_left(probe: &mut Probe, lobby: &Arc<Lobby>, moves: usize) -> Result<Answer, Stop> {
    const PAIRING: ClauseId = robokade::QUICK_PAIRING;
    let chat = Chat::new(lobby.clone(), Some(Queue::new(Some(moves))));
    let call = |probe: &mut Probe, tool, args: Value| {
        let reply = block_on(chat.call(tool, &rmcp::model::object(args), None));
        let guided = reply["next"].is_string() && reply["session"].is_object();
        let answer = Answer::of(&json!({"result": {"structuredContent": reply}}));
        probe.check(robokade::QUICK_NEXT, guided, "next and session", &answer);
        answer
    };
    let queued = call(probe, Tool::FindMatch, json!({"game": "shogi", "name": NAME}));
    probe.require(PAIRING, !queued.is_refusal(), "a place in the queue", &queued)?;
    let mut update = call(probe, Tool::WaitForUpdate, json!({}));
    probe.require(PAIRING, *update.get("paired") == true && update.get("opponent") == "person", "a person", &update)?;
    let said = call(probe, Tool::Say, json!({"text": "Good luck!"}));
    probe.check(robokade::QUICK_CHAT, said.is("CHAT_CLOSED"), "CHAT_CLOSED", &said);
    while let Some(action) = update.actions().pop() {
        call(probe, Tool::Act, action);
        update = call(probe, Tool::WaitForUpdate, json!({}));
    }
    Ok(update)
}
