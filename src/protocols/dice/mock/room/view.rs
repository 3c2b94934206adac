//! What a game shows of itself.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::{Pending, Phase, Room};
use crate::protocols::dice::mock::wire::{
    Bot, Both, Clocks, GameEvent, Listed, Moves, Over, Player, State, Status, Tree, Turn,
};
use crate::rules::{self, Rules, Side};

impl Pending {
    fn tree(&self) -> Tree {
        Arc::clone(self.tree.get_or_init(|| Arc::new(rules::tree::build(&self.legal))))
    }
}

impl Room {
    pub fn rules(&self) -> &(dyn Rules + 'static) {
        self.referee.rules()
    }

    pub fn turn(&self) -> Side {
        self.rules().turn()
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn seat_of(&self, bot: &Bot) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.players.get(side) == bot)
    }

    pub fn is_seeding(&self) -> bool {
        matches!(self.phase, Phase::Seeding)
    }

    pub fn has_seed(&self, side: Side) -> bool {
        self.client_seeds[side.index()].is_some()
    }

    pub fn pending(&self) -> Option<&Pending> {
        if let Phase::Rolled(pending) = &self.phase { Some(pending) } else { None }
    }

    pub fn over(&self) -> Option<Over> {
        if let Phase::Over(over) = self.phase { Some(over) } else { None }
    }

    /// How long the side to move has for what it must decide.
    pub fn time_left(&self) -> Duration {
        self.deadline().unwrap_or_default().saturating_sub(self.now)
    }

    fn clocks(&self) -> Option<Clocks> {
        self.referee.clocks().map(Into::into)
    }

    /// Seven fields while a roll is on show, and six otherwise.
    fn dfen(&self) -> String {
        match self.pending() {
            Some(_) => self.rules().fen(),
            None => self.turns.last().map_or(&self.initial_fen, |turn| &turn.fen_after).clone(),
        }
    }

    fn inline_tree(&self) -> Option<Tree> {
        self.pending()
            .filter(|pending| self.inline_cap > 0 && pending.legal.len() <= self.inline_cap)
            .map(Pending::tree)
    }

    /// The pending roll as an event of the present version.
    pub fn roll_event(&self) -> Option<GameEvent> {
        Some(GameEvent::DiceRolled {
            v: self.version,
            seat: self.turn().into(),
            dice: self.pending()?.dice.clone(),
            dfen: self.dfen(),
            clocks: self.clocks(),
            legal_moves: self.inline_tree(),
        })
    }

    /// The fields of an object that only the later server sends.
    fn later(&self, fields: impl FnOnce() -> Value) -> Map<String, Value> {
        if let Some(Value::Object(fields)) = self.revision.is_later().then(fields) { fields } else { Map::new() }
    }

    fn shown_players(&self) -> Both<Player> {
        Both::of(|side| Player {
            kind: "Bot".into(),
            name: Some(self.players.get(side).to_string()),
            later: self.later(|| json!({"rating": null})),
        })
    }

    pub fn state(&self) -> State {
        let later = self.later(|| {
            json!({
                "rated": self.is_rated,
                "ratingDomain": null,
                "drawOffer": self.responder().map(|_| json!({"pending": true})),
                "mayOfferDraw": self.may_offer(self.turn()),
                "mayOfferDrawBy": Both::of(|side| self.may_offer(side)),
                "rematchStartup": null,
                "rulesVersion": self.rules_version,
            })
        });
        State {
            version: self.version,
            dfen: self.dfen(),
            active_seat: self.turn().into(),
            dice_pending: self.pending().is_some(),
            status: self.over().map_or(Status::Active {}, |over| Status::Ended { over }),
            time_control: self.control,
            clocks: self.clocks(),
            commit: self.server_seed.commit(),
            seed: self.over().map(|_| self.server_seed.reveal()),
            client_seeds: self.over().map(|_| self.seeds()),
            legal_moves: self.inline_tree(),
            players: self.shown_players(),
            later,
        }
    }

    pub fn snapshot(&self) -> GameEvent {
        GameEvent::Snapshot { v: self.version, state: Box::new(self.state()), history: self.turns.clone() }
    }

    pub fn moves(&self) -> Moves {
        Moves {
            version: self.version,
            dfen: self.dfen(),
            dice_pending: self.pending().is_some(),
            legal_moves: self.pending().map_or_else(|| Arc::new(json!({})), Pending::tree),
        }
    }

    /// Its entry in one seat's list of games.
    pub fn listed(&self, side: Side) -> Listed {
        Listed {
            game_id: self.id.clone(),
            seat: side.into(),
            active_seat: self.turn().into(),
            dice_pending: self.pending().is_some(),
            time_control: self.control,
            clocks: self.clocks(),
            version: self.version,
            decision: (self.responder() == Some(side)).then(|| json!({"kind": "drawResponse"})),
            later: self
                .later(|| json!({"mayOfferDraw": self.may_offer(side), "drawOfferArmed": self.is_offer_armed(side)})),
        }
    }

    /// Its entry in the public list of games.
    pub fn summary(&self) -> Value {
        let Listed { game_id, time_control, active_seat, dice_pending, clocks, version, .. } = self.listed(Side::White);
        json!({
            "gameId": game_id, "players": self.shown_players(), "timeControl": time_control, "activeSeat": active_seat,
            "dicePending": dice_pending, "clocks": clocks, "version": version, "dfen": self.dfen(),
        })
    }

    /// The archive's record of a finished game. `date` writes a time of the service as a date.
    pub fn history(&self, date: impl Fn(Duration) -> String) -> Option<Value> {
        let (result, termination) = self.over()?.archived();
        let turn = |(turn, number): (&Turn, usize)| {
            json!({
                "turnNumber": number, "activeColor": turn.seat, "dice": turn.dice, "moves": turn.moves,
                "fenAfter": turn.fen_after,
            })
        };
        Some(json!({
            "gameId": self.id, "players": self.shown_players(), "rated": self.is_rated, "timeControl": self.control,
            "result": result, "termination": termination, "finishedAt": date(self.now), "initialDfen": self.initial_fen,
            "turns": self.turns.iter().zip(1..).map(turn).collect::<Value>(),
            "fairness": {
                "commit": self.server_seed.commit(), "seed": self.server_seed.reveal(), "clientSeeds": self.seeds(),
            },
        }))
    }
}
