//! Moves and actions that must be refused, each with one fault only.

use axum::http::Method;
use serde_json::json;

use super::probe::Due;
use super::{Case, Probe};
use crate::finding::Stop;
use crate::protocols::wizard::mock::{Action, ApiError, Request};
use crate::rules::Side::{Black, White};
use crate::spec::{ClauseId, wizard_api};

const STALE: ClauseId = wizard_api::MOVE_STALE;
const TURN: ClauseId = wizard_api::MOVE_TURN;
const ILLEGAL: ClauseId = wizard_api::MOVE_ILLEGAL;
const FORM: ClauseId = wizard_api::MOVE_FORM;
const CURRENT: ClauseId = wizard_api::GAME_CURRENT;
/// Both sides have a piece on a field, so that a refusal which charges one shows.
const OPENING: &str = "c2c4 c7c5";

pub const CASES: &[Case] = &[
    Case::new("A move with another ply", &[STALE], stale),
    Case::new("A move out of turn", &[TURN], out_of_turn),
    Case::new("An illegal move", &[ILLEGAL], illegal),
    Case::new("A move in the wrong form", &[FORM], malformed),
    Case::new("Actions in another game", &[CURRENT], other_game),
];

fn stale(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let mut pair = probe.game(OPENING)?;
    let (at, code) = (|ply| (White, Action::Move { ply, uci: "g1f3".into() }), ApiError::StalePosition);
    probe.forbidden(&mut pair, at(0), "a legal move with an old `ply`", STALE, Due::Stated(code))?;
    probe.forbidden(&mut pair, at(1), "a legal move with the last `ply`", STALE, Due::Refusal(code))?;
    probe.forbidden(&mut pair, at(4), "a legal move with a future `ply`", STALE, Due::Refusal(code))
}

fn out_of_turn(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let mut pair = probe.game(OPENING)?;
    let (own, theirs, code) = (pair.mv(Black, "g8f6")?, pair.mv(Black, "g1f3")?, ApiError::NotYourTurn);
    probe.forbidden(&mut pair, (Black, own), "black's move on white's turn", TURN, Due::Stated(code))?;
    probe.forbidden(&mut pair, (Black, theirs), "white's move, sent by black,", TURN, Due::Refusal(code))
}

fn illegal(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let mut pair = probe.game(OPENING)?;
    ["e2e5", "c4c5", "e4e5", "g8f6"].into_iter().try_for_each(|uci| {
        let (action, what) = (pair.mv(White, uci)?, format!("the illegal move {uci}"));
        probe.forbidden(&mut pair, (White, action), &what, ILLEGAL, Due::Stated(ApiError::IllegalMove))
    })
}

fn malformed(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let mut pair = probe.game(OPENING)?;
    let san = pair.mv(White, "Nf3")?;
    probe.forbidden(&mut pair, (White, san), "the SAN move Nf3", FORM, Due::Refusal(ApiError::IllegalMove))?;
    let (guest, id) = (pair.seats[0].guest.clone(), pair.seats[0].game()?.id);
    let (post, game) = (|| guest.call(Method::POST, "/move"), id.to_string());
    for (what, call) in [
        ("a move with no `ply`", post().form(&[("game", &game), ("move", "g1f3")])),
        ("a move with no `move`", post().form(&[("game", &game), ("ply", "2")])),
        ("a move whose `ply` is no number", post().form(&[("game", &game), ("ply", "two"), ("move", "g1f3")])),
        ("a move sent as JSON", post().json(&json!({ "game": id, "ply": 2, "move": "g1f3" }))),
    ] {
        probe.harmless(&mut pair, call, what, FORM, Due::Refusal(ApiError::BadRequest))?;
    }
    Ok(())
}

fn other_game(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let (mut pair, outsider) = (probe.game(OPENING)?, probe.guest()?);
    let (white, id) = (pair.seats[0].guest.clone(), pair.seats[0].game()?.id);
    for action in [pair.mv(White, "g1f3")?, Action::Offer, Action::Chat("hello".into()), Action::Resign] {
        let (name, due) = (action.name(), Due::Refusal(ApiError::StalePosition));
        let in_game = |game| Request::Game { game, action: action.clone() };
        // Far from any game that somebody else could be playing.
        let call = white.request(&in_game(id.saturating_add(1_000_000)));
        probe.harmless(&mut pair, call, &format!("a {name} with another `game`"), CURRENT, due)?;
        let call = outsider.guest.request(&in_game(id));
        probe.harmless(&mut pair, call, &format!("a {name} by a guest who is not in the game"), CURRENT, due)?;
    }
    let call = white.call(Method::POST, "/resign").form(&[]);
    probe.harmless(&mut pair, call, "a resignation with no `game`", CURRENT, Due::Refusal(ApiError::BadRequest))
}
