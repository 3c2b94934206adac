//! What replaying a scenario takes on any server: a game, requests that outlast injected faults,
//! raw requests, and the wire for the timeline.

use super::{Link, Probe, Site};
use crate::conformance::raw;
use crate::conformance::venue::persist;
use crate::finding::{Evidence, Stop};
use crate::http::{Call, Injection, Reply, Transcript, block_on};
use crate::protocols::dice::mock::wire::{Over, Termination, TimeControl};
use crate::protocols::dice::mock::{Api, Revision};
use crate::rules::{DiceRevision, Reason, Side};
use crate::run::{Ending, Observation};
use crate::scenario::wire::{Sender, WireExpect, WireStep};
use crate::scenario::{Expectation, Expected, Scenario};
use crate::spec::{ClauseId, Field, dice_api};

const STATE: ClauseId = dice_api::GAME_STATE;

pub struct Steps<'a> {
    pub link: Link,
    pub scenario: &'a Scenario,
    pub control: TimeControl,
    /// Empty until the game starts.
    pub game: String,
    faulted: bool,
    last_reply: Option<Reply>,
}

impl<'a> Steps<'a> {
    pub fn new(site: &Site, scenario: &'a Scenario) -> Result<Self, Stop> {
        let control =
            TimeControl::of(scenario.control).ok_or_else(|| Stop::skip("the API's clocks are whole seconds"))?;
        let revision = if scenario.setup.revision == DiceRevision::Earlier { Revision::S1 } else { Revision::S2 };
        let link = site.link(revision, &Transcript::default())?;
        Ok(Self { link, scenario, control, game: String::new(), faulted: false, last_reply: None })
    }

    pub fn player(&self, side: Side) -> &Api {
        &self.link.bots[side.index()]
    }

    pub fn is_faulted(&self) -> bool {
        self.faulted
    }

    pub fn start(&mut self, evidence: &mut Evidence) -> Result<(), Stop> {
        let [white, black, _] = &self.link.bots;
        self.game = Probe { link: &self.link, evidence }.pair(white, black, self.control)?.0;
        self.scenario
            .server
            .iter()
            .filter(|header| !header.faults.is_empty())
            .try_for_each(|header| self.arm(&header.faults))
    }

    /// With no faults, clears all.
    fn arm(&mut self, faults: &[Injection]) -> Result<(), Stop> {
        let mock = self
            .link
            .built_in
            .as_ref()
            .ok_or_else(|| Stop::skip("faults can be injected only into the built-in mock"))?;
        if faults.is_empty() {
            mock.faults.clear();
        }
        faults.iter().for_each(|injection| mock.faults.inject(injection.clone()));
        self.faulted = true;
        self.link.bots.iter_mut().for_each(|bot| bot.client = bot.client.with_timeout(self.link.venue.try_timeout()));
        Ok(())
    }

    /// Sends a request once. `None` if an injected fault left its fate unknown.
    pub fn attempt(&self, call: Call, evidence: &mut Evidence) -> Result<Option<Reply>, Stop> {
        match block_on(call.send()) {
            Ok(reply) => Ok(Some(reply).filter(|reply| !self.faulted || !reply.status.is_server_error())),
            Err(_) if self.faulted => Ok(None),
            Err(error) => Err(Probe { link: &self.link, evidence }.broke(STATE, "a request", &error)),
        }
    }

    pub fn get(&self, path: &str, evidence: &mut Evidence) -> Result<Reply, Stop> {
        persist(|| self.attempt(self.player(Side::White).get(path), evidence))
    }

    pub fn wire_step(&mut self, step: &WireStep, mover: Side, evidence: &mut Evidence) -> Result<(), Stop> {
        let request = match step {
            WireStep::Request(request) => request,
            WireStep::Fault(faults) => return self.arm(faults),
            WireStep::Chat(..) => return Err(Stop::skip("the Dice Chess API has no chat")),
        };
        let sender = match request.sender {
            Sender::Mover => Some(mover),
            Sender::Player(side) => Some(side),
            Sender::Nobody => None,
        };
        let name = |side| self.player(side).identity.bot.name.clone();
        let variables = [("game", self.game.clone()), ("white", name(Side::White)), ("black", name(Side::Black))];
        let token = sender.map(|side| self.player(side).identity.token.as_str());
        let sent = block_on(raw::call(request, &self.player(mover).client, token, &variables).send());
        self.last_reply = match sent {
            Err(error) if !self.faulted => {
                return Err(Probe { link: &self.link, evidence }.broke(STATE, "a request", &error));
            }
            sent => sent.ok(),
        };
        Ok(())
    }

    pub fn judge(&self, expectation: &Expectation, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let Expected::Wire(WireExpect::Response { status, json }) = &expectation.what else {
            return Err(Stop::skip("the Dice Chess API has no chat"));
        };
        let reply = raw::last_reply(self.last_reply.as_ref(), self.scenario, expectation)?;
        evidence.compared(Field::Wire);
        match raw::difference(reply, status.as_ref(), json.as_ref()) {
            None => Ok(Observation::default()),
            Some((expected, actual)) => {
                let unmet = raw::unmet(self.scenario, STATE, format!("the answer is {actual}, not {expected}"));
                Err(unmet.values(expected, actual).proof(self.link.transcript.tail(2)).into())
            }
        }
    }

    /// Adds the messages since the last observation.
    pub fn with_wire(&self, observation: Observation) -> Observation {
        Observation { wire: self.link.transcript.news(), ..observation }
    }
}

impl Drop for Steps<'_> {
    fn drop(&mut self) {
        if self.link.built_in.is_none() && !self.game.is_empty() {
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
