//! What replaying a scenario takes on any server: a game, its players, and requests that outlast injected faults.

use std::rc::Rc;
use std::sync::MutexGuard;

use serde_json::{Value, json};

use super::{Checks, Endpoint};
use crate::conformance::server::{Response, SentRequest, ServerSession, Values, persist};
use crate::finding::{Evidence, Stop};
use crate::http::{HttpCall, Reply, block_on};
use crate::protocols::dice::mock::Api;
use crate::protocols::dice::mock::wire::{Over, Termination, TimeControl};
use crate::rules::{Reason, Side};
use crate::run::{Act, Cue, Ending, Observation, Session};
use crate::scenario::Scenario;
use crate::spec::dice_api::*;

/// The identities that actors get. The first is in no other case's game, and the last is left to the limits.
const ACTORS: [usize; 3] = [2, 0, 1];

pub struct Replay<'a> {
    pub endpoint: Rc<Endpoint>,
    pub scenario: &'a Scenario,
    pub control: TimeControl,
    /// Empty until the game starts.
    pub game: String,
    actors: usize,
    _turn: Option<MutexGuard<'a, ()>>,
}

impl<'a> Replay<'a> {
    pub fn open(
        endpoint: Rc<Endpoint>,
        scenario: &'a Scenario,
        turn: Option<MutexGuard<'a, ()>>,
    ) -> Result<Self, Stop> {
        let control =
            TimeControl::of(scenario.control).ok_or_else(|| Stop::skip("the API's clocks are whole seconds"))?;
        Ok(Self { endpoint, scenario, control, game: String::new(), actors: 0, _turn: turn })
    }

    pub fn player(&self, side: Side) -> Api {
        let bot = self.endpoint.state.bots[side.index()].clone();
        Api { client: bot.client.with_timeout(self.endpoint.request_timeout()), ..bot }
    }

    pub fn checks<'c>(&'c self, evidence: &'c mut Evidence) -> Checks<'c> {
        Checks { endpoint: &self.endpoint, evidence }
    }

    pub fn pair(&mut self, evidence: &mut Evidence) -> Result<(), Stop> {
        self.game = self.checks(evidence).pair(&self.player(Side::White), &self.player(Side::Black), self.control)?.0;
        Ok(())
    }

    /// Sends a request once. `None` if an injected fault left its fate unknown.
    pub fn attempt(&self, call: HttpCall, evidence: &mut Evidence) -> Result<Option<Reply>, Stop> {
        let is_faulted = self.endpoint.is_faulted();
        match block_on(call.send()) {
            Ok(reply) => Ok(Some(reply).filter(|reply| !is_faulted || !reply.status.is_server_error())),
            Err(_) if is_faulted => Ok(None),
            Err(error) => Err(self.checks(evidence).unanswered(GAME_STATE, "a request", &error)),
        }
    }

    pub fn get(&self, path: &str, evidence: &mut Evidence) -> Result<Reply, Stop> {
        persist(|| self.attempt(self.player(Side::White).get(path), evidence))
    }
}

impl Session for Replay<'_> {
    fn perform(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        match cue.act {
            Act::Wire(_) => Err(Stop::skip("the Dice Chess API has no chat")),
            _ if self.endpoint.is_built_in() => self.perform_scripted(cue, evidence),
            _ => self.perform_outside(cue, evidence),
        }
    }
}

impl ServerSession for Replay<'_> {
    fn add_actor(&mut self, _: &str, _: &mut Evidence) -> Result<Values, Stop> {
        let free = if self.scenario.has_players() { &ACTORS[..1] } else { &ACTORS };
        let index = free.get(self.actors).ok_or_else(|| Stop::skip("a scenario of this API has three bots at most"))?;
        self.actors += 1;
        let identity = &self.endpoint.state.bots[*index].identity;
        let (bot, id, token) = (&identity.bot, json!(identity.id), json!(identity.token));
        Ok(vec![
            ("token", token),
            ("id", id),
            ("team", json!(bot.team)),
            ("name", json!(bot.name)),
            ("bot", json!(bot)),
        ])
    }

    fn values(&self, side: Side) -> Values {
        if self.game.is_empty() {
            return Values::new();
        }
        let [white, black] = Side::ALL.map(|side| json!(self.player(side).identity.bot.name));
        let token = json!(self.player(side).identity.token);
        vec![("game", json!(self.game)), ("white", white), ("black", black), ("token", token)]
    }

    fn inspect(&mut self, reply: &Reply, evidence: &mut Evidence) -> Response {
        self.checks(evidence).check_error_body("a request", reply);
        Response::of(reply)
    }

    fn follow(&mut self, sent: &SentRequest, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        if !self.endpoint.is_built_in() {
            return Ok(Observation::default());
        }
        let game = self.after_request(&sent.body, cue.before, evidence)?;
        let observation = self.observe(&game, evidence)?;
        Ok(Observation { game: Some(game), ..observation })
    }

    fn state(&mut self, evidence: &mut Evidence) -> Result<Value, Stop> {
        // An outside server's first roll comes by itself, at any moment.
        if self.game.is_empty() || !self.endpoint.is_built_in() {
            return Err(Stop::skip("`unchanged` needs a game whose dice the scenario rolls"));
        }
        let state = self.game_state(evidence)?;
        Ok(json!({"dfen": state.dfen, "status": state.status, "drawOffer": state.later.get("drawOffer")}))
    }
}

impl Drop for Replay<'_> {
    fn drop(&mut self) {
        if !self.endpoint.is_built_in() && !self.game.is_empty() {
            let _ = block_on(self.player(Side::White).command(&self.game, "resign").send());
        }
    }
}

impl From<Over> for Ending {
    fn from(over: Over) -> Self {
        let reason = match over.termination {
            Termination::KingCaptured => Some(Reason::KingCaptured),
            Termination::Resign => Some(Reason::Resignation),
            Termination::Timeout => Some(Reason::Timeout),
            Termination::Draw | Termination::Aborted => None,
        };
        Self { winner: over.winner(), reason }
    }
}
