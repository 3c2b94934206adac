//! `/play.html`. It comes with its state filled in, for agents that run no script.

use std::sync::Arc;

use axum::Router;
use axum::extract::{RawQuery, State};
use axum::http::header;
use axum::response::{Html, IntoResponse};
use axum::routing::get;
use quick_xml::escape::escape;
use serde_json::{Value, json};

use super::{App, query_value};
use crate::protocols::robokade::mock::hosted_match::HostedMatch;
use crate::protocols::robokade::mock::plan::game_named;
use crate::protocols::robokade::mock::{Lobby, Plan, Player, Refused};

const PAGE: &str = include_str!("../page/play.html");
const SCRIPT: &str = include_str!("../page/play.js");
const STYLE: &str = include_str!("../page/play.css");

pub fn routes() -> Router<Arc<Lobby>> {
    Router::new()
        .route("/play.html", get(play))
        .route("/play.js", get(async || ([(header::CONTENT_TYPE, "text/javascript; charset=utf-8")], SCRIPT)))
        .route("/play.css", get(async || ([(header::CONTENT_TYPE, "text/css; charset=utf-8")], STYLE)))
}

async fn play(State(lobby): App, RawQuery(query): RawQuery) -> impl IntoResponse {
    let complaint =
        |refused: Refused| (refused.status(), Html(format!("<!doctype html><p>{}", escape(refused.to_string()))));
    ([(header::CACHE_CONTROL, "no-store")], page(&lobby, query.as_deref()).map(Html).map_err(complaint))
}

fn page(lobby: &Lobby, query: Option<&str>) -> Result<String, Refused> {
    let value = |name| query_value(query, name);
    let state = if let Some(id) = value("history") {
        let record = lobby.archive().find(&id, lobby.now()).ok_or(Refused::NotFound("replay"))?.1.clone();
        HostedMatch::of_record(&record)?.page()
    } else {
        let code = match value("code") {
            Some(code) => code,
            None => lobby.open(plan(value("game"), value("seats"))?)?.swap_remove(0),
        };
        lobby.find(&code)?.room.read(|hosted, _| hosted.page())
    };
    Ok(fill(&state, value("code").is_some()))
}

fn plan(game: Option<String>, seats: Option<String>) -> Result<Plan, Refused> {
    let usual = Plan::default();
    let game = game.map_or(Ok(usual.game), |name| game_named(&name)).map_err(Refused::BadRequest)?;
    let seats = seats.map_or(Ok(usual.seats), |list| Player::list(&list)).map_err(Refused::BadRequest)?;
    Ok(Plan { game, seats, accept: false, ..usual })
}

fn fill(state: &Value, shows_panel: bool) -> String {
    let start = json!({"page": state, "showsPanel": shows_panel}).to_string();
    let values = [escape(&start), escape(state["text"].as_str().unwrap_or_default()), "".into()];
    PAGE.split("{{}}").zip(values).flat_map(|(markup, value)| [markup.into(), value]).collect()
}
