//! Draw offers, which only the later server has.

use serde_json::{Value, json};

use super::{End, Rng, UNLIMITED};
use crate::finding::Stop;
use crate::protocols::dice::mock::wire::{GameEvent, NO_OFFER, Verdict};
use crate::protocols::dice::replay::{Aim, Duel, Probe};
use crate::rules::{Outcome, Reason, Side};
use crate::spec::{ClauseId, dice_api};

const OFFER: ClauseId = dice_api::DRAW_OFFER;
const ANSWER: ClauseId = dice_api::DRAW_ANSWER;

/// Plays a turn that carries an offer, and gives the side that must answer.
fn offer(duel: &mut Duel, extra: Value, rng: &mut Rng) -> Result<Side, Stop> {
    let side = duel.rules().turn();
    duel.submit(duel.choose(Aim::Last, rng), extra)?;
    let event = duel.event(OFFER, "DrawOffered")?;
    if !matches!(event, GameEvent::DrawOffered { by, .. } if by == side.into()) {
        return Err(duel.probe.breach(OFFER, format!("{side}'s offer is not announced before the next roll")).into());
    }
    let state = duel.state()?;
    let pending = state.later.get("drawOffer").map(|offer| &offer["pending"]);
    duel.probe.same(
        OFFER,
        "`dicePending` and `drawOffer.pending`",
        (state.dice_pending, pending),
        (false, Some(&json!(true))),
    );
    Ok(!side)
}

fn answer(duel: &mut Duel, side: Side, answer: &str) -> End {
    let call = duel.player(side).command(duel.id(), &format!("draw/{answer}"));
    let Verdict { applied, .. } = duel.probe.ask(ANSWER, "an answer to an offer", call, 200)?;
    duel.probe.same(ANSWER, "an answer's `applied`", applied, true);
    Ok(())
}

pub fn offers(probe: &mut Probe, rng: &mut Rng) -> End {
    let mut duel = Duel::rolled(probe, UNLIMITED)?;
    let side = duel.rules().turn();
    let arm = |duel: &Duel| duel.player(side).command(duel.id(), "draw/offer");
    let reply = duel.probe.send(OFFER, "arming an offer", arm(&duel))?;
    if matches!(reply.status.as_u16(), 404 | 405 | 501) {
        return Err(Stop::skip("the server has no draw offers, as the first revision has none"));
    }
    let armed: Value = duel.probe.read(OFFER, "arming an offer", &reply, 200)?;
    duel.probe.same(
        OFFER,
        "`armed` and `outcome`",
        [&armed["armed"], &armed["outcome"]],
        [&json!(true), &json!("armed")],
    );
    let responder = offer(&mut duel, json!({}), rng)?;
    let asked = duel.probe.link.now();
    answer(&mut duel, responder, "decline")?;
    let declined =
        matches!(duel.event(ANSWER, "DrawDeclined")?, GameEvent::DrawDeclined { by, .. } if by == responder.into());
    if !duel.probe.check(ANSWER, declined, || "a refusal is not announced as DrawDeclined".into()) {
        return Ok(());
    }
    duel.go_on(asked)?;
    duel.probe.answers(dice_api::DRAW_BARRED, "a second offer in a row", arm(&duel), 409)?;
    duel.resign(side)?;
    drop(duel);

    let mut duel = Duel::rolled(probe, UNLIMITED)?;
    let responder = offer(&mut duel, json!({"offerDraw": true}), rng)?;
    answer(&mut duel, responder, "accept")?;
    duel.ends_as(ANSWER, Outcome::draw(Reason::Agreement))?;
    drop(duel);

    // Whether this refusal is also announced on the stream is open, so nothing is read after it.
    let duel = Duel::rolled(probe, UNLIMITED)?;
    let call = duel.player(Side::Black).command(duel.id(), "draw/accept");
    let Verdict { reason, .. } = duel.probe.ask(ANSWER, "accepting an offer that was never made", call, 409)?;
    duel.probe.same(ANSWER, "the reason", reason.as_deref(), Some(NO_OFFER));
    Ok(())
}
