//! What a test may do that the real service does not allow.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::{Answer, GET, Incoming, POST, Route, ok};
use crate::protocols::dice::mock::wire::TimeControl;
use crate::protocols::dice::mock::{Denial, Staging};
use crate::rules::Roll;

pub const ROUTES: &[Route] = &[
    (POST, "/_control/staging", stage),
    (POST, "/_control/games/{id}/roll", roll),
    (GET, "/_control/games/{id}", state),
];

/// Sets how every later game starts.
fn stage(call: &mut Incoming) -> Answer {
    let staging: Staging = call.optional_body()?;
    staging
        .referee(call.service().config.revision, TimeControl::Unlimited {})
        .map_err(|error| Denial::new(400, error.0))?;
    call.service().staging = staging;
    ok(json!({}))
}

fn roll(call: &mut Incoming) -> Answer {
    #[derive(Deserialize)]
    struct Body {
        dice: Vec<u8>,
    }
    let Body { dice } = call.body()?;
    let roll = Roll::new(&dice).ok_or_else(|| Denial::new(400, "a roll is one to three dice, each from 1 to 6"))?;
    call.hub.service.in_room(call.id, |room| room.give_roll(&roll))??;
    ok(json!({}))
}

/// A game's state, even after its end.
fn state(call: &mut Incoming) -> Answer {
    let service = &mut call.hub.service;
    ok(service.in_room(call.id, |room| room.state()).or_else(|_| service.archived(call.id).map(|room| room.state()))?)
}

pub fn advanced(now: Result<Duration, &'static str>) -> Answer {
    ok(json!({"now": now.map_err(|why| Denial::new(400, why))?.as_millis() as u64}))
}
