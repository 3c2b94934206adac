//! A scenario on somebody's server. It cannot be given dice, so the script holds only until its
//! first roll. From there a game as long is played by the server's own dice.

use super::steps::Steps;
use super::{Aim, Duel, Probe};
use crate::finding::{Evidence, Stop};
use crate::protocols::dice::mock::wire::State;
use crate::rules::Side;
use crate::run::{Act, Cue, Observation, Session};
use crate::scenario::{Action, Step};
use crate::spec::dice_api;

pub struct Outside<'a>(pub Steps<'a>);

impl Outside<'_> {
    /// Only a scenario that expects nothing of its own is satisfied by another game.
    fn follow_its_dice(&self, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let Steps { link, scenario, control, .. } = &self.0;
        let turns = scenario.steps.iter().filter(|step| matches!(step.action, Action::Roll(_))).count();
        let mut probe = Probe { link, evidence };
        let mut duel = Duel::rolled(&mut probe, *control)?;
        duel.play_on(turns, Aim::Last, &mut fastrand::Rng::with_seed(link.venue.seed))?;
        duel.resign(Side::White)?;
        let particular = |step: &Step| matches!(step.action, Action::Expect(_) | Action::Wire(_));
        Err(match scenario.steps.iter().any(particular) {
            true => Stop::skip(
                "the server rolls its own dice: they were followed and verified, but the script needs others",
            ),
            false => Stop::Ended("the server's own dice were followed and verified, in place of the script's".into()),
        })
    }

    fn step(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let mover = cue.before.rules().turn();
        match cue.act {
            Act::Start => {
                self.0.start(evidence)?;
                let reply = self.0.get(&format!("/games/{}", self.0.game), evidence)?;
                let state: State =
                    Probe { link: &self.0.link, evidence }.read(dice_api::GAME_STATE, "reading a game", &reply, 200)?;
                return Ok(Observation { fen: (state.version == 0).then_some(state.dfen), ..Observation::default() });
            }
            Act::Wire(step) => self.0.wire_step(step, mover, evidence)?,
            Act::Expect(expectation) => return self.0.judge(expectation, evidence),
            Act::Resign(side) => {
                let call = self.0.player(side).command(&self.0.game, "resign");
                let mut probe = Probe { link: &self.0.link, evidence };
                let status = probe.send(dice_api::GAME_RESIGN, "a resignation", call)?.status;
                probe.check(dice_api::GAME_RESIGN, status.is_success(), || {
                    format!("a resignation is answered with {status}")
                });
            }
            Act::Perft(_) => {}
            _ => return self.follow_its_dice(evidence),
        }
        Ok(Observation::default())
    }
}

impl Session for Outside<'_> {
    fn perform(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let observation = self.step(cue, evidence).map_err(|stop| self.0.link.venue.unless_gone(stop))?;
        Ok(self.0.with_wire(observation))
    }
}
