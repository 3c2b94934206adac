//! Tokens and registration.

use serde_json::{Value, json};

use super::{End, Rng, UNLIMITED, webhook};
use crate::finding::Stop;
use crate::protocols::dice::mock::Api;
use crate::protocols::dice::mock::wire::{Challenge, Identity};
use crate::protocols::dice::replay::{Duel, Probe};
use crate::spec::{ClauseId, dice_api};

const AUTH: ClauseId = dice_api::WIRE_AUTH;
const REGISTER: ClauseId = dice_api::IDENTITY_REGISTER;
const ROTATE: ClauseId = dice_api::IDENTITY_ROTATE;
const CAPACITY: ClauseId = dice_api::IDENTITY_CAPACITY;

fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub fn anonymous(probe: &mut Probe, _: &mut Rng) -> End {
    let (anybody, [bot, other, _]) = (&probe.link.client, &probe.link.bots);
    let health: Value =
        probe.ask(dice_api::WIRE_HEALTH, "GET /health", anybody.get("/health"), 200).or_else(|stop| match stop {
            Stop::Diverged(breach) => {
                probe.evidence.breach(*breach);
                Ok(json!({"status": "ok"}))
            }
            stop => Err(stop),
        })?;
    probe.same(dice_api::WIRE_HEALTH, "the status", &health["status"], &json!("ok"));

    let Identity { token, bot: name, id } = &bot.identity;
    probe.same(dice_api::IDENTITY_ANONYMOUS, "the team and id", [&name.team, id], [&"anon".into(), &name.id()]);
    let distinct = *token != other.identity.token && *id != other.identity.id;
    probe.check(dice_api::IDENTITY_ANONYMOUS, distinct, || "two requests are given the same identity".into());
    let suffix = name.name.strip_prefix("touchmove-a-").unwrap_or_default();
    probe.check(dice_api::IDENTITY_FORMAT, is_hex(token, 32) && is_hex(suffix, 8), || {
        format!("the token has {} characters, and the label touchmove-a became {}", token.len(), name.name)
    });
    for bot in [bot, other] {
        let account: Value = probe.ask(dice_api::IDENTITY_ACCOUNT, "GET /bot/account", bot.get("/bot/account"), 200)?;
        let actual = ["team", "name", "id"].map(|key| account[key].as_str());
        let expected =
            [&bot.identity.bot.team, &bot.identity.bot.name, &bot.identity.id].map(|text| Some(text.as_str()));
        probe.same(dice_api::IDENTITY_ACCOUNT, "the account", actual, expected);
    }
    for path in ["/bot/account", "/bot/games", "/bot/challenges"] {
        probe.answers(
            AUTH,
            &format!("{path} with an unknown token"),
            anybody.get(path).bearer(&"0".repeat(32)),
            401,
        )?;
        let reply = probe.answers(AUTH, &format!("{path} with no token"), anybody.get(path), 401)?;
        if reply.status == 401 {
            let asks =
                reply.headers.get("www-authenticate").is_some_and(|value| value.as_bytes().starts_with(b"Bearer"));
            probe.check(dice_api::WIRE_REALM, asks && reply.body.is_empty(), || {
                "a 401 has a body, or no WWW-Authenticate".into()
            });
        }
    }
    const ONLY: ClauseId = dice_api::IDENTITY_REGISTERED_ONLY;
    probe.answers(
        ONLY,
        "an anonymous bot's capacity",
        bot.post("/bot/capacity").json(&json!({"maxConcurrentGames": 2})),
        403,
    )?;
    // Asked last and of the onlooker, since a server that wrongly obeys voids a token that others use.
    if probe.evidence.breaches.iter().all(|breach| breach.clause != ONLY) {
        probe.answers(ONLY, "an anonymous bot's rotation", probe.link.bots[2].post("/bot/token"), 403)?;
    }
    Ok(())
}

/// Using the limit up would shut everybody at this address out for an hour, so only the mock is tried.
pub fn hourly_limit(probe: &mut Probe, _: &mut Rng) -> End {
    const CLAUSE: ClauseId = dice_api::IDENTITY_HOURLY_LIMIT;
    let link = probe.link;
    if link.built_in.is_none() {
        return Err(Stop::skip("it would use up the server's allowance of tokens for an hour"));
    }
    for _ in link.bots.len()..30 {
        probe.answers(CLAUSE, "a token within the limit", Api::mint(&link.client, "").without_retry(), 201)?;
    }
    let reply = probe.answers(CLAUSE, "a thirty-first token", Api::mint(&link.client, ""), 429)?;
    probe.check(CLAUSE, reply.retry_after().is_some(), || "the 429 has no Retry-After".into());
    Ok(())
}

/// A server allows five registrations an hour, so one identity serves for all that needs one.
pub fn registered(probe: &mut Probe, rng: &mut Rng) -> End {
    let link = probe.link;
    // A name is taken for ever, so it cannot come from the seed.
    let name = if link.built_in.is_some() { "cert".into() } else { format!("cert-{:012x}", fastrand::u64(..) >> 16) };
    let register = |team: &str, name: &str| {
        link.client.post("/bot/register").json(&json!({"team": team, "name": name})).without_retry()
    };
    let reply = probe.send(REGISTER, "a registration", register("touchmove", &name))?;
    if reply.status == 429 {
        return Err(Stop::skip("the server allows no more registrations in this hour"));
    }
    let identity: Identity = probe.read(REGISTER, "a registration", &reply, 201)?;
    probe.same(REGISTER, "the id", identity.id.as_str(), &format!("bot:team:touchmove:{name}"));
    for (team, name, status) in [("touchmove", &*name, 409), ("house", &name, 400), ("touchmove", "Not A Slug", 400)] {
        let what = format!("registering {team}/{name}");
        let reply = probe.send(REGISTER, &what, register(team, name))?;
        if reply.status != 429 {
            probe.same(REGISTER, &format!("the status for {what}"), reply.status.as_u16(), status);
        }
    }

    let old = Api { client: link.client.clone(), identity };
    let rotated: Value = probe.ask(ROTATE, "a rotation", old.post("/bot/token"), 200)?;
    let token = rotated["token"].as_str().unwrap_or_default().into();
    let bot = Api { identity: Identity { token, ..old.identity.clone() }, ..old.clone() };
    let voided = probe.send(ROTATE, "the old token", old.get("/bot/account"))?;
    // Any refusal shows that it is void. Which status says so is the same matter as for an unknown token.
    let clause = if voided.status.is_client_error() { AUTH } else { ROTATE };
    probe.same(clause, "the status for the old token", voided.status.as_u16(), 401);
    probe.ask::<Value>(ROTATE, "the new token", bot.get("/bot/account"), 200)?;
    if voided.status.is_client_error() {
        probe.evidence.held(ROTATE);
    }
    capacity(probe, &bot)?;
    webhook::webhooks(probe, &bot, rng)
}

fn capacity(probe: &mut Probe, bot: &Api) -> End {
    let other = &probe.link.bots[1];
    let set = |most: u32| bot.post("/bot/capacity").json(&json!({"maxConcurrentGames": most}));
    let shown: Value = probe.ask(CAPACITY, "reading the capacity", bot.get("/bot/capacity"), 200)?;
    probe.same(CAPACITY, "a new bot's `maxConcurrentGames`", &shown["maxConcurrentGames"], &json!(1));
    for most in [0, 33] {
        probe.answers(CAPACITY, &format!("a capacity of {most}"), set(most), 400)?;
    }
    let first = Duel::between(probe, [bot.clone(), other.clone()], UNLIMITED)?;
    let probe = &mut *first.probe;
    let second: Challenge =
        probe.ask(dice_api::CHALLENGE_CREATE, "a challenge", bot.challenge(other, UNLIMITED), 201)?;
    let mut reply = probe.answers(CAPACITY, "a second game at once", other.accept(&second.id), 409)?;
    probe.answers(CAPACITY, "a capacity of 2", set(2), 200)?;
    if reply.status == 409 {
        reply = probe.answers(CAPACITY, "the same challenge, with room for it", other.accept(&second.id), 201)?;
    }
    if let Some(id) = reply.json::<Value>().unwrap_or_default()["gameId"].as_str() {
        probe.send(CAPACITY, "a resignation", bot.command(id, "resign"))?;
    }
    Ok(())
}
