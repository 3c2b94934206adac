//! Making and answering challenges.

use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::{Answer, GET, Incoming, POST, Route, done, ok};
use crate::protocols::lichess::mock::{Denial, Kind, Terms, Timing, User, Variant};
use crate::rules::Side;

pub const ROUTES: &[Route] = &[
    (GET, "/api/challenge", list),
    (POST, "/api/challenge/ai", play_the_ai),
    // A user's name, and in the others a challenge's id.
    (POST, "/api/challenge/{id}", create),
    (POST, "/api/challenge/{id}/accept", |call| {
        call.user().and_then(|user| call.service.accept(&user.id(), &call.text("id"))).map(done)
    }),
    (POST, "/api/challenge/{id}/cancel", |call| {
        call.user().and_then(|user| call.service.cancel(&user.id(), &call.text("id"))).map(done)
    }),
    (POST, "/api/challenge/{id}/decline", |call| {
        call.user().and_then(|user| call.service.decline(&user.id(), &call.text("id"), &call.text("reason"))).map(done)
    }),
];

/// The terms that a request asks for, and the challenger's side.
pub(super) fn terms(call: &Incoming) -> Result<(Terms, Option<Side>), Denial> {
    let invalid = |message: &str| Denial::new(400, message);
    let timing =
        match (call.number("clock.limit", 10_800)?, call.number("clock.increment", 60)?, call.number("days", 14)?) {
            (None, None, None) => Timing::Unlimited,
            (None, None, Some(days @ 1..)) => Timing::Days(days),
            (Some(limit), Some(increment), _) if limit + increment > 0 => Timing::Clock { limit, increment },
            _ => return Err(invalid("Give `clock.limit` and `clock.increment`, or `days`, or neither")),
        };
    let variant = call.parameters.get("variant").map_or(Some(Variant::STANDARD), |key| Variant::named(key));
    let variant = variant.ok_or_else(|| invalid("No such variant"))?;
    let terms = Terms { variant, timing, is_rated: call.flag("rated"), fen: None };
    let terms = match call.parameters.get("fen").filter(|fen| !fen.is_empty() && variant.is_played()) {
        Some(_) if terms.is_rated => return Err(invalid("A game from a position cannot be rated")),
        Some(fen) => terms.starting_at(fen),
        None => terms,
    };
    Ok((terms, Side::named(&call.text("color"))))
}

fn create(call: &mut Incoming) -> Answer {
    let (from, to, (terms, side)) = (call.user()?, call.service.user_named(&call.text("id"))?, terms(call)?);
    if terms.timing.speed().0 == "ultraBullet" && [from.kind, to.kind].contains(&Kind::Bot) {
        return Err(Denial::new(400, "Bots cannot play ultraBullet"));
    }
    let mut challenge = call.service.draft(from, to, terms, side);
    let shown = challenge.shown("created");
    if !call.flag("keepAliveStream") {
        return call.service.send_challenge(challenge).and_then(|()| ok(shown));
    }
    let (outlet, feed) = call.service.open_stream();
    challenge.stream.insert(outlet).send(&shown.to_string());
    call.service.send_challenge(challenge).map(|()| feed.into_response())
}

fn play_the_ai(call: &mut Incoming) -> Answer {
    let (user, (terms, side)) = (call.user()?, terms(call)?);
    let level = call
        .number("level", 8)?
        .filter(|&level| level > 0)
        .ok_or_else(|| Denial::new(400, "`level` is from 1 to 8"))?;
    let challenge = call.service.draft(user, User::of_house(Kind::Ai(level as u8)), terms, side);
    let players =
        if challenge.side == Side::White { [challenge.from, challenge.to] } else { [challenge.to, challenge.from] };
    let game = call.service.new_game(challenge.id, players, challenge.terms)?;
    let shown = game.summary(challenge.side);
    call.service.start_game(game);
    Ok((axum::http::StatusCode::CREATED, axum::Json(shown)).into_response())
}

fn list(call: &mut Incoming) -> Answer {
    let id = call.user()?.id();
    let listed = |is_in: bool| -> Value {
        let own = call.service.challenges.iter().filter(|it| if is_in { &it.to } else { &it.from }.id() == id);
        own.map(|challenge| challenge.shown("created")).collect()
    };
    ok(json!({"in": listed(true), "out": listed(false)}))
}
