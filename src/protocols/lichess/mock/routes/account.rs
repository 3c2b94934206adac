//! Accounts, other users, and the event stream.

use axum::http::HeaderValue;
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::{Answer, GET, Incoming, POST, Route, done, lines, ok};
use crate::protocols::lichess::mock::{EVENT_STREAM, Kind, User};

pub const ROUTES: &[Route] = &[
    (POST, "/api/token/test", test_tokens),
    (GET, "/api/account", profile),
    (GET, "/api/account/playing", playing),
    (POST, "/api/bot/account/upgrade", |call| {
        call.user().and_then(|user| call.service.require_kind(&user.id(), Kind::Bot)).map(done)
    }),
    (GET, "/api/user/{name}", |call| ok(call.service.user_named(&call.text("name"))?.profile())),
    (GET, "/api/users/status", statuses),
    (GET, "/api/bot/online", online_bots),
    (GET, EVENT_STREAM, |call| call.user().and_then(|user| Ok(call.service.event_stream(&user.id())?.into_response()))),
];

const MAX_TOKENS: usize = 1000;

fn scopes(user: &User) -> &'static str {
    match user.kind {
        Kind::Undecided => "bot:play,board:play,challenge:read,challenge:write",
        Kind::Bot => "bot:play,challenge:read,challenge:write",
        Kind::Human | Kind::Ai(_) => "board:play,challenge:read,challenge:write",
    }
}

fn test_tokens(call: &mut Incoming) -> Answer {
    let tokens = String::from_utf8_lossy(call.body);
    let test = |token| {
        let user = call.service.holder(token).ok().map(|account| &account.user);
        (token, user.map(|user| json!({"userId": user.id(), "scopes": scopes(user), "expires": null})))
    };
    ok(tokens.split(',').map(str::trim).take(MAX_TOKENS).map(test).collect())
}

fn profile(call: &mut Incoming) -> Answer {
    let now = call.service.now;
    let account = call.account()?;
    account.profile_reads.spend(now)?;
    let mut response = ok(account.user.profile())?;
    response.headers_mut().insert("x-oauth-scopes", HeaderValue::from_static(scopes(&account.user)));
    Ok(response)
}

fn playing(call: &mut Incoming) -> Answer {
    let id = call.user()?.id();
    ok(json!({"nowPlaying": call.service.games_of(&id).map(|(game, side)| game.summary(side)).collect::<Value>()}))
}

fn statuses(call: &mut Incoming) -> Answer {
    let service = &*call.service;
    let presence = |user: User| {
        let account = service.accounts.get(&user.id());
        let is_playing = account.is_some() && service.games_of(&user.id()).next().is_some();
        user.presence(account.is_none_or(|account| account.is_online()), is_playing)
    };
    ok(call.text("ids").split(',').take(100).filter_map(|name| service.user_named(name).ok()).map(presence).collect())
}

fn online_bots(call: &mut Incoming) -> Answer {
    let online = call.service.accounts.values().filter(|account| account.is_online() && account.user.is_bot());
    lines(online.map(|account| account.user.profile()).chain([User::of_house(Kind::Bot).profile()]))
}
