//! The cases that take a seat.

use std::io::Write;
use std::time::Duration;

use serde_json::json;

use super::guest::Guest;
use super::play::Match;
use super::probe::{NAME, Probe};
use super::site;
use crate::finding::Stop;
use crate::http::block_on;
use crate::protocols::robokade::mock::Tool;
use crate::protocols::robokade::mock::client::Answer;
use crate::rules::Game;
use crate::spec::{ClauseId, robokade};

const AGAINST_BOT: &str = "agent,bot:easy";
/// The spec's 45 s, and time for the answer to arrive.
pub const WAIT_LIMIT: Duration = Duration::from_secs(50);

pub fn tools(probe: &mut Probe) -> Result<(), Stop> {
    let mut connection = probe.connect("touchmove")?;
    let listed = block_on(connection.tools()).map_err(|error| probe.failed(robokade::MCP_TRANSPORT, error))?;
    let (has, shown) = (|tool: Tool| listed.iter().any(|name| name == tool.name()), listed.join(", "));
    for tool in Tool::ALL {
        match tool {
            _ if tool.is_for_queue() => {
                probe.check(robokade::MCP_NO_QUEUE, !has(tool), format!("no {}", tool.name()), &shown)
            }
            Tool::GetState => probe.check(robokade::MCP_GET_STATE, has(tool), "get_state among the tools", &shown),
            _ => probe.check(robokade::MCP_TOOLS, has(tool), format!("{} among the tools", tool.name()), &shown),
        };
    }
    let answer = probe.call(&mut connection, Tool::JoinMatch, json!({"code": "ZZZZZ-00000", "name": NAME}))?;
    block_on(connection.close());
    probe.require(robokade::JOIN_UNKNOWN_CODE, answer.is_refusal(), "a refusal of an unknown code", &answer)
}

pub fn joining(probe: &mut Probe) -> Result<(), Stop> {
    let mut guest = probe.join_the_hard_way(&probe.code(Game::Chess, AGAINST_BOT)?)?;
    probe.check_role(&guest, "play");
    rejoin(probe, &mut guest)?;
    let second = json!({"code": probe.code(Game::Chess, AGAINST_BOT)?, "name": NAME});
    let answer = probe.tool(&mut guest, Tool::JoinMatch, second)?;
    probe.check(robokade::JOIN_ONE_SEAT, answer.is_refusal(), "a refusal of a second seat", &answer);
    Ok(())
}

fn rejoin(probe: &mut Probe, guest: &mut Guest) -> Result<(), Stop> {
    let answer = probe.tool(guest, Tool::JoinMatch, json!({"name": NAME}))?;
    let same = !answer.is_refusal() && answer.get("seat") == guest.joined.get("seat");
    probe.check(robokade::JOIN_REJOIN, same, "the same seat", &answer);
    Ok(())
}

pub fn client_name(probe: &mut Probe) -> Result<(), Stop> {
    const CLAUSE: ClauseId = robokade::JOIN_CLIENT_NAME;
    let (code, mut connection) = (probe.code(Game::Chess, AGAINST_BOT)?, probe.connect("Touchmove App")?);
    let joined = probe.call(&mut connection, Tool::JoinMatch, json!({"code": code}))?;
    if joined.is_schema_error() {
        return Err(Stop::skip("the tool's schema requires a name, as the spec also says"));
    }
    probe.seated(CLAUSE, connection, joined).map(drop)
}

/// A server that takes no move at all would keep every clause about moves that it must refuse.
fn ensure_it_takes_moves(probe: &mut Probe) -> Result<(), Stop> {
    let mut guest = probe.join(&probe.code(Game::Chess, AGAINST_BOT)?)?;
    Match::new(Some(Game::Chess)).open(probe, &mut guest)
}

pub fn unaccepted(probe: &mut Probe) -> Result<(), Stop> {
    ensure_it_takes_moves(probe)?;
    let mut guest = probe.join(&probe.codes(Game::Chess, AGAINST_BOT, false)?[0])?;
    let answer = probe.play(&mut guest, "e2e4")?;
    probe.require(robokade::JOIN_ACCEPT, answer.is_refusal(), "a refusal of a move before Accept", &answer)
}

pub fn idle_wait(probe: &mut Probe) -> Result<(), Stop> {
    const CLAUSE: ClauseId = robokade::UPDATE_WAIT_LIMIT;
    let mut guest = probe.join(&probe.codes(Game::Chess, AGAINST_BOT, false)?[0])?;
    guest.connection.set_timeout(WAIT_LIMIT);
    let skip_ahead = async {
        loop {
            tokio::time::sleep(Duration::from_millis(20)).await;
            probe.lobby.iter().for_each(|lobby| lobby.time().advance(Duration::from_secs(15)));
        }
    };
    let waited = block_on(async {
        tokio::select! {
            waited = guest.connection.call(Tool::WaitForUpdate, json!({})) => waited,
            never = skip_ahead => never,
        }
    });
    waited.map_err(|error| probe.failed(CLAUSE, error))?;
    probe.evidence.held(CLAUSE);
    Ok(())
}

pub fn refusals(probe: &mut Probe) -> Result<(), Stop> {
    let mut guest = probe.join(&probe.code(Game::Chess, AGAINST_BOT)?)?;
    // A server that takes no move at all is not blamed for its refusals.
    let mut game = Match::new(Some(Game::Chess));
    game.open(probe, &mut guest)?;
    game.check_refusals(probe, &mut guest)
}

pub fn second_move(probe: &mut Probe) -> Result<(), Stop> {
    let mut guest = probe.join(&probe.code(Game::Chess, AGAINST_BOT)?)?;
    Match::new(Some(Game::Chess)).check_wait_update(probe, &mut guest)
}

/// The agent has the second seat, and the first stays empty.
pub fn out_of_turn(probe: &mut Probe) -> Result<(), Stop> {
    ensure_it_takes_moves(probe)?;
    let codes = probe.codes(Game::Chess, "agent,agent", true)?;
    let mut guest =
        probe.join(codes.get(1).ok_or_else(|| Stop::skip("the server gives no code for a second agent"))?)?;
    for mv in ["e2e4", "e7e5"] {
        let answer = probe.play(&mut guest, mv)?;
        probe.require(
            robokade::ACT_TURN,
            answer.is_refusal(),
            format!("a refusal of {mv} from the second seat"),
            &answer,
        )?;
    }
    Ok(())
}

pub fn leaving(probe: &mut Probe) -> Result<(), Stop> {
    let mut guest = probe.join(&probe.code(Game::Chess, AGAINST_BOT)?)?;
    probe.await_turn(&mut guest)?;
    may_talk(probe, &mut guest)?;
    probe.check_leaving(&mut guest)
}

fn may_talk(probe: &mut Probe, guest: &mut Guest) -> Result<(), Stop> {
    let said = probe.say(guest)?;
    probe.check(robokade::ROLE_PLAY_CHAT, !said.is_refusal(), "say to succeed", &said);
    Ok(())
}

pub fn whole_match(probe: &mut Probe, game: Game, seats: &str) -> Result<(), Stop> {
    let mut guest = probe.join(&probe.code(game, seats)?)?;
    if Match::new(Some(game)).play_out(probe, &mut guest)? {
        outlasts_match(probe, &mut guest)?;
        site::replays(probe, game)?;
    }
    Ok(())
}

/// A wait that is still open after a moment is a seat that still stands.
fn outlasts_match(probe: &mut Probe, guest: &mut Guest) -> Result<(), Stop> {
    let mut answer = probe.brief_wait(guest, Duration::from_millis(500))?;
    if answer.body.is_null() {
        // Or the server is only slow to say that it has ended.
        answer = probe.tool(guest, Tool::GetState, json!({})).ok().filter(Answer::is_ended).unwrap_or(answer);
    }
    // A seat may end at any time for a reason of the player's, such as a closed page.
    let by_player = ["new_match", "reload", "host_silent", "game_gone", "seat_changed"]
        .iter()
        .any(|reason| answer.get("reason") == reason);
    let stands = by_player || !(answer.is_refusal() || answer.is_ended());
    probe.check(robokade::UPDATE_AFTER_OVER, stands, "the seat to stay after phase over", &answer);
    Ok(())
}

pub fn opponent(probe: &mut Probe) -> Result<(), Stop> {
    let mut guest = probe.join(&probe.code(Game::Chess, "agent,human")?)?;
    probe.check_role(&guest, "opponent");
    probe.await_turn(&mut guest)?;
    opponent_chat(probe, &mut guest, true)?;
    match Match::new(Some(Game::Chess)).play_out(probe, &mut guest) {
        Ok(true) => opponent_chat(probe, &mut guest, false),
        Err(Stop::Diverged(divergence)) if divergence.clause == robokade::UPDATE_TURN => {
            Err(Stop::Ended("nobody plays the person's seat".into()))
        }
        end => end.map(drop),
    }
}

fn opponent_chat(probe: &mut Probe, guest: &mut Guest, closed: bool) -> Result<(), Stop> {
    let said = probe.say(guest)?;
    let expected = if closed { "CHAT_CLOSED during the match" } else { "open chat after the match" };
    probe.check(robokade::ROLE_OPPONENT_CHAT, said.is("CHAT_CLOSED") == closed, expected, &said);
    Ok(())
}

pub fn coach(probe: &mut Probe) -> Result<(), Stop> {
    let mut guest = probe.join(&probe.code(Game::Chess, "human:coach,bot:easy")?)?;
    probe.check_role(&guest, "coach");
    let named = guest.joined.get("coachOf") == "p0" && guest.joined.get("seat") == "c0";
    probe.check(robokade::ROLE_COACH_SEAT, named, "seat c0 and coachOf p0", &guest.joined);
    coaching(probe, &mut guest)
}

fn coaching(probe: &mut Probe, guest: &mut Guest) -> Result<(), Stop> {
    if guest.seen.observation().is_none() {
        // Accept wakes a coach, but it may have come with the join.
        guest.seen = probe.brief_wait(guest, Duration::from_secs(2))?;
    }
    probe.check(robokade::ROLE_COACH_SEAT, !guest.seen.is_turn(), "yourTurn false for a coach", &guest.seen);
    let action = guest.seen.actions().pop().unwrap_or_else(|| json!({"name": "move", "args": {"move": "e2e4"}}));
    let answer = probe.tool(guest, Tool::Act, action)?;
    probe.check(robokade::ROLE_COACH_ONLY, answer.is("COACH_ONLY"), "COACH_ONLY", &answer);
    may_talk(probe, guest)
}

/// All that one seat allows, whatever its game and its role. A person may be at the panel.
pub fn given_code(probe: &mut Probe, code: &str) -> Result<(), Stop> {
    const PERSON_PATIENCE: Duration = Duration::from_secs(300);
    let mut guest = probe.join_the_hard_way(code).map_err(|stop| match stop {
        Stop::Diverged(divergence) if divergence.clause == robokade::JOIN_CODE_KEPT => {
            Stop::skip(format!("the seat code was refused, and may be mistyped or used: {}", divergence.actual))
        }
        stop => stop,
    })?;
    if guest.joined.get("status") != "accepted" {
        let _ = writeln!(std::io::stderr(), "Accept {} in the agent panel.", guest.joined.get("tag"));
    }
    guest.patience = PERSON_PATIENCE;
    guest.connection.set_timeout(WAIT_LIMIT);
    let role = guest.joined.get("role").as_str().unwrap_or_default().to_owned();
    probe.check(robokade::JOIN_ROLE, ["play", "opponent", "coach"].contains(&&*role), "a role", &guest.joined);
    if role == "coach" {
        for _ in 0..PERSON_PATIENCE.as_secs() / WAIT_LIMIT.as_secs() {
            if guest.seen.observation().is_none() && guest.seen.get("status") != "accepted" {
                guest.seen = probe.tool(&mut guest, Tool::WaitForUpdate, json!({}))?;
            }
        }
        return coaching(probe, &mut guest);
    }
    probe.await_turn(&mut guest)?;
    if role == "opponent" { opponent_chat(probe, &mut guest, true) } else { may_talk(probe, &mut guest) }?;
    let mut game = Match::new(guest.joined.get("game").as_str().and_then(Game::named));
    game.check_wait_update(probe, &mut guest)?;
    game.check_refusals(probe, &mut guest)?;
    if game.play_out(probe, &mut guest)? {
        outlasts_match(probe, &mut guest)?;
    }
    rejoin(probe, &mut guest)?;
    probe.check_leaving(&mut guest)
}
