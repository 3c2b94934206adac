//! The routes that stand in for the person at the agent panel, and for the service's operators.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use bytes::Bytes;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, App, SEATS_PATH, parse};
use crate::protocols::robokade::mock::{Lobby, Refused, action};

/// Keeps every date printable.
const CENTURY: f64 = 100.0 * 366.0 * 24.0 * 3600.0;

pub fn routes() -> Router<Arc<Lobby>> {
    Router::new()
        .route(SEATS_PATH, post(open))
        .route("/_control/seats/{code}", get(look).post(press))
        .route("/_control/seats/{code}/act", post(act))
        .route("/_control/service", post(switch))
        .route("/_control/advance", post(advance))
}

async fn open(State(lobby): App, body: Bytes) -> Answer {
    let codes = lobby.open(parse(&body)?)?;
    Ok(Json(json!({"code": codes.first(), "codes": codes})))
}

async fn look(State(lobby): App, Path(code): Path<String>) -> Answer {
    Ok(Json(lobby.find(&code)?.room.read(|table, _| table.page())))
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
    let played = room.change(|table, now| {
        let before = table.turn_count();
        table.act_on_page(player, action::from_page(&action), now).map(|()| before)
    });
    Ok(Json(room.read(|table, _| {
        let reply = played.map(|before| json!({"ok": true, "events": table.events(before)}));
        json!({"reply": reply.unwrap_or_else(|refused| refused.to_json()), "page": table.page()})
    })))
}

async fn switch(State(lobby): App, body: Bytes) -> Answer {
    let switches = parse(&body)?;
    lobby.switch(switches);
    Ok(Json(json!(switches)))
}

async fn advance(State(lobby): App, body: Bytes) -> Answer {
    #[derive(Deserialize)]
    struct Skip {
        seconds: f64,
    }
    let Skip { seconds } = parse(&body)?;
    if !(0.0..=CENTURY - lobby.now().as_secs_f64()).contains(&seconds) {
        return Err(Refused::bad("time goes only forward, and a century at most"));
    }
    lobby.time().advance(Duration::from_secs_f64(seconds));
    Ok(Json(json!({"ok": true})))
}
