//! The game routes, which the Bot API and the Board API share.

use axum::http::header;
use axum::response::IntoResponse;
use chrono::{DateTime, SecondsFormat};
use serde_json::json;

use super::{Answer, GET, Incoming, POST, Route, done, ok};
use crate::protocols::lichess::mock::{Denial, Game, Kind};
use crate::rules::Side;

pub const ROUTES: &[Route] = &[
    (GET, "/api/{api}/game/stream/{id}", stream),
    (GET, "/api/{api}/game/{id}/chat", |call| ok(as_player(call, |game, _| Ok(game.chat.clone()))?.into())),
    (POST, "/api/{api}/game/{id}/chat", say),
    (POST, "/api/{api}/game/{id}/{command}", command),
    (POST, "/api/{api}/game/{id}/{command}/{value}", command),
    (GET, "/api/tournament/{id}", tournament),
    (POST, "/api/tournament/{id}/withdraw", |call| tournament(call).map(|_| done(()))),
];

/// A tournament exists only as the one that a case's game is part of.
fn tournament(call: &mut Incoming) -> Answer {
    let (id, mut games) = (call.text("id"), call.service.games.values().chain(&call.service.finished));
    let game = games.find(|game| game.tournament == Some(id.as_str())).ok_or_else(|| Denial::new(404, "Not found"))?;
    let start = DateTime::from_timestamp_millis(game.created_at as i64).unwrap_or_default();
    ok(json!({
        "id": id, "fullName": "Test Arena", "startsAt": start.to_rfc3339_opts(SecondsFormat::Secs, true),
        "minutes": 60, "isStarted": true, "nbPlayers": 2, "rated": true, "botsAllowed": true,
    }))
}

/// Acts on the game of the path for the caller, who must be one of its players, and of the API's kind.
fn as_player<T>(call: &mut Incoming, act: impl FnOnce(&mut Game, Side) -> Result<T, Denial>) -> Result<T, Denial> {
    let kind = match call.text("api").as_str() {
        "bot" => Kind::Bot,
        "board" => Kind::Human,
        _ => return Err(Denial::new(404, "Not found")),
    };
    let user = call.user()?.id();
    call.service.require_kind(&user, kind)?;
    call.service.in_game(&call.text("id"), |game| {
        let side = game.side_of(&user).ok_or_else(|| Denial::new(404, "Not your game"))?;
        act(game, side)
    })?
}

fn stream(call: &mut Incoming) -> Answer {
    let (outlet, feed) = call.service.open_stream();
    let user_agent = call.headers.get(header::USER_AGENT).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let side = as_player(call, |game, side| {
        game.watch(side, user_agent, outlet);
        Ok(side)
    })?;
    let (shared, id) = (call.shared.clone(), call.text("id"));
    let departed = move || {
        drop(shared.with(|service, now| service.act(now, |it| it.in_game(&id, |game| game.note_departure(side)))))
    };
    Ok(feed.on_close(departed).into_response())
}

fn say(call: &mut Incoming) -> Answer {
    let (name, room, text) = (call.user()?.name, call.text("room"), call.text("text"));
    as_player(call, |game, _| game.say(&name, &room, &text)).map(done)
}

fn command(call: &mut Incoming) -> Answer {
    let (command, value, agrees, offers_draw) =
        (call.text("command"), call.text("value"), call.flag("value"), call.flag("offeringDraw"));
    as_player(call, |game, side| match (command.as_str(), value.as_str()) {
        ("move", uci) => game.play(side, uci, offers_draw),
        ("abort", "") => game.abort(),
        ("resign", "") => game.resign(side),
        ("claim-victory", "") => game.claim(side, true),
        ("claim-draw", "") => game.claim(side, false),
        ("berserk", "") => Err(Denial::new(400, "Cannot berserk")),
        ("draw", answer) if !answer.is_empty() => {
            game.answer_draw(side, agrees);
            Ok(())
        }
        ("takeback", answer) if !answer.is_empty() => {
            game.answer_takeback(side, agrees);
            Ok(())
        }
        _ => Err(Denial::new(404, "No such command")),
    })?;
    call.account()?.moves += usize::from(command == "move");
    Ok(done(()))
}
