//! What a test may do that the real service does not allow.

use std::time::Duration;

use serde_json::json;

use super::challenge::terms;
use super::{Answer, GET, Incoming, POST, Route, done, ok};
use crate::protocols::lichess::mock::{Denial, Kind, Status, User};
use crate::rules::Side;

pub const ROUTES: &[Route] = &[
    (POST, "/_control/challenge/{name}", challenge),
    (GET, "/_control/games/{id}", |call| ok(call.service.in_game(&call.text("id"), |game| game.full())?)),
    (POST, "/_control/games/{id}/{action}", act),
];

pub fn advanced(now: Result<Duration, &'static str>) -> Answer {
    ok(json!({"now": now.map_err(|why| Denial::new(400, why))?.as_millis() as u64}))
}

/// The house challenges a user, on the terms of `POST /api/challenge/{name}`.
fn challenge(call: &mut Incoming) -> Answer {
    let (to, (terms, side)) = (call.service.user_named(&call.text("name"))?, terms(call)?);
    let from = User::of_house(if call.flag("bot") { Kind::Bot } else { Kind::Human });
    let challenge = call.service.draft(from, to, terms, side);
    let shown = challenge.shown("created");
    call.service.send_challenge(challenge).and_then(|()| ok(shown))
}

/// Acts for the side that `color` names.
fn act(call: &mut Incoming) -> Answer {
    let (action, text, side) = (call.text("action"), call.text("text"), Side::named(&call.text("color")));
    let status = serde_json::from_value(call.text("status").into()).ok().filter(|&status| status != Status::Started);
    let acted = call.service.in_game(&call.text("id"), |game| {
        match (action.as_str(), side, status) {
            ("end", winner, Some(status)) => game.end(status, winner),
            ("chat", Some(side), _) => game.say(&game.players[side.index()].name.clone(), "player", &text)?,
            ("draw", Some(side), _) => game.answer_draw(side, true),
            ("takeback", Some(side), _) => game.answer_takeback(side, true),
            ("leave", Some(side), _) => game.announce_absence(side),
            ("return", Some(side), _) => game.come_back(side),
            _ => {
                let help =
                    "The actions are chat, draw, takeback, leave and return with a `color`, and end with a `status`";
                return Err(Denial::new(400, help));
            }
        }
        Ok(())
    });
    acted?.map(done)
}
