//! A scenario on the built-in mock, which is handed the scenario's position and dice.

use axum::http::Method;
use serde_json::{Value, json};

use super::session::Replay;
use crate::conformance::server::persist;
use crate::finding::{Evidence, Stop};
use crate::http::HttpCall;
use crate::protocols::dice::mock::wire::{self, Moves, State, Status, Submission, Termination};
use crate::rules::{self, Referee, Roll, Side};
use crate::run::{Act, Cue, Observation};
use crate::scenario::DrawAction;
use crate::spec::dice_api::*;

/// Whether the reference has a forced pass pending, which the server plays at once.
fn must_pass(game: &Referee) -> bool {
    !game.rules().awaits_roll() && game.outcome().is_none() && game.rules().legal().is_empty()
}

fn has_offer(state: &State) -> bool {
    state.later.get("drawOffer").is_some_and(Value::is_object)
}

impl Replay<'_> {
    fn control(&self, path: &str, body: &Value, evidence: &mut Evidence) -> Result<(), Stop> {
        let call = self.endpoint.http.post(&format!("/_control/{path}")).json(body);
        let reply = self.checks(evidence).send(GAME_STATE, "a control request", call)?;
        match reply.status.is_success() {
            true => Ok(()),
            false => Err(Stop::Ended(format!("the service does not play on from here: {}", reply.text()))),
        }
    }

    fn roll(&self, roll: &Roll, evidence: &mut Evidence) -> Result<(), Stop> {
        self.control(&format!("games/{}/roll", self.game), &json!({"dice": roll.dice()}), evidence)
    }

    fn start(&mut self, game: &Referee, evidence: &mut Evidence) -> Result<(), Stop> {
        let dfen = game.rules().fen();
        let fields: Vec<&str> = dfen.split(' ').collect();
        let (fen, dice) = fields.split_at(fields.len().min(6));
        self.control("staging", &json!({"fen": fen.join(" "), "scripted": true}), evidence)?;
        self.pair(evidence)?;
        dice.iter().filter_map(|dice| Roll::parse(dice)).try_for_each(|roll| self.roll(&roll, evidence))
    }

    pub(super) fn game_state(&self, evidence: &mut Evidence) -> Result<State, Stop> {
        let mut reply = self.get(&format!("/games/{}", self.game), evidence)?;
        if reply.status == 404 {
            reply = self.get(&format!("/_control/games/{}", self.game), evidence)?;
        }
        self.checks(evidence).read(GAME_STATE, "reading a game", &reply, 200)
    }

    /// Sends a command, and says whether it took effect. If a fault hides that, the state tells.
    fn command(&self, call: impl Fn() -> HttpCall, evidence: &mut Evidence) -> Result<bool, Stop> {
        let summary = |state: State| (has_offer(&state), state.dfen, state.status);
        let before = self.endpoint.is_faulted().then(|| self.game_state(evidence).map(summary)).transpose()?;
        persist(|| match self.attempt(call(), evidence)? {
            Some(reply) => Ok(Some(reply.status.is_success())),
            None => Ok((Some(summary(self.game_state(evidence)?)) != before).then_some(true)),
        })
    }

    fn order(&self, side: Side, name: &str, evidence: &mut Evidence) -> Result<bool, Stop> {
        self.command(|| self.player(side).command(&self.game, name), evidence)
    }

    fn submit(&self, side: Side, turn: &str, evidence: &mut Evidence) -> Result<bool, Stop> {
        let moves: Vec<String> = turn.split_whitespace().map(str::to_owned).collect();
        self.command(|| self.player(side).submit(&self.game, &moves), evidence)
    }

    /// In a scenario, playing on lets the opponent's offer lapse. On the wire it must be answered.
    fn dismiss_offer(&self, offerer: Side, evidence: &mut Evidence) -> Result<(), Stop> {
        if has_offer(&self.game_state(evidence)?) {
            return self.order(!offerer, "draw/decline", evidence).map(drop);
        }
        let path = format!("/bot/game/{}/draw/offer", self.game);
        self.command(|| self.player(offerer).call(Method::DELETE, &path), evidence).map(drop)
    }

    pub(super) fn perform_scripted(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let (mover, mut accepted) = (cue.before.rules().turn(), None);
        let unlike = |why: &str| Err(Stop::Ended(format!("on the wire, {why}")));
        match cue.act {
            Act::Start => self.start(cue.after, evidence)?,
            Act::Roll(roll) => self.roll(roll, evidence)?,
            Act::Play(turn) => {
                if cue.before.offer() == Some(!mover) {
                    self.dismiss_offer(!mover, evidence)?;
                }
                accepted = Some(must_pass(cue.before) || self.submit(mover, turn.as_str(), evidence)?);
            }
            Act::Reject(text, _) => accepted = Some(self.submit(mover, text, evidence)?),
            Act::Wait(_) | Act::Draw(..) if must_pass(cue.before) => return unlike("a forced pass is instant"),
            Act::Wait(time) => self.endpoint.wait(time)?,
            Act::Resign(side) => drop(self.order(side, "resign", evidence)?),
            Act::Draw(DrawAction::Offer, _) if cue.before.offer().is_some() => {}
            Act::Draw(DrawAction::Offer, side) if self.order(side, "draw/offer", evidence)? => {}
            Act::Draw(DrawAction::Offer, _) => return unlike("this seat cannot offer a draw now"),
            Act::Draw(DrawAction::Decline, side) => self.dismiss_offer(!side, evidence)?,
            Act::Draw(DrawAction::Accept, side) if self.order(side, "draw/accept", evidence)? => {}
            Act::Draw(DrawAction::Accept, _) => return unlike("an offer stands only once its seat has played a turn"),
            Act::Claim(_) | Act::Perft(_) | Act::Expect(_) | Act::Wire(_) | Act::Board(_) | Act::Practice(_) => {
                return Ok(Observation::default());
            }
        }
        Ok(Observation { accepted, ..self.observe(cue.after, evidence)? })
    }

    /// The reference after a raw request, which may have played a turn or ended the game.
    pub(super) fn after_request(&self, body: &str, before: &Referee, evidence: &mut Evidence) -> Result<Referee, Stop> {
        let (mut game, state) = (before.clone(), self.game_state(evidence)?);
        let submission: Option<Submission> = serde_json::from_str(body).ok();
        let (mover, moved) = (game.rules().turn(), game.rules().check_fen(&state.dfen, None).is_err());
        // Whatever the reference refuses shows as a difference in the observation that follows.
        if let Some(turn) = submission.and_then(|sent| wire::turn_of(&sent.moves?)).filter(|_| moved) {
            let _ = game.play(turn);
        }
        let _ = match (state.status, game.offer()) {
            (Status::Ended { over }, _) if over.termination == Termination::Resign => {
                game.resign(!over.winner().unwrap_or(mover))
            }
            (Status::Ended { .. }, Some(offerer)) => game.answer_draw(!offerer, true),
            (_, None) if has_offer(&state) => game.offer_draw(!Side::from(state.active_seat)),
            (_, Some(offerer)) if !has_offer(&state) && offerer != mover => game.answer_draw(!offerer, false),
            _ => Ok(()),
        };
        Ok(game)
    }

    pub(super) fn observe(&self, game: &Referee, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let state = self.game_state(evidence)?;
        let ending = if let Status::Ended { over } = state.status { Some(over.into()) } else { None };
        let clocks = state.clocks.map(Into::into);
        // The position is not shown while the server is a pass ahead, or keeps a roll hidden.
        if must_pass(game) && !state.dice_pending {
            return Ok(Observation { legal: Some(Vec::new()), ..Observation::default() });
        }
        if !game.rules().awaits_roll() && !state.dice_pending {
            return Ok(Observation { outcome: Some(ending), clocks, ..Observation::default() });
        }
        let mut tree = state.legal_moves;
        if state.dice_pending && tree.is_none() {
            let reply = self.get(&format!("/games/{}/moves", self.game), evidence)?;
            let moves: Moves = self.checks(evidence).read(TREE_ROUTE, "reading a tree", &reply, 200)?;
            tree = Some(moves.legal_moves);
        }
        let legal = tree.and_then(|tree| rules::tree::turns(&tree));
        Ok(Observation { fen: Some(state.dfen), legal, outcome: Some(ending), clocks, ..Observation::default() })
    }
}
