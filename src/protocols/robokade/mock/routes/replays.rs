//! The lists of recorded games, and one game's history.

use std::sync::Arc;

use axum::extract::{Path, RawQuery, State};
use axum::routing::get;
use axum::{Json, Router};

use super::{Answer, App, query_value};
use crate::protocols::robokade::mock::{Lobby, Refused};
use crate::rules::Game;

pub fn routes() -> Router<Arc<Lobby>> {
    Router::new()
        .route("/api/replays", get(list))
        .route("/api/replays/", get(list))
        .route("/api/replays/{game}", get(list))
        .route("/api/history/{id}", get(history))
}

async fn list(State(lobby): App, game: Option<Path<String>>, RawQuery(query): RawQuery) -> Answer {
    let value = |name| query_value(query.as_deref(), name);
    let game = game.map(|Path(game)| game).or_else(|| value("game"));
    let game = game.map(|name| Game::named(&name).ok_or(Refused::NotFound("game"))).transpose()?;
    let before =
        value("before").map(|id| id.parse().map_err(|_| Refused::bad("before is a replay's id"))).transpose()?;
    let day = value("day");
    if day.as_ref().is_some_and(|day| humantime::parse_rfc3339(&format!("{day}T00:00:00Z")).is_err()) {
        return Err(Refused::bad("day is a date, as YYYY-MM-DD"));
    }
    Ok(Json(lobby.archive().list(game, before, day.as_deref(), lobby.now())))
}

async fn history(State(lobby): App, Path(id): Path<String>) -> Answer {
    lobby.archive().find(&id, lobby.now()).map(|(history, _)| Json(history)).ok_or(Refused::NotFound("replay"))
}
