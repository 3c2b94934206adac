//! Classic chess on a server that plays wizard chess. The two games agree until a piece upgrades,
//! but for the upgrades on offer and a few rare endings.

use crate::finding::Stop;
use crate::rules::{self, Game, Rules, Setup};
use crate::run::{Act, Cue};

/// The same game, under the wizard rules.
pub struct Shadow(Box<dyn Rules>);

impl Shadow {
    pub const NOTE: &str = "the server plays wizard chess, so its upgrades were left out";

    /// `None` if the server plays the scenario's own game.
    pub fn needed(scenario: Game, server: Game) -> Result<Option<Self>, Stop> {
        match (scenario, server) {
            (Game::Wizard, Game::Chess) => Err(Stop::skip("the server plays classic chess")),
            (Game::Chess, Game::Wizard) => Ok(rules::open(&Setup::initial(Game::Wizard)).ok().map(Self)),
            _ => Ok(None),
        }
    }

    /// Follows an act, and stops the replay where the two games part.
    pub fn follow(&mut self, cue: Cue<'_>) -> Result<(), Stop> {
        let classic = cue.after.rules();
        let agree = match cue.act {
            Act::Play(mv) => self.0.play(mv).is_ok() && self.0.outcome() == classic.outcome(),
            Act::Reject(text, _) => !is_upgrade(text),
            Act::Claim(None) => !self.0.claims().is_empty(),
            Act::Claim(Some(mv)) => self.0.after(mv).is_ok_and(|next| !next.claims().is_empty()),
            _ => true,
        };
        if agree {
            Ok(())
        } else {
            Err(Stop::Ended("the server plays wizard chess, whose rules differ from here".into()))
        }
    }
}

pub fn is_upgrade(uci: &str) -> bool {
    uci.len() == 4 && uci.get(..2) == uci.get(2..)
}
