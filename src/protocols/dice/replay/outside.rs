//! A scenario on somebody's server. It cannot be given dice, so the script holds only until its
//! first roll. From there a game as long is played by the server's own dice.

use super::session::Replay;
use super::{Aim, FollowedGame};
use crate::finding::{Evidence, Stop};
use crate::protocols::dice::mock::wire::State;
use crate::rules::Side;
use crate::run::{Act, Cue, Observation};
use crate::scenario::{Action, Step};
use crate::spec::dice_api::*;

impl Replay<'_> {
    /// Only a scenario that expects nothing of its own is satisfied by another game.
    fn follow_its_dice(&self, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let Self { endpoint, scenario, control, .. } = self;
        let turns = scenario.steps.iter().filter(|step| matches!(step.action, Action::Roll(_))).count();
        let mut checks = self.checks(evidence);
        let mut followed = FollowedGame::rolled(&mut checks, *control)?;
        followed.play_on(turns, Aim::Last, &mut fastrand::Rng::with_seed(endpoint.config.seed))?;
        followed.resign(Side::White)?;
        let particular = |step: &Step| matches!(step.action, Action::Expect(_) | Action::Wire(_));
        Err(match scenario.steps.iter().any(particular) {
            true => Stop::skip(
                "the server rolls its own dice: they were followed and verified, but the script needs others",
            ),
            false => Stop::Ended("the server's own dice were followed and verified, in place of the script's".into()),
        })
    }

    pub(super) fn perform_outside(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        match cue.act {
            Act::Start => {
                self.pair(evidence)?;
                let reply = self.get(&format!("/games/{}", self.game), evidence)?;
                let state: State = self.checks(evidence).read(GAME_STATE, "reading a game", &reply, 200)?;
                return Ok(Observation { fen: (state.version == 0).then_some(state.dfen), ..Observation::default() });
            }
            Act::Resign(side) => {
                let call = self.player(side).command(&self.game, "resign");
                let mut checks = self.checks(evidence);
                let status = checks.send(GAME_RESIGN, "a resignation", call)?.status;
                checks.check(GAME_RESIGN, status.is_success(), format!("a resignation is answered with {status}"));
            }
            Act::Play(_) | Act::Reject(..) | Act::Wait(_) | Act::Roll(_) | Act::Draw(..) | Act::Claim(_) => {
                return self.follow_its_dice(evidence);
            }
            Act::Perft(_) | Act::Expect(_) | Act::Wire(_) | Act::Board(_) | Act::Practice(_) => {}
        }
        Ok(Observation::default())
    }
}
