//! The routes for submissions and media uploads.

use std::sync::Arc;

use axum::extract::{Path, RawQuery, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::{get, post, put};
use axum::{Json, Router};
use bytes::Bytes;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, App, parse, query_value};
use crate::http::{BodyLimit, bearer, lock};
use crate::protocols::robokade::mock::publish::{Declared, Desk, Draft, FILES_LIMIT, Status, account};
use crate::protocols::robokade::mock::{Lobby, Refused};

const SUBMIT: &str = "/api/submit";
/// Room for the files in base64, and for JSON's escapes.
const SUBMIT_BODY_LIMIT: usize = FILES_LIMIT / 2 * 3;

type Named = (StatusCode, Json<Value>);

pub fn routes() -> Router<Arc<Lobby>> {
    Router::new()
        .route(SUBMIT, post(submit))
        .route("/api/submissions", get(list))
        .route("/api/submissions/{id}", get(show))
        .route("/api/submissions/{id}/withdraw", post(withdraw))
        .route("/api/media/uploads", post(declare))
        .route("/api/media/uploads/{draft}/files", put(upload))
        .route("/_control/submissions/{id}", post(review))
}

/// How much of a body is read: for an upload, no more than its draft declared.
pub fn body_limit(lobby: &Arc<Lobby>) -> BodyLimit {
    let lobby = lobby.clone();
    Arc::new(move |head: &Parts| {
        let refusal = |message: String| Refused::TooLarge(message).to_json();
        if head.uri.path() == SUBMIT {
            return Some((SUBMIT_BODY_LIMIT, refusal("a submission is limited to 8 MB".into())));
        }
        let draft = head.uri.path().strip_prefix("/api/media/uploads/")?.strip_suffix("/files")?;
        let path = query_value(head.uri.query(), "path").unwrap_or_default();
        let size =
            account(bearer(&head.headers)).and_then(|account| lock(&lobby.desk).draft(&account, draft)?.size_of(&path));
        let size = size.ok()?;
        Some((size, refusal(format!("the draft declared {size} bytes"))))
    })
}

/// Every answer names the account, a refusal too.
fn for_account(
    lobby: &Lobby,
    headers: &HeaderMap,
    act: impl FnOnce(&mut Desk, &str) -> Result<Value, Refused>,
) -> Result<Named, Refused> {
    let account = account(bearer(headers))?;
    let (status, mut answer) = match act(&mut lock(&lobby.desk), &account) {
        Ok(answer) => (StatusCode::OK, answer),
        Err(refused) => (refused.status(), refused.to_json()),
    };
    answer["account"] = json!(account);
    Ok((status, Json(answer)))
}

async fn submit(State(lobby): App, headers: HeaderMap, body: Bytes) -> Result<Named, Refused> {
    let id = format!("sub-{}", lobby.letters(10).to_lowercase());
    for_account(&lobby, &headers, |desk, account| desk.submit(account, &parse(&body)?, id, lobby.now()))
}

async fn list(State(lobby): App, headers: HeaderMap) -> Result<Named, Refused> {
    for_account(&lobby, &headers, |desk, account| Ok(desk.list(account)))
}

async fn show(State(lobby): App, headers: HeaderMap, Path(id): Path<String>) -> Result<Named, Refused> {
    for_account(&lobby, &headers, |desk, account| Ok(json!(desk.submission(account, &id)?)))
}

async fn withdraw(State(lobby): App, headers: HeaderMap, Path(id): Path<String>) -> Result<Named, Refused> {
    for_account(&lobby, &headers, |desk, account| Ok(json!(desk.withdraw(account, &id)?)))
}

async fn declare(State(lobby): App, headers: HeaderMap, body: Bytes) -> Result<Named, Refused> {
    #[derive(Deserialize)]
    struct Upload {
        files: Vec<Declared>,
    }
    let id = format!("draft-{}", lobby.letters(10).to_lowercase());
    for_account(&lobby, &headers, |desk, account| {
        desk.add_draft(Draft::new(id.clone(), account.into(), parse::<Upload>(&body)?.files)?);
        Ok(json!({"draft": id}))
    })
}

async fn upload(
    State(lobby): App,
    headers: HeaderMap,
    Path(draft): Path<String>,
    RawQuery(query): RawQuery,
    body: Bytes,
) -> Result<Named, Refused> {
    let path = query_value(query.as_deref(), "path").unwrap_or_default();
    for_account(&lobby, &headers, |desk, account| {
        desk.draft(account, &draft)?.upload(&path, &body)?;
        Ok(json!({"ok": true, "path": path}))
    })
}

async fn review(State(lobby): App, Path(id): Path<String>, body: Bytes) -> Answer {
    #[derive(Deserialize)]
    struct Review {
        status: Status,
        note: Option<String>,
    }
    let Review { status, note } = parse(&body)?;
    Ok(Json(json!(lock(&lobby.desk).review(&id, status, note)?)))
}
