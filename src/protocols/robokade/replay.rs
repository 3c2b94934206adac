//! A scenario through Robokade's hosted connector: two agents in one match, or actors that call its tools.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::{Value, json};

use super::server::{Checks, cases, failed};
use crate::conformance::server::{self, Response, RustCase, ServerConfig, ServerDriver, ServerSession, Values};
use crate::finding::{Divergence, Evidence, Stop};
use crate::http::{Framing, Transcript, block_on};
use crate::input::{InputError, unknown_name};
use crate::protocols::robokade::mock::client::{Answer, Connection, seat_codes};
use crate::protocols::robokade::mock::{self, Lobby, SEATS_PATH, Tool, player_of, side_of};
use crate::rules::{Reason, Setup, Side};
use crate::run::{Act, Cue, Ending, Observation, Options, Session};
use crate::scenario::{Node, Problem, Scenario};
use crate::spec::robokade::{JOIN_SEAT, MCP_TRANSPORT, UPDATE_TURN};
use crate::spec::{ClauseId, Field};

/// An outside server may send other updates before the one that a move brings about.
const MAX_UPDATES: usize = 20;
/// What a scenario calls the codes of the seats that its `mock` header asks for.
const CODES: [&str; 4] = ["code", "code2", "code3", "code4"];

type Endpoint = server::Endpoint<()>;

pub struct Driver(ServerConfig);

impl Driver {
    pub fn new(config: ServerConfig) -> Self {
        Self(config)
    }
}

impl ServerDriver for Driver {
    type State = ();

    const DEFAULT_CLAUSE: ClauseId = MCP_TRANSPORT;
    const FRAMING: Framing = Framing::Sse;
    const SUITES: &[&str] = &["robokade/server"];

    fn config(&self) -> &ServerConfig {
        &self.0
    }

    fn connect(self: &Arc<Self>, _: &Setup, transcript: &Transcript) -> Result<Endpoint, Stop> {
        let mock = |time| {
            let lobby = Lobby::new(time, self.0.seed);
            (mock::router(&lobby), Some(mock::body_limit(&lobby)))
        };
        Endpoint::open(&self.0, transcript, mock, |_| Ok(()))
    }

    fn session<'a>(
        &'a self,
        endpoint: Rc<Endpoint>,
        scenario: &'a Scenario,
    ) -> Result<Box<dyn ServerSession + 'a>, Stop> {
        if scenario.injects_faults() {
            return Err(Stop::skip("a replay through Robokade takes no injected faults"));
        }
        let (matches, accept) =
            read_matches(&scenario.mock).map_err(|it| Stop::Error(scenario.document().locate(it).into()))?;
        let checks = Checks { endpoint: &endpoint, evidence: &mut Evidence::default() };
        let codes: Result<Vec<_>, Stop> =
            matches.iter().map(|seats| checks.codes(scenario.game(), seats, accept)).collect();
        Ok(Box::new(Agents { scenario, seats: Vec::new(), actors: BTreeMap::new(), codes: codes?.concat(), endpoint }))
    }

    fn rust_cases(options: &Options) -> Vec<RustCase<()>> {
        cases(options)
    }
}

/// The seat list of each match that a `mock` header asks for, and whether their agents are accepted.
fn read_matches(header: &Node) -> Result<(Vec<&str>, bool), Problem> {
    let settings = header.fields(&["seats", "accept"])?;
    let matches = settings.read("seats", |node| node.items().iter().map(Node::text).collect())?;
    Ok((matches.unwrap_or_default(), settings.read("accept", Node::flag)?.unwrap_or(true)))
}

struct Agents<'a> {
    scenario: &'a Scenario,
    /// The players, in seat order.
    seats: Vec<Connection>,
    /// Each actor's connection, and its last answer until that has been read as an event.
    actors: BTreeMap<String, (Connection, Option<Answer>)>,
    codes: Vec<String>,
    endpoint: Rc<Endpoint>,
}

impl Agents<'_> {
    fn take_seats(&mut self, evidence: &mut Evidence) -> Result<(), Stop> {
        let (game, endpoint) = (self.scenario.game(), Rc::clone(&self.endpoint));
        let mut checks = Checks { endpoint: &endpoint, evidence };
        let mut plan = json!({"game": game.name(), "seats": "agent,agent", "accept": true});
        if !self.scenario.starts_at_initial_position() {
            plan["fen"] = json!(self.scenario.setup.fen());
        }
        let codes = block_on(seat_codes(&endpoint.http, &plan)).map_err(|error| failed(MCP_TRANSPORT, error.into()))?;
        let Some(codes) = codes.as_ref().ok().and_then(|codes| codes.get(..2)) else {
            return Err(Stop::skip(format!("{SEATS_PATH} gives no codes for two agents in a {game} match")));
        };
        for (index, code) in codes.iter().enumerate() {
            self.seats.push(checks.connect("touchmove")?);
            let side = side_of(game, index);
            let joined = self.call(side, Tool::JoinMatch, json!({"code": code, "name": "Touchmove"}))?;
            if joined.is_refusal() {
                return Err(checks.breach(JOIN_SEAT, format!("{side} is refused: {joined}")).into());
            }
        }
        // Taking the seats is no step of the scenario.
        endpoint.transcript.news();
        Ok(())
    }

    fn call(&mut self, side: Side, tool: Tool, args: Value) -> Result<Answer, Stop> {
        let seat = &mut self.seats[player_of(self.scenario.game(), side)];
        block_on(seat.call(tool, args)).map_err(|error| failed(MCP_TRANSPORT, error))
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
}

impl Session for Agents<'_> {
    fn perform(&mut self, Cue { act, before, after }: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let mover = before.rules().turn();
        match act {
            Act::Start => {
                if before.clocks().is_some() {
                    evidence.note("clocks were not compared: Robokade has no game clocks");
                }
                self.take_seats(evidence)?;
                self.await_turn(mover)
            }
            Act::Play(mv) if self.offer(mover, mv.as_str())? => {
                Ok(Observation { accepted: Some(true), ..self.await_turn(after.rules().turn())? })
            }
            Act::Play(_) => Ok(Observation { accepted: Some(false), ..Observation::default() }),
            Act::Reject(text, _) => {
                let accepted = Some(self.offer(mover, text)?);
                Ok(Observation { accepted, ..observation(&self.call(mover, Tool::GetState, json!({}))?, mover) })
            }
            Act::Resign(side) if self.endpoint.is_built_in() => {
                self.call(side, Tool::Leave, json!({}))?;
                Ok(observation(&self.call(!side, Tool::GetState, json!({}))?, !side))
            }
            Act::Wait(_) if after.outcome() != before.outcome() => Err(Stop::skip("Robokade has no game clocks")),
            Act::Resign(_) | Act::Draw(..) | Act::Claim(_) => {
                Err(Stop::skip("Robokade's agent protocol has no resignations, offers or claims"))
            }
            Act::Wire(_) => Err(Stop::skip("Robokade has no chat between players")),
            Act::Wait(_) | Act::Roll(_) | Act::Perft(_) | Act::Expect(_) | Act::Board(_) | Act::Practice(_) => {
                Ok(Observation::default())
            }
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

impl ServerSession for Agents<'_> {
    fn add_actor(&mut self, name: &str, evidence: &mut Evidence) -> Result<Values, Stop> {
        let connection = Checks { endpoint: &self.endpoint, evidence }.connect("Touchmove App")?;
        self.actors.insert(name.into(), (connection, None));
        Ok(Values::new())
    }

    fn values(&self, _: Side) -> Values {
        CODES.into_iter().zip(&self.codes).map(|(name, code)| (name, json!(code))).collect()
    }

    fn call_tool(
        &mut self,
        actor: &str,
        tool: &str,
        arguments: Value,
        evidence: &mut Evidence,
    ) -> Result<Response, Stop> {
        let unknown = |cause, hint: Option<String>| Stop::Error(InputError::new(cause).hint(hint).into());
        let hint = || unknown_name(tool, &Tool::ALL.map(Tool::name));
        let tool = Tool::named(tool).ok_or_else(|| unknown(format!("unknown tool `{tool}`"), Some(hint())))?;
        let (connection, last) =
            self.actors.get_mut(actor).ok_or_else(|| unknown(format!("unknown actor `{actor}`"), None))?;
        let answer = Checks { endpoint: &self.endpoint, evidence }.call(connection, tool, arguments)?;
        Ok(response(last.insert(answer)))
    }

    /// Any answer may hold an update, so the last one counts as an event too.
    fn next_update(&mut self, actor: &str, evidence: &mut Evidence) -> Result<Response, Stop> {
        loop {
            if let Some(answer) = self.actors.get_mut(actor).and_then(|(_, last)| last.take()) {
                return Ok(response(&answer));
            }
            if self.call_tool(actor, Tool::WaitForUpdate.name(), json!({}), evidence)?.refusal.is_some() {
                // It would be refused again at once.
                server::pause(std::time::Duration::from_millis(100))?;
            }
        }
    }
}

/// The spec does not say how deep a field lies, so a scenario finds each at the top.
fn response(answer: &Answer) -> Response {
    let code = if answer.is_schema_error() { Some("INVALID_ARGUMENTS") } else { answer.code() };
    let refusal = code.map_or(server::ErrorCode::Text, |code| server::ErrorCode::Code(code.into()));
    let (body, json) = (answer.body.to_string(), Some(answer.flattened()));
    Response { body, json, refusal: answer.is_refusal().then_some(refusal), ..Response::default() }
}

impl Drop for Agents<'_> {
    fn drop(&mut self) {
        for connection in self.seats.iter_mut().chain(self.actors.values_mut().map(|actor| &mut actor.0)) {
            block_on(connection.leave());
        }
    }
}
