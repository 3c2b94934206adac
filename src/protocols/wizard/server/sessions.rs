//! Tokens, and the shape of answers.

use axum::http::Method;

use super::probe::Due;
use super::{Case, Probe};
use crate::finding::Stop;
use crate::http::{Framing, block_on};
use crate::protocols::wizard::mock::{Action, ApiError, Guest, Request};
use crate::protocols::wizard::replay::{Refusal, Seat};
use crate::rules::Side;
use crate::spec::{ClauseId, wizard_api};

const REQUIRED: ClauseId = wizard_api::SESSION_REQUIRED;
const IDLE: ClauseId = wizard_api::SNAPSHOT_IDLE;
const OPPONENT: ClauseId = wizard_api::SNAPSHOT_OPPONENT;
const EVERYWHERE: ClauseId = wizard_api::SNAPSHOT_EVERYWHERE;

pub const CASES: &[Case] = &[
    Case::new("Nothing is done without a guest's token", &[REQUIRED, wizard_api::ERROR_SHAPE], tokens),
    Case::new(
        "Snapshots outside a game, and of the opponent",
        &[wizard_api::SESSION_CREATE, IDLE, OPPONENT, EVERYWHERE],
        shapes,
    ),
];

fn tokens(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let mut pair = probe.game("")?;
    let (http, game) = (&probe.link.http, pair.seats[0].game()?.id);
    let unknown = Guest::new(http, "0123456789abcdef0123456789abcdef".into());
    let (stated, open) = (Due::Stated(ApiError::InvalidSession), Due::Refusal(ApiError::InvalidSession));
    probe.refused(unknown.get("/state"), "GET /state with an unknown token", REQUIRED, stated)?;
    probe.refused(http.get("/state"), "GET /state with no token", REQUIRED, open)?;
    let answer = match block_on(unknown.get("/events").open(Framing::Sse)) {
        Ok(Ok(_)) => Refusal { status: axum::http::StatusCode::OK, code: None },
        Ok(Err(reply)) => Refusal::of(&reply, probe.evidence),
        Err(error) => return Err(crate::conformance::unanswered(wizard_api::HTTP_ANSWERS, &error)),
    };
    probe.judge(&answer, "GET /events with an unknown token", REQUIRED, stated);
    let actions = [pair.mv(Side::White, "e2e4")?, Action::Offer, Action::Chat("hello".into()), Action::Resign];
    let requests = actions.map(|action| Request::Game { game, action });
    let _queues = probe.link.site.reserve_queues()?;
    // The cancel comes last, to undo a search that was wrongly let in.
    for request in requests.into_iter().chain([Request::Search { minutes: 5 }, Request::Cancel]) {
        let what = format!("POST {} with an unknown token", request.encode().0);
        probe.harmless(&mut pair, unknown.request(&request), &what, REQUIRED, stated)?;
    }
    let call = http.call(Method::POST, "/resign").form(&[("game", &game.to_string())]);
    probe.harmless(&mut pair, call, "POST /resign with no token", REQUIRED, open)
}

fn shapes(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let mut idle = probe.guest()?;
    idle.refresh(probe.evidence)?;
    let json = &idle.seen.json;
    let missing = ["version", "player", "rules"].into_iter().find(|&key| json[key].is_null());
    probe.check(IDLE, idle.seen.status == "idle", format!("a new guest's `status` is {}", json["status"]));
    probe.check(IDLE, missing.is_none(), format!("a new guest's snapshot has no `{}`", missing.unwrap_or_default()));

    let pair = probe.game("")?;
    let (white, json) = (&pair.seats[0], &pair.seats[0].seen.json);
    let shown = json["opponent"].is_string() && json["opponentOnline"].is_boolean() && json["bot"] == false;
    probe.check(OPPONENT, shown, "`opponent`, `opponentOnline` or `bot` is missing, or of another kind");
    for request in [Request::Cancel, white.request(Action::Offer)?, white.request(Action::Resign)?] {
        let guest = if request == Request::Cancel { &idle.guest } else { &white.guest };
        let reply = Seat::send(guest.request(&request), probe.evidence)?;
        let is_json =
            reply.headers.get("content-type").is_some_and(|kind| kind.as_bytes().starts_with(b"application/json"));
        let is_snapshot = reply.json::<serde_json::Value>().is_ok_and(|json| json["status"].is_string());
        let flaw = format!("POST {} does not answer 200 with a snapshot as application/json", request.encode().0);
        probe.check(EVERYWHERE, reply.status == 200 && is_json && is_snapshot, flaw);
    }
    Ok(())
}
