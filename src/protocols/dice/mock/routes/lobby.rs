//! Challenges, seeks, and the account stream that announces them.

use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::json;

use super::{Answer, DELETE, GET, Incoming, POST, Route, created, empty, ok};
use crate::protocols::dice::mock::Denial;
use crate::protocols::dice::mock::wire::Bot;

pub const ROUTES: &[Route] = &[
    (GET, "/bot/stream/event", |call| call.bot().map(|bot| call.hub.account_stream(bot).into_response())),
    (POST, "/bot/challenge", challenge),
    (GET, "/bot/challenges", |call| call.bot().and_then(|bot| ok(call.service().challenges_of(&bot)))),
    (POST, "/bot/challenge/{id}/accept", accept_challenge),
    (POST, "/bot/challenge/{id}/decline", decline_challenge),
    (POST, "/bot/seeks", seek),
    (POST, "/bot/seeks/{id}/accept", accept_seek),
    (GET, "/lobby/seeks", |call| {
        let is_later = call.is_later();
        ok(call.service().lobby.listing(is_later))
    }),
    (GET, "/lobby/seeks/{id}", poll_seek),
    (DELETE, "/lobby/seeks/{id}", cancel_seek),
];

/// Longer than any bot's team or name. The target need not exist, so nothing else bounds it.
const MAX_NAME: usize = 256;

fn challenge(call: &mut Incoming) -> Answer {
    let (bot, target, asked): (_, Bot, _) = (call.bot()?, call.body()?, call.body()?);
    if target.team.len().max(target.name.len()) > MAX_NAME {
        return Err(Denial::new(400, "no bot has so long a name"));
    }
    let online = call.hub.is_online(&target);
    let mut answer = json!(call.service().challenge(&bot, target, asked)?);
    answer["targetOnline"] = online.into();
    created(answer)
}

fn accept_challenge(call: &mut Incoming) -> Answer {
    let bot = call.bot()?;
    created(json!({"gameId": call.hub.service.accept_challenge(&bot, call.id)?}))
}

fn decline_challenge(call: &mut Incoming) -> Answer {
    let bot = call.bot()?;
    call.hub.service.decline_challenge(&bot, call.id)?;
    empty(StatusCode::OK)
}

fn seek(call: &mut Incoming) -> Answer {
    let bot = call.bot()?;
    let asked = if call.is_later() { call.body()? } else { call.optional_body()? };
    created(call.service().seek(&bot, asked)?)
}

fn accept_seek(call: &mut Incoming) -> Answer {
    let bot = call.bot()?;
    created(json!({"gameId": call.hub.service.accept_seek(&bot, call.id)?}))
}

fn poll_seek(call: &mut Incoming) -> Answer {
    let secret = call.parameter("secret");
    ok(call.hub.service.poll_seek(call.id, secret.as_deref())?)
}

fn cancel_seek(call: &mut Incoming) -> Answer {
    let secret = call.parameter("secret");
    call.hub.service.lobby.cancel_seek(call.id, secret.as_deref())?;
    empty(StatusCode::NO_CONTENT)
}
