//! Whose fault a stall is. The dice may bring a null tree into any case, and a slow start a roll that
//! only a snapshot shows, so the case's own clause is not always the one that was broken.

use super::sights;
use super::table::{Scene, Table};
use crate::conformance::bot::{Exchange, Halt, shifted};
use crate::finding::{Evidence, Stop};
use crate::spec::{ClauseId, dice_api};

pub const FALLBACK: ClauseId = dice_api::CLIENT_FALLBACK;
pub const SNAPSHOT: ClauseId = dice_api::CLIENT_SNAPSHOT;

impl Table<'_> {
    /// Ends a case in which the bot did not do what was `awaited`.
    pub fn stalled(&mut self, clause: ClauseId, halt: Halt, awaited: &str) -> Stop {
        let own_roll =
            self.game(|room, house| room.pending().filter(|_| Some(room.turn()) != house).map(|_| room.rules().fen()));
        let Some(dfen) = own_roll.flatten() else { return self.trial.stalled(clause, halt, awaited) };
        let exchanges = self.trial.exchanges();
        let unfetched = sights::left_unfetched(exchanges, &dfen);
        let overlooked = matches!(halt, Halt::Silent(_)) && sights::only_in_snapshot(exchanges, &dfen);
        let mut stall = self.trial.stall(clause, halt, awaited);
        if unfetched && (clause == FALLBACK || self.ignores_null_trees()) {
            stall = shifted(stall, FALLBACK, "fetching a null tree");
        } else if overlooked {
            stall = shifted(stall, SNAPSHOT, "playing the roll that its stream's snapshot showed");
        }
        self.trial.charge(stall)
    }

    /// Unless the bot has fetched a tree already, a fresh process is shown a null one and nothing else amiss.
    fn ignores_null_trees(&mut self) -> bool {
        if self.saw(Exchange::fetches_tree) {
            return false;
        }
        let Some(mut trial) = self.trial.successor() else {
            return !self.saw(|exchange| !exchange.faults.is_empty());
        };
        let (scene, mut evidence) = (Scene { inline_cap: 0, ..Scene::default() }, Evidence::default());
        let mut table = Table::new(&mut trial, &mut evidence, &scene);
        match table.start(&scene).and_then(|()| table.null_tree()) {
            Err(Stop::Diverged(stall)) => stall.clause == FALLBACK,
            _ => evidence.breaches.iter().any(|breach| breach.clause == FALLBACK),
        }
    }
}
