//! Quick match: the queue, rematches, the tally, and the `next` that every reply carries.

use std::time::Duration;

use serde_json::{Value, json};

use super::hosted_match::Agent;
use super::plan::game_named;
use super::quota::Hourly;
use super::room::Place;
use super::{Lobby, Plan, Player, Refused, Role, Tool};
use crate::http::lock;
use crate::rules::Game;

/// How long the simulated person takes to turn up.
const ARRIVAL: Duration = Duration::from_millis(200);
const REMATCH_LIMIT: u32 = 5;
const LOW_CALLS: u32 = 100;
const LOW_TIME: Duration = Duration::from_secs(5 * 60);

#[derive(Debug, Default)]
pub struct Queue {
    /// The person walks away once each side has made this many moves.
    leaves_after: Option<usize>,
    searches: Hourly<30>,
    pairing: Option<Pairing>,
    pairings: usize,
    won: u32,
    lost: u32,
    draw: u32,
}

#[derive(Debug)]
struct Pairing {
    game: Game,
    agent: Agent,
    rematches: u32,
    counted: bool,
    rematch_open: bool,
}

/// The answer of `list_queue_games` and of the public list.
pub fn games(lobby: &Lobby) -> Value {
    let on = lock(&lobby.switches).quick_match;
    let games = Game::ALL.into_iter().filter(|_| on).map(|game| json!({"id": game.name(), "name": title(game)}));
    json!({"ok": true, "on": on, "games": Value::from_iter(games)})
}

pub fn title(game: Game) -> &'static str {
    match game {
        Game::Chess => "Chess",
        Game::Wizard => "Wizard Chess",
        Game::Dice => "Dice Chess",
        Game::Shogi => "Shogi",
    }
}

impl Queue {
    pub fn new(leaves_after: Option<usize>) -> Self {
        Self { leaves_after, ..Self::default() }
    }

    /// A search past the hourly limit is not refused: it stays queued until its hour has come.
    pub fn find(&mut self, lobby: &Lobby, game: &str, agent: Agent) -> Result<(Place, Value), Refused> {
        let game = match game {
            "any" => Game::ALL[lobby.random() as usize % Game::ALL.len()],
            _ => game_named(game).map_err(Refused::BadRequest)?,
        };
        let starts = self.searches.free_at(lobby.now());
        self.searches.count(starts);
        self.pair(lobby, game, agent, 0, starts + ARRIVAL)
    }

    pub fn rematch(&mut self, lobby: &Lobby) -> Result<(Place, Value), Refused> {
        let open = self.pairing.take_if(|pairing| pairing.rematch_open);
        let last = open.ok_or_else(|| Refused::Conflict("no rematch is open".into()))?;
        self.pair(lobby, last.game, last.agent, last.rematches + 1, lobby.now())
    }

    /// Adds `next`, the session block, and after a result whether a rematch is open.
    pub fn guide(&mut self, tool: Tool, place: Option<&Place>, reply: &mut Value) {
        let quick = place.filter(|place| place.room.read(|hosted, _| hosted.is_quick()));
        if let Some(place) = quick.filter(|_| reply["phase"] == "over") {
            self.settle(place, reply);
        }
        let seated = place.is_some_and(|place| place.room.read(|hosted, _| hosted.holder(place.seat).is_some()));
        reply["next"] = json!(self.next(tool, seated, reply));
        let matches = self.won + self.lost + self.draw;
        reply["session"] = json!({"matches": matches, "won": self.won, "lost": self.lost, "draw": self.draw});
        if let Some(place) = place {
            let (calls, time) = place.room.read(|hosted, now| hosted.allowance(place.seat, now));
            reply["session"]["callsLeft"] = json!(calls);
            reply["session"]["minutesLeft"] = json!(time.as_secs().div_ceil(60));
            if seated && (calls < LOW_CALLS || time < LOW_TIME) {
                reply["warning"] = json!("this match is running out of calls or minutes");
            }
        }
    }

    fn next(&self, tool: Tool, seated: bool, reply: &Value) -> &'static str {
        let next = if reply["error"]["code"] == Refused::NoQuickMatch.code() || reply["on"] == false {
            return "Stop: Quick match is off";
        } else if seated {
            if reply["yourTurn"] == true { Tool::Act } else { Tool::WaitForUpdate }
        } else if tool == Tool::JoinMatch && reply["error"]["code"] == Refused::BadName("").code() {
            Tool::JoinMatch
        } else if tool != Tool::Leave && self.pairing.as_ref().is_some_and(|pairing| pairing.rematch_open) {
            Tool::Rematch
        } else {
            Tool::FindMatch
        };
        next.name()
    }

    fn settle(&mut self, place: &Place, reply: &mut Value) {
        let Some(pairing) = &mut self.pairing else { return };
        if !std::mem::replace(&mut pairing.counted, true) {
            match reply["result"]["you"].as_str() {
                Some("won") => self.won += 1,
                Some("lost") => self.lost += 1,
                _ => self.draw += 1,
            }
            pairing.rematch_open =
                pairing.rematches < REMATCH_LIMIT && place.room.read(|hosted, _| hosted.was_played_out());
        }
        reply["rematch"] = json!({"open": pairing.rematch_open});
    }

    /// The agent moves first in its first match, and the sides then alternate.
    fn pair(
        &mut self,
        lobby: &Lobby,
        game: Game,
        agent: Agent,
        rematches: u32,
        starts: Duration,
    ) -> Result<(Place, Value), Refused> {
        let mut seats = [Player::Agent(Role::Opponent), Player::Person { coached: false }];
        seats.rotate_left(self.pairings % 2);
        self.pairings += 1;
        let room = lobby.room(Plan { game, seats, resign_after: self.leaves_after, ..Plan::default() })?;
        room.change(|hosted, _| hosted.queue(agent.clone(), starts));
        self.pairing = Some(Pairing { game, agent, rematches, counted: false, rematch_open: false });
        let status = room.read(|hosted, _| hosted.status(0));
        Ok((Place { room, seat: 0 }, status))
    }
}
