//! Tokens, and a bot's own settings.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use bytes::Bytes;
use serde::Deserialize;
use serde_json::json;

use super::{Answer, DELETE, GET, Incoming, POST, Route, caller, created, decode, empty, ok};
use crate::protocols::dice::mock::wire::Bot;
use crate::protocols::dice::mock::{Denial, Mock};

pub const ROUTES: &[Route] = &[
    (GET, "/health", health),
    (POST, "/bot/anon", anonymous),
    (POST, "/bot/register", register),
    (GET, "/bot/account", account),
    (POST, "/bot/token", rotate),
    (GET, "/bot/capacity", |call| call.bot().and_then(|bot| capacity(call, &bot))),
    (POST, "/bot/capacity", set_capacity),
    (POST, "/bot/ladder/join", |call| ladder(call, true)),
    (POST, "/bot/ladder/leave", |call| ladder(call, false)),
    (POST, "/bot/open-to-humans", |call| open_to_humans(call, true)),
    (POST, "/bot/open-to-humans/leave", |call| open_to_humans(call, false)),
    (GET, "/bot/webhook", webhook),
    (DELETE, "/bot/webhook", delete_webhook),
];

pub const LATER_ROUTES: &[Route] = &[
    (GET, "/version", |_| Ok(VERSION.into_response())),
    (GET, "/bot/webhook/capabilities", |_| {
        ok(json!({"capabilities": [
            {"name": "draws", "status": "available", "selectable": true},
            {"name": "doubling", "status": "reserved", "selectable": false},
        ]}))
    }),
];

const VERSION: &str = concat!("touchmove-", env!("CARGO_PKG_VERSION"));
const LONGEST_DESCRIPTION: usize = 200;

fn health(call: &mut Incoming) -> Answer {
    let mut health = json!({"status": "ok", "version": VERSION});
    if call.is_later() {
        health["rulesVersion"] = call.service().config.rules_version.into();
    }
    ok(health)
}

fn anonymous(call: &mut Incoming) -> Answer {
    let (label, now) = (call.parameter("name").unwrap_or_default(), call.service().now());
    created(call.service().accounts.mint(&label, now)?)
}

fn register(call: &mut Incoming) -> Answer {
    let (bot, now) = (call.body()?, call.service().now());
    created(call.service().accounts.register(bot, now)?)
}

fn account(call: &mut Incoming) -> Answer {
    let bot = call.bot()?;
    ok(json!({"team": bot.team, "name": bot.name, "id": bot.id()}))
}

fn rotate(call: &mut Incoming) -> Answer {
    let bot = call.bot()?;
    ok(json!({"token": call.service().accounts.rotate(&bot)?}))
}

fn capacity(call: &mut Incoming, bot: &Bot) -> Answer {
    let active = call.service().games_of(bot).count();
    let account = call.service().accounts.registered(bot)?;
    let most = account.capacity.unwrap_or(1);
    // A bot that is open to humans keeps a seat for them, if it has one to spare.
    let for_ladder = (most - usize::from(account.open_to_humans)).max(1);
    ok(json!({
        "maxConcurrentGames": most, "openToHumans": account.open_to_humans, "ladderAllowance": for_ladder,
        "activeGames": active,
    }))
}

fn set_capacity(call: &mut Incoming) -> Answer {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Body {
        max_concurrent_games: usize,
    }
    let (bot, Body { max_concurrent_games }) = (call.bot()?, call.body()?);
    let account = call.service().accounts.registered(&bot)?;
    if !(1..=32).contains(&max_concurrent_games) {
        return Err(Denial::new(400, "maxConcurrentGames must be from 1 to 32"));
    }
    account.capacity = Some(max_concurrent_games);
    capacity(call, &bot)
}

fn ladder(call: &mut Incoming, joins: bool) -> Answer {
    let bot = call.bot()?;
    call.service().accounts.registered(&bot)?;
    ok(match call.is_later() {
        true => json!({"onLadder": joins}),
        false => json!({"onLadder": joins, "glickoRating": 1500.0, "glickoRd": 350.0}),
    })
}

fn open_to_humans(call: &mut Incoming, opens: bool) -> Answer {
    #[derive(Deserialize)]
    struct Body {
        description: Option<String>,
    }
    let (bot, Body { description }) = (call.bot()?, call.optional_body()?);
    let account = call.service().accounts.registered(&bot)?;
    if description.as_ref().is_some_and(|text| text.chars().count() > LONGEST_DESCRIPTION) {
        return Err(Denial::new(400, format!("a description has at most {LONGEST_DESCRIPTION} characters")));
    }
    account.open_to_humans = opens;
    if opens {
        account.description = description;
    }
    ok(json!({"openToHumans": opens, "description": account.description}))
}

pub async fn register_webhook(State(mock): State<Arc<Mock>>, headers: HeaderMap, body: Bytes) -> Answer {
    let bot = mock.with(|service| caller(service, &headers))?;
    created(mock.register_webhook(bot, decode(&body)?).await?)
}

fn webhook(call: &mut Incoming) -> Answer {
    let (bot, service) = (call.bot()?, call.service());
    let hook = service.accounts.webhook(&bot).ok_or(Denial::NOT_FOUND)?;
    let capabilities = hook.decides_draws.then_some(["draws"]);
    ok(json!({"url": hook.url, "verifiedAt": service.date(hook.verified_at), "capabilities": capabilities}))
}

fn delete_webhook(call: &mut Incoming) -> Answer {
    let bot = call.bot()?;
    let account = call.service().accounts.registered(&bot).ok();
    account.and_then(|account| account.webhook.take()).ok_or(Denial::NOT_FOUND)?;
    empty(StatusCode::NO_CONTENT)
}
