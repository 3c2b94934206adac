//! Watching and playing a game.

use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::json;

use super::{Answer, DELETE, GET, Incoming, POST, Route, empty, json, ok};
use crate::protocols::dice::mock::wire::{Submission, Verdict};
use crate::protocols::dice::mock::{Denial, Room};

pub const ROUTES: &[Route] = &[
    (GET, "/games", |call| ok(call.service().listing())),
    (GET, "/games/{id}", |call| ok(call.hub.service.in_room(call.id, |room| room.state())?)),
    (GET, "/games/{id}/moves", |call| ok(call.hub.service.in_room(call.id, |room| room.moves())?)),
    (GET, "/games/{id}/history", history),
    (GET, "/bot/games", games),
    (GET, "/bot/game/stream/{id}", stream),
    (POST, "/bot/game/{id}/seed", seed),
    (POST, "/bot/game/{id}/move", submit),
    (POST, "/bot/game/{id}/resign", resign),
];

pub const LATER_ROUTES: &[Route] = &[
    (POST, "/bot/games/resign-all", resign_all),
    (POST, "/bot/game/{id}/draw/offer", |call| arm_offer(call, true)),
    (DELETE, "/bot/game/{id}/draw/offer", |call| arm_offer(call, false)),
    (POST, "/bot/game/{id}/draw/accept", |call| answer_draw(call, true)),
    (POST, "/bot/game/{id}/draw/yes", |call| answer_draw(call, true)),
    (POST, "/bot/game/{id}/draw/decline", |call| answer_draw(call, false)),
    (POST, "/bot/game/{id}/draw/no", |call| answer_draw(call, false)),
];

fn verdict(verdict: Verdict) -> Answer {
    json(if verdict.applied { StatusCode::OK } else { StatusCode::CONFLICT }, verdict)
}

fn history(call: &mut Incoming) -> Answer {
    let service = &call.hub.service;
    ok(service.archived(call.id)?.history(|time| service.date(time)))
}

fn games(call: &mut Incoming) -> Answer {
    let bot = call.bot()?;
    ok(json!({"games": call.service().each_game(&bot, |room, side| room.listed(side))}))
}

fn stream(call: &mut Incoming) -> Answer {
    let bot = call.bot()?;
    Ok(call.hub.game_stream(&bot, call.id)?.into_response())
}

fn seed(call: &mut Incoming) -> Answer {
    #[derive(Deserialize)]
    struct Body {
        seed: String,
    }
    let (bot, Body { seed }) = (call.bot()?, call.body()?);
    call.hub.service.as_seat(&bot, call.id, |room, side| room.seed(side, &seed))?;
    empty(StatusCode::ACCEPTED)
}

fn submit(call: &mut Incoming) -> Answer {
    let (bot, submission): (_, Submission) = (call.bot()?, call.body()?);
    let decides = submission.accept_draw.is_some() || submission.resign == Some(true);
    if submission.moves.is_none() && !(decides && call.is_later()) {
        return Err(Denial::new(400, "the body cannot be read: missing field `moves`"));
    }
    verdict(call.hub.service.as_seat(&bot, call.id, |room, side| room.submit(side, &submission))?)
}

fn resign(call: &mut Incoming) -> Answer {
    let bot = call.bot()?;
    let resigned = call.hub.service.as_seat(&bot, call.id, Room::resign)?;
    if call.is_later() { verdict(resigned) } else { empty(StatusCode::ACCEPTED) }
}

fn resign_all(call: &mut Incoming) -> Answer {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Body {
        pause_seating: Option<bool>,
    }
    let (bot, Body { pause_seating }) = (call.bot()?, call.optional_body()?);
    let resigned = call.service().each_game(&bot, |room, side| {
        room.resign(side);
        room.id.clone()
    });
    let account = call.service().accounts.registered(&bot).ok().filter(|_| pause_seating == Some(true));
    let paused = account.map(|account| account.open_to_humans = false).is_some();
    ok(json!({"resigned": resigned, "alreadyOver": [], "pending": [], "pausedSeating": paused}))
}

fn arm_offer(call: &mut Incoming, armed: bool) -> Answer {
    let bot = call.bot()?;
    match call.hub.service.as_seat(&bot, call.id, |room, side| room.arm_offer(side, armed))? {
        Ok(outcome) => ok(json!({"armed": armed, "outcome": outcome})),
        Err(reason) => json(StatusCode::CONFLICT, json!({"armed": false, "outcome": null, "reason": reason})),
    }
}

fn answer_draw(call: &mut Incoming, accept: bool) -> Answer {
    let bot = call.bot()?;
    verdict(call.hub.service.as_seat(&bot, call.id, |room, side| room.answer_draw(side, accept))?)
}
