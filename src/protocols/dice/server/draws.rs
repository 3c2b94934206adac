//! Draw offers, which only the later server has.

use serde_json::{Value, json};

use super::{End, Rng, UNLIMITED};
use crate::finding::Stop;
use crate::protocols::dice::mock::wire::{GameEvent, NO_OFFER, NOT_YOUR_TURN, Verdict};
use crate::protocols::dice::replay::{Aim, Checks, FollowedGame};
use crate::rules::{Outcome, Reason, Side};
use crate::spec::dice_api::*;

/// Plays a turn that carries an offer, and gives the side that must answer.
fn offer(followed: &mut FollowedGame, extra: Value, rng: &mut Rng) -> Result<Side, Stop> {
    let side = followed.rules().turn();
    followed.submit(followed.choose(Aim::Last, rng), extra)?;
    let event = followed.event(DRAW_OFFER, "DrawOffered")?;
    if !matches!(event, GameEvent::DrawOffered { by, .. } if by == side.into()) {
        return Err(followed
            .checks
            .breach(DRAW_OFFER, format!("{side}'s offer is not announced before the next roll"))
            .into());
    }
    let state = followed.state()?;
    let pending = state.later.get("drawOffer").map(|offer| &offer["pending"]);
    followed.checks.equal(
        DRAW_OFFER,
        "`dicePending` and `drawOffer.pending`",
        (state.dice_pending, pending),
        (false, Some(&json!(true))),
    );
    Ok(!side)
}

fn answer(followed: &mut FollowedGame, side: Side, answer: &str) -> End {
    let call = followed.player(side).command(followed.id(), &format!("draw/{answer}"));
    let Verdict { applied, .. } = followed.checks.ask(DRAW_ANSWER, "an answer to an offer", call, 200)?;
    followed.checks.equal(DRAW_ANSWER, "an answer's `applied`", applied, true);
    Ok(())
}

pub fn offers(checks: &mut Checks, rng: &mut Rng) -> End {
    let mut followed = FollowedGame::rolled(checks, UNLIMITED)?;
    let side = followed.rules().turn();
    let arm = |followed: &FollowedGame| followed.player(side).command(followed.id(), "draw/offer");
    let reply = followed.checks.send(DRAW_OFFER, "arming an offer", arm(&followed))?;
    if matches!(reply.status.as_u16(), 404 | 405 | 501) {
        return Err(Stop::skip("the server has no draw offers, as the first revision has none"));
    }
    let armed: Value = followed.checks.read(DRAW_OFFER, "arming an offer", &reply, 200)?;
    followed.checks.equal(
        DRAW_OFFER,
        "`armed` and `outcome`",
        [&armed["armed"], &armed["outcome"]],
        [&json!(true), &json!("armed")],
    );
    let responder = offer(&mut followed, json!({}), rng)?;
    let asked = followed.checks.endpoint.now();
    answer(&mut followed, responder, "decline")?;
    let declined = matches!(followed.event(DRAW_ANSWER, "DrawDeclined")?, GameEvent::DrawDeclined { by, .. } if by == responder.into());
    if !followed.checks.check(DRAW_ANSWER, declined, "a refusal is not announced as DrawDeclined") {
        return Ok(());
    }
    followed.go_on(asked)?;
    followed.checks.answers(DRAW_BARRED, "a second offer in a row", arm(&followed), 409)?;
    followed.resign(side)?;
    drop(followed);

    let mut followed = FollowedGame::rolled(checks, UNLIMITED)?;
    let responder = offer(&mut followed, json!({"offerDraw": true}), rng)?;
    answer(&mut followed, responder, "accept")?;
    followed.ends_as(DRAW_ANSWER, Outcome::draw(Reason::Agreement))?;
    drop(followed);

    // Whether this refusal is also announced on the stream is open, so nothing is read after it.
    let followed = FollowedGame::rolled(checks, UNLIMITED)?;
    let mover = followed.rules().turn();
    for (side, expected) in [(mover, NO_OFFER), (!mover, NOT_YOUR_TURN)] {
        let call = followed.player(side).command(followed.id(), "draw/accept");
        let Verdict { reason, .. } =
            followed.checks.ask(DRAW_ANSWER, "accepting an offer that was never made", call, 409)?;
        followed.checks.equal(DRAW_ANSWER, "the reason", reason.as_deref(), Some(expected));
    }
    Ok(())
}
