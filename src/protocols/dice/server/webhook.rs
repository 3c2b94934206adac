//! Webhooks, tried with a listener on this machine. So the server must be on it too.

use std::time::{Duration, SystemTime};

use axum::extract::State;
use axum::http::{HeaderMap, Method};
use axum::routing::post;
use axum::{Json, Router};
use bytes::Bytes;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};

use super::{End, Rng, UNLIMITED};
use crate::finding::Stop;
use crate::http::{LOOPBACK, Server, block_on};
use crate::protocols::dice::mock::webhook::{SIGNATURE_HEADER, TIMESTAMP_HEADER};
use crate::protocols::dice::mock::wire::{self, Seat};
use crate::protocols::dice::mock::{Api, crypto};
use crate::protocols::dice::replay::{Aim, Checks, FollowedGame};
use crate::rules::Side;
use crate::spec::dice_api::*;

/// What the public starter bots allow.
const SKEW: u64 = 300;

/// A delivery that waits for its answer.
struct Delivered {
    headers: HeaderMap,
    body: Bytes,
    answer: oneshot::Sender<Value>,
}

async fn receive(State(inbox): State<mpsc::Sender<Delivered>>, headers: HeaderMap, body: Bytes) -> Json<Value> {
    let json: Value = serde_json::from_slice(&body).unwrap_or_default();
    if json["type"] == "verification" {
        return Json(json!({"nonce": json["nonce"]}));
    }
    let (answer, answered) = oneshot::channel();
    let _ = inbox.send(Delivered { headers, body, answer }).await;
    Json(answered.await.unwrap_or_default())
}

pub fn webhooks(checks: &mut Checks, bot: &Api, rng: &mut Rng) -> End {
    let untried = |why: &str| Err(Stop::Ended(format!("webhooks were not tried: {why}")));
    if !checks.endpoint.http.is_local() {
        return untried("the server is on another machine, and cannot reach a listener on this one's loopback");
    }
    let (inbox, mut delivered) = mpsc::channel(16);
    let router = Router::new()
        .route("/hook", post(receive))
        .route("/wrong", post(async || Json(json!({"nonce": "not the one that was sent"}))))
        .with_state(inbox);
    let listener = Server::start(checks.endpoint.transcript.around(router), LOOPBACK);
    let listener = listener.map_err(|error| Stop::unreachable(format!("cannot listen for webhooks: {error}")))?;
    let url = |path: &str| format!("{}/{path}", listener.url());
    let register = |path: &str| bot.post("/bot/webhook").json(&json!({"url": url(path)})).without_retry();

    let wrong = checks.send(WEBHOOK_HANDSHAKE, "registering a webhook", register("wrong"))?;
    let reply = checks.send(WEBHOOK_HANDSHAKE, "registering a webhook", register("hook"))?;
    let greeted = checks.endpoint.transcript.tail(4).iter().any(|line| line.contains("> POST /hook"));
    match reply.status.as_u16() {
        429 => return untried("the server allows no more in this hour"),
        503 => return untried("the server has them switched off"),
        422 if !greeted => return untried("the server does not deliver to plain HTTP on loopback"),
        _ => {}
    }
    let registered: Value = checks.read(WEBHOOK_HANDSHAKE, "registering a webhook", &reply, 201)?;
    checks.equal(WEBHOOK_HANDSHAKE, "the status for a webhook that echoes a wrong nonce", wrong.status.as_u16(), 422);
    let shown: Value = checks.ask(WEBHOOK_HANDSHAKE, "reading the webhook", bot.get("/bot/webhook"), 200)?;
    checks.equal(
        WEBHOOK_HANDSHAKE,
        "the webhook's url and secret",
        [&shown["url"], &shown["secret"]],
        [&url("hook").into(), &Value::Null],
    );

    let other = checks.endpoint.state.bots[1].clone();
    let mut followed = FollowedGame::between(checks, [bot.clone(), other], UNLIMITED)?;
    followed.seed_both()?;
    while followed.rules().turn() == Side::Black && !followed.is_over() {
        followed.play_on(1, Aim::Last, rng)?;
    }
    let timeout = followed.checks.endpoint.config.timeout;
    let delivery = block_on(async { tokio::time::timeout(timeout, delivered.recv()).await }).ok().flatten();
    let delivery =
        delivery.ok_or_else(|| followed.checks.late(WEBHOOK_TURN, "the webhook was not sent its bot's turn"))?;
    judge(&mut followed, &delivery, registered["secret"].as_str().unwrap_or_default());
    let turn = followed.choose(Aim::Last, rng);
    let _ = delivery.answer.send(json!({"moves": wire::micro_moves(turn)}));
    followed.expect_turn(turn, WEBHOOK_TURN)?;
    followed.resign(Side::Black)?;
    followed.checks.answers(
        WEBHOOK_HANDSHAKE,
        "deleting the webhook",
        bot.call(Method::DELETE, "/bot/webhook"),
        204,
    )?;
    followed.checks.answers(WEBHOOK_HANDSHAKE, "reading a deleted webhook", bot.get("/bot/webhook"), 404).map(drop)
}

fn judge(followed: &mut FollowedGame, delivery: &Delivered, secret: &str) {
    let header = |name: &str| delivery.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let (timestamp, now) =
        (header(TIMESTAMP_HEADER), SystemTime::UNIX_EPOCH.elapsed().unwrap_or(Duration::ZERO).as_secs());
    let fresh = timestamp.parse::<u64>().is_ok_and(|seconds| seconds.abs_diff(now) <= SKEW);
    followed.checks.check(
        WEBHOOK_SIGNATURE,
        fresh,
        format!("the timestamp `{timestamp}` is not the time in Unix seconds"),
    );
    followed.checks.equal(
        WEBHOOK_SIGNATURE,
        "the signature",
        header(SIGNATURE_HEADER),
        &crypto::signature(secret, timestamp, &delivery.body),
    );
    let body: Value = serde_json::from_slice(&delivery.body).unwrap_or_default();
    let actual = json!([body["type"], body["gameId"], body["seat"], body["state"]["dicePending"]]);
    let expected = json!(["yourTurn", followed.id(), Seat::White, true]);
    followed.checks.equal(WEBHOOK_TURN, "the delivery's type, game, seat and `dicePending`", actual, expected);
}
