//! Shogi through Robokade's hosted connector, as two agents at one table.

use serde_json::{Value, json};

use crate::conformance::{Venue, unanswered, with_wire};
use crate::finding::{Divergence, Evidence, Stop};
use crate::http::{Client, Server, Time, Transcript, block_on};
use crate::protocols::robokade::mock::client::{Answer, Connection, McpError, seat_codes};
use crate::protocols::robokade::mock::{self, Lobby, SEATS_PATH, Tool, player_of, side_of};
use crate::rules::{Game, Reason, Referee, Side};
use crate::run::{Act, Cue, Ending, Observation, Session, Target};
use crate::scenario::Scenario;
use crate::spec::Field;
use crate::spec::robokade::{JOIN_SEAT, MCP_TRANSPORT, UPDATE_TURN};

/// An outside server may send other updates before the one that a move brings about.
const MAX_UPDATES: usize = 20;

pub fn target(venue: Venue) -> impl Target + 'static {
    Connector(venue)
}

struct Connector(Venue);

struct Agents {
    game: Game,
    venue: Venue,
    /// In seat order.
    seats: Vec<Connection>,
    transcript: Transcript,
    /// Lives as long as the game, unless the server is somebody's.
    mock: Option<Server>,
}

impl Target for Connector {
    fn open<'a>(&'a self, scenario: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        let (venue, game, transcript) = (&self.0, scenario.game(), Transcript::default());
        let (client, mock) = match &venue.outside {
            Some(client) => (client.clone(), None),
            None => {
                let (server, client) = start_mock(&Lobby::new(Time::simulated(), venue.seed), venue)?;
                (client, Some(server))
            }
        };
        let mut plan = json!({"game": game.name(), "seats": "agent,agent", "accept": true});
        if !scenario.starts_at_initial_position() {
            plan["fen"] = json!(scenario.setup.fen());
        }
        let codes = block_on(seat_codes(&client, &plan)).map_err(|error| failed(error.into()))?.unwrap_or_default();
        if codes.len() < 2 {
            return Err(Stop::skip(format!("{SEATS_PATH} gives no codes for two agents at a {game} table")));
        }
        let mut agents = Agents { game, venue: venue.clone(), seats: Vec::new(), transcript, mock };
        for code in &codes[..2] {
            let connection = block_on(Connection::open(&client.recorded_in(&agents.transcript), "touchmove"));
            agents.seats.push(connection.map_err(failed)?);
            let side = side_of(game, agents.seats.len() - 1);
            let joined = agents.call(side, Tool::JoinMatch, json!({"code": code, "name": "Touchmove"}))?;
            if joined.is_refusal() {
                return Err(Divergence::new(JOIN_SEAT, Field::Wire, format!("{side} is refused: {joined}")).into());
            }
        }
        // Taking the seats is no step of the scenario.
        agents.transcript.news();
        Ok(Box::new(agents))
    }

    fn takes_setups(&self) -> bool {
        self.0.outside.is_none()
    }

    fn waits(&self) -> bool {
        self.0.outside.is_some()
    }
}

/// Serves `lobby` on loopback, and gives a client for it.
pub fn start_mock(lobby: &std::sync::Arc<Lobby>, venue: &Venue) -> Result<(Server, Client), Stop> {
    venue.host(mock::router(lobby), Some(mock::body_limit(lobby)))
}

fn failed(error: McpError) -> Stop {
    match error {
        McpError::Http(error) => unanswered(MCP_TRANSPORT, &error),
        McpError::Status { .. } | McpError::Unanswered(_) => {
            Divergence::new(MCP_TRANSPORT, Field::Process, format!("the server {error}")).kind("no MCP answer").into()
        }
    }
}

impl Agents {
    fn call(&mut self, side: Side, tool: Tool, args: Value) -> Result<Answer, Stop> {
        block_on(self.seats[player_of(self.game, side)].call(tool, args)).map_err(failed)
    }

    fn offer(&mut self, side: Side, mv: &str) -> Result<bool, Stop> {
        Ok(!self.call(side, Tool::Act, json!({"name": "move", "args": {"move": mv}}))?.is_refusal())
    }

    /// What `side` is shown once it is its turn, or the match is over.
    fn await_turn(&mut self, side: Side) -> Result<Observation, Stop> {
        for _ in 0..MAX_UPDATES {
            let update = self.call(side, Tool::WaitForUpdate, json!({}))?;
            if update.is_turn() || update.is_over() {
                return Ok(observation(&update, side));
            }
        }
        Err(Divergence::new(UPDATE_TURN, Field::Wire, format!("{side} is never given its turn")).into())
    }

    fn step(&mut self, act: Act<'_>, before: &Referee, after: &Referee) -> Result<Observation, Stop> {
        let mover = before.rules().turn();
        match act {
            Act::Start => self.await_turn(mover),
            Act::Play(mv) if self.offer(mover, mv.as_str())? => {
                Ok(Observation { accepted: Some(true), ..self.await_turn(after.rules().turn())? })
            }
            Act::Play(_) => Ok(Observation { accepted: Some(false), ..Observation::default() }),
            Act::Reject(text, _) => {
                let accepted = Some(self.offer(mover, text)?);
                Ok(Observation { accepted, ..observation(&self.call(mover, Tool::GetState, json!({}))?, mover) })
            }
            Act::Resign(side) if self.mock.is_some() => {
                self.call(side, Tool::Leave, json!({}))?;
                Ok(observation(&self.call(!side, Tool::GetState, json!({}))?, !side))
            }
            Act::Wait(_) if after.outcome() != before.outcome() => Err(Stop::skip("Robokade has no game clocks")),
            Act::Resign(_) | Act::Draw(..) | Act::Claim(_) => {
                Err(Stop::skip("Robokade's agent protocol has no resignations, offers or claims"))
            }
            _ => Ok(Observation::default()),
        }
    }
}

fn observation(update: &Answer, side: Side) -> Observation {
    let ending = update.results().into_iter().find_map(|result| {
        let winner = match result["you"].as_str()? {
            "won" => Some(side),
            "lost" => Some(!side),
            _ => None,
        };
        Some(Ending { winner, reason: result["reason"].as_str().and_then(Reason::named) })
    });
    Observation {
        fen: update.fen().map(str::to_owned),
        legal: (update.is_turn() && !update.is_too_big()).then(|| update.moves()),
        check: update.observation().and_then(|observation| observation["check"].as_bool()),
        outcome: if update.is_over() { ending.map(Some) } else { update.is_turn().then_some(None) },
        ..Observation::default()
    }
}

impl Session for Agents {
    fn perform(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        if matches!(cue.act, Act::Start) && cue.before.clocks().is_some() {
            evidence.note("clocks were not compared: Robokade has no game clocks");
        }
        with_wire(self.step(cue.act, cue.before, cue.after), &self.transcript, &self.venue)
    }
}

impl Drop for Agents {
    fn drop(&mut self) {
        for seat in &mut self.seats {
            block_on(seat.leave());
        }
    }
}
