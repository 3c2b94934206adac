//! The routes that stand in for the person at the agent panel, and for the service's operators.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use bytes::Bytes;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, App, SEATS_PATH, parse};
use crate::protocols::robokade::mock::{Lobby, action};

pub fn routes() -> Router<Arc<Lobby>> {
    Router::new()
        .route(SEATS_PATH, post(open))
        .route("/_control/seats/{code}", get(look).post(press))
        .route("/_control/seats/{code}/act", post(act))
        .route("/_control/service", post(switch))
}

async fn open(State(lobby): App, body: Bytes) -> Answer {
    let codes = lobby.open(parse(&body)?)?;
    Ok(Json(json!({"code": codes.first(), "codes": codes})))
}

async fn look(State(lobby): App, Path(code): Path<String>) -> Answer {
    Ok(Json(lobby.find(&code)?.room.read(|hosted, _| hosted.page())))
}

async fn press(State(lobby): App, Path(code): Path<String>, body: Bytes) -> Answer {
    lobby.press(&code, parse(&body)?)?;
    look(State(lobby), Path(code)).await
}

/// The page API's `act`. A refusal is an answer like any other, so that the console stays quiet.
async fn act(State(lobby): App, Path(code): Path<String>, body: Bytes) -> Answer {
    #[derive(Deserialize)]
    struct Act {
        player: usize,
        #[serde(default)]
        action: Value,
    }
    let Act { player, action } = parse(&body)?;
    let room = lobby.find(&code)?.room;
    let played = room.change(|hosted, now| {
        let before = hosted.turn_count();
        hosted.act_on_page(player, action::from_page(&action), now).map(|()| before)
    });
    Ok(Json(room.read(|hosted, _| {
        let reply = played.map(|before| json!({"ok": true, "events": hosted.events(before)}));
        json!({"reply": reply.unwrap_or_else(|refused| refused.to_json()), "page": hosted.page()})
    })))
}

async fn switch(State(lobby): App, body: Bytes) -> Answer {
    let switches = parse(&body)?;
    lobby.switch(switches);
    Ok(Json(json!(switches)))
}
