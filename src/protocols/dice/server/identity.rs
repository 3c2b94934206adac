//! Tokens and registration.

use serde_json::{Value, json};

use super::{End, Rng, UNLIMITED, webhook};
use crate::finding::Stop;
use crate::protocols::dice::mock::Api;
use crate::protocols::dice::mock::wire::{Challenge, Identity};
use crate::protocols::dice::replay::{Checks, FollowedGame};
use crate::spec::dice_api::*;

fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub fn anonymous(checks: &mut Checks, _: &mut Rng) -> End {
    let [bot, other, _] = &checks.endpoint.state.bots;
    let Identity { token, bot: name, id } = &bot.identity;
    checks.equal(IDENTITY_ANONYMOUS, "the team and id", [&name.team, id], [&"anon".into(), &name.id()]);
    let distinct = *token != other.identity.token && *id != other.identity.id;
    checks.check(IDENTITY_ANONYMOUS, distinct, "two requests are given the same identity");
    let suffix = name.name.strip_prefix("touchmove-a-").unwrap_or_default();
    checks.check(
        IDENTITY_FORMAT,
        is_hex(token, 32) && is_hex(suffix, 8),
        format!("the token has {} characters, and the label touchmove-a became {}", token.len(), name.name),
    );
    Ok(())
}

/// Using the limit up would shut everybody at this address out for an hour, so only the mock is tried.
pub fn hourly_limit(checks: &mut Checks, _: &mut Rng) -> End {
    let endpoint = checks.endpoint;
    if !endpoint.is_built_in() {
        return Err(Stop::skip("it would use up the server's allowance of tokens for an hour"));
    }
    for _ in endpoint.state.bots.len()..30 {
        checks.answers(
            IDENTITY_HOURLY_LIMIT,
            "a token within the limit",
            Api::mint(&endpoint.http, "").without_retry(),
            201,
        )?;
    }
    let reply = checks.answers(IDENTITY_HOURLY_LIMIT, "a thirty-first token", Api::mint(&endpoint.http, ""), 429)?;
    checks.check(IDENTITY_HOURLY_LIMIT, reply.retry_after().is_some(), "the 429 has no Retry-After");
    Ok(())
}

/// A server allows five registrations an hour, so one identity serves for all that needs one.
pub fn registered(checks: &mut Checks, rng: &mut Rng) -> End {
    let endpoint = checks.endpoint;
    // A name is taken for ever, so it cannot come from the seed.
    let name = if endpoint.is_built_in() { "cert".into() } else { format!("cert-{:012x}", fastrand::u64(..) >> 16) };
    let register = |team: &str, name: &str| {
        endpoint.http.post("/bot/register").json(&json!({"team": team, "name": name})).without_retry()
    };
    let reply = checks.send(IDENTITY_REGISTER, "a registration", register("touchmove", &name))?;
    if reply.status == 429 {
        return Err(Stop::skip("the server allows no more registrations in this hour"));
    }
    let identity: Identity = checks.read(IDENTITY_REGISTER, "a registration", &reply, 201)?;
    checks.equal(IDENTITY_REGISTER, "the id", identity.id.as_str(), &format!("bot:team:touchmove:{name}"));
    for (team, name, status) in [("touchmove", &*name, 409), ("house", &name, 400), ("touchmove", "Not A Slug", 400)] {
        let what = format!("registering {team}/{name}");
        let reply = checks.send(IDENTITY_REGISTER, &what, register(team, name))?;
        if reply.status != 429 {
            checks.equal(IDENTITY_REGISTER, &format!("the status for {what}"), reply.status.as_u16(), status);
        }
    }

    let old = Api { client: endpoint.http.clone(), identity };
    let rotated: Value = checks.ask(IDENTITY_ROTATE, "a rotation", old.post("/bot/token"), 200)?;
    let token = rotated["token"].as_str().unwrap_or_default().into();
    let bot = Api { identity: Identity { token, ..old.identity.clone() }, ..old.clone() };
    let voided = checks.send(IDENTITY_ROTATE, "the old token", old.get("/bot/account"))?;
    // Any refusal shows that it is void. Which status says so is the same matter as for an unknown token.
    let clause = if voided.status.is_client_error() { WIRE_AUTH } else { IDENTITY_ROTATE };
    checks.equal(clause, "the status for the old token", voided.status.as_u16(), 401);
    checks.ask::<Value>(IDENTITY_ROTATE, "the new token", bot.get("/bot/account"), 200)?;
    if voided.status.is_client_error() {
        checks.evidence.held(IDENTITY_ROTATE);
    }
    capacity(checks, &bot)?;
    webhook::webhooks(checks, &bot, rng)
}

fn capacity(checks: &mut Checks, bot: &Api) -> End {
    let other = &checks.endpoint.state.bots[1];
    let set = |most: u32| bot.post("/bot/capacity").json(&json!({"maxConcurrentGames": most}));
    let shown: Value = checks.ask(IDENTITY_CAPACITY, "reading the capacity", bot.get("/bot/capacity"), 200)?;
    checks.equal(IDENTITY_CAPACITY, "a new bot's `maxConcurrentGames`", &shown["maxConcurrentGames"], &json!(1));
    for most in [0, 33] {
        checks.answers(IDENTITY_CAPACITY, &format!("a capacity of {most}"), set(most), 400)?;
    }
    let first = FollowedGame::between(checks, [bot.clone(), other.clone()], UNLIMITED)?;
    let checks = &mut *first.checks;
    let second: Challenge = checks.ask(CHALLENGE_CREATE, "a challenge", bot.challenge(other, UNLIMITED), 201)?;
    let mut reply = checks.answers(IDENTITY_CAPACITY, "a second game at once", other.accept(&second.id), 409)?;
    checks.answers(IDENTITY_CAPACITY, "a capacity of 2", set(2), 200)?;
    if reply.status == 409 {
        reply =
            checks.answers(IDENTITY_CAPACITY, "the same challenge, with room for it", other.accept(&second.id), 201)?;
    }
    if let Some(id) = reply.json::<Value>().unwrap_or_default()["gameId"].as_str() {
        checks.send(IDENTITY_CAPACITY, "a resignation", bot.command(id, "resign"))?;
    }
    Ok(())
}
