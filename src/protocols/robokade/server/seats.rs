//! The cases that take a seat.

use std::io::Write;
use std::time::Duration;

use serde_json::json;

use super::checks::{Checks, NAME, failed};
use super::guest::Guest;
use super::play::Match;
use super::site;
use crate::finding::Stop;
use crate::http::block_on;
use crate::protocols::robokade::mock::Tool;
use crate::protocols::robokade::mock::client::Answer;
use crate::rules::Game;
use crate::spec::robokade::*;

const AGAINST_BOT: &str = "agent,bot:easy";
/// The spec's 45 s, and time for the answer to arrive.
pub const WAIT_LIMIT: Duration = Duration::from_secs(50);

pub fn tools(checks: &mut Checks) -> Result<(), Stop> {
    let mut connection = checks.connect("touchmove")?;
    let listed = block_on(connection.tools()).map_err(|error| failed(MCP_TRANSPORT, error))?;
    let (has, shown) = (|tool: Tool| listed.iter().any(|name| name == tool.name()), listed.join(", "));
    for tool in Tool::ALL {
        match tool {
            _ if tool.is_for_queue() => checks.check(MCP_NO_QUEUE, !has(tool), (format!("no {}", tool.name()), &shown)),
            Tool::GetState => checks.check(MCP_GET_STATE, has(tool), ("get_state among the tools", &shown)),
            _ => checks.check(MCP_TOOLS, has(tool), (format!("{} among the tools", tool.name()), &shown)),
        };
    }
    block_on(connection.close());
    Ok(())
}

fn rejoin(checks: &mut Checks, guest: &mut Guest) -> Result<(), Stop> {
    let answer = checks.tool(guest, Tool::JoinMatch, json!({"name": NAME}))?;
    let same = !answer.is_refusal() && answer.get("seat") == guest.joined.get("seat");
    checks.check(JOIN_REJOIN, same, ("the same seat", &answer));
    Ok(())
}

pub fn idle_wait(checks: &mut Checks) -> Result<(), Stop> {
    let mut guest = checks.join(&checks.codes(Game::Chess, AGAINST_BOT, false)?[0])?;
    guest.connection.set_timeout(WAIT_LIMIT);
    let skip_ahead = async {
        loop {
            tokio::time::sleep(Duration::from_millis(20)).await;
            checks.endpoint.skip(Duration::from_secs(15));
        }
    };
    let waited = block_on(async {
        tokio::select! {
            waited = guest.connection.call(Tool::WaitForUpdate, json!({})) => waited,
            never = skip_ahead => never,
        }
    });
    waited.map_err(|error| failed(UPDATE_WAIT_LIMIT, error))?;
    checks.evidence.held(UPDATE_WAIT_LIMIT);
    Ok(())
}

pub fn refusals(checks: &mut Checks) -> Result<(), Stop> {
    let mut guest = checks.join(&checks.code(Game::Chess, AGAINST_BOT)?)?;
    // A server that takes no move at all is not blamed for its refusals.
    let mut game = Match::new(Some(Game::Chess), checks);
    game.open(checks, &mut guest)?;
    game.check_refusals(checks, &mut guest)
}

pub fn second_move(checks: &mut Checks) -> Result<(), Stop> {
    let mut guest = checks.join(&checks.code(Game::Chess, AGAINST_BOT)?)?;
    Match::new(Some(Game::Chess), checks).check_wait_update(checks, &mut guest)
}

fn may_talk(checks: &mut Checks, guest: &mut Guest) -> Result<(), Stop> {
    let said = checks.say(guest)?;
    checks.check(ROLE_PLAY_CHAT, !said.is_refusal(), ("say to succeed", &said));
    Ok(())
}

pub fn whole_match(checks: &mut Checks, game: Game, seats: &str) -> Result<(), Stop> {
    let mut guest = checks.join(&checks.code(game, seats)?)?;
    if Match::new(Some(game), checks).play_out(checks, &mut guest)? {
        outlasts_match(checks, &mut guest)?;
        site::replays(checks, game)?;
    }
    Ok(())
}

/// A wait that is still open after a moment is a seat that still stands.
fn outlasts_match(checks: &mut Checks, guest: &mut Guest) -> Result<(), Stop> {
    let mut answer = checks.brief_wait(guest, Duration::from_millis(500))?;
    if answer.body.is_null() {
        // Or the server is only slow to say that it has ended.
        answer = checks.tool(guest, Tool::GetState, json!({})).ok().filter(Answer::is_ended).unwrap_or(answer);
    }
    // A seat may end at any time for a reason of the player's, such as a closed page.
    let by_player = ["new_match", "reload", "host_silent", "game_gone", "seat_changed"]
        .iter()
        .any(|reason| answer.get("reason") == reason);
    let stands = by_player || !(answer.is_refusal() || answer.is_ended());
    checks.check(UPDATE_AFTER_OVER, stands, ("the seat to stay after phase over", &answer));
    Ok(())
}

pub fn opponent(checks: &mut Checks) -> Result<(), Stop> {
    let mut guest = checks.join(&checks.code(Game::Chess, "agent,human")?)?;
    checks.check_role(&guest, "opponent");
    checks.await_turn(&mut guest)?;
    opponent_chat(checks, &mut guest, true)?;
    match Match::new(Some(Game::Chess), checks).play_out(checks, &mut guest) {
        Ok(true) => opponent_chat(checks, &mut guest, false),
        Err(Stop::Diverged(divergence)) if divergence.clause == UPDATE_TURN => {
            Err(Stop::Ended("nobody plays the person's seat".into()))
        }
        end => end.map(drop),
    }
}

fn opponent_chat(checks: &mut Checks, guest: &mut Guest, closed: bool) -> Result<(), Stop> {
    let said = checks.say(guest)?;
    let expected = if closed { "CHAT_CLOSED during the match" } else { "open chat after the match" };
    checks.check(ROLE_OPPONENT_CHAT, said.is("CHAT_CLOSED") == closed, (expected, &said));
    Ok(())
}

fn coaching(checks: &mut Checks, guest: &mut Guest) -> Result<(), Stop> {
    if guest.seen.observation().is_none() {
        // Accept wakes a coach, but it may have come with the join.
        guest.seen = checks.brief_wait(guest, Duration::from_secs(2))?;
    }
    checks.check(ROLE_COACH_SEAT, !guest.seen.is_turn(), ("yourTurn false for a coach", &guest.seen));
    let action = guest.seen.actions().pop().unwrap_or_else(|| json!({"name": "move", "args": {"move": "e2e4"}}));
    let answer = checks.tool(guest, Tool::Act, action)?;
    checks.check(ROLE_COACH_ONLY, answer.is("COACH_ONLY"), ("COACH_ONLY", &answer));
    may_talk(checks, guest)
}

/// All that one seat allows, whatever its game and its role. A person may be at the panel.
pub fn given_code(checks: &mut Checks, code: &str) -> Result<(), Stop> {
    const PERSON_TIMEOUT: Duration = Duration::from_secs(300);
    let mut guest = checks.join_the_hard_way(code).map_err(|stop| match stop {
        Stop::Diverged(divergence) if divergence.clause == JOIN_CODE_KEPT => {
            Stop::skip(format!("the seat code was refused, and may be mistyped or used: {}", divergence.actual))
        }
        stop => stop,
    })?;
    if guest.joined.get("status") != "accepted" {
        let _ = writeln!(std::io::stderr(), "Accept {} in the agent panel.", guest.joined.get("tag"));
    }
    guest.turn_timeout = PERSON_TIMEOUT;
    guest.connection.set_timeout(WAIT_LIMIT);
    let role = guest.joined.get("role").as_str().unwrap_or_default().to_owned();
    checks.check(JOIN_ROLE, ["play", "opponent", "coach"].contains(&&*role), ("a role", &guest.joined));
    if role == "coach" {
        for _ in 0..PERSON_TIMEOUT.as_secs() / WAIT_LIMIT.as_secs() {
            if guest.seen.observation().is_none() && guest.seen.get("status") != "accepted" {
                guest.seen = checks.tool(&mut guest, Tool::WaitForUpdate, json!({}))?;
            }
        }
        return coaching(checks, &mut guest);
    }
    checks.await_turn(&mut guest)?;
    if role == "opponent" { opponent_chat(checks, &mut guest, true) } else { may_talk(checks, &mut guest) }?;
    let mut game = Match::new(guest.joined.get("game").as_str().and_then(Game::named), checks);
    game.check_wait_update(checks, &mut guest)?;
    game.check_refusals(checks, &mut guest)?;
    if game.play_out(checks, &mut guest)? {
        outlasts_match(checks, &mut guest)?;
    }
    rejoin(checks, &mut guest)?;
    checks.check_leaving(&mut guest)
}
